//! The levels that are measured on.

use aeolus_core::{MeshGeometry, Triangle};
use aeolus_level::{Game, Level, LoadOptions};
use aeolus_sim::{PreparedLevel, Sim, SimOptions};
use aeolus_testing::fixture;
use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Three real exports and a generated level, by name and file.
pub fn files() -> [(&'static str, PathBuf); 4] {
    let million = std::env::current_exe().unwrap().with_file_name("bench-levels").join("million.glb");
    std::fs::create_dir_all(million.parent().unwrap()).unwrap();
    std::fs::write(&million, million_triangles()).unwrap();
    [
        ("dungeon", fixture("levels/dungeon.obj")),
        ("undulating", fixture("levels/undulating.obj")),
        ("town", fixture("town/town_model.gltf")),
        ("million", million),
    ]
}

pub fn all() -> impl Iterator<Item = (&'static str, Arc<Level>)> {
    files().into_iter().map(|(name, path)| (name, load(&path)))
}

pub fn load(path: &Path) -> Arc<Level> {
    Arc::new(Game::open(path).unwrap().load_first_level(&LoadOptions::default()).unwrap())
}

pub fn game(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games").join(name)
}

pub fn start_of(level: &Arc<Level>) -> Vec3 {
    Sim::new(PreparedLevel::new(level.clone()), &SimOptions::default()).frame(1.0, Vec2::ZERO).player.position
}

/// Each solid mesh, in the world's coordinates.
pub fn solids(level: &Level) -> impl Iterator<Item = (Vec<Vec3>, Vec<[u32; 3]>)> {
    level.objects.iter().flat_map(|object| &object.collision).map(|shape| {
        let mesh = &level.meshes[shape.mesh];
        (mesh.positions.iter().map(|&point| shape.transform.transform_point3(point)).collect(), mesh.triangles.clone())
    })
}

pub fn world_of(level: &Level) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    solids(level)
        .for_each(|(points, faces)| _ = world.insert_collider(ColliderBuilder::trimesh(points, faces).unwrap(), None));
    world.step();
    world
}

pub fn meshes_of(level: &Level) -> MeshGeometry {
    let triangles = |(points, faces): (Vec<Vec3>, Vec<[u32; 3]>)| {
        faces.into_iter().map(move |it| Triangle(it.map(|it| points[it as usize])))
    };
    solids(level).flat_map(triangles).collect()
}

/// Hills 600 m across in 1 m squares, with 23,400 walls, crates and huts on them.
fn million_triangles() -> Vec<u8> {
    const SIDE: u32 = 601;
    let ground =
        |x: f32, z: f32| Vec3::new(x, 5.0 * (x / 23.0).sin() * (z / 31.0).sin() + 0.1 * (x * 1.3 + z).sin(), z);
    let hills = (0..SIDE * SIDE).map(|index| ground((index / SIDE) as f32 - 300.0, (index % SIDE) as f32 - 300.0));
    let squares = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE != SIDE - 1);
    let squares = squares.flat_map(|it| [[it, it + 1, it + SIDE], [it + 1, it + SIDE + 1, it + SIDE]]);
    let (mut random, mut blocks) = (fastrand::Rng::with_seed(1), (Vec::new(), Vec::new()));
    for index in 0..23_400 {
        let half =
            [Vec3::new(1.5, 1.1, 0.2), Vec3::new(0.5, 1.0, 0.5), Vec3::new(0.3, 0.3, 0.6), Vec3::new(1.0, 2.6, 0.8)]
                [index % 4];
        let place = ground(random.f32() * 596.0 - 298.0, random.f32() * 596.0 - 298.0);
        let (points, faces) = Cuboid::new(half).to_trimesh();
        let turn = glam::Quat::from_rotation_y(random.f32() * 6.0);
        if place.length() > 3.0 {
            blocks.1.extend(faces.into_iter().map(|face| face.map(|corner| corner + blocks.0.len() as u32)));
            blocks.0.extend(points.into_iter().map(|point| place + turn * point));
        }
    }
    let nodes = [
        json!({"name": "Hills", "mesh": 0}),
        json!({"name": "Blocks", "mesh": 1}),
        json!({"name": "Character_Player_0"}),
    ];
    glb(&[(hills.collect(), squares.collect()), blocks], nodes.into())
}

/// A floor with `count` objects on it, 4 m apart: of each ten, eight of one crate, a trigger and a marker.
pub fn many_objects(count: usize) -> Vec<u8> {
    let side = count.isqrt() + 1;
    let object = |index: usize| {
        let place = [(index % side) as f32 - (side / 2) as f32, 0.0, (index / side) as f32 - (side / 2) as f32]
            .map(|it| it * 4.0 + 0.5);
        match index % 10 {
            0 => json!({"name": format!("Trigger_Spot_{index}"), "translation": place}),
            5 => json!({"name": format!("Marker_Spot_{index}"), "translation": place}),
            _ => json!({"name": format!("Crate.{index:05}"), "translation": place, "mesh": 0}),
        }
    };
    let floor = json!({"name": "Floor", "mesh": 0, "translation": [0, -0.5, 0], "scale": [side * 5, 1, side * 5]});
    let player = json!({"name": "Character_Player_0", "translation": [2.5, 0, 2.5]});
    glb(&[Cuboid::new(Vec3::splat(0.5)).to_trimesh()], (0..count).map(object).chain([floor, player]).collect())
}

fn glb(meshes: &[(Vec<Vec3>, Vec<[u32; 3]>)], nodes: Vec<Value>) -> Vec<u8> {
    let (mut data, mut accessors) = (Vec::<u8>::new(), Vec::new());
    for (points, faces) in meshes {
        accessors.push(json!({"bufferView": 0, "byteOffset": data.len(), "componentType": 5126, "type": "VEC3", "count": points.len()}));
        data.extend(points.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        accessors.push(json!({"bufferView": 0, "byteOffset": data.len(), "componentType": 5125, "type": "SCALAR", "count": 3 * faces.len()}));
        data.extend(faces.iter().flatten().flat_map(|corner| corner.to_le_bytes()));
    }
    let mesh = |index: usize| json!({"primitives": [{"attributes": {"POSITION": 2 * index}, "indices": 2 * index + 1, "material": 0}]});
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": (0..nodes.len()).collect::<Vec<_>>()}],
        "nodes": nodes,
        "meshes": (0..meshes.len()).map(mesh).collect::<Vec<_>>(),
        "materials": [{"name": "Stone", "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": data.len()}],
        "buffers": [{"byteLength": data.len()}],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(data.into()) }.to_vec().unwrap()
}
