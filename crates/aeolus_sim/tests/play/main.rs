//! Whole games, played from their files and judged by their traces.

mod bodies;
mod levels;
mod moving;
mod traces;

use aeolus_level::{Game, Level, LoadOptions, MemorySource};
use aeolus_sim::{Input, InputFile, Session, SessionOptions, Stage};
use aeolus_testing::Scene;
use glam::Vec3;
use serde_json::Value;
use std::io::Write;
use std::sync::{Arc, Mutex};

const FORWARD: &str = r#"{"t": 0, "move": [0, 1]}"#;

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
    options.input = Some(InputFile::parse("input", input.as_bytes()).unwrap());
    options.seconds = Some(seconds);
    options.trace = Some(Box::new(trace.clone()));
    adjust(&mut options);
    let mut session = Session::new(Stage::new(level), options).unwrap();
    while session.ticks_left() != Some(0) {
        session.tick(&Input::default()).unwrap();
    }
    session.flush().unwrap();
    trace.lines()
}

/// The trace of a scene that has no other files.
fn play(scene: &Scene, input: &str, seconds: f64) -> Vec<Value> {
    play_with(level(scene, &[]), input, seconds, |_| {})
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
