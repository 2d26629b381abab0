//! The loaded object from which a live one is made.

use super::LevelAssets;
use super::shapes::{ShapeDesc, Solid, Use};
use aeolus_core::Pose;
use aeolus_level::{CameraPlan, Fit, Kind, Level, Object, Part};
use glam::{Affine3A, Vec3};
use rapier3d::prelude::SharedShape;
use std::ops::Deref;
use std::sync::Arc;

/// A group's meshes are looked for among this many objects after it.
const MOST_PARTS: usize = 256;

/// The box round an object's meshes.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// The middle of its underside, relative to the object's pose.
    pub underside: Vec3,
    /// Along the world's axes, as it was loaded.
    pub size: Vec3,
}

/// The loaded [`Object`] from which a live one was made.
#[derive(Clone)]
pub struct Blueprint {
    pub(crate) assets: Arc<LevelAssets>,
    /// `None` for the level's stand-in player.
    pub(crate) index: Option<usize>,
}

impl Blueprint {
    pub(crate) fn new(assets: &Arc<LevelAssets>, index: Option<usize>) -> Self {
        Self { assets: assets.clone(), index }
    }

    /// Where its meshes and materials are.
    pub fn level(&self) -> &Arc<Level> {
        &self.assets.level
    }

    /// The pose in which it was loaded.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position(), self.rotation())
    }

    /// The placement of one of its meshes, relative to its own pose.
    pub fn relative(&self, placement: Affine3A) -> Affine3A {
        // Subtracting first keeps the result precise far from the middle of the world.
        let near = Affine3A { translation: placement.translation - self.transform.translation, ..placement };
        Affine3A::from_quat(self.rotation().inverse()) * near
    }

    /// Whether it has a mesh, or carries one as a part of its body. A helicopter with none is shown by a stand-in.
    pub fn has_meshes(&self) -> bool {
        self.attached_parts().chain([&**self]).any(|object| object.kind.is_seen() && !object.parts.is_empty())
    }

    pub(crate) fn footprint(&self) -> Option<Footprint> {
        let [low, high] = self.level().bounds_of(self)?;
        let underside = self.rotation().inverse() * (low.midpoint(high).with_y(low.y) - self.position());
        Some(Footprint { underside, size: high - low })
    }

    /// The middle of its own meshes, relative to its pose.
    pub(crate) fn own_middle(&self) -> Vec3 {
        let footprint = self.footprint().filter(|_| !self.parts.is_empty());
        footprint.map_or(Vec3::ZERO, |it| it.underside + self.rotation().inverse() * Vec3::Y * it.size.y / 2.0)
    }

    /// The same, but a group's is that of the meshes in it.
    pub(crate) fn middle(&self) -> Vec3 {
        let boxes = self.members().filter_map(|it| self.level().bounds_of(it));
        match boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) {
            Some([low, high]) => self.rotation().inverse() * (low.midpoint(high) - self.position()),
            None => self.own_middle(),
        }
    }

    /// The size of its meshes, or of those in a group, along its own axes.
    pub(crate) fn own_extent(&self) -> Vec3 {
        let parts = self.members().chain([&**self]).flat_map(|object| &object.parts);
        let points = parts.flat_map(|part| {
            let placement = self.relative(part.transform);
            self.level().meshes[part.mesh].positions.iter().map(move |&point| placement.transform_point3(point))
        });
        let [low, high] = points.fold([Vec3::MAX, Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)]);
        (high - low).max(Vec3::ZERO)
    }

    /// What is seen of a group. Anything else has none.
    fn members(&self) -> impl Iterator<Item = &Object> {
        let is_group = self.parts.is_empty() && matches!(self.kind, Kind::Locator | Kind::Piece);
        let objects = &self.level().objects;
        self.index.filter(|_| is_group).into_iter().flat_map(move |own| {
            let is_inside = move |object: &&Object| {
                std::iter::successors(object.parent, |&parent| objects[parent].parent).any(|parent| parent == own)
            };
            objects[own + 1..].iter().take(MOST_PARTS).filter(is_inside).filter(|it| it.kind.is_seen())
        })
    }

    /// The level's camera that this object is.
    pub(crate) fn camera_plan(&self) -> Option<&CameraPlan> {
        let index = self.index.filter(|_| matches!(self.kind, Kind::Camera | Kind::Rail))?;
        self.level().cameras.iter().find(|plan| plan.object == Some(index))
    }

    fn attached_parts(&self) -> impl Iterator<Item = &Object> {
        let indices = self.index.and_then(|index| self.assets.attached.get(&index));
        indices.into_iter().flatten().map(|&part| &self.level().objects[part])
    }

    /// Its collision and that of its attached parts, relative to its pose, each with whether it is cover.
    pub(super) fn collision(&self, purpose: Use, is_cover: bool) -> impl Iterator<Item = (ShapeDesc, bool)> {
        let own = self.attached_to.is_none().then_some((&**self, is_cover));
        let parts = self.attached_parts().map(move |part| (part, part.properties.flag("cover").unwrap_or(is_cover)));
        own.into_iter().chain(parts).flat_map(move |(object, is_cover)| {
            object.collision.iter().map(move |it| {
                (ShapeDesc { mesh: it.mesh, placement: self.relative(it.transform), fit: it.fit, purpose }, is_cover)
            })
        })
    }

    /// The shapes of those.
    pub(crate) fn solids(&self, purpose: Use, is_cover: bool) -> Vec<Solid> {
        let solid = |(desc, is_cover)| Some(Solid::new(self.shape(desc)?, is_cover));
        self.collision(purpose, is_cover).filter_map(solid).collect()
    }

    /// The shapes of its meshes, whether or not they were loaded as solid.
    pub(crate) fn mesh_shapes(&self, purpose: Use) -> Vec<SharedShape> {
        let shape = |part: &Part| {
            self.shape(ShapeDesc {
                mesh: part.mesh,
                placement: self.relative(part.transform),
                fit: Fit::Exact,
                purpose,
            })
        };
        self.parts.iter().filter_map(shape).collect()
    }

    fn shape(&self, desc: ShapeDesc) -> Option<SharedShape> {
        self.assets.shapes().get(&self.level().meshes, desc)
    }
}

impl Deref for Blueprint {
    type Target = Object;

    fn deref(&self) -> &Object {
        self.index.map_or(&self.assets.level.default_player, |index| &self.assets.level.objects[index])
    }
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Blueprint({})", self.name)
    }
}
