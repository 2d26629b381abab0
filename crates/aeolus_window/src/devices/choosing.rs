//! Picking an option in a conversation, with a gamepad, the keys or the mouse.

use super::{Devices, Menus};
use crate::playing::Playing;
use aeolus_sim::{Buttons, PlayerId};
use bevy::prelude::*;

/// So that a button that is hammered through the lines chooses nothing.
const SETTLING_S: f32 = 0.3;
const LEAST_TILT: f32 = 0.55;
const DIGITS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// An option that the mouse can point at.
#[derive(Component)]
pub struct OptionSpot {
    pub player: PlayerId,
    pub index: usize,
}

pub fn read(
    (mut game, devices, menus): (NonSendMut<Playing>, Res<Devices>, Res<Menus>),
    (keys, mouse, pads): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>, Query<&Gamepad>),
    (windows, spots): (Query<&Window>, Query<(&OptionSpot, &ComputedNode, &UiGlobalTransform)>),
    time: Res<Time<Real>>,
    mut last_cursor: Local<Option<Vec2>>,
) {
    let cursor = windows.iter().find_map(Window::physical_cursor_position);
    let (has_moved, is_click) =
        (std::mem::replace(&mut *last_cursor, cursor) != cursor, mouse.just_pressed(MouseButton::Left));
    for (seat, view) in devices.seats.iter().zip(&mut game.views) {
        let (count, serial) = view.dashboard.talk.as_ref().map_or((0, 0), |talk| (talk.options.len(), talk.serial));
        let (has_keys, chooser) = (seat.player == devices.typist, &mut view.chooser);
        let tilt =
            if view.input.move_stick.y.abs() > LEAST_TILT { -view.input.move_stick.y.signum() as i32 } else { 0 };
        let flick = if std::mem::replace(&mut chooser.tilt, tilt) == tilt { 0 } else { tilt };
        if std::mem::replace(&mut chooser.serial, serial) != serial {
            (chooser.current, chooser.shown_s, chooser.has_chosen) = (0, 0.0, false);
        }
        chooser.shown_s += time.delta_secs();
        if count == 0 || menus.has_input || chooser.has_chosen {
            continue;
        }
        let pad = seat.pad.and_then(|pad| pads.get(pad).ok());
        let is_new =
            |key, button| (has_keys && keys.just_pressed(key)) || pad.is_some_and(|pad| pad.just_pressed(button));
        let steps = flick + i32::from(is_new(KeyCode::ArrowDown, GamepadButton::DPadDown))
            - i32::from(is_new(KeyCode::ArrowUp, GamepadButton::DPadUp));
        let corner = if view.placement.is_apart() { view.placement.cell.min } else { Vec2::ZERO };
        let pointed = cursor.filter(|_| has_keys && (has_moved || is_click)).and_then(|cursor| {
            let mut own = spots.iter().filter(|(spot, ..)| spot.player == seat.player);
            own.find(|(_, node, place)| node.contains_point(**place, cursor - corner)).map(|(spot, ..)| spot.index)
        });
        let typed = DIGITS.iter().take(count).position(|&key| has_keys && keys.just_pressed(key));
        chooser.current =
            typed.or(pointed).unwrap_or((chooser.current as i32 + steps).rem_euclid(count as i32) as usize);
        let confirms =
            is_new(KeyCode::Enter, GamepadButton::South) || view.input.pressed.intersects(Buttons::USE | Buttons::JUMP);
        if typed.is_some() || (chooser.shown_s > SETTLING_S && (confirms || (is_click && pointed.is_some()))) {
            chooser.has_chosen = true;
            view.choice = chooser.current as u8 + 1;
        }
    }
}
