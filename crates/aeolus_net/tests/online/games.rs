//! Small games to play online.

use crate::party::Installed;
use aeolus_level::{Game, MemorySource};
use aeolus_testing::Scene;
use serde_json::json;

/// What it prints depends on all that has happened so far.
const TALLY: &str = "local total = 0
    function on_start(self) world.every(1, function()
        for _, player in world.players do total += player.position.x * math.random() end
        print(total)
    end) end";

pub fn installed(scene: &Scene, files: &[(&str, &str)]) -> Installed {
    let gltf = scene.gltf();
    Installed::new(&Game::from_source(MemorySource::from_iter(
        files.iter().copied().chain([("levels/ring.gltf", &*gltf)]),
    )))
}

/// A fenced yard with a wall and a crate, and four rivals.
pub fn ring_scene() -> Scene {
    let fence =
        [([7.0, 0.0], [1.0, 15.0]), ([-7.0, 0.0], [1.0, 15.0]), ([0.0, 7.0], [15.0, 1.0]), ([0.0, -7.0], [15.0, 1.0])];
    let scene = Scene::default()
        .block("Floor", [0.0, -0.5, 0.0], [15.0, 1.0, 15.0])
        .blocks("Fence", [0.0; 3], &fence.map(|([x, z], [wide, deep])| ([x, 3.0, z], [wide, 6.0, deep])))
        .block("Wall", [0.0, 0.55, 0.0], [3.0, 1.1, 0.5])
        .block("Crate", [0.0, 0.4, 3.0], [0.8; 3])
        .with(json!({"mass": 10}))
        .locator("Objective_Deathmatch_0", [0.0; 3])
        .with(json!({"score": 9999, "seconds": 9999}))
        .locator("Main", [0.0; 3])
        .with(json!({"script": "Main"}));
    let starts = [("red", 4.0, 4.0), ("blue", -4.0, -4.0), ("green", 4.0, -4.0), ("yellow", -4.0, 4.0)];
    starts.into_iter().zip(0..).fold(scene, |scene, ((team, x, z), n)| {
        scene.locator(&format!("Character_Player_{n}"), [x, 0.0, z]).with(json!({"team": team}))
    })
}

pub const RING_FILES: [(&str, &str); 2] = [
    ("game.xml", "<game><title>Ring</title><players>8</players><player weapons='Sword, Gun'/></game>"),
    ("resources/Main.lua", TALLY),
];

pub fn ring() -> Installed {
    installed(&ring_scene(), &RING_FILES)
}
