//! Keeps a Bevy light for each of the show's lamps.

use crate::convert::{self, quat, vec3};
use crate::playing::Playing;
use crate::shading::{Box, LampShape, Surroundings};
use aeolus_level::LightKind;
use aeolus_show::{Lamp, LampId};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use std::f32::consts::PI;

/// At Bevy's default exposure, this many lux are what Blender calls a strength of 1.
pub const LUX_PER_STRENGTH: f32 = 1000.0;
/// Bevy puts its lights in an order of its own. So each has its place in our list as its radius, too small to be seen.
const RADIUS_PER_INDEX_M: f32 = 1e-5;
/// A wider spot's shadow is too coarse in one map, and gets a cube.
const WIDEST_SPOT_RADIANS: f32 = 1.0;
const ROOM_BLEND_M: f32 = 0.8;
/// As in `lighting.wgsl`.
const OFF_WALL_M: f32 = 0.3;
const NEAREST_SHADOW_M: f32 = 0.1;

/// `light` is its colour multiplied by its strength.
pub fn sun(light: glam::Vec3, is_baked: bool) -> DirectionalLight {
    DirectionalLight {
        color: convert::color(light),
        illuminance: LUX_PER_STRENGTH,
        affects_lightmapped_mesh_diffuse: !is_baked,
        ..default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bulb {
    Sun,
    Point,
    Spot,
}

fn bulb_for(lamp: &Lamp) -> Bulb {
    match lamp.light.kind {
        LightKind::Sun => Bulb::Sun,
        // A spot's own bounds would cut off the light that it bounces round its room.
        LightKind::Spot { outer_radians, .. } if outer_radians < WIDEST_SPOT_RADIANS && !has_bounce(lamp) => Bulb::Spot,
        _ => Bulb::Point,
    }
}

fn has_bounce(lamp: &Lamp) -> bool {
    /// A strength that leaves a white wall black.
    const FAINTEST: f32 = 0.005;
    lamp.room
        .is_some_and(|(room, _)| lamp.light.strength * room.bounce.max_element() > FAINTEST * room.radius_m.powi(2))
}

/// One that its room confines lights nothing beyond that, so the rooms next door need not look at it.
fn reach_m(lamp: &Lamp) -> f32 {
    let confining = lamp.room.filter(|&(_, share)| share == 1.0 && lamp.light.has_shadows && lamp.shadow == 0.0);
    let corner_m = confining.map(|(room, _)| room.corners_m[0].abs().max(room.corners_m[1].abs()).length());
    corner_m.map_or(f32::INFINITY, |corner_m| corner_m + ROOM_BLEND_M + OFF_WALL_M).min(lamp.light.range_m())
}

pub fn follow_show(
    game: NonSend<Playing>,
    mut surroundings: ResMut<Surroundings>,
    mut entities: Local<HashMap<(LampId, Bulb), Entity>>,
    mut commands: Commands,
) {
    let mut unwanted = std::mem::take(&mut *entities);
    let lamps = game.show.lamps().iter().take(Surroundings::ROOM_FOR_LAMPS);
    for (index, lamp) in (1..).zip(lamps.clone()) {
        let key = (lamp.id, bulb_for(lamp));
        let entity = unwanted.remove(&key).unwrap_or_else(|| commands.spawn_empty().id());
        entities.insert(key, entity);
        light_up(&mut commands.entity(entity), lamp, index);
    }
    unwanted.into_values().for_each(|entity| commands.entity(entity).despawn());
    surroundings.set_lamps(lamps.map(shape));
}

fn light_up(entity: &mut EntityCommands, lamp: &Lamp, index: u16) {
    let Lamp { light, pose, brightness, shadow, room, .. } = *lamp;
    // Ours shine along +Z, and Bevy's along -Z.
    entity.insert(convert::transform(pose) * Transform::from_rotation(Quat::from_rotation_y(PI)));
    let point = PointLight {
        color: convert::color(light.color),
        intensity: light.strength * brightness * LUX_PER_STRENGTH * 4.0 * PI,
        range: reach_m(lamp),
        radius: f32::from(index) * RADIUS_PER_INDEX_M,
        shadow_maps_enabled: shadow > 0.0,
        affects_lightmapped_mesh_diffuse: !light.is_baked,
        shadow_map_near_z: room.map_or(0.0, |(room, _)| room.fitting_m).max(NEAREST_SHADOW_M),
        shadow_depth_bias: 0.03,
        shadow_normal_bias: 1.2,
        ..default()
    };
    match (bulb_for(lamp), light.kind) {
        (Bulb::Sun, _) => entity.insert(DirectionalLight {
            shadow_maps_enabled: point.shadow_maps_enabled,
            ..sun(light.color * light.strength * brightness, light.is_baked)
        }),
        (Bulb::Spot, LightKind::Spot { outer_radians, .. }) => entity.insert(SpotLight {
            color: point.color,
            intensity: point.intensity,
            range: point.range,
            radius: point.radius,
            shadow_maps_enabled: point.shadow_maps_enabled,
            affects_lightmapped_mesh_diffuse: point.affects_lightmapped_mesh_diffuse,
            shadow_map_near_z: point.shadow_map_near_z,
            outer_angle: outer_radians.max(0.01),
            ..default()
        }),
        _ => entity.insert(point),
    };
}

fn shape(lamp: &Lamp) -> LampShape {
    let axis = |axis: glam::Vec3| vec3(lamp.pose.rotation * axis);
    let half_size_m = if let LightKind::Area { size_m } = lamp.light.kind { size_m / 2.0 } else { glam::Vec2::ZERO };
    let bare = LampShape {
        ahead: axis(glam::Vec3::Z),
        shadow: lamp.shadow,
        range_m: lamp.light.range_m(),
        half_width: axis(glam::Vec3::X) * half_size_m.x,
        half_height: axis(glam::Vec3::Y) * half_size_m.y,
        edge: Lamp::edge_of(lamp.light.kind).into(),
        ..default()
    };
    let Some((room, share)) = lamp.room else { return bare };
    let [low, high] = room.corners_m;
    LampShape {
        room: Box {
            to_own: quat(room.turn.inverse()).into(),
            middle: vec3(lamp.pose.position + room.turn * low.midpoint(high)),
            blend_m: ROOM_BLEND_M,
            half_size_m: vec3((high - low) / 2.0),
        },
        // One that was told to have no shadows passes through walls, as in the editor.
        confinement: if lamp.light.has_shadows { share } else { 0.0 },
        room_radius_m: room.radius_m,
        bounce: vec3(room.bounce * share),
        ..bare
    }
}
