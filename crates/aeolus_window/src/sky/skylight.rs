//! The light of a panorama.
//!
//! 1. If it has a sun, that is taken out and becomes a light that casts shadows.
//! 2. The level's ground covers its lower half, and gives back what falls on it.
//! 3. The rest is blurred into a cube for matt surfaces, and into one for each roughness of what mirrors it.

use aeolus_level::{Radiance, Sky};
use glam::{Quat, Vec2, Vec3, Vec4};
use std::f32::consts::{PI, TAU};

const SHARPEST_PIXELS: u32 = 512;
/// The panorama's width when it is blurred a little, and when every texel is weighed.
const SOFT_PIXELS: u32 = 96;
const COARSE_PIXELS: u32 = 64;
pub const MIRROR_SIDE: u32 = 128;
pub const MIRROR_LEVELS: u32 = 6;
pub const MATT_SIDE: u32 = 16;
/// A sun, with its glare, is within this angle of the brightest texel.
const SUN_RADIANS: f32 = 0.12;
/// It counts if it gives this share of the light that the rest of the sky does.
const LEAST_SUN_SHARE: f32 = 0.1;

pub struct Skylight {
    /// The way to it, and its colour multiplied by its strength.
    pub sun: Option<(Vec3, Vec3)>,
    pub mean: Vec3,
    pub horizon: Vec3,
    /// Face by face.
    pub matt: Vec<Vec3>,
    /// Face by face, and within each from sharp to rough.
    pub mirror: Vec<Vec3>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Ground {
    /// As `Show::ground_round` gives it.
    pub albedo: Vec4,
    /// What falls on it from the level's own suns.
    pub sunlight: Vec3,
}

/// A panorama, laid round the world as Blender does it.
struct Globe {
    image: Radiance,
    turn: Quat,
}

impl Globe {
    fn within(&self, width: u32) -> Self {
        Self { image: self.image.within(width), turn: self.turn }
    }

    /// Each texel's direction and solid angle, row by row.
    fn patches(&self) -> impl Iterator<Item = (Vec3, f32)> + use<> {
        let (width, height, turn) = (self.image.width, self.image.height, self.turn);
        (0..width * height).map(move |index| {
            let [top, bottom] = [0, 1].map(|edge| (PI * (index / width + edge) as f32 / height as f32).cos());
            let (ring, up) = (PI * ((index / width) as f32 + 0.5) / height as f32).sin_cos();
            let round = Vec2::from_angle(TAU * (((index % width) as f32 + 0.5) / width as f32 - 0.5)) * ring;
            (turn * Vec3::new(round.x, up, round.y), (top - bottom) * TAU / width as f32)
        })
    }

    fn toward(&self, way: Vec3) -> Vec3 {
        let (way, Radiance { width, height, .. }) = (self.turn.inverse() * way, &self.image);
        let uv = Vec2::new(0.5 + way.z.atan2(way.x) / TAU, way.y.clamp(-1.0, 1.0).acos() / PI);
        let at = uv * Vec2::new(*width as f32, *height as f32) - 0.5;
        let texel = |right: f32, down: f32| {
            let x = (at.x.floor() + right).rem_euclid(*width as f32) as u32;
            self.image.at(x, ((at.y.floor() + down) as u32).min(height - 1))
        };
        let row = |down| texel(0.0, down).lerp(texel(1.0, down), at.x - at.x.floor());
        row(0.0).lerp(row(1.0), at.y - at.y.floor())
    }

    /// The mean of the texels whose direction `counts`.
    fn mean(&self, counts: impl Fn(Vec3) -> bool) -> Vec3 {
        let counted = self.patches().zip(&self.image.texels).filter(|((way, _), _)| counts(*way));
        let sum: Vec4 = counted.map(|((_, size), light)| light.extend(1.0) * size).sum();
        sum.truncate() / sum.w.max(f32::MIN_POSITIVE)
    }

    fn cover_with(&mut self, albedo: Vec4, sunlight: Vec3) {
        let from_above =
            self.patches().zip(&self.image.texels).map(|((way, size), light)| light * size * way.y.max(0.0));
        let given_back = albedo.truncate() * (sunlight + from_above.sum::<Vec3>()) / PI;
        for (_, texel) in self.patches().zip(&mut self.image.texels).filter(|((way, _), _)| way.y < 0.0) {
            *texel = *texel * (1.0 - albedo.w) + given_back;
        }
    }

    fn take_sun(&mut self) -> Option<(Vec3, Vec3)> {
        let lit = self.patches().zip(&self.image.texels).map(|((way, _), light)| (way, light.element_sum()));
        let (peak, _) = lit.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_within = |way: Vec3, radii: f32| way.dot(peak) > (radii * SUN_RADIANS).cos();
        let round_it = self.mean(|way| is_within(way, 1.5) && !is_within(way, 1.0));
        let mut rest = self.image.clone();
        let (mut to_sun, mut light) = (Vec3::ZERO, Vec3::ZERO);
        for ((way, size), texel) in self.patches().zip(&mut rest.texels).filter(|((way, _), _)| is_within(*way, 1.0)) {
            let excess = (*texel - round_it).max(Vec3::ZERO);
            *texel -= excess;
            light += excess * size;
            to_sun += way * excess.element_sum() * size;
        }
        let is_sun = light.element_sum() > LEAST_SUN_SHARE * PI * self.mean(|way| !is_within(way, 1.0)).element_sum();
        // A small image has no texel between the two circles.
        let to_sun = to_sun.try_normalize().filter(|_| is_sun && self.image.width >= COARSE_PIXELS)?;
        self.image = rest;
        Some((to_sun, light))
    }
}

/// The direction of each texel of one face of a cube map, as Bevy reads it.
fn face(index: usize, side: u32) -> impl Iterator<Item = Vec3> {
    (0..side * side).map(move |texel| {
        let [u, v] = [texel % side, texel / side].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
        let faces = [[1.0, -v, u], [-1.0, -v, -u], [u, 1.0, -v], [u, -1.0, v], [u, -v, -1.0], [-u, -v, 1.0]];
        Vec3::from(faces[index]).normalize()
    })
}

impl Skylight {
    pub fn of(sky: &Sky, ground: Ground) -> Self {
        let white = || Radiance::from_fn(COARSE_PIXELS / 2, COARSE_PIXELS / 4, |_, _| Vec3::ONE);
        let mut image = sky.image.as_ref().map_or_else(white, |image| image.within(SHARPEST_PIXELS));
        image.texels.iter_mut().for_each(|texel| *texel *= sky.color);
        let mut sharp = Globe { image, turn: Quat::from_rotation_y(sky.heading_radians) };
        let sun = sharp.take_sun();
        let ring =
            (0..16).map(|step| Quat::from_rotation_y(step as f32 * TAU / 16.0) * Vec3::new(0.0, 0.06, 1.0).normalize());
        let horizon = sharp.within(COARSE_PIXELS);
        let horizon = ring.map(|way| horizon.toward(way)).sum::<Vec3>() / 16.0;
        sharp.cover_with(
            ground.albedo,
            ground.sunlight + sun.map_or(Vec3::ZERO, |(to_sun, light)| light * to_sun.y.max(0.0)),
        );
        let (soft, coarse) = (sharp.within(SOFT_PIXELS), sharp.within(COARSE_PIXELS));
        let patches: Vec<_> = coarse.patches().zip(coarse.image.texels.iter().copied()).collect();
        // GGX, seen head on. At a roughness of 1 that is the cosine alone.
        let blurred = |axis: Vec3, roughness: f32| {
            let narrowing = roughness.powi(4) - 1.0;
            let weighed = patches.iter().map(|&((way, size), light)| {
                let cosine = way.dot(axis).max(0.0);
                light.extend(1.0) * (size * cosine / (1.0 + narrowing * (1.0 + cosine) / 2.0).powi(2))
            });
            let sum: Vec4 = weighed.sum();
            if sum.w > 0.0 { sum.truncate() / sum.w } else { coarse.toward(axis) }
        };
        let mirrored = |way: Vec3, level: u32| match level {
            0 => sharp.toward(way),
            1 => soft.toward(way),
            _ => blurred(way, level as f32 / (MIRROR_LEVELS - 1) as f32),
        };
        let levels_of = |index| {
            (0..MIRROR_LEVELS).flat_map(move |level| face(index, MIRROR_SIDE >> level).map(move |way| (way, level)))
        };
        Self {
            sun,
            mean: coarse.mean(|_| true),
            horizon,
            matt: (0..6).flat_map(|index| face(index, MATT_SIDE)).map(|way| blurred(way, 1.0)).collect(),
            mirror: (0..6).flat_map(levels_of).map(|(way, level)| mirrored(way, level)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sun_is_taken_out_with_its_direction_and_its_light_and_a_cloudy_sky_has_none() {
        let globe = |sun: f32| {
            let image = Radiance::from_fn(256, 128, |x, y| Vec3::splat(if (x, y) == (128, 32) { sun } else { 0.5 }));
            Globe { image, turn: Quat::from_rotation_y(PI / 2.0) }
        };
        let mut sunny = globe(10_000.0);
        let (to_sun, light) = sunny.take_sun().unwrap();
        assert!(to_sun.abs_diff_eq(Vec3::new(0.0, 1.0, -1.0).normalize(), 0.02), "{to_sun}");
        assert!((light.x - 4.3).abs() < 0.1 && (sunny.mean(|_| true).x - 0.5).abs() < 1e-3, "{light}");
        assert!(globe(100.0).take_sun().is_none());
    }
}
