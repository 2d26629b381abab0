//! Sound: the files, the voices that play them, and where the mix goes.

mod bank;
mod limiter;
mod mixer;
mod occlusion;
mod output;
mod speakers;
#[cfg(feature = "speakers")]
mod system_output;
mod voice;

pub use bank::check_sounds;
pub(crate) use mixer::Mixer;
pub use output::{Feed, SoundOutput};
pub use speakers::{Recording, Speakers};
pub(crate) use voice::{Listener, Request};
