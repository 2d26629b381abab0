//! Keeps the four promises on the final pose.
//!
//! 1. The goal is on the line from the subject's head to the rig's wish, so drawing the camera in
//!    never moves them on screen. How far out is planned from the room now and a moment ahead.
//! 2. The camera flies to the goal: straight if it can, or else round by the trail. It goes faster
//!    the longer the subject is hidden, but never faster than is smooth.
//! 3. It is pushed away from bodies that have come too near.
//! 4. It turns, if it must, to keep the subject on screen.
//! 5. If all that fails, it cuts to a place from which they are seen.

mod boom;
mod flight;
mod sight;

pub(crate) use sight::{is_on_screen, perch, sees_subject};

use crate::composition::{Moment, Wish};
use crate::shot::HEAD_SHARE;
use crate::space::{ANCHOR_RADIUS_M, BOOM_RADIUS_M, FLIGHT_RADIUS_M, Space};
use crate::view::View;
use aeolus_core::{Damped, Motion, Nearby, smooth_step};
use boom::Boom;
use flight::{Flight, Goal};
use glam::Vec3;
use sight::{Glance, Stretch};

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

/// What clearance may do with a wish.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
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
    glance: Glance,
    hidden: Stretch,
    /// How long the wish itself has not seen the subject.
    blind: Stretch,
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
            glance: Glance::default(),
            hidden: Stretch::default(),
            blind: Stretch::default(),
            buffer: Nearby::with_capacity(1024),
        }
    }

    /// Jumps to the wish, or as near to it as sees the subject.
    pub fn cut(&mut self, wish: &Wish, terms: Terms, moment: &Moment) {
        self.anchor_height_m = Damped::at(moment.subject.height_m * HEAD_SHARE);
        self.find_anchor(moment);
        let (space, wanted, anchor) = (moment.space, wish.view.position, self.anchor);
        let free = match () {
            () if !terms.collides => Some(wanted),
            () if terms.is_cutscene => Some(space.push_out(wanted, BOOM_RADIUS_M, 0.0, &mut self.buffer).0),
            () if terms.is_tethered => None,
            () => perch(wanted, moment, &mut self.buffer),
        };
        let position = free.unwrap_or_else(|| space.advance(anchor, wanted, BOOM_RADIUS_M));
        let (direction, length_m) = (wanted - anchor).normalize_and_length();
        let share = if free.is_some() || position == wanted { 1.0 } else { anchor.distance(position) / length_m };
        self.boom = Boom::new(direction, share);
        self.flight.restart();
        (self.hidden, self.blind) = Default::default();
        (self.drawn, self.hub) = ([position; 2], anchor.lerp(wish.pivot, share));
        let view = View { position, ..wish.view };
        self.view = self.glance.toward(
            view,
            sight::landmark_to_show(&view, terms, false, moment),
            terms.screen_share,
            1.0,
            0.0,
        );
    }

    /// Flies toward the wish, turning no more than `most_radians`. `false` if it takes a cut.
    pub fn follow(&mut self, wish: &Wish, terms: Terms, most_radians: f32, moment: &Moment) -> bool {
        let (from, dt_s) = (self.view.position, moment.dt_s);
        let urgency = smooth_step(0.0, 0.2, self.hidden.hidden_s);
        self.find_anchor(moment);
        let most_m = |m_per_s: f32| m_per_s * dt_s + moment.moved.length();
        let goal = self.plan(wish, terms, moment);
        let position = if terms.collides {
            let flown = self.flight.fly(from, goal, self.anchor, most_m(FLIGHT_M_PER_S), urgency, moment);
            let Some(settled) = self.settle(flown, most_m(FASTEST_M_PER_S), moment) else { return false };
            settled
        } else {
            self.flight.restart();
            from.move_towards(goal.position, most_m(FLIGHT_M_PER_S))
        };
        self.hub = self.anchor.lerp(wish.pivot, self.boom.share.value);

        // The boom's own sphere has then swept the whole line of sight.
        let head = moment.subject.landmarks(moment.horizon.up())[0];
        let is_on_boom = goal.is_linked && position == goal.position && self.anchor.distance(head) < FLIGHT_RADIUS_M;
        let view = View { position, ..wish.view };
        let landmark = sight::landmark_to_show(&view, terms, is_on_boom, moment);
        let wanted = self.glance.toward(view, landmark, terms.screen_share, urgency, dt_s);
        self.view = turn_toward(self.view, wanted, most_radians);
        (self.drawn, self.bent_updates) = ([self.drawn[1], position], self.bent_updates.saturating_sub(1));

        let is_seen =
            terms.is_cutscene || (is_on_boom && self.view.shows(head, 0.9)) || sees_subject(&self.view, moment);
        self.hidden.note(is_seen, dt_s);
        let longest_hidden_s = LONGEST_HIDDEN_S - (dt_s - 1.0 / 60.0).max(0.0);
        !terms.collides || !(self.hidden.exceeds(longest_hidden_s) || self.flight.stuck_s > LONGEST_STUCK_S)
    }

    /// The view after the mouse has turned it by `angles`, which may be faster than is smooth.
    pub fn swung(&self, view: View, angles: Vec3, collides: bool, space: Space) -> View {
        let mut turned = view.turned(angles);
        let (from, offset) = (view.position, view.position - self.view.position);
        // A frame between two updates is earlier on the camera's path, and so was its subject.
        let (hub, anchor) = (self.hub + offset, space.advance(self.anchor, self.anchor + offset, BOOM_RADIUS_M));
        turned.position = hub + turned.rotation() * (view.rotation().inverse() * (from - hub));
        if collides {
            let (wanted, length_m) = (turned.position, anchor.distance(turned.position));
            let inside =
                anchor.move_towards(wanted, boom::room(space, anchor, wanted, length_m, view.horizon.up()).length_m);
            // On its way round something, a swing would only undo its progress.
            let reach_m = if self.flight.is_on_detour { 0.0 } else { 1.5 * from.distance(wanted) };
            let flown = space.slide(from, from.move_towards(inside, reach_m));
            let mut shorter = [1.0, 0.5, 0.25].into_iter().map(|share| from.lerp(flown, share));
            turned.position = shorter.find(|&to| !self.cuts_a_corner(from, to, space)).unwrap_or(from);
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
        (self.view, self.bent_updates) = (view, 2);
    }

    /// Starts the patience for a new wish afresh.
    pub fn change_wish(&mut self) {
        (self.blind, self.flight.stuck_s) = Default::default();
    }

    /// Forgets that the camera was drawn in, for a wish that starts from where it is.
    pub fn release(&mut self) {
        (self.boom, self.glance) = (Boom::new(Vec3::ZERO, 1.0), Glance::default());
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

    fn find_anchor(&mut self, moment: &Moment) {
        let (subject, up) = (moment.subject, moment.horizon.up());
        self.anchor_height_m.approach(subject.height_m * HEAD_SHARE, 0.12, moment.dt_s);
        // The top of the capsule's axis has the whole radius round it.
        let core_m = (subject.height_m - subject.radius_m).max(subject.height_m / 2.0);
        let mut core = subject.feet + up * core_m;
        if subject.radius_m.min(subject.height_m / 2.0) < ANCHOR_RADIUS_M + 0.02 {
            core = moment.space.push_out(core + up * 0.01, ANCHOR_RADIUS_M + 0.02, 0.0, &mut self.buffer).0;
        }
        self.anchor = moment.space.advance(core, core + up * (self.anchor_height_m.value - core_m), ANCHOR_RADIUS_M);
    }

    fn plan(&mut self, wish: &Wish, terms: Terms, moment: &Moment) -> Goal {
        let (space, anchor, up, dt_s) = (moment.space, self.anchor, moment.horizon.up(), moment.dt_s);
        let wanted = self.boom.dodged(anchor, wish.view.position, moment);
        let (direction, length_m) = (wanted - anchor).normalize_and_length();
        let is_tethered = terms.is_tethered && terms.collides && !terms.is_cutscene;
        if is_tethered {
            self.boom.foresee(anchor, wanted, moment);
        } else {
            self.boom.forget_foresight(direction);
        }

        // With nothing let through, this is a spring arm's cast.
        let is_lenient = !(self.flight.is_on_detour || self.flight.is_far_round() || self.hidden.exceeds(0.27));
        let out_m =
            if is_lenient { anchor.distance(self.view.position).min(self.boom.share.value * length_m) } else { 0.0 };
        let mut room = boom::room(space, anchor, wanted, if is_tethered { out_m } else { 0.0 }, up);
        let (mut end, mut is_linked) = (wanted, room.thin.is_none());
        let mut has_sight = true;
        if !is_tethered && room.length_m < length_m {
            let perch = match () {
                () if !terms.collides => sight::landmark_in_sight(wanted, moment).map(|_| wanted),
                () if terms.is_cutscene => Some(space.push_out(wanted, BOOM_RADIUS_M, 0.0, &mut self.buffer).0),
                () => perch(wanted, moment, &mut self.buffer),
            };
            has_sight = perch.is_some();
            if has_sight || !terms.collides || (terms.hands_over && self.boom.share.value == 1.0) {
                (end, room.length_m, is_linked) = (perch.unwrap_or(wanted), length_m, false);
            } else {
                room = boom::room(space, anchor, wanted, out_m, up);
                is_linked = room.thin.is_none();
            }
        }
        self.blind.note(!terms.hands_over || (has_sight && is_on_screen(&wish.view, moment)), dt_s);
        if let Some(thin) = room.thin.filter(|_| self.hidden.exceeds(0.0)) {
            self.boom.dodge(anchor, wanted, thin, moment);
        }
        let free_share = if room.length_m < length_m { room.length_m / length_m } else { 1.0 };
        let jump_m = self.boom.extend(free_share, dt_s) * length_m;
        let position = if self.boom.share.value == 1.0 { end } else { anchor.lerp(end, self.boom.share.value) };
        Goal { position, jump_m, is_linked }
    }

    /// Whether going on from `via` to `to` would cross a wall, were it drawn as one straight line
    /// with the moves before it: at half the frame rate, or after the mouse has swung the camera.
    fn cuts_a_corner(&self, via: Vec3, to: Vec3, space: Space) -> bool {
        self.drawn.into_iter().any(|start| {
            let (direction, length_m) = (to - start).normalize_and_length();
            let strays = |place: Vec3| (place - start).cross(direction).length() > LEAST_ROOM_M;
            (self.bent_updates > 0 || strays(via) || strays(self.drawn[1]))
                && space.geometry.cast_ray(start, direction, length_m, space.filter.only(Motion::Fixed)).is_some()
        })
    }

    /// `flown`, or somewhere on the way to it that is clear of all bodies and within `most_m`.
    fn settle(&mut self, flown: Vec3, most_m: f32, moment: &Moment) -> Option<Vec3> {
        let (space, from) = (moment.space, self.view.position);
        [flown, from.midpoint(flown), from].into_iter().find_map(|place| {
            let (pushed, room_m) = space.push_out(place, FLIGHT_RADIUS_M, moment.dt_s, &mut self.buffer);
            (room_m >= LEAST_ROOM_M && pushed.distance(from) <= most_m && !self.cuts_a_corner(from, pushed, space))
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
