//! What the tests of several players share.

use crate::*;
use serde_json::json;

/// A floor, and a start for each of `(x, z, degrees, team)`. With no team they are friends.
pub fn starts(all: &[(f32, f32, f32, &str)]) -> Scene {
    let floor = Scene::default().block("Floor", [0.0, -0.5, 0.0], [300.0, 1.0, 300.0]);
    all.iter().enumerate().fold(floor, |scene, (n, &(x, z, degrees, team))| {
        let scene = scene.locator(&format!("Character_Player_{n}"), [x, 0.0, z]).turned(degrees);
        if team.is_empty() { scene } else { scene.with(json!({"team": team})) }
    })
}

/// The trace of so many players. `game` goes inside `<game>`. It fails if a script had an error.
#[track_caller]
pub fn together(
    players: usize,
    scene: &Scene,
    game: &str,
    files: &[(&str, &str)],
    input: &str,
    seconds: f64,
) -> Vec<Value> {
    let game = format!("<game>{game}</game>");
    let level = level(scene, &[files, &[("game.xml", &game)]].concat());
    let trace = play_with(level, input, seconds, |options| options.sim.players = players);
    assert_eq!(events(&trace, "error"), [] as [&Value; 0]);
    trace
}

/// A player in a line of a trace, from 1.
pub fn who(line: &Value, number: usize) -> &Value {
    &line["players"][number - 1]
}

pub fn place(line: &Value, number: usize) -> Vec3 {
    vector(&who(line, number)["position"])
}

pub fn health(line: &Value, number: usize) -> f64 {
    who(line, number)["health"].as_f64().unwrap()
}

/// Where a point is in a camera's picture of 16:9, from -1 to 1, unless it is behind.
pub fn in_picture(camera: &Value, point: Vec3) -> Option<glam::Vec2> {
    let [position, forward, up] = ["position", "forward", "up"].map(|it| vector(&camera[it]));
    aeolus_sim::Shot::new(position, forward, up, camera["fov"].as_f64().unwrap() as f32).project(point, 16.0 / 9.0)
}

pub fn shows(camera: &Value, feet: Vec3) -> bool {
    in_picture(camera, feet + Vec3::Y).is_some_and(|it| it.abs().max_element() <= 1.0)
}
