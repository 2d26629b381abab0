//! The rows that rebind actions.

use super::{Press, Row};
use aeolus_level::{Action, Level, Preferences, When, words_of};

/// The built-in actions, as a player would look for them.
const ORDER: &str = "move_forward move_back move_left move_right jump sprint crouch cover aim fire use next_weapon \
    previous_weapon shoulder recenter throttle_up throttle_down yaw_left yaw_right flare skip";

pub fn in_order(level: &Level) -> Vec<Action> {
    let mut actions = level.bindings.clone();
    actions.sort_by_key(|action| ORDER.split_whitespace().position(|name| name == action.name).unwrap_or(usize::MAX));
    [actions, level.actions.clone()].concat()
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

fn label(action: &Action) -> String {
    capitalised(&action.name.replace('_', " "))
}

pub fn row(action: &Action) -> Row {
    let spelled = |name: &String| {
        if name.len() > 3 && !name.starts_with("Numpad") {
            capitalised(&words_of(name).join(" "))
        } else {
            name.clone()
        }
    };
    let list = |names: &[String]| {
        if names.is_empty() { "–".to_owned() } else { names.iter().map(spelled).collect::<Vec<_>>().join(", ") }
    };
    Row { label: label(action), values: vec![list(&action.keys), list(&action.buttons)], share: None }
}

/// Another action that had it gets this one's old key or button, if it would be left with none.
/// Returns what to tell the player.
pub fn bind(name: &str, press: &Press, level: &Level, preferences: &mut Preferences) -> Result<String, String> {
    let (Press::Key(new) | Press::Button(new)) = press;
    let is_key = matches!(press, Press::Key(_));
    let list = |action: &Action| if is_key { action.keys.clone() } else { action.buttons.clone() };
    let actions: Vec<Action> = in_order(level).iter().map(|action| preferences.rebound(action)).collect();
    let mut set = |name: &str, list: &[String]| {
        let list = if list.is_empty() { "none".to_owned() } else { list.join(", ") };
        preferences.bind(name, is_key.then_some(&list), (!is_key).then_some(&list))
    };
    let Some(bound) = actions.iter().find(|action| action.name == name) else { return Ok(String::new()) };
    set(name, std::slice::from_ref(new))
        .map_err(|_| format!("{new} cannot be used. Press another, or Esc to cancel."))?;
    // One for flying alone may borrow from one for both, which keeps it on foot.
    let clashes = |other: &&Action| {
        other.when == bound.when
            || bound.when == When::Always
            || (other.when == When::Always && bound.when == When::Walking)
    };
    let mut notes = Vec::new();
    for other in actions.iter().filter(|other| other.name != name && list(other).contains(new)).filter(clashes) {
        let mut left: Vec<String> = list(other).into_iter().filter(|it| it != new).collect();
        left.extend(list(bound).into_iter().find(|old| old != new).filter(|_| left.is_empty()));
        set(&other.name, &left)?;
        notes.push(format!(
            "{} is now {}.",
            label(other),
            if left.is_empty() { "unbound".to_owned() } else { left.join(", ") }
        ));
    }
    Ok(notes.join(" "))
}
