//! What scripts and levels put over a player's picture. It never affects play.

use crate::actors::middle;
use crate::base::{ObjectId, TICKS_PER_SECOND};
use crate::scene::Scene;
use aeolus_level::{Kind, Properties, Value, fold};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

/// Past this many, the oldest go.
const MOST_WIDGETS: usize = 128;
const LONGEST_TEXT_CHARS: usize = 1000;

/// One thing over the picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Widget {
    /// What it was last shown under. No other has the same.
    pub id: String,
    /// What it shows.
    pub content: Content,
    /// From the top left of the screen at 0 to the bottom right at 1, if it was given a place.
    pub place: Option<Vec2>,
    /// Scales it.
    pub size: f32,
    /// In linear light, if it was given one.
    pub color: Option<Vec3>,
    /// Beside a bar, an image or a marker.
    pub label: String,
}

/// What a [`Widget`] shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Plain text.
    Text(String),
    /// A bar that is this full, from 0 to 1.
    Bar(f32),
    /// The game's image of this name.
    Image(String),
    /// A marker on this point of the world, and at the edge of the screen while that is off it.
    Marker(Vec3),
}

#[derive(Clone)]
struct Entry {
    widget: Widget,
    /// What a marker follows, and goes with.
    object: Option<ObjectId>,
    first_shown: u64,
    last_tick: u64,
    /// It was shown to this player alone.
    is_private: bool,
}

#[derive(Default)]
pub struct Display(BTreeMap<String, Entry>);

impl Display {
    /// `settings` have been checked.
    pub fn show(&mut self, scene: &Scene, id: &str, content: Content, object: Option<ObjectId>, settings: &Properties) {
        let cut = |text: &str| text.chars().take(LONGEST_TEXT_CHARS).collect::<String>();
        let (x, y) = (settings.number("x"), settings.number("y"));
        let widget = Widget {
            id: cut(id),
            content: if let Content::Text(text) = content { Content::Text(cut(&text)) } else { content },
            place: x.or(y).map(|_| Vec2::new(x.unwrap_or(0.5), y.unwrap_or(0.5))),
            size: settings.number("size").unwrap_or(1.0),
            color: settings.color("color"),
            label: cut(settings.text("label").unwrap_or("")),
        };
        let ticks = settings.number("seconds").map(|seconds| (seconds * TICKS_PER_SECOND as f32).ceil() as u64);
        let entries = &mut self.0;
        entries.retain(|_, entry| entry.last_tick >= scene.tick && entry.object.is_none_or(|it| scene.exists(it)));
        let key = fold(&widget.id);
        let newest = || entries.values().map(|entry| entry.first_shown + 1).max().unwrap_or(0);
        let first_shown = entries.get(&key).map_or_else(newest, |known| known.first_shown);
        let last_tick = ticks.map_or(u64::MAX, |ticks| scene.tick + ticks);
        entries.insert(key, Entry { widget, object, first_shown, last_tick, is_private: false });
        if entries.len() > MOST_WIDGETS {
            let oldest = entries.values().map(|entry| entry.first_shown).min();
            entries.retain(|_, entry| Some(entry.first_shown) != oldest);
        }
    }

    /// Keeps what was just shown under `id` from anyone who joins.
    pub fn make_private(&mut self, id: &str) {
        if let Some(entry) = self.0.get_mut(&fold(id)) {
            entry.is_private = true;
        }
    }

    pub fn for_a_newcomer(&self) -> Self {
        Self(
            self.0
                .iter()
                .filter(|(_, entry)| !entry.is_private)
                .map(|(id, entry)| (id.clone(), entry.clone()))
                .collect(),
        )
    }

    pub fn hide(&mut self, id: &str) {
        self.0.remove(&fold(id));
    }

    /// Follows an object's `marker` property, when that is new or has changed from `before`.
    pub fn equip_marker(&mut self, scene: &Scene, id: ObjectId, before: Option<&Value>) {
        let Some(blueprint) = scene.blueprint(id).filter(|it| it.properties.get("marker") != before) else { return };
        let (name, mut settings) = (scene.name(id), Properties::default());
        match (blueprint.properties.get("marker"), blueprint.properties.flag("marker")) {
            (None, _) | (_, Some(false)) => return self.hide(&name),
            (Some(label), None) => settings.set("label", label.clone()),
            (Some(_), Some(true)) => {}
        }
        self.show(scene, &name, Content::Marker(Vec3::ZERO), Some(id), &settings);
    }

    /// The objects that markers are on.
    pub fn marked(&self, scene: &Scene) -> Vec<ObjectId> {
        self.0.values().filter(|entry| entry.last_tick >= scene.tick).filter_map(|entry| entry.object).collect()
    }

    /// Oldest first.
    pub fn widgets(&self, scene: &Scene, fraction: f32) -> Vec<Widget> {
        let mut entries: Vec<&Entry> = self.0.values().filter(|entry| entry.last_tick >= scene.tick).collect();
        entries.sort_by_key(|entry| entry.first_shown);
        let placed = |entry: &Entry| {
            let Some(id) = entry.object else { return Some(entry.widget.clone()) };
            let origin = scene.pose_during(id, fraction).position;
            let point = if scene.blueprint(id)?.kind == Kind::Character {
                origin + Vec3::Y * 2.1
            } else {
                origin + (middle(scene, id)? - scene.pose(id).position) + Vec3::Y * 0.5
            };
            Some(Widget { content: Content::Marker(point), ..entry.widget.clone() })
        };
        entries.into_iter().filter_map(placed).collect()
    }
}
