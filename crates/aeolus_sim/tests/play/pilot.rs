//! A beginner flies a course: one stick at a time, and a quarter of a second late.

use crate::*;
use aeolus_core::{Filter, Flags, Portable};
use aeolus_sim::{Buttons, Event, Sim, SimOptions};
use glam::Vec2;
use serde_json::json;
use std::collections::VecDeque;

const TARGETS: usize = 10;
const REACTION_TICKS: usize = 15;
const LONGEST_TICKS: u64 = 300 * 60;

/// A winding line of targets, some on towers and some driving to and fro, with taller towers beside the way.
fn course(seed: u64, assists: f32) -> Scene {
    let (mut random, mut scene) = (fastrand::Rng::with_seed(seed), airfield(0.0).with(json!({"assists": assists})));
    let (mut place, mut heading) = (Vec2::ZERO, 1.57);
    for index in 0..TARGETS {
        heading += (random.f32() - 0.5) * 2.4;
        let leg = Vec2::from_angle(heading) * (70.0 + random.f32() * 40.0);
        let tower = place + leg / 2.0 + leg.normalize().perp() * [45.0, -45.0][index % 2];
        place += leg;
        let (height_m, name) = (if index % 3 == 1 { 5.0 + random.f32() * 20.0 } else { 0.1 }, format!("Mark{index}"));
        let center = [place.x, height_m + 1.0, place.y];
        scene = (scene.block("Tower", [tower.x, 25.0, tower.y], [8.0, 50.0, 8.0]))
            .block("Plinth", [place.x, height_m / 2.0, place.y], [4.0, height_m, 4.0])
            .block(&name, center, [2.0; 3])
            .with(json!({"health": 100}));
        if index % 3 == 2 {
            scene =
                scene.keyed("Drive", &[(0.0, center), (4.0, [center[0] + 20.0, center[1], center[2]]), (8.0, center)]);
        }
    }
    scene
}

/// What the pilot does about what is on the screen. Bumpers and triggers are no sticks, but the
/// throttle is counted as one all the same.
fn decide(sim: &Sim) -> Option<Input> {
    let mark = (0..TARGETS).find_map(|index| sim.find(&format!("Mark{index}")))?;
    let frame = sim.frame(1.0, Vec2::ZERO);
    let loaded = || sim.level().objects.iter().find(|it| it.name == sim.name(mark)).unwrap().position();
    let place = frame.objects.iter().find(|it| it.id == mark).map_or_else(loaded, |it| it.pose.position);
    let (toward, facing) = (place - frame.player.position, frame.player.facing);
    let right_degrees = Vec2::new(facing.x, facing.z).angle_to(Vec2::new(toward.x, toward.z)).to_degrees();
    let (distance_m, climb_m) = (toward.with_y(0.0).length(), toward.y + 15.0);

    let mut input = Input::default();
    let (eye, seen) =
        (frame.player.position + Vec3::Y, Filter::new(Flags::SOLID).ignoring(frame.camera.take.subject.body));
    let is_headed_off = sim.query(|world| world.cast_sphere(eye, 4.0, facing, 45.0, seen).is_some());
    if climb_m.abs() > 6.0 {
        input.throttle = (climb_m / 12.0).clamp(-1.0, 1.0);
    } else if right_degrees.abs() > 10.0 {
        input.look_stick.x = (right_degrees / 70.0).clamp(-1.0, 1.0);
    } else if is_headed_off {
        input.move_stick.x = 0.5;
    } else if distance_m > 60.0 {
        input.move_stick.y = ((distance_m - 45.0) / 40.0).min(1.0);
    } else if let Some(reticle) = frame.reticle.filter(|reticle| reticle.target.is_none()) {
        let elevation = |line: Vec3| line.normalize().y.portable_asin().to_degrees();
        let up_degrees = elevation(toward) - elevation(reticle.point - frame.player.position);
        input.look_stick = Vec2::new(right_degrees / 70.0, up_degrees / 50.0).clamp_length_max(1.0);
    }
    input.held = if frame.reticle.is_some_and(|it| it.target.is_some()) { Buttons::FIRE } else { Buttons::empty() };
    Some(input)
}

/// The targets destroyed before the first crash, whether there was one, and the seconds taken.
fn fly(seed: u64, assists: f32) -> (usize, bool, u64) {
    let mut sim = Sim::new(PreparedLevel::new(level(&course(seed, assists), &[])), &SimOptions::default());
    let (mut in_mind, mut destroyed) = (VecDeque::from([Input::default(); REACTION_TICKS]), 0);
    while let Some(decision) = decide(&sim).filter(|_| sim.ticks() < LONGEST_TICKS) {
        in_mind.push_back(decision);
        sim.tick(&in_mind.pop_front().unwrap());
        for event in sim.take_events() {
            match event {
                Event::Death { .. } => destroyed += 1,
                Event::Crash { .. } => return (destroyed, true, sim.ticks() / 60),
                _ => {}
            }
        }
    }
    (destroyed, false, sim.ticks() / 60)
}

#[test]
fn a_beginner_clears_the_course_with_the_assists() {
    println!("| Assists | Courses cleared | Crashes | Targets destroyed | Mean seconds |");
    for assists in [1.0, 0.5, 0.0] {
        let flights: Vec<_> = crate::soak::seeds(5).map(|seed| fly(seed, assists)).collect();
        let sum = |of: fn(&(usize, bool, u64)) -> usize| flights.iter().map(of).sum::<usize>();
        let cleared = sum(|it| usize::from(it.0 == TARGETS && !it.1));
        let (crashes, destroyed, seconds) = (sum(|it| it.1.into()), sum(|it| it.0), sum(|it| it.2 as usize));
        println!(
            "| {assists} | {cleared} of {} | {crashes} | {destroyed} | {} |",
            flights.len(),
            seconds / flights.len()
        );
        assert!(assists < 1.0 || cleared == flights.len(), "{flights:?}");
    }
}
