//! Finding the way, and getting past one another.

use crate::*;
use aeolus_core::Portable;
use aeolus_sim::{Event, Sim, SimOptions};
use aeolus_testing::{Spread, standing_places};
use serde_json::json;

const WALKER: &str = "<character Name='Walker' Extends='Guard' script='Walk'/>";
const WALK: &str = "function on_start(self) print(self:go_to(self.properties.goal))
    repeat wait() until self.journey ~= 'moving' print(self.journey) end";

fn walk(scene: &Scene, seconds: f64) -> Vec<Value> {
    play_game(scene, &[("resources/a.xml", WALKER), ("resources/Walk.lua", WALK)], "", seconds)
}

fn walker(scene: Scene, index: usize, from: [f32; 3], goal: [f32; 3]) -> Scene {
    scene.locator(&format!("Character_Walker_{index}"), from).with(json!({"goal": goal}))
}

/// A wall across the yard at z = 10, with a gap.
fn divided(gap_m: f32) -> Scene {
    let half = |sign: f32| ([sign * (25.0 + gap_m / 2.0), 1.5, 10.0], [50.0, 3.0, 0.5]);
    Scene::yard().blocks("Wall", [0.0; 3], &[half(1.0), half(-1.0)])
}

#[test]
fn a_way_leads_through_a_narrow_door_and_up_stairs_to_the_floor_above() {
    let steps: Vec<_> = (0..12)
        .map(|it| ([8.0, (it as f32 + 1.0) * 0.125, 15.0 + it as f32 * 0.3], [1.4, (it as f32 + 1.0) * 0.25, 0.3]))
        .collect();
    let scene = divided(1.0).blocks("Stairs", [0.0; 3], &steps).block("Roof", [3.0, 2.9, 21.45], [12.0, 0.2, 6.0]);
    for y in [3.0, 0.0] {
        let trace = walk(&walker(scene.clone(), 0, [-9.0, 0.0, 5.0], [0.0, y, 22.0]), 12.0);
        assert!(
            logs(&trace) == ["true", "arrived"]
                && body(&trace[719], "Character_Walker_0").distance(Vec3::new(0.0, y, 22.0)) < 0.2
        );
    }
}

#[test]
fn a_wide_walker_gets_round_corners_as_soon_as_a_slim_one() {
    let scene = Scene::yard().block("House", [0.0, 2.0, 14.0], [8.0, 4.0, 8.0]);
    for width in [0.6, 1.3, 2.5] {
        let properties = json!({"goal": [0, 0, 22], "width": width, "height": 3});
        let trace = walk(&scene.clone().locator("Character_Walker_0", [0.5, 0.0, 6.0]).with(properties), 6.5);
        assert_eq!(logs(&trace), ["true", "arrived"], "{width} m wide");
    }
}

#[test]
fn a_goal_with_no_way_is_got_as_near_to_as_can_be() {
    let scene = Scene::yard().block("Plinth", [0.0, 0.75, 20.0], [3.0, 1.5, 3.0]);
    for (scene, goal, nearest_m) in
        [(scene, [0.0, 1.5, 20.0], 2.7), (divided(0.0), [5.0, 0.0, 14.0], 5.0), (Scene::yard(), [70.0, 0.0, 0.0], 21.0)]
    {
        let trace = walk(&walker(scene, 0, [5.0, 0.0, 5.0], goal), 14.0);
        let end = body(&trace[839], "Character_Walker_0");
        assert!(
            logs(&trace) == ["false", "blocked"] && end.distance(goal.into()) < nearest_m && end.y > -0.1,
            "{goal:?}: {end}"
        );
    }
}

#[test]
fn a_locked_door_and_a_heavy_crate_block_the_way_until_they_are_gone() {
    let script = "function on_start() local function try() wait(1) print(world.find_way(vector.zero, vector.create(0, 0, 20)) ~= nil) end
        try() world.find('Door'):send('activate') wait(1) try() world.find('Crate'):destroy() try() end";
    let scene = divided(2.4)
        .locator("Piece_Door_0", [0.0, 0.0, 10.0])
        .with(json!({"key": "Crate"}))
        .block("Crate", [0.0, 0.5, 10.9], [2.6, 1.0, 1.0])
        .with(json!({"mass": 200}));
    assert_eq!(
        logs(&play_game(&with_main(scene), &[("resources/Main.lua", script)], "", 5.0)),
        ["false", "false", "true"]
    );
    let free = walker(divided(2.4).locator("Piece_Door_0", [0.0, 0.0, 10.0]), 0, [3.0, 0.0, 0.0], [0.0, 0.0, 20.0]);
    assert_eq!(logs(&walk(&free, 8.0)), ["true", "arrived"]);
}

#[test]
fn walkers_get_past_one_another_in_the_open_and_in_a_doorway() {
    let ring = (0..12).fold(Scene::yard(), |scene, index| {
        let (sin, cos) = (index as f32 * std::f32::consts::TAU / 12.0).portable_sin_cos();
        walker(scene, index, [8.0 * sin, 0.0, 20.0 + 8.0 * cos], [-8.0 * sin, 0.0, 20.0 - 8.0 * cos])
    });
    assert_eq!(logs(&walk(&ring, 9.0))[12..], ["arrived"; 12]);
    for (count, gap_m) in [(2, 1.0), (4, 1.0), (8, 1.2), (12, 1.6), (12, 2.4), (20, 2.0)] {
        let door = (0..count).fold(divided(gap_m), |scene, index| {
            let (x, side) = ((index / 2) as f32 * 1.5 - 4.0, if index % 2 == 0 { 1.0 } else { -1.0 });
            walker(scene, index, [x, 0.0, 10.0 + 6.0 * side], [x, 0.0, 10.0 - 7.5 * side])
        });
        let trace = walk(&door, 40.0);
        let last = trace.iter().rposition(|line| !events(std::slice::from_ref(line), "log").is_empty()).unwrap();
        println!("{count} through {gap_m} m in {} s", last / 60);
        assert_eq!(logs(&trace)[count..], vec!["arrived"; count], "{count} through {gap_m} m");
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn guards_cross_the_dungeon_between_a_hundred_pairs_of_places() {
    let obj = std::fs::read_to_string(aeolus_testing::fixture("levels/dungeon.obj")).unwrap();
    let script = "function on_start(self) wait() local goal = world.find('Marker').position
        print(self:go_to(goal)) repeat wait() until self.journey ~= 'moving' print(self.journey) end";
    let xml = "<character Name='Walker' Extends='Guard' script='Walk'/><trigger Name='Marker'/>";
    let files = [("levels/level.obj", &*obj), ("resources/a.xml", xml), ("resources/Walk.lua", script)];
    let stage = PreparedLevel::new(
        Game::from_source(MemorySource::from_iter(files)).load_first_level(&LoadOptions::default()).unwrap(),
    );
    let mut sim = Sim::new(stage.clone(), &SimOptions::default());
    let bounds = stage.level().bounds().unwrap();
    let places: Vec<Vec3> = sim
        .query(|world| standing_places(world, bounds, Spread::Evenly, 8).take(400).map(|it| it.position()).collect());
    let (mut crossed, mut cut_off, mut longest_s) = (0, 0, 0.0_f32);
    for pair in places.chunks(2) {
        let [guard, marker] = [("Walker", pair[0]), ("Marker", pair[1])].map(|(name, at)| sim.spawn(name, at).unwrap());
        let (mut said, start) = (Vec::new(), sim.ticks());
        while said.len() < 2 && said.first().is_none_or(|it| it == "true") {
            sim.tick(&Input::default());
            said.extend(
                sim.take_events()
                    .iter()
                    .filter(|it| matches!(it, Event::Log { .. } | Event::Error { .. }))
                    .filter_map(Event::message),
            );
            assert!(sim.ticks() - start < 120 * 60, "{pair:?}");
        }
        if said[0] == "true" {
            let end = sim.frame(1.0, glam::Vec2::ZERO).object(guard).unwrap().pose.position;
            assert!(said[1] == "arrived" && end.distance(pair[1]) < 1.3, "{pair:?}: {said:?} at {end}");
            (crossed, longest_s) = (crossed + 1, longest_s.max((sim.ticks() - start) as f32 / 60.0));
        } else {
            cut_off += 1;
        }
        [guard, marker].into_iter().for_each(|id| sim.destroy(id));
    }
    println!("{crossed} crossed, {cut_off} cut off, the longest in {longest_s} s");
    assert!(crossed >= 100 && longest_s > 15.0);
}

#[test]
fn with_no_player_named_the_start_is_not_in_a_cell_that_is_shut_off() {
    let walls = [
        ([0.0, 2.0, 5.5], [11.0, 4.0, 0.2]),
        ([0.0, 2.0, -5.5], [11.0, 4.0, 0.2]),
        ([5.5, 2.0, 0.0], [0.2, 4.0, 11.0]),
        ([-5.5, 2.0, 0.0], [0.2, 4.0, 11.0]),
    ];
    let cell = Scene::default().block("Cell", [0.0, -0.5, 0.0], [11.0, 1.0, 11.0]).blocks("Walls", [0.0; 3], &walls);
    assert!(feet(&play(&cell.block("Hall", [40.0, 5.5, 0.0], [40.0, 1.0, 40.0]), "", 0.1)[0]).x > 20.0);
}
