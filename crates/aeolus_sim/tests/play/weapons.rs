//! Weapons, health and death, worked by scripts.

use crate::decks::play_game;
use crate::*;
use serde_json::json;

/// A scene with a turret at head height, which runs `script` as its `on_start`.
fn shoot(scene: Scene, script: &str, xml: &str, seconds: f64) -> Vec<Value> {
    let turret = json!({"script": "Turret", "weapons": "Gun, Laser, Rockets, Missiles"});
    let scene = scene.block("Turret", [0.0, 1.5, 10.0], [0.5; 3]).with(turret);
    let script = format!("function on_start(self) wait(0.5) {script} end");
    crate::play_game(&scene, &[("resources/Turret.lua", &script), ("resources/weapons.xml", xml)], "", seconds)
}

fn damage_to(trace: &[Value], name: &str) -> f64 {
    events(trace, "damage").iter().filter(|it| it["body"] == name).map(|it| it["amount"].as_f64().unwrap()).sum()
}

fn target(scene: Scene, name: &str, center: [f32; 3]) -> Scene {
    scene.block(name, center, [1.0; 3]).with(json!({"health": 1000}))
}

#[test]
fn each_weapon_keeps_its_rate_its_damage_and_its_ammunition() {
    let hold = |weapon: &str, ticks: u32| {
        let script = format!(
            "for _ = 1, {ticks} do self:fire(world.find('A'), '{weapon}') wait() end print(self:ammo('{weapon}'))
            wait(2.6) print(self:ammo('{weapon}'))"
        );
        let trace = shoot(target(Scene::yard(), "A", [0.0, 1.5, 30.0]), &script, "", 9.0);
        (damage_to(&trace, "A").round(), logs(&trace).join(" "))
    };
    assert_eq!(hold("Gun", 120), (18.0 * 12.0, "inf inf".to_owned()));
    assert_eq!(hold("Laser", 120), (280.0, "1 2".to_owned()));
    assert_eq!(hold("laser", 200), (420.0, "0 1".to_owned()));
    assert_eq!(hold("Rockets", 120), (300.0, "5 6".to_owned()));
}

#[test]
fn nothing_passes_through_a_sheet_at_any_speed_even_one_that_comes_to_meet_it() {
    for (speed, closing) in [(3, 0), (70, 0), (10_000, 0), (20, 25), (70, 10)] {
        let [a, b, c, d] = [[-9.0, -1.0, 0.0], [-9.0, 9.0, 0.0], [9.0, 9.0, 0.0], [9.0, -1.0, 0.0]];
        let scene = target(Scene::yard(), "A", [0.0, 1.5, 45.0]).mesh("Sheet", [0.0, 0.0, 20.0], &[a, b, c, a, c, d]);
        let script = format!(
            "local sheet = world.find('Sheet') self:give('Dart')
            for tick = 1, 120 do
                sheet.position = vector.create(0, 0, if {closing} > 0 then 14 + (120 - tick) * {closing} / 240 else 20)
                if tick < 60 then self:fire(vector.create(0, 1.5, 45), 'Dart') end
                wait()
            end"
        )
        .replace("/ 240", if closing == 25 { "/ 100" } else { "/ 60" });
        let xml =
            format!("<weapon Name='Dart' type='rocket' speed='{speed}' rate='60' splash='0' ammo='0' spread='1'/>");
        let trace = shoot(scene, &script, &xml, 6.0);
        let impacts = events(&trace, "impact");
        assert!(impacts.len() == 59 && impacts.iter().all(|it| it["body"] == "Sheet"), "{speed} {}", impacts.len());
    }
}

#[test]
fn a_blast_fades_with_distance_throws_things_and_stops_at_a_wall() {
    let scene = [("Near", 1.5), ("Far", 4.0), ("Beyond", 6.0), ("Sheltered", -2.5)]
        .into_iter()
        .fold(Scene::yard(), |scene, (name, x)| target(scene, name, [x, 0.5, if name == "Near" { 31.5 } else { 30.0 }]))
        .block("Wall", [-1.5, 2.0, 30.0], [0.2, 4.0, 9.0])
        .block("Crate", [0.0, 0.5, 32.5], [1.0; 3])
        .with(json!({"mass": 40}))
        .locator("Character_Guard_0", [1.0, 0.0, 28.0])
        .with(json!({"script": "none"}));
    let trace = shoot(scene, "self:fire(vector.create(0, 0, 30), 'Rockets')", "", 3.0);
    let [near, far, beyond, sheltered] = ["Near", "Far", "Beyond", "Sheltered"].map(|name| damage_to(&trace, name));
    assert!((near - 71.7).abs() < 2.0 && (far - 30.0).abs() < 2.0 && beyond + sheltered == 0.0, "{near} {far}");
    assert!(body(at(&trace, 3.0), "Crate").z > 36.0 && body(at(&trace, 3.0), "Character_Guard_0").z < 27.5);
    assert!(damage_to(&trace, "Character_Guard_0") > 50.0);
}

#[test]
fn a_prop_is_told_destroyed_and_sets_off_the_next() {
    let barrel = json!({"health": 20, "explodes": true, "script": "Barrel", "mass": 30});
    let scene = [30.0, 33.0, 36.0]
        .into_iter()
        .fold(Scene::yard(), |scene, z| scene.block("Barrel", [0.0, 0.5, z], [1.0; 3]).with(barrel.clone()));
    let scene = scene.block("Turret", [0.0, 1.5, 10.0], [0.5; 3]).with(json!({"script": "Turret", "weapons": "Gun"}));
    let files = [
        (
            "resources/Turret.lua",
            "function on_tick(self) if world.find('Barrel') then self:fire(vector.create(0, 0.5, 30)) end end",
        ),
        (
            "resources/Barrel.lua",
            "function on_damage(self, amount, by) if amount == 12 then print(self.health, by.name) end end
            function on_death(self, by) print(self.name, math.round(self.position.z), by.name) end",
        ),
    ];
    let trace = crate::play_game(&scene, &files, "", 1.0);
    assert_eq!(
        logs(&trace),
        ["8 Turret", "0 Turret", "Barrel 30 Turret", "Barrel#2 33 Turret", "Barrel#3 36 Turret"]
            .map(|it| it.replace(' ', "\t"))
    );
    assert!(events(&trace, "explosion").len() == 3 && at(&trace, 1.0)["bodies"].get("Barrel#3").is_none());
}

#[test]
fn a_group_takes_the_damage_of_its_parts_and_a_script_can_save_it() {
    let scene = (Scene::yard().locator("Tower", [0.0, 0.0, 30.0]).with(json!({"health": 20, "script": "Tower"})))
        .block("Leg", [5.0, 3.0, 0.0], [1.0, 6.0, 1.0])
        .under("Tower")
        .block("Turret", [0.0, 1.5, 10.0], [0.5; 3])
        .with(json!({"script": "Turret", "weapons": "Gun"}));
    let files = [
        (
            "resources/Turret.lua",
            "function on_tick(self) local it = world.find('Tower') if it then self:fire(it) end end",
        ),
        (
            "resources/Tower.lua",
            "function on_death(self) self.health = if saved then 0 else 99 saved = true print(self.health) end",
        ),
    ];
    let trace = play_game(&scene, &files, "", 1.0);
    assert!(logs(&trace) == ["20", "0"] && events(&trace, "impact").len() == 4);
}

#[test]
fn the_player_dies_and_is_back_in_three_seconds() {
    let scene =
        Scene::yard().block("Turret", [0.0, 1.5, 30.0], [0.5; 3]).with(json!({"script": "Turret", "weapons": "Gun"}));
    let script = "function on_tick(self) if world.time < 2 then self:fire(world.player) end end";
    let input = timed(&[
        (0.0, r#""move": [0, 1]"#),
        (1.5, r#""press": "fire""#),
        (3.0, r#""move": [0, 0], "release": "fire""#),
    ]);
    let trace = play_game(&scene, &[("resources/Turret.lua", script)], &input, 5.0);
    let dead: Vec<&Value> = trace.iter().filter(|line| line["player"]["mode"] == "dead").collect();
    assert!(dead.len() == 180 && feet(dead[5]).distance(feet(dead[179])) < 0.1 && feet(dead[0]).z > 3.0);
    assert!(events(&trace, "fire").iter().all(|it| it["body"] == "Turret") && events(&trace, "death").len() == 1);
    assert!(at(&trace, 5.0)["player"]["health"] == 100.0 && feet(at(&trace, 5.0)).length() < 0.03);
}

/// The damage that one missile from `launcher` does to the player's helicopter.
fn missile_damage(launcher: Vec3, stick: &str, flares_within_m: f32) -> f64 {
    let scene = (airfield(40.0).with(json!({"script": "Evade"})))
        .block("Launcher", launcher.into(), [1.0; 3])
        .with(json!({"script": "Launch", "weapons": "Missiles"}));
    let evade = format!(
        "function on_tick(self) if (self.threat or 1e9) < {flares_within_m} then self:fire(nil, 'Flares') end end"
    );
    let files = [
        ("resources/Launch.lua", "function on_start(self) wait(1) self:fire(world.player) end"),
        ("resources/Evade.lua", &evade),
    ];
    let trace = crate::play_game(&scene, &files, &timed(&[(0.0, stick)]), 12.0);
    assert!(logs(&trace).is_empty() && events(&trace, "explosion").len() == 1);
    damage_to(&trace, "Helicopter_Player_0")
}

#[test]
fn a_missile_runs_a_helicopter_down_from_any_side_unless_it_lets_off_flares() {
    for eighth in 0..8 {
        let launcher =
            (glam::Quat::from_rotation_y(eighth as f32 * 0.785) * Vec3::Z * 110.0).with_y([1.0, 40.0][eighth % 2]);
        for stick in [r#""move": [0, 0]"#, r#""move": [0.8, 0]"#, r#""move": [0, 1], "yaw": 0.3, "throttle": 0.3"#] {
            let [bare, early, late] = [0.0, 100.0, 45.0].map(|within_m| missile_damage(launcher, stick, within_m));
            assert!(bare == 120.0 && early == 0.0 && late == 0.0, "{launcher} {stick}: {bare} {early} {late}");
        }
    }
}

#[test]
fn a_game_defines_its_own_weapons_and_hears_of_those_that_it_lacks() {
    let xml = "<weapon Name='Shotgun'><count>8</count><spread>3</spread><damage>5</damage></weapon>
        <weapon Name='Big' Extends='Rockets'><damage>7</damage><rat>2</rat></weapon>
        <scenery Name='Laser'><range>1</range></scenery>
        <character Name='Player'><weapons>Shotgun, Rokets</weapons></character>";
    let wall = Scene::yard().block("A", [0.0, 2.0, 20.0], [4.0; 3]).with(json!({"health": 500}));
    let script = "self:give('Shotgun') self:give('Big', 1) self.weapon = 'shotgun' self:fire(world.find('A'))
        print(self:fire(world.find('A'), 'Big'), self:ammo('Big'), self:fire(world.find('A'), 'Laser'))
        print(pcall(self.fire, self, nil, 'Flares')) print(pcall(self.give, self, 'Lazer'))";
    let trace = shoot(wall.clone(), script, xml, 2.0);
    let lines = logs(&trace);
    assert!(
        lines[0] == "true\t0\ttrue"
            && lines[1].contains("does not carry")
            && lines[2].contains("did you mean `Laser`?")
    );
    assert!((damage_to(&trace, "A") - 49.33).abs() < 0.01 && at(&trace, 1.0)["player"]["weapon"] == "Shotgun");

    let problems: Vec<String> =
        level(&wall, &[("resources/w.xml", xml)]).problems.iter().map(ToString::to_string).collect();
    assert_eq!(
        problems,
        [
            "warning: resources/w.xml:2: unknown setting `rat`; did you mean `rate`?",
            "warning: resources/w.xml:4: there is no weapon `Rokets`, so `Gun` stands in; did you mean `Rockets`?",
        ]
    );
}
