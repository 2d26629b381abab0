//! Keeps the four promises on the final pose.
//!
//! 1. The goal is on the line from the subject's head to where the rig wants the camera, so drawing it in
//!    never moves them on screen. How far out is planned from the room now and a moment ahead.
//! 2. The camera flies to the goal: straight if it can, or else round by the trail. It goes faster
//!    the longer the subject is hidden, but never faster than is smooth.
//! 3. It is pushed away from bodies that have come too near.
//! 4. It turns, if it must, to keep the subject on screen.
//! 5. If all that fails, it cuts to a place from which they are seen.
//!
//! All of that happens over the subject's ground. `traffic.rs` deals with what passes that ground, and `refuge.rs`
//! with a subject who has been crushed.

mod anchor;
mod boom;
mod flight;
mod mouse;
mod moves;
mod refuge;
mod sight;
mod traffic;

pub(crate) use sight::{is_on_screen, sees_subject, viewpoint};

use crate::composition::{Context, DesiredView};
use crate::view::View;
use aeolus_core::{Nearby, smooth_step};
use anchor::{Anchor, Footing};
use boom::Boom;
use flight::{FLIGHT_M_PER_S, Flight, Goal};
use glam::Vec3;
use refuge::Refuge;
use sight::{AimCorrection, HiddenTimer};
use traffic::Traffic;

/// Over the subject's own speed in the world, pushes included. The promise is 30.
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
    anchor: Anchor,
    /// Where the last two updates left the camera, the older first: over the ground, and in the world.
    drawn: [Vec3; 2],
    drawn_in_world: [Vec3; 2],
    /// How many more updates are on a path that the mouse has bent.
    bent_updates: u8,
    /// Whether the last update left it all the room that it flies with.
    had_room: bool,
    boom: Boom,
    flight: Flight,
    traffic: Traffic,
    refuge: Option<Refuge>,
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
            anchor: Anchor::nowhere(),
            drawn: [view.position; 2],
            drawn_in_world: [view.position; 2],
            bent_updates: 0,
            had_room: false,
            boom: Boom::new(Vec3::ZERO, 1.0),
            flight: Flight::new(),
            traffic: Traffic::default(),
            refuge: None,
            correction: AimCorrection::default(),
            hidden: HiddenTimer::default(),
            blind: HiddenTimer::default(),
            buffer: Nearby::with_capacity(1024),
        }
    }

    /// Jumps to the desired view, or as near to it as sees the subject.
    pub fn cut(&mut self, desired: &DesiredView, constraints: Constraints, context: &Context) {
        self.anchor = Anchor::find(context, &mut self.buffer);
        let (world, wanted, anchor) = (context.world, desired.view.position, self.anchor.place);
        self.refuge = self
            .refuge
            .filter(|_| !constraints.is_cutscene)
            .and_then(|refuge| refuge.after_a_cut(context, &mut self.buffer));
        let free = if let Some(refuge) = self.refuge {
            Some(refuge.place)
        } else if !constraints.collides {
            Some(wanted)
        } else if constraints.is_tethered && !constraints.is_cutscene {
            None
        } else {
            self.clear_place(wanted, constraints, context)
        };
        let length_m = if self.anchor.footing == Footing::Mouth { 0.0 } else { f32::INFINITY };
        let position =
            free.unwrap_or_else(|| world.advance(anchor, anchor.move_towards(wanted, length_m), world.radii.boom_m));
        let (direction, length_m) = (wanted - anchor).normalize_and_length();
        let share = if free.is_some() || position == wanted { 1.0 } else { anchor.distance(position) / length_m };
        self.boom = Boom::new(direction, share);
        self.flight.restart();
        self.hidden = HiddenTimer::default();
        self.blind = HiddenTimer::default();
        self.had_room = false;
        self.drawn = [position; 2];
        self.drawn_in_world = [position; 2];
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
        let (left, dt_s) = (self.view.position, context.dt_s);
        self.carry(context);
        self.seek_refuge(constraints, context);
        if let Some(refuge) = self.refuge {
            return self.wait_at(refuge.place, left, most_radians, context);
        }
        let urgency = smooth_step(0.0, 0.2, self.hidden.hidden_s);
        let boom_m = self.boom.share.value * self.anchor.place.distance(desired.view.position);
        self.anchor.follow(boom_m, context, &mut self.buffer);
        let (goal, anchor) = (self.plan(desired, constraints, context), self.anchor.place);
        let position = if constraints.collides {
            let haste = self.boom.time_left_s().map_or(0.0, |left_s| 1.0 - smooth_step(0.15, 0.4, left_s));
            match self.fly(left, goal, urgency.max(haste), context) {
                Some(flown) => flown,
                None if self.would_a_cut_help(constraints, context) => return false,
                None => self.view.position,
            }
        } else {
            self.flight.restart();
            let flown = self.view.position.move_towards(goal.position, FLIGHT_M_PER_S * dt_s + context.moved.length());
            left.move_towards(flown, FASTEST_M_PER_S * dt_s + context.moved_in_world.length())
        };
        self.hub = anchor.lerp(desired.pivot, self.boom.share.value);

        // The boom's own sphere has then swept the whole line of sight.
        let head = context.subject.landmarks(context.horizon.up())[0];
        let is_on_boom =
            goal.is_linked && position == goal.position && anchor.distance(head) < context.world.radii.flight_m;
        let fov_degrees = (desired.view.fov_degrees + self.anchor.widening_degrees(context.subject.scale)).min(170.0);
        let view = View { position, fov_degrees, ..desired.view };
        let landmark = sight::landmark_to_show(&view, constraints, is_on_boom, context);
        let wanted = self.correction.toward(view, landmark, constraints.screen_share, urgency, dt_s);
        self.arrive(wanted, most_radians);

        let is_seen =
            constraints.is_cutscene || (is_on_boom && self.view.shows(head, 0.9)) || sees_subject(&self.view, context);
        self.hidden.note(is_seen, dt_s);
        let longest_hidden_s = LONGEST_HIDDEN_S - (dt_s - 1.0 / 60.0).max(0.0);
        // Someone thin slips through gaps that the camera cannot, and is often in plain sight beyond them.
        let is_stuck = self.flight.stuck_s > LONGEST_STUCK_S && self.anchor.footing == Footing::Capsule;
        let is_lost = self.hidden.exceeds(longest_hidden_s) || is_stuck;
        !(constraints.collides && is_lost && self.would_a_cut_help(constraints, context))
    }

    /// It would not where the subject is shut in so tightly that no camera fits in sight of them.
    fn would_a_cut_help(&mut self, constraints: Constraints, context: &Context) -> bool {
        let anchor = Anchor::find(context, &mut self.buffer);
        let flight_m = context.world.radii.flight_m;
        let has_room =
            context.world.push_out(anchor.place, flight_m, 0.0, &mut self.buffer).1 >= context.world.radii.least_m;
        constraints.is_cutscene || (has_room && sight::landmark_in_sight(anchor.place, context).is_some())
    }

    /// Takes all that it remembers along with the ground.
    fn carry(&mut self, context: &Context) {
        let ground = context.world.ground;
        if ground.is_moving() {
            self.view.position = ground.point(self.view.position);
            self.anchor.place = ground.point(self.anchor.place);
            self.drawn = self.drawn.map(|place| ground.point(place));
            self.boom.turn(ground);
            self.flight.carry(ground);
            self.refuge.iter_mut().for_each(|refuge| refuge.carry(context));
        }
        self.traffic.age(context);
    }

    fn arrive(&mut self, wanted: View, most_radians: f32) {
        self.view = turn_toward(self.view, wanted, most_radians);
        self.drawn = [self.drawn[1], wanted.position];
        self.drawn_in_world = [self.drawn_in_world[1], wanted.position];
        self.bent_updates = self.bent_updates.saturating_sub(1);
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

    pub fn is_subject_crushed(&self) -> bool {
        self.refuge.is_some()
    }

    /// Takes the subject to be whole again, as after a respawn.
    pub fn leave_refuge(&mut self) {
        self.refuge = None;
    }

    pub fn is_on_detour(&self) -> bool {
        self.flight.is_on_detour
    }

    /// A place near `wanted` with room round it, from which the subject is seen unless in a cutscene.
    fn clear_place(&mut self, wanted: Vec3, constraints: Constraints, context: &Context) -> Option<Vec3> {
        if constraints.is_cutscene {
            return Some(context.world.push_out(wanted, context.world.radii.boom_m, 0.0, &mut self.buffer).0);
        }
        viewpoint(wanted, context, &mut self.buffer)
    }

    fn plan(&mut self, desired: &DesiredView, constraints: Constraints, context: &Context) -> Goal {
        let world = context.world;
        let anchor = self.anchor.place;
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
        if constraints.collides && !constraints.is_cutscene && !constraints.hands_over {
            self.boom.foresee_traffic(&mut self.traffic, anchor, wanted, context);
        } else {
            self.boom.forget_traffic();
        }

        // With nothing let through, this is a spring arm's cast.
        let is_lenient = !(self.flight.is_on_detour || self.flight.is_far_round() || self.hidden.exceeds(0.27));
        let out_m =
            if is_lenient { anchor.distance(self.view.position).min(self.boom.share.value * length_m) } else { 0.0 };
        let mut room = self.boom.room(world, anchor, wanted, if is_tethered { out_m } else { 0.0 }, up);
        if let Some(hit) = &room.end {
            self.traffic.note(hit, world);
        }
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
        // Only the mouth of a hole has a view down it.
        let free_share =
            if self.anchor.footing == Footing::Mouth && (is_tethered || !has_sight) { 0.0 } else { free_share };
        let jump_m = self.boom.extend(free_share, length_m, dt_s) * length_m;
        let position = if self.boom.share.value == 1.0 { end } else { anchor.lerp(end, self.boom.share.value) };
        Goal { position, jump_m, is_linked }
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
