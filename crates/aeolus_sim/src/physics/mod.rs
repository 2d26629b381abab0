//! Rapier's world, and the bodies that objects have in it.

pub mod heaps;
pub mod marks;
pub mod open_floor;
pub mod scenery;
pub mod triggers;

use crate::assets::shapes::{self, Solid};
use crate::base::{ObjectId, TICK_S};
use crate::scene::Scene;
use crate::scene::place::Place;
use aeolus_core::{BodyId, Flags, Pose, RapierGeometry, cast_rapier_ray};
use aeolus_level::{BodyKind, Properties};
use glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, Group, InteractionGroups, PhysicsWorld, QueryFilter, Ray,
    RayIntersection, RigidBodyBuilder, RigidBodyHandle, RigidBodyType, SharedShape,
};
use std::collections::BTreeMap;

/// The collision group of characters.
pub const WALKERS: Group = Group::GROUP_2;
pub const TOP_SPEED_M_PER_S: f32 = 1000.0;
const BULLET_M_PER_S: f32 = 5.0;

/// An object's presence in the physics world. A fixed object has colliders and no rigid body.
pub struct Body {
    pub handle: Option<RigidBodyHandle>,
    pub colliders: Vec<ColliderHandle>,
    pub desc: BodyDesc,
}

/// What a body is made of.
#[derive(Clone, Copy, PartialEq)]
pub struct BodyDesc {
    pub kind: BodyKind,
    pub mass_kg: f32,
    pub friction: f32,
    pub bounce: f32,
    pub sets_off_triggers: bool,
}

impl BodyDesc {
    pub const FIXED: Self =
        Self { kind: BodyKind::Static, mass_kg: 0.0, friction: 0.5, bounce: 0.0, sets_off_triggers: false };
}

pub struct Physics {
    pub world: PhysicsWorld,
    pub triggers: triggers::Triggers,
    pub marks: marks::Marks,
    /// A ladder or some water has come, which `marks` has yet to list.
    pub are_marks_stale: bool,
    /// The last tick in which anything solid was moved by the game. Without that, all ground is still.
    pub glided_on: Option<u64>,
    /// Whether anything solid has been moved at all, also in one jump.
    pub has_moved: bool,
    /// What has just been put somewhere, and has yet to take the speed of its ground, with the tick of that.
    pub just_placed: Vec<(ObjectId, u64)>,
    /// The solid things that have been put somewhere in one jump, since characters last looked.
    pub jumped: Vec<ObjectId>,
    /// Where they stand, until the first tick of a level that has begun again.
    pub first_riders: Vec<(ObjectId, Place)>,
    /// Grows whenever fixed geometry changes.
    pub fixed_revision: u64,
    /// The lowest point of that, and the revision for which it holds.
    lowest_fixed: Option<(f32, u64)>,
    has_had_bodies: bool,
    has_rough_scenery: bool,
}

pub fn to_rapier(pose: Pose) -> rapier3d::prelude::Pose {
    rapier3d::prelude::Pose::from_parts(pose.position, pose.rotation)
}

/// The object that a collider belongs to.
pub fn owner(scene: &Scene, collider: &Collider) -> Option<ObjectId> {
    Some(*scene.entities.get::<&ObjectId>(Entity::from_bits(collider.user_data as u64)?).ok()?)
}

/// The object behind an id that a library has given.
pub fn object_of(scene: &Scene, physics: &Physics, body: BodyId) -> Option<ObjectId> {
    owner(scene, physics.geometry().collider(body)?)
}

fn flags_of(collider: &Collider) -> Flags {
    Flags::from_bits_truncate((collider.user_data >> 64) as u32)
}

pub fn is_walker(collider: &Collider) -> bool {
    collider.collision_groups().memberships == WALKERS
}

/// What the libraries know an object's rigid body by.
pub fn body_id(scene: &Scene, id: ObjectId) -> Option<BodyId> {
    scene.get::<Body>(id)?.handle.map(RapierGeometry::body_id)
}

/// The box of a component's `size`, if it has one.
pub fn box_of(settings: &Properties) -> Option<SharedShape> {
    let half = settings.get("size")?.as_vector().filter(|size| size.min_element() > 0.0)? / 2.0;
    Some(SharedShape::cuboid(half.x, half.y, half.z))
}

impl Physics {
    pub fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = TICK_S;
        world.integration_parameters.normalized_max_linear_velocity = TOP_SPEED_M_PER_S;
        let triggers = triggers::Triggers::default();
        Self {
            world,
            triggers,
            marks: Default::default(),
            are_marks_stale: false,
            glided_on: None,
            has_moved: false,
            just_placed: Vec::new(),
            jumped: Vec::new(),
            first_riders: Vec::new(),
            lowest_fixed: None,
            fixed_revision: 0,
            has_had_bodies: false,
            has_rough_scenery: false,
        }
    }

    pub fn geometry(&self) -> RapierGeometry<'_> {
        RapierGeometry::new(&self.world).with_flags(flags_of).with_fixed_revision(self.fixed_revision)
    }

    /// The same, with no characters in it.
    pub fn scenery(&self) -> RapierGeometry<'_> {
        self.geometry().with_groups(InteractionGroups::all().with_filter(!WALKERS))
    }

    /// For a level that was not expected to have dynamic bodies, and has been given one.
    fn smooth_scenery(&mut self) {
        let mut done = BTreeMap::new();
        for (_, collider) in self.world.colliders.iter_mut().filter(|it| shapes::is_rough(it.1.shared_shape())) {
            let rough = collider.shared_shape().clone();
            let address = std::sync::Arc::as_ptr(&rough.0).addr();
            collider.set_shape(done.entry(address).or_insert_with(|| (shapes::smoothed(&rough), rough)).0.clone());
        }
    }

    /// `carried` gives the velocity of the deck that a body rides.
    pub fn step(&mut self, carried: impl Fn(&Collider) -> Vec3) {
        if self.has_had_bodies && std::mem::take(&mut self.has_rough_scenery) {
            self.smooth_scenery();
        }
        // Rapier sweeps any fast body against the level, but against other bodies only a bullet, and never two of those.
        let (mut changed, mut riding_bullets) = (Vec::new(), Vec::new());
        for (handle, body) in self.world.active_bodies().filter(|(_, body)| body.is_dynamic()) {
            let carried = body.colliders().first().map_or(Vec3::ZERO, |&it| carried(&self.world.colliders[it]));
            let is_bullet = body.linvel().distance(carried) > BULLET_M_PER_S;
            changed.extend((body.is_ccd_enabled() != is_bullet).then_some((handle, is_bullet)));
            riding_bullets
                .extend((is_bullet && carried != Vec3::ZERO).then(|| (handle, body.center_of_mass(), carried)));
        }
        for (handle, is_bullet) in changed {
            self.world.bodies[handle].enable_ccd(is_bullet);
        }
        self.world.step();
        // A sweep that hits something ends the body's step there, and its deck goes on without it.
        for (handle, from, carried) in riding_bullets {
            let body = &mut self.world.bodies[handle];
            let stride = body.linvel() * TICK_S;
            let lost_share = 1.0 - (body.center_of_mass() - from).dot(stride) / stride.length_squared();
            if lost_share > 0.03 {
                body.set_translation(body.translation() + carried * TICK_S * lost_share.min(1.0), true);
            }
        }
    }

    /// The corners of all that is solid.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        let boxes = self.world.all_colliders().map(|(_, collider)| collider.compute_aabb());
        boxes.map(|it| [it.mins, it.maxs]).reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
    }

    /// The lowest point of the level as it is now: of all that is solid, but for characters and loose bodies.
    pub fn lowest_y(&mut self) -> f32 {
        let lowest = |colliders: &mut dyn Iterator<Item = &Collider>| {
            colliders.map(|collider| collider.compute_aabb().mins.y).fold(f32::INFINITY, f32::min)
        };
        let world = &self.world;
        let known = self.lowest_fixed.filter(|&(_, revision)| revision == self.fixed_revision);
        let fixed = || lowest(&mut world.colliders.iter().map(|(_, it)| it).filter(|it| it.parent().is_none()));
        let (fixed_y, _) = *self.lowest_fixed.insert(known.unwrap_or_else(|| (fixed(), self.fixed_revision)));
        let driven = world.bodies.iter().filter(|(_, body)| body.is_kinematic()).flat_map(|(_, body)| body.colliders());
        fixed_y.min(lowest(&mut driven.map(|&it| &world.colliders[it]).filter(|it| !is_walker(it))))
    }

    /// The first collider along a ray, which is solid inside.
    pub fn cast_ray(&self, ray: &Ray, reach_m: f32, filter: QueryFilter) -> Option<(ColliderHandle, RayIntersection)> {
        cast_rapier_ray(&self.world.query_pipeline_with_filter(filter), ray, reach_m)
    }

    /// The point of a collider that is nearest to `point`.
    pub fn nearest_point(&self, collider: ColliderHandle, point: Vec3) -> Vec3 {
        let collider = &self.world.colliders[collider];
        collider.shape().project_point(collider.position(), point, true).point
    }

    /// Adds a body, which queries see at once.
    pub fn add(&mut self, owner: Option<Entity>, pose: Pose, desc: BodyDesc, solids: &[Solid]) -> Body {
        let builder = match desc.kind {
            // A little damping, so that a ball comes to rest in the end.
            BodyKind::Dynamic => Some(RigidBodyBuilder::dynamic().angular_damping(0.3)),
            BodyKind::Kinematic => Some(RigidBodyBuilder::kinematic_position_based()),
            BodyKind::Static | BodyKind::None => None,
        };
        let handle = builder.map(|builder| self.world.insert_body(builder.pose(to_rapier(pose))));
        self.fixed_revision += u64::from(handle.is_none());
        self.has_had_bodies |= desc.kind == BodyKind::Dynamic;
        self.has_rough_scenery |= solids.iter().any(|solid| shapes::is_rough(&solid.shape));
        let volume =
            |solid: &Solid| if desc.kind == BodyKind::Dynamic { solid.shape.mass_properties(1.0).mass() } else { 0.0 };
        let total_volume: f32 = solids.iter().map(volume).sum();
        let colliders = solids.iter().map(|solid| {
            let collider = ColliderBuilder::new(solid.shape.clone())
                .density(if total_volume > 0.0 { desc.mass_kg / total_volume } else { 0.0 })
                .friction(desc.friction)
                .restitution(desc.bounce)
                .restitution_combine_rule(rapier3d::prelude::CoefficientCombineRule::Max)
                .user_data(
                    u128::from(solid.flags.bits()) << 64 | owner.map_or(0, |owner| u128::from(owner.to_bits().get())),
                );
            self.world
                .insert_collider(if handle.is_some() { collider } else { collider.position(to_rapier(pose)) }, handle)
        });
        let body = Body { handle, colliders: colliders.collect(), desc };
        if let Some(handle) = handle {
            self.world.bodies[handle].recompute_mass_properties_from_colliders(&self.world.colliders);
        }
        self.refresh(&body);
        body
    }

    /// Whether a body is fixed, and just what [`add`](Self::add) would make of these.
    pub fn is_fixed_as(&self, body: &Body, pose: Pose, desc: BodyDesc, solids: &[Solid]) -> bool {
        let is_same = |(&handle, solid): (&ColliderHandle, &Solid)| {
            let collider = &self.world.colliders[handle];
            std::sync::Arc::ptr_eq(&collider.shared_shape().0, &solid.shape.0)
                && (collider.translation(), collider.rotation()) == (pose.position, pose.rotation)
                && flags_of(collider) == solid.flags
        };
        body.handle.is_none()
            && (body.desc, body.colliders.len()) == (desc, solids.len())
            && body.colliders.iter().zip(solids).all(is_same)
    }

    /// Lets queries see what was added or moved since the last step.
    fn refresh(&mut self, body: &Body) {
        for &handle in &body.colliders {
            let bounds = self.world.colliders[handle].compute_aabb();
            self.world.broad_phase.set_aabb(&self.world.integration_parameters, handle, bounds);
        }
    }

    /// Gives a body's colliders these shapes, one each.
    pub fn reshape(&mut self, body: &Body, solids: &[Solid]) {
        for (&collider, solid) in body.colliders.iter().zip(solids) {
            self.world.colliders[collider].set_shape(solid.shape.clone());
            self.has_rough_scenery |= shapes::is_rough(&solid.shape);
        }
        self.refresh(body);
    }

    /// Has a kinematic body go to `pose` in the next step.
    pub fn glide(&mut self, handle: RigidBodyHandle, pose: Pose) {
        let body = &mut self.world.bodies[handle];
        // The same rotation has two signs, and Rapier would take the wrong one for a whole turn in one step.
        let rotation = if pose.rotation.dot(*body.rotation()) < 0.0 { -pose.rotation } else { pose.rotation };
        body.set_next_kinematic_position(to_rapier(Pose { rotation, ..pose }));
        // One that is taken back on every tick looks to be at rest, and asleep it would miss a move.
        body.wake_up(true);
    }

    /// Corrects what a kinematic body says of its last step. Rapier lets only the other kind be told.
    pub fn set_pace(&mut self, body: &Body, velocity: Vec3) {
        let Some(body) = body.handle.map(|it| &mut self.world.bodies[it]).filter(|it| it.is_kinematic()) else {
            return;
        };
        body.set_body_type(RigidBodyType::KinematicVelocityBased, false);
        body.set_linvel(velocity, false);
        body.set_body_type(RigidBodyType::KinematicPositionBased, false);
    }

    /// Puts a rigid body at `pose` at once, giving it no speed.
    pub fn place(&mut self, body: &Body, pose: Pose) {
        if let Some(handle) = body.handle {
            self.world.bodies[handle].set_position(to_rapier(pose), true);
            for &collider in &body.colliders {
                self.world.colliders[collider].set_position(to_rapier(pose));
            }
        }
    }

    /// The same, for a move so long that queries would otherwise miss the body until the next step.
    pub fn teleport(&mut self, body: &Body, pose: Pose) {
        self.place(body, pose);
        self.refresh(body);
    }

    pub fn remove(&mut self, body: &Body) {
        if let Some(handle) = body.handle {
            self.world.remove_body(handle);
            return;
        }
        self.fixed_revision += 1;
        for &collider in &body.colliders {
            self.world.remove_collider(collider);
        }
    }
}
