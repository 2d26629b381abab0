//! What XML says of a resource's parts: which are hidden, which are objects of their own, and what is added.

use super::Assembler;
use super::resources::DEEPEST_RESOURCE;
use crate::base::{Kind, Name, Origin, Problem, Properties, excerpt, fold, limits, names_in, suggest_names};
use crate::import::Node;
use crate::model::{Object, Part};
use crate::schema::{self, PartDefinition, Place, Subject, Unknown};
use std::collections::BTreeSet;
use std::ops::Range;

const MOST_LISTED: usize = 40;

impl Assembler<'_> {
    /// `parts` are those of the object at `whole`.
    pub(super) fn set_up_parts(&mut self, whole: usize, parts: Range<usize>, objects: &mut Vec<Object>) {
        let Some(id) = objects[whole].id.as_deref() else { return };
        let definitions = self.definitions.parts(Subject::Kind(objects[whole].kind), id);
        // A definition may have the name of a part, as of any other mesh.
        let mut settings: Vec<Properties> = objects[parts.clone()].iter().map(from_own_definition).collect();
        for definition in definitions {
            for name in names_in(&definition.names) {
                let named = matching(objects, parts.clone(), name);
                if !named.is_empty() {
                    let checked = self.check_part(definition);
                    named.into_iter().for_each(|part| settings[part - parts.start].overlay(&checked));
                } else if definition.properties.get("bone").is_some() {
                    self.add_part(whole, name, definition, objects);
                } else if !objects[whole].is_placeholder {
                    let message = no_such_part(&objects[whole], name, objects[parts.clone()].iter());
                    self.store.problems.add(definition.origin.warning(message));
                }
            }
        }
        for (part, settings) in parts.clone().zip(settings).filter(|(_, settings)| !settings.is_empty()) {
            self.apply(part, &settings, parts.clone(), objects);
        }
    }

    fn check_part(&mut self, definition: &PartDefinition) -> Properties {
        let schemas = [schema::for_object(Kind::Piece, ""), &[schema::PART]].concat();
        let place = Place { file: &definition.origin.file, object: None };
        self.check(&definition.properties, &schemas, Unknown::Keep, place)
    }

    fn apply(&mut self, part: usize, settings: &Properties, siblings: Range<usize>, objects: &mut Vec<Object>) {
        objects[part].properties.overlay(settings);
        if settings.flag("visible") == Some(false) || settings.flag("collide") == Some(false) {
            for member in family(objects, part, siblings.end) {
                take_collision(objects, member, siblings.clone());
                objects[member].collision.clear();
            }
        }
        let Some((name, _)) = settings.iter().find(|(name, _)| !matches!(*name, "visible" | "collide")) else { return };
        let is_replaced = settings.text("model").is_some();
        let held = objects[part].held_by_whole().map(|it| &objects[it.whole].parts[it.meshes.clone()]);
        if held.is_some_and(|meshes| meshes.iter().any(Part::is_bent)) && !is_replaced {
            let fault = format!("bones bend `{}`, so it takes no `{name}`", objects[part].name);
            let message = format!("{fault}; set only its `visible` or its `model`");
            return self.store.problems.add(objects[part].warning_on(name, message));
        }
        if self.is_stand_in {
            return;
        }
        set_apart(objects, part, siblings);
        if is_replaced {
            let object = &mut objects[part];
            (object.kind, object.id) = (Kind::Scenery, Some(object.clean_name.clone()));
            object.parts.clear();
            object.collision.clear();
            self.place_resource(part, objects);
        }
        self.find_script(&mut objects[part]);
    }

    /// Adds what a `<part>` hangs from a bone: a model, or whatever a name like `Particle_Fire` stands for.
    fn add_part(&mut self, whole: usize, name: &str, definition: &PartDefinition, objects: &mut Vec<Object>) {
        self.placed_objects += 1;
        if self.hanging_depth >= DEEPEST_RESOURCE || limits::check(self.placed_objects, 0).is_err() {
            let message = "parts hang from one another in a loop; remove this one";
            return self
                .store
                .problems
                .add(Problem::error(&*definition.origin.file, message).on_line(definition.origin.line));
        }
        let has_kind = Name::parse(name, false).id.is_some();
        let node = Node {
            name: if has_kind { name.to_owned() } else { format!("Scenery_{name}_0") },
            transform: objects[whole].transform,
            properties: definition.properties.clone(),
            ..Node::default()
        };
        let first = objects.len();
        self.hanging_depth += 1;
        self.add_objects(&definition.origin.file, vec![node], objects);
        self.hanging_depth -= 1;
        let added = &mut objects[first];
        (added.name, added.clean_name, added.parent) = (name.to_owned(), name.to_owned(), Some(whole));
    }
}

fn from_own_definition(part: &Object) -> Properties {
    let mut settings = Properties::default();
    for (name, value) in part.properties.iter().filter(|_| part.id.is_none()) {
        if let Some(origin) = part.properties.origin(name).filter(|origin| !Origin::is_built_in(origin)) {
            settings.set_from(name, value.clone(), Some(origin.clone()));
        }
    }
    settings
}

/// Those of `candidates` that `name` fits best. A `*` in it stands for any letters.
pub(super) fn matching(objects: &[Object], candidates: impl IntoIterator<Item = usize>, name: &str) -> Vec<usize> {
    let pattern = name.contains('*').then(|| globset::Glob::new(&fold(name)).ok()).flatten();
    let pattern = pattern.map(|pattern| pattern.compile_matcher());
    let misfit = |part: &Object| match &pattern {
        Some(pattern) => pattern.is_match(fold(&part.clean_name)).then_some(0),
        None => part.part_misfit(name),
    };
    let fitting: Vec<(u8, usize)> = candidates.into_iter().filter_map(|it| Some((misfit(&objects[it])?, it))).collect();
    let best = fitting.iter().map(|&(misfit, _)| misfit).min();
    fitting.into_iter().filter(|&(misfit, _)| Some(misfit) == best).map(|(_, part)| part).collect()
}

pub(super) fn no_such_part<'a>(whole: &Object, name: &str, parts: impl Iterator<Item = &'a Object>) -> String {
    let known: Vec<&str> = parts.map(|part| &*part.clean_name).collect();
    let usual = match known.len() {
        0 => "its model is all one mesh, so part it in an editor; or give a `bone` to hang something from".to_owned(),
        count => format!("write one of {}", known[..count.min(MOST_LISTED)].join(", ")),
    };
    let owner = whole.id.as_deref().unwrap_or(&whole.name);
    format!("`{owner}` has no part `{}`; {}", excerpt(name), suggest_names(name, known, &usual))
}

/// All the parts of the whole that `part` is one of, which are next to one another.
pub(super) fn siblings_of(objects: &[Object], part: usize) -> Range<usize> {
    let whole_of = |object: &Object| object.part_of.as_ref().map(|tie| tie.whole);
    let is_sibling = |other: &&Object| whole_of(other).is_some() && whole_of(other) == whole_of(&objects[part]);
    let before = objects[..part].iter().rev().take_while(is_sibling).count();
    part - before..part + objects[part..].iter().take_while(is_sibling).count()
}

/// A part, and those before `end` that hang from it.
fn family(objects: &[Object], part: usize, end: usize) -> BTreeSet<usize> {
    let mut members = BTreeSet::from([part]);
    for (index, object) in objects.iter().enumerate().take(end).skip(part + 1) {
        if object.parent.is_some_and(|parent| members.contains(&parent)) {
            members.insert(index);
        }
    }
    members
}

/// Gives a part, and those that hang from it, their meshes and their collision. `siblings` hold all its whole's parts.
pub(super) fn set_apart(objects: &mut [Object], part: usize, siblings: Range<usize>) {
    for member in family(objects, part, siblings.end) {
        let Some(tie) = objects[member].held_by_whole().cloned() else { continue };
        take_collision(objects, member, siblings.clone());
        let meshes = objects[tie.whole].parts.drain(tie.meshes.clone());
        objects[member].parts = meshes.map(|mesh| Part { skin: None, ..mesh }).collect();
        for other in objects[siblings.clone()].iter_mut().flat_map(|it| &mut it.part_of) {
            close_gap(&mut other.meshes, &tie.meshes);
        }
        objects[member].part_of.iter_mut().for_each(|tie| tie.is_apart = true);
    }
}

fn take_collision(objects: &mut [Object], part: usize, siblings: Range<usize>) {
    let Some(tie) = objects[part].held_by_whole().cloned() else { return };
    objects[part].collision = objects[tie.whole].collision.drain(tie.collision.clone()).collect();
    for other in objects[siblings].iter_mut().flat_map(|it| &mut it.part_of) {
        close_gap(&mut other.collision, &tie.collision);
    }
}

/// Keeps a range of a list pointing at its own items, after those in `gap` were taken out.
fn close_gap(range: &mut Range<usize>, gap: &Range<usize>) {
    let closed = |at: usize| at - (at.clamp(gap.start, gap.end) - gap.start);
    *range = closed(range.start)..closed(range.end);
}

/// What rides a part that has been set apart simply hangs from it.
pub(super) fn seat_riders(objects: &mut [Object]) {
    for index in 0..objects.len() {
        if let Some(part) = objects[index].rides.filter(|&part| objects[part].held_by_whole().is_none()) {
            (objects[index].parent, objects[index].rides) = (Some(part), None);
        }
    }
}

/// A cart's part named `Barrel` is not one of the barrels that an objective means. `level` holds those, unless `objects` do.
pub(crate) fn shadow_namesakes(objects: &mut [Object], level: &[Object]) {
    if objects.iter().all(|object| object.part_of.is_none()) {
        return;
    }
    let others = objects.iter().chain(level).filter(|object| object.part_of.is_none());
    let taken: BTreeSet<String> =
        others.flat_map(|it| it.names().chain(it.properties.text("spawns").map(fold))).collect();
    for index in 0..objects.len() {
        let Some(whole) = objects[index].part_of.as_ref().map(|tie| tie.whole) else { continue };
        if objects[index].names().any(|name| taken.contains(&name)) {
            objects[index].name = format!("{}/{}", objects[whole].name, objects[index].name);
            objects[index].part_of.iter_mut().for_each(|tie| tie.is_shadowed = true);
        }
    }
}

/// The player who stands in for a missing one has no children, so what is hidden of them is left out.
pub(super) fn alone(mut family: Vec<Object>) -> Object {
    let is_hidden = |part: &Object| part.properties.flag("visible") == Some(false);
    for part in 1..family.len() {
        if is_hidden(&family[part]) && family[part].part_of.as_ref().is_some_and(|tie| tie.whole == 0) {
            let siblings = siblings_of(&family, part);
            set_apart(&mut family, part, siblings);
        }
    }
    family.swap_remove(0)
}
