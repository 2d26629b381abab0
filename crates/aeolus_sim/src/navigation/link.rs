//! A way from one floor to another that is not walked, and who can take it.

use crate::actors::character::Character;
use crate::base::ObjectId;
use crate::scene::Scene;
use aeolus_character::{ClimbSettings, MoverSettings};
use glam::Vec3;
use std::rc::Rc;

/// One that has failed is left alone for this long.
const SHUNNED_TICKS: u64 = 900;
/// Two links that start and end this near one another are one.
const SAME_M: f32 = 1.0;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub enum LinkKind {
    Ledge,
    Drop,
    Gap,
    Ladder,
    /// With the middle of its deck at each end.
    Lift(ObjectId, [Vec3; 2]),
}

/// Its points are in the frame of a mesh.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub struct Link {
    pub kind: LinkKind,
    pub start: Vec3,
    /// Where the feet leave the floor.
    pub take_off: Vec3,
    /// The way that the stick is held.
    pub heading: Vec3,
    pub end: Vec3,
}

impl Link {
    /// The walk that it is worth.
    pub fn cost_m(&self) -> f32 {
        let length_m = self.start.distance(self.end);
        match self.kind {
            LinkKind::Drop => length_m + 1.0,
            LinkKind::Ledge | LinkKind::Gap => length_m + 3.0,
            LinkKind::Ladder => 2.0 * length_m + 1.0,
            LinkKind::Lift(..) => 2.0 * length_m + 15.0,
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.start.distance(other.start) < SAME_M && self.end.distance(other.end) < 2.0 * SAME_M
    }
}

/// What a character who climbs can do.
#[derive(Clone, Copy, PartialEq)]
pub struct Climber {
    pub mover: MoverSettings,
    pub climb: ClimbSettings,
    pub sprint_m_per_s: f32,
}

impl Climber {
    pub fn of(scene: &Scene, id: ObjectId) -> Option<Self> {
        let it = scene.get::<Character>(id).filter(|it| it.settings.climb.climbs)?;
        let mut mover = it.settings.mover;
        mover.own_body = None;
        Some(Self { mover, climb: it.settings.climb, sprint_m_per_s: it.speed_m_per_s * it.sprint_factor.max(1.0) })
    }
}

/// The links from one polygon of a tile.
pub struct PolygonLinks {
    pub index: u16,
    pub climber: Climber,
    pub links: Rc<[Link]>,
}

/// The links of one ladder or lift.
pub struct Marked {
    pub id: ObjectId,
    pub climber: Climber,
    pub carrier: Option<ObjectId>,
    pub links: Rc<[Link]>,
    pub trusted_until: u64,
}

/// What is known of the links that no one tile holds.
#[derive(Default)]
pub struct KnownLinks {
    pub marked: Vec<Marked>,
    /// Those that someone has failed at, until a tick.
    shunned: Vec<(Link, u64)>,
}

impl KnownLinks {
    pub fn shun(&mut self, link: Link, tick: u64) {
        self.shunned.retain(|&(_, until)| tick < until);
        self.shunned.push((link, tick + SHUNNED_TICKS));
    }

    pub fn is_shunned(&self, link: &Link, tick: u64) -> bool {
        self.shunned.iter().any(|(bad, until)| tick < *until && bad.kind == link.kind && bad.is_like(link))
    }
}
