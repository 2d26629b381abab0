//! The kinds of file that a game is made of, by their extensions.

use super::{extension, stem};
use crate::base::fold;

/// In order of preference, when several exports share a stem.
pub(crate) const MESH_EXTENSIONS: &[&str] = &["glb", "gltf", "fbx", "obj", "vrm"];
pub(crate) const IMAGE_EXTENSIONS: &[&str] =
    &["png", "jpg", "jpeg", "tga", "webp", "ktx2", "dds", "bmp", "tif", "tiff", "gif", "exr", "hdr"];
pub(crate) const SOUND_EXTENSIONS: &[&str] = &["wav", "ogg", "flac", "mp3"];
/// Those that are not read, and are named when one is what a game asks for.
pub(crate) const OTHER_IMAGE_EXTENSIONS: &[&str] =
    &["psd", "psb", "xcf", "kra", "svg", "avif", "heic", "jxl", "ktx", "basis", "ase", "aseprite", "iff", "tx"];
pub(crate) const OTHER_SOUND_EXTENSIONS: &[&str] =
    &["m4a", "aac", "opus", "aif", "aiff", "caf", "wma", "mid", "midi", "mod", "xm", "it", "mp4", "webm"];
pub(crate) const FONT_EXTENSIONS: &[&str] = &["ttf", "otf"];
pub(crate) const SCRIPT_EXTENSIONS: &[&str] = &["lua", "luau"];

/// What one of a game's files is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A level or a resource.
    Mesh,
    /// The `.bin` of a glTF.
    MeshData,
    /// The `.mtl` of an OBJ.
    MaterialLibrary,
    /// A `NAME.material.xml`.
    MaterialFile,
    /// Any other XML.
    Definitions,
    /// Luau.
    Script,
    /// Yarn.
    Conversation,
    /// A PO file.
    Translation,
    /// A texture, or a picture for the screen.
    Image,
    /// A recording.
    Sound,
    /// A typeface.
    Font,
}

impl FileKind {
    /// `None` for a file that no game reads.
    pub fn of(path: &str) -> Option<Self> {
        let own = extension(path);
        Some(match &*own {
            "bin" => Self::MeshData,
            "mtl" => Self::MaterialLibrary,
            "yarn" => Self::Conversation,
            "po" => Self::Translation,
            "xml" if extension(stem(path)) == "material" => Self::MaterialFile,
            "xml" => Self::Definitions,
            own if MESH_EXTENSIONS.contains(&own) => Self::Mesh,
            own if SCRIPT_EXTENSIONS.contains(&own) => Self::Script,
            own if IMAGE_EXTENSIONS.contains(&own) => Self::Image,
            own if SOUND_EXTENSIONS.contains(&own) => Self::Sound,
            own if FONT_EXTENSIONS.contains(&own) => Self::Font,
            _ => return None,
        })
    }

    /// Whether the file at `path` is one.
    pub fn has(self, path: &str) -> bool {
        Self::of(path) == Some(self)
    }

    /// The name by which a file of this kind is looked up: folded, with no folder or extension.
    pub(crate) fn name_of(self, written: &str) -> String {
        let file = written.trim().rsplit(['/', '\\']).next().unwrap_or("");
        fold(if self.has(file) { stem(file) } else { file })
    }

    /// Whether it changes only how a game looks and sounds.
    pub(crate) fn is_cosmetic(self) -> bool {
        !matches!(self, Self::Mesh | Self::MeshData | Self::Definitions | Self::Script | Self::Conversation)
    }

    /// Whether it is text that every level reads.
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Definitions | Self::Script | Self::Conversation)
    }
}
