//! What climbing and swimming do to a mover.

use super::riding::Platform;
use super::{BodySize, Mover, MoverSettings, Scene, scene};
use aeolus_core::{BodyId, Geometry};
use glam::Vec3;

/// Keeps one who has let go from taking hold again at once.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Pause {
    pub left_s: f32,
    /// The push of the stick that led off a ladder, as its angle from the view. It does not lead back on.
    pub push_radians: Option<f32>,
}

impl Mover {
    /// Ends a step at `feet`, off the ground and holding on to `carrier`, by a way that the caller has found to be clear.
    pub(crate) fn hold(
        &mut self,
        geometry: &dyn Geometry,
        carrier: Option<BodyId>,
        feet: Vec3,
        crouched: bool,
        dt_s: f32,
    ) {
        self.glide((feet.as_dvec3() - self.feet).as_vec3(), dt_s);
        self.crouched = crouched;
        self.take_hold(geometry, carrier);
    }

    /// Goes along with `carrier` from the next step on.
    pub(crate) fn take_hold(&mut self, geometry: &dyn Geometry, carrier: Option<BodyId>) {
        self.momentum = Vec3::ZERO;
        self.since_jump_press_s = f32::INFINITY;
        self.press = None;
        self.ride.platform = carrier.and_then(|body| Platform::board(geometry, body));
        self.ride.is_holding = true;
    }

    /// Stands one who has been holding on, on the floor that is at their feet.
    pub(crate) fn alight(&mut self, geometry: &dyn Geometry, settings: &MoverSettings) {
        self.ride.is_holding = false;
        self.surroundings.borrow_scratch();
        self.find_footing(geometry, settings);
        self.surroundings.return_scratch();
    }

    /// Takes the place of a fall or a knock.
    pub(crate) fn set_momentum(&mut self, momentum: Vec3) {
        self.momentum = momentum;
    }

    /// Water takes away the speed of the deck that was jumped from.
    pub(crate) fn leave_ground_behind(&mut self) {
        self.momentum += std::mem::take(&mut self.ride.velocity);
        self.ride.platform = None;
    }

    /// Shows `look` the pieces that the step which has just been made could touch, and the feet among them. They reach
    /// a radius beyond the body, and a step over and under it.
    pub(crate) fn look_round<R>(&mut self, settings: &MoverSettings, look: impl FnOnce(Scene, Vec3) -> R) -> R {
        self.surroundings.borrow_scratch();
        let scene = scene(&self.surroundings, settings, BodySize::new(settings, false));
        let seen = look(scene, self.surroundings.point_to_local(self.feet));
        self.surroundings.return_scratch();
        seen
    }
}
