//! The choices that a program makes about loading.

use std::sync::Arc;

/// The axis that points up in an OBJ file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UpAxis {
    /// As Maya and Blender export by default.
    #[default]
    Y,
    /// As 3ds Max and most CAD programs do.
    Z,
}

/// How a level is loaded.
#[derive(Clone)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Metres in one unit of an OBJ file.
    pub obj_scale: f32,
    /// The axis that points up in an OBJ file.
    pub obj_up: UpAxis,
    /// Whether textures are decoded, or only their headers checked.
    pub decode_textures: bool,
    /// Whether missing material files are written into the game's folder, if it can be written to.
    pub write_material_files: bool,
    /// A program's own kinds of locator. With `Mine` here, `Mine_Big_0` is a [`Kind::Custom`](crate::Kind::Custom)
    /// whose id is `Big`, and which takes its definition and its script by that id.
    pub custom_kinds: Vec<String>,
    /// A program's own values of a camera's `rig`.
    pub custom_rigs: Vec<String>,
    /// Told the share of the loading that is done, from 0 to 1.
    pub on_progress: Option<Arc<dyn Fn(f32) + Send + Sync>>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self {
            obj_scale: 1.0,
            obj_up: UpAxis::Y,
            decode_textures: false,
            write_material_files: false,
            custom_kinds: Vec::new(),
            custom_rigs: Vec::new(),
            on_progress: None,
        }
    }
}
