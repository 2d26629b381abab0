//! A restless player under every kind of camera, with each drawn frame judged by the four promises.

use crate::levels::real_level;
use crate::*;
use aeolus_sim::{Auditor, Buttons, Sim, SimOptions};
use aeolus_testing::{ROOM_M, ROOMS_ACROSS, Restless, Spread, furnished_rooms, standing_places};
use glam::Vec2;
use serde_json::json;

/// `AEOLUS_SOAK` multiplies the number of seeds, for a longer run than CI's.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("AEOLUS_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// Plays for two minutes, drawing 30, 60 and 144 frames a second, and returns the forced cuts.
/// With `uses_mouse`, the last of those also shows mouse motion that no tick has seen.
fn soak(stage: PreparedLevel, spawn: Option<Vec3>, seed: u64, uses_mouse: bool) -> u32 {
    let mut options = SimOptions::default();
    options.spawn = spawn;
    let (mut sim, mut player, mut input) = (Sim::new(stage, &options), Restless::new(seed), Input::default());
    let mut screens = [30, 60, 144].map(|rate| (rate, Auditor::default(), 0_u64, None));
    let (mut random, mut hand) = (fastrand::Rng::with_seed(seed), Vec2::ZERO);
    let mut covered_m = 0.0;
    for tick in 1..=7200_u64 {
        player.tick(sim.frame(1.0, Vec2::ZERO).camera.take.shot.forward.y);
        (input.move_stick, input.look_stick) = (player.move_stick.into(), player.look_stick.into());
        let buttons = |pairs: [(bool, Buttons); 3]| pairs.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        input.held = buttons([
            (player.sprints, Buttons::SPRINT),
            (player.crouches, Buttons::CROUCH),
            (player.aims, Buttons::AIM),
        ]);
        let rarely = random.u16(..400);
        input.pressed = buttons([
            (player.jumps, Buttons::JUMP),
            (rarely == 0, Buttons::RECENTER),
            (rarely == 1, Buttons::SHOULDER),
        ]);
        input.pressed |= if rarely > 390 { Buttons::COVER } else { Buttons::empty() };
        input.pressed |= if rarely > 380 && player.sprints { Buttons::SPRINT } else { Buttons::empty() };
        input.mouse = hand;
        sim.tick(&input);
        covered_m += sim.frame(1.0, Vec2::ZERO).player.velocity.with_y(0.0).length() / 60.0;
        if uses_mouse && random.u8(..12) == 0 {
            hand = (Vec2::new(random.f32() - 0.5, (random.f32() - 0.5) / 5.0) * [0.0, 40.0, 400.0][random.usize(..3)])
                .round();
        }
        for (rate, auditor, drawn, previous) in &mut screens {
            if input.mouse != Vec2::ZERO || hand != Vec2::ZERO {
                auditor.note_mouse();
            }
            while (*drawn + 1) * 60 <= tick * *rate {
                *drawn += 1;
                let fraction = (*drawn * 60 - (tick - 1) * *rate) as f32 / *rate as f32;
                let late_mouse = if *rate == 144 { hand * fraction } else { Vec2::ZERO };
                // At 60 Hz the ticks must keep the promises by themselves.
                let camera = sim.frame_after(previous.as_ref().filter(|_| *rate != 60), fraction, late_mouse).camera;
                *previous = Some(camera.take);
                let found = sim.query(|geometry| auditor.observe(geometry, &camera.take, 1.0 / *rate as f32));
                assert_eq!(found.faults(), 0, "seed {seed}, tick {tick}, {rate} Hz: {found:?} {camera:?}");
                if uses_mouse {
                    auditor.note_mouse();
                }
            }
        }
    }
    assert!(covered_m > 100.0, "seed {seed}: a player who is stuck after {covered_m} m tries no camera");
    screens[1].1.breaches().forced_cuts
}

#[track_caller]
pub fn assert_cuts_are_rare(cuts: impl Iterator<Item = u32>) {
    let cuts: Vec<u32> = cuts.collect();
    println!("forced cuts in each two minutes: {cuts:?}");
    assert!(!cuts.is_empty() && cuts.iter().sum::<u32>() as usize <= cuts.len().div_ceil(5), "{cuts:?}");
}

fn room_corner(seed: u64) -> Option<Vec3> {
    let along_m = |room: u64| (room as usize % ROOMS_ACROSS) as f32 * ROOM_M + 0.7;
    Some(Vec3::new(along_m(seed), 0.0, along_m(seed / 3)))
}

#[test]
fn the_orbit_keeps_its_promises_in_furnished_rooms() {
    assert_cuts_are_rare(seeds(6).map(|seed| {
        let main = json!({"shoulder": (seed % 3) as f32 * 0.4, "distance": 3 + seed % 4, "overview": seed % 5 == 4});
        let scene = furnished_rooms(seed).locator("Camera_MainCamera_0", [0.0; 3]).with(main);
        soak(PreparedLevel::new(level(&scene, &[])), room_corner(seed), seed, seed % 2 == 1)
    }));
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn the_orbit_keeps_its_promises_in_real_levels() {
    for path in ["levels/dungeon.obj", "levels/undulating.obj", "town/town_model.gltf", "blender/yard.fbx"] {
        let stage = PreparedLevel::new(real_level(path));
        let (sim, bounds) = (Sim::new(stage.clone(), &SimOptions::default()), stage.level().bounds().unwrap());
        let start = |seed| sim.query(|world| standing_places(world, bounds, Spread::Evenly, seed).next());
        let starts = seeds(3).map(|seed| (seed, start(seed).filter(|_| seed > 0).map(|it| it.position())));
        assert_cuts_are_rare(starts.map(|(seed, start)| soak(stage.clone(), start, seed, seed % 2 == 1)));
    }
}

/// Cameras, rails, zones and targets thrown about with no regard for the walls, and a script that shakes.
fn carelessly_filmed(mut scene: Scene, seed: u64) -> Scene {
    let mut random = fastrand::Rng::with_seed(seed);
    for index in 0..40 {
        let spot = Vec3::new(random.f32(), 0.0, random.f32()) * ROOM_M * ROOMS_ACROSS as f32;
        let mut near =
            || (spot + Vec3::new(random.f32() * 10.0 - 5.0, random.f32() * 2.8, random.f32() * 10.0 - 5.0)).to_array();
        let rig = ["fixed", "rail", "fixed", "rail", "follow", "orbit"][index % 6];
        let blend_s = [1.0, 0.3, 2.0, 0.05, 0.0][index % 5];
        let look_at = ["player", "player", "player", "player", "player", "none", "Target_T_3"][index % 7];
        let place = if rig == "follow" { [0.6 + index as f32 % 3.0, 2.5, -3.5] } else { near() };
        scene = (scene.locator(&format!("Camera_C{index}_0"), place))
            .with(json!({"rig": rig, "priority": index % 3, "blend": blend_s, "look_at": look_at, "fov": 35 + index, "overview": index % 4 == 0}))
            .locator(&format!("Zone_C{index}_0"), spot.to_array())
            .scaled([3.5, 2.0, 3.5])
            .locator(&format!("Target_T_{index}"), near())
            .with(json!({"weight": index as f32 / 20.0 - 0.7, "range": 8}));
        for point in 0..if rig == "rail" { 4 } else { 0 } {
            scene = scene.locator(&format!("Rail_C{index}_{point}"), near());
        }
    }
    with_main(scene)
}

#[test]
fn authored_cameras_keep_their_promises_wherever_they_are_put() {
    let shaking = [("resources/Main.lua", "world.every(3.1, function() camera.shake(2) end)")];
    assert_cuts_are_rare(seeds(6).map(|seed| {
        let level = level(&carelessly_filmed(furnished_rooms(seed), seed), &shaking);
        soak(PreparedLevel::new(level), room_corner(seed), seed, seed % 3 == 1)
    }));
}
