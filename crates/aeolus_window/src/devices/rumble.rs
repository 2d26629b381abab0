//! Shakes the gamepad for what happens to the player.
//!
//! Each request replaces the last and soon ends by itself, so not even a crash leaves a pad buzzing.

use super::{Devices, Menus, PlayerSettings};
use crate::playing::Playing;
use aeolus_sim::PlayerId;
use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use std::time::Duration;

const REQUEST_S: f32 = 0.3;
/// A steady level is asked for again after this long.
const RENEW_S: f32 = 0.15;
/// A level is not lowered sooner than this, which is as often as gilrs looks.
const SHORTEST_S: f32 = 0.05;
/// A smaller change is not worth a request.
const LEAST_CHANGE: f32 = 0.02;

/// What a pad was last asked for, and how long ago.
struct Request {
    gamepad: Entity,
    /// For the strong motor and the weak one, from 0 to 1.
    levels: Vec2,
    age_s: f32,
}

#[derive(Resource, Default)]
pub struct Rumble {
    playing: Option<Request>,
    /// The window is closing, which takes a few frames.
    is_shut: bool,
}

impl Rumble {
    fn stop(&mut self, requests: &mut MessageWriter<GamepadRumbleRequest>) {
        if let Some(Request { gamepad, .. }) = self.playing.take() {
            requests.write(GamepadRumbleRequest::Stop { gamepad });
        }
    }
}

pub fn play(
    mut game: NonSendMut<Playing>,
    (devices, settings, menus): (Res<Devices>, Res<PlayerSettings>, Res<Menus>),
    pads: Query<(), With<Gamepad>>,
    mut rumble: ResMut<Rumble>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let is_live = !menus.is_open() && !game.session.is_scripted() && !game.is_over() && !rumble.is_shut;
    let Some(gamepad) = devices.pad.filter(|&pad| is_live && pads.contains(pad)) else {
        game.show.stop_rumble(PlayerId::FIRST);
        return rumble.stop(&mut requests);
    };
    let Some(view) = game.show.view(PlayerId::FIRST) else { return };
    let levels = Vec2::from(view.rumble().to_array()) * settings.preferences.rumble;
    if let Some(last) = &mut rumble.playing {
        last.age_s += game.frame_s;
        let is_fading = last.age_s < SHORTEST_S && levels.cmple(last.levels).all();
        let is_close_enough = is_fading || last.levels.abs_diff_eq(levels, LEAST_CHANGE);
        if last.gamepad == gamepad && last.age_s < RENEW_S && is_close_enough {
            return;
        }
    }
    rumble.stop(&mut requests);
    if levels != Vec2::ZERO {
        let intensity = GamepadRumbleIntensity { strong_motor: levels.x, weak_motor: levels.y };
        requests.write(GamepadRumbleRequest::Add { gamepad, intensity, duration: Duration::from_secs_f32(REQUEST_S) });
        rumble.playing = Some(Request { gamepad, levels, age_s: 0.0 });
    }
}

pub fn stop_on_exit(
    (exits, closings): (MessageReader<AppExit>, MessageReader<WindowCloseRequested>),
    mut rumble: ResMut<Rumble>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    if !(exits.is_empty() && closings.is_empty()) {
        rumble.is_shut = true;
        rumble.stop(&mut requests);
    }
}
