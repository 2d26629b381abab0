//! The loaded object from which a live one is made.

use super::LevelAssets;
use super::shapes::{ShapeDesc, Solid, Use, flags_of};
use aeolus_core::{Flags, Pose};
use aeolus_level::{CameraPlan, Collision, Fit, Kind, Level, Object, Part, PartOf, Rig};
use glam::{Affine3A, Vec3};
use rapier3d::prelude::SharedShape;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

/// A group's meshes are looked for among this many objects after it.
const MOST_PARTS: usize = 256;
/// Keyframes that leave an object under this share of its full size have made it vanish.
const LEAST_SOLID_SHARE: f32 = 0.005;

/// The box round an object's meshes.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// The middle of its underside, relative to the object's pose.
    pub underside: Vec3,
    /// Along the world's axes, as it was loaded.
    pub size: Vec3,
}

/// How an object's shape differs in play from how it was loaded.
pub struct Alteration {
    /// Along its own axes.
    pub scale: Vec3,
    /// The names of the parts that are no longer solid with it.
    pub lost_parts: BTreeSet<String>,
}

impl Default for Alteration {
    fn default() -> Self {
        Self { scale: Vec3::ONE, lost_parts: BTreeSet::new() }
    }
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

    /// Its meshes, also if it is a part whose whole holds them.
    pub fn meshes(&self) -> &[Part] {
        self.level().meshes_of(self)
    }

    /// Its skeleton, or that of the hero who stands in for it in `level`, with the way from that to its pose.
    pub fn skeleton(&self, level: &Arc<Level>) -> Option<(Arc<Rig>, Affine3A)> {
        if !self.needs_hero() {
            return Some((self.rig.clone()?, self.relative(self.transform)));
        }
        let scale = self.properties.number("height").map_or(1.0, |height_m| height_m / Rig::HERO_HEIGHT_M);
        let rig = self.stand_in_rig.clone().or_else(|| level.model("Hero")?.objects()[0].rig.clone());
        Some((rig?, Affine3A::from_scale(Vec3::splat(scale))))
    }

    /// The parts of its resource whose meshes it holds.
    pub(crate) fn held_parts(&self) -> impl Iterator<Item = (&Object, &PartOf)> {
        let indices = self.index.and_then(|index| self.assets.held_parts.get(&index));
        let parts = indices.into_iter().flatten().map(|&part| &self.level().objects[part]);
        parts.filter_map(|part| Some((part, part.held_by_whole()?)))
    }

    /// What is solid about it, also if it is a part whose whole holds that.
    pub(crate) fn own_collision(&self) -> &[Collision] {
        let of_whole = |tie: &PartOf| self.level().objects[tie.whole].collision.get(tie.collision.clone());
        self.held_by_whole().map_or(&self.collision, |tie| of_whole(tie).unwrap_or_default())
    }

    pub(crate) fn footprint(&self) -> Option<Footprint> {
        let [low, high] = self.level().bounds_of(self)?;
        let underside = self.rotation().inverse() * (low.midpoint(high).with_y(low.y) - self.position());
        Some(Footprint { underside, size: high - low })
    }

    /// The middle of its own meshes, relative to its pose.
    pub(crate) fn own_middle(&self) -> Vec3 {
        let footprint = self.footprint().filter(|_| !self.meshes().is_empty());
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
        let parts = self.members().chain([&**self]).flat_map(|object| self.level().meshes_of(object));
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

    /// Its collision and that of its attached parts, relative to its pose, each with what it does.
    pub(super) fn collision(
        &self,
        purpose: Use,
        flags: Flags,
        lost_parts: &BTreeSet<String>,
    ) -> impl Iterator<Item = (ShapeDesc, Flags)> {
        let lost = self.held_parts().filter(|(part, _)| lost_parts.contains(&part.name));
        let lost: BTreeSet<usize> = lost.flat_map(|(_, tie)| tie.collision.clone()).collect();
        let own = self.own_collision().iter().enumerate().filter(|_| self.attached_to.is_none());
        let own = own.filter(move |(index, _)| !lost.contains(index)).map(move |(_, shape)| (shape, flags));
        let attached = self
            .attached_parts()
            .flat_map(move |part| part.collision.iter().map(move |shape| (shape, flags_of(&part.properties, flags))));
        own.chain(attached).map(move |(it, flags)| {
            (ShapeDesc { mesh: it.mesh, placement: self.relative(it.transform), fit: it.fit, purpose }, flags)
        })
    }

    /// Whether at `scale` it is a speck that stands for nothing at all.
    pub(crate) fn has_vanished_at(&self, scale: Vec3) -> bool {
        let lineage = std::iter::successors(Some(&**self), |it| Some(&self.level().objects[it.parent?]));
        let growth = |it: &Object| it.clips.iter().map(|clip| clip.largest_scale()).fold(Vec3::ONE, Vec3::max);
        (scale / lineage.map(growth).product::<Vec3>()).max_element() < LEAST_SOLID_SHARE
    }

    /// The shapes of its collision.
    pub(crate) fn solids(&self, purpose: Use, flags: Flags, altered: &Alteration) -> Vec<Solid> {
        let solid = |(desc, flags)| Some(Solid { shape: self.shape(desc, altered.scale)?, flags });
        self.collision(purpose, flags, &altered.lost_parts).filter_map(solid).collect()
    }

    /// The shapes of its meshes, whether or not they were loaded as solid.
    pub(crate) fn mesh_shapes(&self, purpose: Use, scale: Vec3) -> Vec<SharedShape> {
        let desc = |part: &Part| ShapeDesc {
            mesh: part.mesh,
            placement: self.relative(part.transform),
            fit: Fit::Exact,
            purpose,
        };
        self.meshes().iter().filter_map(|part| self.shape(desc(part), scale)).collect()
    }

    /// A scale is soon another, so its shape is not kept.
    fn shape(&self, desc: ShapeDesc, scale: Vec3) -> Option<SharedShape> {
        let (mut shapes, meshes) = (self.assets.shapes(), &self.level().meshes);
        if scale == Vec3::ONE {
            return shapes.get(meshes, desc);
        }
        shapes.build(meshes, ShapeDesc { placement: Affine3A::from_scale(scale) * desc.placement, ..desc })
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
