//! From a file to the end of the first tick, beside a bare parse and Rapier's collision tree.
//!
//! The bare side reads only positions and indices, and makes one tree for each mesh, on every core. Neither decodes
//! textures. Memory is the growth in the peak of a process that does nothing else.

use crate::heap::peak_megabytes;
use crate::levels;
use crate::timing::milliseconds;
use aeolus_sim::{PreparedLevel, Sim, SimOptions};
use glam::Vec3;
use rapier3d::parry::shape::TriMesh;
use rayon::prelude::*;
use std::path::Path;

pub const PEAK_FLAG: &str = "--peak-of";
const ROUNDS: usize = 9;

/// With no `spawn`, a level that names no start is searched for one.
fn started(path: &Path, spawn: Option<Vec3>) -> Sim {
    let mut options = SimOptions::default();
    options.spawn = spawn;
    let mut sim = Sim::new(PreparedLevel::new(levels::load(path)), &options);
    sim.tick(&Default::default());
    sim
}

pub fn ours(path: &Path) -> Sim {
    started(path, None)
}

type Triangles = (Vec<Vec3>, Vec<[u32; 3]>);

fn bare_obj(bytes: &[u8]) -> Vec<Triangles> {
    let scene =
        ufbx::load_memory(bytes, ufbx::LoadOpts { file_format: ufbx::FileFormat::Obj, ..Default::default() }).unwrap();
    let read = |mesh: &ufbx::Mesh| {
        let (mut corners, mut faces) = (vec![0; 3 * mesh.max_face_triangles], Vec::new());
        for &face in mesh.faces.iter() {
            let count = mesh.triangulate_face(&mut corners, face) as usize;
            faces.extend(
                corners.as_chunks::<3>().0[..count].iter().map(|it| it.map(|it| mesh.vertex_indices[it as usize])),
            );
        }
        (mesh.vertices.iter().map(|it| Vec3::new(it.x as f32, it.y as f32, it.z as f32)).collect(), faces)
    };
    scene.meshes.iter().map(|mesh| read(mesh)).collect()
}

fn bare_gltf(path: &Path, bytes: &[u8]) -> Vec<Triangles> {
    let gltf::Gltf { document, mut blob } = gltf::Gltf::from_slice_without_validation(bytes).unwrap();
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.take().unwrap(),
        gltf::buffer::Source::Uri(file) => std::fs::read(path.with_file_name(file)).unwrap(),
    });
    let buffers: Vec<Vec<u8>> = buffers.collect();
    let read = |primitive: gltf::Primitive| {
        let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
        let corners: Vec<u32> = reader.read_indices()?.into_u32().collect();
        Some((reader.read_positions()?.map(Vec3::from).collect(), corners.as_chunks().0.to_vec()))
    };
    document.meshes().flat_map(|mesh| mesh.primitives()).filter_map(read).collect()
}

fn bare(path: &Path) -> Vec<TriMesh> {
    let bytes = std::fs::read(path).unwrap();
    let meshes =
        if path.extension().is_some_and(|it| it == "obj") { bare_obj(&bytes) } else { bare_gltf(path, &bytes) };
    meshes.into_par_iter().filter_map(|(points, triangles)| TriMesh::new(points, triangles).ok()).collect()
}

pub fn print_peak(who: &str, path: &Path) {
    let before = peak_megabytes(std::process::id()).unwrap();
    if who == "ours" {
        drop(ours(path))
    } else {
        drop(bare(path))
    }
    println!("{}", peak_megabytes(std::process::id()).unwrap() - before);
}

pub fn peak_of(who: &str, path: &Path) -> f64 {
    let output = std::process::Command::new(std::env::current_exe().unwrap()).args([PEAK_FLAG, who]).arg(path).output();
    String::from_utf8(output.unwrap().stdout).unwrap().trim().parse().unwrap()
}

pub fn run() {
    println!("| Level | Milliseconds | Given a start | Bare | Ratio | Given a start | Megabytes | Bare | Ratio |");
    for (name, path) in levels::files() {
        let (start, mut best) = (levels::start_of(&levels::load(&path)), [f64::MAX; 3]);
        for _ in 0..ROUNDS {
            let [own, given] = [None, Some(start)].map(|spawn| milliseconds(|| started(&path, spawn)));
            best = [best[0].min(own), best[1].min(given), best[2].min(milliseconds(|| bare(&path)))];
        }
        let ([own_ms, given_ms, bare_ms], [own_mb, bare_mb]) = (best, ["ours", "bare"].map(|who| peak_of(who, &path)));
        println!(
            "| {name} | {own_ms:.1} | {given_ms:.1} | {bare_ms:.1} | {:.2} | {:.2} | {own_mb:.1} | {bare_mb:.1} | {:.2} |",
            own_ms / bare_ms,
            given_ms / bare_ms,
            own_mb / bare_mb
        );
    }
}

/// The dungeon from the kit, with and without a thousand more models under `resources`.
pub fn unused_models() {
    let folders = [0, 1000].map(|count| {
        let (folder, files) = (tempfile::tempdir().unwrap(), aeolus_testing::kit_dungeon());
        let (_, coin) = files.iter().find(|(path, _)| path.contains("coin")).unwrap();
        let unused = (0..count).map(|it| (format!("resources/pack_{}/model_{it}.gltf.glb", it / 100), coin.clone()));
        for (path, bytes) in files.iter().cloned().chain(unused) {
            aeolus_level::write_new(&folder.path().join(path), &bytes).unwrap();
        }
        folder
    });
    let mut best_ms = [f64::MAX; 2];
    for _ in 0..5 * ROUNDS {
        for (best_ms, folder) in best_ms.iter_mut().zip(&folders) {
            *best_ms = best_ms.min(milliseconds(|| ours(folder.path())));
        }
    }
    let [none_ms, thousand_ms] = best_ms;
    println!(
        "| None unused, ms | 1,000 unused | Ratio |\n| {none_ms:.1} | {thousand_ms:.1} | {:.2} |",
        thousand_ms / none_ms
    );
}
