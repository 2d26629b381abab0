//! A game's Luau and Yarn files, as text.

use super::{Level, Yarn};
use crate::base::{Problem, Problems, decode_text, fold};
use crate::files::{Catalog, FileKind, Source, built_in, extension, stem};
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

const LARGEST_SCRIPT_BYTES: usize = 4 << 20;
const MOST_ERRORS: usize = 10;
const BUILT_IN_PREFIX: &str = "(built in) ";

/// One script or module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScriptFile {
    /// What objects and `require` call it; see [`ScriptFile::name_of`].
    pub name: String,
    /// Its path in the game.
    pub file: String,
    /// Its source.
    pub text: String,
}

impl ScriptFile {
    /// Whether it comes with Aeolus, and is not the game's own.
    pub fn is_built_in(&self) -> bool {
        self.file.starts_with(BUILT_IN_PREFIX) && is_built_in_script(&self.name)
    }

    /// Whether it is Yarn.
    pub fn is_conversation(&self) -> bool {
        FileKind::Conversation.has(&self.file)
    }

    /// Its source as Luau, with the same lines; or what is wrong with a conversation.
    pub fn luau(&self) -> Result<Cow<'_, str>, Vec<Problem>> {
        if !self.is_conversation() {
            return Ok(Cow::Borrowed(&self.text));
        }
        let Yarn { luau, mut problems, .. } = Yarn::parse(&self.file, &self.text);
        problems.retain(Problem::is_error);
        problems.truncate(MOST_ERRORS);
        if problems.is_empty() { Ok(luau.into()) } else { Err(problems) }
    }

    /// The name of the script that `written` refers to: in lower case, with no folder or extension.
    pub fn name_of(written: &str) -> String {
        FileKind::Script.name_of(written)
    }
}

impl Level {
    /// Each conversation, with its file.
    pub(crate) fn yarns(&self) -> impl Iterator<Item = (&str, Yarn)> {
        let files = self.scripts.iter().filter(|script| script.is_conversation());
        files.map(|it| (&*it.file, Yarn::parse(&it.file, &it.text)))
    }
}

pub(crate) fn is_built_in_script(name: &str) -> bool {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| built_in::files("scripts", ".luau").map(|it| stem(it.0)).collect());
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Every script, in the order in which names are looked up.
pub(crate) fn read_scripts(source: &dyn Source, catalog: &Catalog, problems: &mut Problems) -> Vec<ScriptFile> {
    // A `.d.luau` file holds types for an editor, and is not a script.
    let is_script = |path: &&str| FileKind::Script.has(path) && extension(stem(path)) != "d";
    let (mut scripts, mut files_by_name) = (Vec::<ScriptFile>::new(), HashMap::new());
    for file in catalog.paths().filter(|path| is_script(path) || FileKind::Conversation.has(path)) {
        // Nothing refers to a conversation by its file, so two may have one name.
        let name = if is_script(&file) { ScriptFile::name_of(file) } else { fold(file).replace('/', " ") };
        if let first = *files_by_name.entry(name.clone()).or_insert(file)
            && first != file
        {
            let message = format!("{first} has the same name and is used instead; rename one of them");
            problems.add(Problem::warning(file, message));
            continue;
        }
        match source.read(file) {
            Ok(bytes) if bytes.len() > LARGEST_SCRIPT_BYTES => {
                problems.add(Problem::error(file, "the script is over the limit of 4 MiB; split it into modules"))
            }
            Ok(bytes) => {
                scripts.push(ScriptFile { name, file: file.to_owned(), text: decode_text(&bytes).into_owned() })
            }
            Err(error) => problems.add(Problem::unreadable(file, &error)),
        }
    }
    for (file, bytes) in built_in::files("scripts", ".luau") {
        let (name, text) = (stem(file), decode_text(bytes));
        if !files_by_name.contains_key(&fold(name)) {
            let file = format!("{BUILT_IN_PREFIX}{name}.luau");
            scripts.push(ScriptFile { name: fold(name), file, text: text.into_owned() });
        }
    }
    scripts
}
