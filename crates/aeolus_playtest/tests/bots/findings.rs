//! Each kind of finding, and what must not be taken for one.

use crate::*;
use serde_json::json;

fn tower(scene: Scene) -> Scene {
    scene.block("Tower", [-4.0, 2.0, 5.0], [3.0, 4.0, 3.0])
}

#[track_caller]
fn only_finding(scene: &Scene, files: &[(&str, &str)], kind: Fault) -> Finding {
    let stage = stage(scene, files);
    let report = play(&stage, 5.0, 1);
    assert!(report.findings.len() == 1 && report.findings[0].kind == kind, "{:#?}", brief(&report));
    assert_reproduces(&stage, &report.findings[0]);
    report.findings[0].clone()
}

#[test]
fn a_hole_and_a_trigger_on_a_tower_are_found_and_then_nothing_once_they_are_mended() {
    let broken = stage(&tower(room(&[square(5.0, 3.0, 1.0)])).locator("Trigger_Top_0", [-4.0, 5.0, 5.0]), &[]);
    for seed in 0..3 {
        let report = play(&broken, 15.0, seed);
        let [hole, top] = &report.findings[..] else { panic!("{:#?}", brief(&report)) };
        assert!(
            hole.kind == Fault::Fell
                && Vec3::from(hole.position).distance(Vec3::new(5.0, 0.0, 3.0)) < 1.0
                && hole.seconds < 10.0,
            "{:#?}",
            brief(&report)
        );
        assert_eq!((top.kind, top.object.as_deref()), (Fault::Unreachable, Some("Trigger_Top_0")));
        report.findings.iter().for_each(|finding| assert_reproduces(&broken, finding));
    }
    assert_sound(&tower(room(&[])).locator("Trigger_Top_0", [4.0, 1.0, 5.0]), &[], 15.0);
}

#[test]
fn a_drop_that_is_meant_or_caught_is_no_finding() {
    let (hole, pit) =
        (room(&[square(5.0, 3.0, 3.0)]), |scene: Scene| scene.block("Bottom", [5.0, -3.5, 3.0], [3.0, 1.0, 3.0]));
    let marked = hole.clone().locator("Marker_Well_0", [5.0, -1.0, 3.0]).scaled([2.0; 3]).with(json!({"drop": true}));
    let caught = hole.locator("Trigger_Kill_0", [5.0, -3.0, 3.0]).scaled([3.0, 1.0, 3.0]);
    for scene in [
        marked.clone(),
        pit(marked),
        caught,
        tower(room(&[])).locator("Trigger_Secret_0", [-4.0, 5.0, 5.0]).with(json!({"playtest": false})),
    ] {
        assert_sound(&scene, &[], 4.0);
    }
}

#[test]
fn a_pit_is_a_finding_however_narrow_unless_there_is_a_way_out() {
    let pit = |side_m: f32, depth_m: f32| {
        room(&[square(2.0, 3.0, side_m)]).block("Bottom", [2.0, -depth_m - 0.5, 3.0], [side_m, 1.0, side_m])
    };
    for side_m in [1.0, 3.0, 9.0] {
        let found = only_finding(&pit(side_m, 2.5), &[], Fault::Stuck);
        assert!(
            (found.position[1] + 2.5).abs() < 0.1 && found.seconds < 20.0,
            "{:?} in {} s",
            found.position,
            found.seconds
        );
        assert_sound(&pit(side_m, 1.1), &[], 4.0);
    }
    assert_sound(&pit(5.0, 2.0).block("Step", [4.1, -1.5, 5.1], [0.8, 1.0, 0.8]), &[], 4.0);
}

#[test]
fn dropping_from_a_ledge_at_the_start_into_the_level_is_not_being_stuck() {
    let small = walled(floor(12.0, &[]), 12.0, (0.0, 0.0)).block("Ledge", [4.0, 1.0, 4.0], [4.0, 2.0, 4.0]);
    let gltf = small.gltf().replace("[-3.5,0.0,-3.5]", "[4.0,2.0,4.0]");
    let level = Game::from_source(MemorySource::from_iter([("a.gltf", gltf)]))
        .load_first_level(&LoadOptions::default())
        .unwrap();
    assert_eq!(level.objects[2].position().y, 2.0);
    let report = play(&PreparedLevel::new(level), 4.0, 1);
    assert_eq!(brief(&report), [] as [&str; 0]);
    assert!(coverage(&report, "visited") > 100, "the bots never left the ledge");
}

#[test]
fn a_floor_with_no_walls_is_a_few_findings_and_not_one_for_each_fall() {
    let report = play(&stage(&floor(20.0, &[]).locator("Character_Player_0", [0.0; 3]), &[]), 10.0, 1);
    assert!(
        (1..=4).contains(&report.findings.len()) && report.findings[0].text.contains("same edge"),
        "{:#?}",
        brief(&report)
    );
}

#[test]
fn a_wall_that_is_low_enough_to_jump_is_found() {
    let fence = [([0.0, 0.5, 6.1], [12.0, 1.0, 0.2])];
    let walls = [
        ([0.0, 2.0, -6.2], [13.0, 6.0, 0.4]),
        ([6.2, 2.0, 0.0], [0.4, 6.0, 13.0]),
        ([-6.2, 2.0, 0.0], [0.4, 6.0, 13.0]),
    ];
    let scene = floor(12.0, &[])
        .blocks("Walls", [0.0; 3], &[&walls[..], &fence].concat())
        .locator("Character_Player_0", [0.0; 3]);
    assert!(only_finding(&scene, &[], Fault::Fell).position[2] > 4.5);
}

#[test]
fn a_script_that_fails_is_found_with_its_line_and_its_trigger() {
    let script = [("resources/Bell.lua", "function on_enter(self, other)\n  other:ring()\nend")];
    let found = only_finding(&room(&[]).locator("Trigger_Bell_0", [8.0, 1.0, 8.0]), &script, Fault::ScriptError);
    assert!(
        found.text.starts_with("resources/Bell.lua:2:")
            && found.object.as_deref() == Some("Trigger_Bell_0")
            && found.seconds < 6.0
    );
}

#[test]
fn a_wall_that_a_script_throws_at_the_camera_is_found() {
    let script =
        "function on_enter(self) for _ = 1, 60 do world.find('Slab').position = camera.position wait() end end";
    let scene = room(&[]).block("Slab", [0.0, 30.0, 0.0], [9.0, 9.0, 0.2]).locator("Trigger_Slam_0", [5.0, 1.0, 5.0]);
    let stage = stage(&scene, &[("resources/Slam.lua", script)]);
    let report = play(&stage, 2.0, 1);
    assert!(
        report.findings.iter().any(|it| it.kind == Fault::CameraInside && it.object.as_deref() == Some("MainCamera"))
    );
    report.findings.iter().for_each(|finding| assert_reproduces(&stage, finding));
}
