//! Live objects, as a tool sees them.

use super::Inspector;
use crate::actors::character::Character;
use crate::actors::keyframes::Playing;
use crate::actors::{Possessed, helicopter, middle};
use crate::assets::Blueprint;
use crate::base::ObjectId;
use crate::camera::targets;
use crate::combat::health::Health;
use crate::physics::{Body, to_rapier};
use crate::player::prompts::Prompt;
use crate::scene::{Scripted, Spawned};
use crate::world::World;
use aeolus_core::Pose;
use aeolus_level::BodyKind;
use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use std::collections::BTreeSet;

/// A live object.
#[derive(Clone, Debug)]
pub struct Thing {
    /// Which.
    pub id: ObjectId,
    /// What it was made from.
    pub blueprint: Blueprint,
    /// Its place among the level's objects, unless it was spawned.
    pub index: Option<usize>,
    /// Where it is.
    pub pose: Pose,
    /// Of its volume, or else of its body, or else of its middle.
    pub bounds: [Vec3; 2],
    /// How it moves.
    pub body: BodyKind,
    /// Its mass and its volume in m³, if it is dynamic.
    pub bulk: Option<(f32, f32)>,
    /// Whether it reports what enters it.
    pub is_volume: bool,
    /// Whether it walks.
    pub is_character: bool,
    /// Whether `use` does something to it.
    pub is_usable: bool,
    /// Whether it is a helicopter that the player may fly.
    pub is_vehicle: bool,
    /// Whether it is on another team than the player, if it has health.
    pub is_hostile: Option<bool>,
}

impl Thing {
    /// The middle of its bounds.
    pub fn center(&self) -> Vec3 {
        self.bounds[0].midpoint(self.bounds[1])
    }
}

impl Inspector<'_> {
    /// `None` once it is gone.
    pub fn thing(&self, id: ObjectId) -> Option<Thing> {
        let World { scene, physics, .. } = &*self.0;
        let (blueprint, pose, body) = (scene.blueprint(id)?, scene.pose(id), scene.get::<Body>(id));
        let colliders = || body.iter().flat_map(|body| &body.colliders).map(|&it| &physics.world.colliders[it]);
        let boxes: Vec<_> = match physics.triggers.shapes(id).filter(|shapes| !shapes.is_empty()) {
            Some(shapes) => shapes.iter().map(|shape| shape.compute_aabb(&to_rapier(pose))).collect(),
            None => colliders().map(|collider| collider.compute_aabb()).collect(),
        };
        let merged = boxes.into_iter().reduce(|a, b| a.merged(&b));
        let dynamic = body.as_ref().filter(|body| body.desc.kind == BodyKind::Dynamic);
        let own_team = self.subject().body().and_then(|player| scene.get::<Health>(player)?.team.clone());
        Some(Thing {
            id,
            index: blueprint.index.filter(|_| !scene.has::<Spawned>(id)),
            pose,
            bounds: merged.map_or_else(|| [middle(scene, id).unwrap_or(pose.position); 2], |it| [it.mins, it.maxs]),
            body: body.as_ref().map_or(BodyKind::None, |body| body.desc.kind),
            bulk: dynamic.map(|body| (body.desc.mass_kg, colliders().map(|it| it.volume()).sum())),
            is_volume: physics.triggers.shapes(id).is_some(),
            is_character: scene.has::<Character>(id),
            is_usable: scene.has::<Prompt>(id),
            is_vehicle: helicopter::is_for_players(scene, id),
            is_hostile: scene.get::<Health>(id).map(|health| health.team.is_some() && health.team != own_team),
            blueprint,
        })
    }

    /// Every one, in spawn order.
    pub fn things(&self) -> Vec<Thing> {
        self.0.scene.live.values().filter_map(|&id| self.thing(id)).collect()
    }

    /// Those other than a player that can do something or have something done to them, in spawn order.
    pub fn actors(&self) -> Vec<Thing> {
        let scene = &self.0.scene;
        let lists = [scene.all::<Health>(), scene.all::<Prompt>(), scene.all::<Playing>(), scene.all::<Scripted>()];
        let ids: BTreeSet<ObjectId> = lists.into_iter().flatten().chain(self.0.physics.triggers.ids()).collect();
        ids.into_iter().filter(|&id| !scene.has::<Possessed>(id)).filter_map(|id| self.thing(id)).collect()
    }

    /// Where an object is now.
    pub fn pose(&self, id: ObjectId) -> Pose {
        self.0.scene.pose(id)
    }

    /// How much it pulls the camera.
    pub fn weight(&self, id: ObjectId) -> f32 {
        targets::weight(&self.0.scene, id)
    }

    /// Changes whenever an object comes or goes.
    pub fn census(&self) -> (usize, Option<ObjectId>) {
        (self.0.scene.live.len(), self.0.scene.live.values().next_back().copied())
    }

    /// Whether an object is still there.
    pub fn exists(&self, id: ObjectId) -> bool {
        self.0.scene.exists(id)
    }

    /// Whether the player is in a volume.
    pub fn is_player_in(&self, volume: ObjectId) -> bool {
        self.0.physics.triggers.occupants(volume).any(|body| Some(body) == self.subject().body())
    }
}
