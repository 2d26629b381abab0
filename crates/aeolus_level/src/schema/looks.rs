//! The settings of what is only seen or heard, written as `settings.rs` describes.

use super::Schema;
use super::SettingType::{self, Any, Color, Number, OneOf, Size, Switch, Text, Vector};
use super::{DISTANCE, SHARE, row};

const AMBIENT: SettingType = Number(0.0, 100.0, "");
const EXPOSURE: SettingType = Number(-16.0, 16.0, "stops");
const FOG: SettingType = Number(0.0, 1e6, "m");

pub(crate) const PARTICLES: Schema = &[
    row("rate", Number(0.0, 4096.0, "/s"), "20", "Particles a second"),
    row("burst", Number(0.0, 4096.0, ""), "0", "Particles at once"),
    row("period", Number(0.05, 3600.0, "s"), "2", "Seconds between bursts"),
    row("life", Number(0.01, 60.0, "s"), "1.5", "The most seconds that a particle lives"),
    row("speed", Number(0.0, 1e3, "m/s"), "1.5", "The most metres a second at which it is thrown"),
    row("direction", Vector, "0, 1, 0", "The way that it is thrown; the second number is up"),
    row("spread", Number(0.0, 180.0, "degrees"), "20", "The most degrees by which it strays"),
    row("hollow", Number(0.0, 180.0, "degrees"), "0", "The least degrees by which it strays"),
    row("radius", DISTANCE, "0", "Of the ball in which particles start, in metres"),
    row("force", Vector, "0, 0, 0", "Metres a second squared; the second number is up"),
    row("drag", Number(0.0, 100.0, "/s"), "0", "The rate at which speed is lost"),
    row("size", Number(0.0, 1e3, "m"), "0.3", "Metres across, at birth"),
    row("end_size", Number(0.0, 1e3, "m"), "", "Metres across, at the end"),
    row("color", Color, "white", "At birth"),
    row("end_color", Color, "", "At the end"),
    row("opacity", SHARE, "1", "From 0 for unseen to 1"),
    row("glow", Number(0.0, 100.0, ""), "0", "How many times as bright it shines"),
    row("stretch", Number(1.0, 100.0, ""), "1", "Its length along its motion, in widths"),
    row("spin", Number(0.0, 3600.0, "degrees/s"), "40", "Degrees a second"),
    row("texture", Text, "puff", "Its picture"),
    row("attached", Switch, "false", "Whether particles in flight move with the emitter"),
    row("light", Number(0.0, 1e4, ""), "0", "The strength of the light that it casts"),
    row("scale", Number(0.001, 1e3, ""), "1", "Scales the whole effect"),
    row("with", Text, "", "Up to five systems that play along"),
    row("sound", Text, "", "What is heard while it plays"),
];
pub(crate) const SOUND: Schema = &[
    row("file", Text, "", "Its recordings, in place of those named for its id"),
    row("volume", Number(0.0, 10.0, ""), "1", "Scales its loudness"),
    row("pitch", Number(0.1, 8.0, ""), "1", "Scales its pitch"),
    row("vary", Number(0.0, 0.9, ""), "0", "The share by which the pitch differs each time"),
    row("range", Number(0.0, 1e6, "m"), "50", "Metres that it carries. At 0 it is heard everywhere"),
    row("group", OneOf(&["effects", "music", "speech"]), "effects", "Whose volume setting applies"),
    row("subtitle", Text, "", "Shown while it is heard"),
];
pub(crate) const MATERIAL: Schema = &[
    row("color", Color, "", "Multiplies the texture"),
    row("texture", Text, "", "The colour texture's file, or none"),
    row("normal_texture", Text, "", "The normal map's file, or none"),
    row("tiling", Number(-1e4, 1e4, ""), "", "How many times its textures repeat"),
    row("roughness", SHARE, "", "From 0 for a mirror to 1"),
    row("metallic", SHARE, "", "From 0 to 1 for bare metal"),
    row("opacity", SHARE, "", "From 0 for unseen to 1"),
    row("emissive", Color, "", "The colour that it gives off"),
    row("emissive_strength", Number(0.0, 1e4, ""), "", "Scales what it gives off"),
    row("unlit", Switch, "", "Whether light and shade are ignored"),
];
/// What some format has no way to say. No editor uses these names for properties of its own.
pub(crate) const SURFACE: Schema = &[
    row("filter", OneOf(&["linear", "nearest"]), "", "Nearest keeps the pixels of its textures square"),
    row("vertex_colors", Switch, "", "Whether a mesh's vertex colours tint it"),
    row("normal_strength", Number(-100.0, 100.0, ""), "", "Scales its normal map; 0 is flat"),
    row("transmission", SHARE, "", "From 0 to 1 for clear glass"),
    row("ior", Number(1.0, 4.0, ""), "", "Its index of refraction: 1.33 for water, and 1.5 for glass"),
    row("glass_thickness", Number(0.0, 10.0, "m"), "", "Metres of glass that bend what is behind it"),
    row("occlusion_texture", Text, "", "The ambient occlusion map's file, or none"),
    row("lightmap", Text, "", "The file of the light that was baked for it, or none"),
    row("lightmap_uv", Number(1.0, 4.0, ""), "2", "Which UV set the lightmap goes by, counting from 1"),
    row("lightmap_strength", Number(0.0, 1e4, ""), "1", "Scales the lightmap"),
    row("scroll_u", Number(-100.0, 100.0, "/s"), "0", "How many times a second its textures slide by, to the right"),
    row("scroll_v", Number(-100.0, 100.0, "/s"), "0", "The same, upward"),
    row("footsteps", Text, "", "What walking on it sounds like, such as wood, or the name of a sound"),
];
pub(crate) const LIGHT: Schema = &[
    row("on", Switch, "", "Whether it shines. A light does unless it waits for a wire"),
    row("color", Color, "", "In place of the editor's"),
    row("strength", Number(0.0, 1e7, ""), "", "3 is daylight. A lamp's is as strong as that at 1 m"),
    row("range", Number(0.1, 1e6, "m"), "", "Metres at which a lamp's light ends"),
    row("flicker", SHARE, "0", "How much it wavers: 0.3 for a torch, and 1 for a failing tube"),
    row("shadows", Switch, "true", "Whether it casts shadows"),
    row("baked", Switch, "", "Whether lightmaps hold its light. They do unless it flickers or is changed in play"),
    row("cone", Number(1.0, 360.0, "degrees"), "", "The width of a spot's beam, in degrees; 360 shines all round"),
    row("width", Number(0.01, 1e3, "m"), "", "Of an area light, in metres"),
    row("height", Number(0.01, 1e3, "m"), "", "Of an area light, in metres"),
    row("offset", Vector, "0, 0, 0", "Metres from its object: left, up and ahead"),
];
pub(crate) const ATMOSPHERE: Schema = &[
    row("ambient", AMBIENT, "", "Scales the light from the sky, on all that is inside it"),
    row("ambient_color", Color, "", "Tints that light"),
    row("fog", FOG, "", "The distance at which things vanish; 0 for none"),
    row("fog_color", Color, "", "Of that fog"),
    row("exposure", EXPOSURE, "", "Each stop doubles the picture's brightness"),
    row("reverb", SHARE, "", "The echo: 0.3 for a room, 0.6 for a cave, and 1 for a cathedral"),
    row("blend", Number(0.0, 1e3, "m"), "3", "Metres outside it over which it fades away"),
    row("size", Size, "", "A box in place of its shape: width, height and depth in metres"),
];
pub(crate) const WIDGET: Schema = &[
    row("x", SHARE, "", "From 0 at the left of the screen to 1"),
    row("y", SHARE, "", "From 0 at the top of the screen to 1"),
    row("size", Number(0.1, 20.0, ""), "1", "Scales it"),
    row("color", Color, "", "In place of the theme's"),
    row("label", Text, "", "The text beside it"),
    row("seconds", Number(0.0, 1e6, "s"), "", "How long it stays, if not until it is hidden"),
];
pub(crate) const THEME: Schema = &[
    row("font", Text, "", "A TrueType or OpenType file for all that is on the screen"),
    row("text", Color, "#f4f1ea", "Of most text"),
    row("accent", Color, "#ff8a1e", "Of what is chosen, of bars and of markers"),
    row("panel", Color, "#0c121c", "Of what lies behind text"),
    row("title_screen", Switch, "", "Whether the game opens on its title, as one with a title does"),
    row("music", Text, "music", "The sound that plays on the title screen"),
    row("full_health", Switch, "true", "Whether the player's health shows before they are hurt"),
    row("flash_color", Color, "#ffe6c8", "Of the glow on what is hit"),
    row("flash_strength", SHARE, "0.3", "From 0 for no glow to 1 for a solid shape"),
    row("hit_color", Color, "white", "Of the marks round the reticle when a shot hits"),
    row("kill_color", Color, "#ff382e", "Of the same when it kills"),
    row("hit_size", Number(0.0, 10.0, ""), "1", "Scales those marks; 0 for none"),
    row("hurt_color", Color, "#b30505", "Of the screen's edge when the player is hurt"),
    row("hurt_strength", SHARE, "0.5", "The opacity of that; 0 for none"),
    row("arc_color", Color, "#ff382e", "Of the arc that points to an attacker"),
    row("arc_radius", SHARE, "0.85", "How far out it is, where 1 is the screen's edge; 0 for none"),
];
pub(crate) const LEVEL: Schema = &[
    row("file", Any, "", "One of its mesh files, if it has several"),
    row("music", Text, "", "The sound that plays throughout"),
    row("cover", Switch, "true", "Whether a mesh can be cover without saying so"),
    row("difficulty", OneOf(&["easy", "normal", "hard"]), "normal", "Of hand-to-hand fights"),
    row("sky", Color, "#3f7fd6", "The colour overhead"),
    row("horizon", Color, "#c9dff0", "The colour at the horizon"),
    row("ground", Color, "#8a8478", "The colour below the horizon"),
    row("fog", FOG, "900", "The distance at which things vanish; 0 for none"),
    row("fog_color", Color, "", "In place of the horizon's"),
    row("reverb", SHARE, "0", "The echo: 0.3 for a room, 0.6 for a cave, and 1 for a cathedral"),
    row("ambient", AMBIENT, "1", "Scales the light from the sky"),
    row("sun", Number(0.0, 100.0, ""), "3", "The strength of the sun that stands in if the level has none"),
    row("sun_color", Color, "#fff0dc", "That sun's colour"),
    row("sun_height", Number(-90.0, 90.0, "degrees"), "48", "How high that sun stands"),
    row("sun_heading", Number(-360.0, 360.0, "degrees"), "-145", "Where it stands: 0 is +Z, and 90 is +X"),
];
pub(crate) const WORLD: Schema = &[
    row("sky_image", Text, "", "A panorama that is the sky and lights the level, such as an HDR or an EXR; or none"),
    row("sky_color", Color, "", "One colour all round, which lights as Blender's world does. It tints an image"),
    row("sky_strength", Number(0.0, 1e4, ""), "1", "Scales that image or colour"),
    row("sky_heading", Number(-360.0, 360.0, "degrees"), "0", "How far the image is turned, to the left"),
    row("exposure", EXPOSURE, "0", "Each stop doubles the picture's brightness"),
    row("view_transform", OneOf(&["neutral", "agx", "filmic", "standard"]), "neutral", "As Blender's of that name"),
];
