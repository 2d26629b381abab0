//! XML as people write it: any encoding, several elements with no wrapper, a forgotten equals sign.

mod element;
mod reader;

pub(crate) use element::Element;
pub(crate) use reader::{Document, read};

use crate::base::{Problems, decode_text, with_line_feeds};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::events::Event;
use std::borrow::Cow;

/// The newest version of `game.xml` and of material files that this version reads.
pub(crate) const FORMAT_VERSION: f32 = 1.0;

/// The top-level elements of a file, or none and an error.
pub(crate) fn parse(file: &str, bytes: &[u8], problems: &mut Problems) -> Vec<Element> {
    let Document { elements, warnings, error } = read(file, bytes);
    let elements = if error.is_none() { elements } else { Vec::new() };
    problems.extend(warnings.into_iter().chain(error));
    elements
}

/// The encoding that a file declares, unless it is one that every text file may have. Editors convert between those
/// and leave the declaration as it was.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.trim_ascii_start().starts_with(b"<?xml") {
        return None;
    }
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(bytes.trim_ascii_start()).read_event() else {
        return None;
    };
    declaration.encoder().filter(|encoding| ![UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252].contains(encoding))
}

/// The text of an XML file.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match declared_encoding(bytes) {
        Some(encoding) => with_line_feeds(encoding.decode(bytes).0),
        None => decode_text(bytes),
    }
}

/// The bytes of a file with this text, in the encoding that the text declares.
pub(crate) fn encode(text: &str) -> Cow<'_, [u8]> {
    declared_encoding(text.as_bytes()).unwrap_or(UTF_8).encode(text).0
}

/// Text that stays text in an attribute, in an element and in a comment.
pub fn escape(text: &str) -> String {
    let printable: String =
        text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    quick_xml::escape::partial_escape(printable).replace('"', "&quot;").replace("--", "&#45;&#45;")
}
