//! Stacks loose bodies that are spawned in one spot. Every pair of them would touch, which for a thousand is half a million contacts.

use super::{Body, Physics};
use crate::base::ObjectId;
use crate::scene::Scene;
use aeolus_level::BodyKind;
use glam::{IVec3, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Cuboid, Pose, QueryFilter, Ray};

/// Fewer than this push each other apart.
const CROWDED: usize = 8;
/// A full heap has this many more put in its first spot.
const MOST_SQUEEZED: usize = 56;
/// How many places a heap reaches to each side, and upward.
const MOST_LAYERS: i32 = 20;
const GAP_M: f32 = 0.02;

/// The heaps of one tick.
#[derive(Default)]
pub struct Heaps {
    tick: u64,
    all: Vec<Heap>,
}

struct Heap {
    name: String,
    /// Where the body that began it was spawned, and the box round that.
    position: Vec3,
    bounds: Aabb,
    untried: Box<dyn Iterator<Item = IVec3>>,
    squeezed: usize,
}

impl Heaps {
    /// Where to spawn what was asked for at `position`.
    pub fn place_for(&mut self, scene: &Scene, physics: &Physics, name: &str, position: Vec3) -> Result<Vec3, String> {
        if std::mem::replace(&mut self.tick, scene.tick) != scene.tick {
            self.all.clear();
        }
        let Some(heap) = self.all.iter_mut().find(|it| it.takes(name, position)) else { return Ok(position) };
        let (bounds, pitch) = (heap.bounds, heap.bounds.extents() + GAP_M);
        let free = heap.untried.by_ref().map(|it| it.as_vec3() * pitch).find(|&shift| is_free(physics, bounds, shift));
        heap.squeezed += usize::from(free.is_none());
        let fault = || format!("there is no room here for another `{name}`; spawn fewer, or spread them out");
        if heap.squeezed > MOST_SQUEEZED { Err(fault()) } else { Ok(free.map_or(position, |it| heap.position + it)) }
    }

    /// Begins a heap, if what has just been spawned is a loose body among too many.
    pub fn note(&mut self, scene: &Scene, physics: &Physics, name: &str, id: ObjectId) {
        let (body, position) = (scene.get::<Body>(id), scene.pose(id).position);
        let Some(body) = body.filter(|it| it.desc.kind == BodyKind::Dynamic) else { return };
        let boxes = body.colliders.iter().map(|&it| physics.world.colliders[it].compute_aabb());
        let Some(bounds) = boxes.reduce(|all, one| all.merged(&one)) else { return };
        let core = Aabb::from_half_extents(bounds.center(), bounds.half_extents() / 2.0);
        let near = physics.world.intersect_aabb_conservative(core, QueryFilter::only_dynamic());
        let mut inside = near.filter(|(_, other)| other.compute_aabb().intersects(&core));
        if inside.nth(CROWDED - 1).is_some() && !self.all.iter().any(|it| it.takes(name, position)) {
            self.all.push(Heap { name: name.to_owned(), position, bounds, untried: Box::new(places()), squeezed: 0 });
        }
    }
}

impl Heap {
    fn takes(&self, name: &str, position: Vec3) -> bool {
        (position - self.position).abs().cmple(self.bounds.extents()).all() && self.name == name
    }
}

/// Round and over the origin, from the inside out.
fn places() -> impl Iterator<Item = IVec3> {
    (1..=MOST_LAYERS).flat_map(|layer| {
        let square = move |y| (-layer..=layer).flat_map(move |x| (-layer..=layer).map(move |z| IVec3::new(x, y, z)));
        (0..=layer).flat_map(square).filter(move |place| place.abs().max_element() == layer)
    })
}

/// Whether nothing is in a box that is moved by `shift`, and no wall is on the way there.
fn is_free(physics: &Physics, bounds: Aabb, shift: Vec3) -> bool {
    // From its upper half, since what is spawned on a floor may be half in it.
    let way = Ray::new(bounds.center() + Vec3::Y * bounds.half_extents().y / 2.0, shift);
    let (pose, shape) = (Pose::from_translation(bounds.center() + shift), Cuboid::new(bounds.half_extents() * 0.95));
    physics.world.cast_ray(&way, 1.0, false, QueryFilter::exclude_dynamic()).is_none()
        && physics.world.intersect_shape(pose, &shape, QueryFilter::default()).next().is_none()
}
