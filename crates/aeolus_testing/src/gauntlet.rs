//! Seeded levels in which the game's systems meet: a row of bays along +Z, parted by thin walls and doors.

use crate::Scene;
use fastrand::Rng;
use serde_json::{Value, json};

const BAYS: usize = 4;
const BAY_M: f32 = 12.0;
/// From the middle line to each side wall.
const HALF_M: f32 = 5.0;
const WALL_TOP_M: f32 = 7.0;
const STOREY_M: f32 = 3.0;
const DOORWAY_M: [f32; 2] = [1.8, 2.4];
/// A ram stops this short of what it closes on.
const RAM_GAP_M: f32 = 0.05;
/// Longer than any game that is played on it.
const VOYAGE_S: f32 = 600.0;

const RAM: &str = "
function on_tick(self, dt)
	local own, kept = self.properties, self.kept
	kept.time = (kept.time or 0) + dt
	local share = math.clamp(1.5 - math.abs(kept.time / own.seconds % 4 - 2), 0, 1)
	self.position += self:to_world(own.stroke) * (share - (kept.share or 0))
	kept.share = share
end";
const DRIVER: &str = "
function on_tick(self, dt)
	self.position += self.properties.velocity * dt
	self.rotation += vector.create(0, self.properties.degrees * dt, 0)
end";
const REFEREE: &str = "
local told = nil
function on_start(self)
	wait(self.properties.seconds + world.time % 7)
	world.player.health = 0
end
function on_tick(self)
	local line = 'items'
	for name, count in game.state.items or {} do
		line ..= ` {name}={count}`
	end
	if line ~= told then
		told = line
		print(line)
	end
end";

/// A level with lifts, rams, doors, keys, gems, enemies, checkpoints, pits, storeys and thin walls.
///
/// Its one objective is to collect every gem, and is shown as `Gems`. A script kills the player now and then, and prints
/// `items NAME=COUNT ...` whenever `game.state.items` changes.
#[derive(Clone, Debug)]
pub struct Gauntlet {
    /// The level.
    pub scene: Scene,
    /// The name and the size of every solid. Each is a box round its own origin.
    pub solids: Vec<(String, [f32; 3])>,
    /// The name of every key and gem.
    pub pickups: Vec<String>,
    random: Rng,
    /// The number that the next name ends in.
    serial: u32,
}

impl Gauntlet {
    /// The files that it needs beside it.
    pub const SCRIPTS: [(&str, &str); 3] =
        [("resources/Ram.luau", RAM), ("resources/Driver.luau", DRIVER), ("resources/Referee.luau", REFEREE)];
    /// What all of it hangs from, if it is on a deck.
    pub const DECK: &str = "Deck";

    /// On still ground.
    pub fn new(seed: u64) -> Self {
        let (scene, random) = (Scene::default(), Rng::with_seed(seed));
        let mut level = Self { scene, solids: Vec::new(), pickups: Vec::new(), random, serial: 0 };
        level.add_shell();
        let mut bays =
            [Self::add_gap, Self::add_ferry, Self::add_storey, Self::add_rams, Self::add_rams, Self::add_post];
        level.random.shuffle(&mut bays);
        for (number, add_bay) in bays.into_iter().take(BAYS).enumerate() {
            let near = number as f32 * BAY_M;
            let key = add_bay(&mut level, near);
            level.add_partition(near + BAY_M, key);
        }
        level
    }

    /// The same, put whole on a deck that the seed picks: keyframed or scripted, slow or fast, level, climbing or
    /// turning.
    pub fn on_a_deck(seed: u64) -> Self {
        let mut level = Self::new(seed);
        let velocity =
            level.pick([[3.0, 0.0, 0.0], [0.0, 0.0, -8.0], [-18.0, 0.0, 24.0], [0.0, 4.0, 0.0], [2.0, -3.0, 0.0]]);
        let (is_keyframed, degrees) = (level.random.bool(), level.pick([0.0, 3.0, -8.0]));
        level.edit(|scene| match scene.grouped(Self::DECK) {
            deck if is_keyframed => {
                deck.keyed("Voyage", &[(0.0, [0.0; 3]), (VOYAGE_S, velocity.map(|it| it * VOYAGE_S))])
            }
            deck => deck.with(json!({"script": "Driver", "velocity": velocity, "degrees": degrees})),
        });
        level
    }

    fn edit(&mut self, change: impl FnOnce(Scene) -> Scene) {
        self.scene = change(std::mem::take(&mut self.scene));
    }

    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + self.random.f32() * (most - least)
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.usize(..N)]
    }

    fn name(&mut self, stem: &str) -> String {
        self.serial += 1;
        format!("{stem}_{}", self.serial)
    }

    fn locator(&mut self, stem: &str, at: [f32; 3], properties: Value) -> String {
        let name = self.name(stem);
        self.edit(|scene| scene.locator(&name, at).with(properties));
        name
    }

    fn volume(&mut self, stem: &str, center: [f32; 3], size: [f32; 3]) {
        self.locator(stem, center, json!({}));
        self.edit(|scene| scene.scaled(size.map(|it| it / 2.0)));
    }

    /// A box, by its least and its greatest X, Y and Z.
    fn solid(&mut self, stem: &str, spans: [[f32; 2]; 3]) -> String {
        let (name, size) = (self.name(stem), spans.map(|[from, to]| to - from));
        self.edit(|scene| scene.block(&name, spans.map(|[from, to]| from.midpoint(to)), size));
        self.solids.push((name.clone(), size));
        name
    }

    fn floor(&mut self, along: [f32; 2]) {
        self.solid("Floor", [[-HALF_M, HALF_M], [-0.5, 0.0], along]);
    }

    fn pickup(&mut self, stem: &str, at: [f32; 3]) -> String {
        let name = self.locator(stem, at, json!({}));
        self.pickups.push(name.clone());
        name
    }

    /// The outer walls, a porch to start in and one with the exit.
    fn add_shell(&mut self) {
        let [near, far] = [-4.0, BAYS as f32 * BAY_M + 4.0];
        let (thick_m, high) = (self.pick([0.05, 0.3]), [-8.0, WALL_TOP_M]);
        self.solid("Wall", [[HALF_M, HALF_M + thick_m], high, [near, far]]);
        self.solid("Wall", [[-HALF_M - thick_m, -HALF_M], high, [near, far]]);
        self.solid("Wall", [[-HALF_M, HALF_M], high, [near - thick_m, near]]);
        self.solid("Wall", [[-HALF_M, HALF_M], high, [far, far + thick_m]]);
        if self.random.bool() {
            self.solid("Roof", [[-HALF_M, HALF_M], [WALL_TOP_M, WALL_TOP_M + thick_m], [near, far]]);
        }
        self.floor([near, 0.0]);
        self.floor([far - 4.0, far]);
        self.locator("Character_Player", [0.0, 0.0, -2.0], json!({}));
        self.locator("Objective_Collect", [0.0; 3], json!({"target": "Gem", "text": "Gems"}));
        self.pickup("Piece_Gem", [2.5, 0.6, -2.0]);
        self.locator("Trigger_Exit", [0.0, 1.0, far - 1.5], json!({}));
        let seconds = self.between(12.0, 25.0);
        self.locator("Referee", [0.0; 3], json!({"script": "Referee", "seconds": seconds}));
    }

    /// A wall with a door, which needs the `key` if there is one.
    fn add_partition(&mut self, z: f32, key: Option<String>) {
        let (half_thick_m, x) = (self.pick([0.01, 0.05, 0.2]), self.between(-2.0, 2.0));
        let (along, [left, right]) =
            ([z - half_thick_m, z + half_thick_m], [x - DOORWAY_M[0] / 2.0, x + DOORWAY_M[0] / 2.0]);
        self.solid("Wall", [[-HALF_M, left], [0.0, WALL_TOP_M], along]);
        self.solid("Wall", [[right, HALF_M], [0.0, WALL_TOP_M], along]);
        self.solid("Wall", [[left, right], [DOORWAY_M[1], WALL_TOP_M], along]);
        let door = self.solid("Piece_Door", [[left, right], [0.0, DOORWAY_M[1]], [z - 0.06, z + 0.06]]);
        let mut properties = json!({"seconds": self.pick([0.2, 0.7, 1.5])});
        if self.random.u8(..3) == 0 {
            properties["slide"] = json!([DOORWAY_M[0], 0.0, 0.0]);
        }
        if let Some(key) = &key {
            properties["key"] = json!(key);
        }
        self.edit(|scene| scene.with(properties));
        match self.random.u8(..3) {
            0 if key.is_none() => _ = self.locator("Piece_Switch", [left - 1.0, 0.0, z - 0.6], json!({"opens": door})),
            // It shuts on whoever leaves the trigger slowly.
            1 if key.is_none() => {
                self.volume("Trigger_Plate", [x, 1.0, z], [3.0, 2.0, 3.0]);
                self.edit(|scene| scene.with(json!({"opens": door, "toggle": true})));
            }
            _ => {}
        }
        // Within a pickup's reach of the near side.
        if self.random.bool() {
            self.pickup("Piece_Gem", [right + 1.0, 0.6, z + half_thick_m + 0.4]);
        }
        if self.random.bool() {
            self.volume("Checkpoint_Door", [x, 1.0, z + 0.4], [2.0, 2.0, 0.6]);
        }
    }

    /// Under a hole in the floor there is a `Trigger_Kill`, or nothing at all.
    fn add_pit(&mut self, [near, far]: [f32; 2]) {
        if self.random.u8(..3) > 0 {
            let depth_m = self.between(2.0, 6.0);
            self.volume("Trigger_Kill", [0.0, -depth_m, near.midpoint(far)], [2.0 * HALF_M, 1.0, far - near + 6.0]);
        }
    }

    /// A gap to leap, with a checkpoint over it.
    fn add_gap(&mut self, near: f32) -> Option<String> {
        let gap = [near + 5.0, near + 5.0 + self.between(1.5, 3.0)];
        self.floor([near, gap[0]]);
        self.floor([gap[1], near + BAY_M]);
        self.add_pit(gap);
        let depth_m = self.between(0.3, gap[1] - gap[0]);
        self.volume("Checkpoint_Gap", [0.0, 1.5, gap[0].midpoint(gap[1])], [2.0 * HALF_M, 3.0, depth_m]);
        let x = self.between(-4.0, 4.0);
        self.pickup("Piece_Gem", [x, 0.6, gap[1] + 0.6]);
        self.random.bool().then(|| self.pickup("Piece_Key", [-x, 0.6, gap[0] - 0.6]))
    }

    /// A gap too wide to leap, and a lift across it with a checkpoint on board or half way.
    fn add_ferry(&mut self, near: f32) -> Option<String> {
        let (gap, x) = ([near + 2.0, near + 10.0], self.between(-3.0, 3.0));
        self.floor([near, gap[0]]);
        self.floor([gap[1], near + BAY_M]);
        self.add_pit(gap);
        let route = format!("Route{}", self.serial);
        let lift = self.solid("Piece_Lift", [[x - 1.25, x + 1.25], [-0.3, 0.0], [gap[0] + 0.05, gap[0] + 2.55]]);
        let properties = json!({"path": route, "speed": self.between(2.0, 5.0), "pause": self.between(0.5, 1.5)});
        self.edit(|scene| scene.with(properties));
        if self.random.bool() {
            self.volume("Checkpoint_Aboard", [0.0, 1.15, 0.0], [1.5, 2.0, 1.5]);
            self.edit(|scene| scene.under(&lift));
        } else {
            self.volume("Checkpoint_Midway", [0.0, 1.5, near + 6.0], [2.0 * HALF_M, 3.0, 0.5]);
        }
        for z in [gap[0] + 1.3, gap[1] - 1.3] {
            self.locator(&format!("Path_{route}"), [x, -0.15, z], json!({}));
        }
        self.pickup("Piece_Gem", [-x, 0.6, gap[1] + 1.0]);
        None
    }

    /// An upper floor over the far door, with a key on it, and a lift that has gems under it and may rise to a canopy.
    fn add_storey(&mut self, near: f32) -> Option<String> {
        let (edge, thick_m, x) = (near + 6.0, self.pick([0.04, 0.3]), self.between(-3.0, 3.0));
        self.floor([near, near + BAY_M]);
        self.solid("Storey", [[-HALF_M, HALF_M], [STOREY_M - thick_m, STOREY_M], [edge, near + BAY_M]]);
        let (across, along) = ([x - 1.4, x + 1.4], [edge - 2.85, edge - 0.05]);
        let (deck_m, has_canopy) = (self.pick([0.05, 0.3]), self.random.u8(..3) == 0);
        let lift = self.solid("Piece_Lift", [across, [0.0, deck_m], along]);
        let rise_m = STOREY_M - deck_m + if has_canopy { 1.5 } else { 0.0 };
        let properties = json!({"rise": rise_m, "speed": self.between(1.5, 5.0), "pause": self.between(0.5, 2.0)});
        self.edit(|scene| scene.with(properties));
        if self.random.bool() {
            self.volume("Checkpoint_Aboard", [0.0, 1.2, 0.0], [1.5, 2.0, 1.5]);
            self.edit(|scene| scene.under(&lift));
        }
        if has_canopy {
            self.solid("Canopy", [across, [STOREY_M + 2.3, STOREY_M + 2.35], along]);
        }
        self.pickup("Piece_Gem", [x, 0.7, edge - 1.4]);
        // Just under the feet of whoever is upstairs.
        self.pickup("Piece_Gem", [-x, STOREY_M - thick_m - 0.4, edge + 2.0]);
        if self.random.bool() {
            self.locator("Character_Guard", [x, STOREY_M, edge + 4.0], json!({"strength": 2}));
        }
        self.random.bool().then(|| self.pickup("Piece_Key", [-x, STOREY_M + 0.6, edge + 4.5]))
    }

    /// A box that goes to and fro by `stroke`, by keyframes or by a script.
    fn add_ram(&mut self, spans: [[f32; 2]; 3], stroke: [f32; 3]) {
        self.solid("Ram", spans);
        let (seconds, home) = (self.between(0.3, 1.6), spans.map(|[from, to]| from.midpoint(to)));
        let out = [0, 1, 2].map(|axis| home[axis] + stroke[axis]);
        if self.random.bool() {
            let keys = [(0.0, home), (0.5, home), (1.5, out), (2.5, out), (3.5, home), (4.0, home)];
            let clip = self.name("Stroke");
            self.edit(|scene| scene.keyed(&clip, &keys.map(|(beats, place)| (beats * seconds, place))));
        } else {
            self.edit(|scene| scene.with(json!({"script": "Ram", "stroke": stroke, "seconds": seconds})));
        }
    }

    /// Two lanes, each with a ram and a gem for bait, and someone to chase the player into them.
    fn add_rams(&mut self, near: f32) -> Option<String> {
        self.floor([near, near + BAY_M]);
        for (lane, side) in [(near + 3.0, 1.0_f32), (near + 7.5, -1.0)] {
            let (half_m, thick_m) = (self.pick([0.3, 0.8, 1.4]), self.pick([0.1, 1.0, 2.5]));
            let (along, x) = ([lane - half_m, lane + half_m], side * (HALF_M - 1.5));
            let across = [x - 1.45, x + 1.45];
            match self.random.u8(..4) {
                // Sideways, on to the outer wall or a thin one.
                kind @ (0 | 1) => {
                    let stop = if kind == 0 { HALF_M } else { HALF_M - 1.5 };
                    let ordered = |a: f32, b: f32| [(side * a).min(side * b), (side * a).max(side * b)];
                    if kind == 1 {
                        self.solid("Screen", [ordered(stop, stop + 0.03), [0.0, 2.8], [lane - 1.5, lane + 1.5]]);
                    }
                    let face = stop - 2.5;
                    let high = self.pick([[0.02, 3.0], [0.02, 0.9], [1.0, 1.6]]);
                    self.add_ram([ordered(face - thick_m, face), high, along], [side * (2.5 - RAM_GAP_M), 0.0, 0.0]);
                    self.pickup("Piece_Gem", [side * (stop - 0.3), 0.6, lane]);
                }
                // Down, on to the floor.
                2 => {
                    self.add_ram([across, [2.8, 2.8 + thick_m], along], [0.0, RAM_GAP_M - 2.8, 0.0]);
                    self.pickup("Piece_Gem", [x, 0.6, lane]);
                }
                // Up, to a thin canopy.
                _ => {
                    self.solid("Canopy", [across, [2.8, 2.83], [lane - 1.5, lane + 1.5]]);
                    self.add_ram([across, [0.1 - thick_m, 0.1], along], [0.0, 2.7 - RAM_GAP_M, 0.0]);
                    self.pickup("Piece_Gem", [x, 0.7, lane]);
                }
            }
        }
        let enemy = self.pick(["Character_Stalker", "Character_Guard"]);
        self.locator(enemy, [3.0, 0.0, near + 10.5], json!({"strength": 2}));
        self.volume("Checkpoint_Lanes", [0.0, 1.0, near + 5.25], [2.0 * HALF_M, 2.0, 0.5]);
        None
    }

    /// Guards among thin screens. One has the key, and stands at a pit.
    fn add_post(&mut self, near: f32) -> Option<String> {
        let (pit, hole) = ([near + 7.0, near + 9.0], [1.0, HALF_M]);
        self.floor([near, pit[0]]);
        self.floor([pit[1], near + BAY_M]);
        self.solid("Floor", [[-HALF_M, hole[0]], [-0.5, 0.0], pit]);
        self.add_pit(pit);
        for z in [near + 3.0, near + 5.0] {
            let (x, height_m) = (self.between(-3.0, 3.0), self.pick([1.1, 2.6]));
            self.solid("Screen", [[x - 1.5, x + 1.5], [0.0, height_m], [z, z + 0.03]]);
        }
        self.locator("Character_Guard", [-3.0, 0.0, near + 10.0], json!({"strength": 3}));
        let guard = self.locator("Character_Guard", [3.0, 0.0, pit[1] + 0.4], json!({"strength": 3, "health": 40}));
        // It may hang out over the pit.
        let z = self.pick([-0.8, 0.0, 0.4]);
        let key = self.pickup("Piece_Key", [0.0, 1.2, z]);
        self.edit(|scene| scene.under(&guard));
        Some(key)
    }
}
