//! Makes the designer's program into a game's: with no console, and with the game's icon, name and version.

use super::Label;
use editpe::constants::{self, CODE_PAGE_ID_EN_US, LANGUAGE_ID_EN_US};
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{Image, ResourceError, ToIcon, VersionInfo, VersionStringTable};
use std::io;

const ICON_SIDES: [u32; 6] = [256, 64, 48, 32, 24, 16];

pub(super) fn program_for(label: &Label, program: &[u8]) -> io::Result<Vec<u8>> {
    let mut image = Image::parse(program).map_err(io::Error::other)?;
    image.set_subsystem(constants::IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon().map_err(io::Error::other)?;
    resources.set_main_icon(label).map_err(io::Error::other)?;
    resources.set_version_info(&version_info(label)).map_err(io::Error::other)?;
    image.set_resource_directory(resources).map_err(io::Error::other)?;
    Ok(image.data().to_vec())
}

impl ToIcon for &Label {
    /// Each is an entry of an icon group, and then its PNG.
    fn icons(&self) -> Result<Vec<Vec<u8>>, ResourceError> {
        // Its sides, where 0 is 256; no palette; one plane of 32 bits; and a length and an id that are filled in later.
        let entry = |side: u32| [side as u8, side as u8, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 0, 0];
        Ok(ICON_SIDES.map(|side| [&entry(side)[..], &self.icon_png(side)].concat()).into())
    }
}

fn version_info(label: &Label) -> VersionInfo {
    let [major, minor, patch] = label.version_numbers().map(u32::from);
    let version = VersionU32 { major: major << 16 | minor, minor: patch << 16 };
    let release = label.about.release.clone().unwrap_or_else(|| "1.0".to_owned());
    let texts = [
        (constants::VS_PRODUCT_NAME, label.title.clone()),
        (constants::VS_FILE_DESCRIPTION, label.title.clone()),
        (constants::VS_PRODUCT_VERSION, release.clone()),
        (constants::VS_FILE_VERSION, release),
        (constants::VS_COMPANY_NAME, label.about.author.clone().unwrap_or_default()),
        (constants::VS_ORIGINAL_FILENAME, format!("{}.exe", label.name)),
    ];
    let strings = texts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| (name.to_owned(), text));
    VersionInfo {
        info: FixedFileInfo { file_version: version, product_version: version, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: strings.collect(),
        }],
        vars: vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }],
    }
}
