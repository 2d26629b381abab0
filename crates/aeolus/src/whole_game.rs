//! Loads every level of a game, and finds all that is wrong with it.

use aeolus_level::{Game, LoadOptions, Problem};
use aeolus_sim::PreparedLevel;
use std::collections::BTreeSet;

/// Gives `take` each level that loads, the first first, and returns the problems of them all, each once. With no first
/// level, there is nothing but those.
pub fn examine(game: &Game, options: &LoadOptions, mut take: impl FnMut(PreparedLevel)) -> Vec<Problem> {
    let mut examine = |level| {
        let prepared = PreparedLevel::new(level);
        let level = prepared.level();
        let problems = [
            level.problems.clone(),
            PreparedLevel::check_scripts(level),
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
    for name in game.level_names().iter().filter(|name| !name.eq_ignore_ascii_case(&first_name)) {
        problems.extend(game.load_level(name, options).map_or_else(|problems| problems, &mut examine));
    }
    problems.extend(game.icon().err());
    let mut seen = BTreeSet::new();
    problems.retain(|problem| seen.insert(problem.clone()));
    problems
}
