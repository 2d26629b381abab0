//! Loops of deaths, games that cannot be won and ways round locked doors, each beside its innocent twins.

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
fn a_gap_or_a_low_wall_beside_a_locked_door_is_a_way_round_it() {
    for (sill_m, how) in [(0.0, "through a gap"), (1.2, "by a jump")] {
        let scene = with_key(locked(hall(0.0), &[(5.0, sill_m)]));
        let found =
            assert_found(&scene, &[], Fault::DoorBypassed, Some("Piece_Door_0"), &["without the key `Key`", how]);
        let [x, _, z] = found.position;
        assert!((x - 5.0).abs() < 2.5 && (30.0..33.0).contains(&z) && found.seconds < 20.0, "{found:?}");
    }
    assert_innocent(&with_key(locked(hall(0.0), &[(5.0, 2.5)])), &[]);
    assert_innocent(&with_key(locked(hall(0.0), &[])), &[]);
}

#[test]
fn a_crate_that_leads_over_the_wall_of_a_wired_door_is_found_behind_another_door() {
    let first = with_key(door(wall(hall(0.0), 14.0, &[(0.0, 0.0)]), 1, [0.0, 14.0], json!({"key": "Key"})));
    let scene = exit(door(wall(first, 30.0, &[(0.0, 0.0), (5.0, 2.2)]), 0, [0.0, 30.0], json!({})))
        .locator("Piece_Switch_0", [-6.0, 0.0, 18.0])
        .with(json!({"opens": "Piece_Door_0"}));
    assert_innocent(&scene, &[]);
    let scene = scene.block("Crate", [5.0, 0.55, 29.0], [1.2, 1.1, 1.2]);
    assert_found(&scene, &[], Fault::DoorBypassed, Some("Piece_Door_0"), &["while it was shut"]);
}

#[test]
fn a_second_way_in_with_its_own_key_or_switch_is_no_way_round() {
    let two = with_key(locked(hall(0.0), &[(5.0, 0.0)]));
    assert_innocent(
        &door(two.clone(), 1, [5.0, 30.0], json!({"key": "Gem"})).locator("Piece_Gem_0", [0.0, 0.5, 8.0]),
        &[],
    );
    let wired = door(two.clone(), 1, [5.0, 30.0], json!({}));
    assert_innocent(&across(wired.clone(), "Trigger_Plate_0", 20.0).with(json!({"opens": "Piece_Door_1"})), &[]);
    assert_innocent(&wired.locator("Piece_Switch_0", [-6.0, 0.0, 8.0]).with(json!({"opens": "Piece_Door_1"})), &[]);
    assert_innocent(&two.block("Planks", [5.0, 1.5, 30.0], [2.4, 3.0, 0.3]).with(json!({"health": 40})), &[]);
}

#[test]
fn a_shortcut_a_way_out_only_and_a_door_that_stands_free_are_no_ways_round() {
    let shortcut = door(wall(hall(0.0), 30.0, &[(-5.0, 0.0), (5.0, 0.0)]), 0, [-5.0, 30.0], json!({}));
    let shortcut = shortcut.locator("Piece_Switch_0", [-7.0, 0.0, 32.0]).with(json!({"opens": "Door"}));
    assert_innocent(&exit(shortcut), &[]);
    assert_innocent(
        &with_key(locked(hall(0.0), &[(5.0, 2.2)])).block("Crate", [5.0, 0.55, 31.0], [1.2, 1.1, 1.2]),
        &[],
    );
    assert_innocent(&with_key(door(hall(0.0), 0, [0.0, 20.0], json!({"key": "Key"}))), &[]);
}

#[test]
fn a_key_or_a_switch_behind_its_own_door_means_that_no_run_can_win() {
    let scene = locked(hall(0.0), &[]).locator("Piece_Key_0", [6.0, 0.5, 36.0]);
    let found = assert_found(&scene, &[], Fault::Unwinnable, Some("Piece_Key_0"), &["never be won", "that same door"]);
    assert_eq!(found.position, [6.0, 0.5, 36.0]);
    let saved = scene.locator("Checkpoint_Vault_0", [-5.0, 1.0, 35.0]);
    assert_found(&saved, &[], Fault::Unwinnable, Some("Piece_Key_0"), &["never be won"]);
    let wired = door(wall(hall(0.0), 30.0, &[(0.0, 0.0)]), 0, [0.0, 30.0], json!({}))
        .locator("Piece_Switch_0", [6.0, 0.0, 36.0])
        .with(json!({"opens": "Door"}));
    assert_found(&exit(wired.clone()), &[], Fault::Unwinnable, Some("Piece_Switch_0"), &["that same door"]);
    // With no way to win, there is none to lose.
    assert_innocent(&wired, &[]);
}

#[test]
fn a_key_that_a_script_gives_for_a_puzzle_is_not_missed() {
    let riddle = "function on_press(self, action) if action == 'flare' and world.player.crouched then game.state.items = { key = 1 } end end";
    let scene =
        locked(hall(0.0), &[]).locator("Piece_Key_0", [6.0, 0.5, 36.0]).locator("Trigger_Riddle_0", [-5.0, 1.0, 8.0]);
    assert_innocent(&scene, &[("resources/Riddle.lua", riddle)]);
}

#[test]
fn a_script_that_destroys_or_takes_back_the_only_key_is_found() {
    let scene = across(with_key(locked(hall(0.0), &[])), "Trigger_Thief_0", 20.0);
    let thief = |deed: &str| format!("function on_enter(self, other) local key = world.find('Piece_Key_0') {deed} end");
    let destroys = thief("if key then key:destroy() end");
    let files = [("resources/Thief.lua", &*destroys)];
    let found = assert_found(&scene, &files, Fault::Unwinnable, Some("Piece_Key_0"), &["which is gone"]);
    assert!((found.position[2] - 19.5).abs() < 2.0, "{:?}", found.position);
    let robs = thief("game.state.items = nil");
    assert_found(
        &scene,
        &[("resources/Thief.lua", &robs)],
        Fault::Unwinnable,
        Some("Piece_Key_0"),
        &["does not hold it"],
    );

    assert_innocent(&scene.clone().locator("Piece_Key_1", [-6.0, 0.5, 26.0]), &files);
    let returns = thief("if key then key:destroy() wait(40) world.spawn('Key', vector.create(-5, 0.5, 25)) end");
    assert_innocent(&scene, &[("resources/Thief.lua", &returns)]);
    let ends = thief("if key then key:destroy() wait(3) game.lose() end");
    assert_innocent(&scene, &[("resources/Thief.lua", &ends)]);
}

#[test]
fn a_drop_that_leaves_the_key_behind_is_found_unless_there_is_a_way_back() {
    let drop = locked(hall(4.0), &[]).locator("Piece_Key_0", [0.0, 4.5, 6.0]);
    let found = assert_found(&drop, &[], Fault::Unwinnable, Some("Piece_Key_0"), &["no way leads back"]);
    assert!(found.position[1] > 3.5 && (found.position[2] - 12.0).abs() < 2.0, "{:?}", found.position);
    let saved = across(drop.clone(), "Checkpoint_Below_0", 22.0);
    assert_found(&saved, &[], Fault::Unwinnable, Some("Piece_Key_0"), &["checkpoint is then saved"]);

    let steps: Vec<_> = (1..4_u8).map(f32::from).map(|it| ([6.0, it / 2.0, 18.0 - 1.5 * it], [2.0, it, 3.0])).collect();
    assert_innocent(&drop.clone().blocks("Steps", [0.0; 3], &steps), &[]);
    let lift = drop.clone().locator("Piece_Lift_0", [5.0, 0.0, 13.4]);
    assert_innocent(&lift, &[]);
    assert_innocent(&lift.locator("Piece_Switch_0", [-6.0, 0.0, 20.0]).with(json!({"opens": "Lift"})), &[]);
    assert_innocent(&drop.clone().locator("Piece_Key_1", [-6.0, 0.5, 26.0]), &[]);
    let portal =
        [("resources/Portal.lua", "function on_enter(self, other) other:teleport(vector.create(0, 4, 2)) end")];
    assert_innocent(&drop.locator("Trigger_Portal_0", [-6.0, 1.0, 26.0]), &portal);
}

#[test]
fn a_gem_that_is_left_above_a_drop_is_found() {
    let scene = exit(hall(4.0)).locator("Piece_Gem_0", [6.0, 4.5, 3.0]).locator("Objective_Collect_0", [0.0; 3]);
    assert_found(
        &scene.with(json!({"target": "Gem"})),
        &[],
        Fault::Unwinnable,
        Some("Piece_Gem_0"),
        &["no way leads to"],
    );
}

#[test]
fn a_door_that_shuts_for_good_on_the_key_is_found_unless_it_opens_again() {
    let slab = wall(with_key(locked(hall(0.0), &[])), 14.0, &[(0.0, 0.0)])
        .block("Slab", [0.0, 5.0, 14.0], [2.4, 3.0, 0.3])
        .keyed("Fall", &[(0.0, [0.0, 5.0, 14.0]), (0.5, [0.0, 1.5, 14.0])])
        .with(json!({"autoplay": false}));
    let wired = across(slab.clone(), "Trigger_Plate_0", 20.0).with(json!({"opens": "Slab"}));
    assert_found(&wired, &[], Fault::Unwinnable, Some("Piece_Key_0"), &["left behind `Slab`"]);
    let scene = across(slab, "Trigger_Slam_0", 20.0);
    let slam = |after: &str| {
        format!(
            "function on_enter(self) if not self.done then self.done = true local slab = world.find('Slab') slab:play() {after} end end"
        )
    };
    assert_found(
        &scene,
        &[("resources/Slam.lua", &slam(""))],
        Fault::Unwinnable,
        Some("Piece_Key_0"),
        &["no way leads back"],
    );
    assert_innocent(&scene, &[("resources/Slam.lua", &slam("wait(50) slab:play(nil, -1)"))]);
    let lever =
        "function on_start(self) self.prompt = 'pull' end function on_use() world.find('Slab'):play(nil, -1) end";
    let scene = scene.block("Lever", [-7.0, 0.5, 25.0], [0.3, 1.0, 0.3]).with(json!({"script": "Lever"}));
    assert_innocent(&scene, &[("resources/Slam.lua", &slam("")), ("resources/Lever.lua", lever)]);
}

#[test]
fn a_token_that_only_the_games_own_scripts_know_is_missed_too() {
    let files = [
        ("resources/Token.lua", "function on_enter(self) game.state.has_token = true self:destroy() end"),
        ("resources/Goal.lua", "function on_enter(self) if game.state.has_token then game.win() end end"),
    ];
    let level = |near_m: f32| {
        hall(near_m).locator("Trigger_Token_0", [6.0, near_m + 1.0, 3.0]).locator("Trigger_Goal_0", [0.0, 1.0, 39.0])
    };
    assert_found(&level(4.0), &files, Fault::Unwinnable, Some("Trigger_Token_0"), &["every bot that won"]);
    assert_innocent(&level(1.0), &files);
}

#[test]
fn a_script_that_sends_the_player_back_or_drops_them_at_a_checkpoint_is_a_loop() {
    let scene = across(exit(hall(0.0)), "Checkpoint_Mid_0", 14.0);
    let scene = scene.locator("Trigger_Trap_0", [0.0, 1.0, 14.0]).scaled([8.0, 2.0, 4.0]);
    // It is armed by one who has got past.
    let trap = |deed: &str| {
        format!(
            "function on_tick(self) game.state.is_armed = game.state.is_armed or world.player.position.z > 20
            if game.state.is_armed and table.find(self.inside, world.player) then wait(0.2) {deed} end end"
        )
    };
    for (deed, words) in
        [("world.player:destroy()", "sent back"), ("world.player.position -= vector.create(0, 9, 0)", "falls")]
    {
        let found = assert_found(
            &scene,
            &[("resources/Trap.lua", &trap(deed))],
            Fault::DeathLoop,
            Some("Checkpoint_Mid_0"),
            &[words],
        );
        assert!((found.position[2] - 14.0).abs() < 1.5, "{:?}", found.position);
    }
}

#[test]
fn a_checkpoint_next_to_a_pit_is_no_loop_however_often_bots_fall() {
    let ledge = exit(floorless(0.0).block("Far", [0.0, -0.5, 31.0], [16.0, 1.0, 22.0]));
    let ledge =
        ledge.block("Ledge", [7.0, -0.5, 16.0], [2.0, 1.0, 8.0]).locator("Checkpoint_Ledge_0", [7.0, 1.0, 16.0]);
    assert_innocent(&ledge, &[]);
}

#[test]
fn harm_that_nobody_escapes_after_a_checkpoint_is_a_loop_of_deaths() {
    let scene = across(exit(hall(0.0)), "Checkpoint_Mid_0", 14.0);
    let gas = |damage: u32| {
        format!("function on_tick(self, dt) for _, it in self.inside do it:damage({damage} * dt) end end")
    };
    let cloud = |half_m: f32| scene.clone().locator("Trigger_Gas_0", [0.0, 2.0, 14.0]).scaled([8.0, 2.0, half_m]);
    assert_innocent(&cloud(2.0), &[("resources/Gas.lua", &gas(80))]);
    let poison = "function on_enter(self) game.state.is_poisoned = true end
        function on_tick(self, dt) if game.state.is_poisoned then world.player:damage(50 * dt) end end";
    let poisoned = across(scene.clone(), "Trigger_Poison_0", 12.0);
    assert_found(
        &poisoned,
        &[("resources/Poison.lua", poison)],
        Fault::DeathLoop,
        Some("Checkpoint_Mid_0"),
        &["dies within 2.0 s"],
    );
    let cure = "function on_enter(self) game.state.is_poisoned = false end";
    assert_innocent(
        &across(poisoned, "Trigger_Cure_0", 20.0),
        &[("resources/Poison.lua", poison), ("resources/Cure.lua", cure)],
    );
}

#[test]
fn a_fight_after_a_checkpoint_is_a_loop_only_if_nobody_lasts_a_moment() {
    let scene = across(exit(hall(0.0)), "Checkpoint_Mid_0", 14.0);
    let guards = (0..5_u8).fold(scene.clone(), |scene, number| {
        scene.locator(&format!("Character_Guard_{number}"), [f32::from(number) * 3.0 - 6.0, 0.0, 28.0]).turned(180.0)
    });
    assert_innocent(&guards, &[]);
    // It misses one who runs.
    let turret = json!({"strength": 200, "health": 100_000, "view": 360, "sight": 60, "turn": 720, "pause": 0});
    assert_innocent(&scene.clone().locator("Piece_Turret_0", [5.0, 0.0, 20.0]).with(turret), &[]);
    let sniper =
        "function on_tick(self) if world.player.position.z > 12 then wait(1) world.player:damage(500, self) end end";
    let scene = scene
        .block("Sniper", [5.0, 1.0, 30.0], [1.0; 3])
        .with(json!({"script": "Sniper", "health": 9000, "team": "enemy"}));
    assert_found(
        &scene,
        &[("resources/Sniper.lua", sniper)],
        Fault::DeathLoop,
        Some("Checkpoint_Mid_0"),
        &["killed by `Sniper`"],
    );
}

#[test]
fn a_checkpoint_with_too_little_time_left_is_a_loop_of_losses() {
    let scene = across(across(exit(hall(0.0)), "Trigger_Fuse_0", 12.0), "Checkpoint_Mid_0", 14.0);
    let fuse = |seconds: u32| {
        format!(
            "function on_enter(self) self.kept.left = self.kept.left or {seconds} end
            function on_tick(self, dt) if self.kept.left then self.kept.left -= dt if self.kept.left < 0 then game.lose() end end end"
        )
    };
    assert_found(
        &scene,
        &[("resources/Fuse.lua", &fuse(2))],
        Fault::DeathLoop,
        Some("Checkpoint_Mid_0"),
        &["loses the game"],
    );
    assert_innocent(&scene, &[("resources/Fuse.lua", &fuse(60))]);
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
fn awkward_ways_back_up_a_drop_are_ways_back() {
    let drop = locked(hall(3.0), &[]).locator("Piece_Key_0", [-6.0, 3.5, 3.0]);
    let stairs: Vec<_> =
        (1..12_u8).map(f32::from).map(|it| ([0.0, it / 8.0, 15.4 - 0.3 * it], [0.25, it / 4.0, 0.3])).collect();
    assert_innocent(&drop.clone().blocks("Stairs", [0.0; 3], &stairs), &[]);
    let posts = [([0.0, 0.6, 18.0], [0.5, 1.2, 0.5]), ([1.0, 1.1, 15.0], [0.5, 2.2, 0.5])];
    assert_innocent(&drop.clone().blocks("Posts", [0.0; 3], &posts), &[]);
    let ramp =
        [[5.0, 0.0, 15.1], [7.0, 0.0, 15.1], [7.0, 3.0, 12.0], [5.0, 0.0, 15.1], [7.0, 3.0, 12.0], [5.0, 3.0, 12.0]];
    assert_innocent(&drop.clone().mesh("Ramp", [0.0; 3], &ramp), &[]);
    let loose = |scene: Scene, x: f32| scene.block("Crate", [x, 0.5, 24.0], [1.0; 3]).with(json!({"mass": 15}));
    assert_innocent(&loose(loose(drop.clone(), 4.0), -4.0), &[]);
    let keys =
        [(0.0, 0.1), (8.0, 0.1), (12.0, 2.9), (20.0, 2.9), (24.0, 0.1)].map(|(second, y)| (second, [5.0, y, 13.1]));
    assert_innocent(&drop.clone().block("Hoist", keys[0].1, [2.0, 0.2, 2.0]).keyed("Hoist", &keys), &[]);
    let pad = "function on_enter(self, other) other.velocity = vector.create(0, 14, -3) end";
    assert_innocent(&drop.clone().locator("Trigger_Pad_0", [5.0, 0.0, 14.0]), &[("resources/Pad.lua", pad)]);
    assert_innocent(&drop.locator("Trigger_Kill_0", [6.0, 1.0, 26.0]), &[]);
}

#[test]
fn a_built_in_door_that_shuts_behind_the_player_is_found() {
    let scene = wall(with_key(locked(hall(0.0), &[])), 14.0, &[(0.0, 0.0)]).locator("Piece_Barrel_0", [6.0, 0.0, 24.0]);
    let scene = door(scene, 1, [0.0, 14.0], json!({}));
    let plate = |scene: Scene, z: f32, depth_m: f32, toggle: bool| {
        let opens = json!({"opens": "Piece_Door_1", "toggle": toggle});
        scene.locator("Trigger_Plate_0", [0.0, 1.0, z]).scaled([3.0, 1.0, depth_m / 2.0]).with(opens)
    };
    let words = ["left behind `Piece_Door_1`"];
    assert_found(&plate(scene.clone(), 11.0, 4.0, true), &[], Fault::Unwinnable, Some("Piece_Key_0"), &words);
    assert_innocent(&plate(scene.clone(), 14.0, 6.0, true), &[]);
    let slam = "function on_enter(self, other) if other == world.player then world.find('Piece_Door_1'):send('activate', false) end end";
    let slammed = across(plate(scene, 11.0, 4.0, false), "Trigger_Slam_0", 20.0);
    assert_found(&slammed, &[("resources/Slam.lua", slam)], Fault::Unwinnable, Some("Piece_Key_0"), &words);
}

#[test]
fn a_door_whose_key_cannot_be_missed_has_no_way_round() {
    let first = with_key(door(wall(hall(0.0), 14.0, &[(0.0, 0.0)]), 1, [0.0, 14.0], json!({"key": "Key"})));
    assert_innocent(&locked(first, &[(5.0, 1.0)]), &[]);
}

#[test]
fn two_keys_that_are_each_behind_the_others_door_are_found_beside_a_script() {
    let scene = door(wall(locked(hall(0.0), &[]), 14.0, &[(0.0, 0.0)]), 1, [0.0, 14.0], json!({"key": "Gem"}))
        .locator("Piece_Key_0", [6.0, 0.5, 20.0])
        .locator("Piece_Gem_0", [6.0, 0.5, 36.0])
        .locator("Trigger_Portal_0", [-6.0, 1.0, 6.0]);
    let portal = |z: f32| format!("function on_enter(self, other) other:teleport(vector.create(0, 0, {z})) end");
    assert_found(
        &scene,
        &[("resources/Portal.lua", &portal(2.0))],
        Fault::Unwinnable,
        Some("Piece_Gem_0"),
        &["never be won"],
    );
    assert_innocent(&scene, &[("resources/Portal.lua", &portal(20.0))]);
}

#[test]
fn a_key_from_the_level_before_is_counted_on() {
    let next = locked(hall(0.0), &[]).gltf();
    let scene = with_key(hall(0.0)).locator("Trigger_Exit_0", [0.0, 1.0, 39.0]).with(json!({"level": "b"}));
    let first = stage(&scene, &[("levels/b.gltf", &next), ("game.xml", "<game><level>a</level></game>")]);
    let mut options = Options::default();
    options.minutes = 4.0;
    let report =
        playtest(&[first.clone(), PreparedLevel::new(first.level().load_other("b").unwrap())], &options, |_| {});
    assert!(of_these_kinds(&report).is_empty(), "{:#?}", brief(&report));
    assert_found(&locked(hall(0.0), &[]), &[], Fault::Unwinnable, Some("Piece_Door_0"), &["there is none to take"]);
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
