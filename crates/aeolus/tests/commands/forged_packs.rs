//! A pack is changed and given a right checksum. It must be refused or played. `AEOLUS_SOAK` multiplies the tries.

use crate::*;
use aeolus_level::{Game, LoadOptions};
use aeolus_show::Show;
use aeolus_sim::{Buttons, Input, PreparedLevel, Sim, SimOptions};
use glam::Vec2;

const TRIES: u64 = 400;
/// How the names of what a pack has worked out ahead begin.
const BAKED: [&str; 5] = ["cover a", "cuts a", "import ", "start a", "tiles a"];
/// As the high bytes of a float: NaN, infinity, huge, tiny and negative. As numbers of things: none, one and too many.
const EDITS: [&[u8]; 10] = [
    &[0xc0, 0x7f],
    &[0, 0, 0x80, 0x7f],
    &[0x7e],
    &[0x4b],
    &[0, 0, 0, 0],
    &[0xc5],
    &[0],
    &[1],
    &[0x7f],
    &[0xff, 0xff, 0xff, 0xff, 0x0f],
];

/// With a skinned enemy who takes cover, keyframes, a hollow body, lists in properties, and no start.
fn packed() -> (tempfile::TempDir, Vec<u8>) {
    let hollow = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [0.0, 0.0, 0.0], [0.0, 2.0, 0.0], [2.0, 0.0, 0.0]];
    let scene = Scene::default()
        .block("Floor", [0.0, -0.5, 0.0], [14.0, 1.0, 14.0])
        .block("Wall", [0.0, 0.55, 3.0], [3.0, 1.1, 0.5])
        .with(json!({"notes": [[1, {"a": "b"}], true]}))
        .mesh("Corner", [-4.0, 0.2, 0.0], &hollow)
        .with(json!({"mass": 9}))
        .block("Lift", [4.0, 0.0, -4.0], [2.0, 0.3, 2.0])
        .keyed("Ride", &[(0.0, [4.0, 0.0, -4.0]), (0.2, [4.0, 1.0, -4.0])])
        .locator("Character_Stalker_0", [5.0, 0.0, 5.0])
        .locator("Character_Guard_0", [0.0, 0.0, 6.0])
        .turned(180.0)
        .with(json!({"model": "Figure"}));
    let folder = tempfile::tempdir().unwrap();
    let figure = include_bytes!("../../../aeolus_level/tests/exports/Figure.fbx");
    write_files(folder.path(), [("levels/a.gltf", scene.gltf().as_bytes()), ("resources/Figure.fbx", figure)]);
    assert_eq!(aeolus(folder.path(), "pack . -o a.aeolus").0, 0);
    let whole = std::fs::read(folder.path().join("a.aeolus")).unwrap();
    (folder, whole)
}

fn with_checksum(mut whole: Vec<u8>) -> Vec<u8> {
    whole.truncate(whole.len() - 4);
    let length = whole.len() as u64 + 4;
    whole[12..20].copy_from_slice(&length.to_le_bytes());
    whole.extend(crc32fast::hash(&whole).to_le_bytes());
    whole
}

/// The checksum of the game after a short fight, unless the pack is refused.
fn play(path: &Path, bytes: Vec<u8>) -> Option<u32> {
    std::fs::write(path, with_checksum(bytes)).unwrap();
    let level = Game::open(path).ok()?.load_first_level(&LoadOptions::default()).ok()?;
    let (mut sim, mut input) = (Sim::new(PreparedLevel::new(level), &SimOptions::default()), Input::default());
    let changes = sim.take_changes();
    let mut show = Show::new(&sim, changes, None);
    (input.move_stick, input.held) = (Vec2::Y, Buttons::FIRE);
    for _ in 0..70 {
        sim.tick(&input);
        let (changes, events) = (sim.take_changes(), sim.take_events());
        show.apply_tick(&sim, changes, &events);
        show.advance(&sim, &[&sim.frame(1.0, Vec2::ZERO)], 1.0);
    }
    Some(sim.checksum())
}

#[test]
fn no_change_to_what_was_worked_out_ahead_crashes_the_game() {
    let ((folder, whole), number) = (packed(), |name| std::env::var(name).map(|it| it.parse::<u64>().unwrap()));
    let path = folder.path().join("b.aeolus");
    let honest = play(&path, whole.clone()).unwrap();
    let starts_of = |name: &str| memchr::memmem::find_iter(&whole, name).collect::<Vec<_>>();
    assert!(BAKED.iter().all(|name| !starts_of(name).is_empty()));
    let mut starts: Vec<usize> = BAKED.into_iter().flat_map(starts_of).chain([whole.len() - 9]).collect();
    starts.sort_unstable();
    let (first_seed, mut outcomes) = (number("AEOLUS_SEED").unwrap_or(0), [0; 3]);
    for seed in first_seed..first_seed + TRIES * number("AEOLUS_SOAK").unwrap_or(1) {
        let (mut random, mut forged) = (fastrand::Rng::with_seed(seed), whole.clone());
        let entry = random.usize(1..starts.len());
        for _ in 0..random.usize(1..4) {
            let (at, any) = (random.usize(starts[entry - 1]..starts[entry]), [random.u8(..)]);
            let edit = EDITS.get(random.usize(..EDITS.len() + 3)).copied().unwrap_or(&any);
            forged[at..at + edit.len()].copy_from_slice(edit);
        }
        let played = std::panic::catch_unwind(|| play(&path, forged)).unwrap_or_else(|_| panic!("seed {seed}"));
        outcomes[played.map_or(0, |checksum| if checksum == honest { 1 } else { 2 })] += 1;
    }
    let [refused, unharmed, changed] = outcomes;
    println!("{refused} refused, {unharmed} played as before, {changed} played differently");
    assert!(refused > 0 && unharmed > 100 && changed > 0, "{outcomes:?}");
}

#[test]
fn a_path_that_leads_nowhere_is_refused() {
    let (folder, whole) = packed();
    let at = memchr::memmem::find(&whole, b"resources/Figure.fbx").unwrap();
    for start in ["/", "../", "a//"] {
        let mut forged = whole.clone();
        forged[at..at + start.len()].copy_from_slice(start.as_bytes());
        write_files(folder.path(), [("b.aeolus", with_checksum(forged))]);
        let (status, _, told) = aeolus(folder.path(), "run b.aeolus --seconds 1");
        assert!(
            status == 1 && told.contains("b.aeolus: the pack is damaged") && told.contains("no path inside"),
            "{told}"
        );
    }
}
