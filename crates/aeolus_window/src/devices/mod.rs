//! Keyboard, mouse and gamepad to an `Input`, and the game's events back to the gamepad.

mod bindings;
mod choosing;
mod cursor;
pub mod gamepads;
mod handling;
mod key_marks;
mod menu_input;
mod menus;
mod preferences;
mod raw_input;
mod rumble;
mod seats;
#[cfg(test)]
mod tests;
mod typing;

pub use bindings::Bindings;
pub use choosing::OptionSpot;
pub use menu_input::Hotspot;
pub use menus::Menus;
pub use preferences::PlayerSettings;
pub use seats::{Devices, Seat};
pub use typing::{Purpose, Typing};

use crate::convert::from_vec2;
use crate::playing::Playing;
use crate::schedule::Step;
use crate::tools::EditorState;
use aeolus_level::{Level, Preferences};
use aeolus_sim::{Buttons, Input};
use bevy::input::gamepad::{AxisSettings, ButtonSettings, GamepadSettings};
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use raw_input::{PressedControls, RawInput};

/// How far a trigger is pulled to count as pressed, and let back to count as released.
const TRIGGER_SHARES: [f32; 2] = [0.3, 0.2];
/// Few sticks reach their full travel in every direction.
const FULL_TRAVEL: f32 = 0.95;

pub fn plugin(app: &mut App) {
    let systems = (
        preferences::watch,
        typing::read,
        handling::observe,
        seats::assign,
        key_marks::ask_the_system,
        key_marks::learn_from_presses,
        (menus::follow_game, menus::pause_if_away, menus::handle_input)
            .chain()
            .run_if(|editor: Res<EditorState>| !editor.is_preview),
        seats::follow_views,
        bindings::resolve,
        cursor::hold,
        read,
        choosing::read,
    );
    app.init_resource::<Devices>()
        .init_resource::<Menus>()
        .init_resource::<Typing>()
        .init_resource::<EditorState>()
        .init_resource::<rumble::Rumble>()
        .add_observer(prepare_pad)
        .add_systems(Update, systems.chain().in_set(Step::Input))
        .add_systems(Update, rumble::play.in_set(Step::Effects))
        .add_systems(PostUpdate, rumble::stop_on_exit);
}

/// Bevy's dead zones are one for each axis, and would bend a diagonal.
fn prepare_pad(added: On<Add, Gamepad>, mut commands: Commands) {
    commands.entity(added.entity).insert(handling::Handling::default()).insert(GamepadSettings {
        default_axis_settings: AxisSettings::new(-1.0, 0.0, 0.0, 1.0, 0.0).unwrap_or_default(),
        default_button_settings: ButtonSettings::new(TRIGGER_SHARES[0], TRIGGER_SHARES[1]).unwrap_or_default(),
        ..default()
    });
}

fn read(
    mut raw: RawInput,
    (motion, settings, menus): (Res<AccumulatedMouseMotion>, Res<PlayerSettings>, Res<Menus>),
    mut game: NonSendMut<Playing>,
    mut devices: ResMut<Devices>,
) {
    let (level, Devices { seats, typist, has_mouse, .. }) = (game.level(), &mut *devices);
    for (seat, view) in seats.iter_mut().zip(&mut game.views) {
        let has_keys = seat.player == *typist;
        let pressed = raw.gather(seat.pad, has_keys, *has_mouse);
        let mouse = if has_keys { motion.delta } else { Vec2::ZERO };
        seat.uses_pad &= !pressed.has_new_key() && mouse.length() <= 2.0;
        let mouse = if *has_mouse { mouse } else { Vec2::ZERO };
        translate(seat, (&pressed, mouse), settings.of(seat.player), &level, &mut view.input);
        let is_deaf = menus.has_input || seat.is_new;
        seat.toggled = if is_deaf { Buttons::empty() } else { seat.toggled };
        seat.stale = if is_deaf { view.input.held } else { seat.stale & view.input.held };
        view.input.held -= seat.stale;
        if is_deaf {
            view.input = Input::default();
        }
        view.input.aspect = Some(view.aspect()).filter(|aspect| aspect.is_finite());
    }
}

/// Adds what a player's devices did in this frame to their input.
fn translate(
    seat: &mut Seat,
    (pressed, mouse): (&PressedControls, Vec2),
    settings: &Preferences,
    level: &Level,
    input: &mut Input,
) {
    let bindings = &seat.bindings;
    let on_pad = [0, 1]
        .map(|hand| without_dead_zone(pressed.sticks[hand ^ usize::from(settings.swap_sticks)], settings.dead_zone));
    let amount = |name: &str| bindings.get(name).map_or(0.0, |action| pressed.amount(action));
    let stick = |[right, left, up, down]: [&str; 4], on_pad: Vec2| {
        (Vec2::new(amount(right) - amount(left), amount(up) - amount(down)) + on_pad).clamp_length_max(1.0)
    };
    let sign = |is_inverted: bool| if is_inverted { -1.0 } else { 1.0 };
    let inversion = Vec2::new(sign(settings.invert_x && !bindings.is_flying()), sign(settings.invert_y));
    input.move_stick = from_vec2(stick(["move_right", "move_left", "move_forward", "move_back"], on_pad[0]));
    input.look_stick = from_vec2(stick(["look_right", "look_left", "look_up", "look_down"], on_pad[1]) * inversion);
    input.throttle = amount("throttle_up") - amount("throttle_down");
    input.yaw = amount("yaw_right") - amount("yaw_left");
    input.mouse += from_vec2(mouse * Vec2::new(1.0, -1.0) * inversion * settings.mouse_sensitivity);
    input.look_speed = Some(settings.stick_sensitivity);
    input.aim_assist = if seat.uses_pad { settings.aim_assist } else { 0.0 };

    input.held = Buttons::empty();
    let toggles = [
        (settings.toggle_aim, Buttons::AIM),
        (settings.toggle_sprint, Buttons::SPRINT),
        (settings.toggle_crouch, Buttons::CROUCH),
    ];
    let was_on = std::mem::take(&mut seat.toggled)
        - if input.move_stick == glam::Vec2::ZERO { Buttons::SPRINT } else { Buttons::empty() };
    for (name, button) in Buttons::named(level) {
        let Some(action) = bindings.get(&name) else { continue };
        let (is_toggle, is_new) = (toggles.contains(&(true, button)), pressed.is_new(action));
        seat.toggled.set(button, is_toggle && was_on.contains(button) != is_new);
        input.held.set(button, if is_toggle { seat.toggled.contains(button) } else { pressed.is_held(action) });
        input.pressed |= if is_new && !(is_toggle && was_on.contains(button)) { button } else { Buttons::empty() };
    }
    seat.pad_sprints = on_pad[0] != Vec2::ZERO
        && !settings.toggle_sprint
        && (seat.pad_sprints || input.held.contains(Buttons::SPRINT));
    input.held |= if seat.pad_sprints { Buttons::SPRINT } else { Buttons::empty() };
}

/// Round, so that a diagonal keeps its direction, and rescaled, so that speed starts from zero.
fn without_dead_zone(stick: Vec2, dead_zone: f32) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - dead_zone) / (FULL_TRAVEL - dead_zone)).clamp(0.0, 1.0)
}
