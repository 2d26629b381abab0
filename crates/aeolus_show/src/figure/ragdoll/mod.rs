//! A dead humanoid, in a physics world of its own that copies the game's scenery and never touches it.
//!
//! That world rides on whatever deck is under the body, so a train is as still a floor as any. Only the turns of the
//! pieces are drawn, and the place of the hips, so no joint ever gapes.

mod bodies;
mod plan;

use super::build::Build;
use super::skeleton::{Skeleton, about, place};
use aeolus_core::{Filter, Flags, Pose};
use aeolus_level::{Mesh, Part};
use aeolus_sim::{ObjectId, Sim, TICKS_PER_SECOND};
use glam::{Affine3A, Quat, Vec3};
use plan::Piece;
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, Ray, RigidBodyHandle};
use std::collections::HashMap;

const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
const GRAVITY: Vec3 = Vec3::new(0.0, -12.0, 0.0);
const SOLVER_ITERATIONS: usize = 8;
/// A picture that skips further ahead than this finds it at rest anyway.
const MOST_STEPS: u64 = 300;
/// It is at rest when no piece has been faster than this for this long.
const REST_M_PER_S: f32 = 0.1;
const REST_S: f32 = 0.25;
/// From the first of these it is slowed more and more unless it falls, and by the second it has stopped.
const TIRING_S: [f32; 2] = [1.4, 2.6];
/// One that has touched nothing for the first of these falls, and is no more tired than at the second.
const FALLING_S: [f32; 2] = [0.4, 0.8];
/// Until then it only scuffs the ground.
const TOPPLING_S: f32 = 0.35;
/// While it touches anything, fresh and tired. With none it would cartwheel down a slope.
const DAMPING: [f32; 2] = [1.2, 30.0];
/// A body at rest wakes if its floor tilts until gravity has changed by this share.
const WAKING_TILT: f32 = 0.2;
/// Or a figure that is killed standing may stay up like a statue.
const BUCKLING_RADIANS_PER_S: f32 = 2.5;
/// One that comes down sitting or kneeling, with its back steeper than this sine, is tipped by its head at this rate.
const UPRIGHT_SINE: f32 = 0.6;
const KEELING_M_PER_S2: f32 = 25.0;

/// The pieces of one rig's ragdoll.
pub(crate) struct RagdollPlan(Vec<Piece>);

impl RagdollPlan {
    pub fn new(skeleton: &Skeleton, build: &Build, parts: &[Part], meshes: &[Mesh]) -> Self {
        Self(plan::pieces(skeleton, build, parts, meshes))
    }
}

/// Where a ragdoll's world is in the game's.
#[derive(Clone, Copy)]
struct Anchor {
    deck: Option<ObjectId>,
    /// On that, or else in the world.
    pose: Pose,
}

impl Anchor {
    fn new(sim: &Sim, deck: Option<ObjectId>, pose: Pose, fraction: f32) -> Self {
        Self {
            deck,
            pose: deck.and_then(|deck| sim.pose_during(deck, fraction)).map_or(pose, |deck| pose.relative_to(deck)),
        }
    }

    /// `None` if its deck has gone.
    fn during(&self, sim: &Sim, fraction: f32) -> Option<Pose> {
        self.deck.map_or(Some(self.pose), |deck| Some(sim.pose_during(deck, fraction)?.then(self.pose)))
    }

    fn velocity_at(&self, sim: &Sim, point: Vec3) -> Vec3 {
        let ends = self.during(sim, 0.0).zip(self.during(sim, 1.0));
        ends.map_or(Vec3::ZERO, |(before, now)| (now.to_world(point) - before.to_world(point)) / TICK_S)
    }
}

pub(crate) struct Ragdoll {
    world: PhysicsWorld,
    /// The hips come first.
    handles: Vec<RigidBodyHandle>,
    head: Option<RigidBodyHandle>,
    /// The copy of each of the game's colliders.
    scenery: HashMap<ColliderHandle, ColliderHandle>,
    anchor: Anchor,
    /// Where that was at the end of the last tick.
    origin: Pose,
    /// Every joint, and the turn of each piece, when it died.
    start: (Vec<Affine3A>, Vec<Quat>),
    /// Each piece, before and after the last step.
    poses: [Vec<Pose>; 2],
    reach_m: f32,
    tick: u64,
    awake_s: f32,
    aloft_s: f32,
    still_s: f32,
}

/// A figure as it dies.
pub(crate) struct Death<'a> {
    /// In the axes of `pose`.
    pub joints: &'a [Affine3A],
    pub pose: Pose,
    pub deck: Option<ObjectId>,
    /// Over that.
    pub velocity: Vec3,
    pub scale: f32,
}

impl Ragdoll {
    /// `fraction` is that of the last tick at which the `death` was seen.
    pub fn new(plan: &RagdollPlan, build: &Build, death: &Death, sim: &Sim, fraction: f32) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = TICK_S;
        world.integration_parameters.num_solver_iterations = SOLVER_ITERATIONS;
        let handles = bodies::insert(&mut world, &plan.0, build, death.joints, death.scale);
        for (piece, &handle) in plan.0.iter().zip(&handles) {
            let is_thigh = build.roles.legs.iter().any(|leg| leg.upper == piece.joint);
            let is_shin = build.roles.legs.iter().any(|leg| leg.lower == piece.joint);
            world.bodies[handle].set_linvel(death.pose.rotation.inverse() * death.velocity, true);
            world.bodies[handle]
                .set_angvel(Vec3::X * BUCKLING_RADIANS_PER_S * (f32::from(is_shin) - f32::from(is_thigh)), true);
        }
        let poses: Vec<Pose> = handles.iter().map(|&it| pose_of(&world, it)).collect();
        Self {
            start: (death.joints.to_vec(), poses.iter().map(|pose| pose.rotation).collect()),
            poses: [poses.clone(), poses],
            anchor: Anchor::new(sim, death.deck, death.pose, fraction),
            origin: death.pose,
            reach_m: 3.0 * death.scale * build.leg_length,
            tick: sim.ticks().saturating_sub(1),
            scenery: HashMap::new(),
            awake_s: 0.0,
            aloft_s: FALLING_S[0],
            still_s: 0.0,
            head: plan.0.iter().position(|piece| piece.members.contains(&build.roles.head)).map(|it| handles[it]),
            world,
            handles,
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.still_s >= REST_S
    }

    /// Adds to each piece the velocity for its place. Both are in the game's world.
    pub fn shove(&mut self, velocity_at: impl Fn(Vec3) -> Vec3) {
        for &handle in &self.handles {
            let body = &mut self.world.bodies[handle];
            let added = self.origin.rotation.inverse() * velocity_at(self.origin.to_world(body.center_of_mass()));
            if added != Vec3::ZERO {
                body.set_linvel(body.linvel() + added, true);
                (self.awake_s, self.still_s) = (0.0, 0.0);
                self.aloft_s = FALLING_S[0];
            }
        }
    }

    /// Catches up with the game.
    pub fn advance(&mut self, sim: &Sim) {
        let steps = (sim.ticks() - std::mem::replace(&mut self.tick, sim.ticks()).min(sim.ticks())).min(MOST_STEPS);
        if steps == 0 {
            return;
        }
        self.follow_deck(sim);
        let gravity = self.origin.rotation.inverse() * GRAVITY;
        if self.is_at_rest()
            && (gravity.distance(self.world.gravity) > WAKING_TILT * GRAVITY.length() || !self.has_floor(sim))
        {
            (self.awake_s, self.still_s) = (0.0, 0.0);
        }
        for _ in 0..steps {
            let [before, after] = &mut self.poses;
            before.clone_from(after);
            if !self.is_at_rest() {
                self.world.gravity = gravity;
                self.copy_scenery(sim);
                self.step();
            }
        }
    }

    fn has_floor(&self, sim: &Sim) -> bool {
        let is_held = |pose: &Pose| {
            let from = self.origin.to_world(pose.position) + Vec3::Y * 0.05;
            sim.query_scenery(|scenery| {
                scenery.cast_ray(from, Vec3::NEG_Y, self.reach_m / 3.0, Filter::new(Flags::SOLID)).is_some()
            })
        };
        self.poses[1].iter().any(is_held)
    }

    /// The world stays where it is, and goes on with another deck.
    fn follow_deck(&mut self, sim: &Sim) {
        let (old, hips) = (self.anchor, self.poses[1][0].position);
        let deck = sim.deck_under(old.during(sim, 1.0).unwrap_or(self.origin).to_world(hips));
        if deck != old.deck {
            self.anchor = Anchor::new(sim, deck, old.during(sim, 0.0).unwrap_or(self.origin), 0.0);
            let change =
                self.origin.rotation.inverse() * (old.velocity_at(sim, hips) - self.anchor.velocity_at(sim, hips));
            let change = if self.is_at_rest() { Vec3::ZERO } else { change };
            for &handle in &self.handles {
                let body = &mut self.world.bodies[handle];
                body.set_linvel(body.linvel() + change, true);
            }
        }
        self.origin = self.anchor.during(sim, 1.0).unwrap_or(self.origin);
    }

    fn copy_scenery(&mut self, sim: &Sim) {
        let reach_m = self.reach_m + 2.0 * TICK_S * self.world.bodies[self.handles[0]].linvel().length();
        let (mut gone, origin) = (std::mem::take(&mut self.scenery), self.origin);
        sim.visit_scenery(origin.to_world(self.poses[1][0].position), reach_m, |handle, collider| {
            let pose = Pose::new(collider.translation(), collider.rotation()).relative_to(origin);
            let pose = rapier3d::prelude::Pose::from_parts(pose.position, pose.rotation.normalize());
            let new = || ColliderBuilder::new(collider.shared_shape().clone()).position(pose).friction(1.0);
            let copy = gone.remove(&handle).unwrap_or_else(|| self.world.insert_collider(new(), None));
            let known = self.world.colliders[copy].position();
            if known.translation.distance(pose.translation) > 2e-3 || !known.rotation.abs_diff_eq(pose.rotation, 1e-4) {
                self.world.colliders[copy].set_position(pose);
            }
            self.scenery.insert(handle, copy);
        });
        gone.into_values().for_each(|copy| _ = self.world.remove_collider(copy));
    }

    fn step(&mut self) {
        let is_touching = self.world.contact_pairs().any(|pair| pair.has_any_active_contact());
        self.aloft_s = if is_touching && self.awake_s > TOPPLING_S { 0.0 } else { self.aloft_s + TICK_S };
        self.awake_s = (self.awake_s + TICK_S).min(if self.aloft_s > FALLING_S[0] { FALLING_S[1] } else { f32::MAX });
        let tiredness = ((self.awake_s - TIRING_S[0]) / (TIRING_S[1] - TIRING_S[0])).max(0.0);
        let damping = if self.aloft_s < FALLING_S[0] { DAMPING[0] + DAMPING[1] * tiredness * tiredness } else { 0.0 };
        let middles: Vec<Vec3> = self.handles.iter().map(|&it| self.world.bodies[it].center_of_mass()).collect();
        self.handles.iter().for_each(|&it| self.world.bodies[it].set_linear_damping(damping));
        if let Some(head) = self.head.filter(|_| self.aloft_s == 0.0).map(|head| &mut self.world.bodies[head]) {
            let back = (head.center_of_mass() - middles[0]).normalize_or_zero();
            let lean = back.with_y(0.0).normalize_or(Vec3::X) * f32::from(back.y > UPRIGHT_SINE);
            head.set_linvel(head.linvel() + lean * KEELING_M_PER_S2 * TICK_S, true);
        }
        self.world.step();
        for (&handle, from) in self.handles.iter().zip(middles) {
            keep_out_of_walls(&mut self.world, handle, from);
        }
        let poses: Vec<Pose> = self.handles.iter().map(|&it| pose_of(&self.world, it)).collect();
        let fastest =
            poses.iter().zip(&self.poses[1]).map(|(a, b)| a.position.distance(b.position) / TICK_S).fold(0.0, f32::max);
        self.still_s = if fastest < REST_M_PER_S { self.still_s + TICK_S } else { 0.0 };
        if poses.iter().all(|pose| pose.position.is_finite() && pose.rotation.is_finite())
            && (tiredness < 1.0 || !is_touching)
        {
            self.poses[1] = poses;
        } else {
            self.still_s = REST_S;
        }
    }

    /// Fills in every joint in the game's world, `fraction` of the way through the last tick.
    pub fn pose(&self, plan: &RagdollPlan, sim: &Sim, fraction: f32, joints: &mut Vec<Affine3A>) {
        let origin = self.anchor.during(sim, fraction).unwrap_or(self.origin);
        let (to_world, (start, turns)) =
            (Affine3A::from_rotation_translation(origin.rotation, origin.position), &self.start);
        joints.clone_from(start);
        let mut motions: Vec<Affine3A> = Vec::with_capacity(plan.0.len());
        for (index, piece) in plan.0.iter().enumerate() {
            let (pose, from) = (self.poses[0][index].lerp(self.poses[1][index], fraction), place(start, piece.joint));
            let to = piece.parent.map_or(pose.position, |parent| motions[parent].transform_point3(from));
            motions.push(Affine3A::from_translation(to - from) * about(from, pose.rotation * turns[index].inverse()));
            let moved = to_world * motions[index];
            piece.members.iter().for_each(|&joint| joints[joint] = moved * start[joint]);
        }
    }
}

fn pose_of(world: &PhysicsWorld, handle: RigidBodyHandle) -> Pose {
    Pose::new(world.bodies[handle].translation(), *world.bodies[handle].rotation())
}

/// Its joints can drag a piece through a floor that has no thickness.
fn keep_out_of_walls(world: &mut PhysicsWorld, handle: RigidBodyHandle, from: Vec3) {
    const SKIN_M: f32 = 0.02;
    let to = world.bodies[handle].center_of_mass();
    let (way, distance_m) = (to - from).normalize_and_length();
    let hit =
        world.cast_ray_and_get_normal(&Ray::new(from, way), distance_m + SKIN_M, true, QueryFilter::exclude_dynamic());
    if let Some((_, hit)) = hit.filter(|(_, hit)| hit.time_of_impact > 0.0) {
        let (body, normal) = (&mut world.bodies[handle], -hit.normal * hit.normal.dot(way).signum());
        let depth_m = (from + way * hit.time_of_impact - to).dot(normal) + SKIN_M;
        body.set_translation(body.translation() + normal * depth_m.max(0.0), true);
        body.set_linvel(body.linvel() - normal * body.linvel().dot(normal).min(0.0), true);
    }
}
