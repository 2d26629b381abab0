//! Our cameras beside a sphere-cast spring arm, on the same walks through real and generated levels.
//!
//! A seeded restless player walks under our orbit camera, from a new start every 30 s, and each step
//! is recorded. The spring arm then follows those very steps, turned by the same look stick, and one
//! auditor judges both. For the cost, our director also has 50 cameras and 32 targets near the player.
//! Rounds alternate, and each frame's time is its fastest of all rounds.

use crate::levels::{self, world_of};
use crate::timing::{counted_round, round, summary};
use aeolus_camera::{Auditor, Breaches, Camera, Director, Fixed, Follow, Rail, Shot, Subject, Take, Target, Zone};
use aeolus_character::{Command, Facing, Heading, MoverSettings, Stick, StickSettings};
use aeolus_core::{Filter, Flags, Geometry, RapierGeometry};
use aeolus_level::{Game, Level, LoadOptions, MemorySource};
use aeolus_sim::TICK_S;
use aeolus_testing::{Restless, Spread, furnished_rooms, standing_places};
use glam::{Quat, Vec2, Vec3};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, PhysicsWorld, Pose, QueryFilter};
use std::hint::black_box;
use std::sync::Arc;

const WALK_TICKS: usize = 30 * 60;
const ROUNDS: usize = 3;
const ARM_M: f32 = 4.0;
const ARM_RADIUS_M: f32 = 0.2;
/// The arm takes this long to close 99% of the way back out, as Cinemachine's damping is measured.
const ARM_RETURN_S: f32 = 2.0;

#[derive(Clone, Copy)]
struct Recorded {
    subject: Subject,
    turn: Vec2,
    /// The spring arm's pivot, and where the look stick has turned it.
    pivot: Vec3,
    look: Quat,
    is_start: bool,
}

fn record(level: &Level, geometry: &RapierGeometry, ticks: usize, seed: u64) -> Vec<Recorded> {
    let (mut random, mut player, mut walk) = (fastrand::Rng::with_seed(seed), Restless::new(seed), Vec::new());
    let (feel, settings, lowest_y) =
        (StickSettings::default(), MoverSettings::default(), level.bounds().unwrap()[0].y - 1.0);
    // Not on the generated house's roof.
    let [mins, maxs] = level.bounds().unwrap();
    let mut starts = standing_places(
        geometry,
        [mins, if level.name == "rooms" { maxs.with_y(1.5) } else { maxs }],
        Spread::ByDetail,
        seed,
    );
    while walk.len() < ticks {
        let (mut mover, mut stick) = (starts.next().unwrap(), Stick::default());
        let (mut yaw, mut down) = (random.f32() * std::f32::consts::TAU, 14_f32.to_radians());
        let mut facing = Facing::new(Quat::from_rotation_y(yaw) * Vec3::Z, Vec3::Y);
        for tick in 0..WALK_TICKS.min(ticks - walk.len()) {
            player.tick(-down.sin());
            let turn =
                stick.read(&feel, player.move_stick.into(), player.look_stick.into(), TICK_S) * tick.min(1) as f32;
            yaw -= turn.x;
            down = (down - turn.y).clamp(-55_f32.to_radians(), 80_f32.to_radians());
            let look = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(down);
            let speed = if player.crouches {
                2.5
            } else if player.sprints {
                8.0
            } else {
                5.0
            };
            let velocity =
                stick.velocity(&feel, Heading::orbit(look * Vec3::Z, look * Vec3::Y, Vec3::Y), speed, TICK_S);
            mover.step(
                geometry,
                &settings,
                Command::walk(velocity).jumping(player.jumps).crouching(player.crouches),
                TICK_S,
            );
            facing.ease_toward(velocity * tick.min(1) as f32, Vec3::Y, 0.25, TICK_S);
            let height_m = if mover.is_crouched() { settings.crouch_height_m } else { settings.height_m };
            let subject = Subject::standing(mover.position(), height_m).facing(facing.direction());
            let pivot = subject.feet + Vec3::Y * (height_m - 0.27);
            walk.push(Recorded { subject, turn, pivot, look, is_start: tick == 0 });
            if subject.feet.y < lowest_y {
                break;
            }
        }
    }
    walk
}

fn ours(director: &mut Director, geometry: &RapierGeometry, step: &Recorded, targets: &[Target]) -> Take {
    if step.is_start {
        director.face(step.subject.facing);
    }
    director.look(step.turn);
    black_box(director.heading(Vec2::Y));
    director.update(geometry, step.subject, targets, TICK_S)
}

/// With the engine's own sphere cast, as a spring arm is usually written.
fn arm_length(world: &PhysicsWorld, step: &Recorded) -> f32 {
    let mut options = ShapeCastOptions::with_max_time_of_impact(ARM_M);
    options.stop_at_penetration = false;
    let (from, back) = (Pose::from_translation(step.pivot), step.look * Vec3::NEG_Z);
    let hit = world.cast_shape(&from, back, &Ball::new(ARM_RADIUS_M), options, QueryFilter::new());
    hit.map_or(ARM_M, |(_, hit)| hit.time_of_impact)
}

/// With the closed-form cast of our own adapter, which is both faster and more exact.
fn exact_arm_length(geometry: &RapierGeometry, step: &Recorded) -> f32 {
    let hit = geometry.cast_sphere(step.pivot, ARM_RADIUS_M, step.look * Vec3::NEG_Z, ARM_M, Filter::new(Flags::SOLID));
    hit.map_or(ARM_M, |hit| hit.distance_m)
}

/// In at once, since it would otherwise be behind the wall, and gently out.
fn eased_arm_length(arm_m: f32, room_m: f32) -> f32 {
    room_m.min(arm_m + (room_m - arm_m) * (1.0 - 0.01_f32.powf(TICK_S / ARM_RETURN_S)))
}

/// The breaches, and the median distance from the pivot.
fn judge(walk: &[Recorded], geometry: &RapierGeometry, mut camera: impl FnMut(&Recorded) -> Take) -> (Breaches, f32) {
    let mut auditor = Auditor::default();
    let mut observe = |step: &Recorded| {
        let take = camera(step);
        auditor.observe(geometry, &take, TICK_S);
        take.shot.position.distance(step.pivot)
    };
    let mut distances_m: Vec<f32> = walk.iter().map(&mut observe).collect();
    distances_m.sort_by(f32::total_cmp);
    (auditor.breaches(), distances_m[walk.len() / 2])
}

/// 50 cameras of every kind with zones along the walk, and for each start 32 targets round it.
fn crowd(walk: &[Recorded], random: &mut fastrand::Rng) -> (Director, Vec<Target>) {
    let mut director = Director::default();
    let mut near = |reach_m: f32| Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 2.0 * reach_m;
    for index in 0..50 {
        let place = walk[walk.len() * index / 50].pivot;
        let high = place + near(3.0) + Vec3::Y;
        let camera = match index % 3 {
            0 => Camera::new(Fixed::at(high)),
            1 => Camera::new(Rail::new([high, high + near(4.0), high + near(6.0)])),
            _ => Camera::new(Follow::behind(5.0, 2.5)),
        };
        director.add(camera.in_zone(Zone::cuboid(place, Vec3::splat(5.0))));
    }
    (
        director,
        (0..32).map(|id| Target::new(id, near(14.0), if id % 8 == 0 { -0.5 } else { 0.05 * id as f32 })).collect(),
    )
}

fn compare(name: &str, level: &Level, minutes: usize, seed: u64) -> String {
    let world = world_of(level);
    let geometry = RapierGeometry::new(&world).with_fixed_revision(0);
    let walk = record(level, &geometry, minutes * 3600, seed);

    let (mut director, mut cuts, mut arm_m) = (Director::default(), 0, ARM_M);
    let our_result = judge(&walk, &geometry, |step| ours(&mut director, &geometry, step, &[]));
    let arm_result = judge(&walk, &geometry, |step| {
        let room_m = exact_arm_length(&geometry, step);
        arm_m = if step.is_start { room_m } else { eased_arm_length(arm_m, room_m) };
        let position = step.pivot + step.look * Vec3::NEG_Z * arm_m;
        let mut take = Take::new(Shot::new(position, step.look * Vec3::Z, step.look * Vec3::Y, 60.0), step.subject);
        cuts += u32::from(step.is_start);
        take.cuts = cuts;
        take
    });
    for (camera, (found, median_m)) in [("ours", our_result), ("spring arm", arm_result)] {
        let Breaches { too_near, crossings, hidden, pops, forced_cuts, .. } = found;
        println!(
            "| {name} | {camera} | {too_near} | {crossings} | {hidden} | {pops} | {forced_cuts} | {median_m:.2} |"
        );
    }

    let (mut times, mut allocations) = ([(); 4].map(|()| vec![f64::MAX; walk.len()]), 0);
    for _ in 0..ROUNDS {
        let (mut director, offsets) = crowd(&walk, &mut fastrand::Rng::with_seed(seed));
        let (mut targets, mut alone) = (offsets.clone(), Director::default());
        allocations = counted_round(&walk, &mut times[0], |step| {
            if step.is_start || targets[0].position.distance(step.pivot) > 25.0 {
                targets
                    .iter_mut()
                    .zip(&offsets)
                    .for_each(|(target, offset)| target.position = step.pivot + offset.position);
            }
            black_box(ours(&mut director, &geometry, step, &targets));
        });
        round(&walk, &mut times[1], |step| _ = black_box(ours(&mut alone, &geometry, step, &[])));
        round(&walk, &mut times[2], |step| _ = black_box(arm_length(&world, step)));
        round(&walk, &mut times[3], |step| _ = black_box(exact_arm_length(&geometry, step)));
    }
    let [crowded, alone, arm, exact] = times.map(summary);
    format!(
        "| {name} | {:.2} | {:.1} | {:.2} | {:.2} | {:.1} | {:.2} | {:.1} | {allocations} |",
        crowded.0,
        crowded.1,
        alone.0,
        arm.0,
        crowded.0 / arm.0,
        exact.0,
        crowded.0 / exact.0
    )
}

pub fn run() {
    let (minutes, seed) = (60, 1);
    let rooms = MemorySource::from_iter([("rooms.gltf", &*furnished_rooms(seed).gltf())]);
    let rooms = Arc::new(Game::from_source(rooms).load_first_level(&LoadOptions::default()).unwrap());

    println!("{minutes} minutes on each level");
    println!("| Level | Camera | Too near | Crossings | Hidden | Pops | Cuts | Median distance, m |");
    let costs: Vec<String> =
        levels::all().chain([("rooms", rooms)]).map(|(name, level)| compare(name, &level, minutes, seed)).collect();
    println!("\nTimes in microseconds");
    println!("| Level | Frame | 99% | Orbit alone | Rapier's cast | Ratio | Our cast | Ratio | Allocations |");
    costs.iter().for_each(|row| println!("{row}"));
}
