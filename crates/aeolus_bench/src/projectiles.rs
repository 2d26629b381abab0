//! A thousand projectiles in flight, beside a thousand of Rapier's bare ray casts.
//!
//! A slow volley fans out from the player, and each that lands is replaced. Our figure is a whole
//! tick, less that of the same game with no volley, so it includes firing, hits and their events. The
//! rays cover the same stretches, in a world of the same meshes. Rounds alternate, and each tick's
//! time is its fastest of all rounds.

use crate::levels::world_of;
use crate::timing::{round, summary};
use aeolus_level::{Game, Level, LoadOptions, MemorySource};
use aeolus_sim::{Input, PreparedLevel, Sim, SimOptions};
use aeolus_testing::fixture;
use glam::Vec2;
use rapier3d::prelude::{QueryFilter, Ray};
use std::hint::black_box;

const WARM_UP_TICKS: usize = 240;
const TICKS: usize = 600;
const ROUNDS: usize = 7;

/// The player fires `count` on each tick, every way. Missiles home on a guard.
fn level(path: &str, kind: &str, count: u32) -> Level {
    let weapon = format!(
        "<weapon Name='Dart' type='{kind}' count='{count}' range='40' rate='60' spread='170' speed='10' \
         splash='0' ammo='0' damage='0' impulse='0' turn='20'/><character Name='Player' weapons='Dart'/>"
    );
    let script = "function on_start(self) quarry = world.spawn('Guard', self.position + vector.create(2, 0, 0)) end
        function on_tick(self) if game.level ~= 'idle' then self:fire(quarry) end end";
    let name = if count == 0 { "idle" } else { "busy" };
    let mesh = std::fs::read(fixture(path)).unwrap();
    let files =
        [(format!("{name}.obj"), mesh), ("game.xml".into(), weapon.into()), ("Player.lua".into(), script.into())];
    let source = MemorySource::from_iter(files.iter().map(|(path, bytes)| (&**path, bytes.clone())));
    Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap()
}

fn warmed_up(prepared: &PreparedLevel) -> Sim {
    let mut sim = Sim::new(prepared.clone(), &SimOptions::default());
    (0..WARM_UP_TICKS).for_each(|_| tick(&mut sim));
    sim
}

fn tick(sim: &mut Sim) {
    sim.tick(&Input::default());
    black_box(sim.take_events());
}

/// The stretch that each projectile has just flown, after each tick.
fn stretches(prepared: &PreparedLevel) -> Vec<Vec<Ray>> {
    let mut sim = warmed_up(prepared);
    let next = |_| {
        tick(&mut sim);
        let flying = sim.frame(1.0, Vec2::ZERO).shots.into_iter().filter(|shot| shot.ended_s.is_none());
        flying.map(|shot| Ray::new(shot.from, shot.to - shot.from)).collect()
    };
    (0..TICKS).map(next).collect()
}

fn compare(path: &str, kind: &str) {
    let in_flight = |rays: &[Vec<Ray>]| rays.iter().map(Vec::len).sum::<usize>() as f64 / TICKS as f64;
    let trial = in_flight(&stretches(&PreparedLevel::new(level(path, kind, 10))));
    let busy = PreparedLevel::new(level(path, kind, (10_000.0 / trial).ceil() as u32));
    let (idle, rays, world) = (PreparedLevel::new(level(path, kind, 0)), stretches(&busy), world_of(busy.level()));
    let mut times = [(); 3].map(|()| vec![f64::MAX; TICKS]);
    for _ in 0..ROUNDS {
        for (prepared, times) in [&busy, &idle].into_iter().zip(&mut times) {
            let mut sim = warmed_up(prepared);
            round(&rays, times, |_| tick(&mut sim));
        }
        round(&rays, &mut times[2], |rays| {
            rays.iter().for_each(|ray| _ = black_box(world.cast_ray(ray, 1.0, true, QueryFilter::new())));
        });
    }
    let [busy, idle, bare] = times.map(|times| summary(times).0 * 1000.0 / in_flight(&rays));
    println!(
        "| {path} | {kind} | {:.0} | {:.0} | {bare:.0} | {:.2} |",
        in_flight(&rays),
        busy - idle,
        (busy - idle) / bare
    );
}

pub fn run() {
    println!("Microseconds a tick, for each thousand\n| Level | Type | In flight | Aeolus | Bare rays | Ratio |");
    for path in ["levels/dungeon.obj", "levels/undulating.obj"] {
        ["rocket", "missile"].into_iter().for_each(|kind| compare(path, kind));
    }
}
