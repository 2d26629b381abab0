//! What a game says of itself, for its window and its export.

use super::Game;
use crate::base::{Problem, cannot_read, excerpt, one_line};
use crate::files::{Catalog, follow_path};
use crate::model::{Pixels, Texture};

const USUAL_ICON: &str = "icon.png";
const BUILT_IN_ICON: &[u8] = include_bytes!("../../icon.png");

/// From `game.xml`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct About {
    /// The game's own version.
    pub release: Option<String>,
    /// Who made it.
    pub author: Option<String>,
}

impl Game {
    /// Its version and its author.
    pub fn about(&self) -> About {
        let settings = self.settings();
        let text = |name| settings.text(name).map(one_line).filter(|it| !it.is_empty());
        About { release: text("release"), author: text("author") }
    }

    /// Its own icon, or else that of Aeolus.
    pub fn icon(&self) -> Result<Pixels, Problem> {
        let file = self.icon_file()?;
        let name = file.as_deref().unwrap_or(USUAL_ICON);
        let bytes = match &file {
            Some(file) => self.source.read(file).map_err(|error| Problem::unreadable(file, &error))?,
            None => BUILT_IN_ICON.to_vec(),
        };
        Pixels::read(&bytes, name, true)
            .and_then(|pixels| pixels.filter(|it| !it.rgba.is_empty()).ok_or_else(|| "it is empty".to_owned()))
            .map(std::sync::Arc::unwrap_or_clone)
            .map_err(|why| Problem::error(name, cannot_read("the icon", &why, Texture::FIX)))
    }

    pub(super) fn icon_file(&self) -> Result<Option<String>, Problem> {
        let (source, settings) = (&*self.source, self.settings());
        let Some((written, origin)) = settings.text("icon").zip(settings.origin("icon")) else {
            return Ok(follow_path(source, "", USUAL_ICON));
        };
        let by_name = || Catalog::new(source, &[""]).find_written(written, Texture::EXTENSIONS).map(str::to_owned);
        let message = format!("there is no icon `{}`; put a PNG of that name in the game's folder", excerpt(written));
        let missing = Problem::error(&*origin.file, message).on_line(origin.line);
        follow_path(source, "", written).or_else(by_name).map(Some).ok_or(missing)
    }
}
