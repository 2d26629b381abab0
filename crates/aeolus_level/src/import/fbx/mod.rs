//! FBX, read by ufbx: the scene, its axes and its nodes.

mod clips;
mod light;
mod material;
mod mesh;
pub(super) mod nurbs;
mod rig;
mod shapes;
mod smoothing;
mod unread;

use super::format::BINARY_FBX;
use super::{DEEPEST_NODE, Failure, Imported, Node, Rigging, Store, damaged, keep_shapes, reaim, too_deep};
use crate::base::{Problem, Properties, Value, decode_text, limits};
use crate::model::Part;
use glam::{Affine3A, Mat3, Vec3, Vec3A};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

/// Attributes that Maya, Arnold and 3ds Max mark as the user's own.
const EDITOR_PROPERTIES: &[&str] =
    &["currentUVSet", "MaxHandle", "mr displacement", "lockInfluenceWeights", "UDP3DSMAX"];

const MOST_GROWTH: usize = 200;
const LEAST_MEMORY_BYTES: usize = 256 << 20;

pub(super) fn read(file: &str, bytes: &[u8], store: &mut Store, rigging: Rigging) -> Result<Imported, Failure> {
    let text = (!bytes.starts_with(BINARY_FBX)).then(|| decode_text(bytes));
    if let Some(text) = &text {
        check_text_is_whole(text)?;
    }
    let scene = parse(text.as_ref().map_or(bytes, |text| text.as_bytes()), Syntax::Fbx, store)?;
    if scene.metadata.has_warning[ufbx::WarningType::DuplicateObjectId as usize] {
        let message = "two objects in it have one id, so some may be missing or misplaced; export it again";
        store.problems.add(Problem::warning(file, message));
    }
    let is_bare_skeleton = scene.meshes.is_empty() && !scene.bones.is_empty();
    let is_rigged = rigging.is_wanted(is_bare_skeleton || scene.meshes.iter().any(|mesh| rig::skin_of(mesh).is_some()));
    let (mut nodes, sources) = nodes(file, &scene, store, [Affine3A::IDENTITY, locator_axes(&scene)], is_rigged);
    store.problems.extend(unread::warnings(file, &scene, is_rigged));
    let rig = is_rigged.then(|| rig::import(&scene, &sources, &mut nodes)).transpose()?;
    Ok(Imported { nodes, rig })
}

/// ufbx takes an ASCII file that ends between two sections for a whole one.
fn check_text_is_whole(text: &str) -> Result<(), Failure> {
    if !text.contains("FBXHeaderExtension") {
        return Err("this is not an FBX file, or only the start of one; export it again".to_owned());
    }
    match text.rfind("Connections:") {
        Some(start) if text[start..].contains('}') => Ok(()),
        _ => Err(damaged("FBX", "it ends before its `Connections` section does")),
    }
}

/// What ufbx is given. An OBJ comes with the text of its materials.
#[derive(Clone, Copy)]
pub(super) enum Syntax<'a> {
    Fbx,
    Obj(&'a str),
    /// Its indices are known to be sound, so a face may lack what others have.
    CheckedObj(&'a str),
}

pub(super) fn parse(bytes: &[u8], syntax: Syntax, store: &Store) -> Result<ufbx::SceneRoot, Failure> {
    use ufbx::IndexErrorHandling::{AbortLoading, NoIndex};
    let (format, file_format, materials, index_error_handling) = match syntax {
        Syntax::Fbx => ("FBX", ufbx::FileFormat::Fbx, "", AbortLoading),
        Syntax::Obj(materials) => ("OBJ", ufbx::FileFormat::Obj, materials, AbortLoading),
        Syntax::CheckedObj(materials) => ("OBJ", ufbx::FileFormat::Obj, materials, NoIndex),
    };
    let on_progress = |progress: &ufbx::Progress| {
        store.report_progress(0.7 * progress.bytes_read as f32 / progress.bytes_total.max(1) as f32);
        ufbx::ProgressResult::Continue
    };
    // Arrays are compressed, so a small file could ask for any amount.
    let bounded = || ufbx::AllocatorOpts {
        memory_limit: bytes.len().saturating_mul(MOST_GROWTH).saturating_add(LEAST_MEMORY_BYTES),
        ..Default::default()
    };
    let options = ufbx::LoadOpts {
        temp_allocator: bounded(),
        result_allocator: bounded(),
        index_error_handling,
        node_depth_limit: DEEPEST_NODE,
        progress_cb: ufbx::ProgressCb::Ref(&on_progress),
        progress_interval_hint: 1 << 20,
        file_format,
        obj_mtl_data: materials.as_bytes().into(),
        // OBJ has neither axes nor a unit, so these leave it as it is.
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        use_blender_pbr_material: true,
        // Folds Maya's "segment scale compensate" into the joints' own scales.
        inherit_mode_handling: ufbx::InheritModeHandling::CompensateNoFallback,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| match error.type_ {
        ufbx::ErrorType::MemoryLimit => {
            damaged(format, format_args!("it unpacks to over {MOST_GROWTH} times its size"))
        }
        ufbx::ErrorType::NodeDepthLimit => too_deep(),
        ufbx::ErrorType::BadIndex => damaged(format, "a face uses a vertex that is not there"),
        _ => damaged(format, error.description.to_lowercase()),
    })?;
    let triangles = scene.meshes.iter().map(|mesh| mesh.num_triangles.saturating_mul(mesh.element.instances.len()));
    limits::check(scene.nodes.len(), triangles.fold(nurbs::triangle_count(&scene), usize::saturating_add))
        .map(|()| scene)
}

fn vec3(vector: ufbx::Vec3) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

fn xyz(ufbx::Vec4 { x, y, z, .. }: ufbx::Vec4) -> Vec3 {
    vec3(ufbx::Vec3 { x, y, z })
}

fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    // Turning a file's axes leaves specks of rounding, which would tilt a level floor.
    let largest = columns[..9].iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    Affine3A::from_cols_array(&columns.map(|value| if value.abs() < largest * 1e-12 { 0.0 } else { value as f32 }))
}

/// What wrote a file. Each means something of its own by some of the format's words.
#[derive(Clone, Copy, PartialEq)]
enum Editor {
    Blender,
    Maya,
    Other,
}

impl Editor {
    fn of(scene: &ufbx::Scene) -> Self {
        match scene.metadata.exporter {
            ufbx::Exporter::BlenderBinary | ufbx::Exporter::BlenderAscii => Self::Blender,
            _ if scene.metadata.original_application.name.contains("Maya") => Self::Maya,
            _ => Self::Other,
        }
    }
}

/// What a node's matrix is multiplied by, so that an unrotated, unscaled node has our axes and a
/// scale of 1 whatever the file's axes and unit.
///
/// Most editors write nodes in the file's axes. Blender keeps its own, Z up and in metres, and puts
/// the conversion into its top-level nodes, unless "Apply Transform" is ticked. The file does not
/// say whether it was, so the top-level nodes vote: most objects stand upright, at about scale 1.
fn locator_axes(scene: &ufbx::Scene) -> Affine3A {
    let in_file_axes = affine(&scene.root_node.node_to_world).inverse();
    if Editor::of(scene) != Editor::Blender {
        return in_file_axes;
    }
    let in_blender_axes = Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y));
    let voters = || scene.root_node.children.iter().filter(|node| node.camera.is_none() && node.light.is_none());
    let votes = |axes: Affine3A, agrees: fn(Vec3A) -> bool| {
        voters().filter(|node| agrees((affine(&node.node_to_world) * axes).y_axis)).count()
    };
    let [applied_upright, kept_upright] =
        [in_file_axes, in_blender_axes].map(|axes| votes(axes, |top| top.normalize_or_zero().y > 0.99));
    let [applied_unscaled, kept_unscaled] =
        [in_file_axes, in_blender_axes].map(|axes| votes(axes, |top| (0.1..10.0).contains(&top.length())));
    // The box is rarely ticked, so it takes clear evidence.
    let is_applied = match applied_unscaled.cmp(&kept_unscaled) {
        Ordering::Less => false,
        Ordering::Equal => applied_upright > 0 && kept_upright == 0,
        Ordering::Greater => applied_upright >= kept_upright,
    };
    if is_applied { in_file_axes } else { in_blender_axes }
}

/// Also returns the file's own node for each.
pub(super) fn nodes<'a>(
    file: &str,
    scene: &'a ufbx::Scene,
    store: &mut Store,
    [to_world, locator_axes]: [Affine3A; 2],
    is_rigged: bool,
) -> (Vec<Node>, Vec<&'a ufbx::Node>) {
    let mut meshes: BTreeMap<u32, Option<mesh::Imported>> = BTreeMap::new();
    let (mut materials, editor) = (material::Materials::default(), Editor::of(scene));
    let takes = clips::takes_by_node(scene);
    let (mut smoothing, mut regrown) = (smoothing::Budget::default(), clips::Regrown::default());
    let hidden_layers = scene.display_layers.iter().filter(|layer| !layer.visible);
    let in_hidden_layer: BTreeSet<u32> =
        hidden_layers.flat_map(|it| it.nodes.iter()).map(|it| it.element.typed_id).collect();
    let (mut nodes, mut sources) = (Vec::new(), Vec::new());
    let mut waiting: Vec<(&ufbx::Node, Option<usize>)> = children(&scene.root_node, None);
    while let Some((source, parent)) = waiting.pop() {
        regrown.add(source, !is_rigged && takes.contains_key(&source.element.element_id));
        let placement = to_world * affine(&regrown.node_to_world(source));
        let geometry = to_world * affine(&regrown.geometry_to_world(source));
        let mut node = Node {
            name: source.element.name.to_string(),
            parent,
            transform: placement * locator_axes,
            is_camera: source.camera.is_some(),
            fov_degrees: source.camera.as_ref().map(|camera| camera.field_of_view_deg.y as f32),
            is_bone: source.bone.is_some() || source.attrib_type == ufbx::ElementType::Marker,
            is_hidden: !is_shown(source) || in_hidden_layer.contains(&source.element.typed_id),
            curve: mesh::curve(source).into_iter().map(|point| geometry.transform_point3(point)).collect(),
            ..Node::default()
        };
        for element in source.all_attribs.iter().map(|element| &**element).chain([&source.element]) {
            read_properties(element, &mut node.properties);
        }
        let shape = source.mesh.as_ref().map(|mesh| &mesh.element).or(source.attrib.as_deref());
        let imported = shape.and_then(|shape| {
            let import = || {
                let (imported, fault) = import_shape(shape, store, is_rigged, &mut smoothing);
                store.problems.extend(fault.map(|message| Problem::warning(file, message).on_object(&node.name)));
                imported
            };
            meshes.entry(shape.element_id).or_insert_with(import).as_ref()
        });
        node.part = imported.map(|imported| {
            let slots = imported.slots.iter().map(|&slot| match source.materials.get(slot) {
                Some(material) => materials.get(file, material, source.mesh.as_deref(), editor, store),
                None => Store::DEFAULT_MATERIAL,
            });
            let materials = slots.collect();
            let posed = (!is_rigged).then(|| rig::posed(source, imported.index, geometry, store)).flatten();
            let shape_keys = shapes::keys(scene, source, &store.meshes[imported.index].shapes).into();
            Part { mesh: posed.unwrap_or(imported.index), transform: geometry, materials, skin: None, shape_keys }
        });
        if let Some(mesh) = &source.mesh {
            // A lone point is how an OBJ file can hold a locator.
            let first = mesh.vertex_indices.first().map_or(0, |&index| index as usize);
            if let Some(&point) = mesh.vertices.get(first).filter(|_| node.part.is_none() && node.curve.is_empty()) {
                node.transform.translation = geometry.transform_point3(vec3(point)).into();
            }
        } else if let Some(light) = &source.light {
            node.transform = reaim(placement, Vec3::NEG_Y, Vec3::NEG_Z);
            node.light = light.cast_light.then(|| light::import(light, node.transform, editor));
        } else if node.is_camera {
            node.transform = reaim(placement, Vec3::X, Vec3::Y);
        } else if let Some(pivot) = frozen_pivot(source).filter(|_| node.part.is_none()) {
            node.transform.translation = placement.transform_point3(pivot).into();
        }
        if let Some(target) = look_at_target(source) {
            let forward = (to_world * affine(&target.node_to_world)).translation - node.transform.translation;
            if let Some(forward) = Vec3::from(forward).try_normalize() {
                let top = Vec3::Y.reject_from_normalized(forward).normalize_or(Vec3::Z);
                node.transform = reaim(Affine3A::from_translation(node.transform.translation.into()), forward, top);
            }
        }
        if let Some(takes) = takes.get(&source.element.element_id).filter(|_| !node.is_bone && !is_rigged) {
            node.clips = clips::clips(source, takes, node.transform, &regrown);
        }
        waiting.extend(children(source, Some(nodes.len())));
        nodes.push(node);
        sources.push(source);
        store.report_progress(0.7 + 0.3 * nodes.len() as f32 / scene.nodes.len() as f32);
    }
    (nodes, sources)
}

/// Also returns what was lost of it, if anything.
fn import_shape(
    shape: &ufbx::Element,
    store: &mut Store,
    is_rigged: bool,
    smoothing: &mut smoothing::Budget,
) -> (Option<mesh::Imported>, Option<Failure>) {
    match shape.as_data() {
        ufbx::ElementData::Mesh(cage) => {
            let (smooth, fault) = smoothing.smooth(cage);
            let imported = mesh::import(cage, smooth.as_deref(), store, is_rigged);
            let left_out = imported.as_ref().and_then(|it| keep_shapes(&mut store.meshes[it.index]));
            (imported, fault.or(left_out))
        }
        ufbx::ElementData::NurbsSurface(surface) => match nurbs::import(surface, store) {
            Ok(imported) => (Some(imported), None),
            Err(fault) => (None, Some(fault)),
        },
        ufbx::ElementData::NurbsTrimSurface(_) => (None, Some(nurbs::left_out("trimmed"))),
        _ => (None, None),
    }
}

/// Of a group of levels of detail the finest is, whichever the editor's camera was showing.
fn is_shown(node: &ufbx::Node) -> bool {
    match node.parent.as_ref().filter(|parent| parent.attrib_type == ufbx::ElementType::LodGroup) {
        Some(group) => group.children.first().is_some_and(|finest| std::ptr::eq(&**finest, node)),
        None => node.visible,
    }
}

/// In reverse, to be popped in order.
fn children(node: &ufbx::Node, index: Option<usize>) -> Vec<(&ufbx::Node, Option<usize>)> {
    let mut children: Vec<_> = node.children.iter().map(|child| (&**child, index)).collect();
    children.reverse();
    children
}

/// Maya's "Freeze Transformations" zeroes a locator's position and leaves it only in the pivot.
fn frozen_pivot(node: &ufbx::Node) -> Option<Vec3> {
    let vector = |name| node.element.props.find_prop(name).map(|prop| xyz(prop.value_vec4));
    let is_frozen = node.children.is_empty() && vector("Lcl Translation").is_none_or(|offset| offset == Vec3::ZERO);
    vector("RotationPivot").filter(|_| is_frozen)
}

/// The aim point of a Maya "camera and aim", or the target of a 3ds Max camera or light.
fn look_at_target(node: &ufbx::Node) -> Option<&ufbx::Node> {
    let link = node.element.connections_dst.iter().find(|link| &*link.dst_prop == "LookAtProperty")?;
    ufbx::as_node(&link.src).filter(|_| node.camera.is_some() || node.light.is_some())
}

fn read_properties(element: &ufbx::Element, properties: &mut Properties) {
    use ufbx::PropType::{self, Color, ColorWithAlpha, Rotation, Scaling, Translation, Vector};
    for prop in element.props.props.iter().filter(|prop| prop.flags.has_any(ufbx::PropFlags::USER_DEFINED)) {
        // 3ds Max keeps all of an object's user properties as lines of one text.
        if &*prop.name == "UDP3DSMAX" {
            let lines = prop.value_str.replace("&cr;", "\n").replace("&lf;", "\n");
            for (name, text) in lines.lines().filter_map(|line| line.split_once('=')) {
                properties.set_from_text(name, text, None);
            }
        }
        let ufbx::Vec4 { x, y, z, .. } = prop.value_vec4;
        let value = match prop.type_ {
            _ if EDITOR_PROPERTIES.iter().any(|name| prop.name.starts_with(name)) => continue,
            PropType::Boolean => Value::Bool(prop.value_int != 0),
            // A Maya Enum lists its names, and holds the place of one.
            PropType::Integer if let Some(name) = enum_name(prop) => Value::Text(name.to_owned()),
            PropType::Integer | PropType::Number | PropType::Distance => Value::Number(x),
            Vector | Color | ColorWithAlpha | Translation | Rotation | Scaling => {
                Value::List([x, y, z].map(Value::Number).to_vec())
            }
            PropType::String | PropType::DateTime => Value::Text(prop.value_str.to_string()),
            PropType::Unknown if prop.flags.has_any(ufbx::PropFlags::VALUE_REAL) => Value::Number(x),
            PropType::Unknown => Value::Text(prop.value_str.to_string()),
            PropType::Compound | PropType::Blob | PropType::Reference => continue,
        };
        properties.set(&prop.name, value);
    }
}

fn enum_name(prop: &ufbx::Prop) -> Option<&str> {
    prop.value_str.split('~').nth(prop.value_int.try_into().ok()?).filter(|name| !name.is_empty())
}
