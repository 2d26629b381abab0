//! The rows that rebind actions.

use super::{Press, Row};
use crate::key_marks::KeyMarks;
use aeolus_level::{Action, Level, Preferences, When, words_of};

/// The built-in actions, as a player would look for them.
const ORDER: &str = "move_forward move_back move_left move_right jump sprint crouch cover aim fire heavy dodge lock_on use next_weapon \
    previous_weapon shoulder recenter throttle_up throttle_down yaw_left yaw_right flare skip";

/// One for fighting may borrow from any but these.
const NEEDED_IN_FIGHTS: [&str; 6] = ["move_forward", "move_back", "move_left", "move_right", "fire", "aim"];

pub fn in_order(level: &Level) -> Vec<Action> {
    let mut actions = level.bindings.clone();
    actions.retain(|action| action.when != When::Fighting || level.has_melee());
    actions.sort_by_key(|action| ORDER.split_whitespace().position(|name| name == action.name).unwrap_or(usize::MAX));
    [actions, level.actions.clone()].concat()
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

fn label(action: &Action) -> String {
    capitalised(&action.name.replace('_', " "))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let spelled = |name: &str| {
        if name.len() > 3 && !name.starts_with("Numpad") {
            capitalised(&words_of(name).join(" "))
        } else {
            name.to_owned()
        }
    };
    Some(names.map(spelled).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

pub fn row(action: &Action, marks: &KeyMarks) -> Row {
    let lists =
        [listed(action.keys.iter().map(|key| marks.of(key))), listed(action.buttons.iter().map(String::as_str))];
    Row { label: label(action), values: lists.map(|list| list.unwrap_or("–".to_owned())).into(), ..Row::default() }
}

/// Another action that had it gets this one's old key or button, if it would be left with none.
/// Returns what to tell the player.
pub fn bind(
    name: &str,
    press: &Press,
    level: &Level,
    preferences: &mut Preferences,
    marks: &KeyMarks,
) -> Result<String, String> {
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
            || (bound.when == When::Fighting && NEEDED_IN_FIGHTS.contains(&&*other.name))
    };
    let mut notes = Vec::new();
    for other in actions.iter().filter(|other| other.name != name && list(other).contains(new)).filter(clashes) {
        let mut left: Vec<String> = list(other).into_iter().filter(|it| it != new).collect();
        left.extend(list(bound).into_iter().find(|old| old != new).filter(|_| left.is_empty()));
        set(&other.name, &left)?;
        let named = listed(left.iter().map(|name| if is_key { marks.of(name) } else { name }));
        notes.push(format!("{} is now {}.", label(other), named.as_deref().unwrap_or("unbound")));
    }
    Ok(notes.join("  "))
}
