//! What a figure looks at and reaches for.

use super::actor::Moment;
use aeolus_core::{Filter, Flags, Pose};
use aeolus_level::{Kind, Rig};
use aeolus_sim::{Blueprint, ObjectId, Spot};
use glam::Vec3;
use std::collections::BTreeMap;

/// In its own heights.
const NOTICING_HEIGHTS: f32 = 4.0;
/// The cosine of the angle from straight ahead within which it notices things.
const NOTICING_COSINE: f32 = 0.2;
const NOTICING_S: f32 = 0.3;
const EYES_SHARE: f32 = 0.9;

/// What is worth a look, with the height of its eyes if it has any.
#[derive(Default)]
pub(super) struct Sights(BTreeMap<ObjectId, f32>);

pub(super) fn height_m(blueprint: &Blueprint) -> f32 {
    blueprint.properties.number("height").unwrap_or(Rig::HERO_HEIGHT_M)
}

impl Sights {
    pub fn add(&mut self, id: ObjectId, blueprint: &Blueprint) {
        let properties = &blueprint.properties;
        let is_marked = properties.get("marker").is_some() && properties.flag("marker") != Some(false);
        if blueprint.kind == Kind::Character {
            self.0.insert(id, EYES_SHARE * height_m(blueprint));
        } else if is_marked || properties.number("weight").is_some_and(|weight| weight > 0.0) {
            self.0.insert(id, 0.0);
        }
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.0.remove(&id);
    }
}

/// What scripts have asked of a figure, and what it has noticed by itself.
#[derive(Clone, Copy, Default)]
pub(super) struct Interests {
    pub sight: Option<Spot>,
    pub hands: [Option<Spot>; 2],
    noticed: Option<ObjectId>,
    noticed_s: f32,
}

impl Moment<'_> {
    pub fn point_of(&self, spot: Spot) -> Option<Vec3> {
        spot.on.map_or(Some(spot.point), |on| Some((self.pose_of)(on)?.to_world(spot.point)))
    }

    /// The same, but a character is looked at in the eyes.
    fn sight_of(&self, spot: Spot) -> Option<Vec3> {
        let eyes = spot
            .on
            .filter(|_| spot.point == Vec3::ZERO)
            .and_then(|on| Some(self.sights.0.get(&on)? * self.frames[0].object(on).map_or(1.0, |it| it.stature)));
        Some(self.point_of(spot)? + Vec3::Y * eyes.unwrap_or(0.0))
    }
}

impl Interests {
    /// A player notices whoever and whatever matters, and anyone else notices the players.
    pub fn sight(
        &mut self,
        (id, pose, height_m): (ObjectId, Pose, f32),
        moment: &Moment,
        is_busy: bool,
        dt_s: f32,
    ) -> Option<Vec3> {
        self.noticed_s -= dt_s;
        if self.noticed_s <= 0.0 && self.sight.is_none() {
            let eyes = pose.to_world(Vec3::Y * EYES_SHARE * height_m);
            let noticed = |other: ObjectId| {
                let (way, distance_m) = (moment.sight_of(Spot::of(other))? - eyes).normalize_and_length();
                let is_ahead = way.with_y(0.0).normalize_or_zero().dot(pose.rotation * Vec3::Z) > NOTICING_COSINE;
                let is_hidden = || {
                    moment.scenery.cast_ray(eyes, way, 0.8 * distance_m, Filter::new(Flags::BLOCKS_CAMERA)).is_some()
                };
                let is_alive = || moment.sim.pose(other).is_some();
                (other != id && distance_m < NOTICING_HEIGHTS * height_m && is_ahead && is_alive() && !is_hidden())
                    .then_some((distance_m, other))
            };
            let nearest = |others: &mut dyn Iterator<Item = ObjectId>| {
                others.filter_map(noticed).min_by(|a, b| a.0.total_cmp(&b.0))
            };
            let mut players = moment.frames.iter().map(|frame| frame.player.id);
            let is_player = players.clone().any(|player| player == id);
            let found = if is_player { nearest(&mut moment.sights.0.keys().copied()) } else { nearest(&mut players) };
            (self.noticed, self.noticed_s) = (found.map(|(_, other)| other), NOTICING_S);
        }
        moment.sight_of(self.sight.or(self.noticed.filter(|_| !is_busy).map(Spot::of))?)
    }
}
