//! The rigs in the open: damping, zones of the screen, the overview, shake and bad input.

use crate::set::*;
use aeolus_camera::{Camera, Cue, Follow, LookAt, Orbit, Rig, Shot, Subject, Target};
use aeolus_core::Portable;
use glam::{Vec2, Vec3};

#[test]
fn a_steady_run_drawn_at_144_hz_holds_still_on_screen() {
    for (camera, velocity) in
        [(Camera::new(Orbit::default()), v(3.0, 0.0, 4.0)), (Camera::new(Follow::behind(5.0, 3.0)), Vec3::Z * 8.0)]
    {
        let mut set = Set::new(camera.with(|it| (it.lag_s, it.aim_lag_s) = (0.1, 0.1)));
        set.walk(velocity, 3.0);
        let (start, mut ticks) = (on_screen(&set.director.take()), 0.0);
        for frame in 1..432 {
            let time = frame as f32 * 60.0 / 144.0;
            while ticks < time {
                set.step(velocity);
                ticks += 1.0;
            }
            let take = set.director.frame(&set.world, time - ticks + 1.0, Vec2::ZERO, None);
            assert!(((on_screen(&take) - start) * Vec2::new(960.0, 540.0)).length() < 0.25);
        }
    }
}

#[test]
fn a_damped_follow_lags_the_same_at_any_rate() {
    let mut random = fastrand::Rng::with_seed(3);
    for rate_hz in [Some(30.0), Some(60.0), Some(144.0), None] {
        let mut set = Set::new(Camera::new(Follow::behind(4.0, 2.0)).with(|it| it.lag_s = 0.2));
        for _ in 0..500 {
            set.dt = 1.0 / rate_hz.unwrap_or(25.0 + random.f32() * 150.0);
            set.step(Vec3::Z * 10.0);
        }
        let lag_m = set.subject.feet.z - 4.0 - set.shot().position.z;
        assert!((lag_m - 2.0).abs() < 1e-3, "{rate_hz:?}: {lag_m}");
    }
}

#[test]
fn a_follow_camera_keeps_its_offset_round_a_turn_and_lets_the_subject_come_at_it() {
    let mut set = Set::new(Camera::new(Follow::behind(6.0, 3.0)));
    set.walk(Vec3::X * 5.0, 4.0);
    assert!((set.shot().position - set.subject.feet).distance(v(-6.0, 3.0, 0.0)) < 0.01);
    set.subject.facing = Vec3::NEG_X;
    assert!(set.walk(Vec3::NEG_X * 5.0, 3.0).iter().all(|take| take.shot.forward.x > 0.8));
    assert!(set.wait(3.0).forward.x < -0.8);
}

#[test]
fn the_dead_zone_holds_the_aim_and_the_soft_zone_bounds_it() {
    let camera =
        fixed(v(0.0, 1.53, -10.0)).with(|it| (it.dead_zone, it.soft_zone, it.aim_lag_s) = ([0.2; 2], [0.4; 2], 2.0));
    let mut set = Set::new(camera);
    let start = set.wait(0.1).forward;
    assert!(set.walk(Vec3::X * 2.0, 0.9).iter().all(|take| take.shot.forward.abs_diff_eq(start, 1e-4)));
    let farthest = set.walk(Vec3::X * 8.0, 1.0).iter().map(|take| on_screen(take).x.abs()).fold(0.0, f32::max);
    assert!((0.3..0.45).contains(&farthest), "{farthest}");
}

#[test]
fn the_subject_can_sit_off_centre_with_room_ahead() {
    for camera in [fixed(v(0.0, 4.0, -8.0)), Camera::new(Orbit::default())] {
        let mut set = Set::new(camera.with(|it| it.screen = [-0.33, 0.2]));
        let place = set.wait(0.5).project(Vec3::Y * 1.53, ASPECT).unwrap();
        assert!(place.distance(Vec2::new(-0.33, 0.2)) < 0.01, "{place}");
    }
    let mut set = Set::new(fixed(v(10.0, 3.0, -12.0)).with(|it| it.look_ahead_s = 0.5));
    set.walk(Vec3::X * 5.0, 2.0);
    assert!(on_screen(&set.director.take()).x > 0.15, "+X is to the left");
}

#[test]
fn a_subject_passing_straight_under_or_over_flips_nothing() {
    for (height, aside, speed) in
        [8.0, 2.5, -6.0].into_iter().flat_map(|y| [(y, 0.0, 1.0), (y, 0.0, 8.0), (y, 0.02, 5.0), (y, 0.5, 5.0)])
    {
        let mut set = Set::new(fixed(v(aside, 10.0 + height, 0.0)));
        set.subject.feet = v(0.0, 10.0, -8.0);
        for take in set.walk(Vec3::Z * speed, 16.0 / speed) {
            assert!(take.shot.up.y > -1e-4 && roll_degrees(take.shot) < 0.01, "{take:?}");
        }
        assert!(set.wait(1.0).forward.z > 0.5 && set.cuts() == 0);
    }
}

#[test]
fn standing_still_lifts_the_overview_and_running_lowers_it() {
    for camera in [Camera::new(Orbit::default()), Camera::new(Follow::behind(4.0, 5.0))] {
        let mut set = Set::new(camera.with(|it| it.overview = true));
        let start = down_degrees(set.wait(0.1));
        assert!((down_degrees(set.wait(1.8)) - start).abs() < 0.1);
        assert!(down_degrees(set.wait(2.1)) > 50.0 && set.edge_share(Vec3::NEG_Z * 1.5) < 1.0);
        set.walk(Vec3::Z * 5.0, 2.0);
        assert!(down_degrees(set.shot()) < 30.0 && on_screen(&set.director.take()).y < 0.0, "{:?}", set.shot());
    }
}

#[test]
fn the_overview_stays_under_a_ceiling() {
    let mut set = Set::new(Camera::new(Orbit::default()).with(|it| it.overview = true));
    set.block(v(-20.0, 3.0, -20.0), v(20.0, 3.2, 20.0));
    assert!(set.wait(5.0).position.y < 2.85 && distance(&set.director.take()) > 1.8);
}

#[test]
fn the_orbit_aims_over_either_shoulder_and_recentres() {
    let mut set = Set::orbit();
    set.subject.is_aiming = true;
    let aiming = set.wait(1.0);
    assert!(aiming.fov_degrees < 50.0 && distance(&set.director.take()) < 2.5 && aiming.position.x < -0.6);
    set.director.swap_shoulder();
    assert!(set.wait(1.0).position.x > 0.6);
    set.subject.is_aiming = false;
    set.walk(v(1.0, 0.0, -3.0), 2.0);
    assert!(yaw_degrees(set.shot().forward).abs() < 0.01, "it never recentres by itself");
    set.director.recenter();
    assert!(set.wait(1.2).forward.with_y(0.0).angle_between(set.subject.facing) < 0.01);
}

#[test]
fn shake_fades_with_distance_and_time_and_can_be_turned_off() {
    let largest_degrees = |distance_m: f32, scale: f32| {
        let mut set = Set::orbit();
        set.director.settings.shake = scale;
        let still = set.wait(0.1).forward;
        set.director.shake(1.0, Some(Vec3::X * distance_m));
        let largest =
            set.walk(Vec3::ZERO, 1.0).iter().map(|take| take.shot.forward.distance(still)).fold(0.0, f32::max);
        assert!(set.wait(2.0).forward.abs_diff_eq(still, 1e-6));
        largest.to_degrees()
    };
    let [near, far, off] = [largest_degrees(1.0, 1.0), largest_degrees(30.0, 1.0), largest_degrees(1.0, 0.0)];
    assert!(near > 0.6 && far > 0.0 && far < near / 8.0 && off == 0.0, "{near} {far} {off}");
}

#[test]
fn the_hardest_shake_on_the_fastest_turn_is_still_smooth() {
    let mut set = Set::new(Camera::new(Orbit::default()).with(|it| it.distance_m = 1.0));
    for frame in 0..600 {
        set.director.shake(if frame % 97 < 30 { 100.0 } else { 0.0 }, None);
        set.director.look(Vec2::new(9.0, (frame as f32 / 9.0).portable_sin()));
        set.step(Vec3::ZERO);
    }
    assert!(largest_step(set.takes.iter().map(|take| take.shot.forward)) > 0.1);
}

#[test]
fn up_may_be_any_direction_and_may_change() {
    let mut set = Set::orbit();
    set.subject.feet = Vec3::Y * 50.0;
    for up in [Vec3::X, Vec3::NEG_X, Vec3::NEG_Y] {
        (set.director.settings.up, set.auditor.up) = (up.into(), up);
        let shot = set.wait(2.5);
        assert!(shot.up.dot(up) > 0.95 && shot.forward.cross(shot.up).dot(up).abs() < 1e-3, "{shot:?}");
    }
}

struct Broken(u32);

impl Rig for Broken {
    fn place(&mut self, cue: &Cue) -> Shot {
        self.0 += 1;
        let offset = if self.0 % 3 == 2 { Vec3::NAN } else { Vec3::X * 9.0 };
        Shot::new(cue.pivot + offset, Vec3::NEG_X, cue.up, 40.0)
    }
}

#[test]
fn a_rig_of_ones_own_runs_and_its_nans_go_nowhere() {
    let mut set = Set::new(Camera::new(Broken(0)));
    set.walk(Vec3::Z * 5.0, 1.0);
    assert!(set.shot().position.distance(v(9.0, 1.53, 5.0)) < 0.1 && set.shot().fov_degrees == 40.0);
}

#[test]
fn no_bad_number_reaches_a_pose() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e30] {
        let rails = aeolus_camera::Rail::new([Vec3::splat(bad), Vec3::Y * 3.0, Vec3::Y * 3.0]);
        let cameras = [
            Camera::new(Orbit::default()),
            fixed(Vec3::splat(bad)),
            Camera::new(rails),
            Camera::new(Follow::behind(bad, bad)),
        ];
        for camera in cameras {
            let mut set = Set::new(camera.with(|it| {
                (it.fov_degrees, it.distance_m, it.lag_s, it.blend_s, it.shoulder_m) = (bad, bad, bad, bad, bad);
                (it.screen, it.dead_zone, it.look_ahead_s, it.boom_m, it.overview) =
                    ([bad; 2], [bad; 2], bad, bad, true);
                it.look_at = if bad == 0.0 { LookAt::Subject } else { LookAt::Point([bad; 3]) };
            }));
            let (geometry, director) = (&set.world, &mut set.director);
            let targets = [Target::new(0, Vec3::splat(bad), 1.0), Target::new(1, Vec3::X, bad)];
            for frame in 0..40 {
                let pick = |good: f32, every: u32| if frame % every == 1 { bad } else { good };
                (director.settings.aspect, director.settings.up[1]) = (pick(1.5, 2), pick(1.0, 9));
                director.look(Vec2::splat(pick(0.01, 3)));
                director.look_directly(geometry, Vec2::splat(pick(0.01, 4)));
                director.shake(pick(0.1, 4), Some(Vec3::splat(pick(1.0, 6))));
                let subject =
                    Subject::standing(Vec3::splat(pick(1.0, 5)), pick(1.8, 7)).facing(Vec3::splat(pick(1.0, 3)));
                director.update(geometry, subject, &targets, pick(0.016, 8));
                let shot = director.frame(geometry, pick(0.5, 2), Vec2::splat(pick(0.0, 3)), None).shot;
                let heading = director.heading(Vec2::splat(pick(1.0, 2))).forward;
                assert!(
                    shot.position.is_finite() && shot.forward.is_normalized() && shot.up.is_normalized(),
                    "{bad}, {frame}: {shot:?}"
                );
                assert!(
                    heading.is_normalized() && (1.0..=170.0).contains(&shot.fov_degrees),
                    "{bad}, {frame}: {heading}"
                );
            }
        }
    }
}
