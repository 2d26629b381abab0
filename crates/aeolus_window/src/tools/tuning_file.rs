//! Saves what the sliders have changed, as XML that the game then reads.

use aeolus_level::{Kind, Level, Properties, edit_xml, escape_xml};
use aeolus_sim::inspect::Tuned;
use std::collections::BTreeMap;
use std::path::Path;

const FILE: &str = "resources/tuning.xml";
const END: &str = "</definitions>";

/// Returns what to tell the designer.
pub fn save(level: &Level, tunings: &BTreeMap<Tuned, Properties>) -> String {
    let with_all = |xml: String| tunings.iter().fold(xml, |xml, (subject, tuned)| with_definition(xml, subject, tuned));
    let fresh = format!("<definitions>\n{END}\n");
    let write = |folder: &Path| edit_xml(folder, FILE, |old| with_all(old.unwrap_or(&fresh).to_owned()));
    let rivals: Vec<String> = tunings.iter().flat_map(|(subject, tuned)| rivals(level, subject, tuned)).collect();
    match level.folder().ok_or(std::io::Error::other("the game has no folder")).and_then(write) {
        Ok(()) if rivals.is_empty() => format!("Saved in {FILE}."),
        Ok(()) => {
            format!("Saved in {FILE}. These are also set elsewhere, so take them out there: {}.", rivals.join("; "))
        }
        Err(error) => format!("{FILE} cannot be written ({error}). Put this in the game's XML:\n{}", with_all(fresh)),
    }
}

/// All else in the file stays as it is, since the designer may have written it.
fn with_definition(mut xml: String, subject: &Tuned, tuned: &Properties) -> String {
    let (tag, name) = match subject {
        Tuned::Player => ("character", "Player".to_owned()),
        Tuned::Helicopter => ("helicopter", "Player".to_owned()),
        Tuned::Camera(id) => ("camera", escape_xml(id)),
    };
    let (opening, closing) = (format!("<{tag} Name=\"{name}\">"), format!("</{tag}>"));
    let between = |xml: &str, opening: &str, closing: &str| {
        let start = xml.find(opening)? + opening.len();
        Some(start..start + xml[start..].find(closing)?)
    };
    for (setting, value) in tuned.iter().filter_map(|(setting, _)| Some((setting, tuned.number(setting)?))) {
        if between(&xml, &opening, &closing).is_none() {
            xml.insert_str(xml.rfind(END).unwrap_or(xml.len()), &format!("  {opening}\n  {closing}\n"));
        }
        let Some(block) = between(&xml, &opening, &closing) else { continue };
        match between(&xml[block.clone()], &format!("<{setting}>"), "<") {
            Some(old) => xml.replace_range(block.start + old.start..block.start + old.end, &value.to_string()),
            None => xml.insert_str(block.end, &format!("  <{setting}>{value}</{setting}>\n  ")),
        }
    }
    xml
}

/// Each setting that the editor or another file also gives, with where.
fn rivals(level: &Level, subject: &Tuned, tuned: &Properties) -> Vec<String> {
    let loaded = match subject {
        Tuned::Player => Some(&level.find(Kind::Character, "Player").unwrap_or(&level.default_player).properties),
        Tuned::Helicopter => level.find(Kind::Helicopter, "Player").map(|it| &it.properties),
        Tuned::Camera(id) => level.cameras.iter().find(|plan| plan.id == *id).map(|plan| &plan.properties),
    };
    let rival = |name: &str| {
        let file = loaded.filter(|loaded| loaded.get(name).is_some())?.file_of(name);
        file.is_none_or(|file| ![FILE, "(built in)"].contains(&file))
            .then(|| format!("{name} in {}", file.unwrap_or("the editor")))
    };
    tuned.iter().filter_map(|(name, _)| rival(name)).collect()
}
