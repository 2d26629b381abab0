//! Decodes each sound file once.

use aeolus_level::{Level, Problem, cannot_read};
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::StreamingSoundData;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

const LONGEST_MINUTES: u64 = 15;
/// A larger file is decoded on another thread, and starts when it is ready.
const LARGEST_AT_ONCE_BYTES: usize = 256 << 10;
/// A longer sound is let go of while nothing plays it.
const LONGEST_KEPT_FRAMES: usize = 2 << 20;

type Decoded = Result<StaticSoundData, String>;

fn decode(bytes: Cow<'static, [u8]>) -> Decoded {
    let bytes: Arc<[u8]> = bytes.into();
    let says = |text: &[u8]| bytes[..bytes.len().min(200)].windows(text.len()).any(|window| window == text);
    let fail = |why: &dyn std::fmt::Display| {
        format!("the sound cannot be read ({why}); save it again as WAV, Ogg Vorbis, FLAC or MP3, mono or stereo")
    };
    if says(b"OpusHead") {
        return Err(fail(&"it is Opus"));
    }
    // The decoders are not proof against every damaged file.
    let read = std::panic::catch_unwind(|| {
        let header = StreamingSoundData::from_cursor(Cursor::new(bytes.clone()));
        if header.is_ok_and(|header| header.duration().as_secs() > LONGEST_MINUTES * 60) {
            return Err(format!("the sound is over the limit of {LONGEST_MINUTES} minutes; cut it, and let it loop"));
        }
        StaticSoundData::from_cursor(Cursor::new(bytes.clone()))
            .map_err(|error| fail(&error.to_string().to_lowercase()))
    });
    let mut data = read.unwrap_or_else(|_| Err(fail(&"it is damaged")))?;
    if data.frames.is_empty() || data.sample_rate == 0 {
        return Err(fail(&"it is empty, or cut off"));
    }
    let sane = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-16.0, 16.0) };
    for frame in Arc::make_mut(&mut data.frames) {
        frame.left = sane(frame.left);
        frame.right = sane(frame.right);
    }
    Ok(data)
}

fn read(level: &Level, file: &str) -> Result<Cow<'static, [u8]>, String> {
    level.read_file(file).map_err(|error| cannot_read("the sound", &error, "check the file and its permissions"))
}

/// A warning for each of the game's sound files that cannot be played.
pub fn check_sounds(level: &Level) -> Vec<Problem> {
    let fault = |file| Some(Problem::warning(file, read(level, file).and_then(decode).err()?));
    level.sound_files().into_iter().filter_map(fault).collect()
}

struct Entry {
    checksum: u32,
    /// The game was reloaded since the file was read.
    is_stale: bool,
    is_reported: bool,
    decoded: Arc<OnceLock<Decoded>>,
}

#[expect(clippy::large_enum_variant, reason = "it is only ever returned")]
pub enum Found {
    Ready(StaticSoundData),
    Loading,
    Broken,
}

#[derive(Default)]
pub struct Bank {
    entries: BTreeMap<String, Entry>,
    pub problems: Vec<Problem>,
}

impl Bank {
    pub fn get(&mut self, level: &Level, file: &str) -> Found {
        if self.entries.get(file).is_none_or(|entry| entry.is_stale) {
            self.load(level, file);
        }
        let Some(entry) = self.entries.get_mut(file) else { return Found::Broken };
        match entry.decoded.get() {
            None => Found::Loading,
            Some(Ok(data)) => Found::Ready(data.clone()),
            Some(Err(message)) => {
                let is_new = !std::mem::replace(&mut entry.is_reported, true);
                self.problems.extend(is_new.then(|| Problem::warning(file, message)));
                Found::Broken
            }
        }
    }

    fn load(&mut self, level: &Level, file: &str) {
        let bytes = read(level, file);
        let checksum = crc32fast::hash(bytes.as_deref().unwrap_or_default());
        if let Some(entry) = self.entries.get_mut(file).filter(|entry| entry.checksum == checksum) {
            entry.is_stale = false;
            return;
        }
        let decoded = Arc::new(OnceLock::new());
        self.entries
            .insert(file.to_owned(), Entry { checksum, is_stale: false, is_reported: false, decoded: decoded.clone() });
        let is_large = bytes.as_ref().is_ok_and(|bytes| bytes.len() > LARGEST_AT_ONCE_BYTES);
        let work = move || _ = decoded.set(bytes.and_then(decode));
        if is_large { drop(std::thread::spawn(work)) } else { work() }
    }

    pub fn note_reload(&mut self) {
        self.entries.values_mut().for_each(|entry| entry.is_stale = true);
    }

    /// Forgets the long sounds that are not `wanted`.
    pub fn tidy(&mut self, wanted: impl Fn(&str) -> bool) {
        let is_long =
            |entry: &Entry| matches!(entry.decoded.get(), Some(Ok(data)) if data.frames.len() > LONGEST_KEPT_FRAMES);
        self.entries.retain(|file, entry| !is_long(entry) || wanted(file));
    }
}
