//! Gives skeletons the clips of other files, and checks what properties say of them.

use super::lookup::mesh_files;
use crate::base::{Kind, Problem, Problems, Severity, excerpt, fold, suggest_fix};
use crate::files::{FileKind, resource_name, stem};
use crate::import::{self, Rigging, Store};
use crate::model::{Motion, Object, Rig};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Rigs {
    /// The skeleton of each file of clips; `None` for one that is broken.
    sources: BTreeMap<String, Option<Rig>>,
    /// By the model's file, and the files of clips.
    joined: BTreeMap<(String, Vec<String>), Arc<Rig>>,
}

impl Rigs {
    /// Adds the clips of the files that `clips` lists, and of those named like `Model@Run.fbx`.
    pub(super) fn complete(
        &mut self,
        model_file: &str,
        object: &mut Object,
        level_files: &[String],
        store: &mut Store,
    ) {
        let Some(own) = object.rig.clone() else { return };
        let prefix = format!("{}@", fold(resource_name(model_file)));
        let is_its_own =
            |path: &&str| path.contains('@') && FileKind::Mesh.has(path) && fold(stem(path)).starts_with(&prefix);
        let mut files: Vec<String> = store.catalog.paths().filter(is_its_own).map(str::to_owned).collect();
        for name in object.properties.names("clips") {
            match mesh_files(store.catalog, level_files, name).first() {
                Some(&file) => files.push(file.to_owned()),
                None => {
                    let fix = "add its .glb or .fbx under `resources`";
                    let message = format!("there is no file of clips `{}`; {fix}", excerpt(name));
                    store.problems.add(object.warning_on("clips", message));
                }
            }
        }
        let key = (model_file.to_owned(), files.clone());
        if !files.is_empty() && !self.joined.contains_key(&key) {
            let mut rig = Rig::clone(&own);
            for file in files.iter().filter(|file| *file != model_file) {
                self.add_clips(&mut rig, file, model_file, store);
            }
            self.joined.insert(key.clone(), Arc::new(rig));
        }
        let rig = self.joined.get(&key).cloned().unwrap_or(own);
        check(&rig, model_file, object, &mut store.problems);
        object.rig = Some(rig);
    }

    fn add_clips(&mut self, rig: &mut Rig, file: &str, model_file: &str, store: &mut Store) {
        let Store { source, catalog, options, problems, .. } = store;
        let other = self.sources.entry(file.to_owned()).or_insert_with(|| {
            // Its meshes and textures are of no use, and neither is what is wrong with them.
            let mut scratch = Store::new(source, catalog, options, Problems::default());
            let read = import::read(file, &mut scratch, Rigging::Always);
            let as_warning = |problem| problems.add(Problem { severity: Severity::Warning, ..problem });
            read.map_err(as_warning).ok().map(|imported| imported.rig.unwrap_or_default())
        });
        if other
            .as_ref()
            .is_some_and(|other| !rig.retarget_clips(other, resource_name(file).rsplit('@').next().unwrap_or("")))
        {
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
        let fix = suggest_fix(name, rig.joints.iter().map(|joint| &*joint.name), "name one of its bones, or `none`");
        problems.add(object.warning_on("weapon_bone", format!("{model_file} has no bone `{}`; {fix}", excerpt(name))));
    }
}
