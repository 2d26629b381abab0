//! Attaching, tuning and detaching at run time, from a script and from Rust.

use crate::*;
use aeolus_level::{Properties, Value as Setting};
use aeolus_sim::{Component, Event, Sim, SimOptions};
use glam::Vec2;
use serde_json::json;

fn with_prop(main: &str, input: &str, seconds: f64) -> Vec<Value> {
    let scene = with_main(Scene::yard().block("Prop", [0.0, 1.5, 4.0], [2.0, 1.0, 1.0]));
    let trace = play_game(
        &scene,
        &[("resources/Main.lua", &format!("function on_start() local prop = world.find('Prop')\n{main}\nend"))],
        input,
        seconds,
    );
    logs(&trace);
    trace
}

#[test]
fn a_body_comes_changes_and_goes() {
    let main = "wait(1) prop:attach('body', {mass = 500}) wait(1) print(prop:settings('body').mass) prop:detach('body') print(prop:settings('body'))";
    let trace = with_prop(main, FORWARD, 3.0);
    assert!(
        (feet(&trace[58]).z - 3.2).abs() < 0.01
            && (body(&trace[118], "Prop").y - 0.5).abs() < 0.01
            && feet(&trace[179]).z > 7.0
    );
    assert_eq!(logs(&trace), ["500", "nil"]);
}

#[test]
fn movement_settings_change_while_running() {
    let trace = with_prop(
        "prop:destroy() wait(1) world.player:attach('mover', {speed = 2}) print(world.player:settings('mover').step)",
        FORWARD,
        2.0,
    );
    let speeds = [58, 119].map(|line| (vector(&trace[line]["player"]["velocity"]).z * 100.0).round());
    assert_eq!((speeds, logs(&trace)), ([500.0, 200.0], vec!["0.4"]));
}

#[test]
fn a_prop_walks_on_its_underside_and_becomes_a_trigger() {
    let main = "prop:attach('mover') prop:walk(vector.create(2, 0, 0)) wait(2) prop:detach('mover') prop:detach('body')
        prop:attach('trigger', {size = 30}) wait(0.1) prop:detach('trigger')";
    let trace = with_prop(main, "", 3.0);
    assert!(body(&trace[179], "Prop").distance(Vec3::new(4.0, 0.5, 4.0)) < 0.05, "{}", trace[179]);
    assert_eq!((events(&trace, "enter").len(), &events(&trace, "leave")[0]["trigger"]), (1, &json!("Prop")));
}

#[test]
fn the_newest_camera_is_live_until_it_is_removed() {
    let trace =
        with_prop("wait(0.5) prop:attach('camera', {distance = 9, fov = 40}) wait(1.5) prop:destroy()", "", 3.5);
    let camera =
        |line: usize| (trace[line]["camera"]["id"].as_str().unwrap(), trace[line]["camera"]["fov"].as_f64().unwrap());
    assert_eq!([camera(10), camera(110), camera(200)], [("MainCamera", 60.0), ("Prop", 40.0), ("MainCamera", 60.0)]);
    assert!((vector(&trace[110]["camera"]["position"]).distance(Vec3::new(0.0, 1.85, 4.0)) - 9.0).abs() < 0.01);
    assert_eq!(trace.iter().filter(|line| line["camera"]["cut"] == true).count(), 0);
}

#[test]
fn a_rust_program_possesses_a_prop_and_scripts_it() {
    let scene = Scene::yard().block("Prop", [5.0, 0.5, 0.0], [1.0; 3]);
    let mut sim = Sim::new(
        PreparedLevel::new(level(&scene, &[("resources/Count.lua", "function on_tick() print('tick') end")])),
        &SimOptions::default(),
    );
    let settings = |name: &str, value: Setting| {
        let mut settings = Properties::default();
        settings.set(name, value);
        settings
    };
    let prop = sim.find("prop").unwrap();
    sim.attach(prop, Component::Mover, &settings("speed", Setting::Number(2.0))).unwrap();
    sim.attach(prop, Component::Script, &settings("script", Setting::Text("Count".to_owned()))).unwrap();
    assert!(
        sim.attach(prop, Component::Camera, &settings("fov", Setting::Number(0.0)))
            .unwrap_err()
            .contains("out of range")
    );
    sim.set_player(prop).unwrap();
    let mut input = Input::default();
    input.move_stick = Vec2::Y;
    for tick in 0..60 {
        (tick == 3).then(|| sim.detach(prop, Component::Script));
        sim.tick(&input);
    }
    let player = sim.frame(1.0, Vec2::ZERO).player;
    assert!(
        player.id == prop
            && player.position.with_z(0.0).distance(Vec3::X * 5.0) < 1e-3
            && (player.velocity.z - 2.0).abs() < 1e-3,
        "{player:?}"
    );
    assert_eq!(sim.take_events().iter().filter(|event| matches!(event, Event::Log { .. })).count(), 3);
}

#[test]
fn the_defaults_in_the_manual_are_those_of_the_helicopter_and_the_camera() {
    let scene = Scene::yard().locator("Helicopter_Player_0", [9.0, 0.0, 0.0]);
    let sim = aeolus_sim::Sim::new(PreparedLevel::new(level(&scene, &[])), &Default::default());
    let mut compared = 0;
    for dial in sim.inspect().dials() {
        let component = match dial.subject {
            aeolus_sim::inspect::Tuned::Player => aeolus_sim::Component::Mover,
            aeolus_sim::inspect::Tuned::Helicopter => aeolus_sim::Component::Flight,
            aeolus_sim::inspect::Tuned::Camera(_) => aeolus_sim::Component::Camera,
        };
        if let Some(default) = component.defaults().number(dial.name) {
            assert_eq!(dial.value, default, "{dial:?}");
            compared += 1;
        }
    }
    assert!(compared >= 20, "{compared}");
}
