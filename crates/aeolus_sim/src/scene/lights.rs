//! An object's light: as it was loaded, with what scripts and wires have changed. It never affects play.

use super::Scene;
use super::appearance::Change;
use super::settings::Overrides;
use crate::base::ObjectId;
use aeolus_level::{Component, Light, LightKind, Properties, Value};
use glam::Vec3;

/// What is attached to an object that had no light: about a 100 W lamp of Blender's.
const NEW_LAMP: Light = Light::new(LightKind::Point, Vec3::ONE, 8.0);

/// `None` if nothing has changed it, and `Some(None)` if it was detached.
pub fn changes(scene: &Scene, id: ObjectId) -> Option<Option<Properties>> {
    scene.get::<Overrides>(id)?.0.get(&Component::Light).cloned()
}

pub fn light(scene: &Scene, id: ObjectId) -> Option<Light> {
    let loaded = scene.blueprint(id)?.light;
    let Some(changed) = changes(scene, id) else { return loaded };
    let mut light = loaded.unwrap_or(NEW_LAMP);
    light.is_baked = false;
    Some(light.tuned(&changed?))
}

/// Tells whoever draws the game, unless it is as it was loaded.
pub fn announce(scene: &mut Scene, id: ObjectId) {
    if changes(scene, id).is_some() {
        scene.changes.push(Change::Relit(id, light(scene, id)));
    }
}

/// Gives power to a light that is wired, or takes it away. Power turns one off that started on. Returns whether it is such a light.
pub fn set_power(scene: &mut Scene, id: ObjectId, has_power: bool) -> bool {
    let wired = scene.blueprint(id).filter(|it| it.properties.flag("wired") == Some(true));
    let Some(loaded) = wired.and_then(|it| it.light) else { return false };
    let mut overrides = scene.take::<Overrides>(id).unwrap_or_default();
    if let Some(settings) = overrides.0.entry(Component::Light).or_insert_with(|| Some(Properties::default())) {
        settings.set("on", Value::Bool(has_power != loaded.is_on));
    }
    scene.insert(id, overrides);
    announce(scene, id);
    true
}
