//! What every surface is told on each frame: the ambient light, the lamps' shapes, the contact shadows and the cameras' sights.

use crate::convert::{quat, vec3};
use crate::playing::Playing;
use crate::schedule::Step;
use aeolus_show::AirVolume;
use bevy::prelude::*;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_resource::{Buffer, BufferDescriptor, BufferUsages, ShaderType, encase};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Render, RenderApp, RenderSystems};

/// These four are as in `bindings.wgsl`.
const MOST_SIGHTS: usize = 4;
const MOST_AMBIENCES: usize = 8;
const MOST_CONTACTS: usize = 32;
/// With room for flashes, which do not wait for a place.
const MOST_LAMPS: usize = 160;
const CONTACT_STRENGTH: f32 = 0.6;
/// As a multiple of its figure's radius.
const CONTACT_RADIUS: f32 = 1.35;
/// A contact shadow fades away as it nears this many of its radii from the eye.
const FURTHEST_CONTACT: f32 = 150.0;
/// The shaders' clock starts again after this long, to stay precise.
pub const CLOCK_WRAP_S: f32 = 2000.0;

#[derive(Clone, Copy, Default, ShaderType)]
struct Outline {
    low: Vec3,
    /// 0 for nobody.
    radius_m: f32,
    high: Vec3,
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Sight {
    eye: Vec3,
    lens_m: f32,
    player: Outline,
    aimed_at: Outline,
    /// How far its own subject has faded. Others see them whole.
    fade: f32,
}

#[derive(Clone, Copy, Default, ShaderType)]
pub struct Box {
    /// A quaternion.
    pub to_own: Vec4,
    pub middle: Vec3,
    /// How far outside it has faded away.
    pub blend_m: f32,
    pub half_size_m: Vec3,
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Ambience {
    bounds: Box,
    ambient: Vec3,
}

#[derive(Clone, Copy, Default, ShaderType)]
struct ContactShadow {
    feet: Vec3,
    radius_m: f32,
    strength: f32,
}

/// What Bevy's lights have no room for.
#[derive(Clone, Copy, ShaderType)]
pub struct LampShape {
    pub room: Box,
    pub ahead: Vec3,
    /// How dark its shadows are.
    pub shadow: f32,
    /// Of an area light; else zero.
    pub half_width: Vec3,
    /// How far its room stands in for shadows.
    pub confinement: f32,
    pub half_height: Vec3,
    pub room_radius_m: f32,
    pub bounce: Vec3,
    /// Where it has faded to nothing, which may be further than Bevy is told. Zero is as far as that.
    pub range_m: f32,
    /// As `Lamp::edge_of` gives it.
    pub edge: Vec2,
}

impl Default for LampShape {
    fn default() -> Self {
        Self {
            room: Box { blend_m: 1.0, ..default() },
            ahead: Vec3::Z,
            shadow: 1.0,
            half_width: Vec3::ZERO,
            confinement: 0.0,
            half_height: Vec3::ZERO,
            room_radius_m: 1.0,
            bounce: Vec3::ZERO,
            range_m: 0.0,
            edge: Vec2::Y,
        }
    }
}

#[derive(Clone, ExtractResource, Resource, ShaderType)]
pub struct Surroundings {
    ambient: Vec3,
    time_s: f32,
    /// A light with no shadows that goes with the ambient light, and its lux.
    pub to_fill: Vec3,
    pub fill: f32,
    flash_color: Vec3,
    flash_strength: f32,
    sight_count: u32,
    ambience_count: u32,
    contact_count: u32,
    lamp_count: u32,
    sights: [Sight; MOST_SIGHTS],
    ambiences: [Ambience; MOST_AMBIENCES],
    contacts: [ContactShadow; MOST_CONTACTS],
    lamps: [LampShape; MOST_LAMPS],
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            ambient: Vec3::ONE,
            time_s: 0.0,
            to_fill: Vec3::Y,
            fill: 0.0,
            flash_color: Vec3::ONE,
            flash_strength: 0.0,
            sight_count: 0,
            ambience_count: 0,
            contact_count: 0,
            lamp_count: 0,
            sights: default(),
            ambiences: default(),
            contacts: default(),
            lamps: [default(); MOST_LAMPS],
        }
    }
}

impl Surroundings {
    /// How many [`set_lamps`](Self::set_lamps) takes.
    pub const ROOM_FOR_LAMPS: usize = MOST_LAMPS - 1;

    /// They are listed from 1.
    pub fn set_lamps(&mut self, shapes: impl Iterator<Item = LampShape>) {
        self.lamp_count = 1 + fill(&mut self.lamps[1..], shapes);
    }
}

/// Returns how many fitted.
fn fill<T>(places: &mut [T], items: impl Iterator<Item = T>) -> u32 {
    places.iter_mut().zip(items).map(|(place, item)| *place = item).count() as u32
}

/// Every material has this one buffer, so none needs to change when it does.
#[derive(Clone, Resource)]
pub struct SurroundingsBuffer(pub(super) Buffer);

pub struct SurroundingsPlugin;

impl Plugin for SurroundingsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Surroundings>()
            .add_plugins(ExtractResourcePlugin::<Surroundings>::default())
            .add_systems(Update, gather.in_set(Step::Effects));
    }

    fn finish(&self, app: &mut App) {
        let buffer = SurroundingsBuffer(app.world().resource::<RenderDevice>().create_buffer(&BufferDescriptor {
            label: Some("surroundings"),
            size: Surroundings::min_size().get(),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }));
        app.insert_resource(buffer.clone());
        app.sub_app_mut(RenderApp)
            .insert_resource(buffer)
            .add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
    }
}

fn upload(surroundings: Res<Surroundings>, buffer: Res<SurroundingsBuffer>, queue: Res<RenderQueue>) {
    let mut bytes = encase::StorageBuffer::new(Vec::<u8>::new());
    bytes.write(&*surroundings).expect("a vector grows to fit");
    queue.write_buffer(&buffer.0, 0, bytes.as_ref());
}

fn gather(game: NonSend<Playing>, mut surroundings: ResMut<Surroundings>) {
    let (it, level) = (&mut *surroundings, game.level());
    it.ambient = Vec3::splat(level.environment.ambient);
    it.time_s = (game.show.time_s() % f64::from(CLOCK_WRAP_S)) as f32;
    it.flash_color = vec3(level.theme.feedback.flash_color);
    it.flash_strength = level.theme.feedback.flash_strength;
    let outline = |outline: Option<aeolus_show::Outline>| {
        let aeolus_show::Outline { axis: [low, high], radius_m, .. } = outline.unwrap_or_default();
        Outline { low: vec3(low), radius_m, high: vec3(high) }
    };
    let sights = game.views.iter().filter_map(|view| Some((view, *game.show.view(view.viewer)?.sight())));
    let sights = sights.map(|(view, sight)| Sight {
        eye: vec3(sight.eye),
        lens_m: sight.lens_m,
        player: outline(sight.player),
        aimed_at: outline(sight.target),
        fade: 1.0 - view.frame.camera.take.subject_opacity,
    });
    it.sight_count = fill(&mut it.sights, sights);
    it.ambience_count = fill(&mut it.ambiences, ambiences(&game).into_iter());
    it.contact_count = fill(&mut it.contacts, contact_shadows(&game).into_iter());
}

/// The nearest few, each with its share. That falls to nothing as it comes as far away as the first that is left out.
fn nearest<T>(mut items: Vec<(f32, T)>, most: usize, furthest: f32) -> impl Iterator<Item = (T, f32)> {
    items.sort_by(|a, b| a.0.total_cmp(&b.0));
    let furthest = items.get(most).map_or(furthest, |(distance, _)| distance.min(furthest));
    let share = move |distance: f32| (4.0 * (1.0 - distance / furthest.max(1e-3))).min(1.0);
    items.into_iter().take(most).map(move |(distance, item)| (item, share(distance))).filter(|(_, share)| *share > 0.0)
}

fn ambiences(game: &Playing) -> Vec<Ambience> {
    let distance_m =
        |volume: &AirVolume| game.views.iter().map(|it| volume.distance_m(it.shot().position)).fold(f32::MAX, f32::min);
    let volumes = game.show.atmospheres().iter().enumerate().filter(|(_, it)| it.atmosphere.ambient.is_some());
    let mut kept: Vec<_> =
        nearest(volumes.map(|it| (distance_m(it.1), it)).collect(), MOST_AMBIENCES, f32::MAX).collect();
    kept.sort_by_key(|((layer, _), _)| *layer);
    let outside = glam::Vec3::splat(game.level().environment.ambient);
    let ambience = |((_, volume), share): ((usize, &AirVolume), f32)| Ambience {
        bounds: Box {
            to_own: quat(volume.pose.rotation.inverse()).into(),
            middle: vec3(volume.pose.position),
            blend_m: volume.atmosphere.blend_m.max(0.01),
            half_size_m: vec3(volume.half_size_m),
        },
        ambient: vec3(outside.lerp(volume.atmosphere.ambient.unwrap_or(outside), share)),
    };
    kept.into_iter().map(ambience).collect()
}

fn contact_shadows(game: &Playing) -> Vec<ContactShadow> {
    let shadows = game.show.figures().iter().filter_map(|&(id, outline)| {
        let (feet, radius_m) = (game.frame().object(id)?.pose.position, CONTACT_RADIUS * outline.radius_m);
        let is_ahead =
            |view: &crate::view::View| (feet - view.shot().position).dot(view.shot().forward) > -2.0 * radius_m;
        let radii = game.nearest_eye(feet).distance(feet) / radius_m;
        game.views.iter().any(is_ahead).then_some((radii, (feet, radius_m)))
    });
    let shadow =
        |((feet, radius_m), share)| ContactShadow { feet: vec3(feet), radius_m, strength: CONTACT_STRENGTH * share };
    nearest(shadows.collect(), MOST_CONTACTS, FURTHEST_CONTACT).map(shadow).collect()
}
