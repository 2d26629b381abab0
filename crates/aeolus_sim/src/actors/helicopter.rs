//! Helicopters: dynamic bodies that `aeolus_flight` pushes about.

use super::hull::Hull;
use super::{Dead, controller, ground, motion, velocity};
use crate::base::event::Event;
use crate::base::{ObjectId, TICK_S};
use crate::physics::{Body, Physics, WALKERS};
use crate::scene::Scene;
use crate::scene::settings::read_numbers;
use aeolus_core::{Filter, Flags, Geometry, Portable, Pose, RapierGeometry};
use aeolus_flight::{Airframe, Assists, FlightSettings, Helicopter, Impacts, Sticks};
use aeolus_level::{BodyKind, Component, Kind};
use glam::{Quat, Vec3};
use rapier3d::prelude::{Group, RigidBodyHandle};
use std::f32::consts::TAU;

const USUAL_CRASH_M_PER_S: f32 = 4.5;
const USUAL_CRASH_DAMAGE: f32 = 6.0;
/// The cushion does nothing further up than this.
const CUSHION_M: f32 = 12.0;
const TOUCHING_M: f32 = 0.03;
/// With nobody aboard, the player's helicopter sets itself down.
const SETTLING_THROTTLE: f32 = -0.5;
const ROTOR_TURNS_PER_S: f32 = 4.3;
const TAIL_ROTOR_GEARING: f32 = 2.0;
const SPIN_UP_S: f32 = 1.0;
const SPIN_DOWN_S: f32 = 4.0;

#[derive(serde::Serialize)]
pub struct Flight {
    #[serde(skip)]
    pub settings: FlightSettings,
    pub aim_assist: f32,
    crash_m_per_s: f32,
    crash_damage: f32,
    #[serde(skip)]
    pub hull: Hull,
    #[serde(skip)]
    pub handle: RigidBodyHandle,
    pub helicopter: Helicopter,
    /// What it is asked to do, until it is asked something else.
    pub sticks: Sticks,
    impacts: Impacts,
    /// Its velocity after this tick, unless it hits something.
    expected: Vec3,
    pub rotor: Rotor,
}

/// A helicopter's rotor. It never affects play.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Rotor {
    /// How far it has turned.
    pub radians: f32,
    /// From 0 at rest to 1.
    pub speed: f32,
    /// Its force over the helicopter's weight: 1 in a hover, and 0 on the ground.
    pub load: f32,
}

impl Rotor {
    fn spin(&mut self, is_running: bool, load: f32) {
        let change = if is_running { TICK_S / SPIN_UP_S } else { -TICK_S / SPIN_DOWN_S };
        self.speed = (self.speed + change).clamp(load.min(1.0), 1.0);
        self.load = load;
        self.radians = (self.radians + self.speed * ROTOR_TURNS_PER_S * TAU * TICK_S) % TAU;
    }

    /// As it was `fraction` of the way through the last tick.
    pub(crate) fn during(self, fraction: f32) -> Self {
        Self { radians: self.radians - (1.0 - fraction) * self.speed * ROTOR_TURNS_PER_S * TAU * TICK_S, ..self }
    }

    /// The turn of a main rotor for the axis +Y, and of a tail rotor for any other.
    pub fn rotation_about(self, axis: Vec3) -> Quat {
        Quat::from_axis_angle(axis, self.radians * if axis == Vec3::Y { 1.0 } else { TAIL_ROTOR_GEARING })
    }
}

/// A mesh that is drawn turning with its helicopter's rotor.
pub struct Blade {
    pub helicopter: ObjectId,
    pub axis: Vec3,
}

/// Whether it is a helicopter that players may fly.
pub fn is_for_players(scene: &Scene, id: ObjectId) -> bool {
    scene.blueprint(id).is_some_and(|blueprint| blueprint.is(Kind::Helicopter, "Player"))
}

pub fn all_for_players(scene: &Scene) -> Vec<ObjectId> {
    scene.all::<Flight>().into_iter().filter(|&id| is_for_players(scene, id)).collect()
}

/// Fits an object's flight to the body that it has now, or takes it away.
pub fn equip(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let old = scene.take::<Flight>(id);
    let Some(properties) = scene.settings(id, Component::Flight) else { return };
    let Some(body) = scene.query::<&Body>(id) else { return };
    let Some(handle) = body.handle.filter(|_| body.desc.kind == BodyKind::Dynamic) else { return };
    // A character is immovable to Rapier, and would stop it like a wall. Their mover gives way instead.
    for &collider in &body.colliders {
        let collider = &mut physics.world.colliders[collider];
        collider.set_collision_groups(collider.collision_groups().with_filter(Group::ALL - WALKERS));
    }
    let assists = properties.number("assists").unwrap_or(1.0);
    let mut settings = FlightSettings::default();
    settings.assists = Assists::all(assists);
    let fields = [
        ("speed", &mut settings.speed_m_per_s),
        ("climb", &mut settings.climb_m_per_s),
        ("acceleration", &mut settings.acceleration_m_per_s2),
        ("turn", &mut settings.turn_degrees_per_s),
        ("tilt", &mut settings.tilt_degrees),
        ("slope", &mut settings.slope_degrees),
        ("assist_hover", &mut settings.assists.hover),
        ("assist_brake", &mut settings.assists.brake),
        ("assist_level", &mut settings.assists.level),
        ("assist_cushion", &mut settings.assists.cushion),
    ];
    read_numbers(&properties, fields);
    let (helicopter, sticks, rotor) = old.map(|old| (old.helicopter, old.sticks, old.rotor)).unwrap_or_default();
    let flight = Flight {
        settings,
        aim_assist: properties.number("assist_aim").unwrap_or(assists),
        crash_m_per_s: properties.number("crash_speed").unwrap_or(USUAL_CRASH_M_PER_S),
        crash_damage: properties.number("crash_damage").unwrap_or(USUAL_CRASH_DAMAGE),
        hull: Hull::of(physics, body, handle),
        handle,
        helicopter,
        sticks,
        impacts: Impacts::default(),
        expected: Vec3::ZERO,
        rotor,
    };
    scene.insert(id, flight);
}

pub fn equip_blade(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let Some(helicopter) = scene.ancestors(id).find(|&ancestor| scene.has::<Flight>(ancestor)) else { return };
    if let Some(axis) = scene.blueprint(id).and_then(|blueprint| blueprint.rotor_axis()) {
        scene.insert(id, Blade { helicopter, axis });
        motion::make_movable(scene, physics, id);
    }
}

impl Flight {
    /// What sees through it.
    pub fn filter(&self) -> Filter {
        Filter::new(Flags::SOLID).ignoring(Some(RapierGeometry::body_id(self.handle)))
    }

    /// How far the ground is under one of its points.
    pub fn height_over_ground(&self, physics: &Physics, point: Vec3, reach_m: f32) -> Option<f32> {
        const LIFT_M: f32 = 0.3;
        let hit = physics.geometry().cast_ray(point + Vec3::Y * LIFT_M, Vec3::NEG_Y, reach_m, self.filter())?;
        Some((hit.distance_m - LIFT_M).max(0.0))
    }

    /// It hovers and flies relative to the deck that `carried` is the velocity of.
    fn airframe(&self, physics: &Physics, pose: Pose, carried: Vec3, has_just_appeared: bool) -> Airframe {
        let body = &physics.world.bodies[self.handle];
        let mut airframe = Airframe::new(body.center_of_mass(), *body.rotation(), body.mass());
        airframe.velocity = body.linvel() - carried;
        airframe.angular_velocity = body.angvel();
        airframe.inertia_kg_m2 = body.mass_properties().local_mprops.reconstruct_inertia_matrix();
        let height_m = |point| self.height_over_ground(physics, pose.to_world(point), CUSHION_M);
        airframe.clearance_m = self.hull.underside().into_iter().filter_map(height_m).fold(f32::INFINITY, f32::min);
        let least_rise = self.settings.slope_degrees.to_radians().portable_cos();
        let is_borne = |&own| {
            physics.world.narrow_phase.contact_pairs_with(own).any(|pair| {
                let toward_it = if pair.collider1 == own { -1.0 } else { 1.0 };
                let mut floors = pair.manifolds().iter().filter(|it| it.data.normal.y * toward_it >= least_rise);
                floors.any(|floor| floor.points.iter().any(|point| point.dist < TOUCHING_M))
            })
        };
        let starts_on_ground = has_just_appeared && height_m(self.hull.feet).is_some_and(|it| it < TOUCHING_M);
        airframe.touches_ground = starts_on_ground || body.colliders().iter().any(is_borne);
        airframe
    }
}

/// Gives each helicopter its thrust for this tick. Call it just before the bodies are stepped.
pub fn push_all(scene: &mut Scene, physics: &mut Physics) {
    for id in scene.all::<Flight>() {
        let carried = ground::carry(scene, physics, id).offset / TICK_S;
        let is_wrecked = scene.has::<Dead>(id);
        let is_piloted = controller(scene, id).is_some();
        let is_parked = !is_piloted && is_for_players(scene, id);
        let (pose, has_just_appeared) = (scene.pose(id), scene.tick <= 1);
        let Some(flight) = scene.get_mut::<Flight>(id) else { continue };
        let was_landed = flight.helicopter.is_landed();
        let is_idle = was_landed && (is_parked || flight.sticks.throttle <= 0.0);
        let is_asleep = is_idle && physics.world.bodies[flight.handle].is_sleeping();

        let (mut settings, mut sticks) = (flight.settings, flight.sticks);
        if is_parked {
            settings.assists = Assists::all(1.0);
            sticks = Sticks::default().climbing(SETTLING_THROTTLE);
        }
        let airframe = (!is_asleep && !is_wrecked).then(|| flight.airframe(physics, pose, carried, has_just_appeared));
        let thrust = airframe.map(|it| flight.helicopter.step(&settings, &it, sticks, TICK_S)).unwrap_or_default();
        let (is_landed, gravity) = (flight.helicopter.is_landed(), physics.world.gravity);
        let body = &mut physics.world.bodies[flight.handle];
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(thrust.force_n, true);
        body.add_torque(thrust.torque_n_m, true);
        flight.expected = body.linvel() + (thrust.force_n / body.mass().max(1e-3) + gravity) * TICK_S;
        flight.rotor.spin(!is_wrecked && (is_piloted || !is_landed), thrust.load);
        if was_landed && !is_landed {
            scene.emit(Event::TakeOff { body: scene.name(id) });
        }
    }
}

/// Turns this tick's blow into a landing or a crash, and returns a crash's damage. Call it just after the bodies are
/// stepped.
pub fn take_blow(scene: &mut Scene, physics: &Physics, id: ObjectId) -> Option<f32> {
    let velocity = velocity::of(scene, physics, id);
    let flight = scene.get_mut::<Flight>(id)?;
    let blow = flight.impacts.observe(flight.expected, velocity, TICK_S)?;
    let speed = blow.length();
    if speed > flight.crash_m_per_s {
        let damage = (speed - flight.crash_m_per_s) * flight.crash_damage;
        scene.emit(Event::Crash { body: scene.name(id), speed });
        return Some(damage);
    }
    if blow.y > 0.7 * speed {
        scene.emit(Event::Land { body: scene.name(id), speed });
    }
    None
}
