//! From imported nodes to a level.
//!
//! 1. Each node becomes an object, by its name and its checked properties.
//! 2. Locators that name a resource are given its meshes.
//! 3. XML hides their parts or sets them apart, and what names a bone is put on it.
//! 4. Collision meshes are matched to their owners, and masses decide what moves.
//! 5. Material files are laid over the imported materials.

mod bodies;
mod bones;
mod cameras;
mod capsules;
mod chests;
mod conversations;
mod instances;
mod lighting;
mod lookup;
mod marks;
mod material_file;
mod media;
mod moving_parts;
mod objects;
mod parts;
mod resources;
mod rigs;
mod scale;
mod tutorials;
mod wires;

pub(crate) use parts::shadow_namesakes;

use crate::base::{Kind, Name, Problem, Problems, Properties, Value, fold};
use crate::files::{LoadOptions, MESH_EXTENSIONS, TrackedSource};
use crate::import::{self, Node, Rigging, Store};
use crate::model::{
    Environment, GameIdentity, Level, LevelPlan, MAIN_CAMERA, Object, find_recordings, read_actions, read_items,
    read_scripts, read_weapons,
};
use crate::schema::{self, DEFAULT_NAME, Definitions, Place, Schema, Subject, Unknown};
use material_file::MaterialFiles;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

struct Assembler<'a> {
    store: Store<'a>,
    definitions: &'a Definitions,
    level_files: &'a [String],
    material_files: MaterialFiles,
    /// Checked once, however many objects use them.
    defined: BTreeMap<(Kind, String), Properties>,
    /// By path; `None` for one that is broken.
    resources: BTreeMap<String, Option<Rc<instances::Resource>>>,
    /// The resources that are being loaded, outermost first.
    loading: Vec<String>,
    rigs: rigs::Rigs,
    /// The objects and the triangles that resources have brought along.
    placed_objects: usize,
    placed_triangles: usize,
    placed_parts: usize,
    /// How many `<part>`s are being added, one on another.
    hanging_depth: usize,
    /// Whether it is making the player who stands in for a missing one.
    is_stand_in: bool,
    /// The sound files that each folded name stands for.
    recordings: BTreeMap<String, Vec<String>>,
}

/// See [`Level::load_prefab`].
pub(crate) fn prefab(source: &TrackedSource, plan: &LevelPlan, options: &LoadOptions, name: &str) -> Option<Level> {
    let mut assembler = Assembler::new(source, plan, options, Problems::default());
    let parsed = Name::parse(name, false);
    let whole_name = match parsed.id {
        Some(_) if !assembler.answers_to(Kind::Scenery, name) => name.to_owned(),
        _ => {
            let kinds = [Kind::Scenery, Kind::Character, Kind::Helicopter, Kind::Trigger];
            let is_defined_as =
                |kind: &Kind| plan.definitions.names(Subject::Kind(*kind)).any(|known| fold(known) == fold(name));
            let is_scenery =
                |assembler: &mut Assembler| assembler.answers_to(Kind::Scenery, name).then_some(Kind::Scenery);
            // A mesh with a piece's name is only that piece's model, unless XML makes scenery of it.
            let is_piece = is_defined_as(&Kind::Piece) && !plan.definitions.contains(Subject::Anything, name);
            let kind = kinds.into_iter().find(is_defined_as).or(is_piece.then_some(Kind::Piece));
            let kind = kind.or_else(|| is_scenery(&mut assembler));
            let others = [Kind::Piece, Kind::Particle, Kind::Sound];
            let kind = kind.or_else(|| others.into_iter().find(|&kind| assembler.resolves(kind, name)))?;
            format!("{}_{name}_0", kind.word())
        }
    };
    let mut objects = Vec::new();
    assembler.add_objects(&plan.files[0], vec![Node { name: whole_name, ..Node::default() }], &mut objects);
    assembler.join_up(&mut objects);
    objects[0].name = name.to_owned();
    let Store { meshes, materials, textures, problems, .. } = assembler.store;
    let problems = problems.into_vec();
    Some(Level { name: name.to_owned(), objects, meshes, materials, textures, problems, ..Level::default() })
}

pub(crate) fn level(
    source: &TrackedSource,
    plan: &LevelPlan,
    options: &LoadOptions,
    problems: Problems,
) -> Result<Level, Vec<Problem>> {
    let mut assembler = Assembler::new(source, plan, options, problems);
    let mut objects = Vec::new();
    let mut is_whole = true;
    for (index, file) in plan.files.iter().enumerate() {
        let share = |index: usize| 0.9 * index as f32 / plan.files.len() as f32;
        assembler.store.progress_span = share(index)..share(index + 1);
        match import::read(file, &mut assembler.store, Rigging::Never) {
            Ok(import::Imported { nodes, .. }) => {
                assembler.store.progress_span.start = share(index + 1);
                let has_bones = nodes.iter().any(|node| node.is_bone);
                assembler.add_objects(file, nodes, &mut objects);
                // A figure that is opened by itself is there to be checked.
                if has_bones && objects.iter().all(|object| object.id.is_none()) {
                    assembler.rigs.source(file, &mut assembler.store);
                }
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
    assembler.join_up(&mut objects);
    shadow_namesakes(&mut objects, &[]);
    Ok(assembler.finish(plan, objects))
}

impl<'a> Assembler<'a> {
    fn new(source: &'a TrackedSource, plan: &'a LevelPlan, options: &'a LoadOptions, problems: Problems) -> Self {
        Self {
            store: Store::new(source, &plan.catalog, options, problems),
            definitions: &plan.definitions,
            level_files: &plan.files,
            material_files: MaterialFiles::default(),
            defined: BTreeMap::new(),
            resources: BTreeMap::new(),
            loading: Vec::new(),
            rigs: rigs::Rigs::default(),
            placed_objects: 0,
            placed_triangles: 0,
            placed_parts: 0,
            hanging_depth: 0,
            is_stand_in: false,
            recordings: find_recordings(&plan.catalog),
        }
    }

    /// Does what needs every object to be there.
    fn join_up(&mut self, objects: &mut [Object]) {
        let moving = moving_parts::choose(objects, &mut self.store.problems);
        parts::seat_riders(objects);
        self.hang_from_bones(objects);
        capsules::fit(objects, &self.store.meshes, &mut self.store.problems);
        bodies::assign(objects, &moving, &self.store.meshes, &mut self.store.problems);
    }

    fn finish(mut self, plan: &LevelPlan, objects: Vec<Object>) -> Level {
        let mut environment = self.level_settings(plan, &objects);
        let sky = lighting::sky(&mut environment, &plan.files[0], &mut self.store);
        let mut stand_in = Vec::new();
        let player = Node { name: "Character_Player_0".to_owned(), ..Node::default() };
        self.is_stand_in = true;
        self.add_objects(&plan.files[0], vec![player], &mut stand_in);
        self.is_stand_in = false;
        capsules::fit(&mut stand_in, &self.store.meshes, &mut Problems::default());
        let (bindings, actions) = read_actions(self.definitions, &mut self.store.problems);
        let mut level = Level {
            name: plan.name.clone(),
            title: plan.game.text("title").unwrap_or(&plan.name).to_owned(),
            identity: GameIdentity::of(&plan.game),
            files: plan.files.clone(),
            objects,
            environment: Environment::from_properties(&environment),
            sky,
            needs_cover_marked: environment.flag("cover") == Some(false),
            default_player: parts::alone(stand_in),
            controls: self.settings(Subject::Controls, DEFAULT_NAME, schema::CONTROLS),
            difficulty: crate::model::Difficulty::of(&environment),
            relay: plan.game.text("relay").map(str::to_owned),
            multiplayer: crate::model::Multiplayer::of(&plan.game),
            bindings,
            actions,
            weapons: read_weapons(self.definitions, &mut self.store.problems),
            items: read_items(self.definitions, &mut self.store.problems),
            scripts: read_scripts(self.store.source, &plan.catalog, &mut self.store.problems),
            ..Level::default()
        };
        media::add_to(&mut level, &mut self, &environment, plan.game.text("title").is_some());
        level.skeletons = self.rigs.skeletons();
        let parts = level.objects.iter().filter(|object| object.kind == Kind::Rail);
        let ids = parts.filter_map(|object| object.id.as_deref()).chain([MAIN_CAMERA]);
        let defined = ids.map(|id| (fold(id), self.defined_properties(Kind::Camera, id))).collect();
        level.cameras = cameras::plan(&level, &defined, &mut self.store.problems);
        let mut problems = Problems::default();
        let set_off = conversations::check(&level, |name| self.can_spawn(name), &mut problems);
        wires::connect(&mut level, (&plan.level_names, &set_off), |name| self.can_spawn(name), &mut problems);
        lighting::check(&level, &mut problems);
        tutorials::check(&mut level, &mut problems);
        self.store.problems.extend(problems.into_vec());
        let has_name = |names: &BTreeSet<String>| {
            let is_resource = |name: &String| plan.catalog.find(name, MESH_EXTENSIONS).is_some();
            let mut objects = level.objects.iter().chain([&level.default_player]);
            names.iter().any(is_resource)
                || names.contains(&fold(&plan.name))
                || objects.any(|object| object.names().any(|name| names.contains(&name)))
        };
        self.store.problems.extend(self.definitions.problems_of_neighbors(has_name));
        if self.store.options.write_material_files {
            self.material_files.write_missing(&mut self.store);
        }
        self.store.progress_span = 1.0..1.0;
        self.store.report_progress(1.0);
        let Store { meshes, materials, textures, mut problems, .. } = self.store;
        let level = Level { meshes, materials, textures, ..level };
        objects::check_player(&level, &mut problems);
        problems.extend(scale::check(&level));
        objects::check_clips(&level, &mut problems);
        objects::check_spelling(&level, &mut problems);
        objects::check_weapons(&level, &mut problems);
        marks::check(&level, &mut problems);
        let unheard = level.materials.iter().filter_map(|material| level.missing_footsteps(material));
        problems.extend(unheard.map(|message| Problem::warning(&level.files[0], message)));
        Level { problems: problems.into_vec(), ..level }
    }

    /// The defaults, what the editor says of its world, what XML says of every level, and what it says of this one.
    fn level_settings(&mut self, plan: &LevelPlan, objects: &[Object]) -> Properties {
        const SCHEMAS: &[Schema] = &[schema::LEVEL, schema::WORLD];
        let mut settings = self.checked_layers(Subject::Level, DEFAULT_NAME, SCHEMAS, Unknown::Report);
        // A level may share its name with an object, whose definition is no business of the sky.
        let is_own = self.definitions.names(Subject::Level).any(|name| fold(name) == fold(&plan.name));
        let unknown = if is_own { Unknown::Report } else { Unknown::Keep };
        settings.overlay(&self.checked_layers(Subject::Level, &plan.name, SCHEMAS, unknown));
        lighting::add_world(&mut settings, objects, &mut self.store.problems);
        settings
    }

    fn can_spawn(&mut self, name: &str) -> bool {
        let id = Name::parse(name, false).id.unwrap_or(name.to_owned());
        let is_defined = |kind| self.definitions.contains(Subject::Kind(kind), &id);
        [Kind::Character, Kind::Helicopter, Kind::Piece].into_iter().any(is_defined)
            || self.answers_to(Kind::Scenery, name)
    }

    fn settings(&mut self, subject: Subject, name: &str, schema: Schema) -> Properties {
        self.checked_layers(subject, name, &[schema], Unknown::Report)
    }

    fn checked_layers(&mut self, subject: Subject, name: &str, schemas: &[Schema], unknown: Unknown) -> Properties {
        let mut properties = Properties::default();
        for layer in self.definitions.layers(subject, name, &mut self.store.problems) {
            let place = Place { file: &self.level_files[0], object: None };
            properties.overlay(&self.check(&layer, schemas, unknown, place));
        }
        properties
    }

    /// As [`schema::check`], which does not know the program's own rigs.
    fn check(&mut self, written: &Properties, schemas: &[Schema], unknown: Unknown, place: Place) -> Properties {
        let is_custom = |rig: &String| self.store.options.custom_rigs.iter().any(|custom| fold(custom) == *rig);
        let Some(rig) = written.text("rig").map(|rig| fold(rig.trim())).filter(is_custom) else {
            return schema::check(written, schemas, unknown, place, &mut self.store.problems);
        };
        let mut rest = written.clone();
        rest.remove("rig");
        let mut checked = schema::check(&rest, schemas, unknown, place, &mut self.store.problems);
        checked.set("rig", Value::Text(rig));
        checked
    }

    /// The checked properties that XML gives to objects of this kind and name.
    fn defined_properties(&mut self, kind: Kind, name: &str) -> Properties {
        if !self.definitions.contains(Subject::Kind(kind), name) {
            return Properties::default();
        }
        let key = (kind, fold(name));
        if !self.defined.contains_key(&key) {
            let schemas = schema::for_object(kind, name);
            let properties = self.checked_layers(Subject::Kind(kind), name, schemas, Unknown::Keep);
            self.defined.insert(key.clone(), properties);
        }
        self.defined[&key].clone()
    }
}
