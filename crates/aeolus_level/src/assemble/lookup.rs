//! What a name leads to: a mesh file, a script or a definition. And what to say if it leads to nothing.

use super::Assembler;
use crate::base::{Kind, fold, suggest_fix, suggest_names};
use crate::files::{
    Catalog, FileKind, MESH_EXTENSIONS, SCRIPT_EXTENSIONS, SOUND_EXTENSIONS, extension, file_name, resource_name, stem,
};
use crate::import::unexported;
use crate::model::{Object, ScriptFile, is_built_in_script, unread_sound};
use crate::schema::Subject;

impl<'a> Assembler<'a> {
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

    pub(super) fn mesh_files(&self, model: &str) -> Vec<&'a str> {
        mesh_files(self.store.catalog, self.level_files, model)
    }

    pub(super) fn mesh_file(&self, model: &str) -> Option<String> {
        self.mesh_files(model).first().map(|&file| file.to_owned())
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

    pub(super) fn missing_message(&self, kind: Kind, model: Option<&str>, id: &str) -> String {
        let name = model.unwrap_or(id);
        let unexported = unexported(self.store.catalog, Some(name));
        let mut pieces = self.definitions.names(Subject::Kind(Kind::Piece));
        let (what, extensions, fix): (_, &[&str], _) = match kind {
            Kind::Scenery | Kind::Character if let Some(own) = unexported => {
                return format!("there is no mesh `{name}`, but for {}: {}", own.file, own.message);
            }
            Kind::Sound if let Some(unread) = unread_sound(self.store.catalog, name) => return unread,
            Kind::Particle => {
                ("particle system", &[], format!("define `<particleSystem ID=\"{name}\">` in an XML file"))
            }
            Kind::Sound => ("sound", SOUND_EXTENSIONS, format!("add `{name}` as WAV, Ogg Vorbis, FLAC or MP3")),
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
        let files =
            self.store.catalog.paths().filter(|path| extensions.contains(&&*extension(path))).map(resource_name);
        let known = files
            .chain(self.definitions.names(Subject::Kind(kind)))
            .chain(self.recordings.keys().map(String::as_str).filter(|_| kind == Kind::Sound))
            .filter(|known| !known.eq_ignore_ascii_case(name));
        let fix = suggest_names(file_name(name), known, &format!("{fix} beside the level or under `resources`"));
        format!("there is no {what} `{name}`; {fix}")
    }
}

/// The resources that `model` could name, the likeliest first. None is one of the level's own files.
pub(super) fn mesh_files<'a>(catalog: &'a Catalog, level_files: &[String], model: &str) -> Vec<&'a str> {
    let mut found = catalog.matching(model, MESH_EXTENSIONS);
    found.retain(|path| level_files.iter().all(|own| own != path));
    // A level may be named after the building in it.
    let is_resource = |path: &&str| !fold(path).starts_with("levels/");
    if found.iter().any(is_resource) {
        found.retain(is_resource);
    }
    found
}
