//! Keeping a game's translations up to date, and checking them.

use crate::base::Problem;
use crate::files::{check_is_inside, make_folder_of, replace_file, stem};
use crate::model::{Level, Phrase, TranslationFile, language_code};

const FOLDER: &str = "resources/languages";

impl Level {
    fn read_translation(&self, path: &str) -> Result<TranslationFile, Problem> {
        TranslationFile::parse(path, &self.read_file(path).map_err(|error| Problem::unreadable(path, &error))?)
    }

    /// What is wrong with the game's translations, given the `phrases` of all its levels.
    pub fn check_translations(&self, phrases: &[Phrase]) -> Vec<Problem> {
        let check =
            |path| self.read_translation(path).map_or_else(|problem| vec![problem], |file| file.problems(phrases));
        self.translation_files().flat_map(check).collect()
    }

    /// Lists `phrases` in each of the game's translations, and starts one for each of `codes` that has none. Returns each file with
    /// how many texts it lacks. Nothing is written unless all can be read.
    pub fn update_translations(&self, phrases: &[Phrase], codes: &[String]) -> Result<Vec<(String, usize)>, Problem> {
        let root = self
            .folder()
            .ok_or_else(|| Problem::error(&self.title, "a pack cannot be changed; name the game's folder"))?;
        let mut files = Vec::new();
        for path in self.translation_files() {
            files.push((path.to_owned(), self.read_translation(path)?));
        }
        for code in codes {
            let path = format!("{FOLDER}/{code}.po");
            if files.iter().all(|(known, _)| language_code(stem(known)) != language_code(code)) {
                files.push((path.clone(), TranslationFile::new(&path)));
            }
        }
        let write = |(path, mut file): (String, TranslationFile)| {
            file.update(phrases);
            let whole = root.join(&path);
            let written = check_is_inside(root, &whole).and_then(|()| make_folder_of(&whole));
            written
                .and_then(|()| replace_file(&whole, file.to_text().as_bytes()))
                .map_err(|error| Problem::unwritable(&whole, &error))?;
            Ok((path, file.missing(phrases).len()))
        };
        files.into_iter().map(write).collect()
    }
}
