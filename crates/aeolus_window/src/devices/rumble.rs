//! Shakes each player's gamepad for what happens to them.
//!
//! Each request replaces the last and soon ends by itself, so not even a crash leaves a pad buzzing.

use super::{Devices, Menus, PlayerSettings};
use crate::playing::Playing;
use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use std::collections::BTreeMap;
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
    /// For the strong motor and the weak one, from 0 to 1.
    levels: Vec2,
    age_s: f32,
}

#[derive(Resource, Default)]
pub struct Rumble {
    playing: BTreeMap<Entity, Request>,
    /// The window is closing, which takes a few frames.
    is_shut: bool,
}

pub fn play(
    mut game: NonSendMut<Playing>,
    (devices, settings, menus): (Res<Devices>, Res<PlayerSettings>, Res<Menus>),
    pads: Query<(), With<Gamepad>>,
    mut rumble: ResMut<Rumble>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let is_live = !menus.is_open() && !game.session.is_scripted() && !game.is_over() && !rumble.is_shut;
    let mut wanted = BTreeMap::new();
    for seat in &devices.seats {
        let gamepad = seat.pad.filter(|&pad| is_live && seat.uses_pad && pads.contains(pad));
        let viewer = game.view(seat.player).viewer;
        match gamepad.zip(game.show.view(viewer)) {
            Some((pad, view)) => {
                wanted.insert(pad, Vec2::from(view.rumble().to_array()) * settings.of(seat.player).rumble);
            }
            None => game.show.stop_rumble(viewer),
        }
    }
    rumble.playing.retain(|&gamepad, last| {
        last.age_s += game.frame_s;
        let is_close_enough = |levels: &Vec2| {
            let is_fading = last.age_s < SHORTEST_S && levels.cmple(last.levels).all();
            is_fading || last.levels.abs_diff_eq(*levels, LEAST_CHANGE)
        };
        let goes_on = last.age_s < RENEW_S && wanted.get(&gamepad).is_some_and(is_close_enough);
        if !goes_on {
            requests.write(GamepadRumbleRequest::Stop { gamepad });
        }
        goes_on
    });
    for (gamepad, levels) in wanted.into_iter().filter(|(_, levels)| *levels != Vec2::ZERO) {
        rumble.playing.entry(gamepad).or_insert_with(|| {
            let intensity = GamepadRumbleIntensity { strong_motor: levels.x, weak_motor: levels.y };
            let duration = Duration::from_secs_f32(REQUEST_S);
            requests.write(GamepadRumbleRequest::Add { gamepad, intensity, duration });
            Request { levels, age_s: 0.0 }
        });
    }
}

pub fn stop_on_exit(
    (exits, closings): (MessageReader<AppExit>, MessageReader<WindowCloseRequested>),
    mut rumble: ResMut<Rumble>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    if !(exits.is_empty() && closings.is_empty()) {
        rumble.is_shut = true;
        let playing = std::mem::take(&mut rumble.playing);
        requests.write_batch(playing.into_keys().map(|gamepad| GamepadRumbleRequest::Stop { gamepad }));
    }
}
