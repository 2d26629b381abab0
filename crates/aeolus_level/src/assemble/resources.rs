//! Resources: mesh files that are loaded once and placed by any number of locators.

use super::{Assembler, bodies};
use crate::base::{Kind, Problem, Problems, Properties, fold, limits, suggest_fix};
use crate::files::{
    Catalog, FileKind, MESH_EXTENSIONS, SCRIPT_EXTENSIONS, SOUND_EXTENSIONS, built_in, extension, stem,
};
use crate::import::{self, Rigging, unexported};
use crate::model::{Collision, LightKind, Object, Part, Rig, ScriptFile, is_built_in_script};
use crate::schema::Subject;
use glam::Affine3A;
use std::rc::Rc;

const DEEPEST_RESOURCE: usize = 16;
/// Resources inside resources multiply, so a few small files could ask for any number of parts.
/// This many parts take the memory of one object.
const PARTS_AN_OBJECT: usize = 4;
const MOST_PARTS: usize = 100_000;

/// A mesh file's contents, about its own origin.
#[derive(Default)]
pub(super) struct Resource {
    parts: Vec<Part>,
    collision: Vec<Collision>,
    rig: Option<std::sync::Arc<Rig>>,
    /// The custom properties of its meshes.
    properties: Properties,
    /// Its lights, named locators, volumes and keyframed parts, of which each instance gets a copy.
    children: Vec<Object>,
}

impl Assembler<'_> {
    /// Whether anything in the game answers to this id.
    pub(super) fn resolves(&self, kind: Kind, id: &str) -> bool {
        let has_file = |extensions| self.store.catalog.find(id, extensions).is_some();
        let is_defined = self.definitions.contains(Subject::Kind(kind), id);
        match kind {
            Kind::Scenery => self.mesh_file(id).is_some(),
            Kind::Character | Kind::Helicopter => {
                is_defined || has_file(SCRIPT_EXTENSIONS) || self.mesh_file(id).is_some()
            }
            Kind::Sound => is_defined || self.recordings.contains_key(&fold(id)),
            Kind::Particle | Kind::Piece | Kind::Objective | Kind::Tutorial => is_defined,
            _ => true,
        }
    }

    pub(super) fn mesh_file(&self, model: &str) -> Option<String> {
        find_mesh_file(self.store.catalog, self.level_files, model)
    }

    /// Gives an object the meshes of the resource that it names, or reports that there is none.
    pub(super) fn place_resource(&mut self, index: usize, objects: &mut Vec<Object>) {
        let object = &objects[index];
        let Some(id) = object.id.as_deref() else { return };
        let is_ours = object.properties.origin("model").is_some_and(|origin| origin.is_built_in());
        let is_replaced = is_ours && !super::media::is_built_in(id) && self.mesh_file(id).is_some();
        let model = object.properties.text("model").filter(|_| !is_replaced);
        let shows_model = matches!(object.kind, Kind::Scenery | Kind::Character | Kind::Helicopter)
            || (object.kind == Kind::Piece && object.parts.is_empty());
        let has_own_mesh = object.kind == Kind::Scenery || model.is_some() || !object.is(Kind::Helicopter, "Player");
        let file = self.mesh_file(model.unwrap_or(id)).or_else(|| built_in::piece_file(model?));
        let file = file.filter(|_| shows_model && has_own_mesh);
        let resource = file.as_ref().and_then(|file| self.resource(file, object));
        let is_missing = file.is_none() && ((shows_model && model.is_some()) || !self.resolves(object.kind, id));
        if is_missing {
            let message = self.missing_message(object.kind, model.filter(|_| shows_model), id);
            self.store.problems.add(object.warning(message));
        }
        objects[index].is_placeholder = is_missing || (file.is_some() && resource.is_none());
        if let Some((resource, file)) = resource.zip(file) {
            let parts = resource.children.iter().flat_map(|it| &it.parts).chain(&resource.parts);
            self.placed_objects += resource.children.len() + resource.parts.len() / PARTS_AN_OBJECT;
            if self.placed_objects <= limits::MOST_OBJECTS && self.placed_triangles <= limits::MOST_TRIANGLES {
                self.placed_triangles += parts.map(|part| self.store.meshes[part.mesh].triangles.len()).sum::<usize>();
            }
            if let Err(message) = limits::check(self.placed_objects, self.placed_triangles) {
                return self.store.problems.add(Problem::error(&objects[index].file, message));
            }
            instantiate(&resource, index, objects);
            self.rigs.complete(&file, &mut objects[index], self.level_files, &mut self.store);
        }
    }

    /// Decides which script an object runs: the one that it names, or that of its id, or what its kind and properties imply.
    pub(super) fn find_script(&mut self, object: &mut Object) {
        let is_own = |name: &str| self.store.catalog.find(&ScriptFile::name_of(name), SCRIPT_EXTENSIONS).is_some();
        let by_id = object.id.as_deref().filter(|id| {
            let takes_one =
                matches!(object.kind, Kind::Character | Kind::Scenery | Kind::Trigger | Kind::Piece | Kind::Custom);
            (takes_one || (object.kind == Kind::Helicopter && !object.is(Kind::Helicopter, "Player"))) && is_own(id)
        });
        let is_ours = object.properties.origin("script").is_some_and(|origin| origin.is_built_in());
        let named = object.properties.text("script").filter(|_| !is_ours || by_id.is_none());
        let has = |property| object.properties.get(property).is_some();
        let implied = match object.kind {
            Kind::Checkpoint | Kind::Objective | Kind::Tutorial if !object.is_placeholder => Some(object.kind.word()),
            Kind::Trigger if has("opens") => Some("Switch"),
            Kind::Mesh | Kind::Scenery if has("path") && !has("mass") => Some("Lift"),
            _ if has("opens") && has("health") => Some("Breakable"),
            _ => None,
        };
        let name = named.or(by_id).or(implied).map(ScriptFile::name_of).filter(|name| name != "none");
        let exists = |name: &String| is_own(name) || is_built_in_script(name);
        object.script = name.clone().filter(exists);
        if let Some(written) = named.filter(|_| name.is_some() && object.script.is_none()) {
            let known = self.store.catalog.paths().filter(|path| FileKind::Script.has(path)).map(stem);
            let add = format!("add `{}.lua` beside the level or under `resources`", stem(written));
            let fix = suggest_fix(written, known, &add);
            self.store.problems.add(object.warning(format!("there is no script `{written}`; {fix}")));
        }
    }

    /// Like `resolves`, but a definition that names a model counts for scenery.
    pub(super) fn answers_to(&mut self, kind: Kind, id: &str) -> bool {
        self.resolves(kind, id) || self.defined_properties(kind, id).text("model").is_some()
    }

    fn missing_message(&self, kind: Kind, model: Option<&str>, id: &str) -> String {
        let name = model.unwrap_or(id);
        let unexported = unexported(self.store.catalog, Some(name));
        let mut pieces = self.definitions.names(Subject::Kind(Kind::Piece));
        let (what, extensions, fix): (_, &[&str], _) = match kind {
            Kind::Scenery | Kind::Character if let Some(own) = unexported => {
                return format!("there is no mesh `{name}`, but for {}: {}", own.file, own.message);
            }
            Kind::Particle => {
                ("particle system", &[], format!("define `<particleSystem ID=\"{name}\">` in an XML file"))
            }
            Kind::Sound => ("sound", SOUND_EXTENSIONS, format!("add `{name}.wav` or `{name}.ogg`")),
            Kind::Character if model.is_none() => {
                ("character", MESH_EXTENSIONS, format!("define `<character Name=\"{name}\">` in an XML file"))
            }
            Kind::Piece | Kind::Objective | Kind::Tutorial | Kind::Helicopter if model.is_none() => {
                let what = kind.word().to_lowercase();
                let known: Vec<&str> = self.definitions.names(Subject::Kind(kind)).collect();
                let fix = suggest_fix(name, known.clone(), &format!("write one of {}", known.join(", ")));
                return format!("there is no {what} `{name}`; {fix}");
            }
            _ if model.is_none() && pieces.any(|piece| piece.eq_ignore_ascii_case(name)) => {
                let fix =
                    format!("add `{name}.glb` under `resources`, or name it `Piece_{name}_0` for the ready-made one");
                return format!("there is no mesh `{name}`; {fix}");
            }
            _ => ("mesh", MESH_EXTENSIONS, format!("add `{name}.glb`, `{name}.fbx` or `{name}.obj`")),
        };
        let files = self.store.catalog.paths().filter(|path| extensions.contains(&&*extension(path))).map(stem);
        let known = files
            .chain(self.definitions.names(Subject::Kind(kind)))
            .chain(self.recordings.keys().map(String::as_str).filter(|_| kind == Kind::Sound))
            .filter(|known| !known.eq_ignore_ascii_case(name));
        let fix = suggest_fix(name, known, &format!("{fix} beside the level or under `resources`"));
        format!("there is no {what} `{name}`; {fix}")
    }

    /// Loads a resource, or finds it loaded. `None` if it is broken, which has been reported.
    fn resource(&mut self, file: &str, user: &Object) -> Option<Rc<Resource>> {
        if self.loading.iter().any(|outer| outer == file) || self.loading.len() >= DEEPEST_RESOURCE {
            let chain = format!("{} > {file}", self.loading.join(" > "));
            let fault = format!("resources place one another in a loop, or over {DEEPEST_RESOURCE} deep ({chain})");
            let message = format!("{fault}; delete this locator");
            self.store.problems.add(Problem::error(&user.file, message).on_object(&user.name));
            return None;
        }
        if !self.resources.contains_key(file) {
            self.loading.push(file.to_owned());
            let resource = self.load_resource(file).map_err(|problem| self.store.problems.add(problem));
            self.loading.pop();
            self.resources.insert(file.to_owned(), resource.ok().map(Rc::new));
        }
        self.resources[file].clone()
    }

    fn load_resource(&mut self, file: &str) -> Result<Resource, Problem> {
        let mut objects = Vec::new();
        let import::Imported { nodes, rig } = import::read(file, &mut self.store, Rigging::IfSkinned)?;
        self.add_objects(file, nodes, &mut objects);
        bodies::match_collision(&mut objects, &self.store.meshes, &mut Problems::default());
        let mut resource = Resource { rig: rig.map(Into::into), ..Resource::default() };
        let mesh_count = objects.iter().filter(|object| object.kind == Kind::Mesh && !object.parts.is_empty()).count();
        // Collision meshes that name no mesh in particular stand in for all of them.
        let has_own_collision =
            objects.iter().any(|object| object.kind == Kind::Collision && !object.collision.is_empty());
        // The place of each object among the children, if it is one.
        let mut child_index: Vec<Option<usize>> = Vec::new();
        for object in objects {
            let parent = object.parent.and_then(|parent| child_index[parent]);
            let is_child = is_child(&object, parent.map(|parent| &resource.children[parent]))
                || (mesh_count > 1 && object.rotor_axis().is_some());
            child_index.push(is_child.then_some(resource.children.len()));
            if is_child {
                resource.children.push(Object { parent, ..object });
                continue;
            }
            if object.kind == Kind::Mesh && (mesh_count == 1 || object.properties.get("mass").is_some()) {
                resource.properties.overlay(&object.properties);
            }
            let is_its_mesh = |shape: &Collision| object.parts.first().is_some_and(|part| part.mesh == shape.mesh);
            let is_replaced =
                has_own_collision && object.kind == Kind::Mesh && object.collision.iter().all(is_its_mesh);
            if (mesh_count == 1 || object.properties.flag("collide") != Some(false)) && !is_replaced {
                resource.collision.extend(object.collision);
            }
            resource.parts.extend(object.parts.into_iter().filter(|_| object.kind.is_seen()));
        }
        if resource.parts.len() + resource.children.len() > MOST_PARTS {
            let message = format!("the resource has over {MOST_PARTS} parts; join some of its meshes");
            return Err(Problem::error(file, message));
        }
        Ok(resource)
    }
}

/// The resource that `model` names, which is never one of the level's own files.
pub(super) fn find_mesh_file(catalog: &Catalog, level_files: &[String], model: &str) -> Option<String> {
    // `model` may also be a whole file name.
    let own_extension = extension(model);
    let as_written =
        catalog.find(stem(model), &[&own_extension]).filter(|_| MESH_EXTENSIONS.contains(&&*own_extension));
    let found: Vec<&str> = catalog.all(model, MESH_EXTENSIONS).chain(as_written).collect();
    let is_other = |path: &&str| level_files.iter().all(|own| own != path);
    let is_a_level = |path: &str| !is_other(&path) || fold(path).starts_with("levels/");
    // A level may be named after the building in it.
    let namesake = || {
        let is_mesh = |path: &&str| FileKind::Mesh.has(path) && !is_a_level(path);
        catalog.paths().filter(is_mesh).find(|path| fold(stem(path)) == fold(model))
    };
    let resource = found.iter().any(|path| is_a_level(path)).then(namesake).flatten();
    resource.or(found.into_iter().find(is_other)).map(str::to_owned)
}

/// Whether an object of a resource stays an object of its own in each instance. `parent` is the
/// child that it hangs from, if any.
fn is_child(object: &Object, parent: Option<&Object>) -> bool {
    let moves_apart = !object.clips.is_empty()
        || object.rig.is_some()
        || parent.is_some_and(|parent| parent.kind.is_seen() && parent.light.is_none());
    // The lamp and the camera of an editor's start-up scene are often exported along with a prop.
    let is_lamp = object.light.is_some_and(|light| light.kind != LightKind::Sun) && object.clean_name != "Light";
    match object.kind {
        Kind::Camera => false,
        Kind::Locator if object.clean_name.eq_ignore_ascii_case("muzzle") => true,
        _ if object.is(object.kind, "Player") => false,
        Kind::Mesh | Kind::Scenery | Kind::Collision | Kind::Locator => moves_apart || is_lamp,
        _ => true,
    }
}

fn instantiate(resource: &Resource, index: usize, objects: &mut Vec<Object>) {
    let object = &mut objects[index];
    let placement = object.transform;
    object.parts.clone_from(&resource.parts);
    object.collision.clone_from(&resource.collision);
    object.rig.clone_from(&resource.rig);
    move_shapes(object, placement);
    if object.kind == Kind::Character {
        object.collision.clear();
    } else {
        let own = std::mem::replace(&mut object.properties, resource.properties.clone());
        object.properties.overlay(&own);
    }
    let first = objects.len();
    objects.extend(resource.children.iter().map(|child| {
        let parent = Some(child.parent.map_or(index, |parent| first + parent));
        let mut copy = Object { parent, transform: placement * child.transform, ..child.clone() };
        move_shapes(&mut copy, placement);
        copy
    }));
}

fn move_shapes(object: &mut Object, by: Affine3A) {
    object.parts.iter_mut().for_each(|part| part.transform = by * part.transform);
    object.collision.iter_mut().for_each(|shape| shape.transform = by * shape.transform);
    object.curve.iter_mut().for_each(|point| *point = by.transform_point3(*point));
}
