//! The keys of the tools, other than those that move the free camera.

use super::{EditorState, Layer, picking};
use crate::playing::Playing;
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

const DIGITS: [KeyCode; 10] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};

pub fn handle_input(
    mut game: NonSendMut<Playing>,
    (keys, panels): (Res<ButtonInput<KeyCode>>, Res<EguiWantsInput>),
    mut editor: ResMut<EditorState>,
) {
    let (editor, game) = (&mut *editor, &mut *game);
    for key in keys.get_just_pressed().filter(|_| !panels.wants_keyboard_input()) {
        match key {
            KeyCode::F2 => editor.is_panel_open = !editor.is_panel_open,
            KeyCode::Escape if editor.is_preview && !editor.is_inspecting => editor.inspect(game),
            _ if !editor.is_inspecting => {}
            KeyCode::Escape => editor.select(None),
            KeyCode::Space => editor.runs_physics = !editor.runs_physics,
            KeyCode::Backspace => editor.inspect(game),
            KeyCode::KeyP => editor.play_from(picking::ground_in_view(game), game),
            KeyCode::F5 => editor.play_from(None, game),
            _ if let Some(index) = DIGITS.iter().position(|digit| digit == key) => editor.toggle(Layer::ALL[index]),
            _ => {}
        }
    }
}
