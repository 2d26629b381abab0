//! Things that are carried, and used.

use crate::*;
use aeolus_sim::{Restart, Sim, SimOptions};

const ITEMS: &str = "<piece Name='Potion' Extends='Pickup'/> <piece Name='Horn' Extends='Pickup'/>
    <item Name='Potion' label='Draught' heals='30'/> <item Name='Horn' label='Horn' opens='Door' reach='6' lasts='true'/>";

fn game(script: &str, others: &[(&str, &str)]) -> Level {
    let scene = ["Piece_Potion_0", "Piece_Potion_1", "Piece_Horn_0"]
        .into_iter()
        .fold(Scene::yard(), |it, name| it.locator(name, [0.0, 0.5, 0.0]));
    let level = level(
        &with_main(scene.locator("Piece_Door_0", [0.0, 0.0, 12.0])),
        &[&[("resources/a.xml", ITEMS), ("resources/Main.lua", script)], others].concat(),
    );
    assert_eq!(level.problems, []);
    level
}

#[test]
fn an_item_is_used_up_only_when_it_does_something() {
    let script = "function on_start() wait(1.5) world.player:damage(70) wait(5) print(game.state.items.potion, game.state.items.horn) end";
    let (potion, horn) = (r#""item": "POTION""#, r#""item": "Horn""#);
    let input = [
        (1.0, potion),
        (1.0, r#""move": [0, 0]"#),
        (1.2, horn),
        (2.0, potion),
        (2.5, potion),
        (3.0, potion),
        (3.0, r#""move": [0, 1]"#),
        (5.0, horn),
    ];
    let trace = play_with(game(script, &[]), &timed(&input), 7.0, |_| {});
    assert_eq!(
        [1.9, 2.4, 2.9, 3.5].map(|t| at(&trace, t)["player"]["health"].as_f64().unwrap()),
        [30.0, 60.0, 90.0, 90.0]
    );
    assert!(
        logs(&trace) == ["0\t1"]
            && feet(at(&trace, 7.0)).z > 13.0
            && at(&trace, 4.9)["bodies"]["Piece_Door_0"] == at(&trace, 1.0)["bodies"]["Piece_Door_0"]
    );
}

#[test]
fn what_is_carried_is_listed_also_in_a_later_level_with_no_script() {
    let empty = Scene::yard().gltf();
    let script = "function on_start() require('aeolus_items').give('Gem', 3) wait(1) game.load_level('next') end";
    let mut sim = Sim::new(PreparedLevel::new(game(script, &[("levels/next.gltf", &empty)])), &SimOptions::default());
    let carried =
        |sim: &Sim| sim.carried().iter().map(|(_, item, count)| format!("{} {count}", item.label)).collect::<Vec<_>>();
    (0..120).for_each(|_| sim.tick(&Input::default()));
    assert_eq!(
        (&*sim.level().name, carried(&sim)),
        ("next", ["Gem 3", "Horn 1", "Draught 2"].map(str::to_owned).to_vec())
    );
    sim.restart(Restart::Game);
    assert_eq!(carried(&sim), ["Gem 3"]);
}

#[test]
fn each_saved_game_keeps_its_own_place_and_the_newest_is_continued() {
    let folder = tempfile::tempdir().unwrap();
    let scene = Scene::yard().locator("Checkpoint_A_0", [0.0, 1.0, 5.0]).locator("Checkpoint_B_0", [0.0, 1.0, -3.0]);
    let prepared = PreparedLevel::new(level(&scene, &[]));
    let open = || {
        let mut options = SessionOptions::default();
        (options.save, options.save_slots) = (Some(folder.path().join("game.json")), 3);
        Session::new(prepared.clone(), options).unwrap()
    };
    for (slot, way) in [(0, 1.0), (2, -1.0)] {
        let (mut session, mut input) = (open(), Input::default());
        session.choose_save_slot(slot);
        input.move_stick.y = way;
        (0..120).for_each(|_| _ = session.tick(&input).unwrap());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(
        (open().saved_games(), open().save_slot()),
        (vec![Some("level".to_owned()), None, Some("level".to_owned())], 2)
    );
    for (slot, way) in [(0, 1.0), (2, -1.0)] {
        let mut session = open();
        session.choose_save_slot(slot);
        session.resume();
        session.tick(&Input::default()).unwrap();
        assert!(session.sim().frame(1.0, glam::Vec2::ZERO).player.position.z * way > 1.0);
    }
}
