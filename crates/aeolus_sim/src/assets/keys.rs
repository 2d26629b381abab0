//! What an object of a level is known by from one version of that level to the next.
//!
//! Names alone do not last: editors renumber copies, reorder twins and regroup. Places alone do not either. So two
//! versions are matched in passes, from the surest likeness to the weakest, and each pass sees only what is left.

use aeolus_level::{Level, Object, fold};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Less than this is the rounding of another exporter, and no edit.
const SAME_PLACE_M: f32 = 0.002;
const SAME_TURN_RADIANS: f32 = 0.005;

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// `/`, its name, a NUL and its number among its twins, after the same for each of its parents.
    pub path: String,
    /// A saved game of format 1 has none.
    pub origin: Option<Origin>,
}

/// How the editor left an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Its folded name, without what editors add.
    name: String,
    place: [f32; 3],
    rotation: [f32; 4],
}

/// One for each object.
pub fn keys_of(level: &Level) -> Vec<Key> {
    let mut twins: BTreeMap<String, u32> = BTreeMap::new();
    let mut keys: Vec<Key> = Vec::with_capacity(level.objects.len());
    for object in &level.objects {
        let path = format!("{}/{}", object.parent.map_or("", |parent| &keys[parent].path), object.name);
        let twin = *twins.entry(path.clone()).and_modify(|twin| *twin += 1).or_default();
        let (name, place) = (fold(&object.clean_name), place_of(level, object).into());
        let origin = Origin { name, place, rotation: object.rotation().into() };
        keys.push(Key { path: format!("{path}\0{twin}"), origin: Some(origin) });
    }
    keys
}

/// A mesh from an OBJ file, or one whose transform was frozen, is moved by its vertices.
fn place_of(level: &Level, object: &Object) -> Vec3 {
    let is_frozen = object.position() == object.parent.map_or(Vec3::ZERO, |parent| level.objects[parent].position());
    let bounds = is_frozen.then(|| level.bounds_of(object)).flatten();
    bounds.map_or(object.position(), |[low, high]| low.midpoint(high))
}

impl Key {
    /// Its name with no number. Only objects of one family can be taken for one another.
    pub fn family(&self) -> Option<&str> {
        let is_numbering = |letter: char| letter.is_ascii_digit() || "_-. ()".contains(letter);
        Some(self.origin.as_ref()?.name.trim_end_matches(is_numbering))
    }

    /// How far the editor has moved it since it was `older`. `None` if it was neither moved nor turned.
    pub fn shift_from(&self, older: &Self) -> Option<Vec3> {
        let (now, then) = (self.origin.as_ref()?, older.origin.as_ref()?);
        let shift = Vec3::from(now.place) - Vec3::from(then.place);
        let turn_radians = Quat::from_array(now.rotation).angle_between(Quat::from_array(then.rotation));
        (shift.length() > SAME_PLACE_M || turn_radians > SAME_TURN_RADIANS).then_some(shift)
    }

    fn exported_name(&self) -> &str {
        let last = self.path.rsplit('/').next().unwrap_or("");
        last.split('\0').next().unwrap_or("")
    }

    fn path_without_twins(&self) -> String {
        self.path.split('\0').map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit())).collect()
    }

    /// The centimetre that it is in. The grid is offset, so that round numbers are not on its lines.
    fn cell(&self) -> Option<[i64; 3]> {
        Some(self.origin.as_ref()?.place.map(|axis| (f64::from(axis) * 100.0 + 0.37).floor() as i64))
    }
}

/// For each of `old`, the index in `new` of the object that it has become. `old` need not be a whole level, but
/// must have the whole of each family that it has one of.
pub fn match_keys(old: &[&Key], new: &[Key]) -> Vec<Option<usize>> {
    let mut matching = Matching { old, new, partners: vec![None; old.len()], is_taken: vec![false; new.len()] };
    matching.pair_by(|key| Some((&key.path, key.cell()?)));
    matching.pair_by(|key| Some((key.path_without_twins(), key.cell()?)));
    matching.pair_by(|key| Some((&key.origin.as_ref()?.name, key.cell()?)));
    // While a family has the names that it had, two that are in each other's places were swapped.
    let renumbered = matching.families_with_other_names();
    matching.pair_by(|key| Some((key.family().filter(|family| renumbered.contains(family))?, key.cell()?)));
    if old.iter().all(|key| key.origin.is_some()) {
        matching.pair_by(|key| Some(key.path_without_twins()));
        matching.pair_by(|key| Some(key.exported_name()));
        // A namespace or a group's prefix has come or gone.
        matching.pair_by(|key| key.exported_name().rsplit([':', '|']).next());
    } else {
        // With neither places nor whole families, a twin could be taken for another.
        matching.pair_by(|key| Some(&key.path));
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        new.iter().for_each(|key| *counts.entry(key.exported_name()).or_default() += 1);
        matching.pair_by(|key| Some(key.exported_name()).filter(|name| counts.get(name) == Some(&1)));
    }
    matching.partners
}

struct Matching<'a> {
    old: &'a [&'a Key],
    new: &'a [Key],
    /// For each of `old`.
    partners: Vec<Option<usize>>,
    /// For each of `new`.
    is_taken: Vec<bool>,
}

impl<'a> Matching<'a> {
    fn old_left(&self) -> impl Iterator<Item = (usize, &'a Key)> {
        self.old.iter().copied().enumerate().filter(|&(index, _)| self.partners[index].is_none())
    }

    fn new_left(&self) -> impl Iterator<Item = (usize, &'a Key)> {
        self.new.iter().enumerate().filter(|&(index, _)| !self.is_taken[index])
    }

    /// Pairs those with the same likeness, in their order.
    fn pair_by<T: Ord>(&mut self, likeness: impl Fn(&'a Key) -> Option<T>) {
        let mut waiting: BTreeMap<T, VecDeque<usize>> = BTreeMap::new();
        for (index, likeness) in self.old_left().filter_map(|(index, key)| Some((index, likeness(key)?))) {
            waiting.entry(likeness).or_default().push_back(index);
        }
        if waiting.is_empty() {
            return;
        }
        for (index, key) in self.new_left().collect::<Vec<_>>() {
            if let Some(old) = likeness(key).and_then(|likeness| waiting.get_mut(&likeness)?.pop_front()) {
                self.partners[old] = Some(index);
                self.is_taken[index] = true;
            }
        }
    }

    fn families_with_other_names(&self) -> BTreeSet<&'a str> {
        let member = |(_, key): (usize, &'a Key)| Some((key.family()?, &key.origin.as_ref()?.name));
        let old: BTreeSet<_> = self.old_left().filter_map(member).collect();
        let new: BTreeSet<_> = self.new_left().filter_map(member).collect();
        old.symmetric_difference(&new).map(|&(family, _)| family).collect()
    }
}
