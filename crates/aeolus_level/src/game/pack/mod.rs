//! Making a [`Pack`]: which files a game can reach, and those files without their author's paths.

mod filter;
mod list;
mod mentions;
mod reach;
mod scrub;
mod vocabulary;

pub use list::PackList;
pub use reach::Guess;

use super::Game;
use crate::base::Problem;
use crate::files::Pack;
use std::sync::Arc;

impl Pack {
    /// Takes in the files of `list`. What is then loaded from the game that this returns is baked into the pack.
    pub fn begin(list: &PackList) -> Result<(Arc<Self>, Game), Problem> {
        let game = &list.game;
        let mut pack =
            Self::new(game.chosen_file.clone(), &game.load_options(&list.options), list.fingerprints.clone());
        for (path, context) in &list.files {
            let bytes = game.source.read(path).map_err(|error| Problem::unreadable(path, &error))?;
            pack.add_file(path, scrub::without_machine_paths(path, bytes, context))?;
        }
        let pack = Arc::new(pack);
        Ok((pack.clone(), Game::from_pack(pack, game.label.clone())))
    }
}
