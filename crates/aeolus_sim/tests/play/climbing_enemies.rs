//! Enemies who climb follow the player by ledges, ladders, lifts, gaps and drops.

use crate::*;
use serde_json::json;

const HUNTER: &str = "function on_start(self) world.every(0.2, function()
    if vector.magnitude(world.player.position - self.position) > 2.5 then self:go_to(world.player) else self:walk(vector.zero) end
end) end";
const HUNTERS: [(&str, &str); 3] =
    [CLIMBS, ("resources/Hunter.lua", HUNTER), ("resources/a.xml", "<character Name='Hunter' speed='4'/>")];
const NAME: &str = "Character_Hunter_0";

/// The player stands on a block that begins at z = 2.
fn plateau(height_m: f32) -> Scene {
    let ground = Scene::default().block("Floor", [0.0, -0.5, 0.0], [60.0, 1.0, 60.0]);
    ground.locator("Character_Player_0", [0.0, height_m, 10.0]).block(
        "Block",
        [0.0, height_m / 2.0, 9.0],
        [16.0, height_m, 14.0],
    )
}

fn with_ladder(height_m: f32) -> Scene {
    plateau(height_m).locator("Piece_Ladder_0", [3.0, 0.0, 2.0]).turned(180.0).with(json!({"height": height_m}))
}

/// The player is beyond a gap from z = 0 on.
fn chasm(gap_m: f32) -> Scene {
    let near = Scene::default().block("Near", [0.0, -10.0, -10.0], [16.0, 20.0, 20.0]);
    near.locator("Character_Player_0", [0.0, 0.0, 9.0]).block("Far", [0.0, -10.0, gap_m + 10.0], [16.0, 20.0, 20.0])
}

fn has_reached(line: &Value, name: &str, within_m: f32) -> bool {
    let apart = body(line, name) - feet(line);
    apart.length() < within_m && apart.y.abs() < 0.1
}

/// The longest time for which it stayed in one place, before it reached the player.
fn longest_stop_s(trace: &[Value]) -> f32 {
    let way: Vec<Vec3> =
        trace.iter().take_while(|line| !has_reached(line, NAME, 3.0)).map(|it| body(it, NAME)).collect();
    let stop = |start: usize| way[start..].iter().take_while(|place| place.distance(way[start]) < 0.15).count();
    (0..way.len()).map(stop).max().unwrap() as f32 / 60.0
}

#[test]
fn a_hunter_follows_by_a_ledge_a_ladder_a_gap_and_a_drop_and_never_dawdles() {
    let from_above = |scene: Scene, y: f32| {
        let ground =
            scene.block("Floor", [0.0, -0.5, 0.0], [60.0, 1.0, 60.0]).locator("Character_Player_0", [0.0, 0.0, -6.0]);
        (ground.block("Block", [0.0, y / 2.0, 9.0], [16.0, y, 14.0]), [0.0, y, 6.0])
    };
    let tall_ladder =
        Scene::default().locator("Piece_Ladder_0", [3.0, 0.0, 2.0]).turned(180.0).with(json!({"height": 9}));
    let terraces = plateau(5.5).block("Step", [0.0, 1.4, 0.5], [16.0, 2.8, 3.0]);
    let start = [-1.0, 0.0, -5.0];
    let cases = [
        (plateau(1.6), start),
        (plateau(3.0), start),
        (terraces, start),
        (with_ladder(6.0), start),
        (chasm(2.5), start),
        from_above(Scene::default(), 3.0),
        from_above(tall_ladder, 9.0),
    ];
    for (case, (scene, start)) in cases.into_iter().enumerate() {
        let trace = play_game(&scene.locator(NAME, start), &HUNTERS, "", 11.0);
        assert!(has_reached(at(&trace, 11.0), NAME, 3.0), "{case}: {}", body(at(&trace, 11.0), NAME));
        assert!(
            longest_stop_s(&trace) < 1.0 && events(&trace, "warning").is_empty(),
            "{case}: {}",
            longest_stop_s(&trace)
        );
    }
}

#[test]
fn one_who_does_not_climb_stays_below_and_nobody_tries_what_cannot_be_done() {
    let grounded = [HUNTERS[1], HUNTERS[2]];
    let bare = plateau(3.0).with(json!({"climbable": false}));
    for (scene, files) in
        [(with_ladder(4.0), &grounded[..]), (plateau(3.6), &HUNTERS), (bare, &HUNTERS), (chasm(7.0), &HUNTERS)]
    {
        let trace = play_game(&scene.locator(NAME, [3.0, 0.0, -5.0]), files, "", 6.0);
        assert!(trace.iter().all(|line| body(line, NAME).y.abs() < 0.01) && body(at(&trace, 6.0), NAME).z > -1.0);
    }
}

#[test]
fn a_hunter_waits_for_a_lift_and_rides_it() {
    for (from_m, rise_m) in [(0.0, 6.0), (6.0, -6.0)] {
        let scene = plateau(6.0)
            .block("Piece_Lift_0", [0.0, from_m - 0.05, 0.45], [3.0, 0.2, 3.0])
            .with(json!({"rise": rise_m}));
        let trace = play_game(&scene.locator(NAME, [-1.0, 0.0, -14.0]), &HUNTERS, "", 22.0);
        assert!(
            has_reached(at(&trace, 22.0), NAME, 3.0) && events(&trace, "crush").is_empty(),
            "{}",
            body(at(&trace, 22.0), NAME)
        );
    }
}

#[test]
fn six_queue_for_one_ladder_and_are_all_up_within_twenty_seconds() {
    for height_m in [4.0, 5.0, 8.0] {
        let names: Vec<String> = (0..6).map(|index| format!("Character_Hunter_{index}")).collect();
        let places = names
            .iter()
            .zip(0_u8..)
            .map(|(name, it)| (name, [f32::from(it) * 1.2 - 3.0, 0.0, -4.0 - f32::from(it % 2)]));
        let scene = places.fold(with_ladder(height_m), |scene, (name, place)| scene.locator(name, place));
        let trace = play_game(&scene, &HUNTERS, "", 20.0);
        let heights = |line: &Value| names.iter().map(|name| body(line, name).y).collect::<Vec<_>>();
        assert!(
            heights(at(&trace, 20.0)).iter().all(|y| (y - height_m).abs() < 0.01),
            "{:?}",
            heights(at(&trace, 20.0))
        );
        for line in &trace {
            let on_it: Vec<f32> = heights(line).into_iter().filter(|y| (0.1..height_m - 0.1).contains(y)).collect();
            assert!(on_it.len() < 2 || (on_it.len() == 2 && (on_it[0] - on_it[1]).abs() > 4.0), "{on_it:?}");
        }
    }
}

#[test]
fn two_who_meet_at_a_ladder_from_each_end_both_get_by() {
    let script = "function on_start(self) self:go_to(vector.create(3, 9 - self.position.y, if self.position.y > 1 then -6 else 8)) end";
    let scene = with_ladder(9.0).locator(NAME, [3.0, 0.0, -2.0]).locator("Character_Hunter_1", [3.0, 9.0, 6.0]);
    let trace = play_game(&scene, &[CLIMBS, ("resources/Hunter.lua", script)], "", 16.0);
    let ends = [NAME, "Character_Hunter_1"].map(|name| body(at(&trace, 16.0), name));
    assert!(ends[0].distance(Vec3::new(3.0, 9.0, 8.0)) + ends[1].distance(Vec3::new(3.0, 0.0, -6.0)) < 0.5, "{ends:?}");
}

#[test]
fn a_hunter_swims_a_moat_and_gets_out() {
    let scene = chasm(8.0).block("Bed", [0.0, -3.5, 4.0], [16.0, 1.0, 8.0]).block(
        "Piece_Water_0",
        [0.0, -1.75, 4.0],
        [16.0, 2.5, 8.0],
    );
    let trace =
        play_game(&scene.locator(NAME, [0.0, 0.0, -5.0]), &HUNTERS, FORWARD.replace("0, 1", "0, 0.1").as_str(), 10.0);
    assert!(has_reached(at(&trace, 10.0), NAME, 3.5), "{}", body(at(&trace, 10.0), NAME));
}

#[test]
fn the_built_in_enemies_come_up_after_the_player() {
    for kind in ["Stalker", "Brawler"] {
        for scene in [plateau(3.0), with_ladder(5.0), chasm(2.5)] {
            let (name, script) = (
                format!("Character_{kind}_0"),
                format!("function on_start() world.find('{kind}'):damage(1, world.player) end"),
            );
            let scene = with_main(scene.locator(&name, [0.0, 0.0, -5.0]));
            let trace = play_game(&scene, &[CLIMBS, ("resources/Main.lua", &script)], "", 14.0);
            let is_hurt = events(&trace, "damage").iter().any(|event| event["body"] == "Character_Player_0");
            assert!(is_hurt && logs(&trace).is_empty(), "{kind} at {}", body(at(&trace, 14.0), &name));
        }
    }
}

#[test]
fn one_who_is_killed_on_a_ladder_lets_the_next_go_up() {
    let script = "function on_start() wait(3) for _, it in world.find_all('Hunter') do if it.stance == 'ladder' then it:kill() end end end";
    let scene =
        with_main(with_ladder(6.0).locator(NAME, [3.0, 0.0, -2.0]).locator("Character_Hunter_1", [3.0, 0.0, -4.0]));
    let trace = play_game(&scene, &[&HUNTERS[..], &[("resources/Main.lua", script)]].concat(), "", 10.0);
    assert!(events(&trace, "death").len() == 1 && has_reached(at(&trace, 10.0), "Character_Hunter_1", 3.0));
}
