//! Runs the bots on threads, in rounds.
//!
//! In a round a bot knows what it has seen itself, and what the others saw up to two rounds before. That is the same
//! however the bots are spread over threads, and no thread waits for the others to finish the round just gone.

use crate::Options;
use crate::bot::{Bot, Lead};
use crate::finding::{Finding, Symptom};
use crate::knowledge::{Fact, Knowledge};
use crate::level_info::LevelInfo;
use aeolus_sim::TICKS_PER_SECOND;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

const ROUND_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;
const MOST_BOTS_A_LEVEL: usize = 64;

/// What one bot has to tell after a round.
struct RoundReport {
    bot: usize,
    facts: Vec<Fact>,
    findings: Vec<(Symptom, Finding)>,
    leads: Vec<Lead>,
}

/// Who plays what, and for how long.
#[derive(Clone, Copy)]
struct Roster {
    bots_a_level: usize,
    ticks_a_bot: u64,
    seed: u32,
}

/// What was learnt and found on one level.
#[derive(Default)]
pub struct Outcome {
    pub knowledge: Knowledge,
    pub findings: Vec<(Symptom, Finding)>,
    pub leads: Vec<Lead>,
}

/// How many bots there were, and each level's outcome.
pub fn play(infos: &[LevelInfo], options: &Options, mut on_progress: impl FnMut(f32)) -> (usize, Vec<Outcome>) {
    let minutes = options.minutes / infos.len().max(1) as f64;
    // More bots use more cores, and fewer get further.
    let bots_a_level = (2 * (0.75 * minutes.sqrt()).ceil() as usize).clamp(2, MOST_BOTS_A_LEVEL);
    let ticks_a_bot = (minutes * 60.0 * f64::from(TICKS_PER_SECOND) / bots_a_level as f64).ceil() as u64;
    let roster = Roster { bots_a_level, ticks_a_bot, seed: options.seed };
    let bots = bots_a_level * infos.len();
    let rounds = ticks_a_bot.div_ceil(ROUND_TICKS);
    let threads =
        options.threads.or(std::thread::available_parallelism().ok().map(Into::into)).unwrap_or(1).min(bots).max(1);
    let mut outcomes: Vec<Outcome> = infos.iter().map(|_| Default::default()).collect();
    std::thread::scope(|scope| {
        let start_thread = |thread: usize| {
            let ((orders, inbox), (outbox, reports)) = (channel(), channel());
            scope.spawn(move || work(infos, roster, (thread..bots).step_by(threads), &inbox, &outbox));
            (orders, reports)
        };
        let lines: Vec<_> = (0..threads).map(start_thread).collect();
        let order = |heard: Arc<Vec<RoundReport>>| lines.iter().for_each(|(orders, _)| _ = orders.send(heard.clone()));
        (0..rounds.min(2)).for_each(|_| order(Arc::default()));
        for round in 0..rounds {
            // A thread that has panicked sends nothing, and the scope passes its panic on.
            let Ok(told) = lines.iter().map(|(_, reports)| reports.recv()).collect::<Result<Vec<_>, _>>() else {
                return;
            };
            let mut told: Vec<RoundReport> = told.into_iter().flatten().collect();
            told.sort_by_key(|report| report.bot);
            for report in &mut told {
                let Outcome { knowledge, findings, leads } = &mut outcomes[report.bot / bots_a_level];
                report.facts.iter().for_each(|fact| _ = knowledge.hear(fact));
                findings.append(&mut report.findings);
                leads.append(&mut report.leads);
            }
            if round + 2 < rounds {
                order(Arc::new(told));
            }
            on_progress((round + 1) as f32 / rounds as f32);
        }
    });
    (bots, outcomes)
}

fn work(
    infos: &[LevelInfo],
    Roster { bots_a_level, ticks_a_bot, seed }: Roster,
    numbers: impl Iterator<Item = usize>,
    inbox: &Receiver<Arc<Vec<RoundReport>>>,
    outbox: &Sender<Vec<RoundReport>>,
) {
    let new =
        |number: usize| (number, Bot::new(&infos[number / bots_a_level], number % bots_a_level, bots_a_level, seed));
    let mut bots: Vec<(usize, Bot)> = numbers.map(new).collect();
    for (done, heard) in (0..ticks_a_bot).step_by(ROUND_TICKS as usize).zip(inbox) {
        let play = |(number, bot): &mut (usize, Bot)| {
            let mates = heard.iter().filter(|it| it.bot != *number && it.bot / bots_a_level == *number / bots_a_level);
            mates.flat_map(|it| &it.facts).for_each(|fact| _ = bot.knowledge.hear(fact));
            bot.play(ROUND_TICKS.min(ticks_a_bot - done), done as f32 / ticks_a_bot as f32);
            if done + ROUND_TICKS >= ticks_a_bot {
                bot.take_stock();
            }
            RoundReport {
                bot: *number,
                facts: std::mem::take(&mut bot.knowledge.news),
                findings: std::mem::take(&mut bot.findings),
                leads: std::mem::take(&mut bot.leads.new),
            }
        };
        _ = outbox.send(bots.iter_mut().map(play).collect());
    }
}
