//! Blends a level's atmospheres. A smaller one lies over a larger.

use aeolus_core::Pose;
use aeolus_level::{Atmosphere, Environment};
use aeolus_sim::{Blueprint, ObjectId};
use glam::{Affine3A, FloatExt, Vec3};
use std::collections::BTreeMap;

/// Even at a volume with no `blend`, the picture takes about this long to change.
const SETTLING_S: f32 = 0.2;
const THINNEST_M: f32 = 0.01;
const WATER_SIGHT_M: f32 = 13.0;
/// How much brighter water is from within than from above.
const WATER_GLOW: f32 = 1.3;

/// What the air does at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Air {
    /// One over the distance at which things vanish.
    pub fog_per_m: f32,
    /// Multiplied by `fog_color_share`. The rest of the fog has the level's colour.
    pub fog_color: Vec3,
    /// From 0 to 1.
    pub fog_color_share: f32,
    /// Scales the light from the sky.
    pub ambient: Vec3,
    /// Each stop doubles the brightness of the picture.
    pub exposure_stops: f32,
    /// From 0 for none to 1.
    pub reverb: f32,
}

/// An atmosphere, where it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AirVolume {
    /// Of the middle of its box.
    pub pose: Pose,
    /// How far the box reaches each way.
    pub half_size_m: Vec3,
    /// What it does.
    pub atmosphere: Atmosphere,
}

impl AirVolume {
    /// How far a point is outside the box.
    pub fn distance_m(&self, point: Vec3) -> f32 {
        ((self.pose.rotation.inverse() * (point - self.pose.position)).abs() - self.half_size_m)
            .max(Vec3::ZERO)
            .length()
    }

    fn share_at(&self, point: Vec3) -> f32 {
        let near = (1.0 - self.distance_m(point) / self.atmosphere.blend_m.max(THINNEST_M)).max(0.0);
        near * near * (3.0 - 2.0 * near)
    }
}

fn fog_per_m(fog_m: f32) -> f32 {
    if fog_m > 0.0 { 1.0 / fog_m.max(THINNEST_M) } else { 0.0 }
}

impl Air {
    fn mixed(self, other: Self, share: f32) -> Self {
        Self {
            fog_per_m: self.fog_per_m.lerp(other.fog_per_m, share),
            fog_color: self.fog_color.lerp(other.fog_color, share),
            fog_color_share: self.fog_color_share.lerp(other.fog_color_share, share),
            ambient: self.ambient.lerp(other.ambient, share),
            exposure_stops: self.exposure_stops.lerp(other.exposure_stops, share),
            reverb: self.reverb.lerp(other.reverb, share),
        }
    }

    fn under(self, atmosphere: &Atmosphere) -> Self {
        Self {
            fog_per_m: atmosphere.fog_m.map_or(self.fog_per_m, fog_per_m),
            fog_color: atmosphere.fog_color.unwrap_or(self.fog_color),
            fog_color_share: atmosphere.fog_color.map_or(self.fog_color_share, |_| 1.0),
            ambient: atmosphere.ambient.unwrap_or(self.ambient),
            exposure_stops: atmosphere.exposure_stops.unwrap_or(self.exposure_stops),
            reverb: atmosphere.reverb.unwrap_or(self.reverb),
        }
    }

    /// As it is under water of this colour.
    pub(crate) fn flooded(self, color: Vec3) -> Self {
        let fog_color = color * WATER_GLOW * self.ambient.min(Vec3::ONE);
        Self { fog_per_m: self.fog_per_m.max(1.0 / WATER_SIGHT_M), fog_color, fog_color_share: 1.0, ..self }
    }

    /// A moment later, on the way to `goal`.
    pub(crate) fn settled(self, goal: Self, dt_s: f32) -> Self {
        self.mixed(goal, 1.0 - (-dt_s / SETTLING_S).exp())
    }
}

#[derive(Default)]
pub(crate) struct Atmospheres {
    /// Each relative to its object's pose.
    loaded: BTreeMap<ObjectId, AirVolume>,
    /// Largest first.
    pub placed: Vec<AirVolume>,
}

impl Atmospheres {
    pub fn add(&mut self, id: ObjectId, blueprint: &Blueprint) {
        self.remove(id);
        let Some(atmosphere) = blueprint.level().atmosphere_of(blueprint) else { return };
        let Affine3A { matrix3: axes, translation } = blueprint.relative(atmosphere.cube);
        let half_size_m = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let ahead = Vec3::from(axes.z_axis).normalize_or(Vec3::Z);
        let left = Vec3::from(axes.y_axis).cross(ahead).normalize_or(ahead.any_orthonormal_vector());
        let turn = glam::Quat::from_mat3(&glam::Mat3::from_cols(left, ahead.cross(left), ahead)).normalize();
        self.loaded.insert(id, AirVolume { pose: Pose::new(translation.into(), turn), half_size_m, atmosphere });
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.loaded.remove(&id);
    }

    /// `pose_of` gives none for one that is hidden.
    pub fn place(&mut self, pose_of: impl Fn(ObjectId) -> Option<Pose>) {
        let placed =
            |(&id, own): (&ObjectId, &AirVolume)| Some(AirVolume { pose: pose_of(id)?.then(own.pose), ..*own });
        self.placed = self.loaded.iter().filter_map(placed).collect();
        self.placed.sort_by(|a, b| b.half_size_m.element_product().total_cmp(&a.half_size_m.element_product()));
    }

    /// Each volume counts by whichever of `points` is nearest to it.
    pub fn air_at(&self, points: &[Vec3], environment: &Environment) -> Air {
        let outside = Air {
            fog_per_m: fog_per_m(environment.fog_m),
            ambient: Vec3::splat(environment.ambient),
            exposure_stops: environment.exposure_stops,
            reverb: environment.reverb,
            ..Air::default()
        };
        self.placed.iter().fold(outside, |air, volume| {
            let share = points.iter().map(|&point| volume.share_at(point)).fold(0.0, f32::max);
            air.mixed(air.under(&volume.atmosphere), share)
        })
    }
}
