//! Faults that take more than one sighting to prove. Each is tried again, on purpose, once the bots have played.
//!
//! Every try is a game of its own with a seed of its own, so threads make no difference.

mod bypasses;
mod careless;
mod dead_ends;
mod doorway;
mod loops;
mod onset;
mod sides;
mod trial;
mod wording;

use crate::bot::Lead;
use crate::finding::{Fault, Finding, SAME_FALL_M};
use crate::knowledge::Knowledge;
use crate::level_info::LevelInfo;
use glam::Vec3;

/// One level, and what the bots have learnt of it.
#[derive(Clone, Copy)]
struct Case<'a> {
    info: &'a LevelInfo,
    knowledge: &'a Knowledge,
    seed: u32,
}

/// Adds to the `findings` of a level that was played for `minutes`.
pub fn follow_up(
    info: &LevelInfo,
    knowledge: &Knowledge,
    mut leads: Vec<Lead>,
    minutes: f64,
    seed: u32,
    findings: &mut Vec<Finding>,
) {
    let case = Case { info, knowledge, seed };
    leads.extend(careless::leads(case, &leads, minutes));
    let (loops, (dead_ends, bypasses)) = rayon::join(
        || loops::find(case, &leads),
        || rayon::join(|| dead_ends::find(case, &leads), || bypasses::find(case, &leads)),
    );
    // A fall from where the player comes back is the loop, and no gap to close.
    let is_in_a_loop = |fall: &Finding| {
        loops.iter().any(|it| Vec3::from(it.position).distance(fall.position.into()) < SAME_FALL_M / 2.0)
    };
    findings.retain(|finding| finding.kind != Fault::Fell || !is_in_a_loop(finding));
    findings.extend(loops.into_iter().chain(dead_ends).chain(bypasses));
}
