//! Finds the paths of a machine in text, and rewrites them.

use super::pattern;
use crate::files::{FileKind, extension, folder_of};
use crate::import::foreign;
use crate::model::LoadContext;
use regex::{Captures, Regex};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A path that starts at a drive, a share, a root or a parent folder, and not in the middle of a word or a URL.
static PATH: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x)
        (?<before> ^ | [\s"'`=(>,;\[] | :: | -- | \# )
        (?<folders>
            (?: (?i:file):/+ (?:[A-Za-z]:[\\/]+)? | [A-Za-z]:[\\/]+ | ~?[\\/]+ | \.\.[\\/]+ )
            (?: [^\\/"<>|*?:\n\x00]+ [\\/]+ )*
        )
        (?<name> [^\\/"<>|*?:\n\x00'`\]]* )"#,
    )
});
static SYSTEM_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?ix) ^ (?: file: | (?: [a-z]: | ~ | \\\\ ) .* [\\/] .* [\\/]
        | [.\\/]+ (?: users | home | root | mnt | media | volumes | tmp | var | private | opt | srv | net ) [\\/] )",
    )
});
static HOMES: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)[\\/](?:users|home)[\\/]+$"));
static EXTENSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.[A-Za-z][A-Za-z0-9]{0,6}\b"));

/// Who wrote a text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    /// Or it is a comment. No player sees it, so anything that looks like a path goes.
    Exporter,
    /// It may be a line of the story, so only the path of a file that a game could use goes.
    Designer,
}

pub(super) struct Rewriter<'a> {
    file: &'a str,
    context: &'a LoadContext,
    /// How the file's format writes a folder's name.
    pub escape: fn(&str) -> String,
    /// Each new path, with the one that it stands for.
    given: BTreeMap<String, String>,
}

impl<'a> Rewriter<'a> {
    pub fn new(file: &'a str, context: &'a LoadContext) -> Self {
        Self { file, context, escape: str::to_owned, given: BTreeMap::new() }
    }

    /// Leaves of each path only its file's name.
    pub fn strip<'t>(&self, text: &'t str, author: Author) -> Cow<'t, str> {
        replace_folders(text, author, |_, _| String::new())
    }

    /// Makes each path lead from this file to the same one within the game.
    pub fn rewrite<'t>(&mut self, text: &'t str, author: Author) -> Cow<'t, str> {
        replace_folders(text, author, |folders, name| self.way_to(folders, name))
    }

    /// The same, with slashes in front so that the text keeps its length.
    pub fn rewrite_in_place<'t>(&mut self, text: &'t str) -> Cow<'t, str> {
        replace_folders(text, Author::Exporter, |folders, name| {
            let way = Some(self.way_to(folders, name)).filter(|way| way.len() <= folders.len()).unwrap_or_default();
            "/".repeat(folders.len() - way.len()) + &way
        })
    }

    fn way_to(&mut self, folders: &str, name: &str) -> String {
        let (old, catalog) = (format!("{folders}{name}"), &self.context.plan.catalog);
        let found = catalog.resolve(&*self.context.source.inner, self.file, &old);
        let mut way =
            found.map(|path| (self.escape)(&way_between(folder_of(self.file), folder_of(&path)))).unwrap_or_default();
        // An FBX tells two embedded textures apart by their paths.
        while *self.given.entry(format!("{way}{name}")).or_insert_with(|| old.clone()) != old {
            way.insert_str(0, "./");
        }
        way
    }
}

/// `new_folders` is given a path's folders and its file's name.
fn replace_folders(text: &str, author: Author, mut new_folders: impl FnMut(&str, &str) -> String) -> Cow<'_, str> {
    PATH.replace_all(text, |found: &Captures| {
        let (before, folders, name) = (&found["before"], &found["folders"], &found["name"]);
        let has_folder = folders.trim_matches(['/', '\\']).len() > 1;
        let is_of_a_machine = match author {
            Author::Exporter => SYSTEM_FOLDER.is_match(folders) || (has_folder && EXTENSION.is_match(name)),
            Author::Designer => has_folder && is_a_games_file(name),
        };
        if !is_of_a_machine {
            found[0].to_owned()
        } else if HOMES.is_match(folders) {
            // The name is the author's own.
            format!("{before}{}{}", new_folders(folders, ""), "_".repeat(name.len()))
        } else {
            format!("{before}{}{name}", new_folders(folders, name))
        }
    })
}

fn is_a_games_file(name: &str) -> bool {
    let is_an_editors = foreign(name).is_some() || ["psd", "tif", "tiff"].contains(&&*extension(name));
    FileKind::of(name).is_some() || is_an_editors
}

/// From one folder of a game to another, with a slash at its end.
fn way_between(from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(|folder| folder.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - shared) + &to[shared..].iter().map(|part| format!("{part}/")).collect::<String>()
}
