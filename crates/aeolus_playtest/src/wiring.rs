//! What opens what in a level, and how the level is won. Objects are known by their places among the level's.

use crate::own_scripts::{OwnScripts, names_in};
use aeolus_level::{Kind, Level, Object, fold};
use std::collections::{BTreeMap, BTreeSet};

/// Something that waits for a key or a wire.
#[derive(Default)]
pub struct Lock {
    /// Folded.
    pub key: Option<String>,
    /// What is wired to it, or plays its keyframes.
    pub sources: Vec<usize>,
}

pub struct Wiring {
    pub locks: BTreeMap<usize, Lock>,
    pub objectives: Vec<usize>,
    pub exits: Vec<usize>,
    /// Those whose own scripts may win the game or lead to another level.
    pub finishers: Vec<usize>,
    /// The names of keys that the level lacks, and another level has.
    pub carried_keys: BTreeSet<String>,
    by_name: BTreeMap<String, Vec<usize>>,
}

pub fn runs(object: &Object, script: &str) -> bool {
    object.script.as_deref().is_some_and(|own| fold(own) == script)
}

pub fn is_door(object: &Object) -> bool {
    let has_key = object.properties.text("key").is_some() && !runs(object, "chest");
    runs(object, "door") || object.is(Kind::Piece, "Door") || has_key
}

pub fn is_required(objective: &Object) -> bool {
    objective.properties.flag("optional") != Some(true)
}

/// Whether the designer has told the bots to leave it out.
pub fn is_exempt(object: &Object) -> bool {
    object.properties.flag("playtest") == Some(false)
}

impl Wiring {
    pub fn of(level: &Level, scripts: &OwnScripts, other_levels: &[&Level]) -> Self {
        let objects = || level.objects.iter().enumerate();
        let those = |is_so: &dyn Fn(&Object) -> bool| objects().filter(|it| is_so(it.1)).map(|it| it.0).collect();
        let mut wiring = Self {
            locks: BTreeMap::new(),
            objectives: those(&|it| it.kind == Kind::Objective && runs(it, "objective")),
            exits: those(&|it| it.kind == Kind::Trigger && runs(it, "exit")),
            finishers: those(&|it| scripts.run_by(it).is_some_and(|script| script.ends_the_level())),
            carried_keys: BTreeSet::new(),
            by_name: BTreeMap::new(),
        };
        for (index, object) in objects() {
            for name in BTreeSet::from_iter(object.names()) {
                wiring.by_name.entry(name).or_default().push(index);
            }
        }
        for (index, object) in objects() {
            let wires = object.properties.text("opens").filter(|_| object.script.is_some());
            let targets: Vec<usize> = wires.into_iter().chain(object.plays()).flat_map(|it| wiring.named(it)).collect();
            for target in targets {
                wiring.locks.entry(target).or_default().sources.push(index);
            }
            if let Some(key) = object.properties.text("key").map(fold).filter(|_| object.script.is_some()) {
                let has_it = |level: &&Level| level.objects.iter().any(|it| it.answers_to(&key));
                if !has_it(&level) && other_levels.iter().any(has_it) {
                    wiring.carried_keys.insert(key.clone());
                }
                wiring.locks.entry(index).or_default().key = Some(key);
            }
        }
        wiring
    }

    /// All that a list of names, with commas between, stands for.
    pub fn named(&self, list: &str) -> BTreeSet<usize> {
        names_in(list).flat_map(|name| self.by_name.get(&name)).flatten().copied().collect()
    }

    pub fn targets(&self, objective: &Object) -> BTreeSet<usize> {
        self.named(objective.properties.text("target").unwrap_or(""))
    }

    /// Its keys and the sources of its wires.
    pub fn openers(&self, lock: &Lock) -> Vec<usize> {
        lock.key.iter().flat_map(|key| self.named(key)).chain(lock.sources.iter().copied()).collect()
    }

    /// Whether the level has any way to be won. A sandbox has none.
    pub fn has_an_end(&self, level: &Level) -> bool {
        !self.exits.is_empty()
            || !self.finishers.is_empty()
            || self.objectives.iter().any(|&index| is_required(&level.objects[index]))
    }
}
