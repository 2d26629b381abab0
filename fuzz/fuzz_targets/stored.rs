//! Packs, replays, saved games and input files, each known by how it starts. Checksums are mended, to get past them.
#![no_main]

use aeolus_level::{Game, LoadOptions, MemorySource};
use aeolus_sim::{Driver, Input, PreparedLevel, Session, SessionOptions};
use std::sync::LazyLock;

const TICKS: usize = 6;
const LEVEL: &str = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nv 0 0 0\nf 1 2 3 4\no Character_Player_0\np 5\n";

static STAGE: LazyLock<PreparedLevel> = LazyLock::new(|| {
    let game = Game::from_source(MemorySource::from_iter([("room.obj", LEVEL)]));
    PreparedLevel::new(game.load_first_level(&LoadOptions::default()).unwrap())
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let body = &data[..data.len().saturating_sub(4)];
    let (mended, folder) = ([body, &crc32fast::hash(body).to_le_bytes()].concat(), tempfile::tempdir().unwrap());
    let (file, mut options) = (folder.path().join("file"), SessionOptions::default());
    let mut prepared = STAGE.clone();
    if data.starts_with(b"AEOLUS-PACK") {
        std::fs::write(&file, mended).unwrap();
        let Ok(Ok(level)) = Game::open(&file).map(|game| game.load_first_level(&LoadOptions::default())) else {
            return;
        };
        prepared = PreparedLevel::new(level);
    } else if data.starts_with(b"AEOLUS-REPLAY") {
        options.driver = Driver::Replay("replay".to_owned(), mended);
    } else if data.starts_with(b"{\"version\"") {
        std::fs::write(&file, data).unwrap();
        (options.save, options.resumes) = (Some(file), true);
    } else {
        options.driver = Driver::InputFile("input".to_owned(), data.to_vec());
    }
    if let Ok(mut session) = Session::new(prepared, options) {
        (0..TICKS).for_each(|_| _ = session.tick(&Input::default()));
    }
});
