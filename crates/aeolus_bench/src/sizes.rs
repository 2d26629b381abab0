//! Work that must not grow faster than the job does, each beside a plain or a small case of it.

use crate::timing::milliseconds;
use aeolus_level::{Game, LoadOptions, MemorySource};
use aeolus_sim::{Input, PreparedLevel, Sim, SimOptions};
use aeolus_testing::{Scene, fixture};
use glam::{Quat, Vec3};
use serde_json::json;
use std::path::Path;

const ROUNDS: usize = 3;

type Files = Vec<(String, Vec<u8>)>;

fn files(scene: &Scene, others: &[(&str, &[u8])]) -> Files {
    let others = others.iter().map(|&(path, bytes)| (path.to_owned(), bytes.to_vec()));
    others.chain([("levels/a.gltf".to_owned(), scene.gltf().into_bytes())]).collect()
}

fn prepare(files: &Files) -> PreparedLevel {
    let game = Game::from_source(MemorySource::from_iter(files.clone()));
    PreparedLevel::new(game.load_first_level(&LoadOptions::default()).unwrap())
}

fn start(files: &Files) -> Sim {
    let mut sim = Sim::new(prepare(files), &SimOptions::default());
    sim.tick(&Input::default());
    sim
}

fn fastest_ms<R>(mut work: impl FnMut() -> R) -> f64 {
    (0..ROUNDS).map(|_| milliseconds(&mut work)).fold(f64::MAX, f64::min)
}

fn command_ms(folder: &Path, arguments: &[&str]) -> f64 {
    fastest_ms(|| assert!(crate::aeolus().args(arguments).current_dir(folder).output().unwrap().status.success()))
}

fn stack_ms(width_m: f32) -> f64 {
    let block = std::fs::read(fixture("kit/floor_foundation_allsides.gltf.glb")).unwrap();
    let scene = Scene::yard().locator("Character_Guard_0", [5.0, 0.0, 5.0]);
    let scene =
        (0..8).fold(scene, |scene, at| scene.locator(&format!("Piece_Block_{at}"), [0.0, 2.0 * at as f32, 9.0]));
    let xml = format!("<character Name='Player' width='{width_m}'/>");
    let files = files(&scene, &[("resources/Block.glb", &block), ("resources/a.xml", xml.as_bytes())]);
    fastest_ms(|| start(&files))
}

fn rings_ms(growth: f32) -> f64 {
    let point = |round: usize, tube: usize| {
        let across = Quat::from_rotation_z((tube % 12) as f32 * 30_f32.to_radians()) * Vec3::X * 0.2;
        (Quat::from_rotation_y((round % 24) as f32 * 15_f32.to_radians()) * (Vec3::X + across)).to_array()
    };
    let quad =
        |at: usize| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(a, b)| point(at / 12 + a, at % 12 + b));
    let ring = Scene::default().mesh("Ring", [0.0; 3], &Vec::from_iter((0..288).flat_map(quad))).gltf();
    let scene = (0..100).fold(Scene::yard(), |scene, at| {
        let place = [(at % 10) as f32 * 6.0 - 27.0, 0.5, (at / 10) as f32 * 6.0 - 27.0];
        let scale = [1.0, 0.5, 0.8].map(|share| 1.0 + growth * share * at as f32);
        scene.locator(&format!("Piece_Ring_{at}"), place).scaled(scale).with(json!({"mass": 5}))
    });
    let files = files(&scene, &[("resources/Ring.gltf", ring.as_bytes())]);
    fastest_ms(|| start(&files))
}

fn check_ms(count: usize) -> f64 {
    let (folder, script) = (tempfile::tempdir().unwrap(), "function on_enter() for _ in { 1 } do print(1) end end\n");
    for at in 0..count {
        let scene = Scene::yard().locator(&format!("Trigger_Script{at}_0"), [5.0, 0.0, 0.0]);
        for (path, text) in
            [(format!("levels/{at}.gltf"), scene.gltf()), (format!("resources/Script{at}.luau"), script.repeat(9))]
        {
            aeolus_level::write_new(&folder.path().join(path), text.as_bytes()).unwrap();
        }
    }
    command_ms(folder.path(), &["check", "."])
}

fn pack_ms() -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    crate::aeolus().args(["new", "game"]).current_dir(&folder).output().unwrap();
    ["pack", "check"].map(|command| command_ms(folder.path(), &[command, "game"]))
}

/// The worst tick of five seconds, of which the first includes the spawning.
fn crates_ms(place: fn(usize) -> Vec3) -> f64 {
    let files = files(&Scene::yard().block("Crate", [9.0, 0.25, 0.0], [0.5; 3]).with(json!({"mass": 5})), &[]);
    let mut ticks_ms = [f64::MAX; 300];
    for _ in 0..ROUNDS {
        let mut sim = start(&files);
        for (tick, fastest) in ticks_ms.iter_mut().enumerate() {
            *fastest = fastest.min(milliseconds(|| {
                (0..if tick == 0 { 1000 } else { 0 }).for_each(|at| _ = sim.spawn("Crate", place(at)).unwrap());
                sim.tick(&Input::default());
            }));
        }
    }
    ticks_ms.into_iter().fold(0.0, f64::max)
}

fn grid(at: usize) -> Vec3 {
    Vec3::new((at % 32) as f32 - 16.0, 0.3, (at / 32 % 32) as f32 + 12.0)
}

fn gems_ms(count: usize) -> f64 {
    let scene = (0..count).fold(Scene::yard(), |scene, at| scene.locator(&format!("Piece_Gem_{at}"), grid(at).into()));
    let mut sim = start(&files(&scene, &[]));
    fastest_ms(|| (0..600).for_each(|_| sim.tick(&Input::default()))) / 600.0
}

pub fn run() {
    let in_one_spot = |_| Vec3::new(0.0, 0.3, 12.0);
    println!("| Work | Milliseconds | Beside | Milliseconds | Ratio |");
    for (work, beside, [work_ms, beside_ms]) in [
        ("eight stacked kit blocks and a guard, at `width` 1", "at 0.6", [1.0, 0.6].map(stack_ms)),
        ("100 loose rings, each at its own scale", "at one scale", [0.01, 0.0].map(rings_ms)),
        ("`pack` a new game", "`check` it", pack_ms()),
        ("`check` 200 levels and 200 scripts", "20 and 20", [200, 20].map(check_ms)),
        ("the worst tick with 1,000 crates spawned in one spot", "spread out", [in_one_spot, grid].map(crates_ms)),
        ("a tick with 1,000 gems and nobody near", "with none", [1000, 0].map(gems_ms)),
    ] {
        println!("| {work} | {work_ms:.3} | {beside} | {beside_ms:.3} | {:.1} |", work_ms / beside_ms);
    }
}
