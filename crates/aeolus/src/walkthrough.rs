//! `aeolus walkthrough`.

use crate::arguments::Walkthrough;
use crate::progress::Progress;
use crate::{Failed, shell, tell, whole_game};
use aeolus_level::{Game, OutputKind, Outputs, Problem};
use aeolus_playtest::{Options, Standstill};

/// For each level, before the first try.
const LEARNING_MINUTES: f64 = 10.0;

pub fn walkthrough(Walkthrough { path, import, seed, out }: &Walkthrough) -> Result<(), Failed> {
    let (game, mut prepared_levels) = (Game::open(path)?, Vec::new());
    let load = import.options();
    let output = Outputs::new(&game, &load, [path]).claim(out, OutputKind::Walkthrough)?;
    let problems = whole_game::examine(&game, &load, |prepared| prepared_levels.push(prepared));
    problems.iter().for_each(tell);
    Failed::if_errors(problems.iter().any(Problem::is_error))?;
    let mut options = Options::default();
    options.minutes = LEARNING_MINUTES * prepared_levels.len() as f64;
    options.seed = *seed;
    let mut progress = Progress::new("Looking for a way to win", "Searched");
    let won = aeolus_playtest::walkthrough(&prepared_levels, &options, move |share| progress.set(share))
        .map_err(|stop| Problem::error(path.display().to_string(), describe(&stop)))?;
    output.write(won.input.as_bytes())?;
    let (seconds, game, file) = (won.seconds.ceil(), shell::quote(path), shell::quote(out));
    tell(format_args!(
        "Won in {seconds} s. Deaths and falls: {}. Faults of the camera or of scripts: {}.",
        won.setbacks, won.faults
    ));
    tell(format_args!("Watch it with\n\n    aeolus play {game}{} --input {file}", import.flags()));
    Ok(())
}

fn describe(Standstill { level, feet, texts, .. }: &Standstill) -> String {
    let shown = if texts.is_empty() { String::new() } else { format!(", with `{}` on the screen", texts.join("; ")) };
    let fix = "give each objective a marker, and see what `aeolus playtest` cannot get to";
    format!(
        "no bot won the game: the best stopped in `{level}` at {:.1}, {:.1}, {:.1}{shown}; {fix}",
        feet.x, feet.y, feet.z
    )
}
