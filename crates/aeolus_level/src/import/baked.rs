//! An import as a pack keeps it, so that its file need not be parsed again.

use super::{DEEPEST_NODE, Imported, Node, Rigging, Store};
use crate::base::{Problem, Properties, Value};
use crate::files::Pack;
use crate::model::{Light, Material, Mesh, Part, ShapeKeys, Skin, Wrap};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;

/// As deep as a glTF file's JSON can be.
const DEEPEST_VALUE: usize = 128;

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
    /// Whether an importer could have made it. A checksum only shows that nobody changed the pack by accident.
    fn is_valid(&self, store: &Store) -> bool {
        let (Imported { nodes, rig }, textures) = (&self.imported, store.textures.len() + self.reads.images.len());
        let is_valid_part = |part: &Part| {
            let mesh = part.mesh.checked_sub(store.meshes.len()).and_then(|index| self.meshes.get(index));
            let joints = rig.as_ref().map_or(0, |rig| rig.joints.len());
            let has_joints = |skin: &Skin| {
                !skin.joints.is_empty()
                    && skin.joints.len() == skin.inverse_binds.len()
                    && skin.joints.iter().all(|&it| it < joints)
            };
            mesh.is_some_and(|mesh| mesh.sections.len() == part.materials.len())
                && part.materials.iter().all(|&index| index < store.materials.len() + self.materials.len())
                && part.shape_keys.iter().all(ShapeKeys::is_valid)
                && part.skin.as_deref().is_none_or(has_joints)
        };
        let is_valid_node = |node: &Node| {
            node.part.iter().all(is_valid_part)
                && node.clips.iter().all(|clip| clip.is_valid(node.transform))
                && node.light.iter().all(Light::is_valid)
                && node.fov_degrees.is_none_or(f32::is_finite)
        };
        self.meshes.iter().all(Mesh::is_valid)
            && rig.iter().all(|rig| rig.joints.len() > nodes.len() && rig.is_valid())
            && is_shallow_tree(nodes)
            && nodes.iter().all(is_valid_node)
            && self.materials.iter().flat_map(|it| it.maps.values()).all(|map| map.texture < textures)
    }
}

fn is_shallow_tree(nodes: &[Node]) -> bool {
    let mut depths: Vec<u32> = Vec::with_capacity(nodes.len());
    nodes.iter().all(|node| {
        let depth = node.parent.map_or(Some(0), |parent| Some(depths.get(parent)? + 1));
        depths.extend(depth);
        depth.is_some_and(|depth| depth <= DEEPEST_NODE)
    })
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
        for material in baked.materials.into_owned() {
            store.add_material(material);
        }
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

/// A [`Value`] that says which kind it is, as postcard needs. What a list or a table holds comes after it and not
/// inside it, since postcard would follow any depth until the stack ran out.
#[derive(Serialize, Deserialize)]
enum Token {
    Bool(bool),
    Number(f64),
    Text(String),
    List(usize),
    Table(Vec<String>),
}

fn tokens_of(value: &Value) -> Vec<Token> {
    let (own, inside): (Token, Vec<&Value>) = match value {
        Value::Bool(flag) => (Token::Bool(*flag), Vec::new()),
        Value::Number(number) => (Token::Number(*number), Vec::new()),
        Value::Text(text) => (Token::Text(text.clone()), Vec::new()),
        Value::List(values) => (Token::List(values.len()), values.iter().collect()),
        Value::Table(table) => (Token::Table(table.keys().cloned().collect()), table.values().collect()),
    };
    [own].into_iter().chain(inside.into_iter().flat_map(tokens_of)).collect()
}

fn next_value(tokens: &mut impl Iterator<Item = Token>, depth: usize) -> Option<Value> {
    let token = tokens.next().filter(|_| depth < DEEPEST_VALUE)?;
    let mut next = || next_value(tokens, depth + 1);
    match token {
        Token::Bool(flag) => Some(Value::Bool(flag)),
        Token::Number(number) => Some(Value::Number(number)),
        Token::Text(text) => Some(Value::Text(text)),
        Token::List(length) => (0..length).map(|_| next()).collect::<Option<_>>().map(Value::List),
        Token::Table(names) => {
            names.into_iter().map(|name| Some((name, next()?))).collect::<Option<_>>().map(Value::Table)
        }
    }
}

/// Each property is its name, its value, and what was typed if that differs.
pub(super) fn write_properties<S: Serializer>(properties: &Properties, out: S) -> Result<S::Ok, S::Error> {
    let typed = |name, value| properties.as_written(name).filter(|typed| *typed != value).map(tokens_of);
    let entries = properties.iter().map(|(name, value)| (name, tokens_of(value), typed(name, value)));
    entries.collect::<Vec<_>>().serialize(out)
}

pub(super) fn read_properties<'a, D: Deserializer<'a>>(from: D) -> Result<Properties, D::Error> {
    let value_of = |tokens: Vec<Token>| {
        next_value(&mut tokens.into_iter(), 0).ok_or_else(|| serde::de::Error::custom("a value is cut off or too deep"))
    };
    let mut properties = Properties::default();
    for (name, value, typed) in Vec::<(String, Vec<Token>, Option<Vec<Token>>)>::deserialize(from)? {
        properties.set_guess(&name, value_of(value)?, typed.map(value_of).transpose()?, None);
    }
    Ok(properties)
}
