//! Packets that are not as they were sent.

use crate::*;

#[test]
fn cut_repeated_stale_oversized_and_random_packets_change_nothing() {
    let (mut party, mut random, mut old) =
        (Party::of(3, &ring(), POOR), fastrand::Rng::with_seed(1), [const { Vec::new() }; 3]);
    party.network.borrow_mut().tamper = Box::new(move |from, packet| {
        let (mut flipped, mut noise) = (packet.clone(), vec![0; random.usize(..1500)]);
        flipped[random.usize(..packet.len())] ^= 1 << random.u8(..8);
        random.fill(&mut noise);
        let (cut, oversized) =
            (packet[..random.usize(..packet.len())].to_vec(), packet.repeat(2000 / packet.len() + 1));
        old[from].push(packet.clone());
        // The host's old packets may have been for another guest, whose connection has another key.
        let stale = if from == 0 { packet.clone() } else { old[from][random.usize(..old[from].len())].clone() };
        vec![cut, flipped, noise, oversized, stale, packet]
    });
    party.fight();
    party.run(30.0);
    for index in 1..3 {
        party.assert_in_step(index, 0);
        assert!(party.machines[index].online.waited_ticks() < 30 && !told(&party.machines[index]).contains("warning"));
    }
}

#[test]
fn forged_messages_crash_nobody_and_move_no_other_player() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let mut changes = vec![0; 1 + 3 * random.usize(1..12)];
        random.fill(&mut changes);
        forgery::survive(&changes);
    }
}
