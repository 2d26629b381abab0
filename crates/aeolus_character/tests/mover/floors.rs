//! Seams, steps, stairs and slopes.

use crate::check;
use crate::stage::*;
use aeolus_character::Command;
use aeolus_core::Portable;
use glam::{Quat, Vec3};
use rapier3d::prelude::{Pose, SharedShape};

#[test]
fn flush_boxes_are_as_one_slab() {
    for variant in variants() {
        for (degrees, speed) in [(0.0, 5.0), (2.0, 1.3), (-3.0, 9.0)] {
            let mut stage = Stage::empty(variant);
            for (x, z) in (0..22).flat_map(|x| (-2..2).map(move |z| (x as f32, z as f32))) {
                stage.block(v(x - 1.0, -1.0, z), v(x, 0.0, z + 1.0));
            }
            for tick in stage.ticks(19.0 / speed) {
                stage.command(Command::walk(heading(degrees) * speed).jumping(tick % 70 == 20));
                check!(stage, (stage.level_speed() - speed).abs() < 1e-3 && stage.mover.contacts().is_empty(), tick);
                check!(stage, stage.feet().y > -1e-3);
            }
        }
    }
}

#[test]
fn low_steps_are_climbed_and_high_ones_block() {
    for variant in variants() {
        for (height, climbs) in [(0.05, true), (0.2, true), (0.38, true), (0.4, true), (0.42, false), (0.5, false)] {
            for (speed, degrees) in [(0.1, 0.0), (0.5, 0.0), (0.5, 50.0), (6.0, 0.0), (6.0, 75.0), (12.0, 20.0)] {
                let mut stage = Stage::with_floor(variant);
                stage.block(v(0.37, 0.0, -20.0), v(9.0, height, 20.0));
                let velocity = heading(degrees) * speed;
                for _ in stage.ticks(0.8 / velocity.x) {
                    stage.walk(velocity);
                    check!(stage, stage.mover.is_grounded() && stage.is_free(), height, velocity);
                    check!(stage, !climbs || (stage.level_speed() - speed).abs() < 1e-3, height, velocity);
                    check!(stage, climbs || stage.feet().y < 1e-3, height, velocity);
                }
                let expected = if climbs { (stage.feet().y - height).abs() } else { (stage.feet().x - 0.07).abs() };
                check!(stage, expected < 1e-3, height, velocity);
            }
        }
    }
}

#[test]
fn stairs_are_walked_up_and_down_even_brushing_a_wall() {
    for variant in variants() {
        for (run, rise) in [(0.3, 0.3), (0.28, 0.17), (0.2, 0.25), (0.6, 0.39)] {
            for (speed, degrees) in [(0.7, 0.0), (5.0, 0.0), (5.0, 20.0), (8.0, 40.0)] {
                let mut stage = Stage::with_floor(variant);
                for stair in (0..10).map(|stair| stair as f32) {
                    stage.block(v(1.0 + stair * run, 0.0, -2.0), v(20.0, (stair + 1.0) * rise, 0.4));
                }
                stage.block(v(-9.0, 0.0, 0.4), v(20.0, 9.0, 1.0));
                let up = heading(degrees) * speed;
                for (velocity, end_height) in [(up, 10.0 * rise), (up.with_x(-up.x), 0.0)] {
                    for _ in stage.ticks((2.0 + 10.0 * run) / up.x) {
                        stage.walk(velocity);
                        check!(stage, stage.mover.is_grounded() && stage.is_free(), run, rise, velocity);
                        check!(stage, stage.level_speed() < speed + 1e-3, run, rise, velocity);
                        check!(stage, (stage.velocity().x - velocity.x).abs() < 0.01, run, rise, velocity);
                    }
                    check!(stage, (stage.feet().y - end_height).abs() < 1e-3, run, rise, velocity);
                }
            }
        }
    }
}

#[test]
fn stopping_halfway_up_a_step_stays_there() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        stage.block(v(1.0, 0.0, -9.0), v(9.0, 0.35, 9.0));
        stage.place(v(0.5, 0.0, 0.0));
        stage.walk_for(Vec3::X * 0.5, 0.47);
        let perch = stage.feet();
        stage.walk_for(Vec3::ZERO, 1.0);
        check!(stage, perch.y > 0.1 && stage.feet().distance(perch) < 1e-3 && stage.mover.is_grounded());
    }
}

#[test]
fn bevels_rails_and_pipes_are_stepped_over() {
    let obstacles: [fn(&mut Stage); 4] = [
        |stage| stage.block(v(1.0, 0.0, -9.0), v(1.01, 0.3, 9.0)),
        |stage| stage.fixed(SharedShape::capsule_z(9.0, 0.15), Pose::translation(1.0, 0.15, 0.0)),
        |stage| stage.terrain(6.0, 0.1, |x, _| ((x - 1.0) * 3.0).min((2.0 - x) * 3.0).clamp(0.0, 0.3)),
        |stage| stage.block(v(1.0, 0.25, -9.0), v(1.6, 0.3, 9.0)),
    ];
    for variant in variants() {
        for (index, build) in obstacles.iter().enumerate() {
            for speed in [0.5, 5.0] {
                let mut stage = Stage::with_floor(variant);
                build(&mut stage);
                for _ in stage.ticks(3.0 / speed) {
                    stage.walk(Vec3::X * speed);
                    check!(stage, stage.is_free() && (stage.velocity().x - speed).abs() < 1e-2, index, speed);
                }
            }
        }
    }
}

#[test]
fn a_skirting_board_is_not_a_step() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        stage.block(v(1.0, 0.0, -20.0), v(2.0, 3.0, 20.0));
        stage.block(v(0.96, 0.0, -20.0), v(2.0, 0.3, 20.0));
        for _ in stage.ticks(2.0) {
            stage.walk(heading(30.0) * 4.0);
            check!(stage, stage.feet().y < 1e-3 && (stage.velocity().z - 2.0).abs() < 0.01);
        }
    }
}

/// A slope from x = 1, as one slab or as many small triangles.
fn slope_stage(variant: Variant, degrees: f32) -> Stage {
    let mut stage = Stage::with_floor(variant);
    if variant.meshes {
        stage.terrain(5.0, 0.125, |x, _| (x - 1.0).max(0.0) * degrees.to_radians().portable_tan());
    } else {
        stage.slope(Vec3::X, degrees, 30.0);
    }
    stage
}

#[test]
fn slopes_up_to_the_limit_are_stood_on_and_climbed() {
    for variant in variants() {
        for degrees in [5.0, 20.0, 35.0, 45.0, 49.0, 50.0_f32] {
            let mut stage = slope_stage(variant, degrees);
            for _ in stage.ticks(1.0) {
                stage.walk(heading(20.0) * 3.5);
                check!(stage, stage.mover.is_grounded() && (stage.level_speed() - 3.5).abs() < 1e-2, degrees);
            }
            let stop = stage.feet();
            check!(stage, stop.y > 2.0 * degrees.to_radians().portable_tan(), degrees);
            for _ in stage.ticks(1.0) {
                stage.walk(Vec3::ZERO);
                check!(stage, stage.mover.is_grounded() && stage.feet().distance(stop) < 1e-4, degrees);
            }
        }
    }
}

#[test]
fn steeper_slopes_are_slid_down_and_never_climbed() {
    for variant in variants() {
        for degrees in [51.0, 55.0, 60.0, 70.0, 75.0_f32] {
            for velocity in [Vec3::X * 0.5, Vec3::X * 8.0, heading(40.0) * 3.0] {
                let mut stage = slope_stage(variant, degrees);
                for _ in stage.ticks(2.0) {
                    stage.walk(velocity);
                    check!(stage, stage.feet().y < 0.005 && stage.mover.is_grounded(), degrees, velocity);
                    check!(stage, (stage.velocity().z - velocity.z).abs() < 0.02, degrees, velocity);
                }
                stage.place(v(2.0, degrees.to_radians().portable_tan() + 1.0, -3.0));
                let mut lowest = f32::MAX;
                for _ in stage.ticks(2.0) {
                    stage.walk(velocity);
                    lowest = lowest.min(stage.feet().y);
                    check!(stage, stage.feet().y < lowest + 0.005, degrees, velocity);
                }
                check!(stage, stage.feet().y < 0.005, degrees, velocity);
            }
        }
    }
}

#[test]
fn running_over_a_crest_and_down_stays_grounded() {
    for variant in variants() {
        for degrees in [180.0, 150.0] {
            let mut stage = Stage::with_floor(variant);
            stage.slope(Vec3::ZERO, 45.0, 8.0 * 2f32.sqrt());
            stage.turned_block(v(0.0, -1.0, -30.0), v(9.0, 0.0, 30.0), v(8.0, 8.0, 0.0), Quat::from_rotation_z(-0.5));
            stage.place(v(11.0, 8.0 - 3.0 * 0.5f32.portable_tan(), 0.0));
            for _ in stage.ticks(1.6) {
                stage.walk(heading(degrees) * 10.0);
                check!(stage, stage.mover.is_grounded() && (stage.level_speed() - 10.0).abs() < 1e-2);
            }
            check!(stage, stage.feet().y.abs() < 1e-3);
        }
    }
}

#[test]
fn a_level_5_km_out_plays_the_same() {
    for variant in variants().into_iter().filter(|it| it.dt == DT && it.frame.translation.x >= 0.0) {
        let mut stages = [Vec3::ZERO, v(5000.0, 0.0, -5000.0)].map(|offset| {
            let mut stage = Stage::with_floor(Variant { frame: Pose::from_translation(offset), ..variant });
            stage.block(v(2.0, 0.0, -9.0), v(9.0, 0.25, 9.0));
            stage.slope(v(4.0, 0.25, 0.0), 25.0, 9.0);
            stage.block(v(-9.0, 0.0, 1.5), v(20.0, 9.0, 2.0));
            stage.block(v(8.0, 0.0, -9.0), v(9.0, 9.0, 9.0));
            stage
        });
        for tick in 0..900 {
            let speed = if tick < 300 { 0.02 } else { 1.5 };
            for stage in &mut stages {
                stage.command(Command::walk(heading(25.0) * speed).jumping(tick == 560));
            }
            check!(stages[1], stages[0].feet().distance(stages[1].feet()) < 0.002, tick, stages[0].feet());
        }
    }
}

#[test]
fn one_who_has_stood_still_notices_a_new_size_a_new_step_and_a_floor_that_goes() {
    for variant in variants() {
        let mut stage = Stage::empty(variant);
        stage.block(v(-2.0, -1.0, -2.0), v(2.0, 0.0, 2.0));
        stage.block(v(0.4, 0.0, -2.0), v(1.0, 3.0, 2.0));
        stage.walk_for(Vec3::ZERO, 0.5);
        stage.settings.radius_m = 0.5;
        stage.walk_for(Vec3::ZERO, 0.5);
        check!(stage, (stage.feet().x + 0.1).abs() < 0.02);
        stage.block(v(-2.0, 0.0, -2.0), v(2.0, 0.1, 2.0));
        stage.walk_for(Vec3::ZERO, 0.5);
        check!(stage, (stage.feet().y - 0.1).abs() < 0.01);
        let colliders: Vec<_> = stage.world.colliders.iter().map(|(handle, _)| handle).collect();
        colliders.into_iter().for_each(|handle| _ = stage.world.remove_collider(handle));
        stage.walk_for(Vec3::ZERO, 0.5);
        check!(stage, stage.feet().y < -1.0);
    }
}
