//! Resources: mesh files that are loaded once and placed by any number of locators.

use super::instances::Resource;
use super::{Assembler, bodies};
use crate::base::{Kind, Problem, Problems, limits};
use crate::files::{built_in, name_clash};
use crate::import::{self, Rigging};
use crate::model::{Object, Rig};
use crate::schema::Subject;
use std::ops::Range;
use std::rc::Rc;

pub(super) const DEEPEST_RESOURCE: usize = 16;
/// Resources inside resources multiply, so a few small files could ask for any number of meshes.
/// This many meshes take the memory of one object.
const MESHES_AN_OBJECT: usize = 4;
const MOST_MESHES: usize = 100_000;

impl Assembler<'_> {
    /// Gives an object the meshes of the resource that it names, or reports that there is none.
    /// Returns the indices of its parts.
    pub(super) fn place_resource(&mut self, index: usize, objects: &mut Vec<Object>) -> Range<usize> {
        let object = &objects[index];
        let Some(id) = object.id.clone() else { return 0..0 };
        let is_ours = object.properties.origin("model").is_some_and(|origin| origin.is_built_in());
        let is_replaced = is_ours && !super::media::is_built_in(&id) && self.mesh_file(&id).is_some();
        let model = object.properties.text("model").filter(|_| !is_replaced);
        let shows_model = matches!(object.kind, Kind::Scenery | Kind::Character | Kind::Helicopter)
            || (object.kind == Kind::Piece && object.parts.is_empty());
        let has_own_mesh = object.kind == Kind::Scenery || model.is_some() || !object.is(Kind::Helicopter, "Player");
        let files = self.mesh_files(model.unwrap_or(&id));
        let file = files.first().map(|&file| file.to_owned()).or_else(|| built_in::piece_file(model?));
        let file = file.filter(|_| shows_model && has_own_mesh);
        self.store.problems.extend(name_clash(&files, "model").filter(|_| file.is_some()));
        let resource = file.as_ref().and_then(|file| self.resource(file, object));
        let is_hero = object.kind == Kind::Character && model.is_some_and(|model| model.eq_ignore_ascii_case("hero"));
        let is_missing =
            file.is_none() && !is_hero && ((shows_model && model.is_some()) || !self.resolves(object.kind, &id));
        if is_missing {
            let message = self.missing_message(object.kind, model.filter(|_| shows_model), &id);
            self.store.problems.add(object.warning(message));
        }
        objects[index].is_placeholder = is_missing || (file.is_some() && resource.is_none());
        let Some((resource, file)) = resource.zip(file) else {
            self.complete_stand_in(&mut objects[index]);
            return 0..0;
        };
        let meshes = resource.children.iter().flat_map(|it| &it.parts).chain(&resource.meshes);
        self.placed_objects += resource.children.len() + resource.meshes.len() / MESHES_AN_OBJECT;
        if self.placed_objects <= limits::MOST_OBJECTS && self.placed_triangles <= limits::MOST_TRIANGLES {
            self.placed_triangles += meshes.map(|part| self.store.meshes[part.mesh].triangles.len()).sum::<usize>();
        }
        if let Err(message) = limits::check(self.placed_objects, self.placed_triangles) {
            self.store.problems.add(Problem::error(&objects[index].file, message));
            return 0..0;
        }
        let is_plain = objects[index].kind == Kind::Scenery && !self.definitions.contains(Subject::Anything, &id);
        let most_parts = if is_plain { limits::MOST_PLAIN_PARTS } else { limits::MOST_OBJECTS };
        let has_parts = self.placed_parts + resource.parts.len() <= most_parts;
        let parts = resource.instantiate(index, has_parts, objects);
        self.placed_parts += parts.len();
        objects[index].rig = resource.rig.as_ref().map(|own| self.complete_rig(own, &file, &objects[index]));
        parts
    }

    /// Loads a resource, or finds it loaded. `None` if it is broken, which has been reported.
    pub(super) fn resource(&mut self, file: &str, user: &Object) -> Option<Rc<Resource>> {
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
        let is_bone: Vec<bool> = nodes.iter().map(|node| node.is_bone).collect();
        self.add_objects(file, nodes, &mut objects);
        if let Some(rig) = &rig {
            objects[..is_bone.len()].iter_mut().for_each(|object| self.pose_collision(object, rig));
        }
        bodies::match_collision(&mut objects, &self.store.meshes, &mut Problems::default());
        let resource = Resource::new(file, objects, rig, &is_bone);
        if resource.meshes.len() + resource.children.len() > MOST_MESHES {
            let message = format!("the resource has over {MOST_MESHES} parts; join some of its meshes");
            return Err(Problem::error(file, message));
        }
        Ok(resource)
    }

    /// A skin is kept as it was bound, and is solid as it was left posed.
    fn pose_collision(&mut self, object: &mut Object, rig: &Rig) {
        let ([part], [shape]) = (&object.parts[..], &mut object.collision[..]) else { return };
        if let Some(posed) = rig.posed(&self.store.meshes[part.mesh], part) {
            shape.mesh = self.store.add_mesh(posed);
        }
    }
}
