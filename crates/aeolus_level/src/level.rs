//! A loaded level, as plain data. Everything is in world space: metres, +Y up, right-handed.

use crate::library::Library;
use crate::{Action, CameraPlan, Clip, Environment, Kind, Material, Mesh, Problem, Properties, ScriptFile, Texture};
use glam::{Affine3A, BVec3, Quat, Vec3};

/// A loaded level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// The stem of its file, or its name in XML.
    pub name: String,
    /// The game's title, or else the level's name.
    pub title: String,
    /// That of its game.
    pub identity: crate::GameIdentity,
    /// The mesh files that it is made of, resources aside.
    pub files: Vec<String>,
    /// In the order of the files, parents before their children.
    pub objects: Vec<Object>,
    /// Shared by every part that shows them.
    pub meshes: Vec<Mesh>,
    /// Shared by every part that uses them.
    pub materials: Vec<Material>,
    /// Shared by every material that uses them.
    pub textures: Vec<Texture>,
    /// Sky, fog and exposure.
    pub environment: Environment,
    /// Whether only meshes whose `cover` is on are cover, and not all but those whose `cover` is off.
    pub needs_cover_marked: bool,
    /// Stands in for `Character_Player` if the level has none.
    pub default_player: Object,
    /// `MainCamera`, whether or not the level has one, and then the other cameras.
    pub cameras: Vec<CameraPlan>,
    /// Inversion, sensitivity and stick feel.
    pub controls: Properties,
    /// The built-in actions, as the game binds them.
    pub bindings: Vec<Action>,
    /// The buttons that the game defines.
    pub actions: Vec<Action>,
    /// The built-in weapons and the game's own.
    pub weapons: Vec<std::sync::Arc<crate::Weapon>>,
    /// How its menus and readouts look.
    pub theme: crate::Theme,
    /// The name of the sound that it starts with as its music.
    pub music: Option<String>,
    /// Every script and module that it can use.
    pub scripts: Vec<ScriptFile>,
    /// A checksum of the files that it was loaded from, those that only change its look aside.
    pub fingerprint: u32,
    /// What is wrong with it.
    pub problems: Vec<Problem>,
    pub(crate) media: crate::media::Media,
    pub(crate) routes: std::collections::BTreeMap<String, Vec<Vec3>>,
    pub(crate) library: Option<std::sync::Arc<Library>>,
}

/// One node of a level.
#[derive(Clone, Debug)]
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
    pub rig: Option<std::sync::Arc<crate::Rig>>,
    /// The name of the script that it runs, if the game has one of that name.
    pub script: Option<String>,
    /// Whether its resource is missing, so that a placeholder is shown.
    pub is_placeholder: bool,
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
    pub skin: Option<std::sync::Arc<crate::Skin>>,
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

/// The shape that is made of a collision mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Fit {
    /// Its very triangles, or for a dynamic body a few convex pieces that follow them.
    Exact,
    /// Its convex hull.
    Hull,
    /// A ball.
    Sphere,
}

/// How an object moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BodyKind {
    /// It is not solid.
    None,
    /// It stays put.
    Static,
    /// Forces move it.
    Dynamic,
    /// The game moves it.
    Kinematic,
}

/// A light. It shines along its object's +Z.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Light {
    /// Its shape.
    pub kind: LightKind,
    /// In linear light.
    pub color: Vec3,
    /// As Blender's sun strength, where 3 is daylight. For a lamp, the same at a distance of 1 m.
    pub strength: f32,
}

/// The shape of a light.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum LightKind {
    /// Parallel rays.
    Sun,
    /// In all directions.
    Point,
    /// A cone. The angles are from its axis.
    Spot {
        /// Where it starts to fade.
        inner_radians: f32,
        /// Where it ends.
        outer_radians: f32,
    },
}

/// The lowest and the highest corner of a box.
pub type Bounds = [Vec3; 2];

fn bounds_of(points: impl Iterator<Item = Vec3>) -> Option<Bounds> {
    points.map(|point| [point; 2]).reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}

pub(crate) fn rotation_of(transform: Affine3A) -> Quat {
    let forward = Vec3::from(transform.z_axis).normalize_or(Vec3::Z);
    let right = Vec3::from(transform.y_axis).cross(forward).normalize_or(forward.any_orthonormal_vector());
    Quat::from_mat3(&glam::Mat3::from_cols(right, forward.cross(right), forward)).normalize()
}

impl Default for Object {
    fn default() -> Self {
        Self {
            name: String::new(),
            clean_name: String::new(),
            file: String::new(),
            kind: Kind::Locator,
            custom_kind: None,
            id: None,
            order: (0, 0),
            parent: None,
            transform: Affine3A::IDENTITY,
            parts: Vec::new(),
            collision: Vec::new(),
            body: BodyKind::None,
            mass_kg: None,
            attached_to: None,
            properties: Properties::default(),
            light: None,
            fov_degrees: None,
            curve: Vec::new(),
            clips: Vec::new(),
            rig: None,
            script: None,
            is_placeholder: false,
        }
    }
}

impl Object {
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
        [&self.name, &self.clean_name].into_iter().chain(&self.id).map(|name| crate::text::fold(name))
    }

    /// Whether `name` is one of its [`names`](Self::names), in any letter case.
    pub fn answers_to(&self, name: &str) -> bool {
        let name = crate::text::fold(name);
        self.names().any(|own| own == name)
    }

    /// The index of its clip of this name, in any letter case.
    pub fn clip(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| crate::text::fold(&clip.name) == crate::text::fold(name))
    }

    /// The names of the objects whose clips it plays, if it is a trigger.
    pub fn plays(&self) -> impl Iterator<Item = &str> {
        let names = self.properties.text("play").filter(|_| self.kind == Kind::Trigger).unwrap_or("");
        names.split(',').map(str::trim).filter(|name| !name.is_empty())
    }

    /// The axis about which it spins under a helicopter, in that one's axes, if it is a mesh whose name says `rotor`.
    pub fn rotor_axis(&self) -> Option<Vec3> {
        let name = (self.kind == Kind::Mesh).then(|| crate::text::fold(&self.clean_name))?;
        name.contains("rotor").then(|| if name.contains("tail") { Vec3::X } else { Vec3::Y })
    }

    /// A warning about one of its properties, at the line of the game's own XML that set it if there is one.
    pub(crate) fn warning_on(&self, property: &str, message: String) -> Problem {
        match self.properties.origin(property).filter(|origin| !origin.is_built_in()) {
            Some(origin) => origin.warning(message),
            None => Problem::warning(&self.file, message).on_object(&self.name),
        }
    }

    /// Whether it has this kind and, in any letter case, this id.
    pub fn is(&self, kind: Kind, id: &str) -> bool {
        self.kind == kind && self.id.as_deref().is_some_and(|own| crate::text::fold(own) == crate::text::fold(id))
    }
}

impl Level {
    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// The first object of this kind and id, in the order of their numbers.
    pub fn find(&self, kind: Kind, id: &str) -> Option<&Object> {
        self.objects.iter().filter(|object| object.is(kind, id)).min_by_key(|object| object.order)
    }

    /// The triangles of every instance of every seen mesh.
    pub fn triangle_count(&self) -> usize {
        let parts = self.objects.iter().filter(|object| object.kind.is_seen()).flat_map(|object| &object.parts);
        parts.map(|part| self.meshes[part.mesh].triangles.len()).sum()
    }

    /// The bounds of every seen mesh.
    pub fn bounds(&self) -> Option<Bounds> {
        let seen = self.objects.iter().filter(|object| object.kind.is_seen() && !object.parts.is_empty());
        bounds_of(seen.filter_map(|object| self.bounds_of(object)).flatten())
    }

    /// The bounds of an object's vertices, of its curve, or of its box if it is a locator volume.
    pub fn bounds_of(&self, object: &Object) -> Option<Bounds> {
        if object.parts.is_empty() && object.kind.is_volume() {
            let corner = |bits: u8| {
                Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), Vec3::ONE, Vec3::NEG_ONE)
            };
            return bounds_of((0..8).map(|bits| object.transform.transform_point3(corner(bits))));
        }
        let vertices = object
            .parts
            .iter()
            .flat_map(|part| self.meshes[part.mesh].positions.iter().map(|&at| part.transform.transform_point3(at)));
        bounds_of(vertices).or_else(|| bounds_of(object.curve.iter().copied()))
    }
}
