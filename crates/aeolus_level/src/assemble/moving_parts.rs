//! Finds what opens of a door or a chest: its leaves, or its lid.

use super::parts::{matching, no_such_part, set_apart, siblings_of};
use crate::base::{Kind, Problems, Value};
use crate::model::{Object, words_of};

const LEAF_WORDS: &[&str] = &["door", "leaf", "gate", "portcullis", "hatch", "shutter", "panel"];
const LID_WORDS: &[&str] = &["lid", "top", "cover", "door", "hatch", "upper"];
const FRAME_WORDS: &[&str] = &["frame", "base", "bottom", "body", "arch", "jamb", "post"];

/// Sets them apart, and lists them for the script. Returns their indices.
pub(super) fn choose(objects: &mut [Object], problems: &mut Problems) -> Vec<usize> {
    let has_some = |object: &Object| match object.script.as_deref() {
        Some("chest") => object.kind == Kind::Piece || object.properties.get("moves").is_some(),
        Some("door") => ["swing", "moves"].iter().any(|name| object.properties.get(name).is_some()),
        _ => false,
    };
    // For each door or chest, the meshes and the groups in it.
    let mut members: std::collections::BTreeMap<usize, Vec<usize>> = Default::default();
    let mut owners: Vec<Option<usize>> = Vec::with_capacity(objects.len());
    for (index, object) in objects.iter().enumerate() {
        let owner = object.parent.and_then(|parent| owners[parent]);
        owners.push(if has_some(object) { Some(index) } else { owner });
        if has_some(object) {
            members.insert(index, Vec::new());
        } else if let Some(owner) = owner.filter(|_| object.part_of.is_some() || is_seen_mesh(object)) {
            members.entry(owner).or_default().push(index);
        }
    }
    let mut all = Vec::new();
    for (piece, members) in members {
        let mut moving = find(objects, piece, &members, problems);
        let chosen = moving.clone();
        let ancestors = |part: usize| std::iter::successors(objects[part].parent, |&it| objects[it].parent);
        moving.retain(|&part| !ancestors(part).any(|it| chosen.contains(&it)));
        for &part in &moving {
            set_apart(objects, part, siblings_of(objects, part));
        }
        if !moving.is_empty() {
            let names = moving.iter().map(|&part| Value::Text(objects[part].name.clone())).collect();
            objects[piece].properties.set(Object::MOVING_PARTS, Value::List(names));
        }
        all.extend(moving);
    }
    all
}

fn is_seen_mesh(object: &Object) -> bool {
    matches!(object.kind, Kind::Mesh | Kind::Scenery) && !object.parts.is_empty()
}

fn find(objects: &[Object], piece: usize, members: &[usize], problems: &mut Problems) -> Vec<usize> {
    let object = &objects[piece];
    let mut named = Vec::new();
    for name in object.properties.names("moves") {
        let found = matching(objects, members.iter().copied(), name);
        if found.is_empty() && !object.is_placeholder {
            let message = no_such_part(object, name, members.iter().map(|&it| &objects[it]));
            problems.add(object.warning_on("moves", message));
        }
        named.extend(found.into_iter().filter(|part| !named.contains(part)).collect::<Vec<_>>());
    }
    let is_keyframed = members.iter().chain([&piece]).any(|&it| !objects[it].clips.is_empty());
    if object.properties.get("moves").is_some() || is_keyframed {
        return named;
    }
    let is_chest = object.script.as_deref() == Some("chest");
    // `wall_doorway_door` is a door and `door_frame` is not.
    let opens = |&&part: &&usize| {
        let words = words_of(&objects[part].clean_name);
        let says = |any: &[&str]| words.iter().rposition(|word| any.contains(&word.as_str()));
        says(if is_chest { LID_WORDS } else { LEAF_WORDS }) > says(FRAME_WORDS)
    };
    let is_there = |&&part: &&usize| objects[part].properties.flag("visible") != Some(false);
    let is_bent = object.rig.as_ref().is_some_and(|rig| !rig.clips.is_empty());
    let found: Vec<usize> = members.iter().filter(|_| !is_bent).filter(is_there).filter(opens).copied().collect();
    match members {
        [only] if found.is_empty() && is_chest && !is_bent => vec![*only],
        _ => {
            if found.is_empty() && is_chest && !is_bent && !object.is_placeholder {
                let fix = "name the part that opens under `moves`, or give its model a mesh named `lid`";
                problems.add(object.warning(format!("it has no lid, so it will not be seen to open; {fix}")));
            }
            found
        }
    }
}
