//! KTX2 and DDS, whose pixels are kept as a graphics card wants them. The largest picture of the first layer is read.

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::{DynamicImage, Rgba32FImage, RgbaImage};
use image_dds::ddsfile::{Dds, DxgiFormat};
use image_dds::{ImageFormat, Surface};
use ktx2::{Format, Header, LevelIndex, SupercompressionScheme};
use std::io::Read;

/// Of the widest format that is read.
const MOST_BYTES_A_PIXEL: u64 = 16;
const CUT_OFF: &str = "it is cut off";

pub(super) enum Container<'a> {
    /// With the whole file. The crate's `Reader` panics on a damaged description of the format, which is not needed.
    Ktx2(Header, &'a [u8]),
    Dds(Box<Dds>),
}

impl<'a> Container<'a> {
    /// `None` if it is neither.
    pub fn of(bytes: &'a [u8]) -> Option<Result<Self, String>> {
        if bytes.starts_with(b"\xabKTX 20") {
            let header =
                bytes.first_chunk().ok_or(CUT_OFF.to_owned()).and_then(|it| Header::from_bytes(it).map_err(text));
            return Some(header.map(|header| Self::Ktx2(header, bytes)));
        }
        bytes.starts_with(b"DDS ").then(|| Dds::read(bytes).map(|dds| Self::Dds(typed(dds).into())).map_err(text))
    }

    pub fn size(&self) -> (u32, u32) {
        match self {
            Self::Ktx2(header, _) => (header.pixel_width, header.pixel_height),
            Self::Dds(dds) => (dds.get_width(), dds.get_height()),
        }
    }

    /// Its size must have been checked.
    pub fn decode(&self) -> Result<DynamicImage, String> {
        let (width, height) = self.size();
        let surface =
            |image_format, data| Surface { width, height, depth: 1, layers: 1, mipmaps: 1, image_format, data };
        let (header, file) = match self {
            Self::Ktx2(header, file) => (header, *file),
            Self::Dds(dds) => {
                let format = image_dds::dds_image_format(dds).map_err(|_| "its kind of DDS compression is not read")?;
                return decode_surface(surface(format, &dds.data));
            }
        };
        let level = LevelIndex::from_bytes(file[Header::LENGTH..].first_chunk().ok_or(CUT_OFF)?);
        let data = file.get(level.byte_offset as usize..).and_then(|it| it.get(..level.byte_length as usize));
        let data = data.ok_or(CUT_OFF)?;
        // A block is at least four pixels a side.
        let most_bytes = u64::from(width.max(4)) * u64::from(height.max(4)) * MOST_BYTES_A_PIXEL;
        if level.uncompressed_byte_length > most_bytes {
            return Err("it unpacks to more than one picture of its size".to_owned());
        }
        let Some(format) = header.format else {
            let explain = |error| format!("its Basis Universal data is damaged, or is HDR: {error:?}");
            let transcoder = Transcoder::new(file).map_err(explain)?;
            let rgba = transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(explain)?;
            return whole(RgbaImage::from_raw(width, height, rgba));
        };
        let mut plain = Vec::new();
        match header.supercompression_scheme {
            None => plain.extend_from_slice(data),
            Some(SupercompressionScheme::Zstandard) => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(data).map_err(text)?;
                decoder.take(most_bytes).read_to_end(&mut plain).map_err(text)?;
            }
            Some(other) => return Err(format!("its compression, {other:?}, is not read")),
        }
        match format {
            Format::R8G8B8_UNORM | Format::R8G8B8_SRGB => whole(image::RgbImage::from_raw(width, height, plain)),
            _ => decode_surface(surface(surface_format(format)?, &plain)),
        }
    }
}

/// Some programs leave open how the numbers are to be taken, and mean the usual way.
fn typed(mut dds: Dds) -> Dds {
    use DxgiFormat::*;
    if let Some(header) = &mut dds.header10 {
        header.dxgi_format = match header.dxgi_format {
            BC1_Typeless => BC1_UNorm,
            BC2_Typeless => BC2_UNorm,
            BC3_Typeless => BC3_UNorm,
            BC4_Typeless => BC4_UNorm,
            BC5_Typeless => BC5_UNorm,
            BC6H_Typeless => BC6H_UF16,
            BC7_Typeless => BC7_UNorm,
            R8G8B8A8_Typeless => R8G8B8A8_UNorm,
            B8G8R8A8_Typeless => B8G8R8A8_UNorm,
            other => other,
        };
    }
    dds
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

fn whole(image: Option<impl Into<DynamicImage>>) -> Result<DynamicImage, String> {
    image.map(Into::into).ok_or_else(|| CUT_OFF.to_owned())
}

fn surface_format(format: Format) -> Result<ImageFormat, String> {
    Ok(match format {
        Format::R8_UNORM | Format::R8_SRGB => ImageFormat::R8Unorm,
        Format::R8G8_UNORM => ImageFormat::Rg8Unorm,
        Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB => ImageFormat::Rgba8Unorm,
        Format::B8G8R8A8_UNORM | Format::B8G8R8A8_SRGB => ImageFormat::Bgra8Unorm,
        Format::R16G16B16A16_SFLOAT => ImageFormat::Rgba16Float,
        Format::R32G32B32A32_SFLOAT => ImageFormat::Rgba32Float,
        Format::BC1_RGB_UNORM_BLOCK | Format::BC1_RGB_SRGB_BLOCK => ImageFormat::BC1RgbaUnorm,
        Format::BC1_RGBA_UNORM_BLOCK | Format::BC1_RGBA_SRGB_BLOCK => ImageFormat::BC1RgbaUnorm,
        Format::BC2_UNORM_BLOCK | Format::BC2_SRGB_BLOCK => ImageFormat::BC2RgbaUnorm,
        Format::BC3_UNORM_BLOCK | Format::BC3_SRGB_BLOCK => ImageFormat::BC3RgbaUnorm,
        Format::BC4_UNORM_BLOCK => ImageFormat::BC4RUnorm,
        Format::BC5_UNORM_BLOCK => ImageFormat::BC5RgUnorm,
        Format::BC6H_UFLOAT_BLOCK => ImageFormat::BC6hRgbUfloat,
        Format::BC7_UNORM_BLOCK | Format::BC7_SRGB_BLOCK => ImageFormat::BC7RgbaUnorm,
        other => return Err(format!("its format, {other:?}, is not read")),
    })
}

fn decode_surface(surface: Surface<&Vec<u8>>) -> Result<DynamicImage, String> {
    use ImageFormat::*;
    let Surface { width, height, image_format, .. } = surface;
    if matches!(image_format, Rgba16Float | Rgba32Float | Rgb32Float | BC6hRgbUfloat | BC6hRgbSfloat) {
        return whole(Rgba32FImage::from_raw(width, height, surface.decode_rgbaf32().map_err(text)?.data));
    }
    let mut rgba = surface.decode_rgba8().map_err(text)?.data;
    // This one is for normal maps, whose third number follows from the other two.
    if matches!(image_format, BC5RgUnorm | BC5RgSnorm) {
        for [x, y, z, _] in rgba.as_chunks_mut().0 {
            let sideways = glam::Vec2::new(f32::from(*x), f32::from(*y)) / 127.5 - 1.0;
            *z = (((1.0 - sideways.length_squared()).max(0.0).sqrt() + 1.0) * 127.5) as u8;
        }
    }
    whole(RgbaImage::from_raw(width, height, rgba))
}
