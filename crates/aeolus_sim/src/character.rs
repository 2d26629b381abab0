//! Objects that walk: the player, and other characters.

use crate::physics::{Body, Make, Physics, Solid};
use crate::world::World;
use crate::{Event, ObjectId, TICK_S};
use aeolus_character::{Command, Facing, Mover, MoverSettings};
use aeolus_core::{Flags, Pose, RapierGeometry};
use aeolus_level::{BodyKind, Properties};
use glam::{Quat, Vec3};
use rapier3d::prelude::SharedShape;

/// The capsule that bodies bounce off is a hair thinner than the mover's, so that walking into a
/// heavy body does not shove it.
const PROXY_INSET_M: f32 = 0.005;
/// A landing softer than this is a step down.
const SOFTEST_LANDING_M_PER_S: f32 = 1.5;

pub(crate) struct Character {
    pub mover: Mover,
    pub settings: MoverSettings,
    pub facing: Facing,
    pub speed_m_per_s: f32,
    pub sprint_factor: f32,
    pub crouch_factor: f32,
    pub half_turn_s: f32,
    /// What it is asked to do, until it is asked something else. A jump is used once.
    pub command: Command,
    /// The direction to face instead of its motion.
    pub aim: Option<Vec3>,
}

impl Character {
    fn new(pose: Pose) -> Self {
        Self {
            mover: Mover::new(pose.position),
            settings: MoverSettings::default(),
            facing: Facing::new(pose.rotation * Vec3::Z, Vec3::Y),
            speed_m_per_s: 5.0,
            sprint_factor: 1.6,
            crouch_factor: 0.5,
            half_turn_s: 0.25,
            command: Command::default(),
            aim: None,
        }
    }

    /// Takes those settings that `properties` has.
    pub fn configure(&mut self, properties: &Properties) {
        let settings = &mut self.settings;
        for (name, value) in [
            ("speed", &mut self.speed_m_per_s),
            ("sprint", &mut self.sprint_factor),
            ("crouch", &mut self.crouch_factor),
            ("half_turn", &mut self.half_turn_s),
            ("step", &mut settings.step_m),
            ("slope", &mut settings.slope_degrees),
            ("jump", &mut settings.jump_height_m),
            ("gravity", &mut settings.gravity_m_per_s2),
            ("mass", &mut settings.mass_kg),
            ("push", &mut settings.push_force_n),
        ] {
            *value = properties.number(name).unwrap_or(*value);
        }
    }

    pub fn height_m(&self) -> f32 {
        if self.mover.is_crouched() { self.settings.crouch_height_m } else { self.settings.height_m }
    }

    pub fn pose(&self) -> Pose {
        let facing = self.facing.direction();
        Pose::new(self.mover.position(), Quat::from_rotation_y(facing.x.atan2(facing.z)))
    }

    fn proxy(&self) -> SharedShape {
        let radius = self.settings.radius_m;
        SharedShape::capsule(Vec3::Y * radius, Vec3::Y * (self.height_m() - radius), radius - PROXY_INSET_M)
    }
}

impl World {
    /// Makes an object walk, with its origin as its feet.
    pub fn add_character(&mut self, id: ObjectId, properties: &Properties) {
        let mut character = Character::new(self.pose(id));
        character.configure(properties);
        let make = Make { kind: BodyKind::Kinematic, mass_kg: 0.0, friction: 0.2, bounce: 0.0 };
        let solid = Solid { shape: character.proxy(), flags: Flags::SOLID };
        let body = self.physics.add(Some(id.entity), character.pose(), make, &[solid]);
        character.settings.own_body = body.handle.map(RapierGeometry::body_id);
        self.teleport_pose(id, character.pose());
        self.insert(id, (character, body));
        self.characters.insert(id);
    }

    pub fn step_characters(&mut self) {
        let mut next = self.characters.first().copied();
        while let Some(id) = next {
            next = self.characters.range(id..).nth(1).copied();
            let Ok((character, body)) = self.entities.query_one_mut::<(&mut Character, &Body)>(id.entity) else {
                continue;
            };
            let step = step_character(character, body, &mut self.physics);
            let pose = character.pose();
            if step.jumped {
                self.events.push(Event::Jump { body: self.name(id) });
            }
            if let Some(speed) = step.landed_at_m_per_s.filter(|&speed| speed > SOFTEST_LANDING_M_PER_S) {
                self.events.push(Event::Land { body: self.name(id), speed });
            }
            self.move_pose(id, pose);
        }
    }
}

fn step_character(character: &mut Character, body: &Body, physics: &mut Physics) -> aeolus_character::Step {
    let (before, height_before) = (character.pose(), character.height_m());
    let step = character.mover.step(&physics.geometry(), &character.settings, character.command, TICK_S);
    character.command.jump = false;
    character.facing.turn(step.turned_radians, Vec3::Y);
    character.facing.ease_toward(
        character.aim.unwrap_or(character.command.velocity),
        Vec3::Y,
        character.half_turn_s,
        TICK_S,
    );
    for push in character.mover.impulses() {
        if let Some(pushed) =
            RapierGeometry::body_handle(push.body).and_then(|handle| physics.world.bodies.get_mut(handle))
        {
            pushed.apply_impulse_at_point(push.impulse_n_s, push.point, true);
        }
    }
    if character.height_m() != height_before {
        physics.world.colliders[body.colliders[0]].set_shape(character.proxy());
    }
    if character.pose().position != before.position {
        physics.place(body, character.pose());
    }
    step
}
