//! A loaded level, as plain data. Everything is in world space: metres, +Y up, right-handed.

use super::{
    Action, Environment, GameIdentity, LoadContext, Material, Media, Mesh, Object, Part, ScriptFile, Sky, Texture,
    Theme, Weapon,
};
use crate::base::{Kind, Problem, Properties};
use glam::{BVec3, Vec3};
use std::sync::Arc;

/// A loaded level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// The stem of its file, or its name in XML.
    pub name: String,
    /// The game's title, or else the level's name.
    pub title: String,
    /// That of its game.
    pub identity: GameIdentity,
    /// The mesh files that it is made of, resources aside.
    pub files: Vec<String>,
    /// In the order of the files, parents before their children.
    pub objects: Vec<Object>,
    /// Of its models and its files of clips.
    pub skeletons: Vec<super::Skeleton>,
    /// Shared by every part that shows them.
    pub meshes: Vec<Mesh>,
    /// Shared by every part that uses them.
    pub materials: Vec<Material>,
    /// Shared by every material that uses them.
    pub textures: Vec<Texture>,
    /// Sky, fog and exposure.
    pub environment: Environment,
    /// Its sky, if that is an image or one colour.
    pub sky: Option<Arc<Sky>>,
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
    /// Of its hand-to-hand fights.
    pub difficulty: super::Difficulty,
    /// How it is played by several.
    pub multiplayer: super::Multiplayer,
    /// The relay that its online games use, as it was written.
    pub relay: Option<String>,
    /// The built-in weapons and the game's own.
    pub weapons: Vec<Arc<Weapon>>,
    /// What its players can carry, by name.
    pub items: Vec<Arc<super::Item>>,
    /// How its menus and readouts look.
    pub theme: Theme,
    /// The name of the sound that it starts with as its music.
    pub music: Option<String>,
    /// Every script and module that it can use.
    pub scripts: Vec<ScriptFile>,
    /// A checksum of the files that it was loaded from, those that only change its look aside.
    pub fingerprint: u32,
    /// What is wrong with it.
    pub problems: Vec<Problem>,
    pub(crate) media: Media,
    pub(crate) routes: std::collections::BTreeMap<String, Vec<Vec3>>,
    pub(crate) context: Option<Arc<LoadContext>>,
}

/// The id of the camera that is live when no other is.
pub const MAIN_CAMERA: &str = "MainCamera";

/// One camera of a level. Numbers are indices of its objects.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CameraPlan {
    /// The `Id` of its name.
    pub id: String,
    /// Its locator, or else the start of its rail. Only the main camera may have neither.
    pub object: Option<usize>,
    /// Its settings, always with a `rig` that it has the parts for.
    pub properties: Properties,
    /// The points of its rail, in order.
    pub rail: Vec<RailStation>,
    /// The object with which its rail moves.
    pub rail_object: Option<usize>,
    /// The volumes in which it is a candidate.
    pub zones: Vec<usize>,
}

/// One point of a camera's rail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RailStation {
    /// Where it is.
    pub position: Vec3,
    /// The `fov` that is set there.
    pub fov_degrees: Option<f32>,
    /// The `distance` that is set there.
    pub distance_m: Option<f32>,
}

/// The lowest and the highest corner of a box.
pub type Bounds = [Vec3; 2];

fn bounds_of(points: impl Iterator<Item = Vec3>) -> Option<Bounds> {
    points.map(|point| [point; 2]).reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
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

    /// The indices of the players' characters or helicopters among its objects, in the order of their numbers.
    pub fn starts(&self, kind: Kind) -> Vec<usize> {
        let mut starts: Vec<usize> =
            (0..self.objects.len()).filter(|&it| self.objects[it].is(kind, "Player")).collect();
        starts.sort_by_key(|&it| self.objects[it].order);
        starts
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

    /// An object's meshes, also if it is a part whose whole holds them.
    pub fn meshes_of<'a>(&'a self, object: &'a Object) -> &'a [Part] {
        object.held_by_whole().map_or(&object.parts, |part| &self.objects[part.whole].parts[part.meshes.clone()])
    }

    /// The bounds of an object's vertices, of its curve, or of its box if it is a locator volume.
    pub fn bounds_of(&self, object: &Object) -> Option<Bounds> {
        if object.parts.is_empty() && object.kind.is_volume() {
            let corner = |bits: u8| {
                Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), Vec3::ONE, Vec3::NEG_ONE)
            };
            return bounds_of((0..8).map(|bits| object.transform.transform_point3(corner(bits))));
        }
        let vertices = self
            .meshes_of(object)
            .iter()
            .flat_map(|part| self.meshes[part.mesh].positions.iter().map(|&at| part.transform.transform_point3(at)));
        bounds_of(vertices).or_else(|| bounds_of(object.curve.iter().copied()))
    }
}
