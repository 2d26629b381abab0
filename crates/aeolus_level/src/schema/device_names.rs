//! The names of keys, mouse buttons and gamepad buttons, as people write them.

use crate::base::{Problems, Properties, excerpt, fold, suggest_fix};

/// Besides letters and digits. Escape and F1 are the window's own.
const KEYS: &str = "Space Shift Control Alt Tab Enter Backspace Delete Insert Home End PageUp PageDown CapsLock \
    ArrowUp ArrowDown ArrowLeft ArrowRight Comma Period Slash Backslash Minus Equal Semicolon Quote Backquote \
    BracketLeft BracketRight ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight \
    F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    MouseLeft MouseMiddle MouseRight MouseBack MouseForward WheelUp WheelDown";
const OTHER_KEY_NAMES: [(&str, &str); 12] = [
    ("ctrl", "Control"),
    ("return", "Enter"),
    ("spacebar", "Space"),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("leftshift", "ShiftLeft"),
    ("rightshift", "ShiftRight"),
    ("leftmouse", "MouseLeft"),
    ("middlemouse", "MouseMiddle"),
    ("rightmouse", "MouseRight"),
];
/// Each button's name on an Xbox pad, by its place, and on a PlayStation pad. Start and Back are the window's own.
const PAD_BUTTONS: [[&str; 3]; 14] = [
    ["A", "South", "Cross"],
    ["B", "East", "Circle"],
    ["X", "West", "Square"],
    ["Y", "North", "Triangle"],
    ["LB", "LeftBumper", "L1"],
    ["RB", "RightBumper", "R1"],
    ["LT", "LeftTrigger", "L2"],
    ["RT", "RightTrigger", "R2"],
    ["LS", "LeftThumb", "L3"],
    ["RS", "RightThumb", "R3"],
    ["Up", "DPadUp", "PadUp"],
    ["Down", "DPadDown", "PadDown"],
    ["Left", "DPadLeft", "PadLeft"],
    ["Right", "DPadRight", "PadRight"],
];

/// The proper names that `key` and `button` list, if they are given. A list with a fault is reported and left out.
pub(crate) fn read_bindings(properties: &Properties, problems: &mut Problems) -> Vec<(&'static str, Vec<String>)> {
    let mut lists = Vec::new();
    for (name, proper) in [("key", key as fn(&str) -> _), ("button", pad_button)] {
        let Some(written) = properties.text(name) else { continue };
        // `1,2` has been read as a number with decimals.
        let items = written.split([',', '.', ';']).map(str::trim);
        match items.filter(|item| !item.is_empty() && fold(item) != "none").map(proper).collect() {
            Ok(list) => lists.push((name, list)),
            Err(fix) => problems.extend(properties.origin(name).map(|origin| origin.warning(fix))),
        }
    }
    lists
}

fn plain(written: &str) -> String {
    fold(written).replace([' ', '-', '_'], "")
}

fn key(written: &str) -> Result<String, String> {
    let plain = plain(written);
    if let [single] = plain.trim_start_matches("key").trim_start_matches("digit").as_bytes()
        && single.is_ascii_alphanumeric()
    {
        return Ok(char::from(single.to_ascii_uppercase()).into());
    }
    let other = || OTHER_KEY_NAMES.iter().find(|other| other.0 == plain).map(|other| other.1);
    let known = KEYS.split(' ').find(|key| key.eq_ignore_ascii_case(&plain)).or_else(other);
    known.map(str::to_owned).ok_or_else(|| {
        let fix = suggest_fix(written, KEYS.split(' '), &format!("write a letter, a digit or one of {KEYS}"));
        format!("unknown key `{}`; {fix}", excerpt(written))
    })
}

fn pad_button(written: &str) -> Result<String, String> {
    let known = PAD_BUTTONS.iter().find(|names| names.iter().any(|name| name.eq_ignore_ascii_case(&plain(written))));
    known.map(|names| names[0].to_owned()).ok_or_else(|| {
        let names = PAD_BUTTONS.map(|names| names[0]).join(", ");
        format!("unknown gamepad button `{}`; write one of {names}", excerpt(written))
    })
}
