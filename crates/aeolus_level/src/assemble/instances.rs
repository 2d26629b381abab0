//! A resource's objects, sorted into what each of its instances gets.
//!
//! - Its meshes and its collision all go to the instance itself.
//! - Each mesh but the main one, and each group of them, is also a part: an object that knows which of those are its own.
//! - Lights, volumes and whatever moves by itself are children, with all that is theirs.

use crate::base::{Kind, Properties, fold};
use crate::files::resource_name;
use crate::model::{Collision, LightKind, Object, Part, PartOf, Rig};
use std::ops::Range;
use std::sync::Arc;

/// A mesh file's contents, about its own origin.
#[derive(Default)]
pub(super) struct Resource {
    pub meshes: Vec<Part>,
    collision: Vec<Collision>,
    pub rig: Option<Arc<Rig>>,
    /// The custom properties of its meshes.
    properties: Properties,
    /// Their parents are indices into the same list.
    pub parts: Vec<Object>,
    /// Likewise.
    pub children: Vec<Object>,
}

impl Resource {
    /// `is_bone` has an entry for each of the file's own nodes, which come first among the `objects`.
    pub fn new(file: &str, objects: Vec<Object>, rig: Option<Rig>, is_bone: &[bool]) -> Self {
        let mut resource = Self { rig: rig.map(Into::into), ..Self::default() };
        let mesh_count = objects.iter().filter(|object| object.kind == Kind::Mesh && !object.parts.is_empty()).count();
        // Collision meshes that name no mesh in particular stand in for all of them.
        let has_own_collision =
            objects.iter().any(|object| object.kind == Kind::Collision && !object.collision.is_empty());
        let child_index = children_among(&objects, mesh_count);
        let is_part = parts_among(file, &objects, &child_index, is_bone);
        // For each object, the part that it is or hangs from.
        let mut part_index: Vec<Option<usize>> = Vec::new();
        for (index, mut object) in objects.into_iter().enumerate() {
            let part_above = object.parent.and_then(|parent| part_index[parent]);
            part_index.push(if is_part[index] { Some(resource.parts.len()) } else { part_above });
            let is_bent = object.parts.iter().any(Part::is_bent);
            let joint = (resource.rig.is_some() && index < is_bone.len() && !is_bent).then_some(index + 1);
            if child_index[index].is_some() {
                let parent = object.parent.and_then(|parent| child_index[parent]);
                if let Some(part) = &mut object.part_of {
                    part.whole = child_index[part.whole].unwrap_or_default();
                }
                let (rides, joint) = if parent.is_none() { (part_above, joint) } else { (None, object.joint) };
                resource.children.push(Object { parent, rides, joint, ..object });
                continue;
            }
            let has_mass = object.properties.get("mass").is_some();
            if object.kind == Kind::Mesh && (mesh_count == 1 || has_mass) && object.part_of.is_none() {
                resource.properties.overlay(&object.properties);
            }
            let is_replaced = has_own_collision && object.kind == Kind::Mesh && is_its_own_collision(&object);
            let (first_mesh, first_shape) = (resource.meshes.len(), resource.collision.len());
            let (meshes, collision) = (std::mem::take(&mut object.parts), std::mem::take(&mut object.collision));
            if (mesh_count == 1 || object.properties.flag("collide") != Some(false)) && !is_replaced {
                resource.collision.extend(collision);
            }
            resource.meshes.extend(meshes.into_iter().filter(|_| object.kind.is_seen()));
            if is_part[index] {
                let (meshes, collision) = (first_mesh..resource.meshes.len(), first_shape..resource.collision.len());
                let part_of = Some(PartOf { whole: 0, meshes, collision, is_apart: false, is_shadowed: false });
                // A mass, and all that goes with it, is the whole's.
                let properties = if has_mass { Properties::default() } else { object.properties };
                resource.parts.push(Object { parent: part_above, part_of, joint, properties, script: None, ..object });
            }
        }
        number_twins(&mut resource.parts);
        resource
    }

    /// Makes the object at `index` an instance. Returns the indices of its parts.
    pub fn instantiate(&self, index: usize, has_parts: bool, objects: &mut Vec<Object>) -> Range<usize> {
        let object = &mut objects[index];
        let placement = object.transform;
        object.parts.clone_from(&self.meshes);
        object.collision.clone_from(&self.collision);
        object.shift_shapes(placement);
        let is_solid = object.kind != Kind::Character;
        if is_solid {
            let own = std::mem::replace(&mut object.properties, self.properties.clone());
            object.properties.overlay(&own);
        } else {
            object.collision.clear();
        }
        let copy_of = |object: &Object, first: usize| {
            let mut copy =
                Object { parent: Some(object.parent.map_or(index, |parent| first + parent)), ..object.clone() };
            copy.shift(placement);
            copy
        };
        let first_part = objects.len();
        for mut part in self.parts.iter().filter(|_| has_parts).map(|part| copy_of(part, first_part)) {
            if let Some(tie) = &mut part.part_of {
                tie.whole = index;
                tie.collision = if is_solid { tie.collision.clone() } else { 0..0 };
            }
            objects.push(part);
        }
        let first_child = objects.len();
        for mut child in self.children.iter().map(|child| copy_of(child, first_child)) {
            child.rides = child.rides.filter(|_| has_parts).map(|part| first_part + part);
            if let Some(tie) = &mut child.part_of {
                tie.whole += first_child;
            }
            objects.push(child);
        }
        first_part..first_child
    }
}

/// Whether no collision mesh has been matched to it.
fn is_its_own_collision(object: &Object) -> bool {
    let is_its_mesh = |shape: &Collision| {
        let is_posed = |part: &Part| part.skin.is_some() && part.transform == shape.transform;
        object.parts.first().is_some_and(|part| part.mesh == shape.mesh || is_posed(part))
    };
    object.collision.iter().all(is_its_mesh)
}

/// The place of each object among the children, if it is one.
fn children_among(objects: &[Object], mesh_count: usize) -> Vec<Option<usize>> {
    let mut has_own_parts = vec![false; objects.len()];
    for object in objects {
        if let Some(part) =
            object.part_of.as_ref().filter(|it| it.is_apart || object.properties.get("visible").is_some())
        {
            has_own_parts[part.whole] = true;
        }
    }
    let (mut places, mut count): (Vec<Option<usize>>, usize) = (Vec::new(), 0);
    for (object, has_own_parts) in objects.iter().zip(has_own_parts) {
        let parent = object.parent.filter(|&parent| places[parent].is_some()).map(|parent| &objects[parent]);
        let is_child = match &object.part_of {
            Some(part) => places[part.whole].is_some(),
            None => has_own_parts || is_child(object, parent) || (mesh_count > 1 && object.rotor_axis().is_some()),
        };
        places.push(is_child.then_some(count));
        count += usize::from(is_child);
    }
    places
}

/// Whether an object of a resource stays an object of its own in each instance. `parent` is the
/// child that it hangs from, if any.
fn is_child(object: &Object, parent: Option<&Object>) -> bool {
    let moves_apart = !object.clips.is_empty()
        || object.rig.is_some()
        || parent.is_some_and(|parent| parent.kind.is_seen() && parent.light.is_none());
    // The lamp and the camera of an editor's start-up scene are often exported along with a prop.
    let is_lamp = object.light.is_some_and(|light| light.kind != LightKind::Sun) && object.clean_name != "Light";
    match object.kind {
        Kind::Camera => false,
        Kind::Locator if matches!(&*fold(&object.clean_name), "muzzle" | "foregrip") => true,
        _ if object.is(object.kind, "Player") => false,
        Kind::Mesh | Kind::Scenery | Kind::Collision | Kind::Locator => moves_apart || is_lamp,
        _ => true,
    }
}

/// What holds every mesh is the resource itself, and so is a mesh that is named after its file.
fn parts_among(file: &str, objects: &[Object], child_index: &[Option<usize>], is_bone: &[bool]) -> Vec<bool> {
    let is_mesh = |(object, child): (&Object, &Option<usize>)| {
        usize::from(child.is_none() && object.kind.is_seen() && !object.parts.is_empty())
    };
    let mut meshes_within: Vec<usize> = objects.iter().zip(child_index).map(is_mesh).collect();
    let total: usize = meshes_within.iter().sum();
    for (index, parent) in objects.iter().enumerate().rev().filter_map(|(index, it)| Some((index, it.parent?))) {
        meshes_within[parent] += meshes_within[index];
    }
    let own_name = fold(resource_name(file));
    let is_part = |(index, object): (usize, &Object)| {
        let is_plain = object.kind.is_seen() && child_index[index].is_none() && is_bone.get(index) == Some(&false);
        is_plain && (1..total).contains(&meshes_within[index]) && fold(&object.clean_name) != own_name
    };
    objects.iter().enumerate().map(is_part).collect()
}

/// A whole knows its parts by their names.
fn number_twins(parts: &mut [Object]) {
    let mut uses = std::collections::BTreeMap::<String, u32>::new();
    for part in parts {
        let twin = *uses.entry(part.name.clone()).and_modify(|twin| *twin += 1).or_default();
        if twin > 0 {
            part.name = format!("{}.{twin:03}", part.name);
        }
    }
}
