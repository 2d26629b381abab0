//! The simulation, and the order of its tick.

use crate::character::Character;
use crate::objects::Placement;
use crate::physics::{Make, Shapes, Solid};
use crate::world::{World, level_solids};
use crate::{Blueprint, Change, Event, Frame, Input, Mode, ObjectFrame, ObjectId, PlayerFrame, start};
use aeolus_core::{Flags, Geometry, Pose};
use aeolus_level::{BodyKind, Kind, Level};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::SharedShape;
use std::sync::Arc;

/// A character this far below everything has fallen out of the level.
const FALL_DEPTH_M: f32 = 15.0;
const STAND_IN_FLOOR_HALF_M: f32 = 1000.0;

/// A level with its collision shapes built. That is the slow part of starting, so it can be done
/// on another thread, and a clone shares the work.
#[derive(Clone)]
pub struct Stage {
    level: Arc<Level>,
    solids: Arc<Vec<Vec<Solid>>>,
}

impl Stage {
    /// Builds the shapes.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let level = level.into();
        Self { solids: Arc::new(level_solids(&level, &mut Shapes::default())), level }
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }
}

/// How a [`Sim`] starts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SimOptions {
    /// Where the player's feet start, instead of where the level says.
    pub spawn: Option<Vec3>,
}

/// A running game.
pub struct Sim {
    world: World,
}

impl Sim {
    /// The game before its first tick.
    pub fn new(stage: Stage, options: &SimOptions) -> Self {
        let level = &stage.level;
        let mut world = World::new(level.clone());
        let named_player = level.find(Kind::Character, "Player");
        let mut ids: Vec<Option<ObjectId>> = Vec::with_capacity(level.objects.len());
        for (index, object) in level.objects.iter().enumerate() {
            let is_player = named_player.is_some_and(|player| std::ptr::eq(player, object));
            if object.is(Kind::Character, "Player") && !is_player {
                ids.push(None);
                continue;
            }
            let blueprint = Blueprint::new(level, Some(index));
            let id = world.spawn(blueprint.clone(), blueprint.pose(), &stage.solids[index]);
            world.player = world.player.or(is_player.then_some(id));
            let moves_itself = object.kind == Kind::Character || object.mass_kg.is_some();
            if let Some(parent) = object.parent.and_then(|parent| ids[parent]).filter(|_| !moves_itself) {
                world.hang(id, parent);
            }
            ids.push(Some(id));
        }
        let mut sim = Self { world };
        sim.place_player(options, stage.solids.iter().any(|solids| !solids.is_empty()));
        sim
    }

    fn place_player(&mut self, options: &SimOptions, has_solids: bool) {
        let world = &mut self.world;
        let level = world.level.clone();
        let named = level.find(Kind::Character, "Player").or(level.find(Kind::Helicopter, "Player"));
        let named = named.map(|object| Pose::new(object.position(), object.rotation()));
        let chosen = options.spawn.filter(|spawn| spawn.is_finite());
        let start = chosen.map(|position| Pose { position, ..named.unwrap_or_default() }).or(named);
        let start = start.or_else(|| start::open_floor(&level, &world.physics.geometry()));
        let bounds = level.bounds().unwrap_or_default();
        // With no floor at all, such as for a single prop: in front of it, looking at it.
        let before_it = Vec3::new((bounds[0].x + bounds[1].x) / 2.0 + 1.0, bounds[0].y, bounds[1].z + 2.0);
        world.start = start.unwrap_or(Pose::new(before_it, Quat::from_rotation_y(std::f32::consts::PI)));
        if start.is_none() || !has_solids {
            let top = world.start.position;
            let shape = SharedShape::cuboid(STAND_IN_FLOOR_HALF_M, 1.0, STAND_IN_FLOOR_HALF_M);
            let make = Make { kind: BodyKind::Static, mass_kg: 0.0, friction: 0.5, bounce: 0.0 };
            world.physics.add(
                None,
                Pose::new(top - Vec3::Y, Quat::IDENTITY),
                make,
                &[Solid { shape, flags: Flags::all() }],
            );
            world.changes.push(Change::StandInFloor(top));
        }
        let lowest_solid = world.physics.world.all_colliders().map(|(_, collider)| collider.compute_aabb().mins.y);
        world.lowest_y = lowest_solid.fold(world.start.position.y, f32::min) - FALL_DEPTH_M;

        let player = world.player.unwrap_or_else(|| world.spawn(Blueprint::new(&level, None), world.start, &[]));
        world.player = Some(player);
        world.view.configure_camera(&level.main_camera);
        world.view.configure_controls(&level.controls);
        self.respawn(player);
    }

    fn respawn(&mut self, player: ObjectId) {
        let world = &mut self.world;
        world.teleport_character(player, world.start);
        if let Ok(character) = world.entities.query_one_mut::<&Character>(player.entity) {
            world.view.reset(&world.physics.geometry(), character);
        }
    }

    /// Advances the game by a sixtieth of a second.
    pub fn tick(&mut self, input: &Input) {
        let input = input.quantised();
        let world = &mut self.world;
        world.tick += 1;
        if let Some(player) = world.player.and_then(|id| world.entities.query_one_mut::<&mut Character>(id.entity).ok())
        {
            world.view.steer(&input, player);
        }
        // Bodies go first, so that a rider ends the tick where its platform does.
        world.step_bodies();
        world.step_characters();
        if let Some(player) = world.player.and_then(|id| world.entities.query_one_mut::<&Character>(id.entity).ok()) {
            world.view.follow(&world.physics.geometry(), player);
        }
        self.catch_the_fallen();
    }

    fn catch_the_fallen(&mut self) {
        let world = &self.world;
        let fallen: Vec<ObjectId> =
            world.characters.iter().copied().filter(|&id| world.pose(id).position.y < world.lowest_y).collect();
        for id in fallen {
            if Some(id) == self.world.player {
                self.world.events.push(Event::Respawn);
                self.respawn(id);
            } else {
                self.world.remove(id);
            }
        }
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world.tick
    }

    /// The level that is being played.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.level
    }

    /// The world as the mover and the camera see it.
    pub fn geometry(&self) -> impl Geometry {
        self.world.physics.geometry()
    }

    /// The name of a live object: as exported, with `#2` and so on if that was taken.
    pub fn name(&self, id: ObjectId) -> String {
        self.world.name(id)
    }

    /// What happened since this was last asked.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.world.events)
    }

    /// What came and went since this was last asked; at first, the whole level.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.world.changes)
    }

    /// The game `fraction` of the way through the last tick, so that 1 is its end. The camera is
    /// also turned by `late_mouse`, the motion that no tick has seen yet, and kept out of walls.
    pub fn frame(&self, fraction: f32, late_mouse: Vec2) -> Frame {
        let world = &self.world;
        let fraction = if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) };
        let object = |id: ObjectId| {
            let pose = world.entities.get::<&Placement>(id.entity).ok()?.during(world.tick, fraction);
            let character = world.entities.get::<&Character>(id.entity).ok();
            let (crouched, airborne, pace_m_per_s) = character.map_or((false, false, 0.0), |it| {
                let pace = it.command.velocity.length().min(it.mover.velocity().length());
                (it.mover.is_crouched(), !it.mover.is_grounded(), pace)
            });
            Some(ObjectFrame { id, pose, crouched, airborne, pace_m_per_s })
        };
        let id = world.player.expect("the player is never removed");
        let shown = object(id).expect("the player is never removed");
        let player = PlayerFrame {
            id,
            position: shown.pose.position,
            velocity: world.entities.get::<&Character>(id.entity).map_or(Vec3::ZERO, |it| it.mover.velocity()),
            facing: shown.pose.rotation * Vec3::Z,
            grounded: !shown.airborne,
            crouched: shown.crouched,
            mode: if shown.airborne { Mode::Air } else { Mode::Walk },
        };
        let camera = world.view.frame(&world.physics.geometry(), fraction, late_mouse);
        Frame { player, camera, objects: world.mobile.iter().filter_map(|&id| object(id)).collect() }
    }
}
