//! The `aeolus` command.

mod arguments;
mod check;
mod export;
mod new;
mod online;
mod pack;
#[cfg(feature = "window")]
mod play;
mod playtest;
mod progress;
mod run;
#[cfg(feature = "window")]
mod saves;
mod settings;
mod shell;
mod shipped;
mod streams;
mod summary;
#[cfg(feature = "window")]
mod supervisor;
mod translate;
mod walkthrough;
mod whole_game;

use aeolus_level::Problem;
use arguments::{Arguments, Command};
use clap::Parser;
use std::io::Write;
use std::process::ExitCode;

/// Why a command ends with status 1. Problems that were already shown are not in it.
struct Failed(Vec<Problem>);

impl From<Problem> for Failed {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Problem>> for Failed {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

impl Failed {
    /// Success, unless the game was found to have errors.
    fn if_errors(has_errors: bool) -> Result<(), Self> {
        if has_errors { Err(Self(Vec::new())) } else { Ok(()) }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that has been closed.
fn tell(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}

/// A program that was shipped with a game needs no command to play it.
fn arguments() -> (Arguments, Option<String>) {
    let mut words: Vec<_> = std::env::args_os().collect();
    let is_flag = |word: &str| word.starts_with("--") && !["--help", "--version"].contains(&word);
    let has_command = words.get(1).is_some_and(|word| !is_flag(&word.to_string_lossy()));
    let game = (!has_command).then(shipped::game).flatten();
    if game.is_some() {
        words.insert(1, "play".into());
    }
    (Arguments::parse_from(words), game)
}

fn main() -> ExitCode {
    let (Arguments { command }, shipped_game) = arguments();
    let outcome = match command {
        Command::New(arguments) => new::new(&arguments),
        Command::Pack(arguments) => pack::pack(&arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Playtest(arguments) => playtest::playtest(&arguments),
        Command::Walkthrough(arguments) => walkthrough::walkthrough(&arguments),
        Command::Compare(arguments) => online::compare(&arguments),
        Command::Translate(arguments) => translate::translate(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Settings(arguments) => settings::settings(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        #[cfg(feature = "window")]
        Command::Play(arguments) => match shipped_game {
            Some(game) if supervisor::journal().is_none() => {
                let is_watched = !arguments.picture.offscreen && arguments.picture.screenshot.is_none();
                return supervisor::supervise(&game, is_watched);
            }
            Some(game) if shipped::pack().is_none() => Err(shipped::missing_pack(&game).into()),
            _ => play::play(&arguments),
        },
        #[cfg(feature = "window")]
        Command::Preview(arguments) => play::preview(&arguments),
        #[cfg(not(feature = "window"))]
        Command::Play(_) | Command::Preview(_) => {
            let name = shipped_game.as_deref().unwrap_or("aeolus");
            tell(format_args!(
                "error: this `{name}` was built without a window; build it with its default features, or use `aeolus run`",
            ));
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failed(problems)) => {
            problems.iter().for_each(tell);
            ExitCode::FAILURE
        }
    }
}
