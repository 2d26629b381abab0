//! Particle systems, from `<particleSystem>` definitions.

use crate::base::{Properties, Value};
use crate::schema;
use glam::Vec3;
use std::sync::LazyLock;

static DEFAULTS: LazyLock<Properties> = LazyLock::new(|| schema::defaults(schema::PARTICLES));

/// A particle system's definition. Its axes are its emitter's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleSystem {
    /// Particles a second.
    pub rate_per_s: f32,
    /// Particles at its start.
    pub burst: u32,
    /// How often an emitter repeats the burst.
    pub period_s: f32,
    /// The longest that a particle lives.
    pub life_s: f32,
    /// The fastest that one starts.
    pub speed_m_per_s: f32,
    /// The way that they are thrown.
    pub direction: Vec3,
    /// The least and the most by which they stray from it.
    pub spread_degrees: [f32; 2],
    /// Of the ball in which they start.
    pub radius_m: f32,
    /// Their acceleration, in the world's axes.
    pub force_m_per_s2: Vec3,
    /// How quickly they lose speed.
    pub drag_per_s: f32,
    /// At the start and at the end of a life.
    pub size_m: [f32; 2],
    /// Likewise, in linear light.
    pub color: [Vec3; 2],
    /// From 0 to 1.
    pub opacity: f32,
    /// At 0 it covers what is behind it, as smoke does. Above, it shines this many times as bright as its colour.
    pub glow: f32,
    /// Its length along its motion, in widths. At 1 it faces the camera instead.
    pub stretch: f32,
    /// The fastest that one turns.
    pub spin_degrees_per_s: f32,
    /// The name of an image, or one of [`Self::BUILT_IN_TEXTURES`].
    pub texture: String,
    /// Whether particles in flight move with the emitter.
    pub is_attached: bool,
    /// The strength of the light that it gives off.
    pub light: f32,
    /// Scales every length.
    pub scale: f32,
    /// The names of the systems that play along with it.
    pub with: Vec<String>,
    /// The name of its sound.
    pub sound: Option<String>,
    settings: Properties,
}

impl ParticleSystem {
    /// The most particles of one emitter and system that are alive at once.
    pub const MOST_PARTICLES: u32 = 4096;

    /// The textures that need no file.
    pub const BUILT_IN_TEXTURES: [&str; 4] = ["puff", "dot", "star", "shard"];

    pub(crate) fn new(settings: Properties) -> Self {
        let number = |name| settings.number(name).or(DEFAULTS.number(name)).unwrap_or_default();
        let vector = |name| settings.get(name).or(DEFAULTS.get(name)).and_then(Value::as_vector);
        let color = settings.color("color").or(DEFAULTS.color("color")).unwrap_or_default();
        let with = settings.names("with").map(str::to_owned).collect();
        let sound = settings.names("sound").next().map(str::to_owned);
        let burst = number("burst").round() as u32;
        Self {
            rate_per_s: if burst == 0 { number("rate") } else { settings.number("rate").unwrap_or(0.0) },
            burst,
            period_s: number("period"),
            life_s: number("life"),
            speed_m_per_s: number("speed"),
            direction: vector("direction").and_then(Vec3::try_normalize).unwrap_or(Vec3::Y),
            spread_degrees: [number("hollow"), number("spread")],
            radius_m: number("radius"),
            force_m_per_s2: vector("force").unwrap_or_default(),
            drag_per_s: number("drag"),
            size_m: [number("size"), settings.number("end_size").unwrap_or(number("size"))],
            color: [color, settings.color("end_color").unwrap_or(color)],
            opacity: number("opacity"),
            glow: number("glow"),
            stretch: number("stretch"),
            spin_degrees_per_s: number("spin"),
            texture: settings.text("texture").or(DEFAULTS.text("texture")).unwrap_or_default().to_owned(),
            is_attached: settings.flag("attached") == Some(true),
            light: number("light"),
            scale: number("scale"),
            with,
            sound,
            settings,
        }
    }

    /// The same, with what an emitter's own checked `properties` change.
    pub fn tuned(&self, properties: &Properties) -> Self {
        let mut settings = self.settings.clone();
        settings.overlay(properties);
        Self::new(settings)
    }
}

impl Default for ParticleSystem {
    fn default() -> Self {
        Self::new(Properties::default())
    }
}
