//! The sky, its light, and the fog and exposure that each camera sees by.

mod dome;
mod skylight;

pub use dome::RADIUS_M;

use crate::convert;
use crate::images::{cube_map, panorama};
use crate::lamps::{LUX_PER_STRENGTH, sun};
use crate::playing::Playing;
use crate::schedule::Step;
use crate::shading::Surroundings;
use crate::view::ViewCamera;
use aeolus_level::{Environment, Kind, Level, LightKind, Object, Sky, ViewTransform};
use aeolus_show::Air;
use bevy::camera::Exposure;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use dome::Dome;
use skylight::{Ground, MATT_SIDE, MIRROR_LEVELS, MIRROR_SIDE, Skylight};
use std::sync::{Arc, Weak};

/// Fog's density, times the distance at which a twentieth of a thing shows through it.
const FOG_DEPTH: f32 = 1.731;
/// Of the painted sky's colours, and of the light from the side that goes with them.
const PAINTED_STRENGTH: f32 = 0.6;
const FILL_STRENGTH: f32 = 0.7;
/// How bright a white ball is under that sky, and under each strength of sun.
const PAINTED_SHADE: f32 = 0.4;
const SUNS_SHADE: f32 = 0.17;

/// Made for one level's environment, and replaced with it.
#[derive(Component)]
struct OfEnvironment;

/// What the level's sky comes to.
#[derive(Resource, Default)]
pub struct Daylight {
    fog_color: glam::Vec3,
    /// About how bright white is by the sky's light at an `ambient` of 1, and by the sun's.
    of_sky: f32,
    of_sun: f32,
    /// What each camera is given.
    lens: (EnvironmentMapLight, Tonemapping),
}

impl Daylight {
    /// How bright something white and round is in this air, such as a puff of smoke.
    pub fn shade(&self, air: &Air, environment: &Environment) -> f32 {
        self.of_sky * air.ambient.element_sum() / 3.0 + self.of_sun * shelter(air, environment)
    }
}

/// Where an atmosphere has dimmed the sky, there is a roof.
fn shelter(air: &Air, environment: &Environment) -> f32 {
    if environment.ambient > 0.0 { (air.ambient.max_element() / environment.ambient).min(1.0) } else { 1.0 }
}

/// What has been made of a sky, which takes too long to make again at each save.
struct Prepared {
    source: (Arc<Sky>, Ground),
    light: Skylight,
    panorama: Option<Handle<Image>>,
    cubes: EnvironmentMapLight,
}

impl Prepared {
    fn new((sky, ground): (Arc<Sky>, Ground), images: &mut Assets<Image>) -> Self {
        let light = Skylight::of(&sky, ground);
        let cubes = EnvironmentMapLight {
            diffuse_map: images.add(cube_map(&light.matt, MATT_SIDE, 1)),
            specular_map: images.add(cube_map(&light.mirror, MIRROR_SIDE, MIRROR_LEVELS)),
            intensity: LUX_PER_STRENGTH,
            ..default()
        };
        let panorama = sky.image.as_ref().map(|image| images.add(panorama(image)));
        Self { source: (sky, ground), light, panorama, cubes }
    }
}

/// The way to a sun, and its colour multiplied by its strength.
type Sun = (glam::Vec3, glam::Vec3);

/// That round the player's start.
fn ground(game: &Playing, suns: &[Sun]) -> Ground {
    let start = game.level().find(Kind::Character, "Player").map(Object::position);
    Ground {
        albedo: game.show.ground_round(start.unwrap_or(game.frame().player.position)),
        sunlight: suns.iter().map(|(to_sun, light)| light * to_sun.y.max(0.0)).sum(),
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Dome>::default())
        .init_resource::<Daylight>()
        .add_systems(Update, (apply_environment, fit_cameras, follow_cameras).chain().in_set(Step::World));
}

/// Sets up the sky whenever the level is a new one.
fn apply_environment(
    game: NonSend<Playing>,
    (mut applied, mut prepared): (Local<Weak<Level>>, Local<Option<Prepared>>),
    old: Query<Entity, With<OfEnvironment>>,
    (mut meshes, mut domes): (ResMut<Assets<Mesh>>, ResMut<Assets<Dome>>),
    mut images: ResMut<Assets<Image>>,
    (mut daylight, mut surroundings): (ResMut<Daylight>, ResMut<Surroundings>),
    mut commands: Commands,
) {
    if !game.has_new_level(&mut applied) {
        return;
    }
    let level = game.level();
    let environment = &level.environment;
    old.iter().for_each(|entity| commands.entity(entity).despawn());

    let as_sun = |object: &Object| {
        let light = object.light.filter(|light| light.kind == LightKind::Sun)?;
        Some((-object.facing(), light.color * light.strength))
    };
    let mut suns: Vec<Sun> = level.objects.iter().filter_map(as_sun).collect();
    // The show lights those.
    let own_suns = suns.len();
    if suns.is_empty() && environment.sun_strength > 0.0 {
        suns.push((-environment.sun_direction, environment.sun_color * environment.sun_strength));
    }
    let to_sun = suns.first().map(|&(to_sun, _)| to_sun);
    let source = level.sky.clone().map(|sky| (sky, ground(&game, &suns)));
    let known = prepared.take().filter(|known| Some(&known.source) == source.as_ref());
    *prepared = known.or_else(|| Some(Prepared::new(source?, &mut images)));
    suns.extend(prepared.iter().filter_map(|it| it.light.sun));
    for &(to_sun, light) in &suns[own_suns..] {
        let aim = Transform::default().looking_to(convert::vec3(-to_sun), Vec3::Y);
        commands.spawn((OfEnvironment, aim, DirectionalLight { shadow_maps_enabled: true, ..sun(light, true) }));
    }

    let of_sun = SUNS_SHADE * suns.iter().map(|(_, light)| light.max_element()).sum::<f32>();
    let (dome, skylight, horizon, of_sky) = match &*prepared {
        Some(Prepared { source: (sky, _), light, panorama, cubes }) => {
            (Dome::of(sky, environment, panorama.clone()), cubes.clone(), light.horizon, light.mean.element_sum() / 3.0)
        }
        None => (
            Dome::painted(environment, to_sun),
            painted_light(environment, &mut images),
            environment.horizon,
            PAINTED_SHADE,
        ),
    };
    // The painted sky's light is the same on every wall, which leaves a room with no corners to see.
    let aside = to_sun.unwrap_or(-environment.sun_direction).with_y(0.0).normalize_or(glam::Vec3::NEG_X);
    surroundings.to_fill = convert::vec3((glam::Quat::from_rotation_y(2.4) * aside + glam::Vec3::Y * 0.8).normalize());
    surroundings.fill = if prepared.is_none() { FILL_STRENGTH * LUX_PER_STRENGTH } else { 0.0 };
    let sphere = meshes.add(Sphere::new(RADIUS_M).mesh().uv(16, 8));
    commands.spawn((OfEnvironment, Mesh3d(sphere), MeshMaterial3d(domes.add(dome))));

    let tonemapping = match environment.view_transform {
        ViewTransform::Agx => Tonemapping::AgX,
        ViewTransform::Filmic => Tonemapping::BlenderFilmic,
        ViewTransform::Standard => Tonemapping::None,
        _ => Tonemapping::KhronosPbrNeutral,
    };
    let fog_color = environment.fog_color.unwrap_or(horizon);
    *daylight = Daylight { fog_color, of_sky, of_sun, lens: (skylight, tonemapping) };
}

fn fit_cameras(daylight: Res<Daylight>, cameras: Query<(Entity, Ref<ViewCamera>)>, mut commands: Commands) {
    for (camera, _) in cameras.iter().filter(|(_, it)| it.is_added() || daylight.is_changed()) {
        commands.entity(camera).insert((daylight.lens.clone(), DistanceFog::default()));
    }
}

fn painted_light(environment: &Environment, images: &mut Assets<Image>) -> EnvironmentMapLight {
    // Half grey, since a real sky's light has bounced about and is far less blue than the sky.
    let light_of = |color: glam::Vec3| convert::color(color.lerp(glam::Vec3::splat(color.element_sum() / 3.0), 0.5));
    let above = light_of(environment.sky.lerp(environment.horizon, 0.6));
    let beside = light_of(environment.horizon.lerp(environment.ground, 0.5));
    let gradient = EnvironmentMapLight::hemispherical_gradient(images, above, beside, light_of(environment.ground));
    EnvironmentMapLight { intensity: PAINTED_STRENGTH * LUX_PER_STRENGTH, ..gradient }
}

fn follow_cameras(
    (game, daylight): (NonSend<Playing>, Res<Daylight>),
    mut dome: Single<&mut Transform, With<MeshMaterial3d<Dome>>>,
    mut cameras: Query<(&mut Exposure, &mut DistanceFog)>,
) {
    dome.translation = convert::vec3(game.first_view().shot().position);
    let level = game.level();
    for view in &game.views {
        let air = game.show.view(view.viewer).map(aeolus_show::View::air);
        let Some((air, (mut exposure, mut fog))) = air.zip(cameras.get_mut(view.camera).ok()) else { continue };
        exposure.ev100 = Exposure::EV100_BLENDER - air.exposure_stops;
        let usual = daylight.fog_color * shelter(air, &level.environment);
        // Fog does not pass through the camera's exposure.
        fog.color = convert::color((air.fog_color + usual * (1.0 - air.fog_color_share)) * air.exposure_stops.exp2());
        fog.falloff = FogFalloff::ExponentialSquared { density: FOG_DEPTH * air.fog_per_m };
    }
}
