//! Recording, replaying, and the same bits in every build.

use crate::*;
use aeolus_sim::Buttons;
use glam::Vec2;
use serde_json::json;

const BUSY: &str = "local thrown = {}
    function on_start(self) world.every(0.7, function()
        local it = world.spawn('Crate', world.player.position + vector.create(math.random() * 4 - 2, 4, math.random() * 4 - 2))
        it.velocity = vector.create(math.random(-5, 5), 0, math.random(-5, 5)) thrown[it] = world.time
        for old, when in thrown do if world.time - when > 9 then thrown[old] = nil old:destroy() end end end) end
    function on_press(self, action) for _, near in world.overlap_sphere(world.player.position, 4) do near:impulse(vector.create(0, 20, 0)) end end";
const BOUNCE: &str =
    "function on_enter(self, other) other:impulse(vector.create(0, 30, 0)) print(other.name, math.random(99)) end";

fn busy_game(bounce: &str) -> Level {
    let walls =
        [([8.0, 0.0], [1.0, 17.0]), ([-8.0, 0.0], [1.0, 17.0]), ([0.0, 8.0], [17.0, 1.0]), ([0.0, -8.0], [17.0, 1.0])];
    let scene = Scene::yard().blocks(
        "Walls",
        [0.0; 3],
        &walls.map(|(at, size)| ([at[0], 5.0, at[1]], [size[0], 10.0, size[1]])),
    );
    let scene = scene
        .block("Crate", [3.0, 1.0, 3.0], [0.6; 3])
        .with(json!({"mass": 5}))
        .locator("Trigger_Bounce_0", [-3.0, 0.0, 2.0])
        .scaled([4.0, 1.0, 5.0]);
    let scene = scene
        .block("Lift", [4.0, 0.0, -4.0], [3.0, 0.3, 3.0])
        .keyed("Ride", &[(0.0, [4.0, 0.0, -4.0]), (3.0, [0.0, 2.0, -4.0]), (6.0, [4.0, 0.0, -4.0])]);
    level(&with_main(scene), &[("resources/Main.lua", BUSY), ("resources/Bounce.lua", bounce)])
}

/// Plays on restless devices, and returns the trace and the warnings.
fn run(level: Level, adjust: impl FnOnce(&mut SessionOptions)) -> (Vec<u8>, Vec<String>) {
    let (mut options, trace) = (SessionOptions::default(), Buffer::default());
    options.trace = Some(("trace".to_owned(), Box::new(trace.clone())));
    adjust(&mut options);
    let mut session = Session::new(PreparedLevel::new(level), options).unwrap();
    let (mut random, mut input) = (fastrand::Rng::with_seed(2), Input::default());
    while session.ticks_left() != Some(0) {
        if random.u8(..30) == 0 {
            input.move_stick = Vec2::new(random.f32() - 0.5, random.f32());
            input.mouse = Vec2::new(random.f32() * 20.0 - 10.0, 0.0);
        }
        input.pressed = if random.u8(..100) == 0 { Buttons::JUMP } else { Buttons::empty() };
        session.tick(&input).unwrap();
    }
    session.flush().unwrap();
    assert_eq!(session.sim().problems(), []);
    (trace.0.lock().unwrap().clone(), session.take_warnings().iter().map(ToString::to_string).collect())
}

fn record(seconds: f64) -> (Vec<u8>, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.replay");
    let (trace, _) = run(busy_game(BOUNCE), |options| {
        (options.seconds, options.record) = (Some(seconds), Some(path.clone()));
        (options.sim.seed, options.sim.spawn) = (7, Some(Vec3::X));
    });
    (trace, std::fs::read(path).unwrap())
}

#[test]
fn a_replay_is_small_and_gives_the_same_bits() {
    let (trace, replay) = record(60.0);
    assert!(replay.len() < 3000, "{} bytes", replay.len());
    let replayed = |bounce: &str| {
        run(busy_game(bounce), |options| options.driver = Driver::Replay("a.replay".to_owned(), replay.clone()))
    };
    assert!(replayed(BOUNCE) == (trace, vec![]));
    let (_, warnings) = replayed(&BOUNCE.replace("30", "60"));
    assert!(
        warnings[0].contains("a.replay: the game has changed") && warnings[1].contains("ended differently"),
        "{warnings:?}"
    );
}

#[test]
fn a_damaged_newer_or_foreign_replay_is_refused() {
    let (_, whole) = record(1.0);
    let refusal = |bytes: Vec<u8>| {
        let mut options = SessionOptions::default();
        options.driver = Driver::Replay("a.replay".to_owned(), bytes);
        Session::new(PreparedLevel::new(level(&Scene::yard(), &[])), options).err().unwrap().to_string()
    };
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 0x10;
        assert!(
            [whole[..at].to_vec(), changed].into_iter().all(|bytes| refusal(bytes).starts_with("error: a.replay: "))
        );
    }
    assert!(
        refusal(b"AEOLUS-REPLAY\x04....".to_vec()).contains("newer version")
            && refusal(FORWARD.into()).contains("--input")
    );
}

/// It changes whenever play does, and is the same on every system, in debug and in release.
#[test]
fn five_busy_minutes_have_a_pinned_hash() {
    let (trace, _) = run(busy_game(BOUNCE), |options| options.seconds = Some(300.0));
    let count = |event: &str| str::from_utf8(&trace).unwrap().matches(event).count();
    assert!(count("\"enter\"") > 100 && count("\"jump\"") > 100, "{} entries", count("\"enter\""));
    assert_eq!(format!("{:08x}", crc32fast::hash(&trace)), "d19e90a0");
}

#[test]
fn a_restart_from_the_menu_is_in_the_recording() {
    let folder = tempfile::tempdir().unwrap();
    let (file, trace, mut options) = (folder.path().join("a.replay"), Buffer::default(), SessionOptions::default());
    (options.record, options.trace) = (Some(file.clone()), Some(("trace".to_owned(), Box::new(trace.clone()) as _)));
    let (mut session, mut input) =
        (Session::new(PreparedLevel::new(busy_game(BOUNCE)), options).unwrap(), Input::default());
    input.move_stick = Vec2::Y;
    for tick in 0..300 {
        if tick == 150 {
            session.restart(aeolus_sim::Restart::Level);
        }
        session.tick(&input).unwrap();
    }
    session.flush().unwrap();
    let lines = trace.lines();
    assert!(feet(&lines[149]).z > 5.0 && feet(&lines[150]).z < 0.1 && feet(&lines[299]).z > 5.0);
    let replayed =
        run(busy_game(BOUNCE), |it| it.driver = Driver::Replay("a".to_owned(), std::fs::read(file).unwrap()));
    assert!(replayed == (trace.0.lock().unwrap().clone(), Vec::new()));
}

#[test]
fn any_controls_replay_to_the_same_bits_also_from_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let (replay, packed) = (folder.path().join("a.replay"), folder.path().join("a.aeolus"));
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut spread = |size: f32| [(); 3].map(|()| (random.f32() - 0.5) * size);
        let scene = (0..8).fold(Scene::yard(), |scene, index| {
            let ([x, turn, z], size) = (spread(12.0), spread(4.0).map(|side| side.abs() + 0.2));
            let properties = json!({"mass": index % 3 * 20, "note": format!("é{x}"), "list": [x, z]});
            scene.block(&format!("Thing.{index:03}"), [x, 1.0, z], size).turned(turn * 30.0).with(properties)
        });
        let (game, options) =
            (Game::from_source(MemorySource::from_iter([("a.gltf", scene.gltf())])), LoadOptions::default());
        let loose = Arc::new(game.load_first_level(&options).unwrap());
        let (pack, baking) = aeolus_level::Pack::begin(&aeolus_level::PackList::of(&game, &options).unwrap()).unwrap();
        PreparedLevel::new(baking.load_first_level(&options).unwrap()).bake();
        std::fs::write(&packed, pack.to_bytes()).unwrap();

        let (mut options, trace, mut input) = (SessionOptions::default(), Buffer::default(), Input::default());
        options.trace = Some(("trace".to_owned(), Box::new(trace.clone())));
        (options.sim.seed, options.record) = (seed as u32, Some(replay.clone()));
        let mut session = Session::new(PreparedLevel::new(loose), options).unwrap();
        for _ in 0..random.u32(1..400) {
            let mut axis = || [0.0, 1.0, -3.0, f32::NAN, 1e-7, random.f32()][random.usize(..6)];
            let axes = [(); 6].map(|()| axis());
            if random.u8(..8) == 0 {
                [input.move_stick, input.look_stick, input.mouse] =
                    [0, 2, 4].map(|at| Vec2::new(axes[at], axes[at + 1]));
                input.held = Buttons::from_bits_truncate(random.u32(..) as _);
            }
            input.pressed = if random.u8(..20) == 0 { input.held } else { Buttons::empty() };
            session.tick(&input).unwrap();
        }
        session.flush().unwrap();
        let again = Game::open(&packed).unwrap().load_first_level(&LoadOptions::default()).unwrap();
        let (replayed, warnings) =
            run(again, |it| it.driver = Driver::Replay("a".to_owned(), std::fs::read(&replay).unwrap()));
        assert!(replayed == *trace.0.lock().unwrap() && warnings.is_empty(), "seed {seed}: {warnings:?}");
    }
}

#[test]
fn a_replay_notices_a_script_that_ends_with_other_values() {
    let (_, replay) = record(5.0);
    let counting = format!("count = 1 {BOUNCE}");
    let (_, warnings) = run(busy_game(&counting), |it| it.driver = Driver::Replay("a".to_owned(), replay));
    assert!(warnings[1].contains("ended differently"), "{warnings:?}");
}

#[test]
fn a_journal_is_a_replay_at_any_moment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let (trace, _) =
        run(busy_game(BOUNCE), |it| (it.seconds, it.journal, it.sim.seed) = (Some(9.0), Some(path.clone()), 3));
    let replay = aeolus_sim::replay_of_journal(std::fs::read(path).unwrap());
    assert!(run(busy_game(BOUNCE), |it| it.driver = Driver::Replay("a".to_owned(), replay)) == (trace, vec![]));
}
