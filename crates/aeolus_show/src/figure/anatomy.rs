//! Finds the feet, the spine and the weapon hand of a skeleton, by its roles, or else by names and by where things are.

use super::build::Build;
use super::clips::Repertoire;
use aeolus_level::{Object, Rig, fold, words_of};

/// These are an animator's handles, or fingers.
const OTHER_WORDS: [&str; 13] =
    ["ik", "target", "pole", "control", "ctrl", "mch", "org", "twist", "thumb", "index", "middle", "ring", "pinky"];

const SOCKET_WORDS: [&str; 4] = ["weapon", "handslot", "socket", "grip"];

pub struct Anatomy {
    /// The joints that can touch the ground, on the left and on the right, unless it is a humanoid.
    pub feet: [Vec<usize>; 2],
    /// What carries the legs.
    pub hips: Option<usize>,
    /// From the waist up to where the arms hang.
    pub torso: Vec<usize>,
    /// What holds a weapon.
    pub holder: Option<usize>,
    /// The right hand, which is the holder unless a bone is there for that alone.
    pub hand: Option<usize>,
    pub height_m: f32,
}

impl Anatomy {
    pub fn of(repertoire: &Repertoire, model: &Object, weapon_bone: Option<&str>) -> Self {
        let Repertoire { rig, skeleton, build, .. } = repertoire;
        let found = build
            .as_ref()
            .map_or_else(|| Self::of_creature(rig, &skeleton.resolved(&skeleton.rest), model), Self::of_humanoid);
        let is_socket =
            |joint: &usize| words_of(&rig.joints[*joint].name).iter().any(|word| SOCKET_WORDS.contains(&&**word));
        let socket = found.hand.and_then(|hand| skeleton.family(hand).iter().copied().find(is_socket));
        let holder = match weapon_bone {
            Some(name) if fold(name) == "none" => None,
            name => name.and_then(|name| rig.joint(name)).or(socket).or(found.hand),
        };
        Self { holder, ..found }
    }

    fn of_humanoid(Build { roles, t_pose, floor_y, .. }: &Build) -> Self {
        let (hips, hand, height_m) =
            (Some(roles.hips), Some(roles.arms[1].end), t_pose[roles.head].translation.y - floor_y);
        Self { feet: Default::default(), hips, torso: roles.spine.clone(), holder: None, hand, height_m }
    }

    fn of_creature(rig: &Rig, matrices: &[glam::Affine3A], model: &Object) -> Self {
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
        let head = bones().find(|&it| says(it, &["head"]));
        let chest =
            head.zip(hand).and_then(|(head, hand)| shared(head, hand)).or(head.and_then(|it| rig.joints[it].parent));
        let carries_legs = |joint: &usize| hips.is_none_or(|hips| rig.lineage(hips).any(|it| it == *joint));
        let mut torso: Vec<usize> =
            chest.into_iter().flat_map(|it| rig.lineage(it)).filter(|it| !carries_legs(it)).collect();
        torso.reverse();
        Self { feet, hips, torso, holder: None, hand, height_m }
    }
}
