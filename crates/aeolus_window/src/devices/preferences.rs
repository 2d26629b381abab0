//! Keeps the player's own settings in step with their file.

use crate::playing::Playing;
use aeolus_level::{Preferences, Problem};
use bevy::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// When a file was written, and its length.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

#[derive(Resource, Default)]
pub struct PlayerSettings {
    pub preferences: Preferences,
    /// Of the file, until they have been reported.
    pub problems: Vec<Problem>,
    file: Option<(PathBuf, Stamp)>,
}

impl PlayerSettings {
    pub fn kept_in(file: Option<PathBuf>) -> Self {
        let file = file.map(|file| (file.clone(), stamp(&file)));
        let (preferences, problems) = file.as_ref().map(|file| Preferences::load(&file.0)).unwrap_or_default();
        Self { preferences, problems, file }
    }

    /// Takes what was chosen in the menus, and saves it.
    pub fn change(&mut self, preferences: Preferences, game: &mut Playing) {
        game.set_preferences(&preferences);
        self.preferences = preferences;
        let Some((file, known)) = &mut self.file else { return };
        let message = match self.preferences.save(file) {
            Ok(kept) => kept.map(|kept| format!("the file had a problem, so it was kept as {}", kept.display())),
            Err(error) => Some(format!("the settings cannot be saved ({error}); check the folder's permissions")),
        };
        *known = stamp(file);
        self.problems.extend(message.map(|message| Problem::warning(file.display().to_string(), message)));
    }
}

pub fn watch(
    mut settings: ResMut<PlayerSettings>,
    mut game: NonSendMut<Playing>,
    time: Res<Time<Real>>,
    mut next_look: Local<Duration>,
) {
    if let Some((file, known)) = settings.file.as_ref().filter(|_| time.elapsed() >= *next_look) {
        *next_look = time.elapsed() + LOOK_EVERY;
        if stamp(file) != *known {
            *settings = PlayerSettings::kept_in(Some(file.clone()));
        }
    }
    if settings.is_changed() {
        game.set_preferences(&settings.preferences);
        settings.problems.drain(..).for_each(|problem| game.warn(problem));
    }
}
