//! What walking on a material sounds like.

use super::{Level, MapKind, Material, Sound, words_of};
use crate::base::fold;
use crate::files::{built_in, stem};
use std::sync::Arc;

/// The sound of a step on stone, and on whatever is not known. The others are `footstep_wood` and so on.
pub(crate) const FOOTSTEP: &str = "footstep";

/// The built-in floors, each with the words that mean it in a name.
const FLOORS: [(&str, &str); 8] = [
    ("wood", "wood wooden plank planks timber parquet oak pine deck bark crate floorboards"),
    ("metal", "metal steel iron grate grating aluminium aluminum copper brass rust rusty catwalk"),
    ("grass", "grass grassy lawn moss meadow leaves foliage turf hay straw"),
    ("gravel", "gravel sand sandy dirt soil mud earth pebbles beach rubble"),
    ("water", "water puddle river stream shallows swamp"),
    ("snow", "snow snowy"),
    ("carpet", "carpet rug cloth fabric"),
    ("stone", "stone rock concrete brick bricks tile tiles marble cobble cobblestone asphalt cement"),
];

impl Level {
    /// The sound of a step on `material`, whose textures are `holder`'s.
    pub fn footstep_on(&self, material: &Material, holder: &Self) -> Option<Arc<Sound>> {
        let of_floor = |floor: &str| self.media.sounds.get(&format!("{FOOTSTEP}_{}", fold(floor))).cloned();
        let usual = self.media.sounds.get(FOOTSTEP).cloned();
        if let Some(named) = &material.footsteps {
            return of_floor(named).or_else(|| self.sound(named).ok()).or(usual).filter(|_| fold(named) != "none");
        }
        let texture = material.map(MapKind::Color).map_or("", |map| stem(&holder.textures[map.texture].name));
        // A word may name a floor of the game's own, such as `footstep_ice`.
        let by_word = words_of(&material.name).into_iter().chain(words_of(texture)).find_map(|word| {
            let built_in = FLOORS.iter().find(|(_, words)| words.split(' ').any(|known| known == word));
            of_floor(&word).or_else(|| of_floor(built_in?.0).or(usual.clone()))
        });
        // Ours would not go with a game's own steps.
        let is_ours = |sound: &Arc<Sound>| sound.files.iter().all(|file| file.starts_with(built_in::FOLDER));
        let fits = |sound: &Arc<Sound>| !is_ours(sound) || usual.as_ref().is_none_or(is_ours);
        by_word.filter(fits).or(usual)
    }

    /// A message with the fix, if a material's `footsteps` lead to no sound.
    pub(crate) fn missing_footsteps(&self, material: &Material) -> Option<String> {
        let named = material.footsteps.as_deref()?;
        let is_floor = self.media.sounds.contains_key(&format!("{FOOTSTEP}_{}", fold(named)));
        (!is_floor && !matches!(&*fold(named), "none" | "stone") && self.sound(named).is_err()).then(|| {
            let floors = FLOORS.map(|(floor, _)| floor).join(", ");
            let fault = format!("the `footsteps` of the material `{}` name no sound", material.name);
            format!("{fault}; write one of {floors} or none, or add `{FOOTSTEP}_{named}.wav` under `resources`")
        })
    }
}
