//! The keys and buttons that are down, by the names that bindings use.

use aeolus_level::Action;
use aeolus_show::Press;
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;

/// A trackpad scrolls by pixels, and this many count as a notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

const PAD_BUTTONS: [(&str, GamepadButton); 14] = [
    ("A", GamepadButton::South),
    ("B", GamepadButton::East),
    ("X", GamepadButton::West),
    ("Y", GamepadButton::North),
    ("LB", GamepadButton::LeftTrigger),
    ("RB", GamepadButton::RightTrigger),
    ("LT", GamepadButton::LeftTrigger2),
    ("RT", GamepadButton::RightTrigger2),
    ("LS", GamepadButton::LeftThumb),
    ("RS", GamepadButton::RightThumb),
    ("Up", GamepadButton::DPadUp),
    ("Down", GamepadButton::DPadDown),
    ("Left", GamepadButton::DPadLeft),
    ("Right", GamepadButton::DPadRight),
];

#[derive(SystemParam)]
pub struct RawInput<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    pub mouse: Res<'w, ButtonInput<MouseButton>>,
    scroll: Res<'w, AccumulatedMouseScroll>,
    pads: Query<'w, 's, &'static Gamepad>,
    notches: Local<'s, f32>,
}

struct Control {
    name: String,
    /// From 0 to 1. Only a trigger has values in between.
    amount: f32,
    is_held: bool,
    is_new: bool,
}

pub struct PressedControls {
    keys: Vec<Control>,
    buttons: Vec<Control>,
    /// The left and the right.
    pub sticks: [Vec2; 2],
}

/// Its own name, and then the one that it shares with its twin on the other side.
pub fn key_names(key: KeyCode) -> Vec<String> {
    let code = format!("{key:?}");
    let either_side = ["Shift", "Control", "Alt"].into_iter().find(|name| code.starts_with(name));
    let own = code.trim_start_matches("Key").trim_start_matches("Digit");
    [own].into_iter().chain(either_side).map(str::to_owned).collect()
}

impl RawInput<'_, '_> {
    /// Unless it is unplugged.
    pub fn pad(&self, entity: Option<Entity>) -> Option<&Gamepad> {
        self.pads.get(entity?).ok()
    }

    /// What is down on one player's devices. Ask for the keys once a frame.
    pub fn gather(&mut self, pad: Option<Entity>, has_keys: bool, has_mouse: bool) -> PressedControls {
        let keys = if has_keys { self.keys(has_mouse) } else { Vec::new() };
        let on_pad = self.pad(pad).into_iter().flat_map(|pad| {
            PAD_BUTTONS.map(|(name, button)| {
                (name, pad.get(button).unwrap_or(0.0), pad.pressed(button), pad.just_pressed(button))
            })
        });
        let buttons = on_pad.filter(|&(_, amount, _, is_new)| amount > 0.0 || is_new);
        let buttons =
            buttons.map(|(name, amount, is_held, is_new)| Control { name: name.to_owned(), amount, is_held, is_new });
        let sticks = self.pad(pad).map_or([Vec2::ZERO; 2], |pad| [pad.left_stick(), pad.right_stick()]);
        PressedControls { keys, buttons: buttons.collect(), sticks }
    }

    fn keys(&mut self, has_mouse: bool) -> Vec<Control> {
        let mut keys = Vec::new();
        let mut add =
            |name: &str, is_held, is_new| keys.push(Control { name: name.to_owned(), amount: 1.0, is_held, is_new });
        // On a slow machine a key can go down and up again within one frame.
        for &key in self.keys.get_pressed().chain(self.keys.get_just_pressed()) {
            key_names(key).iter().for_each(|name| add(name, self.keys.pressed(key), self.keys.just_pressed(key)));
        }
        for &button in self.mouse.get_pressed().chain(self.mouse.get_just_pressed()).filter(|_| has_mouse) {
            add(&format!("Mouse{button:?}"), self.mouse.pressed(button), self.mouse.just_pressed(button));
        }
        *self.notches +=
            self.scroll.delta.y / if self.scroll.unit == MouseScrollUnit::Pixel { PIXELS_PER_NOTCH } else { 1.0 };
        if self.notches.abs() >= 1.0 {
            let name = if std::mem::take(&mut *self.notches) > 0.0 { "WheelUp" } else { "WheelDown" };
            if has_mouse {
                add(name, false, true);
            }
        }
        keys
    }
}

impl PressedControls {
    fn of<'a>(&'a self, action: &'a Action) -> impl Iterator<Item = &'a Control> {
        let keys = self.keys.iter().filter(|key| action.keys.contains(&key.name));
        keys.chain(self.buttons.iter().filter(|button| action.buttons.contains(&button.name)))
    }

    /// What has just gone down on the mouse or on a gamepad.
    pub fn newest_but_keys(&self) -> Option<Press> {
        let is_on_mouse = |key: &&Control| key.name.starts_with("Mouse") || key.name.starts_with("Wheel");
        let on_mouse = self.keys.iter().filter(is_on_mouse).find(|key| key.is_new);
        let on_pad = self.buttons.iter().find(|button| button.is_new);
        on_mouse.map(|key| Press::Key(key.name.clone())).or(on_pad.map(|button| Press::Button(button.name.clone())))
    }

    pub fn has_new_key(&self) -> bool {
        self.keys.iter().any(|key| key.is_new)
    }

    pub fn amount(&self, action: &Action) -> f32 {
        self.of(action).map(|press| press.amount).fold(0.0, f32::max)
    }

    pub fn is_held(&self, action: &Action) -> bool {
        self.of(action).any(|press| press.is_held)
    }

    pub fn is_new(&self, action: &Action) -> bool {
        self.of(action).any(|press| press.is_new)
    }
}
