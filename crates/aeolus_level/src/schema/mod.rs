//! Every setting, once; the check of what a designer wrote against them; and XML's named sets of settings.

mod check;
mod component;
mod definitions;
pub(crate) mod device_names;
mod looks;
mod melee;
mod settings;

pub(crate) use check::{Place, Unknown, check, check_strictly, find};
pub use component::{Component, check_widget};
pub(crate) use definitions::{DEFAULT_NAME, Definitions, PartDefinition, Subject};
pub(crate) use looks::*;
pub(crate) use melee::*;
pub use settings::*;

use crate::base::{Origin, Properties, Value};

/// Something that a designer or a player can set.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// In lower case, with underscores.
    pub name: &'static str,
    /// What it takes.
    pub kind: SettingType,
    /// As a designer would write it. Blank if there is none, or if it depends on the object.
    pub default: &'static str,
    /// One line, with no full stop.
    pub help: &'static str,
}

/// What a [`Setting`] takes.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub enum SettingType {
    /// The least and the most, and the unit that may follow.
    Number(f64, f64, &'static str),
    /// On or off.
    Switch,
    /// A name, a list of names or a sentence.
    Text,
    /// As [`Value::as_color`] reads it.
    Color,
    /// The three sides of a box in metres, or one for a cube.
    Size,
    /// Three numbers.
    Vector,
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// Checked by whoever reads it.
    Any,
}

pub(crate) type Schema = &'static [Setting];

const SHARE: SettingType = SettingType::Number(0.0, 1.0, "");
const DISTANCE: SettingType = SettingType::Number(0.0, 1e4, "m");

const fn row(name: &'static str, kind: SettingType, default: &'static str, help: &'static str) -> Setting {
    Setting { name, kind, default, help }
}

impl Setting {
    /// Its default, in the type that a checked property has.
    pub fn default_value(&self) -> Option<Value> {
        check::convert(&Value::Text(self.default.to_owned()), self.kind).ok().flatten()
    }
}

/// Each of its settings that has a default, at that.
pub(crate) fn defaults(schema: Schema) -> Properties {
    let mut properties = Properties::default();
    for (name, value) in schema.iter().filter_map(|setting| Some((setting.name, setting.default_value()?))) {
        properties.set_from(name, value, Some(Origin::built_in()));
    }
    properties
}
