//! A game with no window, played by gamepad events that are injected into Bevy.

mod several;
mod story;

use super::*;
use crate::schedule::Started;
use crate::{Outcome, Page};
use aeolus_level::{Game, LoadOptions, MemorySource, Preferences};
use aeolus_sim::{Event as GameEvent, Mode, PlayerFrame, PreparedLevel, Session, SessionOptions};
use aeolus_testing::Scene;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, GamepadRumbleRequest, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use std::sync::Arc;
use std::time::Duration;

struct Couch {
    app: App,
    pad: Entity,
    events: Vec<GameEvent>,
    /// What each request set the strong and the weak motor to.
    rumbles: Vec<Vec2>,
}

impl Couch {
    fn new(scene: &Scene, xml: &str) -> Self {
        Self::of_game(scene, "<definitions/>", xml)
    }

    fn of_game(scene: &Scene, definitions: &str, xml: &str) -> Self {
        let game = Game::from_source(MemorySource::from_iter([
            ("level.gltf", &*scene.gltf()),
            ("a.yarn", story::YARN),
            (if definitions.starts_with("<game") { "game.xml" } else { "a.xml" }, definitions),
        ]));
        let prepared = PreparedLevel::new(game.load_first_level(&LoadOptions::default()).unwrap());
        let outcome = Outcome { failure: Arc::default(), reporter: Arc::new(|_| {}) };
        let mut settings = PlayerSettings::default();
        (settings.0[0].preferences, settings.0[0].problems) = Preferences::parse("settings.xml", xml.as_bytes());
        assert_eq!(settings.0[0].problems, []);
        let mut app = App::new();
        let session = Session::new(prepared, SessionOptions::default()).unwrap();
        let camera = app.world_mut().spawn_empty().id();
        app.add_plugins((TimePlugin, InputPlugin, crate::schedule::plugin, plugin, crate::clock::plugin))
            .add_plugins(crate::screens::layout_plugin)
            .insert_resource(crate::platform::ScreenSize(Vec2::new(1280.0, 720.0)))
            .add_message::<bevy::window::WindowFocused>()
            .add_message::<bevy::window::WindowCloseRequested>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)))
            .insert_non_send(Playing::new(session, camera, None, 1.0, false, outcome.clone()))
            .insert_resource(outcome)
            .insert_resource(settings)
            .insert_resource(Started);
        let pad = app.world_mut().spawn_empty().id();
        let mut couch = Self { app, pad, events: Vec::new(), rumbles: Vec::new() };
        couch.plug(true).wait(0.1);
        couch
    }

    fn plug(&mut self, is_in: bool) -> &mut Self {
        let plugged = GamepadConnection::Connected { name: "Pad".to_owned(), vendor_id: None, product_id: None };
        let connection = if is_in { plugged } else { GamepadConnection::Disconnected };
        self.app.world_mut().write_message(GamepadConnectionEvent::new(self.pad, connection));
        self
    }

    fn tilt(&mut self, axis: GamepadAxis, value: f32) -> &mut Self {
        self.app
            .world_mut()
            .write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(self.pad, axis, value)));
        self
    }

    fn pull(&mut self, button: GamepadButton, value: f32) -> &mut Self {
        self.app
            .world_mut()
            .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(self.pad, button, value)));
        self
    }

    fn press(&mut self, key_code: KeyCode, typed: &str) -> &mut Self {
        let (logical_key, state, window) = (Key::Character(typed.into()), ButtonState::Pressed, Entity::PLACEHOLDER);
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
        self
    }

    fn tap(&mut self, button: GamepadButton) -> &mut Self {
        self.pull(button, 1.0).wait(0.05).pull(button, 0.0).wait(0.05)
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds * 60.0).round() as u32 {
            self.app.update();
            let world = self.app.world_mut();
            self.events.extend(world.non_send::<Playing>().events.iter().cloned());
            self.rumbles.extend(world.resource_mut::<Messages<GamepadRumbleRequest>>().drain().map(|it| match it {
                GamepadRumbleRequest::Add { intensity, .. } => Vec2::new(intensity.strong_motor, intensity.weak_motor),
                GamepadRumbleRequest::Stop { .. } => Vec2::ZERO,
            }));
        }
        self
    }

    fn player(&self) -> PlayerFrame {
        self.app.world().non_send::<Playing>().first_view().frame.player
    }

    fn page(&self) -> Option<Page> {
        let world = self.app.world();
        let level = world.non_send::<Playing>().level();
        let preferences = world.resource::<PlayerSettings>().first();
        Some(world.resource::<Menus>().menu.shown(&level, preferences)?.page)
    }

    fn input(&self) -> Input {
        self.app.world().non_send::<Playing>().first_view().input
    }

    fn count(&self, is_wanted: fn(&GameEvent) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }

    fn label(&self, action: &str) -> Option<String> {
        let world = self.app.world();
        let seat = &world.resource::<Devices>().seats[0];
        seat.bindings.label(action, seat.uses_pad, &world.resource::<Menus>().menu.key_marks)
    }

    /// The hardest that each motor ran since this was last asked.
    fn strongest(&mut self) -> Vec2 {
        self.rumbles.drain(..).fold(Vec2::ZERO, Vec2::max)
    }
}

fn helipad() -> Scene {
    Scene::yard().locator("Helicopter_Player_0", [2.5, 0.0, 0.0])
}

#[test]
fn a_pad_walks_jumps_once_and_shoots() {
    let mut couch = Couch::new(&Scene::yard(), "");
    couch.tilt(GamepadAxis::LeftStickY, 1.0).pull(GamepadButton::South, 1.0).wait(2.0);
    assert!(couch.player().position.z > 8.0 && couch.count(|it| matches!(it, GameEvent::Jump { .. })) == 1);
    couch.pull(GamepadButton::RightTrigger2, 0.1).wait(0.5);
    assert_eq!(couch.count(|it| matches!(it, GameEvent::Fire { .. })), 0);
    couch.pull(GamepadButton::RightTrigger2, 0.4).wait(1.0);
    assert_eq!((couch.count(|it| matches!(it, GameEvent::Fire { .. })), couch.input().aim_assist), (9, 1.0));
}

#[test]
fn the_dead_zone_is_round() {
    let mut couch = Couch::new(&Scene::yard(), "");
    let mut read = |x: f32, y: f32| {
        couch.tilt(GamepadAxis::LeftStickX, x).tilt(GamepadAxis::LeftStickY, y).wait(0.05).input().move_stick
    };
    assert!(read(0.1, 0.1) == glam::Vec2::ZERO && (0.001..0.05).contains(&read(0.12, 0.12).length()));
    let (nearly_straight, diagonal) = (read(0.04, 0.8), read(0.68, 0.68));
    assert!((nearly_straight.x / nearly_straight.y - 0.05).abs() < 1e-3 && (diagonal.length() - 1.0).abs() < 1e-5);
}

#[test]
fn a_pad_flies_climbs_turns_and_fires_at_once() {
    let mut couch = Couch::new(&helipad(), "");
    assert_eq!(couch.tap(GamepadButton::West).player().mode, Mode::Fly);
    (couch.tilt(GamepadAxis::LeftStickY, 1.0).tilt(GamepadAxis::RightStickX, 0.5))
        .pull(GamepadButton::RightTrigger, 1.0)
        .pull(GamepadButton::RightTrigger2, 1.0)
        .wait(2.0);
    let player = couch.player();
    assert!(player.position.y > 10.0 && player.facing.x < -0.9 && player.velocity.with_y(0.0).length() > 15.0);
    assert!(couch.count(|it| matches!(it, GameEvent::Fire { .. })) > 15);
    assert_eq!(couch.count(|it| matches!(it, GameEvent::Switch { .. })), 0, "in the air the bumper only climbs");
}

#[test]
fn the_players_own_bindings_hold_and_a_trigger_is_analogue() {
    let xml = "<settings><invert_y>on</invert_y><action Name='throttle_up'><button>LT</button></action></settings>";
    let mut couch = Couch::new(&helipad(), xml);
    couch.tap(GamepadButton::West).pull(GamepadButton::LeftTrigger2, 0.5).tilt(GamepadAxis::RightStickY, 1.0).wait(2.0);
    assert!((couch.player().velocity.y - 4.0).abs() < 0.1 && couch.input().look_stick.y == -1.0);
    assert_eq!(couch.label("throttle_up").unwrap(), "LT");
}

#[test]
fn prompts_follow_the_device_and_the_vehicle() {
    let mut couch = Couch::new(&helipad(), "");
    let labels = |couch: &Couch| ["use", "next_weapon", "jump"].map(|action| couch.label(action).unwrap_or_default());
    assert_eq!(labels(&couch), ["E", "Tab", "Space"]);
    assert_eq!(labels(couch.tap(GamepadButton::RightThumb)), ["X", "RB", "A"]);
    assert_eq!(labels(couch.tap(GamepadButton::West)), ["X", "Y", ""]);
    couch.app.world_mut().write_message(bevy::input::mouse::MouseMotion { delta: Vec2::X * 9.0 });
    assert_eq!(labels(couch.wait(0.05)), ["F", "Tab", ""]);
}

#[test]
fn firing_landing_the_rotor_and_a_crash_rumble_at_the_chosen_strength() {
    let felt = |strength: f32| {
        let scene = helipad().block("Wall", [0.0, 20.0, 45.0], [90.0, 40.0, 1.0]);
        let mut couch = Couch::new(&scene, &format!("<settings><rumble>{strength}</rumble></settings>"));
        let walking = couch.tap(GamepadButton::RightThumb).wait(0.5).strongest();
        let shot = couch.tap(GamepadButton::RightTrigger2).wait(1.0).strongest();
        let landing = couch.tap(GamepadButton::South).wait(1.5).strongest();
        couch
            .tap(GamepadButton::West)
            .pull(GamepadButton::RightTrigger, 1.0)
            .wait(1.0)
            .pull(GamepadButton::RightTrigger, 0.0);
        couch.wait(2.0).strongest();
        let hover = couch.wait(1.0).strongest();
        [walking, shot, landing, hover, couch.tilt(GamepadAxis::LeftStickY, 1.0).wait(4.0).strongest()]
    };
    let full @ [walking, shot, landing, hover, crash] = felt(1.0);
    assert!(
        walking == Vec2::ZERO && shot.y > 0.3 && landing.x > 0.3 && (0.05..0.15).contains(&hover.y) && crash.x > 0.9
    );
    assert!(felt(0.5).iter().zip(full).all(|(half, full)| half.abs_diff_eq(full / 2.0, 0.02)), "{full:?}");
    assert_eq!(felt(0.0), [Vec2::ZERO; 5]);
}

#[test]
fn a_pause_an_unplugging_and_an_exit_stop_the_rumble() {
    let mut couch = Couch::new(&helipad(), "");
    couch.tap(GamepadButton::West).pull(GamepadButton::RightTrigger, 1.0).wait(1.0);
    let stops: [fn(&mut Couch) -> &mut Couch; 2] = [|it| it.tap(GamepadButton::Start), |it| it.plug(false).wait(0.05)];
    for stop in stops {
        assert_ne!(couch.rumbles.last(), Some(&Vec2::ZERO));
        let paused_at = stop(&mut couch).player().position;
        assert_eq!((couch.rumbles.last(), couch.page()), (Some(&Vec2::ZERO), Some(Page::Pause)));
        couch.strongest();
        assert!(couch.plug(true).wait(1.0).player().position == paused_at && couch.rumbles.is_empty());
        couch.tap(GamepadButton::Start).pull(GamepadButton::RightTrigger, 1.0);
        assert!(couch.wait(0.3).player().position.y > paused_at.y + 0.5);
    }
    couch.app.world_mut().write_message(AppExit::Success);
    assert_eq!(couch.wait(1.0 / 60.0).rumbles.last(), Some(&Vec2::ZERO));
}

#[test]
fn a_pad_works_the_menus_and_rebinds_a_button() {
    use GamepadButton::{DPadDown, DPadLeft, East, North, South, Start};
    let mut couch = Couch::new(&Scene::yard(), "");
    let taps =
        |couch: &mut Couch, buttons: &[GamepadButton]| buttons.iter().fold(couch, |it, &button| it.tap(button)).page();
    assert_eq!(taps(&mut couch, &[Start, DPadDown, South, DPadDown, South]), Some(Page::Bindings));
    taps(&mut couch, &[DPadDown, DPadDown, DPadDown, DPadDown, South, North, East]);
    assert_eq!([couch.label("jump"), couch.label("cover")].map(Option::unwrap), ["Y", "A"], "they swap");

    assert_eq!(taps(&mut couch, &[DPadDown, South, DPadLeft]), Some(Page::Sound));
    assert_eq!(couch.app.world().resource::<PlayerSettings>().first().volume, 0.95);
    couch.tilt(GamepadAxis::LeftStickX, -1.0).wait(3.0).tilt(GamepadAxis::LeftStickX, 0.0);
    assert_eq!(couch.app.world().resource::<PlayerSettings>().first().volume, 0.0, "a held stick repeats");
    assert_eq!(taps(&mut couch, &[East, East, East]), None);
    assert!(!couch.wait(0.5).player().crouched && couch.player().position.length() < 0.1, "no press reached the game");
    assert_eq!(couch.tap(North).count(|it| matches!(it, GameEvent::Jump { .. })), 1);
}

#[test]
fn a_won_game_is_played_again_from_its_menu() {
    let scene = Scene::yard().block("Trigger_Exit_0", [0.0, 1.0, 5.0], [4.0, 2.0, 2.0]);
    let mut couch = Couch::new(&scene, "");
    assert_eq!(couch.tilt(GamepadAxis::LeftStickY, 1.0).wait(1.5).page(), None);
    assert_eq!(couch.tilt(GamepadAxis::LeftStickY, 0.0).wait(1.5).page(), Some(Page::Won));
    assert_eq!(couch.pull(GamepadButton::South, 1.0).wait(2.0).page(), None);
    assert!(couch.player().position.length() < 0.1 && couch.count(|it| matches!(it, GameEvent::Jump { .. })) == 0);
}

#[test]
fn only_the_pad_in_the_players_hands_counts() {
    let mut couch = Couch::new(&Scene::yard(), "");
    let (own, pedals) = (couch.pad, couch.app.world_mut().spawn_empty().id());
    couch.pad = pedals;
    couch
        .plug(true)
        .wait(1.0 / 60.0)
        .tilt(GamepadAxis::LeftStickY, -1.0)
        .pull(GamepadButton::RightTrigger2, 1.0)
        .wait(2.0);
    assert!(couch.player().position.length() < 0.01 && couch.label("jump").unwrap() == "Space");
    assert_eq!(couch.count(|it| matches!(it, GameEvent::Fire { .. })), 0);

    couch.pad = own;
    assert_eq!(couch.tilt(GamepadAxis::LeftStickY, 1.0).wait(0.5).input().move_stick, glam::Vec2::Y);
    assert_eq!(
        couch.tilt(GamepadAxis::LeftStickY, 0.0).tap(GamepadButton::Start).wait(2.0).tap(GamepadButton::South).page(),
        None
    );
    couch.pad = pedals;
    assert_eq!(couch.plug(false).wait(0.1).page(), None, "nobody was holding it");
}

#[test]
fn a_key_takes_over_from_a_kicked_pedal_but_not_from_a_pad() {
    for is_a_pad in [false, true] {
        let mut couch = Couch::new(&Scene::yard(), "");
        if is_a_pad {
            couch.tap(GamepadButton::South);
        }
        couch.tilt(GamepadAxis::LeftStickX, 1.0).wait(0.2).press(KeyCode::KeyX, "x").wait(0.2);
        assert_eq!(couch.input().move_stick.x, f32::from(is_a_pad));
    }
}

#[test]
fn each_motor_gets_its_own_level() {
    use gilrs::ff::BaseEffectType::{Strong, Weak};
    let hum = bevy::input::gamepad::GamepadRumbleIntensity { strong_motor: 0.0, weak_motor: 1.0 };
    let kinds = gamepads::effects_of(hum, Duration::from_secs(1)).map(|effect| effect.kind);
    assert_eq!(kinds, [Strong { magnitude: 0 }, Weak { magnitude: u16::MAX }]);
}

#[test]
fn a_prompt_names_a_key_by_what_it_typed() {
    let mut couch = Couch::new(&Scene::yard(), "");
    assert_eq!(couch.label("cover").unwrap(), "Q");
    assert_eq!(couch.press(KeyCode::KeyQ, "a").wait(0.1).label("cover").unwrap(), "A");
}

#[test]
fn losing_the_focus_pauses_until_the_player_says() {
    let mut couch = Couch::new(&Scene::yard(), "");
    let mut focus = |focused| {
        couch.app.world_mut().write_message(bevy::window::WindowFocused { window: Entity::PLACEHOLDER, focused });
        couch.wait(0.2).page()
    };
    assert_eq!([false, true, false, true].map(&mut focus), [None, None, Some(Page::Pause), Some(Page::Pause)]);
}

#[test]
fn the_buttons_for_fighting_count_with_a_sword_in_hand_and_yield_to_a_games_own() {
    let mut couch =
        Couch::of_game(&Scene::yard(), "<player weapons='Gun, Sword'/><action Name='horn' button='RS'/>", "");
    let labels = |couch: &Couch| {
        ["crouch", "dodge", "heavy", "next_weapon", "lock_on"].map(|it| couch.label(it).unwrap_or_default())
    };
    couch.tap(GamepadButton::East);
    assert_eq!(labels(&couch), ["B", "", "", "RB", ""]);
    couch.tap(GamepadButton::RightTrigger).wait(0.1);
    assert_eq!(labels(&couch), ["", "B", "RB", "", ""]);
    assert_eq!(couch.tap(GamepadButton::East).player().mode, Mode::Dodge);
    assert_eq!(couch.wait(0.6).tap(GamepadButton::RightTrigger).player().mode, Mode::Attack);
    couch.wait(1.1).tap(GamepadButton::LeftTrigger).wait(0.1);
    assert_eq!(labels(&couch)[0], "B");
}
