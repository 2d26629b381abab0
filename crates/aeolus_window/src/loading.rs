//! Loads the level on another thread, behind a progress bar.

use crate::hud::Language;
use crate::platform::Canvas;
use crate::playing::Playing;
use crate::scenery::materials::MaterialCache;
use crate::scenery::textures;
use crate::schedule::Started;
use crate::view::ViewCamera;
use crate::{Outcome, Quality, WindowOptions, screenshot};
use aeolus_level::{Game, LoadOptions, Pixels, Problem};
use aeolus_show::Speakers;
use aeolus_sim::{Driver, PreparedLevel, Session, SessionOptions};
use bevy::prelude::*;
use bevy::winit::WINIT_WINDOWS;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use winit::window::Icon;

/// The share of the bar that reading files takes. The rest is collision shapes and mipmaps.
const READING_SHARE: f32 = 0.75;
const ICON_PIXELS: u32 = 128;

struct Loaded {
    prepared: PreparedLevel,
    images: Vec<textures::Prepared>,
    icon: Option<Icon>,
}

pub struct Loading {
    receiver: Receiver<Result<Loaded, Vec<Problem>>>,
    loaded: Option<Loaded>,
    /// The bits of an `f32` from 0 to 1.
    progress: Arc<AtomicU32>,
    session: SessionOptions,
    title: Option<String>,
    is_shipped: bool,
    is_online: bool,
}

/// Covers the picture until the game starts.
#[derive(Component)]
pub struct LoadingScreen;

#[derive(Component)]
pub struct Bar;

impl Loading {
    pub fn start(game: Game, mut options: LoadOptions, session: SessionOptions, window: &WindowOptions) -> Self {
        let progress = Arc::new(AtomicU32::new(0));
        let shared = progress.clone();
        let report = move |share: f32| shared.store(share.to_bits(), Ordering::Relaxed);
        let report_reading = report.clone();
        options.decode_textures = true;
        options.on_progress = Some(Arc::new(move |share| report_reading(share * READING_SHARE)));
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            sender.send(game.load_first_level(&options).map(|level| {
                let images = textures::prepare(&level);
                report(0.85);
                let prepared = PreparedLevel::new(level);
                report(1.0);
                Loaded { prepared, images, icon: game.icon().ok().and_then(window_icon) }
            }))
        });
        Self {
            receiver,
            loaded: None,
            progress,
            session,
            title: window.title.clone(),
            is_shipped: window.is_shipped,
            is_online: window.online.is_some(),
        }
    }

    /// Waits for the load to end, and returns its problems if it failed.
    pub fn failure_within(&mut self, patience: Duration) -> Option<Vec<Problem>> {
        if self.loaded.is_none() {
            match self.receiver.recv_timeout(patience) {
                Ok(Ok(loaded)) => self.loaded = Some(loaded),
                Ok(Err(problems)) => return Some(problems),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let message = "loading stopped unexpectedly; please report this, with the file";
                    return Some(vec![Problem::error("level", message)]);
                }
            }
        }
        None
    }
}

fn window_icon(icon: Pixels) -> Option<Icon> {
    Icon::from_rgba(icon.in_square(ICON_PIXELS).rgba, ICON_PIXELS, ICON_PIXELS).ok()
}

pub fn spawn_bar(language: Res<Language>, mut commands: Commands) {
    // The font that is there so early has no other letters.
    let word = Some(language.text("Loading")).filter(|it| it.is_ascii()).unwrap_or_default();
    let whole = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: vh(2),
        ..default()
    };
    commands.spawn((
        LoadingScreen,
        whole,
        GlobalZIndex(10),
        BackgroundColor(Color::srgb_u8(16, 22, 32)),
        children![
            (Text::new(word), TextFont { font_size: FontSize::Vh(4.0), ..default() }),
            (
                Node { width: percent(40), height: vh(1.2), ..default() },
                BackgroundColor(Color::srgb_u8(44, 54, 70)),
                children![(Bar, Node { width: percent(0), ..default() }, BackgroundColor(Color::WHITE))],
            ),
        ],
    ));
}

/// Moves the bar, and starts the game once the level is there.
pub fn poll(world: &mut World) {
    let outcome = world.resource::<Outcome>().clone();
    let Some(mut loading) = world.remove_non_send::<Loading>() else { return };
    let progress = f32::from_bits(loading.progress.load(Ordering::Relaxed));
    for mut bar in world.query_filtered::<&mut Node, With<Bar>>().iter_mut(world) {
        bar.width = percent(100.0 * progress);
    }
    if let Some(problems) = loading.failure_within(Duration::ZERO) {
        outcome.report(&problems);
        world.write_message(AppExit::Success);
        return;
    }
    let Some(Loaded { prepared, images, icon }) = loading.loaded.take() else { return world.insert_non_send(loading) };

    let level = prepared.level().clone();
    // Errors come as events of the first tick.
    outcome.report(level.problems.iter().filter(|problem| !problem.is_error()));
    world.resource_scope(|world, mut cache: Mut<MaterialCache>| {
        for image in images {
            cache.textures.add(image, &mut world.resource_mut());
        }
    });
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.title = loading.title.clone().unwrap_or_else(|| format!("{} - Aeolus", level.title));
    }
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
    let wants_picture = world.resource::<screenshot::ScreenshotPath>().0.is_some();
    let mut options = loading.session;
    if wants_picture && options.seconds.is_none() && !matches!(options.driver, Driver::Replay(..)) {
        options.seconds = Some(screenshot::USUAL_WAIT_S);
    }
    let (shake, players) = (options.shake, options.sim.players);
    match Session::new(prepared, options) {
        Ok(session) => {
            let is_unattended = world.resource::<Canvas>().is_offscreen || session.is_scripted();
            let fast_forwards = wants_picture && is_unattended && !loading.is_online;
            let is_heard = !fast_forwards && !world.resource::<Canvas>().is_offscreen;
            let speakers = is_heard.then(Speakers::of_system);
            if speakers.as_ref().is_some_and(|speakers| !speakers.is_connected()) {
                (outcome.reporter)(&"note: there is no sound device, so the game is silent and shows subtitles");
            }
            let camera = world.query_filtered::<Entity, With<ViewCamera>>().single(world).expect("one at the start");
            let mut playing = Playing::new(session, camera, speakers, shake, fast_forwards, outcome);
            playing.most_players = (players > 0).then_some(players);
            playing.show.set_lamp_budget(world.resource::<Quality>().lamp_budget());
            playing.awaits_online = loading.is_online;
            playing.is_shipped = loading.is_shipped;
            world.insert_non_send(playing);
            world.insert_resource(Started);
        }
        Err(problem) => {
            outcome.report([&problem]);
            world.write_message(AppExit::Success);
        }
    }
}
