//! OBJ with its MTL, read by ufbx.

mod dialects;

use super::fbx::Syntax;
use super::{Failure, Node, Store, damaged, fbx};
use crate::base::{Problem, decode_text, excerpt, limits};
use crate::files::{UpAxis, stem};
use dialects::{standard_mtl, standard_obj};
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::FRAC_PI_2;

pub(super) fn read(file: &str, bytes: &[u8], store: &mut Store) -> Result<Vec<Node>, Failure> {
    let text = decode_text(bytes);
    if let Some(last_line) = text.rsplit('\n').next().filter(|line| is_cut_short(line)) {
        return Err(damaged("OBJ", format_args!("it ends in the middle of `{}`", excerpt(last_line))));
    }
    let outline = Outline::of(&text);
    limits::check(outline.objects, outline.faces)?;
    if outline.has_free_form {
        store.problems.add(Problem::warning(file, super::fbx::nurbs::left_out("free-form")));
    }
    let mut materials = String::new();
    for written in outline.libraries {
        // One name with spaces in it, or several names.
        let paths: Vec<String> = match store.find_file(file, written) {
            Some(path) => vec![path],
            None => written.split_whitespace().filter_map(|name| store.find_file(file, name)).collect(),
        };
        let libraries: Vec<Vec<u8>> = paths.iter().filter_map(|path| store.read(path).ok()).collect();
        if libraries.is_empty() {
            let fix = "put it beside this file, or the level stays grey";
            let message = format!("the material library `{written}` is missing; {fix}");
            store.problems.add(Problem::warning(file, message));
        }
        materials.extend(libraries.iter().map(|library| standard_mtl(&decode_text(library))));
    }
    let as_written = (!outline.has_joined_comment).then(|| fbx::parse(text.as_bytes(), Syntax::Obj(&materials), store));
    let scene = match as_written {
        Some(Ok(scene)) if !scene.meshes.is_empty() => scene,
        _ => parse_dialect(file, &text, &materials, store)?,
    };

    let turn = if store.options.obj_up == UpAxis::Z { Quat::from_rotation_x(-FRAC_PI_2) } else { Quat::IDENTITY };
    // Rounded, so that a level floor stays exactly level.
    let turn = glam::Mat3::from_cols_array(&glam::Mat3::from_quat(turn).to_cols_array().map(f32::round));
    let to_world = Affine3A::from_mat3(turn) * Affine3A::from_scale(Vec3::splat(store.options.obj_scale));
    let (mut nodes, _) = fbx::nodes(file, &scene, store, [to_world, to_world.inverse()], false);
    for node in nodes.iter_mut().filter(|node| node.name.is_empty()) {
        node.name = stem(file).to_owned();
    }
    let is_empty = |node: &Node| node.part.is_none() && node.curve.is_empty();
    let is_at_origin = |node: &Node| node.transform.translation == glam::Vec3A::ZERO;
    let has_points = scene.meshes.iter().any(|mesh| mesh.num_point_faces > 0);
    if !has_points && nodes.iter().all(|node| is_empty(node) && is_at_origin(node)) {
        return Err("there is no face in it, so it is cut off or not an OBJ file; export it again".to_owned());
    }
    Ok(nodes)
}

/// Slower than ufbx alone, so it is only for what that refuses.
fn parse_dialect(file: &str, text: &str, materials: &str, store: &mut Store) -> Result<ufbx::SceneRoot, Failure> {
    let standard = standard_obj(text)?;
    fbx::parse(standard.as_bytes(), Syntax::CheckedObj(materials), store).or_else(|_| {
        let scene = fbx::parse(standard.as_bytes(), Syntax::CheckedObj(""), store)?;
        let message = "its material library cannot be read, so it stays grey; export the .mtl file again";
        store.problems.add(Problem::warning(file, message));
        Ok(scene)
    })
}

/// What must be known before the file is parsed.
#[derive(Default)]
struct Outline<'a> {
    objects: usize,
    faces: usize,
    has_free_form: bool,
    /// A comment ends in a folder's backslash, which ufbx takes to join the next line to it.
    has_joined_comment: bool,
    libraries: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let library_named_on =
            |line: &'a str| line.trim().strip_prefix("mtllib").map(str::trim).filter(|it| !it.is_empty());
        let mut outline = Self::default();
        for line in text.split('\n') {
            match line.trim_ascii_start().as_bytes() {
                [b'v', ..] => {}
                [b'#', .., b'\\'] => outline.has_joined_comment = true,
                [b'f', b' ' | b'\t', ..] => outline.faces += 1,
                [b'o', b' ' | b'\t', ..] => outline.objects += 1,
                [b's', b'u', b'r', b'f', b' ' | b'\t', ..] => outline.has_free_form = true,
                _ => outline.libraries.extend(library_named_on(line)),
            }
        }
        outline
    }
}

/// OBJ has no end mark, so an unfinished last line is the only sign of a cut.
fn is_cut_short(last_line: &str) -> bool {
    let words: Vec<&str> = last_line.split('#').next().unwrap_or("").split_whitespace().collect();
    match words[..] {
        ["v" | "vn" | "vt", ..] => words.len() < 3 + usize::from(words[0] != "vt"),
        ["f", first, _, .., last] => {
            last.ends_with('/') != first.ends_with('/') || last.matches('/').count() != first.matches('/').count()
        }
        ["f", ..] => true,
        _ => false,
    }
}
