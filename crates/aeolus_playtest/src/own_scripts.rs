//! What a game's own scripts may do, judged by their words. It errs on the side of "may".

use aeolus_level::{Level, Object, ScriptFile, fold, luau};
use std::collections::{BTreeMap, BTreeSet};

/// A larger number in a script is not taken for a delay.
const LONGEST_DELAY_S: f32 = 300.0;
/// No file has this name.
const STORY: &str = "/";
const CHANGING_WORDS: [&str; 12] =
    ["attach", "destroy", "detach", "fire", "impulse", "loop", "play", "send", "spawn", "stop", "teleport", "velocity"];

/// One script, with all that it requires.
#[derive(Clone, Default)]
pub struct OwnScript {
    words: BTreeSet<String>,
    /// The names in its strings, and in the properties of the objects that run it, folded.
    names: BTreeSet<String>,
    /// The objects, by their variables, whose place it sets.
    placed: BTreeSet<String>,
    gives_items: bool,
    largest_number: f32,
}

/// Those that one level runs, by name.
#[derive(Default)]
pub struct OwnScripts(BTreeMap<String, OwnScript>);

/// The names in a list with commas between, folded.
pub fn names_in(list: &str) -> impl Iterator<Item = String> {
    list.split([',', ';']).map(|name| fold(name.trim())).filter(|name| !name.is_empty())
}

impl OwnScript {
    fn read(source: &str) -> Self {
        let tokens = luau::tokens(source);
        let texts = tokens.iter().map(|token| source[luau::span(token)].trim());
        let texts: Vec<&str> = texts.filter(|text| !text.is_empty() && !text.starts_with("--")).collect();
        let mut script = Self::default();
        for (at, &text) in texts.iter().enumerate() {
            if text.starts_with(['"', '\'', '`']) {
                script.names.extend(names_in(text.trim_matches(['"', '\'', '`', '{'])));
            } else if let Ok(number @ ..=LONGEST_DELAY_S) = text.parse::<f32>() {
                script.largest_number = script.largest_number.max(number);
            } else {
                script.words.insert(text.to_owned());
            }
            if let [object, ".", "position" | "rotation" | "facing", "=" | "+=" | "-=", ..] = texts[at..] {
                script.placed.insert(object.to_owned());
            }
            script.gives_items |= text == "items" && assigns_something(&texts[at + 1..]);
        }
        script
    }

    fn take_in(&mut self, module: &Self) {
        self.words.extend(module.words.iter().cloned());
        self.names.extend(module.names.iter().cloned());
        self.placed.extend(module.placed.iter().cloned());
        self.gives_items |= module.gives_items;
        self.largest_number = self.largest_number.max(module.largest_number);
    }

    pub fn says(&self, words: &[&str]) -> bool {
        words.iter().any(|&word| self.words.contains(word))
    }

    pub fn ends_the_level(&self) -> bool {
        self.says(&["win", "load_level", "end_level"])
    }

    /// Whether it may move, make or remove anything.
    pub fn changes_things(&self) -> bool {
        !self.placed.is_empty() || self.says(&CHANGING_WORDS)
    }

    /// Whether it names an object that it does not run on, and may do something to it.
    pub fn may_change(&self, object: &Object) -> bool {
        self.changes_things() && object.names().any(|name| self.names(&name))
    }

    pub fn hurts(&self) -> bool {
        self.says(&["damage", "health", "explode", "lose"])
    }

    fn names(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

/// Whether these tokens, which follow a table's name, set it or one of its fields to anything but nothing.
fn assigns_something(tokens: &[&str]) -> bool {
    let rest = match tokens {
        [".", _, rest @ ..] => rest,
        ["[", ..] => tokens.iter().position(|&it| it == "]").map_or(&[][..], |end| &tokens[end + 1..]),
        _ => tokens,
    };
    match rest {
        ["=", "nil" | "0" | "false", ..] | ["=", "{", "}", ..] => false,
        ["=", "game", ".", "state", ".", "items", ..] => false,
        _ => matches!(rest, ["=" | "+=", ..]),
    }
}

impl OwnScripts {
    pub fn of(level: &Level) -> Self {
        let own = level.scripts.iter().filter(|script| !script.is_built_in() && !script.is_conversation());
        let texts: BTreeMap<&str, OwnScript> = own.map(|it| (&*it.name, OwnScript::read(&it.text))).collect();
        let mut scripts = BTreeMap::new();
        for object in &level.objects {
            let spawned = object.properties.text("spawns").map(ScriptFile::name_of);
            for name in object.script.iter().chain(&spawned).filter(|name| texts.contains_key(name.as_str())) {
                let script = scripts.entry(name.clone()).or_insert_with(|| with_modules(name, &texts));
                let lists = object.properties.iter().filter_map(|(property, _)| object.properties.text(property));
                script.names.extend(lists.flat_map(names_in));
            }
        }
        scripts.extend(story(level).map(|script| (STORY.to_owned(), script)));
        Self(scripts)
    }

    pub fn run_by(&self, object: &Object) -> Option<&OwnScript> {
        let own = object.script.as_ref().and_then(|name| self.0.get(name));
        own.or_else(|| self.0.get(STORY).filter(|_| object.properties.text("talk").is_some()))
    }

    pub fn any(&self, is_so: impl Fn(&OwnScript) -> bool) -> bool {
        self.0.values().any(is_so)
    }

    /// Whether the script of `object` has the name of `other` in it.
    pub fn mentions(&self, object: &Object, other: &Object) -> bool {
        self.run_by(object).is_some_and(|script| other.names().any(|name| script.names(&name)))
    }

    pub fn may_change(&self, object: &Object) -> bool {
        self.run_by(object).is_some_and(OwnScript::changes_things) || self.any(|script| script.may_change(object))
    }

    /// `key` is folded.
    pub fn may_give(&self, key: &str) -> bool {
        self.any(|script| script.gives_items || (script.says(&["spawn"]) && script.names(key)))
    }

    /// Whether one may carry the player somewhere, or bring something to them.
    pub fn may_carry(&self) -> bool {
        self.any(|script| {
            script.says(&["teleport", "impulse", "set_player"])
                || (script.says(&["other", "player"]) && script.says(&["velocity", "attach"]))
                || script.placed.iter().any(|object| object != "self")
        })
    }

    /// How long one may let pass before it does something.
    pub fn longest_delay_s(&self) -> f32 {
        let timed = self.0.values().filter(|script| script.says(&["wait", "after", "every", "time", "on_tick"]));
        timed.map(|script| script.largest_number).fold(0.0, f32::max)
    }
}

/// All that the level's conversations and the game's items may do, as one script.
fn story(level: &Level) -> Option<OwnScript> {
    let talks = level.objects.iter().any(|object| object.properties.text("talk").is_some());
    let mut script = OwnScript::default();
    for luau in level.scripts.iter().filter(|it| talks && it.is_conversation()).filter_map(|it| it.luau().ok()) {
        script.take_in(&OwnScript::read(&luau));
    }
    script.gives_items = script.says(&["give"]);
    script.names.extend(level.items.iter().filter_map(|item| item.settings.text("opens")).flat_map(names_in));
    script.words.insert("send".to_owned());
    (!script.names.is_empty()).then_some(script)
}

/// A script that a string names may be required, attached or spawned.
fn with_modules(name: &str, texts: &BTreeMap<&str, OwnScript>) -> OwnScript {
    let (mut script, mut read, mut unread) = (OwnScript::default(), BTreeSet::new(), vec![name.to_owned()]);
    while let Some(name) = unread.pop() {
        if let Some(module) = texts.get(&*name).filter(|_| read.insert(name.clone())) {
            script.take_in(module);
            unread.extend(module.names.iter().map(|name| ScriptFile::name_of(name)));
        }
    }
    script
}
