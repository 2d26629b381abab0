//! Named values, with where and how each was written.

use super::{Problem, Value, fold, names_in};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The file and line on which a property was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Origin {
    pub file: Arc<str>,
    pub line: u32,
}

impl Origin {
    pub const BUILT_IN_FILE: &str = "(built in)";

    pub fn built_in() -> Self {
        Self { file: Self::BUILT_IN_FILE.into(), line: 1 }
    }

    pub fn is_built_in(&self) -> bool {
        &*self.file == Self::BUILT_IN_FILE
    }

    pub fn warning(&self, message: impl Into<String>) -> Problem {
        Problem::warning(&*self.file, message).on_line(self.line)
    }
}

/// Named values, from an editor's custom properties and from XML. Names are in lower case.
///
/// Those that Aeolus itself reads have been checked and given their proper type; one that failed
/// the check was reported and left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Arc<BTreeMap<String, Entry>>);

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    value: Value,
    /// The text of which `value` is only a guess, or a list of texts. A setting reads this by its own type.
    written: Option<Box<Value>>,
    origin: Option<Origin>,
}

impl Properties {
    /// The value of `name`, which must be in lower case.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).map(|entry| &entry.value)
    }

    /// The XML file that set it, or `None` if it was set in the editor or not at all.
    pub fn file_of(&self, name: &str) -> Option<&str> {
        self.origin(name).map(|origin| &*origin.file)
    }

    /// The value, if it is a number.
    pub fn number(&self, name: &str) -> Option<f32> {
        if let Value::Number(number) = self.get(name)? { Some(*number as f32) } else { None }
    }

    /// The value, if it can be read as a switch.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name)?.as_bool()
    }

    /// The value, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// The names that it lists, with commas between.
    pub(crate) fn names(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        names_in(self.text(name).unwrap_or(""))
    }

    /// The value in linear light, if it can be read as a colour.
    pub fn color(&self, name: &str) -> Option<Vec3> {
        self.get(name)?.as_color()
    }

    /// Sets a value. The name may be in any letter case.
    pub fn set(&mut self, name: &str, value: Value) {
        self.set_from(name, value, None);
    }

    /// Every name and value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, entry)| (name.as_str(), &entry.value))
    }

    /// Takes the values of `top` in place of these.
    pub fn overlay(&mut self, top: &Self) {
        if self.is_empty() {
            self.0 = top.0.clone();
        } else if !top.is_empty() {
            Arc::make_mut(&mut self.0).extend(top.0.iter().map(|(name, entry)| (name.clone(), entry.clone())));
        }
    }

    pub(crate) fn set_from(&mut self, name: &str, value: Value, origin: Option<Origin>) {
        self.set_guess(name, value, None, origin);
    }

    /// Sets a value that came as text with no type.
    pub(crate) fn set_from_text(&mut self, name: &str, text: &str, origin: Option<Origin>) {
        self.set_guess(name, Value::guess(text), Some(Value::Text(text.trim().to_owned())), origin);
    }

    pub(crate) fn set_guess(&mut self, name: &str, value: Value, written: Option<Value>, origin: Option<Origin>) {
        Arc::make_mut(&mut self.0).insert(fold(name), Entry { value, written: written.map(Box::new), origin });
    }

    /// The value as its author gave it, with nothing guessed.
    pub(crate) fn as_written(&self, name: &str) -> Option<&Value> {
        self.0.get(name).map(|entry| entry.written.as_deref().unwrap_or(&entry.value))
    }

    pub(crate) fn origin(&self, name: &str) -> Option<&Origin> {
        self.0.get(name)?.origin.as_ref()
    }

    pub(crate) fn remove(&mut self, name: &str) {
        if self.0.contains_key(name) {
            Arc::make_mut(&mut self.0).remove(name);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl serde::Serialize for Properties {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
