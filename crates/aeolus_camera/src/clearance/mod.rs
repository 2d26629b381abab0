//! Keeps the four promises on the final pose.
//!
//! 1. The goal is on the line from the subject's head to where the rig wants the camera, so drawing it in
//!    never moves them on screen. How far out is planned from the room now and a moment ahead.
//! 2. The camera flies to the goal: straight if it can, or else round by the trail. It goes faster
//!    the longer the subject is hidden, but never faster than is smooth.
//! 3. It is pushed away from bodies that have come too near.
//! 4. It turns, if it must, to keep the subject on screen.
//! 5. If all that fails, it cuts to a place from which they are seen.

mod boom;
mod flight;
mod sight;

pub(crate) use sight::{is_on_screen, sees_subject, viewpoint};

use crate::composition::{Context, DesiredView};
use crate::shot::HEAD_SHARE;
use crate::view::View;
use crate::world::{ANCHOR_RADIUS_M, BOOM_RADIUS_M, FLIGHT_RADIUS_M, WorldQuery};
use aeolus_core::{Damped, Motion, Nearby, smooth_step};
use boom::Boom;
use flight::{Flight, Goal};
use glam::Vec3;
use sight::{AimCorrection, HiddenTimer};

const LEAST_ROOM_M: f32 = 0.16;
/// Over the subject's own speed. The promise is 30, and a push may take the rest.
const FLIGHT_M_PER_S: f32 = 26.0;
const FASTEST_M_PER_S: f32 = 29.5;
/// The promise is 600, and shake may take the rest.
pub(crate) const TURN_DEGREES_PER_S: f32 = 420.0;
/// The promise is half a second.
const LONGEST_HIDDEN_S: f32 = 0.44;
const HAND_OVER_S: f32 = 0.3;
const LONGEST_STUCK_S: f32 = 0.3;

/// What clearance may do with a desired view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Constraints {
    pub collides: bool,
    /// The subject need not be seen.
    pub is_cutscene: bool,
    /// The camera is on a boom. If not, a line of sight is all that it needs.
    pub is_tethered: bool,
    /// Another camera takes over if this one loses the subject.
    pub hands_over: bool,
    /// The share of the screen within which the subject is kept.
    pub screen_share: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Clearance {
    pub view: View,
    /// What the view swings round when the mouse moves.
    hub: Vec3,
    /// Near the head, with room round it.
    anchor: Vec3,
    anchor_height_m: Damped,
    /// Where the last two updates left the camera, the older first.
    drawn: [Vec3; 2],
    /// How many more updates are on a path that the mouse has bent.
    bent_updates: u8,
    boom: Boom,
    flight: Flight,
    correction: AimCorrection,
    hidden: HiddenTimer,
    /// How long the desired view itself has not seen the subject.
    blind: HiddenTimer,
    pub buffer: Nearby,
}

impl Clearance {
    pub fn new(view: View) -> Self {
        Self {
            view,
            hub: view.position,
            anchor: view.position,
            anchor_height_m: Damped::default(),
            drawn: [view.position; 2],
            bent_updates: 0,
            boom: Boom::new(Vec3::ZERO, 1.0),
            flight: Flight::new(),
            correction: AimCorrection::default(),
            hidden: HiddenTimer::default(),
            blind: HiddenTimer::default(),
            buffer: Nearby::with_capacity(1024),
        }
    }

    /// Jumps to the desired view, or as near to it as sees the subject.
    pub fn cut(&mut self, desired: &DesiredView, constraints: Constraints, context: &Context) {
        self.anchor_height_m = Damped::at(context.subject.height_m * HEAD_SHARE);
        self.find_anchor(context);
        let (world, wanted, anchor) = (context.world, desired.view.position, self.anchor);
        let free = if !constraints.collides {
            Some(wanted)
        } else if constraints.is_tethered && !constraints.is_cutscene {
            None
        } else {
            self.clear_place(wanted, constraints, context)
        };
        let position = free.unwrap_or_else(|| world.advance(anchor, wanted, BOOM_RADIUS_M));
        let (direction, length_m) = (wanted - anchor).normalize_and_length();
        let share = if free.is_some() || position == wanted { 1.0 } else { anchor.distance(position) / length_m };
        self.boom = Boom::new(direction, share);
        self.flight.restart();
        self.hidden = HiddenTimer::default();
        self.blind = HiddenTimer::default();
        self.drawn = [position; 2];
        self.hub = anchor.lerp(desired.pivot, share);
        let view = View { position, ..desired.view };
        let landmark = sight::landmark_to_show(&view, constraints, false, context);
        self.view = self.correction.toward(view, landmark, constraints.screen_share, 1.0, 0.0);
    }

    /// Flies toward the desired view, turning no more than `most_radians`. `false` if it takes a cut.
    pub fn follow(
        &mut self,
        desired: &DesiredView,
        constraints: Constraints,
        most_radians: f32,
        context: &Context,
    ) -> bool {
        let (from, dt_s) = (self.view.position, context.dt_s);
        let urgency = smooth_step(0.0, 0.2, self.hidden.hidden_s);
        self.find_anchor(context);
        let most_m = |m_per_s: f32| m_per_s * dt_s + context.moved.length();
        let goal = self.plan(desired, constraints, context);
        let position = if constraints.collides {
            let flown = self.flight.fly(from, goal, self.anchor, most_m(FLIGHT_M_PER_S), urgency, context);
            let Some(settled) = self.settle(flown, most_m(FASTEST_M_PER_S), context) else { return false };
            settled
        } else {
            self.flight.restart();
            from.move_towards(goal.position, most_m(FLIGHT_M_PER_S))
        };
        self.hub = self.anchor.lerp(desired.pivot, self.boom.share.value);

        // The boom's own sphere has then swept the whole line of sight.
        let head = context.subject.landmarks(context.horizon.up())[0];
        let is_on_boom = goal.is_linked && position == goal.position && self.anchor.distance(head) < FLIGHT_RADIUS_M;
        let view = View { position, ..desired.view };
        let landmark = sight::landmark_to_show(&view, constraints, is_on_boom, context);
        let wanted = self.correction.toward(view, landmark, constraints.screen_share, urgency, dt_s);
        self.view = turn_toward(self.view, wanted, most_radians);
        self.drawn = [self.drawn[1], position];
        self.bent_updates = self.bent_updates.saturating_sub(1);

        let is_seen =
            constraints.is_cutscene || (is_on_boom && self.view.shows(head, 0.9)) || sees_subject(&self.view, context);
        self.hidden.note(is_seen, dt_s);
        let longest_hidden_s = LONGEST_HIDDEN_S - (dt_s - 1.0 / 60.0).max(0.0);
        !constraints.collides || !(self.hidden.exceeds(longest_hidden_s) || self.flight.stuck_s > LONGEST_STUCK_S)
    }

    /// The view after the mouse has turned it by `angles`, which may be faster than is smooth.
    pub fn swung(&self, view: View, angles: Vec3, collides: bool, world: WorldQuery) -> View {
        let mut turned = view.turned(angles);
        let (from, offset) = (view.position, view.position - self.view.position);
        // A frame between two updates is earlier on the camera's path, and so was its subject.
        let (hub, anchor) = (self.hub + offset, world.advance(self.anchor, self.anchor + offset, BOOM_RADIUS_M));
        turned.position = hub + turned.rotation() * (view.rotation().inverse() * (from - hub));
        if collides {
            let (wanted, length_m) = (turned.position, anchor.distance(turned.position));
            let inside =
                anchor.move_towards(wanted, boom::room(world, anchor, wanted, length_m, view.horizon.up()).length_m);
            // On its way round something, a swing would only undo its progress.
            let reach_m = if self.flight.is_on_detour { 0.0 } else { 1.5 * from.distance(wanted) };
            let flown = world.slide(from, from.move_towards(inside, reach_m));
            let mut shorter = [1.0, 0.5, 0.25].into_iter().map(|share| from.lerp(flown, share));
            turned.position = shorter.find(|&to| !self.cuts_a_corner(from, to, world)).unwrap_or(from);
            // Held back by a wall, it turns no further than keeps the subject on screen.
            if turned.position.distance(inside) > 0.05
                && turned.position.distance(anchor) > 0.3
                && view.shows(anchor, 1.0)
            {
                turned.keep_in_frame(anchor, 0.9);
            }
        }
        turned
    }

    /// Takes a view from [`swung`](Self::swung) as its own.
    pub fn take_swing(&mut self, view: View) {
        self.flight.leave(self.view.position);
        let (before_m, after_m) = (self.view.position.distance(self.hub), view.position.distance(self.hub));
        if after_m < before_m - 1e-3 {
            self.boom.share = Damped::at(self.boom.share.value * after_m / before_m);
        }
        self.view = view;
        self.bent_updates = 2;
    }

    /// Starts the patience for a new desired view afresh.
    pub fn reset_patience(&mut self) {
        self.blind = HiddenTimer::default();
        self.flight.stuck_s = 0.0;
    }

    /// Forgets that the camera was drawn in, for a desired view that starts from where it is.
    pub fn release(&mut self) {
        self.boom = Boom::new(Vec3::ZERO, 1.0);
        self.correction = AimCorrection::default();
        self.flight.restart();
    }

    /// Whether a camera that may hand over should: it has lost the subject, or cannot get to its place.
    pub fn gives_up(&self) -> bool {
        self.blind.exceeds(HAND_OVER_S)
            || self.hidden.exceeds(HAND_OVER_S)
            || self.flight.stuck_s > LONGEST_STUCK_S / 2.0
    }

    pub fn has_lost_subject(&self) -> bool {
        self.hidden.exceeds(0.15)
    }

    pub fn is_on_detour(&self) -> bool {
        self.flight.is_on_detour
    }

    /// A place near `wanted` with room round it, from which the subject is seen unless in a cutscene.
    fn clear_place(&mut self, wanted: Vec3, constraints: Constraints, context: &Context) -> Option<Vec3> {
        if constraints.is_cutscene {
            return Some(context.world.push_out(wanted, BOOM_RADIUS_M, 0.0, &mut self.buffer).0);
        }
        viewpoint(wanted, context, &mut self.buffer)
    }

    fn find_anchor(&mut self, context: &Context) {
        let (subject, up) = (context.subject, context.horizon.up());
        self.anchor_height_m.approach(subject.height_m * HEAD_SHARE, 0.12, context.dt_s);
        // The top of the capsule's axis has the whole radius round it.
        let core_m = (subject.height_m - subject.radius_m).max(subject.height_m / 2.0);
        let mut core = subject.feet + up * core_m;
        if subject.radius_m.min(subject.height_m / 2.0) < ANCHOR_RADIUS_M + 0.02 {
            core = context.world.push_out(core + up * 0.01, ANCHOR_RADIUS_M + 0.02, 0.0, &mut self.buffer).0;
        }
        self.anchor = context.world.advance(core, core + up * (self.anchor_height_m.value - core_m), ANCHOR_RADIUS_M);
    }

    fn plan(&mut self, desired: &DesiredView, constraints: Constraints, context: &Context) -> Goal {
        let world = context.world;
        let anchor = self.anchor;
        let up = context.horizon.up();
        let dt_s = context.dt_s;
        let wanted = self.boom.dodged(anchor, desired.view.position, context);
        let (direction, length_m) = (wanted - anchor).normalize_and_length();
        let is_tethered = constraints.is_tethered && constraints.collides && !constraints.is_cutscene;
        if is_tethered {
            self.boom.foresee(anchor, wanted, context);
        } else {
            self.boom.forget_foresight(direction);
        }

        // With nothing let through, this is a spring arm's cast.
        let is_lenient = !(self.flight.is_on_detour || self.flight.is_far_round() || self.hidden.exceeds(0.27));
        let out_m =
            if is_lenient { anchor.distance(self.view.position).min(self.boom.share.value * length_m) } else { 0.0 };
        let mut room = boom::room(world, anchor, wanted, if is_tethered { out_m } else { 0.0 }, up);
        let (mut end, mut is_linked) = (wanted, room.thin.is_none());
        let mut has_sight = true;
        if !is_tethered && room.length_m < length_m {
            let viewpoint = if constraints.collides {
                self.clear_place(wanted, constraints, context)
            } else {
                sight::landmark_in_sight(wanted, context).map(|_| wanted)
            };
            has_sight = viewpoint.is_some();
            if has_sight || !constraints.collides || (constraints.hands_over && self.boom.share.value == 1.0) {
                end = viewpoint.unwrap_or(wanted);
                room.length_m = length_m;
                is_linked = false;
            } else {
                room = boom::room(world, anchor, wanted, out_m, up);
                is_linked = room.thin.is_none();
            }
        }
        self.blind.note(!constraints.hands_over || (has_sight && is_on_screen(&desired.view, context)), dt_s);
        if let Some(thin) = room.thin.filter(|_| self.hidden.exceeds(0.0)) {
            self.boom.dodge(anchor, wanted, thin, context);
        }
        let free_share = if room.length_m < length_m { room.length_m / length_m } else { 1.0 };
        let jump_m = self.boom.extend(free_share, dt_s) * length_m;
        let position = if self.boom.share.value == 1.0 { end } else { anchor.lerp(end, self.boom.share.value) };
        Goal { position, jump_m, is_linked }
    }

    /// Whether going on from `via` to `to` would cross a wall, were it drawn as one straight line
    /// with the moves before it: at half the frame rate, or after the mouse has swung the camera.
    fn cuts_a_corner(&self, via: Vec3, to: Vec3, world: WorldQuery) -> bool {
        self.drawn.into_iter().any(|start| {
            let (direction, length_m) = (to - start).normalize_and_length();
            let strays = |place: Vec3| (place - start).cross(direction).length() > LEAST_ROOM_M;
            (self.bent_updates > 0 || strays(via) || strays(self.drawn[1]))
                && world.geometry.cast_ray(start, direction, length_m, world.filter.only(Motion::Fixed)).is_some()
        })
    }

    /// `flown`, or somewhere on the way to it that is clear of all bodies and within `most_m`.
    fn settle(&mut self, flown: Vec3, most_m: f32, context: &Context) -> Option<Vec3> {
        let (world, from) = (context.world, self.view.position);
        [flown, from.midpoint(flown), from].into_iter().find_map(|place| {
            let (pushed, room_m) = world.push_out(place, FLIGHT_RADIUS_M, context.dt_s, &mut self.buffer);
            (room_m >= LEAST_ROOM_M && pushed.distance(from) <= most_m && !self.cuts_a_corner(from, pushed, world))
                .then_some(pushed)
        })
    }
}

fn turn_toward(from: View, to: View, most_radians: f32) -> View {
    let angles = from.angles_to(&to);
    let turn = angles.truncate().length() + angles.z.abs();
    // A keyframed camera that loops over the top changes its angles far more than it turns.
    if turn <= most_radians || (angles.z != 0.0 && from.rotation().angle_between(to.rotation()) <= most_radians) {
        return to;
    }
    let turned = from.turned(angles * (most_radians / turn));
    View { yaw: aeolus_core::wrap_angle(turned.yaw), down: turned.down, roll: turned.roll, ..to }
}
