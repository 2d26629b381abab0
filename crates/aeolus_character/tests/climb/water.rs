//! Wading, swimming, diving and getting out. The surface is at 0 in these scenes.

use crate::check;
use crate::climber::*;
use crate::stage::*;
use aeolus_character::ClimbAction::{Mantling, OnLadder};
use glam::Vec3;

fn in_water(depth: f32) -> impl Iterator<Item = Climber> {
    variants().into_iter().map(move |variant| {
        let mut it = Climber::on(Stage::empty(variant));
        it.block(v(-60.0, -depth - 1.0, -60.0), v(60.0, -depth, 60.0));
        it.pool(v(-60.0, -depth, -60.0), v(60.0, 0.0, 60.0));
        it.put(v(0.0, -depth.min(1.3), 0.0));
        it
    })
}

fn is_swimming(it: &Climber) -> bool {
    it.movement.swim_state().is_some()
}

#[test]
fn after_a_drop_from_ten_metres_it_floats_at_one_height() {
    for mut it in in_water(6.0) {
        it.put(Vec3::Y * 10.0);
        it.push_until(Vec3::ZERO, 2.0, is_swimming);
        it.push(Vec3::ZERO, 1.5);
        for _ in it.ticks(3.0) {
            it.step(Vec3::ZERO, |_| {});
            check!(it, (it.feet().y + 1.3).abs() < 0.01 && !it.movement.swim_state().unwrap().is_under);
        }
    }
}

#[test]
fn a_metre_is_waded_and_deeper_water_is_swum_at_six_tenths_of_the_speed() {
    for (depth, swims, speeds) in [(1.0, false, 3.5..4.5), (1.25, true, 2.97..3.03), (4.0, true, 2.97..3.03)] {
        for mut it in in_water(depth) {
            it.push(Vec3::X, 1.5);
            check!(it, is_swimming(&it) == swims && speeds.contains(&it.level_speed()), depth);
        }
    }
}

#[test]
fn crouch_dives_and_jump_rises_but_never_out_of_the_water() {
    for mut it in in_water(6.0) {
        it.crouches = true;
        it.push(Vec3::ZERO, 1.5);
        it.crouches = false;
        it.push(Vec3::ZERO, 0.5);
        check!(it, it.feet().y < -4.0 && it.movement.swim_state().unwrap().is_under);
        for _ in it.ticks(2.5) {
            it.jump(Vec3::ZERO);
            check!(it, it.feet().y < -1.28);
        }
        check!(it, it.feet().y > -1.31 && !it.mover.is_crouched());
    }
}

#[test]
fn a_dive_leads_under_a_wall() {
    for mut it in in_water(4.0) {
        it.block(v(2.0, -2.7, -9.0), v(4.0, 5.0, 9.0));
        it.crouches = true;
        it.push_until(Vec3::X, 6.0, |it| it.feet().x > 4.5);
    }
}

#[test]
fn a_low_bank_is_mantled_and_a_high_one_never_is() {
    for (bank, climbs) in [(-0.6, true), (0.0, false), (0.8, true), (0.8, false), (1.2, true)] {
        for mut it in in_water(3.0) {
            it.rules.climb.climbs = climbs;
            it.block(v(3.0, -3.0, -9.0), v(50.0, bank, 9.0));
            for tick in it.ticks(if bank > 1.0 { 6.0 } else { 2.5 }) {
                let dives = bank > 1.0 && (tick as f32 * it.variant.dt) % 2.0 < 0.6;
                it.step(Vec3::X, |command| {
                    command.walk.velocity *= if bank > 1.0 { 3.0 } else { 1.0 };
                    command.walk = command.walk.jumping(bank > 1.0 && !dives).crouching(dives);
                });
            }
            let expected = if bank > 1.0 { &[][..] } else { &[Mantling] };
            check!(it, it.actions == expected && is_swimming(&it) == (bank > 1.0), bank, it.actions);
        }
    }
}

#[test]
fn a_beach_and_stairs_are_walked_down_into_it_and_up_out_of_it() {
    for is_beach in [true, false] {
        for mut it in in_water(3.0) {
            if is_beach {
                it.slope(v(1.0, -3.0, 0.0), 25.0, 30.0);
            } else {
                (0..12).for_each(|step| {
                    it.block(v(2.0 + step as f32 * 0.4, -3.0, -4.0), v(40.0, step as f32 * 0.35 - 2.85, 4.0))
                });
            }
            for (stick, swims) in [(Vec3::X, false), (Vec3::NEG_X, true)] {
                let mut changes = 0;
                for _ in it.ticks(4.0) {
                    let was_swimming = is_swimming(&it) || it.feet().x.abs() < 1e-3;
                    it.step(stick, |_| {});
                    changes += u32::from(was_swimming != is_swimming(&it));
                }
                check!(
                    it,
                    changes == 1 && is_swimming(&it) == swims && (it.feet().y > 0.0) != swims,
                    is_beach,
                    changes
                );
            }
        }
    }
}

#[test]
fn a_current_carries_a_swimmer() {
    for mut it in in_water(3.0) {
        it.pools[0].current = it.variant.frame.rotation * Vec3::Z * 2.0;
        it.push(Vec3::X, 1.5);
        check!(it, it.velocity().distance(v(3.0, 0.0, 2.0)) < 0.03);
    }
}

#[test]
fn a_ladder_leads_out_of_it_and_back_in() {
    for mut it in in_water(5.0) {
        it.block(v(2.0, -5.0, -9.0), v(50.0, 3.0, 9.0));
        it.ladder(v(2.0, -3.0, 0.0), 6.0, Vec3::NEG_X);
        it.push_until(Vec3::X, 4.0, Climber::is_standing);
        check!(it, it.actions == [OnLadder, Mantling], it.actions);
        it.push_until(Vec3::NEG_X, 4.0, is_swimming);
        check!(it, it.feet().y > -1.5);
    }
}
