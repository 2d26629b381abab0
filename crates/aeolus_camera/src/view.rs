//! A shot as angles about `up`, in which nothing rolls unless it is asked to, and nothing flips.

use crate::Shot;
use crate::carry::Carry;
use aeolus_core::{Portable, wrap_angle};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

/// What all views of one moment share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Horizon {
    /// Takes +Y to `up`. It turns with the subject's ground, and so does every yaw.
    pub axes: Quat,
    pub aspect: f32,
}

impl Horizon {
    pub fn up(&self) -> Vec3 {
        self.axes * Vec3::Y
    }

    pub fn yaw_of(&self, direction: Vec3) -> f32 {
        let level = self.axes.inverse() * direction;
        level.x.portable_atan2(level.z)
    }

    pub fn level_direction(&self, yaw: f32) -> Vec3 {
        self.axes * Vec3::new(yaw.portable_sin(), 0.0, yaw.portable_cos())
    }
}

/// Angles are in radians. In its own space +Z is ahead, +Y the top and +X the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub horizon: Horizon,
    pub position: Vec3,
    pub yaw: f32,
    pub down: f32,
    pub roll: f32,
    pub fov_degrees: f32,
}

impl View {
    pub fn level(horizon: Horizon, position: Vec3, yaw: f32) -> Self {
        Self { horizon, position, yaw, down: 0.0, roll: 0.0, fov_degrees: 60.0 }
    }

    /// `None` if any of it is NaN.
    pub fn of(shot: Shot, horizon: Horizon) -> Option<Self> {
        let forward = horizon.axes.inverse() * shot.forward.try_normalize()?;
        let top = horizon.axes.inverse() * shot.up;
        let level = forward.x.portable_hypot(forward.z);
        let (yaw, roll) = if level > 1e-3 {
            let left = Vec3::new(forward.z, 0.0, -forward.x) / level;
            let lean = -top.dot(left);
            let roll =
                if lean.abs() < 1e-4 && top.y > 0.0 { 0.0 } else { lean.portable_atan2(top.dot(forward.cross(left))) };
            (forward.x.portable_atan2(forward.z), roll)
        } else {
            ((-top.x * forward.y).portable_atan2(-top.z * forward.y), 0.0)
        };
        let (down, fov_degrees) = ((-forward.y).portable_atan2(level), shot.fov_degrees.clamp(1.0, 170.0));
        (shot.position.length_squared() + yaw + roll + fov_degrees).is_finite().then_some(Self {
            horizon,
            position: shot.position,
            yaw,
            down,
            roll,
            fov_degrees,
        })
    }

    /// Its horizon turns with the ground, so its angles stay as they are.
    pub fn carried(self, ground: &Carry) -> Self {
        let horizon = Horizon { axes: ground.rotation(self.horizon.axes), ..self.horizon };
        Self { horizon, position: ground.point(self.position), ..self }
    }

    pub fn rotation(&self) -> Quat {
        let unrolled = self.horizon.axes * Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.down);
        if self.roll == 0.0 { unrolled } else { unrolled * Quat::from_rotation_z(self.roll) }
    }

    pub fn shot(&self) -> Shot {
        let (rotation, fov_degrees) = (self.rotation(), self.fov_degrees);
        Shot { position: self.position, forward: rotation * Vec3::Z, up: rotation * Vec3::Y, fov_degrees }
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation().inverse() * (point - self.position)
    }

    /// Half the picture's width and height, a metre ahead.
    pub fn half_size(&self) -> Vec2 {
        Vec2::new(self.horizon.aspect, 1.0) * (self.fov_degrees.to_radians() / 2.0).portable_tan()
    }

    /// Whether `point` is within the middle `share` of the picture.
    pub fn shows(&self, point: Vec3, share: f32) -> bool {
        let local = self.to_local(point);
        local.truncate().abs().cmplt(self.half_size() * (share * local.z)).all()
    }

    /// Yaw, down and roll, from this view to `other` by the shorter way.
    pub fn angles_to(&self, other: &Self) -> Vec3 {
        Vec3::new(wrap_angle(other.yaw - self.yaw), other.down - self.down, wrap_angle(other.roll - self.roll))
    }

    pub fn turned(self, angles: Vec3) -> Self {
        let down = (self.down + angles.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        Self { yaw: self.yaw + angles.x, down, roll: self.roll + angles.z, ..self }
    }

    /// Turns so that `point` is at `screen`, right and up from the middle.
    pub fn aim_at(&mut self, point: Vec3, screen: Vec2) {
        let Some(toward) = (self.horizon.axes.inverse() * (point - self.position)).try_normalize() else { return };
        let seen = (screen * self.half_size() * Vec2::new(-1.0, 1.0)).extend(1.0).normalize();
        let level_squared = toward.x * toward.x + toward.z * toward.z;
        let ahead = (level_squared - seen.x * seen.x).max(0.0).sqrt();
        if level_squared > 1e-8 {
            self.yaw = toward.x.portable_atan2(toward.z) - seen.x.portable_atan2(ahead);
        }
        self.down = (seen.y.portable_atan2(seen.z) - toward.y.portable_atan2(ahead)).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// How far down `point` is in the upright plane through the view. Past a right angle it is behind.
    pub fn dip_to(&self, point: Vec3) -> f32 {
        let offset = point - self.position;
        (-offset.dot(self.horizon.up())).portable_atan2(offset.dot(self.horizon.level_direction(self.yaw)))
    }

    /// Turns no more than it takes to have `point` within the middle `share` of the picture.
    pub fn keep_in_frame(&mut self, point: Vec3, share: f32) {
        if self.shows(point, share) {
            return;
        }
        // Tilting alone comes first, since straight below the camera a pan would be a spin.
        let (half, dip) = (self.half_size() * share, self.dip_to(point));
        let tilted = self.turned(
            Vec3::Y * (self.down.clamp(dip - half.y.portable_atan(), dip + half.y.portable_atan()) - self.down),
        );
        if tilted.shows(point, share * 1.001) {
            *self = tilted;
            return;
        }
        let local = self.to_local(point);
        let depth = local.z.abs().max(local.x.abs() / half.x).max(1e-6);
        let across = if local.z > 0.0 { -local.x / depth / half.x } else { -local.x.signum() };
        self.aim_at(point, Vec2::new(across, (local.y / depth / half.y).clamp(-1.0, 1.0)) * share);
    }
}
