//! Turns a humanoid's head toward a point.

use super::build::Build;
use super::skeleton::{Skeleton, place};
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};

/// Its yaw and its pitch.
const MOST_RADIANS: Vec2 = Vec2::new(1.2, 0.6);
/// What is further round than this is behind it.
const WIDEST_RADIANS: f32 = 2.0;
const TURN_S: f32 = 0.14;
const NECK_SHARE: f32 = 0.4;

#[derive(Default)]
pub(crate) struct Gaze {
    radians: Vec2,
}

fn angles(way: Vec3) -> Vec2 {
    Vec2::new(way.x.atan2(way.z), (-way.y).atan2(way.xz().length()))
}

impl Gaze {
    /// In the figure's own axes.
    pub fn look(
        &mut self,
        (skeleton, build): (&Skeleton, &Build),
        matrices: &mut [Affine3A],
        target: Option<Vec3>,
        dt_s: f32,
    ) {
        if target.is_none() && self.radians.length_squared() < 1e-5 {
            return;
        }
        let head = build.roles.head;
        let own = angles((matrices[head].matrix3 * build.t_pose[head].matrix3.inverse()) * Vec3::Z);
        let wanted =
            target.map(|target| angles(target - place(matrices, head)) - own).filter(|it| it.x.abs() < WIDEST_RADIANS);
        let wanted = wanted.unwrap_or_default().clamp(-MOST_RADIANS, MOST_RADIANS);
        self.radians = self.radians.lerp(wanted, 1.0 - (-dt_s / TURN_S).exp());
        let whole = Quat::from_euler(EulerRot::YXZ, own.x + self.radians.x, self.radians.y, 0.0)
            * Quat::from_rotation_y(-own.x);
        let mut rest = whole;
        if let Some(&neck) = build.roles.neck.first() {
            let part = Quat::IDENTITY.lerp(whole, NECK_SHARE);
            skeleton.swing(matrices, neck, part);
            rest = whole * part.inverse();
        }
        skeleton.swing(matrices, head, rest);
    }
}
