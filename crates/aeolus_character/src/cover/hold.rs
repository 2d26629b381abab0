//! What is remembered of a character's cover from one step to the next.

use super::fit::End;
use super::moves::Route;
use super::settings::Rules;
use super::vault::Vault;
use super::{CoverHeight, CoverSpot};
use aeolus_core::{Geometry, Pose};
use glam::Vec3;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) enum Phase {
    Sliding {
        via: Option<Vec3>,
        speed_m_per_s: f32,
    },
    Attached,
    Vaulting(Vault),
    /// Falling on the far side.
    Landing,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Hold {
    pub phase: Phase,
    pub spot: CoverSpot,
    /// Where the cover's body was at the last step.
    pub pose: Pose,
    /// False in the step in which the cover was found, since that was after its body had moved.
    pub is_following: bool,
    /// To the right and to the left, as seen facing the wall.
    pub ends: [Option<End>; 2],
    /// The way last moved: 1 is left, -1 right, and 0 not yet.
    pub side: f32,
    /// Leftward.
    pub speed_m_per_s: f32,
    pub lean_m: f32,
    pub is_risen: bool,
    pub trouble_s: f32,
    pub pulling_s: f32,
    pub cornering_s: f32,
    /// The push of the stick that last moved them along.
    pub moving_push: u32,
    /// While they keep still, the world's fixed revision when the wall was last found.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub found_at_revision: Option<u64>,
    pub since_found_s: f32,
}

impl Hold {
    pub fn new(route: Route, speed_m_per_s: f32, geometry: &dyn Geometry) -> Option<Self> {
        Some(Self {
            phase: Phase::Sliding { via: route.via, speed_m_per_s },
            spot: route.spot,
            pose: geometry.body(route.spot.body)?.pose,
            is_following: false,
            ends: [None; 2],
            side: 0.0,
            speed_m_per_s: 0.0,
            lean_m: 0.0,
            is_risen: false,
            trouble_s: 0.0,
            pulling_s: 0.0,
            cornering_s: 0.0,
            moving_push: 0,
            found_at_revision: None,
            since_found_s: 0.0,
        })
    }

    pub fn end(&self, side: f32) -> Option<End> {
        self.ends[usize::from(side > 0.0)]
    }

    /// The side of the edge that it is at: the one last moved toward, if there are two.
    pub fn edge_side(&self, wanted: &[End]) -> Option<f32> {
        let sides = if self.side > 0.0 { [1.0, -1.0] } else { [-1.0, 1.0] };
        sides.into_iter().find(|&side| self.end(side).is_some_and(|end| wanted.contains(&end)))
    }

    /// The capsule's height, if it is crouched.
    pub fn ducked_height_m(&self, rules: &Rules) -> Option<f32> {
        (self.spot.height == CoverHeight::Low && !self.is_risen).then(|| rules.ducked_height_m(self.spot.top_m))
    }

    /// Moves with the cover's body. Returns how far that took the spot, or `None` if the body is gone.
    pub fn follow_body(&mut self, geometry: &dyn Geometry, rules: &Rules) -> Option<Vec3> {
        let before = std::mem::replace(&mut self.pose, geometry.body(self.spot.body)?.pose);
        let from = self.spot.feet;
        if before != self.pose {
            let carry = |point: Vec3| self.pose.to_world(before.to_local(point));
            let normal = self.pose.rotation * before.rotation.inverse() * self.spot.normal;
            self.spot.feet = carry(self.spot.feet);
            self.spot.wall = carry(self.spot.wall);
            self.spot.normal = rules.level(normal).try_normalize()?;
            if let Phase::Sliding { via: Some(via), .. } = &mut self.phase {
                *via = self.pose.to_world(before.to_local(*via));
            }
        }
        Some(self.spot.feet - from)
    }
}
