//! A particle system with all that plays along with it.

use aeolus_level::{Level, ParticleSystem, Properties, fold};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_LAYERS: usize = 6;

/// The named system comes first.
#[derive(Clone)]
pub(crate) struct Effect(pub Arc<[Arc<ParticleSystem>]>);

impl Effect {
    fn gather(level: &Level, first: Arc<ParticleSystem>) -> Self {
        let (mut layers, mut next) = (vec![first], 0);
        while let Some(layer) = layers.get(next).cloned() {
            for system in layer.with.iter().filter_map(|name| level.particle_system(name).ok()) {
                if layers.len() < MOST_LAYERS && !layers.iter().any(|known| Arc::ptr_eq(known, &system)) {
                    layers.push(system);
                }
            }
            next += 1;
        }
        Self(layers.into())
    }

    pub fn sound(&self) -> Option<&str> {
        self.0[0].sound.as_deref()
    }

    pub fn is_continuous(&self) -> bool {
        self.0[0].rate_per_s > 0.0
    }

    pub fn life_s(&self) -> f64 {
        self.0.iter().map(|layer| f64::from(layer.life_s)).fold(0.0, f64::max)
    }
}

/// Each is gathered once for a level. `None` is a name that leads nowhere, which has been reported.
#[derive(Default)]
pub(crate) struct Effects(BTreeMap<(String, Option<[u32; 3]>), Option<Effect>>);

impl Effects {
    pub fn named(&mut self, level: &Level, name: &str) -> Option<Effect> {
        self.tinted(level, name, None)
    }

    /// With `tint` in place of its colours.
    pub fn tinted(&mut self, level: &Level, name: &str, tint: Option<Vec3>) -> Option<Effect> {
        let gather = || {
            let effect = Effect::gather(level, level.particle_system(name).ok()?);
            let Some(tint) = tint else { return Some(effect) };
            let recolor = |layer: &Arc<ParticleSystem>| {
                let mut layer = ParticleSystem::clone(layer);
                layer.color = [tint.lerp(Vec3::ONE, 0.15), tint];
                Arc::new(layer)
            };
            Some(Effect(effect.0.iter().map(recolor).collect()))
        };
        self.0.entry((fold(name), tint.map(|it| it.to_array().map(f32::to_bits)))).or_insert_with(gather).clone()
    }

    /// With what an source's own properties change.
    pub fn tuned(&mut self, level: &Level, name: &str, properties: &Properties) -> Option<Effect> {
        let usual = self.named(level, name)?;
        let own = usual.0[0].tuned(properties);
        Some(if own == *usual.0[0] { usual } else { Effect::gather(level, Arc::new(own)) })
    }
}
