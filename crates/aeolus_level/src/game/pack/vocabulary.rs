//! Names that a script builds, and whether a file's name could be one.

use crate::base::fold;
use crate::files::{FileKind, stem};
use std::collections::BTreeSet;
use std::fmt;

/// With fewer letters of its own, a template says nothing about a name.
const LEAST_TELLING_LETTERS: usize = 2;
const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];

/// Folded pieces of text, with something unknown between each two: `"tree_" .. kind` is `["tree_", ""]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Template(Vec<String>);

impl Template {
    pub fn new<T: AsRef<str>>(pieces: impl IntoIterator<Item = T>) -> Self {
        Self(pieces.into_iter().map(|piece| fold(piece.as_ref())).collect())
    }

    /// A name that is written out.
    pub fn exactly(name: &str) -> Self {
        Self::new([name])
    }

    /// Any name at all, as a variable holds.
    pub fn unknown() -> Self {
        Self::new(["", ""])
    }

    pub fn pieces(&self) -> &[String] {
        &self.0
    }

    /// The name, if it is written out.
    pub fn exact(&self) -> Option<&str> {
        if let [only] = &self.0[..] { Some(only) } else { None }
    }

    /// Without its folders and its extension, since a file is found by its stem.
    pub fn of_stem(&self) -> Self {
        let first = self.0.iter().rposition(|piece| piece.contains(['/', '\\'])).unwrap_or(0);
        let mut pieces: Vec<&str> =
            self.0[first..].iter().map(|it| it.rsplit(['/', '\\']).next().unwrap_or("")).collect();
        if let Some(last) = pieces.last_mut().filter(|last| FileKind::of(last).is_some()) {
            *last = stem(last);
        }
        Self::new(pieces)
    }

    pub fn is_telling(&self) -> bool {
        self.0.iter().flat_map(|piece| piece.chars()).filter(|it| it.is_alphanumeric()).count() >= LEAST_TELLING_LETTERS
    }

    /// `name` is folded.
    pub fn matches(&self, name: &str) -> bool {
        let [first, middle @ .., last] = &self.0[..] else { return self.exact() == Some(name) };
        let between = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        between.and_then(|rest| middle.iter().try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
    }
}

impl fmt::Display for Template {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.join("*"))
    }
}

/// All that a variable could hold: the strings in a game's scripts, and its objects' names and properties.
#[derive(Default)]
pub(super) struct Vocabulary {
    words: BTreeSet<String>,
    /// Starts and ends of names, such as `tree_`, that a script joins to something.
    affixes: BTreeSet<Template>,
}

impl Vocabulary {
    pub fn size(&self) -> usize {
        self.words.len() + self.affixes.len()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// Adds a text, and its items if it is a list.
    pub fn add_text(&mut self, text: &str) {
        for item in text.split([',', ';', '|']).chain([text]) {
            self.words.extend(Template::exactly(item).of_stem().0.into_iter().filter(|word| !word.is_empty()));
        }
    }

    /// Only what ends in a separator counts, or `count .. "th"` would take in every `path`.
    pub fn add_affix(&mut self, template: &Template) {
        let template = template.of_stem();
        let [first, .., last] = template.pieces() else { return };
        if template.is_telling() && (first.ends_with(SEPARATORS) || last.starts_with(SEPARATORS)) {
            self.affixes.insert(template);
        }
    }

    /// Whether `template` could give the folded `name`.
    pub fn could_give(&self, template: &Template, name: &str) -> bool {
        template.matches(name) && (template.exact().is_some() || template.is_telling() || self.could_spell(name))
    }

    /// From an affix, or from words with nothing but numbers and separators between.
    fn could_spell(&self, name: &str) -> bool {
        // For each length of the name's start that can be spelt: whether that took a word.
        let mut spelt: Vec<Option<bool>> = vec![None; name.len() + 1];
        spelt[0] = Some(false);
        for (start, letter) in name.char_indices() {
            let Some(has_word) = spelt[start] else { continue };
            if letter.is_ascii_digit() || SEPARATORS.contains(&letter) {
                spelt[start + 1] = spelt[start + 1].max(Some(has_word));
            }
            for end in (start + 1..=name.len()).filter(|&end| name.is_char_boundary(end)) {
                let word = &name[start..end];
                // A lone digit is a word of most games, and would spell every photograph's name.
                let counts = word.len() == name.len() || word.contains(char::is_alphabetic);
                if counts && self.words.contains(word) {
                    spelt[end] = Some(true);
                }
            }
        }
        spelt[name.len()] == Some(true) || self.affixes.iter().any(|affix| affix.matches(name))
    }
}
