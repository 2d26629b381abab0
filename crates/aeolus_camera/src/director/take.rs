//! The picture at one instant, which may lie between two updates.

use super::Director;
use crate::settings::within;
use crate::view::View;
use crate::{CameraId, Shot, Subject};
use aeolus_core::{Capsule, Geometry, smooth_step};
use glam::{FloatExt, Vec2, Vec3};

/// The figure is gone when the camera is this near its surface, and whole from this far.
const FADING_M: [f32; 2] = [0.15, 0.75];

/// What to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Take {
    /// The pose and the lens.
    pub shot: Shot,
    /// The live camera, or the one that is being blended to.
    pub camera: CameraId,
    /// Whom it follows, as they are at this instant.
    pub subject: Subject,
    /// How solid to draw them: less than 1 when the camera is very close.
    pub subject_opacity: f32,
    /// How often the picture has jumped. A frame is a cut if this grew since the last.
    pub cuts: u32,
    /// How many of those nobody asked for.
    pub forced_cuts: u32,
    /// Whether it is part of a cutscene, which need not show the subject.
    pub is_cutscene: bool,
    /// Whether the camera keeps out of geometry.
    pub collides: bool,
}

impl Take {
    /// A take that no director made, for an [`Auditor`](crate::Auditor) to judge another camera by.
    pub const fn new(shot: Shot, subject: Subject) -> Self {
        let camera = CameraId::MAIN;
        Self {
            shot,
            camera,
            subject,
            subject_opacity: 1.0,
            cuts: 0,
            forced_cuts: 0,
            is_cutscene: false,
            collides: true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Snapshot {
    pub view: View,
    pub subject: Subject,
    /// Yaw, down and roll.
    pub shake: Vec3,
}

impl Snapshot {
    fn lerp(&self, next: &Self, fraction: f32) -> Self {
        let angles = self.view.angles_to(&next.view);
        let mut view = if angles.z.abs() < 0.5 { self.view.turned(angles * fraction) } else { next.view };
        view.horizon.axes = self.view.horizon.axes.slerp(next.view.horizon.axes, fraction);
        view.position = self.view.position.lerp(next.view.position, fraction);
        view.fov_degrees = self.view.fov_degrees.lerp(next.view.fov_degrees, fraction);
        let subject = Subject { feet: self.subject.feet.lerp(next.subject.feet, fraction), ..next.subject };
        Self { view, subject, shake: self.shake.lerp(next.shake, fraction) }
    }
}

impl Director {
    /// The picture `fraction` of the way from the update before the last to the last. It is also
    /// turned by `late_mouse`, which has yet to be passed to [`look_directly`](Self::look_directly).
    ///
    /// Given the frame that was drawn before, it also makes sure that no wall lies between the two,
    /// however low the frame rate and however wild the mouse.
    pub fn frame(&self, geometry: &dyn Geometry, fraction: f32, late_mouse: Vec2, previous: Option<&Take>) -> Take {
        let mut snapshot = if fraction < 1.0 { self.before.lerp(&self.now, fraction.max(0.0)) } else { self.now };
        let on_path = snapshot.view.position;
        snapshot.view = self.swung(geometry, snapshot.view, late_mouse).unwrap_or(snapshot.view);
        if let Some(previous) = previous.filter(|it| it.cuts == self.cuts && it.collides && self.collides()) {
            let is_in_reach = |place: &Vec3| {
                let (direction, length_m) = (*place - previous.shot.position).normalize_and_length();
                length_m < 0.15
                    || geometry.cast_ray(previous.shot.position, direction, length_m, self.filter()).is_none()
            };
            let mut places = [snapshot.view.position, on_path, self.before.view.position].into_iter().chain(self.path);
            snapshot.view.position = places.find(is_in_reach).unwrap_or(snapshot.view.position);
        }
        self.take_of(snapshot)
    }

    /// The picture as of the last update.
    pub fn take(&self) -> Take {
        self.take_of(self.now)
    }

    /// The same with no shake, for what the game itself goes by, such as where a shot is aimed.
    pub fn steady_shot(&self) -> Shot {
        self.now.view.shot()
    }

    fn take_of(&self, Snapshot { view, subject, shake }: Snapshot) -> Take {
        // Through a long lens the same angle is a larger share of the screen.
        let scale = within(self.settings.shake, 0.0, 1.0, 1.0) * (view.fov_degrees / 60.0).min(1.0);
        let ends = [0.0, subject.height_m * 0.85].map(|height_m| subject.feet + view.horizon.up() * height_m);
        let gap_m = Capsule { ends, radius_m: 0.0 }.nearest_on_axis(view.position).distance(view.position);
        Take {
            shot: view.turned(shake * scale).shot(),
            camera: self.live,
            subject,
            subject_opacity: smooth_step(FADING_M[0], FADING_M[1], gap_m - subject.radius_m),
            cuts: self.cuts,
            forced_cuts: self.forced_cuts,
            is_cutscene: self.is_in_cutscene,
            collides: self.collides(),
        }
    }
}
