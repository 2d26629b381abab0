//! What `aeolus check` tells a designer.

use aeolus_level::{Kind, Level, Object, Problem, Skeleton};
use aeolus_sim::{CoverHeight, CoverList, Ledge};
use std::collections::BTreeMap;

const MOST_LISTED: usize = 12;
const ROLES_A_LINE: usize = 4;

pub fn describe(level: &Level, skeletons: &[Skeleton], (cover, ledges): (&CoverList, Option<&[Ledge]>)) -> String {
    let size = level.bounds().map(|[low, high]| high - low).unwrap_or_default();
    let mut text = format!("{} ({})\n", level.title, level.files.join(", "));
    let mut row = |label: &str, value: String| text += &format!("  {label:<12}{value}\n");
    row("Size", format!("{:.2} x {:.2} m, {:.2} m high", size.x, size.z, size.y));
    row(
        "Geometry",
        format!("{}, {}", counted(level.triangle_count(), "triangle"), counted(level.textures.len(), "texture")),
    );

    let mut by_kind: BTreeMap<Kind, Vec<&Object>> = BTreeMap::new();
    let (parts, wholes): (Vec<_>, Vec<_>) = level.objects.iter().partition(|object| object.part_of.is_some());
    wholes.into_iter().for_each(|object| by_kind.entry(object.kind).or_default().push(object));
    for (kind, objects) in by_kind.into_iter().filter(|(kind, _)| *kind != Kind::Locator) {
        let mut by_name: BTreeMap<&str, usize> = BTreeMap::new();
        objects
            .iter()
            .for_each(|object| *by_name.entry(object.id.as_deref().unwrap_or(&object.clean_name)).or_default() += 1);
        let names = by_name
            .into_iter()
            .map(|(name, count)| if count > 1 { format!("{name} x{count}") } else { name.to_owned() });
        row(kind.word(), listed(names.collect()));
    }
    let mut by_model: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for part in parts {
        let names = by_model.entry(part.file.rsplit('/').next().unwrap_or_default()).or_default();
        if !names.contains(&part.clean_name) {
            names.push(part.clean_name.clone());
        }
    }
    by_model.into_iter().for_each(|(file, names)| row("Parts", format!("{file}: {}", listed(names))));
    for Skeleton { model, rig, .. } in skeletons {
        let roles: Vec<String> = rig.roles().map(|(role, bone)| format!("{role} = {bone}")).collect();
        let clips = counted(rig.clips.iter().filter(|clip| !clip.is_borrowed).count(), "clip");
        row("Skeleton", format!("{model}: {} humanoid, with {clips}", if roles.is_empty() { "no" } else { "a" }));
        roles.chunks(ROLES_A_LINE).for_each(|roles| row("", format!("  {}", roles.join(", "))));
    }
    let lights: Vec<String> =
        level.objects.iter().filter(|object| object.light.is_some()).map(|object| object.name.clone()).collect();
    row("Lights", if lights.is_empty() { "none; the default sun stands in".to_owned() } else { listed(lights) });
    let mut scripts: Vec<String> = level
        .scripts
        .iter()
        .filter(|script| level.objects.iter().any(|object| object.script.as_ref() == Some(&script.name)))
        .map(|script| script.file.clone())
        .collect();
    scripts.sort();
    let keyframed = level
        .objects
        .iter()
        .filter_map(|object| Some(format!("{} {:.1} s", object.name, object.clips.first()?.seconds)));
    for (label, names) in
        [("Scripts", scripts), ("Keyframed", keyframed.collect())].into_iter().filter(|(_, names)| !names.is_empty())
    {
        row(label, listed(names));
    }
    let masses: Vec<String> =
        level.objects.iter().filter_map(|object| Some(format!("{} {} kg", object.name, object.mass_kg?))).collect();
    row(
        "With mass",
        if masses.is_empty() {
            "nothing; give a mesh a `mass` property to make it move".to_owned()
        } else {
            listed(masses)
        },
    );
    let over = if cover.is_cut_short { "over " } else { "" };
    let length_m = |height| {
        cover
            .spans
            .iter()
            .filter(|span| span.height == height)
            .fold(0.0, |sum, span| sum + span.ends[0].distance(span.ends[1]))
    };
    row(
        "Cover",
        format!("{over}{:.0} m low, {over}{:.0} m high", length_m(CoverHeight::Low), length_m(CoverHeight::High)),
    );
    if let Some(ledges) = ledges {
        let length_m = ledges.iter().fold(0.0, |sum, it| sum + it.ends[0].distance(it.ends[1]));
        row("Ledges", format!("{length_m:.0} m, in {}", counted(ledges.len(), "piece")));
    }
    // Names come from users' files, and must not drive the terminal.
    text.chars().map(|c| if c.is_control() && c != '\n' { '?' } else { c }).collect()
}

pub fn verdict(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    if problems.is_empty() {
        "No problems.".to_owned()
    } else {
        format!("{}, {}.", counted(errors, "error"), counted(problems.len() - errors, "warning"))
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn listed(mut names: Vec<String>) -> String {
    if names.len() > MOST_LISTED {
        let rest = names.split_off(MOST_LISTED).len();
        names.push(format!("and {rest} more"));
    }
    names.join(", ")
}
