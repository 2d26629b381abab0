//! What has lately been said online, and the line that is being typed. It is over the menus too.

use super::language::Language;
use super::style::{Style, Styled, whole_screen, wrapping};
use crate::devices::{Purpose, Typing};
use crate::playing::Playing;
use bevy::prelude::*;

const SHOWN_S: f32 = 12.0;

#[derive(Component)]
pub struct Chat;

pub fn spawn(style: Res<Style>, mut commands: Commands) {
    let place = Node { position_type: PositionType::Absolute, left: vmin(2), bottom: vmin(14), ..default() };
    let backing = style.backed(Node { max_width: vmin(60), display: Display::None, ..place });
    let text = (Chat, style.label("", 2.5, style.text), wrapping(Justify::Left));
    commands.spawn((Styled, GlobalZIndex(7), whole_screen(), children![(backing, children![text])]));
}

pub fn update(
    (game, typing, language): (NonSend<Playing>, Res<Typing>, Res<Language>),
    mut texts: Query<(&mut Text, &ChildOf), With<Chat>>,
    mut backings: Query<&mut Node>,
) {
    let recent = game.chat.iter().filter(|(when, ..)| typing.line.is_some() || when.elapsed().as_secs_f32() < SHOWN_S);
    let typed = typing.line.iter().map(|(purpose, text)| {
        format!("{}: {text}_", language.text(if *purpose == Purpose::Chat { "Say" } else { "Name" }))
    });
    let content = recent
        .map(|(_, from, text)| from.as_ref().map_or_else(|| language.text(text), |from| format!("{from}: {text}")))
        .chain(typed)
        .collect::<Vec<_>>()
        .join("\n");
    for (mut text, backing) in &mut texts {
        let Ok(node) = backings.get_mut(backing.parent()) else { continue };
        node.map_unchanged(|node| &mut node.display).set_if_neq(if content.is_empty() {
            Display::None
        } else {
            Display::Flex
        });
        text.set_if_neq(Text(content.clone()));
    }
}
