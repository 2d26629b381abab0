//! The place near the subject's head from which the boom starts, with room round it for the camera.

use super::sight::landmark_in_sight;
use crate::composition::Context;
use crate::shot::{CHEST_SHARE, HEAD_SHARE};
use crate::world::{Radii, WorldQuery};
use aeolus_core::{Damped, Nearby, smooth_step};
use glam::{Quat, Vec3};
use std::f32::consts::FRAC_PI_4;

/// An anchor that a wall has pushed off a thin subject rises by this many times as much. A camera that is drawn
/// right in then looks down on them, and need not turn round.
const RISE_SHARE: f32 = 3.0;
/// It also rises by what the boom lacks of this, since from right by the head any step is a wide turn.
const SHORT_BOOM_M: f32 = 0.35;
const WIDENING_DEGREES: f32 = 40.0;
/// How far from a subject in a hole its mouth is sought, nearest first.
const MOUTHS_M: [f32; 7] = [0.25, 0.5, 1.0, 1.5, 2.5, 4.0, 7.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    /// In the subject's capsule, which is wider than the camera.
    Capsule,
    /// Pushed clear of the walls round a thinner subject.
    Beside,
    /// At the mouth of a hole that they have gone into, and that the camera does not fit.
    Mouth,
    /// There is no room anywhere near them.
    None,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub place: Vec3,
    pub footing: Footing,
    height_m: Damped,
    lift_m: Damped,
}

impl Anchor {
    pub fn nowhere() -> Self {
        Self { place: Vec3::ZERO, footing: Footing::None, height_m: Damped::default(), lift_m: Damped::default() }
    }

    /// For a cut, which owes nothing to where the last one was.
    pub fn find(context: &Context, buffer: &mut Nearby) -> Self {
        let mut anchor = Self { height_m: Damped::at(context.subject.height_m * HEAD_SHARE), ..Self::nowhere() };
        anchor.follow(f32::INFINITY, context, buffer);
        if anchor.footing == Footing::None
            && let Some(place) = mouth(context, buffer)
        {
            return Self { place, footing: Footing::Mouth, ..anchor };
        }
        anchor
    }

    /// How much wider the lens is made for a camera that is drawn right in to a small subject, who would otherwise
    /// leave the picture with every step.
    pub fn widening_degrees(&self, scale: f32) -> f32 {
        WIDENING_DEGREES
            * smooth_step(0.0, SHORT_BOOM_M / 2.0, self.lift_m.value)
            * (1.0 - smooth_step(0.5, 1.0, scale))
    }

    /// `boom_m` is how far out the camera is to be.
    pub fn follow(&mut self, boom_m: f32, context: &Context, buffer: &mut Nearby) {
        let (world, subject, up) = (context.world, context.subject, context.horizon.up());
        self.height_m.approach(subject.height_m * HEAD_SHARE, 0.12, context.dt_s);
        // The top of the capsule's axis has the whole radius round it.
        let core_m = (subject.height_m - subject.radius_m).max(subject.height_m / 2.0);
        let (mut core, mut rise_m) = (subject.feet + up * core_m, self.height_m.value - core_m);
        if subject.radius_m.min(subject.height_m / 2.0) >= world.radii.core_m {
            self.footing = Footing::Capsule;
            self.lift_m = Damped::default();
        } else {
            let lack_m = (SHORT_BOOM_M - boom_m).max(0.0);
            self.lift_m.approach(lack_m, if lack_m > self.lift_m.value { 0.06 } else { 0.3 }, context.dt_s);
            let (pushed, room_m) = world.push_out(core + up * 0.01, world.radii.core_m, 0.0, buffer);
            let fits = room_m >= world.radii.flight_m;
            if !fits && self.footing != Footing::None {
                let wide = WorldQuery { radii: Radii { flight_m: world.radii.anchor_m, ..world.radii }, ..world };
                self.place = wide.slide(self.place, core);
                self.footing = Footing::Mouth;
                return;
            }
            self.footing = if fits { Footing::Beside } else { Footing::None };
            let aside_m = (pushed - core).reject_from_normalized(up).length();
            rise_m += (aside_m * RISE_SHARE - subject.height_m * (HEAD_SHARE - CHEST_SHARE)).max(self.lift_m.value);
            core = pushed;
        }
        self.place = world.advance(core, core + up * rise_m, world.radii.anchor_m);
    }
}

/// The nearest place in sight of the subject where the camera fits.
fn mouth(context: &Context, buffer: &mut Nearby) -> Option<Vec3> {
    let (world, up) = (context.world, context.horizon.up());
    let [_, chest] = context.subject.landmarks(up);
    let around = (0..8).map(|eighth| Quat::from_axis_angle(up, eighth as f32 * FRAC_PI_4) * -context.subject.facing);
    let directions = around.chain([up]);
    let places = MOUTHS_M.into_iter().flat_map(|distance_m| directions.clone().map(move |it| chest + it * distance_m));
    places.filter(|&place| world.blocks_sight(chest, place).is_none()).find_map(|place| {
        let (place, room_m) = world.push_out(place, world.radii.core_m, 0.0, buffer);
        (room_m >= world.radii.flight_m && landmark_in_sight(place, context).is_some()).then_some(place)
    })
}
