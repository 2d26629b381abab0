//! A tutorial's steps, and the lines that are spoken.

use super::Object;
use crate::base::{Kind, Value, fold};
use std::collections::BTreeMap;

const LONGEST_NAME_BYTES: usize = 100;

pub(crate) type Step = BTreeMap<String, Value>;

pub(crate) fn steps_of(object: &Object) -> Vec<Step> {
    let Some(Value::List(steps)) = object.properties.get("steps").filter(|_| object.kind == Kind::Tutorial) else {
        return Vec::new();
    };
    steps.iter().filter_map(|step| if let Value::Table(fields) = step { Some(fields.clone()) } else { None }).collect()
}

pub(crate) fn step_field(step: &Step, name: &str) -> Option<String> {
    step.get(name).map(ToString::to_string)
}

/// The name of the sound that speaks `text`, so that a line that is edited is not spoken in its old words.
pub fn voice_of(text: &str) -> String {
    let folded = fold(text);
    let words = folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("_");
    match words.char_indices().find(|it| it.0 >= LONGEST_NAME_BYTES) {
        Some((end, _)) => format!("say_{}_{:08x}", &words[..end], crc32fast::hash(words.as_bytes())),
        None => format!("say_{words}"),
    }
}
