//! What a replay may hold of the game's state in its last ticks, to find where two runs of the same inputs parted.

use super::replay::Replay;
use crate::checksum;
use crate::sim::Sim;
use aeolus_level::Problem;
use serde::{Deserialize, Serialize};

/// A checksum for each object that can move, be hurt or run a script, and for a few other parts of the game, after one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateSums {
    tick: u64,
    sums: Vec<(String, u32)>,
}

/// Where two runs parted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The first of those that both replays know of.
    pub tick: u64,
    /// The objects and the other parts that differ after it.
    pub names: Vec<String>,
    /// Whether the tick before is known to be the same.
    pub is_first: bool,
}

impl Sim {
    /// What scripts hold takes longest to sum, so it is left out unless it is asked for.
    pub fn state_sums(&self, with_scripts: bool) -> StateSums {
        let scripts = with_scripts.then(|| ("what scripts hold".to_owned(), self.runtime.checksum()));
        StateSums {
            tick: self.ticks(),
            sums: checksum::parts(&self.world.borrow()).into_iter().chain(scripts).collect(),
        }
    }
}

/// Each replay is a file's name and its contents. `None` if they agree on every tick that both have sums for.
pub fn first_difference(replays: [(&str, &[u8]); 2]) -> Result<Option<Difference>, Problem> {
    let [ours, theirs] = replays.map(|(file, bytes)| {
        let message =
            "the replay holds no state to compare; name those that were kept when an online game went out of step";
        Some(Replay::parse(file, bytes)?.sums).filter(|it| !it.is_empty()).ok_or_else(|| Problem::error(file, message))
    });
    let (ours, theirs) = (ours?, theirs?);
    let pairs: Vec<_> =
        ours.iter().filter_map(|own| Some((own, theirs.iter().find(|it| it.tick == own.tick)?))).collect();
    if pairs.is_empty() {
        return Err(Problem::error(
            replays[1].0,
            "the two replays are of different moments; name two of the same tick",
        ));
    }
    let Some(index) = pairs.iter().position(|(own, other)| own != other) else { return Ok(None) };
    let (own, other) = pairs[index];
    let changed = own.sums.iter().filter(|it| !other.sums.contains(it));
    let added = other.sums.iter().filter(|it| own.sums.iter().all(|own| own.0 != it.0));
    let names = changed.chain(added).map(|it| it.0.clone()).collect();
    Ok(Some(Difference { tick: own.tick, names, is_first: index > 0 }))
}
