//! `aeolus check`.

use crate::arguments::Check;
use crate::{Failed, summary, tell};
use aeolus_level::{BodyKind, Bounds, Game, Kind, Level, Problem, Properties};
use aeolus_sim::Stage;
use glam::Vec3;
use serde::Serialize;
use std::io::Write;

#[derive(Serialize)]
struct Report<'a> {
    triangles: usize,
    bounds: Option<[[f32; 3]; 2]>,
    objects: Vec<ObjectReport<'a>>,
    cover: [(); 0],
    problems: &'a [Problem],
}

#[derive(Serialize)]
struct ObjectReport<'a> {
    name: &'a str,
    kind: Kind,
    id: Option<&'a str>,
    position: [f32; 3],
    facing: [f32; 3],
    bounds: Option<[[f32; 3]; 2]>,
    body: BodyKind,
    mass: Option<f32>,
    properties: &'a Properties,
}

pub fn check(arguments: &Check) -> Result<(), Failed> {
    let mut options = arguments.import.options();
    options.decode_textures = true;
    let loaded =
        Game::open(&arguments.path).map_err(|problem| vec![problem]).and_then(|game| game.load_first_level(&options));
    let loaded = loaded.map(|mut level| {
        level.problems.extend(Stage::check_scripts(&level));
        level
    });
    let (level, problems) = match &loaded {
        Ok(level) => (Some(level), &level.problems),
        Err(problems) => (None, problems),
    };
    let text = match level {
        _ if arguments.json => json(level.unwrap_or(&Level::default()), problems),
        Some(level) => summary::describe(level),
        None => String::new(),
    };
    // A reader that stops early, such as `head`, is no fault of the game.
    _ = std::io::stdout().write_all(text.as_bytes());
    problems.iter().for_each(tell);
    if !arguments.json {
        tell(summary::verdict(problems));
    }
    Failed::if_errors(problems.iter().any(Problem::is_error))
}

fn json(level: &Level, problems: &[Problem]) -> String {
    // Adding zero turns -0 into 0.
    let plain = |vector: Vec3| (vector + 0.0).to_array();
    let corners = |bounds: Option<Bounds>| bounds.map(|corners| corners.map(plain));
    let objects = level.objects.iter().map(|object| ObjectReport {
        name: &object.name,
        kind: object.kind,
        id: object.id.as_deref(),
        position: plain(object.position()),
        facing: plain(object.facing()),
        bounds: corners(level.bounds_of(object)),
        body: object.body,
        mass: object.mass_kg,
        properties: &object.properties,
    });
    let report = Report {
        triangles: level.triangle_count(),
        bounds: corners(level.bounds()),
        objects: objects.collect(),
        cover: [],
        problems,
    };
    serde_json::to_string(&report).expect("the report holds only text, numbers and lists") + "\n"
}
