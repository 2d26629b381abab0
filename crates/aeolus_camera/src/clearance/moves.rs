//! Makes one move of the camera safe: clear of all bodies, through none of them, and smooth.

use super::anchor::Footing;
use super::flight::{Goal, Start};
use super::{Clearance, FASTEST_M_PER_S};
use crate::composition::Context;
use crate::world::{Only, WorldQuery};
use aeolus_core::Motion;
use glam::Vec3;

impl Clearance {
    /// Where it gets to on its way to `goal`, from where the last update `left` it. `None` if nowhere is clear.
    pub(super) fn fly(&mut self, left: Vec3, goal: Goal, urgency: f32, context: &Context) -> Option<Vec3> {
        let carried = self.view.position;
        let pushed = if self.traffic.is_quiet(context.world) { carried } else { self.pushed(left, carried, context) };
        let (start, anchor) = (Start { left, carried, pushed }, self.anchor.place);
        let flown = self.flight.fly(start, goal, anchor, urgency, context);
        if let Some(blocker) = &self.flight.blocker {
            self.traffic.note(blocker, context.world);
        }
        let is_on_boom = goal.is_linked && flown == goal.position && self.anchor.footing == Footing::Capsule;
        let has_flown_clear = self.had_room && !self.flight.is_on_detour && flown.distance(pushed) > 1e-3;
        let is_swept = has_flown_clear || (is_on_boom && flown.distance(anchor) > 2.0 * context.world.radii.anchor_m);
        self.settle(start, flown, is_swept, context)
    }

    /// `flown`, or somewhere on the way to it that is clear of all bodies and smooth to reach.
    /// `is_swept` says that a sweep has found room round `flown`.
    fn settle(&mut self, start: Start, flown: Vec3, is_swept: bool, context: &Context) -> Option<Vec3> {
        let (world, is_quiet) = (context.world, self.traffic.is_quiet(context.world));
        let most_m = FASTEST_M_PER_S * context.dt_s + context.moved_in_world.length();
        [flown, start.pushed.midpoint(flown), start.pushed].into_iter().find_map(|mut place| {
            if !is_quiet {
                place = self.pushed(start.left, start.left.move_towards(place, most_m * 0.99), context);
            }
            let (place, room_m) = self.push_out(place, is_swept && is_quiet && place == flown, context);
            self.had_room = room_m >= world.radii.flight_m;
            let is_good = room_m >= world.radii.least_m
                && place.distance(start.left) <= most_m
                && !self.cuts_a_corner(start.carried, place, world)
                && (is_quiet || self.dodges_traffic(start, place, context));
            is_good.then_some(place)
        })
    }

    /// Where a sweep has found room, only a body that is coming closer can push the camera.
    fn push_out(&mut self, place: Vec3, is_swept: bool, context: &Context) -> (Vec3, f32) {
        let (world, radius_m) = (context.world, context.world.radii.flight_m);
        let mut push_out = |world: WorldQuery| world.push_out(place, radius_m, context.dt_s, &mut self.buffer);
        if is_swept && (context.is_world_still || push_out(world.with_motion(Motion::Moving)) == (place, radius_m)) {
            return (place, radius_m);
        }
        push_out(world)
    }

    /// Whether going on from `via` to `to` would cross a wall, were it drawn as one straight line
    /// with the moves before it: at half the frame rate, or after the mouse has swung the camera.
    pub(super) fn cuts_a_corner(&self, via: Vec3, to: Vec3, world: WorldQuery) -> bool {
        let is_bent = |drawn: [Vec3; 2], via: Vec3, start: Vec3| {
            let direction = (to - start).normalize_and_length().0;
            let strays = |place: Vec3| (place - start).cross(direction).length() > world.radii.least_m;
            self.bent_updates > 0 || strays(via) || strays(drawn[1])
        };
        let crosses_the_world = |start: Vec3| {
            is_bent(self.drawn_in_world, self.drawn_in_world[1], start)
                && world.with_motion(Motion::Fixed).sweep(start, to, 1e-3).is_some()
        };
        self.drawn.into_iter().any(|start| is_bent(self.drawn, via, start) && world.crosses_a_wall(start, to))
            || (world.ground.is_moving() && self.drawn_in_world.into_iter().any(crosses_the_world))
    }

    /// Where a camera that was `left` somewhere, and would be at `to`, is pushed by what has passed since.
    fn pushed(&self, left: Vec3, to: Vec3, context: &Context) -> Vec3 {
        let carried = self.view.position;
        let streams = self.traffic.streams(left, carried, context);
        streams.fold(to, |to, stream| stream.world.slide(carried + stream.velocity * context.dt_s, to))
    }

    /// Whether the move to `to` is open as each body sees it, whether that rides on the ground or passes it.
    fn dodges_traffic(&self, start: Start, to: Vec3, context: &Context) -> bool {
        let is_open = |world: WorldQuery, from: Vec3| world.sweep(from, to, world.radii.least_m).is_none();
        let mut streams = self.traffic.streams(start.left, start.carried, context);
        streams.all(|stream| is_open(stream.world, start.carried + stream.velocity * context.dt_s))
            && is_open(context.world.only(Only::Riding), start.carried)
    }
}
