//! What is under the cursor.

use super::EditorState;
use super::drawing::Drawn;
use crate::convert::from_vec2;
use crate::playing::Playing;
use aeolus_sim::inspect::Thing;
use aeolus_sim::{ObjectId, Shot};
use bevy::prelude::{ButtonInput, KeyCode, MouseButton, NonSend, Res, ResMut, Single, Window};
use bevy_egui::input::EguiWantsInput;
use glam::{Vec2, Vec3};

const FAR_M: f32 = 50_000.0;
/// A click this near to a label's point picks its object, whatever is behind.
const LABEL_PIXELS: f32 = 14.0;

pub fn click(
    (game, drawn, panels): (NonSend<Playing>, Res<Drawn>, Res<EguiWantsInput>),
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    window: Single<&Window>,
    mut editor: ResMut<EditorState>,
) {
    let is_free = editor.needs_cursor()
        && !panels.is_pointer_over_area()
        && !keys.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]);
    let Some(cursor) = window.cursor_position().filter(|_| is_free && buttons.just_pressed(MouseButton::Left)) else {
        return;
    };
    let (shot, half) = (game.first_view().shot(), from_vec2(window.size()) / 2.0);
    let offset = (from_vec2(cursor) - half) * Vec2::new(1.0, -1.0);
    let pixels_off = |point: Vec3| Some((shot.project(point, half.x / half.y)? * half).distance(offset));
    let labelled =
        drawn.anchors(&game).filter_map(|(id, point)| Some((id, pixels_off(point).filter(|&it| it < LABEL_PIXELS)?)));
    let nearest = labelled.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
    editor.selected = nearest.or_else(|| struck(&game, shot, offset / half.y));
}

/// `place` is from the middle of the picture, in halves of its height.
fn struck(game: &Playing, shot: Shot, place: Vec2) -> Option<ObjectId> {
    let across = place * (shot.fov_degrees.to_radians() / 2.0).tan();
    let way = (shot.forward + shot.forward.cross(shot.up) * across.x + shot.up * across.y).normalize();
    let world = game.sim().inspect();
    let solid =
        world.strike(shot.position, way, FAR_M).and_then(|(id, point)| Some((id?, point.distance(shot.position))));
    let unsolid =
        world.things().into_iter().filter(|it| it.body == aeolus_level::BodyKind::None && it.blueprint.kind.is_seen());
    let seen = unsolid.filter_map(|thing| Some((thing.id, distance_to_meshes(&thing, shot.position, way)?)));
    seen.chain(solid).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

fn distance_to_meshes(thing: &Thing, origin: Vec3, way: Vec3) -> Option<f32> {
    let origin = thing.pose.rotation.inverse() * (origin - thing.pose.position);
    let way = thing.pose.rotation.inverse() * way;
    let distance_to = |[a, b, c]: [Vec3; 3]| {
        let normal = (b - a).cross(c - a);
        let distance_m = (a - origin).dot(normal) / way.dot(normal);
        let is_inside = [[a, b], [b, c], [c, a]]
            .iter()
            .all(|[from, to]| (to - from).cross(origin + way * distance_m - from).dot(normal) >= 0.0);
        (distance_m > 0.0 && is_inside).then_some(distance_m)
    };
    super::layers::triangles_of(&thing.blueprint).filter_map(distance_to).reduce(f32::min)
}

/// Somewhere to stand in the middle of the picture, or else under the camera.
pub fn ground_in_view(game: &Playing) -> Option<Vec3> {
    let (shot, mut world) = (game.first_view().shot(), game.sim().inspect());
    [shot.forward, Vec3::NEG_Y].into_iter().find_map(|way| {
        let before = world.strike(shot.position, way, FAR_M)?.1 - way * 0.3;
        let floor = world.strike(before, Vec3::NEG_Y, FAR_M)?.1;
        let room = world.locate(floor, 4.0)?.1;
        Some(world.strike(room + Vec3::Y, Vec3::NEG_Y, 3.0).map_or(room, |floor| floor.1))
    })
}
