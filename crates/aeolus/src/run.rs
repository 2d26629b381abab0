//! `aeolus run`.

use crate::arguments::Run;
use crate::{Failed, tell};
use aeolus_level::Game;
use aeolus_sim::{Input, Session, Stage, TICKS_PER_SECOND};
use glam::Vec2;

pub fn run(arguments: &Run) -> Result<(), Failed> {
    let game = Game::open(&arguments.path)?;
    let mut options = arguments.session.options()?;
    options.trace_frames_per_second = arguments.fps;
    let level = game.load_first_level(&arguments.import.options())?;
    level.problems.iter().for_each(tell);
    let has_errors = level.has_errors();

    let simulate = || {
        let mut session = Session::new(Stage::new(level), options)?;
        while session.ticks_left().is_some_and(|left| left > 0) {
            session.tick(&Input::default())?;
            session.sim_mut().take_changes();
        }
        session.flush().map(|()| session)
    };
    let session = simulate().map_err(|error| arguments.session.trace_problem(&error))?;
    let seconds = session.sim().ticks() as f64 / f64::from(TICKS_PER_SECOND);
    let [x, y, z] = session.sim().frame(1.0, Vec2::ZERO).player.position.to_array();
    tell(format_args!("Simulated {seconds:.2} s. The player is at {x:.2}, {y:.2}, {z:.2}."));
    Failed::if_errors(has_errors)
}
