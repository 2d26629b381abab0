//! All that a designer should look at: problems, absurd masses and a playtest's findings.

use super::EditorState;
use crate::playing::Playing;
use aeolus_level::{Bounds, Level, Problem};
use aeolus_sim::inspect::Thing;
use aeolus_sim::{Event, ObjectId};
use bevy::prelude::{NonSend, Res, ResMut, Resource};
use glam::Vec3;
use std::sync::Weak;

/// Air's, and a little over the densest metal's.
const DENSITIES_KG_PER_M3: [f32; 2] = [1.2, 23_000.0];

pub struct Note {
    pub text: String,
    pub is_serious: bool,
    pub object: Option<ObjectId>,
    pub place: Option<Bounds>,
}

#[derive(Resource, Default)]
pub struct Notes {
    pub list: Vec<Note>,
    level: Weak<Level>,
    problems: Vec<Problem>,
    /// The warnings about masses that the terminal has been given.
    told: Vec<Problem>,
}

pub fn mass_text(mass_kg: f32) -> String {
    let places = if mass_kg < 10.0 { 1000.0 } else { 10.0 };
    format!("{} kg", (f64::from(mass_kg) * places).round() / places)
}

pub fn mass_fault(thing: &Thing) -> Option<Problem> {
    let (mass_kg, volume_m3) = thing.bulk?;
    let ([least, most], density) = (DENSITIES_KG_PER_M3, mass_kg / volume_m3);
    let fault =
        if density < least { "lighter than air" } else { (density > most).then_some("denser than any metal")? };
    let [empty, full] = [30.0, 600.0].map(|density| mass_text(density * volume_m3));
    let message = format!(
        "its `mass` of {} makes it {fault}; at this size a crate is about {empty}, and solid wood {full}",
        mass_text(mass_kg)
    );
    Some(Problem::warning(&thing.blueprint.file, message).on_object(&thing.blueprint.name))
}

pub fn gather(game: NonSend<Playing>, editor: Res<EditorState>, mut notes: ResMut<Notes>) {
    if !editor.needs_cursor() {
        notes.level = Weak::new();
        return;
    }
    let (sim, notes) = (game.sim(), &mut *notes);
    let (level, problems) = (sim.level(), sim.problems());
    let has_new_ids = game.events.iter().any(|event| matches!(event, Event::Level { .. } | Event::Restore));
    if !game.has_new_level(&mut notes.level) && problems == notes.problems && !has_new_ids {
        return;
    }
    let masses: Vec<Problem> = sim.inspect().things().iter().filter_map(mass_fault).collect();
    masses.iter().filter(|it| editor.is_preview && !notes.told.contains(it)).for_each(|it| game.tell(it));
    let of_problem = |problem: &Problem| {
        let object = problem.object.as_ref().and_then(|name| sim.find(name));
        let place = object.and_then(|id| sim.inspect().thing(id)).map(|thing| super::details::bounds_of(&thing));
        Note { text: problem.to_string(), is_serious: problem.is_error(), object, place }
    };
    let of_findings = editor.findings.iter().filter(|it| it.level == level.name).map(|finding| Note {
        text: format!("{}: {}", finding.replay.trim_end_matches(".replay"), finding.text),
        is_serious: true,
        object: finding.object.as_ref().and_then(|name| sim.find(name)),
        place: Some([Vec3::from(finding.position) - 2.0, Vec3::from(finding.position) + 2.0]),
    });
    notes.list = problems.iter().chain(&masses).map(of_problem).chain(of_findings).collect();
    notes.list.sort_by_key(|note| !note.is_serious);
    notes.problems = problems;
    notes.told = masses;
}
