//! A whole region's ledges, and the ways from one floor to another.

use crate::check;
use crate::climber::*;
use crate::stage::*;
use aeolus_character::{CrossingKind, crossings, ledges};
use glam::Vec3;

#[test]
fn abutting_and_stacked_blocks_are_listed_as_the_ledges_that_they_leave() {
    for mut it in climbers() {
        (0..4).for_each(|z| it.block(v(2.0, 0.0, z as f32), v(4.0, 1.5, z as f32 + 1.0)));
        it.block(v(2.0, 1.5, 3.0), v(4.0, 3.0, 4.0));
        it.block(v(-3.0, 0.0, 0.0), v(-1.0, 0.3, 2.0));
        it.stand_at(Vec3::ZERO);
        let frame = it.variant.frame;
        let all =
            ledges(&it.world, (&it.rules.mover, &it.rules.climb), [frame.translation - 9.0, frame.translation + 9.0]);
        let local = all
            .iter()
            .map(|it| (it.ends.map(|end| frame.inverse_transform_point(end)), frame.rotation.inverse() * it.normal));
        let found: Vec<_> = local.filter(|(ends, _)| ends[0].y > 0.1).collect();
        let expected = [
            ([v(2.0, 1.5, 0.0), v(2.0, 1.5, 3.0)], Vec3::NEG_X),
            ([v(4.0, 1.5, 3.0), v(4.0, 1.5, 0.0)], Vec3::X),
            ([v(4.0, 1.5, 0.0), v(2.0, 1.5, 0.0)], Vec3::NEG_Z),
            ([v(2.0, 3.0, 3.0), v(2.0, 3.0, 4.0)], Vec3::NEG_X),
            ([v(4.0, 3.0, 4.0), v(4.0, 3.0, 3.0)], Vec3::X),
            ([v(4.0, 3.0, 3.0), v(2.0, 3.0, 3.0)], Vec3::NEG_Z),
            ([v(2.0, 3.0, 4.0), v(4.0, 3.0, 4.0)], Vec3::Z),
        ];
        let is_listed = |(ends, normal): &([Vec3; 2], Vec3)| {
            found
                .iter()
                .any(|it| it.0[0].distance(ends[0]) + it.0[1].distance(ends[1]) < 0.05 && it.1.dot(*normal) > 0.999)
        };
        check!(it, found.len() == expected.len() && expected.iter().all(is_listed), found);
    }
}

#[test]
fn the_ways_on_are_those_that_a_player_has() {
    use CrossingKind::{Drop, Gap, Ledge};
    for (far_x, far_y, expected) in [
        (0.0, 1.6, &[(Ledge, 1.6)][..]),
        (0.0, 3.0, &[(Ledge, 3.0)]),
        (0.0, 3.6, &[]),
        (0.0, -2.0, &[(Drop, -2.0)]),
        (2.5, 0.0, &[(Drop, -4.0), (Gap, 0.0)]),
        (4.0, 0.0, &[(Drop, -4.0)]),
    ] {
        for variant in variants() {
            let mut it = Climber::on(Stage::empty(variant));
            for (from_x, to_x, y) in [(-9.0, 0.0, 0.0), (far_x, 20.0, far_y), (-9.0, 20.0, -4.0)] {
                it.block(v(from_x, -5.0, -8.0), v(to_x, y, 8.0));
            }
            it.stand_at(v(-0.45, 0.0, 0.0));
            let ahead = variant.frame.rotation * Vec3::X;
            let ways = crossings(&it.world, (&it.rules.mover, &it.rules.climb), it.mover.position(), ahead, 4.0);
            let height = |end: Vec3| (variant.frame.inverse_transform_point(end).y * 100.0).round() / 100.0;
            let found: Vec<_> = ways.map(|way| (way.kind, height(way.end))).collect();
            check!(it, found == expected, far_x, far_y, found);
        }
    }
}
