//! Platforms, being pushed, and pushing.

use crate::check;
use crate::stage::*;
use aeolus_character::Command;
use aeolus_core::Portable;
use glam::{Quat, Vec3};
use rapier3d::prelude::*;

#[test]
fn riders_stay_put_on_lifts_platforms_and_turntables() {
    let paths: [fn(f32) -> (Vec3, f32); 5] = [
        |t| (Vec3::Y * 2.0 * t, 0.0),
        |t| (Vec3::Y * 2.0 * (t % 3.0 - 1.5).abs() - Vec3::Y * 3.0, 0.0),
        |t| (v(1.5, 0.0, 0.8) * t, 0.0),
        |t| (Vec3::ZERO, t * 1.5),
        |t| (v(3.0 * t, 4.0 * (2.0 * t).portable_sin(), 0.0), -t),
    ];
    for variant in variants() {
        for (index, path) in paths.iter().enumerate() {
            let mut stage = Stage::empty(variant);
            let platform = stage.kinematic(Vec3::ZERO, v(3.0, 0.1, 3.0));
            let seat = v(2.0, 0.1, 1.0);
            stage.place(seat);
            stage.walk(Vec3::ZERO);
            let mut turned = 0.0;
            for tick in stage.ticks(30.0) {
                let (center, angle) = path((tick + 1) as f32 * variant.dt);
                stage.move_body(platform, center, Quat::from_rotation_y(angle));
                turned += stage.walk(Vec3::ZERO).turned_radians;
                let drift = stage.feet().distance(center + Quat::from_rotation_y(angle) * seat);
                check!(stage, stage.mover.is_grounded() && drift < 0.01, index, tick, drift);
                check!(stage, (turned - angle).abs() < 0.01, index, turned);
            }
        }
    }
}

#[test]
fn a_jump_on_a_moving_platform_lands_on_the_same_spot() {
    for variant in variants() {
        for velocity in [v(4.0, 0.0, 0.0), v(2.0, 2.0, 0.0), v(0.0, -2.0, 3.0)] {
            let mut stage = Stage::empty(variant);
            let platform = stage.kinematic(Vec3::ZERO, v(1.0, 0.1, 1.0));
            stage.place(Vec3::Y * 0.1);
            for tick in stage.ticks(2.5) {
                stage.move_body(platform, velocity * tick as f32 * variant.dt, Quat::IDENTITY);
                stage.command(Command::walk(Vec3::ZERO).jumping(tick == 20));
            }
            check!(stage, stage.feet().distance(stage.body_position(platform) + Vec3::Y * 0.1) < 0.01, velocity);
        }
    }
}

#[test]
fn a_platform_does_not_carry_its_rider_through_a_wall() {
    for variant in variants() {
        let mut stage = Stage::empty(variant);
        let platform = stage.kinematic(Vec3::NEG_Y * 0.1, v(9.0, 0.1, 2.0));
        stage.block(v(1.0, 0.05, -9.0), v(1.1, 3.0, 9.0));
        for tick in stage.ticks(2.0) {
            stage.move_body(platform, v(3.0 * tick as f32 * variant.dt, -0.1, 0.0), Quat::IDENTITY);
            stage.walk(Vec3::ZERO);
            check!(stage, stage.feet().x < 0.701 && stage.mover.is_grounded());
        }
    }
}

#[test]
fn a_wall_sliding_past_does_not_drag() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        let wall = stage.kinematic(v(0.6, 1.5, 0.0), v(0.25, 1.5, 20.0));
        for tick in stage.ticks(3.0) {
            stage.move_body(wall, v(0.6, 1.5, 5.0 * tick as f32 * variant.dt), Quat::IDENTITY);
            stage.walk(Vec3::X * 2.0);
            check!(stage, stage.feet().z.abs() < 1e-3);
        }
    }
}

#[test]
fn a_closing_wall_pushes_and_never_passes() {
    for variant in variants() {
        for (speed, push_back) in [(0.5, 0.0), (5.0, 0.0), (5.0, 5.0), (20.0, 5.0)] {
            let mut stage = Stage::with_floor(variant);
            let wall = stage.kinematic(v(-1.0, 1.5, 0.0), v(0.05, 1.5, 9.0));
            for tick in stage.ticks(2.5) {
                let x = speed * tick as f32 * variant.dt - 1.0;
                stage.move_body(wall, v(x, 1.5, 0.0), Quat::IDENTITY);
                stage.walk(Vec3::NEG_X * push_back);
                check!(stage, stage.feet().x > x + 0.348 && stage.mover.is_grounded(), speed, x);
            }
        }
    }
}

#[test]
fn light_crates_are_pushed_and_heavy_ones_are_not() {
    for variant in variants() {
        for (half, mass, moves) in [(0.5, 20.0, true), (0.15, 1.0, true), (0.5, 2000.0, false)] {
            let mut stage = Stage::with_floor(variant);
            let crate_ = stage.dynamic(v(2.0, half, 0.0), ColliderBuilder::cuboid(half, half, half).mass(mass));
            for _ in stage.ticks(2.0) {
                stage.walk(Vec3::X * 3.0);
                check!(stage, stage.mover.is_grounded() && stage.feet().y < 0.01, mass);
            }
            let pushed = stage.body_position(crate_).x - 2.0;
            check!(
                stage,
                if moves { pushed > 2.0 } else { pushed.abs() < 0.01 && stage.feet().x < 1.21 },
                mass,
                pushed
            );
        }
    }
}

#[test]
fn standing_on_a_crate_is_steady() {
    for variant in variants() {
        for mass in [2.0, 20.0] {
            let mut stage = Stage::with_floor(variant);
            stage.dynamic(Vec3::Y * 0.5, ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass));
            stage.place(v(0.3, 1.2, 0.1));
            stage.walk_for(Vec3::ZERO, 1.0);
            let spot = stage.feet();
            stage.walk_for(Vec3::ZERO, 10.0);
            check!(stage, stage.feet().distance(spot) < 0.01 && stage.mover.is_grounded(), mass, spot);
        }
    }
}

#[test]
fn standing_still_on_the_end_of_a_seesaw_tips_it_and_keeps_it_down() {
    for variant in variants() {
        for (mass, center_x) in [(60.0, 0.0), (400.0, 0.0), (100.0, -0.4)] {
            let mut stage = Stage::with_floor(variant);
            stage.block(v(-0.1, 0.0, -1.0), v(0.1, 0.4, 1.0));
            let plank = ColliderBuilder::cuboid(2.5, 0.05, 0.5).mass(mass).friction(1.0);
            stage.dynamic(v(center_x, 0.45, 0.0), plank);
            stage.place(v(1.8, 0.5, 0.0));
            stage.walk_for(Vec3::ZERO, 3.0);
            for _ in stage.ticks(5.0) {
                stage.walk(Vec3::ZERO);
                check!(stage, stage.feet().y < 0.3 && stage.mover.is_grounded(), mass);
            }
        }
    }
}

#[test]
fn another_character_stops_this_one() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        let other = RigidBodyBuilder::kinematic_position_based().pose(variant.frame * Pose::translation(1.5, 0.9, 0.0));
        stage.world.insert(other, ColliderBuilder::capsule_y(0.6, 0.3));
        for _ in stage.ticks(0.5) {
            stage.walk(Vec3::X * 4.0);
            check!(stage, stage.feet().distance(Vec3::X * 1.5) > 0.599 && stage.feet().y < 1e-3);
        }
        check!(stage, stage.level_speed() < 0.5 && stage.mover.impulses().is_empty());
    }
}
