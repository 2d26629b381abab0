//! A thousand characters who collide, beside the same walks taken by one character at a time.
//!
//! Each runs at 5 m/s and turns at random. Alone, each is put back on its path in the crowd whenever it
//! is a metre off it, so that both meet the same geometry.

use crate::levels::{self, world_of};
use aeolus_character::{Command, Crowd, Mover, MoverSettings};
use aeolus_core::{BodyId, RapierGeometry};
use aeolus_level::Level;
use aeolus_sim::TICK_S;
use aeolus_testing::{Spread, standing_places};
use glam::{Quat, Vec3};
use std::time::Instant;

const COUNT: usize = 1000;
const TICKS: usize = 300;
const ROUNDS: usize = 5;
/// They start within a square of this side, at least this far apart.
const FIELD_M: f32 = 150.0;
const APART_M: f32 = 0.7;

/// Where each character is before each tick.
type Paths = Vec<Vec<Vec3>>;

/// Also returns the microseconds for each character's step, and the share of steps that met another character.
fn together(geometry: &RapierGeometry, starts: &[Mover], commands: &[Vec<Command>]) -> (Paths, f64, f64) {
    let (mut crowd, settings, mut paths) = (Crowd::default(), MoverSettings::default(), vec![Vec::new(); starts.len()]);
    let mut walkers: Vec<_> =
        starts.iter().map(|start| Mover::new(start.position())).zip(commands).zip(1 << 40..).collect();
    let (mut spent_s, mut meetings) = (0.0, 0);
    for tick in 0..TICKS {
        paths.iter_mut().zip(&walkers).for_each(|(path, ((mover, _), _))| path.push(mover.position()));
        let start = Instant::now();
        crowd.step(
            geometry,
            &mut walkers,
            |((mover, _), id)| (BodyId(*id), mover.capsule(&settings)),
            |((mover, own), _), world| {
                mover.step(world, &settings, own[tick], TICK_S);
            },
        );
        spent_s += if tick > 0 { start.elapsed().as_secs_f64() } else { 0.0 };
        meetings += walkers.iter().filter(|it| it.0.0.contacts().iter().any(|it| it.body.0 >> 40 == 1)).count();
    }
    let steps = (starts.len() * (TICKS - 1)) as f64;
    (paths, spent_s * 1e6 / steps, meetings as f64 / steps)
}

fn alone(geometry: &RapierGeometry, paths: &Paths, commands: &[Vec<Command>]) -> f64 {
    let (mut mover, settings, mut spent_s, mut steps) = (Mover::new(Vec3::ZERO), MoverSettings::default(), 0.0, 0);
    for (path, commands) in paths.iter().zip(commands) {
        let mut tick = 0;
        while tick < TICKS {
            mover.teleport(path[tick]);
            mover.step(geometry, &settings, commands[tick], TICK_S);
            let start = Instant::now();
            tick += 1;
            while tick < TICKS && mover.position().distance_squared(path[tick]) < 1.0 {
                mover.step(geometry, &settings, commands[tick], TICK_S);
                tick += 1;
                steps += 1;
            }
            spent_s += start.elapsed().as_secs_f64();
        }
    }
    spent_s * 1e6 / f64::from(steps)
}

fn compare(name: &str, level: &Level) {
    let (world, [low, high]) = (world_of(level), level.bounds().unwrap());
    let geometry = RapierGeometry::new(&world).with_fixed_revision(0);
    let half = Vec3::new(FIELD_M / 2.0, 1e4, FIELD_M / 2.0);
    let field = [low.max(low.midpoint(high) - half), high.min(low.midpoint(high) + half)];
    let mut starts: Vec<Mover> = Vec::new();
    for place in standing_places(&geometry, field, Spread::Evenly, 1).take(20 * COUNT) {
        let is_free = |feet: Vec3| starts.iter().all(|other| other.position().distance(feet) > APART_M);
        if place.position().clamp(field[0] - 0.1, field[1]) == place.position() && is_free(place.position()) {
            starts.push(place);
        }
        if starts.len() == COUNT {
            break;
        }
    }
    let mut random = fastrand::Rng::with_seed(1);
    let mut wander = |_| {
        let mut angle = random.f32() * 7.0;
        let command = |_| {
            angle += if random.u8(..45) == 0 { random.f32() * 4.0 - 2.0 } else { 0.0 };
            Command::walk(Quat::from_rotation_y(angle) * Vec3::Z * 5.0)
        };
        (0..TICKS).map(command).collect()
    };
    let commands: Vec<Vec<Command>> = (0..starts.len()).map(&mut wander).collect();
    let pools = [1, 2].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let (mut fastest, mut meeting) = ([f64::MAX; 3], 0.0);
    for _ in 0..ROUNDS {
        let [one, two] = [0, 1].map(|pool| pools[pool].install(|| together(&geometry, &starts, &commands)));
        assert!(one.0 == two.0, "threads changed the result");
        let times = [alone(&geometry, &one.0, &commands), one.1, two.1];
        fastest = [0, 1, 2].map(|index| fastest[index].min(times[index]));
        meeting = one.2 * 100.0;
    }
    let [lone, one, two] = fastest;
    println!(
        "| {name} | {} | {meeting:.0}% | {lone:.2} | {one:.2} | {:.2} | {two:.2} | {:.2} |",
        starts.len(),
        one / lone,
        one / two
    );
}

pub fn run() {
    println!("Microseconds for each character's step; the bits are the same on one thread and on two");
    println!("| Level | Characters | Touching another | Alone | In the crowd | Ratio | On two cores | Times faster |");
    levels::all().for_each(|(name, level)| compare(name, &level));
}
