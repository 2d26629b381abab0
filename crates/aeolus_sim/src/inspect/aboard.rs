//! A level that stands whole on something that moves, seen as if that had stayed where it was loaded.

use super::{Inspector, Thing};
use crate::actors::ground::carry_at;
use crate::assets::navmesh::Polygon;
use crate::base::{ObjectId, PlayerId, TICK_S};
use crate::navigation::frame::Frame;
use crate::navigation::search;
use crate::navigation::tiles::{NavMesh, Patch};
use crate::physics::marks::Marks;
use crate::physics::{Body, to_rapier};
use crate::sim::Sim;
use crate::view::frame::PlayerFrame;
use crate::world::World;
use aeolus_camera::Take;
use aeolus_core::{
    BodyId, Capsule, Filter, Geometry, Hit, Ladder, Motion, Nearby, Pose, RapierGeometry, Triangle, Water,
};
use glam::{IVec2, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

/// What is this near to where it was loaded is there, but for rounding.
const ROUNDING_M: f32 = 0.005;
const ROUNDING_QUAT: f32 = 1e-4;

/// An [`Inspector`] whose places and directions are in the axes of a deck, or with none, in the world's.
///
/// It has each of the methods that take or give one, but for `bounds`, `bake_round`, `ladders`, `list_cover` and
/// `list_ledges`.
pub struct Aboard<'a> {
    inspector: Inspector<'a>,
    frame: Frame,
}

/// The world in the axes of a deck. With a deck, nothing in it moves.
pub struct DeckGeometry<'a> {
    world: RapierGeometry<'a>,
    marks: &'a Marks,
    ladders: Cow<'a, [Ladder]>,
    frame: Frame,
}

impl Sim {
    /// For tools, about the first player. `deck` is a place among the level's objects.
    pub fn inspect_aboard(&self, deck: Option<usize>) -> Aboard<'_> {
        let inspector = self.inspect();
        let scene = &inspector.0.scene;
        let deck = deck.and_then(|index| *scene.loaded.get(index)?).filter(|&id| scene.exists(id));
        Aboard { frame: Frame::of(scene, deck), inspector }
    }
}

impl<'a> std::ops::Deref for Aboard<'a> {
    type Target = Inspector<'a>;

    fn deref(&self) -> &Self::Target {
        &self.inspector
    }
}

fn direction_to_local(frame: Frame, direction: Vec3) -> Vec3 {
    if frame.carrier.is_some() { frame.pose.rotation.inverse() * direction } else { direction }
}

impl Aboard<'_> {
    /// The same, about another player.
    pub fn about(mut self, player: PlayerId) -> Self {
        self.inspector.1 = player;
        self
    }

    fn mesh(&mut self) -> NavMesh<'_> {
        let World { scene, physics, navigation, .. } = &mut *self.inspector.0;
        NavMesh { scene, physics, frame: self.frame, tiles: &mut navigation.tools_tiles }
    }

    fn relative(&self, mut thing: Thing) -> Thing {
        if self.frame.carrier.is_none() {
            return thing;
        }
        let World { scene, physics, .. } = &*self.inspector.0;
        thing.pose = self.pose(thing.id);
        let body = scene.get::<Body>(thing.id);
        let colliders = body.iter().flat_map(|body| &body.colliders).map(|&it| &physics.world.colliders[it]);
        let boxes: Vec<_> = match physics.triggers.shapes(thing.id).filter(|shapes| !shapes.is_empty()) {
            Some(shapes) => shapes.iter().map(|shape| shape.compute_aabb(&to_rapier(thing.pose))).collect(),
            None => colliders.map(|collider| collider.shape().compute_aabb(&to_rapier(thing.pose))).collect(),
        };
        let merged = boxes.into_iter().reduce(|a, b| a.merged(&b));
        thing.bounds = merged.map_or([self.frame.to_local(thing.bounds[0]); 2], |it| [it.mins, it.maxs]);
        thing
    }

    /// As [`Inspector::geometry`].
    pub fn geometry(&self) -> DeckGeometry<'_> {
        let (marks, frame) = (&self.inspector.0.physics.marks, self.frame);
        let aboard = |it: &Ladder| Ladder {
            ends: it.ends.map(|end| frame.to_local(end)),
            normal: direction_to_local(frame, it.normal),
            ..*it
        };
        let ladders = if frame.carrier.is_some() {
            marks.ladders.iter().map(aboard).collect()
        } else {
            Cow::from(&marks.ladders)
        };
        DeckGeometry { world: self.inspector.geometry(), marks, ladders, frame }
    }

    /// As [`Inspector::player`].
    pub fn player(&self) -> PlayerFrame {
        let mut player = self.inspector.player();
        if let Some(deck) = self.frame.carrier {
            let carried = carry_at(&self.inspector.0.scene, deck, player.position).offset / TICK_S;
            player.position = self.frame.to_local(player.position);
            player.velocity = direction_to_local(self.frame, player.velocity - carried);
            player.facing = direction_to_local(self.frame, player.facing);
        }
        player
    }

    /// As [`Inspector::take`]. Only its shot is in the deck's axes.
    pub fn take(&self) -> Take {
        let mut take = self.inspector.take();
        take.shot.position = self.frame.to_local(take.shot.position);
        take.shot.forward = direction_to_local(self.frame, take.shot.forward);
        take.shot.up = direction_to_local(self.frame, take.shot.up);
        take
    }

    /// As [`Inspector::heading`].
    pub fn heading(&self) -> Vec3 {
        direction_to_local(self.frame, self.inspector.heading())
    }

    /// As [`Inspector::homes`].
    pub fn homes(&self) -> [Vec3; 2] {
        self.inspector.homes().map(|home| self.frame.to_local(home))
    }

    /// As [`Inspector::sighting`].
    pub fn sighting(&self, target: ObjectId, range_m: f32) -> Option<Vec3> {
        Some(self.frame.to_local(self.inspector.sighting(target, range_m)?))
    }

    /// As [`Inspector::strike`].
    pub fn strike(&self, origin: Vec3, direction: Vec3, reach_m: f32) -> Option<(Option<ObjectId>, Vec3)> {
        let (id, point) =
            self.inspector.strike(self.frame.to_world(origin), self.frame.direction_to_world(direction), reach_m)?;
        Some((id, self.frame.to_local(point)))
    }

    /// As [`Inspector::nearest_in`].
    pub fn nearest_in(&self, volume: ObjectId, point: Vec3) -> Option<Vec3> {
        Some(self.frame.to_local(self.inspector.nearest_in(volume, self.frame.to_world(point))?))
    }

    /// As [`Inspector::pose`].
    pub fn pose(&self, id: ObjectId) -> Pose {
        if self.frame.carrier.is_none() {
            return self.inspector.pose(id);
        }
        let pose = self.inspector.pose(id).relative_to(self.frame.pose);
        let is_same = |loaded: &Pose| {
            loaded.position.distance(pose.position) < ROUNDING_M
                && loaded.rotation.abs_diff_eq(pose.rotation, ROUNDING_QUAT)
        };
        self.inspector.0.scene.blueprint(id).map(|it| it.pose()).filter(is_same).unwrap_or(pose)
    }

    /// As [`Inspector::thing`].
    pub fn thing(&self, id: ObjectId) -> Option<Thing> {
        Some(self.relative(self.inspector.thing(id)?))
    }

    /// As [`Inspector::things`].
    pub fn things(&self) -> Vec<Thing> {
        self.inspector.things().into_iter().map(|thing| self.relative(thing)).collect()
    }

    /// As [`Inspector::actors`], less the deck.
    pub fn actors(&self) -> Vec<Thing> {
        let actors = self.inspector.actors().into_iter().filter(|it| Some(it.id) != self.frame.carrier);
        actors.map(|thing| self.relative(thing)).collect()
    }

    /// As [`Inspector::locate`].
    pub fn locate(&mut self, point: Vec3, reach_m: f32) -> Option<(Patch, Vec3)> {
        self.mesh().locate(point, reach_m).map(|found| (found.patch, found.point))
    }

    /// As [`Inspector::tile`].
    pub fn tile(&mut self, key: IVec2) -> (u64, Arc<[Polygon]>) {
        let tile = self.mesh().tile(key);
        (tile.hash, tile.polygons.clone())
    }

    /// As [`Inspector::exits`].
    pub fn exits(&mut self, patch: Patch) -> Vec<(Patch, [Vec3; 2])> {
        self.mesh().exits(patch)
    }

    /// As [`Inspector::find_way`].
    pub fn find_way(&mut self, from: Vec3, goal: Vec3) -> Option<VecDeque<Vec3>> {
        Some(search::find_path(&mut self.mesh(), from, goal, None)?.corners)
    }
}

impl DeckGeometry<'_> {
    /// What to ask of the world, or `None` if nothing can answer.
    fn filter(&self, mut filter: Filter) -> Option<Filter> {
        let motion = filter.motion.take_if(|_| self.frame.carrier.is_some());
        (motion != Some(Motion::Moving)).then_some(filter)
    }

    fn relative(&self, hit: Hit) -> Hit {
        Hit { point: self.frame.to_local(hit.point), normal: direction_to_local(self.frame, hit.normal), ..hit }
    }
}

impl Geometry for DeckGeometry<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        let (origin, direction) = (self.frame.to_world(origin), self.frame.direction_to_world(direction));
        Some(self.relative(self.world.cast_ray(origin, direction, reach_m, self.filter(filter)?)?))
    }

    fn cast_sphere(&self, origin: Vec3, radius_m: f32, direction: Vec3, reach_m: f32, filter: Filter) -> Option<Hit> {
        let (origin, direction) = (self.frame.to_world(origin), self.frame.direction_to_world(direction));
        Some(self.relative(self.world.cast_sphere(origin, radius_m, direction, reach_m, self.filter(filter)?)?))
    }

    fn gather(&self, origin: Vec3, half_extents_m: Vec3, filter: Filter, out: &mut Nearby) {
        let (frame, Some(filter)) = (self.frame, self.filter(filter)) else { return };
        if frame.pose.rotation == glam::Quat::IDENTITY {
            return self.world.gather(frame.to_world(origin), half_extents_m, filter, out);
        }
        let (mut turned, half_m) =
            (Nearby::default(), glam::Mat3::from_quat(frame.pose.rotation).abs() * half_extents_m);
        self.world.gather(frame.to_world(origin), half_m, filter, &mut turned);
        for &(Triangle(corners), surface) in turned.triangles() {
            out.push_triangle(Triangle(corners.map(|it| direction_to_local(frame, it))), surface);
        }
        for &(Capsule { ends, radius_m }, surface) in turned.capsules() {
            out.push_capsule(Capsule { ends: ends.map(|it| direction_to_local(frame, it)), radius_m }, surface);
        }
    }

    fn body(&self, id: BodyId) -> Option<aeolus_core::Body> {
        let body = self.world.body(id)?;
        Some(if self.frame.carrier.is_some() { Default::default() } else { body })
    }

    fn fixed_revision(&self) -> Option<u64> {
        self.world.fixed_revision()
    }

    fn ladders(&self) -> &[Ladder] {
        &self.ladders
    }

    fn water_at(&self, point: Vec3) -> Option<Water> {
        let (_, Water { surface, current }) = self.marks.water_at(self.frame.to_world(point))?;
        Some(Water { surface: self.frame.to_local(surface), current: direction_to_local(self.frame, current) })
    }
}
