//! The one rule for the files that commands write.
//!
//! An existing file is replaced only if its contents show that it is the same kind of output, and never if the run
//! reads it. An empty file or a device may be written. A path is claimed before any work is done.

use super::Game;
use crate::base::{Problem, decode_text};
use crate::files::{LoadOptions, PACK_MAGIC, is_same_file, is_stream, make_folder_of, replace_file};
use img_parts::jpeg::{JpegSegment, markers};
use img_parts::png::PngChunk;
use img_parts::{Bytes, DynImage};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A kind is told by this much of a file's start.
const HEAD_BYTES: u64 = 1 << 20;
/// As a PNG's text chunk, and as a JPEG's comment.
const SCREENSHOT_MARK: &[u8] = b"Software\0Aeolus screenshot";

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputKind {
    /// Frames, as JSON Lines.
    Trace,
    /// A recording of the controls.
    Replay,
    /// A checkpoint, also one that is cut off.
    SavedGame,
    /// A whole game.
    Pack,
    /// A playtest's `report.json`.
    Report,
    /// A playtest's `report.html`.
    ReportPage,
    /// An input file as a bot writes it, and not one that was typed.
    Walkthrough,
    /// A picture of the window.
    Screenshot,
    /// An archive of a game with its program.
    Export,
    /// The line that lets a friend join an online game.
    Invitation,
}

impl OutputKind {
    /// An export's first file is stored as it is, and has this near its start.
    pub const EXPORT_MARK: &str = "Made with Aeolus";

    /// An invitation starts with this.
    pub const INVITATION_MARK: &str = "aeolus:";

    fn noun(self) -> &'static str {
        match self {
            Self::Trace => "a trace",
            Self::Replay => "a replay",
            Self::SavedGame => "a saved game",
            Self::Pack => "a pack",
            Self::Report | Self::ReportPage => "a playtest's report",
            Self::Walkthrough => "a walkthrough",
            Self::Screenshot => "a screenshot",
            Self::Export => "an export",
            Self::Invitation => "an invitation",
        }
    }

    fn describes(self, head: &[u8]) -> bool {
        let text = decode_text(head);
        // An editor may have laid JSON out afresh.
        let packed: String = text.split_whitespace().collect();
        let first_line = text.lines().next().unwrap_or("");
        let after_version = packed.strip_prefix(r#"{"version":"#).map(|it| it.trim_start_matches(char::is_numeric));
        let has_fields = |names: &[&str]| {
            packed.starts_with('{') && names.iter().all(|name| packed.contains(&format!("\"{name}\":")))
        };
        match self {
            Self::Trace => {
                first_line.starts_with(r#"{"t":"#)
                    && [r#","player":{"position":["#, r#","camera":{"id":"#].iter().all(|it| first_line.contains(it))
            }
            Self::Replay => head.starts_with(b"AEOLUS-REPLAY"),
            Self::Invitation => text
                .trim()
                .strip_prefix(Self::INVITATION_MARK)
                .is_some_and(|code| code.len() > 60 && code.chars().all(char::is_alphanumeric)),
            Self::Pack => head.starts_with(PACK_MAGIC),
            Self::SavedGame => {
                const NEXT: &str = r#","checkpoint":{"level":"#;
                // A power cut can leave a file cut off, or all zeros.
                after_version.is_some_and(|rest| rest.starts_with(NEXT) || NEXT.starts_with(rest))
                    || has_fields(&["version", "checkpoint", "level", "fingerprint", "objects"])
                    || head.iter().all(|&byte| byte == 0)
            }
            Self::Report => has_fields(&["version", "minutes", "seed", "bots", "findings"]),
            Self::ReportPage => {
                first_line == "<!doctype html>"
                    && ["<title>Playtest of ", "<li class=\"trodden\">"].iter().all(|part| text.contains(part))
            }
            Self::Walkthrough => {
                first_line.contains(r#""aim_assist":1"#)
                    && text.lines().all(|line| line.starts_with('{') && !line.contains(": "))
            }
            Self::Screenshot => head.windows(SCREENSHOT_MARK.len()).take(100).any(|bytes| bytes == SCREENSHOT_MARK),
            Self::Export => {
                head.starts_with(b"PK")
                    && head.windows(Self::EXPORT_MARK.len()).take(2000).any(|it| it == Self::EXPORT_MARK.as_bytes())
            }
        }
    }
}

/// A path that may be written.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: OutputKind,
}

impl Output {
    /// Fails if something else is at `path`.
    pub fn claim(path: &Path, kind: OutputKind) -> Result<Self, Problem> {
        let (output, noun) = (Self { path: path.to_owned(), kind }, kind.noun());
        let metadata = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(output),
            metadata => metadata.map_err(|error| output.unwritable(&error))?,
        };
        if metadata.is_dir() {
            return Err(output.refusal(&format!("this is a folder; name a file for {noun}")));
        }
        if !metadata.is_file() || metadata.len() == 0 {
            return Ok(output);
        }
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        if !read.is_ok_and(|_| kind.describes(&head)) {
            let fix = "name another file, or move this one away";
            return Err(output.refusal(&format!("this is already there, and is not {noun} that Aeolus wrote; {fix}")));
        }
        if metadata.permissions().readonly() && kind != OutputKind::SavedGame {
            return Err(output.refusal("this is already there, and is read-only; name another file"));
        }
        Ok(output)
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a device or a pipe, where a second writing would follow the first and not replace it.
    pub fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    /// Replaces the file in one step. Makes its folder, but for a replay or a screenshot.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Problem> {
        let written = match self.kind {
            OutputKind::Screenshot => replace_file(&self.path, &marked_as_screenshot(bytes)),
            OutputKind::Replay => replace_file(&self.path, bytes),
            _ => make_folder_of(&self.path).and_then(|()| replace_file(&self.path, bytes)),
        };
        written.map_err(|error| self.unwritable(&error))
    }

    /// Says that it could not be written.
    pub fn unwritable(&self, error: &io::Error) -> Problem {
        Problem::unwritable(&self.path, error)
    }

    fn refusal(&self, message: &str) -> Problem {
        Problem::error(self.path.display().to_string(), message)
    }
}

/// All that one run reads and writes.
pub struct Outputs<'a> {
    game: &'a Game,
    options: &'a LoadOptions,
    inputs: Vec<PathBuf>,
    claimed: Vec<Output>,
}

impl<'a> Outputs<'a> {
    /// For a run that reads `game`, and `inputs` besides.
    pub fn new(game: &'a Game, options: &'a LoadOptions, inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { game, options, inputs: inputs.into_iter().map(Into::into).collect(), claimed: Vec::new() }
    }

    /// As [`Output::claim`], and it also fails if the run reads the file or writes something else to it.
    pub fn claim(&mut self, path: &Path, kind: OutputKind) -> Result<Output, Problem> {
        let output = Output::claim(path, kind)?;
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Ok(output);
        }
        if self.inputs.iter().any(|input| is_same_file(input, path)) || self.game.reads(path, self.options) {
            return Err(output.refusal(&format!("this run reads this file; name another for {}", kind.noun())));
        }
        if let Some(other) = self.claimed.iter().find(|other| is_same_file(&other.path, path)) {
            let (first, second) = (other.kind.noun(), kind.noun());
            return Err(output.refusal(&format!("both {first} and {second} would be written here; name two files")));
        }
        self.claimed.push(output.clone());
        Ok(output)
    }
}

/// So that it can be told from a painting.
fn marked_as_screenshot(picture: &[u8]) -> Bytes {
    let (picture, mark) = (Bytes::copy_from_slice(picture), Bytes::from_static(SCREENSHOT_MARK));
    let Ok(Some(mut image)) = DynImage::from_bytes(picture.clone()) else { return picture };
    match &mut image {
        DynImage::Png(png) => png.chunks_mut().insert(1, PngChunk::new(*b"tEXt", mark)),
        DynImage::Jpeg(jpeg) => jpeg.segments_mut().insert(1, JpegSegment::new_with_contents(markers::COM, mark)),
        DynImage::WebP(_) => {}
    }
    image.encoder().bytes()
}
