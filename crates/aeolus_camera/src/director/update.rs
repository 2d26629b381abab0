//! One update: choose a camera, run it, blend, keep clear, shake.

use super::blend::{Blend, MovingView};
use super::duel::Duel;
use super::take::Snapshot;
use super::{Director, Request, Take};
use crate::carry::Carry;
use crate::clearance::{Constraints, TURN_DEGREES_PER_S, sees_subject};
use crate::composition::{Context, DesiredView, SUBJECT_SHARE};
use crate::settings::within;
use crate::view::Horizon;
use crate::{CameraId, CutsceneShot, LookAt, Subject, Target};
use aeolus_core::{Ease, Geometry, Portable, Pose, level_axes};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::PI;

const LONGEST_STEP_S: f32 = 0.25;
/// A subject that moves faster than this was teleported.
const TELEPORT_M_PER_S: f32 = 300.0;
const HORIZON_DEGREES_PER_S: f32 = 150.0;
/// With the ground's turn. The promise is 600, and shake may take the rest.
const FASTEST_DEGREES_PER_S: f32 = 490.0;
/// A camera that would have to fly faster than this over the ground is better off in the world.
const FASTEST_RIDING_M_PER_S: f32 = 24.0;
/// Looking down more steeply than this, a camera that aims itself may spin as the subject passes.
const STEEP_DEGREES: f32 = 65.0;

impl Director {
    /// Advances by `dt_s`, and returns the picture.
    ///
    /// A step of zero, less or NaN moves nothing, but makes a cut that was asked for; one of over a
    /// quarter of a second counts as that. A subject with a NaN in their place changes nothing.
    pub fn update(&mut self, geometry: &dyn Geometry, subject: Subject, targets: &[Target], dt_s: f32) -> Take {
        let dt_s = within(dt_s, 0.0, LONGEST_STEP_S, 0.0);
        let Some(subject) = self.usable(subject) else { return self.take() };
        let last = self.now.subject;
        let ground = Carry::of(&subject, last.feet, self.now.view.horizon.up(), dt_s);
        let over_ground = subject.feet - ground.point(last.feet);
        let is_teleport = dt_s > 0.0 && over_ground.length() > TELEPORT_M_PER_S * dt_s.max(1.0 / 60.0);
        if is_teleport && self.request != Request::NewSubject {
            self.cut();
        }
        if dt_s == 0.0 && self.request != Request::Cut {
            return self.take();
        }
        let request = std::mem::replace(&mut self.request, Request::None);
        let is_fresh = request >= Request::NewSubject;
        let moved = if is_fresh { Vec3::ZERO } else { over_ground };
        let moved_in_world = if is_fresh { ground.point(last.feet) - last.feet } else { subject.feet - last.feet };
        let last_desired = self.motion.desired.view.position;
        self.before = self.now;
        self.carry(&ground);
        if is_fresh {
            self.clearance.leave_refuge();
        }
        self.now.subject = subject;
        self.time_s += f64::from(dt_s);
        self.last_dt_s = if dt_s > 0.0 { dt_s } else { self.last_dt_s };
        self.update += 1 + u64::from(is_fresh);

        let (horizon, tilt_radians) = self.turn_horizon(request, dt_s);
        if let Some(facing) = self.facing.take().or((!self.is_started).then_some(subject.facing)) {
            self.steering.face(horizon.yaw_of(facing.normalize_or_zero()), &self.settings);
        }
        self.face_off(targets, &subject, horizon, dt_s);
        let way = Some(subject.way_ahead).filter(|&way| way != Vec3::ZERO && self.duel.is_none() && self.is_steered());
        let angles =
            way.map(|way| Vec2::new(horizon.yaw_of(way), -way.dot(horizon.up()).clamp(-1.0, 1.0).portable_asin()));
        self.steering.show(angles, dt_s);
        let leeway = self.steering.step(subject.is_aiming, self.fastest_turn_radians(dt_s), &self.settings, dt_s);
        let center = subject.feet + horizon.up() * subject.height_m * 0.6;
        self.weights.update(targets, center, &ground, request == Request::Cut, dt_s);
        let shot = self.cutscene.step(|id| self.selector.get(id).is_some(), dt_s);

        // Lent to the context, which outlives other borrows of the director.
        let weights = std::mem::take(&mut self.weights);
        let context = Context {
            world: self.world(geometry, &ground),
            horizon,
            subject,
            moved,
            grown_m: subject.height_m - last.height_m,
            velocity: if dt_s > 0.0 { moved / dt_s } else { Vec3::ZERO },
            moved_in_world,
            weights: &weights,
            look: self.steering.rotation(horizon),
            shoulder: self.steering.shoulder,
            leeway,
            idle_s: self.steering.idle_s,
            lens_scale: within(self.settings.lens_scale, 0.1, 10.0, 1.0),
            is_cutscene: shot.is_some(),
            is_world_still: self.settings.is_world_still,
            dt_s,
        };
        let cuts = self.switch(request, shot, &context);
        let most_radians = (TURN_DEGREES_PER_S.to_radians() * dt_s)
            .min(FASTEST_DEGREES_PER_S.to_radians() * dt_s - ground.turn_radians.abs());
        self.shoot(cuts, last_desired, (most_radians - tilt_radians).max(0.0), &context);
        self.weights = weights;
        self.is_started = true;
        self.take()
    }

    fn face_off(&mut self, targets: &[Target], subject: &Subject, horizon: Horizon, dt_s: f32) {
        let opponent = self.opponent.and_then(|id| targets.iter().find(|it| it.id == id && it.position.is_finite()));
        match opponent.filter(|it| it.radius_m >= 0.0 && self.is_steered()) {
            Some(opponent) => {
                let angles = Duel::angles(&mut self.duel, opponent, subject, horizon, self.steering.angles.x, dt_s);
                self.steering.lead_to(angles, &self.settings);
            }
            None if self.duel.take().is_some() => self.steering.recenter(self.steering.angles.x),
            None => {}
        }
    }

    /// Takes the views that it remembers along with the subject's ground.
    fn carry(&mut self, ground: &Carry) {
        if ground.is_moving() {
            self.now.view = self.now.view.carried(ground);
            self.motion.carry(ground);
            self.blend.iter_mut().for_each(|blend| blend.start.carry(ground));
        }
    }

    fn usable(&self, subject: Subject) -> Option<Subject> {
        (subject.feet.length_squared() + subject.height_m).is_finite().then(|| Subject {
            height_m: subject.height_m.clamp(0.0, 1e4),
            radius_m: within(subject.radius_m, 0.0, 1e4, 0.0),
            facing: subject.facing.normalize_or(self.now.subject.facing),
            open_side: subject.open_side.normalize_or_zero(),
            way_ahead: subject.way_ahead.normalize_or_zero(),
            carried_m: if subject.carried_m.length_squared().is_finite() { subject.carried_m } else { Vec3::ZERO },
            turned_radians: within(subject.turned_radians, -PI, PI, 0.0),
            scale: within(subject.scale, 0.01, 1e3, 1.0),
            ..subject
        })
    }

    /// Also returns by how much it turned.
    fn turn_horizon(&self, request: Request, dt_s: f32) -> (Horizon, f32) {
        let (last, up) = (self.now.view.horizon, Vec3::from(self.settings.up).normalize_or(Vec3::Y));
        let aspect = within(self.settings.aspect, 0.1, 10.0, 16.0 / 9.0);
        if !self.is_started || last.up().abs_diff_eq(up, 1e-4) {
            return (Horizon { axes: if self.is_started { last.axes } else { level_axes(up) }, aspect }, 0.0);
        }
        let axis = last.up().cross(up).normalize_or(self.now.view.rotation() * Vec3::Z).reject_from(last.up());
        let most = if request == Request::Cut { f32::INFINITY } else { HORIZON_DEGREES_PER_S.to_radians() * dt_s };
        let radians = last.up().cross(up).length().portable_atan2(last.up().dot(up)).min(most);
        let turn = Quat::from_axis_angle(axis.normalize_or(up.any_orthonormal_vector()), radians);
        (Horizon { axes: (turn * last.axes).normalize(), aspect }, radians)
    }

    /// Makes the right camera live, and starts a blend to it. Returns whether it takes a cut instead.
    fn switch(&mut self, request: Request, shot: Option<CutsceneShot>, context: &Context) -> bool {
        let was_cutscene = std::mem::replace(&mut self.is_in_cutscene, shot.is_some());
        if request >= Request::NewSubject {
            self.selector.forget();
        } else if self.clearance.gives_up() && self.constraints().hands_over && !self.is_arriving {
            self.selector.retire(self.live, self.time_s);
        }
        self.selector.visit_zones(context);
        let incumbent = (request < Request::NewSubject && !was_cutscene).then_some(self.live);
        let next = match shot {
            Some(shot) => shot.camera,
            None => self.selector.choose(incumbent, self.time_s, self.update, context, &mut self.clearance.buffer),
        };
        let last = std::mem::replace(&mut self.live, next);
        let has_lost_subject = was_cutscene && shot.is_none() && !sees_subject(&self.now.view, context);
        if last == next && request == Request::None && !has_lost_subject {
            return false;
        }
        if last != next && self.is_started {
            self.selector.note_switch(last, self.time_s);
        }
        self.steering.hold();
        self.clearance.reset_patience();

        let camera = self.selector.camera(next);
        let settings = camera.settings.in_range();
        let seconds = shot.and_then(|shot| shot.blend_s).filter(|seconds| *seconds >= 0.0).unwrap_or(settings.blend_s);
        let can_fly = match shot {
            Some(_) if !settings.collides => true,
            Some(_) => {
                context.world.is_open(self.now.view.position, camera.desired_view(self.update, context).view.position)
            }
            None if request == Request::NewSubject || was_cutscene => sees_subject(&self.now.view, context),
            None => !self.clearance.has_lost_subject(),
        };
        if request == Request::Cut || seconds == 0.0 || !can_fly {
            return true;
        }
        // Only a curve that starts at rest carries on smoothly from a blend that is under way.
        let ease = if self.blend.is_some() { Ease::Smooth } else { settings.ease };
        let from = Some(last).filter(|_| self.blend.is_none() && request == Request::None);
        let mut start = self.motion;
        if context.is_cutscene || request == Request::NewSubject {
            // The boom to the subject is let go, so the blend starts from where the camera really is.
            start.desired.view = self.now.view;
            self.clearance.release();
        }
        let from = from.filter(|_| start.desired.view == self.motion.desired.view);
        self.blend = Some(Blend::new(from, start, seconds, ease));
        false
    }

    fn desired_view(&mut self, context: &Context) -> DesiredView {
        let desired = self.selector.camera(self.live).desired_view(self.update, context);
        let Some(blend) = &mut self.blend else { return desired };
        match blend.from.and_then(|from| self.selector.get_mut(from)) {
            Some(from) => blend.start.advance_to(from.camera.desired_view(self.update, context), context.dt_s),
            None => blend.start.coast(context.dt_s),
        }
        blend.step(desired, context)
    }

    fn constraints(&mut self) -> Constraints {
        let camera = self.selector.camera(self.live);
        let (mount, is_blending) = (camera.mount(), self.blend.is_some());
        let hands_over = mount.hands_over() && self.live != CameraId::MAIN && !is_blending && !self.is_in_cutscene;
        Constraints {
            collides: camera.settings.collides,
            is_cutscene: self.is_in_cutscene,
            is_tethered: !mount.hands_over() && !is_blending,
            hands_over,
            screen_share: match camera.settings.look_at {
                LookAt::Rig if hands_over => 1.0,
                LookAt::Subject => SUBJECT_SHARE + 0.02,
                _ => 0.9,
            },
        }
    }

    /// Moves the picture toward the live camera's desired view, which the last update had at `last_desired`.
    fn shoot(&mut self, mut cuts: bool, last_desired: Vec3, most_radians: f32, context: &Context) {
        self.ground = *context.world.ground;
        if !cuts {
            let (desired, was_blending) = (self.desired_view(context), self.blend.is_some());
            let constraints = self.constraints();
            let is_loose = !constraints.is_tethered || constraints.is_cutscene;
            let stays = is_loose && stays_in_the_world(last_desired, desired.view.position, context);
            let mut before = self.motion.desired;
            if stays {
                self.ground = Carry::STILL;
                before.view.position = last_desired;
            }
            let is_edit = self.is_in_cutscene && !was_blending && is_jump(&before, &desired, context.dt_s);
            self.motion.advance_to(desired, context.dt_s);
            let context = if stays { &context.on_still_ground() } else { context };
            cuts = is_edit || !self.clearance.follow(&desired, constraints, most_radians, context);
            // Where no way leads from one camera to the next, the cut is their hand-over.
            let is_hand_over = was_blending || self.is_arriving;
            let is_asked_for = is_hand_over || self.is_in_cutscene || self.clearance.is_subject_crushed();
            self.forced_cuts += u32::from(cuts && !is_asked_for);
            self.is_arriving = is_hand_over && !cuts && (was_blending || self.clearance.is_on_detour());
            self.blend = self.blend.filter(|blend| !blend.is_over());
        }
        if cuts {
            self.blend = None;
            let (desired, mut constraints) = (self.desired_view(context), self.constraints());
            if self.clearance.has_lost_subject() {
                constraints.screen_share = constraints.screen_share.min(0.9);
            }
            self.clearance.cut(&desired, constraints, context);
            self.motion = MovingView::at_rest(desired);
            self.cuts += u32::from(self.is_started);
        }
        let view = self.clearance.view;
        if self.blend.is_some() || cuts || (!self.is_steered() && view.down.abs() > STEEP_DEGREES.to_radians()) {
            self.steering.hold();
        }
        let marker = if cuts { Pose::new(view.position, Quat::IDENTITY) } else { self.ground.pose(self.now.marker) };
        self.now =
            Snapshot { view, subject: context.subject, shake: self.shake.step(self.time_s, context.dt_s), marker };
        self.before = if cuts { self.now } else { self.before };
        self.has_just_cut = cuts;
        self.path.rotate_right(1);
        if self.ground.is_moving() {
            self.path = self.path.map(|place| self.ground.point(place));
        }
        self.path[0] = view.position;
    }
}

/// Whether a desired view that went from `before` to `now` is not riding on the subject's ground.
fn stays_in_the_world(before: Vec3, now: Vec3, context: &Context) -> bool {
    let ground = context.world.ground;
    let over_ground_m = ground.point(before).distance(now);
    ground.leaves_behind(before, now)
        || over_ground_m > before.distance(now).max(FASTEST_RIDING_M_PER_S * context.dt_s + context.moved.length())
}

/// Whether keyframes have jumped from one shot to another.
fn is_jump(before: &DesiredView, now: &DesiredView, dt_s: f32) -> bool {
    before.view.position.distance(now.view.position) > 90.0 * dt_s
        || before.view.rotation().angle_between(now.view.rotation()) > 1500_f32.to_radians() * dt_s
}
