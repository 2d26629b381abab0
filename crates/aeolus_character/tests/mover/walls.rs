//! Walls, corners, ceilings, and being placed inside things.

use crate::check;
use crate::stage::*;
use aeolus_character::Command;
use glam::{Quat, Vec3};
use rapier3d::prelude::{Pose, SharedShape};

#[test]
fn a_wall_of_boxes_keeps_all_of_the_speed_along_it() {
    for variant in variants() {
        for (degrees, speed) in [(45.0, 4.0), (5.0, 4.0), (85.0, 4.0), (45.0, 0.4), (30.0, 15.0)] {
            let mut stage = Stage::with_floor(variant);
            for (z, y) in (-2..30).flat_map(|z| (0..3).map(move |y| (z as f32 * 0.7, y as f32 * 0.35))) {
                stage.block(v(0.35, y, z), v(1.0, y + 0.35, z + 0.7));
            }
            let velocity = heading(degrees) * speed;
            for _ in stage.ticks(2.0) {
                stage.walk(velocity);
                check!(stage, (stage.velocity().z - velocity.z).abs() < 0.005, velocity);
                check!(stage, stage.feet().x < 0.0505 && stage.feet().y.abs() < 1e-3, velocity);
            }
        }
    }
}

#[test]
fn pushing_into_a_dead_end_is_still_and_leaves_a_full_jump() {
    fn wedge(stage: &mut Stage, half_degrees: f32, apex: f32) {
        for side in [-1.0_f32, 1.0] {
            let turn = Quat::from_rotation_y(side * half_degrees.to_radians());
            stage.turned_block(v(-20.0, 0.0, side.min(0.0)), v(0.0, 4.0, side.max(0.0)), Vec3::X * apex, turn);
        }
    }
    let dead_ends: [fn(&mut Stage); 5] = [
        |stage| {
            stage.slope(Vec3::X * 2.0, 70.0, 9.0);
            stage.block(v(-9.0, 0.0, 0.5), v(9.0, 9.0, 1.0));
            stage.block(v(-9.0, 0.0, -1.0), v(9.0, 9.0, -0.5));
        },
        |stage| wedge(stage, 15.0, 4.0),
        |stage| wedge(stage, 2.0, 12.0),
        |stage| wedge(stage, 45.0, 2.0),
        |stage| {
            for z in [-0.775, 0.775] {
                stage.fixed(SharedShape::capsule_y(5.0, 0.5), Pose::translation(0.8, 0.0, z));
            }
        },
    ];
    for variant in variants() {
        for (index, build) in dead_ends.iter().enumerate() {
            for velocity in [Vec3::X * 5.0, heading(6.0) * 8.0, heading(-6.0) * 2.0] {
                let mut stage = Stage::with_floor(variant);
                build(&mut stage);
                stage.walk_for(velocity, 4.0);
                let end = stage.feet();
                for _ in stage.ticks(1.0) {
                    stage.walk(velocity);
                    check!(stage, stage.feet().distance(end) < 1e-3, index, velocity, end);
                    check!(stage, stage.mover.is_grounded() && stage.is_free(), index, velocity);
                }
                let height = stage.jump_height(velocity);
                check!(stage, (height - 1.2).abs() < 0.01, index, velocity, height);
                stage.walk_for(Vec3::NEG_X * 2.0, 1.0);
                check!(stage, stage.feet().x < end.x - 1.0, index, velocity);
            }
        }
    }
}

#[test]
fn a_gully_too_steep_to_stand_in_still_gives_a_jump() {
    for variant in variants() {
        let mut stage = Stage::empty(variant);
        stage.terrain(6.0, 1.0, |x, _| x.abs() * 2.0);
        stage.place(v(0.4, 2.0, 0.0));
        stage.walk_for(Vec3::ZERO, 1.5);
        for _ in stage.ticks(0.5) {
            stage.walk(Vec3::Z * 3.0);
            check!(stage, stage.mover.is_grounded() && (stage.velocity().z - 3.0).abs() < 0.01);
        }
        let height = stage.jump_height(Vec3::ZERO);
        check!(stage, (height - 1.2).abs() < 0.01, height);
    }
}

#[test]
fn nothing_passes_a_single_triangle_from_either_side() {
    let mut random = fastrand::Rng::with_seed(7);
    for variant in variants() {
        for trial in 0..40 {
            let side = if trial % 2 == 0 { 1.0 } else { -1.0 };
            let mut stage = Stage::with_floor(variant);
            let corners = vec![v(0.0, -9.0, -90.0), v(0.0, -9.0, 90.0), v(0.0, 90.0, 0.0)];
            stage.fixed(SharedShape::trimesh(corners, vec![[0, 1, 2]]).unwrap(), Pose::IDENTITY);
            stage.place(v(side * (0.4 + 4.0 * random.f32()), (trial % 3) as f32, 0.0));
            let velocity = heading(random.f32() * 60.0 - 30.0) * -side * 100.0;
            for _ in stage.ticks(0.2) {
                stage.walk(velocity);
                check!(stage, stage.feet().x * side > 0.298, velocity);
            }
        }
        let mut stage = Stage::empty(variant);
        stage.terrain(4.0, 8.0, |_, _| 0.0);
        stage.place(v(1.0, 7.3, 0.0));
        stage.mover.knock(-stage.settings.up * 100.0);
        stage.walk_for(Vec3::ZERO, 0.3);
        check!(stage, stage.feet().y.abs() < 1e-3);
    }
}

#[test]
fn a_start_inside_something_is_free_within_half_a_second() {
    let halves = [v(0.5, 0.5, 0.5), v(0.2, 1.5, 3.0), v(0.02, 1.5, 3.0), v(1.0, 0.7, 1.0), v(0.25, 2.0, 0.25)];
    for variant in variants() {
        let mut starts = vec![];
        for half in halves {
            starts.extend([0.0, 0.1, 0.4, 0.7].map(|x| (half, x)));
        }
        starts.extend([0.8, 0.95, 1.1].map(|x| (v(1.0, 1.5, 1.0), x)));
        for (half, x) in starts {
            let mut stage = Stage::with_floor(variant);
            stage.block(-half.with_y(0.0), half.with_y(2.0 * half.y));
            stage.place(v(x, 0.0, 0.03));
            stage.walk_for(Vec3::ZERO, 0.5);
            let feet = stage.feet();
            let is_outside = feet.x.abs() > half.x || feet.z.abs() > half.z || feet.y > 2.0 * half.y - 0.01;
            check!(stage, stage.is_free() && is_outside && feet.y > -1e-3 && feet.length() < 2.0, half, x);
        }
        for tilt in [0.0, 0.5] {
            let mut stage = Stage::with_floor(variant);
            for turn in [Quat::from_rotation_z(tilt), Quat::from_rotation_y(1.3) * Quat::from_rotation_z(-tilt)] {
                stage.turned_block(v(-0.1, -2.0, -2.0), v(0.1, 2.0, 2.0), Vec3::Y, turn);
            }
            stage.walk_for(Vec3::ZERO, 0.5);
            check!(stage, stage.is_free() && stage.feet().y > -1e-3, tilt);
        }
        for depth in [0.1, 0.6, 1.2] {
            let mut stage = Stage::empty(variant);
            stage.terrain(4.0, 2.0, |_, _| 0.0);
            stage.place(v(0.3, -depth, 0.2));
            stage.walk_for(Vec3::ZERO, 0.5);
            check!(stage, stage.feet().y.abs() < 1e-3, depth);
        }
    }
}

#[test]
fn the_inside_of_a_closed_mesh_is_a_room_and_of_a_solid_is_not() {
    for variant in variants() {
        let mut stage = Stage::empty(variant);
        stage.block(v(-6.0, 0.0, -6.0), v(6.0, 8.0, 6.0));
        stage.place(v(0.0, 1.0, 0.0));
        stage.walk_for(Vec3::ZERO, 0.5);
        if variant.meshes {
            stage.walk_for(Vec3::X * 5.0, 2.0);
            check!(stage, stage.feet().distance(v(5.7, 0.0, 0.0)) < 1e-3);
        } else {
            check!(stage, (stage.feet().y - 8.0).abs() < 1e-3);
        }
    }
}

#[test]
fn one_who_has_stood_still_gets_out_of_a_solid_that_appears_round_them() {
    for variant in variants().into_iter().filter(|variant| !variant.meshes) {
        let mut stage = Stage::with_floor(variant);
        stage.walk_for(Vec3::ZERO, 0.5);
        stage.block(v(-6.0, -0.5, -6.0), v(6.0, 4.0, 6.0));
        stage.walk_for(Vec3::ZERO, 0.5);
        check!(stage, (stage.feet().y - 4.0).abs() < 1e-3);
    }
}

#[test]
fn a_low_ceiling_keeps_the_character_crouched() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        stage.block(v(1.0, 1.3, -9.0), v(4.0, 2.5, 9.0));
        stage.walk_for(Vec3::X * 3.0, 1.0);
        check!(stage, (stage.feet().x - 0.7).abs() < 1e-3);
        stage.ticks(0.5).for_each(|_| _ = stage.command(Command::walk(Vec3::X * 3.0).crouching(true)));
        while stage.feet().x < 4.2 {
            stage.walk(Vec3::X * 3.0);
            check!(stage, stage.mover.is_crouched() && stage.is_free() && stage.velocity().x > 2.99);
        }
        stage.walk_for(Vec3::X * 3.0, 0.2);
        check!(stage, !stage.mover.is_crouched());
    }
}

#[test]
fn a_step_or_a_ramp_under_a_ceiling_stops_the_character() {
    for variant in variants() {
        for is_ramp in [false, true] {
            let mut stage = Stage::with_floor(variant);
            stage.block(v(-9.0, 2.0, -20.0), v(9.0, 3.0, 20.0));
            if is_ramp {
                stage.slope(Vec3::X, 20.0, 9.0)
            } else {
                stage.block(v(1.0, 0.0, -20.0), v(9.0, 0.3, 20.0))
            }
            for _ in stage.ticks(2.0) {
                stage.walk(heading(30.0) * 4.0);
                check!(stage, stage.is_free() && stage.mover.is_grounded() && stage.feet().x < 1.6, is_ramp);
                check!(stage, (stage.velocity().z - 2.0).abs() < 0.01, is_ramp);
            }
        }
    }
}
