//! Attacks, blocks and dodges.

use crate::arena::{Arena, round};
use crate::*;
use aeolus_sim::{Buttons, Mode};
use glam::Vec2;
use serde_json::json;

const NONE: [f64; 0] = [];

fn dummy_at(place: [f32; 3]) -> Scene {
    Scene::yard().locator("Character_Dummy_0", place)
}

pub fn sparring(degrees: f32, attack: &str) -> Scene {
    Scene::yard()
        .locator("Character_Sparrer_0", round(degrees, 1.6))
        .turned(degrees + 180.0)
        .with(json!({"attack": attack}))
}

fn count(modes: &[Mode], wanted: Mode) -> usize {
    modes.iter().filter(|&&mode| mode == wanted).count()
}

#[test]
fn a_press_starts_the_wind_up_at_once_and_the_times_are_the_swords() {
    for (button, wind_up, whole) in [(Buttons::FIRE, 9, 33), (Buttons::HEAVY, 30, 63)] {
        let mut arena = Arena::new(&Scene::yard());
        assert_eq!(arena.tap(button), Mode::Attack);
        let pressed_on = arena.sim.ticks();
        assert_eq!(1 + count(&arena.wait(90), Mode::Attack), whole);
        let [(tick, swing)] = &arena.found("swing", "Player")[..] else { panic!() };
        assert_eq!((tick - pressed_on, &swing["weapon"]), (wind_up, &json!("Sword")));
    }
}

#[test]
fn a_chain_is_three_blows_and_a_pause_begins_it_again() {
    let mut arena = Arena::new(&dummy_at([0.0, 0.0, 1.5]));
    for pause in [20, 36, 36, 90, 70, 90] {
        arena.tap(Buttons::FIRE);
        arena.wait(pause);
    }
    arena.tap(Buttons::HEAVY);
    arena.wait(60);
    assert_eq!(arena.damage_to("Dummy"), [20.0, 20.0, 35.0, 20.0, 20.0, 20.0, 50.0]);
}

#[test]
fn any_presses_in_a_swing_or_its_hit_stop_bring_one_more_attack() {
    for presses in [&[3][..], &[11], &[30], &[2, 8, 11, 20, 34]] {
        let mut arena = Arena::new(&dummy_at([0.0, 0.0, 1.5]));
        for tick in 0..200 {
            arena.tap(if tick == 0 || presses.contains(&tick) { Buttons::FIRE } else { Buttons::empty() });
        }
        assert_eq!(arena.count("swing", "Player"), 2, "{presses:?}");
    }
}

#[test]
fn a_hit_stops_the_two_for_four_ticks_and_nobody_else() {
    let walker = ("resources/Walker.lua", "function on_start(self) self:walk(vector.create(3, 0, 0)) end");
    let scene = dummy_at([0.0, 0.0, 1.5]).locator("Character_Walker_0", [5.0, 0.0, 0.0]);
    let mut arena = Arena::with(&scene, "<player weapons='Sword'/>", &[walker], 0);
    arena.tap(Buttons::FIRE);
    arena.wait(9);
    let places = |arena: &Arena| [arena.place("Dummy"), arena.place("Walker")];
    let (before, mut modes) = (places(&arena), arena.wait(4));
    assert!(places(&arena)[0] == before[0] && (places(&arena)[1].x - before[1].x - 0.2).abs() < 1e-3);
    modes.extend(arena.wait(60));
    assert_eq!(10 + count(&modes, Mode::Attack), 33 + 4);
    assert!((arena.place("Dummy").z - 1.8).abs() < 0.02, "{}", arena.place("Dummy"));
}

#[test]
fn a_waiting_press_is_forgotten_in_a_stagger_or_off_an_edge() {
    let mut arena = Arena::new(&sparring(180.0, "light"));
    arena.tap(Buttons::HEAVY | Buttons::FLARE);
    arena.tap(Buttons::FIRE);
    assert!(arena.wait(200).contains(&Mode::Stagger) && arena.count("swing", "Player") == 0);

    let shove =
        ("resources/Player.lua", "function on_start(self) wait(0.3) self:impulse(vector.create(0, 200, 700)) end");
    let ledge = Scene::default().blocks(
        "Ledge",
        [0.0; 3],
        &[([0.0, 4.0, 0.0], [1.0, 8.0, 1.0]), ([0.0, -0.5, 0.0], [90.0, 1.0, 90.0])],
    );
    let mut arena =
        Arena::with(&ledge.locator("Character_Player_0", [0.0, 8.0, 0.0]), "<player weapons='Sword'/>", &[shove], 0);
    arena.tap(Buttons::FIRE);
    arena.tap(Buttons::FIRE);
    arena.wait(200);
    assert!(arena.feet().y < 1.0 && arena.count("swing", "Player") == 1);
}

#[test]
fn a_hundred_swings_hit_a_thin_post_a_hundred_times_and_none_past_the_arc() {
    let script = "local n = 0
        function on_press(self, action) if action == 'flare' then
            local radians, far = math.rad(if n < 100 then n * 1.17 - 58 else 66), if n < 101 then 0.5 + n * 37 % 100 * 0.0148 else 2.2
            n += 1 self.position = vector.create(math.sin(radians) * far, 0.75, math.cos(radians) * far)
            world.player.facing = vector.create(0, 0, 1)
        end end";
    let scene = Scene::yard()
        .block("Post", [0.0, 0.75, 1.0], [0.1, 1.5, 0.1])
        .with(json!({"health": 1e6, "lock": false, "script": "Post"}));
    let mut arena = Arena::with(&scene, "<player weapons='Sword'/>", &[("resources/Post.lua", script)], 0);
    for swings in 1..=102 {
        arena.tap(Buttons::FLARE);
        arena.tap(Buttons::FIRE);
        arena.wait(60);
        assert_eq!(arena.count("damage", "Post"), swings.min(100));
    }
}

#[test]
fn all_in_the_arc_are_hit_once_with_whoever_steps_in_during_the_swing() {
    let late =
        "function on_start(self) wait(self.properties.at) self.position = vector.create(self.properties.x, 0, 1.7) end";
    let scene = [-50.0, 0.0, 50.0].iter().enumerate().fold(Scene::yard(), |scene, (index, &degrees)| {
        scene.locator(&format!("Character_Dummy_{index}"), round(degrees, 1.1))
    });
    let scene = [("During", 0.3, 0.6), ("After", 0.5, -0.6)].iter().fold(scene, |scene, (name, at, x)| {
        scene
            .locator(&format!("Character_{name}_0"), [*x * 20.0, 0.0, -9.0])
            .with(json!({"health": 99, "script": "Late", "at": at, "x": x}))
    });
    let mut arena = Arena::with(
        &scene,
        "<player weapons='Sword'/><character Name='During'/><character Name='After'/>",
        &[("resources/Late.lua", late)],
        0,
    );
    arena.tap(Buttons::FIRE);
    arena.wait(60);
    assert_eq!(
        ["Dummy_0", "Dummy_1", "Dummy_2", "During", "After"].map(|it| arena.count("damage", it)),
        [1, 1, 1, 1, 0]
    );
}

#[test]
fn nobody_is_hurt_through_a_wall_a_door_or_a_floor() {
    let behind = dummy_at([0.0, 0.0, 1.2]);
    let above =
        |height_m: f32| dummy_at([0.0, height_m, 0.8]).block("Upstairs", [0.0, height_m - 0.05, 0.0], [9.0, 0.1, 9.0]);
    let door =
        behind.clone().block("Piece_Door_0", [0.0, 1.5, 0.6], [3.0, 3.0, 0.1]).with(json!({"key": "Piece_Key_0"}));
    let sheet = behind.clone().mesh("Sheet", [0.0; 3], &[[-9.0, -1.0, 0.6], [9.0, -1.0, 0.6], [0.0, 9.0, 0.6]]);
    for scene in [door.locator("Piece_Key_0", [20.0, 0.0, 0.0]), sheet, above(1.95), above(3.0)] {
        let mut arena = Arena::new(&scene);
        for button in [Buttons::FIRE, Buttons::HEAVY] {
            arena.tap(button);
            arena.wait(70);
        }
        assert!(
            arena.count("swing", "Player") == 2 && arena.damage_to("Dummy") == NONE && arena.feet().length() < 0.01
        );
    }
}

#[test]
fn a_lunge_goes_to_whom_the_stick_points_at_and_stops_at_a_wall_or_a_pit() {
    let lunge = |scene: &Scene, stick: Vec2| {
        let mut arena = Arena::new(scene);
        arena.input.move_stick = stick;
        arena.tap(Buttons::FIRE);
        arena.input.move_stick = Vec2::ZERO;
        arena.wait(50);
        (
            arena.feet(),
            arena
                .found("damage", "")
                .into_iter()
                .map(|(_, it)| it["body"].as_str().unwrap().to_owned())
                .collect::<Vec<_>>(),
        )
    };
    let (feet, hit) = lunge(&dummy_at(round(40.0, 4.6)), Vec2::ZERO);
    assert!((feet.length() - 2.5).abs() < 0.02 && hit.len() == 1, "{feet}");
    let two = dummy_at([0.0, 0.0, 3.0]).locator("Character_Dummy_1", [-4.0, 0.0, 0.5]);
    assert_eq!(lunge(&two, Vec2::X).1, ["Character_Dummy_1"]);
    for (place, hits) in [([0.0, 0.0, 0.8], 1), ([0.0, 0.0, 2.0], 1), (round(55.0, 4.0), 0), ([0.0, 0.0, 6.0], 0)] {
        let (feet, hit) = lunge(&dummy_at(place), Vec2::ZERO);
        assert!(feet.length() < 0.01 && hit.len() == hits, "{place:?} {feet}");
    }
    let (feet, _) = lunge(&dummy_at([0.0, 0.0, 4.5]).block("Wall", [0.0, 0.4, 1.5], [9.0, 0.8, 0.2]), Vec2::ZERO);
    assert!((0.9..1.11).contains(&feet.z) && feet.y < 0.01, "{feet}");
    let banks = [([0.0, -0.5, -3.5], [9.0, 1.0, 9.0]), ([0.0, -0.5, 7.5], [9.0, 1.0, 9.0])];
    let pit = Scene::default().blocks("Banks", [0.0; 3], &banks).locator("Character_Player_0", [0.0; 3]);
    let (feet, _) = lunge(&pit.locator("Character_Dummy_0", [0.0, 0.0, 4.5]), Vec2::ZERO);
    assert!((0.6..1.0).contains(&feet.z) && feet.y.abs() < 0.01, "{feet}");
}

/// Block is pressed this many ticks before the sparrer's blow lands, and at these ticks before that.
fn blocked(degrees: f32, attack: &str, lead: usize, earlier: &[usize]) -> Arena {
    let mut arena = Arena::new(&sparring(degrees, attack));
    let wind_up = if attack == "heavy" { 30 } else { 9 };
    for left in (0..100).rev() {
        arena.input.held = if left <= lead { Buttons::AIM } else { Buttons::empty() };
        let presses = [(left == wind_up, Buttons::FLARE), (left == lead || earlier.contains(&left), Buttons::AIM)];
        arena.tap(presses.into_iter().filter(|it| it.0).map(|it| it.1).collect());
    }
    arena
}

fn outcome(arena: &Arena) -> (usize, usize, Vec<f64>) {
    (arena.count("parry", "Player"), arena.count("block", "Player"), arena.damage_to("Player"))
}

#[test]
fn a_block_stops_light_blows_from_ahead_and_its_start_parries() {
    for (degrees, attack, lead, wanted) in [
        (0.0, "light", 40, (0, 1, vec![])),
        (55.0, "light", 12, (0, 1, vec![])),
        (-55.0, "light", 11, (1, 0, vec![])),
        (0.0, "light", 0, (1, 0, vec![])),
        (70.0, "light", 5, (0, 0, vec![20.0])),
        (180.0, "light", 40, (0, 0, vec![20.0])),
        (0.0, "heavy", 40, (0, 0, vec![50.0])),
        (0.0, "heavy", 5, (1, 0, vec![])),
    ] {
        let arena = blocked(degrees, attack, lead, &[]);
        assert_eq!(outcome(&arena), wanted, "{degrees} {attack} {lead}");
        assert_eq!(arena.count("stagger", "Player"), wanted.2.len());
    }
    let mut arena = blocked(0.0, "light", 5, &[]);
    let is_reeling =
        |arena: &mut Arena| (arena.tick(), arena.frame().object(arena.id("Sparrer")).unwrap().fight.is_some()).1;
    assert_eq!((0..90).filter(|_| is_reeling(&mut arena)).count(), 59);
}

#[test]
fn mashing_block_parries_nothing_until_half_a_second_has_passed() {
    assert_eq!(outcome(&blocked(0.0, "light", 2, &[10, 18, 26, 34])), (0, 1, vec![]));
    assert_eq!(outcome(&blocked(0.0, "light", 2, &[32, 40, 48, 56])), (1, 0, vec![]));
}

#[test]
fn a_dodge_goes_its_distance_keeps_unhurt_at_first_and_cancels_a_recovery() {
    for (stick, end) in [(Vec2::ZERO, Vec3::NEG_Z), (Vec2::X, Vec3::NEG_X), (Vec2::Y * 0.3, Vec3::Z)] {
        let zapper =
            ("resources/Player.lua", "function on_tick(self) if self.stance == 'dodge' then self:damage(1) end end");
        let mut arena = Arena::with(&Scene::yard(), "<player weapons='Sword'/>", &[zapper], 0);
        arena.input.move_stick = stick;
        assert_eq!(arena.tap(Buttons::DODGE), Mode::Dodge);
        arena.input.move_stick = Vec2::ZERO;
        assert_eq!(1 + count(&arena.wait(60), Mode::Dodge), 36);
        assert!(arena.feet().distance(end * 3.5) < 0.01, "{}", arena.feet());
        assert_eq!((arena.count("dodge", "Player"), arena.count("damage", "Player")), (1, 36 - 21));
    }
    let mut arena = Arena::new(&Scene::yard());
    arena.tap(Buttons::HEAVY);
    arena.tap(Buttons::DODGE);
    assert_eq!(2 + count(&arena.wait(60), Mode::Attack), 36);
}

#[test]
fn control_is_back_after_a_dodge_into_a_wall_a_crowd_or_an_edge() {
    let crowd = (0..5)
        .fold(Scene::yard(), |it, n| it.locator(&format!("Character_Dummy_{n}"), round(130.0 + 25.0 * n as f32, 1.5)));
    let ledge =
        Scene::default().block("Ledge", [0.0, -0.5, 0.0], [3.0, 1.0, 3.0]).locator("Character_Player_0", [0.0; 3]);
    for scene in [Scene::yard().block("Wall", [0.0, 2.0, -1.0], [9.0, 4.0, 0.2]), crowd, ledge] {
        let mut arena = Arena::new(&scene);
        arena.tap(Buttons::DODGE);
        assert_eq!(arena.wait(41).last(), Some(&Mode::Walk));
    }
}

#[test]
fn there_are_attacks_for_a_charge_a_sprint_the_air_and_from_cover() {
    let attacks = |scene: &Scene, play: &dyn Fn(&mut Arena)| {
        let mut arena = Arena::new(scene);
        play(&mut arena);
        arena.input = Input::default();
        arena.wait(90);
        arena
            .found("swing", "Player")
            .iter()
            .map(|(_, it)| it["attack"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let held = |ticks| {
        move |arena: &mut Arena| {
            arena.input.held = Buttons::FIRE;
            arena.tap(Buttons::FIRE);
            arena.wait(ticks);
        }
    };
    assert_eq!([55, 65].map(|ticks| attacks(&Scene::yard(), &held(ticks))), ["Light1", "Light1 Whirl"]);
    let after = |held, pressed, stick| {
        move |arena: &mut Arena| {
            (arena.input.held, arena.input.move_stick.y) = (held, stick);
            arena.tap(pressed);
            arena.wait(25);
            assert_eq!(arena.tap(Buttons::FIRE), Mode::Attack);
        }
    };
    assert_eq!(attacks(&Scene::yard(), &after(Buttons::SPRINT, Buttons::empty(), 1.0)), "Rush");
    assert_eq!(attacks(&Scene::yard(), &after(Buttons::empty(), Buttons::JUMP, 0.0)), "Plunge");
    let wall = Scene::yard().block("Wall", [0.0, 0.5, 1.0], [4.0, 1.0, 0.4]);
    assert_eq!(attacks(&wall, &after(Buttons::empty(), Buttons::COVER, 0.0)), "Light1");
}

#[test]
fn poise_takes_several_blows_and_stamina_runs_out_and_comes_back() {
    let scene = dummy_at([0.0, 0.0, 1.5]).with(json!({"poise": 50}));
    let mut arena = Arena::with(&scene, "<player weapons='Sword' stamina='40'/>", &[], 0);
    for _ in 0..12 {
        arena.tap(Buttons::FIRE);
        arena.wait(9);
    }
    assert_eq!((arena.count("swing", "Player"), arena.count("stagger", "Dummy")), (3, 1));
    arena.wait(210);
    assert_eq!(arena.sim.dashboard().stamina, Some([40.0; 2]));
}

#[test]
fn a_gun_and_a_sword_go_together_and_a_shield_stops_shots() {
    let scene =
        Scene::yard().locator("Character_Shieldman_0", [-0.6, 0.0, 9.0]).turned(180.0).with(json!({"script": "Wall"}));
    let wall = ("resources/Wall.lua", "function on_start(self) self:hold_block() wait(1) self:hold_block(false) end");
    let mut arena = Arena::with(&scene, "<player weapons='Gun, Sword'/>", &[wall], 0);
    assert_eq!(arena.tap(Buttons::DODGE | Buttons::HEAVY), Mode::Walk);
    (arena.input.held, arena.input.aim_assist) = (Buttons::FIRE | Buttons::AIM, 1.0);
    arena.input.mouse.y = 90.0;
    arena.tick();
    arena.input.mouse.y = 0.0;
    arena.wait(50);
    assert!(arena.count("impact", "Shieldman") > 2 && arena.damage_to("Shieldman") == NONE);
    arena.wait(30);
    assert!(arena.count("damage", "Shieldman") > 1);
    arena.input = Input::default();
    arena.tap(Buttons::NEXT_WEAPON);
    assert_eq!(arena.tap(Buttons::FIRE), Mode::Attack);
}

#[test]
fn a_games_own_dodge_is_still_its_own_and_serves_a_sword() {
    let script = ("resources/Player.lua", "function on_press(self, action) print(action, input.pressed('dodge')) end");
    for (weapon, mode) in [("Gun", "walk"), ("Sword", "dodge")] {
        let xml = format!("<player weapons='{weapon}'/><action Name='dodge' key='V'/>");
        let trace =
            play_game(&Scene::yard(), &[("resources/a.xml", &xml), script], r#"{"t": 0.1, "tap": "dodge"}"#, 0.3);
        assert_eq!((logs(&trace), &at(&trace, 0.3)["player"]["mode"]), (vec!["dodge\ttrue"], &json!(mode)));
    }
}

#[test]
fn scripts_hear_of_a_fight_change_or_refuse_damage_and_hold_a_character() {
    let player = "function on_swing(self, attack) print('swing', attack, self.attack_opening) end
        function on_parry(self, attacker) print('parry', attacker.id, attacker.stance) self:hold_still(0.5) end";
    let mut arena =
        Arena::with(&sparring(0.0, "light"), "<player weapons='Sword'/>", &[("resources/Player.lua", player)], 0);
    arena.tap(Buttons::FLARE);
    arena.tap(Buttons::AIM);
    arena.wait(9);
    arena.input.move_stick = Vec2::NEG_Y;
    arena.wait(25);
    assert!(arena.feet().length() < 0.01 && arena.wait(30).len() == 30 && arena.feet().length() > 0.5);
    arena.tap(Buttons::HEAVY);
    arena.wait(40);
    assert_eq!(arena.printed(), ["parry Sparrer stagger", "swing Heavy heavy"]);

    let ghost = "local answers, n = { false, 5, 'x', 1e9 }, 0
        function before_damage(self, amount, attacker) n += 1 print(amount, attacker.id) return answers[n] end";
    let scene = dummy_at([0.0, 0.0, 1.0]).with(json!({"script": "Ghost"}));
    let mut arena = Arena::with(&scene, "<player weapons='Sword'/>", &[("resources/Ghost.lua", ghost)], 0);
    for staggers in [0, 1, 2, 2] {
        arena.tap(Buttons::FIRE);
        arena.wait(70);
        assert_eq!(arena.count("stagger", "Dummy"), staggers);
    }
    assert_eq!((arena.damage_to("Dummy"), arena.count("death", "Dummy")), (vec![5.0, 20.0, 1e9], 1));
    assert_eq!(arena.printed(), ["20 Player"; 4]);
}

#[test]
fn a_weapon_of_ones_own_scales_the_swords_attacks_or_lists_its_own() {
    for (weapon, wanted) in [
        ("<weapon Name='Axe' type='melee' damage='40'/>", [40.0, 40.0, 70.0]),
        ("<weapon Name='Axe' Extends='Sword'><attack Name='light2' damage='7'/></weapon>", [20.0, 7.0, 35.0]),
        (
            "<weapon Name='Axe'><attack Name='A' damage='3' next='B'/><attack Name='B'><power>2</power></attack></weapon>",
            [3.0, 40.0, 3.0],
        ),
    ] {
        let mut arena = Arena::with(&dummy_at([0.0, 0.0, 1.5]), &format!("<player weapons='Axe'/>{weapon}"), &[], 0);
        for _ in 0..3 {
            arena.tap(Buttons::FIRE);
            arena.wait(40);
        }
        assert_eq!(arena.damage_to("Dummy"), wanted, "{weapon}");
    }
}

#[test]
fn a_faulty_weapon_is_warned_of_and_still_swings() {
    let xml = "<player weapons='Axe'/><character Name='Dummy'/><weapon Name='Axe' type='melee' rate='3'>
        <attack Name='Hack' next='Hakc2' wind_up='-1' arc='400' cancel_by='sneeze'/>
        <attack Name='Hack2' on='heavy' next='Hack2' wind_up='0' active='0.01' recovery='0'/></weapon>";
    let level = level(&dummy_at([0.0, 0.0, 1.5]).with(json!({"health": 99})), &[("resources/a.xml", xml)]);
    assert_warns(
        &level,
        &[
            &["a.xml:1", "no `rate`", "`gun`"],
            &["a.xml:2", "no attack `Hakc2`", "`Hack2`"],
            &["a.xml:2", "`wind_up` is `-1`", "from 0"],
            &["a.xml:2", "`arc` is `400`", "to 360"],
            &["a.xml:2", "`sneeze`", "dodge, block"],
            &["a.xml:3", "`Hack2` leads back", "`recovery`"],
        ],
    );
    let trace = play_with(level, r#"{"t": 0, "tap": "fire"}"#, 1.0, |_| {});
    assert!(events(&trace, "damage").len() == 1 && at(&trace, 1.0)["player"]["mode"] == "walk");
}

#[test]
fn a_fight_on_a_turning_ferry_is_the_same_as_on_land() {
    let ferry = Scene::default().block("Ferry", [0.0, -0.5, 0.0], [30.0, 1.0, 30.0]).with(json!({"script": "Ferry"}));
    let script = "function on_tick(self) self.position += vector.create(0.3, 0, 0) self.rotation += vector.create(0, 0.4, 0) end";
    let scene = ferry.locator("Character_Player_0", [0.0; 3]).locator("Character_Dummy_0", [0.0, 0.0, 4.0]);
    let mut arena = Arena::with(&scene, "<player weapons='Sword'/>", &[("resources/Ferry.lua", script)], 0);
    for _ in 0..3 {
        arena.tap(Buttons::FIRE);
        arena.wait(40);
    }
    assert_eq!(arena.damage_to("Dummy"), [20.0, 20.0, 35.0]);
}
