use crate::set::*;
use aeolus_camera::{Camera, CutsceneShot, Ease, Fixed, LookAt, Zone};
use aeolus_core::{Portable, Pose, wrap_angle};
use glam::{Quat, Vec2, Vec3};

#[test]
fn a_blend_takes_its_time_along_its_curve() {
    for (ease, expected) in [(Ease::Smooth, 0.156), (Ease::Linear, 0.25), (Ease::In, 0.0625), (Ease::Out, 0.4375)] {
        let mut set = Set::orbit();
        set.wait(0.1);
        set.turned_on(fixed(v(6.0, 4.0, -3.0)).with(|it| (it.blend_s, it.ease, it.fov_degrees) = (2.0, ease, 40.0)));
        assert!(((60.0 - set.wait(0.5).fov_degrees) / 20.0 - expected).abs() < 0.01);
        assert!(set.wait(1.52).position.distance(v(6.0, 4.0, -3.0)) < 1e-3 && set.cuts() == 0);
    }
}

#[test]
fn a_blend_that_is_too_fast_lengthens_and_zero_cuts() {
    for (blend_s, cuts) in [(0.05, 0), (0.0, 1)] {
        let mut set = Set::orbit();
        set.wait(0.1);
        set.turned_on(fixed(v(0.0, 20.0, 30.0)).with(|it| it.blend_s = blend_s));
        assert!(set.walk(Vec3::ZERO, 8.0).iter().all(|take| on_screen(take).length() < 0.5));
        assert!(set.shot().position.distance(v(0.0, 20.0, 30.0)) < 1e-3 && set.cuts() == cuts);
    }
}

#[test]
fn a_blend_keeps_its_direction_as_the_gap_drifts_through_half_a_turn() {
    for side in [-1.0, 1.0] {
        let mut set = Set::new(fixed(v(0.0, 3.0, -8.0)));
        set.subject.feet.x = side * 1.5;
        set.wait(0.1);
        set.turned_on(fixed(v(0.0, 3.0, 8.0)).with(|it| it.blend_s = 3.0));
        let takes = set.walk(Vec3::X * -side, 3.0);
        let turns = takes
            .windows(2)
            .map(|it| wrap_angle((yaw_degrees(it[1].shot.forward) - yaw_degrees(it[0].shot.forward)).to_radians()));
        assert!(turns.skip(10).all(|turn| (0.0..0.04).contains(&(turn * side))));
        assert!(takes.iter().all(|take| roll_degrees(take.shot) < 0.01 && distance(take) > 7.0));
    }
}

#[test]
fn a_blend_that_is_interrupted_reversed_or_orphaned_stays_continuous() {
    for (case, after_s) in (0..5).flat_map(|case| [0.2, 0.5, 0.9].map(|after_s| (case, after_s))) {
        let mut set = Set::orbit();
        let first = set.turned_on(fixed(v(-5.0, 3.0, -3.0)));
        set.walk(Vec3::Z * 2.0, 1.0);
        let second = set.turned_on(fixed(v(3.0, 4.0, -3.0)));
        let undisturbed = largest_jolt(&set.walk(Vec3::Z * 2.0, after_s));
        match case {
            0 => _ = set.turned_on(fixed(v(6.0, 3.0, 2.0)).with(|it| it.ease = Ease::Linear)),
            1 => set.director.turn_off(second),
            2 => _ = set.director.remove(second),
            3 => _ = set.director.remove(first),
            _ => set.director.replace(second, fixed(v(0.0, 6.0, -6.0))),
        }
        set.walk(Vec3::Z * 2.0, 2.0);
        let jolt = largest_jolt(&set.takes[50..]);
        assert!(jolt < 2.0 * undisturbed && set.cuts() == 0, "{case} after {after_s} s: {jolt} against {undisturbed}");
    }
}

#[test]
fn switching_on_every_frame_stays_smooth() {
    let mut set = Set::orbit();
    let cameras = [v(8.0, 3.0, 0.0), v(-8.0, 5.0, 0.0), v(0.0, 9.0, 3.0)].map(|at| set.director.add(fixed(at)));
    for frame in 0..600 {
        set.director.turn_on(cameras[frame / (1 + frame / 100 * 7) % 3]);
        set.step(Vec3::Z * (frame as f32 / 50.0).portable_cos() * 4.0);
    }
    assert!(largest_jolt(&set.takes) < 3.0 && set.cuts() == 0, "{}", largest_jolt(&set.takes));
}

#[test]
fn a_blend_goes_round_the_corner_of_a_corridor() {
    for (switch_z, speed) in [(8.6, 2.0), (8.6, 5.0), (9.5, 8.0)] {
        both(|mut set| {
            for (mins, maxs) in [
                (v(1.5, 0.0, -9.0), v(20.0, 3.0, 8.5)),
                (v(-2.0, 0.0, -9.0), v(-1.5, 3.0, 12.0)),
                (v(-2.0, 0.0, 11.5), v(20.0, 3.0, 12.0)),
            ] {
                set.block(mins, maxs);
            }
            set.block(v(-2.0, 3.0, -9.0), v(20.0, 3.2, 12.0));
            set.director.add(fixed(v(0.0, 2.5, -2.0)).in_zone(Zone::cuboid(v(0.0, 1.0, 0.0), v(3.0, 2.0, 24.0))));
            let zone = Zone::cuboid(v(9.0, 1.0, switch_z + 2.0), v(22.0, 2.0, 4.0));
            let second = set.director.add(fixed(v(12.0, 2.5, 10.0)).in_zone(zone));
            set.walk_to(Vec3::Z * 10.0, speed);
            set.walk_to(v(6.0, 0.0, 10.0), speed);
            assert!(set.wait(2.0).position.distance(v(12.0, 2.5, 10.0)) < 0.01);
            assert!(set.director.take().camera == second && set.cuts() == 0);
        });
    }
}

#[test]
fn a_camera_behind_a_slit_is_reached_and_left_by_cuts() {
    both(|mut set| {
        set.block(v(-90.0, 0.0, 4.0), v(90.0, 1.5, 4.1));
        set.block(v(-90.0, 1.7, 4.0), v(90.0, 90.0, 4.1));
        set.wait(0.1);
        let spy = set.turned_on(fixed(v(0.0, 1.6, 6.0)));
        assert!(set.wait(2.5).position.z == 6.0 && set.cuts() == 1);
        set.director.turn_off(spy);
        assert!(set.wait(2.5).position.z < -3.0 && set.cuts() == 2);
    });
}

#[test]
fn a_held_stick_keeps_its_heading_through_a_cut_or_a_blend() {
    let lead = |set: &mut Set, stick: Vec2| {
        let heading = set.director.heading(stick);
        let sideways = if heading.is_steered { 0.8 } else { 1.0 };
        let direction =
            (heading.forward * stick.y + heading.forward.cross(Vec3::Y) * stick.x * sideways).normalize_or_zero();
        set.step(direction * 2.0);
        direction
    };
    for (blend_s, stick) in [(0.0, Vec2::Y), (1.0, Vec2::Y), (0.0, Vec2::ONE), (1.0, Vec2::new(-1.0, 0.3))] {
        for lets_go in [false, true] {
            let mut set = Set::orbit();
            set.director.settings.sideways_scale = 0.8;
            set.wait(0.1);
            let before = lead(&mut set, stick);
            set.turned_on(fixed(v(0.0, 3.0, 30.0)).with(|it| it.blend_s = blend_s));
            assert!((0..400).all(|_| lead(&mut set, stick).abs_diff_eq(before, 1e-4)));
            let turned = |degrees: f32| Vec2::from_angle(degrees.to_radians()).rotate(stick);
            assert!((lead(&mut set, turned(14.0)).angle_between(before).to_degrees() - 14.0).abs() < 0.1);
            lead(&mut set, if lets_go { Vec2::ZERO } else { turned(16.0) });
            assert!(lead(&mut set, stick).dot(before) < -0.8);
        }
    }
}

#[test]
fn a_cutscene_plays_its_shots_away_from_the_subject_and_can_be_skipped() {
    let shoot = |skips_after_s: f32| {
        let mut set = Set::orbit();
        set.block(v(-9.0, 0.0, 9.0), v(9.0, 9.0, 10.0));
        let away =
            |at: Vec3| Camera::new(Fixed::new(Pose::new(at, Quat::IDENTITY))).with(|it| it.look_at = LookAt::Rig);
        let [near, beyond] = [v(2.0, 3.0, 2.0), v(0.0, 3.0, 20.0)].map(|at| set.director.add(away(at)));
        let home = set.wait(0.1);
        set.director.play([CutsceneShot::new(near, 2.0), CutsceneShot::new(beyond, 1.0)]);
        let takes = set.walk(Vec3::ZERO, skips_after_s);
        assert!(
            takes[119].shot.position == v(2.0, 3.0, 2.0) && takes[119].cuts == 0 && takes[119].shot.forward == Vec3::Z
        );
        assert!(takes[120].shot.position == v(0.0, 3.0, 20.0) && takes[120].cuts == 1);
        set.director.skip();
        assert!(set.step(Vec3::ZERO).shot == home && set.cuts() == 2);
        takes.iter().filter(|take| take.is_cutscene).count()
    };
    assert_eq!([shoot(2.5), shoot(4.0)], [150, 180]);
}
