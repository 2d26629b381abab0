//! `aeolus run`.

use crate::arguments::Run;
use crate::{Failed, tell};
use aeolus_level::{Game, Problem};
use aeolus_sim::{Event, Input, Session, Stage, TICKS_PER_SECOND};
use glam::Vec2;

pub fn run(arguments: &Run) -> Result<(), Failed> {
    let game = Game::open(&arguments.path)?;
    let mut options = arguments.session.options()?;
    options.trace_frames_per_second = arguments.fps;
    let level = game.load_first_level(&arguments.import.options())?;
    // Errors come as events of the first tick.
    level.problems.iter().filter(|problem| !problem.is_error()).for_each(tell);

    let mut session = Session::new(Stage::new(level), options)?;
    session.take_warnings().iter().for_each(tell);
    while session.ticks_left().is_some_and(|left| left > 0) {
        session.tick(&Input::default())?.iter().filter_map(Event::message).for_each(tell);
        session.take_warnings().iter().for_each(tell);
        session.sim_mut().take_changes();
    }
    session.sim_mut().take_events().iter().filter_map(Event::message).for_each(tell);
    session.flush()?;
    let seconds = session.sim().ticks() as f64 / f64::from(TICKS_PER_SECOND);
    let [x, y, z] = session.sim().frame(1.0, Vec2::ZERO).player.position.to_array();
    tell(format_args!("Simulated {seconds:.2} s. The player is at {x:.2}, {y:.2}, {z:.2}."));
    Failed::if_errors(session.sim().problems().iter().any(Problem::is_error))
}
