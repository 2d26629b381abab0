//! Reads goals off the ground: what lies past each edge of the navigation mesh.

use super::climbing::{afloat_under, ascents, ladders_from};
use super::goal::{Goal, Maneuver, chance};
use crate::level_info::{ABYSS_M, SCENERY, flat, floor_under, on_floor};
use aeolus_core::Geometry;
use aeolus_level::Rig;
use aeolus_sim::inspect::{Aboard, Across, Gait, Inspector, Patch, Polygon};
use glam::{Quat, Vec3, Vec3Swizzles};

const VISIT_SPACING_M: f32 = 3.0;
const EDGE_SPACING_M: f32 = 0.8;
/// The shares of the places along a wall at which it is pressed along, and taken as cover.
const HUG_SHARE: f32 = 0.25;
const COVER_SHARE: f32 = 0.1;
/// A jump gets onto a ledge this much higher than it rises.
const SCRAMBLE_M: f32 = 0.35;
const FEELER_M: f32 = 0.15;
const MOST_GAP_LEAPS: usize = 2;

pub fn goals_on(world: &mut Aboard, patch: Patch, polygon: &Polygon) -> Vec<Goal> {
    let [low, high] = polygon.bounds.map(|corner| (corner / VISIT_SPACING_M).ceil().as_ivec2());
    let grid = (low.x..high.x)
        .flat_map(|x| (low.y..high.y).map(move |z| Vec3::new(x as f32, 0.0, z as f32) * VISIT_SPACING_M));
    let inside = grid.filter_map(|point| Some(polygon.nearest(point)).filter(|nearest| nearest.xz() == point.xz()));
    let places = inside.chain([polygon.middle]).map(|point| on_floor(world, point));
    let mut goals: Vec<Goal> = places.map(|place| Goal::new(Maneuver::Visit, place, place)).collect();
    for (from, outward) in brinks(world, patch, polygon) {
        probe(world, from, outward, &mut goals);
    }
    goals.extend(ladders_from(world, polygon));
    goals
}

/// Places along the edges of a polygon at which the mesh ends, each with the way outward.
pub fn brinks(world: &mut Aboard, patch: Patch, polygon: &Polygon) -> Vec<(Vec3, Vec3)> {
    let mut brinks = Vec::new();
    // The mesh may end just where its tile does.
    let exits = world.exits(patch);
    let leads_on = |point: Vec3| {
        exits
            .iter()
            .any(|(_, [a, b])| flat(point - a).length() + flat(point - b).length() < flat(b - a).length() + 0.01)
    };
    for &([a, b], _) in polygon.edges.iter().filter(|edge| !matches!(edge.1, Across::Polygon(_))) {
        let (across, count) = (flat(b - a).cross(Vec3::Y).normalize_or_zero(), (a.distance(b) / EDGE_SPACING_M).ceil());
        let outward = across * (a - polygon.middle).dot(across).signum();
        for point in (0..count as u32).map(|step| a.lerp(b, (step as f32 + 0.5) / count)).filter(|&it| !leads_on(it)) {
            brinks.push((on_floor(world, point), outward));
        }
    }
    brinks
}

/// For a place too small to be on the mesh.
pub fn goals_round(world: &mut Aboard, feet: Vec3) -> Vec<Goal> {
    let mut goals = Vec::new();
    (0..8_u8).for_each(|it| {
        probe(world, feet, Quat::from_rotation_y(f32::from(it) * std::f32::consts::FRAC_PI_4) * Vec3::Z, &mut goals)
    });
    goals
}

fn probe(world: &mut Aboard, from: Vec3, outward: Vec3, goals: &mut Vec<Goal>) {
    let gait = world.gait();
    let highest_m = highest_m(&gait);
    let is_blocked = |height_m: f32| {
        world.geometry().cast_sphere(from + Vec3::Y * height_m, FEELER_M, outward, 0.85, SCENERY).is_some()
    };
    let is_low_blocked = is_blocked(gait.mover.step_m + FEELER_M + 0.05);
    let is_high_blocked = is_blocked(highest_m + FEELER_M);
    let (mut add, rng) = (|maneuver, to| goals.push(Goal::new(maneuver, from, to)), chance((from * 2.0).as_ivec3()));
    if is_low_blocked && rng < HUG_SHARE {
        add(Maneuver::Hug, from + outward);
    }
    if is_low_blocked && rng > 1.0 - if is_high_blocked { COVER_SHARE } else { 3.0 * COVER_SHARE } {
        // Low cover is to be gone over.
        add(Maneuver::Cover, from + outward + Vec3::Y * f32::from(!is_high_blocked));
    }
    let is_afloat = world.geometry().water_at(from + Vec3::Y * gait.mover.height_m * 2.0 / 3.0).is_some();
    if is_afloat || is_high_blocked {
        goals.extend(ascents(world, from, outward));
    }
    let mut add = |maneuver, to| goals.push(Goal::new(maneuver, from, to));
    if is_afloat {
        // A swimmer cannot jump, and goes over whatever is on the bed.
        let far = afloat_under(world, from + Vec3::Y).map_or(from, |it| it + outward * 2.0);
        let is_open =
            world.geometry().cast_sphere(far - outward * 2.0 + Vec3::Y, FEELER_M, outward, 2.3, SCENERY).is_none();
        if is_open {
            add(Maneuver::Drop, far);
        }
        return;
    } else if is_low_blocked && is_high_blocked {
        return;
    }
    let above = |distance_m: f32| from + outward * distance_m + Vec3::Y * (highest_m + FEELER_M);
    if is_low_blocked {
        let tops = [0.5, 0.7, 1.0].map(|distance_m| floor_under(world, above(distance_m), highest_m));
        if let Some(top) = tops.into_iter().flatten().max_by_key(|top| (top.point.y * 10.0) as i32) {
            add(Maneuver::Leap, top.point);
        }
        let is_open = world.geometry().cast_sphere(above(0.0), FEELER_M, outward, 2.0, SCENERY).is_none();
        if is_open && floor_under(world, above(1.8), ABYSS_M).is_none() {
            goals.push(Goal { is_void: true, ..Goal::new(Maneuver::Leap, from, above(1.8).with_y(from.y)) });
        }
    } else {
        let squeeze = Goal::new(Maneuver::Squeeze, from, from + outward * 1.5);
        goals.push(way_down(world, from, outward, &gait).unwrap_or(squeeze));
    }
    if !is_high_blocked {
        goals.extend(landings(world, from, outward, &gait).into_iter().map(|to| Goal::new(Maneuver::Leap, from, to)));
    }
}

/// The deepest drop just past an edge that a body fits down.
fn way_down(world: &Aboard, from: Vec3, outward: Vec3, gait: &Gait) -> Option<Goal> {
    let (radius_m, geometry) = (gait.mover.radius_m, world.geometry());
    let knee = from + Vec3::Y * (radius_m + gait.mover.step_m);
    let mut deepest: Option<(f32, Vec3)> = None;
    for (out_m, aside_m) in
        [0.9, 0.7, 1.2, 0.5].into_iter().flat_map(|out_m| [0.0, 0.25, -0.25].map(|aside_m| (out_m, aside_m)))
    {
        let (way, length_m) = (outward * out_m + outward.cross(Vec3::Y) * aside_m).normalize_and_length();
        if geometry.cast_sphere(knee, 0.8 * radius_m, way, length_m, SCENERY).is_some() {
            continue;
        }
        let landing = geometry.cast_sphere(knee + way * length_m, radius_m, Vec3::NEG_Y, ABYSS_M, SCENERY);
        let Some(depth_m) = landing.map(|hit| hit.distance_m - gait.mover.step_m) else {
            let (over, afloat) = (from + way * length_m, afloat_under(world, from + way * length_m));
            return Some(Goal { is_void: afloat.is_none(), ..Goal::new(Maneuver::Drop, from, afloat.unwrap_or(over)) });
        };
        if depth_m > deepest.map_or(gait.mover.step_m, |(known_m, _)| known_m + 0.3) {
            deepest = Some((depth_m, from + way * length_m - Vec3::Y * depth_m));
        }
    }
    deepest.map(|(_, to)| Goal::new(Maneuver::Drop, from, to))
}

/// The highest ledge that a jump gets onto.
pub fn highest_m(gait: &Gait) -> f32 {
    gait.mover.jump_height_m + SCRAMBLE_M
}

/// The same, with the hands.
pub fn highest_hold_m(gait: &Gait) -> f32 {
    let catch_m = f32::from(gait.climb.climbs) * gait.climb.catch_m * gait.mover.height_m / Rig::HERO_HEIGHT_M;
    highest_m(gait).max(gait.mover.jump_height_m + catch_m)
}

/// How far a running jump goes, at most, that ends this much higher.
pub fn leap_range_m(gait: &Gait, rise_m: f32) -> f32 {
    let (jump_m, gravity) = (gait.mover.jump_height_m, gait.mover.gravity_m_per_s2.max(0.1));
    let airborne_s = (2.0 * jump_m / gravity).sqrt() + (2.0 * (jump_m - rise_m).max(0.0) / gravity).sqrt();
    1.2 + gait.sprint_m_per_s * airborne_s
}

/// Places across a gap that a running jump gets to, nearest first.
fn landings(world: &mut Aboard, from: Vec3, outward: Vec3, gait: &Gait) -> Vec<Vec3> {
    let (jump_m, range_m) = (gait.mover.jump_height_m, |rise_m: f32| leap_range_m(gait, rise_m));
    let (reach_m, eye) = (range_m(-2.0).min(12.0), from + Vec3::Y * (jump_m + SCRAMBLE_M + FEELER_M));
    // What is too small for the mesh is only found straight ahead.
    let ahead = (3..(2.0 * reach_m) as u32)
        .filter_map(|step| floor_under(world, eye + outward * (step as f32 / 2.0), jump_m + 3.0));
    let mut places: Vec<Vec3> = ahead.filter(|floor| floor.normal.y > 0.7).map(|floor| floor.point).collect();
    for key in Inspector::tiles_near(from, reach_m) {
        let is_near = |it: &&Polygon| from.xz().clamp(it.bounds[0], it.bounds[1]).distance(from.xz()) < reach_m;
        places.extend(world.tile(key).1.iter().filter(is_near).map(|polygon| polygon.nearest(from)));
    }
    places.retain(|&to| {
        let (way, length_m) = flat(to - from).normalize_and_length();
        (-6.0..highest_hold_m(gait)).contains(&(to.y - from.y))
            && (1.3..range_m(to.y - from.y)).contains(&length_m)
            && way.dot(outward) > 0.5
    });
    places.sort_by_key(|&to| (flat(to - from).length() * 100.0) as u32);
    let (geometry, mut chosen) = (world.geometry(), Vec::<Vec3>::new());
    for to in places.into_iter().take(12) {
        let (way, length_m) = flat(to - from).normalize_and_length();
        let is_gap =
            |share: f32| floor_under(world, eye + way * length_m * share, eye.y - from.y.min(to.y) + 0.6).is_none();
        let is_new = chosen.len() < MOST_GAP_LEAPS && chosen.iter().all(|known| known.distance(to) > 2.0);
        let is_apart = || to.y > from.y + 0.6 || is_gap(0.5) || is_gap(0.75);
        // A ledge that is to be caught is itself in the way.
        let clear_m = if to.y > eye.y - FEELER_M { (length_m - 0.8).max(0.0) } else { length_m };
        if is_new && is_apart() && geometry.cast_sphere(eye, FEELER_M, way, clear_m, SCENERY).is_none() {
            chosen.push(on_floor(world, to));
        }
    }
    chosen
}
