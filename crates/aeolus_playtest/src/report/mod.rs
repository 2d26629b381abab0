//! What a playtest found, as JSON and as a page.

mod floors;
mod map;
mod page;

use crate::knowledge::Knowledge;
use crate::level_info::LevelInfo;
use crate::{Finding, Options};
use serde::{Deserialize, Serialize};

const FORMAT_VERSION: u32 = 1;

/// What a playtest found. As JSON, it is `report.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Report {
    version: u32,
    /// The game's.
    pub title: String,
    /// Of game time, over all bots.
    pub minutes: f64,
    /// As it was given.
    pub seed: u32,
    /// How many played.
    pub bots: usize,
    /// Level by level, the worst kinds first.
    pub findings: Vec<Finding>,
    levels: Vec<Coverage>,
}

/// How much of a level was played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Coverage {
    name: String,
    /// Square metres that a bot stood in.
    visited: usize,
    triggers: usize,
    triggers_entered: usize,
    #[serde(skip)]
    floors: Vec<floors::Floor>,
}

impl Report {
    pub(crate) fn new(title: &str, options: &Options, bots: usize) -> Self {
        Self {
            version: FORMAT_VERSION,
            title: title.to_owned(),
            minutes: options.minutes,
            seed: options.seed,
            bots,
            ..Self::default()
        }
    }

    pub(crate) fn add_level(&mut self, info: &LevelInfo, knowledge: &Knowledge, mut findings: Vec<Finding>) {
        let name = info.prepared.level().name.clone();
        findings.sort_by_key(|finding| finding.kind);
        for finding in findings {
            let number = 1 + self.findings.iter().filter(|it| it.kind == finding.kind).count();
            self.findings.push(Finding {
                replay: format!("{}-{number}.replay", finding.kind.name()),
                level: name.clone(),
                ..finding
            });
        }
        let triggers = || info.volumes.values().filter(|&&index| crate::level_info::is_destination(info.object(index)));
        self.levels.push(Coverage {
            name,
            visited: knowledge.places().len(),
            triggers: triggers().count(),
            triggers_entered: triggers().filter(|index| knowledge.entered.contains(index)).count(),
            floors: floors::floors(info, knowledge),
        });
    }

    /// The contents of `report.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it holds only text, numbers and lists") + "\n"
    }

    /// Reads `report.json`, which holds neither replays nor maps. The error says what is wrong, and the fix.
    pub fn from_json(bytes: &[u8]) -> Result<Self, String> {
        let text = aeolus_level::decode_text(bytes);
        let damaged = |error| format!("this is not a playtest's report ({error}); run `aeolus playtest` again");
        let json: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if json["version"].as_u64().is_some_and(|version| version > FORMAT_VERSION.into()) {
            return Err("the report is from a newer version of Aeolus; update Aeolus".to_owned());
        }
        serde_json::from_value(json).map_err(damaged)
    }

    /// The contents of `report.html`. `command` gives the command that shows a finding.
    pub fn to_html(&self, command: impl Fn(&Finding) -> String) -> String {
        page::page(self, &command)
    }
}
