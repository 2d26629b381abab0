//! How far the hips come down for the feet to reach their floors. Shares are of a leg's length.

use super::foot::eased;
use glam::FloatExt;

/// They come down sooner than they go up.
const STANDING_S: [f32; 2] = [0.04, 0.1];
const MOST_DROP_SHARE: f32 = 0.7;
/// A capsule takes stairs in bumps. The hips take them at its mean rate over the first, and find their level in two stages.
const CLIMB_S: f32 = 0.06;
const LEVEL_S: [f32; 2] = [0.05, 0.11];
/// A stride on a slope needs bent knees. They stay bent until the next, or the body would lurch at every step.
const CROUCH_S: [f32; 2] = [0.07, 0.8];
const MOST_CROUCH_SHARE: f32 = 0.14;

#[derive(Default)]
pub struct Hips {
    /// What the level is on its way to.
    aim_m: f32,
    level_m: f32,
    crouch_m: f32,
    pub climb_m_per_s: f32,
}

impl Hips {
    pub fn drop_m(&self) -> f32 {
        self.level_m + self.crouch_m
    }

    /// With no `dt_s`, at once.
    pub fn stand(&mut self, wanted_m: f32, leg_m: f32, dt_s: Option<f32>) {
        let (now_m, wanted_m) = (self.drop_m(), limited(wanted_m, leg_m));
        let share = dt_s.map_or(1.0, |dt_s| eased(dt_s, STANDING_S[usize::from(wanted_m < now_m)]));
        let level_m = now_m + (wanted_m - now_m) * share;
        *self = Self { aim_m: level_m, level_m, ..Self::default() };
    }

    /// `floor_m` is the height of the ground over the capsule's foot, and `risen_m` is how far that has just gone up.
    pub fn walk(&mut self, needed_m: f32, floor_m: f32, risen_m: f32, leg_m: f32, dt_s: f32) {
        self.climb_m_per_s += (risen_m / dt_s.max(1e-4) - self.climb_m_per_s) * eased(dt_s, CLIMB_S);
        let bump_m = risen_m - self.climb_m_per_s * dt_s;
        self.aim_m = limited((self.aim_m + bump_m).lerp(-floor_m, eased(dt_s, LEVEL_S[0])), leg_m);
        self.level_m = limited((self.level_m + bump_m).lerp(self.aim_m, eased(dt_s, LEVEL_S[1])), leg_m);
        let crouch_m = (needed_m - self.level_m).clamp(0.0, MOST_CROUCH_SHARE * leg_m);
        self.crouch_m += (crouch_m - self.crouch_m) * eased(dt_s, CROUCH_S[usize::from(crouch_m < self.crouch_m)]);
    }
}

fn limited(drop_m: f32, leg_m: f32) -> f32 {
    drop_m.clamp(-MOST_DROP_SHARE * leg_m, MOST_DROP_SHARE * leg_m)
}
