//! Keeps the chosen layers on the screen. Lines are built once, and moved with their objects.

use super::EditorState;
use super::layers::{Layer, Mark, Rgb, body_color, cube};
use crate::convert;
use crate::playing::Playing;
use aeolus_level::Level;
use aeolus_sim::ObjectId;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use std::collections::BTreeMap;
use std::sync::Weak;

const LINE_PIXELS: f32 = 2.0;
/// A mass or a finding is written from ten times as far.
const LABEL_REACH_M: f32 = 110.0;
const MOST_LABELS: usize = 120;
/// The navigation mesh is shown round the middle of a square of this side.
const NAVIGATION_SQUARE_M: f32 = 60.0;

struct Label {
    /// In whose axes `point` is.
    object: Option<ObjectId>,
    point: glam::Vec3,
    text: String,
    color: Rgb,
}

#[derive(Default)]
struct DrawnLayer {
    entities: Vec<Entity>,
    labels: Vec<Label>,
}

#[derive(Resource, Default)]
pub struct Drawn {
    by_layer: BTreeMap<Layer, DrawnLayer>,
    level: Weak<Level>,
    census: (usize, Option<ObjectId>),
    square: glam::IVec3,
    second: u64,
}

/// On lines that are in the axes of an object that moves.
#[derive(Component)]
pub struct FollowsObject(ObjectId);

impl Drawn {
    /// Each with its point in the world.
    fn labels<'a>(&'a self, game: &'a Playing) -> impl Iterator<Item = (&'a Label, glam::Vec3)> {
        let pose_of = |id| game.frame().object(id).map_or_else(|| game.sim().inspect().pose(id), |it| it.pose);
        let labels = self.by_layer.values().rev().flat_map(|drawn_layer| &drawn_layer.labels);
        labels.map(move |label| (label, label.object.map(pose_of).unwrap_or_default().to_world(label.point)))
    }

    /// Each object with a label, and where that points.
    pub fn anchors<'a>(&'a self, game: &'a Playing) -> impl Iterator<Item = (ObjectId, glam::Vec3)> {
        self.labels(game).filter_map(|(label, point)| Some((label.object?, point)))
    }
}

pub fn redraw(
    game: NonSend<Playing>,
    mut editor: ResMut<EditorState>,
    mut drawn: ResMut<Drawn>,
    mut assets: ResMut<Assets<GizmoAsset>>,
    mut commands: Commands,
) {
    if editor.layers.is_empty() && drawn.by_layer.is_empty() {
        return;
    }
    let (editor, drawn, level, shot) = (&mut *editor, &mut *drawn, game.level(), game.first_view().shot());
    let second = game.sim().ticks() / u64::from(aeolus_sim::TICKS_PER_SECOND);
    let is_reloaded = game.has_new_level(&mut drawn.level);
    let mut world = game.sim().inspect();
    let struck = world.strike(shot.position, shot.forward, 1000.0).filter(|_| editor.is_inspecting);
    let focus = struck.map_or(shot.position, |(_, point)| point);
    let has_new_objects = std::mem::replace(&mut drawn.census, world.census()) != drawn.census;
    let has_moved_on =
        std::mem::replace(&mut drawn.square, (focus / NAVIGATION_SQUARE_M).round().as_ivec3()) != drawn.square;
    // Scripts change weights with no word of it.
    let is_due = std::mem::replace(&mut drawn.second, second) != second;
    let is_stale = |layer: &Layer| match layer {
        _ if is_reloaded || !editor.layers.contains(layer) => true,
        // Too slow to list again at every death.
        Layer::Cover => false,
        Layer::Navigation => has_moved_on,
        Layer::Weights => has_new_objects || (!editor.is_inspecting && is_due),
        _ => has_new_objects,
    };
    for (layer, drawn_layer) in drawn.by_layer.extract_if(.., |layer, _| is_stale(layer)) {
        for entity in drawn_layer.entities {
            commands.entity(entity).despawn();
        }
        editor.body_colors.retain(|_, _| layer != Layer::Bodies);
    }
    for &layer in &editor.layers {
        drawn.by_layer.entry(layer).or_insert_with(|| {
            if layer == Layer::Bodies {
                editor.body_colors = world.things().iter().filter_map(|it| Some((it.id, body_color(it)?))).collect();
            }
            let (mut still, mut drawn_layer) = (GizmoAsset::new(), DrawnLayer::default());
            let line_config = GizmoLineConfig { width: LINE_PIXELS, ..default() };
            let depth_bias = if layer.is_on_top() { -1.0 } else { -0.003 };
            let mut gizmo = |asset| Gizmo { handle: assets.add(asset), line_config: line_config.clone(), depth_bias };
            for Mark { object, color, lines, label } in layer.marks(&mut world, &level, &editor.findings, focus) {
                drawn_layer.labels.extend(label.map(|(point, text)| Label { object, point, text, color }));
                let pose = object.map(|id| world.pose(id)).unwrap_or_default();
                let color = Color::srgb_u8(color[0], color[1], color[2]);
                if let Some(id) = object.filter(|&id| game.frame().object(id).is_some() && !lines.is_empty()) {
                    let mut own = GizmoAsset::new();
                    lines.iter().for_each(|&[from, to]| own.line(convert::vec3(from), convert::vec3(to), color));
                    drawn_layer
                        .entities
                        .push(commands.spawn((gizmo(own), convert::transform(pose), FollowsObject(id))).id());
                } else {
                    let in_world = |end| convert::vec3(pose.to_world(end));
                    lines.iter().for_each(|&[from, to]| still.line(in_world(from), in_world(to), color));
                }
            }
            drawn_layer.entities.push(commands.spawn(gizmo(still)).id());
            drawn_layer
        });
    }
}

/// Moves the lines that follow objects, and boxes the selected object.
pub fn follow(
    game: NonSend<Playing>,
    editor: Res<EditorState>,
    mut followers: Query<(&FollowsObject, &mut Transform)>,
    mut gizmos: Gizmos,
) {
    for (follower, mut transform) in &mut followers {
        if let Some(object) = game.frame().object(follower.0) {
            transform.set_if_neq(convert::transform(object.pose));
        }
    }
    if let Some(thing) = editor.selected.filter(|_| editor.needs_cursor()).and_then(|id| game.sim().inspect().thing(id))
    {
        let [low, high] = super::details::bounds_of(&thing);
        let placement = glam::Affine3A::from_translation(low.midpoint(high))
            * glam::Affine3A::from_scale((high - low) / 2.0 + 0.08);
        for [from, to] in cube(placement) {
            gizmos.line(convert::vec3(from), convert::vec3(to), Color::WHITE);
        }
    }
}

/// Fog would hide the colours of bodies.
pub fn hide_fog(editor: Res<EditorState>, mut fogs: Query<&mut DistanceFog>) {
    let opacity = f32::from(editor.body_colors.is_empty());
    for mut fog in fogs.iter_mut().filter(|fog| fog.color.alpha() != opacity) {
        fog.color.set_alpha(opacity);
    }
}

/// The nearest first, and none over another.
pub fn write_labels(game: NonSend<Playing>, drawn: Res<Drawn>, mut contexts: EguiContexts) -> Result {
    let (context, shot) = (contexts.ctx_mut()?, game.first_view().shot());
    let (screen, painter) = (context.content_rect(), context.layer_painter(egui::LayerId::background()));
    let in_view = drawn.labels(&game).filter_map(|(label, point)| {
        let place = shot.project(point, screen.aspect_ratio()).filter(|place| place.abs().max_element() < 1.0)?;
        let is_important = label.object.is_none() || label.text.contains(" kg");
        let rank = if is_important { 0.1 } else { 1.0 } * point.distance(shot.position);
        let place = screen.center() + egui::vec2(place.x, -place.y) * screen.size() / 2.0;
        (rank < LABEL_REACH_M).then_some((rank, place, label))
    });
    let (mut labels, mut taken): (Vec<_>, Vec<egui::Rect>) = (in_view.collect(), Vec::new());
    labels.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, place, &Label { ref text, color: [red, green, blue], .. }) in labels.into_iter().take(4 * MOST_LABELS) {
        let color = egui::Color32::from_rgb(red, green, blue);
        let words = painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(13.0), color);
        let rows = [0.0, 1.0, -1.0].map(|row| {
            egui::Rect::from_center_size(place + egui::vec2(0.0, row * (words.size().y + 5.0)), words.size())
        });
        let Some(room) =
            rows.into_iter().find(|room| taken.len() < MOST_LABELS && !taken.iter().any(|it| it.intersects(*room)))
        else {
            continue;
        };
        painter.rect_filled(*taken.push_mut(room.expand(2.0)), 3.0, egui::Color32::from_black_alpha(225));
        painter.galley(room.min, words, color);
    }
    Ok(())
}
