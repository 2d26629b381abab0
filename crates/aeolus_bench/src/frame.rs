//! A frame of the game beside plain Bevy drawing the same level, offscreen and at low quality.
//!
//! The plain app takes the game's own camera, fog and lights, and has the same sky and a hero who does not move, but no
//! overlay and no game. It has Bevy's own material, with the level's colour textures.

use crate::levels;
use crate::peers::to_bevy;
use aeolus_level::{Game, Level, LoadOptions, Object};
use aeolus_sim::SessionOptions;
use aeolus_testing::Scene;
use aeolus_window::{Quality, WindowOptions};
use bevy::anti_alias::fxaa::Fxaa;
use bevy::app::ScheduleRunnerPlugin;
use bevy::asset::RenderAssetUsages;
use bevy::camera::{Exposure, Hdr, RenderTarget, Viewport};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::image::{ImageAddressMode, ImageFilterMode};
use bevy::light::{
    CascadeShadowConfig, DirectionalLightShadowMap, NotShadowCaster, NotShadowReceiver, PointLightShadowMap,
};
use bevy::mesh::{Indices, PrimitiveTopology, skinning::SkinnedMesh};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// Small, since a software renderer takes over a second for a frame at 720p.
const SIZE: [u32; 2] = [480, 270];
const WARM_UP_FRAMES: usize = 8;
const FRAMES: usize = 12;
const ROUNDS: usize = 3;

/// What the last app drew, and how fast.
#[derive(Clone)]
struct Drawn {
    median_ms: f64,
    cameras: Vec<(Transform, Projection, DistanceFog, Exposure)>,
    lights: Vec<(Transform, DirectionalLight, CascadeShadowConfig)>,
    lamps: Vec<(Transform, PointLight)>,
    heroes: Vec<Transform>,
    /// How many entities have a mesh, and how many meshes they share.
    meshes: [usize; 2],
}

static LAST: Mutex<Option<Drawn>> = Mutex::new(None);

fn watch(
    cameras: Query<(&Transform, &Projection, &DistanceFog, &Exposure)>,
    lights: Query<(&Transform, &DirectionalLight, &CascadeShadowConfig)>,
    lamps: Query<(&Transform, &PointLight)>,
    (meshes, skins): (Query<&Mesh3d>, Query<&GlobalTransform, With<SkinnedMesh>>),
    mut ends: Local<Vec<Instant>>,
    mut exit: MessageWriter<AppExit>,
) {
    ends.push(Instant::now());
    if ends.len() == WARM_UP_FRAMES + FRAMES {
        let mut frames: Vec<_> = ends[WARM_UP_FRAMES..].windows(2).map(|pair| pair[1] - pair[0]).collect();
        frames.sort();
        let mut places: Vec<Transform> = skins.iter().map(GlobalTransform::compute_transform).collect();
        places.dedup_by_key(|it| it.translation);
        let heroes = places.into_iter().take(cameras.iter().len());
        *LAST.lock().unwrap() = Some(Drawn {
            median_ms: frames[frames.len() / 2].as_secs_f64() * 1e3,
            cameras: cameras.iter().map(|it| (*it.0, it.1.clone(), it.2.clone(), *it.3)).collect(),
            lights: lights.iter().map(|(place, light, cascades)| (*place, *light, cascades.clone())).collect(),
            lamps: lamps.iter().map(|(place, lamp)| (*place, *lamp)).collect(),
            heroes: heroes.collect(),
            meshes: [meshes.iter().len(), meshes.iter().map(|mesh| mesh.id()).collect::<HashSet<_>>().len()],
        });
        exit.write(AppExit::Success);
    }
}

fn ours(path: &std::path::Path, players: usize) -> Drawn {
    let mut session = SessionOptions::default();
    session.sim.players = players;
    let mut options = WindowOptions::default();
    options.size = Some(SIZE);
    options.quality = Some(Quality::Low);
    options.offscreen = true;
    options.on_app = Some(|app| _ = app.add_systems(Last, watch));
    aeolus_window::play(Game::open(path).unwrap(), LoadOptions::default(), session, &options, |_| {}).unwrap();
    LAST.lock().unwrap().take().unwrap()
}

fn mesh_of(source: &aeolus_level::Mesh, section: usize) -> Mesh {
    let triangles = source.triangles[source.sections[section].clone()].as_flattened();
    let uv = |vertex: usize| {
        source
            .uvs
            .get(vertex)
            .unwrap_or(&glam::Vec2::new(source.positions[vertex].x, source.positions[vertex].z))
            .to_array()
    };
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            source.positions.iter().copied().map(to_bevy).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, (0..source.positions.len()).map(uv).collect::<Vec<_>>())
        .with_inserted_indices(Indices::U32(triangles.to_vec()))
        .with_duplicated_vertices()
        .with_computed_flat_normals()
}

/// Filtered as the game's are on a software renderer. What it shows makes no difference to the time.
fn texture() -> Image {
    const LEVELS: u32 = 9;
    let size = Extent3d { width: 1 << (LEVELS - 1), height: 1 << (LEVELS - 1), depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, default());
    image.texture_descriptor.mip_level_count = LEVELS;
    image.data = Some(vec![200; (0..LEVELS).map(|level| 4 << (2 * level)).sum()]);
    image
        .sampler
        .get_or_init_descriptor()
        .set_address_mode(ImageAddressMode::Repeat)
        .set_filter(ImageFilterMode::Linear);
    image
}

/// A mesh with no material gets a texture too, as the game gives it a grid.
fn spawn_parts(world: &mut World, level: &Level, objects: &[Object], origin: Transform) {
    let bare = StandardMaterial { double_sided: true, cull_mode: None, ..default() };
    let textured = StandardMaterial { base_color_texture: Some(world.add_asset(texture())), ..bare.clone() };
    let [bare, textured]: [Handle<StandardMaterial>; 2] = [bare, textured].map(|it| world.add_asset(it));
    let mut meshes: HashMap<_, Handle<Mesh>> = HashMap::new();
    for part in objects.iter().filter(|object| object.kind.is_seen()).flat_map(|object| &object.parts) {
        let place =
            Transform::from_matrix(bevy::math::Affine3A::from_cols_array(&part.transform.to_cols_array()).into());
        for (section, material) in part.materials.iter().map(|&index| &level.materials[index]).enumerate() {
            let make = || world.add_asset(mesh_of(&level.meshes[part.mesh], section));
            let mesh = meshes.entry((part.mesh, section)).or_insert_with(make).clone();
            let has_texture = !material.maps.is_empty() || material.name == "default";
            world.spawn((
                Mesh3d(mesh),
                MeshMaterial3d(if has_texture { &textured } else { &bare }.clone()),
                origin * place,
            ));
        }
    }
}

fn plain(level: &Arc<Level>, like: &Drawn) -> Drawn {
    let plugins = DefaultPlugins
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition: bevy::window::ExitCondition::DontExit, ..default() })
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::log::LogPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, ScheduleRunnerPlugin::run_loop(std::time::Duration::ZERO))).add_systems(Last, watch);
    let world = app
        .insert_resource(DirectionalLightShadowMap { size: 1024 })
        .insert_resource(PointLightShadowMap { size: 384 })
        .insert_resource(GlobalAmbientLight::NONE)
        .world_mut();
    let target = RenderTarget::from(world.add_asset(Image::new_target_texture(
        SIZE[0],
        SIZE[1],
        TextureFormat::Rgba8UnormSrgb,
        None,
    )));
    let skylight = EnvironmentMapLight::hemispherical_gradient(
        &mut world.resource_mut(),
        Color::WHITE,
        Color::WHITE,
        Color::BLACK,
    );
    // Several are laid out as Bevy's own example of a split screen does it.
    for (index, lens) in (0..).zip(&like.cameras) {
        let physical_size = UVec2::from(SIZE) / 2;
        let quarter = Viewport {
            physical_position: UVec2::new(index % 2, index / 2) * physical_size,
            physical_size,
            ..default()
        };
        let camera =
            Camera { order: index as isize, viewport: (like.cameras.len() > 1).then_some(quarter), ..default() };
        let finish = (Msaa::Off, Hdr, Tonemapping::KhronosPbrNeutral, Fxaa::default());
        world.spawn((Camera3d::default(), camera, target.clone(), lens.clone(), skylight.clone(), finish));
    }
    world.spawn_batch(like.lights.clone());
    world.spawn_batch(like.lamps.clone());
    // The game's shader has this light built in.
    world.spawn((DirectionalLight::default(), Transform::default().looking_to(Vec3::new(1.0, -1.0, 0.0), Vec3::Y)));
    let sky = world.add_asset(StandardMaterial {
        unlit: true,
        fog_enabled: false,
        cull_mode: None,
        alpha_mode: AlphaMode::Mask(0.0),
        ..default()
    });
    let dome = world.add_asset(Sphere::new(20_000.0).mesh().uv(16, 8));
    world.spawn((Mesh3d(dome), MeshMaterial3d::<StandardMaterial>(sky), NotShadowCaster, NotShadowReceiver));
    let hero = level.model("Hero").unwrap();
    spawn_parts(world, level, &level.objects, Transform::IDENTITY);
    like.heroes.iter().for_each(|&place| spawn_parts(world, hero.level(), hero.objects(), place));
    app.run();
    LAST.lock().unwrap().take().unwrap()
}

/// Five by five rooms of 10 m with a doorway in each wall, a pillar and two torches. The player is in the middle one.
fn torchlit_rooms() -> Scene {
    let roofed = Scene::yard().block("Roof", [0.0, 4.2, 0.0], [50.0, 0.4, 50.0]);
    (0..25_u8).fold(roofed, |scene, room| {
        let [x, z] = [room % 5, room / 5].map(|cell| 10.0 * f32::from(cell) - 20.0);
        let halves = [-3.0, 3.0].map(|side| [([side, 2.0, 5.0], [4.0, 4.0, 0.5]), ([5.0, 2.0, side], [0.5, 4.0, 4.0])]);
        let walls = [halves.as_flattened(), &[([2.0, 2.0, 2.0], [0.8, 4.0, 0.8])]].concat();
        let scene = scene.blocks(&format!("Room{room}"), [x, 0.0, z], &walls);
        let scene = scene.lamp(&format!("Left{room}"), [x + 4.2, 2.4, z - 2.5], 10.0);
        scene.lamp(&format!("Right{room}"), [x - 4.2, 2.4, z + 2.5], 10.0)
    })
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let crates = folder.path().join("crates.glb");
    std::fs::write(&crates, levels::many_objects(5000)).unwrap();
    compare(levels::files().into_iter().chain([("5,000 objects", crates)]), 1);
}

pub fn four_views() {
    compare(levels::files().into_iter().take(2), 4);
}

pub fn torches() {
    let folder = tempfile::tempdir().unwrap();
    let torches = folder.path().join("torches.gltf");
    std::fs::write(&torches, torchlit_rooms().gltf()).unwrap();
    std::fs::write(torches.with_extension("xml"), "<level sun='0' ambient='0.05'/>").unwrap();
    compare([("50 torches", torches)], 1);
}

fn compare(files: impl IntoIterator<Item = (&'static str, std::path::PathBuf)>, players: usize) {
    println!("| Level | Milliseconds | Plain Bevy | Ratio | Things drawn | Meshes |");
    for (name, path) in files {
        let (level, mut fastest, mut meshes) = (levels::load(&path), [f64::MAX; 2], [0; 2]);
        for _ in 0..ROUNDS {
            let game = ours(&path, players);
            fastest = [fastest[0].min(game.median_ms), fastest[1].min(plain(&level, &game).median_ms)];
            meshes = game.meshes;
        }
        let ([own, bare], [things, meshes]) = (fastest, meshes);
        println!("| {name} | {own:.0} | {bare:.0} | {:.2} | {things} | {meshes} |", own / bare);
    }
}
