//! Whole games, played with a show attached and judged by what it would draw and play.
#![allow(clippy::disallowed_methods, reason = "nothing here affects play")]

mod climbing;
mod doll;
mod effects;
mod fights;
mod figures;
mod footing;
mod languages;
mod lighting;
mod menus;
mod mix;
mod mounts;
mod ragdolls;
mod retargeting;
mod roles;
mod rooms;
mod shapes;
mod sight;
mod unplugging;

use aeolus_level::{Game, Level, LoadOptions, MemorySource};
use aeolus_show::{Actor, Recording, Show, Speakers};
use aeolus_sim::{Buttons, Event, Frame, Input, PreparedLevel, Sim, SimOptions};
use aeolus_testing::Scene;
use glam::{Vec2, Vec3};
use serde_json::json;

const FRAMES_PER_TICK: usize = Recording::RATE_HZ as usize / 60;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn level(scene: &Scene, files: Files) -> Level {
    let gltf = scene.gltf();
    let files = files.iter().map(|&(name, bytes)| (format!("resources/{name}"), bytes));
    let source = MemorySource::from_iter(files.chain([("levels/level.gltf".to_owned(), gltf.as_bytes())]));
    Game::from_source(source).load_level("level", &LoadOptions::default()).unwrap()
}

/// `scene` with an unseen object that runs `Main.lua`.
fn with_main(scene: Scene) -> Scene {
    scene.locator("Main", [0.0; 3]).with(json!({"script": "Main"}))
}

struct Theatre {
    sim: Sim,
    show: Show,
    recording: Recording,
    input: Input,
    frame: Frame,
    /// The warnings and errors so far.
    complaints: Vec<String>,
    printed: Vec<String>,
}

impl Theatre {
    fn new(scene: &Scene, files: Files) -> Self {
        Self::of(level(scene, files), true)
    }

    fn scripted(scene: Scene, script: &str) -> Self {
        Self::new(&with_main(scene), &[("Main.lua", script.as_bytes())])
    }

    fn of(level: Level, has_speakers: bool) -> Self {
        let complaints = level.problems.iter().map(ToString::to_string).collect();
        let (mut sim, (speakers, recording)) =
            (Sim::new(PreparedLevel::new(level), &SimOptions::default()), Speakers::recorded());
        let (changes, frame) = (sim.take_changes(), sim.frame(1.0, Vec2::ZERO));
        let show = Show::new(&sim, changes, has_speakers.then_some(speakers));
        Self { sim, show, recording, input: Input::default(), frame, complaints, printed: Vec::new() }
    }

    /// Returns what was heard.
    fn tick(&mut self) -> Vec<[f32; 2]> {
        self.sim.tick(&self.input);
        self.input.pressed = Buttons::empty();
        let (changes, events) = (self.sim.take_changes(), self.sim.take_events());
        self.show.apply_tick(&self.sim, changes, &events);
        self.frame = self.sim.frame(1.0, Vec2::ZERO);
        self.show.advance(&self.sim, &[&self.frame], 1.0);
        let text = |event: &Event| if let Event::Log { text } = event { Some(text.clone()) } else { None };
        self.printed.extend(events.iter().filter_map(text));
        let faults = events.iter().filter(|event| matches!(event, Event::Error { .. } | Event::Warning { .. }));
        self.complaints.extend(faults.filter_map(Event::message));
        self.complaints.extend(self.show.take_problems().iter().map(ToString::to_string));
        self.recording.take(FRAMES_PER_TICK)
    }

    fn run(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        (0..(seconds * 60.0).round() as u32).flat_map(|_| self.tick()).collect()
    }

    fn player(&self) -> &Actor {
        self.show.actor(self.frame.player.id).unwrap()
    }

    #[track_caller]
    fn assert_complains_of(&self, words: &[&str]) {
        let has_all = |line: &String| words.iter().all(|word| line.contains(word));
        assert!(self.complaints.iter().any(has_all), "{words:?} not in {:#?}", self.complaints);
    }
}
