//! `NAME.material.xml`: a designer's changes to the materials of one object, or of a whole file.

use crate::base::{Problem, Properties, color_to_hex, fold};
use crate::files::{Element, Source, built_in, check_is_inside, follow_path, resource_name, stem, write_new, xml};
use crate::import::Store;
use crate::import::material_settings::{apply, split_emissive};
use crate::model::{MapKind, Material, Object};
use crate::schema::{self, Place, Unknown};
use std::collections::{BTreeMap, BTreeSet};

/// A level with more names than this gets one file for each export only, and not thousands.
const MOST_OBJECT_FILES: usize = 200;

/// The changes to one material, or to all if it has no name.
struct Edit {
    material: Option<String>,
    properties: Properties,
    file: String,
}

/// A file that does not exist yet, and the imported materials that it would list.
struct Missing {
    stem: String,
    is_for_object: bool,
    materials: BTreeSet<usize>,
}

#[derive(Default)]
pub(super) struct MaterialFiles {
    /// By folded stem.
    edits: BTreeMap<String, Vec<Edit>>,
    missing: BTreeMap<String, Missing>,
    /// The material that results from laying a file over another.
    edited: BTreeMap<(String, usize), usize>,
}

impl MaterialFiles {
    /// Lays over a mesh's materials the file of its export, and then its own. An instance of a
    /// resource gets the file of its id, so that variants of one model can differ.
    pub fn apply_to(&mut self, object: &mut Object, is_in_resource: bool, store: &mut Store) {
        if !object.kind.is_seen() || object.parts.is_empty() || object.file.starts_with(built_in::FOLDER) {
            return;
        }
        let has_file = |name: &&str| store.catalog.find(&format!("{name}.material"), &["xml"]).is_some();
        let export =
            (Some(stem(&object.file)).filter(has_file).unwrap_or(resource_name(&object.file)).to_owned(), false);
        let stems = match &object.id {
            Some(id) if object.properties.text("model").is_some() => vec![(id.clone(), true)],
            Some(_) => Vec::new(),
            None if is_in_resource => vec![export],
            None => vec![export, (object.clean_name.clone(), true)],
        };
        for (name, is_for_object) in stems {
            let stem = safe_stem(&name);
            for material in object.parts.iter_mut().flat_map(|part| &mut part.materials) {
                *material = self.edited_material(&stem, is_for_object, *material, store);
            }
        }
    }

    fn edited_material(&mut self, stem: &str, is_for_object: bool, index: usize, store: &mut Store) -> usize {
        let key = fold(stem);
        let Some(file) = store.catalog.find(&format!("{stem}.material"), &["xml"]) else {
            let new = || Missing { stem: stem.to_owned(), is_for_object, materials: BTreeSet::new() };
            self.missing.entry(key).or_insert_with(new).materials.insert(index);
            return index;
        };
        let edits = self.edits.entry(key.clone()).or_insert_with(|| read(file, store));
        *self.edited.entry((key, index)).or_insert_with(|| {
            let mut material = store.materials[index].clone();
            let name = fold(&material.name);
            for edit in edits.iter().filter(|edit| edit.material.as_ref().is_none_or(|wanted| *wanted == name)) {
                apply(&edit.file, &edit.properties, &mut material, store);
            }
            if material == store.materials[index] { index } else { store.add_material(material) }
        })
    }

    /// Writes the missing files under `resources/materials`, never over anything, and not at all in
    /// a folder that is marked read-only.
    pub fn write_missing(&self, store: &mut Store) {
        let Some(root) = store.source.folder() else { return };
        let resources = follow_path(store.source, "", "resources").unwrap_or("resources".to_owned());
        let folder = root.join(&resources).join("materials");
        let nearest_existing = folder.ancestors().find_map(|folder| folder.metadata().ok());
        if nearest_existing.is_none_or(|metadata| metadata.permissions().readonly()) {
            return;
        }
        let has_room_for_objects = self.missing.len() + self.edits.len() <= MOST_OBJECT_FILES;
        let mut wanted = self.missing.values().filter(|missing| has_room_for_objects || !missing.is_for_object);
        let written = wanted.try_for_each(|missing| {
            check_is_inside(root, &folder)?;
            write_new(&folder.join(format!("{}.material.xml", missing.stem)), template(missing, store).as_bytes())
        });
        if let Err(error) = written {
            let message =
                format!("material files could not be written ({error}); make the folder writable to get them");
            store.problems.add(Problem::warning(format!("{resources}/materials"), message));
        }
    }
}

/// A name that every system allows for a file.
fn safe_stem(name: &str) -> String {
    let is_allowed = |c: char| !c.is_control() && !r#"<>:"/\|?*"#.contains(c);
    let stem: String = name.chars().take(50).map(|c| if is_allowed(c) { c } else { '_' }).collect();
    let stem = stem.trim_start_matches(['.', '~', '#', ' ']).trim_end();
    let device =
        stem.split('.').next().unwrap_or("").trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    if matches!(&*device, "" | "con" | "prn" | "aux" | "nul" | "com" | "lpt") {
        format!("_{stem}")
    } else {
        stem.to_owned()
    }
}

fn read(file: &str, store: &mut Store) -> Vec<Edit> {
    let elements = match store.source.read(file) {
        Ok(bytes) => xml::parse(file, &bytes, &mut store.problems),
        Err(error) => {
            store.problems.add(Problem::unreadable(file, &error));
            Vec::new()
        }
    };
    let mut entries: Vec<Element> = Vec::new();
    for element in elements {
        let version = element.attribute("version").and_then(|version| version.parse::<f32>().ok());
        if version.is_some_and(|version| version > xml::FORMAT_VERSION) {
            let message = "the file is for a newer version of Aeolus, and is not used; update Aeolus";
            store.problems.add(element.warning(message));
        } else if element.tag == "materials" {
            entries.extend(element.children);
        } else {
            entries.push(element);
        }
    }
    let edit = |entry: Element| {
        // A setting outside any `<material>` is for all of them.
        let entry = if entry.tag == "material" { entry } else { Element::wrapping(vec![entry], file) };
        let (schemas, place) = ([schema::MATERIAL, schema::SURFACE], Place { file, object: None });
        let properties = schema::check(&entry.properties(), &schemas, Unknown::Report, place, &mut store.problems);
        Edit { material: entry.name().map(fold), properties, file: file.to_owned() }
    };
    entries.into_iter().map(edit).collect()
}

/// Every value is a comment, so that a later export still shows until the designer takes one over.
fn template(missing: &Missing, store: &Store) -> String {
    let mut text = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <!-- The values below came from the export. To change one, remove the comment marks round it. -->\n\
         <materials version=\"1\">\n",
    );
    let by_name: BTreeMap<String, &Material> =
        missing.materials.iter().map(|&index| (fold(&store.materials[index].name), &store.materials[index])).collect();
    for material in by_name.into_values() {
        let texture =
            |kind| material.map(kind).map_or("none".to_owned(), |map| xml::escape(&store.textures[map.texture].name));
        let is_nearest = material.map(MapKind::Color).is_some_and(|map| map.is_nearest);
        let (glow, strength) = split_emissive(material.emissive);
        let rounded = |value: f32| ((value * 1000.0).round() / 1000.0).to_string();
        text += &format!("  <material Name=\"{}\">\n", xml::escape(&material.name));
        for (name, value) in [
            ("color", color_to_hex(material.color)),
            ("texture", texture(MapKind::Color)),
            ("normal_texture", texture(MapKind::Normal)),
            ("tiling", "1".to_owned()),
            ("filter", if is_nearest { "nearest" } else { "linear" }.to_owned()),
            ("vertex_colors", material.has_vertex_colors.to_string()),
            ("roughness", rounded(material.roughness)),
            ("metallic", rounded(material.metallic)),
            ("opacity", rounded(material.opacity)),
            ("transmission", rounded(material.transmission)),
            ("emissive", color_to_hex(glow)),
            ("emissive_strength", rounded(strength)),
            ("unlit", material.unlit.to_string()),
        ] {
            text += &format!("    <!-- <{name}>{value}</{name}> -->\n");
        }
        text += "  </material>\n";
    }
    text + "</materials>\n"
}
