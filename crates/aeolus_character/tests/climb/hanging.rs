//! Along a ledge, from one to another, and off it.

use crate::check;
use crate::climber::*;
use crate::stage::*;
use aeolus_character::ClimbAction::{Hanging, Leaping, Lowering, Mantling};
use aeolus_core::Portable;
use glam::{Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, Pose, SharedShape};

/// Holds the stick to the right, and asserts that the body never slows to under half its speed.
#[track_caller]
fn shimmy_without_a_stall(it: &mut Climber, seconds: f32) {
    it.push(Vec3::Z, 0.2);
    for _ in 0..(seconds / 0.2) as u32 {
        let from = it.feet();
        it.push(Vec3::Z, 0.2);
        check!(it, it.actions == [Hanging] && it.feet().distance(from) > 0.15, from, it.state());
    }
}

#[test]
fn a_shimmy_goes_at_its_speed_and_stops_with_both_hands_on_the_ledge() {
    for mut it in climbers() {
        it.block(v(2.0, 0.0, -9.0), v(5.0, 8.0, 9.0));
        it.block(v(1.85, 2.8, -3.0), v(2.0, 3.0, 3.0));
        it.hang_from(v(1.5, 1.1, 0.0));
        it.push(Vec3::NEG_Z, 0.3);
        let from = it.feet();
        it.push(Vec3::NEG_Z, 1.0);
        check!(it, (it.feet() - from).distance(Vec3::NEG_Z * 1.5) < 0.03, from);
        for (stick, end_z) in [(Vec3::NEG_Z, -3.0), (Vec3::Z, 3.0)] {
            it.push(stick, 5.0);
            let (hands, at_rest) = (it.state().unwrap().hands, it.feet());
            let is_on = |hand: &Vec3| hand.z.abs() <= 3.0 && hand.with_z(0.0).distance(v(1.85, 3.0, 0.0)) < 0.005;
            check!(it, hands.iter().all(is_on) && hands[1].z - hands[0].z > 0.35, hands);
            it.push(stick, 0.3);
            check!(it, (it.feet().z - end_z).abs() < 0.3 && it.feet().distance(at_rest) < 1e-3);
        }
    }
}

#[test]
fn steps_seams_ribs_a_curve_and_a_slope_do_not_stall_a_shimmy() {
    let scenes: [fn(&mut Climber); 5] = [
        |it| (-1..9).for_each(|z| it.block(v(2.0, 0.0, z as f32), v(4.0, 3.0 + 0.05 * (z % 3) as f32, z as f32 + 1.0))),
        |it| {
            (-1..9).for_each(|z| {
                it.block(v(2.0 + 0.05 * (z % 2) as f32, 0.0, z as f32 - 0.4), v(4.0, 3.0, z as f32 + 0.54))
            })
        },
        |it| {
            it.wall(3.0);
            (1..6).for_each(|z| it.block(v(1.9, 0.0, z as f32), v(2.0, 2.7, z as f32 + 0.3)));
        },
        |it| it.fixed(SharedShape::cylinder(1.5, 1.5), Pose::translation(3.5, 1.5, 0.0)),
        |it| it.turned_block(v(0.0, -6.0, -1.0), v(3.0, 0.0, 9.0), v(2.0, 3.0, 0.0), Quat::from_rotation_x(-0.35)),
    ];
    for build in scenes {
        for mut it in climbers() {
            build(&mut it);
            it.hang_from(v(1.5, 1.1, 0.0));
            shimmy_without_a_stall(&mut it, 4.0);
        }
    }
}

#[test]
fn one_push_goes_round_every_corner_whatever_the_camera_does() {
    for follows in [false, true] {
        for mut it in climbers() {
            it.block(v(2.0, 0.0, -1.0), v(6.0, 3.0, 1.0));
            it.block(v(4.0, 0.0, 1.0), v(4.2, 3.0, 3.0));
            it.hang_from(v(1.5, 1.1, 0.0));
            let (mut turned_radians, mut normal) = (0.0, Vec3::NEG_X);
            for _ in it.ticks(20.0) {
                let view = it.view;
                it.step(view.cross(Vec3::Y), |_| {});
                let now = it.state().unwrap().normal;
                turned_radians += normal.cross(now).y.portable_atan2(normal.dot(now)).abs();
                normal = now;
                it.view = if follows { view.rotate_towards(-now, 3.0 * it.variant.dt) } else { view };
                if turned_radians > 12.0 {
                    break;
                }
            }
            // Four corners of the block, two where the thin wall meets it, and round the end of that.
            check!(it, turned_radians > 12.0 && normal.distance(Vec3::NEG_X) < 0.01, turned_radians);
        }
    }
}

#[test]
fn with_no_room_a_jump_leaps_to_a_ledge_above_or_aside_if_that_is_near_enough() {
    for (offset, stick, is_made) in [
        (v(0.0, 1.5, 0.0), Vec3::ZERO, true),
        (v(0.0, 1.7, 0.0), Vec3::ZERO, false),
        (v(0.0, 0.0, 4.0), Vec3::Z, true),
        (v(0.0, 0.5, -3.2), Vec3::NEG_Z, true),
        (v(0.0, 0.0, 4.4), Vec3::Z, false),
    ] {
        for mut it in climbers() {
            it.wall(9.0);
            for at in [Vec3::ZERO, offset] {
                it.block(v(1.88, 2.9, -1.0) + at, v(2.0, 3.0, 1.0) + at);
            }
            it.hang_from(v(1.5, 1.1, 0.0));
            it.push(stick, 1.0);
            it.jump(stick);
            it.push(Vec3::ZERO, 1.0);
            let hands = it.state().unwrap().hands.map(|hand| hand - if is_made { offset } else { Vec3::ZERO });
            check!(it, it.actions.contains(&Leaping) == is_made, offset, it.actions);
            check!(it, hands.iter().all(|hand| (hand.y - 3.0).abs() < 0.005 && hand.z.abs() <= 1.0), offset, hands);
        }
    }
}

#[test]
fn one_who_drops_does_not_catch_the_same_ledge_but_may_catch_a_lower_one() {
    for mut it in climbers() {
        for [low_y, high_y] in [[0.0, 4.0], [4.3, 8.0], [8.3, 20.0]] {
            it.block(v(2.0, low_y, -4.0), v(5.0, high_y, 4.0));
        }
        it.hang_from(v(1.5, 6.1, 0.0));
        it.step(Vec3::X, |command| command.walk.crouch = true);
        check!(it, it.action().is_none());
        it.push(Vec3::X, 1.5);
        check!(it, it.action() == Some(Hanging) && (it.feet().y - 2.0).abs() < 0.01);
        for _ in it.ticks(1.0) {
            it.step(Vec3::X, |command| command.lets_go = true);
            check!(it, it.action().is_none());
        }
        check!(it, it.is_standing());
    }
}

#[test]
fn a_jump_with_the_stick_away_leaves_the_wall() {
    for mut it in climbers() {
        it.wall(3.0);
        it.hang_from(v(1.5, 1.1, 0.0));
        it.jump(Vec3::NEG_X);
        it.push(Vec3::ZERO, 0.25);
        check!(it, it.action().is_none() && it.feet().y > 1.5 && it.feet().x < 1.0);
    }
}

#[test]
fn creeping_off_a_high_edge_lowers_into_a_hang_and_running_off_falls() {
    for (height, push, crouches, hangs) in
        [(4.0, 0.4, false, true), (4.0, 1.0, true, true), (4.0, 1.0, false, false), (1.5, 0.4, false, false)]
    {
        for mut it in climbers() {
            it.wall(height);
            it.view = Vec3::NEG_X;
            it.crouches = crouches;
            it.stand_at(v(3.0, height, 0.0));
            for _ in it.ticks(2.5) {
                // The camera comes round to face the wall, and the stick stays forward.
                it.view = if it.action().is_some() { Quat::from_rotation_y(0.02) * it.view } else { it.view };
                it.step(it.view * push, |_| {});
            }
            let expected = if hangs { &[Lowering, Hanging][..] } else { &[] };
            check!(it, it.actions == expected && (it.feet().y > 1.0) == hangs, height, push, it.actions);
        }
    }
}

#[test]
fn a_ledge_on_a_lift_or_a_swinging_beam_is_ridden_within_a_centimetre() {
    let motions: [fn(f32) -> (Vec3, Quat); 3] = [
        |s| (v(1.5 * (1.0 - s.portable_cos()), 2.0 - 2.0 * (1.3 * s).portable_cos(), s * s), Quat::IDENTITY),
        |s| (Vec3::ZERO, Quat::from_rotation_y(0.3 * s * s)),
        |s| {
            (Vec3::Z * (1.0 - (2.0 * s).portable_cos()), Quat::from_rotation_x(0.15 * (1.0 - (2.0 * s).portable_cos())))
        },
    ];
    for motion in motions {
        for mut it in climbers() {
            let beam = it.kinematic(v(3.0, 3.8, 0.0), v(1.0, 0.2, 3.0));
            it.hang_from(v(1.5, 2.1, 0.5));
            let mut time_s = 0.0;
            let mut go_on = |it: &mut Climber, stick: Vec3, jump: bool| {
                time_s += it.variant.dt;
                let (offset, turn) = motion(time_s);
                it.move_body(beam, v(3.0, 3.8, 0.0) + offset, turn);
                it.step(stick, |command| command.walk.jump = jump);
                move |point: Vec3| turn.inverse() * (point - offset - v(3.0, 3.8, 0.0))
            };
            for _ in it.ticks(2.0) {
                let on_beam = go_on(&mut it, Vec3::ZERO, false);
                let state = it.state().unwrap();
                let middle = state.hands[0].midpoint(state.hands[1]);
                let body = middle - Vec3::Y * 2.0 + state.normal * 0.32;
                check!(it, on_beam(middle).distance(v(-1.0, 0.2, 0.5)) < 0.01, on_beam(middle));
                check!(it, it.feet().distance(body) < 0.01, body);
            }
            for tick in it.ticks(1.0) {
                let _ = go_on(&mut it, Vec3::ZERO, tick == 0);
            }
            check!(it, it.actions == [Hanging, Mantling] && it.is_standing() && it.mover.carrier().is_some());
        }
    }
}

#[test]
fn a_crate_is_hung_from_until_it_is_destroyed() {
    for mut it in climbers() {
        let crate_ = it.dynamic(v(3.5, 1.5, 0.0), ColliderBuilder::cuboid(1.5, 1.5, 1.5).mass(300.0));
        it.push(Vec3::ZERO, 0.3);
        it.hang_from(v(1.5, 1.1, 0.0));
        it.world.remove_body(crate_);
        it.push(Vec3::X, 0.1);
        check!(it, it.action().is_none() && it.velocity().y < -1.0);
    }
}

#[test]
fn a_lift_that_lowers_one_on_to_the_floor_lets_go() {
    for mut it in climbers() {
        let lift = it.kinematic(v(3.0, 2.9, 0.0), v(1.0, 0.1, 3.0));
        it.hang_from(v(1.5, 1.1, 0.0));
        for tick in it.ticks(1.2) {
            let y = 2.9 - 2.0 * tick as f32 * it.variant.dt;
            it.move_body(lift, v(3.0, y, 0.0), Quat::IDENTITY);
            it.step(Vec3::ZERO, |_| {});
        }
        check!(it, it.is_standing() && it.feet().y.abs() < 0.002);
    }
}
