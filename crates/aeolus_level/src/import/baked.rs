//! An import as a pack keeps it, so that its file need not be parsed again.

use super::{Imported, Node, Rigging, Store};
use crate::base::{Problem, Properties, Value};
use crate::files::Pack;
use crate::model::{Clip, Material, Mesh, Part, Skin, Wrap};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;

/// What an import read, beside its own file.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Reads {
    pub files: Vec<String>,
    /// Each image that it added to the store.
    pub images: Vec<Image>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Image {
    pub key: String,
    pub file: String,
    pub name: String,
    pub wrap: [Wrap; 2],
    /// Unless it is the whole of `file`.
    pub bytes: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Baked<'a> {
    imported: Imported,
    meshes: Cow<'a, [Mesh]>,
    materials: Cow<'a, [Material]>,
    reads: Reads,
    problems: Vec<Problem>,
}

impl Baked<'_> {
    /// Whether every index leads somewhere. A checksum only shows that nobody changed the pack by accident.
    fn is_valid(&self, store: &Store) -> bool {
        let (Imported { nodes, rig }, textures) = (&self.imported, store.textures.len() + self.reads.images.len());
        let is_valid_part = |part: &Part| {
            let mesh = part.mesh.checked_sub(store.meshes.len()).and_then(|index| self.meshes.get(index));
            let joints = rig.as_ref().map_or(0, |rig| rig.joints.len());
            let has_joints = |skin: &Skin| {
                skin.joints.len() == skin.inverse_binds.len() && skin.joints.iter().all(|&it| it < joints)
            };
            mesh.is_some_and(|mesh| mesh.sections.len() == part.materials.len() && super::is_near(mesh, part.transform))
                && part.materials.iter().all(|&index| index < store.materials.len() + self.materials.len())
                && part.skin.as_deref().is_none_or(has_joints)
        };
        let is_valid_node = |(index, node): (usize, &Node)| {
            node.parent.is_none_or(|parent| parent < index)
                && super::is_placed_near(node)
                && node.part.iter().all(is_valid_part)
                && node.clips.iter().all(Clip::is_valid)
        };
        let maps = |it: &Material| [it.texture, it.normal_texture, it.emissive_texture, it.metal_rough_texture];
        self.meshes.iter().all(Mesh::is_valid)
            && rig.iter().all(|rig| rig.joints.len() > nodes.len() && rig.is_valid())
            && nodes.iter().enumerate().all(is_valid_node)
            && self.materials.iter().flat_map(maps).flatten().all(|index| index < textures)
    }
}

/// Imports `file` by `parse`, or takes what the pack has of it.
pub(super) fn import_or_reuse(
    pack: &Pack,
    file: &str,
    store: &mut Store,
    rigging: Rigging,
    parse: impl FnOnce(&mut Store) -> Result<Imported, Problem>,
) -> Result<Imported, Problem> {
    // Its indices hold only in a store that is as full as this one.
    let (meshes, materials) = (store.meshes.len(), store.materials.len());
    let name = format!("import {} {meshes} {materials} {} {file}", rigging as u8, store.textures.len());
    if let Some(baked) = pack.baked::<Baked>(&name).filter(|baked| baked.is_valid(store)) {
        baked.reads.files.iter().map(|path| &**path).chain([file]).for_each(|path| store.source.note_read(path));
        for image in baked.reads.images {
            store.add_baked_image(image);
        }
        store.problems.extend(baked.problems);
        store.meshes.extend(baked.meshes.into_owned());
        store.materials.extend(baked.materials.into_owned());
        return Ok(baked.imported);
    }
    if !pack.is_baking() {
        return parse(store);
    }
    let earlier = std::mem::take(&mut store.problems);
    store.reads = Some(Reads::default());
    let imported = parse(store);
    let reads = store.reads.take().unwrap_or_default();
    let problems = std::mem::replace(&mut store.problems, earlier).into_vec();
    store.problems.extend(problems.clone());
    let (meshes, materials) = (store.meshes[meshes..].into(), store.materials[materials..].into());
    let baked = Baked { imported: imported?, meshes, materials, reads, problems };
    pack.bake(name, &baked);
    Ok(baked.imported)
}

/// A [`Value`] that says which kind it is, as postcard needs.
#[derive(Serialize, Deserialize)]
enum Tagged {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Tagged>),
    Table(Vec<(String, Tagged)>),
}

impl Tagged {
    fn of(value: &Value) -> Self {
        match value {
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(text.clone()),
            Value::List(values) => Self::List(values.iter().map(Self::of).collect()),
            Value::Table(table) => Self::Table(table.iter().map(|(name, it)| (name.clone(), Self::of(it))).collect()),
        }
    }

    fn value(self) -> Value {
        match self {
            Self::Bool(flag) => Value::Bool(flag),
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text),
            Self::List(values) => Value::List(values.into_iter().map(Self::value).collect()),
            Self::Table(table) => Value::Table(table.into_iter().map(|(name, it)| (name, it.value())).collect()),
        }
    }
}

pub(super) fn write_properties<S: Serializer>(properties: &Properties, out: S) -> Result<S::Ok, S::Error> {
    let typed = |name, value| properties.as_written(name).filter(|typed| *typed != value).map(Tagged::of);
    let entries = properties.iter().map(|(name, value)| (name, Tagged::of(value), typed(name, value)));
    entries.collect::<Vec<_>>().serialize(out)
}

pub(super) fn read_properties<'a, D: Deserializer<'a>>(from: D) -> Result<Properties, D::Error> {
    let mut properties = Properties::default();
    for (name, value, typed) in Vec::<(String, Tagged, Option<Tagged>)>::deserialize(from)? {
        properties.set_guess(&name, value.value(), typed.map(Tagged::value), None);
    }
    Ok(properties)
}
