//! Ways round locked doors.

use super::*;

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
fn a_door_whose_key_cannot_be_missed_has_no_way_round() {
    let first = with_key(door(wall(hall(0.0), 14.0, &[(0.0, 0.0)]), 1, [0.0, 14.0], json!({"key": "Key"})));
    assert_innocent(&locked(first, &[(5.0, 1.0)]), &[]);
}
