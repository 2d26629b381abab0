//! What looking for a ledge adds to a tick in the air, beside the mover's own step.
//!
//! Each is a running jump from a seeded place, up to its landing or to the tick on which a climb begins.

use crate::heap::Counter;
use crate::levels::{self, world_of};
use crate::timing::summary;
use aeolus_character::{Command, Movement, MovementCommand, MovementSettings, Mover};
use aeolus_core::{Geometry, RapierGeometry};
use aeolus_sim::TICK_S;
use aeolus_testing::{Spread, standing_places};
use glam::{Quat, Vec3};
use std::time::Instant;

const PLACES: usize = 1000;
const ROUNDS: usize = 5;
const MOST_TICKS: usize = 90;

struct Jump {
    /// It has just left the ground.
    mover: Mover,
    command: MovementCommand,
    ticks: usize,
    ends_in_a_climb: bool,
}

fn jump_from(geometry: &dyn Geometry, settings: &MovementSettings, mut mover: Mover, heading: Vec3) -> Jump {
    let mut command = MovementCommand::default();
    (command.stick, command.walk) = (heading, Command::walk(heading * 5.0));
    for tick in 0..=15 {
        mover.step(geometry, &settings.mover, command.walk.jumping(tick == 15), TICK_S);
    }
    let (mut trial, mut movement, mut ticks) = (mover.clone(), Movement::Walking, 0);
    while !trial.is_grounded() && movement.climb_state().is_none() && ticks < MOST_TICKS {
        movement.step(geometry, &mut trial, settings, command, TICK_S);
        ticks += 1;
    }
    Jump { mover, command, ticks, ends_in_a_climb: movement.climb_state().is_some() }
}

/// Lowers each tick's time to this round's, and returns how often the round allocated.
fn round(jumps: &[Jump], fastest_ns: &mut [f64], step: impl Fn(&mut Mover, MovementCommand)) -> usize {
    let (mut fastest_ns, mut allocations, mut mover) = (fastest_ns.iter_mut(), 0, Mover::new(Vec3::ZERO));
    for jump in jumps {
        mover.clone_from(&jump.mover);
        let counter = Counter::start();
        for fastest in fastest_ns.by_ref().take(jump.ticks) {
            let start = Instant::now();
            step(&mut mover, jump.command);
            *fastest = fastest.min(start.elapsed().as_nanos() as f64);
        }
        allocations += counter.allocations();
    }
    allocations
}

pub fn run() {
    println!("{PLACES} jumps; times in microseconds");
    println!(
        "| Level | Places | End in a climb | Mover's step | Search | Ratio | 99% of a tick | With it off | More allocations |"
    );
    let (off, mut on) = (MovementSettings::default(), MovementSettings::default());
    on.climb.climbs = true;
    for (name, level) in levels::all() {
        let world = world_of(&level);
        let geometry = RapierGeometry::new(&world).with_fixed_revision(0);
        for spread in [Spread::Evenly, Spread::ByDetail] {
            let places = standing_places(&geometry, level.bounds().unwrap(), spread, 1).take(PLACES).enumerate();
            let heading = |index: usize| Quat::from_rotation_y(index as f32 * 2.4) * Vec3::Z;
            let jumps: Vec<Jump> = places.map(|(index, it)| jump_from(&geometry, &on, it, heading(index))).collect();
            let mut times = [(); 3].map(|()| vec![f64::MAX; jumps.iter().map(|it| it.ticks).sum()]);
            let mut allocations = [0; 3];
            for _ in 0..ROUNDS {
                allocations[0] = round(&jumps, &mut times[0], |mover, command| {
                    mover.step(&geometry, &off.mover, command.walk, TICK_S);
                });
                for (side, settings) in [(1, &on), (2, &off)] {
                    allocations[side] = round(&jumps, &mut times[side], |mover, command| {
                        Movement::Walking.step(&geometry, mover, settings, command, TICK_S);
                    });
                }
            }
            let [bare, searching, idle] = times.map(summary);
            println!(
                "| {name} | {spread:?} | {}% | {:.2} | {:.2} | {:.2} | {:.0} | {:.2} | {} |",
                100 * jumps.iter().filter(|it| it.ends_in_a_climb).count() / jumps.len(),
                bare.0,
                searching.0 - bare.0,
                searching.0 / bare.0 - 1.0,
                searching.1,
                idle.0 - bare.0,
                allocations[1].saturating_sub(allocations[0]),
            );
        }
    }
}
