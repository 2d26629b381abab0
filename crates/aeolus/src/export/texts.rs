//! What a player can read in an export: how to start it, whose work it is, and the licences of all that is inside.

use super::archive::Archive;
use super::{Label, file_names};
use crate::arguments::System;
use aeolus_level::{OutputKind, decode_text, one_line};
use std::io;
use std::path::Path;

/// Written by `tools/make_licences.py`.
const LICENCES: &str = include_str!("../../LICENSES.txt");

/// `notices` are the game's own credits and licences.
pub(super) fn add(
    archive: &mut Archive,
    label: &Label,
    system: System,
    notices: &[(String, Vec<u8>)],
) -> io::Result<()> {
    let for_system = |text: &str| if system == System::Windows { text.replace('\n', "\r\n") } else { text.to_owned() };
    archive.add_uncompressed("README.txt", for_system(&read_me(label, system)).as_bytes())?;
    let author = label.about.author.as_ref().map(|author| format!("\nBy {author}")).unwrap_or_default();
    let mut credits = format!("{}{author}\n\nLICENSES.txt says whose work is in the program.\n", label.heading());
    for (index, (path, bytes)) in notices.iter().enumerate() {
        let is_laid_out =
            |extension: &std::ffi::OsStr| ["pdf", "rtf", "html"].iter().any(|it| extension.eq_ignore_ascii_case(it));
        let text = if let Some(extension) = Path::new(path).extension().filter(|it| is_laid_out(it)) {
            let stem = file_names::plain(&path[..path.len() - extension.len()]);
            let copy = format!("credits/{} {stem}.{}", index + 1, extension.display());
            archive.add(&copy, bytes)?;
            format!("See {copy}")
        } else {
            decode_text(bytes).trim_end().to_owned()
        };
        credits += &format!("\n---- {} ----\n\n{text}\n", one_line(path));
    }
    archive.add("CREDITS.txt", for_system(&credits).as_bytes())?;
    archive.add("LICENSES.txt", for_system(LICENCES).as_bytes())
}

fn read_me(label: &Label, system: System) -> String {
    let name = &label.name;
    let (start, data) = match system {
        System::Linux => (format!("Start \"{name}\". It needs a Vulkan driver."), "~/.local/share/aeolus"),
        System::Windows => (
            format!(
                "Unzip the whole folder, and start \"{name}.exe\".\nIf Windows says that it protected your PC, choose \
                 \"More info\" and then \"Run anyway\"."
            ),
            r"%APPDATA%\aeolus",
        ),
        System::Macos => (
            format!(
                "Open \"{name}\". If macOS will not, go to System Settings, Privacy & Security, and choose \"Open Anyway\".\n\
                 If it says that the app is damaged, type `xattr -cr ` in Terminal, drag the app there, and press Return."
            ),
            "~/Library/Application Support/aeolus",
        ),
    };
    format!(
        "{}\n{}\n\n{start}\n\nEsc opens the menu, with the controls and the settings.\n\n\
         Saved games are in {data}, under \"saves\".\n\
         If something goes wrong, send the newest .log and .replay under \"logs\" there to whoever made the game.\n",
        label.heading(),
        OutputKind::EXPORT_MARK
    )
}
