//! Ladders and water, which a level has to mark.

use super::{Level, Object};
use crate::base::{Kind, fold};
use aeolus_core::Ladder;
use glam::Vec3;

/// The share of a ladder's height that counts as its foot, and as its top.
const END_SHARE: f32 = 0.2;
/// One that leans by over 45 degrees is lying down.
const UPRIGHT_COS: f32 = 0.71;

impl Object {
    fn acts_as(&self, what: &str) -> bool {
        self.kind == Kind::Piece && self.properties.text("acts_as").is_some_and(|it| fold(it) == what)
    }

    /// Whether it is a `Piece_Ladder`, or extends that.
    pub fn is_ladder(&self) -> bool {
        self.acts_as("ladder")
    }

    /// Whether it is a `Piece_Water`, or extends that. Its mesh is then the surface, and its bounds are the water's.
    pub fn is_water(&self) -> bool {
        self.acts_as("water")
    }
}

impl Level {
    /// Where a ladder is climbed, as it is loaded, or else what is wrong with it and the fix.
    pub fn ladder_of(&self, object: &Object) -> Result<Ladder, &'static str> {
        let lying = "this ladder is lying down, so it cannot be climbed; stand it upright, with the side that is climbed facing +Z";
        let normal = object.facing().with_y(0.0).try_normalize().filter(|_| object.facing().y.abs() < UPRIGHT_COS);
        let normal = normal.ok_or(lying)?;
        let axes = glam::Mat3::from_cols(Vec3::Y.cross(normal), Vec3::Y, normal);
        let corners = self.meshes_of(object).iter().flat_map(|part| {
            let place = |&at: &Vec3| axes.transpose() * (part.transform.transform_point3(at) - object.position());
            self.meshes[part.mesh].positions.iter().map(place)
        });
        let bounds = |heights: std::ops::RangeInclusive<f32>| {
            let within = corners.clone().filter(|corner| heights.contains(&corner.y));
            within.fold([Vec3::MAX, Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)])
        };
        let [low, high] = bounds(f32::MIN..=f32::MAX);
        let size = high - low;
        let [foot, top] = [low.y..=low.y + END_SHARE * size.y, high.y - END_SHARE * size.y..=high.y].map(bounds);
        let front = |[low, high]: [Vec3; 2], y: f32| Vec3::new(low.x.midpoint(high.x), y, high.z);
        let (width_m, depth_m) = (top[1].x - top[0].x, (top[1].z - top[0].z).min(foot[1].z - foot[0].z));
        let ends = [front(foot, low.y), front(top, high.y)];
        let is_upright = size.y > UPRIGHT_COS * ends[0].distance(ends[1]) && size.y > 0.5 * size.x.max(size.z);
        if !is_upright || object.rotation().mul_vec3(Vec3::Y).y.abs() < UPRIGHT_COS {
            return Err(lying);
        } else if width_m < 0.25 && depth_m > 2.0 * width_m {
            return Err(
                "the +Z side of this ladder is its edge, so it cannot be climbed; turn the object so that its rungs face +Z, and not its mesh inside it",
            );
        }
        let mut ladder = Ladder::new(object.position() + axes * ends[0], object.position() + axes * ends[1], normal);
        ladder.width_m = width_m;
        ladder.rung_m = object.properties.number("rung").unwrap_or(ladder.rung_m);
        Ok(ladder)
    }
}
