//! The player's hold on the view: where they have turned it, and what their move stick means.

use crate::DirectorSettings;
use crate::settings::within;
use crate::view::{Horizon, View};
use aeolus_core::{Damped, Portable, smooth_step, wrap_angle};
use glam::{Quat, Vec2, Vec3};

pub(super) const RECENTRING_LAG_S: f32 = 0.14;
/// The stick keeps its heading until it has turned by this much, or is nearer the middle than this.
const HOLD_DEGREES: f32 = 15.0;
const RELEASED: f32 = 0.05;
/// The way ahead is shown once the view has been left alone for this long, and to within this angle.
const LEFT_ALONE_S: f32 = 0.8;
const SHOWN_DEGREES: f32 = 15.0;
const SHOWING_LAG_S: f32 = 0.45;
const SHOWING_DEGREES_PER_S: f32 = 170.0;

/// What the move stick means just now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heading {
    /// The level direction in which a stick pushed forward leads.
    pub forward: Vec3,
    /// Whether the live camera is one that the player turns.
    pub is_steered: bool,
}

#[derive(Clone, Copy, Debug)]
struct HeldHeading {
    stick: Vec2,
    /// The way that the stick leads in the world.
    world_yaw: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    /// Yaw and down.
    pub angles: Vec2,
    pub shoulder: f32,
    /// The yaw that it is turning to, and how fast both angles change.
    recentring: Option<(f32, Vec2)>,
    /// How much further down than usual that is.
    tilt: f32,
    /// How fast it is turning to show the way ahead, and how far down it is tilted for that, for the time being.
    showing_radians_per_s: f32,
    nod: Damped,
    pub idle_s: f32,
    leeway: Damped,
    hold: Option<HeldHeading>,
    /// The stick and its heading when last asked.
    last: Option<HeldHeading>,
}

/// The turn from forward to where the stick points.
fn yaw_of(stick: Vec2, sideways_scale: f32) -> f32 {
    (-stick.x * sideways_scale).portable_atan2(stick.y)
}

impl Steering {
    pub fn new() -> Self {
        Self {
            angles: Vec2::ZERO,
            shoulder: 1.0,
            recentring: None,
            tilt: 0.0,
            showing_radians_per_s: 0.0,
            nod: Damped::at(0.0),
            idle_s: f32::INFINITY,
            leeway: Damped::at(1.0),
            hold: None,
            last: None,
        }
    }

    pub fn face(&mut self, yaw: f32, settings: &DirectorSettings) {
        *self = Self { angles: Vec2::new(yaw, start_down(settings)), shoulder: self.shoulder, ..Self::new() };
    }

    pub fn recenter(&mut self, yaw: f32) {
        self.recentring = Some((yaw, self.recentring.map_or(Vec2::ZERO, |(_, rate)| rate)));
        self.tilt = 0.0;
    }

    /// The same, with a tilt, and leaves the camera free to compose.
    pub fn lead_to(&mut self, angles: Vec2, settings: &DirectorSettings) {
        self.recenter(angles.x);
        let down =
            self.angles.y + self.allowed(Vec2::Y * (self.angles.y - start_down(settings) - angles.y), settings).y;
        self.tilt = down - start_down(settings);
        self.idle_s = f32::INFINITY;
    }

    /// The change of yaw and down that a turn right and up comes to, within the limits.
    pub fn allowed(&self, radians: Vec2, settings: &DirectorSettings) -> Vec2 {
        if !radians.is_finite() {
            return Vec2::ZERO;
        }
        let [up, down] =
            [settings.most_up_degrees, settings.most_down_degrees].map(|it| within(it, 0.0, 90.0, 80.0).to_radians());
        let tilt = if radians.y == 0.0 { 0.0 } else { (self.angles.y - radians.y).clamp(-up, down) - self.angles.y };
        Vec2::new(-radians.x, tilt)
    }

    pub fn turn(&mut self, change: Vec2) {
        self.angles = Vec2::new(wrap_angle(self.angles.x + change.x), self.angles.y + change.y);
        if change.length() > 1e-4 {
            self.idle_s = 0.0;
            self.recentring = None;
        }
        // Turning toward a held heading uses the hold up, and turning away from it steers.
        if let Some(hold) = &mut self.hold {
            let lead = wrap_angle(hold.world_yaw - yaw_of(hold.stick, 1.0) - self.angles.x);
            hold.world_yaw +=
                if lead * change.x < 0.0 { change.x.signum() * change.x.abs().min(lead.abs()) } else { 0.0 };
        }
    }

    /// Comes round to a yaw and a tilt down, unless the player is turning the view. With `None`, the tilt goes again.
    pub fn show(&mut self, way: Option<Vec2>, dt_s: f32) {
        let way = way.filter(|_| self.idle_s > LEFT_ALONE_S && self.recentring.is_none());
        if way.is_none() && self.showing_radians_per_s.abs() + self.nod.value.abs() + self.nod.rate.abs() < 1e-4 {
            self.showing_radians_per_s = 0.0;
            self.nod = Damped::at(0.0);
            return;
        }
        let (slack, fastest) = (SHOWN_DEGREES.to_radians(), SHOWING_DEGREES_PER_S.to_radians());
        let gap = way.map_or(0.0, |way| wrap_angle(way.x - self.angles.x));
        let mut turn = Damped { value: 0.0, rate: self.showing_radians_per_s };
        turn.approach(
            gap - gap.clamp(-slack, slack),
            if way.is_some() { SHOWING_LAG_S } else { RECENTRING_LAG_S },
            dt_s,
        );
        self.showing_radians_per_s = turn.rate.clamp(-fastest, fastest);
        self.angles.x = wrap_angle(self.angles.x + turn.value.clamp(-fastest * dt_s, fastest * dt_s));
        self.nod.approach(way.map_or(0.0, |way| way.y - self.angles.y), SHOWING_LAG_S, dt_s);
    }

    /// Returns how free the camera is to compose: 0 while the player turns it or aims, up to 1.
    pub fn step(&mut self, is_aiming: bool, most_radians: f32, settings: &DirectorSettings, dt_s: f32) -> f32 {
        if let Some((yaw, rate)) = self.recentring {
            let gap = Vec2::new(wrap_angle(yaw - self.angles.x), start_down(settings) + self.tilt - self.angles.y);
            let mut turn = Damped { value: Vec2::ZERO, rate };
            turn.approach(gap, RECENTRING_LAG_S, dt_s);
            self.angles += turn.value.clamp_length_max(most_radians);
            let rate = turn.rate.clamp_length_max(most_radians / dt_s.max(1e-6));
            self.recentring = (gap.length() > 1e-4).then_some((yaw, rate));
        }
        self.idle_s = if is_aiming { 0.0 } else { self.idle_s + dt_s };
        self.leeway.approach(smooth_step(0.5, 1.2, self.idle_s), 0.3, dt_s);
        self.leeway.value
    }

    pub fn rotation(&self, horizon: Horizon) -> Quat {
        let down =
            if self.nod.value == 0.0 { self.angles.y } else { (self.angles.y + self.nod.value).clamp(-1.5, 1.5) };
        View { down, ..View::level(horizon, Vec3::ZERO, self.angles.x) }.rotation()
    }

    /// Keeps the stick leading where it last did.
    pub fn hold(&mut self) {
        self.hold = self.hold.or(self.last);
    }

    /// The yaw of the stick's forward, under a camera of `camera_yaw`.
    pub fn heading(&mut self, stick: Vec2, camera_yaw: f32, sideways_scale: f32, is_settled: bool) -> f32 {
        let is_pushed = stick.length() > RELEASED && stick.is_finite();
        let frame_of = |hold: HeldHeading| hold.world_yaw - yaw_of(hold.stick, sideways_scale);
        self.hold = self.hold.filter(|&hold| {
            let is_needless = is_settled && wrap_angle(frame_of(hold) - camera_yaw).abs() < 2e-3;
            is_pushed && hold.stick.angle_to(stick).abs() <= HOLD_DEGREES.to_radians() && !is_needless
        });
        let yaw = self.hold.map_or(camera_yaw, frame_of);
        self.last = is_pushed.then(|| HeldHeading { stick, world_yaw: yaw + yaw_of(stick, sideways_scale) });
        yaw
    }
}

fn start_down(settings: &DirectorSettings) -> f32 {
    within(settings.start_down_degrees, -90.0, 90.0, 0.0).to_radians()
}
