use aeolus_core::Ease;

/// How one camera is chosen, reached and framed. A value out of range counts as the nearest one in
/// range. Shares of the screen run from 0 in its middle to 1 at its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraSettings {
    /// Of the candidates, the highest is live.
    pub priority: f32,
    /// How long it takes to reach this camera, unless that would be too fast to be smooth. 0 cuts.
    pub blend_s: f32,
    /// The curve of that blend.
    pub ease: Ease,
    /// The vertical field of view.
    pub fov_degrees: f32,
    /// How far an orbit is from the subject, and how far a rail's dolly keeps away.
    pub distance_m: f32,
    /// How far an orbit is to the side while the subject is not aiming.
    pub shoulder_m: f32,
    /// How far the rig trails the subject's level motion.
    pub lag_s: f32,
    /// How far it trails their height, which irons out stairs.
    pub height_lag_s: f32,
    /// What it points at. An orbit points where the player turns it.
    pub look_at: LookAt,
    /// Where on the screen that is put, right and up.
    pub screen: [f32; 2],
    /// How far across and up the screen it may stray before the camera turns at all.
    pub dead_zone: [f32; 2],
    /// How far it may stray before the camera stops being gentle.
    pub soft_zone: [f32; 2],
    /// How far the aim trails it in between.
    pub aim_lag_s: f32,
    /// It frames where the subject will be in this long.
    pub look_ahead_s: f32,
    /// How far the boom extends, backward to fit targets in, and on a rail toward a distant subject.
    pub boom_m: f32,
    /// How much the field of view then widens to fit them.
    pub widen_degrees: f32,
    /// Whether standing still lifts it, and running lowers it.
    pub overview: bool,
    /// How many times further off that takes it. It shows the ground behind for half of its distance.
    pub overview_distance: f32,
    /// Whether it keeps out of geometry.
    pub collides: bool,
}

/// What a camera points at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum LookAt {
    /// The subject, drawn toward the targets.
    #[default]
    Subject,
    /// A point, for as long as that leaves the subject on screen.
    Point([f32; 3]),
    /// Wherever its rig aims it.
    Rig,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self {
            priority: 0.0,
            blend_s: 1.0,
            ease: Ease::Smooth,
            fov_degrees: 60.0,
            distance_m: 4.0,
            shoulder_m: 0.0,
            lag_s: 0.0,
            height_lag_s: 0.2,
            look_at: LookAt::Subject,
            screen: [0.0; 2],
            dead_zone: [0.0; 2],
            soft_zone: [0.5; 2],
            aim_lag_s: 0.0,
            look_ahead_s: 0.0,
            boom_m: 8.0,
            widen_degrees: 25.0,
            overview: false,
            overview_distance: 1.5,
            collides: true,
        }
    }
}

/// The nearest value in range, or `usual` in place of NaN.
pub(crate) fn within(value: f32, least: f32, most: f32, usual: f32) -> f32 {
    if value.is_nan() { usual } else { value.clamp(least, most) }
}

impl CameraSettings {
    /// With its distances made to suit a subject of this [`scale`](crate::Subject::scale).
    pub fn scaled(self, scale: f32) -> Self {
        Self {
            distance_m: self.distance_m * scale,
            shoulder_m: self.shoulder_m * scale,
            boom_m: self.boom_m * scale,
            ..self
        }
    }

    pub(crate) fn in_range(&self) -> Self {
        let usual = Self::default();
        let seconds = |value| within(value, 0.0, 600.0, 0.0);
        let is_lost = matches!(self.look_at, LookAt::Point(point) if !glam::Vec3::from(point).length().is_finite());
        Self {
            blend_s: seconds(self.blend_s),
            // Zero is what an unset lens is, and not a wish for the longest one.
            fov_degrees: if self.fov_degrees > 0.0 { self.fov_degrees.clamp(1.0, 170.0) } else { usual.fov_degrees },
            distance_m: within(self.distance_m, 0.3, 1e4, usual.distance_m),
            shoulder_m: within(self.shoulder_m, -100.0, 100.0, 0.0),
            lag_s: seconds(self.lag_s),
            height_lag_s: seconds(self.height_lag_s),
            look_at: if is_lost { LookAt::Subject } else { self.look_at },
            screen: self.screen.map(|share| within(share, -0.7, 0.7, 0.0)),
            dead_zone: self.dead_zone.map(|share| within(share, 0.0, 1.0, 0.0)),
            soft_zone: self.soft_zone.map(|share| within(share, 0.0, 1.0, 0.5)),
            aim_lag_s: seconds(self.aim_lag_s),
            look_ahead_s: within(self.look_ahead_s, 0.0, 10.0, 0.0),
            boom_m: within(self.boom_m, 0.0, 1e3, 0.0),
            widen_degrees: within(self.widen_degrees, 0.0, 120.0, 0.0),
            ..*self
        }
    }
}

/// What holds for all the cameras of one viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DirectorSettings {
    /// The direction against gravity. The horizon turns smoothly after a change.
    pub up: [f32; 3],
    /// The picture's width over its height.
    pub aspect: f32,
    /// Scales how much every lens takes in, to suit a view of a split screen. Cameras that their rigs aim keep theirs.
    pub lens_scale: f32,
    /// Scales shake, from 0 for none to 1. It never changes anything but the picture.
    pub shake: f32,
    /// How far down an orbit looks at the start, and after recentring.
    pub start_down_degrees: f32,
    /// The farthest that the player can look down.
    pub most_down_degrees: f32,
    /// The farthest that they can look up.
    pub most_up_degrees: f32,
    /// What the game multiplies the stick's sideways part by under an orbit, and under no other
    /// camera. A diagonal run then keeps its direction when the camera changes.
    pub sideways_scale: f32,
    /// A game that knows when nothing that blocks the camera is moving may set this for those updates. They then
    /// skip looking out for moving bodies, and give the same picture sooner.
    pub is_world_still: bool,
}

impl Default for DirectorSettings {
    fn default() -> Self {
        Self {
            up: [0.0, 1.0, 0.0],
            aspect: 16.0 / 9.0,
            lens_scale: 1.0,
            shake: 1.0,
            start_down_degrees: 14.0,
            most_down_degrees: 80.0,
            most_up_degrees: 55.0,
            sideways_scale: 1.0,
            is_world_still: false,
        }
    }
}
