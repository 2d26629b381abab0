//! Nodes to objects: what each name and property means.

use super::Assembler;
use crate::base::{Kind, Name, Problem, Problems, Value, excerpt, suggest_fix, suggestion};
use crate::import::Node;
use crate::model::{Atmosphere, BodyKind, Collision, Level, Light, Object, Part};
use crate::schema::{self, Place, Setting, Subject, Unknown};
use std::collections::BTreeMap;

impl Assembler<'_> {
    /// Adds an object for each of a file's nodes, and then whatever their resources bring along.
    pub(super) fn add_objects(&mut self, file: &str, nodes: Vec<Node>, objects: &mut Vec<Object>) {
        let first = objects.len();
        let mut is_group = vec![false; nodes.len()];
        nodes.iter().filter_map(|node| node.parent).for_each(|parent| is_group[parent] = true);
        for (node, is_group) in nodes.into_iter().zip(is_group) {
            let parent = node.parent.map(|parent| first + parent);
            let object = self.object(file, node, is_group);
            objects.push(Object { parent, ..object });
        }
        for index in first..objects.len() {
            let parts = self.place_resource(index, objects);
            self.find_script(&mut objects[index]);
            let is_resource = !self.loading.is_empty();
            self.material_files.apply_to(&mut objects[index], is_resource, &mut self.store);
            self.shape_mark(&mut objects[index]);
            self.set_up_parts(index, parts, objects);
            self.fill_chest(index, objects);
        }
    }

    fn object(&mut self, file: &str, node: Node, is_group: bool) -> Object {
        let mut name = Name::parse(&node.name, node.part.is_some());
        let custom_kind = name.take_custom_kind(if node.is_bone { &[] } else { &self.store.options.custom_kinds });
        let is_ready_made = matches!(name.kind, Kind::Piece | Kind::Objective | Kind::Tutorial);
        // `Piece_Wall` and `Tutorial_Sign` are ordinary names for a mesh.
        if is_ready_made && node.part.is_some() && !self.resolves(name.kind, name.id.as_deref().unwrap_or("")) {
            name = Name { kind: Kind::Mesh, id: None, ..name };
        }
        // So is `Atmosphere_Glow`.
        if name.kind == Kind::Atmosphere && node.part.is_some() && !self.has_atmosphere(&name, &node) {
            name = Name { kind: Kind::Mesh, id: None, ..name };
        }
        let needs_resource =
            is_ready_made || matches!(name.kind, Kind::Scenery | Kind::Character | Kind::Particle | Kind::Sound);
        // `Scenery_Trees` with the trees inside it is a folder in the editor's outliner.
        let is_folder = is_group
            && name.number.is_none()
            && needs_resource
            && !self.resolves(name.kind, name.id.as_deref().unwrap_or(""));
        if node.is_bone || is_folder || (node.light.is_some() && needs_resource) {
            name = Name { kind: Kind::Locator, id: None, ..name };
        } else if !(is_group || node.is_camera || node.light.is_some())
            && let Some(message) = name.unknown_kind(!self.loading.is_empty())
        {
            self.store.problems.add(Problem::warning(file, message).on_object(&node.name));
        }

        let id = name.id.clone().filter(|_| name.kind != Kind::Collision);
        let mut properties = self.defined_properties(name.kind, id.as_deref().unwrap_or(&name.clean));
        if let Some(id) = id.as_ref().filter(|id| !id.eq_ignore_ascii_case(&name.clean)) {
            let (subject, schemas) = (Subject::Kind(name.kind), schema::for_object(name.kind, id));
            properties.overlay(&self.checked_layers(subject, &name.clean, schemas, Unknown::Keep));
        }
        let place = Place { file, object: Some(&node.name) };
        let light = node.light.filter(|light| !node.is_hidden && light.is_valid());
        if !node.properties.is_empty() || light.is_some() {
            let usual = schema::for_object(name.kind, id.as_deref().unwrap_or(""));
            let schemas = [Vec::from_iter(light.map(|_| schema::LIGHT)), usual.to_vec()].concat();
            if light.is_some() {
                // XML does not know that the name is a light's.
                properties = self.check(&properties, &schemas, Unknown::Keep, place);
            }
            properties.overlay(&self.check(&node.properties, &schemas, Unknown::Keep, place));
        }
        if name.kind == Kind::Helicopter && properties.get("mass").is_none() {
            let usual_kg = schema::find(&[schema::HELICOPTER], "mass").and_then(Setting::default_value);
            properties.set("mass", usual_kg.expect("a helicopter has a default mass"));
        }
        if name.kind == Kind::Objective && properties.get("order").is_none() {
            properties.set("order", Value::Number(name.number.unwrap_or(0).into()));
        }
        // Locators, volumes and collision meshes are hidden only to tidy the editor's view.
        let is_left_out = node.is_hidden && name.kind == Kind::Mesh;
        let is_solid = matches!(name.kind, Kind::Mesh | Kind::Collision | Kind::Piece)
            && (!is_left_out || properties.flag("collide") == Some(true));
        let shape_of = |part: &Part| Collision { mesh: part.mesh, transform: part.transform, fit: name.fit };
        let collision = node.part.iter().filter(|_| is_solid).map(shape_of).collect();
        let mut clips = node.clips;
        clips.sort_by_cached_key(|clip| clip.mismatch(&name.clean));
        Object {
            clips,
            name: node.name,
            file: file.to_owned(),
            kind: name.kind,
            custom_kind,
            id,
            order: (name.number.unwrap_or(0), name.copy),
            transform: node.transform,
            collision,
            parts: node.part.into_iter().filter(|_| !is_left_out).collect(),
            body: if name.kind == Kind::Character { BodyKind::Kinematic } else { BodyKind::None },
            light: light.map(|light| Light { is_baked: true, ..light }.tuned(&properties)),
            properties,
            curve: node.curve,
            fov_degrees: node.fov_degrees.filter(|degrees| (1.0..=170.0).contains(degrees)),
            clean_name: name.clean,
            ..Object::default()
        }
    }

    fn has_atmosphere(&mut self, name: &Name, node: &Node) -> bool {
        let defined = self.defined_properties(Kind::Atmosphere, name.id.as_deref().unwrap_or(""));
        Atmosphere::is_set_in(&node.properties) || Atmosphere::is_set_in(&defined)
    }
}

/// Warns of a level with no start for the player, or with several.
pub(super) fn check_player(level: &Level, problems: &mut Problems) {
    if let Some(player) = level.find(Kind::Character, "Player") {
        let fix = "delete it, or write `<players>` in game.xml";
        let message = format!("the player starts at `{}`, and this second start is not used; {fix}", player.name);
        let unused = level.starts(Kind::Character).into_iter().skip(1).filter(|_| level.multiplayer.most_players == 1);
        // Starts that are numbered in turn may be for `--players`.
        let is_stray = |other: &&Object| other.order.0 == player.order.0;
        problems.extend(unused.map(|it| &level.objects[it]).filter(is_stray).map(|other| other.warning(&message)));
    } else if level.find(Kind::Helicopter, "Player").is_none() {
        let is_named_for_player = |object: &&Object| {
            let name = object.clean_name.to_lowercase();
            name.starts_with("character_player") || name.starts_with("helicopter_player")
        };
        let as_mesh = "this is a mesh, so the player starts on open floor instead; give its name to a locator (an Empty in Blender)";
        let missing =
            "there is no player, who therefore starts on open floor; add a locator named `Character_Player_0`";
        problems.add(match level.objects.iter().find(is_named_for_player) {
            Some(object) if object.kind == Kind::Mesh => object.warning(as_mesh),
            _ => Problem::warning(&level.files[0], missing),
        });
    }
}

/// Warns of a `clip` or a trigger's `play` that names nothing.
pub(super) fn check_clips(level: &Level, problems: &mut Problems) {
    for object in &level.objects {
        let mut warn = |message: String| problems.add(object.warning(message));
        if let Some(clip) =
            object.properties.text("clip").filter(|&clip| !object.clips.is_empty() && object.clip(clip).is_none())
        {
            let known: Vec<&str> = object.clips.iter().map(|clip| &*clip.name).collect();
            warn(format!("there is no clip `{clip}`, so its first one plays; write one of {}", known.join(", ")));
        }
        for name in object.plays().filter(|name| !level.objects.iter().any(|other| other.answers_to(name))) {
            let known = level.objects.iter().map(|other| &*other.clean_name);
            let fix = suggest_fix(name, known, "name an object that has keyframes");
            warn(format!("`play` names `{name}`, which is not in the level; {fix}"));
        }
    }
}

/// Warns of a property that is a slip away from a setting. Any other is kept for scripts, and so is one that a script names.
pub(super) fn check_spelling(level: &Level, problems: &mut Problems) {
    let mut slips = BTreeMap::new();
    for object in level.objects.iter().chain([&level.default_player]).filter(|it| it.kind != Kind::Custom) {
        // A downloaded mesh may come with any properties.
        let is_typed = |name: &&str| object.properties.origin(name).map_or(object.id.is_some(), |it| !it.is_built_in());
        let find_slip = |name: &str| {
            let schemas = schema::for_object(object.kind, object.id.as_deref().unwrap_or(""));
            let settings = || schemas.iter().copied().chain(object.light.map(|_| schema::LIGHT)).flatten();
            let is_unknown = settings().all(|setting| setting.name != name);
            let meant = is_unknown.then(|| suggestion(name, settings().map(|setting| setting.name)))??;
            level.scripts.iter().all(|script| !script.text.to_lowercase().contains(name)).then_some(meant)
        };
        for name in object.properties.iter().map(|(name, _)| name).filter(is_typed) {
            let key = (object.kind, object.id.as_deref(), object.light.is_some(), name);
            if let Some(meant) = *slips.entry(key).or_insert_with(|| find_slip(name)) {
                let message =
                    format!("`{}` is not a setting, and no script reads it; did you mean `{meant}`?", excerpt(name));
                problems.add(object.warning_on(name, message));
            }
        }
    }
}

/// Warns of each weapon that is named and not defined.
pub(super) fn check_weapons(level: &Level, problems: &mut Problems) {
    for object in level.objects.iter().chain([&level.default_player]) {
        for (property, message) in level.missing_weapons(&object.properties) {
            let stand_in = if property == "weapons" { "Gun" } else { "Rockets" };
            let message = message.replacen(';', &format!(", so `{stand_in}` stands in;"), 1);
            problems.add(object.warning_on(property, message));
        }
    }
}
