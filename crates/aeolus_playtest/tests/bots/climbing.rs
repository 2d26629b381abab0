//! Bots on ledges and ladders, and in water.

use crate::progress::{assert_found, assert_innocent, hall, locked, with_key};
use crate::*;
use serde_json::json;

const CLIMBS: [(&str, &str); 1] = [("resources/a.xml", "<player climbs='true'/>")];

/// With a trigger on top.
fn tower(scene: Scene, number: u32, [x, z]: [f32; 2], height_m: f32) -> Scene {
    let scene = scene.block(&format!("Tower{number}"), [x, height_m / 2.0, z], [4.0, height_m, 4.0]);
    scene.locator(&format!("Trigger_Top_{number}"), [x, height_m + 2.2, z]).scaled([0.5; 3])
}

fn pool(surface_m: f32) -> Scene {
    let scene = room(&[square(3.0, 3.0, 10.0)]).block("Bed", [3.0, -5.5, 3.0], [10.0, 1.0, 10.0]);
    scene.block("Piece_Water_0", [3.0, surface_m / 2.0 - 2.5, 3.0], [10.0, 5.0 + surface_m, 10.0])
}

#[test]
fn bots_mantle_catch_and_take_ladders() {
    let scene = tower(tower(room(&[]), 0, [-4.0, 2.0], 1.9), 1, [4.0, -4.0], 3.0);
    let tall = |scene: Scene| scene.blocks("Upper", [0.0; 3], &upper_walls());
    assert_sound(&tall(scene), &CLIMBS, 3.0);
    let scene = tall(tower(room(&[]), 0, [0.0, 4.0], 7.0));
    assert_eq!(coverage(&play(&stage(&scene, &CLIMBS), 2.0, 1), "triggers_entered"), 0);
    assert_sound(&scene.locator("Piece_Ladder_0", [0.0, 0.0, 2.0]).turned(180.0).with(json!({"height": 7})), &[], 3.0);
}

/// They carry a room's walls up out of reach.
fn upper_walls() -> [([f32; 3], [f32; 3]); 4] {
    let (out, side) = (ROOM_M / 2.0 + 0.25, ROOM_M + 1.0);
    [([out, 0.0], [0.5, side]), ([-out, 0.0], [0.5, side]), ([0.0, out], [side, 0.5]), ([0.0, -out], [side, 0.5])]
        .map(|([x, z], [wide, long])| ([x, 10.0, z], [wide, 10.0, long]))
}

#[test]
fn a_bot_shimmies_over_a_pit_to_the_exit() {
    let hall = crate::progress::floorless(0.0).block("Far", [0.0, -0.5, 34.0], [16.0, 1.0, 16.0]);
    let hall =
        hall.block("Shelf", [7.85, 2.85, 19.0], [0.3, 0.3, 20.0]).block("Eave", [7.5, 3.7, 19.0], [1.0, 0.4, 20.0]);
    let scene = hall.locator("Trigger_Exit_0", [0.0, 1.0, 39.0]).locator("Trigger_Kill_0", [0.0, -6.0, 19.0]);
    let report = play(&stage(&scene.scaled([9.0, 1.0, 9.0]), &CLIMBS), 4.0, 1);
    assert!(report.findings.iter().all(|it| it.kind == Fault::Fell), "{:#?}", brief(&report));
    assert_eq!(coverage(&report, "triggers_entered"), coverage(&report, "triggers"));
}

#[test]
fn climbing_out_of_the_level_is_reported_as_that() {
    let scene = room(&[]).block("Shed", [11.0, 1.25, 0.0], [3.0, 2.5, 3.0]);
    assert_sound(&scene, &[], 2.0);
    let stage = stage(&scene, &CLIMBS);
    let report = play(&stage, 3.0, 1);
    let found = report.findings.first().unwrap();
    assert!(found.kind == Fault::Fell && found.text.contains("`climbable`") && found.position[1] > 4.9, "{found:?}");
    assert_reproduces(&stage, found);
}

#[test]
fn climbing_round_a_lock_is_reported_as_that() {
    let beside =
        |sill_m| with_key(locked(hall(0.0), &[(5.0, sill_m)])).block("Lintel", [0.0, 5.4, 30.0], [2.4, 5.2, 0.4]);
    assert_found(&beside(2.8), &CLIMBS, Fault::DoorBypassed, Some("Piece_Door_0"), &["by climbing", "`climbable`"]);
    assert_innocent(&beside(3.8), &CLIMBS);
}

#[test]
fn bots_swim_dive_and_get_out_and_a_pool_with_no_way_out_is_a_trap() {
    let small =
        |scene: Scene, number: u32, at| scene.locator(&format!("Trigger_Treasure_{number}"), at).scaled([0.4; 3]);
    assert_sound(&small(small(pool(-0.4), 0, [3.0, -4.4, 3.0]), 1, [5.0, 0.0, 5.0]), &[], 3.0);
    let report = play(&stage(&pool(-1.3), &[]), 4.0, 1);
    assert_eq!(report.findings.iter().map(|it| it.kind).collect::<Vec<_>>(), [Fault::Stuck], "{:#?}", brief(&report));
    let ladder = pool(-1.3).locator("Piece_Ladder_0", [3.0, -3.0, 8.0]).turned(180.0).with(json!({"height": 3}));
    assert_sound(&ladder, &[], 3.0);
}
