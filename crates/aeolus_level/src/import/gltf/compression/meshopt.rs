//! Buffer views that meshoptimizer has compressed, as gltfpack and glTF Transform write them.

use super::Unpacked;
use crate::import::{Failure, damaged};
use meshoptimizer_rs::{Error, Workspace, codec};
use serde::Deserialize;

pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// Whether a buffer is only there for readers that cannot unpack, so that it need not exist.
pub fn is_fallback(buffer: &gltf::Buffer) -> bool {
    EXTENSIONS.iter().any(|name| buffer.extension_value(name).is_some_and(|it| it["fallback"] == true))
}

pub(super) fn unpack(document: &gltf::Document, unpacked: &mut Unpacked) -> Result<(), Failure> {
    let broken = |view: usize, why: &dyn std::fmt::Display| {
        damaged("glTF", format_args!("buffer view {view}, compressed with meshopt: {why}"))
    };
    let mut streams = Vec::new();
    for view in document.views() {
        let Some(json) = EXTENSIONS.iter().find_map(|name| view.extension_value(name)) else { continue };
        let stream = Stream::deserialize(json).map_err(|error| broken(view.index(), &error))?;
        unpacked.reserve(stream.count.saturating_mul(stream.byte_stride))?;
        streams.push((view.index(), stream));
    }
    for (index, stream) in streams {
        let buffer = unpacked.buffers[..document.buffers().len()].get(stream.buffer);
        let bytes = buffer.and_then(|buffer| buffer.get(stream.byte_offset..)?.get(..stream.byte_length));
        let bytes = bytes.ok_or_else(|| broken(index, &"it runs past the end of its buffer"))?;
        let plain = stream.decode(bytes).map_err(|error| broken(index, &error))?;
        let byte_stride = unpacked.root.buffer_views[index].byte_stride;
        unpacked.root.buffer_views[index] = gltf::json::buffer::View { byte_stride, ..unpacked.add_buffer(plain) };
    }
    Ok(())
}

impl Stream {
    fn decode(&self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let (count, stride, workspace) = (self.count, self.byte_stride, &mut Workspace::default());
        let mut plain = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer(count, stride, bytes, workspace),
            Mode::Triangles => codec::decode_index_buffer(count, stride, bytes, workspace),
            Mode::Indices => codec::decode_index_sequence(count, stride, bytes, workspace),
        }?;
        match self.filter {
            Filter::None => Ok(()),
            Filter::Octahedral => codec::decode_filter_oct(&mut plain, count, stride, workspace),
            Filter::Quaternion => codec::decode_filter_quat(&mut plain, count, stride, workspace),
            Filter::Exponential => codec::decode_filter_exp(&mut plain, count, stride, workspace),
            Filter::Color => codec::decode_filter_color(&mut plain, count, stride, workspace),
        }?;
        Ok(plain)
    }
}
