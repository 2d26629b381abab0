//! Unpacks a compressed glTF file into a plain one, so that nothing else needs to know of compression.

mod draco;
mod meshopt;

use crate::import::Failure;
use gltf::json::buffer::{Buffer, View};
use gltf::json::{Index, Root};

pub(super) use draco::EXTENSION as DRACO;
pub(super) use meshopt::{EXTENSIONS as MESHOPT, is_fallback};

/// Of one file, since a few bytes can ask for any amount.
const MOST_BYTES: usize = 1 << 30;

/// A document that is being given the plain data.
struct Unpacked<'a> {
    root: Root,
    buffers: &'a mut Vec<Vec<u8>>,
    bytes_left: usize,
}

pub(super) fn unpack(document: gltf::Document, buffers: &mut Vec<Vec<u8>>) -> Result<gltf::Document, Failure> {
    if !document.extensions_used().any(|name| name == DRACO || MESHOPT.contains(&name)) {
        return Ok(document);
    }
    let mut unpacked = Unpacked { root: document.as_json().clone(), buffers, bytes_left: MOST_BYTES };
    meshopt::unpack(&document, &mut unpacked)?;
    draco::unpack(&document, &mut unpacked)?;
    let plain = gltf::Document::from_json_without_validation(unpacked.root);
    super::checks::check(&plain).map(|()| plain)
}

fn too_large() -> Failure {
    "its compressed meshes unpack to over the limit of 1 GiB; simplify them, or split the file".to_owned()
}

impl Unpacked<'_> {
    fn reserve(&mut self, bytes: usize) -> Result<(), Failure> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    /// Returns a view of all of them, which is not yet in the document.
    fn add_buffer(&mut self, bytes: Vec<u8>) -> View {
        let byte_length = bytes.len().into();
        self.buffers.push(bytes);
        let buffer: Index<Buffer> =
            self.root.push(Buffer { byte_length, name: None, uri: None, extensions: None, extras: None });
        View {
            buffer,
            byte_length,
            byte_offset: None,
            byte_stride: None,
            name: None,
            target: None,
            extensions: None,
            extras: None,
        }
    }
}
