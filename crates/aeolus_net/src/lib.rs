//! Plays a [`Session`](aeolus_sim::Session) with friends online, in lockstep.
//!
//! 1. A guest stamps each input with the tick that it is for, and runs just far enough ahead for it to arrive in time.
//! 2. The host never waits. On each tick it takes the inputs that it has, and adds them to the game's log.
//! 3. Every machine plays that log, so all have the same game. One that joins late plays it from its start.
//! 4. A guest's own character and camera are predicted on the inputs that the log does not hold yet.
//!
//! [`Online`] is one machine's end. It is told the time, and reaches the others through a [`Link`], which is the [`Internet`] or a
//! test's own.

// Layers: each imports only from those listed before it.
mod link;

mod channel;

mod version;

mod wire;

mod inputs;

mod lockstep;

mod machine;

mod host;

mod guest;

mod online;

mod internet;

mod plan;

pub use internet::{Internet, Invitation, Relay};
pub use link::{Arrival, Key, LARGEST_PACKET_BYTES, Link, PeerId};
pub use lockstep::Progress;
pub use machine::{Ending, MachineOptions, Notice, Status};
pub use online::{HostOptions, Online};
pub use plan::{Hosting, Plan};
pub use version::Version;
pub use wire::{LONGEST_CHAT_CHARS, LONGEST_NAME_CHARS, Member};
