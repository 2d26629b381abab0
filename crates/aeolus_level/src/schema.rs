//! The properties that Aeolus reads, and the check that gives each its proper type.

use crate::names::Kind;
use crate::problem::{Problem, Problems, suggestion};
use crate::properties::Properties;
use crate::text::{excerpt, fold};
use crate::value::{NumberError, Value, parse_number};

#[derive(Clone, Copy)]
pub(crate) enum Type {
    /// The least and the most, and the unit that may follow.
    Number(f64, f64, &'static str),
    Switch,
    Text,
    Color,
    /// The three sides of a box, or one for a cube.
    Size,
    Vector,
    OneOf(&'static [&'static str]),
    /// Checked by whoever reads it.
    Any,
}
use Type::{Any, Color, Number, OneOf, Size, Switch, Text, Vector};

pub(crate) type Schema = &'static [(&'static str, Type)];

const MASS: Type = Number(0.001, 1e9, "kg");
const LAG: Type = Number(0.0, 60.0, "s");
const SHARE: Type = Number(0.0, 1.0, "");
const EASING: Type = Number(0.001, 1.0, "");

pub(crate) const OBJECT: Schema = &[
    ("weight", Number(-1e3, 1e3, "")),
    ("radius", Number(0.0, 1e4, "m")),
    ("range", Number(0.0, 1e6, "m")),
    ("path", Text),
    ("model", Text),
    ("autoplay", Switch),
    ("loop", Switch),
    ("clip", Text),
    ("clips", Text),
    ("marker", Text),
    ("opens", Text),
    ("drop", Switch),
    ("playtest", Switch),
];
const MESH: Schema = &[("collide", Switch)];
const FIGURE: Schema = &[
    ("weapon_bone", Text),
    ("clip_idle", Text),
    ("clip_walk", Text),
    ("clip_run", Text),
    ("clip_sprint", Text),
    ("clip_crouch", Text),
    ("clip_crouch_walk", Text),
    ("clip_jump", Text),
    ("clip_fall", Text),
    ("clip_land", Text),
    ("clip_cover_low", Text),
    ("clip_cover_high", Text),
    ("clip_vault", Text),
    ("clip_aim", Text),
    ("clip_aim_up", Text),
    ("clip_aim_down", Text),
    ("clip_hit", Text),
    ("clip_death", Text),
];
pub(crate) const PARTICLES: Schema = &[
    ("rate", Number(0.0, 4096.0, "/s")),
    ("burst", Number(0.0, 4096.0, "")),
    ("period", Number(0.05, 3600.0, "s")),
    ("life", Number(0.01, 60.0, "s")),
    ("speed", Number(0.0, 1e3, "m/s")),
    ("direction", Vector),
    ("spread", Number(0.0, 180.0, "degrees")),
    ("hollow", Number(0.0, 180.0, "degrees")),
    ("radius", Number(0.0, 1e4, "m")),
    ("force", Vector),
    ("drag", Number(0.0, 100.0, "/s")),
    ("size", Number(0.0, 1e3, "m")),
    ("end_size", Number(0.0, 1e3, "m")),
    ("color", Color),
    ("end_color", Color),
    ("opacity", SHARE),
    ("glow", Number(0.0, 100.0, "")),
    ("stretch", Number(1.0, 100.0, "")),
    ("spin", Number(0.0, 3600.0, "degrees/s")),
    ("texture", Text),
    ("attached", Switch),
    ("light", Number(0.0, 1e4, "")),
    ("scale", Number(0.001, 1e3, "")),
    ("with", Text),
    ("sound", Text),
];
pub(crate) const SOUND: Schema = &[
    ("file", Text),
    ("volume", Number(0.0, 10.0, "")),
    ("pitch", Number(0.1, 8.0, "")),
    ("vary", Number(0.0, 0.9, "")),
    ("range", Number(0.0, 1e6, "m")),
    ("group", OneOf(&["effects", "music", "speech"])),
    ("subtitle", Text),
];
pub(crate) const WIDGET: Schema = &[
    ("x", SHARE),
    ("y", SHARE),
    ("size", Number(0.1, 20.0, "")),
    ("color", Color),
    ("label", Text),
    ("seconds", Number(0.0, 1e6, "s")),
];
pub(crate) const THEME: Schema =
    &[("font", Text), ("text", Color), ("accent", Color), ("panel", Color), ("title_screen", Switch), ("music", Text)];
pub(crate) const SCRIPT: Schema = &[("script", Text)];
pub(crate) const TRIGGER: Schema = &[("size", Size), ("play", Text)];
const SWITCH: Schema = &[("toggle", Switch)];
pub(crate) const ACTION: Schema = &[("key", Text), ("button", Text), ("when", OneOf(&["always", "walking", "flying"]))];
pub(crate) const HEALTH: Schema =
    &[("health", Number(0.0, 1e9, "")), ("team", Text), ("explodes", Text), ("lock", Switch)];
pub(crate) const WEAPONS: Schema = &[("weapons", Text), ("strength", Number(0.0, 1e4, ""))];
const SECONDS: Type = Number(0.0, 1e6, "s");
const DISTANCE: Type = Number(0.0, 1e4, "m");
const COUNT: Type = Number(0.0, 1e4, "");
const ENEMY: Schema = &[
    ("sight", DISTANCE),
    ("view", Number(0.0, 360.0, "degrees")),
    ("hearing", Number(0.0, 100.0, "")),
    ("notice", SECONDS),
    ("call", DISTANCE),
    ("pull", Number(-1e3, 1e3, "")),
    ("pause", SECONDS),
    ("looks_round", Switch),
];
const PIECE: Schema = &[
    ("key", Text),
    ("text", Text),
    ("slide", Vector),
    ("seconds", SECONDS),
    ("toggle", Switch),
    ("rise", Number(-1e4, 1e4, "m")),
    ("speed", Number(0.01, 100.0, "m/s")),
    ("gives", Text),
    ("amount", Number(0.0, 1e6, "")),
    ("spawns", Text),
    ("count", COUNT),
    ("most", COUNT),
    ("every", SECONDS),
    ("turn", Number(0.0, 3600.0, "degrees/s")),
    ("burst", SECONDS),
    ("air_only", Switch),
];
const OBJECTIVE: Schema = &[
    ("goal", OneOf(&["reach", "destroy", "collect", "survive"])),
    ("order", Number(0.0, 1e10, "")),
    ("text", Text),
    ("sound", Text),
    ("target", Text),
    ("protect", Text),
    ("count", COUNT),
    ("seconds", SECONDS),
    ("optional", Switch),
    ("level", Text),
    ("pull", Number(-1e3, 1e3, "")),
];
pub(crate) const STEP: Schema = &[
    ("do", Text),
    ("text", Text),
    ("hint", Text),
    ("sound", Text),
    ("target", Text),
    ("amount", Number(0.01, 1e6, "")),
];
/// A helicopter cannot be static.
const HELICOPTER: Schema = &[("mass", Number(1.0, 1e9, "kg"))];
pub(crate) const FLIGHT: Schema = &[
    ("speed", Number(0.1, 200.0, "m/s")),
    ("climb", Number(0.1, 100.0, "m/s")),
    ("acceleration", Number(0.1, 200.0, "m/s2")),
    ("turn", Number(0.0, 720.0, "degrees/s")),
    ("tilt", Number(0.0, 60.0, "degrees")),
    ("slope", Number(0.0, 80.0, "degrees")),
    ("assists", SHARE),
    ("assist_hover", SHARE),
    ("assist_brake", SHARE),
    ("assist_level", SHARE),
    ("assist_cushion", SHARE),
    ("assist_aim", SHARE),
    ("crash_speed", Number(0.0, 1e3, "m/s")),
    ("crash_damage", Number(0.0, 1e6, "")),
];
pub(crate) const WEAPON: Schema = &[
    ("type", OneOf(&["gun", "laser", "rocket", "missile", "flare"])),
    ("damage", Number(0.0, 1e9, "")),
    ("impulse", Number(0.0, 1e7, "Ns")),
    ("splash", Number(0.0, 200.0, "m")),
    ("rate", Number(0.001, 60.0, "/s")),
    ("automatic", Switch),
    ("count", Number(1.0, 100.0, "")),
    ("spread", Number(0.0, 180.0, "degrees")),
    ("range", Number(0.1, 1e4, "m")),
    ("speed", Number(0.1, 1e4, "m/s")),
    ("gravity", Number(0.0, 1e3, "m/s2")),
    ("burn", Number(0.1, 600.0, "s")),
    ("turn", Number(0.0, 3600.0, "degrees/s")),
    ("lock", Number(0.0, 90.0, "degrees")),
    ("ammo", Number(0.0, 1e6, "")),
    ("recharge", Number(0.0, 3600.0, "s")),
    ("color", Color),
    ("rumble", SHARE),
    ("model", Text),
    ("shot_model", Text),
    ("sound", Text),
    ("flash", Text),
    ("trail", Text),
    ("impact", Text),
    ("blast", Text),
];
pub(crate) const PREFERENCES: Schema = &[
    ("invert_x", Switch),
    ("invert_y", Switch),
    ("swap_sticks", Switch),
    ("stick_sensitivity", Number(0.1, 10.0, "")),
    ("mouse_sensitivity", Number(0.05, 20.0, "")),
    ("dead_zone", Number(0.0, 0.9, "")),
    ("aim_assist", SHARE),
    ("rumble", SHARE),
    ("shake", SHARE),
    ("volume", SHARE),
    ("effects_volume", SHARE),
    ("music_volume", SHARE),
    ("speech_volume", SHARE),
    ("subtitles", Switch),
    ("full_screen", Switch),
    ("resolution", Text),
    ("quality", OneOf(&["auto", "low", "high"])),
];
pub(crate) const BODY: Schema = &[
    ("mass", MASS),
    ("cover", Switch),
    ("friction", Number(0.0, 10.0, "")),
    ("bounce", Number(0.0, 1.0, "")),
    ("triggers", Switch),
    ("size", Size),
];
pub(crate) const MOVER: Schema = &[
    ("mass", MASS),
    ("width", Number(0.1, 20.0, "m")),
    ("height", Number(0.1, 50.0, "m")),
    ("speed", Number(0.0, 200.0, "m/s")),
    ("sprint", Number(0.0, 10.0, "")),
    ("crouch", Number(0.0, 10.0, "")),
    ("step", Number(0.0, 1.8, "m")),
    ("slope", Number(0.0, 80.0, "degrees")),
    ("jump", Number(0.0, 100.0, "m")),
    ("gravity", Number(0.0, 1e3, "m/s2")),
    ("push", Number(0.0, 1e7, "N")),
    ("half_turn", Number(0.0, 10.0, "s")),
    ("cover_reach", Number(0.0, 20.0, "m")),
    ("cover_low", Number(0.1, 50.0, "m")),
    ("cover_high", Number(0.1, 50.0, "m")),
    ("cover_width", Number(0.05, 20.0, "m")),
    ("cover_opening", Number(0.01, 25.0, "m")),
    ("cover_ledge", Number(0.01, 2.0, "m")),
    ("cover_recess", Number(0.05, 2.0, "m")),
    ("cover_seam", Number(0.0, 2.0, "m")),
    ("cover_gap", Number(0.02, 2.0, "m")),
    ("cover_duck", Number(0.0, 2.0, "m")),
    ("cover_lean", Number(0.0, 5.0, "m")),
    ("cover_dash", Number(0.0, 20.0, "m")),
    ("cover_leash", Number(0.3, 5.0, "m")),
    ("cover_speed", Number(0.0, 20.0, "m/s")),
    ("cover_slide", Number(0.5, 50.0, "m/s")),
    ("vault_depth", Number(0.0, 10.0, "m")),
    ("vault_hump", Number(0.05, 2.0, "m")),
    ("vault_drop", Number(0.0, 100.0, "m")),
    ("vault_speed", Number(0.5, 50.0, "m/s")),
];
pub(crate) const CAMERA: Schema = &[
    ("rig", OneOf(&["orbit", "follow", "fixed", "rail"])),
    ("priority", Number(-1e9, 1e9, "")),
    ("blend", Number(0.0, 600.0, "s")),
    ("fov", Number(1.0, 170.0, "degrees")),
    ("distance", Number(0.0, 1e3, "m")),
    ("overview", Switch),
    ("look_at", Text),
    ("collide", Switch),
    ("ease", OneOf(&["smooth", "linear", "in", "out"])),
    ("shoulder", Number(-100.0, 100.0, "m")),
    ("screen_x", Number(-0.7, 0.7, "")),
    ("screen_y", Number(-0.7, 0.7, "")),
    ("dead_zone", Number(0.0, 1.0, "")),
    ("soft_zone", Number(0.0, 1.0, "")),
    ("look_ahead", Number(0.0, 10.0, "s")),
    ("lag", LAG),
    ("height_lag", LAG),
    ("aim_lag", LAG),
    ("turn_lag", LAG),
    ("boom", Number(0.0, 1e3, "m")),
    ("widen", Number(0.0, 120.0, "degrees")),
    ("zoom_from", Number(1.0, 1e6, "m")),
];
pub(crate) const CONTROLS: Schema = &[
    ("invert_x", Switch),
    ("invert_y", Switch),
    ("sensitivity_x", Number(0.0, 20.0, "")),
    ("sensitivity_y", Number(0.0, 20.0, "")),
    ("mouse_sensitivity_x", Number(0.0, 20.0, "")),
    ("mouse_sensitivity_y", Number(0.0, 20.0, "")),
    ("shake", Number(0.0, 1.0, "")),
    ("look_easing", EASING),
    ("move_easing", EASING),
    ("grip_easing", EASING),
    ("turning_grip", Number(0.0, 10.0, "")),
    ("steady_grip", Number(0.0, 10.0, "")),
    ("spin", Number(0.0, 3600.0, "degrees/s")),
    ("standing_spin", Number(0.0, 10.0, "")),
    ("sideways_scale", Number(0.0, 10.0, "")),
    ("across_grip_loss", Number(0.0, 0.5, "")),
];
pub(crate) const LEVEL: Schema = &[
    ("file", Any),
    ("music", Text),
    ("cover", Switch),
    ("sky", Color),
    ("horizon", Color),
    ("ground", Color),
    ("fog", Number(0.0, 1e6, "m")),
    ("fog_color", Color),
    ("exposure", Number(-16.0, 16.0, "stops")),
    ("ambient", Number(0.0, 100.0, "")),
    ("sun", Number(0.0, 100.0, "")),
    ("sun_color", Color),
    ("sun_height", Number(-90.0, 90.0, "degrees")),
    ("sun_heading", Number(-360.0, 360.0, "degrees")),
];
pub(crate) const GAME: Schema = &[
    ("id", Text),
    ("title", Text),
    ("level", Text),
    ("include", Text),
    ("exclude", Text),
    ("version", Number(0.0, 1e9, "")),
];
pub(crate) const MATERIAL: Schema = &[
    ("color", Color),
    ("texture", Text),
    ("normal_texture", Text),
    ("tiling", Number(-1e4, 1e4, "")),
    ("roughness", Number(0.0, 1.0, "")),
    ("metallic", Number(0.0, 1.0, "")),
    ("opacity", Number(0.0, 1.0, "")),
    ("emissive", Color),
    ("emissive_strength", Number(0.0, 1e4, "")),
    ("unlit", Switch),
];

/// The settings of an object of this kind and id.
pub(crate) fn for_object(kind: Kind, id: &str) -> &'static [Schema] {
    match kind {
        Kind::Trigger if id.eq_ignore_ascii_case("Exit") => &[OBJECT, SCRIPT, TRIGGER, SWITCH, &[("level", Text)]],
        Kind::Character => &[OBJECT, SCRIPT, MOVER, HEALTH, WEAPONS, FIGURE, ENEMY],
        Kind::Piece => &[OBJECT, SCRIPT, MESH, BODY, HEALTH, WEAPONS, ENEMY, PIECE],
        Kind::Objective => &[OBJECT, SCRIPT, TRIGGER, OBJECTIVE],
        Kind::Particle => &[OBJECT, SCRIPT, PARTICLES],
        Kind::Sound => &[OBJECT, SCRIPT, SOUND],
        Kind::Helicopter => &[HELICOPTER, OBJECT, SCRIPT, MESH, BODY, FLIGHT, HEALTH, WEAPONS, ENEMY],
        Kind::Camera | Kind::Rail => &[OBJECT, SCRIPT, CAMERA],
        Kind::Trigger | Kind::Checkpoint | Kind::Tutorial => &[OBJECT, SCRIPT, TRIGGER, SWITCH],
        Kind::Mesh | Kind::Scenery | Kind::Locator | Kind::Collision => &[OBJECT, SCRIPT, MESH, BODY, HEALTH, WEAPONS],
        _ => &[OBJECT, SCRIPT],
    }
}

/// Where properties with no line of their own came from.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    pub object: Option<&'a str>,
}

/// Whether names that the schema lacks are a mistake, or are kept for scripts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unknown {
    Keep,
    /// Kept, unless they look like a slip.
    Suggest,
    Report,
}

/// `written` with each known property under its proper name and type. Bad ones are reported.
pub(crate) fn check(
    written: &Properties,
    schemas: &[Schema],
    unknown: Unknown,
    place: Place,
    problems: &mut Problems,
) -> Properties {
    let known = || schemas.iter().flat_map(|schema| schema.iter());
    let mut checked = Properties::default();
    for (name, value) in written.iter() {
        let origin = written.origin(name);
        let mut report = |message: String| {
            let problem = match origin {
                Some(origin) => origin.warning(message),
                None => Problem { object: place.object.map(str::to_owned), ..Problem::warning(place.file, message) },
            };
            problems.add(problem);
        };
        let as_written = written.as_written(name).unwrap_or(value);
        match find(schemas, name) {
            Some((name, expected)) => match convert(as_written, expected) {
                Ok(Some(value)) => checked.set_from(name, value, origin.cloned()),
                Ok(None) => {}
                Err(fix) => report(format!("`{name}` is `{}`, which {fix}", excerpt(&as_written.to_string()))),
            },
            None if unknown == Unknown::Keep
                || (unknown == Unknown::Suggest && suggestion(name, known().map(|known| known.0)).is_none()) =>
            {
                checked.set_from(name, value.clone(), origin.cloned())
            }
            None => report(match suggestion(name, known().map(|known| known.0)) {
                Some(meant) => format!("unknown setting `{}`; did you mean `{meant}`?", excerpt(name)),
                None => {
                    let names: Vec<&str> = known().map(|known| known.0).collect();
                    format!("unknown setting `{}`; use one of {}", excerpt(name), names.join(", "))
                }
            }),
        }
    }
    checked
}

/// The proper name and the type of the setting that `name` means.
pub(crate) fn find(schemas: &[Schema], name: &str) -> Option<(&'static str, Type)> {
    let plain = plain_name(name);
    let mut known = schemas.iter().flat_map(|schema| schema.iter().copied());
    known.find(|(known, _)| known.bytes().filter(|&letter| letter != b'_').eq(plain.bytes()))
}

/// `lookAt`, `Look At` and `look_at` are one name, and so are both spellings of colour.
fn plain_name(name: &str) -> String {
    match name.replace(['_', '-', ' '], "").replace("colour", "color") {
        first_level if first_level == "firstlevel" => "level".to_owned(),
        plain => plain,
    }
}

/// The value in its proper type, nothing if it was left blank, or why it cannot be used.
fn convert(value: &Value, expected: Type) -> Result<Option<Value>, String> {
    let text = value.to_string();
    let text = text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    Ok(Some(match expected {
        Number(least, most, unit) => {
            let in_unit = if unit.is_empty() { String::new() } else { format!(" ({unit})") };
            let fix = format!("write a number from {least} to {most}{in_unit}");
            let lower = text.to_lowercase();
            let digits =
                [&*unit.to_lowercase(), "°"].iter().fold(&*lower, |rest, unit| rest.strip_suffix(unit).unwrap_or(rest));
            match parse_number(digits) {
                Ok(number) if (least..=most).contains(&number) => Value::Number(number),
                // The usual way of saying "static" or "none" in other tools.
                Ok(0.0) if unit == "kg" && least < 1.0 => Value::Number(0.0),
                Ok(_) => return Err(format!("is out of range; {fix}")),
                Err(NumberError::NotANumber) if value.as_bool() == Some(false) && least <= 0.0 => Value::Number(0.0),
                Err(NumberError::NotANumber) if value.as_bool() == Some(true) && (least, most) == (0.0, 1.0) => {
                    Value::Number(1.0)
                }
                Err(NumberError::NotANumber) => return Err(format!("is not a number; {fix}")),
                Err(NumberError::Ambiguous) => {
                    let (large, small) = (digits.replace(',', ""), digits.replace(',', "."));
                    return Err(format!("is ambiguous; write {} or {}", large.trim(), small.trim()));
                }
            }
        }
        Switch => Value::Bool(value.as_bool().ok_or("is not a switch; write true or false")?),
        Text => Value::Text(text.to_owned()),
        Color => {
            value.as_color().ok_or("is not a colour; write it like #ff8800 or 1, 0.5, 0")?;
            Some(Value::guess(text)).filter(|guess| matches!(guess, Value::List(_))).unwrap_or_else(|| value.clone())
        }
        Size => {
            let sides = value.as_vector().or(parse_number(text).ok().map(|side| glam::Vec3::splat(side as f32)));
            let sides = sides.filter(|sides| sides.min_element() >= 0.001 && sides.max_element() <= 1e5);
            let sides = sides.ok_or("is not a size; write one or three lengths in metres, like 2, 1, 0.5")?;
            Value::List(sides.to_array().map(|side| Value::Number(side.into())).to_vec())
        }
        Vector => {
            let axes = value.as_vector().filter(|axes| axes.length() <= 1e4);
            let axes = axes.ok_or("is not a vector; write three numbers of up to 10000, like 0, 5, 0")?;
            Value::List(axes.to_array().map(|axis| Value::Number(axis.into())).to_vec())
        }
        OneOf(choices) if choices.contains(&&*fold(text)) => Value::Text(fold(text)),
        OneOf(choices) => return Err(format!("is not known; write one of {}", choices.join(", "))),
        Any => value.clone(),
    }))
}
