//! The language that the game is shown in.

use crate::devices::{Menus, PlayerSettings};
use crate::playing::Playing;
use aeolus_level::{Level, Translation};
use bevy::prelude::*;
use std::sync::Weak;

#[derive(Resource, Default, Deref)]
pub struct Language {
    #[deref]
    translation: Translation,
    /// What the command line asked for, until the player chooses another.
    given: Option<String>,
}

/// The code of the language that the system is set to.
pub fn system_language() -> String {
    sys_locale::get_locale().unwrap_or_default()
}

impl Language {
    /// With Aeolus's own words alone, until there is a level.
    pub fn new(given: Option<String>, settings: &PlayerSettings) -> Self {
        let wanted = given.clone().or(settings.first().language.clone()).unwrap_or_else(system_language);
        Self { translation: Level::default().translation(&wanted), given }
    }
}

/// The level and the setting that the translation was read for.
#[derive(Default)]
pub struct Source {
    level: Weak<Level>,
    setting: Option<Option<String>>,
}

pub fn follow(
    (mut game, settings): (NonSendMut<Playing>, Res<PlayerSettings>),
    (mut language, mut menus): (ResMut<Language>, ResMut<Menus>),
    mut source: Local<Source>,
) {
    let setting = &settings.first().language;
    let is_chosen = source.setting.replace(setting.clone()).is_some_and(|before| before != *setting);
    if game.has_new_level(&mut source.level) || is_chosen {
        language.given.take_if(|_| is_chosen);
        let wanted = language.given.clone().or(setting.clone()).unwrap_or_else(system_language);
        language.translation = game.level().translation(&wanted);
        menus.menu.language = language.code().to_owned();
        game.show.set_language(language.code());
    }
}
