//! Draws the open page of the menus.

use super::icons::Icons;
use super::language::Language;
use super::prompts::Prompts;
use super::style::{Style, whole_screen};
use crate::devices::{Devices, Hotspot, Menus, PlayerSettings};
use crate::playing::Playing;
use aeolus_show::{Page, PageContent, Row};
use bevy::prelude::*;

const MOST_ROWS: usize = 11;
const ROW_HEIGHT: f32 = 5.4;
const TEXT_SIZE: f32 = 2.9;

#[derive(Default)]
pub struct State {
    shown: Option<PageContent>,
    /// Whether its hints are for a gamepad.
    uses_pad: bool,
    entity: Option<Entity>,
    first_row: usize,
}

pub fn update(
    (game, style, prompts): (NonSend<Playing>, Res<Style>, Prompts),
    (menus, settings, devices): (Res<Menus>, Res<PlayerSettings>, Res<Devices>),
    (language, mut icons): (Res<Language>, Icons),
    mut state: Local<State>,
    mut commands: Commands,
) {
    let mut shown = menus.menu.shown(&game.level(), settings.of(menus.owner()));
    if let Some(title) = shown.as_mut().filter(|it| it.page == Page::Title && it.note.is_empty()) {
        title.note = prompts.invitation(&game, true).unwrap_or_default().to_owned();
    }
    let shown = shown.map(|it| it.translated(&language));
    let uses_pad = devices.seat(menus.worker()).uses_pad;
    if shown == state.shown && uses_pad == state.uses_pad && !style.is_changed() {
        return;
    }
    if let Some(old) = state.entity.take() {
        commands.entity(old).despawn();
    }
    if let Some(shown) = &shown {
        let most_rows = most_rows(&style);
        let first = state.first_row.clamp((shown.current + 1).saturating_sub(most_rows), shown.current);
        state.first_row = first.min(shown.rows.len().saturating_sub(most_rows));
        let (select, back) = if uses_pad { ("A", "B") } else { ("Enter", "Esc") };
        let hints = [(select, "select"), (back, "back")]
            .map(|(button, verb)| format!("{}  {}", language.text(button), language.text(verb)));
        let pictures = shown.rows.iter().map(|row| Some(icons.of(row.icon.as_ref()?, &game, &style))).collect();
        state.entity = Some(page((shown, pictures), state.first_row, hints, &style, &mut commands));
    }
    state.shown = shown;
    state.uses_pad = uses_pad;
}

fn most_rows(style: &Style) -> usize {
    (MOST_ROWS as f32 / style.scale.powf(1.5)) as usize
}

fn page(
    (shown, icons): (&PageContent, Vec<Option<ImageNode>>),
    first_row: usize,
    hints: [String; 2],
    style: &Style,
    commands: &mut Commands,
) -> Entity {
    let (most_rows, scaled) = (most_rows(style), |length: f32| vmin(length * style.scale));
    let is_title = shown.page == Page::Title;
    let has_values = shown.rows.iter().any(|row| !row.values.is_empty());
    let screen = Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..whole_screen() };
    let mut screen = commands.spawn((screen, GlobalZIndex(5)));
    let column = Node { flex_direction: FlexDirection::Column, row_gap: vmin(2.4), ..default() };
    let (card, backing) = if is_title {
        // The level is the title's picture, so the words keep to one side.
        let stops = [(0.98, 0), (0.92, 25), (0.7, 45), (0.0, 75)]
            .map(|(alpha, at)| ColorStop::new(style.panel.with_alpha(alpha), percent(at)));
        screen.insert(BackgroundGradient::from(LinearGradient::to_right(stops.to_vec())));
        let column = Node { position_type: PositionType::Absolute, row_gap: vmin(5), ..column };
        (Node { left: vmin(12), max_width: percent(60), ..column }, Color::NONE)
    } else {
        screen.insert(BackgroundColor(style.panel.with_alpha(0.7)));
        let (padding, border_radius) = (UiRect::axes(vmin(4), vmin(3.4)), BorderRadius::all(vmin(1.6)));
        // It grows to fit longer words.
        let least = match shown.page {
            Page::Bindings | Page::Lobby => 104.0,
            Page::Online | Page::Settings => 72.0,
            _ if has_values => 92.0,
            _ => 60.0,
        };
        (
            Node { min_width: vmin(least), max_width: percent(96), padding, border_radius, ..column },
            style.panel.with_alpha(1.0),
        )
    };
    let footer = match shown.page {
        _ if !shown.note.is_empty() => style.label(&shown.note, 2.3, style.accent),
        Page::Title | Page::Won | Page::Lost => style.label(&hints[0], 2.1, style.text.with_alpha(0.5)),
        _ => style.label(hints.join("      "), 2.1, style.text.with_alpha(0.5)),
    };
    let heading_size = match shown.page {
        Page::Title if shown.heading.chars().count() <= 30 => 10.0,
        Page::Title | Page::Won | Page::Lost => 7.0,
        _ => 5.0,
    };
    screen.with_children(|screen| {
        screen.spawn((card, BackgroundColor(backing))).with_children(|card| {
            card.spawn(style.bold(
                shown.heading.chars().take(100).collect::<String>(),
                heading_size / style.scale,
                style.text,
            ));
            let (min_width, align_self) =
                if is_title { (scaled(40.0), AlignSelf::FlexStart) } else { (auto(), AlignSelf::Stretch) };
            card.spawn(Node { flex_direction: FlexDirection::Column, min_width, align_self, ..default() })
                .with_children(|list| {
                    for (index, (row, icon)) in shown.rows.iter().zip(icons).enumerate().skip(first_row).take(most_rows)
                    {
                        line(list, (index, row, icon), index == shown.current, shown.page, style);
                    }
                    if shown.rows.len() > most_rows {
                        let share = |rows: usize| percent(100.0 * rows as f32 / shown.rows.len() as f32);
                        let (top, height) = (share(first_row), share(most_rows));
                        let thumb = Node { right: vmin(-2.2), width: vmin(0.6), top, height, ..whole_screen() };
                        list.spawn((thumb, BackgroundColor(style.text.with_alpha(0.35))));
                    }
                });
            card.spawn((footer, Node { max_width: vmin(if has_values || is_title { 84 } else { 64 }), ..default() }));
        });
    });
    screen.id()
}

fn line(
    list: &mut ChildSpawnerCommands,
    (index, row, icon): (usize, &Row, Option<ImageNode>),
    is_current: bool,
    page: Page,
    style: &Style,
) {
    let (ink, backing) =
        if is_current { (style.panel.with_alpha(1.0), style.accent) } else { (style.text, Color::NONE) };
    let node = Node {
        height: vmin(ROW_HEIGHT * style.scale),
        padding: UiRect::horizontal(vmin(2)),
        column_gap: vmin(1.5),
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(vmin(0.8)),
        overflow: Overflow::clip(),
        ..default()
    };
    let cell = |width: f32, justify_content| Node {
        min_width: vmin(width * style.scale),
        height: percent(100),
        flex_shrink: 0.0,
        align_items: AlignItems::Center,
        justify_content,
        ..default()
    };
    let text = |text: &str, size: f32| {
        (if is_current { style.bold(text, size, ink) } else { style.label(text, size, ink) }, TextLayout::no_wrap())
    };
    list.spawn((Hotspot::Row(index), node, BackgroundColor(backing))).with_children(|line| {
        let side = vmin(0.75 * ROW_HEIGHT * style.scale);
        if let Some(icon) = icon {
            line.spawn((icon, Node { width: side, height: side, flex_shrink: 0.0, ..default() }));
        }
        line.spawn((text(&row.label, TEXT_SIZE), Node { flex_grow: 1.0, ..default() }));
        match (&row.values[..], row.share) {
            ([value], Some(share)) => {
                let slider = style.bar(percent(100), 1.1, (share, if is_current { ink } else { style.accent }), ());
                line.spawn((Hotspot::Slider(index), cell(26.0, JustifyContent::Center), children![slider]));
                line.spawn((cell(8.5, JustifyContent::FlexEnd), children![text(value, TEXT_SIZE)]));
            }
            ([value], None) if page != Page::Bindings => {
                line.spawn((Hotspot::Previous, cell(4.0, JustifyContent::FlexStart), children![text("<", TEXT_SIZE)]));
                line.spawn((cell(25.0, JustifyContent::Center), children![text(value, TEXT_SIZE)]));
                line.spawn((cell(4.0, JustifyContent::FlexEnd), children![text(">", TEXT_SIZE)]));
            }
            (values, _) => {
                let widths = match page {
                    _ if values.len() == 1 => [55.5, 0.0],
                    Page::Bindings => [42.0, 18.0],
                    Page::Journal => [10.0, 16.0],
                    _ => [28.0, 16.0],
                };
                for (value, width) in values.iter().zip(widths) {
                    line.spawn((cell(width, JustifyContent::FlexStart), children![text(value, 0.9 * TEXT_SIZE)]));
                }
            }
        }
    });
}
