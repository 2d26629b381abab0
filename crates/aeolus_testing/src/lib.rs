//! Builds small levels for tests and benchmarks, and finds the real exports.

mod adapters;
mod dungeon;
mod gauntlet;
mod restless;
mod rooms;
mod standing;

pub use adapters::{Adapter, AdapterKind, MESH, RAPIER, TestWorld, pose_of};
pub use dungeon::kit_dungeon;
pub use gauntlet::Gauntlet;
pub use restless::Restless;
pub use rooms::{ROOM_M, ROOMS_ACROSS, furnished_rooms};
pub use standing::{Spread, standing_places};

use aeolus_core::Portable;
use base64::Engine;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// A file among the real exports that `AEOLUS_FIXTURES` points at.
pub fn fixture(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("AEOLUS_FIXTURES").expect("set AEOLUS_FIXTURES to the folder of real exports"))
        .join(path)
}

/// Writes files under `root`, making their folders.
pub fn write_files<C: AsRef<[u8]>>(root: &Path, files: impl IntoIterator<Item = (&'static str, C)>) {
    for (path, contents) in files {
        let path = root.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
}

/// A glTF scene of boxes and locators. Each method that adds a node makes it the current one.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    nodes: Vec<Value>,
    roots: Vec<usize>,
    meshes: Vec<Value>,
    accessors: Vec<Value>,
    animations: Vec<Value>,
    lights: Vec<Value>,
    materials: Vec<Value>,
    data: Vec<u8>,
}

impl Scene {
    /// A floor 100 m wide with its top at 0, and the player at the origin, facing +Z.
    pub fn yard() -> Self {
        Self::default().block("Floor", [0.0, -0.5, 0.0], [100.0, 1.0, 100.0]).locator("Character_Player_0", [0.0; 3])
    }

    /// Adds a node with no mesh.
    pub fn locator(mut self, name: &str, at: [f32; 3]) -> Self {
        self.roots.push(self.nodes.len());
        self.nodes.push(json!({"name": name, "translation": at}));
        self
    }

    /// Adds a box.
    pub fn block(self, name: &str, center: [f32; 3], size: [f32; 3]) -> Self {
        self.blocks(name, center, &[([0.0; 3], size)])
    }

    /// Adds one mesh of several boxes, each a centre and a size.
    pub fn blocks(self, name: &str, at: [f32; 3], boxes: &[([f32; 3], [f32; 3])]) -> Self {
        const QUADS: [[u8; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let corners = boxes.iter().flat_map(|&(center, size)| {
            let corner =
                move |bits: u8| [0, 1, 2].map(|axis| center[axis] + size[axis] * (f32::from(bits >> axis & 1) - 0.5));
            QUADS.into_iter().flat_map(move |[a, b, c, d]| [a, b, c, a, c, d].map(corner))
        });
        self.mesh(name, at, &corners.collect::<Vec<_>>())
    }

    /// Adds a mesh, with three corners for each triangle.
    pub fn mesh(mut self, name: &str, at: [f32; 3], corners: &[[f32; 3]]) -> Self {
        let positions = self.accessor(corners.as_flattened(), "VEC3", corners.len());
        self.meshes.push(json!({"primitives": [{"attributes": {"POSITION": positions}}]}));
        let mesh = self.meshes.len() - 1;
        self.locator(name, at).set("mesh", json!(mesh))
    }

    /// Adds a white lamp that shines all round. `strength` is as a level has it.
    pub fn lamp(self, name: &str, at: [f32; 3], strength: f32) -> Self {
        self.light(name, at, json!({"type": "point", "intensity": 683.0 * strength}))
    }

    /// Adds a light, written as glTF does.
    pub fn light(mut self, name: &str, at: [f32; 3], light: Value) -> Self {
        self.lights.push(light);
        let index = self.lights.len() - 1;
        self.locator(name, at).set("extensions", json!({"KHR_lights_punctual": {"light": index}}))
    }

    /// Gives the last mesh a material, written as glTF does.
    pub fn painted(mut self, material: Value) -> Self {
        self.meshes.last_mut().unwrap()["primitives"][0]["material"] = json!(self.materials.len());
        self.materials.push(material);
        self
    }

    /// Gives the current node custom properties.
    pub fn with(self, properties: Value) -> Self {
        self.set("extras", properties)
    }

    /// Turns the current node about +Y.
    pub fn turned(self, degrees: f32) -> Self {
        let (sin, cos) = (degrees.to_radians() / 2.0).portable_sin_cos();
        self.set("rotation", json!([0.0, sin, 0.0, cos]))
    }

    /// Scales the current node.
    pub fn scaled(self, scale: [f32; 3]) -> Self {
        self.set("scale", json!(scale))
    }

    /// Makes the current node a child of the last one named `parent`, and its place relative to it.
    pub fn under(mut self, parent: &str) -> Self {
        let child = self.roots.pop().unwrap();
        let parent = self.nodes.iter_mut().rfind(|node| node["name"] == parent).unwrap();
        parent
            .as_object_mut()
            .unwrap()
            .entry("children")
            .or_insert(json!([]))
            .as_array_mut()
            .unwrap()
            .push(json!(child));
        self
    }

    /// Hangs all that there is from a new node at the origin.
    pub fn grouped(mut self, name: &str) -> Self {
        let children = std::mem::take(&mut self.roots);
        self.locator(name, [0.0; 3]).set("children", json!(children))
    }

    /// Turns the current node by a quaternion.
    pub fn rotated(self, rotation: [f32; 4]) -> Self {
        self.set("rotation", json!(rotation))
    }

    /// Gives the current node a clip that goes straight from each place to the next, at its second.
    pub fn keyed(self, clip: &str, keys: &[(f32, [f32; 3])]) -> Self {
        self.animated(clip, "translation", keys)
    }

    /// The same for its scale.
    pub fn scale_keyed(self, clip: &str, keys: &[(f32, [f32; 3])]) -> Self {
        self.animated(clip, "scale", keys)
    }

    fn animated(mut self, clip: &str, path: &str, keys: &[(f32, [f32; 3])]) -> Self {
        let (times, places): (Vec<f32>, Vec<[f32; 3]>) = keys.iter().copied().unzip();
        let sampler = json!({"input": self.accessor(&times, "SCALAR", keys.len()), "output": self.accessor(places.as_flattened(), "VEC3", keys.len())});
        let channel = json!({"sampler": 0, "target": {"node": self.nodes.len() - 1, "path": path}});
        self.animations.push(json!({"name": clip, "samplers": [sampler], "channels": [channel]}));
        self
    }

    /// The text of the `.gltf` file.
    pub fn gltf(&self) -> String {
        let uri = format!(
            "data:application/octet-stream;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(&self.data)
        );
        let mut document = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": self.roots}],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "accessors": self.accessors,
        "animations": self.animations,
            "bufferViews": [{"buffer": 0, "byteLength": self.data.len()}],
            "buffers": [{"uri": uri, "byteLength": self.data.len()}],
        });
        if !self.lights.is_empty() {
            document["extensions"] = json!({"KHR_lights_punctual": {"lights": self.lights}});
        }
        if !self.materials.is_empty() {
            document["materials"] = json!(self.materials);
        }
        document.to_string()
    }

    fn set(mut self, key: &str, value: Value) -> Self {
        self.nodes.last_mut().unwrap()[key] = value;
        self
    }

    fn accessor(&mut self, numbers: &[f32], kind: &str, count: usize) -> usize {
        self.accessors.push(json!({"bufferView": 0, "byteOffset": self.data.len(), "componentType": 5126, "type": kind, "count": count}));
        self.data.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self.accessors.len() - 1
    }
}
