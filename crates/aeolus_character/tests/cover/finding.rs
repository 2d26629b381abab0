//! The search volume, and what counts as cover.

use crate::check;
use crate::player::*;
use crate::stage::*;
use aeolus_character::CoverHeight::{High, Low};
use aeolus_character::{CoverSettings, SearchVolume};
use aeolus_core::Portable;
use glam::{Quat, Vec3};
use rapier3d::prelude::{Pose, SharedShape};

#[test]
fn the_volume_lies_flat_on_any_floor_and_keeps_its_heading() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut degrees = |most: f32| random.f32() * most;
        let frame = Quat::from_scaled_axis(heading(degrees(360.0)) * degrees(180.0).to_radians());
        let normal = frame * Quat::from_scaled_axis(heading(degrees(360.0)) * degrees(50.0).to_radians()) * Vec3::Y;
        let (up, facing) = (frame * Vec3::Y, frame * heading(degrees(360.0)));
        let volume = SearchVolume::new(Vec3::ZERO, normal, facing, up, &CoverSettings::default());
        assert!(volume.up.distance(normal).to_degrees() < 0.01 && volume.forward.dot(normal).abs() < 1e-5);
        assert!(volume.forward.reject_from(up).normalize().distance(facing).to_degrees() < 0.01);
        assert!(volume.right.is_normalized() && volume.forward.cross(volume.up).abs_diff_eq(volume.right, 1e-6));
    }
}

#[test]
fn height_width_and_reach_are_as_set() {
    for (x, height, width, expected) in [
        (2.0, 0.88, 4.0, None),
        (2.0, 0.9, 4.0, Some(Low)),
        (2.0, 1.78, 4.0, Some(Low)),
        (2.0, 1.8, 4.0, Some(High)),
        (2.0, 1.2, 0.57, None),
        (2.0, 1.2, 0.6, Some(Low)),
        (2.49, 3.0, 4.0, Some(High)),
        (2.52, 3.0, 4.0, None),
        (0.3, 3.0, 4.0, Some(High)),
        (-2.4, 1.0, 4.0, Some(Low)),
    ] {
        for mut player in players() {
            player.wall(x, height, width / 2.0);
            check!(player, player.height_on_offer() == expected, (x, height, width));
        }
    }
    let mut player = players().next().unwrap();
    player.wall(5.0, 0.7, 0.2);
    (player.rules.reach_m, player.rules.low_m, player.rules.high_m, player.rules.width_m) = (6.0, 0.5, 0.7, 0.4);
    assert_eq!(player.height_on_offer(), Some(High));
}

#[test]
fn on_a_ramp_a_low_wall_is_found_uphill_downhill_and_to_the_side() {
    for (degrees, bearing) in
        [10.0_f32, 30.0, 45.0].into_iter().flat_map(|it| [0.0, 180.0, 90.0, 270.0].map(|bearing| (it, bearing)))
    {
        for variant in variants() {
            let (mut player, slope) = (Player::on(Stage::empty(variant)), degrees.to_radians().portable_tan());
            player.slope(v(-10.0, -10.0 * slope, 0.0), degrees, 40.0);
            let toward = heading(bearing);
            if toward.x.abs() > 0.5 {
                let foot = (toward * 2.0).with_y(toward.x * 2.0 * slope);
                player
                    .block(foot + v(toward.x.min(0.0) * 0.3, -2.0, -3.0), foot + v(toward.x.max(0.0) * 0.3, 1.1, 3.0));
            } else {
                let [mins, maxs] = [
                    v(-4.0, -1.0, toward.z * 2.15 - 0.15),
                    v(4.0, 1.1 * degrees.to_radians().portable_cos(), toward.z * 2.15 + 0.15),
                ];
                player.turned_block(mins, maxs, Vec3::ZERO, Quat::from_rotation_z(degrees.to_radians()));
            }
            check!(player, player.height_on_offer() == Some(Low), degrees, bearing);
            player.take_cover_from(Vec3::Y * 0.2);
            check!(
                player,
                (player.feet().dot(toward) - 1.64).abs() < 0.02
                    && player.state().unwrap().spot.normal.dot(toward) < -0.999
            );
        }
    }
}

#[test]
fn the_search_follows_the_floor_up_a_ramp_and_down_stairs() {
    for mut player in players() {
        let (run, rise) = (1.5 * 30_f32.to_radians().portable_cos(), 0.75);
        player.slope(v(2.4 - run, 0.0, 0.0), 30.0, 1.5);
        player.block(v(2.4, 0.0, -3.0), v(2.8, rise + 1.0, 3.0));
        check!(player, player.height_on_offer() == Some(Low));
        player.take_cover_from(Vec3::ZERO);
    }
    for mut player in players() {
        (0..5).for_each(|step| {
            player.block(v(-3.0, 0.0, -3.0), v(0.3 + step as f32 * 0.3, 1.5 - step as f32 * 0.3, 3.0))
        });
        player.wall(2.45, 1.0, 3.0);
        player.take_cover_from(Vec3::Y * 1.5);
        check!(player, player.feet().y < 0.01 && player.state().unwrap().spot.height == Low);
    }
}

#[test]
fn ramps_stairs_kerbs_poles_and_rails_are_not_cover() {
    let scenes: [fn(&mut Stage); 9] = [
        |it| it.slope(v(1.0, 0.0, 0.0), 49.0, 9.0),
        |it| {
            (0..12)
                .for_each(|step| it.block(v(1.0 + step as f32 * 0.3, 0.0, -9.0), v(9.0, 0.3 + step as f32 * 0.3, 9.0)))
        },
        |it| {
            (0..12).for_each(|step| {
                it.block(v(1.0 + step as f32 * 0.2, 0.0, -9.0), v(9.0, 0.35 + step as f32 * 0.35, 9.0))
            })
        },
        |it| {
            (0..40).for_each(|step| {
                it.block(v(1.0 + step as f32 * 0.08, 0.0, -9.0), v(9.0, 0.08 + step as f32 * 0.08, 9.0))
            })
        },
        |it| it.block(v(1.0, 0.0, -9.0), v(9.0, 0.45, 9.0)),
        |it| it.block(v(1.0, 0.0, -0.1), v(1.2, 4.0, 0.1)),
        |it| it.block(v(1.0, 0.4, -9.0), v(1.1, 1.3, 9.0)),
        |it| [0.0, 0.45, 0.9].into_iter().for_each(|y| it.block(v(1.0, y, -9.0), v(1.1, y + 0.3, 9.0))),
        |it| {
            (-30..30).for_each(|slat| {
                it.block(v(1.0, 0.0, slat as f32 * 0.146 - 0.05), v(1.05, 1.5, slat as f32 * 0.146 + 0.05))
            })
        },
    ];
    for (index, build) in scenes.into_iter().enumerate() {
        for mut player in players() {
            build(&mut player);
            check!(player, player.height_on_offer().is_none(), index);
        }
    }
}

#[test]
fn leaning_round_stacked_and_moulded_walls_are_cover() {
    fn round(stage: &mut Stage, shape: SharedShape, center: Vec3) {
        stage.fixed(shape, Pose::from_translation(center));
    }
    let scenes: [(fn(&mut Stage), _); 8] = [
        (|it| it.slope(v(1.5, 0.0, 0.0), 55.0, 4.0), High),
        (|it| it.slope(v(1.5, 0.0, 0.0), 70.0, 1.3), Low),
        (
            |it| it.turned_block(v(0.0, -1.0, -3.0), v(0.3, 3.0, 3.0), v(2.0, 0.0, 0.0), Quat::from_rotation_z(0.2)),
            High,
        ),
        (|it| round(it, SharedShape::cylinder(1.2, 0.35), v(1.9, 0.0, 0.4)), Low),
        (|it| round(it, SharedShape::capsule_y(2.0, 0.5), v(1.9, 1.0, -0.7)), High),
        (|it| round(it, SharedShape::ball(1.5), v(3.0, 0.3, 0.0)), Low),
        (
            |it| {
                (0..4).for_each(|it_| {
                    it.block(
                        v(1.5 + (it_ % 2) as f32 * 0.15, it_ as f32 * 0.5, -1.0),
                        v(2.5, 0.5 + it_ as f32 * 0.5, 1.0),
                    )
                })
            },
            High,
        ),
        (
            |it| [(1.4, 0.25), (1.5, 1.0)].into_iter().for_each(|(x, top)| it.block(v(x, 0.0, -2.0), v(2.0, top, 2.0))),
            Low,
        ),
    ];
    for (index, (build, height)) in scenes.into_iter().enumerate() {
        for mut player in players() {
            build(&mut player);
            check!(player, player.height_on_offer() == Some(height), index);
            player.take_cover_from(Vec3::ZERO);
        }
    }
}

#[test]
fn a_pillar_is_cover_only_if_it_falls_back_by_less_than_the_set_recess() {
    for (recess_m, is_cover) in [(0.5, true), (0.05, false)] {
        for mut player in players() {
            player.rules.recess_m = recess_m;
            player.fixed(SharedShape::cylinder(1.2, 0.35), Pose::from_translation(v(1.9, 0.0, 0.0)));
            check!(player, player.height_on_offer().is_some() == is_cover, recess_m);
        }
    }
}

#[test]
fn what_cannot_be_reached_is_not_chosen() {
    for mut player in players() {
        player.wall(2.2, 3.0, 9.0);
        player.block(v(0.8, 0.0, -9.0), v(0.9, 0.6, 9.0));
        check!(player, player.height_on_offer().is_none(), "behind a fence that is too low to be cover");
        player.block(v(0.8, 0.0, -9.0), v(0.9, 1.0, 9.0));
        check!(player, player.height_on_offer() == Some(Low), "behind another wall");
    }
    for variant in variants() {
        let mut player = Player::on(Stage::empty(variant));
        player.block(v(-9.0, -1.0, -9.0), v(0.6, 0.0, 9.0));
        player.block(v(1.5, -1.0, -9.0), v(9.0, 0.0, 9.0));
        player.wall(2.3, 1.0, 9.0);
        check!(player, player.height_on_offer().is_none(), "across a pit");
    }
    for mut player in players() {
        player.block(v(-9.0, 2.0, -9.0), v(9.0, 2.1, 9.0));
        player.block(v(1.5, 2.1, -9.0), v(1.9, 3.2, 9.0));
        check!(player, player.height_on_offer().is_none(), "on the floor above");
    }
    for (gap, expected) in [(0.5, None), (0.7, Some(High))] {
        for mut player in players() {
            player.wall(2.2, 3.0, 9.0);
            [1.0, -1.0].into_iter().for_each(|side| {
                player.block(
                    v(0.8, 0.0, side * 4.5 - 4.5 + side * gap / 2.0),
                    v(0.9, 0.7, side * 4.5 + 4.5 + side * gap / 2.0),
                )
            });
            check!(player, player.height_on_offer() == expected, gap);
        }
    }
}

#[test]
fn the_stick_and_then_the_camera_choose_among_several() {
    for mut player in players() {
        player.wall(2.2, 1.0, 9.0);
        player.block(v(-9.0, 0.0, 1.0), v(1.0, 1.0, 1.4));
        player.block(v(-9.0, 0.0, -2.4), v(1.0, 3.0, -2.0));
        player.stand_at(Vec3::ZERO);
        for (stick, view, toward) in [
            (Vec3::ZERO, Vec3::X, Vec3::X),
            (Vec3::ZERO, Vec3::NEG_Z, Vec3::NEG_Z),
            (Vec3::NEG_Z, Vec3::X, Vec3::NEG_Z),
            (Vec3::X, Vec3::Z, Vec3::X),
            (Vec3::ZERO, Vec3::NEG_X, Vec3::Z),
        ] {
            player.view = view;
            check!(player, player.offer(stick).unwrap().normal.dot(toward) < -0.999, stick, view);
        }
    }
    let mut player = players().next().unwrap();
    player.wall(1.0, 1.0, 9.0);
    player.stand_at(Vec3::ZERO);
    assert_eq!(player.offer(Vec3::NEG_X), None, "running away");
}

#[test]
fn degenerate_doubled_and_inside_out_triangles_change_nothing() {
    let offers = [0, 1, 2, 3].map(|flaw| {
        let mut player = players().next().unwrap();
        let (vertices, mut indices) = rapier3d::prelude::Cuboid::new(v(0.2, 0.6, 1.0)).to_trimesh();
        match flaw {
            1 => indices.extend([[0, 0, 1], [2, 2, 2], [3, 5, 3]]),
            2 => indices.extend(indices.clone()),
            3 => indices.iter_mut().step_by(2).for_each(|corners| corners.reverse()),
            _ => {}
        }
        player.fixed(SharedShape::trimesh(vertices, indices).unwrap(), Pose::translation(2.0, 0.6, 0.9));
        player.stand_at(Vec3::ZERO);
        let spot = player.offer(Vec3::ZERO).unwrap();
        (((spot.feet + spot.normal + spot.top_m) * 100.0).round(), spot.height)
    });
    assert!(offers.iter().all(|offer| *offer == offers[0]), "{offers:?}");
}

#[test]
fn any_wall_on_any_slope_is_found_reached_and_hides_the_body() {
    let (mut random, variants) = (fastrand::Rng::with_seed(2), variants());
    for case in 0..400 {
        let mut between = |least: f32, most: f32| least + random.f32() * (most - least);
        let (degrees, toward, away, height) =
            (between(0.0, 35.0), heading(between(0.0, 360.0)), between(0.5, 2.4), between(1.0, 2.6));
        let (width, aside, view) = (between(0.7, 4.0), between(-0.3, 0.3), heading(between(0.0, 360.0)));
        let (mut player, slope) =
            (Player::on(Stage::empty(variants[case % variants.len()])), degrees.to_radians().portable_tan());
        player.slope(v(-10.0, -10.0 * slope, 0.0), degrees, 40.0);
        let (along, floor) = (toward.cross(Vec3::Y), |point: Vec3| point.with_y(point.x * slope));
        let [a, b] = [-0.5, 0.5].map(|side| floor(toward * away + along * (aside + side * width)));
        let corners = [a, b]
            .into_iter()
            .flat_map(|it| [it, it + toward * 0.3])
            .flat_map(|it| [it - Vec3::Y, it + Vec3::Y * height]);
        player.fixed(SharedShape::convex_hull(&corners.collect::<Vec<_>>()).unwrap(), Pose::IDENTITY);
        player.view = view;
        let context = (case, degrees, toward, away, height, width);
        check!(
            player,
            player.height_on_offer() == Some(if height < 1.8 { Low } else { High }) || (height - 1.8).abs() < 0.01,
            context
        );
        player.take_cover_from(Vec3::Y * 0.2);
        let (feet, spot) = (player.feet(), player.state().unwrap().spot);
        check!(player, spot.normal.dot(toward) < -0.999 && (away - feet.dot(toward) - 0.36).abs() < 0.02, context);
        for (side, share) in [-0.28, 0.0, 0.28].into_iter().flat_map(|side| [0.3, 0.6, 0.99].map(|share| (side, share)))
        {
            let y = spot.feet.y + (player.height() * share).min(spot.top_m - 0.01);
            check!(player, !player.is_open((feet + along * side).with_y(y), toward, 1.0), context, side, share);
        }
    }
}
