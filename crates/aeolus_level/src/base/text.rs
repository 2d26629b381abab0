//! Text as editors save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, and ends every line
/// with a plain line feed.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match bytes {
        _ if let Some((encoding, _)) = Encoding::for_bom(bytes) => encoding,
        [1..=127, 0, _, _, ..] => UTF_16LE,
        [0, 1..=127, _, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    with_line_feeds(encoding.decode_with_bom_removal(bytes).0)
}

/// Ends every line with a plain line feed.
pub(crate) fn with_line_feeds(text: Cow<'_, str>) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('\r') else { return text };
    let others = rest.split('\r').map(|line| line.strip_prefix('\n').unwrap_or(line));
    let mut plain = String::with_capacity(text.len()) + first;
    plain.extend(others.flat_map(|line| ["\n", line]));
    plain.into()
}

/// The form in which names are compared: any letter case, and accents however they are composed.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        name.trim().to_ascii_lowercase()
    } else {
        name.trim().nfc().collect::<String>().to_lowercase()
    }
}

/// A user's text, cut to a length that fits in a message.
pub(crate) fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// The names in a property that lists some, with commas between.
pub(crate) fn names_in(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ';']).map(str::trim).filter(|name| !matches!(&*fold(name), "" | "none" | "false" | "off" | "0"))
}

/// Up to 200 characters of `text`, with nothing in them that would drive a terminal or break a line.
pub fn one_line(text: &str) -> String {
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control();
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(200).collect()
}
