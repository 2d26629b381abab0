//! What to call a key on the screen.

use std::collections::BTreeMap;

/// The keys whose names are not what they type on a US keyboard.
const PUNCTUATION: [(&str, char); 11] = [
    ("Minus", '-'),
    ("Equal", '='),
    ("BracketLeft", '['),
    ("BracketRight", ']'),
    ("Semicolon", ';'),
    ("Quote", '\''),
    ("Backquote", '`'),
    ("Backslash", '\\'),
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
];
/// Keyboards for other scripts are marked with the US letters too.
const LAST_LATIN: char = '\u{24f}';

/// Bindings name a key by its place on a US keyboard, so that the same fingers move everywhere. This knows what the
/// player's own keyboard has printed there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyMarks(BTreeMap<String, String>);

impl KeyMarks {
    /// Notes what a key types without Shift. Digits are left alone, since every layout prints them in the same places.
    pub fn learn(&mut self, key: &str, typed: char) {
        let usual = match key.as_bytes() {
            &[letter @ b'A'..=b'Z'] => char::from(letter),
            _ if let Some(&(_, sign)) = PUNCTUATION.iter().find(|(name, _)| *name == key) => sign,
            _ => return,
        };
        let capital = typed.to_uppercase().next().filter(|it| typed.to_uppercase().len() == 1 && *it <= LAST_LATIN);
        let mark = capital.unwrap_or(typed);
        if mark == usual || mark > LAST_LATIN || mark.is_control() || mark.is_whitespace() {
            self.0.remove(key);
        } else {
            self.0.insert(key.to_owned(), mark.into());
        }
    }

    /// What is printed on the key of this name, or else the name.
    pub fn of<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or(key, String::as_str)
    }
}
