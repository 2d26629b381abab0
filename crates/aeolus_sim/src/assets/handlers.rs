//! Finds handlers whose names are misspelt, which would never be called.

use aeolus_level::{Problem, ScriptFile, luau, suggestion};

const HANDLERS: [&str; 17] = [
    "before_damage",
    "on_block",
    "on_blocked",
    "on_damage",
    "on_death",
    "on_dodge",
    "on_enter",
    "on_leave",
    "on_message",
    "on_parry",
    "on_press",
    "on_release",
    "on_stagger",
    "on_start",
    "on_swing",
    "on_tick",
    "on_use",
];

/// A function that the script also calls or passes on is one of its own.
pub fn misspelt(script: &ScriptFile) -> Vec<Problem> {
    let declared = script.text.lines().zip(1..).filter_map(|(line, number)| {
        let name = line.strip_prefix("function ")?.split('(').next()?.trim();
        Some((name, suggestion(name, HANDLERS).filter(|_| !HANDLERS.contains(&name))?, number))
    });
    let is_unused = |name: &str| {
        luau::tokens(&script.text).iter().filter(|token| luau::spelling(token, &script.text) == name).count() == 1
    };
    let warn = |(name, meant, line)| {
        let message = format!("`{name}` is not a handler, so nothing calls it; did you mean `{meant}`?");
        Problem::warning(&script.file, message).on_line(line)
    };
    declared.filter(|(name, ..)| is_unused(name)).map(warn).collect()
}
