//! The rows that change one of the player's preferences, by its name in their file.

use super::{Choice, MenuInput, Row};
use aeolus_level::{Level, OWN_LANGUAGE, Preferences, SoundGroup};

/// Its label, its name, and how it changes.
pub struct Setting(&'static str, &'static str, Range);

enum Range {
    Switch,
    HoldOrToggle,
    /// The least, the most and a step.
    Slider(f32, f32, f32),
    OneOf(&'static [&'static str]),
}
use Range::{HoldOrToggle, OneOf, Slider, Switch};

const SHARE: Range = Slider(0.0, 1.0, 0.05);

pub const CONTROLS: &[Setting] = &[
    Setting("Invert up and down", "invert_y", Switch),
    Setting("Invert left and right", "invert_x", Switch),
    Setting("Mouse speed", "mouse_sensitivity", Slider(0.1, 4.0, 0.1)),
    Setting("Stick speed", "stick_sensitivity", Slider(0.2, 3.0, 0.1)),
    Setting("Stick dead zone", "dead_zone", Slider(0.0, 0.5, 0.01)),
    Setting("Swap sticks", "swap_sticks", Switch),
    Setting("Aim assist", "aim_assist", SHARE),
    Setting("Rumble", "rumble", SHARE),
];
pub const TOGGLES: &[Setting] = &[
    Setting("Aim or block", "toggle_aim", HoldOrToggle),
    Setting("Sprint", "toggle_sprint", HoldOrToggle),
    Setting("Crouch", "toggle_crouch", HoldOrToggle),
];
pub const READING: &[Setting] =
    &[Setting("Text size", "text_size", Slider(1.0, 1.5, 0.1)), Setting("Subtitles", "subtitles", Switch)];
pub const SOUND: &[Setting] = &[
    Setting("Volume", "volume", SHARE),
    Setting("Effects", "effects_volume", SHARE),
    Setting("Music", "music_volume", SHARE),
    Setting("Speech", "speech_volume", SHARE),
    Setting("Subtitles", "subtitles", Switch),
];
pub const DISPLAY: &[Setting] = &[
    Setting("Full screen", "full_screen", Switch),
    Setting(
        "Resolution",
        "resolution",
        OneOf(&["960x540", "1280x720", "1600x900", "1920x1080", "2560x1080", "2560x1440", "3440x1440", "3840x2160"]),
    ),
    Setting("Quality", "quality", OneOf(&["auto", "low", "high"])),
    Setting("Camera shake", "shake", SHARE),
];

impl Setting {
    fn value(&self, preferences: &Preferences) -> String {
        preferences.values().into_iter().find(|value| value.0 == self.1).unwrap_or_default().1
    }

    pub fn row(&self, preferences: &Preferences) -> Row {
        let value = self.value(preferences);
        let number: f32 = value.parse().unwrap_or_default();
        let (text, share) = match self.2 {
            Switch => (if value == "true" { "On" } else { "Off" }.to_owned(), None),
            HoldOrToggle => (if value == "true" { "Toggle" } else { "Hold the button" }.to_owned(), None),
            Slider(least, most, _) => {
                (format!("{:.0}%", 100.0 * number), Some(((number - least) / (most - least)).clamp(0.0, 1.0)))
            }
            OneOf(_) => (super::bindings::capitalised(&value.replace('x', " × ")), None),
        };
        Row { label: self.0.to_owned(), values: vec![text], share, ..Row::default() }
    }

    pub fn change(&self, input: MenuInput, preferences: &mut Preferences) -> Option<Choice> {
        let old = self.value(preferences);
        let steps = if let MenuInput::Adjust(steps) = input { steps } else { 1 };
        let new = match (&self.2, input) {
            (Slider(..), MenuInput::Select) | (Switch | HoldOrToggle | OneOf(_), MenuInput::Slide(_)) => return None,
            (Switch | HoldOrToggle, _) => (old != "true").to_string(),
            (&Slider(least, most, step), _) => {
                let stepped = old.parse::<f32>().ok()? + step * steps as f32;
                let wanted = if let MenuInput::Slide(share) = input { least + share * (most - least) } else { stepped };
                format!("{:.2}", ((wanted / step).round() * step).clamp(least, most))
            }
            (OneOf(choices), _) => {
                let index = choices.iter().position(|choice| *choice == old).map_or(0, |index| index as i32 + steps);
                choices[index.rem_euclid(choices.len() as i32) as usize].to_owned()
            }
        };
        preferences.set(self.1, &new).ok()?;
        let group = match self.1 {
            "music_volume" => SoundGroup::Music,
            "speech_volume" => SoundGroup::Speech,
            _ => SoundGroup::Effects,
        };
        (self.value(preferences) != old).then_some(Choice::Changed(group))
    }
}

/// To the next of the game's languages after the one that is `shown`.
pub fn change_language(input: MenuInput, level: &Level, shown: &str, preferences: &mut Preferences) -> Option<Choice> {
    let steps = match input {
        MenuInput::Adjust(steps) => steps,
        MenuInput::Select => 1,
        _ => return None,
    };
    let all = Vec::from_iter(level.languages());
    let index = [shown, OWN_LANGUAGE].into_iter().find_map(|code| all.iter().position(|it| it == code))? as i32;
    preferences.language = Some(all[(index + steps).rem_euclid(all.len() as i32) as usize].clone());
    Some(Choice::Changed(SoundGroup::Effects))
}
