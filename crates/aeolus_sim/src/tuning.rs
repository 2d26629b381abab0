//! Settings that are changed with sliders while the game runs. They outlast deaths and reloads.

use crate::character::Character;
use crate::world::World;
use crate::{Blueprint, Component, Sim};
use aeolus_level::{Kind, Properties, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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

/// A setting that a slider suits.
#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    /// Whose.
    pub subject: Tuned,
    /// The property's name.
    pub name: &'static str,
    /// As it is now.
    pub value: f32,
    /// What is useful.
    pub range: [f32; 2],
    /// Empty for a share or a factor.
    pub unit: &'static str,
}

#[derive(Default)]
pub(crate) struct Tunings(pub BTreeMap<Tuned, Properties>);

impl Tunings {
    pub fn apply_to(&self, subject: &Tuned, settings: &mut Properties) {
        self.0.get(subject).into_iter().for_each(|tuned| settings.overlay(tuned));
    }

    pub fn apply(&self, blueprint: &Blueprint, component: Component, settings: &mut Properties) {
        match component {
            _ if self.0.is_empty() => {}
            Component::Mover if blueprint.is(Kind::Character, "Player") => self.apply_to(&Tuned::Player, settings),
            Component::Flight if blueprint.is(Kind::Helicopter, "Player") => {
                self.apply_to(&Tuned::Helicopter, settings)
            }
            _ => {}
        }
    }
}

impl Sim {
    /// One that is out of range does nothing.
    pub(crate) fn tune(&mut self, Tuning { subject, name, value }: Tuning) {
        let component = match subject {
            Tuned::Player => Component::Mover,
            Tuned::Helicopter => Component::Flight,
            Tuned::Camera(_) => Component::Camera,
        };
        let (mut world, mut tuned) = (self.world.borrow_mut(), Properties::default());
        let others = world.tunings.0.get(&subject).into_iter().flat_map(Properties::iter).filter(|it| it.0 != name);
        others.for_each(|(name, value)| tuned.set(name, value.clone()));
        value.into_iter().for_each(|value| tuned.set(&name, Value::Number(value.into())));
        let Ok(tuned) = component.check(&tuned) else { return };
        world.tunings.0.insert(subject.clone(), tuned);
        match subject {
            Tuned::Player => world.pilot.or(world.player).into_iter().for_each(|id| world.equip_one(id, component)),
            Tuned::Helicopter => world.helicopters.clone().into_iter().for_each(|id| world.equip_flight(id)),
            Tuned::Camera(id) => world.cameras.note_tuning(&id),
        }
    }
}

impl World {
    /// Those of the player, of their helicopter, and of the live camera.
    pub fn dials(&mut self) -> Vec<Dial> {
        let mut dials = Vec::new();
        let mut add = |subject: Tuned, rows: &[(&'static str, f32, [f32; 2], &'static str)]| {
            dials.extend(rows.iter().map(|&(name, value, range, unit)| Dial {
                subject: subject.clone(),
                name,
                value,
                range,
                unit,
            }));
        };
        if let Some(it) = self.player.and_then(|id| self.entities.get::<&Character>(id.entity).ok()) {
            let rows = [
                ("speed", it.speed_m_per_s, [0.5, 15.0], "m/s"),
                ("sprint", it.sprint_factor, [1.0, 3.0], ""),
                ("crouch", it.crouch_factor, [0.1, 1.0], ""),
                ("jump", it.settings.mover.jump_height_m, [0.0, 5.0], "m"),
                ("gravity", it.settings.mover.gravity_m_per_s2, [2.0, 60.0], "m/s²"),
                ("step", it.settings.mover.step_m, [0.0, 1.0], "m"),
                ("slope", it.settings.mover.slope_degrees, [10.0, 80.0], "°"),
                ("half_turn", it.half_turn_s, [0.0, 1.0], "s"),
                ("cover_speed", it.settings.cover.speed_m_per_s, [0.5, 6.0], "m/s"),
                ("cover_reach", it.settings.cover.reach_m, [0.5, 6.0], "m"),
            ];
            add(Tuned::Player, &rows);
        }
        if let Some(it) = self.players_helicopters().next().and_then(|id| Some(self.flight(id)?.settings)) {
            let rows = [
                ("speed", it.speed_m_per_s, [2.0, 80.0], "m/s"),
                ("climb", it.climb_m_per_s, [1.0, 30.0], "m/s"),
                ("acceleration", it.acceleration_m_per_s2, [1.0, 60.0], "m/s²"),
                ("turn", it.turn_degrees_per_s, [10.0, 360.0], "°/s"),
                ("tilt", it.tilt_degrees, [0.0, 60.0], "°"),
                ("assist_hover", it.assists.hover, [0.0, 1.0], ""),
                ("assist_brake", it.assists.brake, [0.0, 1.0], ""),
                ("assist_level", it.assists.level, [0.0, 1.0], ""),
                ("assist_cushion", it.assists.cushion, [0.0, 1.0], ""),
            ];
            add(Tuned::Helicopter, &rows);
        }
        let (id, live) = (self.cameras.live_id().to_owned(), self.cameras.director.take().camera);
        if let Some(it) = self.cameras.director.camera_mut(live).map(|camera| camera.settings) {
            let rows = [
                ("fov", it.fov_degrees, [20.0, 120.0], "°"),
                ("distance", it.distance_m, [0.5, 20.0], "m"),
                ("shoulder", it.shoulder_m, [-2.0, 2.0], "m"),
                ("screen_x", it.screen[0], [-0.7, 0.7], ""),
                ("screen_y", it.screen[1], [-0.7, 0.7], ""),
                ("lag", it.lag_s, [0.0, 2.0], "s"),
                ("height_lag", it.height_lag_s, [0.0, 2.0], "s"),
                ("aim_lag", it.aim_lag_s, [0.0, 2.0], "s"),
                ("look_ahead", it.look_ahead_s, [0.0, 2.0], "s"),
                ("blend", it.blend_s, [0.0, 5.0], "s"),
            ];
            add(Tuned::Camera(id), &rows);
        }
        dials
    }
}
