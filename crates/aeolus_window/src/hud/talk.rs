//! The box of a conversation: who speaks, what they say, and the options.

use super::column_of;
use super::language::Language;
use super::prompts::Prompts;
use super::style::{Style, whole_screen, wrapping};
use crate::devices::OptionSpot;
use crate::playing::Playing;
use crate::view::View;
use aeolus_sim::{PlayerId, TalkFrame};
use bevy::prelude::*;
use std::collections::BTreeMap;

const TEXT_SIZE: f32 = 3.2;
const OPTION_SIZE: f32 = 2.9;
/// With more, the list scrolls.
const MOST_OPTIONS: usize = 5;

/// As it is drawn: the talk, its current option, and the prompt under it.
type Shown = (TalkFrame, usize, String);

pub fn update(
    (game, style, language, prompts): (NonSend<Playing>, Res<Style>, Res<Language>, Prompts),
    mut boxes: Local<BTreeMap<PlayerId, (Shown, Entity)>>,
    mut commands: Commands,
) {
    let level = game.level();
    let wanted = |view: &View| {
        let mut talk = view.dashboard.talk.clone().filter(|it| !it.text.is_empty() || !it.options.is_empty())?;
        let own = prompts.of(view.player);
        for text in talk.options.iter_mut().chain([&mut talk.speaker, &mut talk.text]) {
            *text = own.spell_out(&language.text(text), &level);
        }
        let prompt = own.prompt(&["use"], if talk.options.is_empty() { "next" } else { "choose" });
        Some((view.player, (talk, view.chooser.current, prompt.unwrap_or_default())))
    };
    let wanted: BTreeMap<PlayerId, Shown> = game.views.iter().filter_map(wanted).collect();
    for (_, (_, layer)) in
        boxes.extract_if(.., |player, (shown, _)| style.is_changed() || wanted.get(player) != Some(shown))
    {
        commands.entity(layer).try_despawn();
    }
    for (player, shown) in wanted {
        boxes.entry(player).or_insert_with(|| {
            let layer = column_of(game.view(player), &game, &mut commands)
                .with_children(|it| fill(it, player, &shown, &style))
                .id();
            (shown, layer)
        });
    }
}

fn fill(layer: &mut ChildSpawnerCommands, player: PlayerId, (talk, current, prompt): &Shown, style: &Style) {
    let padding = UiRect::all(vmin(2));
    let bottom =
        Node { justify_content: JustifyContent::Center, align_items: AlignItems::FlexEnd, padding, ..whole_screen() };
    let column = Node {
        width: vmin(112.0 * style.scale),
        max_width: percent(100),
        flex_direction: FlexDirection::Column,
        row_gap: vmin(0.6),
        ..default()
    };
    let (mut card, backing) = style.backed(column);
    card.padding = UiRect::axes(vmin(2.6), vmin(1.6));
    layer.spawn(bottom).with_children(|bottom| {
        bottom.spawn((card, backing)).with_children(|card| {
            let texts = [
                style.bold(&talk.speaker, 0.85 * TEXT_SIZE, style.accent),
                style.label(&talk.text, TEXT_SIZE, style.text),
            ];
            texts
                .into_iter()
                .filter(|it| !it.0.is_empty())
                .for_each(|text| _ = card.spawn((text, wrapping(Justify::Left))));
            let first = (current + 2).saturating_sub(MOST_OPTIONS).min(talk.options.len().saturating_sub(MOST_OPTIONS));
            for (index, option) in talk.options.iter().enumerate().skip(first).take(MOST_OPTIONS) {
                let (ink, backing) = if index == *current {
                    (style.panel.with_alpha(1.0), style.accent)
                } else {
                    (style.text, Color::NONE)
                };
                let row = Node {
                    padding: UiRect::axes(vmin(1.2), vmin(0.5)),
                    border_radius: BorderRadius::all(vmin(0.8)),
                    ..default()
                };
                let write = if index == *current { Style::bold } else { Style::label };
                let text = write(style, format!("{}. {option}", index + 1), OPTION_SIZE, ink);
                card.spawn((
                    OptionSpot { player, index },
                    row,
                    BackgroundColor(backing),
                    children![(text, wrapping(Justify::Left))],
                ));
            }
            let more = if first + MOST_OPTIONS < talk.options.len() { "▼     " } else { "" };
            let footer = style.label(format!("{more}{prompt}"), 2.1, style.text.with_alpha(0.6));
            card.spawn((footer, Node { align_self: AlignSelf::FlexEnd, ..default() }));
        });
    });
}
