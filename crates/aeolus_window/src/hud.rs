//! Text over the picture: the controls, and what is wrong with the level.

use crate::devices::Devices;
use crate::platform::Canvas;
use crate::playing::Playing;
use aeolus_sim::TICKS_PER_SECOND;
use bevy::prelude::*;

pub const ACCENT: Color = Color::srgb(1.0, 0.52, 0.1);
const PANEL: Color = Color::srgba(0.04, 0.06, 0.1, 0.62);
/// Warnings go away after this long; errors stay.
const WARNING_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;
const MOST_PROBLEMS: usize = 4;

const KEY_CONTROLS: &str = "WASD move   Mouse look   Space jump   Shift sprint   C crouch   F1 hide";
const PAD_CONTROLS: &str =
    "Left stick move   Right stick look   A jump   Click left stick sprint   B crouch   Back hide";

#[derive(Component, PartialEq)]
pub enum Panel {
    Controls,
    Problems,
}

pub fn spawn(mut commands: Commands) {
    for (panel, top, bottom) in [(Panel::Controls, auto(), vh(2)), (Panel::Problems, vh(2), auto())] {
        let node = Node {
            position_type: PositionType::Absolute,
            left: vh(2),
            top,
            bottom,
            max_width: percent(92),
            padding: UiRect::axes(vh(1.4), vh(0.8)),
            border_radius: BorderRadius::all(vh(0.8)),
            ..default()
        };
        let color = if panel == Panel::Problems { Color::srgb(1.0, 0.85, 0.5) } else { Color::WHITE };
        let font = TextFont { font_size: FontSize::Vh(2.2), ..default() };
        commands.spawn((
            panel,
            node,
            BackgroundColor(PANEL),
            Text::default(),
            font,
            TextColor(color),
            Visibility::Hidden,
        ));
    }
}

pub fn update(
    game: NonSend<Playing>,
    (devices, canvas): (Res<Devices>, Res<Canvas>),
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    mut panels: Query<(&Panel, &mut Text, &mut Visibility)>,
    mut is_hidden: Local<bool>,
) {
    *is_hidden ^= keys.just_pressed(KeyCode::F1) || pads.iter().any(|pad| pad.just_pressed(GamepadButton::Select));
    for (panel, mut text, mut visibility) in &mut panels {
        let content = match panel {
            Panel::Problems => problems(&game),
            Panel::Controls if *is_hidden => String::new(),
            Panel::Controls if devices.uses_pad => PAD_CONTROLS.to_owned(),
            Panel::Controls if canvas.is_offscreen || game.session.is_scripted() => KEY_CONTROLS.to_owned(),
            Panel::Controls if devices.has_mouse => format!("{KEY_CONTROLS}   Esc free the mouse"),
            Panel::Controls => format!("{KEY_CONTROLS}   Click to look"),
        };
        visibility.set_if_neq(if content.is_empty() { Visibility::Hidden } else { Visibility::Inherited });
        if text.0 != content {
            text.0 = content;
        }
    }
}

fn problems(game: &Playing) -> String {
    let sim = game.session.sim();
    let mut current: Vec<_> =
        sim.level().problems.iter().filter(|problem| problem.is_error() || sim.ticks() < WARNING_TICKS).collect();
    current.sort_by_key(|problem| !problem.is_error());
    let mut lines: Vec<String> = current.iter().take(MOST_PROBLEMS).map(ToString::to_string).collect();
    if current.len() > MOST_PROBLEMS {
        lines.push(format!("and {} more; `aeolus check` lists them all", current.len() - MOST_PROBLEMS));
    }
    lines.join("\n")
}
