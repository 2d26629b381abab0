//! Whether a wall or a floor lies between two places.

use crate::level_info::SCENERY;
use aeolus_core::Geometry;
use aeolus_level::Bounds;
use aeolus_sim::inspect::Aboard;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A thing may be sunk this far into what it stands on.
const SUNK_M: f32 = 0.25;
/// A line ends this short of its target, which may be solid.
const SKIN_M: f32 = 0.03;
/// A line is followed past this many things that can be pushed or broken.
const MOST_LOOSE_THINGS: usize = 6;

/// Whether nothing that will stay put lies between two points.
pub(super) fn is_clear(world: &Aboard, mut from: Vec3, to: Vec3) -> bool {
    for _ in 0..MOST_LOOSE_THINGS {
        let (way, length_m) = (to - from).normalize_and_length();
        let hit = (length_m > SKIN_M).then(|| world.geometry().cast_ray(from, way, length_m - SKIN_M, SCENERY));
        let Some(hit) = hit.flatten() else { return true };
        let struck = world.strike(hit.point - way * 0.01, way, 0.1).and_then(|(id, _)| world.thing(id?));
        let Some(loose) = struck.filter(|it| !it.is_character && (it.is_hostile.is_some() || it.bulk.is_some())) else {
            return false;
        };
        // To where the line leaves its box.
        let faces = Vec3::select(way.cmpgt(Vec3::ZERO), loose.bounds[1], loose.bounds[0]);
        let across_m =
            ((faces - hit.point) / way).to_array().into_iter().filter(|it| it.is_finite()).fold(f32::MAX, f32::min);
        from = hit.point.move_towards(to, across_m.max(0.0) + 0.002);
    }
    true
}

/// Whether no wall or floor parts one who stands at `feet` from a box: straight, or across and then down.
pub(super) fn is_in_the_open(world: &Aboard, feet: Vec3, [low, high]: Bounds) -> bool {
    [0.6, 1.6].into_iter().any(|height_m| {
        let eye = feet + Vec3::Y * height_m;
        let nearest = eye.clamp(low, high.with_y(high.y + SUNK_M));
        let Vec2 { x, y: z } = nearest.xz().move_towards(low.midpoint(high).xz(), 0.5);
        let over = Vec3::new(x, eye.y, z);
        is_clear(world, eye, nearest)
            || (nearest.y < feet.y && is_clear(world, eye, over) && is_clear(world, over, over.with_y(nearest.y)))
    })
}
