//! The camera, and the sky, fog and lights that it sees by.

use crate::convert;
use crate::platform::Canvas;
use crate::playing::Playing;
use crate::view::ViewCamera;
use aeolus_level::{Environment, Level, Light, LightKind};
use bevy::camera::{Exposure, Hdr};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use std::f32::consts::PI;
use std::sync::Weak;

/// At Bevy's default exposure, this many lux are what Blender calls a strength of 1.
const LUX_PER_STRENGTH: f32 = 1000.0;
const SKY_RADIUS_M: f32 = 20_000.0;

/// Made for one level's environment, and replaced with it.
#[derive(Component)]
pub struct OfEnvironment;

#[derive(Component)]
pub struct Dome;

pub fn spawn_camera(mut commands: Commands, canvas: Res<Canvas>) {
    // The corners of the near plane must stay inside the room that the camera keeps round itself.
    let lens = PerspectiveProjection {
        near: 0.05,
        near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -0.05),
        far: 2.0 * SKY_RADIUS_M,
        ..default()
    };
    let camera = (ViewCamera, Camera3d::default(), canvas.target.clone(), Projection::Perspective(lens));
    commands.spawn((camera, IsDefaultUiCamera)).insert((Msaa::Off, Hdr, Tonemapping::KhronosPbrNeutral));
    commands.insert_resource(GlobalAmbientLight::NONE);
}

/// Sets up the environment whenever the level is a new one.
pub fn apply_environment(
    game: NonSend<Playing>,
    mut applied: Local<Weak<Level>>,
    old: Query<Entity, With<OfEnvironment>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    if !game.has_new_level(&mut applied) {
        return;
    }
    let level = game.level();
    old.iter().for_each(|entity| commands.entity(entity).despawn());

    let environment = &level.environment;
    let own_sun = level.objects.iter().find(|object| object.light.is_some_and(|light| light.kind == LightKind::Sun));
    let sun_direction = own_sun.map_or(environment.sun_direction, |sun| sun.facing());
    if own_sun.is_none() && environment.sun_strength > 0.0 {
        let aim = Transform::default().looking_to(convert::vec3(sun_direction), Vec3::Y);
        commands.spawn((OfEnvironment, aim, sun(environment.sun_color, environment.sun_strength)));
    }
    // Sky light alone is the same on every wall, which leaves a room with no corners to see.
    let fill_direction =
        glam::Quat::from_rotation_y(2.4) * sun_direction.with_y(0.0).normalize_or(glam::Vec3::X) - glam::Vec3::Y * 0.8;
    let fill = DirectionalLight { illuminance: 0.7 * LUX_PER_STRENGTH * environment.ambient, ..default() };
    commands.spawn((OfEnvironment, fill, Transform::default().looking_to(convert::vec3(fill_direction), Vec3::Y)));
    // Unlit colours do not pass through the camera's exposure.
    let brightness = environment.exposure_stops.exp2();
    let paint = StandardMaterial {
        base_color: convert::color(glam::Vec3::splat(brightness)),
        unlit: true,
        fog_enabled: false,
        cull_mode: None,
        // Cuts nothing out, but is drawn after all that is opaque, so only the sky that shows is shaded.
        alpha_mode: AlphaMode::Mask(0.0),
        ..default()
    };
    let has_sun = own_sun.is_some() || environment.sun_strength > 0.0;
    let dome = meshes.add(dome(environment, has_sun.then_some(-sun_direction)));
    let paint = MeshMaterial3d(materials.add(paint));
    commands.spawn((OfEnvironment, Dome, Mesh3d(dome), paint, NotShadowCaster, NotShadowReceiver));

    // Half grey, since a real sky's light has bounced about and is far less blue than the sky.
    let light_of = |color: glam::Vec3| convert::color(color.lerp(glam::Vec3::splat(color.element_sum() / 3.0), 0.5));
    let above = environment.sky.lerp(environment.horizon, 0.6);
    let beside = environment.horizon.lerp(environment.ground, 0.5);
    let skylight = EnvironmentMapLight::hemispherical_gradient(
        &mut images,
        light_of(above),
        light_of(beside),
        light_of(environment.ground),
    );
    let fog_m = if environment.fog_m > 0.0 { environment.fog_m } else { f32::MAX };
    let atmosphere = (
        EnvironmentMapLight { intensity: 0.6 * LUX_PER_STRENGTH * environment.ambient, ..skylight },
        Exposure { ev100: Exposure::EV100_BLENDER - environment.exposure_stops },
        DistanceFog {
            color: convert::color(environment.fog_color * brightness),
            falloff: FogFalloff::from_visibility_squared(fog_m),
            ..default()
        },
    );
    for view in &game.views {
        commands.entity(view.camera).insert(atmosphere.clone());
    }
}

pub fn follow_camera(game: NonSend<Playing>, mut dome: Single<&mut Transform, With<Dome>>) {
    dome.translation = convert::vec3(game.first_view().shot().position);
}

/// A sphere painted from the ground up to the sky, with a glow round the sun.
fn dome(environment: &Environment, to_sun: Option<glam::Vec3>) -> Mesh {
    let mesh = Sphere::new(SKY_RADIUS_M).mesh().uv(96, 48);
    let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|values| values.as_float3()).unwrap_or_default();
    let color_at = |point: &[f32; 3]| {
        let direction = glam::Vec3::from(*point) / SKY_RADIUS_M;
        let far_off =
            if direction.y >= 0.0 { environment.sky } else { environment.ground.lerp(environment.fog_color, 0.5) };
        let haze = environment.fog_color.lerp(environment.horizon, (8.0 * direction.y).clamp(0.0, 1.0));
        let color = far_off.lerp(haze, (1.0 - direction.y.abs()).powi(4));
        let nearness = to_sun.map_or(0.0, |to_sun| direction.dot(to_sun).max(0.0));
        (color + environment.sun_color * (0.15 * nearness.powi(16) + 2.0 * nearness.powi(600))).extend(1.0).to_array()
    };
    let colors: Vec<[f32; 4]> = points.iter().map(color_at).collect();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

fn sun(color: glam::Vec3, strength: f32) -> DirectionalLight {
    DirectionalLight {
        color: convert::color(color),
        illuminance: strength * LUX_PER_STRENGTH,
        shadow_maps_enabled: true,
        ..default()
    }
}

pub fn lamp(color: glam::Vec3, strength: f32) -> PointLight {
    /// A lamp's reach ends where it is this much weaker than a strength of 1.
    const FAINTEST: f32 = 0.02;
    let range = (strength.max(0.0) / FAINTEST).sqrt().clamp(1.0, 100.0);
    PointLight { color: convert::color(color), intensity: strength * LUX_PER_STRENGTH * 4.0 * PI, range, ..default() }
}

/// Hangs one of the level's own lights from its object.
pub fn attach_light(entity: &mut EntityCommands, light: Light) {
    // Ours shine along +Z, and Bevy's along -Z.
    let (aim, bulb) = (Transform::from_rotation(Quat::from_rotation_y(PI)), lamp(light.color, light.strength));
    match light.kind {
        LightKind::Sun => entity.with_child((aim, sun(light.color, light.strength))),
        LightKind::Spot { inner_radians, outer_radians } => {
            let (PointLight { color, intensity, range, .. }, outer_angle) = (bulb, outer_radians.clamp(0.01, 1.55));
            let inner_angle = inner_radians.min(0.99 * outer_angle);
            entity.with_child((aim, SpotLight { color, intensity, range, outer_angle, inner_angle, ..default() }))
        }
        _ => entity.with_child(bulb),
    };
}
