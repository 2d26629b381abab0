//! One small scene, and each controller in it.

use crate::peers::{AvianCharacter, Fall, MIDDLE, avian_app, is_floor, rapier_character, to_bevy, to_ours};
use aeolus_character::{Command, Mover, MoverSettings};
use aeolus_core::{Pose, RapierGeometry};
use aeolus_sim::TICK_S;
use avian3d::prelude as avian;
use bevy::ecs::system::SystemState;
use bevy::prelude::{App, Entity, Transform};
use glam::{Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

#[derive(Clone, Copy)]
pub enum Shape {
    /// By its half extents.
    Box(Vec3),
    Triangle([Vec3; 3]),
    Person,
}

#[derive(Clone, Copy)]
pub enum Motion {
    Fixed,
    /// At a velocity, and at a spin about +Y.
    Kinematic(Vec3, f32),
    /// With a mass.
    Dynamic(f32),
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub shape: Shape,
    pub pose: Pose,
    pub motion: Motion,
}

pub trait Walker {
    fn step(&mut self, command: Command);
    fn feet(&self) -> Vec3;
    fn is_grounded(&self) -> bool;
    /// Where the scene's last piece is.
    fn last_piece(&self) -> Pose;
}

/// Puts a controller in a scene, with its feet at a place.
pub type Start = fn(&[Piece], Vec3) -> Box<dyn Walker>;

/// Each controller, with the ways of setting it up that are tried.
pub const CONTROLLERS: [(&str, &[Start]); 3] = [
    ("Aeolus", &[|scene, feet| Box::new(Ours(InRapier::new(scene), Mover::new(feet)))]),
    (
        "Rapier",
        &[
            |scene, feet| Box::new(Rapier::new(scene, feet, Gravity::Presses, true)),
            |scene, feet| Box::new(Rapier::new(scene, feet, Gravity::Presses, false)),
            |scene, feet| Box::new(Rapier::new(scene, feet, Gravity::Rests, true)),
            |scene, feet| Box::new(Rapier::new(scene, feet, Gravity::Rests, false)),
            |scene, feet| Box::new(Rapier::new(scene, feet, Gravity::BuildsUpOnSlopes, true)),
        ],
    ),
    ("Avian", &[|scene, feet| Box::new(Avian::new(scene, feet))]),
];

struct InRapier {
    world: PhysicsWorld,
    last: RigidBodyHandle,
}

impl InRapier {
    fn new(scene: &[Piece]) -> Self {
        let (mut world, mut last) = (PhysicsWorld::new(), RigidBodyHandle::invalid());
        world.integration_parameters.dt = TICK_S;
        for piece in scene {
            let collider = match piece.shape {
                Shape::Box(half) => ColliderBuilder::cuboid(half.x, half.y, half.z),
                Shape::Triangle(corners) => ColliderBuilder::trimesh(corners.into(), vec![[0, 1, 2]]).unwrap(),
                Shape::Person => ColliderBuilder::capsule_y(0.6, 0.3),
            };
            let (body, mass_kg) = match piece.motion {
                Motion::Fixed => (RigidBodyBuilder::fixed(), 1.0),
                Motion::Kinematic(velocity, spin) => {
                    (RigidBodyBuilder::kinematic_velocity_based().linvel(velocity).angvel(Vec3::Y * spin), 1.0)
                }
                Motion::Dynamic(mass_kg) => (RigidBodyBuilder::dynamic(), mass_kg),
            };
            let pose = rapier3d::prelude::Pose::from_parts(piece.pose.position, piece.pose.rotation);
            last = world.insert(body.pose(pose), collider.mass(mass_kg)).0;
        }
        world.step();
        Self { world, last }
    }

    fn last_piece(&self) -> Pose {
        Pose::new(self.world.bodies[self.last].translation(), *self.world.bodies[self.last].rotation())
    }
}

struct Ours(InRapier, Mover);

impl Walker for Ours {
    fn step(&mut self, command: Command) {
        self.0.world.step();
        self.1.step(&RapierGeometry::new(&self.0.world), &MoverSettings::default(), command, TICK_S);
        for push in self.1.impulses() {
            self.0.world.bodies[RapierGeometry::body_handle(push.body).unwrap()].apply_impulse_at_point(
                push.impulse_n_s,
                push.point,
                true,
            );
        }
    }

    fn feet(&self) -> Vec3 {
        self.1.position()
    }

    fn is_grounded(&self) -> bool {
        self.1.is_grounded()
    }

    fn last_piece(&self) -> Pose {
        self.0.last_piece()
    }
}

/// What gravity does while the controller says that it is grounded.
#[derive(Clone, Copy, PartialEq)]
enum Gravity {
    Presses,
    Rests,
    /// It presses, and goes on growing while all that is touched is too steep to stand on.
    BuildsUpOnSlopes,
}

struct Rapier {
    scene: InRapier,
    middle: Vec3,
    fall: Fall,
    gravity: Gravity,
    /// Whether it moves before the bodies do.
    goes_first: bool,
}

impl Rapier {
    fn new(scene: &[Piece], feet: Vec3, gravity: Gravity, goes_first: bool) -> Self {
        Self { scene: InRapier::new(scene), middle: feet + MIDDLE, fall: Fall::default(), gravity, goes_first }
    }
}

impl Walker for Rapier {
    fn step(&mut self, command: Command) {
        let (world, (controller, capsule), mut collisions) = (&mut self.scene.world, rapier_character(), Vec::new());
        if !self.goes_first {
            world.step();
        }
        let velocity = self.fall.with(command);
        // Snapping needs some motion downward.
        let velocity = if self.fall.is_grounded && self.gravity == Gravity::Rests {
            velocity.with_y(velocity.y.max(-0.001))
        } else {
            velocity
        };
        let place = rapier3d::prelude::Pose::from_translation(self.middle);
        let moved = controller
            .move_shape(TICK_S, &world.query_pipeline(), &capsule, &place, velocity * TICK_S, |it| collisions.push(it));
        self.middle += moved.translation;
        self.fall.is_grounded = moved.grounded;
        if self.gravity == Gravity::BuildsUpOnSlopes && !collisions.is_empty() {
            self.fall.is_grounded &= collisions.iter().any(|it| is_floor(to_bevy(it.hit.normal1)));
        }
        let mut queries = world.broad_phase.as_query_pipeline_mut(
            world.narrow_phase.query_dispatcher(),
            &mut world.bodies,
            &mut world.colliders,
            Default::default(),
        );
        controller.solve_character_collision_impulses(TICK_S, &mut queries, &capsule, 80.0, &collisions);
        if self.goes_first {
            world.step();
        }
    }

    fn feet(&self) -> Vec3 {
        self.middle - MIDDLE
    }

    fn is_grounded(&self) -> bool {
        self.fall.is_grounded
    }

    fn last_piece(&self) -> Pose {
        self.scene.last_piece()
    }
}

struct Avian {
    app: App,
    last: Entity,
    character: AvianCharacter,
    middle: Vec3,
    fall: Fall,
    is_over_floor: bool,
}

impl Avian {
    fn new(scene: &[Piece], feet: Vec3) -> Self {
        let (mut app, mut last) = (avian_app(), Entity::PLACEHOLDER);
        for piece in scene {
            let collider = match piece.shape {
                Shape::Box(half) => avian::Collider::cuboid(2.0 * half.x, 2.0 * half.y, 2.0 * half.z),
                Shape::Triangle(corners) => avian::Collider::trimesh(corners.map(to_bevy).into(), vec![[0, 1, 2]]),
                Shape::Person => avian::Collider::capsule(0.3, 1.2),
            };
            let rotation = bevy::math::Quat::from_array(piece.pose.rotation.to_array());
            let mut entity = app
                .world_mut()
                .spawn((collider, Transform::from_translation(to_bevy(piece.pose.position)).with_rotation(rotation)));
            last = match piece.motion {
                Motion::Fixed => entity.insert(avian::RigidBody::Static),
                Motion::Kinematic(velocity, spin) => entity.insert((
                    avian::RigidBody::Kinematic,
                    avian::LinearVelocity(to_bevy(velocity)),
                    avian::AngularVelocity(to_bevy(Vec3::Y * spin)),
                )),
                Motion::Dynamic(mass_kg) => {
                    entity.insert((avian::RigidBody::Dynamic, avian::Mass(mass_kg), avian::SleepingDisabled))
                }
            }
            .id();
        }
        app.update();
        Self {
            app,
            last,
            character: AvianCharacter::new(),
            middle: feet + MIDDLE,
            fall: Fall::default(),
            is_over_floor: false,
        }
    }
}

impl Walker for Avian {
    fn step(&mut self, command: Command) {
        if self.app.world().get::<avian::RigidBody>(self.last).is_some_and(|body| !body.is_static()) {
            self.app.update();
        }
        let mut state = SystemState::<avian::MoveAndSlide>::new(self.app.world_mut());
        let world = state.get(self.app.world()).unwrap();
        self.fall.is_grounded |= command.jump && self.is_over_floor;
        (self.middle, self.fall.is_grounded) =
            self.character.slide(&world, self.middle, self.fall.with(command), self.is_over_floor);
        self.is_over_floor = self.fall.is_grounded || self.character.is_over_floor(&world, self.middle);
    }

    fn feet(&self) -> Vec3 {
        self.middle - MIDDLE
    }

    fn is_grounded(&self) -> bool {
        self.is_over_floor
    }

    fn last_piece(&self) -> Pose {
        let place = self.app.world().get::<Transform>(self.last).unwrap();
        Pose::new(to_ours(place.translation), Quat::from_array(place.rotation.to_array()))
    }
}
