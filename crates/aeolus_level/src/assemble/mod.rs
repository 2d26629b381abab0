//! From imported nodes to a level.
//!
//! 1. Each node becomes an object, by its name and its checked properties.
//! 2. Locators that name a resource are given its meshes.
//! 3. Collision meshes are matched to their owners, and masses decide what moves.
//! 4. Material files are laid over the imported materials.

mod bodies;
mod objects;
mod resources;

use crate::definitions::{DEFAULT, Definitions, Subject};
use crate::environment::Environment;
use crate::game::{LoadOptions, Plan};
use crate::import::{self, Node, Store};
use crate::level::{Level, Object};
use crate::material_file::MaterialFiles;
use crate::names::Kind;
use crate::problem::{Problem, Problems};
use crate::properties::Properties;
use crate::schema::{self, Place, Schema, Unknown};
use crate::source::Source;
use std::collections::BTreeMap;
use std::rc::Rc;

struct Assembler<'a> {
    store: Store<'a>,
    definitions: &'a Definitions,
    level_files: &'a [String],
    material_files: MaterialFiles,
    /// Checked once, however many objects use them.
    defined: BTreeMap<(Kind, String), Properties>,
    /// By path; `None` for one that is broken.
    resources: BTreeMap<String, Option<Rc<resources::Resource>>>,
    /// The resources that are being loaded, outermost first.
    loading: Vec<String>,
}

pub(crate) fn level(
    source: &dyn Source,
    plan: Plan,
    options: &LoadOptions,
    problems: Problems,
) -> Result<Level, Vec<Problem>> {
    let mut assembler = Assembler {
        store: Store::new(source, &plan.catalog, options, problems),
        definitions: &plan.definitions,
        level_files: &plan.files,
        material_files: MaterialFiles::default(),
        defined: BTreeMap::new(),
        resources: BTreeMap::new(),
        loading: Vec::new(),
    };
    let mut objects = Vec::new();
    let mut is_whole = true;
    for (index, file) in plan.files.iter().enumerate() {
        let share = |index: usize| 0.9 * index as f32 / plan.files.len() as f32;
        assembler.store.progress_span = (share(index), share(index + 1));
        match import::read(file, &mut assembler.store) {
            Ok(nodes) => {
                assembler.store.progress_span.0 = share(index + 1);
                assembler.add_objects(file, nodes, &mut objects);
            }
            Err(problem) => {
                assembler.store.problems.add(problem);
                is_whole = false;
            }
        }
    }
    if !is_whole {
        return Err(assembler.store.problems.into_vec());
    }
    bodies::assign(&mut objects, &assembler.store.meshes, &mut assembler.store.problems);
    Ok(assembler.finish(&plan, objects))
}

impl Assembler<'_> {
    fn finish(mut self, plan: &Plan, objects: Vec<Object>) -> Level {
        let mut environment = self.settings(Subject::Level, DEFAULT, schema::LEVEL);
        // A level may share its name with an object, whose definition is no business of the sky.
        let is_own =
            self.definitions.names(Subject::Level).any(|name| crate::text::fold(name) == crate::text::fold(&plan.name));
        let unknown = if is_own { Unknown::Report } else { Unknown::Keep };
        environment.overlay(&self.checked_layers(Subject::Level, &plan.name, &[schema::LEVEL], unknown));

        let mut stand_in = Vec::new();
        self.add_objects(
            &plan.files[0],
            vec![Node { name: "Character_Player_0".to_owned(), ..Node::default() }],
            &mut stand_in,
        );
        let mut level = Level {
            name: plan.name.clone(),
            title: plan.game.text("title").unwrap_or(&plan.name).to_owned(),
            files: plan.files.clone(),
            objects,
            environment: Environment::from_properties(&environment),
            default_player: stand_in.swap_remove(0),
            controls: self.settings(Subject::Controls, DEFAULT, schema::CONTROLS),
            ..Level::default()
        };
        level.main_camera = match level.find(Kind::Camera, "MainCamera") {
            Some(camera) => camera.properties.clone(),
            None => self.defined_properties(Kind::Camera, "MainCamera"),
        };
        if self.store.options.write_material_files {
            self.material_files.write_missing(&mut self.store);
        }
        self.store.progress_span = (1.0, 1.0);
        self.store.report_progress(1.0);
        let Store { meshes, materials, textures, mut problems, .. } = self.store;
        (level.meshes, level.materials, level.textures) = (meshes, materials, textures);
        objects::check_player(&level, &mut problems);
        Level { problems: problems.into_vec(), ..level }
    }

    fn settings(&mut self, subject: Subject, name: &str, schema: Schema) -> Properties {
        self.checked_layers(subject, name, &[schema], Unknown::Report)
    }

    fn checked_layers(&mut self, subject: Subject, name: &str, schemas: &[Schema], unknown: Unknown) -> Properties {
        let mut properties = Properties::default();
        for layer in self.definitions.layers(subject, name, &mut self.store.problems) {
            let place = Place { file: &self.level_files[0], object: None };
            properties.overlay(&schema::check(&layer, schemas, unknown, place, &mut self.store.problems));
        }
        properties
    }

    /// The checked properties that XML gives to objects of this kind and name.
    fn defined_properties(&mut self, kind: Kind, name: &str) -> Properties {
        if !self.definitions.contains(Subject::Kind(kind), name) {
            return Properties::default();
        }
        let key = (kind, crate::text::fold(name));
        if !self.defined.contains_key(&key) {
            let properties = self.checked_layers(Subject::Kind(kind), name, schema::for_kind(kind), Unknown::Keep);
            self.defined.insert(key.clone(), properties);
        }
        self.defined[&key].clone()
    }
}
