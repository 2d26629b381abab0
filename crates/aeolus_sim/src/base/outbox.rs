//! What has happened, kept until whoever it concerns takes it: the program, scripts and cameras.

use super::event::Event;
use super::{Handle, PlayerId};
use aeolus_level::Problem;
use glam::Vec3;

const MOST_WARNINGS: usize = 200;
/// A blow with less energy than the first is not felt, and the second shakes as hard as anything.
const FELT_JOULES: [f32; 2] = [5000.0, 60_000.0];

#[derive(Default)]
pub struct Outbox {
    pub events: Vec<Event>,
    pub calls: Vec<Call>,
    /// The objects whose scripts must run no further.
    pub silenced: Vec<u64>,
    pub shakes: Vec<Shake>,
    /// Problems that came up in play, each once.
    pub problems: Vec<Problem>,
}

/// Something that scripts are to be told. An object is named by its place in the spawn order.
pub enum Call {
    /// The object runs this script from now on, or none.
    Run(Handle, Option<String>),
    /// The object talks from now on, or no longer does.
    Talk(Handle, bool),
    /// This player uses the item of this name.
    UseItem(Handle, String),
    /// Calls the object's `on_enter`, `on_leave`, `on_use`, `on_block` or `on_parry`.
    Touch(u64, &'static str, Handle),
    /// Calls a handler that takes nothing.
    Handler(u64, &'static str),
    /// Calls its `on_swing`, with the attack's name.
    Swing(u64, String),
    /// Asks its `before_damage`, and deals what that says.
    Vet(Handle, f32, Option<Handle>),
    /// Calls its `on_damage`, with the amount and the attacker.
    Damage(u64, f32, Option<Handle>),
    /// Calls its `on_death`.
    Death(u64, Option<Handle>),
    RefreshProperties(u64),
    /// The object is gone, and its last handler has been called.
    Forget(u64),
}

/// A jolt to the picture.
pub struct Shake {
    pub strength: f32,
    /// It fades with the distance from here.
    pub origin: Option<Vec3>,
    /// With none, every player feels it.
    pub felt_by: Option<PlayerId>,
}

impl Outbox {
    /// Notes an error, unless it is known already.
    pub fn report(&mut self, problem: Problem) {
        if !self.problems.contains(&problem) {
            self.events.push(Event::error(&problem));
            self.problems.push(problem);
        }
    }

    /// Notes a warning, unless it is known already.
    pub fn warn(&mut self, problem: Problem) {
        if self.problems.len() < MOST_WARNINGS && !self.problems.contains(&problem) {
            let about = problem.object.as_ref().map(|object| format!("{object}: ")).unwrap_or_default();
            let text = about + &problem.message;
            self.events.push(Event::Warning { file: problem.file.clone(), line: problem.line, text });
            self.problems.push(problem);
        }
    }

    /// Shakes every player's picture.
    pub fn shake(&mut self, strength: f32, origin: Option<Vec3>) {
        self.shakes.push(Shake { strength, origin, felt_by: None });
    }

    /// The same, for something of `mass_kg` that has lost `speed_m_per_s` in a blow.
    pub fn feel_impact(&mut self, position: Vec3, mass_kg: f32, speed_m_per_s: f32) {
        let joules = mass_kg * speed_m_per_s * speed_m_per_s / 2.0;
        if joules > FELT_JOULES[0] {
            self.shake(((joules - FELT_JOULES[0]) / FELT_JOULES[1]).sqrt().min(1.5), Some(position));
        }
    }
}
