//! A conversation, online.

use crate::*;

#[test]
fn a_guest_chooses_and_uses_what_they_are_given_and_everyone_sees_it() {
    let scene = field().locator("Character_Keeper_0", [0.0, 0.0, 1.5]).locator("Piece_Door_0", [9.0, 0.0, 0.0]);
    let xml = "<character Name='Keeper' talk='Keeper'/><item Name='Horn' label='Horn' opens='Door'/>";
    let yarn = "title: Keeper\n---\nKeeper: Well?\n-> No.\n-> Yes.\n    <<give Horn>>\n    Keeper: Good.\n===";
    let mut party = Party::of(2, &installed(&scene, &[("resources/a.xml", xml), ("resources/a.yarn", yarn)]), POOR);
    let once = |mut input: Input| -> Hands { Box::new(move || std::mem::take(&mut input)) };
    let (mut choosing, mut blowing) = (Input::default(), Input::default());
    (choosing.choice, blowing.item) = (2, 2);
    party.machines[1].draws = true;
    for hands in [tapping(Buttons::USE), once(choosing), once(blowing)] {
        assert_eq!(
            party.machines[0].session.sim().carried().len(),
            usize::from(ticks_of(&party.machines[0], "line").len() == 2)
        );
        party.machines[1].hands = hands;
        party.run(3.0);
    }
    assert!(ticks_of(&party.machines[0], "line").len() == 2 && party.machines[0].session.sim().carried().is_empty());
    party.assert_in_step(1, 0);
}
