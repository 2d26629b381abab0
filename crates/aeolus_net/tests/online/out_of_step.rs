//! A machine whose game is made to differ.

use crate::*;
use aeolus_sim::first_difference;

/// Returns the first tick that differs.
fn lose_the_crate(machine: &mut Machine) -> u64 {
    let sim = machine.session.sim_mut();
    sim.destroy(sim.find("Crate").unwrap());
    sim.ticks() + 1
}

#[test]
fn a_guests_difference_is_noticed_named_and_mended() {
    let (folder, mut party) = (tempfile::tempdir().unwrap(), Party::new(&ring(), POOR, 7));
    party.begin(3, |it| it.replay_folder = Some(folder.path().into()));
    party.fight();
    party.run(10.0);
    let tick = lose_the_crate(&mut party.machines[1]);
    party.run_until(1.0, |it| it.machines[..2].iter().all(|it| told(it).contains("differs from the host's at tick")));
    let files = std::fs::read_dir(folder.path()).unwrap().map(|it| std::fs::read(it.unwrap().path()).unwrap());
    let [ours, theirs] = &files.collect::<Vec<_>>()[..] else { panic!("both keep their replay") };
    let difference = first_difference([("ours", ours), ("theirs", theirs)]).unwrap().unwrap();
    assert!(
        difference.tick == tick && difference.is_first && difference.names.contains(&"Crate".to_owned()),
        "{difference:?}"
    );
    party.run(5.0);
    party.assert_in_step(1, tick + 120);
    party.assert_in_step(2, 0);
    assert!(party.machines[1].session.sim().find("Crate").is_some());
}

#[test]
fn a_host_that_has_gone_wrong_mends_itself() {
    let mut party = Party::of(3, &ring(), POOR);
    party.fight();
    party.run(5.0);
    let tick = lose_the_crate(&mut party.machines[0]);
    party.run(12.0);
    assert!(told(&party.machines[0]).contains("it is this machine's game that differs"));
    (1..3).for_each(|index| party.assert_in_step(index, tick + 400));
}

#[test]
fn a_guest_that_keeps_differing_gives_up_and_the_rest_play_on() {
    let mut party = Party::of(3, &ring(), POOR);
    for _ in 0..4 {
        lose_the_crate(&mut party.machines[1]);
        party.run(4.0);
    }
    assert!(party.machines[1].failure().contains("still differs"));
    party.assert_in_step(2, 0);
}
