//! A game that a test plays tick by tick, with a sword in hand.

use crate::*;
use aeolus_sim::{Buttons, Event, Frame, Mode, ObjectId, Sim, SimOptions};
use glam::Vec2;

/// A `Dummy` stands and takes it. A `Sparrer` swings its `attack` at a press of `flare`.
const CAST: &str = "<character Name='Dummy' health='10000' team='enemy'/>
    <character Name='Sparrer' health='10000' team='enemy' weapons='Sword' script='Sparrer'/>";
const SPARRER: &str = "function on_start(self) self.lock_target = world.player end
    function on_press(self, action) if action == 'flare' then self:start_attack(self.properties.attack) end end";

pub struct Arena {
    pub sim: Sim,
    pub input: Input,
    /// Each with its tick.
    pub events: Vec<(u64, Event)>,
}

impl Arena {
    pub fn new(scene: &Scene) -> Self {
        Self::with(scene, "<player weapons='Sword'/>", &[], 0)
    }

    pub fn with(scene: &Scene, xml: &str, files: &[(&str, &str)], seed: u32) -> Self {
        let own = [("resources/cast.xml", CAST), ("resources/Sparrer.lua", SPARRER), ("resources/a.xml", xml)];
        let level = level(scene, &[&own, files].concat());
        assert_eq!(level.problems, []);
        Self::of(PreparedLevel::new(level), seed)
    }

    pub fn of(prepared: PreparedLevel, seed: u32) -> Self {
        let mut options = SimOptions::default();
        options.seed = seed;
        let mut arena = Self { sim: Sim::new(prepared, &options), input: Input::default(), events: Vec::new() };
        arena.wait(2);
        arena
    }

    pub fn tick(&mut self) -> Mode {
        self.sim.tick(&self.input);
        self.input.pressed = Buttons::empty();
        self.sim.take_changes();
        for event in self.sim.take_events() {
            assert!(!matches!(event, Event::Error { .. } | Event::Warning { .. }), "{event:?}");
            self.events.push((self.sim.ticks(), event));
        }
        self.frame().player.mode
    }

    pub fn tap(&mut self, buttons: Buttons) -> Mode {
        self.input.pressed = buttons;
        self.tick()
    }

    pub fn wait(&mut self, ticks: usize) -> Vec<Mode> {
        (0..ticks).map(|_| self.tick()).collect()
    }

    pub fn frame(&self) -> Frame {
        self.sim.frame(1.0, Vec2::ZERO)
    }

    pub fn id(&self, name: &str) -> ObjectId {
        self.sim.find(name).unwrap()
    }

    pub fn place(&self, name: &str) -> Vec3 {
        self.sim.pose(self.id(name)).unwrap().position
    }

    pub fn feet(&self) -> Vec3 {
        self.frame().player.position
    }

    pub fn target(&self) -> Option<String> {
        self.frame().player.target.map(|(id, _)| self.sim.name(id))
    }

    /// The ticks of the events of a type whose `body` has this in its name, and the events as a trace has them.
    pub fn found(&self, kind: &str, body: &str) -> Vec<(u64, Value)> {
        let all = self.events.iter().map(|(tick, event)| (*tick, serde_json::to_value(event).unwrap()));
        all.filter(|(_, it)| it["type"] == kind && it["body"].as_str().unwrap_or("").contains(body)).collect()
    }

    pub fn count(&self, kind: &str, body: &str) -> usize {
        self.found(kind, body).len()
    }

    pub fn damage_to(&self, body: &str) -> Vec<f64> {
        self.found("damage", body).iter().map(|(_, it)| it["amount"].as_f64().unwrap()).collect()
    }

    pub fn printed(&self) -> Vec<String> {
        self.found("log", "").iter().map(|(_, it)| it["text"].as_str().unwrap().replace('\t', " ")).collect()
    }
}

/// To the left of straight ahead.
pub fn round(degrees: f32, distance_m: f32) -> [f32; 3] {
    (glam::Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z * distance_m).into()
}
