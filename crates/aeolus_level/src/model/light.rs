//! Suns and lamps.

use crate::base::{Properties, Value, display_color};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A lamp with no range of its own ends where its light has fallen to this strength.
const FAINTEST: f32 = 0.01;
const LONGEST_USUAL_RANGE_M: f32 = 100.0;
/// The share of a cone's angle that is fully lit, if the editor did not say.
const USUAL_INNER_SHARE: f32 = 0.7;

/// A light. It shines along its object's +Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Light {
    /// Its shape.
    pub kind: LightKind,
    /// In linear light.
    pub color: Vec3,
    /// As Blender's sun strength, where 3 is daylight. For a lamp, the same 1 m in front of it.
    pub strength: f32,
    /// Where a lamp's light ends, if that was set.
    pub own_range_m: Option<f32>,
    /// From its object's origin, along that one's axes.
    pub offset_m: Vec3,
    /// Whether it shines.
    pub is_on: bool,
    /// The share of its strength by which it wavers.
    pub flicker: f32,
    /// Whether it may cast shadows.
    pub has_shadows: bool,
    /// Whether lightmaps already hold its light.
    pub is_baked: bool,
}

/// The shape of a light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LightKind {
    /// Parallel rays.
    Sun,
    /// In all directions.
    Point,
    /// A cone. The angles are from its axis.
    Spot {
        /// Where it starts to fade.
        inner_radians: f32,
        /// Where it ends.
        outer_radians: f32,
    },
    /// A glowing panel.
    Area {
        /// Along its X and its Y.
        size_m: Vec2,
    },
}

impl Light {
    /// How many lamps shine at once. Those that matter least make way.
    pub const MOST_LAMPS: usize = 128;
    /// The same for suns.
    pub const MOST_SUNS: usize = 4;

    /// One that is on and steady, casts shadows, and is in no lightmap.
    pub const fn new(kind: LightKind, color: Vec3, strength: f32) -> Self {
        Self {
            kind,
            color,
            strength,
            own_range_m: None,
            offset_m: Vec3::ZERO,
            is_on: true,
            flicker: 0.0,
            has_shadows: true,
            is_baked: false,
        }
    }

    /// Where a lamp's light ends.
    pub fn range_m(&self) -> f32 {
        let usual_m = (self.strength * self.color.max_element() / FAINTEST).max(0.0).sqrt();
        self.own_range_m.unwrap_or(usual_m.clamp(1.0, LONGEST_USUAL_RANGE_M))
    }

    /// The same, with what the checked `settings` of a light change.
    pub fn tuned(&self, settings: &Properties) -> Self {
        let flicker = settings.number("flicker").unwrap_or(self.flicker);
        Self {
            kind: if self.kind == LightKind::Sun { self.kind } else { self.shape(settings) },
            color: settings.color("color").unwrap_or(self.color),
            strength: settings.number("strength").unwrap_or(self.strength),
            own_range_m: settings.number("range").or(self.own_range_m),
            offset_m: settings.get("offset").and_then(Value::as_vector).unwrap_or(self.offset_m),
            is_on: settings.flag("on").unwrap_or(self.is_on),
            flicker,
            has_shadows: settings.flag("shadows").unwrap_or(self.has_shadows),
            is_baked: settings.flag("baked").unwrap_or(self.is_baked && flicker == 0.0),
        }
    }

    fn shape(&self, settings: &Properties) -> LightKind {
        let [width_m, height_m] = ["width", "height"].map(|side| settings.number(side));
        let own_m = if let LightKind::Area { size_m } = self.kind { Some(size_m) } else { None };
        match (settings.number("cone"), width_m.or(height_m)) {
            (Some(360.0), _) => LightKind::Point,
            (Some(degrees), _) => {
                let outer_radians = degrees.to_radians() / 2.0;
                LightKind::Spot { inner_radians: USUAL_INNER_SHARE * outer_radians, outer_radians }
            }
            (None, Some(side_m)) => {
                let own_m = own_m.unwrap_or(Vec2::splat(side_m));
                LightKind::Area { size_m: Vec2::new(width_m.unwrap_or(own_m.x), height_m.unwrap_or(own_m.y)) }
            }
            (None, None) => self.kind,
        }
    }

    /// What a script reads back.
    pub fn settings(&self) -> Properties {
        let number = |value: f32| Value::Number(value.into());
        let color = display_color(self.color.min(Vec3::ONE)).min(Vec3::ONE);
        let mut settings = Properties::default();
        settings.set("on", Value::Bool(self.is_on));
        settings.set("color", Value::List(color.to_array().map(number).to_vec()));
        settings.set("strength", number(self.strength));
        settings.set("range", number(self.range_m()));
        settings.set("flicker", number(self.flicker));
        settings.set("shadows", Value::Bool(self.has_shadows));
        settings.set("baked", Value::Bool(self.is_baked));
        settings
    }

    pub(crate) fn is_valid(&self) -> bool {
        let has_shape = match self.kind {
            LightKind::Spot { inner_radians, outer_radians } => (inner_radians + outer_radians).is_finite(),
            LightKind::Area { size_m } => size_m.is_finite() && size_m.min_element() > 0.0,
            LightKind::Sun | LightKind::Point => true,
        };
        let has_range = self.own_range_m.is_none_or(|range_m| range_m > 0.0 && range_m.is_finite());
        has_shape && has_range && (self.color * self.strength + self.offset_m + self.flicker).is_finite()
    }
}
