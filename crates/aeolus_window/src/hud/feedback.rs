//! The hit marker, the red edge of being hurt, and the direction that damage came from.

use super::style::{ALARM, put, spot, visible_if, whole_screen};
use super::{Owner, layer_of};
use crate::playing::Playing;

use crate::sprites::{drawn, outlined, ramp};
use bevy::prelude::*;
use glam::Vec3Swizzles;

const MOST_ATTACKS: usize = 4;
/// Under this share of their health, the edge stays red.
const LOW_HEALTH_SHARE: f32 = 0.3;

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
        (0.055 - across).min(along - 0.62).min(1.12 - along)
    }));
    let arc = images.add(drawn(|point| {
        let (radius, angle) = (point.length(), point.x.atan2(point.y).abs());
        let outer = 0.88 + 0.04 * ramp(0.5, 0.0, angle) + (0.07 - 0.9 * angle).max(0.0);
        [1.0, ramp(0.83, 0.85, radius) * ramp(outer + 0.01, outer - 0.01, radius) * ramp(0.5, 0.3, angle)]
    }));
    let middle = |side| Node { left: percent(50), top: percent(50), ..spot(side) };
    let mut indicators = vec![(Indicator::Edge, whole_screen(), edge), (Indicator::Hit, middle(7.0), ticks)];
    indicators.extend((0..MOST_ATTACKS).map(|index| (Indicator::Attack(index), middle(46.0), arc.clone())));
    for view in &game.views {
        let layer = commands.spawn((layer_of(view), GlobalZIndex(-2))).id();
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
    for (&indicator, &Owner(player), mut node, mut image, mut transform, mut visibility) in &mut indicators {
        let Some(feedback) = game.show.view(player).map(aeolus_show::View::feedback) else { continue };
        let (view, shot) = (game.view(player), game.view(player).shot());
        let weakness = view.dashboard.health.map_or(0.0, |[now, most]| 1.0 - now / most / LOW_HEALTH_SHARE);
        let (color, strength) = match indicator {
            Indicator::Edge => (Color::srgb(0.7, 0.02, 0.02), (0.75 * feedback.hurt).max(0.6 * weakness)),
            Indicator::Hit if feedback.kill > 0.0 => (ALARM, 2.0 * feedback.kill),
            Indicator::Hit => (Color::WHITE, 2.0 * feedback.hit),
            Indicator::Attack(index) => {
                (ALARM, feedback.attacks.get(index).map_or(0.0, |(_, strength)| 1.6 * strength))
            }
        };
        visibility.set_if_neq(visible_if(strength > 0.0));
        if strength <= 0.0 {
            continue;
        }
        image.color = color.with_alpha(strength.min(1.0));
        match indicator {
            Indicator::Edge => {}
            Indicator::Hit => {
                put(&mut node, super::instruments::reticle_place(view).unwrap_or_default());
                transform.scale = Vec2::splat(1.0 + 0.15 * feedback.hit + 0.35 * feedback.kill);
            }
            Indicator::Attack(index) => {
                // Up is ahead, even for a camera that looks straight down.
                let ahead = glam::Vec3::Y.cross(shot.forward.cross(shot.up)).xz();
                let toward = (feedback.attacks[index].0 - view.frame.player.position).xz();
                transform.rotation = Rot2::radians(ahead.perp_dot(toward).atan2(ahead.dot(toward)));
            }
        }
    }
}
