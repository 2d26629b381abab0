//! One PO file: reading it, bringing it up to date, and finding what it lacks.

use super::plurals::{PluralRule, usual_header};
use super::{HOLE, OWN_LANGUAGE, Phrase, language_code};
use crate::base::{Problem, decode_text, excerpt};
use crate::files::{built_in, stem};
use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions, parse_po, stringify_po};
use std::collections::{BTreeSet, HashMap, HashSet};

const LARGEST_BYTES: usize = 32 << 20;
const MOST_LISTED: usize = 50;
const PLURAL_FORMS: &str = "Plural-Forms";
const FUZZY: &str = "fuzzy";
/// The translation of this is the language's name for itself.
const LANGUAGE_NAME: &str = "English";

/// The texts of a game in one language, as a translator edits them.
#[derive(Clone, Debug)]
pub struct TranslationFile {
    path: String,
    po: PoFile,
}

fn is_done(item: &PoItem) -> bool {
    let is_whole = item.msgstr.first().is_some() && item.msgstr.iter().all(|form| !form.is_empty());
    is_whole && !item.obsolete && item.flags.iter().all(|flag| flag != FUZZY)
}

impl TranslationFile {
    /// One with no text yet, for the language that `path` is named for.
    pub fn new(path: &str) -> Self {
        let (code, plurals) = (stem(path), usual_header(&language_code(stem(path))));
        let headers = [
            ("Language", code),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=UTF-8"),
            ("Content-Transfer-Encoding", "8bit"),
            (PLURAL_FORMS, &plurals),
        ];
        let headers = headers.map(|(key, value)| Header { key: key.to_owned(), value: value.to_owned() }).into();
        Self { path: path.to_owned(), po: PoFile { headers, ..PoFile::default() } }
    }

    /// Reads the contents of the file at `path`.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > LARGEST_BYTES {
            return Err(Problem::error(path, "the translation is over the limit of 32 MiB; split it in two folders"));
        }
        let po = parse_po(&decode_text(bytes)).map_err(|error| {
            let fix =
                "write each entry as `msgid \"Hello\"` and then `msgstr \"Hallo\"`, with `\\\"` for a quote inside";
            let message = format!("the translation cannot be read ({}); {fix}", error.message());
            Problem::error(path, message).on_line(error.position().map(|it| it.line() as u32))
        })?;
        let mut file = Self::new(path);
        // The text is written back as UTF-8, whatever it was.
        file.po.headers.retain(|usual| usual.key == "Content-Type" || po.headers.iter().all(|it| it.key != usual.key));
        let headers = po.headers.iter().filter(|it| it.key != "Content-Type").cloned().chain(file.po.headers).collect();
        Ok(Self { po: PoFile { headers, ..po }, path: file.path })
    }

    /// Aeolus's own words in this language, if it comes with them.
    pub fn built_in(code: &str) -> Option<Self> {
        let (name, bytes) = built_in::files("languages", ".po").find(|it| stem(it.0) == code)?;
        Self::parse(name, bytes).ok()
    }

    /// All of Aeolus's own words that a player sees.
    pub fn own_phrases() -> Vec<Phrase> {
        let items = Self::built_in("de").into_iter().flat_map(|file| file.po.items);
        items
            .map(|it| Phrase { text: it.msgid, plural: it.msgid_plural, file: "Aeolus".to_owned(), line: None })
            .collect()
    }

    /// Its language's.
    pub fn code(&self) -> String {
        language_code(stem(&self.path))
    }

    fn plural_forms(&self) -> Option<(PluralRule, usize)> {
        PluralRule::parse(&self.po.headers.iter().find(|it| it.key == PLURAL_FORMS)?.value)
    }

    pub(super) fn plural_rule(&self) -> PluralRule {
        self.plural_forms().unwrap_or_default().0
    }

    /// Each entry that is done: its text and any plural of that, and its forms.
    pub(super) fn translated(&self) -> impl Iterator<Item = (impl Iterator<Item = &str>, Vec<String>)> {
        let done = self.po.items.iter().filter(|item| is_done(item));
        done.map(|item| {
            ([&*item.msgid].into_iter().chain(item.msgid_plural.as_deref()), item.msgstr.clone().into_vec())
        })
    }

    /// What it should hold of a game's `phrases`, and of Aeolus's own. Those that come translated are left out.
    fn wanted(&self, phrases: &[Phrase]) -> Vec<Phrase> {
        let (own, code) = (Self::own_phrases(), self.code());
        let whole_language = code.split('-').next().unwrap_or("");
        let is_shipped = whole_language == OWN_LANGUAGE || Self::built_in(whole_language).is_some();
        let mut seen: HashSet<String> = own.iter().filter(|_| is_shipped).map(|it| it.text.clone()).collect();
        phrases.iter().cloned().chain(own).filter(|it| seen.insert(it.text.clone())).collect()
    }

    /// Those of a game's `phrases` that it has no finished words for.
    pub fn missing(&self, phrases: &[Phrase]) -> Vec<Phrase> {
        let done: HashSet<&str> = self.po.items.iter().filter(|it| is_done(it)).map(|it| &*it.msgid).collect();
        self.wanted(phrases).into_iter().filter(|it| !done.contains(&*it.text)).collect()
    }

    /// A warning for each text that it lacks, and for each whose holes are wrong.
    pub fn problems(&self, phrases: &[Phrase]) -> Vec<Problem> {
        let (missing, path) = (self.missing(phrases), &*self.path);
        let lacking = |it: &Phrase| {
            let message = format!(
                "`{}` has no translation, so it is shown as it is; run `aeolus translate`, and fill it in in {path}",
                excerpt(&it.text)
            );
            Problem::warning(if it.file == "Aeolus" { path } else { &it.file }, message).on_line(it.line)
        };
        let mut problems: Vec<Problem> = missing.iter().take(MOST_LISTED).map(lacking).collect();
        let more = format!(
            "{} more texts have no translation; `aeolus translate` lists them here",
            missing.len().saturating_sub(MOST_LISTED)
        );
        problems.extend((missing.len() > MOST_LISTED).then(|| Problem::warning(path, more)));
        let unread = format!("`{PLURAL_FORMS}` cannot be read; write it like `{}`", usual_header(&self.code()));
        problems.extend(self.plural_forms().is_none().then(|| Problem::warning(path, unread)));
        for (sources, forms) in self.translated() {
            let holes = |text: &str| HOLE.find_iter(text).map(|it| it.as_str().to_owned()).collect::<BTreeSet<_>>();
            let sources: Vec<&str> = sources.collect();
            let fault = format!(
                "the translation of `{}` has other numbers in braces than it; keep each, such as `{{0}}`",
                excerpt(sources[0])
            );
            problems
                .extend((holes(&sources.concat()) != holes(&forms.concat())).then(|| Problem::warning(path, fault)));
        }
        problems
    }

    /// Lists a game's `phrases`, in their order. A translation whose text has gone is kept at the end, and comes back with it. One
    /// whose text was only edited is offered for the new text, marked as fuzzy.
    pub fn update(&mut self, phrases: &[Phrase]) {
        let (wanted, forms) = (self.wanted(phrases), self.plural_forms().map_or(2, |it| it.1));
        let mut old: Vec<Option<PoItem>> = std::mem::take(&mut self.po.items).into_iter().map(Some).collect();
        let mut places = HashMap::new();
        for (index, item) in old.iter().flatten().enumerate().filter(|(_, it)| it.msgctxt.is_none()) {
            let known = places.entry(item.msgid.clone()).or_insert(index);
            *known = if is_done(item) { index } else { *known };
        }
        let kept: Vec<Option<PoItem>> = wanted.iter().map(|it| old[*places.get(&it.text)?].take()).collect();
        let left: Vec<PoItem> = old
            .into_iter()
            .flatten()
            .filter(|it| it.msgstr.iter().any(|form| !form.is_empty()) || !it.comments.is_empty())
            .collect();
        for (phrase, kept) in wanted.into_iter().zip(kept) {
            let mut item = kept.unwrap_or_else(|| guess(&phrase.text, &left));
            let mut words = item.msgstr.into_vec();
            let count = if phrase.plural.is_some() { forms } else { 1 };
            if !words.is_empty() && words.len() != count {
                // No form is dropped: the translator chooses.
                item.comments.extend(words.iter().skip(count).cloned());
                item.flags.extend(item.flags.iter().all(|it| it != FUZZY).then(|| FUZZY.to_owned()));
            }
            words.resize(count, String::new());
            let msgstr = if phrase.plural.is_some() { MsgStr::Plural(words) } else { MsgStr::Singular(words.concat()) };
            let place = phrase.line.map_or(phrase.file.clone(), |line| format!("{}:{line}", phrase.file));
            if phrase.text == LANGUAGE_NAME {
                item.extracted_comments = ["The name of this language, in itself.".to_owned()].into();
            }
            let (msgid, msgid_plural, references) = (phrase.text, phrase.plural, [place.replace(' ', "_")].into());
            self.po.items.push(PoItem {
                msgid,
                msgid_plural,
                msgstr,
                references,
                obsolete: false,
                nplurals: forms,
                ..item
            });
        }
        // A game may have its own words for one of Aeolus's texts.
        let own: HashSet<String> = Self::own_phrases().into_iter().map(|it| it.text).collect();
        let is_by_hand = |item: &PoItem| own.contains(&item.msgid) || (item.references.is_empty() && !item.obsolete);
        self.po.items.extend(left.into_iter().map(|item| PoItem { obsolete: !is_by_hand(&item), ..item }));
    }

    /// The contents of the file.
    pub fn to_text(&self) -> String {
        stringify_po(&self.po, &SerializeOptions::default())
    }
}

/// The words of the entry that is most like `text`, if any is.
fn guess(text: &str, old: &[PoItem]) -> PoItem {
    let alike = old.iter().map(|item| (strsim::sorensen_dice(text, &item.msgid), item)).filter(|it| it.0 > 0.7);
    let msgstr = alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1.msgstr.clone());
    PoItem {
        flags: msgstr.iter().map(|_| FUZZY.to_owned()).collect(),
        msgstr: msgstr.unwrap_or_default(),
        ..PoItem::default()
    }
}
