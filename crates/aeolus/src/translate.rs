//! `aeolus translate`.

use crate::arguments::Translate;
use crate::{Failed, tell};
use aeolus_level::{Game, Level, LoadOptions, Problem, one_line};
use std::io::Write;

pub fn translate(Translate { path, import, languages }: &Translate) -> Result<(), Failed> {
    let (game, load) = (Game::open(path)?, import.options());
    let levels = whole_levels(&game, &load)?;
    let phrases: Vec<_> = levels.iter().flat_map(Level::phrases).collect();
    let files = levels[0].update_translations(&phrases, languages)?;
    let mut seen = std::collections::BTreeSet::new();
    for phrase in phrases.iter().filter(|it| files.is_empty() && seen.insert(&it.text)) {
        let place = phrase.line.map_or(phrase.file.clone(), |line| format!("{}:{line}", phrase.file));
        _ = writeln!(std::io::stdout(), "{}: {}", one_line(&place), phrase.text.replace(char::is_control, " "));
    }
    if files.is_empty() {
        tell("To start a translation, add its language's code to this command, such as `de` or `pt-BR`.");
    }
    for (file, missing) in files {
        tell(format_args!("{file}: {missing} text{} to translate", if missing == 1 { "" } else { "s" }));
    }
    Ok(())
}

/// With a broken file, some texts would be taken to have gone.
fn whole_levels(game: &Game, load: &LoadOptions) -> Result<Vec<Level>, Vec<Problem>> {
    let mut levels = vec![game.load_first_level(load)?];
    for name in game.level_names() {
        if !name.eq_ignore_ascii_case(&levels[0].name) {
            levels.push(game.load_level(&name, load)?);
        }
    }
    let in_conversations = levels[0].scripts.iter().filter_map(|script| script.luau().err()).flatten();
    let errors: Vec<Problem> =
        levels[0].problems.iter().cloned().chain(in_conversations).filter(Problem::is_error).collect();
    if errors.is_empty() { Ok(levels) } else { Err(errors) }
}
