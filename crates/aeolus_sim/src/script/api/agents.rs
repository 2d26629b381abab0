//! What an enemy is made of: finding its way, facing, seeing and hearing.

use super::cover::{CoverPlace, check_range};
use super::objects::character;
use super::{Answer, Api, live, warn};
use crate::actors::character::Character;
use crate::actors::{feet, ground, middle, mode};
use crate::base::{Handle, ObjectId};
use crate::navigation::frame::Frame;
use crate::navigation::path_following::{PathFollower, Progress, go_to, set_out};
use crate::navigation::search::find_path;
use crate::navigation::{Passable, hiding, paths};
use crate::perception::{hearing, sighting};
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::place::Place;
use crate::script::places::Target;
use crate::script::raw;
use crate::script::values::{Here, Number, Vector};
use crate::world::World;
use glam::Vec3;

const LOOK_COST: i64 = 200;
const SEARCH_COST: i64 = 2000;
/// For each polygon that a search looks at.
const STEP_COST: i64 = 50;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    register_paths(api)?;
    register_stance(api)?;
    register_senses(api)
}

fn speed(world: &mut World, id: ObjectId, given: Option<Number>) -> Answer<f32> {
    raw::charge(SEARCH_COST);
    let own = character(world, id)?.speed_m_per_s;
    Ok(given.map_or(own, |given| given.0.clamp(0.0, 200.0)))
}

/// A point on the floor under it, or with none there on what `walker` stands on.
fn place_near(scene: &Scene, physics: &Physics, walker: ObjectId, point: Vec3) -> Place {
    let floor = ground::floor_under(scene, physics, point, ground::REACH_M, Some(walker));
    Place::at(scene, point, floor.map_or_else(|| ground::support(scene, physics, walker), |floor| floor.object))
}

fn register_paths(api: &Api) -> mlua::Result<()> {
    api.method("go_to", |world, id, (place, given, here): (Target, Option<Number>, Here)| {
        let (scene, physics) = (&world.scene, &world.physics);
        let goal = match place {
            Target::Point(point) => place_near(scene, physics, id, point.0),
            Target::Place(place) => place,
            Target::Object(object) => {
                let object = live(world, &object)?;
                Place::at(scene, feet(scene, object), ground::support(scene, physics, object))
            }
        };
        let speed_m_per_s = speed(world, id, given)?;
        let (is_whole, effort) =
            go_to(&mut world.scene, &world.physics, &mut world.navigation, id, goal, speed_m_per_s);
        raw::charge(STEP_COST * i64::from(effort));
        // The built-in enemies try for places that may be out of reach.
        if !is_whole && !here.0.starts_with('(') {
            let fault = "no way leads to where `go_to` sends it, so it goes as near as it can; choose open floor";
            warn(world, &here, Some(fault.to_owned()));
        }
        Ok(is_whole)
    })?;
    api.method("go_to_cover", |world, id, (Vector(threat), Number(within_m), near): (_, _, Option<Vector>)| {
        check_range(within_m)?;
        let (speed_m_per_s, near) = (speed(world, id, None)?, near.map_or(feet(&world.scene, id), |near| near.0));
        let frame = Frame::under(&world.scene, &world.physics, id);
        let (mut mesh, mut effort) = (world.navigation.mesh(&world.scene, &world.physics, frame), 0);
        let found = hiding::find_cover(&mut mesh, id, threat, near, within_m, &mut effort);
        raw::charge(STEP_COST * (i64::from(effort) + (within_m * within_m) as i64));
        let Some((spot, path)) = found else { return Ok(None) };
        let goal = place_near(&world.scene, &world.physics, id, frame.to_world(spot.feet));
        set_out(&mut world.scene, id, goal, speed_m_per_s, (frame, path), Some(spot));
        Ok(Some(CoverPlace(frame.spot_to_world(spot))))
    })?;
    api.field("journey", |world, id| {
        world.scene.get::<PathFollower>(id).map(|follower| match follower.progress {
            Progress::Moving => "moving",
            Progress::Arrived => "arrived",
            Progress::Blocked => "blocked",
        })
    })?;
    api.field("blocks_paths", |world, id| !world.scene.has::<Passable>(id))?;
    api.setter("blocks_paths", |world, id, blocks: bool| {
        if blocks {
            _ = world.scene.take::<Passable>(id)
        } else {
            world.scene.insert(id, Passable)
        }
        Ok(())
    })?;
    api.function("world.path", |world, (id, is_walked): (Option<String>, bool)| {
        let points = id.map_or_else(Vec::new, |id| paths::points(&world.scene, &id, is_walked));
        raw::charge(points.len() as i64);
        Ok(points.into_iter().map(Vector).collect::<Vec<_>>())
    })?;
    api.function("world.find_way", |World { scene, physics, navigation, .. }, (Vector(from), Vector(to))| {
        let frame = Frame::at(scene, physics, from);
        let mut mesh = navigation.mesh(scene, physics, frame);
        let path = find_path(&mut mesh, frame.to_local(from), frame.to_local(to), None).unwrap_or_default();
        raw::charge(SEARCH_COST + STEP_COST * i64::from(path.effort));
        Ok(path.is_whole.then(|| path.corners.into_iter().map(|it| Vector(frame.to_world(it))).collect::<Vec<_>>()))
    })
}

/// From a character's feet to a place.
fn toward(world: &World, id: ObjectId, place: Option<Target>) -> Answer<Option<Vec3>> {
    let point = match place {
        Some(Target::Point(point)) => Some(point.0),
        Some(Target::Place(place)) => Some(place.position(&world.scene)),
        Some(Target::Object(object)) => middle(&world.scene, live(world, &object)?),
        None => None,
    };
    Ok(point.map(|point| point - feet(&world.scene, id)))
}

fn register_stance(api: &Api) -> mlua::Result<()> {
    api.method("aim", |world, id, place: Option<Target>| {
        let way = toward(world, id, place)?;
        let character = character(world, id)?;
        character.aim = way;
        character.command.aim = way.is_some();
        if let Some(way) = way {
            character.command.view = way.with_y(0.0).normalize_or(Vec3::Z);
        }
        Ok(())
    })?;
    api.method("look", |world, id, place: Option<Target>| {
        let way = toward(world, id, place)?;
        character(world, id).map(|it| it.gaze = way)
    })?;
    api.field("crouched", |world, id| world.scene.get::<Character>(id).is_some_and(|it| it.mover.is_crouched()))?;
    api.setter("crouched", |world, id, crouches: bool| {
        character(world, id).map(|it| it.command.walk.crouch = crouches)
    })?;
    api.field("stance", |world, id| mode(&world.scene, id).name())
}

fn register_senses(api: &Api) -> mlua::Result<()> {
    api.method("sees", |world, id, (target, range_m, degrees): (Handle, Option<Number>, Option<Number>)| {
        raw::charge(LOOK_COST);
        let (range_m, degrees) = (range_m.map_or(f32::MAX, |it| it.0), degrees.map_or(360.0, |it| it.0));
        Ok(sighting(&world.scene, &world.physics, id, live(world, &target)?, range_m, degrees).map(Vector))
    })?;
    api.method("hear", |world, id, keenness: Option<Number>| {
        raw::charge(LOOK_COST);
        let noise = hearing(&world.scene, &world.physics, &world.noises, id, keenness.map_or(1.0, |it| it.0));
        Ok(noise.map(|noise| (Vector(noise.place.position(&world.scene)), noise.carries_m)).unzip())
    })?;
    api.action("world.noise", |world, (Vector(position), Number(carries_m))| {
        world.noises.make(&world.scene, &world.physics, position, carries_m);
    })
}
