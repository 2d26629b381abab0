//! Triggers that a player can get to, which the bots must too.

use crate::*;
use serde_json::json;

fn goal(scene: Scene, at: [f32; 3]) -> Scene {
    scene.locator("Trigger_Goal_0", at).scaled([0.5; 3])
}

/// A wall across the room at z = 3, with a gap of this width and height at x = 0.
fn divided(width_m: f32, height_m: f32) -> Scene {
    let side = |sign: f32| ([sign * (6.25 + width_m / 4.0), 2.5, 3.0], [12.5 - width_m / 2.0, 5.0, 0.5]);
    let lintel = ([0.0, 2.5 + height_m / 2.0, 3.0], [width_m, 5.0 - height_m, 0.5]);
    goal(room(&[]).blocks("Divide", [0.0; 3], &[side(1.0), side(-1.0), lintel]), [8.0, 1.0, 9.0])
}

fn pillars(tops: &[[f32; 3]], side_m: f32) -> Scene {
    let pillars: Vec<_> = tops.iter().map(|&[x, y, z]| ([x, y / 2.0, z], [side_m, y, side_m])).collect();
    let [x, y, z] = tops[tops.len() - 1];
    goal(room(&[]).blocks("Pillars", [0.0; 3], &pillars), [x, y + 1.2, z])
}

#[test]
fn up_a_stack_of_crates() {
    assert_sound(&pillars(&[[0.0, 1.0, 0.0], [1.0, 2.0, 0.0], [1.0, 3.0, 1.0]], 1.0), &[], 5.0);
}

#[test]
fn across_gaps_between_pillars() {
    assert_sound(&pillars(&[[-6.0, 1.0, 0.0], [-3.0, 2.0, 1.0], [1.0, 2.5, 3.0], [5.0, 3.0, 0.0]], 2.0), &[], 5.0);
}

#[test]
fn by_a_jump_in_the_open() {
    assert_sound(&goal(room(&[]), [3.0, 3.1, 3.0]), &[], 2.0);
}

#[test]
fn through_a_narrow_gap_and_under_a_low_one() {
    assert_sound(&divided(0.7, 3.0), &[], 5.0);
    assert_sound(&divided(1.5, 1.25), &[], 5.0);
}

#[test]
fn through_a_door_that_needs_a_key_a_switch_or_a_dead_guard() {
    let door = |properties| divided(2.4, 3.0).locator("Piece_Door_0", [0.0, 0.0, 3.0]).with(properties);
    assert_sound(&door(json!({"key": "Key"})).locator("Piece_Key_0", [10.0, 0.5, -9.0]), &[], 5.0);
    assert_sound(
        &door(json!({})).locator("Piece_Switch_0", [10.0, 0.0, -9.0]).with(json!({"opens": "Door"})),
        &[],
        5.0,
    );
    assert_sound(
        &door(json!({})).locator("Character_Guard_0", [10.0, 0.0, -2.0]).with(json!({"opens": "Door"})),
        &[],
        5.0,
    );
}

#[test]
fn through_a_wall_that_must_be_shot() {
    assert_sound(
        &divided(2.4, 3.0).block("Planks", [0.0, 1.5, 3.0], [2.4, 3.0, 0.3]).with(json!({"health": 60})),
        &[],
        5.0,
    );
}

#[test]
fn on_a_lift() {
    let balcony = room(&[])
        .block("Balcony", [4.0, 1.5, 0.0], [5.0, 3.0, 5.0])
        .locator("Piece_Lift_0", [0.2, 0.0, 0.0])
        .with(json!({"rise": 3}));
    assert_sound(&goal(balcony, [5.5, 4.2, 0.0]), &[], 5.0);
}

#[test]
fn by_helicopter() {
    let field = walled(floor(120.0, &[]), 120.0, (0.0, 0.0)).locator("Helicopter_Player_0", [-45.0, 0.0, -45.0]);
    assert_sound(
        &goal(field.block("Tower", [0.0, 20.0, 0.0], [20.0, 40.0, 20.0]), [30.0, 25.0, 30.0]).scaled([3.0; 3]),
        &[],
        6.0,
    );
}

#[test]
fn bots_also_start_from_a_checkpoint_that_they_cannot_get_to() {
    let cut_off = divided(0.0, 0.0).locator("Checkpoint_Far_0", [-8.0, 1.0, 9.0]);
    let report = play(&stage(&cut_off, &[]), 4.0, 1);
    assert_eq!(report.findings.iter().map(|it| it.object.as_deref()).collect::<Vec<_>>(), [Some("Checkpoint_Far_0")]);
}

#[test]
fn the_outpost_is_played_through_with_nothing_to_report() {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/outpost"));
    let stage = PreparedLevel::new(Game::open(folder).unwrap().load_first_level(&LoadOptions::default()).unwrap());
    let report = play(&stage, 15.0, 1);
    assert_eq!(brief(&report), [] as [&str; 0]);
    let [visited, triggers, entered] = ["visited", "triggers", "triggers_entered"].map(|it| coverage(&report, it));

    assert!(visited > 1000 && triggers > 0 && entered == triggers, "{entered} of {triggers}, {visited} square metres");
    let mut options = Options::default();
    options.minutes = 5.0;
    let won = aeolus_playtest::walkthrough(std::slice::from_ref(&stage), &options, |_| {}).expect("a bot wins");
    assert_wins(stage, won);
}

#[test]
fn a_bot_that_follows_the_markers_writes_an_input_file_that_wins() {
    let scene = divided(2.4, 3.0)
        .locator("Piece_Door_0", [0.0, 0.0, 3.0])
        .with(json!({"key": "Key"}))
        .locator("Piece_Key_0", [10.0, 0.5, -9.0]);
    let scene = scene
        .locator("Character_Guard_0", [-8.0, 0.0, 9.0])
        .locator("Objective_Collect_0", [0.0; 3])
        .with(json!({"target": "Key"}));
    let stage = stage(&scene.locator("Objective_Destroy_1", [0.0; 3]).with(json!({"target": "Guard"})), &[]);
    let mut options = Options::default();
    options.minutes = 1.0;
    let won = aeolus_playtest::walkthrough(std::slice::from_ref(&stage), &options, |_| {}).unwrap();
    assert!(won.seconds < 40.0, "{} s", won.seconds);
    assert_wins(stage, won);
}

#[test]
fn a_bot_with_a_sword_beats_brawlers_and_a_shieldman() {
    let foes = [("Brawler_0", -4.0), ("Brawler_1", 4.0), ("Shieldman_0", 0.0)];
    let scene =
        foes.iter().fold(Scene::yard(), |it, (name, x)| it.locator(&format!("Character_{name}"), [*x, 0.0, 14.0]));
    let scene = scene.locator("Objective_Destroy_0", [0.0; 3]).with(json!({"target": "Brawler, Shieldman"}));
    let stage = stage(&scene, &[("resources/a.xml", "<player weapons='Sword'/>")]);
    let mut options = Options::default();
    options.minutes = 2.0;
    let won = aeolus_playtest::walkthrough(std::slice::from_ref(&stage), &options, |_| {}).unwrap();
    assert_wins(stage, won);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_wide_knight_takes_the_key_from_the_chest_and_wins_the_dungeon() {
    let source = MemorySource::from_iter(aeolus_testing::kit_dungeon());
    let stage = PreparedLevel::new(Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap());
    let mut options = Options::default();
    options.minutes = 1.0;
    let won = aeolus_playtest::walkthrough(std::slice::from_ref(&stage), &options, |_| {}).expect("a bot wins");
    assert_wins(stage, won);
}

#[track_caller]
fn assert_wins(stage: PreparedLevel, walkthrough: aeolus_playtest::Walkthrough) {
    let mut options = SessionOptions::default();
    options.seconds = Some(f64::from(walkthrough.seconds) + 0.1);
    options.driver = Driver::InputFile("input".to_owned(), walkthrough.input.into());
    let mut session = Session::new(stage, options).unwrap();
    while session.ticks_left() != Some(0) {
        session.tick(&Input::default()).unwrap();
    }
    assert_eq!(session.sim().has_won(), Some(true));
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn the_dungeon_is_explored_and_its_rubble_is_not_taken_for_a_pit() {
    let game = Game::open(&aeolus_testing::fixture("levels/dungeon.obj")).unwrap();
    let report = play(&PreparedLevel::new(game.load_first_level(&LoadOptions::default()).unwrap()), 60.0, 0);
    let visited = coverage(&report, "visited");
    assert!(
        visited > 1800 && report.findings.iter().all(|it| it.kind == Fault::Fell),
        "{visited:?} {:#?}",
        brief(&report)
    );
}
