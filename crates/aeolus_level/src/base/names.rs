//! The naming convention, `Kind_Id_n`, and what editors add to it.

use super::{fold, suggestion};
use unicode_normalization::UnicodeNormalization;

/// What an object is, by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A mesh with no special name: seen and solid.
    Mesh,
    /// An unseen mesh that stands in for another's collision.
    Collision,
    /// A node with no mesh and no special name: a group, a bone or a light.
    #[default]
    Locator,
    /// The player, or another character.
    Character,
    /// A helicopter.
    Helicopter,
    /// An instance of a resource.
    Scenery,
    /// A particle emitter.
    Particle,
    /// A sound emitter.
    Sound,
    /// A camera.
    Camera,
    /// A camera's rail, or one point of it.
    Rail,
    /// A volume in which a camera is a candidate.
    Zone,
    /// A point of interest for cameras.
    Target,
    /// A route, or one point of it.
    Path,
    /// A named place for scripts.
    Marker,
    /// A volume that saves progress.
    Checkpoint,
    /// A volume that reports what enters and leaves.
    Trigger,
    /// Something ready-made, such as a door or a turret.
    Piece,
    /// A goal, and for some goals its volume.
    Objective,
    /// A volume that starts a lesson.
    Tutorial,
    /// A volume with fog, light and echo of its own.
    Atmosphere,
    /// One of a program's [own kinds](crate::LoadOptions::custom_kinds).
    Custom,
}

const PREFIXES: [(&str, Kind); 17] = [
    ("Character", Kind::Character),
    ("Helicopter", Kind::Helicopter),
    ("Scenery", Kind::Scenery),
    ("Particle", Kind::Particle),
    ("Sound", Kind::Sound),
    ("Camera", Kind::Camera),
    ("Rail", Kind::Rail),
    ("Zone", Kind::Zone),
    ("Target", Kind::Target),
    ("Path", Kind::Path),
    ("Marker", Kind::Marker),
    ("Checkpoint", Kind::Checkpoint),
    ("Trigger", Kind::Trigger),
    ("Piece", Kind::Piece),
    ("Objective", Kind::Objective),
    ("Tutorial", Kind::Tutorial),
    ("Atmosphere", Kind::Atmosphere),
];

impl Kind {
    /// Whether it is an unseen volume.
    pub fn is_volume(self) -> bool {
        matches!(
            self,
            Self::Zone | Self::Checkpoint | Self::Trigger | Self::Objective | Self::Tutorial | Self::Atmosphere
        )
    }

    /// Whether its meshes are drawn.
    pub fn is_seen(self) -> bool {
        !self.is_volume() && self != Self::Collision
    }

    /// The word for it, with a capital, as it starts a name.
    pub fn word(self) -> &'static str {
        match self {
            Self::Mesh => "Mesh",
            Self::Collision => "Collision",
            Self::Custom => "Custom",
            _ => PREFIXES.iter().find(|(_, kind)| *kind == self).map_or("Locator", |(word, _)| word),
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        PREFIXES.iter().find(|(prefix, _)| prefix.eq_ignore_ascii_case(word.trim())).map(|&(_, kind)| kind)
    }
}

/// The shape that is made of a collision mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Fit {
    /// Its very triangles, or for a dynamic body a few convex pieces that follow them.
    Exact,
    /// Its convex hull.
    Hull,
    /// A ball.
    Sphere,
}

/// An exported name, taken apart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    /// Without what editors add.
    pub clean: String,
    /// The number in Blender's `.001`.
    pub copy: u32,
    pub kind: Kind,
    /// For a collision mesh, the name of the mesh that it stands in for.
    pub id: Option<String>,
    pub number: Option<u32>,
    pub fit: Fit,
}

impl Name {
    pub fn parse(exported: &str, has_mesh: bool) -> Self {
        let (clean, copy) = clean(exported);
        let kind = if has_mesh { Kind::Mesh } else { Kind::Locator };
        let mut name = Self { clean, copy, kind, id: None, number: None, fit: Fit::Exact };
        if let Some((target, fit)) = collision_target(&name.clean).filter(|_| has_mesh) {
            let (target, target_copy) = split_number(target, '.');
            name = Self {
                kind: Kind::Collision,
                id: Some(target.to_owned()),
                fit,
                copy: target_copy.unwrap_or(copy),
                ..name
            };
        } else if let Some((word, rest)) = name.clean.split_once('_')
            && let Some(kind) =
                Kind::from_word(word).filter(|kind| !has_mesh || kind.is_volume() || *kind == Kind::Piece)
            && let (id, number) = split_number(rest, '_')
            && !id.trim().is_empty()
        {
            name = Self { kind, id: Some(id.trim().to_owned()), number, ..name };
        }
        name
    }

    /// Reads a locator's name by a program's own kinds, and returns the one that it has.
    pub fn take_custom_kind(&mut self, kinds: &[String]) -> Option<String> {
        let (word, rest) = self.clean.split_once('_').filter(|_| self.kind == Kind::Locator)?;
        let kind = kinds.iter().find(|kind| fold(kind) == fold(word))?;
        let (id, number) = split_number(rest, '_');
        self.id = Some(id.trim().to_owned());
        self.kind = Kind::Custom;
        self.number = number;
        Some(kind.clone())
    }

    /// What is wrong with a name that looks like `Kind_Id_n` and has no known kind. The inner nodes of a model have
    /// whatever names its maker gave them, so there only a slip in a whole such name counts.
    pub fn unknown_kind(&self, is_in_model: bool) -> Option<String> {
        let (word, rest) = self.clean.split_once('_')?;
        let words = PREFIXES.map(|(word, _)| word);
        let meant = suggestion(word, words);
        let hint = |meant| format!("unknown kind `{word}`; did you mean `{meant}`?");
        let is_numbered = split_number(rest, '_').1.is_some();
        match (self.kind, meant) {
            // HumanIK calls its rig `Character1`.
            (_, Some("Character")) if word.ends_with(|letter: char| letter.is_ascii_digit()) && !is_numbered => None,
            _ if is_in_model && (meant.is_none() || !is_numbered) => None,
            (Kind::Locator, _) if Kind::from_word(word).is_some() => {
                Some(format!("the name has no id; write it like `{word}_Name_0`"))
            }
            (Kind::Locator, Some(meant)) => Some(hint(meant)),
            (Kind::Locator, None) if is_numbered => {
                Some(format!("unknown kind `{word}`; start the name with one of {}", words.join(", ")))
            }
            // Too many ordinary meshes are one slip away from `Zone`.
            (Kind::Mesh, Some(meant @ ("Trigger" | "Checkpoint"))) if Kind::from_word(word).is_none() => {
                Some(hint(meant))
            }
            _ => None,
        }
    }
}

/// Drops `|group|`, `namespace:`, `pasted__` and `.001`, and returns the last as a number.
fn clean(exported: &str) -> (String, u32) {
    let mut name = exported.rsplit(['|', ':']).map(str::trim).find(|part| !part.is_empty()).unwrap_or("");
    while let Some(rest) = strip_prefix(name, "pasted__") {
        name = rest;
    }
    let mut copy = 0;
    while let (rest, Some(number)) = split_number(name, '.') {
        name = rest.trim_end();
        copy = copy.max(number);
    }
    (name.nfc().collect(), copy)
}

fn collision_target(name: &str) -> Option<(&str, Fit)> {
    const HULLS: [(&str, Fit); 4] =
        [("UCX_", Fit::Hull), ("UBX_", Fit::Hull), ("UCP_", Fit::Hull), ("USP_", Fit::Sphere)];
    let by_prefix = HULLS.into_iter().find_map(|(prefix, fit)| Some((strip_prefix(name, prefix)?, fit)));
    by_prefix.or_else(|| {
        // Maya allows no hyphen in a name, and turns it into an underscore.
        let (target, suffix) = name.rsplit_once(['-', '_'])?;
        suffix.eq_ignore_ascii_case("colonly").then_some((target.trim_end(), Fit::Exact))
    })
}

fn strip_prefix<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Splits off the digits after the last `separator`.
pub(crate) fn split_number(name: &str, separator: char) -> (&str, Option<u32>) {
    match name.rsplit_once(separator).map(|(rest, digits)| (rest, digits.trim())) {
        Some((rest, digits))
            if !rest.is_empty() && !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            (rest, Some(digits.parse().unwrap_or(u32::MAX)))
        }
        _ => (name, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_editors_add_is_ignored() {
        for exported in [
            "Scenery_Watch_Tower_12",
            "scenery_Watch_Tower_12.004",
            "a:b:SCENERY_Watch_Tower_12",
            "|set|ns:pasted__pasted__Scenery_Watch_Tower_012",
            " Scenery_Watch_Tower_12 .001.002",
        ] {
            let name = Name::parse(exported, false);
            assert_eq!(
                (name.kind, name.id.as_deref(), name.number),
                (Kind::Scenery, Some("Watch_Tower"), Some(12)),
                "{exported}"
            );
        }
    }

    #[test]
    fn only_volumes_and_collision_are_special_on_a_mesh() {
        let kind = |name| Name::parse(name, true).kind;
        assert_eq!([kind("Rail_01"), kind("Target_Dummy"), kind("Cone_1_2")], [Kind::Mesh; 3]);
        assert_eq!([kind("ucx_Crate_01"), kind("Crate.001-colonly"), kind("Crate_colonly")], [Kind::Collision; 3]);
        assert_eq!(kind("Trigger_门"), Kind::Trigger);
        assert_eq!(Name::parse("Cone_1_2", true).unknown_kind(false), None);
    }
}
