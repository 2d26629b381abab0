//! The picture at one instant, which may lie between two updates.

use super::Director;
use crate::settings::within;
use crate::view::View;
use crate::world::Only;
use crate::{CameraId, Shot, Subject};
use aeolus_core::{Capsule, Geometry, Motion, Pose, smooth_step};
use glam::{FloatExt, Quat, Vec2, Vec3};

/// The figure is gone when the camera is this near its surface, and whole from this far, for a person.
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
    /// Whether something has crushed the subject, who then need not be seen.
    pub is_subject_crushed: bool,
    /// How long before the last update this instant is. Bodies have moved on since.
    pub age_s: f32,
    /// The velocity of the subject's ground.
    pub(crate) ground_velocity: Vec3,
    marker: Pose,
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
            is_subject_crushed: false,
            age_s: 0.0,
            ground_velocity: Vec3::ZERO,
            marker: Pose::new(Vec3::ZERO, Quat::IDENTITY),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Snapshot {
    pub view: View,
    pub subject: Subject,
    /// Yaw, down and roll.
    pub shake: Vec3,
    /// Has ridden with the camera since the last cut, and so tells where a place on its ground is at another time.
    pub marker: Pose,
}

/// Where a `place` on the ground has gone while its marker went `from` one pose `to` another.
fn ridden(place: Vec3, from: Pose, to: Pose) -> Vec3 {
    if from == to { place } else { to.to_world(from.to_local(place)) }
}

impl Snapshot {
    fn lerp(&self, next: &Self, fraction: f32) -> Self {
        let angles = self.view.angles_to(&next.view);
        let mut view = if angles.z.abs() < 0.5 { self.view.turned(angles * fraction) } else { next.view };
        view.horizon.axes = self.view.horizon.axes.slerp(next.view.horizon.axes, fraction);
        view.position = self.view.position.lerp(next.view.position, fraction);
        view.fov_degrees = self.view.fov_degrees.lerp(next.view.fov_degrees, fraction);
        let subject = Subject { feet: self.subject.feet.lerp(next.subject.feet, fraction), ..next.subject };
        let marker = if self.marker == next.marker { next.marker } else { self.marker.lerp(next.marker, fraction) };
        Self { view, subject, shake: self.shake.lerp(next.shake, fraction), marker }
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
        let (on_path, marker) = (snapshot.view.position, snapshot.marker);
        let world = self.world(geometry, &self.ground);
        // The geometry is as the last update saw it, so a place on the ground is checked where it had got to by then.
        let checked = |place: Vec3| ridden(place, marker, self.now.marker);
        let drawn = |place: Vec3| ridden(place, self.now.marker, marker);
        if let Some(view) = self.swung(geometry, View { position: checked(on_path), ..snapshot.view }, late_mouse) {
            snapshot.view = View { position: drawn(view.position), ..view };
            if marker != self.now.marker && self.collides() {
                snapshot.view.position =
                    world.with_motion(Motion::Fixed).advance(on_path, snapshot.view.position, world.radii.least_m);
            }
        }
        if let Some(previous) = previous.filter(|it| it.cuts == self.cuts && it.collides && self.collides()) {
            let is_open = |from: Vec3, to: Vec3, filter| {
                let (direction, length_m) = (to - from).normalize_and_length();
                length_m < 0.15 || geometry.cast_ray(from, direction, length_m, filter).is_none()
            };
            let from = previous.shot.position;
            let is_in_reach = |&place: &Vec3| {
                let on_ground = ridden(from, previous.marker, self.now.marker);
                is_open(from, place, world.filter.only(Motion::Fixed))
                    && (on_ground.distance(checked(place)) < 0.15
                        || world
                            .with_motion(Motion::Moving)
                            .only(Only::Riding)
                            .sweep(on_ground, checked(place), 1e-3)
                            .is_none())
            };
            let before = ridden(self.before.view.position, self.before.marker, marker);
            let mut places =
                [snapshot.view.position, on_path, before].into_iter().chain(self.path.into_iter().map(drawn));
            snapshot.view.position = places.find(is_in_reach).unwrap_or(snapshot.view.position);
        }
        // A cut shows the last update's picture for the whole step.
        let is_between = fraction < 1.0 && !self.has_just_cut;
        self.take_of(snapshot, if is_between { (1.0 - fraction.max(0.0)) * self.last_dt_s } else { 0.0 })
    }

    /// The picture as of the last update.
    pub fn take(&self) -> Take {
        self.take_of(self.now, 0.0)
    }

    /// The same with no shake, for what the game itself goes by, such as where a shot is aimed.
    pub fn steady_shot(&self) -> Shot {
        self.now.view.shot()
    }

    fn take_of(&self, Snapshot { view, subject, shake, marker }: Snapshot, age_s: f32) -> Take {
        // Through a long lens the same angle is a larger share of the screen.
        let scale = within(self.settings.shake, 0.0, 1.0, 1.0) * (view.fov_degrees / 60.0).min(1.0);
        let ends = [0.0, subject.height_m * 0.85].map(|height_m| subject.feet + view.horizon.up() * height_m);
        let gap_m = Capsule { ends, radius_m: 0.0 }.nearest_on_axis(view.position).distance(view.position);
        Take {
            shot: view.turned(shake * scale).shot(),
            camera: self.live,
            subject,
            subject_opacity: smooth_step(
                FADING_M[0],
                FADING_M[0].lerp(FADING_M[1], subject.scale.min(1.0)),
                gap_m - subject.radius_m,
            ),
            cuts: self.cuts,
            forced_cuts: self.forced_cuts,
            is_cutscene: self.is_in_cutscene,
            collides: self.collides(),
            is_subject_crushed: self.clearance.is_subject_crushed(),
            age_s,
            ground_velocity: subject.carried_m / self.last_dt_s,
            marker,
        }
    }
}
