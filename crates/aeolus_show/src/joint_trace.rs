//! Tells a trace where the player's joints would be drawn.

use crate::Show;
use aeolus_sim::{Change, Event, Frame, JointSource, Sim};
use glam::Vec3;

/// A [`JointSource`] that runs a silent show of its own.
#[derive(Default)]
pub struct DrawnJoints(Option<Show>);

impl JointSource for DrawnJoints {
    fn apply_tick(&mut self, sim: &Sim, changes: Vec<Change>, events: &[Event]) {
        match &mut self.0 {
            Some(show) => show.apply_tick(sim, changes, events),
            None => self.0 = Some(Show::new(sim, changes, None)),
        }
    }

    fn joints(&mut self, sim: &Sim, frame: &Frame, fraction: f32) -> Vec<(&'static str, Vec3)> {
        let Some(show) = &mut self.0 else { return Vec::new() };
        show.advance(sim, &[frame], fraction);
        show.take_changes();
        show.actor(frame.player.id).into_iter().flat_map(|actor| actor.roles()).collect()
    }
}
