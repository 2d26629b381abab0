//! Weapons, from `<weapon>` definitions.

use crate::base::{Problems, Properties, names_in};
use crate::schema::{self, Definitions, Subject};
use glam::Vec3;
use std::sync::Arc;

/// Each `type`, with the built-in weapon whose values one of that type starts from.
const KINDS: [(&str, WeaponKind, &str); 5] = [
    ("gun", WeaponKind::Gun, "Gun"),
    ("laser", WeaponKind::Laser, "Laser"),
    ("rocket", WeaponKind::Rocket, "Rockets"),
    ("missile", WeaponKind::Missile, "Missiles"),
    ("flare", WeaponKind::Flare, "Flares"),
];

/// How a [`Weapon`] works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WeaponKind {
    /// Its shots arrive at once.
    Gun,
    /// A beam. Its damage, impulse and ammunition are by the second.
    Laser,
    /// Its shots fly.
    Rocket,
    /// Its shots fly, and turn toward their target.
    Missile,
    /// Its shots draw missiles away from whoever fired them.
    Flare,
}

/// A weapon's definition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// As it was defined.
    pub name: String,
    /// How it works.
    pub kind: WeaponKind,
    /// Of a direct hit, and in the middle of a blast.
    pub damage: f32,
    /// Likewise.
    pub impulse_n_s: f32,
    /// The radius of its blast, or zero.
    pub splash_m: f32,
    /// Shots in a second.
    pub rate_per_s: f32,
    /// Whether it keeps firing while the button is held.
    pub is_automatic: bool,
    /// The pellets, rockets or flares in one shot.
    pub count: u32,
    /// How far each may stray from the aim.
    pub spread_degrees: f32,
    /// How far it reaches. A flare decoys missiles from this far.
    pub range_m: f32,
    /// Of what flies.
    pub speed_m_per_s: f32,
    /// On what flies.
    pub gravity_m_per_s2: f32,
    /// How long a flare burns.
    pub burn_s: f32,
    /// How fast a missile turns.
    pub turn_degrees_per_s: f32,
    /// How far from the aim it locks on to a target, whatever the assists.
    pub lock_degrees: f32,
    /// The most shots that it holds, which may be infinite.
    pub ammo: f32,
    /// How long it takes to regain one while it rests, or zero if it never does.
    pub recharge_s: f32,
    /// In linear light.
    pub color: Vec3,
    /// How hard a shot shakes a gamepad, from 0 to 1.
    pub rumble: f32,
    /// How it is seen and heard.
    pub look: WeaponLook,
}

/// The names of a [`Weapon`]'s models, sound and particle systems.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponLook {
    /// What a character holds.
    pub model: Option<String>,
    /// What flies.
    pub shot_model: Option<String>,
    /// Of a shot, or of a beam while it is on.
    pub sound: Option<String>,
    /// At the muzzle.
    pub flash: Option<String>,
    /// On what flies.
    pub trail: Option<String>,
    /// Where it strikes.
    pub impact: Option<String>,
    /// Of its explosion.
    pub blast: Option<String>,
    pub(crate) settings: Properties,
}

impl WeaponLook {
    fn new(settings: &Properties) -> Self {
        let [model, shot_model, sound, flash, trail, impact, blast] =
            ["model", "shot_model", "sound", "flash", "trail", "impact", "blast"]
                .map(|name| names_in(settings.text(name)?).next().map(str::to_owned));
        Self { model, shot_model, sound, flash, trail, impact, blast, settings: settings.clone() }
    }
}

impl Weapon {
    fn new(name: &str, kind: WeaponKind, properties: &Properties) -> Self {
        let number = |name| properties.number(name).unwrap_or(0.0);
        Self {
            name: name.to_owned(),
            kind,
            damage: number("damage"),
            impulse_n_s: number("impulse"),
            splash_m: number("splash"),
            rate_per_s: number("rate"),
            is_automatic: properties.flag("automatic") != Some(false),
            count: number("count").round().max(1.0) as u32,
            spread_degrees: number("spread"),
            range_m: number("range"),
            speed_m_per_s: number("speed"),
            gravity_m_per_s2: number("gravity"),
            burn_s: number("burn"),
            turn_degrees_per_s: number("turn"),
            lock_degrees: number("lock"),
            ammo: Some(number("ammo")).filter(|&ammo| ammo > 0.0).unwrap_or(f32::INFINITY),
            recharge_s: number("recharge"),
            color: properties.color("color").unwrap_or(Vec3::ONE),
            rumble: number("rumble"),
            look: WeaponLook::new(properties),
        }
    }
}

/// In order of name.
pub(crate) fn read_weapons(definitions: &Definitions, problems: &mut Problems) -> Vec<Arc<Weapon>> {
    let mut checked = |layers: &[Properties], file: &str| {
        let mut properties = Properties::default();
        for layer in layers {
            properties.overlay(&schema::check_strictly(layer, schema::WEAPON, file, problems));
        }
        properties
    };
    let mut faults = Problems::default();
    let read = definitions.origins(Subject::Weapon).map(|(name, origin)| {
        let own = checked(&definitions.layers(Subject::Weapon, name, &mut faults), &origin.file);
        let (_, kind, model) = KINDS.into_iter().find(|kind| own.text("type") == Some(kind.0)).unwrap_or(KINDS[0]);
        let mut properties = checked(definitions.built_in_layer(Subject::Weapon, model), &origin.file);
        properties.overlay(&own);
        Arc::new(Weapon::new(name, kind, &properties))
    });
    let weapons = read.collect();
    problems.extend(faults.into_vec());
    weapons
}
