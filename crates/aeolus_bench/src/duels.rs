//! How often a creeping attack succeeds, with and without the parts of the camera that were made for it.
//!
//! Both sides are the matches' own bots, which know only what their cameras show and what they hear. The hunter starts 9 to 12 m
//! from the other, behind them or on their flank.

use aeolus_level::{Game, LoadOptions, MemorySource};
use aeolus_sim::{Event, Input, PreparedLevel, Sim, SimOptions};
use aeolus_testing::Scene;
use serde_json::json;

const DUELS: u32 = 200;
const LONGEST_TICKS: u32 = 30 * 60;
const SCRIPT: &str = "
local bots, enemy = require('aeolus_bot'), require('aeolus_enemy')
function on_start(self)
    local prey, hunter = players.add_bot(), players.add_bot()
    local degrees = (self.properties.from + 50 * math.random()) * math.sign(math.random() - 0.5)
    hunter.position = enemy.turned(vector.create(0, 0, -9 - 3 * math.random()), degrees)
    hunter.facing = vector.normalize(-hunter.position)
    camera.of(hunter).cut()
    local minds = { bots.new(prey, {}), bots.new(hunter, {}) }
    while wait() do
        bots.play(minds[1])
        bots.play(minds[2])
        if not minds[1].focus then
            players.drive(prey, vector.create(0, self.properties.stroll, 0))
        end
    end
end";

/// The first player, whom every game has, is shut away.
fn field(stroll: f32, from_degrees: f32) -> Scene {
    let start = |scene: Scene, (n, at, team): (usize, [f32; 3], &str)| {
        scene.locator(&format!("Character_Player_{n}"), at).with(json!({"team": team}))
    };
    let floors = Scene::default().block("Floor", [0.0, -0.5, 0.0], [200.0, 1.0, 200.0]);
    let floors = floors.block("Cellar", [0.0, -60.5, 0.0], [9.0, 1.0, 9.0]);
    let starts = [(0, [0.0, -60.0, 0.0], "nobody"), (1, [0.0; 3], "red"), (2, [0.0, 0.0, -12.0], "blue")];
    starts
        .into_iter()
        .fold(floors, start)
        .locator("Main", [0.0; 3])
        .with(json!({"script": "Main", "stroll": stroll, "from": from_degrees}))
}

/// How many of the duels began with a takedown by the hunter.
fn takedowns(stroll: f32, from_degrees: f32, rules: &str) -> usize {
    let (game, level) = (
        format!("<game><players>3</players><player weapons='Sword'/>{rules}</game>"),
        field(stroll, from_degrees).gltf(),
    );
    let source =
        MemorySource::from_iter([("game.xml", &*game), ("levels/a.gltf", &level), ("resources/Main.luau", SCRIPT)]);
    let prepared = PreparedLevel::new(Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap());
    let is_takedown = |&seed: &u32| {
        let mut options = SimOptions::default();
        options.seed = seed;
        let mut sim = Sim::new(prepared.clone(), &options);
        let first_blow = (0..LONGEST_TICKS).find_map(|_| {
            sim.tick(&Input::default());
            let events = sim.take_events();
            assert!(!events.iter().any(|it| matches!(it, Event::Error { .. })), "{events:?}");
            let is_prey = |it: &Event| matches!(it, Event::Takedown { body, .. } if body == "Character_Player_1");
            events.iter().any(|it| matches!(it, Event::Damage { .. })).then(|| events.iter().any(is_prey))
        });
        first_blow == Some(true)
    };
    (0..DUELS).filter(is_takedown).count()
}

pub fn run() {
    const NO_OVERVIEW: &str = "<camera Name='MainCamera' overview='false'/>";
    const NO_PUSH: &str = "<creep_weight>0</creep_weight>";
    println!("| The one who is hunted | Their camera | Takedowns in {DUELS}, from behind | From the flank |");
    let rows = [
        ("strolls", 0.2, "as it is", ""),
        ("strolls", 0.2, "with no negative weight", NO_PUSH),
        ("stands still", 0.0, "as it is", ""),
        ("stands still", 0.0, "with no overview", NO_OVERVIEW),
        ("stands still", 0.0, "with neither", &format!("{NO_OVERVIEW}{NO_PUSH}")),
    ];
    for (doing, stroll, camera, rules) in rows {
        let [behind, flank] = [0.0, 50.0].map(|from_degrees| takedowns(stroll, from_degrees, rules));
        println!("| {doing} | {camera} | {behind} | {flank} |");
    }
}
