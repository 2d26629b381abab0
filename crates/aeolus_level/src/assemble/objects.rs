//! Nodes to objects: what each name and property means.

use super::Assembler;
use crate::import::Node;
use crate::level::{BodyKind, Collision, Level, Object};
use crate::names::{Kind, Name};
use crate::problem::{Problem, Problems, suggestion};
use crate::schema::{self, Place, Unknown};

const HELICOPTER_KG: f64 = 1000.0;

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
            self.place_resource(index, objects);
            self.find_script(&mut objects[index]);
            let is_resource = !self.loading.is_empty();
            self.material_files.dress(&mut objects[index], is_resource, &mut self.store);
        }
    }

    fn object(&mut self, file: &str, node: Node, is_group: bool) -> Object {
        let mut name = Name::parse(&node.name, node.part.is_some());
        let custom_kind = name.take_custom_kind(if node.is_bone { &[] } else { &self.store.options.custom_kinds });
        let is_ready_made = matches!(name.kind, Kind::Piece | Kind::Objective | Kind::Tutorial);
        // `Piece_Wall` and `Tutorial_Sign` are ordinary names for a mesh.
        if is_ready_made && node.part.is_some() && !self.resolves(name.kind, name.id.as_deref().unwrap_or("")) {
            (name.kind, name.id) = (Kind::Mesh, None);
        }
        let needs_resource =
            is_ready_made || matches!(name.kind, Kind::Scenery | Kind::Character | Kind::Particle | Kind::Sound);
        // `Scenery_Trees` with the trees inside it is a folder in the editor's outliner.
        let is_folder = is_group
            && name.number.is_none()
            && needs_resource
            && !self.resolves(name.kind, name.id.as_deref().unwrap_or(""));
        if node.is_bone || is_folder || (node.light.is_some() && needs_resource) {
            (name.kind, name.id) = (Kind::Locator, None);
        } else if !(is_group || node.is_camera || node.light.is_some())
            && let Some(message) = name.unknown_kind()
        {
            self.store.problems.add(Problem::warning(file, message).on_object(&node.name));
        }

        let id = name.id.clone().filter(|_| name.kind != Kind::Collision);
        let mut properties = self.defined_properties(name.kind, id.as_deref().unwrap_or(&name.clean));
        if !node.properties.is_empty() {
            let place = Place { file, object: Some(&node.name) };
            let schemas = schema::for_object(name.kind, id.as_deref().unwrap_or(""));
            properties.overlay(&self.check(&node.properties, schemas, Unknown::Keep, place));
        }
        if name.kind == Kind::Helicopter && properties.get("mass").is_none() {
            properties.set("mass", crate::Value::Number(HELICOPTER_KG));
        }
        if name.kind == Kind::Objective && properties.get("order").is_none() {
            properties.set("order", crate::Value::Number(name.number.unwrap_or(0).into()));
        }
        // Locators, volumes and collision meshes are hidden only to tidy the editor's view.
        let is_left_out = node.is_hidden && name.kind == Kind::Mesh;
        let is_solid = matches!(name.kind, Kind::Mesh | Kind::Collision | Kind::Piece)
            && (!is_left_out || properties.flag("collide") == Some(true));
        let collision = node.part.iter().filter(|_| is_solid).map(|part| Collision {
            mesh: part.mesh,
            transform: part.transform,
            fit: name.fit,
        });
        let mut clips = node.clips;
        clips.sort_by_cached_key(|clip| clip.strangeness(&name.clean));
        Object {
            clips,
            name: node.name,
            file: file.to_owned(),
            kind: name.kind,
            custom_kind,
            id,
            order: (name.number.unwrap_or(0), name.copy),
            transform: node.transform,
            collision: collision.collect(),
            parts: node.part.into_iter().filter(|_| !is_left_out).collect(),
            body: if name.kind == Kind::Character { BodyKind::Kinematic } else { BodyKind::None },
            properties,
            light: node.light.filter(|light| !node.is_hidden && light.strength.is_finite() && light.color.is_finite()),
            curve: node.curve,
            fov_degrees: node.fov_degrees.filter(|degrees| (1.0..=170.0).contains(degrees)),
            clean_name: name.clean,
            ..Object::default()
        }
    }
}

/// Warns of a level with no start for the player, or with several.
pub(super) fn check_player(level: &Level, problems: &mut Problems) {
    let Some(player) = level.find(Kind::Character, "Player") else {
        if level.find(Kind::Helicopter, "Player").is_none() {
            let as_mesh = level.objects.iter().find(|object| {
                ["character_player", "helicopter_player"]
                    .iter()
                    .any(|it| object.clean_name.to_lowercase().starts_with(it))
            });
            problems.add(match as_mesh.filter(|object| object.kind == Kind::Mesh) {
                Some(mesh) => {
                    let message = "this is a mesh, so the player starts on open floor instead; give its name to a locator (an Empty in Blender)";
                    Problem::warning(&mesh.file, message).on_object(&mesh.name)
                }
                None => Problem::warning(&level.files[0], "there is no player, who therefore starts on open floor; add a locator named `Character_Player_0`"),
            });
        }
        return;
    };
    for other in
        level.objects.iter().filter(|other| other.is(Kind::Character, "Player") && !std::ptr::eq(*other, player))
    {
        let message = format!("the player starts at `{}`, and this second start is not used; delete it", player.name);
        problems.add(Problem::warning(&other.file, message).on_object(&other.name));
    }
}

/// Warns of a `clip` or a trigger's `play` that names nothing.
pub(super) fn check_clips(level: &Level, problems: &mut Problems) {
    for object in &level.objects {
        let mut warn = |message: String| problems.add(Problem::warning(&object.file, message).on_object(&object.name));
        if let Some(clip) =
            object.properties.text("clip").filter(|&clip| !object.clips.is_empty() && object.clip(clip).is_none())
        {
            let known: Vec<&str> = object.clips.iter().map(|clip| &*clip.name).collect();
            warn(format!("there is no clip `{clip}`, so its first one plays; write one of {}", known.join(", ")));
        }
        for name in object.plays().filter(|name| !level.objects.iter().any(|other| other.answers_to(name))) {
            warn(match suggestion(name, level.objects.iter().map(|other| &*other.clean_name)) {
                Some(meant) => format!("`play` names `{name}`, which is not in the level; did you mean `{meant}`?"),
                None => format!("`play` names `{name}`, which is not in the level; name an object that has keyframes"),
            });
        }
    }
}
