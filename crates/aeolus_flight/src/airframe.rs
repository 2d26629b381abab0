//! What goes into a step, and what comes out.

use glam::{Mat3, Quat, Vec2, Vec3};

/// The body that is flown, as the physics engine has it now. Vectors are in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Airframe {
    /// Where its centre of mass is.
    pub position: Vec3,
    /// Its +Z is the nose, and its +Y the rotor's shaft.
    pub rotation: Quat,
    /// In m/s.
    pub velocity: Vec3,
    /// In rad/s.
    pub angular_velocity: Vec3,
    /// Its mass.
    pub mass_kg: f32,
    /// Its inertia about its centre of mass, in its own axes.
    pub inertia_kg_m2: Mat3,
    /// Whether it touches something that it could stand on.
    pub touches_ground: bool,
    /// How far its skids are above the ground, for [`Assists::cushion`](crate::Assists). Infinite if unknown.
    pub clearance_m: f32,
}

impl Airframe {
    /// At rest in the air, with the inertia of a ball 5 m across.
    pub fn new(position: Vec3, rotation: Quat, mass_kg: f32) -> Self {
        Self {
            position,
            rotation,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            mass_kg,
            inertia_kg_m2: Mat3::IDENTITY * 2.5 * mass_kg,
            touches_ground: false,
            clearance_m: f32::INFINITY,
        }
    }

    /// The level direction of its nose, even when that points straight up or down.
    pub fn heading(&self, up: Vec3) -> Vec3 {
        let (nose, shaft) = (self.rotation * Vec3::Z, self.rotation * Vec3::Y);
        let level = |direction: Vec3| direction.reject_from_normalized(up);
        let over_the_top = || level(shaft * -nose.dot(up)).normalize_or(up.any_orthonormal_vector());
        if level(nose).length() > 0.05 { level(nose).normalize() } else { over_the_top() }
    }

    pub(crate) fn is_usable(&self) -> bool {
        let sum = self.position + self.velocity + self.angular_velocity;
        sum.is_finite() && self.rotation.is_finite() && self.inertia_kg_m2.is_finite() && self.mass_kg > 0.0
    }
}

/// The pilot's controls, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Sticks {
    /// To the right, and forward.
    pub cyclic: Vec2,
    /// Up. At zero it hovers.
    pub throttle: f32,
    /// How fast to turn right.
    pub yaw: f32,
}

impl Sticks {
    /// Sets [`cyclic`](Self::cyclic).
    pub const fn moving(self, cyclic: Vec2) -> Self {
        Self { cyclic, ..self }
    }

    /// Sets [`throttle`](Self::throttle).
    pub const fn climbing(self, throttle: f32) -> Self {
        Self { throttle, ..self }
    }

    /// Sets [`yaw`](Self::yaw).
    pub const fn turning(self, yaw: f32) -> Self {
        Self { yaw, ..self }
    }

    pub(crate) fn in_range(self) -> Self {
        let axis = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        Self { cyclic: self.cyclic.map(axis).clamp_length_max(1.0), throttle: axis(self.throttle), yaw: axis(self.yaw) }
    }
}

/// What to apply to the body for one step, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thrust {
    /// At its centre of mass.
    pub force_n: Vec3,
    /// About its centre of mass.
    pub torque_n_m: Vec3,
    /// The rotor's force over the body's weight: 1 in a hover, and 0 on the ground.
    pub load: f32,
}
