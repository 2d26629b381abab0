//! Every setting, once, here or in `looks.rs`: its name, its type with its range and unit, its default, and a line of help.
//!
//! A default is written as a designer would write it, and is blank if there is none or it depends on the object.
//! After a change, `AEOLUS_REGENERATE=1 cargo test -p aeolus_level --test rules settings` rewrites what is made from
//! these tables: the manual's lists of settings, the Blender add-on's `settings.json` and the Luau types.

use super::SettingType::{self, Color, Number, OneOf, Size, Switch, Text, Vector};
use super::looks::*;
use super::{DISTANCE, SHARE, Schema, Setting, row};
use crate::base::Kind;

const MASS: SettingType = Number(0.001, 1e9, "kg");
const LAG: SettingType = Number(0.0, 60.0, "s");
const EASING: SettingType = Number(0.001, 1.0, "");
const SECONDS: SettingType = Number(0.0, 1e6, "s");
const COUNT: SettingType = Number(0.0, 1e4, "");

pub(crate) const OBJECT: Schema = &[
    row("weight", Number(-1e3, 1e3, ""), "0", "Its pull on the camera, where the player counts 1. Below 0 it pushes"),
    row("radius", DISTANCE, "0.5", "Metres round it that the camera fits in the picture"),
    row("range", Number(0.0, 1e6, "m"), "20", "Metres from the player within which its weight counts"),
    row("path", Text, "", "The id of the path that it follows"),
    row("model", Text, "", "The mesh file to show, in place of the one named for its id"),
    row("autoplay", Switch, "true", "Whether it plays from the start"),
    row("loop", Switch, "true", "Whether it plays over and over"),
    row("clip", Text, "", "The action that it plays"),
    row("bone", Text, "", "The bone of its parent that it hangs from"),
    row("bone_offset", Vector, "0, 0, 0", "Metres from that bone, along the bone's own axes"),
    row("bone_rotation", Vector, "0, 0, 0", "Degrees that it is turned about that bone's axes"),
    row("clips", Text, "", "Further files of clips for its skeleton"),
    row("marker", Text, "", "A label that marks it on the screen"),
    row("opens", Text, "", "What it opens, starts or sets off"),
    row("essential", Switch, "false", "It drops from whatever dies with it, and comes back if it is lost. Pickups are"),
    row("drop", Switch, "false", "Falls that begin or pass inside this volume are meant, and no fault in a playtest"),
    row("playtest", Switch, "true", "Whether a playtest's bots make for it, and report it if they cannot get there"),
];
pub(crate) const SCRIPT: Schema = &[row("script", Text, "", "The script that it runs")];
const MESH: Schema = &[row("collide", Switch, "true", "Whether it is solid")];
pub(crate) const PART: Schema = &[row("visible", Switch, "true", "Whether it is there from the start")];
pub(crate) const BODY: Schema = &[
    row("mass", MASS, "", "Kilograms. With a mass, forces move it"),
    row("cover", Switch, "true", "Whether it can be cover"),
    row("friction", Number(0.0, 10.0, ""), "0.5", "How much it grips"),
    row("bounce", SHARE, "0", "The share of its speed that it keeps in a bounce"),
    row("triggers", Switch, "", "Whether it sets off triggers"),
    row("size", Size, "", "A box in place of its shape: width, height and depth in metres"),
];
pub(crate) const MOVER: Schema = &[
    row("mass", MASS, "80", "Kilograms"),
    row("width", Number(0.1, 20.0, "m"), "0.6", "Of its capsule, in metres"),
    row("height", Number(0.1, 50.0, "m"), "1.8", "Of its capsule, in metres"),
    row("speed", Number(0.0, 200.0, "m/s"), "5", "Metres a second, running forward"),
    row("sprint", Number(0.0, 10.0, ""), "1.6", "Multiplies the speed in a sprint"),
    row("crouch", Number(0.0, 10.0, ""), "0.5", "Multiplies the speed in a crouch"),
    row("step", Number(0.0, 1.8, "m"), "0.4", "The highest step, in metres"),
    row("slope", Number(0.0, 80.0, "degrees"), "50", "The steepest slope, in degrees"),
    row("jump", Number(0.0, 100.0, "m"), "1.2", "Metres that a jump rises"),
    row("gravity", Number(0.0, 1e3, "m/s2"), "20", "Its own gravity, in metres a second squared"),
    row("push", Number(0.0, 1e7, "N"), "800", "Newtons with which it pushes"),
    row("half_turn", Number(0.0, 10.0, "s"), "0.25", "Seconds to turn round"),
    row("cover_reach", Number(0.0, 20.0, "m"), "2.5", "Metres from which it takes cover"),
    row("cover_low", Number(0.1, 50.0, "m"), "0.9", "The least height of low cover, in metres"),
    row("cover_high", Number(0.1, 50.0, "m"), "1.8", "The least height of high cover, in metres"),
    row("cover_width", Number(0.05, 20.0, "m"), "0.6", "The least width of cover, in metres"),
    row("cover_opening", Number(0.01, 25.0, "m"), "0.15", "The most air under cover, in metres"),
    row("cover_ledge", Number(0.01, 2.0, "m"), "0.25", "The deepest ledge on the way up cover, in metres"),
    row("cover_recess", Number(0.05, 2.0, "m"), "0.5", "Metres that cover may fall back across the body"),
    row("cover_seam", Number(0.0, 2.0, "m"), "0.15", "The widest gap that it slides past, in metres"),
    row("cover_gap", Number(0.02, 2.0, "m"), "0.06", "Metres between the body and the wall"),
    row("cover_duck", Number(0.0, 2.0, "m"), "0.04", "Metres that it ducks under the top"),
    row("cover_lean", Number(0.0, 5.0, "m"), "0.6", "Metres that it steps out to aim"),
    row("cover_dash", Number(0.0, 20.0, "m"), "3.5", "The widest gap that it dashes across, in metres"),
    row("cover_leash", Number(0.3, 5.0, "m"), "0.8", "Metres that cover may get away before it lets go"),
    row("cover_speed", Number(0.0, 20.0, "m/s"), "2.5", "Metres a second along cover"),
    row("cover_slide", Number(0.5, 50.0, "m/s"), "7", "Metres a second into cover and across gaps"),
    row("vault_depth", Number(0.0, 10.0, "m"), "1.25", "The thickest cover that it vaults, in metres"),
    row("vault_hump", Number(0.05, 2.0, "m"), "0.35", "The most that a vaulted top may rise, in metres"),
    row("vault_drop", Number(0.0, 100.0, "m"), "2.5", "The longest drop beyond a vault, in metres"),
    row("vault_speed", Number(0.5, 50.0, "m/s"), "4.5", "Metres a second in a vault"),
];
const FIGURE: Schema = &[
    row("fit", Switch, "", "Whether its capsule takes the size of its model. Unset, a bad fit is a warning"),
    row("weapon_bone", Text, "", "The bone that holds its weapon"),
    row("clip_idle", Text, "", "Its clip for: idle"),
    row("clip_walk", Text, "", "Its clip for: walk"),
    row("clip_run", Text, "", "Its clip for: run"),
    row("clip_sprint", Text, "", "Its clip for: sprint"),
    row("clip_crouch", Text, "", "Its clip for: crouch"),
    row("clip_crouch_walk", Text, "", "Its clip for: crouch walk"),
    row("clip_jump", Text, "", "Its clip for: jump"),
    row("clip_fall", Text, "", "Its clip for: fall"),
    row("clip_land", Text, "", "Its clip for: land"),
    row("clip_cover_low", Text, "", "Its clip for: cover low"),
    row("clip_cover_high", Text, "", "Its clip for: cover high"),
    row("clip_vault", Text, "", "Its clip for: vault"),
    row("clip_aim", Text, "", "Its clip for: aim"),
    row("clip_aim_up", Text, "", "Its clip for: aim up"),
    row("clip_aim_down", Text, "", "Its clip for: aim down"),
    row("clip_hit", Text, "", "Its clip for: hit"),
    row("clip_death", Text, "", "Its clip for: death"),
];
pub(crate) const HEALTH: Schema = &[
    row("health", Number(0.0, 1e9, ""), "", "With health, it can be destroyed"),
    row("team", Text, "", "Aiming never locks on to one's own team"),
    row("explodes", Text, "", "The weapon whose blast goes off when it dies"),
    row("lock", Switch, "true", "Whether aiming locks on to it"),
];
pub(crate) const WEAPONS: Schema = &[
    row("weapons", Text, "", "What it carries"),
    row("strength", Number(0.0, 1e4, ""), "5", "Scales its damage; 5 leaves it as it is"),
];
const ENEMY: Schema = &[
    row("sight", DISTANCE, "30", "Metres that it sees"),
    row("view", Number(0.0, 360.0, "degrees"), "120", "The width of its cone of sight, in degrees"),
    row("hearing", Number(0.0, 100.0, ""), "1", "Scales how far he hears"),
    row("notice", SECONDS, "1.2", "About the seconds that the player is in view before he fights"),
    row("call", DISTANCE, "25", "Metres that his shout carries"),
    row("pull", Number(-1e3, 1e3, ""), "0.5", "Its weight with the camera while it is active"),
    row("pause", SECONDS, "2", "Seconds at each stop"),
    row("looks_round", Switch, "true", "Whether he glances about at his post"),
];
/// Never 0, since a helicopter cannot be static.
const HELICOPTER_MASS: SettingType = Number(1.0, 1e9, "kg");
pub(crate) const HELICOPTER: Schema =
    &[row("mass", HELICOPTER_MASS, "1000", "Kilograms. It changes what it pushes aside, and not how it handles")];
pub(crate) const FLIGHT: Schema = &[
    row("speed", Number(0.1, 200.0, "m/s"), "25", "Its top level speed, in metres a second"),
    row("climb", Number(0.1, 100.0, "m/s"), "8", "Its top vertical speed, in metres a second"),
    row("acceleration", Number(0.1, 200.0, "m/s2"), "13", "In metres a second squared"),
    row("turn", Number(0.0, 720.0, "degrees/s"), "100", "Degrees a second of yaw"),
    row("tilt", Number(0.0, 60.0, "degrees"), "22", "The furthest that it leans, in degrees"),
    row("slope", Number(0.0, 80.0, "degrees"), "30", "The steepest ground that it lands on, in degrees"),
    row("assists", SHARE, "1", "All of the assists, from 0 for none to 1"),
    row("assist_hover", SHARE, "", "Holds its height"),
    row("assist_brake", SHARE, "", "Stops it"),
    row("assist_level", SHARE, "", "Levels it"),
    row("assist_cushion", SHARE, "", "Slows it near the ground"),
    row("assist_aim", SHARE, "", "Locks on"),
    row("crash_speed", Number(0.0, 1e3, "m/s"), "4.5", "The hardest harmless blow, in metres a second"),
    row("crash_damage", Number(0.0, 1e6, ""), "6", "The damage for each metre a second more"),
];
pub(crate) const CAMERA: Schema = &[
    row("rig", OneOf(&["orbit", "follow", "fixed", "rail"]), "", "How it moves"),
    row("priority", Number(-1e9, 1e9, ""), "0", "Of the cameras whose zones hold the player, the highest is live"),
    row("blend", Number(0.0, 600.0, "s"), "1", "Seconds to reach this camera; 0 cuts"),
    row("fov", Number(1.0, 170.0, "degrees"), "60", "The vertical field of view, in degrees"),
    row("distance", Number(0.0, 1e3, "m"), "4", "Metres from the player: an orbit's, or the least for a rail"),
    row("overview", Switch, "false", "Whether standing still lifts it to look down"),
    row("look_at", Text, "player", "What it watches; none keeps its aim"),
    row("collide", Switch, "true", "Whether it keeps out of walls"),
    row("ease", OneOf(&["smooth", "linear", "in", "out"]), "smooth", "The pace of the blend"),
    row("shoulder", Number(-100.0, 100.0, "m"), "0", "Metres that an orbit is to the right while not aiming"),
    row("screen_x", Number(-0.7, 0.7, ""), "0", "Where the player is put, to the right; 1 is the screen's edge"),
    row("screen_y", Number(-0.7, 0.7, ""), "0", "Where the player is put, upward; 1 is the screen's edge"),
    row("dead_zone", SHARE, "0", "The share of the screen that the player strays before it turns"),
    row("soft_zone", SHARE, "0.5", "The share of the screen that the player can get ahead"),
    row("look_ahead", Number(0.0, 10.0, "s"), "", "It frames where the player will be in this many seconds"),
    row("lag", LAG, "0", "Seconds that it trails the player's level motion"),
    row("height_lag", LAG, "0.2", "Seconds that it trails the player's height"),
    row("aim_lag", LAG, "", "Seconds that its aim trails behind"),
    row("turn_lag", LAG, "0.4", "Seconds that a follow camera trails the player's turns"),
    row("boom", Number(0.0, 1e3, "m"), "", "Metres by which it may extend"),
    row("widen", Number(0.0, 120.0, "degrees"), "", "Degrees by which the view may grow to fit targets"),
    row("zoom_from", Number(1.0, 1e6, "m"), "20", "Metres beyond which a rail zooms in to keep the player's size"),
];
pub(crate) const TRIGGER: Schema = &[
    row("size", Size, "", "A box in place of its shape: width, height and depth in metres"),
    row("play", Text, "", "The keyframes and emitters that it plays"),
];
const SWITCH: Schema = &[row("toggle", Switch, "false", "Whether using it again, or leaving it, undoes its wires")];
const EXIT: Schema = &[row("level", Text, "", "The level that comes next. With none, the game is won")];
const PIECE: Schema = &[
    row("key", Text, "", "The pickup that unlocks it"),
    row("text", Text, "", "A locked door's message, or a switch's prompt"),
    row("slide", Vector, "", "Metres that it moves left, up and ahead"),
    row("swing", Number(0.0, 180.0, "degrees"), "", "Degrees that it swings on a hinge, in place of sliding"),
    row(
        "swing_to",
        OneOf(&["away", "ahead", "back"]),
        "away",
        "Which way a door swings: from whoever opens it, or one way",
    ),
    row("hinge", OneOf(&["left", "right"]), "", "The side of a door's hinge, if its origin is not on it"),
    row("holds", Text, "", "The pickups in a chest, with commas between"),
    row("moves", Text, "", "The parts of its model that open, if not its leaves or its lid"),
    row("seconds", SECONDS, "0.7", "How long it takes to open"),
    row("toggle", Switch, "false", "Whether using it again, or leaving it, undoes its wires"),
    row("rise", Number(-1e4, 1e4, "m"), "4", "Metres that it goes up, if it has no path"),
    row("speed", Number(0.01, 100.0, "m/s"), "2", "Metres a second along its way"),
    row("gives", Text, "", "What the player gets"),
    row("amount", Number(0.0, 1e6, ""), "", "How much health or ammunition"),
    row("spawns", Text, "", "What it sends in"),
    row("count", COUNT, "3", "How many in all"),
    row("most", COUNT, "3", "How many are alive at once"),
    row("every", SECONDS, "3", "Seconds between two"),
    row("turn", Number(0.0, 3600.0, "degrees/s"), "90", "Degrees a second"),
    row("burst", SECONDS, "1.4", "Seconds of fire"),
    row("air_only", Switch, "false", "Whether it fires only at a helicopter in the air"),
];
const OBJECTIVE: Schema = &[
    row("goal", OneOf(&["reach", "destroy", "collect", "survive"]), "", "What finishes it"),
    row("order", Number(0.0, 1e10, ""), "", "Its turn among the objectives, in place of its number"),
    row("text", Text, "", "What is shown and spoken"),
    row("sound", Text, "", "The recording of its text"),
    row("target", Text, "", "What must be gone"),
    row("protect", Text, "", "The game is lost if any of these is destroyed"),
    row("count", COUNT, "", "How many of the targets are enough"),
    row("seconds", SECONDS, "", "The game is lost if the objective takes longer"),
    row("optional", Switch, "false", "It holds nothing up, and failing it loses nothing"),
    row("level", Text, "", "The level that comes next. With none, the game is won"),
    row("pull", Number(-1e3, 1e3, ""), "0.25", "Its weight with the camera while it is active"),
];
pub(crate) const STEP: Schema = &[
    row("do", Text, "", "What the player must do"),
    row("text", Text, "", "What is shown and spoken"),
    row("hint", Text, "", "What is added for a player who is stuck"),
    row("sound", Text, "", "The recording of its text"),
    row("target", Text, "", "What is to be reached or destroyed"),
    row("amount", Number(0.01, 1e6, ""), "", "How much of it is enough"),
];
pub(crate) const WEAPON: Schema = &[
    row("type", OneOf(&["gun", "laser", "rocket", "missile", "flare"]), "gun", "How it works"),
    row("damage", Number(0.0, 1e9, ""), "", "Of a hit, and in the middle of a blast"),
    row("impulse", Number(0.0, 1e7, "Ns"), "", "The push of a hit, and in the middle of a blast"),
    row("splash", Number(0.0, 200.0, "m"), "", "The radius of its blast"),
    row("rate", Number(0.001, 60.0, "/s"), "", "Shots a second"),
    row("automatic", Switch, "", "Whether holding the button goes on firing"),
    row("count", Number(1.0, 100.0, ""), "", "Pellets in a shot"),
    row("spread", Number(0.0, 180.0, "degrees"), "", "How far each pellet may stray"),
    row("range", Number(0.1, 1e4, "m"), "", "How far it reaches"),
    row("speed", Number(0.1, 1e4, "m/s"), "", "Of what flies"),
    row("gravity", Number(0.0, 1e3, "m/s2"), "", "On what flies"),
    row("burn", Number(0.1, 600.0, "s"), "", "How long a flare burns"),
    row("turn", Number(0.0, 3600.0, "degrees/s"), "", "How fast a missile turns"),
    row("lock", Number(0.0, 90.0, "degrees"), "", "How far from the reticle it locks on"),
    row("ammo", Number(0.0, 1e6, ""), "", "The most shots that it holds, where 0 is endless"),
    row("recharge", Number(0.0, 3600.0, "s"), "", "The time to regain a shot at rest, where 0 is never"),
    row("color", Color, "", "Of its shots"),
    row("rumble", SHARE, "", "How hard a shot shakes a gamepad"),
    row("model", Text, "", "The mesh that is held"),
    row("shot_model", Text, "", "The mesh that flies"),
    row("sound", Text, "", "Of a shot, or of a beam while it is on"),
    row("flash", Text, "", "The particles at the muzzle"),
    row("trail", Text, "", "The particles behind what flies"),
    row("impact", Text, "", "The particles where it strikes"),
    row("blast", Text, "", "The particles of its explosion"),
];
pub(crate) const ACTION: Schema = &[
    row("key", Text, "", "Its keys and mouse buttons, with commas between"),
    row("button", Text, "", "Its gamepad buttons, with commas between"),
    row("when", OneOf(&["always", "walking", "flying"]), "always", "When it counts"),
];
pub(crate) const CONTROLS: Schema = &[
    row("invert_x", Switch, "false", "Whether looking left and right is reversed"),
    row("invert_y", Switch, "false", "Whether looking up and down is reversed"),
    row("sensitivity_x", Number(0.0, 20.0, ""), "1", "Scales the look stick, left and right"),
    row("sensitivity_y", Number(0.0, 20.0, ""), "1", "Scales the look stick, up and down"),
    row("mouse_sensitivity_x", Number(0.0, 20.0, ""), "1", "Scales the mouse, left and right"),
    row("mouse_sensitivity_y", Number(0.0, 20.0, ""), "1", "Scales the mouse, up and down"),
    row("shake", SHARE, "1", "Scales the camera's shake"),
    row("look_easing", EASING, "0.25", "The share of the gap to the look stick that a tick closes"),
    row("move_easing", EASING, "0.5", "The share of the gap to the move stick that a tick closes"),
    row("grip_easing", EASING, "0.2", "The share of the gap to the grip that a tick closes"),
    row("turning_grip", Number(0.0, 10.0, ""), "0.35", "The pace in a sharp turn"),
    row("steady_grip", Number(0.0, 10.0, ""), "0.75", "What a steady stick adds to that pace"),
    row("spin", Number(0.0, 3600.0, "degrees/s"), "114.59156", "How fast the camera turns at a run"),
    row("standing_spin", Number(0.0, 10.0, ""), "0.4", "The share of that at rest"),
    row("sideways_scale", Number(0.0, 10.0, ""), "0.8", "Scales the pace across or toward the camera"),
    row("across_grip_loss", Number(0.0, 0.5, ""), "0.25", "The grip that is lost across the camera"),
];
pub(crate) const GAME: Schema = &[
    row("id", Text, "", "Says whose a saved game is"),
    row("title", Text, "", "Its name, as players see it"),
    row("release", Text, "", "Its own version, such as 1.2, for an export"),
    row("author", Text, "", "Who made it, for an export's credits"),
    row("icon", Text, "", "The image for its window and its program, in place of `icon.png` in its folder"),
    row("level", Text, "", "The level that it starts with"),
    row("include", Text, "", "Files and folders that are packed, whether or not it uses them"),
    row("exclude", Text, "", "Files and folders that are never packed"),
    row("version", Number(0.0, 1e9, ""), "", "The version of the file's format"),
];
pub(crate) const PREFERENCES: Schema = &[
    row("invert_x", Switch, "false", "Whether looking left and right is reversed, on foot"),
    row("invert_y", Switch, "false", "Whether looking up and down is reversed, on foot"),
    row("swap_sticks", Switch, "false", "Whether the right stick moves and the left one looks"),
    row("stick_sensitivity", Number(0.1, 10.0, ""), "1", "Scales the look stick"),
    row("mouse_sensitivity", Number(0.05, 20.0, ""), "1", "Scales the mouse"),
    row("dead_zone", Number(0.0, 0.9, ""), "0.15", "The share of a stick's travel that does nothing"),
    row("aim_assist", SHARE, "1", "The help with aiming, on foot with a gamepad"),
    row("rumble", SHARE, "1", "Scales a gamepad's rumble"),
    row("shake", SHARE, "1", "Scales the camera's shake"),
    row("volume", SHARE, "1", "Of everything"),
    row("effects_volume", SHARE, "1", "Of all but music and speech"),
    row("music_volume", SHARE, "0.7", "Of music"),
    row("speech_volume", SHARE, "1", "Of speech"),
    row("subtitles", Switch, "true", "Whether speech is also shown"),
    row("full_screen", Switch, "false", "Whether the game fills the screen"),
    row("resolution", Text, "1280x720", "Of the window, before the desktop's scaling"),
    row("quality", OneOf(&["auto", "low", "high"]), "auto", "Auto is high unless the renderer is software"),
];

/// Each table's name, what its settings are written on, and the table.
pub const SETTING_GROUPS: &[(&str, &str, &[Setting])] = &[
    ("object", "Any object", OBJECT),
    ("script", "Any object", SCRIPT),
    ("mesh", "Meshes, scenery, pieces and helicopters", MESH),
    ("body", "Meshes, scenery, pieces and helicopters", BODY),
    ("part", "A `<part>` of a model", PART),
    ("mover", "Characters", MOVER),
    ("figure", "Characters", FIGURE),
    ("health", "Whatever can be damaged", HEALTH),
    ("weapons", "Whatever carries weapons", WEAPONS),
    ("enemy", "Guards, stalkers, turrets and gunships", ENEMY),
    ("helicopter", "Helicopters", HELICOPTER),
    ("flight", "Helicopters", FLIGHT),
    ("camera", "Cameras and rails", CAMERA),
    ("trigger", "Triggers and other volumes", TRIGGER),
    ("switch", "Triggers, checkpoints and tutorials", SWITCH),
    ("exit", "`Trigger_Exit`", EXIT),
    ("piece", "Pieces", PIECE),
    ("objective", "Objectives", OBJECTIVE),
    ("step", "A tutorial's `<step>`", STEP),
    ("particles", "`<particleSystem>`, and its emitters", PARTICLES),
    ("sound", "`<sound>`, and its emitters", SOUND),
    ("light", "Lights", LIGHT),
    ("atmosphere", "Atmospheres", ATMOSPHERE),
    ("weapon", "`<weapon>`", WEAPON),
    ("material", "`<material>`, in a material file", MATERIAL),
    ("surface", "The same, and a material's custom properties in the editor", SURFACE),
    ("widget", "What a script puts on the screen", WIDGET),
    ("action", "`<action>`", ACTION),
    ("controls", "`<controls>`", CONTROLS),
    ("theme", "`<theme>`", THEME),
    ("level", "`<level>`", LEVEL),
    ("world", "The same, and a locator named `World`", WORLD),
    ("game", "`<game>`", GAME),
    ("preferences", "A player's `settings.xml`", PREFERENCES),
];

/// The settings of an object of this kind and id.
pub(crate) fn for_object(kind: Kind, id: &str) -> &'static [Schema] {
    match kind {
        Kind::Trigger if id.eq_ignore_ascii_case("Exit") => &[OBJECT, SCRIPT, TRIGGER, SWITCH, EXIT],
        Kind::Character => &[OBJECT, SCRIPT, MOVER, HEALTH, WEAPONS, FIGURE, ENEMY],
        Kind::Piece => &[OBJECT, SCRIPT, MESH, BODY, HEALTH, WEAPONS, ENEMY, PIECE],
        Kind::Objective => &[OBJECT, SCRIPT, TRIGGER, OBJECTIVE],
        Kind::Particle => &[OBJECT, SCRIPT, PARTICLES],
        Kind::Atmosphere => &[OBJECT, SCRIPT, ATMOSPHERE],
        Kind::Sound => &[OBJECT, SCRIPT, SOUND],
        Kind::Helicopter => &[HELICOPTER, OBJECT, SCRIPT, MESH, BODY, FLIGHT, HEALTH, WEAPONS, ENEMY],
        Kind::Camera | Kind::Rail => &[OBJECT, SCRIPT, CAMERA],
        Kind::Trigger | Kind::Checkpoint | Kind::Tutorial => &[OBJECT, SCRIPT, TRIGGER, SWITCH],
        Kind::Mesh | Kind::Scenery | Kind::Locator | Kind::Collision => &[OBJECT, SCRIPT, MESH, BODY, HEALTH, WEAPONS],
        _ => &[OBJECT, SCRIPT],
    }
}
