//! Reads glTF accessors of any component type, sparse ones too, and never past a buffer's end.

use crate::import::{Failure, damaged};
use gltf::accessor::{DataType, sparse::IndexType};

/// An accessor with no data of its own could otherwise ask for any amount of memory.
const MOST_ELEMENTS: usize = 10_000_000;

pub(super) fn view_bytes<'a>(view: &gltf::buffer::View, buffers: &'a [Vec<u8>]) -> Result<&'a [u8], Failure> {
    let bytes = buffers.get(view.buffer().index()).and_then(|buffer| buffer.get(view.offset()..)?.get(..view.length()));
    bytes.ok_or_else(|| damaged("glTF", format_args!("buffer view {} runs past the end of its buffer", view.index())))
}

/// Each element as `N` numbers; components that the accessor lacks are 1.
pub(super) fn floats<const N: usize>(accessor: &gltf::Accessor, buffers: &[Vec<u8>]) -> Result<Vec<[f32; N]>, Failure> {
    let (data_type, normalized) = (accessor.data_type(), accessor.normalized());
    read(accessor, buffers, [0.0; N], |element| {
        let mut components = element.chunks_exact(data_type.size());
        [(); N].map(|()| components.next().map_or(1.0, |bytes| float(bytes, data_type, normalized)))
    })
}

pub(super) fn indices(accessor: &gltf::Accessor, buffers: &[Vec<u8>]) -> Result<Vec<u32>, Failure> {
    read(accessor, buffers, 0, unsigned)
}

fn read<T: Clone>(
    accessor: &gltf::Accessor,
    buffers: &[Vec<u8>],
    zero: T,
    decode: impl Fn(&[u8]) -> T,
) -> Result<Vec<T>, Failure> {
    let out_of_range = || damaged("glTF", format_args!("accessor {} runs past the end of its data", accessor.index()));
    let elements = |view: gltf::buffer::View, offset: usize, size: usize, count: usize| {
        let stride = view.stride().unwrap_or(size).max(size);
        let length = count.checked_sub(1).map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(size));
        let bytes = view_bytes(&view, buffers)?;
        let bytes = length.and_then(|length| bytes.get(offset..)?.get(..length)).ok_or_else(out_of_range)?;
        Ok::<_, Failure>(bytes.chunks(stride).map(move |element| &element[..size]))
    };
    let mut values: Vec<T> = match accessor.view() {
        Some(view) => elements(view, accessor.offset(), accessor.size(), accessor.count())?.map(&decode).collect(),
        None if accessor.count() <= MOST_ELEMENTS => vec![zero; accessor.count()],
        None => return Err(out_of_range()),
    };
    if let Some(sparse) = accessor.sparse() {
        let index_size = match sparse.indices().index_type() {
            IndexType::U8 => 1,
            IndexType::U16 => 2,
            IndexType::U32 => 4,
        };
        let places = elements(sparse.indices().view(), sparse.indices().offset(), index_size, sparse.count())?;
        let replacements = elements(sparse.values().view(), sparse.values().offset(), accessor.size(), sparse.count())?;
        for (place, replacement) in places.zip(replacements) {
            *values.get_mut(unsigned(place) as usize).ok_or_else(out_of_range)? = decode(replacement);
        }
    }
    Ok(values)
}

fn unsigned(little_endian: &[u8]) -> u32 {
    little_endian.iter().take(4).rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn float(bytes: &[u8], data_type: DataType, normalized: bool) -> f32 {
    let bits = unsigned(bytes);
    let (value, largest) = match data_type {
        DataType::F32 => return f32::from_bits(bits),
        DataType::I8 => (f32::from(bits as i8), 127.0),
        DataType::U8 => (bits as f32, 255.0),
        DataType::I16 => (f32::from(bits as i16), 32_767.0),
        DataType::U16 => (bits as f32, 65_535.0),
        DataType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (value / largest).max(-1.0) } else { value }
}
