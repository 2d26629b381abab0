//! All that is drawn over the picture.

mod carried;
mod chat;
mod feedback;
mod fonts;
mod icons;
mod instruments;
mod language;
mod markers;
mod menu;
mod panels;
mod prompts;
mod style;
mod talk;
mod widgets;

use crate::devices::Menus;
use crate::playing::Playing;
use crate::schedule::Step;
use crate::tools::EditorState;
use crate::view::View;
use aeolus_sim::PlayerId;
use bevy::prelude::*;
pub use language::{Language, system_language};
use std::collections::BTreeMap;
use style::{Style, Styled, visible_if, whole_screen};

const BAR_PERCENT: f32 = 9.0;
const BAR_SLIDE_S: f32 = 0.4;

/// Holds what is part of playing, and hides it behind the menus.
#[derive(Component)]
#[require(Styled, Node = whole_screen())]
struct Layer;

/// On a part of the display, to say whose it is.
#[derive(Component, Clone, Copy)]
pub struct Owner(PlayerId);

/// A new layer of one player's display.
fn layer_of<'a>(view: &View, commands: &'a mut Commands) -> EntityCommands<'a> {
    let mut layer = commands.spawn(Layer);
    layer.insert_if(UiTargetCamera(view.camera), || view.placement.is_apart());
    layer
}

/// The same for their gauges and words, which have a column to themselves where players share the picture.
fn column_of<'a>(view: &View, game: &Playing, commands: &'a mut Commands) -> EntityCommands<'a> {
    let mut layer = layer_of(view, commands);
    let index = game.views.iter().position(|it| it.player == view.player).unwrap_or(0);
    let width = 100.0 / game.views.len() as f32;
    let column = Node { left: percent(width * index as f32), width: percent(width), ..whole_screen() };
    layer.insert_if(column, || !view.placement.is_apart());
    layer
}

/// Whether the first player's display already shows what is everyone's.
fn is_second_on_a_picture(view: &View) -> bool {
    view.player != PlayerId::FIRST && !view.placement.is_apart()
}

/// One of the two black bars of a cutscene.
#[derive(Component)]
struct Bar;

#[derive(Default)]
struct Letterbox {
    /// How far the bars have slid in.
    share: f32,
    cuts: u32,
}

pub fn plugin(app: &mut App) {
    let builders =
        (spawn_bars, chat::spawn, feedback::spawn, instruments::spawn, panels::spawn).run_if(resource_changed::<Style>);
    let updates = (
        show_bars,
        feedback::update,
        instruments::show_reticle,
        instruments::show_gauges,
        markers::update,
        widgets::update,
        panels::update,
        menu::update,
        chat::update,
        talk::update,
        carried::update,
    );
    let systems =
        (language::follow, style::follow_theme, builders, updates, hide_behind_menus, fonts::cover_new_letters);
    app.init_resource::<Style>().add_systems(Update, systems.chain().in_set(Step::Overlay));
}

fn hide_behind_menus(menus: Res<Menus>, editor: Res<EditorState>, mut layers: Query<&mut Visibility, With<Layer>>) {
    let wanted = visible_if(!menus.is_open() && !editor.is_inspecting);
    layers.iter_mut().for_each(|mut visibility| _ = visibility.set_if_neq(wanted));
}

fn spawn_bars(game: NonSend<Playing>, mut commands: Commands) {
    for view in &game.views {
        for (top, bottom) in [(px(0), auto()), (auto(), px(0))] {
            let node = Node { position_type: PositionType::Absolute, top, bottom, width: percent(100), ..default() };
            let bar = (Bar, Owner(view.player), Styled, node, BackgroundColor(Color::BLACK), GlobalZIndex(-1));
            commands.spawn(bar).insert_if(UiTargetCamera(view.camera), || view.placement.is_apart());
        }
    }
}

fn show_bars(
    game: NonSend<Playing>,
    mut bars: Query<(&Owner, &mut Node), With<Bar>>,
    mut letterboxes: Local<BTreeMap<PlayerId, Letterbox>>,
) {
    for view in &game.views {
        let (take, Letterbox { share, cuts }) = (view.frame.camera.take, letterboxes.entry(view.player).or_default());
        let most = if std::mem::replace(cuts, take.cuts) == take.cuts { game.frame_s / BAR_SLIDE_S } else { 1.0 };
        *share += (f32::from(take.is_cutscene) - *share).clamp(-most, most);
    }
    for (Owner(player), bar) in &mut bars {
        bar.map_unchanged(|node| &mut node.height).set_if_neq(percent(BAR_PERCENT * letterboxes[player].share));
    }
}
