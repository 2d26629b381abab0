//! The reticle, and the player's health, weapon, height and speed.

use super::language::Language;
use super::style::{ALARM, Style, put, safe_area, spot, visible_if};
use super::{Owner, column_of, layer_of};
use crate::convert;
use crate::playing::Playing;
use crate::view::View;
use aeolus_level::WeaponKind;
use aeolus_sim::{Dashboard, Mode};
use bevy::prelude::*;

/// Something that is drawn over a point of the world.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum ReticlePart {
    Ring,
    Dot,
    /// Where the shot would end instead.
    Block,
    /// On whom they have locked on to.
    Lock,
}

#[derive(Component, Clone, Copy)]
pub enum Gauge {
    /// What holds the others.
    Frame,
    Health,
}

/// The column of names at 0, and of values at 1.
#[derive(Component)]
pub struct Readings(usize);

pub fn spawn(game: NonSend<Playing>, style: Res<Style>, mut commands: Commands) {
    game.views.iter().for_each(|view| spawn_for(view, &game, &style, &mut commands));
}

fn spawn_for(view: &View, game: &Playing, style: &Style, commands: &mut Commands) {
    let (layer, owner) = (layer_of(view, commands).id(), Owner(view.player));
    for (part, side) in
        [(ReticlePart::Ring, 4.4), (ReticlePart::Dot, 0.7), (ReticlePart::Block, 1.8), (ReticlePart::Lock, 1.6)]
    {
        let border_radius = if part == ReticlePart::Block { BorderRadius::ZERO } else { BorderRadius::MAX };
        let node = Node { border: UiRect::all(vmin(0.35)), border_radius, ..spot(side) };
        let rim = Outline::new(px(1), px(0), Color::srgba(0.0, 0.0, 0.0, 0.5));
        commands.spawn((part, owner, node, BorderColor::all(Color::WHITE), rim, Visibility::Hidden, ChildOf(layer)));
    }
    let frame = Node {
        position_type: PositionType::Absolute,
        right: vmin(2),
        // Over the list of controls, which has more lines in a tall view.
        bottom: vmin(if view.aspect() < 1.2 { 16 } else { 11 }),
        min_width: vmin(28),
        row_gap: vmin(0.6),
        flex_direction: FlexDirection::Column,
        ..default()
    };
    let readings = (
        Node { justify_content: JustifyContent::SpaceBetween, column_gap: vmin(3), ..default() },
        children![
            (Readings(0), owner, style.label("", 2.6, style.text), TextLayout::no_wrap()),
            (Readings(1), owner, style.bold("", 2.6, style.text), TextLayout::new(Justify::Right, LineBreak::NoWrap)),
        ],
    );
    let health = style.bar(percent(100), 1.1, (1.0, style.accent), (Gauge::Health, owner));
    let column = column_of(view, game, commands).id();
    let corners = commands.spawn((safe_area(), ChildOf(column))).id();
    commands.spawn((Gauge::Frame, owner, style.backed(frame), ChildOf(corners), children![readings, health]));
}

/// From -1 to 1, if there is a reticle.
pub fn reticle_place(view: &View) -> Option<glam::Vec2> {
    let reticle = view.frame.reticle?;
    if reticle.is_centered { Some(view.on_display(glam::Vec2::ZERO)) } else { view.project(reticle.point) }
}

pub fn show_reticle(
    (game, style): (NonSend<Playing>, Res<Style>),
    mut parts: Query<(&ReticlePart, &Owner, &mut Node, &mut BorderColor, &mut Visibility)>,
) {
    for (&part, &Owner(player), mut node, mut border, mut visibility) in &mut parts {
        let view = game.view(player);
        let place = match part {
            ReticlePart::Block => view.frame.reticle.and_then(|it| view.project(it.blocked_at?)),
            ReticlePart::Lock => view.frame.player.target.and_then(|(_, middle)| view.project(middle)),
            _ => reticle_place(view),
        };
        visibility.set_if_neq(visible_if(place.is_some()));
        let Some(place) = place else { continue };
        put(&mut node, place);
        // For those who cannot tell by its colour.
        let is_on_target = part == ReticlePart::Ring && view.frame.reticle.is_some_and(|it| it.target.is_some());
        node.reborrow().map_unchanged(|node| &mut node.border).set_if_neq(UiRect::all(vmin(if is_on_target {
            0.9
        } else {
            0.35
        })));
        let color = match view.frame.reticle {
            _ if part == ReticlePart::Block => style.accent,
            Some(reticle) if reticle.blocked_at.is_some() => Color::WHITE.with_alpha(0.35),
            Some(reticle) if reticle.target.is_some() => ALARM,
            _ => Color::WHITE,
        };
        border.set_if_neq(BorderColor::all(color));
    }
}

pub fn show_gauges(
    (game, style, language): (NonSend<Playing>, Res<Style>, Res<Language>),
    mut readings: Query<(&Readings, &Owner, &mut Text)>,
    mut gauges: Query<(&Gauge, &Owner, &mut Node, &mut BackgroundColor, &mut Visibility)>,
) {
    for (gauge, &Owner(player), node, mut color, mut visibility) in &mut gauges {
        let view = game.view(player);
        let health = view.dashboard.health.map_or(1.0, |[now, most]| now / most);
        match gauge {
            Gauge::Frame => {
                let is_unhurt = health == 1.0 && !game.level().theme.shows_full_health;
                let is_idle = lines(view, &game).len() <= usize::from(is_unhurt && view.dashboard.health.is_some());
                visibility.set_if_neq(visible_if(!is_idle && !view.frame.camera.take.is_cutscene));
            }
            Gauge::Health => {
                node.map_unchanged(|node| &mut node.width).set_if_neq(percent(100.0 * health));
                let own = if game.has_company() { convert::color(view.color) } else { style.accent };
                color.set_if_neq(BackgroundColor(if health < 0.3 { ALARM } else { own }));
            }
        }
    }
    for (&Readings(column), &Owner(player), mut text) in &mut readings {
        let lines = lines(game.view(player), &game);
        text.set_if_neq(Text(lines.iter().map(|line| language.text(&line[column])).collect::<Vec<_>>().join("\n")));
    }
}

fn lines(view: &View, game: &Playing) -> Vec<[String; 2]> {
    let Dashboard { health, weapon, flares, height_m, threat_m, .. } = &view.dashboard;
    let line = |name: &str, value: String| [name.to_owned(), value];
    let mut lines = Vec::from_iter(game.has_company().then(|| line("Player", view.viewer.number().to_string())));
    lines.extend(threat_m.iter().map(|threat_m| line("MISSILE", format!("{threat_m:.0} m"))));
    if view.frame.player.mode == Mode::Fly {
        lines.push(line("Height", height_m.map_or("-".to_owned(), |height_m| format!("{height_m:.0} m"))));
        lines.push(line("Speed", format!("{:.0} km/h", view.frame.player.velocity.length() * 3.6)));
    }
    lines.extend(weapon.iter().map(|(weapon, ammo)| {
        let left = match weapon.kind {
            _ if view.dashboard.is_charged => "CHARGED".to_owned(),
            _ if ammo.is_infinite() => " ".to_owned(),
            WeaponKind::Laser => format!("{:.0}%", 100.0 * ammo / weapon.ammo),
            _ => ammo.floor().to_string(),
        };
        line(&weapon.name, left)
    }));
    lines.extend(flares.filter(|flares| flares.is_finite()).map(|flares| line("Flares", flares.floor().to_string())));
    lines.extend(view.dashboard.stamina.map(|[now, _]| line("Stamina", now.floor().to_string())));
    lines.extend(view.dashboard.breath.map(|[now, _]| line("Breath", now.ceil().to_string())));
    lines.extend(health.map(|[now, _]| line("Health", now.ceil().to_string())));
    lines
}
