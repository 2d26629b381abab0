//! Weapons, from `<weapon>` definitions.

use super::Melee;
use crate::base::{Origin, Problems, Properties, names_in};
use crate::schema::{self, Definitions, Place, Subject, Unknown};
use glam::Vec3;
use std::sync::Arc;

/// Each `type`, with the built-in weapon whose values one of that type starts from.
const KINDS: [(&str, WeaponKind, &str); 6] = [
    ("gun", WeaponKind::Gun, "Gun"),
    ("laser", WeaponKind::Laser, "Laser"),
    ("rocket", WeaponKind::Rocket, "Rockets"),
    ("missile", WeaponKind::Missile, "Missiles"),
    ("flare", WeaponKind::Flare, "Flares"),
    ("melee", WeaponKind::Melee, "Sword"),
];
/// What only a weapon that shoots has a use for.
const SHOOTING: [&str; 7] = ["rate", "range", "count", "spread", "splash", "speed", "ammo"];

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
    /// It is swung.
    Melee,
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
    /// Its moves, if it is swung.
    pub melee: Option<Melee>,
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
    fn new(name: &str, kind: WeaponKind, properties: &Properties, melee: Option<Melee>) -> Self {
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
            melee,
            look: WeaponLook::new(properties),
        }
    }
}

/// In order of name.
pub(crate) fn read_weapons(definitions: &Definitions, problems: &mut Problems) -> Vec<Arc<Weapon>> {
    let read = |(name, origin)| Arc::new(read_weapon(name, origin, definitions, problems));
    definitions.origins(Subject::Weapon).map(read).collect()
}

fn checked(layers: &[Properties], file: &str, problems: &mut Problems) -> Properties {
    let (mut properties, tables) = (Properties::default(), [schema::WEAPON, schema::DEFENCE, schema::BLOW]);
    for layer in layers {
        properties.overlay(&schema::check(layer, &tables, Unknown::Report, Place { file, object: None }, problems));
    }
    properties
}

fn read_weapon(name: &str, origin: &Origin, definitions: &Definitions, problems: &mut Problems) -> Weapon {
    let layers = definitions.layers(Subject::Weapon, name, problems);
    let mut own = checked(&layers, &origin.file, problems);
    let listed = definitions.parts(Subject::Weapon, name);
    let usual_type = if listed.is_empty() { "gun" } else { "melee" };
    let (_, kind, model) =
        KINDS.into_iter().find(|it| it.0 == own.text("type").unwrap_or(usual_type)).unwrap_or(KINDS[0]);
    if kind != WeaponKind::Melee && origin.is_built_in() && layers[0].text("type") == Some("melee") {
        // A gun may be called `Sword`.
        own = checked(&layers[1..], &origin.file, &mut Problems::default());
    }
    let mut properties = checked(definitions.built_in_layer(Subject::Weapon, model), &origin.file, problems);
    properties.overlay(&own);
    let melee = (kind == WeaponKind::Melee).then(|| {
        if let Some((setting, origin)) = SHOOTING.into_iter().find_map(|it| Some((it, own.origin(it)?))) {
            let fix = "remove it, or set `type` to `gun` if it shoots";
            problems.add(origin.warning(format!("`{name}` is a melee weapon, which has no `{setting}`; {fix}")));
        }
        let mut swords = definitions.parts(Subject::Weapon, model);
        swords.retain(|attack| attack.origin.is_built_in());
        Melee::read(&properties, if listed.is_empty() { &swords } else { &listed }, problems)
    });
    Weapon::new(name, kind, &properties, melee)
}
