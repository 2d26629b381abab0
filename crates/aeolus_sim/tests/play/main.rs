//! Whole games, played from their files and judged by their traces.

mod aiming;
mod arena;
mod battle;
mod boarding;
mod bodies;
mod brawls;
mod cameras;
mod cameras_moving;
mod checkpoints;
mod checksums;
mod climbing;
mod climbing_enemies;
mod climbing_in_real_levels;
mod co_op;
mod components;
mod conversations;
mod couch;
mod cover;
mod cover_in_real_levels;
mod decks;
mod enemies;
mod examples;
mod extensions;
mod faults;
mod flying;
mod hinges;
mod items;
mod keyframes;
mod kit;
mod lag;
mod levels;
mod lock_on;
mod matches;
mod melee;
mod moving;
mod moving_ground;
mod navigation;
mod objectives;
mod outpost;
mod parts;
mod patches;
mod pieces;
mod pilot;
mod portable;
mod reloads;
mod replays;
mod rivals;
mod screens;
mod scripts;
mod soak;
mod squeezes;
mod traces;
mod triggers;
mod tutorials;
mod walls;
mod water;
mod weapons;
mod winnable;
mod wires;

use aeolus_level::{Game, Level, LoadOptions, MemorySource};
use aeolus_sim::{Driver, Input, PreparedLevel, Session, SessionOptions};
use aeolus_testing::Scene;
use glam::Vec3;
use serde_json::Value;
use std::io::Write;
use std::sync::{Arc, Mutex};

const FORWARD: &str = r#"{"t": 0, "move": [0, 1]}"#;

const CLIMBS: (&str, &str) = ("resources/climbs.xml", "<player climbs='true'/>");

const DUMMY_GUARDS: (&str, &str) = ("resources/dummies.xml", "<character Name='Guard' script='none'/>");

/// A level made of `scene`, with other files of its game.
fn level(scene: &Scene, files: &[(&str, &str)]) -> Level {
    let gltf = scene.gltf();
    let source = MemorySource::from_iter(files.iter().copied().chain([("levels/level.gltf", &*gltf)]));
    Game::from_source(source).load_level("level", &LoadOptions::default()).unwrap()
}

#[derive(Clone, Default)]
struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Buffer {
    fn lines(&self) -> Vec<Value> {
        str::from_utf8(&self.0.lock().unwrap())
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

fn play_with(level: Level, input: &str, seconds: f64, adjust: impl FnOnce(&mut SessionOptions)) -> Vec<Value> {
    let (mut options, trace) = (SessionOptions::default(), Buffer::default());
    options.driver = Driver::InputFile("input".to_owned(), input.into());
    options.seconds = Some(seconds);
    options.trace = Some(("trace".to_owned(), Box::new(trace.clone())));
    adjust(&mut options);
    let mut session = Session::new(PreparedLevel::new(level), options).unwrap();
    while session.ticks_left() != Some(0) {
        session.tick(&Input::default()).unwrap();
    }
    session.flush().unwrap();
    let lines = trace.lines();
    assert!(!lines.is_empty(), "whatever is asserted of every line would hold");
    lines
}

/// The trace of a scene that has no other files.
fn play(scene: &Scene, input: &str, seconds: f64) -> Vec<Value> {
    play_game(scene, &[], input, seconds)
}

fn vector(value: &Value) -> Vec3 {
    Vec3::from_array(serde_json::from_value(value.clone()).unwrap_or_else(|_| panic!("not a vector: {value}")))
}

fn feet(line: &Value) -> Vec3 {
    vector(&line["player"]["position"])
}

fn events<'a>(trace: &'a [Value], kind: &str) -> Vec<&'a Value> {
    trace.iter().flat_map(|line| line["events"].as_array().unwrap()).filter(|event| event["type"] == kind).collect()
}

/// The trace of a scene with scripts and XML.
fn play_game(scene: &Scene, files: &[(&str, &str)], input: &str, seconds: f64) -> Vec<Value> {
    play_with(level(scene, files), input, seconds, |_| {})
}

/// `scene` with an unseen object that runs `resources/Main.lua`.
fn with_main(scene: Scene) -> Scene {
    scene.locator("Main", [0.0; 3]).with(serde_json::json!({"script": "Main"}))
}

/// What scripts printed. It fails if any had an error.
#[track_caller]
fn logs(trace: &[Value]) -> Vec<&str> {
    assert_eq!(events(trace, "error"), [] as [&Value; 0]);
    events(trace, "log").iter().map(|event| event["text"].as_str().unwrap()).collect()
}

fn body(line: &Value, name: &str) -> Vec3 {
    vector(&line["bodies"][name])
}

/// The lines of an input file, each `t` and then the rest of its fields.
fn timed(lines: &[(f32, &str)]) -> String {
    lines.iter().map(|(t, fields)| format!("{{\"t\": {t}, {fields}}}\n")).collect()
}

/// The line of a 60 Hz trace at this time.
fn at(trace: &[Value], seconds: f64) -> &Value {
    &trace[(seconds * 60.0).round() as usize - 1]
}

/// A wide field, and the player's helicopter over its middle.
fn airfield(height_m: f32) -> Scene {
    let field = Scene::default().block("Field", [0.0, -0.5, 0.0], [2000.0, 1.0, 2000.0]);
    field.locator("Helicopter_Player_0", [0.0, height_m, 0.0])
}

/// Each thing that the player did, in order.
fn modes(trace: &[Value]) -> Vec<&str> {
    let mut modes: Vec<&str> = trace.iter().map(|line| line["player"]["mode"].as_str().unwrap()).collect();
    modes.dedup();
    modes
}

/// The time of the first line that has an event of this type.
fn time_of(trace: &[Value], kind: &str) -> Option<f64> {
    trace.iter().find(|line| !events(std::slice::from_ref(line), kind).is_empty()).and_then(|line| line["t"].as_f64())
}

#[track_caller]
fn assert_warns(level: &Level, wanted: &[&[&str]]) {
    let lines: Vec<String> = level.problems.iter().map(ToString::to_string).collect();
    let is_found = |words: &&[&str]| {
        lines.iter().any(|line| line.starts_with("warning") && words.iter().all(|word| line.contains(word)))
    };
    assert!(lines.len() == wanted.len() && wanted.iter().all(is_found), "{lines:#?}");
}
