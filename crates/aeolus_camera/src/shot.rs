use aeolus_core::{BodyId, Portable};
use glam::{Vec2, Vec3};

/// A camera's pose and lens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Where it is.
    pub position: Vec3,
    /// Where it looks, as a unit vector.
    pub forward: Vec3,
    /// The top of the picture, as a unit vector square to `forward`.
    pub up: Vec3,
    /// The vertical field of view.
    pub fov_degrees: f32,
}

impl Shot {
    /// Looks along `forward`, with the top of the picture as near to `up` as it can be.
    pub fn new(position: Vec3, forward: Vec3, up: Vec3, fov_degrees: f32) -> Self {
        let forward = forward.normalize_or(Vec3::Z);
        let top = up.reject_from_normalized(forward);
        let up = if top.length_squared() > 1e-8 { top.normalize() } else { forward.any_orthonormal_vector() };
        Self { position, forward, up, fov_degrees }
    }

    /// Where a point is in a picture `aspect` times as wide as it is high: from -1 to 1, rightward
    /// and upward, if it is on screen. `None` if it is behind the camera.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let offset = point - self.position;
        let half_height = offset.dot(self.forward) * (self.fov_degrees.to_radians() / 2.0).portable_tan();
        let across = Vec2::new(offset.dot(self.forward.cross(self.up)) / aspect, offset.dot(self.up));
        (half_height > 0.0).then(|| across / half_height)
    }
}

/// Whom a camera follows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    /// Where their feet are.
    pub feet: Vec3,
    /// How tall they are now. With zero, the camera follows the point `feet` itself.
    pub height_m: f32,
    /// The radius of the upright capsule that is kept free round them.
    pub radius_m: f32,
    /// The way they face.
    pub facing: Vec3,
    /// Whether they are aiming, which brings an orbit camera to their shoulder.
    pub is_aiming: bool,
    /// At the edge of cover, the direction in which it is open; otherwise zero. An orbit looks
    /// over that shoulder.
    pub open_side: Vec3,
    /// On a wall or a ladder, the direction that shows the way on; otherwise zero. An orbit that the player leaves
    /// alone comes round to it.
    pub way_ahead: Vec3,
    /// Whether the camera is shared with other players, who are among the targets. An orbit then moves to their middle
    /// and goes further back, and keeps them in the picture while it is turned.
    pub has_company: bool,
    /// Their own body, which the camera sees through.
    pub body: Option<BodyId>,
    /// How far their ground has carried them since the last update, which goes on during a jump. The cameras
    /// then work relative to that ground. Zero on still ground.
    pub carried_m: Vec3,
    /// How far it has turned them about up. The player's camera turns with it.
    pub turned_radians: f32,
    /// Their size beside a person 1.8 m high, which a crouch does not change. It scales the distances that are not
    /// settings; [`CameraSettings::scaled`](crate::CameraSettings::scaled) scales those that are.
    pub scale: f32,
}

impl Subject {
    /// Someone of a person's scale who faces +Z on still ground, with no body in the world.
    pub const fn standing(feet: Vec3, height_m: f32) -> Self {
        Self {
            feet,
            height_m,
            radius_m: 0.3,
            facing: Vec3::Z,
            is_aiming: false,
            open_side: Vec3::ZERO,
            way_ahead: Vec3::ZERO,
            has_company: false,
            body: None,
            carried_m: Vec3::ZERO,
            turned_radians: 0.0,
            scale: 1.0,
        }
    }

    /// Sets [`facing`](Self::facing).
    pub const fn facing(self, facing: Vec3) -> Self {
        Self { facing, ..self }
    }

    /// Sets [`scale`](Self::scale) from their height when they stand upright.
    pub const fn scaled_to(self, full_height_m: f32) -> Self {
        Self { scale: full_height_m / 1.8, ..self }
    }

    /// The head and the chest, of which a camera must show one.
    pub fn landmarks(&self, up: Vec3) -> [Vec3; 2] {
        [HEAD_SHARE, CHEST_SHARE].map(|share| self.feet + up * self.height_m * share)
    }
}

/// Heights, as shares of the subject's.
pub(crate) const HEAD_SHARE: f32 = 1.6 / 1.8;
/// The height of the pivot, as a share of the subject's.
pub(crate) const PIVOT_SHARE: f32 = 0.85;
pub(crate) const CHEST_SHARE: f32 = 1.2 / 1.8;
