//! Markers on points of the world, which go to the edge of the screen while those are off it.

use super::language::Language;
use super::style::{Style, put, spot, visible_if};
use super::{is_second_on_a_picture, layer_of};
use crate::convert;
use crate::playing::Playing;
use crate::sprites::outlined;
use crate::view::View;
use aeolus_sim::{Content, PlayerId};
use bevy::prelude::*;
use std::collections::BTreeMap;

const SIDE: f32 = 4.2;
/// How far a marker keeps from the edge, in halves of the screen's height.
const MARGINS: glam::Vec2 = glam::Vec2::new(0.2, 0.26);
/// On an ultrawide, the edge of the screen is too far out to notice.
const WIDEST_ASPECT: f32 = 2.0;
/// Nearer than this, a distance would only hide what is marked.
const PLAIN_TO_SEE_M: f32 = 20.0;
/// Of the marker over a player's head.
const OVERHEAD_M: f32 = 0.45;
const PLAYERS_SIZE: f32 = 0.6;

/// One player's markers.
pub struct Pool {
    layer: Entity,
    /// Each marker's node, its icon and its caption.
    markers: Vec<[Entity; 3]>,
    /// The diamond and the arrow.
    shapes: [Handle<Image>; 2],
}

struct Mark {
    point: glam::Vec3,
    label: String,
    color: Option<glam::Vec3>,
    size: f32,
}

/// What scripts have marked, and the view's team-mates.
fn marks(view: &View, game: &Playing, language: &Language) -> Vec<Mark> {
    if view.frame.camera.take.is_cutscene {
        return Vec::new();
    }
    let is_repeat = |widget| is_second_on_a_picture(view) && game.first_view().frame.widgets.contains(widget);
    let of_scripts = view.frame.widgets.iter().filter(|&it| !is_repeat(it)).filter_map(|it| match it.content {
        Content::Marker(point) => Some(Mark { point, label: language.text(&it.label), color: it.color, size: it.size }),
        _ => None,
    });
    // On one picture each has their own over their head, to tell them apart.
    let is_shared = game.views.len() > 1 && !view.placement.is_apart();
    let team = game.sim().view(view.viewer).and_then(|it| it.team());
    let is_marked = |it: &aeolus_sim::View| {
        if is_shared { it.player() == view.viewer } else { it.player() != view.viewer && it.team() == team }
    };
    let of_players = game.sim().views().filter(is_marked).filter_map(|other| {
        let body = other.body()?;
        let top =
            game.show.figures().iter().find(|it| it.0 == body).map(|(_, it)| it.axis[1] + glam::Vec3::Y * it.radius_m);
        let point = top.or(view.frame.object(body).map(|it| it.pose.position + glam::Vec3::Y * 2.0))?
            + glam::Vec3::Y * OVERHEAD_M;
        let member = game.online.iter().flat_map(|it| it.members()).find(|it| usize::from(it.seat) == other.player().0);
        let label = member.map_or(other.player().number().to_string(), |it| it.name.clone());
        Some(Mark { point, label, color: Some(aeolus_level::linear_color(other.color())), size: PLAYERS_SIZE })
    });
    of_scripts.chain(of_players).collect()
}

/// Where `point` is marked, and if that is at the edge, the way that leads to it.
fn place(view: &View, point: glam::Vec3) -> (glam::Vec2, Option<glam::Vec2>) {
    let (shot, aspect) = (view.shot(), view.aspect());
    let scale = glam::Vec2::new(aspect, 1.0);
    let seen = shot.project(point, aspect);
    if let Some(seen) = seen.filter(|seen| (seen.abs() * scale).cmple(scale - MARGINS).all()) {
        return (seen, None);
    }
    let offset = point - shot.position;
    let (right, up, ahead) = (offset.dot(shot.forward.cross(shot.up)), offset.dot(shot.up), offset.dot(shot.forward));
    // What is behind goes along the bottom.
    let way = glam::Vec2::new(right, up + ahead.min(0.0)).normalize_or(glam::Vec2::NEG_Y);
    let reach = glam::Vec2::new(aspect.min(WIDEST_ASPECT), 1.0) - MARGINS;
    (way / (way.abs() / reach).max_element() / scale, Some(way))
}

impl Pool {
    fn new(view: &View, images: &mut Assets<Image>, commands: &mut Commands) -> Self {
        let diamond = outlined(|point| {
            let radius = point.abs().element_sum() * 0.707;
            (0.56 - radius).min((radius - 0.27).abs() - 0.11)
        });
        let arrow =
            outlined(|point| (0.36 - 0.87 * point.x.abs() - 0.5 * point.y).min(0.35 + point.y + 0.5 * point.x.abs()));
        let shapes = [diamond, arrow].map(|it| images.add(it));
        Self { layer: layer_of(view, commands).id(), markers: Vec::new(), shapes }
    }

    fn grow(&mut self, style: &Style, commands: &mut Commands) {
        let node = Node { justify_content: JustifyContent::Center, ..spot(SIDE) };
        let marker = commands.spawn((node, Visibility::Hidden, ChildOf(self.layer))).id();
        let icon = (ImageNode::default(), Node { width: percent(100), height: percent(100), ..default() });
        let icon = commands.spawn((icon, ChildOf(marker))).id();
        let caption = (
            style.bold("", 2.0, style.text),
            TextLayout::new(Justify::Center, LineBreak::NoWrap),
            TextShadow { offset: Vec2::ONE, color: style.panel },
            Node { position_type: PositionType::Absolute, top: percent(100), ..default() },
        );
        self.markers.push([marker, icon, commands.spawn((caption, ChildOf(marker))).id()]);
    }
}

pub fn update(
    (game, style, language): (NonSend<Playing>, Res<Style>, Res<Language>),
    mut nodes: Query<(&mut Node, &mut Visibility)>,
    (mut icons, mut captions): (Query<(&mut ImageNode, &mut UiTransform)>, Query<&mut Text>),
    mut images: ResMut<Assets<Image>>,
    mut pools: Local<BTreeMap<PlayerId, Pool>>,
    mut commands: Commands,
) {
    if style.is_changed() {
        pools.clear();
    }
    for view in &game.views {
        let pool = pools.entry(view.player).or_insert_with(|| Pool::new(view, &mut images, &mut commands));
        let mut wanted = marks(view, &game, &language).into_iter();
        for &[marker, icon, caption] in &pool.markers {
            let (next, Ok((mut node, mut visibility))) = (wanted.next(), nodes.get_mut(marker)) else { continue };
            visibility.set_if_neq(visible_if(next.is_some()));
            let Some(Mark { point, label, color, size }) = next else { continue };
            let (at, way) = place(view, point);
            put(&mut node, view.on_display(at));
            if let Ok((mut image, mut transform)) = icons.get_mut(icon) {
                image.image = pool.shapes[usize::from(way.is_some())].clone();
                image.color = color.map_or(style.accent, convert::color);
                transform.rotation = Rot2::radians(way.map_or(0.0, |way| way.x.atan2(way.y)));
                transform.scale = Vec2::splat(size);
            }
            let away_m = point.distance(view.frame.player.position);
            let is_plain_to_see = way.is_none() && away_m < PLAIN_TO_SEE_M;
            let text = if is_plain_to_see { label } else { format!("{label}\n{away_m:.0} m") };
            _ = captions.get_mut(caption).map(|mut caption| caption.set_if_neq(Text::new(text.trim_start())));
        }
        wanted.for_each(|_| pool.grow(&style, &mut commands));
    }
}
