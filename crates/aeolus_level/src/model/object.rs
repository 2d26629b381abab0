//! One node of a level, and what it is made of.

use super::{Clip, Light, Rig, ShapeKeys, Skin};
use crate::base::{Fit, Kind, Problem, Properties, fold};
use glam::{Affine3A, Quat, Vec3};
use std::ops::Range;
use std::sync::Arc;

/// One node of a level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Object {
    /// As exported.
    pub name: String,
    /// The name without what editors add, such as `.001` or a namespace.
    pub clean_name: String,
    /// The file that it came from.
    pub file: String,
    /// What it is.
    pub kind: Kind,
    /// Which of the program's own kinds it is, if it is [`Kind::Custom`].
    pub custom_kind: Option<String>,
    /// The `Id` of `Kind_Id_n`.
    pub id: Option<String>,
    /// The `n` of `Kind_Id_n` and then the number in `.001`, each 0 if missing: its place in a rail.
    pub order: (u32, u32),
    /// The index of its parent.
    pub parent: Option<usize>,
    /// Its own axes: +Z is the way it faces and +Y its top.
    pub transform: Affine3A,
    /// Its meshes, which are drawn if its kind is seen.
    pub parts: Vec<Part>,
    /// What is solid about it.
    pub collision: Vec<Collision>,
    /// How it moves.
    pub body: BodyKind,
    /// Its mass, if it is a dynamic body of its own.
    pub mass_kg: Option<f32>,
    /// The index of the dynamic object that it is a part of.
    pub attached_to: Option<usize>,
    /// From its definition and, over those, from the editor.
    pub properties: Properties,
    /// Its light.
    pub light: Option<Light>,
    /// The vertical field of view of a real camera.
    pub fov_degrees: Option<f32>,
    /// The points of its curve or polyline.
    pub curve: Vec<Vec3>,
    /// Its keyframes, its own clip first.
    pub clips: Vec<Clip>,
    /// The skeleton of its resource, in its own axes.
    pub rig: Option<Arc<Rig>>,
    /// That of the hero who stands in for it, if it has `clips` for him.
    pub stand_in_rig: Option<Arc<Rig>>,
    /// The name of the script that it runs, if the game has one of that name.
    pub script: Option<String>,
    /// Whether its resource is missing, so that a placeholder is shown.
    pub is_placeholder: bool,
    /// If it is a part of a resource, such as a chest's lid.
    pub part_of: Option<PartOf>,
    /// The index of the part that it hangs from in its resource's file, and follows once that moves.
    pub rides: Option<usize>,
    /// The joint that it is drawn on, in the skeleton of the nearest ancestor that has one.
    pub joint: Option<usize>,
}

/// What ties a part to the instance of its resource.
///
/// Most parts are never touched. So the whole keeps their meshes, and is drawn, hit and measured as one thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartOf {
    /// The index of the instance.
    pub whole: usize,
    /// Which of that one's [`parts`](Object::parts) are its own.
    pub meshes: Range<usize>,
    /// Which of that one's [`collision`](Object::collision) is its own.
    pub collision: Range<usize>,
    /// Whether it has been given those, and is an object like any other.
    pub is_apart: bool,
    /// Whether something else in the level has its name, so that only its whole finds it by that.
    pub(crate) is_shadowed: bool,
}

/// A mesh, placed.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// The index of the mesh.
    pub mesh: usize,
    /// From the mesh's space to the world. It may mirror and shear.
    pub transform: Affine3A,
    /// The index of the material of each of the mesh's sections.
    pub materials: Vec<usize>,
    /// How it follows its object's [`rig`](Object::rig).
    pub skin: Option<Arc<Skin>>,
    /// What the clips of its file do to its blend shapes.
    pub shape_keys: Arc<[ShapeKeys]>,
}

impl Part {
    /// Whether several joints bend it, so that it follows no single one.
    pub fn is_bent(&self) -> bool {
        self.skin.as_ref().is_some_and(|skin| skin.joints.len() > 1)
    }
}

/// A mesh, placed, as something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The index of the mesh.
    pub mesh: usize,
    /// From the mesh's space to the world.
    pub transform: Affine3A,
    /// The shape to make of it.
    pub fit: Fit,
}

/// How an object moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BodyKind {
    /// It is not solid.
    #[default]
    None,
    /// It stays put.
    Static,
    /// Forces move it.
    Dynamic,
    /// The game moves it.
    Kinematic,
}

pub(crate) fn rotation_of(transform: Affine3A) -> Quat {
    let forward = Vec3::from(transform.z_axis).normalize_or(Vec3::Z);
    let right = Vec3::from(transform.y_axis).cross(forward).normalize_or(forward.any_orthonormal_vector());
    Quat::from_mat3(&glam::Mat3::from_cols(right, forward.cross(right), forward)).normalize()
}

/// The lengths of its axes.
pub(crate) fn scale_of(transform: Affine3A) -> Vec3 {
    Vec3::new(transform.x_axis.length(), transform.y_axis.length(), transform.z_axis.length())
}

impl Object {
    /// Whether it is a character with neither meshes nor bones, for whom the default hero stands in.
    pub fn needs_hero(&self) -> bool {
        self.kind == Kind::Character && self.parts.is_empty() && self.rig.is_none()
    }

    /// Whether a clip changes the blend shapes of its meshes.
    pub fn has_shape_keys(&self) -> bool {
        self.parts.iter().any(|part| !part.shape_keys.is_empty())
    }

    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.transform.translation.into()
    }

    /// The way it faces, as a unit vector.
    pub fn facing(&self) -> Vec3 {
        self.transform.z_axis.normalize_or(glam::Vec3A::Z).into()
    }

    /// Its turn, with any scale, mirroring and shear left out.
    pub fn rotation(&self) -> Quat {
        rotation_of(self.transform)
    }

    /// What it can be called, [folded](crate::fold): its name as exported, that name without what
    /// editors add, and its id.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let is_shadowed = self.part_of.as_ref().is_some_and(|part| part.is_shadowed);
        let names = [&self.name, &self.clean_name].into_iter().chain(&self.id);
        names.take(if is_shadowed { 1 } else { usize::MAX }).map(|name| fold(name))
    }

    /// Its tie to its whole, if that holds its meshes.
    pub fn held_by_whole(&self) -> Option<&PartOf> {
        self.part_of.as_ref().filter(|part| !part.is_apart)
    }

    /// How well `name` fits it as a part: 0 for its own name, and 1 for the end of that, as `lid` is of `chest_lid`.
    pub fn part_misfit(&self, name: &str) -> Option<u8> {
        let (name, own) = (fold(name), fold(&self.clean_name));
        let is_its_end = own.strip_suffix(&name).is_some_and(|start| start.ends_with(['_', '-', ' ', '.']));
        if own == name || fold(&self.name) == name { Some(0) } else { is_its_end.then_some(1) }
    }

    /// Whether it is a door or a chest of which only some parts move.
    pub fn has_moving_parts(&self) -> bool {
        self.properties.get(Self::MOVING_PARTS).is_some()
    }

    /// The property that lists those for its script.
    pub(crate) const MOVING_PARTS: &str = "moving_parts";

    /// Moves it with all that it is made of, but not its children.
    pub(crate) fn shift(&mut self, by: Affine3A) {
        self.transform = by * self.transform;
        self.shift_shapes(by);
    }

    pub(crate) fn shift_shapes(&mut self, by: Affine3A) {
        self.parts.iter_mut().for_each(|part| part.transform = by * part.transform);
        self.collision.iter_mut().for_each(|shape| shape.transform = by * shape.transform);
        self.curve.iter_mut().for_each(|point| *point = by.transform_point3(*point));
    }

    /// Whether `name` is one of its [`names`](Self::names), in any letter case.
    pub fn answers_to(&self, name: &str) -> bool {
        let name = fold(name);
        self.names().any(|own| own == name)
    }

    /// The index of its clip of this name, in any letter case.
    pub fn clip(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| fold(&clip.name) == fold(name))
    }

    /// The names of the objects whose clips it plays, if it is a trigger.
    pub fn plays(&self) -> impl Iterator<Item = &str> {
        let names = self.properties.text("play").filter(|_| self.kind == Kind::Trigger).unwrap_or("");
        names.split(',').map(str::trim).filter(|name| !name.is_empty())
    }

    /// The axis about which it spins under a helicopter, in that one's axes, if it is a mesh whose name says `rotor`.
    pub fn rotor_axis(&self) -> Option<Vec3> {
        let name = (self.kind == Kind::Mesh).then(|| fold(&self.clean_name))?;
        name.contains("rotor").then(|| if name.contains("tail") { Vec3::X } else { Vec3::Y })
    }

    pub(crate) fn warning(&self, message: impl Into<String>) -> Problem {
        Problem::warning(&self.file, message).on_object(&self.name)
    }

    /// A warning about one of its properties, at the line of the game's own XML that set it if there is one.
    pub(crate) fn warning_on(&self, property: &str, message: String) -> Problem {
        match self.properties.origin(property).filter(|origin| !origin.is_built_in()) {
            Some(origin) => origin.warning(message),
            None => self.warning(message),
        }
    }

    /// Whether it has this kind and, in any letter case, this id.
    pub fn is(&self, kind: Kind, id: &str) -> bool {
        self.kind == kind && self.id.as_deref().is_some_and(|own| fold(own) == fold(id))
    }
}
