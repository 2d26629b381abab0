//! Sound: the files, the voices that play them, and where the mix goes.

mod bank;
mod limiter;
mod mixer;
mod speakers;
mod voice;

pub use bank::check_sounds;
pub(crate) use mixer::Mixer;
pub use speakers::{Recording, Speakers};
pub(crate) use voice::{Listener, Request};
