use crate::shot::PIVOT_SHARE;
use crate::{Cue, Rig, Shot};
use aeolus_core::{Damped, Portable, Pose, smooth_step};
use glam::{Mat3, Quat, Vec3};

/// A chase camera. It keeps an offset from the subject as if parented, easing round when they turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// From the subject's feet, in their own axes: +Z is the way they face, and +Y is up.
    pub offset: Pose,
    /// How far it trails their turns.
    pub turn_lag_s: f32,
    /// The level direction that it takes the subject to face.
    heading: Vec3,
    turn_radians_per_s: f32,
    /// The subject's full height, so that a crouch lowers the camera with them.
    tallest_m: f32,
}

impl Follow {
    /// Keeps `offset`, whose rotation only counts with [`LookAt::Rig`](crate::LookAt::Rig).
    pub const fn new(offset: Pose) -> Self {
        Self { offset, turn_lag_s: 0.4, heading: Vec3::ZERO, turn_radians_per_s: 0.0, tallest_m: 0.0 }
    }

    /// Keeps `back_m` behind the subject's feet and `up_m` above them.
    pub fn behind(back_m: f32, up_m: f32) -> Self {
        Self::new(Pose::new(Vec3::new(0.0, up_m, -back_m), Quat::IDENTITY))
    }

    fn turn_after(&mut self, facing: Vec3, cue: &Cue) {
        let gap = cue.up.dot(self.heading.cross(facing)).portable_atan2(self.heading.dot(facing));
        // The stick is relative to the camera, so chasing someone who runs at it would spin them both.
        let oncoming = smooth_step(1.7, 2.4, gap.abs()) * smooth_step(0.1, 0.5, -cue.velocity.dot(self.heading));
        let mut turn = Damped { value: 0.0, rate: self.turn_radians_per_s };
        turn.approach(gap * (1.0 - oncoming), self.turn_lag_s.max(0.0), cue.dt_s);
        self.heading = Quat::from_axis_angle(cue.up, turn.value) * self.heading;
        self.turn_radians_per_s = turn.rate;
    }
}

impl Rig for Follow {
    fn copy(&self) -> Option<Box<dyn Rig>> {
        Some(Box::new(*self))
    }

    fn place(&mut self, cue: &Cue) -> Shot {
        let level = |direction: Vec3| direction.reject_from_normalized(cue.up).try_normalize();
        let facing = level(cue.subject.facing).or(level(self.heading)).unwrap_or(cue.up.any_orthonormal_vector());
        if cue.is_first {
            self.heading = facing;
            self.turn_radians_per_s = 0.0;
            self.tallest_m = 0.0;
        } else if cue.turned_radians != 0.0 {
            self.heading = Quat::from_axis_angle(cue.up, cue.turned_radians) * self.heading;
        }
        self.heading = level(self.heading).unwrap_or(facing);
        self.turn_after(facing, cue);
        self.tallest_m = self.tallest_m.max(cue.subject.height_m);

        let axes = Quat::from_mat3(&Mat3::from_cols(cue.up.cross(self.heading), cue.up, self.heading));
        let feet = cue.pivot - cue.up * self.tallest_m * PIVOT_SHARE;
        let Pose { position, rotation } = Pose::new(feet, axes).then(self.offset);
        Shot::new(position, rotation * Vec3::Z, rotation * Vec3::Y, cue.settings.fov_degrees)
    }
}
