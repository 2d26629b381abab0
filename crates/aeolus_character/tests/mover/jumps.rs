//! Jumps, falls and knocks.

use crate::check;
use crate::stage::*;
use aeolus_character::Command;
use glam::Vec3;

const JUMP: Command = Command::walk(Vec3::ZERO).jumping(true);

#[test]
fn a_jump_rises_its_height_and_not_twice() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        let height = stage.jump_height(Vec3::X * 5.0);
        check!(stage, (height - 1.2).abs() < 0.003, height);
        for _ in stage.ticks(3.0) {
            stage.command(JUMP);
            check!(stage, stage.feet().y < 1.203);
        }
    }
}

#[test]
fn a_jump_works_just_after_an_edge() {
    for variant in variants() {
        for (late_s, jumps) in [(0.1, true), (0.3, false)] {
            let mut stage = Stage::empty(variant);
            stage.block(v(-9.0, -1.0, -9.0), v(1.0, 0.0, 9.0));
            stage.walk(Vec3::ZERO);
            while stage.mover.is_grounded() {
                stage.walk(Vec3::X * 5.0);
            }
            stage.walk_for(Vec3::X * 5.0, late_s);
            check!(stage, stage.command(JUMP).jumped == jumps, late_s);
        }
    }
}

#[test]
fn a_jump_is_remembered_just_before_landing() {
    for variant in variants() {
        for (early_s, jumps) in [(0.1, true), (0.3, false)] {
            let mut stage = Stage::with_floor(variant);
            stage.place(Vec3::Y * 2.5);
            stage.walk_for(Vec3::ZERO, 0.5 - early_s);
            stage.command(JUMP);
            check!(stage, stage.ticks(1.0).any(|_| stage.walk(Vec3::ZERO).jumped) == jumps, early_s);
        }
    }
}

#[test]
fn a_ledge_under_the_jump_is_reached_and_one_over_it_is_not() {
    for variant in variants() {
        for (height, reached) in [(1.1, true), (1.4, false)] {
            let mut stage = Stage::with_floor(variant);
            stage.block(v(0.5, 0.0, -9.0), v(30.0, height, 9.0));
            stage.ticks(3.0).for_each(|_| _ = stage.command(Command::walk(Vec3::X * 5.0).jumping(true)));
            check!(stage, (stage.feet().x > 1.0) == reached, height);
        }
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        stage.block(v(-9.0, 2.2, -9.0), v(9.0, 3.0, 9.0));
        stage.command(JUMP);
        stage.walk_for(Vec3::X, 0.35);
        check!(stage, stage.mover.is_grounded());
    }
}

#[test]
fn a_knock_throws_the_character_and_the_floor_stops_it() {
    for variant in variants() {
        let mut stage = Stage::with_floor(variant);
        stage.walk(Vec3::ZERO);
        stage.mover.knock(variant.frame.rotation * v(5.0, 10.0, 0.0));
        let landing = stage.ticks(2.0).filter_map(|_| stage.walk(Vec3::ZERO).landed_at_m_per_s).last();
        // A second in the air, and then half a metre of braking.
        check!(stage, (stage.feet().x - 5.5).abs() < 0.2 && stage.level_speed() == 0.0);
        check!(stage, (landing.unwrap() - 10.0).abs() < 0.7, landing);
    }
}

#[test]
fn nonsense_moves_nothing() {
    let mut stage = Stage::with_floor(variants()[0]);
    stage.walk(Vec3::NAN);
    stage.mover.knock(Vec3::INFINITY);
    stage.mover.teleport(Vec3::NAN);
    for dt in [0.0, -1.0, f32::NAN] {
        stage.mover.step(&stage.world, &stage.settings, Command::walk(Vec3::X), dt);
    }
    stage.walk(Vec3::ZERO);
    check!(stage, stage.feet().length() < 1e-4 && stage.mover.is_grounded());
}

#[test]
fn an_empty_world_is_an_endless_fall_and_a_huge_step_is_a_short_one() {
    for variant in variants() {
        let mut stage = Stage::empty(variant);
        stage.world.step();
        for dt in [1e9, f32::INFINITY] {
            stage.mover.step(&stage.world, &stage.settings, Command::default(), dt);
        }
        check!(stage, (stage.feet().y + 0.4).abs() < 0.01);
        stage.walk_for(Vec3::X, 4.0);
        check!(stage, (stage.velocity().y + 55.0).abs() < 0.1 && !stage.mover.is_grounded());
    }
}
