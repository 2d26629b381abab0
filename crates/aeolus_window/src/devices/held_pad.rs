//! Decides which gamepad is in the player's hands. No other counts, so one that lies on its stick does not steer.
//!
//! A pad is picked up by a change: a button goes down, or a stick moves. Being off centre is no sign of life, since
//! that is where pedals and throttles rest.

use super::{Devices, PlayerSettings};
use bevy::prelude::*;

/// What a device reports this soon after it is plugged in is how it rests.
const SETTLING_S: f32 = 0.08;
const LEAST_MOVE: f32 = 0.1;

#[derive(Resource, Default)]
pub struct HeldPad {
    pub entity: Option<Entity>,
}

/// What is known of one gamepad since it was plugged in.
#[derive(Component, Default)]
pub struct History {
    age_s: f32,
    /// Where its sticks were when they last moved.
    sticks: [Vec2; 2],
    has_been_pressed: bool,
}

pub fn choose(
    mut pads: Query<(Entity, &Gamepad, &mut History)>,
    (keys, time, settings): (Res<ButtonInput<KeyCode>>, Res<Time<Real>>, Res<PlayerSettings>),
    (mut held, mut devices): (ResMut<HeldPad>, ResMut<Devices>),
) {
    let has_new_key = keys.get_just_pressed().next().is_some();
    for (entity, pad, mut history) in &mut pads {
        let is_settled = history.age_s >= SETTLING_S;
        history.age_s += time.delta_secs().min(SETTLING_S / 2.0);
        let is_pressed = is_settled && pad.get_just_pressed().next().is_some();
        history.has_been_pressed |= is_pressed;
        let mut is_pushed = false;
        for (before, now) in history.sticks.iter_mut().zip([pad.left_stick(), pad.right_stick()]) {
            let is_out = now.length() > settings.preferences.dead_zone;
            // A slow push is measured from where it began, and so counts as soon as it leaves the dead zone.
            if now.distance(*before) > LEAST_MOVE && (is_out || !is_settled || now.length() < before.length()) {
                *before = now;
                is_pushed |= is_settled && is_out;
            }
        }
        if is_pressed || is_pushed {
            held.entity = Some(entity);
            devices.pad = Some(entity);
        } else if has_new_key && !history.has_been_pressed {
            // It may be a pedal that was kicked.
            held.entity.take_if(|it| *it == entity);
        }
    }
}
