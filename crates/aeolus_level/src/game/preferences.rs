//! A player's own settings, which hold in every game, and the file that keeps them.

use crate::base::{Origin, Problem, Problems, Properties, Severity, Value, decode_text, fold, one_line};
use crate::files::{Element, make_folder_of, replace_file, spare_path, xml};
use crate::model::{Action, language_code};
use crate::schema::{self, device_names};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

const FORMAT_VERSION: f64 = 1.0;
const LARGEST_BYTES: u64 = 1 << 20;

/// A player's own settings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preferences {
    /// Whether looking left and right is reversed, on foot.
    pub invert_x: bool,
    /// Whether looking up and down is.
    pub invert_y: bool,
    /// Scales the look stick.
    pub stick_sensitivity: f32,
    /// Scales the mouse.
    pub mouse_sensitivity: f32,
    /// The share of a stick's travel, round its middle, that does nothing.
    pub dead_zone: f32,
    /// Whether the right stick moves and the left one looks.
    pub swap_sticks: bool,
    /// On foot with a gamepad, from 0 to 1.
    pub aim_assist: f32,
    /// From 0 to 1.
    pub rumble: f32,
    /// Of the camera, from 0 to 1.
    pub shake: f32,
    /// Of everything, from 0 to 1.
    pub volume: f32,
    /// From 0 to 1.
    pub effects_volume: f32,
    /// From 0 to 1.
    pub music_volume: f32,
    /// From 0 to 1.
    pub speech_volume: f32,
    /// Whether speech is also shown.
    pub subtitles: bool,
    /// Whether the game fills the screen.
    pub full_screen: bool,
    /// The window's width and height, in pixels.
    pub resolution: [u32; 2],
    /// Whether to draw at high quality. `None` chooses by the graphics adapter.
    pub high_quality: Option<bool>,
    /// A code such as `de`. With `None` it is the system's.
    pub language: Option<String>,
    /// Scales all text, from 1 to 1.5.
    pub text_size: f32,
    /// Whether a press starts and ends aiming, in place of holding the button.
    pub toggle_aim: bool,
    /// The same for sprinting.
    pub toggle_sprint: bool,
    /// The same for crouching.
    pub toggle_crouch: bool,
    /// What others see online. It may be empty.
    pub nickname: String,
    /// The `key` and the `button` that the player chose, by the name of the action.
    bindings: BTreeMap<String, Properties>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            invert_x: false,
            invert_y: false,
            stick_sensitivity: 1.0,
            mouse_sensitivity: 1.0,
            dead_zone: 0.15,
            swap_sticks: false,
            aim_assist: 1.0,
            rumble: 1.0,
            shake: 1.0,
            volume: 1.0,
            effects_volume: 1.0,
            music_volume: 0.7,
            speech_volume: 1.0,
            subtitles: true,
            full_screen: false,
            resolution: [1280, 720],
            high_quality: None,
            language: None,
            text_size: 1.0,
            toggle_aim: false,
            toggle_sprint: false,
            toggle_crouch: false,
            nickname: String::new(),
            bindings: BTreeMap::new(),
        }
    }
}

impl Preferences {
    /// Reads the contents of `file`. A default stands in for whatever is wrong, and each problem is a warning.
    pub fn parse(file: &str, bytes: &[u8]) -> (Self, Vec<Problem>) {
        let (mut preferences, mut problems) = (Self::default(), Problems::default());
        let elements = xml::parse(file, bytes, &mut problems);
        let mut root = match &elements[..] {
            [only] if only.tag == "settings" => only.clone(),
            _ => Element::wrapping(elements, file),
        };
        if root.tag.is_empty() && root.children.is_empty() && !decode_text(bytes).trim().is_empty() {
            let message = "there are no settings in it; write them like `<settings><rumble>0</rumble></settings>`";
            problems.add_if_first(Problem::warning(file, message));
        }
        let version = root.attribute("version").and_then(|version| version.parse::<f64>().ok());
        if version.is_some_and(|version| version > FORMAT_VERSION) {
            problems.add(root.warning("these settings are from a newer version of Aeolus; update Aeolus"));
        }
        root.attributes.retain(|attribute| attribute.0 != "version");
        for action in root.children.extract_if(.., |child| child.tag == "action") {
            match action.name() {
                Some(name) => preferences.take_binding(name, &action.properties(), &mut problems),
                None => problems.add(action.warning("the action has no name; add one like `Name=\"jump\"`")),
            }
        }
        preferences.take(&root.properties(), &mut problems);
        let as_warning = |problem| Problem { severity: Severity::Warning, ..problem };
        (preferences, problems.into_vec().into_iter().map(as_warning).collect())
    }

    /// Where those of a player are kept, from 1, given the first player's file: `settings-2.xml` beside `settings.xml`.
    pub fn file_of_player(first: &Path, number: usize) -> PathBuf {
        let stem = first.file_stem().unwrap_or_default().display();
        if number > 1 { first.with_file_name(format!("{stem}-{number}.xml")) } else { first.to_owned() }
    }

    /// Reads a file as [`parse`](Self::parse) does. One that is not there is no problem.
    pub fn load(path: &Path) -> (Self, Vec<Problem>) {
        let file = path.display().to_string();
        let read = || {
            let is_plain = path.metadata().map(|it| it.is_file() && it.len() <= LARGEST_BYTES)?;
            if is_plain { std::fs::read(path) } else { Err(io::Error::other("it is not a text file of up to 1 MiB")) }
        };
        match read() {
            Ok(bytes) => Self::parse(&file, &bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (Self::default(), Vec::new()),
            Err(error) => {
                let message = format!("the settings cannot be read ({error}); check the file, or move it away");
                (Self::default(), vec![Problem::warning(file, message)])
            }
        }
    }

    /// Replaces the file in one step. If that had a problem, it is first copied to a new name, which is returned.
    pub fn save(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        let kept = (!Self::load(path).1.is_empty()).then(|| spare_path(path, "xml"));
        if let Some(kept) = &kept {
            std::fs::copy(path, kept)?;
        }
        make_folder_of(path)?;
        replace_file(path, self.to_xml().as_bytes())?;
        Ok(kept)
    }

    /// Changes one of [`values`](Self::values), or says what is wrong and the fix.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut problems = Problems::default();
        self.take(&one_property(name, value), &mut problems);
        problems.into_result()
    }

    /// Binds an action to `keys`, to `buttons` or to both, each a list with commas between, or `none`.
    pub fn bind(&mut self, action: &str, keys: Option<&str>, buttons: Option<&str>) -> Result<(), String> {
        let mut problems = Problems::default();
        for (name, list) in [("key", keys), ("button", buttons)] {
            if let Some(list) = list {
                self.take_binding(action, &one_property(name, list), &mut problems);
            }
        }
        problems.into_result()
    }

    /// Gives every action back its game's own keys and buttons.
    pub fn reset_bindings(&mut self) {
        self.bindings.clear();
    }

    /// An action as this player has bound it.
    pub fn rebound(&self, action: &Action) -> Action {
        let mut action = action.clone();
        if let Some(chosen) = self.bindings.get(&action.name) {
            action.take(chosen, &mut Problems::default());
        }
        action
    }

    /// The names of the actions that the player has bound, some of which may be one game's own.
    pub fn bound_actions(&self) -> impl Iterator<Item = &str> {
        self.bindings.keys().map(String::as_str)
    }

    /// Each setting but the bindings, by its name in the file.
    pub fn values(&self) -> Vec<(&'static str, String)> {
        let mut copy = self.clone();
        let mut values = Vec::from(copy.switches().map(|(name, on)| (name, on.to_string())));
        values.extend(copy.numbers().map(|(name, number)| (name, number.to_string())));
        let quality = self.high_quality.map_or("auto", |is_high| if is_high { "high" } else { "low" });
        let [width, height] = self.resolution;
        values.extend([("resolution", format!("{width}x{height}")), ("quality", quality.to_owned())]);
        values.push(("language", self.language.clone().unwrap_or("auto".to_owned())));
        values.push(("nickname", self.nickname.clone()));
        values
    }

    /// The text of the file.
    pub fn to_xml(&self) -> String {
        let mut text = format!("<settings version=\"{FORMAT_VERSION}\">\n");
        for (name, value) in self.values().into_iter().filter(|(_, value)| !value.is_empty()) {
            _ = writeln!(text, "  <{name}>{}</{name}>", xml::escape(&value));
        }
        for (action, chosen) in &self.bindings {
            let lists: String = chosen.iter().map(|(name, list)| format!("<{name}>{list}</{name}>")).collect();
            _ = writeln!(text, "  <action Name=\"{}\">{lists}</action>", xml::escape(action));
        }
        text + "</settings>\n"
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 8] {
        [
            ("invert_x", &mut self.invert_x),
            ("invert_y", &mut self.invert_y),
            ("swap_sticks", &mut self.swap_sticks),
            ("toggle_aim", &mut self.toggle_aim),
            ("toggle_sprint", &mut self.toggle_sprint),
            ("toggle_crouch", &mut self.toggle_crouch),
            ("subtitles", &mut self.subtitles),
            ("full_screen", &mut self.full_screen),
        ]
    }

    fn numbers(&mut self) -> [(&'static str, &mut f32); 11] {
        [
            ("stick_sensitivity", &mut self.stick_sensitivity),
            ("mouse_sensitivity", &mut self.mouse_sensitivity),
            ("dead_zone", &mut self.dead_zone),
            ("aim_assist", &mut self.aim_assist),
            ("rumble", &mut self.rumble),
            ("shake", &mut self.shake),
            ("volume", &mut self.volume),
            ("effects_volume", &mut self.effects_volume),
            ("music_volume", &mut self.music_volume),
            ("speech_volume", &mut self.speech_volume),
            ("text_size", &mut self.text_size),
        ]
    }

    fn take(&mut self, written: &Properties, problems: &mut Problems) {
        let checked = schema::check_strictly(written, schema::PREFERENCES, "", problems);
        for (name, on) in self.switches() {
            *on = checked.flag(name).unwrap_or(*on);
        }
        for (name, number) in self.numbers() {
            *number = checked.number(name).unwrap_or(*number);
        }
        self.nickname = checked.text("nickname").map_or(self.nickname.clone(), one_line);
        let language = |written| Some(language_code(&one_line(written))).filter(|code| code != "auto");
        self.language = checked.text("language").map_or(self.language.clone(), language);
        self.high_quality =
            checked.text("quality").map_or(self.high_quality, |it| (it != "auto").then_some(it == "high"));
        if let Some((size, origin)) = checked.text("resolution").zip(checked.origin("resolution")) {
            let side = |text: &str| text.trim().parse().ok().filter(|side| (240..=8192).contains(side));
            let sides = size.split_once(['x', 'X', '×', '*']);
            let message = "`resolution` is not a size; write it like 1280x720, with sides from 240 to 8192";
            match sides.and_then(|(width, height)| Some([side(width)?, side(height)?])) {
                Some(resolution) => self.resolution = resolution,
                None => problems.add(origin.warning(message)),
            }
        }
    }

    fn take_binding(&mut self, action: &str, written: &Properties, problems: &mut Problems) {
        let checked = schema::check_strictly(written, &schema::ACTION[..2], "", problems);
        for (name, list) in device_names::read_bindings(&checked, problems) {
            let list = if list.is_empty() { "none".to_owned() } else { list.join(", ") };
            self.bindings.entry(fold(action.trim())).or_default().set(name, Value::Text(list));
        }
    }
}

fn one_property(name: &str, value: &str) -> Properties {
    let mut properties = Properties::default();
    properties.set_from(name, Value::Text(value.to_owned()), Some(Origin { file: "".into(), line: 1 }));
    properties
}
