//! What carries packets between the machines.

/// With its encryption and its headers, a packet stays within 1,200 bytes.
pub const LARGEST_PACKET_BYTES: usize = 1100;

/// The secret in an invitation.
pub type Key = [u8; 16];

/// Another machine, for as long as it is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub u64);

impl PeerId {
    /// The only one that a guest knows of.
    pub const HOST: Self = Self(0);
}

/// What a [`Link`] has to tell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Arrival {
    /// It may be lost, late, repeated or damaged.
    Packet(PeerId, Vec<u8>),
    /// That machine's program is running, though its game may be busy.
    Heartbeat(PeerId),
    /// That machine can no longer be reached.
    Closed(PeerId),
    /// Some may not be able to reach this one. The text says who.
    Warning(String),
    /// Nobody can. The text says why, and what to do.
    Failed(String),
}

/// Carries packets between a host and its guests. No method waits.
pub trait Link {
    /// The next thing to have arrived.
    fn receive(&mut self) -> Option<Arrival>;

    /// Drops the packet if it cannot be sent.
    fn send(&mut self, peer: PeerId, packet: Vec<u8>);

    /// Ends a connection.
    fn close(&mut self, peer: PeerId);

    /// What a guest must show, to be let in.
    fn key(&self) -> Key;

    /// On a host, the line that a friend needs, once it is known.
    fn invitation(&self) -> Option<String> {
        None
    }
}
