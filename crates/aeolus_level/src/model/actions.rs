//! What each key and button does: the built-in actions, and those that a game defines for its scripts.

use crate::base::{Problems, Properties, fold};
use crate::schema::{self, Definitions, Subject, device_names};

/// The most actions that a game may define.
const MOST_ACTIONS: usize = 24;

/// Something that the player can press.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// In lower case.
    pub name: String,
    /// A capital letter, a digit, a W3C key code such as `ArrowUp`, or a name such as `Shift`,
    /// `MouseLeft` or `WheelUp`. Keys go by their place on a US keyboard.
    pub keys: Vec<String>,
    /// By their names on an Xbox pad, such as `A`, `RT` or `Up`.
    pub buttons: Vec<String>,
    /// When it counts.
    pub when: When,
}

/// When an [`Action`] counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum When {
    /// On foot and in the air.
    #[default]
    Always,
    /// Out of the helicopter.
    Walking,
    /// In it.
    Flying,
    /// Out of it, with a melee weapon in hand.
    Fighting,
}

impl Action {
    /// The actions that every game has, as they are bound unless it says otherwise.
    pub fn built_in() -> Vec<Self> {
        read_actions(&Definitions::built_in(), &mut Problems::default()).0
    }

    /// Takes what checked `properties` give. A list with a fault in it changes nothing.
    pub(crate) fn take(&mut self, properties: &Properties, problems: &mut Problems) {
        for (name, list) in device_names::read_bindings(properties, problems) {
            match name {
                "key" => self.keys = list,
                _ => self.buttons = list,
            }
        }
        self.when = match properties.text("when") {
            Some("walking") => When::Walking,
            Some("flying") => When::Flying,
            Some("fighting") => When::Fighting,
            Some(_) => When::Always,
            None => self.when,
        };
    }
}

/// The built-in actions and then the game's own, each in order of name.
pub(crate) fn read_actions(definitions: &Definitions, problems: &mut Problems) -> (Vec<Action>, Vec<Action>) {
    let (mut built_in, mut own) = (Vec::new(), Vec::new());
    for (name, origin) in definitions.origins(Subject::Action) {
        let mut layers = definitions.layers(Subject::Action, name, problems);
        // A game may have a dodge of its own, with no melee. One that says `fighting` rebinds ours.
        let is_for_fights = |layer: &Properties| layer.text("when").is_some_and(|it| fold(it) == "fighting");
        let is_replaced = origin.is_built_in()
            && layers.len() > 1
            && is_for_fights(&layers[0])
            && !layers[1..].iter().any(is_for_fights);
        layers.drain(..usize::from(is_replaced));
        let is_built_in = origin.is_built_in() && !is_replaced;
        if !is_built_in && own.len() == MOST_ACTIONS {
            let message = format!("`{name}` is over the limit of {MOST_ACTIONS} actions, and is not used; remove some");
            problems.add(origin.warning(message));
            continue;
        }
        let mut action = Action { name: fold(name), ..Action::default() };
        for layer in layers {
            action.take(&schema::check_strictly(&layer, schema::ACTION, &origin.file, problems), problems);
        }
        if is_built_in { &mut built_in } else { &mut own }.push(action);
    }
    (built_in, own)
}
