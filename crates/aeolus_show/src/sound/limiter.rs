//! Keeps the mix under full scale. kira's compressor lets the start of a loud sound through.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

const CEILING: f32 = 0.9;
/// The sound is delayed by this much, so that the gain is down before a peak and no corner is heard.
const LOOK_AHEAD_FRAMES: usize = 96;
const RELEASE_S: f64 = 0.25;

pub struct Limiter {
    delayed: [Frame; LOOK_AHEAD_FRAMES],
    next: usize,
    /// The loudest sample of late.
    peak: f32,
    /// The frames until that has left the delay.
    held_frames: usize,
    gain: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { delayed: [Frame::ZERO; LOOK_AHEAD_FRAMES], next: 0, peak: 0.0, held_frames: 0, gain: 1.0 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt_s: f64, _: &Info) {
        let (decay, height) = ((-dt_s / RELEASE_S).exp() as f32, |it: Frame| it.left.abs().max(it.right.abs()));
        for frame in frames {
            self.held_frames = self.held_frames.saturating_sub(1);
            self.peak *= if self.held_frames == 0 { decay } else { 1.0 };
            if height(*frame) > self.peak {
                self.peak = height(*frame);
                self.held_frames = LOOK_AHEAD_FRAMES;
            }
            self.gain += (CEILING / self.peak.max(CEILING) - self.gain) * 6.0 / LOOK_AHEAD_FRAMES as f32;
            let due = std::mem::replace(&mut self.delayed[self.next], *frame);
            self.next = (self.next + 1) % LOOK_AHEAD_FRAMES;
            *frame = due * self.gain.min(CEILING / height(due).max(CEILING));
        }
    }
}
