//! The selected object's properties.

use super::notes::mass_text;
use aeolus_level::{BodyKind, Bounds};
use aeolus_sim::inspect::Thing;
use bevy_egui::egui::{Grid, Label, Ui};

/// Of its body or its volume, or else of its meshes where they are now.
pub fn bounds_of(thing: &Thing) -> Bounds {
    let loaded = thing.blueprint.level().bounds_of(&thing.blueprint).filter(|_| thing.bounds[0] == thing.bounds[1]);
    let shift = thing.pose.position - thing.blueprint.position();
    let [low, high] = loaded.map_or(thing.bounds, |loaded| loaded.map(|corner| corner + shift));
    if low == high { [low - 0.3, high + 0.3] } else { [low, high] }
}

pub fn show(ui: &mut Ui, thing: &Thing) {
    let (blueprint, [low, high]) = (&thing.blueprint, bounds_of(thing));
    let metres = |it: glam::Vec3| format!("{:.2}, {:.2}, {:.2}", it.x + 0.0, it.y + 0.0, it.z + 0.0);
    let triangles: usize = blueprint.parts.iter().map(|part| blueprint.level().meshes[part.mesh].triangles.len()).sum();
    let body = match (thing.body, thing.bulk) {
        (_, Some((mass_kg, volume_m3))) => format!("dynamic, {}, {:.0} kg/m³", mass_text(mass_kg), mass_kg / volume_m3),
        (BodyKind::Static, _) => "static".to_owned(),
        (BodyKind::Kinematic, _) => "moved by the game".to_owned(),
        _ => "none".to_owned(),
    };
    let facts = [
        ("kind", Some(blueprint.kind.word().to_owned())),
        ("file", Some(blueprint.file.clone())),
        ("position", Some(metres(thing.pose.position))),
        ("size", (triangles > 0 || blueprint.kind.is_volume()).then(|| metres(high - low))),
        ("triangles", (triangles > 0).then(|| triangles.to_string())),
        ("body", Some(body)),
    ];
    Grid::new("details").striped(true).num_columns(2).show(ui, |ui| {
        let facts = facts.into_iter().filter_map(|(name, value)| Some((name, value?, None)));
        let roles = blueprint.rig.iter().flat_map(|rig| rig.roles()).map(|(role, bone)| (role, bone.to_owned(), None));
        let source = |name| Some(blueprint.properties.file_of(name).unwrap_or("the editor"));
        let properties = blueprint.properties.iter().map(|(name, value)| (name, value.to_string(), source(name)));
        for (name, value, source) in facts.chain(properties).chain(roles) {
            let label =
                if source.is_some_and(|source| source != "(built in)") { ui.strong(name) } else { ui.label(name) };
            if let Some(source) = source {
                label.on_hover_text(format!("From {source}"));
            }
            ui.add(Label::new(value).truncate());
            ui.end_row();
        }
    });
}
