//! What scripts and triggers add to a tick, beside the same calls made by a bare Luau loop.
//!
//! Each figure is the fastest of several alternating rounds. A game's cost is that of its whole
//! tick, less that of the same level with no scripts.

use aeolus_level::{Game, LoadOptions, MemorySource};
use aeolus_sim::{Input, PreparedLevel, Sim, SimOptions};
use aeolus_testing::Scene;
use glam::Vec2;
use mlua::{Function, Lua, Table};
use serde_json::json;
use std::time::Instant;

const OBJECTS: usize = 1000;
const TICKS: usize = 200;
const ROUNDS: usize = 15;

const SCRIPTS: [(&str, &str); 3] = [
    ("an empty `on_tick`", "function on_tick(self, dt) end"),
    ("a counter on `self`", "function on_tick(self, dt) self.age = (self.age or 0) + dt end"),
    (
        "a loop of vector maths",
        "local sum = vector.zero function on_tick(self, dt) for i = 1, 10 do sum += vector.create(math.sin(i * dt), i, 0) end end",
    ),
];

/// A tick of a level with `OBJECTS` copies of what `add` adds, in which the player runs in circles.
fn game(script: &str, add: impl Fn(Scene, [f32; 3]) -> Scene) -> impl FnMut() {
    let scene = (0..OBJECTS).fold(Scene::yard(), |scene, index| {
        add(scene, [(index % 32) as f32 * 3.0 - 48.0, 20.0, (index / 32) as f32 * 3.0 - 48.0])
    });
    let source = MemorySource::from_iter([("a.gltf", scene.gltf()), ("It.lua", script.to_owned())]);
    let level = Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap();
    let (mut sim, mut input) = (Sim::new(PreparedLevel::new(level), &SimOptions::default()), Input::default());
    input.move_stick = Vec2::Y;
    input.look_stick = Vec2::X;
    sim.tick(&input);
    assert_eq!(sim.problems(), []);
    move || sim.tick(&input)
}

/// The same calls with no budget, no coroutine and no error report. Like ours, it crosses from Rust once a tick.
fn bare(script: &str) -> impl FnMut() {
    let lua = Lua::new();
    lua.sandbox(true).unwrap();
    let instance = |_| {
        let environment = lua.create_table().unwrap();
        environment.set_metatable(Some(lua.create_table_from([("__index", lua.globals())]).unwrap())).unwrap();
        environment.set_safeenv(true);
        lua.load(script).set_environment(environment.clone()).exec().unwrap();
        (environment.get::<Function>("on_tick").unwrap(), lua.create_table().unwrap())
    };
    let (handlers, objects): (Vec<Function>, Vec<Table>) = (0..OBJECTS).map(instance).unzip();
    let each =
        "local calls, objects = ... return function() for at = 1, #calls do calls[at](objects[at], 1 / 60) end end";
    let tick: Function = lua.load(each).call((handlers, objects)).unwrap();
    move || {
        let _keep_alive = &lua;
        tick.call::<()>(()).unwrap();
    }
}

/// Microseconds for one call of each.
fn fastest<const N: usize>(mut ticks: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..ROUNDS {
        for (tick, best) in ticks.iter_mut().zip(&mut best) {
            let start = Instant::now();
            (0..TICKS).for_each(|_| tick());
            *best = best.min(start.elapsed().as_secs_f64() * 1e6 / TICKS as f64);
        }
    }
    best
}

pub fn run() {
    let scripted = |scene: Scene, at| scene.locator("Thing", at).with(json!({"script": "It"}));
    let plain = || game("", |scene, at| scene.locator("Thing", at));
    println!("{OBJECTS} objects; microseconds a tick\n| Script | Aeolus | Luau loop | Ratio |");
    for (label, script) in SCRIPTS {
        let [without, with, bare] = fastest([&mut plain(), &mut game(script, scripted), &mut bare(script)]);
        println!("| {label} | {:.1} | {bare:.1} | {:.2} |", with - without, (with - without) / bare);
    }
    let idle = "function on_enter() end";
    let solid = |scene: Scene, at| scene.block("Thing", at, [1.0; 3]);
    let [without, scripts, triggers, boxes, scripted_boxes] = fastest([
        &mut plain(),
        &mut game(idle, scripted),
        &mut game(idle, |scene, at| scene.locator("Trigger_It", at)),
        &mut game("", solid),
        &mut game(idle, |scene, at| solid(scene, at).with(json!({"script": "It"}))),
    ]);
    println!(
        "\n| Level | Whole tick |\n| locators | {without:.2} |\n| scripted, with no `on_tick` | {scripts:.2} |\n| triggers with nothing near | {triggers:.2} |"
    );
    println!("| boxes | {boxes:.2} |\n| scripted boxes, with no `on_tick` | {scripted_boxes:.2} |");
}
