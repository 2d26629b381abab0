//! Sounds: the files that answer to a name, and what `<sound>` definitions say of them.

use crate::base::{Properties, fold, split_number};
use crate::files::{Catalog, FileKind, built_in, extension, stem};
use crate::schema;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

static DEFAULTS: LazyLock<Properties> = LazyLock::new(|| schema::defaults(schema::SOUND));

/// What a player has one volume for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundGroup {
    /// All that is neither of the others.
    Effects,
    /// It is turned down under speech.
    Music,
    /// Lines that are spoken.
    Speech,
}

/// A sound's definition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// Its recordings, of which each playing takes one, for [`Level::read_file`](crate::Level::read_file).
    pub files: Vec<String>,
    /// 1 is as recorded, from 4 m.
    pub volume: f32,
    /// 1 is as recorded.
    pub pitch: f32,
    /// The share by which the pitch differs from one playing to the next.
    pub vary: f32,
    /// How far it is heard. At zero it is heard everywhere, from no direction.
    pub range_m: f32,
    /// Whose volume applies.
    pub group: SoundGroup,
    /// What is shown while it is heard.
    pub subtitle: Option<String>,
    settings: Properties,
}

impl Sound {
    pub(crate) fn new(files: Vec<String>, settings: Properties) -> Self {
        let number = |name| settings.number(name).or(DEFAULTS.number(name)).unwrap_or_default();
        let subtitle = settings.text("subtitle").map(str::to_owned);
        let group = match settings.text("group") {
            Some("music") => SoundGroup::Music,
            Some("speech") => SoundGroup::Speech,
            None if subtitle.is_some() => SoundGroup::Speech,
            _ => SoundGroup::Effects,
        };
        Self {
            files,
            volume: number("volume"),
            pitch: number("pitch"),
            vary: number("vary"),
            range_m: if group == SoundGroup::Music { settings.number("range").unwrap_or(0.0) } else { number("range") },
            group,
            subtitle,
            settings,
        }
    }

    /// The same, with what an emitter's own checked `properties` change.
    pub fn tuned(&self, properties: &Properties) -> Self {
        let mut settings = self.settings.clone();
        settings.overlay(properties);
        Self::new(self.files.clone(), settings)
    }
}

/// The files that each folded name stands for. `step_1` and `step_2` are also the recordings of
/// `step`, and a game's own files replace all the built-in ones of their name.
pub(crate) fn find_recordings(catalog: &Catalog) -> BTreeMap<String, Vec<String>> {
    let by_name = |paths: Vec<String>| {
        let mut found: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for path in &paths {
            if let (name, Some(_)) = split_number(stem(path), '_') {
                found.entry(fold(name)).or_default().push(path.clone());
            }
        }
        found.extend(paths.into_iter().rev().map(|path| (fold(stem(&path)), vec![path])));
        found
    };
    // Packs often have each sound in several formats.
    let mut own: Vec<&str> = catalog.paths().filter(|path| FileKind::Sound.has(path)).collect();
    own.sort_by_key(|path| matches!(&*extension(path), "flac" | "mp3"));
    let mut names = BTreeSet::new();
    own.retain(|path| names.insert(fold(stem(path))));
    let mut all = by_name(built_in::sound_files().collect());
    all.extend(by_name(own.into_iter().map(str::to_owned).collect()));
    all
}

impl Default for Sound {
    /// Silence.
    fn default() -> Self {
        Self::new(Vec::new(), Properties::default())
    }
}
