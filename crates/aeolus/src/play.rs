//! `aeolus play` and `aeolus preview`.

use crate::arguments::{BuiltInGame, Import, Layer, Page, Picture, Play, Preview, Quality};
use crate::{Failed, saves, shipped, streams, supervisor, tell};
use aeolus_level::{Game, MemorySource, OutputKind, Outputs, Pack, Preferences, Problem, one_line};
use aeolus_playtest::{Finding, Report};
use aeolus_sim::SessionOptions;
use aeolus_window::{Failure, ToolOptions, WindowOptions};
use clap::ValueEnum;
use std::path::Path;
use std::process::Command;

const SAVE_SLOTS: usize = 5;

pub fn play(arguments: &Play) -> Result<(), Failed> {
    quiet_mesa();
    let path = arguments.path.clone().or_else(|| shipped::pack().filter(|_| arguments.game.is_none()));
    let own = arguments.game.unwrap_or(BuiltInGame::Demo);
    let (game, mut window) =
        (path.as_deref().map_or_else(|| Ok(built_in(own)), Game::open)?, window(&arguments.picture));
    let is_packed = path.as_deref().is_some_and(Pack::is_at);
    // The players of a shipped game get no tools.
    if !is_packed || arguments.picture.layers.is_some() {
        window.tools = Some(tools(&arguments.picture, path.as_deref())?);
    }
    if path.as_deref().is_some_and(shipped::is_exported) {
        window.title = game.identity().title.as_deref().map(one_line).or_else(shipped::game);
    }
    window.is_shipped = window.tools.is_none();
    let is_whole_game = is_packed || path.as_ref().is_none_or(|path| path.is_dir());
    let is_for_real = is_whole_game && arguments.picture.screenshot.is_none() && !arguments.session.is_staged();
    let usual_page = if is_for_real && !arguments.session.resumes { Page::Title } else { Page::None };
    window.menu = first_page(arguments.menu.unwrap_or(usual_page));
    let load = arguments.import.options();
    let mut outputs =
        Outputs::new(&game, &load, arguments.session.inputs().chain(&path).chain(&window.preferences_file));
    let mut session = arguments.session.options(&mut outputs)?;
    claim_screenshot(&arguments.picture, &mut outputs)?;
    window.online = arguments.session.plan(&mut outputs, false)?;
    window.nickname = arguments.session.network.name.clone();
    window.replay_folder = crate::online::replay_folder();
    if session.save.is_none() && (is_for_real || arguments.session.resumes) {
        session.save = saves::file(&game, path.as_deref());
        session.save_slots = SAVE_SLOTS;
    }
    window.language = session.language.clone();
    let setting = || Preferences::load(window.preferences_file.as_ref()?).0.language;
    session.language = session.language.or_else(setting).or_else(|| Some(aeolus_window::system_language()));
    let others = BuiltInGame::value_variants().iter().filter(|&&it| it != own && path.is_none() && is_for_real);
    window.other_games = others.map(|it| format!("{it:?}")).collect();
    session.journal = supervisor::journal().inspect(|_| supervisor::end_with_the_first());
    show(game, &arguments.import, session, &window)?;
    window.chosen_game.get().map_or(Ok(()), |&index| play_instead(&window.other_games[index]))
}

fn built_in(game: BuiltInGame) -> Game {
    Game::from_source(MemorySource::from_iter(match game {
        BuiltInGame::Demo => aeolus_demo::FILES.to_vec(),
        BuiltInGame::Adventure => aeolus_games::adventure(),
        BuiltInGame::Arena => aeolus_games::arena(),
    }))
}

/// A program can open its window only once, so another takes over.
fn play_instead(game: &str) -> Result<(), Failed> {
    let run = |program| Command::new(program).args(std::env::args_os().skip(1)).args(["--game", game]).status();
    let fault =
        |error| Problem::error("aeolus", format!("it cannot start again ({error}); run `aeolus play --game {game}`"));
    Failed::if_errors(!std::env::current_exe().and_then(run).map_err(fault)?.success())
}

pub fn preview(arguments: &Preview) -> Result<(), Failed> {
    quiet_mesa();
    let (game, mut window) = (Game::open(&arguments.path)?, window(&arguments.picture));
    let tools = window.tools.insert(tools(&arguments.picture, Some(&arguments.path))?);
    tools.is_preview = true;
    tools.eye = arguments.from;
    tools.focus = arguments.at;
    tools.camera = arguments.camera.clone();
    let load = arguments.import.options();
    claim_screenshot(&arguments.picture, &mut Outputs::new(&game, &load, [&arguments.path]))?;
    let mut session = SessionOptions::default();
    session.seconds = arguments.seconds.or(arguments.picture.screenshot.as_ref().map(|_| 0.0));
    show(game, &arguments.import, session, &window)
}

fn claim_screenshot(picture: &Picture, outputs: &mut Outputs) -> Result<(), Problem> {
    picture.screenshot.iter().try_for_each(|path| outputs.claim(path, OutputKind::Screenshot).map(drop))
}

fn show(game: Game, import: &Import, mut session: SessionOptions, window: &WindowOptions) -> Result<(), Failed> {
    let mut load = import.options();
    load.write_material_files = true;
    session.reloads = true;
    aeolus_window::play(game, load, session, window, |line| tell(line)).map_err(|failure| {
        if let Failure::Platform(advice) = failure {
            tell(format_args!("error: {advice}"));
            if supervisor::journal().is_some() {
                std::process::exit(supervisor::MACHINE_FAILED);
            }
        }
        Failed(Vec::new())
    })
}

fn window(picture: &Picture) -> WindowOptions {
    let mut window = WindowOptions::default();
    window.size = picture.size;
    window.screenshot = picture.screenshot.clone();
    window.offscreen = picture.offscreen;
    window.preferences_file = crate::settings::file();
    window.quality = picture.quality.map(|quality| match quality {
        Quality::Low => aeolus_window::Quality::Low,
        Quality::High => aeolus_window::Quality::High,
    });
    window
}

fn tools(picture: &Picture, game: Option<&Path>) -> Result<ToolOptions, Problem> {
    let mut tools = ToolOptions::default();
    let is_chosen =
        |chosen: &[Layer], name: &str| chosen.iter().any(|it| *it == Layer::All || format!("{it:?}") == name);
    let all = aeolus_window::Layer::ALL.into_iter();
    tools.layers = picture.layers.as_ref().map(|chosen| all.filter(|layer| is_chosen(chosen, layer.name())).collect());
    let usual = game.into_iter().chain([Path::new("")]).map(|folder| folder.join("playtest/report.json"));
    let usual = usual.filter(|report| report.symlink_metadata().is_ok_and(|it| it.is_file()));
    tools.findings = match &picture.report {
        Some(report) => findings(report)?,
        None => usual.map(|report| findings(&report)).find_map(Result::ok).unwrap_or_default(),
    };
    Ok(tools)
}

fn findings(report: &Path) -> Result<Vec<Finding>, Problem> {
    let file = if report.is_dir() { report.join("report.json") } else { report.to_owned() };
    let report = Report::from_json(&streams::read(&file)?);
    Ok(report.map_err(|fault| Problem::error(file.display().to_string(), fault))?.findings)
}

fn first_page(page: Page) -> Option<aeolus_window::Page> {
    use aeolus_window::Page as Shown;
    Some(match page {
        Page::None => return None,
        Page::Title => Shown::Title,
        Page::Pause => Shown::Pause,
        Page::Won => Shown::Won,
        Page::Lost => Shown::Lost,
        Page::Settings => Shown::Settings,
        Page::Controls => Shown::Controls,
        Page::Bindings => Shown::Bindings,
        Page::Sound => Shown::Sound,
        Page::Display => Shown::Display,
        Page::Accessibility => Shown::Accessibility,
        Page::Journal => Shown::Journal,
        Page::Online => Shown::Online,
    })
}

/// Outside a desktop session, Mesa's adapter picker prints errors about Wayland that mean nothing.
#[expect(unsafe_code)]
fn quiet_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
