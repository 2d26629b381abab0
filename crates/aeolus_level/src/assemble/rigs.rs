//! Gives skeletons their roles and the clips of other files, and checks what properties say of them.

use super::Assembler;
use super::lookup::mesh_files;
use crate::base::{Kind, Problem, Problems, Severity, excerpt, fold, suggest_fix};
use crate::files::{FileKind, built_in, resource_name, stem};
use crate::import::{self, Rigging, Store};
use crate::model::{Humanoid, Motion, Object, Rig, Roles, Skeleton};
use glam::Quat;
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_BONES_NAMED: usize = 5;

/// All that makes one object's rig differ from another's.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Recipe {
    model_file: String,
    clip_files: Vec<String>,
    bone_roles: String,
    is_figure: bool,
}

#[derive(Default)]
pub(super) struct Rigs {
    /// The skeleton of each file that is read for that alone; `None` for one that is broken.
    sources: BTreeMap<String, Option<Arc<Rig>>>,
    joined: BTreeMap<Recipe, Arc<Rig>>,
}

fn hero_file() -> String {
    format!("{}Hero.glb", built_in::FOLDER)
}

impl Rigs {
    /// Those of the game's own models, and then of its files of clips.
    pub(super) fn skeletons(&self) -> Vec<Skeleton> {
        let models = self.joined.iter().map(|(recipe, rig)| (&recipe.model_file, rig));
        let sources = self.sources.iter().filter_map(|(file, rig)| Some((file, rig.as_ref()?)));
        let mut skeletons: Vec<Skeleton> = Vec::new();
        for (file, rig) in models.chain(sources).filter(|(file, _)| !file.starts_with(built_in::FOLDER)) {
            Skeleton { model: resource_name(file).to_owned(), rig: rig.clone() }.add_to(&mut skeletons);
        }
        skeletons
    }

    /// Its meshes and textures are of no use, and neither is what is wrong with them.
    pub(super) fn source(&mut self, file: &str, store: &mut Store) -> Option<Arc<Rig>> {
        let Store { source, catalog, options, problems, .. } = store;
        let read = || {
            let mut scratch = Store::new(source, catalog, options, Problems::default());
            let read = import::read(file, &mut scratch, Rigging::Always);
            let as_warning = |problem| problems.add(Problem { severity: Severity::Warning, ..problem });
            let imported = read.map_err(as_warning).ok()?;
            let mut rig = imported.rig.unwrap_or_default();
            rig.shape_keys =
                imported.nodes.iter().flat_map(|node| &node.part).flat_map(|it| it.shape_keys.to_vec()).collect();
            rig.humanoid = Humanoid::find(&rig, &Roles::default()).0;
            problems.extend(rig.faults.iter().map(|fault| Problem::warning(file, fault)));
            Some(Arc::new(rig))
        };
        self.sources.entry(file.to_owned()).or_insert_with(read).clone()
    }
}

impl Assembler<'_> {
    /// Makes the rig of `model_file` the one that `object` asks for.
    pub(super) fn complete_rig(&mut self, own: &Rig, model_file: &str, object: &Object) -> Arc<Rig> {
        let is_stand_in = object.id.as_deref().is_some_and(|id| fold(id) == "hero");
        let lacks_its_clip = object.properties.text("clip").is_some_and(|clip| own.clip(clip).is_none());
        let recipe = Recipe {
            model_file: model_file.to_owned(),
            clip_files: self.clip_files(model_file, object),
            bone_roles: object.properties.text("bone_roles").unwrap_or_default().to_owned(),
            is_figure: object.kind == Kind::Character || is_stand_in || lacks_its_clip,
        };
        let rig = self.rigs.joined.get(&recipe).cloned().unwrap_or_else(|| Arc::new(self.join(own, &recipe, object)));
        self.rigs.joined.insert(recipe, rig.clone());
        check(&rig, model_file, object, &mut self.store.problems);
        rig
    }

    /// Gives a character with no mesh the default hero's skeleton, if it has other clips for him.
    pub(super) fn complete_stand_in(&mut self, object: &mut Object) {
        if object.needs_hero()
            && object.properties.text("clips").is_some()
            && let Some((file, hero)) = self.hero_rig(object)
        {
            object.stand_in_rig = Some(self.complete_rig(&hero, &file, object));
        }
    }

    /// That of whoever stands in for a character with no mesh, with its file.
    pub(super) fn hero_rig(&mut self, user: &Object) -> Option<(String, Arc<Rig>)> {
        match self.stand_in_file("Hero") {
            Some(own) => Some((own.clone(), self.resource(&own, user)?.rig.clone()?)),
            None => Some((hero_file(), self.rigs.source(&hero_file(), &mut self.store)?)),
        }
    }

    /// Those that are named like `Model@Run.fbx`, and those that `clips` lists.
    fn clip_files(&mut self, model_file: &str, object: &Object) -> Vec<String> {
        let (prefix, catalog) = (format!("{}@", fold(resource_name(model_file))), self.store.catalog);
        let is_its_own =
            |path: &&str| path.contains('@') && FileKind::Mesh.has(path) && fold(stem(path)).starts_with(&prefix);
        let mut files: Vec<String> = catalog.paths().filter(is_its_own).map(str::to_owned).collect();
        for name in object.properties.names("clips") {
            match mesh_files(catalog, self.level_files, name).first() {
                Some(&file) => files.push(file.to_owned()),
                None if fold(name) == "hero" => files.push(hero_file()),
                None => {
                    let fix = "add its .glb or .fbx under `resources`";
                    let message = format!("there is no file of clips `{}`; {fix}", excerpt(name));
                    self.store.problems.add(object.warning_on("clips", message));
                }
            }
        }
        files.retain(|file| file != model_file);
        files
    }

    fn join(&mut self, own: &Rig, recipe: &Recipe, user: &Object) -> Rig {
        let (mut rig, model_file) = (own.clone(), &recipe.model_file);
        let problems = &mut self.store.problems;
        problems.extend(rig.faults.iter().map(|fault| Problem::warning(model_file, fault)));
        rig.humanoid = None;
        if fold(recipe.bone_roles.trim()) != "none" {
            let (written, faults) = Roles::parse(&recipe.bone_roles, &rig);
            problems.extend(faults.iter().map(|fault| user.warning_on("bone_roles", format!("{model_file} {fault}"))));
            let (humanoid, faults) = Humanoid::find(&rig, &written);
            problems.extend(faults.iter().filter(|_| recipe.is_figure).map(|it| Problem::warning(model_file, it)));
            // Scenery with its own clips faces the way that it was modelled.
            let may_turn = recipe.is_figure || !recipe.clip_files.is_empty();
            rig.humanoid = humanoid.map(|it| Humanoid { turn: if may_turn { it.turn } else { Quat::IDENTITY }, ..it });
        }
        rig.clips.iter_mut().for_each(|clip| clip.is_borrowed = *model_file == hero_file());
        for file in &recipe.clip_files {
            self.add_clips(&mut rig, file, model_file);
        }
        if recipe.is_figure
            && rig.humanoid.is_some()
            && let Some(hero) = self.rigs.source(&hero_file(), &mut self.store)
        {
            rig.borrow_clips_of(&hero);
        }
        rig
    }

    fn add_clips(&mut self, rig: &mut Rig, file: &str, model_file: &str) {
        let Some(other) = self.rigs.source(file, &mut self.store) else { return };
        let known = rig.clips.len();
        let unknown = rig.add_clips_of(&other, resource_name(file).rsplit('@').next().unwrap_or(""));
        let named: Vec<String> =
            unknown.iter().take(MOST_BONES_NAMED).map(|name| format!("`{}`", excerpt(name))).collect();
        let (named, more) = (named.join(", "), if unknown.len() > MOST_BONES_NAMED { " and more" } else { "" });
        let fix = "export it with the same bone names, or from a whole humanoid";
        let message = match (rig.clips.len() > known, unknown.is_empty()) {
            (true, true) => return,
            (true, false) => format!("its clips move {named}{more}, which {model_file} lacks; {fix}"),
            (false, false) => format!("no clip in it moves a bone of {model_file}, which lacks {named}{more}; {fix}"),
            (false, true) => format!("no clip in it moves a bone of {model_file}; export it with animation on"),
        };
        self.store.problems.add(Problem::warning(file, message));
    }
}

fn check(rig: &Rig, model_file: &str, object: &Object, problems: &mut Problems) {
    if rig.clips.is_empty() && object.kind == Kind::Character {
        let message =
            "it has no clips and is no humanoid, so it stays stiff; export it with animation on, or set `bone_roles`";
        problems.add(Problem::warning(model_file, message));
    }
    for property in Motion::all().map(Motion::property).chain(["clip"]) {
        let named = object.properties.text(property).filter(|name| fold(name) != "none");
        if let Some(message) = named.and_then(|name| rig.missing_clip(name)) {
            problems.add(object.warning_on(property, format!("{model_file} {message}")));
        }
    }
    if let Some(name) =
        object.properties.text("weapon_bone").filter(|name| fold(name) != "none" && rig.joint(name).is_none())
    {
        let fix = suggest_fix(name, rig.joints.iter().map(|joint| &*joint.name), "name one of its bones, or `none`");
        problems.add(object.warning_on("weapon_bone", format!("{model_file} has no bone `{}`; {fix}", excerpt(name))));
    }
}
