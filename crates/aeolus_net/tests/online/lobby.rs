//! Gathering, talking, and being shown out.

use crate::*;

fn gathered() -> Party {
    let mut party = Party::new(&ring(), POOR, 5);
    party.host(HostOptions::new(4), SessionOptions::default(), |it| it.name = "North".to_owned());
    party.join(&ring(), KEY, |it| (it.name, it.is_ready) = ("South".to_owned(), false));
    party.run(5.0);
    party
}

fn start(party: &mut Party) -> Result<(), String> {
    let host = &mut party.machines[0];
    host.online.start(&host.session, false)
}

#[test]
fn the_lobby_shows_names_readiness_and_delay_and_a_seat_gives_the_team() {
    let mut party = gathered();
    let [host, guest] = party.machines[1].online.members() else { panic!() };
    assert_eq!((&*host.name, host.delay_ms, &*guest.name, guest.is_ready), ("North", None, "South", false));
    assert!((130..260).contains(&guest.delay_ms.unwrap()), "{guest:?}");
    assert_eq!(start(&mut party), Err("South is not ready yet.".to_owned()));
    party.machines[1].online.change_seat();
    party.machines[1].online.set_ready(true);
    party.run(1.0);
    assert_eq!((party.machines[1].online.status(), start(&mut party)), (Status::Lobby, Ok(())));
    party.run(3.0);
    party.assert_in_step(1, 0);
    let teams: Vec<String> = party.machines[1].session.sim().views().filter_map(|it| it.team()).collect();
    assert_eq!(teams, ["red", "green"]);
}

#[test]
fn names_and_chat_stay_short_plain_text_and_a_flood_is_held_back() {
    let mut party = gathered();
    let rude = party.join(&ring(), KEY, |it| it.name = format!("<b>\x1b[2J\n\u{202e}{}", "x".repeat(99)));
    party.run(2.0);
    (0..100).for_each(|_| party.machines[rude].online.chat(&format!("$(hi)\r\n\x07{}", "é".repeat(999))));
    party.machines[0].online.chat("Welcome");
    party.run(8.0);
    let lines = party.machines[1].notices.iter().filter_map(|it| match it {
        Notice::Chat { from, text } => Some((from, text)),
        _ => None,
    });
    let (welcome, rest): (Vec<_>, Vec<_>) = lines.partition(|it| it.0 == "North");
    assert!(welcome.len() == 1 && (1..15).contains(&rest.len()), "{}", rest.len());
    for (from, text) in rest {
        assert!(
            from.starts_with("<b>")
                && from.chars().count() <= 20
                && text.starts_with("$(hi)")
                && text.chars().count() <= 160
        );
        assert!(!format!("{from}{text}").contains(|it: char| it.is_control() || it == '\u{202e}'));
    }
}

#[test]
fn one_whom_the_host_removes_is_told_and_one_who_leaves_frees_their_seat_at_once() {
    let mut party = Party::of(4, &ring(), POOR);
    party.machines[0].online.remove(PlayerId(1));
    party.machines[3].online.remove(PlayerId(0));
    let leaver = &mut party.machines[2];
    leaver.online.leave(&leaver.session);
    party.run(1.5);
    assert_eq!(party.machines[1].failure(), "the host removed you from the game");
    assert_eq!(party.machines[3].online.members().iter().map(|it| it.seat).collect::<Vec<_>>(), [0, 3]);
    assert_eq!(ticks_of(&party.machines[3], "quit").len(), 2);
    party.assert_in_step(3, 0);
}

#[test]
fn a_host_that_waits_for_more_than_come_gives_up_with_a_message() {
    let (mut party, mut options) = (Party::new(&ring(), POOR, 6), HostOptions::new(3));
    options.starts_with = Some(3);
    party.host(options, SessionOptions::default(), |_| {});
    party.join(&ring(), KEY, |_| {});
    party.run(603.0);
    assert!(party.machines[0].failure().contains("only 2 of 3"));
    assert_eq!(party.machines[1].online.status(), Status::Ended(Ending::HostLeft));
}
