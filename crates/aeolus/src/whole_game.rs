//! Loads every level of a game, and finds all that is wrong with it.

use crate::progress::Progress;
use aeolus_level::{Game, Level, LoadOptions, Problem, ScriptFile};
use aeolus_sim::PreparedLevel;
use std::collections::BTreeSet;

/// Gives `take` each level that loads, the first first, and returns the problems of them all, each once. With no first
/// level, there is nothing but those.
pub fn examine(game: &Game, options: &LoadOptions, mut take: impl FnMut(PreparedLevel)) -> Vec<Problem> {
    let (game, mut phrases, mut first) = (game.snapshot(), Vec::new(), None);
    let (mut progress, mut script_files) = (Progress::bar("Loading"), BTreeSet::new());
    let mut examine = |level| {
        let prepared = PreparedLevel::new(level);
        let level = prepared.level();
        phrases.extend(level.translation_files().next().map(|_| level.phrases()).into_iter().flatten());
        first.get_or_insert_with(|| level.clone());
        // Levels share nearly all of their scripts.
        let is_new = |it: &&ScriptFile| !script_files.contains(&it.file) && script_files.insert(it.file.clone());
        let new_scripts = Vec::from_iter(level.scripts.iter().filter(is_new).cloned());
        let problems = [
            level.problems.clone(),
            PreparedLevel::check_scripts(&new_scripts),
            prepared.check_ways(),
            aeolus_show::check_sounds(level),
        ];
        take(prepared);
        problems.concat()
    };
    let (first_name, mut problems) = match game.load_first_level(options) {
        Ok(first) => (first.name.clone(), examine(first)),
        Err(problems) => return problems,
    };
    let names = game.level_names();
    for (done, name) in names.iter().filter(|name| !name.eq_ignore_ascii_case(&first_name)).enumerate() {
        progress.set((done + 1) as f32 / names.len() as f32);
        problems.extend(game.load_level(name, options).map_or_else(|problems| problems, &mut examine));
    }
    problems.extend(first.iter().flat_map(|level| level.check_translations(&phrases)));
    problems.extend(game.icon().err());
    let mut seen = BTreeSet::new();
    problems.retain(|problem| seen.insert(problem.clone()));
    problems
}

/// A warning, if neither the game nor Aeolus has the language that was asked for.
pub fn missing_language(level: &Level, code: &str) -> Option<Problem> {
    let known = Vec::from_iter(level.languages()).join(", ");
    let message =
        format!("there is no translation into `{code}`; write one of {known}, or start one with `aeolus translate`");
    level.nearest_language(code).is_none().then(|| Problem::warning("--language", message))
}
