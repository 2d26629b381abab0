//! Whether the subject is seen, for how long they have not been, and the turn that finds them.

use super::Constraints;
use crate::composition::Context;
use crate::view::View;
use crate::world::WorldQuery;
use aeolus_core::{Damped, Hit, Nearby};
use glam::{FloatExt, Vec3};

/// A glimpse that is shorter than this does not end a stretch: at a lower frame rate it is not drawn.
const SHORTEST_GLIMPSE_S: f32 = 0.045;
/// Shake may take the rest of the screen.
const SHOWN_SHARE: f32 = 0.94;
/// A camera that was put no deeper than this into a wall looks out from its surface.
const DEEPEST_M: f32 = 0.4;

/// How long something has been out of sight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HiddenTimer {
    pub hidden_s: f32,
    seen_s: f32,
}

impl HiddenTimer {
    pub fn note(&mut self, is_seen: bool, dt_s: f32) {
        self.seen_s = if is_seen { self.seen_s + dt_s } else { 0.0 };
        let is_over = is_seen && (self.hidden_s == 0.0 || self.seen_s >= SHORTEST_GLIMPSE_S);
        self.hidden_s = if is_over { 0.0 } else { self.hidden_s + dt_s };
    }

    /// Whether it is hidden now, and has been for this long.
    pub fn exceeds(&self, seconds: f32) -> bool {
        self.seen_s == 0.0 && self.hidden_s > seconds
    }
}

/// The head, or else the chest, if there is a line of sight to it.
pub(crate) fn landmark_in_sight(position: Vec3, context: &Context) -> Option<Vec3> {
    let landmarks = context.subject.landmarks(context.horizon.up());
    landmarks.into_iter().find(|&landmark| context.world.blocks_sight(landmark, position).is_none())
}

/// What the camera turns to if it leaves the screen: the head, unless the chest is the easier.
pub(super) fn landmark_to_show(
    view: &View,
    constraints: Constraints,
    is_on_boom: bool,
    context: &Context,
) -> Option<Vec3> {
    if constraints.is_cutscene || constraints.screen_share >= 1.0 {
        return None;
    }
    let [head, chest] = context.subject.landmarks(context.horizon.up());
    let squareness = |point: Vec3| view.to_local(point).normalize_or_zero().z;
    // From right beside the head, its direction changes faster than the camera may turn.
    let distance_m = view.position.distance(head);
    if distance_m < 0.05 || (distance_m < context.subject.scale.max(1.0) && squareness(chest) > squareness(head)) {
        return Some(if context.world.blocks_sight(chest, view.position).is_none() { chest } else { head });
    }
    Some(if is_on_boom { head } else { landmark_in_sight(view.position, context).unwrap_or(head) })
}

pub(crate) fn is_on_screen(view: &View, context: &Context) -> bool {
    context.subject.landmarks(context.horizon.up()).into_iter().any(|landmark| view.shows(landmark, SHOWN_SHARE))
}

pub(crate) fn sees_subject(view: &View, context: &Context) -> bool {
    let sees =
        |landmark| view.shows(landmark, SHOWN_SHARE) && context.world.blocks_sight(landmark, view.position).is_none();
    context.subject.landmarks(context.horizon.up()).into_iter().any(sees)
}

/// The clear place nearest to `desired`, if there is a line of sight from it to the subject.
pub(crate) fn viewpoint(desired: Vec3, context: &Context, buffer: &mut Nearby) -> Option<Vec3> {
    let world = context.world;
    context.subject.landmarks(context.horizon.up()).into_iter().find_map(|landmark| {
        let place =
            world.blocks_sight(landmark, desired).map_or(Some(desired), |wall| surfaced(desired, &wall, world))?;
        let (clear, room_m) = world.push_out(place, world.radii.boom_m, 0.0, buffer);
        let is_good =
            room_m >= world.radii.flight_m && (clear == desired || world.blocks_sight(landmark, clear).is_none());
        is_good.then_some(clear)
    })
}

/// The place on `wall` over `desired`, if that is only just under it.
fn surfaced(desired: Vec3, wall: &Hit, world: WorldQuery) -> Option<Vec3> {
    let depth_m = (wall.point - desired).dot(wall.normal);
    let place = desired + wall.normal * (depth_m + 0.1);
    let is_under = || world.geometry.cast_ray(place, -wall.normal, 0.15, world.filter).is_some();
    (depth_m < DEEPEST_M && wall.point.distance(desired) < 8.0 * DEEPEST_M && is_under()).then_some(place)
}

/// Turns a camera that clearance has moved off its line, so that the subject stays on screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AimCorrection(Damped<Vec3>);

impl AimCorrection {
    /// `share` is of the screen. With a `dt_s` of zero the turn is whole at once.
    pub fn toward(&mut self, view: View, landmark: Option<Vec3>, share: f32, urgency: f32, dt_s: f32) -> View {
        let mut wanted = Vec3::ZERO;
        if let Some(landmark) = landmark.filter(|&landmark| !view.shows(landmark, share)) {
            let mut turned = view;
            turned.keep_in_frame(landmark, share);
            wanted = view.angles_to(&turned);
            // With the subject behind it, it keeps turning the way that it has begun.
            wanted.x = self.0.value.x + aeolus_core::wrap_angle(wanted.x - self.0.value.x);
        }
        self.0 = if dt_s == 0.0 { Damped::at(wanted) } else { self.0 };
        self.0.approach(wanted, 0.12.lerp(0.02, urgency), dt_s);
        self.0.value.x =
            if self.0.value.x.abs() > 4.0 { aeolus_core::wrap_angle(self.0.value.x) } else { self.0.value.x };
        view.turned(self.0.value)
    }
}
