//! Which lights shine and cast shadows, and the air that they shine through.

mod air;
pub(crate) mod ground;
mod lamps;
mod room;

pub(crate) use air::Atmospheres;
pub use air::{Air, AirVolume};
pub use lamps::{Lamp, LampBudget, LampId};
pub(crate) use lamps::{LampRequest, Lamps};
pub use room::Room;
