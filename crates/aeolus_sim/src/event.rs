/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A character jumped.
    Jump {
        /// Its name.
        body: String,
    },
    /// A character landed from a jump or a fall.
    Land {
        /// Its name.
        body: String,
        /// How fast it was falling, in m/s.
        speed: f32,
    },
    /// The player fell out of the level and is back at the start.
    Respawn,
}
