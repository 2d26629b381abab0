//! Starting in any level, and running about in real ones.

use crate::*;
use aeolus_core::{Filter, Flags, Nearby};
use aeolus_sim::{Buttons, Event, Sim, SimOptions};
use glam::Vec2;

pub fn real_level(path: &str) -> Level {
    Game::open(&aeolus_testing::fixture(path)).unwrap().load_first_level(&LoadOptions::default()).unwrap()
}

#[test]
fn with_no_locator_the_player_starts_on_open_floor() {
    let ground = Scene::default().block("Floor", [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]);
    let hall = ground.clone().block("Roof", [0.0, 4.0, 0.0], [40.0, 0.5, 40.0]);
    for scene in [ground.clone(), hall, ground.block("Keep", [0.0, 3.0, 0.0], [12.0, 6.0, 12.0])] {
        let trace = play(&scene, FORWARD, 2.0);
        assert!(
            trace.iter().all(|line| feet(line).y.abs() < 1e-3) && feet(&trace[0]).distance(feet(&trace[119])) > 9.0,
            "{}",
            trace[0]
        );
    }
}

#[test]
fn a_level_with_no_floor_gets_one() {
    for scene in [
        Scene::default(),
        Scene::default().block("Pebble", [0.0; 3], [0.01; 3]),
        Scene::default().locator("Character_Player_0", [0.0, 7.0, 0.0]),
    ] {
        let trace = play(&scene, FORWARD, 3.0);
        assert!(trace.iter().all(|line| line["player"]["grounded"] == true));
        assert!(feet(&trace[0]).distance(feet(at(&trace, 3.0))) > 10.0, "there is room to run");
    }
}

#[test]
fn spawn_overrides_the_start() {
    let trace =
        play_with(level(&Scene::yard(), &[]), "", 1.0, |options| options.sim.spawn = Some(Vec3::new(3.0, 2.0, -4.0)));
    assert!(feet(&trace[0]).y > 1.9 && feet(&trace[59]).abs_diff_eq(Vec3::new(3.0, 0.0, -4.0), 1e-4));
}

/// Whether anything is within `radius_m` of `point`.
pub fn is_near_geometry(sim: &Sim, point: Vec3, radius_m: f32, nearby: &mut Nearby) -> bool {
    use rapier3d::parry::{query::PointQuery, shape::Triangle};
    nearby.clear();
    sim.query(|geometry| geometry.gather(point, Vec3::splat(radius_m), Filter::new(Flags::BLOCKS_CAMERA), nearby));
    let mut triangles = nearby.triangles().iter().filter(|(triangle, _)| triangle.normal().is_some());
    triangles.any(|(triangle, _)| Triangle::from(triangle.0).distance_to_local_point(Vec3::ZERO, true) < radius_m)
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_restless_player_and_their_camera_stay_out_of_real_levels() {
    for path in ["levels/dungeon.obj", "levels/undulating.obj", "town/town_model.gltf", "blender/yard.fbx"] {
        let mut sim = Sim::new(PreparedLevel::new(real_level(path)), &SimOptions::default());
        let (mut random, mut input, mut nearby) = (fastrand::Rng::with_seed(5), Input::default(), Nearby::default());
        let (mut covered_m, mut hanging) = (0.0, 0);
        for tick in 0..10 * 60 * 60 {
            if random.u8(..40) == 0 {
                input.move_stick = Vec2::new(random.f32() - 0.5, random.f32() * 1.5 - 0.2).normalize();
                input.look_stick = Vec2::new(random.f32() * 2.0 - 1.0, random.f32() * 2.0 - 1.0);
                input.held = [Buttons::empty(), Buttons::SPRINT, Buttons::SPRINT, Buttons::CROUCH][random.usize(..4)];
            }
            input.pressed = if random.u8(..120) == 0 { Buttons::JUMP } else { Buttons::empty() };
            let before = sim.frame(1.0, Vec2::ZERO).player;
            sim.tick(&input);
            let player = sim.frame(1.0, Vec2::ZERO).player;
            let camera = sim.frame(random.f32(), Vec2::new(random.f32() * 50.0, 0.0)).camera.take.shot.position;
            let context = format!("{path}, tick {tick}: {player:?}, camera {camera}");
            assert!(!is_near_geometry(&sim, camera, 0.15, &mut nearby), "{context}");
            // A pushed crate gives way a tick late, and so may be overlapped a little.
            let radius_m = if path.contains("yard") { 0.25 } else { 0.297 };
            for height_m in [0.3, 0.55, 0.8] {
                assert!(
                    !is_near_geometry(&sim, player.position + Vec3::Y * height_m, radius_m, &mut nearby),
                    "{context}"
                );
            }
            let (direction, distance_m) = (player.position - before.position).normalize_and_length();
            let crossed = sim.query(|geometry| {
                geometry.cast_ray(
                    before.position + Vec3::Y * 0.55,
                    direction,
                    distance_m,
                    Filter::new(Flags::BLOCKS_CAMERA),
                )
            });
            assert!(
                sim.take_events().contains(&Event::Respawn) || (crossed.is_none() && distance_m < 1.0),
                "{context}"
            );
            hanging = if !player.grounded && player.velocity.y.abs() < 0.3 { hanging + 1 } else { 0 };
            assert!(hanging < 30, "{context}");
            covered_m += player.velocity.with_y(0.0).length() / 60.0;
        }
        assert!(covered_m > 1500.0, "{path}: {covered_m} m");
    }
}
