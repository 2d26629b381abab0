//! `aeolus run`.

use crate::arguments::Run;
use crate::progress::Progress;
use crate::{Failed, online, settings, tell, whole_game};
use aeolus_level::{Game, Outputs, Preferences, Problem};
use aeolus_sim::{Event, Input, PreparedLevel, Session, TICKS_PER_SECOND};
use glam::Vec2;
use std::time::{Duration, Instant};

/// The most of the recording that is lost if the program is killed.
const FLUSH_EVERY: Duration = Duration::from_millis(100);

pub fn run(arguments: &Run) -> Result<(), Failed> {
    let (game, load) = (Game::open(&arguments.path)?, arguments.import.options());
    let level = game.load_first_level(&load)?;
    let mut outputs = Outputs::new(&game, &load, arguments.session.inputs().chain([&arguments.path]));
    let mut options = arguments.session.options(&mut outputs)?;
    let plan = arguments.session.plan(&mut outputs, true)?;
    options.trace_frames_per_second = arguments.fps;
    options.trace_joints = arguments.joints.then(|| Box::new(aeolus_show::DrawnJoints::default()) as _);
    options.language = options.language.or_else(|| Preferences::load(&settings::file()?).0.language);
    arguments
        .session
        .language
        .as_ref()
        .and_then(|code| whole_game::missing_language(&level, code))
        .inspect(|it| tell(it));
    // Errors come as events of the first tick.
    level.problems.iter().filter(|problem| !problem.is_error()).for_each(tell);

    let mut session = Session::new(PreparedLevel::new(level), options)?;
    session.take_warnings().iter().for_each(tell);
    let played = match plan {
        Some(plan) => online::run(&plan, &mut session, (&game, &load), &arguments.session.network),
        None => play(&mut session, arguments.session.trace.as_deref() != Some("-".as_ref())),
    };
    session.sim_mut().take_events().iter().filter_map(Event::message).for_each(tell);
    // What was recorded is kept, also if the trace could not be written.
    let flushed = session.flush();
    played.and(flushed)?;
    let seconds = session.sim().ticks() as f64 / f64::from(TICKS_PER_SECOND);
    let [x, y, z] = session.sim().frame(1.0, Vec2::ZERO).player.position.to_array();
    tell(format_args!("Simulated {seconds:.2} s. The player is at {x:.2}, {y:.2}, {z:.2}."));
    Failed::if_errors(session.sim().problems().iter().any(Problem::is_error))
}

/// A trace on standard output leaves no room for a bar.
fn play(session: &mut Session, shows_progress: bool) -> Result<(), Problem> {
    let (mut flushed_at, mut progress) = (Instant::now(), None::<Progress>);
    while let Some(left) = session.ticks_left().filter(|&left| left > 0) {
        let events = session.tick(&Input::default())?;
        let warnings = session.take_warnings();
        let messages = events.iter().filter_map(Event::message).map(|it| it.to_string());
        for message in messages.chain(warnings.iter().map(Problem::to_string)) {
            match &progress {
                Some(progress) => progress.tell(message),
                None => tell(message),
            }
        }
        session.sim_mut().take_changes();
        if flushed_at.elapsed() >= FLUSH_EVERY {
            session.flush()?;
            flushed_at = Instant::now();
            if shows_progress {
                let done = session.sim().ticks() as f32;
                progress.get_or_insert_with(|| Progress::bar("Playing")).set(done / (done + left as f32));
            }
        }
    }
    Ok(())
}
