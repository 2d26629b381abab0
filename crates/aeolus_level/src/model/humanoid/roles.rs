//! The roles that bones can have, and a joint for each that is known.

use crate::base::{excerpt, fold, names_in, suggest_names};
use crate::model::Rig;
use std::ops::{Index, IndexMut};

pub(super) const NAMES: [&str; 21] = [
    "hips",
    "spine",
    "chest",
    "neck",
    "head",
    "left_shoulder",
    "left_upper_arm",
    "left_lower_arm",
    "left_hand",
    "left_upper_leg",
    "left_lower_leg",
    "left_foot",
    "left_toes",
    "right_shoulder",
    "right_upper_arm",
    "right_lower_arm",
    "right_hand",
    "right_upper_leg",
    "right_lower_leg",
    "right_foot",
    "right_toes",
];
pub(super) const HIPS: usize = 0;
pub(super) const SPINE: usize = 1;
pub(super) const CHEST: usize = 2;
pub(super) const NECK: usize = 3;
pub(super) const HEAD: usize = 4;
pub(super) const SHOULDERS: [usize; 2] = [5, 13];
/// Each limb's first role of three.
pub(super) const ARMS: [usize; 2] = [6, 14];
pub(super) const LEGS: [usize; 2] = [9, 17];
pub(super) const TOES: [usize; 2] = [12, 20];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Roles([Option<usize>; NAMES.len()]);

impl Index<usize> for Roles {
    type Output = Option<usize>;

    fn index(&self, role: usize) -> &Option<usize> {
        &self.0[role]
    }
}

impl IndexMut<usize> for Roles {
    fn index_mut(&mut self, role: usize) -> &mut Option<usize> {
        &mut self.0[role]
    }
}

/// `left_hand`, `Left Hand` and VRM's `leftHand` are one role.
fn role_named(name: &str) -> Option<usize> {
    let bare = |name: &str| fold(name).replace(['_', ' '], "");
    NAMES.iter().position(|known| bare(known) == bare(name))
}

impl Roles {
    /// From text such as `head = Skull, left_hand = wrist.l`. Also returns what is wrong with it, as the rest of a message
    /// that starts with the model's name.
    pub fn parse(text: &str, rig: &Rig) -> (Self, Vec<String>) {
        let pair = |entry: &str| {
            let unclear = || format!("has `{}` in its `bone_roles`; write it like `head = Skull`", excerpt(entry));
            let (role, bone) = entry.split_once('=').or(entry.split_once(':')).ok_or_else(unclear)?;
            let fix = || suggest_names(role.trim(), NAMES, &format!("write one of {}", NAMES.join(", ")));
            let role = role_named(role).ok_or_else(|| format!("has no role `{}`; {}", excerpt(role.trim()), fix()))?;
            Ok((role, rig.find_joint(bone.trim())?))
        };
        let (mut roles, mut faults) = (Self::default(), Vec::new());
        for entry in text.split(['\n', ';']).flat_map(names_in) {
            match pair(entry) {
                Ok((role, joint)) => roles[role] = Some(joint),
                Err(fault) => faults.push(fault),
            }
        }
        (roles, faults)
    }

    /// VRM's chest is ours only if there is no upper one, so the skeleton is left to say.
    pub(super) fn declared_by(rig: &Rig) -> Self {
        let mut roles = Self::default();
        for (name, joint) in &rig.declared_roles {
            role_named(name).filter(|&role| role != CHEST).inspect(|&role| roles[role] = Some(*joint));
        }
        roles
    }

    pub(super) fn overlay(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = other.or(*own));
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    pub(super) fn limb(&self, first: usize) -> Option<[usize; 3]> {
        Some([self[first]?, self[first + 1]?, self[first + 2]?])
    }

    pub(super) fn set_limb(&mut self, first: usize, joints: [usize; 3]) {
        self.0[first..first + 3].copy_from_slice(&joints.map(Some));
    }

    pub(super) fn has_in_limbs(&self, joint: usize) -> bool {
        self.0[SHOULDERS[0]..].contains(&Some(joint))
    }

    /// Two roles that one bone has.
    pub(super) fn twice(&self) -> Option<[usize; 2]> {
        let twin =
            |role: usize| Some([(0..role).find(|&other| self[other].is_some() && self[other] == self[role])?, role]);
        (0..NAMES.len()).find_map(twin)
    }

    /// Why they make no humanoid, with the fix.
    pub(super) fn lack(&self, rig: &Rig) -> String {
        let name =
            |role: usize| self[role].map_or_else(String::new, |joint| excerpt(&rig.joints[joint].name).to_string());
        let limbs = ARMS.into_iter().chain(LEGS).flat_map(|first| first..first + 3);
        let missing: Vec<usize> = [HIPS, HEAD].into_iter().chain(limbs).filter(|&role| self[role].is_none()).collect();
        let (fault, role) = match (missing.first(), self.twice()) {
            (Some(&role), _) => {
                let listed: Vec<&str> = missing.iter().map(|&role| NAMES[role]).collect();
                let nearest = [role.saturating_sub(1), HIPS, HEAD].into_iter().find(|&it| self[it].is_some());
                let after = nearest.map_or_else(String::new, |it| format!(" beyond `{}`", name(it)));
                (format!("no bone{after} is its {}", listed.join(", ")), role)
            }
            (None, twice) => {
                let [first, second] = twice.unwrap_or_default();
                (format!("the bone `{}` is both its {} and its {}", name(first), NAMES[first], NAMES[second]), second)
            }
        };
        let fix = format!("set `bone_roles` to `{} = BONE`, or to `none` if it is no humanoid", NAMES[role]);
        format!("{fault}, so it is half a humanoid and plays only its own clips; {fix}")
    }
}
