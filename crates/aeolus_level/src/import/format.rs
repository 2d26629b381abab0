//! Tells what a file is, from its contents first and its name second.

use super::Failure;
use crate::catalog::extension;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Fbx,
    Obj,
    Gltf,
}

pub(super) const BINARY_FBX: &[u8] = b"Kaydara FBX Binary";

impl Format {
    pub fn of(file: &str, bytes: &[u8]) -> Result<Self, Failure> {
        const EXPORT: &str = "export it as FBX or glTF";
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
            "gltf" | "glb" => Ok(Self::Gltf),
            "blend" | "blend1" => Err(format!("this is Blender's own file; open it in Blender and {EXPORT} (File > Export)")),
            "ma" | "mb" => Err(format!("this is Maya's own file; open it in Maya and {EXPORT} (File > Export All)")),
            "max" => Err(format!("this is 3ds Max's own file; open it there and {EXPORT}")),
            "dae" => Err(format!("this is a COLLADA file, which Aeolus does not read; open it in an editor and {EXPORT}")),
            "hkx" => Err(format!("this is a Havok file, which Aeolus does not read; open the scene that it came from and {EXPORT}")),
            _ => Err("this is not a kind of file that Aeolus plays; give it an .fbx, .glb, .gltf or .obj file, or a game's folder".to_owned()),
        }
    }
}
