//! Bots on levels whose faults are known.

mod climbing;
mod findings;
mod gauntlets;
mod planted;
mod progress;
mod reaching;
mod reports;
mod soak;

use aeolus_level::{Game, LoadOptions, MemorySource};
use aeolus_playtest::{Fault, Finding, Options, Report, playtest};
use aeolus_sim::{Auditor, Driver, Event, Input, PreparedLevel, Session, SessionOptions, TICK_S};
use aeolus_testing::Scene;
use glam::{Vec2, Vec3};

const ROOM_M: f32 = 25.0;

fn stage(scene: &Scene, files: &[(&str, &str)]) -> PreparedLevel {
    let gltf = scene.gltf();
    let source = MemorySource::from_iter(files.iter().copied().chain([("levels/a.gltf", &*gltf)]));
    PreparedLevel::new(Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap())
}

fn play(stage: &PreparedLevel, minutes: f64, seed: u32) -> Report {
    let mut options = Options::default();
    (options.minutes, options.seed) = (minutes, seed);
    playtest(std::slice::from_ref(stage), &options, |_| {})
}

fn brief(report: &Report) -> Vec<String> {
    report
        .findings
        .iter()
        .map(|it| format!("{:?} {:?} {:?} {} s: {}", it.kind, it.position, it.object, it.seconds, it.text))
        .collect()
}

/// A figure of the first level in `report.json`.
fn coverage(report: &Report, name: &str) -> u64 {
    serde_json::from_str::<serde_json::Value>(&report.to_json()).unwrap()["levels"][0][name].as_u64().unwrap()
}

/// Nothing is found, by bots that got into every trigger, or with none to get into, roamed the level.
#[track_caller]
fn assert_sound(scene: &Scene, files: &[(&str, &str)], minutes: f64) {
    let report = play(&stage(scene, files), minutes, 1);
    assert_eq!(brief(&report), [] as [&str; 0]);
    let [visited, triggers, entered] = ["visited", "triggers", "triggers_entered"].map(|it| coverage(&report, it));
    assert!(entered == triggers && (triggers > 0 || visited > 100), "{entered} of {triggers}, {visited} square metres");
}

/// A square floor with its top at 0, less some boxes: each its least and its greatest X and Z.
fn floor(side_m: f32, cuts: &[[Vec2; 2]]) -> Scene {
    let lines = |axis: usize| {
        let mut lines: Vec<f32> =
            cuts.iter().flatten().map(|it| it[axis]).chain([-side_m / 2.0, side_m / 2.0]).collect();
        lines.sort_by(f32::total_cmp);
        lines.dedup();
        lines.windows(2).map(|pair| (pair[0].midpoint(pair[1]), pair[1] - pair[0])).collect::<Vec<_>>()
    };
    let slabs =
        lines(0).into_iter().flat_map(|x| lines(1).into_iter().map(move |z| ([x.0, -3.0, z.0], [x.1, 6.0, z.1])));
    let is_cut = |[x, _, z]: [f32; 3]| cuts.iter().any(|cut| Vec2::new(x, z).clamp(cut[0], cut[1]) == Vec2::new(x, z));
    Scene::default().blocks("Floor", [0.0; 3], &slabs.filter(|slab| !is_cut(slab.0)).collect::<Vec<_>>())
}

fn square(x: f32, z: f32, side_m: f32) -> [Vec2; 2] {
    [Vec2::new(x, z) - side_m / 2.0, Vec2::new(x, z) + side_m / 2.0]
}

/// Walls 5 m high round such a floor. The one at +X has a gap of this place and width. The player is in a corner.
fn walled(scene: Scene, side_m: f32, (gap_z, gap_m): (f32, f32)) -> Scene {
    let (half, out) = (side_m / 2.0, side_m / 2.0 + 0.25);
    let piece = |from: f32, to: f32| ([out, 2.0, from.midpoint(to)], [0.5, 6.0, to - from]);
    let long = |z: f32| ([0.0, 2.0, z], [side_m + 1.0, 6.0, 0.5]);
    let walls = [
        long(out),
        long(-out),
        ([-out, 2.0, 0.0], [0.5, 6.0, side_m]),
        piece(-half, gap_z - gap_m / 2.0),
        piece(gap_z + gap_m / 2.0, half),
    ];
    scene.blocks("Walls", [0.0; 3], &walls).locator("Character_Player_0", [2.5 - half, 0.0, 2.5 - half])
}

fn room(cuts: &[[Vec2; 2]]) -> Scene {
    walled(floor(ROOM_M, cuts), ROOM_M, (0.0, 0.0))
}

/// Plays a finding's replay as the command does, and fails unless it shows the finding.
#[track_caller]
fn assert_reproduces(first: &PreparedLevel, finding: &Finding) {
    let mut options = SessionOptions::default();
    options.driver = Driver::Replay(finding.replay.clone(), finding.recording.clone());
    let (mut session, mut auditor, mut events) =
        (Session::new(first.clone(), options).unwrap(), Auditor::default(), Vec::new());
    let (place, mut stood, mut fell_from) = (Vec3::from(finding.position), Vec3::NAN, Vec::new());
    let mut has_passed = false;
    while session.ticks_left() != Some(0) {
        let new = session.tick(&Input::default()).unwrap();
        fell_from.extend(new.iter().any(|event| matches!(event, Event::Fall { .. })).then_some(stood));
        events.extend(new);
        let frame = session.sim().frame(1.0, Vec2::ZERO);
        stood = if frame.player.grounded { frame.player.position } else { stood };
        has_passed |= frame.player.position.distance(place) < 0.1;
        session.sim().query(|world| auditor.observe(world, &frame.camera.take, TICK_S));
    }
    assert_eq!(session.take_warnings(), []);
    let (breaches, has) = (auditor.breaches(), |is_it: &dyn Fn(&Event) -> bool| events.iter().any(is_it));
    let is_shown = match finding.kind {
        Fault::Fell => fell_from.iter().any(|from| from.distance(place) < 0.1),
        Fault::Stuck => stood.distance(place) < 1.0,
        Fault::ScriptError => has(&|event| matches!(event, Event::Error { text, .. } if finding.text.ends_with(text))),
        Fault::Unreachable => {
            !has(&|event| matches!(event, Event::Enter { trigger, .. } if Some(trigger) == finding.object.as_ref()))
        }
        Fault::DeathLoop => {
            has(&|event| *event == Event::Lost) || events.iter().filter(|&event| *event == Event::Respawn).count() >= 2
        }
        Fault::Unwinnable => session.sim().has_won().is_none() && (has_passed || finding.text.contains("never")),
        Fault::DoorBypassed => {
            let door = session.sim().find(finding.object.as_ref().unwrap()).unwrap();
            let door = session.sim().inspect().thing(door).unwrap();
            has_passed && door.pose == door.blueprint.pose() && stood.distance(door.pose.position) < 2.5
        }
        Fault::CameraInside => breaches.too_near + breaches.crossings > 0,
        Fault::CameraPop => breaches.pops > 0,
        _ => breaches.hidden > 0,
    };
    assert!(is_shown, "{:?} at {place} ended at {stood}", finding.kind);
}
