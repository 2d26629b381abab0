//! Playing online with no window, and `aeolus compare`.

use crate::arguments::{Compare, Network};
use crate::{Failed, settings, streams, tell};
use aeolus_level::{Game, LoadOptions, Preferences, Problem};
use aeolus_net::{Ending, MachineOptions, Online, Plan, Progress, Status, Version};
use aeolus_sim::{Event, Restart, Session, TICKS_PER_SECOND};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const FLUSH_EVERY: Duration = Duration::from_millis(500);
/// One who is catching up still answers this often.
const LONGEST_TURN: Duration = Duration::from_millis(20);
const REST: Duration = Duration::from_millis(3);
/// A host that has no end of its own begins again this long after a win or a loss.
const ENDING_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

/// Where the replays of online games are kept, if the system has a place for them.
pub fn replay_folder() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_dir().join("aeolus").join("replays"))
}

/// Plays in real time, until the session or the game ends.
pub fn run(
    plan: &Plan,
    session: &mut Session,
    (game, load): (&Game, &LoadOptions),
    network: &Network,
) -> Result<(), Problem> {
    let mut own = MachineOptions::new(Version::of(game, load, &session.sim().level()));
    own.name =
        network.name.clone().or_else(|| Some(Preferences::load(&settings::file()?).0.nickname)).unwrap_or_default();
    own.players = network.local();
    own.replay_folder = replay_folder();
    let mut online = plan.open(session, own, 0.0)?;
    let played = play(&mut online, session);
    if !online.is_host() && session.sim().ticks() > 0 {
        tell(format_args!(
            "It had to wait for the host on {} of {} ticks.",
            online.waited_ticks(),
            session.sim().ticks()
        ));
    }
    online.close(session).iter().for_each(tell);
    played
}

fn play(online: &mut Online, session: &mut Session) -> Result<(), Problem> {
    let (began, mut flushed, mut told_tenths, mut ended_ticks) = (Instant::now(), Instant::now(), 0, 0);
    loop {
        let turn = Instant::now();
        online.receive(began.elapsed().as_secs_f64());
        while turn.elapsed() < LONGEST_TURN
            && let Some(progress) = online.step(session, Vec::new)?
        {
            if let Progress::Ticked(events) = progress {
                events.iter().filter_map(Event::message).for_each(tell);
            }
            session.sim_mut().take_changes();
            ended_ticks = if session.sim().has_won().is_some() { ended_ticks + 1 } else { 0 };
            if ended_ticks == ENDING_TICKS && session.ticks_left().is_none() {
                online.restart(if session.sim().has_won() == Some(true) { Restart::Game } else { Restart::Checkpoint });
            }
        }
        online.send();
        online.take_notices().iter().for_each(tell);
        session.take_warnings().iter().for_each(tell);
        match online.status() {
            Status::Playing | Status::CatchingUp(_) if session.ticks_left() == Some(0) => return Ok(()),
            Status::Ended(Ending::Failed(reason)) => return Err(Problem::error("online", reason)),
            Status::Ended(ending) => {
                tell(format_args!("note: {ending}"));
                return Ok(());
            }
            Status::CatchingUp(share) if std::mem::replace(&mut told_tenths, (10.0 * share) as u32) != told_tenths => {
                tell(format_args!("Catching up: {told_tenths}0%"));
            }
            _ => {}
        }
        if flushed.elapsed() >= FLUSH_EVERY {
            session.flush()?;
            flushed = Instant::now();
        }
        std::thread::sleep(REST.saturating_sub(turn.elapsed()));
    }
}

pub fn compare(Compare { first, second }: &Compare) -> Result<(), Failed> {
    let (names, bytes) =
        ([first, second].map(|it| it.display().to_string()), [streams::read(first)?, streams::read(second)?]);
    let Some(difference) = aeolus_sim::first_difference([(&names[0], &bytes[0]), (&names[1], &bytes[1])])? else {
        _ = writeln!(std::io::stdout(), "They are the same on every tick that both hold the state of.");
        return Ok(());
    };
    let when = if difference.is_first { "first differ" } else { "already differ" };
    let names = aeolus_level::one_line(&difference.names.join(", "));
    _ = writeln!(std::io::stdout(), "They {when} at tick {}, in: {names}", difference.tick);
    Err(Failed(Vec::new()))
}
