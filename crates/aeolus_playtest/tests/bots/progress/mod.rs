//! Loops of deaths, games that cannot be won and ways round locked doors, each beside its innocent twins.

mod bypasses;
mod loops;
mod unwinnable;

use crate::*;
use aeolus_testing::Gauntlet;
use serde_json::{Value, json};

const KINDS: [Fault; 3] = [Fault::DeathLoop, Fault::Unwinnable, Fault::DoorBypassed];
const KEY_AT: [f32; 3] = [6.0, 0.5, 3.0];

type Files<'a> = &'a [(&'a str, &'a str)];

/// A hall 16 m wide from z = 0 to 42, with the player at its near end. Its floor's top is at `near_m` up to z = 12.
pub fn hall(near_m: f32) -> Scene {
    floorless(near_m).block("Floor", [0.0, -0.5, 27.0], [16.0, 1.0, 30.0])
}

pub fn floorless(near_m: f32) -> Scene {
    let walls = [
        ([8.25, 4.0, 21.0], [0.5, 20.0, 43.0]),
        ([-8.25, 4.0, 21.0], [0.5, 20.0, 43.0]),
        ([0.0, 4.0, -0.25], [16.0, 20.0, 0.5]),
        ([0.0, 4.0, 42.25], [16.0, 20.0, 0.5]),
    ];
    Scene::default()
        .blocks("Walls", [0.0; 3], &walls)
        .block("Porch", [0.0, near_m - 3.0, 6.0], [16.0, 6.0, 12.0])
        .locator("Character_Player_0", [0.0, near_m, 2.0])
}

/// A wall across it, with openings 2.4 m wide at these X, each walled up to the height given with it.
fn wall(scene: Scene, z: f32, openings: &[(f32, f32)]) -> Scene {
    let (mut boxes, mut from) = (Vec::new(), -8.0_f32);
    for &(x, sill_m) in openings.iter().chain(&[(9.2, 0.0)]) {
        boxes.push(([from.midpoint(x - 1.2), 4.0, z], [x - 1.2 - from, 8.0, 0.4]));
        boxes.extend((sill_m > 0.0).then_some(([x, sill_m / 2.0, z], [2.4, sill_m, 0.4])));
        from = x + 1.2;
    }
    scene.blocks("Divide", [0.0; 3], &boxes)
}

fn door(scene: Scene, number: u32, [x, z]: [f32; 2], properties: Value) -> Scene {
    scene.locator(&format!("Piece_Door_{number}"), [x, 0.0, z]).with(properties)
}

fn exit(scene: Scene) -> Scene {
    scene.locator("Trigger_Exit_0", [0.0, 1.0, 39.0])
}

/// With the exit behind a door that needs `Key`, and the other openings in its wall.
pub fn locked(scene: Scene, others: &[(f32, f32)]) -> Scene {
    exit(door(wall(scene, 30.0, &[&[(0.0, 0.0)], others].concat()), 0, [0.0, 30.0], json!({"key": "Key"})))
}

pub fn with_key(scene: Scene) -> Scene {
    scene.locator("Piece_Key_0", KEY_AT)
}

/// A volume right across the hall.
fn across(scene: Scene, name: &str, z: f32) -> Scene {
    scene.locator(name, [0.0, 2.0, z]).scaled([8.0, 2.0, 0.5])
}

fn of_these_kinds(report: &Report) -> Vec<&Finding> {
    report.findings.iter().filter(|it| KINDS.contains(&it.kind)).collect()
}

fn seeds() -> std::ops::Range<u32> {
    0..std::env::var("AEOLUS_SEEDS").map_or(1, |count| count.parse().unwrap())
}

/// There is one finding of these kinds. It is about `object`, and has all the `words`.
#[track_caller]
pub fn assert_found(scene: &Scene, files: Files, kind: Fault, object: Option<&str>, words: &[&str]) -> Finding {
    let stage = stage(scene, files);
    let mut found = Vec::new();
    for seed in seeds() {
        let report = play(&stage, 3.0, seed);
        let [finding] = of_these_kinds(&report)[..] else { panic!("seed {seed}: {:#?}", brief(&report)) };
        assert!(
            finding.kind == kind
                && finding.object.as_deref() == object
                && words.iter().all(|it| finding.text.contains(it)),
            "seed {seed}: {:#?}",
            brief(&report)
        );
        assert_reproduces(&stage, finding);
        found.push(finding.clone());
    }
    found.remove(0)
}

#[track_caller]
pub fn assert_innocent(scene: &Scene, files: Files) {
    for seed in seeds() {
        let report = play(&stage(scene, files), 3.0, seed);
        assert!(
            of_these_kinds(&report).is_empty() && coverage(&report, "visited") > 100,
            "seed {seed}: {:#?}",
            brief(&report)
        );
    }
}

#[test]
fn they_are_the_same_on_any_number_of_threads() {
    let scene = across(locked(hall(4.0), &[]).locator("Piece_Key_0", [6.0, 4.5, 3.0]), "Checkpoint_Below_0", 22.0);
    let report = |threads: usize| {
        let mut options = Options::default();
        (options.minutes, options.threads) = (4.0, Some(threads));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| playtest(&[stage(&scene, &[])], &options, |_| {}))
    };
    let first = report(3);
    assert!(!of_these_kinds(&first).is_empty() && first == report(2) && first == report(5));
}

#[test]
fn the_example_of_a_door_in_an_open_yard_has_none_of_them() {
    let game = Game::open(std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/examples"))).unwrap();
    let stage = PreparedLevel::new(game.load_level("door", &LoadOptions::default()).unwrap());
    let report = play(&stage, 3.0, 0);
    assert!(of_these_kinds(&report).is_empty() && coverage(&report, "triggers_entered") == 2, "{:#?}", brief(&report));
}

#[test]
fn generated_levels_of_lifts_rams_and_doors_have_none_of_them() {
    let files = [Gauntlet::SCRIPTS[0], Gauntlet::SCRIPTS[1], (Gauntlet::SCRIPTS[2].0, "")];
    for seed in 0..3 * seeds().end {
        let report = play(&stage(&Gauntlet::new(seed.into()).scene, &files), 3.0, seed);
        assert!(of_these_kinds(&report).is_empty(), "seed {seed}: {:#?}", brief(&report));
    }
}

#[test]
fn a_level_on_a_moving_deck_is_played_as_if_it_stood_still() {
    let keyed = |scene: Scene| scene.grouped("Deck").keyed("Go", &[(0.0, [0.0; 3]), (600.0, [6000.0, 0.0, -3000.0])]);
    let turning = |scene: Scene| scene.grouped("Deck").with(json!({"script": "Turn"}));
    let files = [("resources/Turn.lua", "function on_tick(self, dt) self.rotation += vector.create(0, 4 * dt, 0) end")];
    for aboard in [&keyed as &dyn Fn(Scene) -> Scene, &turning] {
        assert_sound(&aboard(across(with_key(locked(hall(0.0), &[])), "Checkpoint_Mid_0", 14.0)), &files, 3.0);
        let broken = locked(hall(4.0), &[]).locator("Piece_Key_0", [6.0, 4.5, 3.0]);
        for (scene, kind) in
            [(broken, Fault::Unwinnable), (with_key(locked(hall(0.0), &[(5.0, 1.2)])), Fault::DoorBypassed)]
        {
            let report = play(&stage(&aboard(scene), &files), 3.0, 0);
            assert!(report.findings.iter().map(|it| it.kind).eq([kind]), "{:#?}", brief(&report));
        }
    }
}

/// A walled yard 80 m wide, with the exit in a vault at its far corner. The vault's door faces -Z, and its wall at +X
/// has an opening 1 m wide, walled up to this height.
fn vault(sill_m: f32, door: Value) -> Scene {
    let walls = [
        ([-3.1, 2.0, -5.0], [3.8, 4.0, 0.2]),
        ([3.1, 2.0, -5.0], [3.8, 4.0, 0.2]),
        ([0.0, 3.5, -5.0], [2.4, 1.0, 0.2]),
        ([0.0, 2.0, 5.0], [10.0, 4.0, 0.2]),
        ([-5.0, 2.0, 0.0], [0.2, 4.0, 10.0]),
        ([5.0, 2.0, -1.5], [0.2, 4.0, 7.0]),
        ([5.0, 2.0, 4.0], [0.2, 4.0, 2.0]),
        ([5.0, sill_m / 2.0 - 0.5, 2.5], [0.2, sill_m + 1.0, 1.0]),
    ];
    walled(floor(80.0, &[]), 80.0, (0.0, 0.0))
        .blocks("Vault", [25.0, 0.0, 25.0], &walls)
        .turned(35.0)
        .locator("Piece_Door_0", [0.0, 0.0, -5.0])
        .with(door)
        .under("Vault")
        .locator("Trigger_Exit_0", [-2.5, 1.0, 2.5])
        .under("Vault")
}

#[test]
fn a_vault_that_stands_askew_in_a_wide_yard_is_judged_alike() {
    let guarded = |sill_m: f32| {
        let scene = vault(sill_m, json!({"key": "Key"})).locator("Character_Guard_0", [-20.0, 0.0, 10.0]);
        scene.locator("Piece_Key_0", [0.0, 1.0, 0.0]).under("Character_Guard_0")
    };
    let found = assert_found(&guarded(0.0), &[], Fault::DoorBypassed, Some("Piece_Door_0"), &["through a gap"]);
    let opening =
        Vec3::new(25.0, 0.0, 25.0) + glam::Quat::from_rotation_y(35_f32.to_radians()) * Vec3::new(5.0, 0.0, 2.5);
    assert!(Vec3::from(found.position).distance(opening) < 1.5, "{:?}", found.position);
    assert_innocent(&guarded(4.0), &[]);

    let wired =
        vault(1.1, json!({})).locator("Character_Guard_0", [10.0, 0.0, 10.0]).locator("Objective_Destroy_0", [0.0; 3]);
    let wired = wired.with(json!({"target": "Guard", "opens": "Door"}));
    assert_found(&wired, &[], Fault::DoorBypassed, Some("Piece_Door_0"), &["by a jump"]);

    let keyed = |at: [f32; 3]| vault(4.0, json!({"key": "Key"})).locator("Piece_Key_0", at);
    assert_found(
        &keyed([-4.6, 0.5, 0.0]).under("Vault"),
        &[],
        Fault::Unwinnable,
        Some("Piece_Key_0"),
        &["that same door"],
    );
    let rust = "function on_start() wait(70) local key = world.find('Key') if key then key:destroy() end end";
    let rusting = keyed([-30.0, 0.5, -30.0]).locator("Rust", [0.0; 3]).with(json!({"script": "Rust"}));
    assert_found(&rusting, &[("resources/Rust.lua", rust)], Fault::Unwinnable, Some("Piece_Key_0"), &["which is gone"]);
}
