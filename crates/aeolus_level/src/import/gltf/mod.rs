//! glTF, GLB and VRM: the document and its buffers.

mod accessor;
mod checks;
mod clips;
mod compression;
mod instances;
mod lights;
mod material;
mod mesh;
mod nodes;
mod rig;
mod unread;

use super::{Failure, Imported, Rigging, Store, damaged};
use crate::base::{Problem, Properties, Value, cannot_read, decode_text};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use gltf::json::validation::Validate;

const FIRST_VERSION: &str = "this is glTF 1, which Aeolus does not read; export it again as glTF 2 or FBX";

pub(super) fn read(file: &str, bytes: &[u8], store: &mut Store, rigging: Rigging) -> Result<Imported, Failure> {
    let (json, mut binary) = if bytes.starts_with(b"glTF") {
        if bytes.starts_with(b"glTF\x01\0\0\0") {
            return Err(FIRST_VERSION.to_owned());
        }
        // The crate trusts the length in the header.
        let length = bytes.get(8..12).and_then(|field| field.try_into().ok()).map_or(0, u32::from_le_bytes) as usize;
        if !(20..=bytes.len()).contains(&length) {
            return Err(damaged("GLB", format_args!("it holds {} of {length} bytes", bytes.len())));
        }
        let glb = gltf::Glb::from_slice(bytes).map_err(|error| damaged("GLB", error))?;
        (glb.json, glb.bin)
    } else {
        (bytes.into(), None)
    };
    let document = parse(&decode_text(&json))?;
    checks::check(&document)?;
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        _ if compression::is_fallback(&buffer) => Ok(Vec::new()),
        gltf::buffer::Source::Bin if buffer.index() > 0 && binary.is_none() => Ok(Vec::new()),
        gltf::buffer::Source::Bin => {
            binary.take().map(Into::into).ok_or_else(|| damaged("GLB", "its binary part is missing"))
        }
        gltf::buffer::Source::Uri(uri) => {
            data_uri(uri).unwrap_or_else(|| read_buffer_file(file, uri, buffer.length(), store))
        }
    });
    let mut buffers = buffers.collect::<Result<Vec<Vec<u8>>, _>>()?;
    let document = compression::unpack(document, &mut buffers)?;
    store.report_progress(0.3);
    let is_bare_skeleton = document.meshes().len() == 0 && document.skins().len() > 0;
    let is_rigged = rigging.is_wanted(is_bare_skeleton || document.nodes().any(|node| node.skin().is_some()));
    store.problems.extend(unread::warnings(&document, is_rigged).into_iter().map(|it| Problem::warning(file, it)));
    nodes::read(file, &document, &buffers, store, is_rigged)
}

fn parse(json: &str) -> Result<gltf::Document, Failure> {
    let json = json.trim_end_matches('\0');
    let second_try = |error| normalized(json).and_then(|json| gltf::json::Root::from_str(&json).ok()).ok_or(error);
    let explain = |error| if is_first_version(json) { FIRST_VERSION.to_owned() } else { damaged("glTF", error) };
    let mut root = gltf::json::Root::from_str(json).or_else(second_try).map_err(explain)?;
    unread::check_required(&root.extensions_required)?;
    root.extensions_used.append(&mut root.extensions_required);
    // The crate's own check panics on this one.
    let attributes =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    if attributes.into_iter().any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(damaged("glTF", "a mesh uses an accessor that is not there"));
    }
    let mut fault = None;
    root.validate(&root, gltf::json::Path::new, &mut |path, error| {
        let path = path();
        // Bounds are worked out from the vertices, and the format asks for neither of the other two.
        let (text, is_missing) = (path.as_str(), error == gltf::json::validation::Error::Missing);
        let is_optional =
            (text.starts_with("accessors") && text.ends_with("].bufferView")) || text.ends_with("[\"POSITION\"]");
        if fault.is_none() && !(text.ends_with(".min") || text.ends_with(".max") || (is_missing && is_optional)) {
            fault = Some(damaged("glTF", format_args!("{path}: {}", error.to_string().to_lowercase())));
        }
    });
    fault.map_or_else(|| Ok(gltf::Document::from_json_without_validation(root)), Err)
}

fn is_first_version(json: &str) -> bool {
    let root: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
    root["asset"]["version"].to_string().trim_start_matches('"').starts_with('1')
}

/// The crate insists on a scene's nodes and a channel's node, which the format leaves optional,
/// and on `3` where the format also allows `3.0`.
fn normalized(json: &str) -> Option<String> {
    use serde_json::Value as Json;
    fn drop_zero_fractions(json: &mut Json) {
        match json {
            Json::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
            Json::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
            _ if let Some(whole) = json.as_f64().filter(|it| *it == f64::from(*it as u32)) => {
                *json = Json::from(whole as u32);
            }
            _ => {}
        }
    }
    fn items<'a>(parent: &'a mut Json, name: &str) -> Option<&'a mut Vec<Json>> {
        parent.get_mut(name)?.as_array_mut()
    }
    let mut root: Json = serde_json::from_str(json).ok()?;
    drop_zero_fractions(&mut root);
    for scene in items(&mut root, "scenes").into_iter().flatten().filter_map(Json::as_object_mut) {
        scene.entry("nodes").or_insert(Json::Array(Vec::new()));
    }
    for channels in items(&mut root, "animations").into_iter().flatten().filter_map(|it| items(it, "channels")) {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
    Some(root.to_string())
}

/// The custom properties of a node, a material or the like.
fn properties_in(extras: &gltf::json::Extras) -> Properties {
    let json = extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
    let mut properties = Properties::default();
    if let Some(Value::Table(fields)) = json.as_ref().and_then(Value::from_json) {
        for (name, value) in fields {
            properties.set(&name, value);
        }
    }
    properties
}

/// The contents of a `data:` URI, or `None` for any other kind.
fn data_uri(uri: &str) -> Option<Result<Vec<u8>, Failure>> {
    let (_, encoded) = uri.strip_prefix("data:")?.split_once(',')?;
    Some(STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')).map_err(|error| damaged("glTF", error)))
}

fn read_buffer_file(file: &str, uri: &str, length: usize, store: &mut Store) -> Result<Vec<u8>, Failure> {
    let missing = || format!("its data file `{uri}` is missing; put it beside this file, or export as .glb");
    let path = store.find_file(file, uri).ok_or_else(missing)?;
    let what = format!("its data file `{path}`");
    let bytes = store.read(&path).map_err(|error| cannot_read(&what, &error, "check its permissions"))?;
    if bytes.len() < length {
        return Err(format!("{what} is cut off, at {} of {length} bytes; export or copy it again", bytes.len()));
    }
    Ok(bytes)
}
