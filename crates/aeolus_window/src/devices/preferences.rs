//! Keeps each player's own settings in step with their file.

use crate::playing::Playing;
use aeolus_level::{MOST_LOCAL_PLAYERS, Preferences, Problem};
use aeolus_sim::PlayerId;
use bevy::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// When a file was written, and its length.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

#[derive(Default)]
pub struct SettingsFile {
    pub preferences: Preferences,
    /// Until they have been reported.
    pub problems: Vec<Problem>,
    file: Option<(PathBuf, Stamp)>,
}

impl SettingsFile {
    fn read(file: Option<PathBuf>) -> Self {
        let file = file.map(|file| (file.clone(), stamp(&file)));
        let (preferences, problems) = file.as_ref().map(|file| Preferences::load(&file.0)).unwrap_or_default();
        Self { preferences, problems, file }
    }
}

/// One for each seat at this screen.
#[derive(Resource, Default)]
pub struct PlayerSettings(pub [SettingsFile; MOST_LOCAL_PLAYERS]);

impl PlayerSettings {
    /// `file` is the first player's.
    pub fn kept_in(file: Option<&Path>) -> Self {
        Self(std::array::from_fn(|seat| SettingsFile::read(file.map(|it| Preferences::file_of_player(it, seat + 1)))))
    }

    pub fn of(&self, player: PlayerId) -> &Preferences {
        &self.0[player.0 % MOST_LOCAL_PLAYERS].preferences
    }

    /// These also set the sound and the screen.
    pub fn first(&self) -> &Preferences {
        self.of(PlayerId::FIRST)
    }

    /// Takes what a player chose in the menus, and saves it.
    pub fn change(&mut self, player: PlayerId, preferences: Preferences, game: &mut Playing) {
        self.0[player.0 % MOST_LOCAL_PLAYERS].preferences = preferences;
        game.set_preferences(self.first());
        let SettingsFile { preferences, problems, file } = &mut self.0[player.0 % MOST_LOCAL_PLAYERS];
        let Some((file, known)) = file else { return };
        let message = match preferences.save(file) {
            Ok(kept) => kept.map(|kept| format!("the file had a problem, so it was kept as {}", kept.display())),
            Err(error) => Some(format!("the settings cannot be saved ({error}); check the folder's permissions")),
        };
        *known = stamp(file);
        problems.extend(message.map(|message| Problem::warning(file.display().to_string(), message)));
    }
}

pub fn watch(
    mut settings: ResMut<PlayerSettings>,
    mut game: NonSendMut<Playing>,
    time: Res<Time<Real>>,
    mut next_look: Local<Duration>,
) {
    if time.elapsed() >= *next_look {
        *next_look = time.elapsed() + LOOK_EVERY;
        for seat in 0..MOST_LOCAL_PLAYERS {
            if let Some((file, _)) = settings.0[seat].file.clone().filter(|(file, known)| stamp(file) != *known) {
                settings.0[seat] = SettingsFile::read(Some(file));
            }
        }
    }
    if settings.is_changed() {
        game.set_preferences(settings.first());
        settings.0.iter_mut().flat_map(|it| it.problems.drain(..)).for_each(|problem| game.warn(problem));
    }
}
