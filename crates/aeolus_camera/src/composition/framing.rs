//! Aims a camera: look-ahead, the pull of the targets, and the dead and soft zones.
//!
//! What is damped is a point over the subject's ground and not an angle, so the lag is exact at any frame rate.

use super::{Context, DesiredView};
use crate::carry::Carry;
use crate::view::View;
use crate::{CameraSettings, LookAt};
use aeolus_core::{Damped, Portable, smooth_step, wrap_angle};
use glam::{Vec2, Vec3};

const LEAD_LAG_S: f32 = 0.45;
/// Someone who stands still is given as much room ahead as if they walked this fast.
const FACING_M_PER_S: f32 = 1.0;
/// The most that targets turn a steered camera, sideways and up or down.
const GENTLE_PAN_DEGREES: Vec2 = Vec2::new(9.0, 4.0);
const FASTEST_PAN_RADIANS_PER_S: f32 = 7.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Framing {
    lead: Damped<Vec3>,
    pull: Option<Damped<Vec3>>,
    aimed: Option<Aimed>,
}

/// Points are relative to the subject's feet.
#[derive(Clone, Copy, Debug)]
struct Aimed {
    /// What the dead zone lets through.
    held: Vec3,
    eased: Damped<Vec3>,
    yaw: f32,
    /// What it was to look at, in the world.
    point: Vec3,
}

impl Framing {
    /// Turns what it remembers with the `ground`, but for the yaw of a camera that `stays` in the world.
    pub fn turn(&mut self, ground: &Carry, stays: bool) {
        self.lead = ground.eased_vector(self.lead);
        self.pull = self.pull.map(|pull| ground.eased_vector(pull));
        if let Some(aimed) = &mut self.aimed {
            aimed.held = ground.vector(aimed.held);
            aimed.eased = ground.eased_vector(aimed.eased);
            aimed.yaw -= if stays { ground.turn_radians } else { 0.0 };
        }
    }

    /// From the subject to the room that is left ahead of them.
    pub fn lead(&mut self, look_ahead_s: f32, context: &Context) -> Vec3 {
        let onward = context.velocity + context.subject.facing * FACING_M_PER_S * context.subject.scale;
        let wanted = onward.reject_from_normalized(context.horizon.up()) * look_ahead_s;
        if self.pull.is_none() {
            self.lead = Damped::at(wanted);
        }
        self.lead.approach(wanted, LEAD_LAG_S, context.dt_s);
        self.lead.value
    }

    /// From the subject to the focus. It eases, since a target may jump.
    fn pull(&mut self, wanted: Vec3, context: &Context) -> Vec3 {
        let pull = self.pull.get_or_insert(Damped::at(wanted));
        pull.approach(wanted, 0.15, context.dt_s);
        pull.value
    }

    /// For a camera that the player aims: slides it for the lead and the place on screen, and lets
    /// the targets turn it a little.
    pub fn nudge(&mut self, desired: &mut DesiredView, lead: Vec3, settings: &CameraSettings, context: &Context) {
        let pull = self.pull(if context.subject.has_company { Vec3::ZERO } else { context.weights.offset }, context);
        if lead == Vec3::ZERO && pull == Vec3::ZERO && settings.screen == [0.0; 2] {
            return;
        }
        let view = &mut desired.view;
        let (rotation, depth_m) = (view.rotation(), view.position.distance(desired.pivot));
        let aside = (Vec2::from(settings.screen) * Vec2::new(1.0, -1.0) * view.half_size() * depth_m).extend(0.0);
        view.position += rotation * aside + lead.clamp_length_max(depth_m * view.half_size().min_element() / 2.0);

        let local = rotation.inverse() * pull;
        let most = GENTLE_PAN_DEGREES * (view.fov_degrees / 60.0).to_radians();
        let toward = Vec2::new(local.x, -local.y) / (depth_m + local.z.max(0.0)).max(0.1);
        *view = view.turned(((toward / most / 2.0).map(f32::portable_tanh) * most * context.leeway).extend(0.0));
    }

    /// For a camera that aims itself. `keep` has the last word.
    pub fn aim(
        &mut self,
        desired: &mut DesiredView,
        lead: Vec3,
        settings: &CameraSettings,
        context: &Context,
        keep: impl Fn(&mut View),
    ) {
        let feet = context.subject.feet;
        let pull = self.pull(context.weights.offset, context);
        let view = &mut desired.view;
        let point = match settings.look_at {
            LookAt::Point(point) => Vec3::from(point),
            _ => {
                // A focus that is drawn back toward the camera must not pass it.
                let (toward, depth_m) = (desired.pivot - view.position).normalize_and_length();
                let offset = lead + pull;
                desired.pivot + offset + toward * (-offset.dot(toward) - depth_m / 3.0).max(0.0)
            }
        };
        let (screen, wanted) = (Vec2::from(settings.screen), point - feet);
        view.roll = 0.0;
        let Some(aimed) = &mut self.aimed else {
            view.aim_at(point, screen);
            keep(view);
            self.aimed = Some(Aimed { held: wanted, eased: Damped::at(wanted), yaw: view.yaw, point });
            return;
        };
        view.yaw = aimed.yaw;
        view.aim_at(point, screen);
        let rotation = view.rotation();
        let half = view.half_size();
        let depth_m = view.position.distance(point);
        let confine = |place: Vec3, zone: Vec2| {
            let (local, deepest_m) = (rotation.inverse() * (place - wanted), depth_m * (zone.y * half.y).min(0.5));
            let most = (zone * half * (depth_m + local.z.max(-deepest_m).min(deepest_m))).extend(deepest_m);
            place + rotation * (local.max(-most).min(most) - local)
        };
        let (ground, last_point) = (context.world.ground, std::mem::replace(&mut aimed.point, point));
        let stays = settings.look_at != LookAt::Subject && ground.leaves_behind(last_point, point);
        let moved = if stays { context.moved + (ground.point(last_point) - last_point) } else { context.moved };
        let (dead_zone, held_before) = (Vec2::from(settings.dead_zone), aimed.held - moved);
        aimed.held = confine(held_before, dead_zone);
        aimed.eased.value -= moved;
        aimed.eased.follow(held_before, aimed.held, settings.aim_lag_s, context.dt_s);
        aimed.eased.value = confine(aimed.eased.value, dead_zone.max(settings.soft_zone.into()));

        let point = feet + aimed.eased.value;
        view.aim_at(point, screen);
        // Near straight down a small step is a large pan, so there it tilts and lets the subject drift.
        let level = (point - view.position).normalize_or_zero().cross(context.horizon.up()).length();
        let most = FASTEST_PAN_RADIANS_PER_S * smooth_step(0.08, 0.6, level) * context.dt_s;
        let pan = wrap_angle(view.yaw - aimed.yaw);
        if pan.abs() > most {
            view.yaw = aimed.yaw + most.copysign(pan);
            *view = view
                .turned(Vec3::Y * (view.dip_to(point) + (screen.y * view.half_size().y).portable_atan() - view.down));
        }
        keep(view);
        aimed.yaw = wrap_angle(view.yaw);
    }
}
