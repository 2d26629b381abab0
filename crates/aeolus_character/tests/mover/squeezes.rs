//! Between a body that the game moves and something solid.

use crate::check;
use crate::stage::*;
use glam::{Quat, Vec3};

#[test]
fn a_narrow_press_is_slid_away_from() {
    for variant in variants() {
        for (direction, start) in [(Vec3::X, v(-2.0, 1.5, 0.0)), (Vec3::NEG_Y, v(0.0, 4.0, 0.0))] {
            for speed in [0.3, 1.0, 4.0] {
                let mut stage = Stage::with_floor(variant);
                stage.block(v(1.0, 0.0, -9.0), v(1.05, 9.0, 9.0));
                let press = stage.kinematic(start, v(0.5, 1.5, 0.8));
                let mut squeezed = false;
                for tick in stage.ticks(2.5 / speed + 0.5) {
                    let gone = (speed * tick as f32 * variant.dt).min(2.5);
                    stage.move_body(press, start + direction * gone, Quat::IDENTITY);
                    let step = stage.walk(Vec3::ZERO);
                    squeezed |= step.squeezed;
                    check!(
                        stage,
                        stage.feet().x < 0.71 && stage.feet().y.abs() < 0.01 && !step.crushed,
                        direction,
                        speed
                    );
                }
                check!(stage, squeezed && stage.is_free(), direction, speed);
            }
        }
    }
}

#[test]
fn a_wide_ram_crushes_and_leaves_them_in_the_gap() {
    for variant in variants() {
        for (speed, thickness, wall_moves) in
            [(0.5, 2.0, false), (3.0, 0.05, true), (8.0, 2.0, true), (30.0, 2.0, false)]
        {
            let mut stage = Stage::with_floor(variant);
            if wall_moves {
                stage.kinematic(v(1.05, 1.5, 0.0), v(0.05, 1.5, 9.0));
            } else {
                stage.block(v(1.0, 0.0, -9.0), v(1.1, 3.0, 9.0));
            }
            let center = |face_x: f32| v(face_x - thickness / 2.0, 1.5, 0.0);
            let ram = stage.kinematic(center(-1.0), v(thickness / 2.0, 1.5, 4.0));
            let mut crushed = false;
            for tick in stage.ticks(2.0 / speed + 0.5) {
                stage.move_body(ram, center((speed * tick as f32 * variant.dt - 1.0).min(0.95)), Quat::IDENTITY);
                crushed = stage.walk(Vec3::ZERO).crushed;
                check!(stage, stage.feet().x < 1.0 && stage.feet().y.abs() < 0.01, speed);
            }
            check!(stage, crushed && stage.feet().x > 0.95, speed);
            for tick in stage.ticks(2.0) {
                stage.move_body(ram, center(0.95 - 2.0 * tick as f32 * variant.dt), Quat::IDENTITY);
                crushed = stage.walk(Vec3::ZERO).crushed;
            }
            check!(stage, !crushed && stage.is_free() && stage.feet().x < 0.71, speed);
        }
    }
}

#[test]
fn a_falling_slab_crushes_whatever_its_thickness() {
    for variant in variants() {
        for (speed, thickness) in [(0.5, 0.1), (2.0, 0.1), (2.0, 3.0), (15.0, 0.1), (15.0, 3.0)] {
            let mut stage = Stage::with_floor(variant);
            let center = |underside_y: f32| Vec3::Y * (underside_y + thickness / 2.0);
            let slab = stage.kinematic(center(2.5), v(3.0, thickness / 2.0, 3.0));
            let mut crushed = false;
            for tick in stage.ticks(2.5 / speed + 1.0) {
                stage.move_body(slab, center((2.5 - speed * tick as f32 * variant.dt).max(0.05)), Quat::IDENTITY);
                crushed = stage.walk(Vec3::ZERO).crushed;
                check!(stage, stage.feet().length() < 0.02, speed, thickness);
            }
            check!(stage, crushed, speed, thickness);
        }
    }
}

#[test]
fn a_lift_that_rises_to_a_roof_keeps_its_rider_between_the_two() {
    for variant in variants() {
        for speed in [1.0, 6.0] {
            let mut stage = Stage::empty(variant);
            stage.block(v(-9.0, 4.0, -9.0), v(9.0, 4.1, 9.0));
            let lift = stage.kinematic(Vec3::NEG_Y * 0.1, v(3.0, 0.1, 3.0));
            let mut crushed = false;
            for tick in stage.ticks(5.0 / speed) {
                let top_y = speed * tick as f32 * variant.dt;
                stage.move_body(lift, Vec3::Y * (top_y - 0.1), Quat::IDENTITY);
                crushed |= stage.walk(Vec3::ZERO).crushed;
                check!(stage, stage.feet().y < 4.0 && stage.feet().y > top_y.min(4.0) - 0.25, speed, top_y);
            }
            check!(stage, crushed, speed);
        }
    }
}
