//! Holds the cursor while the game runs.

use super::{Devices, Menus};
use crate::playing::Playing;
use crate::tools::EditorState;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, WindowFocused};

/// Takes the cursor when the menus close and on a click, and gives it back when they open or focus is lost.
pub fn hold(
    mut cursor: Single<&mut CursorOptions>,
    mut mouse: ResMut<ButtonInput<MouseButton>>,
    mut focus: MessageReader<WindowFocused>,
    (game, menus, editor): (NonSend<Playing>, Res<Menus>, Res<EditorState>),
    mut devices: ResMut<Devices>,
    mut was_open: Local<Option<bool>>,
) {
    let lost_focus = focus.read().last().is_some_and(|change| !change.focused);
    let is_choosing = game.view(devices.typist).dashboard.talk.as_ref().is_some_and(|talk| !talk.options.is_empty());
    let is_open = menus.is_open() || editor.needs_cursor() || is_choosing;
    let wants_it = if was_open.replace(is_open) != Some(is_open) {
        !is_open
    } else if lost_focus {
        false
    } else if !devices.has_mouse && !is_open && mouse.just_pressed(MouseButton::Left) {
        // That click was not meant for the game.
        mouse.reset(MouseButton::Left);
        true
    } else {
        return;
    };
    devices.has_mouse = wants_it && !game.session.is_scripted();
    cursor.visible = !devices.has_mouse;
    cursor.grab_mode = if devices.has_mouse { CursorGrabMode::Locked } else { CursorGrabMode::None };
}
