//! What a loaded level can still load from its game.

use super::Game;
use crate::assemble;
use crate::base::{Problem, Problems, fold};
use crate::files::{LoadOptions, MemorySource, Pack, Source, built_in, folder_of};
use crate::model::{Level, LoadContext, Model, ScriptFile, read_scripts};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

/// A level whose own models are the built-in ones. It is loaded when one is first shown.
static BUILT_IN_MODELS: LazyLock<Arc<Level>> = LazyLock::new(|| {
    let floor = ("room.obj".to_owned(), b"v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n".as_slice());
    let files =
        built_in::files("models", ".glb").map(|(name, bytes)| (format!("resources/{name}"), bytes)).chain([floor]);
    let level = Game::from_source(MemorySource::from_iter(files)).load_first_level(&LoadOptions::default());
    Arc::new(level.unwrap_or_default())
});

impl Level {
    fn context(&self) -> Result<&LoadContext, Vec<Problem>> {
        self.context.as_deref().ok_or_else(|| {
            vec![Problem::error(&self.name, "the level was not loaded from a game, so nothing more can be")]
        })
    }

    /// The same level, from its files as they are now. Nothing is written.
    pub fn reload(&self) -> Result<Self, Vec<Problem>> {
        let context = self.context()?;
        let options = LoadOptions { write_material_files: false, ..context.options.clone() };
        Game::of(context).load(context.wanted.as_deref(), &options)
    }

    /// Another level of the same game.
    pub fn load_other(&self, name: &str) -> Result<Self, Vec<Problem>> {
        let context = self.context()?;
        Game::of(context).load(Some(name), &context.options)
    }

    /// A level that holds one instance of a resource or a definition, at the origin, as its first
    /// object. `name` is its id, or a whole name such as `Character_Guard`. `None` if there is none.
    pub fn load_prefab(&self, name: &str) -> Option<Self> {
        let LoadContext { source, plan, options, .. } = self.context.as_deref()?;
        let mut prefab = assemble::prefab(source, plan, options, name)?;
        assemble::shadow_namesakes(&mut prefab.objects, &self.objects);
        Some(prefab)
    }

    /// The level's scripts as they are now, which is much quicker than [`reload`](Self::reload).
    /// `None` if one of them cannot be read.
    pub fn reload_scripts(&self) -> Option<Vec<ScriptFile>> {
        let (context, mut problems) = (self.context.as_deref()?, Problems::default());
        let scripts = read_scripts(&context.source, &context.plan.catalog, &mut problems);
        problems.into_vec().iter().all(|problem| !problem.is_error()).then_some(scripts)
    }

    /// `Hero`, `Helicopter` or what a weapon names: the game's own if it has one, or else the built-in one.
    pub fn model(self: &Arc<Self>, name: &str) -> Option<Model> {
        let name = fold(name);
        let has_it = |level: &&Arc<Self>| level.media.models.contains_key(&name);
        let level = Some(self).filter(has_it).or_else(|| Some(&*BUILT_IN_MODELS).filter(has_it))?.clone();
        Some(Model { level, name })
    }

    /// The pack that it came from, if it came from one.
    pub fn pack(&self) -> Option<&Pack> {
        self.context.as_deref()?.source.pack.as_deref()
    }

    /// The game's folder, if it is on disk.
    pub fn folder(&self) -> Option<&Path> {
        self.context.as_deref()?.source.folder()
    }

    /// The folders in which a changed or a new file could change the level.
    pub fn folders_used(&self) -> BTreeSet<PathBuf> {
        let Some((context, root)) = self.context.as_deref().zip(self.folder()) else { return BTreeSet::new() };
        let read = context.source.paths_read();
        let folders = read.iter().map(|path| folder_of(path)).chain(context.plan.catalog.folders());
        let folders = folders.chain(["", "resources", "resources/materials"]);
        folders.map(|folder| root.join(folder)).filter(|folder| folder.is_dir()).collect()
    }
}
