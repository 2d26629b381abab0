//! Saves pictures of the demo's walkthrough, for `tools/make_pictures.py`. The game skips ahead between them.

use aeolus_level::{Game, LoadOptions};
use aeolus_sim::{Driver, SessionOptions};
use aeolus_window::{Quality, WindowOptions};
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

pub const FLAG: &str = "--film";
/// New meshes take a few frames to reach the renderer, and a picture a few to come back.
const SETTLING_FRAMES: u32 = 4;
const SETTLING_S: f64 = 0.1;

/// The folder, and the times in order.
static PLAN: OnceLock<(PathBuf, Vec<f64>)> = OnceLock::new();

#[derive(Default)]
struct Progress {
    frames: u32,
    now_s: f64,
    taken: usize,
    frames_since: u32,
}

fn direct(
    camera: Single<(&mut Camera, &RenderTarget), With<DistanceFog>>,
    mut clock: ResMut<TimeUpdateStrategy>,
    mut it: Local<Progress>,
    mut commands: Commands,
) {
    let ((folder, times), (mut camera, target)) = (PLAN.get().unwrap(), camera.into_inner());
    it.frames += 1;
    it.frames_since += 1;
    if it.frames > SETTLING_FRAMES && times.get(it.taken).is_some_and(|&due_s| it.now_s > due_s - 1e-6) {
        commands.spawn(Screenshot(target.clone())).observe(save_to_disk(folder.join(format!("{}.png", it.taken))));
        it.taken += 1;
        it.frames_since = 0;
    }
    let left_s = times.get(it.taken).map_or(0.0, |due_s| due_s - it.now_s);
    let step_s = match left_s - SETTLING_S {
        _ if it.frames < SETTLING_FRAMES => 0.0,
        early_s if early_s > 1e-6 => early_s.min(0.25),
        _ if it.frames_since == 0 => left_s,
        _ => left_s.min(SETTLING_S / f64::from(SETTLING_FRAMES)),
    };
    camera.is_active = left_s < SETTLING_S + 1e-6 || it.frames_since == 0;
    it.now_s += step_s;
    *clock = TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(step_s.max(0.0)));
    if it.taken == times.len() && it.frames_since > SETTLING_FRAMES {
        commands.write_message(AppExit::Success);
    }
}

/// The arguments are a folder, a width, and the times.
pub fn film(arguments: &[String]) {
    PLAN.set((arguments[0].clone().into(), arguments[2..].iter().map(|it| it.parse().unwrap()).collect())).unwrap();
    let (demo, width) = (crate::levels::game("demo"), arguments[1].parse().unwrap());
    let (mut session, mut window) = (SessionOptions::default(), WindowOptions::default());
    session.driver =
        Driver::InputFile("walkthrough".to_owned(), std::fs::read(demo.join("walkthrough.jsonl")).unwrap());
    window.size = Some([width, width * 9 / 16]);
    window.quality = Some(Quality::High);
    window.offscreen = true;
    window.on_app = Some(|app| _ = app.add_systems(PostUpdate, direct));
    aeolus_window::play(Game::open(&demo).unwrap(), LoadOptions::default(), session, &window, |it| eprintln!("{it}"))
        .unwrap();
}
