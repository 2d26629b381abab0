//! What the screen says about hits given and taken.

use glam::Vec3;

const HIT_MARKER_S: f32 = 0.22;
const KILL_MARKER_S: f32 = 0.5;
const HURT_S: f32 = 0.5;
const DIRECTION_S: f32 = 1.6;
const MOST_DIRECTIONS: usize = 4;
/// Two attacks from nearer than this count as from one place.
const SAME_PLACE_M: f32 = 3.0;

/// What to show about hits. Each strength fades from 1 to 0.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Feedback {
    /// The player damaged something.
    pub hit: f32,
    /// They destroyed it.
    pub kill: f32,
    /// They were damaged.
    pub hurt: f32,
    /// Where from, each with its strength.
    pub attacks: Vec<(Vec3, f32)>,
}

impl Feedback {
    pub(crate) fn note_hurt(&mut self, amount: f32, from: Option<Vec3>) {
        self.hurt = (self.hurt + 0.45 + amount / 40.0).min(1.0);
        let Some(from) = from else { return };
        self.attacks.retain(|(known, _)| known.distance(from) > SAME_PLACE_M);
        self.attacks.insert(0, (from, 1.0));
        self.attacks.truncate(MOST_DIRECTIONS);
    }

    pub(crate) fn fade(&mut self, dt_s: f32) {
        let all = [(&mut self.hit, HIT_MARKER_S), (&mut self.kill, KILL_MARKER_S), (&mut self.hurt, HURT_S)];
        for (strength, length_s) in all.into_iter().chain(self.attacks.iter_mut().map(|it| (&mut it.1, DIRECTION_S))) {
            *strength = (*strength - dt_s / length_s).max(0.0);
        }
        self.attacks.retain(|&(_, strength)| strength > 0.0);
    }
}
