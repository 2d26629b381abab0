//! The files that a game is saved in.

use crate::save::Checkpoint;
use aeolus_level::{Output, OutputKind, Problem, spare_path};
use std::io;
use std::path::Path;

const LARGEST_BYTES: u64 = 64 << 20;

/// All of one game's, and which is in use.
#[derive(Default)]
pub struct SaveSlots {
    pub files: Vec<SaveFile>,
    pub index: usize,
}

impl SaveSlots {
    /// On the one that was saved last.
    pub fn open(
        first: &Path,
        count: usize,
        level: &aeolus_level::Level,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let others = (2..=count).map(|number| first.with_extension(format!("{number}.json")));
        let files = [first.to_owned()].into_iter().chain(others).map(|path| SaveFile::open(&path, level, warnings));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let saved_at = |file: &SaveFile| {
            file.checkpoint.as_ref().and_then(|_| file.output.path().metadata().ok()?.modified().ok())
        };
        let index = (0..files.len()).rev().max_by_key(|&index| saved_at(&files[index])).unwrap_or(0);
        Ok(Self { files, index })
    }

    pub fn current(&self) -> Option<&SaveFile> {
        self.files.get(self.index)
    }

    pub fn current_mut(&mut self) -> Option<&mut SaveFile> {
        self.files.get_mut(self.index)
    }
}

pub struct SaveFile {
    output: Output,
    /// What it holds, if that can be used.
    pub checkpoint: Option<Checkpoint>,
    /// It could not be used in full, so it is copied before it is written over.
    is_precious: bool,
}

impl SaveFile {
    /// Fails if the file is something other than a saved game. One of another game is set aside.
    pub fn open(path: &Path, level: &aeolus_level::Level, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let mut file =
            Self { output: Output::claim(path, OutputKind::SavedGame)?, checkpoint: None, is_precious: false };
        let is_ours = |checkpoint: Checkpoint| match &checkpoint.game {
            Some(game) if !level.identity.continues(game) => Err(format!("is of another game, {game}")),
            _ => Ok(checkpoint),
        };
        let bytes = match path.metadata() {
            Ok(metadata) if metadata.len() > LARGEST_BYTES => Err(io::Error::other("it is over the limit of 64 MiB")),
            Ok(metadata) if metadata.is_file() && metadata.len() > 0 => std::fs::read(path),
            _ => return Ok(file),
        };
        let bytes = bytes.map_err(|error| format!("cannot be read ({error})"));
        match bytes.and_then(|bytes| Checkpoint::from_json(&bytes)).and_then(is_ours) {
            Ok(checkpoint) => file.checkpoint = Some(checkpoint),
            Err(fault) => warnings.push(file.set_aside(&format!("{fault}, so the game starts anew"))),
        }
        Ok(file)
    }

    /// A warning that there is nothing to go on from, unless one has been given that says why.
    pub fn absence(&self) -> Option<Problem> {
        let is_absent = self.checkpoint.is_none() && !self.is_precious;
        is_absent.then(|| self.warning("there is no saved game here, so the game starts anew".to_owned()))
    }

    /// Returns the warning that says so.
    pub fn set_aside(&mut self, fault: &str) -> Problem {
        self.is_precious = true;
        let spare = spare_path(self.output.path(), "json");
        self.warning(format!(
            "the saved game {fault}; it is kept, and is copied to {} before the next save",
            spare.display()
        ))
    }

    /// Replaces the file in one step, so that it is whole whenever the game is killed.
    pub fn write(&mut self, checkpoint: &Checkpoint) -> Result<(), Problem> {
        let path = self.output.path();
        let copied =
            if self.is_precious && path.is_file() { std::fs::copy(path, spare_path(path, "json")) } else { Ok(0) };
        let written = copied.map_err(|error| self.output.unwritable(&error));
        let written = written.and_then(|_| self.output.write(&checkpoint.to_json()));
        written.map_err(|problem| self.warning(format!("the game is not saved: {}", problem.message)))?;
        self.checkpoint = Some(checkpoint.clone());
        self.is_precious = false;
        Ok(())
    }

    fn warning(&self, message: String) -> Problem {
        Problem::warning(self.name(), message)
    }

    pub fn name(&self) -> String {
        self.output.path().display().to_string()
    }
}
