//! A line of text that is being typed. Meanwhile the keys are neither the game's nor the menus'.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Chat,
    Nickname,
}

#[derive(Resource, Default)]
pub struct Typing {
    pub line: Option<(Purpose, String)>,
    most_chars: usize,
    /// A line that Enter has ended, until it is taken.
    pub finished: Option<(Purpose, String)>,
    /// A line was open at some time in this frame.
    pub has_keys: bool,
}

impl Typing {
    pub fn begin(&mut self, purpose: Purpose, text: String, most_chars: usize) {
        self.line = Some((purpose, text));
        self.most_chars = most_chars;
        self.has_keys = true;
    }
}

pub fn read(mut presses: MessageReader<KeyboardInput>, pads: Query<&Gamepad>, mut typing: ResMut<Typing>) {
    let typing = &mut *typing;
    typing.has_keys = typing.line.is_some();
    // One who has only a gamepad must be able to get out again.
    typing.line.take_if(|_| pads.iter().any(|pad| pad.just_pressed(GamepadButton::East)));
    for press in presses.read().filter(|press| press.state.is_pressed()) {
        let Some((_, text)) = &mut typing.line else { continue };
        match press.key_code {
            KeyCode::Escape => typing.line = None,
            KeyCode::Enter | KeyCode::NumpadEnter if !press.repeat => typing.finished = typing.line.take(),
            KeyCode::Backspace => _ = text.pop(),
            _ => {
                let letters = press.text.iter().flat_map(|it| it.chars()).filter(|it| !it.is_control());
                text.extend(letters.take(typing.most_chars.saturating_sub(text.chars().count())));
            }
        }
    }
}
