//! The way that a move takes, and how it is timed.

use super::site::Site;
use crate::mover::BodySize;
use aeolus_core::smooth_step;
use glam::Vec3;

const MOST_POINTS: usize = 12;
/// No move is faster, for a person.
const TOP_SPEED_M_PER_S: f32 = 9.0;

/// A line of places for the feet, each with the time at which it is reached.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Path {
    points: [Vec3; MOST_POINTS],
    times_s: [f32; MOST_POINTS],
    count: usize,
    pub is_crouched: bool,
    /// Whether it starts and ends gently.
    is_eased: bool,
}

impl Path {
    /// From `from` to `to`, through or near each of `via`, if the body fits all the way. It has no timing yet.
    pub fn through(site: &Site, is_crouched: bool, from: Vec3, via: &[Vec3], to: Vec3) -> Option<Self> {
        let size: BodySize = site.rules.size(is_crouched);
        let mut path = Self { is_crouched, count: 1, ..Self::default() };
        path.points[0] = from;
        for point in via.iter().map(|&point| site.eased_out(size, point, 0.6 * size.radius)).chain([Some(to)]) {
            let point = point.filter(|&point| site.is_clear(size, path.end(), point))?;
            path.points[path.count] = point;
            path.count += 1;
        }
        Some(path)
    }

    pub fn end(&self) -> Vec3 {
        self.points[self.count - 1]
    }

    pub fn seconds(&self) -> f32 {
        self.times_s[self.count - 1]
    }

    pub fn length_m(&self) -> f32 {
        self.points[..self.count].windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    pub fn reversed(mut self) -> Self {
        self.points[..self.count].reverse();
        self
    }

    pub fn map(mut self, convert: impl Fn(Vec3) -> Vec3) -> Self {
        self.points[..self.count].iter_mut().for_each(|point| *point = convert(*point));
        self
    }

    fn timed(mut self, leg_s: impl Fn(Vec3) -> f32) -> Self {
        for index in 1..self.count {
            self.times_s[index] =
                self.times_s[index - 1] + leg_s(self.points[index] - self.points[index - 1]).max(1e-5);
        }
        self
    }

    /// Gone along in `seconds`, or longer if that would be too fast.
    pub fn lasting(self, seconds: f32, scale: f32) -> Self {
        let speed_m_per_s = (self.length_m() / seconds).clamp(1e-3, TOP_SPEED_M_PER_S * scale);
        Self { is_eased: true, ..self.timed(|leg| leg.length() / speed_m_per_s) }
    }

    /// Gone along at this speed as seen from above, but for where that would be too fast.
    pub fn at_pace(self, level_m_per_s: f32, scale: f32) -> Self {
        let top_m_per_s = (1.3 * TOP_SPEED_M_PER_S * scale).max(level_m_per_s);
        self.timed(|leg| (leg.with_y(0.0).length() / level_m_per_s).max(leg.length() / top_m_per_s))
    }

    pub fn at(&self, elapsed_s: f32) -> Vec3 {
        let seconds = self.seconds();
        let eased_s = elapsed_s.midpoint(seconds * smooth_step(0.0, seconds, elapsed_s));
        let time_s = if self.is_eased { eased_s } else { elapsed_s };
        let Some(next) = (1..self.count).find(|&index| time_s < self.times_s[index]) else { return self.end() };
        let share = (time_s - self.times_s[next - 1]) / (self.times_s[next] - self.times_s[next - 1]);
        self.points[next - 1].lerp(self.points[next], share)
    }
}
