//! Lines of text: the controls, subtitles, what is wrong and what scripts print.

use super::prompts::Prompts;
use super::style::{Style, Styled, safe_area, whole_screen, wrapping};
use super::{Owner, column_of, is_second_on_a_picture, layer_of};
use crate::platform::Canvas;
use crate::playing::Playing;
use crate::tools::EditorState;
use aeolus_level::Problem;
use aeolus_sim::{Event, PlayerId, TICKS_PER_SECOND};
use bevy::prelude::*;
use std::collections::VecDeque;

/// Warnings go away this long after they come; errors stay until they are mended.
const WARNING_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;
const LOG_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
const MOST_LINES: usize = 4;
const LONGEST_LOG_CHARS: usize = 120;
const PROBLEM_COLOR: Color = Color::srgb(1.0, 0.85, 0.5);

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Panel {
    Controls,
    Problems,
    Log,
    Moves,
    Subtitles,
}

/// Each line is kept with the tick on which it was shown.
#[derive(Default)]
pub struct State {
    hides_controls: bool,
    problems: Option<Vec<Problem>>,
    loaded_on: u64,
    /// Of sounds, images and the player's settings.
    warnings: VecDeque<(u64, String)>,
    log: VecDeque<(u64, String)>,
}

pub fn spawn(game: NonSend<Playing>, style: Res<Style>, mut commands: Commands) {
    let panel = |panel: Panel, player, size, color| {
        let is_central = matches!(panel, Panel::Moves | Panel::Subtitles);
        let layout = wrapping(if is_central { Justify::Center } else { Justify::Left });
        let backing = style.backed(Node { max_width: percent(100), display: Display::None, ..default() });
        (backing, children![(panel, Owner(player), style.label("", size, color), layout)])
    };
    let column = |justify_content, align_items| Node {
        padding: UiRect::all(vmin(2)),
        row_gap: vmin(1),
        flex_direction: FlexDirection::Column,
        justify_content,
        align_items,
        ..safe_area()
    };
    let (top, bottom) = (JustifyContent::FlexStart, JustifyContent::FlexEnd);
    let problems = children![panel(Panel::Problems, PlayerId::FIRST, 2.2, PROBLEM_COLOR)];
    commands.spawn((
        Styled,
        GlobalZIndex(6),
        whole_screen(),
        children![(column(top, AlignItems::FlexStart), problems)],
    ));
    for view in &game.views {
        let panel = |kind, size| panel(kind, view.player, size, style.text);
        if !is_second_on_a_picture(view) {
            let corner = children![panel(Panel::Log, 2.2), panel(Panel::Controls, 2.1)];
            layer_of(view, &mut commands).with_child((column(bottom, AlignItems::FlexStart), corner));
        }
        // Clear of the gauges: between them, or where there is no room, over them.
        let is_cramped = view.aspect() < 1.2 || (game.views.len() > 1 && !view.placement.is_apart());
        let (beside, below) = if is_cramped { (2, 34) } else { (32, 11) };
        let padding = UiRect::horizontal(vmin(beside)).with_bottom(vmin(below));
        let narrow = Node { padding, max_width: vmin(170), ..column(bottom, AlignItems::Center) };
        let middle = children![panel(Panel::Subtitles, 3.2), panel(Panel::Moves, 2.5)];
        column_of(view, &game, &mut commands).with_child((narrow, middle));
    }
}

pub fn update(
    game: NonSend<Playing>,
    (prompts, canvas, editor): (Prompts, Res<Canvas>, Res<EditorState>),
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    mut panels: Query<(&Panel, &Owner, &mut Text, &ChildOf)>,
    mut backings: Query<&mut Node>,
    mut state: Local<State>,
) {
    state.hides_controls ^=
        keys.just_pressed(KeyCode::F1) || pads.iter().any(|pad| pad.just_pressed(GamepadButton::Select));
    state.handle_events(&game);
    let is_unattended =
        canvas.is_offscreen || game.session.is_scripted() || game.online.as_ref().is_some_and(|it| it.is_scripted());
    for (panel, &Owner(player), mut text, backing) in &mut panels {
        let (view, own) = (game.view(player), prompts.of(player));
        let Ok(node) = backings.get_mut(backing.parent()) else { continue };
        let content = match panel {
            Panel::Problems if editor.needs_cursor() => String::new(),
            Panel::Problems => state.problem_lines(game.sim().ticks()),
            Panel::Moves => prompts
                .request(player)
                .filter(|_| !is_unattended)
                .map_or_else(|| own.moves(view), |it| own.translation.text(&it)),
            Panel::Subtitles | Panel::Controls if view.dashboard.talk.is_some() => String::new(),
            Panel::Subtitles if is_second_on_a_picture(view) => String::new(),
            Panel::Subtitles => own.words(&game.show.subtitles().join("\n"), &game.level()),
            Panel::Log if player != PlayerId::FIRST => String::new(),
            Panel::Log => state.log.iter().map(|(_, line)| &**line).collect::<Vec<_>>().join("\n"),
            Panel::Controls if view.frame.camera.take.is_cutscene => own.skip(),
            Panel::Controls if state.hides_controls => String::new(),
            Panel::Controls => {
                let invitation = prompts.invitation(&game, false).filter(|_| player == PlayerId::FIRST);
                own.controls(view, &game.level(), is_unattended)
                    + &invitation.map_or_else(default, |it| format!("\n{}", own.translation.text(it)))
            }
        };
        let display = if content.is_empty() { Display::None } else { Display::Flex };
        node.map_unchanged(|node| &mut node.display).set_if_neq(display);
        text.set_if_neq(Text(content));
    }
}

impl State {
    fn handle_events(&mut self, game: &Playing) {
        let sim = game.sim();
        for event in &game.events {
            match event {
                Event::Reload | Event::Level { .. } | Event::Warning { .. } => self.loaded_on = sim.ticks(),
                Event::Log { .. } => {}
                _ => continue,
            }
            let line = event.message().filter(|_| !matches!(event, Event::Warning { .. }));
            self.log.extend(line.map(|line| (sim.ticks(), line.chars().take(LONGEST_LOG_CHARS).collect())));
        }
        for line in game.warnings.borrow_mut().drain(..) {
            self.warnings.retain(|(_, known)| *known != line);
            self.warnings.push_back((sim.ticks(), line));
        }
        for (lines, ticks) in [(&mut self.log, LOG_TICKS), (&mut self.warnings, WARNING_TICKS)] {
            while lines.len() > MOST_LINES || lines.front().is_some_and(|(shown_on, _)| shown_on + ticks < sim.ticks())
            {
                lines.pop_front();
            }
        }
        // A broken save that is undone leaves no event, so errors are checked on every frame.
        let has_errors = self.problems.as_ref().is_none_or(|problems| problems.first().is_some_and(Problem::is_error));
        let is_news = |event: &Event| {
            matches!(event, Event::Error { .. } | Event::Warning { .. } | Event::Reload | Event::Level { .. })
        };
        if !game.is_shipped && (has_errors || game.events.iter().any(is_news)) {
            self.problems.insert(sim.problems()).sort_by_key(|problem| !problem.is_error());
        }
    }

    fn problem_lines(&self, ticks: u64) -> String {
        let is_current = |problem: &&Problem| problem.is_error() || ticks < self.loaded_on + WARNING_TICKS;
        let current: Vec<_> = self.problems.iter().flatten().take_while(is_current).collect();
        let mut lines: Vec<String> = current.iter().take(MOST_LINES).map(ToString::to_string).collect();
        if current.len() > MOST_LINES {
            lines.push(format!("and {} more; `aeolus check` lists them all", current.len() - MOST_LINES));
        }
        lines.extend(self.warnings.iter().map(|(_, line)| line.clone()));
        lines.join("\n")
    }
}
