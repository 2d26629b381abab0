//! Tells what a file is, from its contents first and its name second.

use super::Failure;
use crate::base::{Problem, fold};
use crate::files::{Catalog, extension, stem};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Fbx,
    Obj,
    Gltf,
}

pub(crate) const BINARY_FBX: &[u8] = b"Kaydara FBX Binary";

impl Format {
    pub fn of(file: &str, bytes: &[u8]) -> Result<Self, Failure> {
        if bytes.iter().all(u8::is_ascii_whitespace) {
            return Err("the file is empty; export it again".to_owned());
        }
        if bytes.starts_with(b"version https://git-lfs") {
            return Err("this is a Git LFS pointer and not the file itself; run `git lfs pull`".to_owned());
        }
        match &*extension(file) {
            _ if bytes.starts_with(BINARY_FBX) => Ok(Self::Fbx),
            _ if bytes.starts_with(b"glTF") => Ok(Self::Gltf),
            "fbx" => Ok(Self::Fbx),
            "obj" => Ok(Self::Obj),
            "gltf" | "glb" | "vrm" => Ok(Self::Gltf),
            _ => Err(foreign(file).unwrap_or_else(|| {
                "this is not a kind of file that Aeolus plays; give it an .fbx, .glb, .gltf or .obj file, or a game's folder".to_owned()
            })),
        }
    }
}

/// The error about an editor's own file that stands where an export should, of this name or of any.
pub(crate) fn unexported(catalog: &Catalog, name: Option<&str>) -> Option<Problem> {
    let mut files = catalog.paths().filter(|path| name.is_none_or(|name| fold(stem(path)) == fold(name)));
    files.find_map(|path| Some(Problem::error(path, foreign(path)?)))
}

/// What a file is and how to get one that works, if it is a scene of a kind that is not read.
pub(crate) fn foreign(file: &str) -> Option<Failure> {
    const EXPORT: &str = "export it as FBX or glTF";
    let unread =
        |what: &str| format!("this is {what} file, which Aeolus does not read; open it in an editor and {EXPORT}");
    Some(match &*extension(file) {
        "blend" | "blend1" => format!("this is Blender's own file; open it in Blender and {EXPORT} (File > Export)"),
        "ma" | "mb" => format!("this is Maya's own file; open it in Maya and {EXPORT} (File > Export All)"),
        "max" => format!("this is 3ds Max's own file; open it there and {EXPORT}"),
        "hkx" => {
            format!("this is a Havok file, which Aeolus does not read; open the scene that it came from and {EXPORT}")
        }
        "dae" => unread("a COLLADA"),
        "usd" | "usda" | "usdc" | "usdz" => unread("a USD"),
        "stl" => unread("an STL"),
        "zip" | "7z" | "rar" | "unitypackage" => {
            "this is an archive; unpack it, and keep the models and textures".to_owned()
        }
        "3ds" | "c4d" | "skp" | "ply" | "abc" | "vox" | "uasset" | "prefab" | "tscn" | "drc" | "pmx" | "x3d" => {
            unread("another program's")
        }
        _ => return None,
    })
}
