//! A restless player in seeded clutter.

use crate::check;
use crate::stage::*;
use aeolus_character::Command;
use aeolus_core::Portable;
use glam::{Quat, Vec3};
use rapier3d::prelude::{Pose, SharedShape};

fn clutter(variant: Variant, random: &mut fastrand::Rng) -> Stage {
    let mut stage = Stage::empty(variant);
    stage.terrain(9.0, 0.75, |x, z| 0.5 * (x * 0.9).portable_sin() * (z * 0.7).portable_cos());
    for quarter in 0..4 {
        let turn = Quat::from_rotation_y(quarter as f32 * std::f32::consts::FRAC_PI_2);
        stage.turned_block(v(8.0, -2.0, -9.0), v(9.0, 20.0, 9.0), Vec3::ZERO, turn);
    }
    let mut spread = |size: Vec3| size * Vec3::from_array([(); 3].map(|()| random.f32() * 2.0 - 1.0));
    for index in 0..45 {
        let (at, half) = (spread(v(8.0, 1.0, 8.0)) + Vec3::Y * 0.5, spread(v(1.0, 0.6, 1.0)).abs() + 0.02);
        let turn = Quat::from_scaled_axis(spread(if index % 2 == 0 { Vec3::Y * 3.0 } else { Vec3::ONE }));
        if index % 9 == 0 {
            stage.fixed(SharedShape::capsule_y(half.x, half.y), Pose::from_parts(at, turn));
        } else {
            stage.turned_block(-half, half, at, turn);
        }
    }
    stage.place(Vec3::Y * 4.0);
    stage
}

#[test]
fn a_restless_player_is_never_inside_anything_flung_or_left_hanging() {
    for (seed, variant) in variants().into_iter().cycle().take(30).enumerate() {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let mut stage = clutter(variant, &mut random);
        let (mut command, mut hanging_s, mut covered) = (Command::default(), 0.0, 0.0);
        for tick in stage.ticks(40.0) {
            if random.f32() < 2.0 * variant.dt {
                command =
                    Command::walk(heading(random.f32() * 360.0) * random.f32() * 9.0).crouching(random.u8(..6) == 0);
            }
            let was_grounded = stage.mover.is_grounded();
            let step = stage.command(command.jumping(random.f32() < 0.5 * variant.dt));
            check!(stage, stage.is_free() && !step.relocated && stage.feet().y > -0.6, seed, tick, stage.penetration());
            let walks = was_grounded && stage.mover.is_grounded();
            check!(stage, !walks || stage.level_speed() < command.velocity.length() + 0.5, seed, tick, command);
            let hangs = !stage.mover.is_grounded() && stage.velocity().y.abs() < 0.3;
            hanging_s = if hangs { hanging_s + variant.dt } else { 0.0 };
            check!(stage, hanging_s < 0.4, seed, tick, command);
            covered += stage.level_speed() * variant.dt;
        }
        check!(stage, covered > 40.0, seed, covered);
    }
}
