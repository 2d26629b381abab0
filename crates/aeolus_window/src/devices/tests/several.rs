//! Several people at one screen.

use super::*;
use GamepadButton::{DPadDown, DPadLeft, RightTrigger2, South, Start};

impl Couch {
    /// Two pads are plugged in, and nobody has touched them.
    fn for_up_to(players: usize) -> (Self, [Entity; 2]) {
        let mut couch = Self::of_game(&Scene::yard(), &format!("<game><players>{players}</players></game>"), "");
        let pads = [couch.pad, couch.another_pad()];
        (couch, pads)
    }

    /// Each pad has its player.
    fn of_two() -> (Self, [Entity; 2]) {
        let (mut couch, pads) = Self::for_up_to(2);
        couch.with(pads[0]).tap(DPadLeft).with(pads[1]).tap(South).wait(0.5);
        (couch, pads)
    }

    fn another_pad(&mut self) -> Entity {
        self.pad = self.app.world_mut().spawn_empty().id();
        self.plug(true).wait(0.2).pad
    }

    fn with(&mut self, pad: Entity) -> &mut Self {
        self.pad = pad;
        self
    }

    fn numbers(&self) -> Vec<usize> {
        self.app.world().non_send::<Playing>().views.iter().map(|view| view.player.number()).collect()
    }

    fn inputs(&self) -> Vec<Input> {
        self.app.world().non_send::<Playing>().views.iter().map(|view| view.input).collect()
    }

    /// The numbers of those whom this pad's stick moves.
    fn moved(&mut self) -> Vec<usize> {
        let inputs = self.tilt(GamepadAxis::LeftStickY, 1.0).wait(0.1).inputs();
        self.tilt(GamepadAxis::LeftStickY, 0.0).wait(0.1);
        self.numbers().into_iter().zip(inputs).filter(|(_, it)| it.move_stick.y > 0.5).map(|it| it.0).collect()
    }
}

#[test]
fn a_button_on_another_pad_joins_up_to_the_games_most_and_does_nothing_else() {
    let (mut couch, [first, second]) = Couch::of_two();
    assert_eq!(couch.count(|it| matches!(it, GameEvent::Jump { .. })), 0);
    assert_eq!([couch.with(first).moved(), couch.with(second).moved()], [[1], [2]]);
    assert!(couch.inputs().iter().all(|it| it.aspect == Some(640.0 / 720.0)));
    couch.another_pad();
    assert_eq!((couch.tap(South).numbers(), couch.moved()), (vec![1, 2], vec![]));

    let (mut alone, [first, second]) = Couch::for_up_to(1);
    assert_eq!(alone.with(first).tap(South).with(second).tap(South).moved(), [1]);
}

#[test]
fn the_keyboard_and_the_mouse_are_one_device_for_whoever_has_them() {
    let (mut couch, _) = Couch::for_up_to(3);
    couch.press(KeyCode::KeyW, "w").wait(0.1).tap(South);
    assert_eq!((couch.inputs()[0].move_stick.y, couch.inputs()[1].move_stick.y), (1.0, 0.0));

    let (mut couch, _) = Couch::for_up_to(3);
    couch.tap(South).press(KeyCode::Enter, "").wait(0.1).press(KeyCode::KeyD, "d").wait(0.1);
    assert_eq!(couch.inputs().iter().map(|it| it.move_stick.x).collect::<Vec<_>>(), [0.0, 1.0]);
    let seats = &couch.app.world().resource::<Devices>().seats;
    let jump = |seat: &Seat| seat.bindings.label("jump", seat.uses_pad, &default()).unwrap();
    assert_eq!(seats.iter().map(jump).collect::<Vec<_>>(), ["A", "Space"]);
}

#[test]
fn players_join_at_the_title_and_any_of_them_starts_the_game() {
    let (mut couch, [first, second]) = Couch::for_up_to(2);
    couch.app.world_mut().resource_mut::<Menus>().menu.open(Page::Title, "");
    couch.with(first).tap(DPadLeft).with(second).tap(South);
    assert_eq!((couch.numbers(), couch.page()), (vec![1, 2], Some(Page::Title)));
    assert_eq!(couch.tap(South).page(), None);
}

#[test]
fn unplugging_the_first_pad_pauses_and_the_second_stays_the_second_players() {
    for is_the_same_socket in [true, false] {
        let (mut couch, [first, second]) = Couch::of_two();
        assert_eq!(couch.with(first).plug(false).wait(0.2).page(), Some(Page::Pause));
        let first = if is_the_same_socket { couch.plug(true).wait(0.2).pad } else { couch.another_pad() };
        assert_eq!(couch.tap(DPadLeft).tap(Start).page(), None);
        assert_eq!([couch.with(first).moved(), couch.with(second).moved()], [[1], [2]]);
    }
}

#[test]
fn a_player_leaves_from_their_own_pause_or_is_taken_out_once_their_pad_is_gone() {
    let (mut couch, [first, second]) = Couch::of_two();
    couch.with(second).tap(Start).with(first).tap(South);
    assert_eq!(couch.page(), Some(Page::Pause), "it is not the first player's to work");
    assert_eq!(couch.with(second).tap(DPadDown).tap(DPadDown).tap(South).wait(0.2).numbers(), [1]);
    assert_eq!((couch.page(), couch.inputs()[0].aspect), (None, Some(1280.0 / 720.0)));

    assert_eq!(couch.tap(South).plug(false).wait(0.2).numbers(), [1, 2]);
    assert_eq!(couch.with(first).tap(DPadDown).tap(DPadDown).tap(South).numbers(), [1]);
}

#[test]
fn one_who_only_meant_to_change_devices_takes_over_the_first_player() {
    let (mut couch, _) = Couch::for_up_to(2);
    couch.press(KeyCode::KeyX, "x").wait(0.1).tap(South).tap(Start).tap(GamepadButton::DPadUp).tap(South);
    assert_eq!((couch.numbers(), couch.moved()), (vec![1], vec![1]));
}

#[test]
fn each_player_has_their_own_inversion_and_rumble() {
    let (mut couch, [first, second]) = Couch::of_two();
    couch.with(second).tap(Start).tap(DPadDown).tap(South).tap(South).tap(South).tap(Start);
    couch.tilt(GamepadAxis::RightStickY, 1.0).with(first).tilt(GamepadAxis::RightStickY, 1.0).wait(0.1);
    assert_eq!(couch.inputs().iter().map(|it| it.look_stick.y).collect::<Vec<_>>(), [1.0, -1.0]);

    couch.with(second).pull(RightTrigger2, 1.0);
    let mut shaken = std::collections::BTreeSet::new();
    for _ in 0..30 {
        couch.app.update();
        let mut requests = couch.app.world_mut().resource_mut::<Messages<GamepadRumbleRequest>>();
        shaken.extend(requests.drain().map(|it| it.gamepad()));
    }
    assert_eq!(shaken, [second].into());
}
