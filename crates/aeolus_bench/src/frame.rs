//! A frame of the game beside plain Bevy drawing the same level, offscreen and at low quality.
//!
//! The plain app takes the game's own camera, fog and lights, and has the same sky and a hero who does not move, but no
//! overlay and no game. Neither draws textures.

use crate::levels;
use crate::peers::to_bevy;
use aeolus_level::{Game, Level, LoadOptions, Object};
use aeolus_window::{Quality, WindowOptions};
use bevy::anti_alias::fxaa::Fxaa;
use bevy::app::ScheduleRunnerPlugin;
use bevy::asset::RenderAssetUsages;
use bevy::camera::{Exposure, Hdr, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::{CascadeShadowConfig, DirectionalLightShadowMap, NotShadowCaster, NotShadowReceiver};
use bevy::mesh::{Indices, PrimitiveTopology, skinning::SkinnedMesh};
use bevy::prelude::*;
use bevy::render::{RenderPlugin, render_resource::TextureFormat};
use std::collections::HashSet;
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
    camera: (Transform, Projection, DistanceFog, Exposure),
    lights: Vec<(Transform, DirectionalLight, CascadeShadowConfig)>,
    hero: Transform,
    /// How many entities have a mesh, and how many meshes they share.
    meshes: [usize; 2],
}

static LAST: Mutex<Option<Drawn>> = Mutex::new(None);

fn watch(
    camera: Single<(&Transform, &Projection, &DistanceFog, &Exposure)>,
    lights: Query<(&Transform, &DirectionalLight, &CascadeShadowConfig)>,
    (meshes, skins): (Query<&Mesh3d>, Query<&GlobalTransform, With<SkinnedMesh>>),
    mut ends: Local<Vec<Instant>>,
    mut exit: MessageWriter<AppExit>,
) {
    ends.push(Instant::now());
    if ends.len() == WARM_UP_FRAMES + FRAMES {
        let mut frames: Vec<_> = ends[WARM_UP_FRAMES..].windows(2).map(|pair| pair[1] - pair[0]).collect();
        frames.sort();
        *LAST.lock().unwrap() = Some(Drawn {
            median_ms: frames[frames.len() / 2].as_secs_f64() * 1e3,
            camera: (*camera.0, camera.1.clone(), camera.2.clone(), *camera.3),
            lights: lights.iter().map(|(place, light, cascades)| (*place, *light, cascades.clone())).collect(),
            hero: skins.iter().next().map_or(default(), GlobalTransform::compute_transform),
            meshes: [meshes.iter().len(), meshes.iter().map(|mesh| mesh.id()).collect::<HashSet<_>>().len()],
        });
        exit.write(AppExit::Success);
    }
}

fn strip_textures(mut materials: ResMut<Assets<StandardMaterial>>, mut frames: Local<usize>) {
    *frames += 1;
    if *frames == WARM_UP_FRAMES / 2 {
        for (_, it) in materials.iter_mut() {
            (it.base_color_texture, it.emissive_texture, it.normal_map_texture, it.metallic_roughness_texture) =
                default();
        }
    }
}

fn ours(path: &std::path::Path) -> Drawn {
    let mut options = WindowOptions::default();
    options.size = Some(SIZE);
    options.quality = Some(Quality::Low);
    options.offscreen = true;
    options.on_app = Some(|app| _ = app.add_systems(Last, watch).add_systems(Update, strip_textures));
    aeolus_window::play(Game::open(path).unwrap(), LoadOptions::default(), default(), &options, |_| {}).unwrap();
    LAST.lock().unwrap().take().unwrap()
}

fn mesh_of(source: &aeolus_level::Mesh) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            source.positions.iter().copied().map(to_bevy).collect::<Vec<_>>(),
        )
        .with_inserted_indices(Indices::U32(source.triangles.as_flattened().to_vec()))
        .with_duplicated_vertices()
        .with_computed_flat_normals()
}

fn spawn_parts(world: &mut World, level: &Level, objects: &[Object], origin: Transform) {
    let meshes: Vec<Handle<Mesh>> = level.meshes.iter().map(|mesh| world.add_asset(mesh_of(mesh))).collect();
    let stone: Handle<StandardMaterial> =
        world.add_asset(StandardMaterial { double_sided: true, cull_mode: None, ..default() });
    for part in objects.iter().filter(|object| object.kind.is_seen()).flat_map(|object| &object.parts) {
        let place =
            Transform::from_matrix(bevy::math::Affine3A::from_cols_array(&part.transform.to_cols_array()).into());
        world.spawn((Mesh3d(meshes[part.mesh].clone()), MeshMaterial3d(stone.clone()), origin * place));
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
    world.spawn((
        Camera3d::default(),
        target,
        like.camera.clone(),
        skylight,
        Msaa::Off,
        Hdr,
        Tonemapping::KhronosPbrNeutral,
        Fxaa::default(),
    ));
    world.spawn_batch(like.lights.clone());
    let sky = world.add_asset(StandardMaterial {
        unlit: true,
        fog_enabled: false,
        cull_mode: None,
        alpha_mode: AlphaMode::Mask(0.0),
        ..default()
    });
    let dome = world.add_asset(Sphere::new(20_000.0).mesh().uv(96, 48));
    world.spawn((Mesh3d(dome), MeshMaterial3d::<StandardMaterial>(sky), NotShadowCaster, NotShadowReceiver));
    let hero = level.model("Hero").unwrap();
    spawn_parts(world, level, &level.objects, Transform::IDENTITY);
    spawn_parts(world, hero.level(), hero.objects(), like.hero);
    app.run();
    LAST.lock().unwrap().take().unwrap()
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let crates = folder.path().join("crates.glb");
    std::fs::write(&crates, levels::many_objects(5000)).unwrap();
    println!("| Level | Milliseconds | Plain Bevy | Ratio | Things drawn | Meshes |");
    for (name, path) in levels::files().into_iter().chain([("5,000 objects", crates)]) {
        let (level, mut fastest, mut meshes) = (levels::load(&path), [f64::MAX; 2], [0; 2]);
        for _ in 0..ROUNDS {
            let game = ours(&path);
            fastest = [fastest[0].min(game.median_ms), fastest[1].min(plain(&level, &game).median_ms)];
            meshes = game.meshes;
        }
        let ([own, bare], [things, meshes]) = (fastest, meshes);
        println!("| {name} | {own:.0} | {bare:.0} | {:.2} | {things} | {meshes} |", own / bare);
    }
}
