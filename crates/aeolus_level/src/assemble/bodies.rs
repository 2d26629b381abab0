//! Decides what is solid and what moves.

use crate::base::{Fit, Kind, Name, Problems, fold, split_number};
use crate::model::{BodyKind, Collision, Mesh, Object};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

/// Gives each object its body. A mesh under one that has a mass is a part of that body.
/// `moving` are the leaves and the lids that scripts will move.
pub(super) fn assign(objects: &mut [Object], moving: &[usize], meshes: &[Mesh], problems: &mut Problems) {
    let owners = match_collision(objects, meshes, problems);
    let mut holds_collision: Vec<bool> = Vec::with_capacity(objects.len());
    let mut is_aboard: Vec<bool> = Vec::with_capacity(objects.len());
    let mut is_ghost_at: Vec<bool> = Vec::with_capacity(objects.len());
    for object in objects.iter_mut() {
        let flies = object.kind == Kind::Helicopter || object.parent.is_some_and(|parent| is_aboard[parent]);
        is_aboard.push(flies);
        let is_ghost = object.part_of.as_ref().is_some_and(|part| is_ghost_at[part.whole]);
        is_ghost_at.push(object.properties.flag("collide").map_or(is_ghost, |collides| !collides));
        if is_ghost_at.last() == Some(&true) || (flies && object.rotor_axis().is_some()) {
            object.collision.clear();
        }
        holds_collision.push(!object.collision.is_empty());
    }
    let mass_of = |object: &Object| {
        object.properties.number("mass").filter(|&mass_kg| mass_kg > 0.0 && object.kind != Kind::Character)
    };
    for (index, object) in objects.iter().enumerate().rev() {
        if let Some(parent) = object.parent.filter(|_| holds_collision[index] && mass_of(object).is_none()) {
            holds_collision[parent] = true;
        }
    }
    let moving = BTreeSet::from_iter(moving);
    let mut is_keyframed: Vec<bool> = Vec::with_capacity(objects.len());
    for (index, holds_collision) in holds_collision.into_iter().enumerate() {
        let (earlier, [object, ..]) = objects.split_at_mut(index) else { continue };
        let carrier =
            object.parent.and_then(|parent| earlier[parent].mass_kg.map(|_| parent).or(earlier[parent].attached_to));
        object.mass_kg = mass_of(object).filter(|_| holds_collision || object.kind == Kind::Helicopter);
        object.attached_to = carrier.filter(|_| object.mass_kg.is_none() && object.kind != Kind::Character);
        let is_moved = !object.clips.is_empty() || moving.contains(&index);
        is_keyframed.push(is_moved || object.parent.is_some_and(|parent| is_keyframed[parent]));
        if object.mass_kg.is_some() || (object.attached_to.is_some() && !object.collision.is_empty()) {
            object.body = BodyKind::Dynamic;
        } else if !object.collision.is_empty() {
            object.body = if is_keyframed[index] { BodyKind::Kinematic } else { BodyKind::Static };
        }
        let is_mesh = object.kind == Kind::Mesh && !object.parts.is_empty();
        if is_mesh && mass_of(object).is_some() && object.mass_kg.is_none() {
            let message = "it has a mass but `collide` is off, so it would fall for ever and stays put instead; remove one of the two";
            problems.add(object.warning(message));
        }
    }
    for (shape, owner) in owners {
        objects[shape].body = objects[owner].body;
    }
}

/// Moves each collision mesh's shape to the mesh that it names, in place of that mesh's own.
/// Returns the index of each such collision mesh, with its owner's.
pub(super) fn match_collision(objects: &mut [Object], meshes: &[Mesh], problems: &mut Problems) -> Vec<(usize, usize)> {
    let shapes: Vec<usize> = (0..objects.len()).filter(|&index| objects[index].kind == Kind::Collision).collect();
    if shapes.is_empty() {
        return Vec::new();
    }
    let can_own = |it: &Object| matches!(it.kind, Kind::Mesh | Kind::Scenery | Kind::Piece) && it.part_of.is_none();
    let mut by_name: BTreeMap<String, Vec<(usize, Vec3)>> = BTreeMap::new();
    for (index, object) in objects.iter().enumerate().filter(|(_, object)| can_own(object)) {
        by_name.entry(fold(&object.clean_name)).or_default().push((index, center(object, meshes)));
    }
    let mut owners = Vec::new();
    for index in shapes {
        let shape = &objects[index];
        let name = Name::parse(&shape.name, true);
        let target = name.id.unwrap_or_default();
        let candidates = by_name.get(&fold(&target)).or_else(|| by_name.get(&fold(split_number(&target, '_').0)));
        // Copies are numbered in the order they were made, so `.001` says nothing of which belong together.
        let middle = center(shape, meshes);
        let gap = |&&(owner, center): &&(usize, Vec3)| {
            if shape.parent == Some(owner) { -1.0 } else { center.distance(middle) }
        };
        match candidates.into_iter().flatten().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(&(owner, _)) => owners.push((index, owner)),
            None if name.fit == Fit::Exact => {}
            None => {
                let message = format!(
                    "there is no mesh `{target}` for it to stand in for, so it is an unseen wall; name it after its mesh, or `{target}-colonly`"
                );
                problems.add(shape.warning(message));
            }
        }
    }
    owners.iter().for_each(|&(_, owner)| objects[owner].collision.clear());
    let stripped: BTreeSet<usize> = owners.iter().map(|&(_, owner)| owner).collect();
    for part in objects.iter_mut().flat_map(|object| &mut object.part_of).filter(|it| stripped.contains(&it.whole)) {
        part.collision = 0..0;
    }
    for &(shape, owner) in &owners {
        let collision: Vec<Collision> = std::mem::take(&mut objects[shape].collision);
        objects[owner].collision.extend(collision);
    }
    owners
}

/// The middle of an object's first mesh; its origin may be anywhere.
fn center(object: &Object, meshes: &[Mesh]) -> Vec3 {
    object.parts.first().map_or(object.position(), |part| {
        let positions = &meshes[part.mesh].positions;
        part.transform.transform_point3(positions.iter().sum::<Vec3>() / positions.len() as f32)
    })
}
