//! What a loaded level keeps of its game, so that more can be loaded while it is played.

use crate::base::Properties;
use crate::files::{Catalog, LoadOptions, TrackedSource};
use crate::schema::Definitions;
use std::sync::Arc;

/// The files of one level, and all that its names are looked up in.
pub(crate) struct LevelPlan {
    pub name: String,
    pub files: Vec<String>,
    pub catalog: Arc<Catalog>,
    pub definitions: Definitions,
    pub game: Properties,
    /// Those of all the levels that can follow it.
    pub level_names: Vec<String>,
}

pub(crate) struct LoadContext {
    pub source: TrackedSource,
    /// As its `Game` has them.
    pub chosen_file: Option<String>,
    pub label: String,
    /// The name that the level was asked for by, if it is not the game's first.
    pub wanted: Option<String>,
    pub plan: LevelPlan,
    pub options: LoadOptions,
}

impl std::fmt::Debug for LoadContext {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "LoadContext({})", self.plan.name)
    }
}
