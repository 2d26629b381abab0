//! Before a bot is called stuck, the bare mover runs, jumps, climbs and swims every way from every place that it can get to.

use aeolus_character::{Command, Movement, MovementCommand, Mover};
use aeolus_level::Bounds;
use aeolus_sim::TICK_S;
use aeolus_sim::inspect::Aboard;
use glam::{IVec3, Quat, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

const CUBE_M: f32 = 0.6;
const WAYS: u8 = 12;
const STRIDE_TICKS: u32 = 10;
/// One who is in the air for longer has left.
const LONGEST_FLIGHT_TICKS: u32 = 240;

pub fn cube(point: Vec3) -> IVec3 {
    (point / CUBE_M).round().as_ivec3()
}

/// Where a stride and a jump each way end, or `None` for one that never does. Each `turn` has other ways.
pub fn landings(world: &Aboard, from: Vec3, turn: usize) -> Vec<Option<Vec3>> {
    let (gait, geometry) = (world.gait(), world.geometry());
    let settings = gait.movement();
    let landing = |attempt: u8| {
        let (way, jumps) = (attempt / 2, attempt % 2 == 1);
        let speed_m_per_s = if jumps && way % 2 == 0 { gait.sprint_m_per_s } else { gait.speed_m_per_s };
        let way =
            Quat::from_rotation_y((f32::from(way) + turn as f32 * 0.38) * std::f32::consts::TAU / f32::from(WAYS))
                * Vec3::Z;
        // Placed crouching, since there may be no room to stand.
        let mut mover = Mover::new(from);
        mover.step(&geometry, &gait.mover, Command::default().crouching(true), TICK_S);
        let (mut movement, mut command) = (Movement::Walking, MovementCommand::default());
        let lands = |tick: &u32| {
            let (before, is_afloat) = (mover.position(), movement.swim_state().is_some());
            let crouches = !jumps && !is_afloat && movement.climb_state().is_none();
            command.stick = way;
            command.walk = Command::walk(way * speed_m_per_s).jumping(jumps && *tick == 0).crouching(crouches);
            movement.step(&geometry, &mut mover, &settings, command, TICK_S);
            let is_down = match movement {
                Movement::Swimming(_) => *tick >= 3 * STRIDE_TICKS,
                Movement::Climbing(_) => false,
                _ => mover.is_grounded(),
            };
            *tick >= STRIDE_TICKS && (is_down || (*tick > 60 && mover.position().distance(before) < 1e-3))
        };
        (0..LONGEST_FLIGHT_TICKS).find(lands).map(|_| mover.position())
    };
    // A whole search can take a second, for which the other bots' threads would sit idle.
    (0..2 * WAYS).into_par_iter().map(landing).collect()
}

/// The corners of all that can be got to from `feet`, unless that is over `most_m2`.
pub fn confines(world: &Aboard, feet: Vec3, most_m2: f32) -> Option<Bounds> {
    let (mut places, mut seen, mut next) = (vec![feet], FxHashSet::from_iter([cube(feet)]), 0);
    while let Some(&from) = places.get(next) {
        next += 1;
        let landings: Vec<Vec3> = landings(world, from, next).into_iter().collect::<Option<_>>()?;
        places.extend(landings.into_iter().filter(|&place| seen.insert(cube(place))));
        if places.len() as f32 * CUBE_M * CUBE_M > most_m2 {
            return None;
        }
    }
    places.into_iter().map(|place| [place; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
