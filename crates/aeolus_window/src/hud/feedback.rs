//! The hit marker, the red edge of being hurt, and the direction that damage came from.

use super::style::{put, spot, visible_if, whole_screen};
use super::{Owner, layer_of};
use crate::convert;
use crate::playing::Playing;
use crate::sprites::{drawn, outlined, ramp};
use bevy::prelude::*;
use glam::Vec3Swizzles;

const MOST_ATTACKS: usize = 4;
const MOST_OPACITY: f32 = 0.85;
/// Under this share of their health, the edge stays red.
const LOW_HEALTH_SHARE: f32 = 0.3;
/// Its marks lie outside the reticle's ring.
const HIT_SIDE: f32 = 7.0;
/// The width of an arc's image, as a share of its circle's.
const ARC_SHARE: f32 = 0.25;

#[derive(Component, Clone, Copy)]
pub enum Indicator {
    Edge,
    Hit,
    Attack(usize),
}

pub fn spawn(game: NonSend<Playing>, mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    let edge = images.add(drawn(|point| [1.0, ramp(0.55, 1.25, point.powf(4.0).element_sum().powf(0.25))]));
    let ticks = images.add(outlined(|point| {
        let (along, across) = (point.abs().element_sum() * 0.707, (point.x.abs() - point.y.abs()).abs() * 0.707);
        (0.04 - across).min(along - 0.85).min(1.2 - along)
    }));
    // Only the top of the circle is drawn, so that the image is not spent on the rest.
    let arc = images.add(drawn(|point| {
        let point = point * ARC_SHARE + Vec2::Y * (1.0 - ARC_SHARE / 2.0);
        let (radius, angle) = (point.length(), point.x.atan2(point.y).abs());
        let outer = 0.96 + 0.012 * ramp(0.25, 0.0, angle) + (0.035 - 0.8 * angle).max(0.0);
        [1.0, ramp(0.942, 0.95, radius) * ramp(outer + 0.004, outer - 0.004, radius) * ramp(0.25, 0.12, angle)]
    }));
    let style = game.level().theme.feedback;
    let middle = |side| Node { left: percent(50), top: percent(50), ..spot(side) };
    let mut indicators =
        vec![(Indicator::Edge, whole_screen(), edge), (Indicator::Hit, middle(HIT_SIDE * style.hit_size), ticks)];
    indicators.extend(
        (0..MOST_ATTACKS)
            .map(|index| (Indicator::Attack(index), middle(100.0 * style.arc_radius * ARC_SHARE), arc.clone())),
    );
    for view in &game.views {
        let layer = layer_of(view, &mut commands).insert(GlobalZIndex(-2)).id();
        for (indicator, node, image) in indicators.iter().cloned() {
            let image = ImageNode::new(image).with_mode(NodeImageMode::Stretch);
            commands.spawn((indicator, Owner(view.player), node, image, Visibility::Hidden, ChildOf(layer)));
        }
    }
}

pub fn update(
    game: NonSend<Playing>,
    mut indicators: Query<(&Indicator, &Owner, &mut Node, &mut ImageNode, &mut UiTransform, &mut Visibility)>,
) {
    let style = game.level().theme.feedback;
    for (&indicator, &Owner(player), mut node, mut image, mut transform, mut visibility) in &mut indicators {
        let Some(feedback) = game.show.view(game.view(player).viewer).map(aeolus_show::View::feedback) else {
            continue;
        };
        let (view, shot) = (game.view(player), game.view(player).shot());
        let weakness = view.dashboard.health.map_or(0.0, |[now, most]| 1.0 - now / most / LOW_HEALTH_SHARE);
        // With no reticle the marks would be on the player's own head.
        let reticle = super::instruments::reticle_place(view);
        let (color, strength) = match indicator {
            Indicator::Edge => (style.hurt_color, style.hurt_strength * feedback.hurt.max(0.8 * weakness)),
            Indicator::Hit if reticle.is_none() => (style.hit_color, 0.0),
            Indicator::Hit if feedback.kill > 0.0 => (style.kill_color, 2.0 * feedback.kill),
            Indicator::Hit => (style.hit_color, 1.6 * feedback.hit),
            Indicator::Attack(index) => (style.arc_color, feedback.attacks.get(index).map_or(0.0, |it| 1.6 * it.1)),
        };
        visibility.set_if_neq(visible_if(strength > 0.0));
        if strength <= 0.0 {
            continue;
        }
        image.color = convert::color(color).with_alpha(strength.min(MOST_OPACITY));
        match indicator {
            Indicator::Edge => {}
            Indicator::Hit => {
                put(&mut node, reticle.unwrap_or_default());
                transform.scale = Vec2::splat(1.0 + 0.15 * feedback.hit + 0.35 * feedback.kill);
            }
            Indicator::Attack(index) => {
                // Up is ahead, even for a camera that looks straight down.
                let ahead = glam::Vec3::Y.cross(shot.forward.cross(shot.up)).xz();
                let toward = (feedback.attacks[index].0 - view.frame.player.position).xz();
                transform.rotation = Rot2::radians(ahead.perp_dot(toward).atan2(ahead.dot(toward)));
                let out = transform.rotation * Vec2::NEG_Y * 50.0 * style.arc_radius * (1.0 - ARC_SHARE / 2.0);
                transform.translation = Val2::new(vmin(out.x), vmin(out.y));
            }
        }
    }
}
