//! Choosing, using an item and toggling, with a gamepad.

use super::*;
use GamepadButton::*;

pub const YARN: &str = "title: Keeper\n---\nWell?\n-> No.\n-> Maybe.\n-> Yes.\n    <<give Horn>>\n===";

#[test]
fn an_option_is_picked_by_the_stick_and_the_pad_and_an_item_is_used_from_the_pause() {
    let scene = Scene::yard().locator("Character_Keeper_0", [0.0, 0.0, 1.5]).locator("Piece_Door_0", [9.0, 0.0, 0.0]);
    let mut couch = Couch::of_game(
        &scene,
        "<character Name='Keeper' talk='Keeper'/><item Name='Horn' label='Horn' opens='Door'/>",
        "",
    );
    let game = |couch: &Couch| {
        let game = couch.app.world().non_send::<Playing>();
        (game.first_view().dashboard.talk.as_ref().map(|it| it.options.len()), game.sim().carried().len())
    };
    couch.tap(DPadLeft).tap(West).wait(0.3).tap(South).tap(South);
    assert_eq!(game(&couch), (Some(3), 0), "hammering chooses nothing");
    couch
        .tilt(GamepadAxis::LeftStickY, -1.0)
        .wait(0.5)
        .tilt(GamepadAxis::LeftStickY, 0.0)
        .tap(DPadDown)
        .tap(South)
        .wait(1.0);
    assert_eq!((game(&couch), couch.count(|it| matches!(it, GameEvent::Jump { .. }))), ((None, 1), 0));
    assert_eq!(couch.tap(Start).tap(DPadDown).tap(DPadDown).tap(South).page(), Some(Page::Journal));
    assert_eq!((couch.tap(South).wait(0.2).page(), game(&couch)), (None, (None, 0)));
}

#[test]
fn a_toggled_crouch_lasts_until_the_next_press_and_a_sprint_until_they_stop() {
    let mut couch =
        Couch::new(&Scene::yard(), "<toggle_crouch>true</toggle_crouch><toggle_sprint>true</toggle_sprint>");
    assert_eq!([(); 3].map(|()| couch.tap(East).wait(0.5).player().crouched), [true, false, true]);
    couch.tap(East).tilt(GamepadAxis::LeftStickY, 1.0);
    let speeds = [(); 3].map(|()| couch.tap(LeftThumb).wait(1.0).player().velocity.length());
    let again = couch
        .tilt(GamepadAxis::LeftStickY, 0.0)
        .wait(0.2)
        .tilt(GamepadAxis::LeftStickY, 1.0)
        .wait(1.0)
        .player()
        .velocity
        .length();
    assert!(
        speeds[0] > 1.2 * speeds[1] && speeds[2] > 1.2 * speeds[1] && (again - speeds[1]).abs() < 0.1,
        "{speeds:?} {again}"
    );
}
