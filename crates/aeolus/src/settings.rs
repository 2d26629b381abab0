//! `aeolus settings`.

use crate::arguments::Settings;
use crate::{Failed, tell};
use aeolus_level::{Action, Preferences, Problem, When, fold, suggestion};
use std::io::Write;
use std::path::PathBuf;

/// Where the player's own settings are kept, if the system has a place for them.
pub fn file() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.config_dir().join("aeolus").join("settings.xml"))
}

pub fn settings(arguments: &Settings) -> Result<(), Failed> {
    let path =
        file().ok_or_else(|| Problem::error("settings.xml", "there is no home folder to keep it in; set HOME"))?;
    let path = Preferences::file_of_player(&path, arguments.player);
    let (mut preferences, problems) = Preferences::load(&path);
    problems.iter().for_each(tell);
    match (&arguments.name, &arguments.value) {
        (None, _) if arguments.reset => preferences = Preferences::default(),
        (None, _) => {
            _ = write!(std::io::stdout(), "{}\n\n{}", path.display(), listing(&preferences));
            return Ok(());
        }
        (Some(name), Some(value)) => {
            preferences.set(name, value).unwrap_or_else(|fix| Settings::refuse(&fix_for(name, fix)))
        }
        (Some(name), None) => bind(&mut preferences, name, arguments),
    }
    let name = path.display().to_string();
    let kept = preferences
        .save(&path)
        .map_err(|error| Problem::error(&name, format!("the file cannot be written ({error}); check its folder")))?;
    if let Some(kept) = kept {
        tell(format_args!("The file as it was is kept as {}", kept.display()));
    }
    tell(format_args!("Saved {name}"));
    Ok(())
}

fn fix_for(name: &str, fix: String) -> String {
    let is_action = Action::built_in().iter().any(|action| action.name == fold(name));
    if is_action { format!("`{name}` is an action; bind it with `--key` or `--button`") } else { fix }
}

fn bind(preferences: &mut Preferences, name: &str, arguments: &Settings) {
    if arguments.key.is_none() && arguments.button.is_none() {
        Settings::refuse("give a setting its value, or an action its `--key` or `--button`");
    }
    let (name, built_in) = (fold(name), Action::built_in());
    preferences
        .bind(&name, arguments.key.as_deref(), arguments.button.as_deref())
        .unwrap_or_else(|fix| Settings::refuse(&fix));
    let actions: Vec<Action> = built_in.iter().map(|action| preferences.rebound(action)).collect();
    let Some(bound) = actions.iter().find(|action| action.name == name) else {
        let meant = suggestion(&name, built_in.iter().map(|action| &*action.name));
        let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        return tell(format_args!(
            "warning: `{name}` is not built in, so it counts only in a game that defines it{hint}"
        ));
    };
    let meets = |other: &&Action| {
        other.name != name && (other.when == bound.when || [other.when, bound.when].contains(&When::Always))
    };
    for other in actions.iter().filter(meets) {
        let keys = bound.keys.iter().filter(|key| arguments.key.is_some() && other.keys.contains(key));
        let buttons = bound.buttons.iter().filter(|it| arguments.button.is_some() && other.buttons.contains(it));
        keys.chain(buttons).for_each(|shared| tell(format_args!("warning: {shared} is also `{}`", other.name)));
    }
}

fn listing(preferences: &Preferences) -> String {
    let mut actions = Action::built_in();
    for name in preferences.bound_actions() {
        if actions.iter().all(|action| action.name != name) {
            actions.push_mut(Action::default()).name = name.to_owned();
        }
    }
    let values = preferences.values().into_iter().map(|(name, value)| format!("{name:<19}{value}\n"));
    let row =
        |name: &str, keys: &str, buttons: &str| format!("{name:<19}{keys:<24}{buttons}").trim_end().to_owned() + "\n";
    let bindings = actions.iter().map(|action| preferences.rebound(action)).map(|action| {
        row(&action.name.escape_debug().to_string(), &action.keys.join(", "), &action.buttons.join(", "))
    });
    values.chain(["\n".to_owned(), row("action", "--key", "--button")]).chain(bindings).collect()
}
