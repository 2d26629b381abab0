//! The files read and the memory used by 200 emitters and 50 guards, beside one of each.

use crate::heap::{Counter, peak_megabytes};
use aeolus_level::{Entry, FolderSource, Game, LoadOptions, Source};
use aeolus_show::{Show, Speakers};
use aeolus_sim::{Input, PreparedLevel, Sim, SimOptions};
use aeolus_testing::{Scene, write_files};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

const SECONDS: usize = 5;
/// Mesa's software renderer then keeps no queue of every triangle in a frame, which a graphics card would not either.
const UNQUEUED: (&str, &str) = ("LP_NUM_THREADS", "0");
const DEFINITIONS: &str = "<definitions><particleSystem ID='torch' Extends='fire' texture='spark' sound='crackle'/>
    <character Name='Guard' model='MODEL' weapons='Gun' script='Pace'/></definitions>";
const PACE: &str = "function on_tick(self) self:walk(vector.create(math.sin(world.time), 0, math.cos(world.time))) end";

/// A folder that counts how often each file is read.
struct Watched(FolderSource, Arc<Mutex<BTreeMap<String, u32>>>);

impl Source for Watched {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        *self.1.lock().unwrap().entry(path.to_owned()).or_default() += 1;
        self.0.read(path)
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        self.0.list(folder)
    }
}

fn write_game(folder: &Path, model: &Path, [emitters, guards]: [usize; 2]) {
    let place = |index: usize, z: f32| [(index % 20) as f32 * 2.0 - 19.0, 0.0, z + (index / 20) as f32 * 2.0];
    let scene = (0..emitters)
        .fold(Scene::yard(), |it, index| it.locator(&format!("Particle_torch_{index}"), place(index + 10, 14.0)));
    let scene =
        (0..guards).fold(scene, |it, index| it.locator(&format!("Character_Guard_{index}"), place(index + 10, 6.0)));
    let definitions = DEFINITIONS.replace("MODEL", &model.file_stem().unwrap().to_string_lossy());
    let files: [(_, &[u8]); 5] = [
        ("levels/a.gltf", &scene.gltf().into_bytes()),
        ("resources/a.xml", definitions.as_bytes()),
        ("resources/Pace.luau", PACE.as_bytes()),
        ("resources/spark.png", include_bytes!("../../../games/examples/resources/badge.png")),
        ("resources/crackle.ogg", include_bytes!("../../aeolus_level/defaults/sounds/fire.ogg")),
    ];
    write_files(folder, files);
    for file in [model, &model.with_extension("bin")].into_iter().filter(|file| file.exists()) {
        std::fs::copy(file, folder.join("resources").join(file.file_name().unwrap())).unwrap();
    }
}

/// How often each file is read, and the megabytes that the level, the game and its show hold.
fn without_window(folder: &Path) -> (BTreeMap<String, u32>, f64) {
    let (reads, counter) = (Arc::default(), Counter::start());
    let game = Game::from_source(Watched(FolderSource::new(folder), Arc::clone(&reads)));
    let level = game.load_first_level(&LoadOptions::default()).unwrap();
    assert_eq!(level.problems, []);
    let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
    let (speakers, recording) = Speakers::recorded();
    let changes = sim.take_changes();
    let mut show = Show::new(&sim, changes, Some(speakers));
    for _ in 0..60 * SECONDS {
        sim.tick(&Input::default());
        let events = sim.take_events();
        let changes = sim.take_changes();
        show.apply_tick(&sim, changes, &events);
        show.advance(&sim, &[&sim.frame(1.0, glam::Vec2::ZERO)], 1.0);
        show.take_changes();
        recording.take(800);
    }
    // The window asks once for each name.
    sim.level().read_image("spark").unwrap();
    let reads = reads.lock().unwrap();
    assert!(reads.contains_key("resources/crackle.ogg") && sim.problems().is_empty());
    (reads.clone(), counter.megabytes())
}

/// The peak resident megabytes of the whole program. It needs Linux.
fn with_window(folder: &Path, environment: &[(&str, &str)]) -> f64 {
    let arguments = ["play", ".", "--offscreen", "--screenshot", "a.png", "--seconds", &SECONDS.to_string()];
    let mut game =
        crate::aeolus().args(arguments).envs(environment.iter().copied()).current_dir(folder).spawn().unwrap();
    let mut peak_mb = f64::NAN;
    while game.try_wait().unwrap().is_none() {
        peak_mb = peak_megabytes(game.id()).unwrap_or(peak_mb);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(game.wait().unwrap().success());
    peak_mb
}

pub fn run() {
    let hero = Path::new(env!("CARGO_MANIFEST_DIR")).join("../aeolus_level/defaults/models/Hero.glb");
    for model in [hero, aeolus_testing::fixture("rigged/AnimationLibrary_Godot_Standard.gltf")] {
        // The first round loads what is built in, and fills the driver's cache of shaders.
        let [_, one, many] = [[1, 1], [1, 1], [200, 50]].map(|counts| {
            let folder = tempfile::tempdir().unwrap();
            write_game(folder.path(), &model, counts);
            (without_window(folder.path()), with_window(folder.path(), &[]), with_window(folder.path(), &[UNQUEUED]))
        });
        println!("{}", model.file_name().unwrap().display());
        one.0.0.iter().for_each(|(file, reads)| println!("  reads of {file}: {reads} and {}", many.0.0[file]));
        for (what, one, many) in [
            ("heap with no window", one.0.1, many.0.1),
            ("whole program", one.1, many.1),
            ("with no queue", one.2, many.2),
        ] {
            println!("  {what}: {one:.1} and {many:.1} MB, {:.2} times", many / one);
        }
    }
}
