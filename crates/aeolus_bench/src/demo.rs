//! The ticks of the demo's walkthrough, and the memory that an hour of it holds.

use crate::heap::Counter;
use crate::levels::{game, load};
use aeolus_show::{Show, Speakers};
use aeolus_sim::{Driver, Event, Input, PreparedLevel, Restart, Session, SessionOptions};
use glam::Vec2;
use std::time::Instant;

const ROUNDS: usize = 3;

fn session(input: String) -> Session {
    let mut options = SessionOptions::default();
    options.driver = Driver::InputFile("walkthrough.jsonl".to_owned(), input.into());
    Session::new(PreparedLevel::new(load(&game("demo"))), options).unwrap()
}

/// The microseconds of each tick up to the win, and `None` for one that loads a level.
fn ticks(input: &str) -> Vec<Option<f64>> {
    let (mut session, mut times) = (session(input.to_owned()), Vec::new());
    while session.sim().has_won() != Some(true) {
        let start = Instant::now();
        let events = session.tick(&Input::default()).unwrap();
        let loads = events.iter().any(|event| matches!(event, Event::Level { .. } | Event::Restore));
        times.push((!loads).then(|| start.elapsed().as_secs_f64() * 1e6));
        session.sim_mut().take_changes();
        assert!(times.len() < 900 * 60, "the walkthrough does not win; write it again with `aeolus walkthrough`");
    }
    times
}

/// The same controls again and again, from a restart, with figures, particles and sound.
fn hour(input: &str, period_s: usize) {
    let laps = 3600_usize.div_ceil(period_s);
    let later = |lap: usize| {
        input.lines().map(move |line| {
            let mut fields: serde_json::Value = serde_json::from_str(line).unwrap();
            fields["t"] = (fields["t"].as_f64().unwrap() + (lap * period_s) as f64).into();
            fields.to_string() + "\n"
        })
    };
    let (input, counter): (String, _) = ((0..laps).flat_map(later).collect(), Counter::start());
    let (mut session, (speakers, recording)) = (session(input.clone()), Speakers::recorded());
    let changes = session.sim_mut().take_changes();
    let mut show = Show::new(session.sim(), changes, Some(speakers));
    println!("\n| Minutes | Level reached | Most megabytes held |");
    for lap in 1..=laps {
        let mut most_mb: f64 = 0.0;
        for _ in 0..period_s * 60 {
            let events = session.tick(&Input::default()).unwrap();
            let changes = session.sim_mut().take_changes();
            show.apply_tick(session.sim(), changes, &events);
            show.advance(session.sim(), &[&session.sim().frame(1.0, Vec2::ZERO)], 1.0);
            drop((show.take_changes(), recording.take(800)));
            most_mb = most_mb.max(counter.megabytes());
        }
        println!("| {} | {} | {most_mb:.1} |", lap * period_s / 60, session.sim().level().name);
        session.restart(Restart::Game);
    }
}

pub fn run() {
    let input = std::fs::read_to_string(game("demo/walkthrough.jsonl")).unwrap();
    let faster = |best: Vec<Option<f64>>, new: Vec<Option<f64>>| {
        best.into_iter().zip(new).map(|(a, b)| Some(a?.min(b?))).collect()
    };
    let all = (0..ROUNDS).map(|_| ticks(&input)).reduce(faster).unwrap();
    let mut times: Vec<(f64, usize)> = all.iter().zip(1..).filter_map(|(time, tick)| Some(((*time)?, tick))).collect();
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mean = times.iter().map(|it| it.0).sum::<f64>() / times.len() as f64;
    println!(
        "| Seconds | Mean tick, µs | Worst | Ratio |\n| {} | {mean:.0} | {:.0} | {:.1} |",
        all.len() / 60,
        times[0].0,
        times[0].0 / mean
    );
    let slowest: Vec<String> = times[..12].iter().map(|(time, tick)| format!("{time:.0} on tick {tick}")).collect();
    println!("\nThe slowest: {}", slowest.join(", "));
    hour(&input, all.len() / 60 + 1);
}
