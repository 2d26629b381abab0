//! Tells a gamepad that someone is handling from one that lies on its stick.
//!
//! A pad is picked up by a change: a button goes down, or a stick moves. Being off centre is no sign of life, since
//! that is where pedals and throttles rest.

use super::PlayerSettings;
use bevy::prelude::*;

/// What a device reports this soon after it is plugged in is how it rests.
const SETTLING_S: f32 = 0.08;
const LEAST_MOVE: f32 = 0.1;

/// What is known of one gamepad since it was plugged in.
#[derive(Component, Default)]
pub struct Handling {
    age_s: f32,
    /// Where its sticks were when they last moved.
    sticks: [Vec2; 2],
    pub has_been_pressed: bool,
    /// In this frame, a button went down, or a stick was pushed.
    pub is_pressed: bool,
    pub is_pushed: bool,
}

pub fn observe(mut pads: Query<(&Gamepad, &mut Handling)>, time: Res<Time<Real>>, settings: Res<PlayerSettings>) {
    for (pad, handling) in &mut pads {
        let handling = handling.into_inner();
        let is_settled = handling.age_s >= SETTLING_S;
        handling.age_s += time.delta_secs().min(SETTLING_S / 2.0);
        handling.is_pressed = is_settled && pad.get_just_pressed().next().is_some();
        handling.has_been_pressed |= handling.is_pressed;
        handling.is_pushed = false;
        for (before, now) in handling.sticks.iter_mut().zip([pad.left_stick(), pad.right_stick()]) {
            let is_out = now.length() > settings.first().dead_zone;
            // A slow push is measured from where it began, and so counts as soon as it leaves the dead zone.
            if now.distance(*before) > LEAST_MOVE && (is_out || !is_settled || now.length() < before.length()) {
                *before = now;
                handling.is_pushed |= is_settled && is_out;
            }
        }
    }
}
