//! Runs the session's ticks in step with the clock.

use crate::devices::Devices;
use crate::loading::Curtain;
use crate::{Failure, Outcome};
use aeolus_sim::{Frame, Session, TICK_S};
use bevy::prelude::*;

/// The first frames compile shaders, and the game must not run on behind the curtain.
const WARM_UP_FRAMES: u32 = 3;
/// After a longer stall the game slows down instead of leaping ahead.
const LONGEST_CATCH_UP_S: f32 = 1.0;

pub struct Playing {
    pub session: Session,
    /// What is drawn now.
    pub frame: Frame,
    /// The game time since the frame before.
    pub frame_s: f32,
    /// Nobody is watching, so ticks run as fast as they can.
    hurries: bool,
    frames_drawn: u32,
    /// Time that has passed and no tick has covered.
    behind_s: f32,
}

impl Playing {
    pub fn new(session: Session, hurries: bool) -> Self {
        let frame = session.sim().frame(1.0, glam::Vec2::ZERO);
        Self { session, frame, frame_s: 0.0, hurries, frames_drawn: 0, behind_s: 0.0 }
    }

    pub fn is_over(&self) -> bool {
        self.frames_drawn > WARM_UP_FRAMES && self.session.ticks_left() == Some(0)
    }
}

pub fn advance(
    mut game: NonSendMut<Playing>,
    mut devices: ResMut<Devices>,
    time: Res<Time<Real>>,
    outcome: Res<Outcome>,
    curtains: Query<Entity, With<Curtain>>,
    mut commands: Commands,
) {
    let game = &mut *game;
    game.frames_drawn = game.frames_drawn.saturating_add(1);
    if game.frames_drawn <= WARM_UP_FRAMES && !game.hurries {
        devices.take();
        return;
    }
    curtains.iter().for_each(|curtain| commands.entity(curtain).despawn());

    game.frame_s = time.delta_secs().min(LONGEST_CATCH_UP_S);
    game.behind_s += game.frame_s;
    let due = (game.behind_s / TICK_S) as u64;
    game.behind_s -= due as f32 * TICK_S;
    let left = game.session.ticks_left();
    let ticks = left.map_or(due, |left| if game.hurries { left } else { due.min(left) });
    let written =
        (0..ticks).try_for_each(|_| game.session.tick(&devices.take()).map(drop)).and_then(|()| game.session.flush());
    if let Err(error) = written {
        outcome.fail(Failure::Trace(error));
        commands.write_message(AppExit::Success);
    }

    let has_ended = game.session.ticks_left() == Some(0);
    let late_mouse = if has_ended || game.session.is_scripted() { glam::Vec2::ZERO } else { devices.pending().mouse };
    game.frame = game.session.sim().frame(if has_ended { 1.0 } else { game.behind_s / TICK_S }, late_mouse);
}
