//! Why a game cannot be won, and the fix, in words.

use crate::bot::{Obstacle, Why};
use crate::level_info::LevelInfo;

/// For a level that is blocked from its start.
pub fn never_won(info: &LevelInfo, obstacle: &Obstacle) -> String {
    let name = |index: usize| &info.object(index).name;
    let cause = match obstacle.why {
        Why::CutOff => format!(
            "an objective needs `{}`, and no way leads to it. Make one, or set its `playtest` to false if it takes a trick",
            name(obstacle.wanted)
        ),
        Why::NoOpener { door } => match info.object(door).properties.text("key") {
            Some(key) => {
                format!("`{}` needs the key `{key}`, and there is none to take. Add it, or mend the name", name(door))
            }
            None => format!("nothing can open `{}`. Wire it to something that the player can set off", name(door)),
        },
        Why::OpenerBehind { door, opener, behind } => format!(
            "`{}` needs `{}`, which is behind {}. Move it to where the player can get first",
            name(door),
            name(opener),
            if behind == door {
                "that same door".to_owned()
            } else {
                format!("`{}`, and that stays shut", name(behind))
            }
        ),
        Why::OpenerCutOff { door, opener } => format!(
            "`{}` needs `{}`, and no way leads to it. Make one, or set its `playtest` to false if it takes a trick",
            name(door),
            name(opener)
        ),
    };
    format!("The level can never be won: {cause}.")
}

/// For a game that could be won until some moment, at which an object was `lost` if the obstacle does not say what.
pub fn dead_end(info: &LevelInfo, obstacle: &Obstacle, lost: Option<usize>, is_saved: bool) -> String {
    let name = |index: usize| &info.object(index).name;
    let (cause, fix) = match (lost, obstacle.why) {
        (Some(lost), _) => (
            format!("`{}` is gone or out of reach, and every bot that won went to it", name(lost)),
            "Keep it within reach until the player has been to it",
        ),
        (_, Why::CutOff) => (
            format!("no way leads to `{}` any more", name(obstacle.wanted)),
            "Add a way back, or keep the player from going on without it",
        ),
        (_, Why::NoOpener { door }) => match info.object(door).properties.text("key") {
            Some(key) => (
                format!("`{}` needs the key `{key}`, which is gone, and the player does not hold it", name(door)),
                "Keep the key until it is used, or bring it back",
            ),
            None => (
                format!("`{}` is shut, and nothing is left that opens it", name(door)),
                "Let the player open it again, or shut it only once all behind it is done",
            ),
        },
        (_, Why::OpenerBehind { door, opener, behind }) => (
            format!(
                "`{}` needs `{}`, which is left behind `{}`, and that stays shut",
                name(door),
                name(opener),
                name(behind)
            ),
            "Let the player back through, or keep them from going on without it",
        ),
        (_, Why::OpenerCutOff { door, opener }) => (
            format!("`{}` needs `{}`, and no way leads back to it", name(door), name(opener)),
            "Add a way back, or keep the player from going on without it",
        ),
    };
    let saved = if is_saved { " A checkpoint is then saved, so going back to it does not help." } else { "" };
    format!("From here on the game cannot be won: {cause}.{saved} {fix}.")
}
