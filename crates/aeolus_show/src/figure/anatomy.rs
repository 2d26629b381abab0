//! Finds the feet, the spine and the weapon hand of a skeleton, by names and by where things are.

use super::skeleton::resolve;
use aeolus_level::{JointPose, Object, Rig, fold, words_of};

/// These are an animator's handles, or fingers.
const OTHER_WORDS: [&str; 13] =
    ["ik", "target", "pole", "control", "ctrl", "mch", "org", "twist", "thumb", "index", "middle", "ring", "pinky"];

pub struct Anatomy {
    /// The joints that can touch the ground, on the left and on the right.
    pub feet: [Vec<usize>; 2],
    /// What carries the legs.
    pub hips: Option<usize>,
    /// From the waist up to where the arms hang.
    pub torso: Vec<usize>,
    /// For each joint, whether it is from the waist up.
    pub is_upper: Vec<bool>,
    /// What holds a weapon.
    pub holder: Option<usize>,
    /// The right hand, which is the holder unless a bone is there for that alone.
    pub hand: Option<usize>,
    pub height_m: f32,
}

impl Anatomy {
    pub fn of(rig: &Rig, rest: &[JointPose], model: &Object, weapon_bone: Option<&str>) -> Self {
        let mut matrices = Vec::new();
        resolve(rig, rest, &mut matrices);
        let mut is_bound = vec![false; rig.joints.len()];
        let skins = model.parts.iter().filter_map(|part| part.skin.as_deref()).filter(|skin| skin.joints.len() > 1);
        skins.flat_map(|skin| &skin.joints).for_each(|&joint| is_bound[joint] = true);
        let words: Vec<Vec<String>> = rig.joints.iter().map(|joint| words_of(&joint.name)).collect();
        let says = |joint: usize, any: &[&str]| words[joint].iter().any(|word| any.contains(&word.as_str()));
        let bones = || (0..rig.joints.len()).filter(|&joint| is_bound[joint] && !says(joint, &OTHER_WORDS));
        let place = |joint: usize| matrices[joint].translation;
        let height_m = bones().map(|joint| place(joint).y).fold(0.1, f32::max);

        let mut soles: Vec<usize> =
            bones().filter(|&it| says(it, &["foot", "ankle", "toe", "toes", "ball", "paw"])).collect();
        if soles.is_empty() {
            soles =
                bones().filter(|&it| place(it).y < 0.15 * height_m && place(it).x.abs() > 0.02 * height_m).collect();
        }
        // The rig faces +Z, so its left is +X.
        let feet =
            [1.0, -1.0].map(|side| soles.iter().copied().filter(|&it| place(it).x * side > 0.0).collect::<Vec<_>>());
        let shared = |a: usize, b: usize| rig.lineage(a).find(|&joint| rig.lineage(b).any(|other| other == joint));
        let hips = feet[0].first().zip(feet[1].first()).and_then(|(&left, &right)| shared(left, right));
        let hips = hips.or_else(|| bones().find(|&it| says(it, &["hips", "hip", "pelvis"])));

        let is_right = |joint: &usize| place(*joint).x < 0.0;
        let hand = bones().filter(is_right).find(|&it| says(it, &["hand", "wrist"]));
        let below_hand = |joint: &usize| hand.is_some_and(|hand| rig.lineage(*joint).any(|it| it == hand));
        let socket =
            (0..rig.joints.len()).filter(below_hand).find(|&it| says(it, &["weapon", "handslot", "socket", "grip"]));
        let holder = match weapon_bone {
            Some(name) if fold(name) == "none" => None,
            name => name.and_then(|name| rig.joint(name)).or(socket).or(hand),
        };

        let head = bones().find(|&it| says(it, &["head"]));
        let chest =
            head.zip(hand).and_then(|(head, hand)| shared(head, hand)).or(head.and_then(|it| rig.joints[it].parent));
        let carries_legs = |joint: &usize| hips.is_none_or(|hips| rig.lineage(hips).any(|it| it == *joint));
        let mut torso: Vec<usize> =
            chest.into_iter().flat_map(|it| rig.lineage(it)).filter(|it| !carries_legs(it)).collect();
        torso.reverse();
        let is_upper =
            (0..rig.joints.len()).map(|joint| rig.lineage(joint).any(|it| Some(&it) == torso.first())).collect();
        Self { feet, hips, torso, is_upper, holder, hand, height_m }
    }
}
