//! Joins the findings that are about one place.

use crate::finding::{Fault, Finding, SAME_FALL_M, Symptom};
use crate::knowledge::Knowledge;
use crate::level_info::{ABYSS_M, LevelInfo, SCENERY};
use aeolus_sim::{Sim, SimOptions};
use glam::Vec3;

/// Two falls this near are one if there is no ground anywhere between them.
const SAME_EDGE_M: f32 = 20.0;

/// One finding for each place: the first, unless another's replay is much shorter.
pub fn group(info: &LevelInfo, knowledge: &Knowledge, found: Vec<(Symptom, Finding)>) -> Vec<Finding> {
    let (sim, places) = (Sim::new(info.prepared.clone(), &SimOptions::default()), knowledge.places());
    let is_one_edge = |a: &Symptom, b: &Symptom| {
        let ([from, to], steps) = ([a.extent[0], b.extent[0]], 2.0 * a.position.distance(b.position).ceil());
        let is_void = |step: u32| {
            let point = from.lerp(to, step as f32 / steps).with_y(a.position.y.max(b.position.y) + 0.3);
            sim.query(|world| world.cast_ray(point, Vec3::NEG_Y, ABYSS_M, SCENERY)).is_none()
        };
        [a.kind, b.kind] == [Fault::Fell; 2]
            && a.position.distance(b.position) < SAME_EDGE_M
            && (0..=steps as u32).all(is_void)
    };
    // A drop into the larger part of a level is the way on.
    let is_a_pit =
        |symptom: &Symptom| 2 * places.iter().filter(|&&place| symptom.holds(place)).count() < places.len().max(3);
    let mut groups: Vec<Vec<(Symptom, Finding)>> = Vec::new();
    for (symptom, finding) in found.into_iter().filter(|(symptom, _)| symptom.kind != Fault::Stuck || is_a_pit(symptom))
    {
        let is_joined = |group: &mut Vec<(Symptom, Finding)>| {
            group.iter().any(|(known, _)| known.is_like(&symptom) || is_one_edge(known, &symptom))
        };
        let mut joined: Vec<_> = groups.extract_if(.., is_joined).flatten().collect();
        joined.push((symptom, finding));
        groups.push(joined);
    }
    let best = |group: Vec<(Symptom, Finding)>| {
        let positions = || group.iter().map(|(symptom, _)| symptom.position);
        let span_m = positions().flat_map(|a| positions().map(move |b| a.distance(b))).fold(0.0, f32::max);
        let mut finding = group.into_iter().map(|(_, finding)| finding).min_by_key(|it| (it.seconds / 15.0) as u32)?;
        if finding.kind == Fault::Fell && span_m > 2.0 * SAME_FALL_M {
            finding.text += &format!(" The same edge is open for at least {span_m:.0} m.");
        }
        Some(finding)
    };
    groups.into_iter().filter_map(best).collect()
}
