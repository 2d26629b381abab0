//! On to a ladder, up and down it, and off.

use crate::check;
use crate::climber::*;
use crate::stage::*;
use aeolus_character::ClimbAction::{Lowering, Mantling, OnLadder, Sliding};
use aeolus_character::ladder_ends;
use glam::Vec3;

fn at_a_ladder(wall_m: f32, ladder_m: f32) -> impl Iterator<Item = Climber> {
    climbers().map(move |mut it| {
        it.rules.climb.climbs = false;
        it.wall(wall_m);
        it.ladder(v(2.0, 0.0, 0.0), ladder_m, Vec3::NEG_X);
        it.stand_at(v(1.0, 0.0, 0.1));
        it
    })
}

#[test]
fn a_ladder_is_walked_into_climbed_at_its_speed_and_left_at_the_top() {
    for ladder_m in [5.4, 6.0, 7.0] {
        for mut it in at_a_ladder(6.0, ladder_m) {
            it.push(Vec3::X, 0.6);
            let from = it.feet();
            it.push(Vec3::X, 1.0);
            check!(it, (it.feet() - from).distance(Vec3::Y * 2.0) < 0.02 && it.feet().z.abs() < 0.002, from);
            it.push_until(Vec3::X, 3.0, Climber::is_standing);
            check!(it, it.actions == [OnLadder, Mantling] && (it.feet().y - 6.0).abs() < 0.002, ladder_m, it.actions);
        }
    }
}

#[test]
fn from_above_one_push_leads_all_the_way_down_and_not_up_again() {
    for turns in [false, true] {
        for mut it in at_a_ladder(5.0, 5.0) {
            it.view = Vec3::NEG_X;
            it.stand_at(v(3.5, 5.0, 0.1));
            for _ in it.ticks(4.5) {
                if turns && it.action().is_some() {
                    it.view = it.view.rotate_towards(v(1.0, 0.0, 0.01), 3.0 * it.variant.dt);
                }
                it.step(it.view, |_| {});
            }
            check!(it, it.actions == [Lowering, OnLadder] && it.is_standing() && it.feet().y.abs() < 0.002, it.actions);
        }
    }
}

#[test]
fn a_hand_and_a_foot_are_always_on_a_rung() {
    for mut it in at_a_ladder(6.0, 6.0) {
        it.push(Vec3::X, 0.5);
        for _ in it.ticks(1.5) {
            it.step(Vec3::X, |_| {});
            let state = it.state().unwrap();
            let feet = state.footholds.unwrap().map(|foot| it.variant.frame.inverse_transform_point(foot));
            let is_on =
                |limb: &Vec3| (limb.x - 2.0).abs() < 0.002 && ((limb.y / 0.3).round() * 0.3 - limb.y).abs() < 0.002;
            check!(it, state.hands.iter().any(is_on) && feet.iter().any(is_on), state);
        }
    }
}

#[test]
fn crouch_slides_down_and_jump_leaves() {
    for mut it in at_a_ladder(9.0, 9.0) {
        it.push(Vec3::X, 3.5);
        it.crouches = true;
        let seconds = it.push_until(Vec3::ZERO, 3.0, Climber::is_standing);
        check!(it, it.actions == [OnLadder, Sliding] && (0.9..1.2).contains(&seconds), seconds);
        it.crouches = false;
        it.push(Vec3::X, 2.0);
        it.jump(Vec3::ZERO);
        it.push_until(Vec3::ZERO, 2.0, Climber::is_standing);
        check!(it, it.feet().x < 0.5 && it.feet().y.abs() < 0.002);
    }
}

#[test]
fn beside_a_ledge_the_stick_chooses() {
    for (degrees, first) in [(35.0, OnLadder), (-20.0, Mantling)] {
        for mut it in at_a_ladder(1.9, 1.9) {
            it.rules.climb.climbs = true;
            it.stand_at(v(1.2, 0.0, -0.6));
            it.jump(heading(degrees));
            it.push_until(heading(degrees), 3.0, Climber::is_standing);
            check!(it, it.actions[0] == first && (it.feet().y - 1.9).abs() < 0.002, degrees, it.actions);
        }
    }
}

#[test]
fn ladders_on_both_sides_of_a_thin_wall_lead_over_it_and_never_through() {
    for height in [4.0, 12.0] {
        for mut it in climbers() {
            it.block(v(2.0, 0.0, -8.0), v(2.12, height, 8.0));
            it.ladder(v(2.12, 0.0, 0.0), 4.0, Vec3::X);
            it.ladder(v(2.0, 0.0, 0.0), 4.0, Vec3::NEG_X);
            it.stand_at(v(1.0, 0.0, 0.0));
            for _ in it.ticks(6.0) {
                it.step(Vec3::X, |_| {});
                check!(it, it.feet().y > 3.6 || (it.feet().x - 2.06).abs() > 0.3);
            }
            check!(it, (it.feet().x > 2.4 && it.is_standing()) == (height < 5.0), height, it.actions);
        }
    }
}

#[test]
fn with_no_room_at_the_top_it_stops_and_can_come_down() {
    for (roof_m, has_room) in [(4.8, false), (5.3, true)] {
        for mut it in at_a_ladder(4.0, 4.0) {
            it.block(v(-3.0, roof_m, -8.0), v(12.0, 7.0, 8.0));
            it.push(Vec3::X, 3.0);
            let ends = ladder_ends(&it.world, (&it.rules.mover, &it.rules.climb), &it.ladders[0]);
            check!(it, ends[0].is_some() && ends[1].is_some() == has_room && it.is_standing() == has_room, ends);
            if !has_room {
                check!(it, it.action() == Some(OnLadder) && it.feet().y > 2.8);
                it.push_until(Vec3::NEG_X, 2.0, Climber::is_standing);
            }
        }
    }
}

#[test]
fn a_ladder_up_a_wall_leads_through_a_hatch_to_the_floor_behind() {
    for mut it in at_a_ladder(12.0, 4.5) {
        it.block(v(-6.0, 3.8, -8.0), v(1.0, 4.0, 8.0));
        it.push(Vec3::X, 0.5);
        it.push_until(Vec3::X, 3.0, Climber::is_standing);
        check!(it, (it.feet().y - 4.0).abs() < 0.002 && it.feet().x < 1.0);
    }
}

#[test]
fn one_that_leans_is_climbed_and_one_that_lies_down_is_not() {
    for (foot_x, is_climbed) in [(0.8, true), (-6.0, false)] {
        for mut it in at_a_ladder(4.0, 4.0) {
            it.ladders[0].ends[0] = it.variant.frame * v(foot_x, 0.0, 0.0);
            it.stand_at(v(foot_x - 1.0, 0.0, 0.0));
            it.push(Vec3::X, 3.0);
            check!(it, (it.feet().y > 3.9) == is_climbed, foot_x, it.actions);
        }
    }
}
