//! Primitives that Draco has compressed. Each gets new accessors, of 32-bit numbers.

use super::{Unpacked, too_large};
use crate::import::gltf::accessor::view_bytes;
use crate::import::{Failure, damaged};
use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointAttribute};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};
use gltf::mesh::Mode;
use serde::Deserialize;
use std::collections::BTreeMap;

pub const EXTENSION: &str = "KHR_draco_mesh_compression";
/// A stream may hold this many times what its accessors say, which have been checked against the limits.
const MOST_EXCESS: u64 = 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer_view: usize,
    /// Draco's id for each of glTF's names.
    attributes: BTreeMap<String, u32>,
}

pub(super) fn unpack(document: &gltf::Document, unpacked: &mut Unpacked) -> Result<(), Failure> {
    for mesh in document.meshes() {
        let broken = |why: &dyn std::fmt::Display| {
            damaged("glTF", format_args!("mesh {}, compressed with Draco: {why}", mesh.index()))
        };
        for primitive in mesh.primitives().filter(|primitive| primitive.mode() != Mode::Points) {
            let Some(json) = primitive.extension_value(EXTENSION) else { continue };
            let stream = Stream::deserialize(json).map_err(|error| broken(&error))?;
            let view = document.views().nth(stream.buffer_view).ok_or_else(|| broken(&"its data is not there"))?;
            let vertices = primitive.attributes().map(|(_, accessor)| accessor.count()).max().unwrap_or(0);
            let corners = primitive.indices().map_or(vertices, |indices| indices.count());
            if corners.saturating_mul(size_of::<u32>()) > unpacked.bytes_left {
                return Err(too_large());
            }
            let limits = DecodeLimits::default()
                .with_max_faces(MOST_EXCESS * corners as u64)
                .with_max_points(MOST_EXCESS * 3 * corners as u64)
                .with_max_decoded_bytes(unpacked.bytes_left as u64);
            let mut decoded = Mesh::new();
            let mut bytes = DecoderBuffer::new(view_bytes(&view, unpacked.buffers)?).with_limits(limits);
            MeshDecoder::new().decode(&mut bytes, &mut decoded).map_err(|error| broken(&error))?;

            let mut plain = unpacked.root.meshes[mesh.index()].primitives[primitive.index()].clone();
            for (semantic, accessor) in primitive.attributes() {
                let Some(&id) = stream.attributes.get(&semantic.to_string()) else { continue };
                let attribute = decoded.attribute_by_unique_id(id).ok_or_else(|| broken(&"an attribute is missing"))?;
                let index = add_attribute(unpacked, attribute, decoded.num_points(), &accessor)?;
                plain.attributes.insert(Valid(semantic), index);
            }
            unpacked.reserve(size_of_val(decoded.faces()))?;
            let indices = decoded.faces().iter().flatten().flat_map(|point| point.0.to_le_bytes()).collect();
            plain.indices = Some(add_accessor(unpacked, indices, ComponentType::U32, Type::Scalar));
            plain.mode = Valid(Mode::Triangles);
            unpacked.root.meshes[mesh.index()].primitives[primitive.index()] = plain;
        }
    }
    Ok(())
}

fn add_attribute(
    unpacked: &mut Unpacked,
    attribute: &PointAttribute,
    count: usize,
    described: &gltf::Accessor,
) -> Result<Index<Accessor>, Failure> {
    let components = described.dimensions().multiplicity();
    unpacked.reserve(count.saturating_mul(components * size_of::<f32>()))?;
    let largest = match attribute.data_type() {
        _ if !described.normalized() => 1.0,
        DataType::Int8 => f32::from(i8::MAX),
        DataType::Uint8 => f32::from(u8::MAX),
        DataType::Int16 => f32::from(i16::MAX),
        DataType::Uint16 => f32::from(u16::MAX),
        _ => 1.0,
    };
    let values = attribute.read_f32s(count, components).into_iter().flat_map(|value| (value / largest).to_le_bytes());
    Ok(add_accessor(unpacked, values.collect(), ComponentType::F32, described.dimensions()))
}

fn add_accessor(unpacked: &mut Unpacked, bytes: Vec<u8>, component: ComponentType, shape: Type) -> Index<Accessor> {
    let count = bytes.len() / (component.size() * shape.multiplicity());
    let view = unpacked.add_buffer(bytes);
    let accessor = Accessor {
        buffer_view: Some(unpacked.root.push(view)),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        min: None,
        max: None,
        name: None,
        normalized: false,
        sparse: None,
        extensions: None,
        extras: None,
    };
    unpacked.root.push(accessor)
}
