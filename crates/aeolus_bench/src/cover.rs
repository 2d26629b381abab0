//! A search for cover beside a step of Rapier's `KinematicCharacterController`, and a listing of all
//! a level's cover.
//!
//! Both are timed from the same places and in the same direction: along the walk of the mover's
//! benchmark, evenly over the floor, and beside triangles picked at random, where most detail is.

use crate::levels::{self, meshes_of, start_of, world_of};
use crate::peers::{MIDDLE, rapier_character};
use crate::timing::{counted_round, milliseconds, round, summary};
use crate::walk::{Recorded, STEPS, record};
use aeolus_character::{CoverFinder, CoverSettings, Mover, MoverSettings};
use aeolus_core::RapierGeometry;
use aeolus_level::Level;
use aeolus_sim::TICK_S;
use aeolus_testing::{Spread, standing_places};
use glam::{Quat, Vec3};
use rapier3d::prelude::Pose;
use std::hint::black_box;
use std::sync::Arc;

const PLACES: usize = 3000;
const ROUNDS: usize = 5;

fn places(level: &Arc<Level>, geometry: &RapierGeometry, spread: Option<Spread>) -> Vec<(Mover, Vec3)> {
    let bounds = level.bounds().unwrap();
    if let Some(spread) = spread {
        let heading = |index: usize| Quat::from_rotation_y(index as f32 * 2.4) * Vec3::Z;
        return standing_places(geometry, bounds, spread, 1).take(PLACES).zip((0..).map(heading)).collect();
    }
    let stand = |step: Recorded| {
        let mut mover = Mover::new(step.feet);
        mover.settle(geometry, &MoverSettings::default());
        (mover, step.command.velocity.normalize())
    };
    let walk = record(geometry, start_of(level), bounds[0].y - 1.0).into_iter().step_by(STEPS / PLACES);
    walk.map(stand).filter(|place| place.0.is_grounded()).collect()
}

fn compare(name: &str, level: &Arc<Level>) -> String {
    let (world, meshes) = (world_of(level), meshes_of(level));
    let geometry = RapierGeometry::new(&world).with_fixed_revision(0);
    let (mut finder, settings) = (CoverFinder::default(), (&MoverSettings::default(), &CoverSettings::default()));
    let ((controller, capsule), queries) = (rapier_character(), world.query_pipeline());
    for spread in [None, Some(Spread::Evenly), Some(Spread::ByDetail)] {
        let places = places(level, &geometry, spread);
        let (mut times, mut allocations, mut found) = ([(); 3].map(|()| vec![f64::MAX; places.len()]), 0, 0);
        for _ in 0..ROUNDS {
            allocations += counted_round(&places, &mut times[0], |(mover, view)| {
                found += usize::from(finder.search(&geometry, mover, settings, Vec3::ZERO, *view).is_some());
            });
            round(&places, &mut times[1], |(mover, view)| {
                _ = black_box(finder.search(&meshes, mover, settings, Vec3::ZERO, *view))
            });
            round(&places, &mut times[2], |(mover, view)| {
                let middle = Pose::from_translation(mover.position() + MIDDLE);
                let wanted = *view * 5.0 - Vec3::Y * 20.0 * TICK_S;
                black_box(controller.move_shape(TICK_S, &queries, &capsule, &middle, wanted * TICK_S, |_| {}));
            });
        }
        let [search, on_meshes, step] = times.map(summary);
        println!(
            "| {name} | {} | {}% | {:.1} | {:.0} | {:.1} | {:.1} | {:.2} | {allocations} |",
            spread.map_or("Walk".to_owned(), |spread| format!("{spread:?}")),
            100 * found / ROUNDS / places.len(),
            search.0,
            search.1,
            on_meshes.0,
            step.0,
            search.0 / step.0,
        );
    }
    let mut spans = 0;
    let listing_ms =
        milliseconds(|| spans = finder.list(&geometry, settings, level.bounds().unwrap(), None).spans.len());
    format!("| {name} | {spans} | {listing_ms:.0} |")
}

pub fn run() {
    println!("{PLACES} places; times in microseconds");
    println!("| Level | Places | With cover | Search | 99% | On plain meshes | Rapier's step | Ratio | Allocations |");
    let listings: Vec<String> = levels::all().map(|(name, level)| compare(name, &level)).collect();
    println!("\n| Level | Stretches listed | Milliseconds |\n{}", listings.join("\n"));
}
