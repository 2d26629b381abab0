//! A humanoid's proportions, and the T-pose through which clips pass from one to another.

use super::skeleton::{Skeleton, arc, place, turn_in};
use aeolus_level::{Humanoid, Rig};
use glam::{Affine3A, Quat, Vec3};

/// The sine of the bend at which a limb shows which way it folds.
const TELLING_BEND: f32 = 0.4;
/// Shares of a leg's length, for what the skeleton does not say.
const HEEL_SHARE: f32 = 0.08;
const BALL_SHARE: f32 = 0.15;
const ANKLE_SHARE: f32 = 0.1;
const NEARLY_ON_ORIGIN_SHARE: f32 = 0.025;
/// An ankle that is higher than this over a floor is not standing on it.
const HIGHEST_ANKLE_SHARE: f32 = 0.6;

/// Lengths are in the rig's units.
pub(crate) struct Build {
    pub roles: Humanoid,
    /// Every joint, with straight legs, flat feet and the palms down.
    pub t_pose: Vec<Affine3A>,
    /// Under the feet in that pose.
    pub floor_y: f32,
    pub leg_length: f32,
    /// Each foot's heel and ball, in the space of its joint.
    pub soles: [[Vec3; 2]; 2],
    /// Likewise, the way to its left.
    pub across_feet: [Vec3; 2],
    /// The way that each knee points, in the space of its thigh.
    pub knees: [Vec3; 2],
}

impl Build {
    pub fn of(rig: &Rig, skeleton: &Skeleton) -> Option<Self> {
        let roles = rig.humanoid.clone()?;
        let standing = skeleton.resolved(&skeleton.adopt(rig, roles.standing.clone()));
        let at = |joint| place(&standing, joint);
        let leg = roles.legs[0];
        let leg_length = at(leg.upper).distance(at(leg.lower)) + at(leg.lower).distance(at(leg.end));
        let t_pose = straightened(&roles, skeleton, &standing);
        let is_sound = |&(_, joint): &(_, usize)| t_pose[joint].inverse().is_finite();
        if leg_length <= 0.0 || !roles.roles().all(|role| is_sound(&role)) {
            return None;
        }
        // Its soles are on the origin, unless its skin clearly says otherwise.
        let sole_y = roles.sole_y.filter(|y| y.abs() > NEARLY_ON_ORIGIN_SHARE * leg_length);
        let heights = [sole_y, Some(0.0)].into_iter().flatten().map(|y| at(leg.end).y - y);
        let mut heights = heights.filter(|it| roles.is_neutral && (0.0..HIGHEST_ANKLE_SHARE * leg_length).contains(it));
        let over_toes = roles.toes[0].map_or(0.0, |toes| place(&t_pose, leg.end).y - place(&t_pose, toes).y);
        let ankle_height = heights.next().unwrap_or(over_toes.max(ANKLE_SHARE * leg_length));
        let soles = [0, 1].map(|side| {
            let foot = t_pose[roles.legs[side].end];
            let under = Vec3::from(foot.translation) - Vec3::Y * ankle_height;
            let to_toes = roles.toes[side].map(|toes| (place(&t_pose, toes) - under).with_y(0.0));
            let to_ball = to_toes.filter(|it| it.z > 0.03 * leg_length).unwrap_or(Vec3::Z * BALL_SHARE * leg_length);
            [under - Vec3::Z * HEEL_SHARE * leg_length, under + to_ball].map(|it| foot.inverse().transform_point3(it))
        });
        let across_feet = roles.legs.map(|leg| t_pose[leg.end].inverse().transform_vector3(Vec3::X));
        let knees = roles.legs.map(|leg| t_pose[leg.upper].inverse().transform_vector3(Vec3::Z));
        Some(Self {
            floor_y: place(&t_pose, leg.end).y - ankle_height,
            roles,
            t_pose,
            leg_length,
            soles,
            across_feet,
            knees,
        })
    }

    /// A foot's heel and ball in a pose.
    pub fn sole(&self, matrices: &[Affine3A], side: usize) -> [Vec3; 2] {
        self.soles[side].map(|point| matrices[self.roles.legs[side].end].transform_point3(point))
    }

    /// Between the hip joints, which rigs agree on better than on the bone that they call the hips.
    pub fn pelvis(&self, matrices: &[Affine3A]) -> Vec3 {
        place(matrices, self.roles.legs[0].upper).midpoint(place(matrices, self.roles.legs[1].upper))
    }
}

fn straightened(roles: &Humanoid, skeleton: &Skeleton, standing: &[Affine3A]) -> Vec<Affine3A> {
    let mut pose = standing.to_vec();
    let align = |pose: &mut Vec<Affine3A>, joint: usize, [from, to]: [usize; 2], way: Vec3| {
        let by = arc(place(pose, to) - place(pose, from), way);
        skeleton.swing(pose, joint, by);
    };
    align(&mut pose, roles.hips, [roles.legs[1].upper, roles.legs[0].upper], Vec3::X);
    if let Some(&chest) = roles.spine.last() {
        align(&mut pose, chest, [roles.arms[1].upper, roles.arms[0].upper], Vec3::X);
    }
    for (side, out) in [Vec3::X, Vec3::NEG_X].into_iter().enumerate() {
        for (limb, way, fold) in [(roles.arms[side], out, Vec3::Z), (roles.legs[side], Vec3::NEG_Y, Vec3::NEG_Z)] {
            align(&mut pose, limb.upper, [limb.upper, limb.lower], way);
            let bend =
                (place(&pose, limb.end) - place(&pose, limb.lower)).normalize_or(way).reject_from_normalized(way);
            if bend.length() > TELLING_BEND {
                let twist = Quat::from_axis_angle(way, bend.cross(fold).dot(way).atan2(bend.dot(fold)));
                skeleton.swing(&mut pose, limb.upper, twist);
            }
            align(&mut pose, limb.lower, [limb.lower, limb.end], way);
        }
        let foot = roles.legs[side].end;
        if roles.is_neutral {
            let flatten = turn_in(standing[foot].matrix3 * pose[foot].matrix3.inverse());
            skeleton.swing(&mut pose, foot, flatten);
        }
        let to_toes = roles.toes[side].map(|toes| (place(&pose, toes) - place(&pose, foot)).with_y(0.0));
        if let Some(ahead) = to_toes.filter(|ahead| ahead.z > ahead.x.abs()) {
            skeleton.swing(&mut pose, foot, arc(ahead, Vec3::Z));
        }
    }
    pose
}
