//! The pieces of a humanoid's ragdoll, sized by its skin. Each has the axes of the T-pose, and its origin at its joint.

use crate::figure::build::Build;
use crate::figure::skeleton::{Skeleton, place};
use aeolus_level::{Mesh, Part};
use glam::{Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

/// Shares of a leg's length.
const THINNEST: f32 = 0.045;
const USUAL_RADIUS: f32 = 0.08;
/// This share of its skin may stick out of a piece at each side, such as a strap or a spike.
const OUTLYING_SHARE: f32 = 0.04;
/// A knee or an elbow folds by twice this.
const HALF_FOLD_RADIANS: f32 = 1.15;

pub(super) struct Piece {
    pub joint: usize,
    /// It comes before this one.
    pub parent: Option<usize>,
    /// What it carries along.
    pub members: Vec<usize>,
    /// The joint that its bone leads to, if it is a limb's.
    pub tip: Option<usize>,
    /// Its +X is along the bone.
    pub basis: Quat,
    /// The middle of its range, in its parent's axes.
    pub middle: Quat,
    /// How far it turns either way about each axis of its basis. With 0 for the first, it is a hinge.
    pub range_radians: [f32; 3],
    /// In the rig's units.
    pub bounds: [Vec3; 2],
}

pub(super) fn pieces(skeleton: &Skeleton, build: &Build, parts: &[Part], meshes: &[Mesh]) -> Vec<Piece> {
    let (roles, mut pieces) = (&build.roles, Vec::new());
    let mut add = |joint: usize, parent, tip, (basis, middle): (Quat, Quat), range_radians| {
        pieces.push(Piece {
            joint,
            parent,
            members: Vec::new(),
            tip,
            basis,
            middle,
            range_radians,
            bounds: [Vec3::ZERO; 2],
        });
        Some(pieces.len() - 1)
    };
    let (up, down, pitch) =
        (Quat::from_rotation_z(FRAC_PI_2), Quat::from_rotation_z(-FRAC_PI_2), Quat::from_rotation_x);
    let hips = add(roles.hips, None, None, (up, Quat::IDENTITY), [PI; 3]);
    let waist = roles.spine.get(roles.spine.len() / 2);
    let chest = waist.and_then(|&joint| add(joint, hips, None, (up, pitch(0.2)), [0.5, 0.5, 0.35])).or(hips);
    add(roles.neck.first().copied().unwrap_or(roles.head), chest, None, (up, pitch(0.05)), [0.9, 0.6, 0.45]);
    for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
        let (arm, leg, hinge) = (roles.arms[side], roles.legs[side], [0.0, HALF_FOLD_RADIANS, 0.0]);
        let (out, ahead) =
            (Quat::from_rotation_y(PI * side as f32), |radians: f32| Quat::from_rotation_y(-sign * radians));
        let hanging = ahead(0.4) * Quat::from_rotation_z(-sign * 0.6);
        let upper = add(arm.upper, chest, Some(arm.lower), (out, hanging), [1.2, 1.2, 1.3]);
        add(arm.lower, upper, Some(arm.end), (out, ahead(HALF_FOLD_RADIANS)), hinge);
        // With its knees right under its hips, it would stay kneeling.
        let apart = pitch(-0.45) * Quat::from_rotation_z(sign * 0.25);
        let thigh = add(leg.upper, hips, Some(leg.lower), (down, apart), [0.6, 0.8, 0.4]);
        let shin = add(leg.lower, thigh, Some(leg.end), (down, pitch(HALF_FOLD_RADIANS)), hinge);
        add(leg.end, shin, None, (down, pitch(0.25)), [0.3, 0.6, 0.25]);
    }
    let piece_of = |joint| skeleton.lineage(joint).find_map(|it| pieces.iter().position(|piece| piece.joint == it));
    let owners: Vec<Option<usize>> = (0..skeleton.rest.len()).map(piece_of).collect();
    let skins = skin_points(build, parts, meshes, &owners, pieces.len());
    for (index, (piece, points)) in pieces.iter_mut().zip(skins).enumerate() {
        piece.members = (0..owners.len()).filter(|&joint| owners[joint].unwrap_or(0) == index).collect();
        let bones =
            roles.roles().map(|(_, joint)| joint).filter(|&joint| owners[joint] == Some(index)).chain(piece.tip);
        let margin = build.leg_length * if points.is_empty() { USUAL_RADIUS } else { THINNEST };
        let wrap = |[low, high]: [Vec3; 2], at: Vec3| [low.min(at - margin), high.max(at + margin)];
        let [mut low, high] = bones.map(|joint| place(&build.t_pose, joint)).fold(bulk_of(points), wrap);
        low.y = low.y.max(build.floor_y);
        piece.bounds = [low, high.max(low + margin)].map(|corner| corner - place(&build.t_pose, piece.joint));
    }
    pieces
}

/// Each piece's vertices in the T-pose.
fn skin_points(
    build: &Build,
    parts: &[Part],
    meshes: &[Mesh],
    owners: &[Option<usize>],
    count: usize,
) -> Vec<Vec<Vec3>> {
    let mut points = vec![Vec::new(); count];
    for (mesh, skin) in
        parts.iter().filter(|part| part.is_bent()).filter_map(|part| Some((&meshes[part.mesh], part.skin.as_ref()?)))
    {
        for (&position, joints) in mesh.positions.iter().zip(&mesh.joints) {
            let (joint, bind) = (skin.joints[usize::from(joints[0])], skin.inverse_binds[usize::from(joints[0])]);
            let point = build.t_pose[joint].transform_point3(bind.transform_point3(position));
            let is_near = point.distance(place(&build.t_pose, joint)) < 5.0 * build.leg_length;
            owners[joint].filter(|_| is_near).inspect(|&piece| points[piece].push(point));
        }
    }
    points
}

fn bulk_of(mut points: Vec<Vec3>) -> [Vec3; 2] {
    let (mut bounds, outlying) = ([Vec3::MAX, Vec3::MIN], (points.len() as f32 * OUTLYING_SHARE) as usize);
    for axis in (0..3).take(points.len()) {
        points.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        (bounds[0][axis], bounds[1][axis]) = (points[outlying][axis], points[points.len() - 1 - outlying][axis]);
    }
    bounds
}
