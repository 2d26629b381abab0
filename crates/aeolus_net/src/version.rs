//! Telling whether two machines have the same game.

use aeolus_level::{Game, Level, LoadOptions, fold, one_line};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// So that a greeting stays small. A level's own checksum still covers the scripts that are left out.
const MOST_NAMED: usize = 400;

/// Checksums of all of a game that affects play. They are the same for a folder and for its pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    game: String,
    first_level: String,
    scripts: BTreeMap<String, u32>,
    levels: BTreeMap<String, u32>,
}

impl Version {
    /// `first` is the game's first level. It loads the others.
    pub fn of(game: &Game, options: &LoadOptions, first: &Level) -> Self {
        let mut options = options.clone();
        options.decode_textures = false;
        options.write_material_files = false;
        options.on_progress = None;
        let others = game.level_names().into_iter().filter(|name| fold(name) != fold(&first.name)).take(MOST_NAMED);
        let others = others.filter_map(|name| Some((fold(&name), game.load_level(&name, &options).ok()?.fingerprint)));
        let scripts = first.scripts.iter().take(MOST_NAMED).map(|it| {
            let lines: Vec<&str> = it.text.lines().collect();
            (fold(&it.name), crc32fast::hash(lines.join("\n").as_bytes()))
        });
        Self {
            game: first.identity.id.clone().or(first.identity.title.clone()).unwrap_or_default(),
            first_level: fold(&first.name),
            scripts: scripts.collect(),
            levels: others.chain([(fold(&first.name), first.fingerprint)]).collect(),
        }
    }

    /// What differs in a guest's, for them to read. A pack leaves out what is never used, so what only one has does not count.
    pub(crate) fn difference(&self, guests: &Self) -> Option<String> {
        let changed = |own: &BTreeMap<String, u32>, theirs: &BTreeMap<String, u32>| {
            own.iter()
                .find(|(name, sum)| theirs.get(*name).is_some_and(|it| it != *sum))
                .map(|(name, _)| one_line(name))
        };
        let what = if fold(&self.game) != fold(&guests.game) {
            format!("the host is playing another game, `{}`", one_line(&self.game))
        } else if self.first_level != guests.first_level {
            format!("the host's game starts with another level, `{}`", one_line(&self.first_level))
        } else if let Some(script) = changed(&self.scripts, &guests.scripts) {
            format!("your version of the game differs from the host's in the script `{script}`")
        } else {
            let level = changed(&self.levels, &guests.levels)?;
            format!(
                "your version of the game differs from the host's in the level `{level}`, or in a model or a definition that it uses"
            )
        };
        Some(what + "; get the host's version of the game")
    }
}
