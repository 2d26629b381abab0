//! A machine that sends nonsense, with the checksums mended so that it gets to the decoder.

use crate::games::ring;
use crate::network::{Conditions, KEY};
use crate::party::{Installed, Party};
use aeolus_sim::PlayerId;
use glam::Vec2;

thread_local!(static RING: Installed = ring());

/// The first byte picks the host or a guest. Each three after it are how many of its packets go by untouched, and where and how
/// the next is changed. Nobody may crash, and a guest may neither upset the others nor move their players.
pub fn survive(changes: &[u8]) {
    let Some((first, changes)) = changes.split_first() else { return };
    let (forger, mut party) = (usize::from(first % 2 * 2), RING.with(|it| Party::of(2, it, Conditions::default())));
    let (mut changes, mut passed) = (changes.as_chunks::<3>().0.to_vec(), 0);
    party.network.borrow_mut().tamper = Box::new(move |from, mut packet| {
        passed += u32::from(from == forger);
        while let Some([_, place, bits]) = changes.pop_if(|it| from == forger && passed > u32::from(it[0] % 16)) {
            let length = packet.len() - 4;
            packet[usize::from(place) % length] ^= bits;
            let sum = crc32fast::hash(&packet[..length]);
            packet[length..].copy_from_slice(&sum.to_le_bytes());
            passed = 1;
        }
        vec![packet]
    });
    let late = party.join(&party.game.clone(), KEY, |_| {});
    party.machines[late].hands = crate::party::restless(0);
    party.machines[late].draws = true;
    party.run(1.5);
    if forger != 0 {
        party.assert_in_step(1, 0);
        for view in [0, 1].map(|seat| party.machines[0].session.sim().view(PlayerId(seat)).unwrap()) {
            let feet = view.frame(None, 1.0, Vec2::ZERO).player.position;
            assert!(feet.abs().abs_diff_eq([4.0, 0.0, 4.0].into(), 0.01), "{feet}");
        }
    }
}
