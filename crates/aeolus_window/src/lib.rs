//! Shows a [`Session`](aeolus_sim::Session) in a Bevy window.
//!
//! It turns devices into an `Input` and draws a `Frame`, and holds no game state of its own.
//!
//! ```
#![doc = include_str!("example.rs")]
//! ```
#![allow(clippy::disallowed_methods, reason = "nothing here affects play")]

mod clock;
mod convert;
mod cover_marks;
mod devices;
mod display;
mod hud;
mod images;
mod lamps;
mod layout;
mod loading;
mod online;
mod particles;
mod platform;
mod playing;
mod scenery;
mod schedule;
mod screens;
mod screenshot;
mod shading;
mod shots;
mod sky;
mod sprites;
mod tools;
mod trails;
mod view;

use aeolus_level::{Game, LoadOptions, Problem};
use aeolus_show::LampBudget;
pub use aeolus_show::Page;
use aeolus_sim::SessionOptions;
use bevy::prelude::*;
pub use hud::system_language;
use schedule::Step;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
pub use tools::{Layer, ToolOptions};

/// How well to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Resource)]
#[non_exhaustive]
pub enum Quality {
    /// For software renderers and old machines.
    Low,
    /// With ambient occlusion, bloom and finer shadows.
    High,
}

impl Quality {
    fn lamp_budget(self) -> LampBudget {
        if self == Self::High { LampBudget::HIGH } else { LampBudget::LOW }
    }
}

/// How a game is shown.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WindowOptions {
    /// The width and height of the picture, in pixels. `None` goes by the player's settings.
    pub size: Option<[u32; 2]>,
    /// `None` goes by the player's settings, and then by the graphics adapter.
    pub quality: Option<Quality>,
    /// Where to save the last picture.
    pub screenshot: Option<PathBuf>,
    /// Draws with no window and no display.
    pub offscreen: bool,
    /// The file of the player's own [`Preferences`](aeolus_level::Preferences). The menus write it, and it is
    /// read again when it changes. Those of other players are beside it.
    pub preferences_file: Option<PathBuf>,
    /// The page of the menus to start on. A game with no title screen starts at once instead of on [`Page::Title`].
    pub menu: Option<Page>,
    /// The designer's overlays and panels.
    pub tools: Option<ToolOptions>,
    /// That of the window. With `None` it is the level's title, and then "Aeolus".
    pub title: Option<String>,
    /// Whether it is a shipped game, which shows nothing of what is wrong with its files. The reporter is still told.
    pub is_shipped: bool,
    /// Hosts or joins as soon as the game has loaded.
    pub online: Option<aeolus_net::Plan>,
    /// What others see online, in place of the nickname in the settings.
    pub nickname: Option<String>,
    /// Where the replays of online games are kept.
    pub replay_folder: Option<PathBuf>,
    /// The code of the language to show it in. `None` goes by the player's settings, and then by the system.
    pub language: Option<String>,
    /// The titles of other games that its title offers. If one is chosen the window closes, with its index in `chosen_game`.
    pub other_games: Vec<String>,
    /// For the caller to read afterwards.
    pub chosen_game: Arc<OnceLock<usize>>,
    /// Adds the caller's own Bevy plugins and systems, after the game's. The game's entities and resources may change
    /// from one version to the next.
    pub on_app: Option<fn(&mut App)>,
}

/// Why playing ended badly.
#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The game ended with errors, or a file could not be read or written. The reporter was told.
    Game,
    /// This machine cannot show a game. The text says what to do.
    Platform(String),
}

/// Takes each line meant for the terminal.
type Reporter = Arc<dyn Fn(&dyn std::fmt::Display) + Send + Sync>;

/// How the game ends, kept outside Bevy's world, which is gone by then.
#[derive(Clone, Resource)]
struct Outcome {
    failure: Arc<Mutex<Option<Failure>>>,
    reporter: Reporter,
}

impl Outcome {
    fn fail(&self, failure: Failure) {
        *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(failure);
    }

    fn report<'a>(&self, problems: impl IntoIterator<Item = &'a Problem>) {
        for problem in problems {
            (self.reporter)(problem);
            if problem.is_error() {
                self.fail(Failure::Game);
            }
        }
    }
}

/// Loads `game` and plays it until the window is closed or the session ends. Call it once, on the
/// main thread. `reporter` is given each problem as it is found.
pub fn play(
    game: Game,
    load: LoadOptions,
    session: SessionOptions,
    options: &WindowOptions,
    reporter: impl Fn(&dyn std::fmt::Display) + Send + Sync + 'static,
) -> Result<(), Failure> {
    let outcome = Outcome { failure: Arc::default(), reporter: Arc::new(reporter) };
    let network = online::Network {
        game: game.clone(),
        load: load.clone(),
        plan: options.online.clone(),
        nickname: options.nickname.clone(),
        replay_folder: options.replay_folder.clone(),
        clipboard: None,
    };
    let mut loading = loading::Loading::start(game, load, session, options);
    // A file that is plainly broken is reported without a window flashing up.
    if let Some(problems) = loading.failure_within(std::time::Duration::from_millis(250)) {
        outcome.report(&problems);
        return Err(Failure::Game);
    }
    let settings = devices::PlayerSettings::kept_in(options.preferences_file.as_deref());
    let mut app = platform::start(options, settings.first()).map_err(|advice| {
        outcome.report(&loading.failure_within(std::time::Duration::from_secs(5)).unwrap_or_default());
        Failure::Platform(advice)
    })?;
    let mut menus = devices::Menus::opening_on(options.menu);
    menus.menu.other_games.clone_from(&options.other_games);
    menus.chosen_game = options.chosen_game.clone();
    app.insert_resource(outcome.clone())
        .insert_resource(hud::Language::new(options.language.clone(), &settings))
        .insert_non_send(loading)
        .insert_non_send(network)
        .insert_resource(screenshot::ScreenshotPath(options.screenshot.clone()))
        .insert_resource(settings)
        .insert_resource(menus)
        .add_plugins((
            schedule::plugin,
            devices::plugin,
            clock::plugin,
            online::plugin,
            screens::plugin,
            cover_marks::plugin,
            shading::plugin,
            sky::plugin,
            scenery::plugin,
            particles::plugin,
            hud::plugin,
        ))
        .add_systems(Startup, (display::spawn_camera, loading::spawn_bar))
        .add_systems(Update, loading::poll.run_if(not(resource_exists::<schedule::Started>)).in_set(Step::Load))
        .add_systems(
            Update,
            (lamps::follow_show, display::follow_settings, display::apply_quality).chain().in_set(Step::Effects),
        )
        .add_systems(Update, (shots::draw_streaks, shots::draw_models, trails::draw).in_set(Step::Effects))
        .add_systems(Update, screenshot::finish.in_set(Step::Overlay));
    if !options.offscreen {
        app.add_plugins(devices::gamepads::plugin);
    }
    if let Some(tools) = &options.tools {
        tools::add(&mut app, tools);
    }
    if let Some(extend) = options.on_app {
        extend(&mut app);
    }
    // Ctrl-C ends Bevy with 130, and is no failure.
    if matches!(app.run(), AppExit::Error(code) if code.get() != 130) {
        outcome.fail(Failure::Platform(
            "the graphics adapter failed; update its driver, or try `--quality low`".to_owned(),
        ));
    }
    outcome.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
}

#[cfg(test)]
mod example {
    use crate as aeolus_window;
    include!("example.rs");

    #[test]
    fn plays_offscreen_to_its_end() {
        main();
    }
}
