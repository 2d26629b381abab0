//! What posing 200 figures adds to a frame: retargeted with their feet planted, beside plain ones.

use crate::timing::milliseconds;
use aeolus_level::{Game, LoadOptions, MemorySource};
use aeolus_show::Show;
use aeolus_sim::{Input, PreparedLevel, Sim, SimOptions};
use aeolus_testing::{Scene, fixture};

const FIGURES: usize = 200;
const FRAMES: usize = 300;
const ROUNDS: usize = 7;
const MANNEQUIN: &str = "AnimationLibrary_Godot_Standard";
/// Each runs in a ring of its own, in step with its neighbours.
const PACE: &str =
    "function on_tick(self) self:walk(4 * vector.create(math.sin(world.time * 3), 0, math.cos(world.time * 3))) end";
const BORROWED: &str = "clips='SOURCE' clip_run='RUN' clip_walk='RUN' clip_sprint='RUN'";

/// The crowd is a square ahead of the player, with this far between its rows.
fn level(model: &str, settings: &str, (apart_m, is_bumpy): (f32, bool)) -> aeolus_level::Level {
    let place = |index: usize| [((index % 15) as f32 - 7.5) * apart_m, 0.2, (index / 15) as f32 * apart_m + 2.0];
    let floor = Scene::default().block("Floor", [0.0, -0.5, 0.0], [400.0, 1.0, 400.0]);
    let kerbs: Vec<_> = (0..100).map(|row| ([0.0, 0.0, 1.5 * row as f32 + 1.0], [200.0, 0.3, 0.75])).collect();
    let scene = if is_bumpy { floor.blocks("Kerbs", [0.0; 3], &kerbs) } else { floor };
    let scene = (0..FIGURES).fold(scene.locator("Character_Player_0", [0.0; 3]), |scene, index| {
        scene.locator(&format!("Character_Runner_{index}"), place(index))
    });
    let definition =
        format!("<character Name='Runner' model='{model}' fit='false' radius='0.2' script='Pace' {settings}/>");
    let own = [("levels/a.gltf", scene.gltf()), ("resources/a.xml", definition), ("resources/Pace.luau", PACE.into())];
    let real = ["Knight.glb".to_owned(), format!("{MANNEQUIN}.gltf"), format!("{MANNEQUIN}.bin")]
        .map(|name| (format!("resources/{name}"), std::fs::read(fixture(&format!("rigged/{name}"))).unwrap()));
    let files = own.map(|(name, text)| (name.to_owned(), text.into_bytes())).into_iter().chain(real);
    let level = Game::from_source(MemorySource::from_iter(files)).load_first_level(&LoadOptions::default()).unwrap();
    assert_eq!(level.problems, []);
    level
}

/// Lowers each of `fastest_ms` to what the show takes for that frame.
fn round(level: aeolus_level::Level, fastest_ms: &mut [f64]) {
    let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
    let changes = sim.take_changes();
    let mut show = Show::new(&sim, changes, None);
    for frame_index in 0..30 + FRAMES {
        sim.tick(&Input::default());
        let (changes, events, frame) = (sim.take_changes(), sim.take_events(), sim.frame(1.0, glam::Vec2::ZERO));
        show.apply_tick(&sim, changes, &events);
        let taken_ms = milliseconds(|| show.advance(&sim, &[&frame], 1.0));
        frame_index.checked_sub(30).inspect(|&index| fastest_ms[index] = fastest_ms[index].min(taken_ms));
        show.take_changes();
    }
}

pub fn run() {
    println!("| Model | Crowd | Plain, ms | Retargeted and planted, ms | Ratio |\n|---|---|---|---|---|");
    for (model, source, clip) in [("Knight", MANNEQUIN, "Jog_Fwd_Loop"), (MANNEQUIN, "Knight", "Running_A")] {
        let borrowed = BORROWED.replace("SOURCE", source).replace("RUN", clip);
        for (crowd, ground) in
            [("near", (0.8, false)), ("near, over kerbs", (0.8, true)), ("60 m across", (4.0, false))]
        {
            let mut fastest_ms = [(); 2].map(|()| vec![f64::MAX; FRAMES]);
            for _ in 0..ROUNDS {
                for (settings, fastest_ms) in ["bone_roles='none'", &borrowed].into_iter().zip(&mut fastest_ms) {
                    round(level(model, settings, ground), fastest_ms);
                }
            }
            let [plain, full] = fastest_ms.map(|times| times.iter().sum::<f64>() / FRAMES as f64);
            println!("| {model} | {crowd} | {plain:.2} | {full:.2} | {:.2} |", full / plain);
        }
    }
}
