//! The properties by which one object names another, and the check that each leads somewhere.

use crate::base::{Kind, Problems, Value, excerpt, fold, suggest_fix};
use crate::model::{Level, Light, Object, ScriptFile};
use glam::Vec3;
use std::collections::BTreeMap;

/// Two points of a path that are nearer than this are one.
const SAME_PLACE_M: f32 = 0.01;

/// By folded id, and by the name of each part.
fn routes(objects: &[Object]) -> BTreeMap<String, Vec<Vec3>> {
    let mut parts: BTreeMap<String, Vec<&Object>> = BTreeMap::new();
    for object in objects.iter().filter(|object| object.kind == Kind::Path) {
        parts.entry(fold(object.id.as_deref().unwrap_or(""))).or_default().push(object);
    }
    let mut routes = BTreeMap::new();
    for (id, mut parts) in parts {
        parts.sort_by_key(|part| part.order);
        let curve = parts.iter().find(|part| !part.curve.is_empty());
        let mut points =
            curve.map_or_else(|| parts.iter().map(|part| part.position()).collect(), |it| it.curve.clone());
        points.dedup_by(|a, b| a.distance(*b) < SAME_PLACE_M);
        routes.extend([format!("path_{id}"), fold(&parts[0].clean_name), id].map(|name| (name, points.clone())));
    }
    routes
}

fn not_in_level<'a>(property: &str, name: &str, known: impl IntoIterator<Item = &'a str>, fix: &str) -> String {
    let fix = suggest_fix(name, known, fix);
    format!("`{property}` names `{}`, which is not in the level; {fix}", excerpt(name))
}

/// A message with the fix, if nothing in the level answers to `name` and nothing spawns it.
pub(super) fn missing(level: &Level, property: &str, name: &str) -> Option<String> {
    let is_spawned = |object: &Object| object.properties.text("spawns").is_some_and(|it| fold(it) == fold(name));
    let known = level.objects.iter().flat_map(|it| [&it.clean_name].into_iter().chain(&it.id)).map(String::as_str);
    let is_missing = !level.objects.iter().any(|object| object.answers_to(name) || is_spawned(object));
    is_missing.then(|| not_in_level(property, name, known, "write an object's name or id"))
}

/// Marks what is wired, finds the paths, and warns of each wire that leads nowhere. `set_off` are the names that
/// conversations and items are wired to. `can_spawn` says whether a name is a resource or a definition.
pub(super) fn connect(
    level: &mut Level,
    (levels, set_off): (&[String], &[String]),
    mut can_spawn: impl FnMut(&str) -> bool,
    problems: &mut Problems,
) {
    level.routes = routes(&level.objects);
    let is_wired = |it: &Object| {
        it.script.is_some()
            && ["opens", "key", "target", "protect", "spawns"].iter().any(|name| it.properties.get(name).is_some())
    };
    let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    if !set_off.is_empty() || level.objects.iter().any(is_wired) {
        for (index, object) in level.objects.iter().enumerate() {
            object.names().for_each(|name| by_name.entry(name).or_default().push(index));
        }
    }
    let mut moves = vec![false; level.objects.len()];
    for (index, object) in level.objects.iter().enumerate().rev() {
        let is_switched = object.light.is_some() || matches!(object.kind, Kind::Particle | Kind::Sound);
        moves[index] |= !object.clips.is_empty() || object.rig.is_some() || object.has_shape_keys() || is_switched;
        if let Some(parent) = object.parent {
            moves[parent] |= moves[index];
        }
    }

    let mut wired: Vec<usize> = set_off.iter().filter_map(|name| by_name.get(&fold(name))).flatten().copied().collect();
    for object in &level.objects {
        // A game's own script may mean something else by these.
        let runs_ours = level.scripts.iter().any(|it| Some(&it.name) == object.script.as_ref() && it.is_built_in());
        let mut warn = |property, message: Option<String>| {
            problems.extend(message.map(|message| object.warning_on(property, message)))
        };
        let names = |property| object.properties.names(property);
        warn("path", object.properties.text("path").filter(|_| runs_ours).and_then(|id| path_fault(level, id)));
        for name in names("opens").filter(|_| object.script.is_some()) {
            let targets = by_name.get(&fold(name)).map_or(&[][..], |targets| targets);
            wired.extend(targets);
            if runs_ours && targets.iter().all(|&it| level.objects[it].script.is_none() && !moves[it]) {
                let fix = "make it a `Piece_Door_0`, or give it keyframes";
                let inert = format!("`opens` names `{}`, which can do nothing; {fix}", excerpt(name));
                warn("opens", missing(level, "opens", name).or(Some(inert)));
            }
        }
        let is_unwired = |script: &ScriptFile| {
            Some(&script.name) == object.script.as_ref()
                && !["opens", "aeolus_wires"].iter().any(|word| script.text.contains(word))
        };
        if !runs_ours && names("opens").next().is_some() && level.scripts.iter().any(is_unwired) {
            let fix = "`opens` does nothing, since it runs a script of its own; call `require(\"aeolus_wires\").fire(self)` in that";
            warn("opens", Some(fix.to_owned()));
        }
        if !runs_ours {
            continue;
        }
        for property in ["key", "target", "protect"] {
            // A key may have been found in an earlier level.
            let unknown = names(property).filter(|name| {
                let is_given = || {
                    level
                        .yarns()
                        .flat_map(|it| it.1.nodes)
                        .flat_map(|it| it.references)
                        .any(|it| fold(&it.1) == fold(name))
                };
                let is_carried = || (levels.len() > 1 && level.item(name).is_some()) || is_given();
                !by_name.contains_key(&fold(name))
                    && (property != "key" || !(is_carried() || (levels.len() > 1 && can_spawn(name))))
            });
            for name in unknown {
                warn(property, missing(level, property, name));
            }
        }
        if let Some(name) = object.properties.text("spawns")
            && !by_name.contains_key(&fold(name))
            && !can_spawn(name)
        {
            let fix = "name a definition or a resource";
            warn(
                "spawns",
                Some(not_in_level(
                    "spawns",
                    name,
                    ["Guard", "Stalker", "Gunship", "Brawler", "Shieldman", "Brute"],
                    fix,
                )),
            );
        }
        let weapon = object.properties.text("gives").filter(|name| !matches!(&*fold(name), "health" | "ammo"));
        warn("gives", weapon.and_then(|name| level.weapon(name).err()));
        if let Some(next) = object.properties.get("level").map(Value::to_string)
            && levels.iter().all(|level| fold(level) != fold(&next))
        {
            let fix = format!("write one of {}", levels.join(", "));
            warn("level", Some(format!("there is no level `{}`; {fix}", excerpt(&next))));
        }
        if object.script.as_deref() == Some("match") && !has_rival_starts(level) {
            let fix = "add a second `Character_Player_n`, and give each a property `team`, such as `red` and `blue`";
            warn("goal", Some(format!("a match needs starts of two teams; {fix}")));
        }
        let needed = match (object.script.as_deref(), object.properties.text("goal")) {
            (Some("switch"), _) => Some(("opens", "what it opens")),
            (_, Some("destroy" | "collect")) => Some(("target", "what it is about")),
            _ => None,
        };
        if let Some((property, what)) = needed.filter(|&(property, _)| names(property).next().is_none()) {
            warn(property, Some(format!("it names nothing; give it a property `{property}` with the name of {what}")));
        }
    }
    for index in wired {
        level.objects[index].properties.set("wired", Value::Bool(true));
    }
    wire_lights(&mut level.objects);
}

/// A wire switches a light that it names, and one in a group or a prop that it names and that does not move. Such a light
/// waits for the wire, unless it says that it is on.
fn wire_lights(objects: &mut [Object]) {
    let is_still = |object: &&Object| {
        object.script.is_none() && object.clips.is_empty() && object.rig.is_none() && !object.has_shape_keys()
    };
    for index in (0..objects.len()).filter(|&it| objects[it].light.is_some()).collect::<Vec<_>>() {
        let lineage = std::iter::successors(Some(&objects[index]), |it| Some(&objects[it.parent?]));
        if lineage.take_while(is_still).any(|it| it.properties.flag("wired") == Some(true)) {
            let Object { properties, light, .. } = &mut objects[index];
            properties.set("wired", Value::Bool(true));
            *light = light.map(|light| Light { is_on: false, is_baked: false, ..light }.tuned(properties));
        }
    }
}

fn path_fault(level: &Level, id: &str) -> Option<String> {
    let ids = level.objects.iter().filter(|it| it.kind == Kind::Path).filter_map(|it| it.id.as_deref());
    let shown = excerpt(id);
    match level.route(id).len() {
        0 => Some(not_in_level("path", id, ids, &format!("add locators `Path_{shown}_0` and `Path_{shown}_1`"))),
        1 => Some(format!("the path `{shown}` has one point, so it stays put; add `Path_{shown}_1` in another place")),
        _ => None,
    }
}

fn has_rival_starts(level: &Level) -> bool {
    let mut teams =
        level.starts(Kind::Character).into_iter().map(|it| level.objects[it].properties.text("team").map(fold));
    teams.next().is_some_and(|first| teams.any(|other| other != first))
}
