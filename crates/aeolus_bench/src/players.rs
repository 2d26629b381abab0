//! A tick with four players, beside one with a single player.

use crate::levels;
use aeolus_sim::{Buttons, Input, PreparedLevel, Sim, SimOptions};
use glam::Vec2;
use std::time::Instant;

const TICKS: usize = 3600;
const ROUNDS: usize = 3;

/// Microseconds a tick. Each player runs about, looks round, jumps and fires at random.
fn tick_us(prepared: &PreparedLevel, players: usize, seed: u64) -> f64 {
    let mut options = SimOptions::default();
    options.players = players;
    options.is_invulnerable = true;
    let (mut sim, mut spent_s) = (Sim::new(prepared.clone(), &options), 0.0);
    let mut inputs = vec![Input::default(); players];
    let mut randoms: Vec<_> = (0..players as u64).map(|seat| fastrand::Rng::with_seed(seed + seat)).collect();
    for _ in 0..TICKS {
        for (input, random) in inputs.iter_mut().zip(&mut randoms) {
            input.pressed = if random.u32(..120) == 0 { Buttons::JUMP } else { Buttons::empty() };
            if random.u32(..60) == 0 {
                input.move_stick = Vec2::from_angle(random.f32() * 3.0);
                input.look_stick = Vec2::X * (random.f32() - 0.5);
                input.held = if random.u32(..5) == 0 { Buttons::FIRE } else { Buttons::empty() };
            }
        }
        let start = Instant::now();
        sim.tick_all(&inputs);
        _ = (sim.take_events(), sim.take_changes());
        spent_s += start.elapsed().as_secs_f64();
    }
    spent_s * 1e6 / TICKS as f64
}

pub fn run() {
    println!("| Level | One player, µs | Four | Ratio |");
    let games = ["outpost", "demo"].map(|name| (name, levels::game(name)));
    for (name, path) in levels::files().into_iter().chain(games) {
        let (prepared, mut fastest) = (PreparedLevel::new(levels::load(&path)), [f64::MAX; 2]);
        for _ in 0..ROUNDS {
            // The same four ways of playing, each alone and then all together.
            let alone = (0..4).map(|seed| tick_us(&prepared, 1, seed)).sum::<f64>() / 4.0;
            fastest = [fastest[0].min(alone), fastest[1].min(tick_us(&prepared, 4, 0))];
        }
        let [one, four] = fastest;
        println!("| {name} | {one:.0} | {four:.0} | {:.2} |", four / one);
    }
}
