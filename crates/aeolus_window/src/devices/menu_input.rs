//! Keys, the mouse and gamepads, as the menus take them.

use super::raw_input::{RawInput, key_names};
use aeolus_show::{Menu, MenuInput, Press};
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

/// A held direction repeats after a delay.
const REPEAT_DELAY_S: f32 = 0.4;
const REPEAT_EVERY_S: f32 = 0.08;
const LEAST_TILT: f32 = 0.55;

pub enum MenuEvent {
    /// Its meaning depends on the page that the presses before it leave open.
    Key(KeyboardInput),
    Escape,
    Start,
    Menu(MenuInput),
    Press(Press),
}

/// A part of a menu that the mouse can point at. The number is the index of its row.
#[derive(Component, Clone, Copy)]
pub enum Hotspot {
    Row(usize),
    Slider(usize),
    /// It steps a value back.
    Previous,
}

#[derive(Default)]
pub struct PointerAndRepeat {
    /// The direction held on a gamepad, and the time until it repeats.
    held: Option<(MenuInput, f32)>,
    cursor: Option<Vec2>,
    /// The row whose slider is being dragged.
    dragged: Option<usize>,
}

#[derive(SystemParam)]
pub struct MenuEvents<'w, 's> {
    raw: RawInput<'w, 's>,
    typed: MessageReader<'w, 's, KeyboardInput>,
    time: Res<'w, Time<Real>>,
    windows: Query<'w, 's, &'static Window>,
    hotspots: Query<'w, 's, (&'static Hotspot, &'static ComputedNode, &'static UiGlobalTransform)>,
    memory: Local<'s, PointerAndRepeat>,
}

impl MenuEvents<'_, '_> {
    /// What was done in this frame with the keys, the mouse and this gamepad, in order.
    pub fn read(&mut self, menu: &Menu, pad: Option<Entity>) -> Vec<MenuEvent> {
        // One by one, since on a slow machine a frame holds several presses of one key.
        let mut all: Vec<MenuEvent> =
            self.typed.read().filter(|key| key.state.is_pressed()).cloned().map(MenuEvent::Key).collect();
        let is_pressed = |button| self.raw.pad(pad).is_some_and(|pad| pad.just_pressed(button));
        all.extend(is_pressed(GamepadButton::Start).then_some(MenuEvent::Start));
        if menu.root().is_none() {
            *self.memory = PointerAndRepeat { cursor: self.memory.cursor, ..default() };
            return all;
        }
        let buttons = [(GamepadButton::South, MenuInput::Select), (GamepadButton::East, MenuInput::Back)];
        let mut inputs: Vec<MenuInput> =
            buttons.into_iter().filter_map(|(button, input)| is_pressed(button).then_some(input)).collect();
        let newest = self.raw.gather(pad, true, true).newest_but_keys();
        let (direction, pointing) = (self.direction(pad), self.pointing());
        if menu.awaits_press() {
            return all.into_iter().chain(newest.map(MenuEvent::Press)).collect();
        }
        // A key may have turned the page, and then what the mouse pointed at is gone.
        let pointing = pointing.into_iter().filter(|_| all.is_empty());
        inputs.extend(direction.into_iter().chain(pointing).chain(match &newest {
            Some(Press::Key(name)) if name == "WheelUp" => Some(MenuInput::Move(-1)),
            Some(Press::Key(name)) if name == "WheelDown" => Some(MenuInput::Move(1)),
            Some(Press::Key(name)) if name == "MouseRight" => Some(MenuInput::Back),
            _ => None,
        }));
        all.into_iter().chain(inputs.into_iter().map(MenuEvent::Menu)).collect()
    }

    fn direction(&mut self, pad: Option<Entity>) -> Option<MenuInput> {
        let tilt = self.raw.pad(pad).map_or(Vec2::ZERO, |pad| pad.dpad() + pad.left_stick());
        let held = (tilt.length() > LEAST_TILT).then(|| match tilt.y.abs() >= tilt.x.abs() {
            true => MenuInput::Move(-tilt.y.signum() as i32),
            false => MenuInput::Adjust(tilt.x.signum() as i32),
        });
        let Some((_, left_s)) = self.memory.held.as_mut().filter(|(known, _)| Some(*known) == held) else {
            self.memory.held = held.map(|held| (held, REPEAT_DELAY_S));
            return held;
        };
        *left_s -= self.time.delta_secs();
        if *left_s > 0.0 {
            return None;
        }
        *left_s = REPEAT_EVERY_S;
        held
    }

    fn pointing(&mut self) -> Vec<MenuInput> {
        let (mouse, memory) = (&self.raw.mouse, &mut *self.memory);
        let Some(cursor) = self.windows.iter().find_map(Window::physical_cursor_position) else { return Vec::new() };
        let is_click = mouse.just_pressed(MouseButton::Left);
        let has_moved = memory.cursor.replace(cursor).is_some_and(|it| it != cursor);
        let (mut row, mut press) = (None, MenuInput::Select);
        memory.dragged.take_if(|_| is_click || !mouse.pressed(MouseButton::Left));
        for (&hotspot, ..) in self.hotspots.iter().filter(|(_, node, place)| node.contains_point(**place, cursor)) {
            match hotspot {
                Hotspot::Row(index) => row = Some(index),
                Hotspot::Slider(index) if is_click => memory.dragged = Some(index),
                Hotspot::Previous => press = MenuInput::Adjust(-1),
                Hotspot::Slider(_) => {}
            }
        }
        let dragged = self.hotspots.iter().find_map(|(hotspot, node, &place)| match *hotspot {
            Hotspot::Slider(index) if memory.dragged == Some(index) => {
                Some((index, node.normalize_point(place, cursor)?.x + 0.5))
            }
            _ => None,
        });
        match (dragged, row) {
            (Some((index, share)), _) => vec![MenuInput::Point(index), MenuInput::Slide(share.clamp(0.0, 1.0))],
            (None, Some(index)) if is_click => vec![MenuInput::Point(index), press],
            (None, Some(index)) if has_moved => vec![MenuInput::Point(index)],
            _ => Vec::new(),
        }
    }
}

pub fn of_key(key: &KeyboardInput, menu: &Menu) -> Option<MenuEvent> {
    Some(MenuEvent::Menu(match key.key_code {
        KeyCode::Escape if !key.repeat => return Some(MenuEvent::Escape),
        code if menu.awaits_press() => {
            return key_names(code).pop().filter(|_| !key.repeat).map(|it| MenuEvent::Press(Press::Key(it)));
        }
        KeyCode::ArrowUp | KeyCode::KeyW => MenuInput::Move(-1),
        KeyCode::ArrowDown | KeyCode::KeyS | KeyCode::Tab => MenuInput::Move(1),
        KeyCode::ArrowLeft | KeyCode::KeyA => MenuInput::Adjust(-1),
        KeyCode::ArrowRight | KeyCode::KeyD => MenuInput::Adjust(1),
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space if !key.repeat => MenuInput::Select,
        KeyCode::Backspace if !key.repeat => MenuInput::Back,
        _ => return None,
    }))
}
