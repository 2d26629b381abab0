//! A whole game in one file.
//!
//! The file is the 11 bytes `AEOLUS-PACK`, a version byte, its own length as 8 bytes, [`Contents`] and from format 2
//! [`Fingerprints`] in postcard's encoding, and a CRC-32 of all that; numbers are little-endian. Paths in it are only
//! ever keys into it.

use super::{Entry, LoadOptions, Source, UpAxis, entries_in};
use crate::base::{Problem, excerpt, fold};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

pub(crate) const PACK_MAGIC: &[u8] = b"AEOLUS-PACK";
const HEAD_BYTES: usize = PACK_MAGIC.len() + 9;
const LARGEST_BYTES: u64 = 4 << 30;
const LONGEST_PATH_BYTES: usize = 4096;
/// What was baked under another name is left alone, and made again from the files. Count up when its layout changes.
const BAKER: &str = concat!(env!("CARGO_PKG_VERSION"), "/12");

/// That of each level in the folder, by its folded name, so that replays and saved games serve the folder and the
/// pack alike. The pack's own files would give another, since they are fewer and have lost their author's paths.
pub(crate) type Fingerprints = BTreeMap<String, u32>;

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    /// The file of the level that it starts with, if that is not the game's first.
    chosen_file: Option<&'a str>,
    obj_scale: f32,
    is_obj_z_up: bool,
    #[serde(borrow)]
    files: Vec<(&'a str, Bytes<'a>)>,
    baker: &'a str,
    #[serde(borrow)]
    baked: Vec<(&'a str, Bytes<'a>)>,
}

/// Written in one piece, where a slice would go byte by byte.
#[derive(Deserialize)]
struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(self.0)
    }
}

/// A game's files, with what has been worked out from them ahead of time.
///
/// [`begin`](Self::begin) starts one, whatever is slow to prepare is [`bake`](Self::bake)d into it, and
/// [`to_bytes`](Self::to_bytes) gives its file, which [`Game::open`](crate::Game::open) reads.
#[derive(Default)]
pub struct Pack {
    bytes: Vec<u8>,
    files: BTreeMap<String, Range<usize>>,
    baked: BTreeMap<String, Range<usize>>,
    fingerprints: Fingerprints,
    pub(crate) chosen_file: Option<String>,
    obj_scale: f32,
    obj_up: UpAxis,
    /// What has been baked so far, while it is being made.
    newly_baked: Option<Mutex<BTreeMap<String, Vec<u8>>>>,
}

impl Pack {
    /// The extension that a pack is given.
    pub const EXTENSION: &str = "aeolus";
    /// The format that is written, and the newest that is read.
    pub const FORMAT: u8 = 2;

    /// Whether a file is one, or by its name is meant to be.
    pub fn is_at(path: &Path) -> bool {
        let mut head = [0; PACK_MAGIC.len()];
        let read = |head: &mut [u8]| std::fs::File::open(path)?.read_exact(head);
        let is_named =
            path.extension().is_some_and(|it| [Self::EXTENSION, "pack"].iter().any(|own| it.eq_ignore_ascii_case(own)));
        path.is_file() && (is_named || (read(&mut head).is_ok() && head == PACK_MAGIC))
    }

    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("the pack cannot be read ({error}); check its permissions");
        if path.metadata().map_err(unreadable)?.len() > LARGEST_BYTES {
            return Err("the pack is over the limit of 4 GiB; split the game".to_owned());
        }
        Self::parse(std::fs::read(path).map_err(unreadable)?)
    }

    fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let damaged =
            |how: &str| format!("the pack is damaged ({how}); copy it again, or make it again with `aeolus pack`");
        let Some(&[version, ref length @ ..]) = bytes.strip_prefix(PACK_MAGIC).and_then(|rest| rest.first_chunk::<9>())
        else {
            return Err(damaged("it does not begin as a pack does"));
        };
        if version > Self::FORMAT {
            return Err(format!("the pack is from a newer version of Aeolus (format {version}); update Aeolus"));
        }
        let whole = u64::from_le_bytes(*length);
        if (bytes.len() as u64) < whole {
            return Err(damaged(&format!("it is cut off, at {} of {whole} bytes", bytes.len())));
        }
        let intact = bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body) == u32::from_le_bytes(**sum));
        let body =
            intact.and_then(|(body, _)| body.get(HEAD_BYTES..)).ok_or_else(|| damaged("its checksum is wrong"))?;
        let senseless = |_| damaged("its list of files makes no sense");
        let (contents, rest): (Contents, _) = postcard::take_from_bytes(body).map_err(senseless)?;
        let fingerprints =
            if version < 2 { Fingerprints::new() } else { postcard::from_bytes(rest).map_err(senseless)? };
        if let Some((path, _)) = contents.files.iter().find(|(path, _)| !is_plain_path(path)) {
            return Err(damaged(&format!("`{}` is no path inside a game", excerpt(path).escape_debug())));
        }
        if !(1e-6..=1e6).contains(&contents.obj_scale) {
            return Err(damaged("its scale makes no sense"));
        }
        let index = |entries: &[(&str, Bytes)]| {
            let start = |part: &[u8]| part.as_ptr().addr() - bytes.as_ptr().addr();
            let range = |part: &[u8]| start(part)..start(part) + part.len();
            entries.iter().map(|(name, Bytes(part))| ((*name).to_owned(), range(part))).collect()
        };
        Ok(Self {
            files: index(&contents.files),
            baked: index(if contents.baker == BAKER { &contents.baked } else { &[] }),
            chosen_file: contents.chosen_file.map(str::to_owned),
            obj_scale: contents.obj_scale,
            obj_up: if contents.is_obj_z_up { UpAxis::Z } else { UpAxis::Y },
            newly_baked: None,
            fingerprints,
            bytes,
        })
    }

    /// An empty one, to be filled and baked into.
    pub(crate) fn new(chosen_file: Option<String>, options: &LoadOptions, fingerprints: Fingerprints) -> Self {
        let LoadOptions { obj_scale, obj_up, .. } = *options;
        Self { chosen_file, obj_scale, obj_up, fingerprints, newly_baked: Some(Mutex::default()), ..Self::default() }
    }

    pub(crate) fn add_file(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        if self.bytes.len() as u64 > LARGEST_BYTES / 4 {
            let message = "the game's files are over the limit of 1 GiB for a pack; split the game";
            return Err(Problem::error(path, message));
        }
        self.files.insert(path.to_owned(), start..self.bytes.len());
        Ok(())
    }

    /// `options`, with OBJ files read as they were when it was made.
    pub(crate) fn load_options(&self, options: &LoadOptions) -> LoadOptions {
        LoadOptions { obj_scale: self.obj_scale, obj_up: self.obj_up, ..options.clone() }
    }

    pub(crate) fn fingerprint_of(&self, level: &str) -> Option<u32> {
        self.fingerprints.get(&fold(level)).copied()
    }

    /// What was baked under this name. Anyone can write a pack, so check it as you would a file.
    pub fn baked<T: serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        postcard::from_bytes(&self.bytes[self.baked.get(name)?.clone()]).ok()
    }

    pub(crate) fn is_baking(&self) -> bool {
        self.newly_baked.is_some()
    }

    /// Adds to a pack that is being made.
    pub fn bake(&self, name: String, value: &impl Serialize) {
        if let Some((baked, bytes)) = self.newly_baked.as_ref().zip(postcard::to_allocvec(value).ok()) {
            baked.lock().unwrap_or_else(PoisonError::into_inner).insert(name, bytes);
        }
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let baked = self.newly_baked.as_ref().map(|baked| baked.lock().unwrap_or_else(PoisonError::into_inner));
        let contents = Contents {
            chosen_file: self.chosen_file.as_deref(),
            obj_scale: self.obj_scale,
            is_obj_z_up: self.obj_up == UpAxis::Z,
            files: self.files.iter().map(|(path, range)| (&**path, Bytes(&self.bytes[range.clone()]))).collect(),
            baker: BAKER,
            baked: baked.iter().flat_map(|baked| baked.iter()).map(|(name, bytes)| (&**name, Bytes(bytes))).collect(),
        };
        let body = postcard::to_allocvec(&(contents, &self.fingerprints)).expect("text and bytes always encode");
        let length = (HEAD_BYTES + body.len() + 4) as u64;
        let mut bytes = [PACK_MAGIC, &[Self::FORMAT], &length.to_le_bytes(), &body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn file(&self, path: &str) -> Option<&[u8]> {
        Some(&self.bytes[self.files.get(path)?.clone()])
    }
}

fn is_plain_path(path: &str) -> bool {
    path.len() <= LONGEST_PATH_BYTES && path.split('/').all(|part| !["", ".", ".."].contains(&part))
}

impl Source for Pack {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.file(path).map(<[u8]>::to_vec).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        entries_in(&self.files, folder)
    }
}
