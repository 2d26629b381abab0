//! The settings of an object's components: what its blueprint says, then what was attached and detached in play, and
//! last what the sliders have changed.

use super::parts::Member;
use super::{Scene, lights};
use crate::assets::Blueprint;
use crate::base::ObjectId;
use aeolus_level::{BodyKind, Component, Kind, Properties, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What was changed in play. `None` is a component that was detached.
#[derive(Default, serde::Serialize)]
pub struct Overrides(pub BTreeMap<Component, Option<Properties>>);

/// They outlast deaths and reloads.
pub type Tunings = BTreeMap<Tuned, Properties>;

/// Whose setting it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tuned {
    /// The player's on foot.
    Player,
    /// Their helicopter's.
    Helicopter,
    /// That of the camera of this id.
    Camera(String),
}

/// A change to one setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// Whose.
    pub subject: Tuned,
    /// The property's name.
    pub name: String,
    /// `None` goes back to what the files say.
    pub value: Option<f32>,
}

fn is_loaded_with(blueprint: &Blueprint, component: Component) -> bool {
    let kind = blueprint.kind;
    match component {
        Component::Body => {
            blueprint.body != BodyKind::None && kind != Kind::Character && blueprint.attached_to.is_none()
        }
        Component::Mover => kind == Kind::Character,
        Component::Trigger => kind.is_volume() && !matches!(kind, Kind::Zone | Kind::Atmosphere),
        Component::Script => blueprint.script.is_some(),
        Component::Health => {
            matches!(kind, Kind::Character | Kind::Helicopter) || blueprint.properties.number("health").is_some()
        }
        Component::Weapons => blueprint.properties.text("weapons").is_some(),
        Component::Flight => kind == Kind::Helicopter,
        Component::Camera => {
            blueprint.camera_plan().is_some() || (kind == Kind::Camera && blueprint.level().cameras.is_empty())
        }
        _ => false,
    }
}

/// One that had a body inside a loose body would push that about.
fn is_solid_by_itself(part: &Blueprint) -> bool {
    let whole = part.part_of.as_ref().map(|tie| &part.level().objects[tie.whole]);
    !part.own_collision().is_empty()
        && whole.is_some_and(|it| it.body != BodyKind::Dynamic && it.kind != Kind::Helicopter)
}

impl Scene {
    /// The settings of one of an object's components, if it has that component.
    pub fn settings(&self, id: ObjectId, component: Component) -> Option<Properties> {
        if component == Component::Light {
            return lights::light(self, id).map(|light| light.settings());
        }
        let blueprint = self.blueprint(id)?;
        let overrides = self.get::<Overrides>(id);
        let changed = overrides.as_ref().and_then(|overrides| overrides.0.get(&component));
        let is_loaded = match self.get::<Member>(id) {
            Some(member) => component == Component::Body && member.is_loose && is_solid_by_itself(&blueprint),
            None => is_loaded_with(&blueprint, component),
        };
        if !changed.map_or(is_loaded, Option::is_some) {
            return None;
        }
        // A camera that is attached to an object starts out with the main one's lens and distance.
        let is_attached_camera = component == Component::Camera && !is_loaded;
        let plan = if is_attached_camera { self.level().cameras.first() } else { blueprint.camera_plan() };
        let loaded =
            plan.filter(|_| component == Component::Camera).map_or(&blueprint.properties, |plan| &plan.properties);
        let mut settings = Properties::default();
        for name in component.setting_names() {
            if let Some(value) = loaded.get(name).filter(|_| !is_attached_camera || matches!(name, "fov" | "distance"))
            {
                settings.set(name, value.clone());
            }
        }
        if let (Component::Script, Some(script)) = (component, &blueprint.script) {
            settings.set("script", Value::Text(script.clone()));
        }
        let tuned = match component {
            Component::Mover if blueprint.is(Kind::Character, "Player") => self.tunings.get(&Tuned::Player),
            Component::Flight if blueprint.is(Kind::Helicopter, "Player") => self.tunings.get(&Tuned::Helicopter),
            _ => None,
        };
        for layer in changed.into_iter().flatten().chain(tuned) {
            settings.overlay(layer);
        }
        Some(settings)
    }
}

/// Gives each field the number of its name, if `settings` have one.
pub fn read_numbers<const N: usize>(settings: &Properties, fields: [(&str, &mut f32); N]) {
    for (name, field) in fields {
        *field = settings.number(name).unwrap_or(*field);
    }
}
