//! A game that goes on through delay, loss, stalls and departures.

use crate::*;
use aeolus_sim::{Driver, Restart, Session};

#[test]
fn four_machines_fight_for_ten_minutes_on_a_poor_line() {
    let mut party = Party::of(4, &ring(), POOR);
    party.fight();
    party.run(600.0);
    assert!(party.machines[0].ticks() >= 35_990 && ticks_of(&party.machines[0], "death").len() > 20);
    assert_eq!(ticks_of(&party.machines[0], "error"), [0; 0]);
    for index in 1..4 {
        party.assert_in_step(index, 0);
        let guest = &party.machines[index];
        assert!(guest.online.waited_ticks() * 100 < guest.ticks(), "{}", guest.online.waited_ticks());
        assert!(!told(guest).contains("warning"));
    }
    assert_within_the_share(&party);
}

#[track_caller]
fn assert_within_the_share(party: &Party) {
    let network = party.network.borrow();
    let rates: Vec<f64> = network.sent_bytes.values().flatten().map(|&bytes| bytes as f64 / party.now_s).collect();
    assert!(rates.iter().all(|&it| it < 10_000.0) && network.largest_bytes <= 1200, "{rates:?}");
}

#[test]
fn eight_machines_keep_within_their_share_and_a_ninth_is_refused() {
    let mut party = Party::of(8, &ring(), POOR);
    party.fight();
    party.run(10.0);
    let ninth = party.join(&ring(), KEY, |_| {});
    party.run(10.0);
    (1..8).for_each(|index| party.assert_in_step(index, 0));
    assert!(party.machines[ninth].failure().contains("full"));
    assert_within_the_share(&party);
}

#[test]
fn players_at_one_screen_mix_with_those_online_and_a_host_may_have_none() {
    let (mut party, mut options) = (Party::new(&ring(), POOR, 2), HostOptions::new(8));
    options.starts_with = Some(5);
    party.host(options, SessionOptions::default(), |it| it.players = 0);
    for players in [2, 3] {
        party.join(&ring(), KEY, |it| it.players = players);
        party.run(1.5);
    }
    party.machines[2].hands = holding(Vec2::Y, Vec2::ZERO);
    let before: Vec<Vec3> = (0..5).map(|seat| feet(&party.machines[0], seat)).collect();
    party.run(2.0);
    assert_eq!(party.machines[2].online.seats(), [2, 3, 4].map(PlayerId));
    let moved: Vec<bool> = (0..5).map(|seat| feet(&party.machines[0], seat).distance(before[seat]) > 0.5).collect();
    assert_eq!(moved, [false, false, true, true, true]);
    (1..3).for_each(|index| party.assert_in_step(index, 0));
}

#[test]
fn a_stalled_machine_holds_nobody_up_and_its_player_stands_until_it_is_back() {
    let mut party = Party::of(3, &installed(&field(), &[]), POOR);
    party.machines[1].hands = holding(Vec2::Y, Vec2::ZERO);
    party.run(5.0);
    let (ticks, waited) = (party.machines[2].ticks(), party.machines[2].online.waited_ticks());
    party.machines[1].due_s += 5.0;
    party.run(1.0);
    let stood = feet(&party.machines[0], 1);
    party.run(3.9);
    assert!(party.machines[2].ticks() >= ticks + 288 && party.machines[2].online.waited_ticks() < waited + 6);
    assert!(feet(&party.machines[0], 1).distance(stood) < 0.01);
    party.run(2.0);
    assert!(feet(&party.machines[0], 1).distance(stood) > 4.0);
    party.assert_in_step(1, 0);
}

#[test]
fn a_slow_machine_holds_nobody_up_and_loses_no_press() {
    let mut party = Party::of(3, &installed(&field(), &[]), POOR);
    party.machines[1].frame_s = 0.25;
    for _ in 0..10 {
        party.machines[1].hands = tapping(Buttons::JUMP);
        party.run(2.0);
    }
    assert_eq!(ticks_of(&party.machines[2], "jump").len(), 10);
    assert!(party.machines[2].ticks() > 1190 && party.machines[2].online.waited_ticks() < 12);
    party.assert_in_step(1, 0);
}

#[test]
fn a_killed_machines_player_leaves_on_one_tick_everywhere_and_may_come_back() {
    let mut party = Party::of(4, &ring(), POOR);
    party.fight();
    party.run(5.0);
    party.machines[2].due_s = f64::MAX;
    party.run(10.0);
    let left = ticks_of(&party.machines[0], "quit");
    assert!(left.len() == 1 && party.machines[3].ticks() > 880, "{left:?}");
    assert!(told(&party.machines[1]).contains("Player 3 no longer answers"));
    let back = party.join(&ring(), KEY, |_| {});
    party.run(4.0);
    assert_eq!(party.machines[back].online.seats(), [PlayerId(2)]);
    for index in [1, 3, back] {
        party.assert_in_step(index, 0);
        assert_eq!(ticks_of(&party.machines[index], "quit"), left);
    }
}

#[test]
fn when_the_host_leaves_everyone_is_told_and_keeps_a_replay_of_the_same_game() {
    let (folder, mut party) = (tempfile::tempdir().unwrap(), Party::new(&ring(), POOR, 3));
    party.begin(3, |it| it.replay_folder = Some(folder.path().into()));
    party.fight();
    party.run(8.0);
    let host = &mut party.machines[0];
    host.online.leave(&host.session);
    let sum = host.session.sim().checksum();
    party.run(2.0);
    for (guest, number) in party.machines[1..].iter_mut().zip(2..) {
        assert_eq!(guest.online.status(), Status::Ended(Ending::HostLeft));
        guest.online.leave(&guest.session);
        let mut options = SessionOptions::default();
        let file = folder.path().join(format!("last-game-player-{number}.replay"));
        options.driver = Driver::Replay("replay".to_owned(), std::fs::read(file).unwrap());
        let mut replayed = Session::new(party.game.prepared.clone(), options).unwrap();
        while replayed.ticks_left() != Some(0) {
            replayed.tick(&Input::default()).unwrap();
        }
        assert_eq!((replayed.sim().checksum(), replayed.take_warnings()), (sum, vec![]));
    }
}

#[test]
fn a_host_that_vanishes_or_never_answers_ends_the_wait_with_a_message() {
    let mut party = Party::of(2, &ring(), POOR);
    party.machines[0].due_s = f64::MAX;
    party.run(1.0);
    party.join(&ring(), KEY, |_| {});
    party.run(16.0);
    assert!(party.machines[1].failure().contains("the host no longer answers"));
    assert!(party.machines[2].failure().contains("the host does not answer"));
}

#[test]
fn a_host_that_stalls_loses_nobody() {
    let mut party = Party::of(3, &ring(), POOR);
    party.fight();
    party.run(3.0);
    party.machines[0].due_s += 5.0;
    party.run(15.0);
    (1..3).for_each(|index| party.assert_in_step(index, 0));
    party.machines[1].hands = tapping(Buttons::empty());
    party.run(1.0);
    assert!(ticks_of(&party.machines[0], "quit").is_empty());
}

#[test]
fn the_delay_follows_the_line_up_and_down() {
    let mut party = Party::of(2, &installed(&field(), &[]), Conditions::default());
    let delays_s = [0.02, 0.3, 0.02].map(|round_trip_s| {
        party.network.borrow_mut().conditions.round_trip_s = round_trip_s;
        party.run(45.0);
        let jumps = ticks_of(&party.machines[1], "jump").len();
        let last = |it: &Machine| it.events.values().next_back().is_some_and(|it| !it.is_empty());
        party.machines[1].hands = tapping(Buttons::JUMP);
        party.run_until(2.0, |it| last(&it.machines[1]) || ticks_of(&it.machines[1], "jump").len() > jumps)
            - round_trip_s
    });
    assert!(delays_s.iter().all(|beyond_s| (0.0..0.13).contains(beyond_s)), "{delays_s:?}");
}

#[test]
fn a_restart_and_a_change_of_level_reach_everyone() {
    let exit = field().locator("Trigger_Exit_0", [0.0, 1.0, 9.0]).with(json!({"level": "second"})).scaled([3.0; 3]);
    let second = ring_scene().gltf();
    let files = [("game.xml", "<game><level>ring</level></game>"), ("levels/second.gltf", &second), RING_FILES[1]];
    let mut party = Party::of(2, &installed(&exit, &files), POOR);
    party.machines[1].hands = holding(Vec2::Y, Vec2::ZERO);
    party.run(6.0);
    party.machines[1].hands = restless(1);
    let late = party.join(&party.game.clone(), KEY, |_| {});
    party.run(3.0);
    assert!(party.machines.iter().all(|it| it.session.sim().level().name == "second"));
    party.machines[1].hands = tapping(Buttons::empty());
    party.machines[0].online.restart(Restart::Game);
    party.run(1.5);
    assert!(party.machines.iter().all(|it| it.session.sim().level().name == "ring"));
    [1, late].into_iter().for_each(|index| party.assert_in_step(index, 0));
}
