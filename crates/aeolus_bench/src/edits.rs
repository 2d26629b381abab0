//! From saving a level with one prop moved to the end of the first frame that has it, in a window too small to be slow.

use aeolus_level::{Game, LoadOptions};
use aeolus_sim::SessionOptions;
use aeolus_testing::{Scene, write_files};
use aeolus_window::{Quality, WindowOptions};
use bevy::prelude::*;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const PROPS: usize = 5000;
const SAVES: usize = 5;
const FRAMES_BETWEEN: usize = 12;
const TEXTURE_SIDE: u16 = 4096;

/// The level's file, and the milliseconds of each save and of each frame between them.
static RUN: Mutex<(Option<PathBuf>, Vec<f64>, Vec<f64>)> = Mutex::new((None, Vec::new(), Vec::new()));

fn height_m(version: usize) -> f32 {
    100.0 + version as f32
}

/// All the props are behind the camera.
fn level(version: usize) -> String {
    let prop = |scene: Scene, at: usize| {
        scene.locator(
            &format!("Piece_Prop_{at}"),
            [(at % 100) as f32 * 2.0 - 100.0, 0.5, -40.0 - (at / 100) as f32 * 2.0],
        )
    };
    (1..PROPS).fold(Scene::yard().locator("Piece_Prop_0", [5.0, height_m(version), 0.0]), prop).gltf()
}

fn tga() -> Vec<u8> {
    let [low, high] = TEXTURE_SIDE.to_le_bytes();
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, low, high, low, high, 24, 0];
    header.into_iter().chain((0..3 * usize::from(TEXTURE_SIDE).pow(2)).map(|at| at as u8)).collect()
}

fn edit(
    places: Query<&GlobalTransform, With<Mesh3d>>,
    (mut saved, mut ends): (Local<Option<Instant>>, Local<Vec<Instant>>),
    mut exit: MessageWriter<AppExit>,
) {
    let (path, saves_ms, frames_ms) = &mut *RUN.lock().unwrap();
    let in_ms = |time: Duration| time.as_secs_f64() * 1e3;
    let is_there = |version: usize| places.iter().any(|it| (it.translation().y - height_m(version)).abs() < 0.1);
    if let Some(start) = saved.take_if(|_| is_there(saves_ms.len() + 1)) {
        saves_ms.push(in_ms(start.elapsed()));
    } else if saves_ms.len() == SAVES {
        exit.write(AppExit::Success);
    } else if saved.is_none() && is_there(saves_ms.len()) {
        ends.push(Instant::now());
        if let [.., before, last] = ends[..]
            && ends.len() == FRAMES_BETWEEN
        {
            frames_ms.push(in_ms(last - before));
            ends.clear();
            std::fs::write(path.as_ref().unwrap(), level(saves_ms.len() + 1)).unwrap();
            *saved = Some(Instant::now());
        }
    }
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (model, level) = (Scene::default().block("Prop", [0.0; 3], [0.5; 3]).gltf(), level(0));
    let material = "<texture>paint.tga</texture>";
    write_files(
        folder.path(),
        [("levels/a.gltf", &*level), ("resources/Prop.gltf", &model), ("resources/Prop.material.xml", material)],
    );
    std::fs::write(folder.path().join("resources/paint.tga"), tga()).unwrap();
    RUN.lock().unwrap().0 = Some(folder.path().join("levels/a.gltf"));
    let (mut session, mut options) = (SessionOptions::default(), WindowOptions::default());
    session.reloads = true;
    options.size = Some([64, 36]);
    options.quality = Some(Quality::Low);
    options.offscreen = true;
    options.on_app = Some(|app| _ = app.add_systems(Last, edit));
    aeolus_window::play(Game::open(folder.path()).unwrap(), LoadOptions::default(), session, &options, |_| {}).unwrap();
    let (_, saves_ms, frames_ms) = &mut *RUN.lock().unwrap();
    let [save_ms, frame_ms] = [saves_ms, frames_ms].map(|times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    println!("| From the save to the picture, ms | An ordinary frame |\n| {save_ms:.0} | {frame_ms:.0} |");
}
