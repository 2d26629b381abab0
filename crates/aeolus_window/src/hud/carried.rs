//! What the players carry, in a corner of each display.

use super::icons::Icons;
use super::language::Language;
use super::style::{Style, safe_area};
use super::{is_second_on_a_picture, layer_of};
use crate::devices::Menus;
use crate::playing::Playing;
use aeolus_show::Journal;
use bevy::prelude::*;

/// The pause menu has the rest.
const MOST_SHOWN: usize = 6;
const SIZE: f32 = 2.5;

#[derive(Default)]
pub struct State {
    shown: (Journal, Vec<bool>),
    layers: Vec<Entity>,
}

pub fn update(
    (game, style, language): (NonSend<Playing>, Res<Style>, Res<Language>),
    (menus, mut icons): (Res<Menus>, Icons),
    mut state: Local<State>,
    mut commands: Commands,
) {
    let mut journal = Journal::default();
    journal.items.clone_from(&menus.menu.journal.items);
    // A trade is made with the goods in sight.
    let shows = game.views.iter().map(|view| {
        !is_second_on_a_picture(view) && (!view.frame.camera.take.is_cutscene || view.dashboard.talk.is_some())
    });
    let wanted = (journal, shows.collect());
    if wanted == state.shown && !style.is_changed() && !language.is_changed() {
        return;
    }
    state.layers.drain(..).for_each(|layer| commands.entity(layer).try_despawn());
    for (view, _) in game.views.iter().zip(&wanted.1).filter(|(_, shows)| **shows && !wanted.0.items.is_empty()) {
        let layer = layer_of(view, &mut commands).id();
        let corners = commands.spawn((safe_area(), ChildOf(layer))).id();
        let place = Node { position_type: PositionType::Absolute, left: vmin(2), top: vmin(11), ..default() };
        let list = style.backed(Node { flex_direction: FlexDirection::Column, row_gap: vmin(0.4), ..place });
        let list = commands.spawn((list, ChildOf(corners))).id();
        for (_, item, count) in wanted.0.items.iter().take(MOST_SHOWN) {
            let (label, side) = (language.text(&item.label), vmin(1.6 * SIZE * style.scale));
            let text = if *count > 1 { format!("{label} × {count}") } else { label };
            let icon = (icons.of(&item.name, &game, &style), Node { width: side, height: side, ..default() });
            let row = Node { align_items: AlignItems::Center, column_gap: vmin(1), ..default() };
            commands.spawn((
                row,
                ChildOf(list),
                children![icon, (style.label(text, SIZE, style.text), TextLayout::no_wrap())],
            ));
        }
        state.layers.push(layer);
    }
    state.shown = wanted;
}
