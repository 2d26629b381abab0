//! Steps every character, on all cores if there are many.

use crate::character::Character;
use crate::objects::Identity;
use crate::physics::{Body, WALKERS};
use crate::poses::Travel;
use crate::world::World;
use crate::{Event, ObjectId, TICK_S};
use aeolus_character::{Posture, Step};
use aeolus_core::{Geometry, RapierGeometry};
use glam::Vec3;
use rapier3d::prelude::InteractionGroups;

/// A landing softer than this is a step down.
const SOFTEST_LANDING_M_PER_S: f32 = 1.5;

struct Stride<'a> {
    character: &'a mut Character,
    report: Report,
}

struct Report {
    id: ObjectId,
    step: Step,
    position_before: Vec3,
    height_before_m: f32,
    posture_before: Option<Posture>,
}

impl<'a> Stride<'a> {
    fn new(id: ObjectId, character: &'a mut Character) -> Self {
        let (height_before_m, posture_before) = (character.height_m(), character.posture());
        let position_before = character.pose().position;
        Self {
            character,
            report: Report { id, step: Step::default(), position_before, height_before_m, posture_before },
        }
    }

    fn take(&mut self, world: &dyn Geometry) {
        let it = &mut *self.character;
        let step = it.movement.step(world, &mut it.mover, &it.settings, it.command, TICK_S);
        it.command.clear_presses();
        it.facing.turn(step.turned_radians, Vec3::Y);
        it.facing.ease_toward(it.wanted_facing(), Vec3::Y, it.half_turn_s, TICK_S);
        self.report.step = step;
    }
}

impl World {
    pub fn step_characters(&mut self) {
        let found = self.entities.query_mut::<(&Identity, &mut Character)>().into_iter();
        let mut strides: Vec<Stride> = found.map(|(identity, character)| Stride::new(identity.id, character)).collect();
        strides.sort_unstable_by_key(|stride| stride.report.id);
        // They meet through the crowd, which knows where each has got to in this tick.
        let world = self.physics.geometry().with_groups(InteractionGroups::all().with_filter(!WALKERS));
        self.crowd.step(&world, &mut strides, |stride| stride.character.presence(), |stride, world| stride.take(world));
        let reports: Vec<Report> = strides.into_iter().map(|stride| stride.report).collect();
        reports.into_iter().for_each(|report| self.follow_up(report));
    }

    /// Lets the rest of the world know of a character's step.
    fn follow_up(&mut self, Report { id, step, position_before, height_before_m, posture_before }: Report) {
        let Ok((character, body)) = self.entities.query_one_mut::<(&Character, &Body)>(id.entity) else { return };
        for push in character.mover.impulses() {
            let pushed = RapierGeometry::body_handle(push.body).and_then(|it| self.physics.world.bodies.get_mut(it));
            pushed.into_iter().for_each(|pushed| pushed.apply_impulse_at_point(push.impulse_n_s, push.point, true));
        }
        if character.height_m() != height_before_m {
            self.physics.world.colliders[body.colliders[0]].set_shape(character.proxy());
            self.triggers.note_change(id);
        }
        let (pose, mass_kg) = (character.pose(), character.settings.mover.mass_kg);
        if pose.position != position_before {
            self.physics.place(body, pose);
        }
        match (posture_before, character.posture()) {
            (None, Some(_)) => self.events.push(Event::Cover { body: self.name(id) }),
            (before, now @ Some(Posture::Vaulting)) if before != now => {
                self.events.push(Event::Vault { body: self.name(id) })
            }
            _ => {}
        }
        if step.jumped {
            self.events.push(Event::Jump { body: self.name(id) });
        }
        if let Some(speed) = step.landed_at_m_per_s.filter(|&speed| speed > SOFTEST_LANDING_M_PER_S) {
            self.events.push(Event::Land { body: self.name(id), speed });
            self.feel_impact(pose.position, mass_kg, speed);
        }
        self.record_pose(id, pose, Travel::Glide);
    }
}
