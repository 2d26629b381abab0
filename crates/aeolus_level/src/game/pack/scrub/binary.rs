//! Takes paths out of binary files. Nothing changes its length, so that a file inside another can be mended in place.

use super::paths::Rewriter;
use img_parts::Bytes;
use img_parts::jpeg::{Jpeg, markers};
use img_parts::png::{Png, PngChunk};
use img_parts::riff::RiffChunk;
use regex::bytes::Regex;
use std::sync::LazyLock;

/// Where editors note the file that a picture or a sound came from.
const PNG_NOTES: &[&[u8; 4]] = &[b"tEXt", b"zTXt", b"iTXt", b"eXIf"];
const JPEG_NOTES: &[u8] = &[markers::APP1, markers::APP13, markers::COM];
const RIFF_NOTES: &[&[u8; 4]] = &[b"LIST", b"bext", b"iXML", b"axml", b"_PMX", b"id3 ", b"ID3 ", b"XMP ", b"EXIF"];

/// Each is long enough not to occur by chance among vertices.
static SIGNATURES: LazyLock<Regex> = LazyLock::new(|| {
    let jpeg = r"^\xff\xd8\xff|\xff\xd8\xff[\xe0\xe1]..(?:JFIF\x00|Exif\x00|http:)";
    Regex::new(&format!(r"(?s-u)\x89PNG\r\n\x1a\n|{jpeg}|RIFF....(?:WAVE|WEBP)")).expect("the pattern is valid")
});
static HOME_FOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)(?:[A-Za-z]:[\\/]+Users|/Users|/home)[\\/]+[^\\/\x00-\x1f]{1,64}[\\/]")
        .expect("the pattern is valid")
});

/// Of a file of any kind. Where its format is not known, only the name of a home folder is blanked.
pub(super) fn without_metadata(bytes: Vec<u8>) -> Vec<u8> {
    let mut bytes = without_image_metadata(bytes);
    let is_in_url = |start: usize| start > 0 && bytes[start] == b'/' && bytes[start - 1].is_ascii_alphanumeric();
    let homes: Vec<_> = HOME_FOLDER.find_iter(&bytes).map(|it| it.range()).filter(|it| !is_in_url(it.start)).collect();
    homes.iter().for_each(|home| bytes[home.clone()].fill(b'_'));
    if !homes.is_empty() && bytes.starts_with(b"OggS") {
        mend_ogg_checksums(&mut bytes);
    }
    bytes
}

/// Blanks the notes of each PNG, JPEG, WebP and WAV that `bytes` is or holds.
pub(super) fn without_image_metadata(mut bytes: Vec<u8>) -> Vec<u8> {
    if !SIGNATURES.is_match(&bytes) {
        return bytes;
    }
    let whole = Bytes::copy_from_slice(&bytes);
    let offset_of = |part: &Bytes| part.as_ptr().addr() - whole.as_ptr().addr();
    for start in SIGNATURES.find_iter(&whole).map(|found| found.start()) {
        let file = whole.slice(start..);
        if let Ok(png) = Png::from_bytes(file.clone()) {
            for chunk in png.chunks().iter().filter(|it| PNG_NOTES.contains(&&it.kind()) && !it.contents().is_empty()) {
                // A chunk of this name is private, and readers skip it.
                let blank = PngChunk::new(*b"blNk", vec![0; chunk.contents().len()].into()).encoder().bytes();
                bytes[offset_of(chunk.contents()) - 8..][..blank.len()].copy_from_slice(&blank);
            }
        } else if let Ok(jpeg) = Jpeg::from_bytes(file.clone()) {
            for segment in
                jpeg.segments().iter().filter(|it| JPEG_NOTES.contains(&it.marker()) && !it.contents().is_empty())
            {
                bytes[offset_of(segment.contents())..][..segment.contents().len()].fill(0);
            }
        } else if let Ok(riff) = RiffChunk::from_bytes(file) {
            let mut at = start + 12;
            for chunk in riff.content().list().map_or(&[][..], |(_, chunks)| chunks) {
                let own = bytes.get_mut(at..at + 8 + chunk.content().len() as usize);
                if let Some(own) = own.filter(|own| RIFF_NOTES.iter().any(|id| own.starts_with(*id))) {
                    own[..4].copy_from_slice(b"JUNK");
                    own[8..].fill(0);
                }
                at += chunk.len() as usize;
            }
        }
    }
    bytes
}

/// A page is 27 bytes with its CRC at 22, the lengths of its segments, and those segments.
fn mend_ogg_checksums(mut rest: &mut [u8]) -> Option<()> {
    const OGG: crc::Algorithm<u32> = crc::Algorithm { xorout: 0, ..crc::CRC_32_CKSUM };
    while rest.starts_with(b"OggS") {
        let lengths = rest.get(27..27 + usize::from(*rest.get(26)?))?;
        let length = 27 + lengths.len() + lengths.iter().map(|&length| usize::from(length)).sum::<usize>();
        let page;
        (page, rest) = rest.split_at_mut_checked(length)?;
        page[22..26].fill(0);
        let checksum = crc::Crc::<u32>::new(&OGG).checksum(page);
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
    }
    Some(())
}

/// A string in a binary FBX is an `S`, its length in four bytes, and its text. They are found by that form, since
/// some files have a second document after the end of their records.
pub(super) fn rewrite_fbx_strings(bytes: &mut [u8], rewriter: &mut Rewriter) {
    let is_big_endian = bytes.get(22) == Some(&1);
    for at in 0..bytes.len() {
        let length = match bytes[at..] {
            [b'S', low, high, 0, 0, ..] if !is_big_endian => u16::from_le_bytes([low, high]),
            [b'S', 0, 0, high, low, ..] if is_big_endian => u16::from_be_bytes([high, low]),
            _ => continue,
        };
        if let Some(string) = bytes.get_mut(at + 5..at + 5 + usize::from(length)) {
            // An object's name is followed by these two bytes, and its class.
            let end = string.windows(2).position(|pair| pair == [0, 1]).unwrap_or(string.len());
            rewrite_string(&mut string[..end], rewriter);
        }
    }
}

fn rewrite_string(bytes: &mut [u8], rewriter: &mut Rewriter) {
    let is_text = bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
    if !is_text || !bytes.iter().any(|byte| matches!(byte, b'/' | b'\\')) {
        return;
    }
    // Older exporters write a user's name in the system's own encoding.
    let pieces = bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"_".repeat(chunk.invalid().len()));
    let old: String = pieces.collect();
    let new = rewriter.rewrite_in_place(&old);
    if new != old {
        bytes.copy_from_slice(new.as_bytes());
    }
}
