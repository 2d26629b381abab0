use glam::Vec3;

/// Less than this in a step is friction, or the ground bearing the body.
const GENTLEST_M_PER_S: f32 = 0.6;
/// A blow that goes on for longer than this is reported in parts.
const LONGEST_BLOW_S: f32 = 0.1;

/// Measures the blows that a body takes, from the speed that no force accounts for. A physics
/// engine may spread one over several steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Impacts {
    change: Vec3,
    lasted_s: f32,
}

impl Impacts {
    /// Call it after each step of the physics, with the velocity that thrust and gravity alone would
    /// have given. When a blow has ended, it returns the change of velocity that the blow made.
    pub fn observe(&mut self, expected: Vec3, velocity: Vec3, dt_s: f32) -> Option<Vec3> {
        let is_struck = (velocity - expected).length() > GENTLEST_M_PER_S * (dt_s * 60.0).max(1.0);
        if is_struck {
            self.change = self.change + velocity - expected;
            self.lasted_s += dt_s;
        }
        let has_ended = self.lasted_s > 0.0 && (!is_struck || self.lasted_s > LONGEST_BLOW_S);
        has_ended.then(|| std::mem::take(self).change)
    }
}
