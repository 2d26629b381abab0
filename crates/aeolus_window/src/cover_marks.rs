//! Marks the cover that the button would take, and where each move from cover leads.

use crate::convert::vec3;
use crate::playing::Playing;
use crate::schedule::Step;
use crate::screens::own_layer;
use aeolus_sim::CoverSpot;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use std::f32::consts::PI;

const COLOR: Color = Color::srgb(0.1, 0.9, 1.0);
const LINE_PIXELS: f32 = 3.0;
/// Off the floor and the wall, so that a line is not lost in them.
const LIFT_M: f32 = 0.04;
const RING_M: f32 = 0.3;

/// The marks of one view. In another's they would give a rival away.
#[derive(Default, Reflect, GizmoConfigGroup)]
struct Marks<const VIEW: usize>;

pub fn plugin(app: &mut App) {
    app.add_plugins((for_view::<0>, for_view::<1>, for_view::<2>, for_view::<3>));
}

fn for_view<const VIEW: usize>(app: &mut App) {
    let line = GizmoLineConfig { width: LINE_PIXELS, joints: GizmoLineJoint::Round(4), ..default() };
    let render_layers = RenderLayers::layer(own_layer(VIEW));
    app.insert_gizmo_config(Marks::<VIEW>, GizmoConfig { line, depth_bias: -0.02, render_layers, ..default() })
        .add_systems(Update, draw::<VIEW>.in_set(Step::Effects));
}

fn draw<const VIEW: usize>(game: NonSend<Playing>, mut gizmos: Gizmos<Marks<VIEW>>) {
    let Some(view) = game.views.get(VIEW) else { return };
    let (hints, feet) = (&view.hints, vec3(view.frame.player.position) + Vec3::Y * LIFT_M);
    for spot in [hints.offer, hints.moves.dash, hints.moves.corner].iter().flatten() {
        mark(spot, &mut gizmos);
    }
    let Some(cover) = view.frame.player.cover else { return };
    if let Some(dash) = hints.moves.dash {
        let end = vec3(dash.feet) + Vec3::Y * LIFT_M;
        gizmos
            .arrow(feet.move_towards(end, 1.5 * RING_M), end.move_towards(feet, 1.2 * RING_M), COLOR)
            .with_tip_length(0.2);
    }
    if hints.moves.vault.is_some() {
        let ahead = -vec3(cover.spot.normal);
        let top = vec3(cover.spot.wall).with_y(cover.spot.feet.y + cover.spot.top_m);
        let on_arc = |step: u8| {
            let (sin, cos) = (f32::from(step) * PI / 10.0).sin_cos();
            top + (Vec3::Y * sin - ahead * cos) * 0.25 + ahead * 0.2
        };
        gizmos.linestrip((0..8).map(on_arc), COLOR);
        gizmos.arrow(on_arc(7), on_arc(9), COLOR).with_tip_length(0.12);
    }
}

/// A ring where the feet go, and on the wall two brackets as high as the cover. They are wider than
/// the figure, which is usually right in front of them.
fn mark(spot: &CoverSpot, gizmos: &mut Gizmos<impl GizmoConfigGroup>) {
    let flat = Isometry3d::new(vec3(spot.feet) + Vec3::Y * LIFT_M, Quat::from_rotation_x(PI / 2.0));
    gizmos.circle(flat, RING_M, COLOR);
    let (normal, top_m) = (vec3(spot.normal), spot.top_m.min(1.8) - 0.12);
    let base = vec3(spot.wall).with_y(spot.feet.y) + normal * LIFT_M;
    for across in [normal.cross(Vec3::Y), Vec3::Y.cross(normal)] {
        let bracket = [(0.42, 0.15), (0.6, 0.15), (0.6, top_m), (0.42, top_m)];
        gizmos.linestrip(bracket.map(|(x, y)| base + across * x + Vec3::Y * y), COLOR);
    }
}
