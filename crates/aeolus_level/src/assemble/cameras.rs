//! Puts each camera together with its rail and its zones.

use crate::base::{Kind, Problem, Problems, Properties, Value, fold, split_number, suggest_fix};
use crate::model::{CameraPlan, Level, MAIN_CAMERA, Object, RailStation};
use crate::schema;
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

/// Points of a rail that are closer together than this are repeats.
const SAME_PLACE_M: f32 = 1e-3;

/// The objects that share one id, each list in the order of their numbers.
#[derive(Default)]
struct CameraParts {
    cameras: Vec<usize>,
    rails: Vec<usize>,
    zones: Vec<usize>,
}

struct Planner<'a> {
    objects: &'a [Object],
    problems: &'a mut Problems,
}

/// The main camera, and then the others. `defined` gives the properties that XML has for an id.
pub(super) fn plan(level: &Level, defined: &BTreeMap<String, Properties>, problems: &mut Problems) -> Vec<CameraPlan> {
    let mut by_id = parts_by_id(&level.objects);
    let known: Vec<&str> =
        level.objects.iter().filter(|object| object.kind == Kind::Camera).filter_map(|it| it.id.as_deref()).collect();
    let main = (fold(MAIN_CAMERA), by_id.remove(&fold(MAIN_CAMERA)).unwrap_or_default());
    let mut planner = Planner { objects: &level.objects, problems };
    let mut plans = Vec::new();
    for (key, parts) in [main].into_iter().chain(by_id) {
        let is_main = plans.is_empty();
        let usual = defined.get(&key).cloned().unwrap_or_default();
        if parts.cameras.is_empty() && !is_main {
            planner.warn_of_orphans(&parts, &known);
        }
        plans.extend(planner.cameras_of(&parts, usual, is_main));
    }
    plans.iter().for_each(|plan| planner.check_look_at(plan, &level.files));
    plans
}

fn parts_by_id(objects: &[Object]) -> BTreeMap<String, CameraParts> {
    let is_unnumbered = |object: &Object| split_number(&object.clean_name, '_').1.is_none();
    // A group that holds a rail's locators often bears the rail's name.
    let groups: BTreeSet<usize> = (objects.iter().filter_map(|object| Some((object.parent?, object))))
        .filter(|&(parent, child)| objects[parent].kind == child.kind && is_unnumbered(&objects[parent]))
        .map(|(parent, _)| parent)
        .filter(|&parent| objects[parent].curve.is_empty() && objects[parent].parts.is_empty())
        .collect();
    let is_part = |&index: &usize| matches!(objects[index].kind, Kind::Camera | Kind::Rail | Kind::Zone);
    let mut parts: Vec<usize> = (0..objects.len()).filter(is_part).filter(|index| !groups.contains(index)).collect();
    parts.sort_by_key(|&index| objects[index].order);
    let mut by_id: BTreeMap<String, CameraParts> = BTreeMap::new();
    for index in parts {
        let own = by_id.entry(fold(objects[index].id.as_deref().unwrap_or(""))).or_default();
        match objects[index].kind {
            Kind::Camera => own.cameras.push(index),
            Kind::Rail => own.rails.push(index),
            _ => own.zones.push(index),
        }
    }
    by_id
}

impl Planner<'_> {
    fn warn(&mut self, index: usize, message: String) {
        self.problems.add(self.objects[index].warning(message));
    }

    fn warn_of_orphans(&mut self, parts: &CameraParts, known: &[&str]) {
        let outcome = if parts.rails.is_empty() { "the main camera stays live" } else { "a default one stands in" };
        for (first, part) in [(parts.rails.first(), "rail"), (parts.zones.first(), "zone")] {
            let Some(&first) = first else { continue };
            let id = self.objects[first].id.as_deref().unwrap_or("");
            let add = format!("add a locator named `Camera_{id}_0`");
            let fix = suggest_fix(id, known.iter().copied().chain([MAIN_CAMERA]), &add);
            self.warn(first, format!("this {part} has no camera `{id}`, so {outcome}; {fix}"));
        }
    }

    fn cameras_of(&mut self, parts: &CameraParts, usual: Properties, is_main: bool) -> Vec<CameraPlan> {
        let (objects, rail) = (self.objects, self.rail(&parts.rails));
        let curve = parts.rails.iter().copied().find(|&index| !objects[index].curve.is_empty());
        let rail_object = curve.or(parts.rails.first().copied());
        let mut owners: Vec<Option<usize>> = parts.cameras.iter().copied().map(Some).collect();
        if owners.is_empty() && (is_main || rail_object.is_some()) {
            owners.push(rail_object);
        }
        // Among several cameras of one id, a zone belongs to the one of its number, or else to all.
        let number = |index: usize| objects[index].order;
        let is_shared = |zone: usize| parts.cameras.iter().all(|&camera| number(camera) != number(zone));
        let mut plan_of = |(place, object): (usize, Option<usize>)| {
            let camera = object.filter(|&index| objects[index].kind == Kind::Camera);
            let mut properties = usual.clone();
            // What is set on a rail counts for its camera, but for what is interpolated between locators.
            for (name, value) in rail_object.into_iter().flat_map(|index| objects[index].properties.iter()) {
                if curve.is_some() || !matches!(name, "fov" | "distance") {
                    properties.set(name, value.clone());
                }
            }
            if let Some(camera) = camera {
                properties.overlay(&objects[camera].properties);
            }
            let is_own = |&zone: &usize| is_shared(zone) || camera.is_some_and(|camera| number(camera) == number(zone));
            let own_id = object.and_then(|index| objects[index].id.as_deref()).unwrap_or("");
            let id = if is_main { MAIN_CAMERA } else { own_id }.to_owned();
            let zones = parts.zones.iter().copied().filter(is_own).collect();
            let plan = CameraPlan { id, object, properties, rail: rail.clone(), rail_object, zones };
            self.choose_rig(plan, is_main && place == 0)
        };
        owners.into_iter().enumerate().map(&mut plan_of).collect()
    }

    fn choose_rig(&mut self, mut plan: CameraPlan, is_main: bool) -> CameraPlan {
        let without_rail = if is_main { "orbit" } else { "fixed" };
        let usual = if plan.rail.is_empty() { without_rail } else { "rail" };
        let (id, mut rig) = (&plan.id, plan.properties.text("rig").unwrap_or(usual).to_owned());
        let lack = match &*rig {
            "rail" if plan.rail.is_empty() => {
                Some(format!("no rail; add locators named `Rail_{id}_0`, `Rail_{id}_1` and so on"))
            }
            "fixed" if plan.object.is_none() => Some(format!("no place; add a locator named `Camera_{id}_0`")),
            _ => None,
        };
        if let Some(lack) = lack {
            let message = format!("`rig` is `{rig}`, but `{usual}` stands in, since camera `{id}` has {lack}");
            match (plan.object, plan.properties.origin("rig")) {
                (Some(object), _) => self.warn(object, message),
                (None, Some(origin)) => self.problems.add(origin.warning(message)),
                (None, None) => {}
            }
            rig = usual.to_owned();
        }
        let object = plan.object.map(|index| &self.objects[index]).filter(|_| rig == "fixed");
        if object.is_some_and(|object| !object.clips.is_empty()) && plan.properties.get("look_at").is_none() {
            plan.properties.set("look_at", Value::Text("none".to_owned()));
        }
        // A shot that was aimed in the editor was also framed with the editor's lens.
        let keeps_aim = plan.properties.text("look_at").is_some_and(|name| fold(name) == "none");
        if let Some(fov_degrees) = object.and_then(|object| object.fov_degrees).filter(|_| keeps_aim)
            && plan.properties.get("fov").is_none()
        {
            plan.properties.set("fov", Value::Number(fov_degrees.into()));
        }
        plan.properties.set("rig", Value::Text(rig));
        let mut settings = Properties::default();
        for (name, value) in plan.properties.iter() {
            if schema::CAMERA.iter().any(|setting| setting.name == name) {
                settings.set(name, value.clone());
            }
        }
        CameraPlan { properties: settings, ..plan }
    }

    /// From one curve, with the values of any locators beside it, or else from the locators.
    fn rail(&mut self, rails: &[usize]) -> Vec<RailStation> {
        let objects = self.objects;
        let (curves, locators): (Vec<usize>, Vec<usize>) = rails.iter().partition(|&&it| !objects[it].curve.is_empty());
        let station = |index: usize| {
            let (position, number) = (objects[index].position(), |name| objects[index].properties.number(name));
            RailStation { position, fov_degrees: number("fov"), distance_m: number("distance") }
        };
        let mut stations: Vec<RailStation> = Vec::new();
        if let Some(&curve) = curves.first() {
            let bare = |&position: &Vec3| RailStation { position, fov_degrees: None, distance_m: None };
            stations.extend(objects[curve].curve.iter().map(bare));
            stations.dedup_by(|a, b| a.position.distance(b.position) <= SAME_PLACE_M);
            for keyed in locators.iter().copied().map(station) {
                let distance = |station: &&mut RailStation| station.position.distance(keyed.position);
                if let Some(nearest) = stations.iter_mut().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                    *nearest = RailStation { position: nearest.position, ..keyed };
                }
            }
            for &other in &curves[1..] {
                let first = &objects[curve].name;
                self.warn(other, format!("the rail is already `{first}`, so this curve is not used; join the two"));
            }
        }
        for &index in locators.iter().filter(|_| curves.is_empty()) {
            match stations.last() {
                Some(last) if last.position.distance(objects[index].position()) <= SAME_PLACE_M => {
                    let message = "this point of the rail repeats the one before, and is left out; move or delete it";
                    self.warn(index, message.to_owned());
                }
                _ => stations.push(station(index)),
            }
        }
        if let ([_], Some(&first)) = (&stations[..], curves.first().or(rails.first())) {
            let id = objects[first].id.as_deref().unwrap_or("");
            let fix = format!("add a second, like `Rail_{id}_{}`", objects[first].order.0.saturating_add(1));
            self.warn(first, format!("the rail has only one point, so its camera stays there; {fix}"));
        }
        stations
    }

    fn check_look_at(&mut self, plan: &CameraPlan, files: &[String]) {
        let is_known = |name: &&str| {
            matches!(&*fold(name), "none" | "player") || self.objects.iter().any(|it| it.answers_to(name))
        };
        let Some(name) = plan.properties.text("look_at").filter(|name| !is_known(name)) else { return };
        let known = self.objects.iter().map(|object| &*object.clean_name);
        let fix = suggest_fix(name, known, "name an object, or write `none` to keep the camera's own aim");
        let message = format!("`look_at` names `{name}`, which is not in the level, so it looks at the player; {fix}");
        match plan.object {
            Some(object) => self.warn(object, message),
            None => self.problems.add(Problem::warning(&files[0], message)),
        }
    }
}
