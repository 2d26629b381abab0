//! An XML element, and the properties that it sets.

use crate::base::{Origin, Problem, Properties, Value};
use std::collections::BTreeMap;

/// An element, with its tag and the names of its attributes in lower case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// What is directly in it, without its children.
    pub text: String,
    pub origin: Origin,
    /// Its opening and closing tag as typed, for when it is part of a sentence.
    pub(super) markup: [String; 2],
    /// How many bytes of its parent's `text` come before it.
    pub(super) offset: usize,
}

impl Element {
    /// An element with no tag round `children`.
    pub fn wrapping(mut children: Vec<Self>, file: &str) -> Self {
        children.iter_mut().for_each(|child| child.offset = 0);
        Self { children, origin: Origin { file: file.into(), line: 1 }, ..Self::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.0 == name).map(|attribute| attribute.1.trim())
    }

    pub fn name(&self) -> Option<&str> {
        self.attribute("name").or(self.attribute("id"))
    }

    /// Whether it says that it is in the vocabulary of some standard or program.
    pub fn has_namespace(&self) -> bool {
        self.markup[0].contains("xmlns=")
    }

    pub fn has_text(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// All that is in it as it was typed, with any tags.
    pub fn inner_text(&self) -> String {
        let (mut typed, mut copied) = (String::new(), 0);
        for child in &self.children {
            let [opening, closing] = &child.markup;
            typed.extend([&self.text[copied..child.offset], opening, &child.inner_text(), closing]);
            copied = child.offset;
        }
        typed + &self.text[copied..]
    }

    /// Its children, and its attributes other than its name. A child given twice becomes a list.
    pub fn properties(&self) -> Properties {
        let mut properties = Properties::default();
        for (name, text) in self.attributes.iter().filter(|attribute| !matches!(&*attribute.0, "name" | "id")) {
            properties.set_from_text(name, text, Some(self.origin.clone()));
        }
        let mut by_tag: BTreeMap<&str, Vec<&Self>> = BTreeMap::new();
        self.children.iter().for_each(|child| by_tag.entry(&child.tag).or_default().push(child));
        for (tag, same) in by_tag {
            let (guess, typed) = match same[..] {
                [only] => (only.guess(), only.typed()),
                _ => {
                    let typed: Option<Vec<Value>> = same.iter().map(|child| child.typed()).collect();
                    (Value::List(same.iter().map(|child| child.guess()).collect()), typed.map(Value::List))
                }
            };
            properties.set_guess(tag, guess, typed, Some(same[0].origin.clone()));
        }
        properties
    }

    /// Its value as text. `None` if it has nothing but attributes.
    fn typed(&self) -> Option<Value> {
        let text = match &self.attributes[..] {
            [(name, text)] if name == "value" && self.children.is_empty() => text.clone(),
            [_, ..] if self.children.is_empty() && !self.has_text() => return None,
            _ => self.inner_text(),
        };
        Some(Value::Text(text.trim().to_owned()))
    }

    /// What a script is given, if no setting has its name.
    fn guess(&self) -> Value {
        match self.typed() {
            Some(Value::Text(text)) if self.children.is_empty() || self.has_text() => Value::guess(&text),
            _ => {
                let mut fields: BTreeMap<String, Value> =
                    self.properties().iter().map(|(name, value)| (name.to_owned(), value.clone())).collect();
                fields.extend(self.name().map(|name| ("name".to_owned(), Value::Text(name.to_owned()))));
                Value::Table(fields)
            }
        }
    }

    pub fn warning(&self, message: impl Into<String>) -> Problem {
        self.origin.warning(message)
    }
}
