//! Names what an FBX file holds and Aeolus does not read.

use crate::base::Problem;
use crate::import::UNPLAYED_BONES;

pub(super) fn warnings(file: &str, scene: &ufbx::Scene, is_rigged: bool) -> Vec<Problem> {
    let mut warnings = Vec::new();
    let warn = |message: &str| Problem::warning(file, message);
    // Exporters key everything, whether or not it moves.
    let changes = |property: &&ufbx::AnimProp| {
        property.anim_value.curves.iter().flatten().any(|curve| curve.max_value - curve.min_value > 1e-3)
    };
    for property in scene.anim_layers.iter().flat_map(|layer| layer.anim_props.iter()).filter(changes) {
        warnings.extend(match property.element.as_data() {
            ufbx::ElementData::Node(node) if node.bone.is_some() && !is_rigged && !scene.skin_deformers.is_empty() => {
                Some(warn(UNPLAYED_BONES))
            }
            ufbx::ElementData::Node(node) if &*property.prop_name == "Visibility" => {
                let message =
                    "its visibility has keyframes, which are not played; key its scale, or set `visible` from a script";
                Some(warn(message).on_object(&*node.element.name))
            }
            ufbx::ElementData::Light(_) | ufbx::ElementData::Material(_) => {
                Some(warn("its lights or materials have keyframes, which are not played; change them from a script"))
            }
            _ => None,
        });
    }
    if !scene.cache_deformers.is_empty() {
        warnings.push(warn("its geometry cache is not played; animate bones or whole objects instead"));
    }
    if !scene.audio_clips.is_empty() {
        warnings.push(warn("its sounds are left out; put them under `resources`, and use `Sound_` locators"));
    }
    warnings
}
