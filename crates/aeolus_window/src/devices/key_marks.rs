//! Keeps up with what is printed on the player's keys.

use super::Menus;
use super::raw_input::key_names;
use bevy::ecs::system::NonSendMarker;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;

const MODIFIERS: [KeyCode; 4] = [KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltLeft, KeyCode::AltRight];

/// Asks the system at the start and whenever the window gets the focus. It runs on the window's thread, since Windows
/// has a layout for each.
pub fn ask_the_system(
    (_, mut focus): (NonSendMarker, MessageReader<WindowFocused>),
    windows: Query<(), With<Window>>,
    mut menus: ResMut<Menus>,
    mut has_asked: Local<bool>,
) {
    let has_got_focus = focus.read().last().is_some_and(|change| change.focused);
    if (!std::mem::replace(&mut *has_asked, true) || has_got_focus) && !windows.is_empty() {
        for (key, typed) in aeolus_system::key_marks() {
            menus.menu.key_marks.learn(key, typed);
        }
    }
}

/// For a layout that is switched in play, and for a system that cannot be asked.
pub fn learn_from_presses(
    mut presses: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut menus: ResMut<Menus>,
) {
    let is_plain = !keys.any_pressed(MODIFIERS) && !keys.any_just_released(MODIFIERS);
    for press in presses.read().filter(|press| is_plain && press.state.is_pressed()) {
        if let Key::Character(text) = &press.logical_key
            && let Ok(typed) = text.parse()
        {
            menus.menu.key_marks.learn(&key_names(press.key_code)[0], typed);
        }
    }
}
