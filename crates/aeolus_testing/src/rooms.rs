use crate::Scene;

/// The side of one room.
pub const ROOM_M: f32 = 8.0;
/// The rooms along each side of the house, which starts at the origin.
pub const ROOMS_ACROSS: usize = 4;

/// A seeded house full of what troubles a camera: doorways, windows, low ceilings, beams, pillars,
/// poles, railings, partitions, tables, shelves, stairs and loose crates.
pub fn furnished_rooms(seed: u64) -> Scene {
    let mut random = fastrand::Rng::with_seed(seed);
    let side_m = ROOM_M * ROOMS_ACROSS as f32;
    let mut scene = Scene::default()
        .block("Floor", [side_m / 2.0, -0.5, side_m / 2.0], [side_m + 2.0, 1.0, side_m + 2.0])
        .locator("Character_Player_0", [0.6, 0.0, 0.6]);
    for (row, column) in (0..=ROOMS_ACROSS).flat_map(|row| (0..ROOMS_ACROSS).map(move |column| (row, column))) {
        let line_m = row as f32 * ROOM_M;
        let start_m = column as f32 * ROOM_M;
        let is_outer = row % ROOMS_ACROSS == 0;
        scene = scene.blocks("Wall", [start_m, 0.0, line_m], &wall(&mut random, is_outer));
        scene = scene.blocks("Wall", [line_m, 0.0, start_m], &wall(&mut random, is_outer)).turned(-90.0);
        if row < ROOMS_ACROSS {
            scene = furnish(scene, [start_m, line_m], &mut random);
        }
    }
    scene
}

type Block = ([f32; 3], [f32; 3]);

/// Along +X from the origin, with a doorway and a window unless it is an outer one.
fn wall(random: &mut fastrand::Rng, is_outer: bool) -> Vec<Block> {
    let thickness_m = [0.02, 0.2, 0.5][random.usize(..3)];
    let piece = |[from, to]: [f32; 2], [low, high]: [f32; 2]| {
        ([(from + to) / 2.0, (low + high) / 2.0, 0.0], [to - from, high - low, thickness_m])
    };
    if is_outer {
        return vec![piece([0.0, ROOM_M], [0.0, 6.0])];
    }
    let door = 0.5 + random.f32() * 2.0;
    let door = [door, door + 0.75 + random.f32() * 1.2];
    let window = [5.5, 5.8 + random.f32() * 1.2];
    vec![
        piece([0.0, door[0]], [0.0, 6.0]),
        piece(door, [1.85 + random.f32() * 0.6, 6.0]),
        piece([door[1], window[0]], [0.0, 6.0]),
        piece(window, [0.0, 1.1]),
        piece(window, [1.5 + random.f32(), 6.0]),
        piece([window[1], ROOM_M], [0.0, 6.0]),
    ]
}

fn furnish(mut scene: Scene, [x, z]: [f32; 2], random: &mut fastrand::Rng) -> Scene {
    let ceiling_m = [1.95, 2.4, 3.0, 3.0, 4.0, 5.9][random.usize(..6)];
    scene = scene.block("Ceiling", [x + ROOM_M / 2.0, ceiling_m + 0.1, z + ROOM_M / 2.0], [ROOM_M, 0.2, ROOM_M]);
    for _ in 0..random.usize(3..7) {
        let mut between = |least: f32, most: f32| least + random.f32() * (most - least);
        let at = [x + between(1.7, 6.3), 0.0, z + between(1.7, 6.3)];
        let degrees = between(0.0, 360.0);
        let size = between(0.0, 1.0);
        let upright = |x: f32, width: f32, height: f32, depth: f32| ([x, height / 2.0, 0.0], [width, height, depth]);
        let blocks: Vec<Block> = match random.u8(..9) {
            0 => vec![upright(0.0, 0.4 + size * 0.6, ceiling_m, 0.4 + size * 0.6)],
            1 => vec![upright(0.0, 0.08 + size * 0.15, ceiling_m, 0.08 + size * 0.15)],
            2 => (0..7).map(|bar| upright(bar as f32 * 0.3 - 0.9, 0.05, 1.0 + size * 1.4, 0.05)).collect(),
            3 => vec![upright(0.0, 1.5 + size, 2.2, 0.04)],
            4 => vec![([0.0, 1.2, 0.0], [2.2, 0.1, 1.2]), upright(-1.0, 0.1, 1.2, 1.0), upright(1.0, 0.1, 1.2, 1.0)],
            5 => (0..4).map(|shelf| ([0.0, 0.3 + shelf as f32 * 0.55, 0.0], [1.8, 0.04, 0.5])).collect(),
            6 => (0..5).map(|step| upright(step as f32 * 0.3 - 0.6, 0.3, 0.25 * (step + 1) as f32, 1.2)).collect(),
            7 => vec![([0.0, 2.0 + size * 0.4, 0.0], [6.0, 0.25, 0.25])],
            _ => {
                scene = scene.block("Crate", [at[0], 0.5, at[2]], [0.9; 3]).with(serde_json::json!({"mass": 15}));
                continue;
            }
        };
        scene = scene.blocks("Furniture", at, &blocks).turned(degrees);
    }
    scene
}
