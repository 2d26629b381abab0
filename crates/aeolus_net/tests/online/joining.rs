//! Coming into a game that has begun.

use crate::*;

#[test]
fn one_who_joins_after_twenty_minutes_catches_up_nearly_as_fast_as_a_replay() {
    let mut party = Party::of(2, &ring(), POOR);
    party.fight();
    party.run(1200.0);
    let (late, mut shares) = (party.join(&ring(), KEY, |_| {}), Vec::new());
    let replay_s = party.machines[0].ticks() as f64 / party.machines[late].most_ticks.unwrap() as f64 / 60.0;
    let joined_s = party.run_until(60.0, |it| {
        let status = it.machines[late].online.status();
        shares.extend(if let Status::CatchingUp(share) = status { Some(share) } else { None });
        status == Status::Playing
    });
    assert!(joined_s < 1.5 * replay_s, "{joined_s} against {replay_s}");
    assert!((0..10).all(|tenth| shares.iter().any(|it| (it * 10.0) as u8 == tenth)));
    party.machines[late].hands = restless(9);
    party.run(5.0);
    // The events hold what a script has added up in a variable of its own.
    party.assert_in_step(late, 0);
    assert!(
        ticks_of(&party.machines[late], "log").len() > 1200 && party.machines[0].session.sim().views().count() == 3
    );
    assert!(party.machines[1].online.waited_ticks() * 100 < party.machines[1].ticks());
}

#[test]
fn guests_go_on_from_the_hosts_saved_game_with_its_seed() {
    let scene =
        field().locator("Checkpoint_A_0", [200.0, 1.0, 9.0]).locator("Main", [0.0; 3]).with(json!({"script": "Main"}));
    let (game, folder) = (installed(&scene, &RING_FILES[1..]), tempfile::tempdir().unwrap());
    let sitting = |resumes: bool| {
        let (mut party, mut options, mut session) =
            (Party::new(&game, POOR, 4), HostOptions::new(2), SessionOptions::default());
        options.starts_with = Some(2);
        options.resumes = resumes;
        session.save = Some(folder.path().join("save.json"));
        session.sim.seed = 99;
        party.host(options, session, |_| {});
        party.join(&game, KEY, |_| {});
        party.machines[0].hands = holding(if resumes { Vec2::ZERO } else { Vec2::Y }, Vec2::ZERO);
        party.run(5.0);
        party.assert_in_step(1, 0);
        feet(&party.machines[1], 0).z
    };
    assert!(sitting(false) > 12.0);
    assert!((7.0..11.0).contains(&sitting(true)));
}
