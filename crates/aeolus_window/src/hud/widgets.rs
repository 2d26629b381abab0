//! The text, bars and images that scripts show.

use super::prompts::Prompts;
use super::style::{Style, whole_screen, wrapping};
use super::{column_of, is_second_on_a_picture, layer_of};
use crate::playing::Playing;
use crate::view::View;
use crate::{convert, sprites};
use aeolus_level::{Level, Problem, fold};
use aeolus_sim::{Content, PlayerId, Widget};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use std::cell::LazyCell;
use std::sync::Weak;

/// Heights, at a size of 1.
const TEXT_SIZE: f32 = 3.0;
const IMAGE_SIZE: f32 = 12.0;
/// It fits a screen of 4:3, and is a line that can still be read on a wider one.
const WIDEST: f32 = 120.0;
const WIDEST_BAR: f32 = 110.0;

#[derive(Default)]
pub struct State {
    layer: Option<Entity>,
    shown: Vec<(Widget, Entity)>,
    level: Weak<Level>,
    /// Each with its width over its height. `None` is one that cannot be read.
    images: HashMap<String, Option<(Handle<Image>, f32)>>,
}

pub fn update(
    (game, style, prompts): (NonSend<Playing>, Res<Style>, Prompts),
    mut images: ResMut<Assets<Image>>,
    mut states: Local<HashMap<PlayerId, State>>,
    mut commands: Commands,
) {
    for view in &game.views {
        update_for(view, states.entry(view.player).or_default(), (&game, &style, &prompts), &mut images, &mut commands);
    }
}

fn update_for(
    view: &View,
    state: &mut State,
    (game, style, prompts): (&Playing, &Res<Style>, &Prompts),
    images: &mut Assets<Image>,
    commands: &mut Commands,
) {
    let level = game.level();
    let words = |text: &str| prompts.of(view.player).words(text, &level);
    let names = LazyCell::new(|| {
        let members = game.online.iter().flat_map(|online| online.members().to_vec());
        let named =
            members.map(|it| (format!("Player {}", it.seat + 1), it.name)).filter(|(label, name)| label != name);
        Vec::from_iter(named.map(|(label, name)| (words(&label), name)))
    });
    let spelt_out = |widget: &Widget| {
        let mut widget = widget.clone();
        widget.label = words(&widget.label);
        if let Content::Text(text) = &mut widget.content {
            *text = aeolus_show::with_nicknames(&words(text), &names);
        }
        widget
    };
    let is_repeat = |widget| is_second_on_a_picture(view) && game.first_view().frame.widgets.contains(widget);
    let own = view.frame.widgets.iter().filter(|&it| !matches!(it.content, Content::Marker(_)) && !is_repeat(it));
    let wanted: Vec<Widget> = own.map(spelt_out).collect();
    let is_reloaded = game.has_new_level(&mut state.level);
    if is_reloaded {
        state.images.clear();
    }
    let is_laid_out = wanted.iter().map(|it| it.place).eq(state.shown.iter().map(|(it, _)| it.place))
        && !is_reloaded
        && !style.is_changed();
    let holders = if is_laid_out {
        state.shown.iter().map(|&(_, holder)| holder).collect()
    } else {
        state.lay_out(view, game, &wanted, commands)
    };
    let before = std::mem::take(&mut state.shown);
    for (index, (widget, holder)) in wanted.iter().zip(holders).enumerate() {
        state.shown.push((widget.clone(), holder));
        if is_laid_out && before[index].0 == *widget {
            continue;
        }
        let mut image = None;
        if let Content::Image(name) = &widget.content {
            let read = || {
                let pixels =
                    level.read_image(name).map_err(|message| game.warn(Problem::warning(name, message))).ok()?;
                let shape = pixels.width as f32 / pixels.height as f32;
                Some((images.add(sprites::from_pixels(pixels)), shape))
            };
            image = state.images.entry(fold(name)).or_insert_with(read).clone();
        }
        fill(commands.entity(holder).despawn_children(), widget, image, style);
    }
}

impl State {
    /// Makes a node for each: where it says, or else in a column at the top.
    fn lay_out(&mut self, view: &View, game: &Playing, widgets: &[Widget], commands: &mut Commands) -> Vec<Entity> {
        let column = Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            row_gap: vmin(0.6),
            ..default()
        };
        let padding = UiRect::all(vmin(2));
        let node = Node { padding, row_gap: vmin(1), width: percent(100), height: percent(100), ..column.clone() };
        let is_second = is_second_on_a_picture(view);
        let root = if is_second { column_of(view, game, commands) } else { layer_of(view, commands) }.id();
        if let Some(old) = self.layer.replace(root) {
            commands.entity(old).try_despawn();
        }
        // Below the first player's.
        let node = Node { padding: if is_second { padding.with_top(vmin(18)) } else { padding }, ..node };
        let layer = commands.spawn((node, ChildOf(root))).id();
        // The room on either side is shared out, so that at 0 or 1 it lies wholly on the screen.
        let tracks = |share: f32| vec![GridTrack::flex(share), GridTrack::auto(), GridTrack::flex(1.0 - share)];
        let widest = if is_second {
            vw(96.0 / game.views.len() as f32)
        } else {
            vmin(WIDEST.min(96.0 * view.aspect().max(1.0)))
        };
        let holder = |widget: &Widget| {
            let frame = widget.place.map_or(layer, |place| {
                let (grid_template_columns, grid_template_rows) = (tracks(place.x), tracks(place.y));
                let grid = Node {
                    display: Display::Grid,
                    grid_template_columns,
                    grid_template_rows,
                    padding,
                    left: px(0),
                    top: px(0),
                    ..whole_screen()
                };
                commands.spawn((grid, ChildOf(layer))).id()
            });
            let (grid_row, grid_column) = (GridPlacement::start(2), GridPlacement::start(2));
            let node = Node { grid_row, grid_column, max_width: widest, ..column.clone() };
            commands.spawn((node, ChildOf(frame))).id()
        };
        widgets.iter().map(holder).collect()
    }
}

fn fill(holder: &mut EntityCommands, widget: &Widget, image: Option<(Handle<Image>, f32)>, style: &Style) {
    let (size, color) = (widget.size, widget.color.map(convert::color));
    let caption =
        || (style.bold(&widget.label, 0.75 * TEXT_SIZE * size.min(1.5), style.text), wrapping(Justify::Center));
    let caption = (!widget.label.is_empty()).then(caption);
    let fitted = Node { max_width: percent(100), ..default() };
    match (&widget.content, image) {
        (Content::Text(text), _) if !text.is_empty() => {
            let text = style.label(text, TEXT_SIZE * size, color.unwrap_or(style.text));
            holder.with_child((style.backed(fitted), children![(text, wrapping(Justify::Center))]));
        }
        (&Content::Bar(share), _) => {
            let frame = Node {
                align_items: AlignItems::Center,
                justify_content: JustifyContent::Center,
                flex_wrap: FlexWrap::Wrap,
                column_gap: vmin(1.2),
                ..fitted
            };
            holder.with_children(|holder| {
                holder.spawn(style.backed(frame)).with_children(|frame| {
                    if let Some(caption) = caption {
                        frame.spawn(caption);
                    }
                    frame.spawn(style.bar(
                        vmin((32.0 * size).min(WIDEST_BAR)),
                        1.3 * size,
                        (share, color.unwrap_or(style.accent)),
                        (),
                    ));
                });
            });
        }
        (_, Some((image, shape))) => {
            let node = Node { width: vmin(IMAGE_SIZE * size * shape), height: vmin(IMAGE_SIZE * size), ..default() };
            holder.with_child((node, ImageNode::new(image).with_color(color.unwrap_or(Color::WHITE))));
            if let Some(caption) = caption {
                holder.with_child((style.backed(fitted), children![caption]));
            }
        }
        _ => {}
    }
}
