//! Getting up and over, from the ground and from the air.

use crate::check;
use crate::climber::*;
use crate::stage::*;
use aeolus_character::ClimbAction::{Hanging, Mantling, Vaulting};
use aeolus_character::Posture;
use glam::{Quat, Vec3};
use rapier3d::prelude::{Pose, SharedShape};

#[test]
fn a_low_wall_is_mantled_a_high_one_caught_and_a_higher_one_out_of_reach() {
    for (height, actions) in [(1.6, &[Mantling][..]), (3.0, &[Hanging, Mantling]), (3.6, &[])] {
        for mut it in climbers() {
            it.wall(height);
            for degrees in [-50.0, -25.0, 0.0, 10.0, 50.0] {
                it.stand_at(v(1.4, 0.0, 0.0));
                it.jump(heading(degrees));
                it.push_until(heading(degrees), 2.5, Climber::is_standing);
                let expected_y = if actions.is_empty() { 0.0 } else { height };
                check!(
                    it,
                    it.actions == actions && (it.feet().y - expected_y).abs() < 0.005,
                    height,
                    degrees,
                    it.actions
                );
            }
        }
    }
}

#[test]
fn a_mantle_takes_from_a_third_to_nine_tenths_of_a_second_and_ends_where_it_said() {
    for height in [0.5, 1.0, 2.0] {
        for mut it in climbers() {
            it.wall(height);
            for x in [0.96, 1.7] {
                it.stand_at(v(x, 0.0, 0.0));
                it.jump(Vec3::X);
                let end = it.state().map(|state| state.end);
                let seconds = it.push_until(Vec3::ZERO, 2.0, Climber::is_standing) + it.variant.dt;
                check!(it, (0.35..=0.9).contains(&seconds) && it.feet().distance(end.unwrap()) < 0.01, height, seconds);
                check!(it, (it.feet().y - height).abs() < 0.002 && it.feet().x > 2.2 && !it.mover.is_crouched());
            }
        }
    }
}

#[test]
fn nothing_is_climbed_with_climbing_off_or_the_stick_elsewhere_or_the_ledge_too_far() {
    for mut it in climbers() {
        it.wall(1.6);
        for (climbs, x, stick) in
            [(false, 1.5, Vec3::X), (true, 1.5, heading(60.0)), (true, 1.5, Vec3::ZERO), (true, 0.8, Vec3::X * 0.21)]
        {
            it.rules.climb.climbs = climbs;
            it.stand_at(v(x, 0.0, 0.0));
            it.jump(stick);
            it.push(if x < 1.0 { Vec3::ZERO } else { stick }, 1.2);
            check!(it, it.actions.is_empty() && it.feet().y.abs() < 0.002, climbs, x, stick);
        }
    }
}

#[test]
fn a_top_that_is_too_steep_or_too_shallow_is_no_ledge() {
    for mut it in climbers() {
        it.block(v(2.0, 0.0, -6.0), v(2.08, 1.8, -3.0));
        for (z, degrees) in [(0.0, 30.0), (4.0, 40.0_f32)] {
            let turn = Quat::from_rotation_z(degrees.to_radians());
            it.turned_block(v(0.0, -0.3, -1.5), v(3.0, 0.0, 1.5), v(2.0, 1.8, z), turn);
        }
        for (z, is_ledge) in [(-4.5, false), (0.0, true), (4.0, false)] {
            it.stand_at(v(1.5, 0.0, z));
            it.jump(Vec3::X);
            it.push_until(Vec3::X, 1.5, Climber::is_standing);
            check!(it, (it.feet().y > 1.7) == is_ledge, z, it.actions);
        }
    }
}

#[test]
fn a_low_roof_leaves_it_hanging_and_a_higher_one_crouched() {
    for (room, gets_up) in [(0.9, false), (1.3, true)] {
        for mut it in climbers() {
            it.wall(3.0);
            it.block(v(2.0, 3.0 + room, -8.0), v(12.0, 6.0, 8.0));
            it.stand_at(v(1.5, 0.0, 0.0));
            it.jump(Vec3::X);
            it.push(Vec3::X, 2.0);
            if gets_up {
                check!(it, it.is_standing() && it.mover.is_crouched() && (it.feet().y - 3.0).abs() < 0.002);
            } else {
                it.jump(Vec3::X);
                it.push(Vec3::X, 1.0);
                check!(it, it.actions == [Hanging] && (it.feet().y - 1.0).abs() < 0.01, it.actions);
            }
        }
    }
}

#[test]
fn slats_or_a_beam_in_the_way_refuse_the_whole_move() {
    let slats = (-20..20).map(|it| [v(2.15, 1.6, it as f32 * 0.4), v(2.17, 5.0, it as f32 * 0.4 + 0.02)]).collect();
    let beam = |x: f32, y: f32| vec![[v(x, y, -8.0), v(x + 0.05, y + 0.05, 8.0)]];
    for blocks in [slats, beam(1.9, 2.3), beam(1.7, 2.2)] {
        for mut it in climbers() {
            it.wall(1.6);
            blocks.iter().for_each(|&[mins, maxs]| it.block(mins, maxs));
            it.stand_at(v(1.6, 0.0, 0.2));
            it.jump(Vec3::X);
            it.push(Vec3::X, 1.5);
            check!(it, it.actions.is_empty() && it.feet().y.abs() < 0.002, blocks[0], it.actions);
        }
    }
}

#[test]
fn a_corner_and_a_thin_wall_are_stood_on_well_inside_their_edges() {
    for mut it in climbers() {
        it.block(v(2.0, 0.0, 2.0), v(4.0, 1.6, 4.0));
        it.block(v(2.0, 0.0, -6.0), v(2.25, 1.6, -2.0));
        it.stand_at(v(1.6, 0.0, 1.6));
        it.jump(heading(45.0));
        it.push(Vec3::ZERO, 1.5);
        check!(it, it.is_standing() && (it.feet().y - 1.6).abs() < 0.002 && it.feet().x.min(it.feet().z) > 2.1);
        it.stand_at(v(1.5, 0.0, -4.0));
        it.jump(Vec3::X);
        it.push(Vec3::ZERO, 1.5);
        check!(it, it.is_standing() && (it.feet().y - 1.6).abs() < 0.002 && (2.05..2.2).contains(&it.feet().x));
    }
}

#[test]
fn bevels_plinths_eaves_and_a_leaning_face_are_climbed() {
    let profiles: [&[(f32, f32)]; 4] = [
        &[(2.0, 0.0), (2.0, 1.5), (2.12, 1.62)],
        &[(1.8, 0.0), (1.8, 0.3), (2.0, 0.31), (2.0, 1.62)],
        &[(2.4, 0.0), (2.4, 1.45), (2.0, 1.45), (2.0, 1.62)],
        &[(1.7, 0.0), (2.2, 1.62)],
    ];
    for profile in profiles {
        for mut it in climbers() {
            let profile = [profile, &[(6.0, 1.62), (6.0, 0.0)]].concat();
            let corners = profile.iter().flat_map(|&(x, y)| [v(x, y, -4.0), v(x, y, 4.0)]).collect();
            let faces = (0..profile.len() as u32 - 1)
                .flat_map(|it| [[0, 1, 2], [1, 3, 2]].map(|face| face.map(|at| at + 2 * it)));
            it.fixed(SharedShape::trimesh(corners, faces.collect()).unwrap(), Pose::IDENTITY);
            it.stand_at(v(1.0, 0.0, 0.0));
            it.push(Vec3::X, 0.3);
            it.jump(Vec3::X);
            it.push(Vec3::ZERO, 1.2);
            check!(it, it.actions == [Mantling] && (it.feet().y - 1.62).abs() < 0.002, profile);
        }
    }
}

#[test]
fn the_side_of_a_ramp_is_mantled_from_right_against_it() {
    for degrees in [15.0_f32, 27.0, 33.0] {
        for mut it in climbers() {
            let tilt = Quat::from_rotation_x(degrees.to_radians());
            it.turned_block(v(0.0, -4.0, -4.0), v(3.0, 0.0, 4.0), v(2.0, 1.2, 0.0), tilt);
            it.stand_at(v(1.7, 0.0, 0.0));
            it.jump(Vec3::X);
            it.push(Vec3::ZERO, 1.2);
            check!(it, it.actions == [Mantling] && it.is_standing() && it.feet().y > 1.0, degrees, it.actions);
        }
    }
}

#[test]
fn degenerate_doubled_and_inside_out_triangles_change_nothing() {
    for variant in variants() {
        let ends = [false, true].map(|is_spoiled| {
            let mut it = Climber::on(Stage::with_floor(variant));
            let (corners, mut faces) = rapier3d::prelude::Cuboid::new(v(2.0, 1.5, 4.0)).to_trimesh();
            if is_spoiled {
                let flipped: Vec<_> = faces.iter().map(|&[a, b, c]| [a, c, b]).collect();
                let slivers: Vec<_> = faces.iter().map(|&[a, b, _]| [a, b, b]).collect();
                faces = [&flipped[..], &slivers, &faces[..5], &flipped].concat();
            }
            it.fixed(SharedShape::trimesh(corners, faces).unwrap(), Pose::translation(4.0, 1.5, 0.0));
            it.stand_at(v(1.5, 0.0, 0.0));
            it.jump(Vec3::X);
            it.push_until(Vec3::X, 0.6, |it| it.action().is_some());
            it.push(Vec3::Z, 1.0);
            it.jump(Vec3::ZERO);
            it.push(Vec3::ZERO, 1.2);
            check!(it, it.actions == [Hanging, Mantling] && it.is_standing(), it.actions);
            it.feet()
        });
        assert!(ends[0].distance(ends[1]) < 0.002, "{ends:?}");
    }
}

#[test]
fn at_a_run_a_thin_obstacle_is_vaulted_and_the_speed_kept() {
    for (height, depth) in [(0.6, 0.3), (1.0, 0.02), (1.29, 0.5)] {
        for mut it in climbers() {
            it.block(v(2.0, 0.0, -8.0), v(2.0 + depth, height, 8.0));
            for (degrees, press_x) in [(0.0, 0.9), (0.0, 1.4), (35.0, 1.1)] {
                it.stand_at(v(-1.0, 0.0, -2.0));
                it.push_until(heading(degrees), 1.0, |it| it.feet().x > press_x);
                let from = it.feet();
                it.jump(heading(degrees));
                let seconds = it.push_until(heading(degrees), 1.5, Climber::is_standing) + it.variant.dt;
                let speed_m_per_s = it.feet().distance(from) / seconds;
                check!(it, it.actions == [Vaulting] && it.feet().x > 2.3 + depth, height, degrees, it.actions);
                check!(it, speed_m_per_s >= 4.0 && it.feet().y.abs() < 0.002, height, press_x, speed_m_per_s);
            }
        }
    }
}

#[test]
fn what_is_thick_or_has_a_cliff_behind_it_is_mantled_even_at_a_run() {
    for variant in variants() {
        for far_x in [5.0, 2.4] {
            let mut it = Climber::on(Stage::empty(variant));
            it.block(v(-9.0, -1.0, -8.0), v(far_x, 0.0, 8.0));
            it.block(v(2.0, 0.0, -8.0), v(far_x, 1.0, 8.0));
            it.stand_at(v(-1.0, 0.0, 0.0));
            it.push_until(Vec3::X, 1.0, |it| it.feet().x > 1.1);
            it.jump(Vec3::X);
            it.push(Vec3::ZERO, 1.0);
            check!(it, it.actions == [Mantling] && (it.feet().y - 1.0).abs() < 0.002, far_x);
        }
    }
}

#[test]
fn a_jump_that_falls_short_is_saved_and_one_that_would_clear_is_left_alone() {
    for variant in variants() {
        for (gap, actions) in [(2.5, &[][..]), (4.2, &[Mantling]), (4.95, &[Hanging, Mantling])] {
            let mut it = Climber::on(Stage::empty(variant));
            it.block(v(-9.0, -9.0, -8.0), v(0.0, 0.0, 8.0));
            it.block(v(gap, -9.0, -8.0), v(20.0, 0.0, 8.0));
            it.stand_at(Vec3::ZERO);
            it.jump(Vec3::X);
            it.push_until(Vec3::X, 3.0, Climber::is_standing);
            check!(it, it.actions == actions && it.feet().x > gap && it.feet().y.abs() < 0.002, gap, it.actions);
        }
    }
}

#[test]
fn stairs_are_jumped_up_and_never_mantled() {
    for mut it in climbers() {
        (0..20)
            .for_each(|step| it.block(v(2.0 + step as f32 * 0.3, 0.0, -2.0), v(30.0, 0.25 * (step + 1) as f32, 2.0)));
        it.stand_at(v(1.5, 0.0, 0.0));
        for _ in 0..4 {
            it.jump(Vec3::X);
            it.push(Vec3::X, 0.6);
        }
        check!(it, it.actions.is_empty() && it.feet().y > 3.0, it.actions);
    }
}

#[test]
fn a_mantle_is_broken_off_by_a_knock_a_press_or_something_that_gets_in_the_way() {
    for mut it in climbers() {
        it.wall(2.0);
        let lid = it.kinematic(v(2.5, 9.0, 0.0), v(2.0, 0.1, 2.0));
        for cause in ["knock", "crouch", "stick", "lets go", "lid"] {
            it.stand_at(v(1.5, 0.0, 0.0));
            it.jump(Vec3::X);
            it.push(Vec3::X, 0.1);
            let shove = it.variant.frame.rotation * Vec3::NEG_X * 5.0;
            match cause {
                "knock" => it.mover.knock(shove),
                "crouch" => it.step(Vec3::X, |command| command.walk.crouch = true),
                "stick" => it.step(Vec3::NEG_X, |_| {}),
                "lets go" => it.step(Vec3::X, |command| command.lets_go = true),
                _ => {
                    let pose = it.variant.frame * Pose::translation(2.5, 2.8, 0.0);
                    it.world.bodies[lid].set_position(pose, true);
                }
            }
            it.push(Vec3::X, 1.5);
            check!(it, it.is_standing() && it.feet().y.abs() < 0.002, cause, it.actions);
        }
    }
}

#[test]
fn from_cover_a_thin_wall_is_vaulted_and_a_thick_one_mantled_if_the_stick_points_at_it() {
    for (depth, stick, end_y) in [(0.4, Vec3::X, 0.0), (4.0, Vec3::X, 1.1), (4.0, Vec3::ZERO, 0.0)] {
        for mut it in climbers() {
            it.block(v(2.0, 0.0, -3.0), v(2.0 + depth, 1.1, 3.0));
            it.stand_at(v(1.0, 0.0, 0.0));
            it.step(Vec3::ZERO, |command| command.toggle_cover = true);
            it.push(Vec3::ZERO, 0.5);
            it.jump(stick);
            let is_vaulting = it.movement.cover_state().is_some_and(|state| state.posture == Posture::Vaulting);
            check!(it, is_vaulting == (depth < 1.0) && it.action().is_some() == (end_y > 0.0), depth, stick);
            for _ in it.ticks(1.5) {
                // Low cover has a capsule of its own, which `step` does not know.
                let Climber { stage, movement, rules, .. } = &mut it;
                movement.step(&stage.world, &mut stage.mover, rules, Default::default(), stage.variant.dt);
            }
            check!(it, (it.feet().y - end_y).abs() < 0.002, depth, stick);
        }
    }
}

#[test]
fn lengths_scale_with_the_body() {
    for scale in [0.5, 1.5] {
        for (height, actions) in [(1.9, &[Mantling][..]), (3.0, &[Hanging, Mantling]), (3.6, &[])] {
            for mut it in climbers().step_by(3) {
                let body = &mut it.rules.mover;
                for length in
                    [&mut body.height_m, &mut body.crouch_height_m, &mut body.radius_m, &mut body.jump_height_m]
                {
                    *length *= scale;
                }
                it.wall(height * scale);
                it.stand_at(v(2.0 - 0.5 * scale, 0.0, 0.0));
                it.jump(Vec3::X);
                it.push_until(Vec3::X, 3.0, Climber::is_standing);
                check!(it, it.actions == actions, scale, height, it.actions);
            }
        }
    }
}

#[test]
fn the_manuals_chart_holds() {
    let top_m = 5.0;
    for (gap_m, speed_m_per_s, rise_m, is_crossed) in [
        (0.0, 5.0, 3.2, true),
        (3.4, 5.0, 0.0, true),
        (4.6, 5.0, 0.0, true),
        (7.3, 8.0, 0.0, true),
        (10.0, 8.0, 0.0, false),
    ] {
        for mut it in climbers() {
            it.block(v(-9.0, 0.0, -2.0), v(-4.0, top_m, 2.0));
            it.block(v(gap_m - 4.0, 0.0, -2.0), v(9.0, top_m + rise_m, 2.0));
            it.stand_at(v(-8.5, top_m, 0.0));
            let mut has_jumped = false;
            for _ in it.ticks(3.0) {
                // What cannot be crossed is tried from as late as a jump counts.
                let jumps = !has_jumped && it.feet().x > if is_crossed { -4.35 } else { -3.4 };
                let stick = if it.feet().x < gap_m - 2.0 { Vec3::X } else { Vec3::ZERO };
                has_jumped |= jumps;
                it.step(stick, |command| {
                    (command.walk.jump, command.walk.velocity) = (jumps, command.stick * speed_m_per_s);
                });
            }
            check!(it, (it.feet().x > gap_m - 4.0 && it.feet().y > top_m + rise_m - 0.01) == is_crossed, gap_m);
        }
    }
}
