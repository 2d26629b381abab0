//! Connects the system's gamepads to Bevy's, through gilrs.
//!
//! Bevy's own plugin does this too, but drives the strong motor for the weak one, and passes on pedals and flight sticks.

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, GamepadRumbleIntensity, GamepadRumbleRequest,
    RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};
use std::time::Duration;

const BUTTONS: [(Button, GamepadButton); 16] = [
    (Button::South, GamepadButton::South),
    (Button::East, GamepadButton::East),
    (Button::West, GamepadButton::West),
    (Button::North, GamepadButton::North),
    (Button::LeftTrigger, GamepadButton::LeftTrigger),
    (Button::RightTrigger, GamepadButton::RightTrigger),
    (Button::LeftTrigger2, GamepadButton::LeftTrigger2),
    (Button::RightTrigger2, GamepadButton::RightTrigger2),
    (Button::LeftThumb, GamepadButton::LeftThumb),
    (Button::RightThumb, GamepadButton::RightThumb),
    (Button::DPadUp, GamepadButton::DPadUp),
    (Button::DPadDown, GamepadButton::DPadDown),
    (Button::DPadLeft, GamepadButton::DPadLeft),
    (Button::DPadRight, GamepadButton::DPadRight),
    (Button::Select, GamepadButton::Select),
    (Button::Start, GamepadButton::Start),
];
const AXES: [(Axis, GamepadAxis); 4] = [
    (Axis::LeftStickX, GamepadAxis::LeftStickX),
    (Axis::LeftStickY, GamepadAxis::LeftStickY),
    (Axis::RightStickX, GamepadAxis::RightStickX),
    (Axis::RightStickY, GamepadAxis::RightStickY),
];

struct Gamepads {
    gilrs: Gilrs,
    /// One that is plugged in again gets its old entity.
    entities: HashMap<GamepadId, Entity>,
    /// Each stops when it is dropped.
    rumbles: HashMap<Entity, Effect>,
}

pub fn plugin(app: &mut App) {
    // The dead zone is ours to apply.
    let Ok(gilrs) = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build() else { return };
    app.insert_non_send(Gamepads { gilrs, entities: default(), rumbles: default() })
        .add_systems(PreUpdate, read.before(InputSystems))
        .add_systems(Last, rumble);
}

fn read(
    mut pads: NonSendMut<Gamepads>,
    (mut raw, mut plugs): (MessageWriter<RawGamepadEvent>, MessageWriter<GamepadConnectionEvent>),
    mut has_started: Local<bool>,
    mut commands: Commands,
) {
    let Gamepads { gilrs, entities, .. } = &mut *pads;
    let mut events = Vec::new();
    if !std::mem::replace(&mut *has_started, true) {
        events.extend(gilrs.gamepads().map(|(id, _)| (id, EventType::Connected)));
    }
    while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
        gilrs.update(&event);
        events.push((event.id, event.event));
    }
    gilrs.inc();
    for (id, event) in events {
        let device = gilrs.gamepad(id);
        // To gilrs, anything with a button and two axes is a gamepad.
        if event == EventType::Connected && device.button_code(Button::South).is_some() {
            entities.entry(id).or_insert_with(|| commands.spawn_empty().id());
        }
        let Some(event) = entities.get(&id).and_then(|&pad| convert(event, &device, pad)) else { continue };
        if let RawGamepadEvent::Connection(plug) = &event {
            plugs.write(plug.clone());
        }
        raw.write(event);
    }
}

fn convert(event: EventType, device: &gilrs::Gamepad, pad: Entity) -> Option<RawGamepadEvent> {
    Some(match event {
        EventType::Connected => {
            let (name, vendor_id, product_id) = (device.name().to_owned(), device.vendor_id(), device.product_id());
            GamepadConnectionEvent::new(pad, GamepadConnection::Connected { name, vendor_id, product_id }).into()
        }
        EventType::Disconnected => GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected).into(),
        EventType::ButtonChanged(button, value, _) => {
            RawGamepadButtonChangedEvent::new(pad, BUTTONS.iter().find(|it| it.0 == button)?.1, value).into()
        }
        EventType::AxisChanged(axis, value, _) => {
            RawGamepadAxisChangedEvent::new(pad, AXES.iter().find(|it| it.0 == axis)?.1, value).into()
        }
        _ => return None,
    })
}

/// A request takes the place of the last. A pad that cannot rumble, as none can on macOS, stays still.
fn rumble(mut pads: NonSendMut<Gamepads>, mut requests: MessageReader<GamepadRumbleRequest>) {
    let Gamepads { gilrs, entities, rumbles } = &mut *pads;
    for request in requests.read() {
        rumbles.remove(&request.gamepad());
        let &GamepadRumbleRequest::Add { gamepad, intensity, duration } = request else { continue };
        let Some((&id, _)) = entities.iter().find(|(_, entity)| **entity == gamepad) else { continue };
        let [strong, weak] = effects_of(intensity, duration);
        let mut builder = EffectBuilder::new();
        builder.add_effect(strong).add_effect(weak).repeat(Repeat::For(duration.into())).gamepads(&[id]);
        if let Ok(effect) = builder.finish(gilrs)
            && effect.play().is_ok()
        {
            rumbles.insert(gamepad, effect);
        }
    }
}

pub(super) fn effects_of(intensity: GamepadRumbleIntensity, duration: Duration) -> [BaseEffect; 2] {
    let magnitude = |share: f32| (share * f32::from(u16::MAX)) as u16;
    let motors = [
        BaseEffectType::Strong { magnitude: magnitude(intensity.strong_motor) },
        BaseEffectType::Weak { magnitude: magnitude(intensity.weak_motor) },
    ];
    motors.map(|kind| BaseEffect { kind, scheduling: Replay { play_for: duration.into(), ..default() }, ..default() })
}
