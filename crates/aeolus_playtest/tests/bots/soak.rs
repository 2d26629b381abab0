//! Hours of bots: nothing panics, nothing is NaN, and nobody goes through a floor. `AEOLUS_SOAK` multiplies the time.

use crate::*;
use aeolus_core::{Filter, Flags};
use aeolus_testing::{fixture, furnished_rooms};

/// Fails if a fall that was found went through anything solid. Returns how many findings were about the camera.
fn soak(name: &str, stage: &PreparedLevel, minutes: f64, seed: u32) -> usize {
    let report = play(stage, minutes * std::env::var("AEOLUS_SOAK").map_or(1.0, |times| times.parse().unwrap()), seed);
    let visited = coverage(&report, "visited");
    assert!(visited > 64, "{name}: the bots stood in only {visited} square metres");
    for finding in &report.findings {
        let mut options = SessionOptions::default();
        options.driver = Driver::Replay(finding.replay.clone(), finding.recording.clone());
        let (mut session, mut before) = (Session::new(stage.clone(), options).unwrap(), None::<Vec3>);
        while session.ticks_left() != Some(0) {
            let is_put_back = session.tick(&Input::default()).unwrap().contains(&Event::Respawn);
            let frame = session.sim().frame(1.0, Vec2::ZERO);
            let (waist, shot) = (frame.player.position + Vec3::Y * 0.5, frame.camera.take.shot);
            assert!((waist + shot.position + shot.forward).is_finite(), "{name}: {:?}", finding.position);
            if let Some(before) = before.replace(waist).filter(|&before| before != waist && !is_put_back) {
                let ((way, length_m), solid) =
                    ((waist - before).normalize_and_length(), Filter::new(Flags::BLOCKS_CAMERA));
                assert!(
                    session.sim().query(|world| world.cast_ray(before, way, length_m, solid)).is_none(),
                    "{name}: through at {before}"
                );
            }
        }
    }
    let of_camera: Vec<String> =
        brief(&report).into_iter().filter(|line| line.starts_with("Camera") || line.starts_with("Player")).collect();
    println!("{name}: {} minutes, {} findings {of_camera:#?}", report.minutes, report.findings.len());
    of_camera.len()
}

#[test]
fn in_furnished_rooms() {
    let faults = (0..4).map(|seed| soak("rooms", &stage(&furnished_rooms(seed.into()), &[]), 3.0, seed));
    assert_eq!(faults.sum::<usize>(), 0);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn in_real_levels() {
    let faults =
        ["levels/dungeon.obj", "levels/undulating.obj", "town/town_model.gltf", "blender/yard.fbx"].map(|name| {
            soak(
                name,
                &PreparedLevel::new(
                    Game::open(&fixture(name)).unwrap().load_first_level(&LoadOptions::default()).unwrap(),
                ),
                4.5,
                1,
            )
        });
    assert_eq!(faults, [0; 4]);
}
