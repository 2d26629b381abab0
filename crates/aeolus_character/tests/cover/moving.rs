//! In cover: along it, round it, over it and out of it.

use crate::check;
use crate::player::*;
use crate::stage::*;
use aeolus_character::CoverHeight::{High, Low};
use aeolus_character::{Cover, CoverCommand, Movement, Posture};
use glam::{Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, Pose, SharedShape};

/// Holds `stick`, and checks on every tick that the player keeps moving at a steady `gap` from the wall.
fn slide_steadily(player: &mut Player, stick: Vec3, seconds: f32, gap: impl Fn(Vec3) -> f32) {
    player.push(stick, 0.4);
    for _ in player.ticks(seconds) {
        player.step(stick, |_| {});
        check!(player, player.is_hidden() && player.state().unwrap().edge.is_none(), player.state());
        check!(
            player,
            (2.3..2.75).contains(&player.level_speed()) && (gap(player.feet()) - 0.36).abs() < 0.03,
            gap(player.feet())
        );
    }
}

#[test]
fn the_slide_in_is_quick_and_ducks_under_the_top() {
    for (top, height) in [(0.9, 0.86), (1.0, 0.96), (1.5, 1.1), (2.0, 1.8)] {
        for mut player in players() {
            player.wall(2.4, top, 3.0);
            player.stand_at(Vec3::ZERO);
            player.step(Vec3::ZERO, |command| command.toggle_cover = true);
            check!(player, player.state().unwrap().posture == Posture::Sliding);
            player.push(Vec3::ZERO, 0.35);
            check!(player, player.is_hidden() && (player.height() - height).abs() < 0.005, player.height());
            let rest = player.feet();
            player.push(Vec3::X, 2.0);
            check!(player, player.feet().distance(rest) < 1e-3 && rest.distance(Vec3::X * 2.04) < 0.005);
            check!(player, !player.is_open(v(9.0, height - 0.001, 0.29), Vec3::NEG_X, 6.9));
        }
    }
}

#[test]
fn it_slides_along_twenty_boxes_with_or_without_seams() {
    for seam in [0.0, 0.05] {
        for mut player in players() {
            (0..20).for_each(|index| {
                player.block(v(1.0, 0.0, index as f32 - 0.5), v(2.0, 1.0, index as f32 + 0.5 - seam))
            });
            player.take_cover_from(Vec3::ZERO);
            slide_steadily(&mut player, Vec3::Z, 7.0, |feet| 1.0 - feet.x);
        }
    }
}

#[test]
fn it_slides_round_the_outside_and_the_inside_of_a_curve() {
    for mut player in players() {
        player.fixed(SharedShape::cylinder(3.0, 2.0), Pose::translation(3.0, 0.0, 0.0));
        player.take_cover_from(Vec3::ZERO);
        slide_steadily(&mut player, Vec3::Z, 8.0, |feet| feet.with_y(0.0).distance(Vec3::X * 3.0) - 1.99);
    }
    for mut player in players() {
        for piece in 0..36 {
            player.turned_block(
                v(4.0, 0.0, -0.4),
                v(4.3, 1.2, 0.4),
                Vec3::NEG_X * 3.0,
                Quat::from_rotation_y((piece as f32 * 10.0).to_radians()),
            );
        }
        player.take_cover_from(Vec3::ZERO);
        slide_steadily(&mut player, Vec3::NEG_Z, 10.0, |feet| 4.0 - feet.distance(Vec3::NEG_X * 3.0));
    }
}

#[test]
fn it_slides_up_a_ramp_and_back_down() {
    for mut player in players() {
        player.slope(v(3.0, 0.0, 0.0), 25.0, 30.0);
        player.block(v(-5.0, 0.0, 1.0), v(30.0, 20.0, 1.4));
        player.take_cover_from(Vec3::ZERO);
        for stick in [Vec3::X, Vec3::NEG_X] {
            slide_steadily(&mut player, stick, 3.0, |feet| 1.0 - feet.z);
            check!(player, player.mover.is_grounded() && (player.feet().y > 2.0) == (stick == Vec3::X));
        }
    }
}

#[test]
fn it_stops_at_the_end_of_the_wall_and_at_a_drop() {
    for (floor_end, wall_end) in [(9.0, 3.0), (3.0, 9.0)] {
        for (variant, stick) in
            variants().into_iter().zip([Vec3::Z, v(0.7, 0.0, 0.7), v(-0.3, 0.0, 0.9)].into_iter().cycle())
        {
            let mut player = Player::on(Stage::empty(variant));
            player.block(v(-9.0, -1.0, -9.0), v(9.0, 0.0, floor_end));
            player.block(v(1.0, -3.0, -9.0), v(3.0, 1.0, wall_end));
            player.take_cover_from(Vec3::ZERO);
            player.push(stick, 2.5);
            let rest = player.feet();
            player.push(stick, 1.0);
            check!(
                player,
                player.is_hidden() && (2.62..2.71).contains(&rest.z) && player.feet().distance(rest) < 1e-4,
                stick
            );
            check!(player, player.state().unwrap().edge.is_some_and(|edge| edge.z > 0.99), player.state());
            player.push(Vec3::NEG_Z, 0.3);
            check!(player, player.state().unwrap().edge.is_none());
        }
    }
}

#[test]
fn it_stands_up_where_a_low_wall_turns_high_and_never_shows_over_the_top() {
    for mut player in players() {
        player.wall(1.0, 1.0, 9.0);
        player.block(v(1.0, 0.0, 2.0), v(1.4, 2.5, 9.0));
        player.take_cover_from(Vec3::ZERO);
        for (stick, height) in [(Vec3::Z, High), (Vec3::NEG_Z, Low)] {
            for _ in player.ticks(1.6) {
                player.step(stick, |_| {});
                check!(player, player.feet().z > 2.28 || player.height() < 1.0);
            }
            check!(
                player,
                player.state().unwrap().spot.height == height && player.mover.is_crouched() == (height == Low)
            );
        }
    }
}

#[test]
fn aiming_rises_or_leans_out_and_the_shot_clears_the_cover() {
    for (top, at_edge, is_clear) in [(1.0, false, true), (1.7, false, true), (2.5, true, true), (2.5, false, false)] {
        for mut player in players() {
            player.wall(1.0, top, 2.0);
            player.take_cover_from(Vec3::Z * if at_edge { 2.0 } else { 0.0 });
            let rest = player.feet();
            let has_a_shot = |player: &Player| {
                let muzzle = player
                    .variant
                    .frame
                    .inverse_transform_point(player.movement.muzzle(&player.mover, &player.settings));
                [-0.2, 0.0, 0.2].into_iter().all(|aside| player.is_open(muzzle, v(1.0, 0.0, aside).normalize(), 20.0))
            };
            check!(player, !has_a_shot(&player) && player.moves().can_lean == at_edge);
            player.aims = true;
            player.push(Vec3::ZERO, 0.3);
            check!(
                player,
                has_a_shot(&player) == is_clear && (player.state().unwrap().posture == Posture::Aiming) == is_clear,
                top
            );
            player.aims = false;
            player.push(Vec3::ZERO, 0.3);
            check!(player, player.is_hidden() && !has_a_shot(&player) && player.feet().distance(rest) < 0.04, rest);
        }
    }
}

#[test]
fn from_just_past_the_end_of_a_wall_cover_is_taken_at_that_end() {
    for past_m in [0.01, 0.3] {
        for mut player in players() {
            player.wall(1.0, 2.5, 2.0);
            player.take_cover_from(Vec3::Z * (2.0 + past_m));
            check!(player, player.feet().z > 1.6 && player.moves().can_lean, past_m);
        }
    }
}

#[test]
fn a_vault_goes_over_and_never_into_the_cover() {
    for (top, thickness) in [(0.9, 0.1), (1.2, 1.0), (1.75, 0.4)] {
        for mut player in players() {
            player.block(v(1.0, 0.0, -3.0), v(1.0 + thickness, top, 3.0));
            player.take_cover_from(Vec3::ZERO);
            check!(player, player.moves().vault.is_some());
            player.step(Vec3::ZERO, |command| command.walk.jump = true);
            let mut seconds = 0.0;
            while player.state().is_some() {
                check!(
                    player,
                    player.state().unwrap().posture == Posture::Vaulting
                        && player.penetration() < 0.03
                        && player.velocity().length() < 10.0
                );
                player.step(Vec3::ZERO, |_| {});
                seconds += player.variant.dt;
            }
            check!(player, player.feet().x > 1.3 + thickness && player.feet().y < 0.001 && seconds < 1.0, seconds);
        }
    }
}

#[test]
fn a_vault_is_refused_when_the_way_or_the_far_side_is_blocked() {
    let obstacles = [
        (v(1.7, 0.0, -3.0), v(2.5, 3.0, 3.0)),
        (v(1.4, 0.0, -3.0), v(4.0, 1.0, 3.0)),
        (v(-3.0, 1.9, -3.0), v(4.0, 2.2, 3.0)),
        (v(1.0, 0.0, -3.0), v(1.4, 2.0, 3.0)),
    ];
    for (mins, maxs) in obstacles {
        for mut player in players() {
            player.wall(1.0, 1.0, 3.0);
            player.block(mins, maxs);
            player.take_cover_from(Vec3::ZERO);
            player.step(Vec3::ZERO, |command| command.walk.jump = true);
            player.push(Vec3::ZERO, 0.3);
            check!(player, player.moves().vault.is_none() && player.is_hidden() && player.feet().y < 0.001, mins);
        }
    }
}

#[test]
fn a_hump_on_the_top_is_vaulted_only_up_to_the_set_height() {
    for (hump_m, is_vaulted) in [(0.35, false), (0.8, true)] {
        for mut player in players() {
            player.rules.vault_hump_m = hump_m;
            player.block(v(1.0, 0.0, -3.0), v(2.0, 1.0, 3.0));
            player.block(v(1.5, 1.0, -3.0), v(1.9, 1.6, 3.0));
            player.take_cover_from(Vec3::ZERO);
            player.step(Vec3::ZERO, |command| command.walk.jump = true);
            player.push(Vec3::ZERO, 1.5);
            check!(player, (player.feet().x > 2.0) == is_vaulted, hump_m);
        }
    }
}

#[test]
fn a_new_push_or_the_button_turns_an_outside_corner() {
    for by_button in [false, true] {
        for mut player in players() {
            player.block(v(1.0, 0.0, -3.0), v(5.0, 1.2, 1.0));
            player.take_cover_from(Vec3::ZERO);
            player.push(Vec3::Z, 1.0);
            check!(player, player.moves().corner.is_some() && player.moves().dash.is_none());
            let stick = if by_button { Vec3::Z } else { v(0.7, 0.0, 0.7) };
            player.step(stick, |command| command.dash = by_button);
            for _ in player.ticks(1.2) {
                player.step(stick, |_| {});
                check!(player, player.state().is_some() && player.is_free());
            }
            check!(
                player,
                player.state().unwrap().spot.normal.z > 0.999
                    && player.feet().x > 2.0
                    && (player.feet().z - 1.36).abs() < 0.01
            );
        }
    }
}

#[test]
fn a_held_stick_turns_an_inside_corner() {
    for degrees in [45.0_f32, 70.0, 90.0, 110.0] {
        for mut player in players() {
            player.wall(1.0, 2.5, 9.0);
            let turn = Quat::from_rotation_y(-degrees.to_radians());
            player.turned_block(v(0.0, 0.0, 0.0), v(0.4, 1.1, 9.0), v(1.0, 0.0, 2.5), turn);
            player.take_cover_from(Vec3::ZERO);
            for _ in player.ticks(2.5) {
                player.step(Vec3::Z, |_| {});
                check!(player, player.state().is_some(), degrees);
            }
            let spot = player.state().unwrap().spot;
            check!(
                player,
                spot.normal.dot(turn * Vec3::NEG_X) > 0.999 && spot.height == Low && player.level_speed() > 2.3,
                degrees,
                spot
            );
        }
    }
}

#[test]
fn it_dashes_across_a_gap_but_not_a_pit_or_too_far() {
    for (gap, set_back, has_pit, dashes) in [
        (1.0, 0.0, false, true),
        (3.4, 0.4, false, true),
        (2.0, -0.3, false, true),
        (4.0, 0.0, false, false),
        (2.0, 0.0, true, false),
    ] {
        for variant in variants() {
            let mut player = Player::on(Stage::empty(variant));
            player.block(v(-9.0, -1.0, -9.0), v(9.0, 0.0, 1.6));
            player.block(v(-9.0, -1.0, if has_pit { 2.6 } else { 1.6 }), v(9.0, 0.0, 19.0));
            player.block(v(1.0, 0.0, -3.0), v(1.4, 1.0, 1.0));
            player.block(v(1.0 + set_back, 0.0, 1.0 + gap), v(1.4 + set_back, 2.0, 9.0));
            player.take_cover_from(Vec3::ZERO);
            player.push(Vec3::Z, 1.0);
            check!(player, player.moves().dash.is_some() == dashes, gap);
            player.step(Vec3::Z, |command| command.dash = true);
            player.push(Vec3::ZERO, 0.8);
            check!(player, player.is_hidden() && (player.state().unwrap().spot.height == High) == dashes, gap);
        }
    }
}

#[test]
fn the_button_or_pulling_away_leaves_and_a_flick_does_not() {
    for mut player in players() {
        player.wall(1.0, 1.0, 9.0);
        player.take_cover_from(Vec3::ZERO);
        player.push(Vec3::NEG_X, 0.07);
        player.push(Vec3::ZERO, 0.1);
        check!(player, player.is_hidden());
        player.push(Vec3::NEG_X, 0.4);
        check!(player, player.state().is_none() && player.feet().x < 0.0 && !player.mover.is_crouched());
        player.take_cover_from(Vec3::ZERO);
        player.step(Vec3::ZERO, |command| command.toggle_cover = true);
        check!(player, player.state().is_none() && !player.mover.is_crouched());
    }
}

#[test]
fn a_new_push_always_goes_the_way_that_it_points_on_screen() {
    let mut player = players().next().unwrap();
    player.fixed(SharedShape::cylinder(3.0, 1.5), Pose::translation(3.0, 0.0, 0.0));
    player.take_cover_from(Vec3::ZERO);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        player.view = heading(random.f32() * 360.0);
        player.push(Vec3::ZERO, 0.3);
        let along = player.state().unwrap().spot.normal.cross(Vec3::Y) * if random.bool() { 1.0 } else { -1.0 };
        let stick = Quat::from_rotation_y(random.f32() * 1.4 - 0.7) * along;
        player.push(stick, 0.15);
        check!(player, player.velocity().dot(stick) > 1.0);
        player.push(stick, random.f32() * 2.0);
    }
}

#[test]
fn it_follows_a_crate_that_moves_and_leaves_one_that_is_destroyed() {
    for velocity in [v(1.0, 0.0, 0.0), v(-1.0, 0.0, 0.0), v(0.5, 0.0, 2.0)] {
        for mut player in players() {
            let (start, mut seconds) = (v(1.6, 0.6, 0.0), 0.0);
            let block = player.kinematic(start, Vec3::splat(0.6));
            player.take_cover_from(Vec3::ZERO);
            for _ in player.ticks(2.0) {
                seconds += player.variant.dt;
                let (center, turn) = (start + velocity * seconds, Quat::from_rotation_y(seconds * 0.4));
                player.move_body(block, center, turn);
                player.step(Vec3::ZERO, |_| {});
                check!(
                    player,
                    player.is_hidden() && player.feet().distance(center + turn * v(-0.96, -0.6, 0.0)) < 0.02,
                    velocity
                );
            }
            player.world.remove_body(block);
            player.step(Vec3::ZERO, |_| {});
            check!(player, player.state().is_none() && !player.mover.is_crouched());
        }
    }
}

#[test]
fn a_crate_that_jumps_further_than_the_leash_leaves_the_player_behind() {
    for (leash_m, is_kept) in [(0.8, false), (2.0, true)] {
        for mut player in players() {
            player.rules.leash_m = leash_m;
            let block = player.kinematic(v(1.6, 0.6, 0.0), Vec3::splat(0.6));
            player.take_cover_from(Vec3::ZERO);
            player.move_body(block, v(2.8, 0.6, 0.0), Quat::IDENTITY);
            player.push(Vec3::ZERO, 0.5);
            check!(player, player.is_hidden() == is_kept, leash_m);
        }
    }
}

#[test]
fn a_light_crate_is_not_pushed_by_whoever_hides_behind_it() {
    for mut player in players() {
        let loose = player.dynamic(v(2.0, 0.5, 0.0), ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(15.0));
        player.take_cover_from(Vec3::ZERO);
        for stick in [Vec3::X, Vec3::Z, Vec3::NEG_Z] {
            player.ticks(0.6).for_each(|_| {
                player.step(stick, |_| {});
                check!(player, player.is_hidden() && player.mover.impulses().is_empty());
            });
        }
        check!(player, player.body_position(loose).distance(v(2.0, 0.5, 0.0)) < 0.02);
    }
}

#[test]
fn it_rides_a_platform_in_its_cover() {
    for mut player in players() {
        let (deck, wall) = (
            player.kinematic(v(0.0, 2.0, 0.0), v(4.0, 0.1, 4.0)),
            player.kinematic(v(1.2, 2.6, 0.0), v(0.2, 0.5, 3.0)),
        );
        player.take_cover_from(Vec3::Y * 2.1);
        for tick in player.ticks(3.0) {
            let moved = v(2.0, 1.0, 3.0) * (tick + 1) as f32 * player.variant.dt;
            player.move_body(deck, v(0.0, 2.0, 0.0) + moved, Quat::IDENTITY);
            player.move_body(wall, v(1.2, 2.6, 0.0) + moved, Quat::IDENTITY);
            player.step(Vec3::ZERO, |_| {});
            check!(player, player.is_hidden() && player.feet().distance(v(0.64, 2.1, 0.0) + moved) < 0.01);
        }
    }
}

#[test]
fn cover_that_crushes_lets_go_and_leaves_nobody_in_a_wall() {
    for mut player in players() {
        player.wall(-1.4, 3.0, 9.0);
        let block = player.kinematic(v(1.6, 0.6, 0.0), Vec3::splat(0.6));
        player.take_cover_from(Vec3::ZERO);
        for tick in player.ticks(3.0) {
            let x = (1.6 - tick as f32 * player.variant.dt).max(-0.4);
            player.move_body(block, v(x, 0.6, 0.0), Quat::IDENTITY);
            player.step(Vec3::ZERO, |_| {});
        }
        check!(player, player.state().is_none() && player.is_free() && player.feet().x > -1.0);
    }
}

#[test]
fn bad_numbers_leave_the_player_where_they_are() {
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let mut player = players().next().unwrap();
        player.wall(1.0, 1.0, 9.0);
        player.take_cover_from(Vec3::ZERO);
        player.view = Vec3::splat(bad);
        player.push(Vec3::Y * bad, 0.5);
        check!(player, player.is_hidden());
        let rules = &mut player.rules;
        (rules.reach_m, rules.low_m, rules.width_m, rules.gap_m, rules.dash_m, rules.seam_m) =
            (bad, bad, bad, bad, bad, bad);
        for tick in 0..60 {
            player.step(Vec3::ZERO, |command| (command.toggle_cover, command.dash) = (tick % 20 == 9, true));
            player.moves();
        }
        check!(player, player.feet().is_finite() && player.is_free());
    }
}

#[test]
fn a_cover_that_is_stepped_alone_does_just_what_a_movement_does() {
    let mut player = players().next().unwrap();
    player.wall(4.0, 1.0, 9.0);
    player.stand_at(Vec3::ZERO);
    let (mut cover, mut mover, mut postures) = (Cover::default(), player.mover.clone(), Vec::new());
    for tick in 0..180 {
        let mut alone = CoverCommand::default();
        player.step(Vec3::X, |command| {
            // The first press is out of reach of the wall.
            command.toggle_cover = tick == 0 || tick == 30;
            command.walk.jump = tick == 90;
            alone.walk = command.walk;
            alone.stick = command.stick;
            alone.view = command.view;
            alone.toggle = command.toggle_cover;
        });
        let Player { stage, finder, rules, movement, .. } = &mut player;
        cover.step(&stage.world, finder, &mut mover, (&stage.settings, rules), alone, stage.variant.dt);
        assert_eq!((mover.position(), cover.state()), (stage.mover.position(), movement.cover_state()));
        assert_eq!(matches!(movement, Movement::Walking), cover.state().is_none());
        postures.push(cover.state().map(|state| state.posture));
    }
    postures.dedup();
    assert_eq!(postures, [None, Some(Posture::Sliding), Some(Posture::Hidden), Some(Posture::Vaulting), None]);
}
