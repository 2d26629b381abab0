//! Who is refused, and what they are told.

use crate::*;
use aeolus_net::Invitation;

#[test]
fn another_version_or_a_wrong_key_is_refused_by_name_and_the_game_does_not_notice() {
    let [game, script] = RING_FILES;
    let renamed = game.1.replace("Ring", "Rink");
    let cases = [
        (ring(), [8; 16], "the invitation is not this game's"),
        (installed(&ring_scene(), &[(game.0, &renamed), script]), KEY, "another game, `Ring`"),
        (installed(&ring_scene(), &[game, (script.0, "print(1)")]), KEY, "the script `main`"),
        (installed(&ring_scene().block("Box", [2.0; 3], [1.0; 3]), &RING_FILES), KEY, "the level `ring`"),
        (installed(&ring_scene(), &[(game.0, &game.1.replace("Gun", "Fists")), script]), KEY, "the level `ring`"),
    ];
    // With no jitter, so that both games get the same inputs.
    let [mut party, mut undisturbed] = [(); 2].map(|()| Party::of(2, &ring(), Conditions::default()));
    let news = told(&party.machines[0]);
    for (game, key, reason) in cases {
        let index = party.join(&game, key, |_| {});
        party.run(2.0);
        assert!(party.machines[index].failure().contains(reason), "{reason}: {}", party.machines[index].failure());
    }
    undisturbed.run(9.0);
    assert_eq!(party.machines[0].checksums[&500], undisturbed.machines[0].checksums[&500]);
    assert_eq!(told(&party.machines[0]), news);
}

#[test]
fn another_version_of_aeolus_is_refused_with_both_named() {
    let (mut party, own) = (Party::of(1, &ring(), Conditions::default()), env!("CARGO_PKG_VERSION"));
    party.network.borrow_mut().tamper = Box::new(move |from, mut packet| {
        if let Some(at) = packet.windows(own.len()).position(|it| from == 1 && it == own.as_bytes()) {
            packet[at] = b'9';
            packet.truncate(packet.len() - 4);
            packet.extend(crc32fast::hash(&packet).to_le_bytes());
        }
        vec![packet]
    });
    party.join(&ring(), KEY, |_| {});
    party.run(1.0);
    let reason = party.machines[1].failure();
    assert!(reason.contains(&format!("host has Aeolus {own}")) && reason.contains("you have Aeolus 9"), "{reason}");
}

#[test]
fn the_same_game_saved_on_windows_is_let_in() {
    let files = RING_FILES.map(|(name, text)| (name, format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    let mut party = Party::of(1, &ring(), POOR);
    party.join(&installed(&ring_scene(), &files.each_ref().map(|(name, text)| (*name, &**text))), KEY, |_| {});
    party.run(5.0);
    party.assert_in_step(1, 0);
    assert!(!told(&party.machines[1]).contains("warning"));
}

#[test]
fn text_that_is_no_invitation_says_so() {
    for (text, fix) in [("", "ask the host"), ("hello", "ask the host"), ("aeolus:abcdefgh", "copy all of it")] {
        assert!(text.parse::<Invitation>().unwrap_err().contains(fix), "{text}");
    }
}
