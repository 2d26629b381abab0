//! Gives skeletons the clips of other files, and checks what properties say of them.

use super::Assembler;
use crate::catalog::{extension, stem};
use crate::file_kinds::MESH_EXTENSIONS;
use crate::import::{self, Rigging, Store};
use crate::level::Object;
use crate::motion::Motion;
use crate::names::Kind;
use crate::problem::{Problem, Problems, suggestion};
use crate::rig::Rig;
use crate::text::{excerpt, fold};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Rigs {
    /// The skeleton of each file of clips; `None` for one that is broken.
    sources: BTreeMap<String, Option<Rig>>,
    /// By the model's file, and the files of clips.
    joined: BTreeMap<(String, Vec<String>), Arc<Rig>>,
}

impl Assembler<'_> {
    /// Adds the clips of the files that `clips` lists, and of those named like `Model@Run.fbx`.
    pub(super) fn complete_rig(&mut self, model_file: &str, object: &mut Object) {
        let Some(own) = object.rig.clone() else { return };
        let prefix = format!("{}@", fold(stem(model_file)));
        let is_its_own =
            |path: &&str| MESH_EXTENSIONS.contains(&&*extension(path)) && fold(stem(path)).starts_with(&prefix);
        let mut files: Vec<String> = self.store.catalog.paths().filter(is_its_own).map(str::to_owned).collect();
        for name in crate::text::names_in(object.properties.text("clips").unwrap_or("")) {
            match self.mesh_file(name) {
                Some(file) => files.push(file),
                None => {
                    let message = format!(
                        "there is no file of clips `{}`; add its .glb or .fbx under `resources`",
                        excerpt(name)
                    );
                    self.store.problems.add(object.warning_on("clips", message));
                }
            }
        }
        let key = (model_file.to_owned(), files);
        if !key.1.is_empty() && !self.rigs.joined.contains_key(&key) {
            let mut rig = Rig::clone(&own);
            key.1.iter().filter(|file| *file != model_file).for_each(|file| self.adopt(&mut rig, file, model_file));
            self.rigs.joined.insert(key.clone(), Arc::new(rig));
        }
        let rig = self.rigs.joined.get(&key).cloned().unwrap_or(own);
        check(&rig, model_file, object, &mut self.store.problems);
        object.rig = Some(rig);
    }

    fn adopt(&mut self, rig: &mut Rig, file: &str, model_file: &str) {
        let Store { source, catalog, options, problems, .. } = &mut self.store;
        let other = self.rigs.sources.entry(file.to_owned()).or_insert_with(|| {
            // Its meshes and textures are of no use, and neither is what is wrong with them.
            let mut scratch = Store::new(*source, catalog, options, Problems::default());
            let read = import::read(file, &mut scratch, Rigging::Always);
            let as_warning = |problem| problems.add(Problem { severity: crate::Severity::Warning, ..problem });
            read.map_err(as_warning).ok().map(|imported| imported.rig.unwrap_or_default())
        });
        if other.as_ref().is_some_and(|other| !rig.adopt_clips(other, stem(file).rsplit('@').next().unwrap_or(""))) {
            let message = format!(
                "no clip in it moves a bone of {model_file}; export it with animation on, and the same bone names"
            );
            problems.add(Problem::warning(file, message));
        }
    }
}

fn check(rig: &Rig, model_file: &str, object: &Object, problems: &mut Problems) {
    if rig.clips.is_empty() && object.kind == Kind::Character {
        let message =
            "it has bones and no clips, so it stays stiff; export it with animation on, or list files in `clips`";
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
        let meant = suggestion(name, rig.joints.iter().map(|joint| &*joint.name));
        let fix =
            meant.map_or("name one of its bones, or `none`".to_owned(), |meant| format!("did you mean `{meant}`?"));
        problems.add(object.warning_on("weapon_bone", format!("{model_file} has no bone `{}`; {fix}", excerpt(name))));
    }
}

impl Rig {
    /// If it has no clip of this name, the rest of a message that starts with its owner's.
    pub fn missing_clip(&self, name: &str) -> Option<String> {
        let known: Vec<&str> = self.clips.iter().map(|clip| &*clip.name).collect();
        let fix = || match suggestion(name, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if known.is_empty() => "export it with animation on".to_owned(),
            None => format!("write one of {}", known[..known.len().min(60)].join(", ")),
        };
        self.clip(name).is_none().then(|| format!("has no clip `{}`; {}", excerpt(name), fix()))
    }
}
