//! Who is let in.

use crate::link::Key;
use crate::machine::Machine;
use crate::wire::{AEOLUS_VERSION, Introduction, LONGEST_NAME_CHARS, PROTOCOL, plain};
use aeolus_level::MOST_LOCAL_PLAYERS;

/// A guest's name and seats, or why they are refused. Without the key they learn nothing of the game.
pub fn admit(
    machine: &Machine,
    (key, protocol, aeolus): (Key, u32, &str),
    introduction: &[u8],
    free_seats: Vec<usize>,
) -> Result<(String, Vec<usize>), String> {
    if key != machine.link.key() {
        return Err("the invitation is not this game's; ask the host for a new one".to_owned());
    }
    let introduction = postcard::from_bytes::<Introduction>(introduction).ok();
    let Some(introduction) = introduction.filter(|_| (protocol, aeolus) == (PROTOCOL, AEOLUS_VERSION)) else {
        return Err(format!(
            "the host has Aeolus {AEOLUS_VERSION} (protocol {PROTOCOL}), and you have Aeolus {} (protocol {protocol}); use the same version",
            plain(aeolus, LONGEST_NAME_CHARS)
        ));
    };
    if let Some(difference) = machine.options.version.difference(&introduction.version) {
        return Err(difference);
    }
    let players = usize::from(introduction.players).clamp(1, MOST_LOCAL_PLAYERS);
    match free_seats.get(..players) {
        Some(seats) => Ok((plain(&introduction.name, LONGEST_NAME_CHARS), seats.to_vec())),
        None if free_seats.is_empty() => Err("the game is full; try again when somebody has left".to_owned()),
        None => Err(format!("the game is too full for {players}, with room for {}; join with fewer", free_seats.len())),
    }
}
