//! Our mover beside Rapier's `KinematicCharacterController` and Avian's move-and-slide, on one walk.
//!
//! Our mover walks first, steered by a seeded restless player, and each step is recorded. A peer starts each
//! step from the recorded place, so that both meet the same geometry. It also runs free on the same
//! commands, in case it dislikes starting from our places, and is credited with the better of the two.

use crate::levels::{self, meshes_of, solids, start_of, world_of};
use crate::peers::{AvianCharacter, Fall, MIDDLE, avian_app, rapier_character, to_bevy};
use crate::timing::{counted_round, round, summary};
use crate::walk::{Recorded, STEPS, record};
use aeolus_bevy::AvianGeometry;
use aeolus_character::{Mover, MoverSettings};
use aeolus_core::{Geometry, RapierGeometry};
use aeolus_level::Level;
use aeolus_sim::{Input, PreparedLevel, Sim, SimOptions, TICK_S};
use aeolus_testing::Restless;
use avian3d::prelude::{Collider, MoveAndSlide, RigidBody};
use bevy::ecs::system::SystemState;
use glam::Vec3;
use rapier3d::prelude::Pose;
use std::hint::black_box;
use std::sync::Arc;

const ROUNDS: usize = 3;

fn ours(geometry: &impl Geometry, walk: &[Recorded], times: &mut [f64]) -> usize {
    let (mut mover, settings) = (Mover::new(walk[0].feet), MoverSettings::default());
    counted_round(walk, times, |step| {
        if step.is_restart {
            mover.teleport(step.feet);
        }
        black_box(mover.step(geometry, &settings, step.command, TICK_S));
    })
}

/// `slide` takes a capsule's middle, a velocity and whether it is grounded, and returns the first and the last.
fn peer(
    walk: &[Recorded],
    lowest_y: f32,
    [led, free]: &mut [Vec<f64>; 2],
    mut slide: impl FnMut(Vec3, Vec3, bool) -> (Vec3, bool),
) {
    round(walk, led, |step| {
        _ = black_box(slide(step.feet + MIDDLE, step.command.velocity - Vec3::Y * step.fall_m_per_s, true))
    });
    let start = (walk[0].feet + MIDDLE + Vec3::Y * 0.01, Fall::default());
    let (mut middle, mut fall) = start;
    round(walk, free, |step| {
        (middle, fall.is_grounded) = slide(middle, fall.with(step.command), fall.is_grounded);
        (middle, fall) = if middle.y < lowest_y { start } else { (middle, fall) };
    });
}

/// Whole ticks of a restless player, with a search for cover on each as the window makes if `marks_cover`.
fn ticks(prepared: &PreparedLevel, marks_cover: bool, times: &mut [f64]) {
    let (mut sim, mut player, mut input) =
        (Sim::new(prepared.clone(), &SimOptions::default()), Restless::new(1), Input::default());
    round(&[(); STEPS], times, |()| {
        player.tick(-0.25);
        input.move_stick = player.move_stick.into();
        input.look_stick = player.look_stick.into();
        input.pressed = if player.jumps { aeolus_sim::Buttons::JUMP } else { aeolus_sim::Buttons::empty() };
        sim.tick(&input);
        black_box((sim.take_events(), marks_cover.then(|| sim.cover_hints())));
    });
}

fn compare(name: &str, level: &Arc<Level>) -> String {
    let (world, meshes, prepared, mut app) =
        (world_of(level), meshes_of(level), PreparedLevel::new(level.clone()), avian_app());
    for (points, faces) in solids(level) {
        app.world_mut().spawn((RigidBody::Static, Collider::trimesh(points.into_iter().map(to_bevy).collect(), faces)));
    }
    app.update();
    let mut state = SystemState::<(MoveAndSlide, AvianGeometry)>::new(app.world_mut());
    let (avian, on_avian) = state.get(app.world()).unwrap();
    let on_rapier = RapierGeometry::new(&world).with_fixed_revision(0);
    let lowest_y = level.bounds().unwrap()[0].y - 1.0;
    let walk = record(&on_rapier, start_of(level), lowest_y);

    let ((controller, capsule), queries, mut character) =
        (rapier_character(), world.query_pipeline(), AvianCharacter::new());
    let blank = || vec![f64::MAX; STEPS];
    let (mut own, mut peers, mut allocations) = ([(); 5].map(|()| blank()), [(); 2].map(|()| [blank(), blank()]), 0);
    for _ in 0..ROUNDS {
        allocations = ours(&on_rapier, &walk, &mut own[0])
            + ours(&on_avian, &walk, &mut own[1])
            + ours(&meshes, &walk, &mut own[2]);
        peer(&walk, lowest_y, &mut peers[0], |middle, velocity, _| {
            let moved = controller.move_shape(
                TICK_S,
                &queries,
                &capsule,
                &Pose::from_translation(middle),
                velocity * TICK_S,
                |_| {},
            );
            (middle + moved.translation, moved.grounded)
        });
        peer(&walk, lowest_y, &mut peers[1], |middle, velocity, is_grounded| {
            character.slide(&avian, middle, velocity, is_grounded)
        });
        ticks(&prepared, false, &mut own[3]);
        ticks(&prepared, true, &mut own[4]);
    }
    let [rapier, avian] = peers.map(|both| both.map(summary)).map(|[led, free]| (led.0.min(free.0), led.1.min(free.1)));
    let [on_rapier, on_avian, on_meshes, tick, marked] = own.map(summary);
    let cells = [on_rapier, rapier, on_avian, avian, on_meshes].map(|(mean, slow)| format!("{mean:.2} ({slow:.1})"));
    println!(
        "| {name} | {} | 1/{:.1} | 1/{:.1} | {allocations} |",
        cells.join(" | "),
        rapier.0 / on_rapier.0,
        avian.0 / on_avian.0
    );
    format!("| {name} | {:.1} | {:.1} | {:.1} |", tick.0, marked.0, rapier.0)
}

pub fn run() {
    println!("{STEPS} steps; the mean in microseconds, and the 99th percentile in brackets");
    println!(
        "| Level | On Rapier | Rapier's | On Avian | Avian's | On plain meshes | Of Rapier's | Of Avian's | Allocations |"
    );
    let ticks: Vec<String> = levels::all().map(|(name, level)| compare(name, &level)).collect();
    println!("\n| Level | Whole tick | With a search for cover | Rapier's step |\n{}", ticks.join("\n"));
}
