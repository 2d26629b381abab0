//! What holds on still ground holds on a deck.

use crate::check;
use crate::stage::*;
use aeolus_character::Command;
use aeolus_core::Portable;
use glam::{Quat, Vec3};

/// Runs up stairs, along a wall and off an edge, jumping now and then, on a deck of several bodies.
fn route(variant: Variant, deck_at: impl Fn(f32) -> Vec3) -> Vec<(Vec3, bool)> {
    let mut stage = Stage::empty(variant);
    let stairs = (0..4).map(|step| (v(3.0 + 0.4 * step as f32, 0.15 + 0.3 * step as f32, 0.0), v(0.6, 0.15, 2.0)));
    let boxes = [(v(0.0, -0.5, 0.0), v(30.0, 0.5, 30.0)), (v(9.0, 1.5, 1.6), v(9.0, 1.5, 0.05))];
    let parts: Vec<_> = boxes.into_iter().chain(stairs).map(|(at, half)| (stage.kinematic(at, half), at)).collect();
    stage.walk(Vec3::ZERO);
    let jump_ticks = (1.3 / variant.dt) as u32;
    let place = |tick: u32| {
        let deck = deck_at((tick + 1) as f32 * variant.dt);
        for &(body, at) in &parts {
            stage.move_body(body, at + deck, Quat::IDENTITY);
        }
        stage.command(Command::walk(v(3.7, 0.0, 0.9)).jumping(tick % jump_ticks == jump_ticks - 1));
        (stage.feet() - deck, stage.mover.is_grounded())
    };
    (0..(4.0 / variant.dt) as u32).map(place).collect()
}

#[test]
fn a_route_is_the_same_on_a_train_and_on_a_lift() {
    let decks: [fn(f32) -> Vec3; 6] = [
        |t| v(3.0, 0.0, 0.0) * t,
        |t| v(-24.0, 0.0, 18.0) * t,
        |t| Vec3::Y * 20.0 * t,
        |t| Vec3::Y * -20.0 * t,
        |t| Vec3::Y * -1.5 * t * t,
        |t| v(2.0, 2.0, 0.0) * t.portable_sin(),
    ];
    for variant in variants() {
        let still = route(variant, |_| Vec3::ZERO);
        assert!(still.iter().any(|(feet, is_grounded)| feet.y > 1.1 && *is_grounded) && still.iter().any(|it| !it.1));
        for (index, deck) in decks.into_iter().enumerate() {
            for (tick, (there, here)) in route(variant, deck).into_iter().zip(&still).enumerate() {
                assert!(there.0.distance(here.0) < 0.02, "{variant:?} deck {index} tick {tick}: {there:?} {here:?}");
            }
        }
    }
}

#[test]
fn one_who_is_placed_over_a_moving_deck_lands_where_they_were_meant_to() {
    for variant in variants() {
        let mut stage = Stage::empty(variant);
        let deck = stage.kinematic(Vec3::NEG_Y * 0.1, v(1.0, 0.1, 1.0));
        stage.world.step();
        stage.place(Vec3::Y * 2.0);
        stage.mover.board(&stage.world, &stage.settings);
        for tick in stage.ticks(1.0) {
            let x = 30.0 * (tick + 1) as f32 * variant.dt;
            stage.move_body(deck, v(x, -0.1, 0.0), Quat::IDENTITY);
            stage.walk(Vec3::ZERO);
            check!(stage, (stage.feet().x - x).abs() < 0.01);
        }
        check!(stage, stage.mover.is_grounded());
    }
}

#[test]
fn a_jumper_is_not_dragged_by_a_floor_that_drops_or_by_one_that_they_have_left() {
    for variant in variants() {
        for (walk, platform_at) in
            [(0.0, (|t| Vec3::Y * -10.0 * t * t) as fn(f32) -> Vec3), (5.0, |t| Vec3::X * -2.0 * t * t)]
        {
            let mut stage = Stage::empty(variant);
            let platform = stage.kinematic(Vec3::NEG_Y * 0.1, v(0.3, 0.1, 0.3));
            stage.walk(Vec3::ZERO);
            let mut highest_y = 0.0_f32;
            for tick in stage.ticks(0.7) {
                let since_s = (tick as f32 * variant.dt - 0.1).max(0.0);
                stage.move_body(platform, platform_at(since_s) - Vec3::Y * 0.1, Quat::IDENTITY);
                stage.command(Command::walk(Vec3::X * walk).jumping(tick == 0));
                highest_y = highest_y.max(stage.feet().y);
            }
            check!(stage, highest_y > 1.15 && (stage.feet().x - walk * 0.7).abs() < 0.1, highest_y);
        }
    }
}

#[test]
fn a_jumper_on_a_train_is_stopped_by_a_fixed_wall() {
    for variant in variants() {
        let mut stage = Stage::empty(variant);
        stage.block(v(10.0, 0.1, -9.0), v(10.02, 9.0, 9.0));
        let train = stage.kinematic(Vec3::NEG_Y * 0.1, v(90.0, 0.1, 2.0));
        stage.walk(Vec3::ZERO);
        for tick in stage.ticks(2.0) {
            stage.move_body(train, v(30.0 * (tick + 1) as f32 * variant.dt, -0.1, 0.0), Quat::IDENTITY);
            let step = stage.command(Command::walk(Vec3::ZERO).jumping(tick == 2));
            check!(stage, stage.feet().x < 9.702 && stage.feet().y > -0.01 && !step.crushed, tick);
        }
        check!(stage, stage.feet().x > 9.69 && stage.mover.is_grounded());
    }
}
