//! Games that cannot be won.

use super::*;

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
