use std::collections::BTreeSet;
use std::fmt;

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A default stands in, and the game plays.
    Warning,
    /// A file could not be used.
    Error,
}

/// Something wrong with a game, where it is, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// The object's name, as exported.
    pub object: Option<String>,
    /// The file, from the game's folder.
    pub file: String,
    /// The line, from 1.
    pub line: Option<u32>,
    /// What is wrong, and then the fix.
    pub message: String,
}

impl Problem {
    /// A warning about a whole file.
    pub fn warning(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, object: None, file: file.into(), line: None, message: message.into() }
    }

    /// An error about a whole file.
    pub fn error(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, ..Self::warning(file, message) }
    }

    /// An error about a file that could not be written.
    pub fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Self {
        let fix = "check that its folder exists, its permissions and its room";
        Self::error(path.display().to_string(), format!("it cannot be written ({error}); {fix}"))
    }

    /// Says that a file cannot be read, and why.
    pub fn unreadable(path: &str, error: &std::io::Error) -> Self {
        Self::error(path, cannot_read("the file", error, "check that it is there, and its permissions"))
    }

    /// The same, about one object.
    pub fn on_object(self, name: impl Into<String>) -> Self {
        Self { object: Some(name.into()), ..self }
    }

    /// The same, about one line.
    pub fn on_line(self, line: impl Into<Option<u32>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// One line, safe for a terminal: control characters from users' files are escaped.
impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let object = self.object.as_ref().map(|name| format!(" `{name}`:")).unwrap_or_default();
        let text = format!("{severity}: {}{line}:{object} {}", self.file, self.message);
        text.chars()
            .try_for_each(|c| if c.is_control() { write!(out, "{}", c.escape_default()) } else { write!(out, "{c}") })
    }
}

impl std::error::Error for Problem {}

/// Problems in the order found, each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problems {
    list: Vec<Problem>,
    seen: BTreeSet<Problem>,
}

impl Problems {
    pub fn add(&mut self, problem: Problem) {
        if self.seen.insert(problem.clone()) {
            self.list.push(problem);
        }
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            self.add(problem);
        }
    }

    /// For a problem that any other explains better.
    pub fn add_if_first(&mut self, problem: Problem) {
        if self.list.is_empty() {
            self.add(problem);
        }
    }

    /// The message of the first, if there is one.
    pub fn into_result(self) -> Result<(), String> {
        self.list.into_iter().next().map_or(Ok(()), |problem| Err(problem.message))
    }

    pub fn into_vec(self) -> Vec<Problem> {
        self.list
    }
}

/// The known word that `typed` is most likely a slip for.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let most_slips = if typed.chars().count() <= 5 { 1 } else { 2 };
    let near = known.into_iter().filter(|word| word.len().abs_diff(typed.len()) <= 4);
    let scored = near.map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word));
    scored.filter(|&(slips, _)| slips <= most_slips).min().map(|(_, word)| word)
}

/// "Did you mean" the [`suggestion`], or else the `usual` fix.
pub(crate) fn suggest_fix<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>, usual: &str) -> String {
    suggestion(typed, known).map_or_else(|| usual.to_owned(), |meant| format!("did you mean `{meant}`?"))
}

/// The same for the name of a file among many, which may be only a part of it: `torch` for `torch_mounted`.
pub(crate) fn suggest_names<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>, usual: &str) -> String {
    const MOST_NAMES: usize = 4;
    let plain = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let (wanted, known): (String, BTreeSet<&str>) = (plain(typed), known.into_iter().collect());
    let words: Vec<String> = typed.split(|letter: char| !letter.is_alphanumeric()).map(plain).collect();
    let has_its_words = |name: &&str| wanted.len() > 2 && words.iter().all(|word| plain(name).contains(word));
    let is_in_it = |name: &&str| name.len() > 3 && words.contains(&plain(name));
    let mut near: Vec<&str> = known.iter().copied().filter(|name| has_its_words(name) || is_in_it(name)).collect();
    near.sort_by_key(|name| name.len().abs_diff(typed.len()));
    let slip = suggestion(typed, known);
    let near = slip.into_iter().chain(near.into_iter().filter(|&name| Some(name) != slip));
    let names: Vec<String> = near.take(MOST_NAMES).map(|name| format!("`{name}`")).collect();
    match &names[..] {
        [] => usual.to_owned(),
        [only] => format!("did you mean {only}?"),
        [first @ .., last] => format!("did you mean {} or {last}?", first.join(", ")),
    }
}

/// Says that `what` cannot be read, and why. A reason may bring its own fix, after a semicolon.
pub fn cannot_read(what: &str, why: &dyn fmt::Display, usual_fix: &str) -> String {
    let why = why.to_string();
    let (why, fix) = why.split_once("; ").unwrap_or((&why, usual_fix));
    format!("{what} cannot be read ({why}); {fix}")
}
