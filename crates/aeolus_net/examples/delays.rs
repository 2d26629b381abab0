//! Measures the arena between four machines on a simulated network, at several delays.

#[path = "../tests/online/network.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod network;
#[path = "../tests/online/party.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod party;

use aeolus_level::Game;
use aeolus_net::Status;
use aeolus_sim::{Driver, Input, Session, SessionOptions};
use network::{Conditions, KEY};
use party::{Installed, Party};
use std::time::Instant;

const PLAYED_S: f64 = 120.0;

fn main() {
    let game = Installed::new(&Game::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/arena").as_ref()).unwrap());
    println!(
        "| Round trip, ms | kB/s up, down | Frames that wait | Frames corrected by over 1 cm | Median, 99th of those, cm | Join, s | Replay, s |"
    );
    for round_trip_s in [0.0, 0.08, 0.15, 0.3] {
        let conditions = Conditions {
            round_trip_s,
            jitter_s: round_trip_s / 5.0,
            loss: if round_trip_s > 0.0 { 0.05 } else { 0.0 },
        };
        let mut party = Party::of(4, &game, conditions);
        party.fight();
        party.machines[1].draws = true;
        let (mut corrections_m, mut frames) = (Vec::new(), 0.0);
        while party.now_s < PLAYED_S {
            if party.step() == Some(1) {
                frames += 1.0;
                corrections_m.extend(Some(party.machines[1].online.correction_m()).filter(|&it| it > 0.01));
            }
        }
        corrections_m.sort_by(f32::total_cmp);
        let [median, worst] =
            [50, 99].map(|percent| 100.0 * corrections_m.get(corrections_m.len() * percent / 100).unwrap_or(&0.0));
        let [up, down] = party.network.borrow().sent_bytes[&1].map(|bytes| bytes as f64 / PLAYED_S / 1e3);
        let waited = party.machines.iter().map(|it| it.online.waited_ticks()).sum::<u64>() as f64 / 3.0;
        let (replay_s, join_s) = (replay_s(&party), join_s(&mut party));
        println!(
            "| {:.0} | {up:.1}, {down:.1} | {:.2}% | {:.1}% | {median:.0}, {worst:.0} | {join_s:.1} | {replay_s:.1} |",
            1e3 * round_trip_s,
            100.0 * waited / frames,
            100.0 * corrections_m.len() as f64 / frames,
        );
    }
}

fn replay_s(party: &Party) -> f64 {
    let (began, mut options) = (Instant::now(), SessionOptions::default());
    options.driver = Driver::Replay("replay".to_owned(), party.machines[0].session.replay(&[]).unwrap());
    let mut session = Session::new(party.game.prepared.clone(), options).unwrap();
    while session.ticks_left() != Some(0) {
        session.tick(&Input::default()).unwrap();
        session.sim_mut().take_changes();
    }
    began.elapsed().as_secs_f64()
}

/// On the simulated clock, with as much done in each frame as this computer does in one.
fn join_s(party: &mut Party) -> f64 {
    let late = party.join(&party.game.clone(), KEY, |_| {});
    party.machines[late].most_ticks = None;
    party.run_until(PLAYED_S, |it| it.machines[late].online.status() == Status::Playing)
}
