//! The files that make a folder an app on macOS. The program itself is not touched, which would break its signature.

use super::Label;
use icns::{IconElement, IconFamily, IconType};
use plist::{Dictionary, Value};
use std::io;

pub const ICON_FILE: &str = "icon.icns";
const ICON_TYPES: [IconType; 4] =
    [IconType::RGBA32_512x512, IconType::RGBA32_256x256, IconType::RGBA32_128x128, IconType::RGBA32_16x16_2x];

pub(super) fn property_list(label: &Label) -> io::Result<Vec<u8>> {
    let version = label.version_numbers().map(|number| number.to_string()).join(".");
    let texts = [
        ("CFBundlePackageType", "APPL"),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleExecutable", &label.name),
        ("CFBundleName", &label.title),
        ("CFBundleDisplayName", &label.title),
        ("CFBundleIdentifier", &identifier(label)),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("CFBundleIconFile", ICON_FILE),
        ("LSApplicationCategoryType", "public.app-category.games"),
        ("LSMinimumSystemVersion", "11.0"),
    ];
    let mut entries: Dictionary = texts.into_iter().collect();
    entries.insert("NSHighResolutionCapable".to_owned(), true.into());
    let mut bytes = Vec::new();
    Value::from(entries).to_writer_xml(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

/// Only ASCII letters, digits, dots and hyphens are allowed in it.
fn identifier(label: &Label) -> String {
    let plain = |letter: char| match letter {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '.' | '-' => letter.to_string(),
        ' ' | '_' => "-".to_owned(),
        _ => format!("{:x}", u32::from(letter)),
    };
    let id: String = label.id.as_ref().unwrap_or(&label.name).chars().map(plain).collect();
    if id.contains('.') { id } else { format!("aeolus.{id}") }
}

pub(super) fn icons(label: &Label) -> io::Result<Vec<u8>> {
    let element = |kind: IconType| IconElement::new(kind.ostype(), label.icon_png(kind.pixel_width()));
    let mut bytes = Vec::new();
    IconFamily { elements: ICON_TYPES.map(element).into() }.write(&mut bytes)?;
    Ok(bytes)
}
