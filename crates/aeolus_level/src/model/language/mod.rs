//! Translations, in gettext's PO files.
//!
//! The game never knows the language: a text is translated as it is shown, by its words. A value in a text is a numbered hole in
//! its entry, such as `{0} wins`, and what fills the hole is translated too.

mod file;
mod phrases;
mod plurals;
mod script_phrases;

pub use file::TranslationFile;
pub use phrases::Phrase;

use super::Level;
use crate::base::fold;
use crate::files::{FONT_EXTENSIONS, FileKind, built_in, extension, stem};
use plurals::PluralRule;
use regex::Regex;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

/// The language that Aeolus is written in.
pub const OWN_LANGUAGE: &str = "en";
/// What fills a hole in one of Aeolus's own texts is a name or a number, so a game's sentence is never taken for one.
const MOST_WORDS_IN_A_HOLE: usize = 3;
const DEEPEST_HOLE: usize = 3;

static HOLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([0-9]{1,2})\}").expect("the pattern is valid"));
/// What scripts put between texts that they show together.
static GAP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\s*\n\s*| {2,}").expect("the pattern is valid"));

/// A game's words and Aeolus's own, in one language. The default one changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    code: String,
    exact: HashMap<String, String>,
    /// Those with the most words first.
    patterns: Vec<Pattern>,
}

#[derive(Clone, Debug)]
struct Pattern {
    /// The words round the holes, and each hole's number.
    pieces: Vec<String>,
    holes: Vec<usize>,
    /// One, or one for each plural form.
    forms: Vec<String>,
    rule: PluralRule,
    is_built_in: bool,
}

/// A language's code as it is compared, such as `pt-br` for `pt_BR.UTF-8`.
pub fn language_code(written: &str) -> String {
    fold(written.split(['.', '@']).next().unwrap_or("")).replace('_', "-")
}

impl Pattern {
    /// What is in each hole, if `text` is one of these.
    fn fillings<'a>(&self, text: &'a str) -> Option<Vec<(usize, &'a str)>> {
        let (first, last) = self.pieces.first().zip(self.pieces.last())?;
        let (mut rest, mut fillings) = (text.strip_prefix(first)?.strip_suffix(last)?, Vec::new());
        for between in &self.pieces[1..self.holes.len()] {
            let (filling, after) = rest.split_once(between)?;
            fillings.push(filling);
            rest = after;
        }
        fillings.push(rest);
        let fits = |it: &&str| {
            !GAP.is_match(it)
                && (!self.is_built_in || (1..=MOST_WORDS_IN_A_HOLE).contains(&it.split_whitespace().count()))
        };
        fillings.iter().all(fits).then(|| self.holes.iter().copied().zip(fillings).collect())
    }
}

impl Translation {
    /// Its language's, in lower case. The default one has none.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// `text` in its language, as far as that has words for it.
    pub fn text(&self, text: &str) -> String {
        if let Some(whole) = self.find(text, 0) {
            return whole;
        }
        let gaps = GAP.find_iter(text).map(|gap| gap.as_str()).chain([""]);
        GAP.split(text).zip(gaps).map(|(part, gap)| self.find(part, 0).unwrap_or(part.to_owned()) + gap).collect()
    }

    fn find(&self, text: &str, depth: usize) -> Option<String> {
        if let Some(known) = self.exact.get(text) {
            return Some(known.clone());
        }
        let mut patterns = self.patterns.iter().filter(|_| depth < DEEPEST_HOLE);
        let (pattern, fillings) = patterns.find_map(|pattern| Some((pattern, pattern.fillings(text)?)))?;
        let filling = |hole: usize| fillings.iter().find(|it| it.0 == hole).map(|it| it.1);
        // English often spells one out, and then that hole is missing.
        let count = filling(0).map_or(1, |it| it.parse().unwrap_or(2));
        let form = pattern.forms.get(pattern.rule.form(count)).or(pattern.forms.first())?;
        let fill = |hole: &regex::Captures| match hole[1].parse().ok().and_then(filling) {
            Some(value) => self.find(value, depth + 1).unwrap_or(value.to_owned()),
            None if &hole[1] == "0" => "1".to_owned(),
            None => hole[0].to_owned(),
        };
        Some(HOLE.replace_all(form, fill).into_owned())
    }

    /// Over what it has already.
    fn add(&mut self, file: &TranslationFile, is_built_in: bool) {
        let rule = file.plural_rule();
        for (sources, forms) in file.translated() {
            for source in sources {
                let holes: Vec<usize> = HOLE.captures_iter(source).filter_map(|it| it[1].parse().ok()).collect();
                let pieces: Vec<String> = HOLE.split(source).map(str::to_owned).collect();
                if holes.is_empty() {
                    let form = forms.get(rule.form(1)).unwrap_or(&forms[0]);
                    self.exact.insert(source.to_owned(), form.replace("{0}", "1"));
                } else if pieces.iter().any(|piece| !piece.trim().is_empty()) {
                    self.patterns.push(Pattern {
                        pieces,
                        holes,
                        forms: forms.clone(),
                        rule: rule.clone(),
                        is_built_in,
                    });
                }
            }
        }
    }
}

impl Level {
    /// The paths of the game's PO files, each of which is named for its language.
    pub fn translation_files(&self) -> impl Iterator<Item = &str> {
        self.context.iter().flat_map(|it| it.plan.catalog.paths()).filter(|path| FileKind::Translation.has(path))
    }

    /// The paths of all the game's fonts, in which letters that the theme's lacks are looked for.
    pub fn font_files(&self) -> impl Iterator<Item = &str> {
        let paths = self.context.iter().flat_map(|it| it.plan.catalog.paths());
        paths.filter(|path| FONT_EXTENSIONS.contains(&&*extension(path)))
    }

    /// The codes of those that the game or Aeolus is translated into, and English.
    pub fn languages(&self) -> BTreeSet<String> {
        let files = self.translation_files().chain(built_in::files("languages", ".po").map(|it| it.0));
        files.map(stem).chain([OWN_LANGUAGE]).map(language_code).collect()
    }

    /// The one of those that is nearest to `wanted`, such as `de` for `de-AT`.
    pub fn nearest_language(&self, wanted: &str) -> Option<String> {
        let (wanted, known) = (language_code(wanted), self.languages());
        let is_kin = |code: &&String| code.split('-').next() == wanted.split('-').next();
        known.get(&wanted).or(known.iter().find(is_kin)).cloned()
    }

    /// For the language that is nearest to `wanted`. A regional one falls back on its whole language, and that on the game's own words.
    pub fn translation(&self, wanted: &str) -> Translation {
        let mut translation =
            Translation { code: self.nearest_language(wanted).unwrap_or_default(), ..Translation::default() };
        let own = translation.code.clone();
        let codes = BTreeSet::from([own.split('-').next().unwrap_or(""), &own]);
        codes.iter().filter_map(|code| TranslationFile::built_in(code)).for_each(|file| translation.add(&file, true));
        for code in codes {
            let paths = self.translation_files().filter(|path| language_code(stem(path)) == code);
            let files = paths.filter_map(|path| TranslationFile::parse(path, &self.read_file(path).ok()?).ok());
            files.for_each(|file| translation.add(&file, false));
        }
        translation.patterns.reverse();
        translation.patterns.sort_by_key(|it| std::cmp::Reverse(it.pieces.concat().len()));
        translation
    }
}
