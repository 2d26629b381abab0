//! What moves a character in place of its own command, such as a lunge or a stagger.

use super::Mode;
use aeolus_character::MovementCommand;
use glam::Vec3;

/// It counts for one tick. The command is left as it is, so the character carries on afterwards.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Drive {
    pub mode: Option<Mode>,
    /// The share of its own walk that it keeps. With `None` it can also jump and take cover.
    pub own_share: Option<f32>,
    pub velocity: Vec3,
    pub facing: Option<Vec3>,
}

impl Drive {
    pub fn over(&self, mut command: MovementCommand) -> MovementCommand {
        if let Some(share) = self.own_share {
            command.clear_presses();
            command.lets_go |= self.mode.is_some();
            command.walk.velocity = command.walk.velocity * share + self.velocity;
            command.stick *= share;
        }
        command
    }
}
