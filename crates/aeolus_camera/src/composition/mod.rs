//! One camera's desired view: its rig's shot, lifted for the overview, aimed, and opened up for the targets.

mod company;
mod fit;
mod framing;
mod overview;

use crate::carry::Carry;
use crate::shot::PIVOT_SHARE;
use crate::view::{Horizon, View};
use crate::weights::Weights;
use crate::world::WorldQuery;
use crate::{CameraSettings, Cue, LookAt, Mount, Rig, Subject};
use aeolus_core::{Damped, Portable};
use glam::{Quat, Vec3};

/// A person's pivot is never further than this over or under its place, so that a long fall stays in view.
const LONGEST_TRAIL_M: f32 = 1.2;
/// The subject stays within this share of the screen. Shake adds the rest of the promised 0.8.
pub(crate) const SUBJECT_SHARE: f32 = 0.74;
/// A camera that looks at something else gives way only at this share.
const EDGE_SHARE: f32 = 0.88;

/// What all cameras see of one update.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub world: WorldQuery<'a>,
    pub horizon: Horizon,
    pub subject: Subject,
    /// How far the subject's feet went over their ground, and how much taller they grew. A teleport is no move.
    pub moved: Vec3,
    pub grown_m: f32,
    pub velocity: Vec3,
    /// How far they went in the world.
    pub moved_in_world: Vec3,
    pub weights: &'a Weights,
    pub look: Quat,
    pub shoulder: f32,
    /// From 0 while the player looks round or aims, to 1 once they have left the view alone.
    pub leeway: f32,
    /// How long they have left it alone.
    pub idle_s: f32,
    pub lens_scale: f32,
    pub is_cutscene: bool,
    /// The game has said that no body is moving.
    pub is_world_still: bool,
    pub dt_s: f32,
}

impl Context<'_> {
    /// The same update, for what stays in the world while the subject rides.
    pub fn on_still_ground(&self) -> Self {
        let (world, moved) = (WorldQuery { ground: &Carry::STILL, ..self.world }, self.moved_in_world);
        Self { world, moved, velocity: moved / self.dt_s, ..*self }
    }
}

/// Where a camera would like to be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DesiredView {
    pub view: View,
    pub pivot: Vec3,
    /// How far targets have panned a steered camera from where the player turned it.
    pub pan_radians: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Composition {
    /// From where the pivot would be with no smoothing.
    level_trail: Damped<Vec3>,
    height_trail_m: Damped,
    /// The rig's last shot with no NaN in it.
    placed: Option<View>,
    overview: overview::Overview,
    company: company::Company,
    framing: framing::Framing,
    fit: fit::Fit,
}

impl Composition {
    pub fn compose(
        &mut self,
        rig: &mut dyn Rig,
        settings: &CameraSettings,
        context: &Context,
        is_first: bool,
    ) -> DesiredView {
        if is_first {
            *self = Self::default();
        }
        let Context { subject, horizon, .. } = *context;
        let ground = context.world.ground;
        let pivot = self.trail(settings, context, is_first);
        let mut shot = rig.place(&Cue {
            subject,
            pivot,
            velocity: context.velocity,
            ground_velocity: ground.velocity_at(subject.feet),
            turned_radians: ground.turn_radians,
            up: horizon.up(),
            look: context.look,
            shoulder: context.shoulder,
            dt_s: context.dt_s,
            is_first,
            settings,
            geometry: context.world.geometry,
            filter: context.world.filter,
        });
        if context.lens_scale != 1.0 && settings.look_at != LookAt::Rig {
            let half_height = (shot.fov_degrees.to_radians() / 2.0).portable_tan() * context.lens_scale;
            shot.fov_degrees = 2.0 * half_height.portable_atan().to_degrees();
        }
        let last = self.placed;
        self.placed = View::of(shot, horizon).or(last.map(|view| view.carried(ground)));
        let behind = || View::level(horizon, pivot - horizon.level_direction(0.0) * settings.distance_m, 0.0);
        let mut desired = DesiredView { view: self.placed.unwrap_or_else(behind), pivot, pan_radians: 0.0 };

        let mount = rig.mount();
        if ground.turn_radians != 0.0 {
            // A yaw is from a horizon that turns, so a rig that stays in the world seems to turn back.
            let seen_radians = last.zip(self.placed).map_or(0.0, |(last, placed)| last.angles_to(&placed).x);
            let stays = mount.hands_over() && seen_radians / ground.turn_radians < -0.5;
            self.framing.turn(ground, stays);
        }
        let mut look_ahead_s = settings.look_ahead_s;
        if settings.overview && mount != Mount::Tripod {
            let (leeway, idle_s) =
                if mount == Mount::Steered { (context.leeway, context.idle_s) } else { (1.0, f32::INFINITY) };
            look_ahead_s = look_ahead_s.max(self.overview.apply(
                &mut desired,
                settings.overview_distance,
                leeway,
                idle_s,
                context,
            ));
        }
        let lead = self.framing.lead(look_ahead_s, context);
        if mount == Mount::Steered {
            self.company.apply(&mut desired, context, is_first);
            let yaw = desired.view.yaw;
            self.framing.nudge(&mut desired, lead, settings, context);
            self.fit.apply(&mut desired.view, mount, settings, context, is_first);
            desired.pan_radians = desired.view.yaw - yaw;
        } else if settings.look_at != LookAt::Rig {
            self.aim(&mut desired, lead, mount, settings, context, is_first);
        }
        desired
    }

    fn aim(
        &mut self,
        desired: &mut DesiredView,
        lead: Vec3,
        mount: Mount,
        settings: &CameraSettings,
        context: &Context,
        is_first: bool,
    ) {
        let [head, _] = context.subject.landmarks(context.horizon.up());
        let keep = |view: &mut View| match settings.look_at {
            LookAt::Subject => {
                view.keep_in_frame(context.subject.feet, SUBJECT_SHARE);
                view.keep_in_frame(head, SUBJECT_SHARE);
            }
            _ if context.is_cutscene => {}
            _ => view.keep_in_frame(head, EDGE_SHARE),
        };
        self.framing.aim(desired, lead, settings, context, keep);
        if settings.look_at == LookAt::Subject && self.fit.apply(&mut desired.view, mount, settings, context, is_first)
        {
            keep(&mut desired.view);
        }
    }

    fn trail(&mut self, settings: &CameraSettings, context: &Context, is_first: bool) -> Vec3 {
        let (up, dt_s) = (context.horizon.up(), context.dt_s);
        if !is_first {
            self.level_trail = context.world.ground.eased_vector(self.level_trail);
            let level = context.moved.reject_from_normalized(up);
            self.level_trail.follow(Vec3::ZERO, level, settings.lag_s, dt_s);
            self.level_trail.value -= level;
            let rise_m = context.moved.dot(up) + context.grown_m * PIVOT_SHARE;
            self.height_trail_m.follow(0.0, rise_m, settings.height_lag_s, dt_s);
            let longest_m = LONGEST_TRAIL_M * context.subject.scale;
            self.height_trail_m.value = (self.height_trail_m.value - rise_m).clamp(-longest_m, longest_m);
        }
        let height_m = context.subject.height_m * PIVOT_SHARE + self.height_trail_m.value;
        context.subject.feet + self.level_trail.value + up * height_m
    }
}
