//! Makes a ragdoll's pieces into bodies and joints, in the pose in which the figure died.

use super::plan::Piece;
use crate::figure::build::Build;
use crate::figure::skeleton::{arc, place, turn_in};
use glam::{Affine3A, Quat, Vec3};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, GenericJointBuilder, Group, InteractionGroups, JointAxesMask, JointAxis,
    PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle,
};

const TRUNK_FRICTION: f32 = 0.9;
/// Limbs slide out from under it, or it may end up propped on them.
const LIMB_FRICTION: f32 = 0.2;
/// A piece looks this far ahead, so that a hard fall does not take it into the floor.
const FORESIGHT_M: f32 = 0.5;
/// Stands for the stiffness of flesh.
const ANGULAR_DAMPING: f32 = 2.5;
/// Joints hold best between like masses, so each is kept within these.
const MASSES_KG: [f32; 2] = [4.0, 14.0];
const USUAL_LEG_M: f32 = 0.83;
/// The sine of the bend at which a limb shows the plane that it folds in.
const TELLING_BEND: f32 = 0.15;

/// How each piece is turned from the T-pose. The two of a limb are twisted to fit a hinge between them.
fn turns(pieces: &[Piece], build: &Build, joints: &[Affine3A]) -> Vec<Quat> {
    let turn_of = |it: &Piece| turn_in(joints[it.joint].matrix3 * build.t_pose[it.joint].matrix3.inverse());
    let mut turns: Vec<Quat> = pieces.iter().map(turn_of).collect();
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.range_radians[0] == 0.0) {
        let Some((upper, tip)) = piece.parent.zip(piece.tip) else { continue };
        let (along, way) = (
            turns[upper] * piece.basis * Vec3::X,
            (place(joints, tip) - place(joints, piece.joint)).normalize_or_zero(),
        );
        let (fold, bend) =
            ((turns[upper] * piece.middle * piece.basis * Vec3::X).reject_from(along), way.reject_from(along));
        if bend.length() > TELLING_BEND && bend.dot(fold) > 0.0 {
            turns[upper] = arc(fold, bend) * turns[upper];
        }
        turns[index] = arc(along, way) * turns[upper];
    }
    turns
}

fn collider(piece: &Piece, build: &Build, scale: f32) -> ColliderBuilder {
    let leg_m = scale * build.leg_length;
    let is_trunk = piece.joint == build.roles.hips || build.roles.spine.contains(&piece.joint);
    let [low, high] = piece.bounds.map(|corner| corner * scale);
    let (middle, half) = (low.midpoint(high), (high - low) / 2.0);
    let shape = match piece.tip {
        Some(_) => {
            let along = (piece.basis * Vec3::X).abs();
            let (half_m, radius_m) = (half.dot(along), (half.element_sum() - half.dot(along)) / 2.0);
            let end = along * (half_m - radius_m).max(0.0);
            ColliderBuilder::capsule_from_endpoints(-end, end, radius_m)
        }
        None if piece.members.contains(&build.roles.head) => ColliderBuilder::ball(half.element_sum() / 3.0),
        // A box does not roll down a slope.
        None => ColliderBuilder::cuboid(half.x, half.y, half.z),
    };
    let mass_kg = 6000.0 * (half * USUAL_LEG_M / leg_m).element_product();
    let groups = InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(!Group::GROUP_2);
    shape
        .translation(middle)
        .mass(mass_kg.clamp(MASSES_KG[0], MASSES_KG[1]))
        .friction(if is_trunk { TRUNK_FRICTION } else { LIMB_FRICTION })
        .friction_combine_rule(CoefficientCombineRule::Min)
        .collision_groups(groups)
}

/// `scale` is the metres in one of the rig's units.
pub(super) fn insert(
    world: &mut PhysicsWorld,
    pieces: &[Piece],
    build: &Build,
    joints: &[Affine3A],
    scale: f32,
) -> Vec<RigidBodyHandle> {
    let mut handles: Vec<RigidBodyHandle> = Vec::new();
    for (piece, turn) in pieces.iter().zip(turns(pieces, build, joints)) {
        let pose = Pose::from_parts(place(joints, piece.joint), turn.normalize());
        let body = RigidBodyBuilder::dynamic().pose(pose).angular_damping(ANGULAR_DAMPING).can_sleep(false);
        let body = body.soft_ccd_prediction(FORESIGHT_M);
        let (handle, _) = world.insert(body, collider(piece, build, scale));
        if let Some(parent) = piece.parent.map(|parent| handles[parent]) {
            let anchor = world.bodies[parent].position().inverse_transform_point(pose.translation);
            let axes = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ].into_iter().zip(piece.range_radians);
            let locked =
                axes.clone().filter(|it| it.1 == 0.0).fold(JointAxesMask::LIN_AXES, |all, (axis, _)| all | axis.into());
            let joint = GenericJointBuilder::new(locked)
                .local_frame1(Pose::from_parts(anchor, piece.middle * piece.basis))
                .local_frame2(Pose::from_parts(Vec3::ZERO, piece.basis));
            let joint =
                axes.filter(|it| it.1 > 0.0).fold(joint, |joint, (axis, most)| joint.limits(axis, [-most, most]));
            world.insert_impulse_joint(parent, handle, joint);
        }
        handles.push(handle);
    }
    handles
}
