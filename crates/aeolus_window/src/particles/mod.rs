//! Draws the show's emitters with hanabi, from a pool of instances.

mod effect;
mod textures;

use crate::convert;
use crate::playing::Playing;
use crate::schedule::{Started, Step};
use crate::sky::Daylight;
use aeolus_level::{Level, ParticleSystem, fold};
use aeolus_show::{EmitCursor, Emitter, View};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_hanabi::{
    CompiledParticleEffect, EffectAsset, EffectMaterial, EffectProperties, EffectSpawner, EffectSystems, HanabiPlugin,
    ParticleEffect,
};
use std::sync::Weak;

/// Each size of instance, with how many are kept spare: a new one takes two frames to get ready.
const SIZES: [(u32, usize); 2] = [(128, 12), (ParticleSystem::MOST_PARTICLES, 1)];
/// An instance that was given back runs for this long, to clear itself.
const CLEARING_FRAMES: u8 = 2;

struct Slot {
    entity: Entity,
    size: usize,
    generation: u16,
    cursor: EmitCursor,
    idle_frames: u8,
}

#[derive(Resource)]
pub struct Particles {
    assets: [Handle<EffectAsset>; SIZES.len()],
    /// By the id of the emitter.
    busy: HashMap<u64, Slot>,
    free: Vec<Slot>,
    level: Weak<Level>,
    textures: HashMap<String, Handle<Image>>,
    /// Whether every emitter is being drawn.
    pub is_ready: bool,
}

impl FromWorld for Particles {
    fn from_world(world: &mut World) -> Self {
        let assets = SIZES.map(|(capacity, _)| world.add_asset(effect::asset(capacity)));
        Self { assets, busy: default(), free: default(), level: default(), textures: default(), is_ready: true }
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(HanabiPlugin)
        .init_resource::<Particles>()
        .add_systems(Update, assign.in_set(Step::Effects))
        .add_systems(PostUpdate, emit.after(EffectSystems::TickSpawners).run_if(resource_exists::<Started>));
}

impl Particles {
    fn new_slot(&self, size: usize, commands: &mut Commands) -> Slot {
        let mut entity = commands.spawn((
            EffectMaterial { images: vec![default()] },
            EffectProperties::default(),
            EffectSpawner::default(),
        ));
        let prng_seed = Some(entity.id().index_u32());
        entity.insert(ParticleEffect { handle: self.assets[size].clone(), prng_seed });
        Slot { entity: entity.id(), size, generation: 0, cursor: default(), idle_frames: 0 }
    }

    fn take_slot(&mut self, emitter: &Emitter, commands: &mut Commands) -> Slot {
        let size = SIZES.iter().position(|&(capacity, _)| emitter.capacity() <= capacity).unwrap_or(SIZES.len() - 1);
        let spare = self.free.iter().position(|slot| slot.size == size && slot.idle_frames > 0);
        let slot = spare.map(|index| self.free.remove(index)).unwrap_or_else(|| self.new_slot(size, commands));
        Slot { generation: slot.generation.wrapping_add(1), cursor: default(), idle_frames: 0, ..slot }
    }
}

/// Gives each emitter an instance.
fn assign(
    game: NonSend<Playing>,
    mut particles: ResMut<Particles>,
    mut instances: Query<(&mut EffectProperties, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let (particles, level) = (&mut *particles, game.level());
    if game.has_new_level(&mut particles.level) {
        particles.textures.clear();
    }
    let mut unwanted = std::mem::take(&mut particles.busy);
    for emitter in game.show.emitters() {
        let slot = unwanted.remove(&emitter.id).unwrap_or_else(|| {
            let slot = particles.take_slot(emitter, &mut commands);
            let texture = particles.textures.entry(fold(&emitter.system.texture));
            let texture = texture.or_insert_with_key(|name| images.add(textures::find(&level, name)));
            commands
                .entity(slot.entity)
                .insert((EffectMaterial { images: vec![texture.clone()] }, Visibility::Inherited));
            slot
        });
        particles.busy.insert(emitter.id, slot);
    }
    for slot in &mut particles.free {
        slot.idle_frames = slot.idle_frames.saturating_add(1);
        if slot.idle_frames == CLEARING_FRAMES {
            _ = instances.get_mut(slot.entity).map(|(_, mut visibility)| *visibility = Visibility::Hidden);
        }
    }
    for slot in unwanted.into_values() {
        _ = instances.get_mut(slot.entity).map(|(mut properties, _)| effect::clear(&mut properties));
        particles.free.push(slot);
    }
    for (size, &(_, spares)) in SIZES.iter().enumerate() {
        for _ in particles.free.iter().filter(|slot| slot.size == size).count()..spares {
            let slot = particles.new_slot(size, &mut commands);
            particles.free.push(slot);
        }
    }
}

type Instance<'a> =
    (&'a CompiledParticleEffect, &'a mut EffectSpawner, &'a mut EffectProperties, &'a mut GlobalTransform);

fn emit(
    game: NonSend<Playing>,
    daylight: Res<Daylight>,
    mut particles: ResMut<Particles>,
    mut instances: Query<Instance>,
) {
    let now_s = game.show.time_s();
    particles.is_ready = true;
    for emitter in game.show.emitters() {
        let Some(slot) = particles.busy.get_mut(&emitter.id) else { continue };
        let instance = instances.get_mut(slot.entity).ok().filter(|(effect, ..)| effect.is_ready());
        let Some((_, mut spawner, mut properties, mut transform)) = instance else {
            particles.is_ready = false;
            continue;
        };
        let (batch, position) = (emitter.emit(&mut slot.cursor, now_s), emitter.pose.position);
        spawner.spawn_count = (batch.steady + batch.burst).min(SIZES[slot.size].0);
        let eye = game.nearest_eye(position);
        let lighting = lighting(&game, &daylight, position);
        effect::describe(emitter, batch, (now_s, slot.generation), lighting, &mut properties);
        // It only orders the drawing: a flame goes over its smoke.
        let lead_m = if emitter.system.glow > 0.0 { 0.1 } else { 0.0 } + (emitter.id % 16) as f32 * 0.004;
        *transform = GlobalTransform::from_translation(convert::vec3(position.move_towards(eye, lead_m)));
    }
}

fn lighting(game: &Playing, daylight: &Daylight, position: glam::Vec3) -> effect::Lighting {
    let distance_m = |view: &&View| view.sight().eye.distance(position);
    let views = game.views.iter().filter_map(|view| game.show.view(view.viewer));
    let (sight, air) = views
        .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))
        .map(|it| (*it.sight(), *it.air()))
        .unwrap_or_default();
    let light = daylight.shade(&game.show.air_at(position), &game.level().environment);
    let depth = position.distance(sight.eye) * air.fog_per_m;
    effect::Lighting {
        shade: light.max(0.08) * air.exposure_stops.exp2(),
        clearness: (-3.0 * depth * depth).exp(),
        sight,
    }
}
