//! Bends an arm or a leg so that it ends at a point.

use super::skeleton::{Skeleton, about, arc, place};
use aeolus_level::Limb;
use glam::{Affine3A, Quat, Vec3};

/// A limb that is pulled quite straight snaps.
const LONGEST_SHARE: f32 = 0.9995;
/// How far the way that it should fold counts against the way that it is folded, as a share of its length.
const HINT_SHARE: f32 = 0.05;

pub fn length_of(matrices: &[Affine3A], limb: Limb) -> f32 {
    let [root, middle, end] = [limb.upper, limb.lower, limb.end].map(|joint| place(matrices, joint));
    root.distance(middle) + middle.distance(end)
}

/// `bulge` is the way that the knee or the elbow points, and it never folds the other way. The hand or the foot keeps
/// its angle in the world, but for `turn`. Returns where that got to.
pub fn reach(
    skeleton: &Skeleton,
    matrices: &mut [Affine3A],
    limb: Limb,
    (goal, turn): (Vec3, Quat),
    bulge: Vec3,
) -> Vec3 {
    let [root, middle, end] = [limb.upper, limb.lower, limb.end].map(|joint| place(matrices, joint));
    let (upper, lower) = (root.distance(middle), middle.distance(end));
    let (Some(old_way), (way, span)) = ((end - root).try_normalize(), (goal - root).normalize_and_length()) else {
        return end;
    };
    if upper.min(lower) < 1e-3 * (upper + lower) || span == 0.0 {
        return end;
    }
    let longest = (LONGEST_SHARE * (upper + lower)).max(root.distance(end));
    let span = span.min(longest).max((upper - lower).abs() + 0.02 * longest);
    let (folded, hint) =
        ((middle - root).reject_from_normalized(old_way), bulge.reject_from_normalized(old_way).normalize_or_zero());
    let folded = folded - hint * folded.dot(hint).min(0.0);
    let folded = folded + hint * (HINT_SHARE * longest - folded.length()).max(0.0);
    let out = (arc(old_way, way) * folded).normalize_or(way.any_orthonormal_vector());
    let along = (upper * upper - lower * lower + span * span) / (2.0 * span);
    let new_middle = root + way * along + out * (upper * upper - along * along).max(0.0).sqrt();
    let new_end = root + way * span;

    let first = arc(middle - root, new_middle - root);
    let second = arc(first * (end - middle), new_end - new_middle) * first;
    let moved = |from: Vec3, to: Vec3, turn: Quat| {
        let mut motion = about(from, turn);
        motion.translation += glam::Vec3A::from(to - from);
        motion
    };
    let motions = [about(root, first), moved(middle, new_middle, second), moved(end, new_end, turn)];
    for &joint in skeleton.family(limb.upper) {
        let part = usize::from(skeleton.holds(limb.lower, joint)) + usize::from(skeleton.holds(limb.end, joint));
        matrices[joint] = motions[part] * matrices[joint];
    }
    new_end
}
