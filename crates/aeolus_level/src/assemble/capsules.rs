//! Measures each character's model, to fit its capsule to it or to say that they are far apart.

use crate::base::{Kind, Problems, Value};
use crate::model::{Mesh, Object, Part, Rig, scale_of, words_of};
use crate::schema::{self, Setting};
use glam::{Affine3A, Vec2, Vec3};
use std::collections::BTreeMap;

/// These are held out in a rest pose, or swing about, and so does whatever they hold.
const LIMB_WORDS: [&str; 9] = ["arm", "upperarm", "forearm", "lowerarm", "hand", "wrist", "tail", "wing", "weapon"];
/// A body may be this many times as long as it is broad, before the rest is taken for arms or a tail.
const LONGEST_BODY: f32 = 1.5;
/// The model's size may be this many times the capsule's, or this small a share of it.
const HEIGHT_TOLERANCE: f32 = 1.25;
const WIDTH_TOLERANCE: f32 = 1.6;

pub(super) fn fit(objects: &mut [Object], meshes: &[Mesh], problems: &mut Problems) {
    let mut hidden: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for part in objects.iter().filter(|part| part.properties.flag("visible") == Some(false)) {
        part.held_by_whole().inspect(|tie| hidden.entry(tie.whole).or_default().extend(tie.meshes.clone()));
    }
    let mut sizes = BTreeMap::new();
    for (index, object) in objects.iter_mut().enumerate().filter(|(_, it)| it.kind == Kind::Character) {
        let (wish, Some(first)) = (object.properties.flag("fit"), object.parts.first()) else { continue };
        let scale = scale_of(object.transform).to_array().map(|axis| (axis * 1e3).round() as i64);
        let measure = || size_of(object, hidden.get(&index).map_or(&[], Vec::as_slice), meshes);
        let Some(size) = *sizes.entry((object.id.clone(), first.mesh, scale)).or_insert_with(measure) else { continue };
        let capsule = Vec2::from(["width", "height"].map(|name| {
            let usual =
                || schema::find(&[schema::MOVER], name).and_then(Setting::default_value)?.to_string().parse().ok();
            object.properties.number(name).or_else(usual).unwrap_or_default()
        }));
        let is_far =
            size.y.max(capsule.y) > HEIGHT_TOLERANCE * size.y.min(capsule.y) || size.x > WIDTH_TOLERANCE * capsule.x;
        if wish == Some(true) {
            let fitted = [("width", size.x.min(size.y).clamp(0.1, 20.0)), ("height", size.y.clamp(0.1, 50.0))];
            for (name, size_m) in fitted {
                if object.properties.get(name).is_none() {
                    object.properties.set(name, Value::Number((f64::from(size_m) * 100.0).round() / 100.0));
                }
            }
        } else if wish.is_none() && is_far {
            let fault = format!(
                "its model is {:.2} m wide and {:.2} m high, and its capsule {:.2} by {:.2}",
                size.x, size.y, capsule.x, capsule.y
            );
            let fix = "set its `fit` to true, or to false if that is meant";
            // Once for all that have its id.
            let problem = object.warning(format!("{fault}; {fix}"));
            problems.add(problem.on_object(object.id.as_deref().unwrap_or(&object.name)));
        }
    }
}

/// The width and the height of its body.
fn size_of(object: &Object, hidden: &[usize], meshes: &[Mesh]) -> Option<Vec2> {
    let to_model = object.transform.inverse();
    let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
    for (_, part) in object.parts.iter().enumerate().filter(|(index, _)| !hidden.contains(index)) {
        let part = Part { transform: to_model * part.transform, ..part.clone() };
        let (mesh, rig) = (&meshes[part.mesh], object.rig.as_deref());
        let posed = rig.and_then(|rig| rig.posed(mesh, &part));
        let joints = part.skin.iter().flat_map(|skin| &skin.joints);
        let is_limb: Vec<bool> = joints.map(|&joint| rig.is_some_and(|rig| is_limb(rig, joint))).collect();
        let placed = Affine3A::from_scale(scale_of(object.transform)) * part.transform;
        for (vertex, &point) in posed.as_ref().unwrap_or(mesh).positions.iter().enumerate() {
            let strongest = mesh.joints.get(vertex).map_or(0, |joints| usize::from(joints[0]));
            if is_limb.get(strongest) != Some(&true) {
                let point = placed.transform_point3(point);
                (low, high) = (low.min(point), high.max(point));
            }
        }
    }
    let size = high - low;
    let width_m = size.x.max(size.z).min(LONGEST_BODY * size.x.min(size.z));
    Some(Vec2::new(width_m, high.y)).filter(|size| size.is_finite() && size.min_element() > 0.0)
}

fn is_limb(rig: &Rig, joint: usize) -> bool {
    let mut words = rig.lineage(joint).flat_map(|joint| words_of(&rig.joints[joint].name));
    words.any(|word| LIMB_WORDS.contains(&word.as_str()))
}
