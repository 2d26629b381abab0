//! Going online over the real network, as a command line or a menu asks.

use crate::internet::{Internet, Invitation, Relay};
use crate::machine::MachineOptions;
use crate::online::{HostOptions, Online};
use aeolus_level::{Output, Problem};
use aeolus_sim::Session;
use std::net::SocketAddr;

/// What a machine is to do online.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Plan {
    /// To host.
    Host(Hosting),
    /// To join.
    Join(Invitation),
}

/// How to host.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hosting {
    /// The only one to listen at. With one, no relay is contacted unless it is named here.
    pub address: Option<SocketAddr>,
    /// In place of the game's own.
    pub relay: Option<Relay>,
    /// The game starts once so many are in, and has room for no more. With `None` the game says how many there is room for.
    pub players: Option<usize>,
    /// With no number of players: whether it starts as soon as there is one, and not from its lobby.
    pub starts_at_once: bool,
    /// Whether a game that starts by itself goes on from the saved one.
    pub resumes: bool,
    /// Where the invitation is written.
    pub invitation_file: Option<Output>,
}

impl Plan {
    /// Starts to listen, or to connect.
    pub fn open(&self, session: &mut Session, own: MachineOptions, now_s: f64) -> Result<Online, Problem> {
        let hosting = match self {
            Self::Join(invitation) => return Ok(Online::join(Internet::join(invitation.clone()), session, own, now_s)),
            Self::Host(hosting) => hosting,
        };
        let level = session.sim().level();
        let mut options = HostOptions::new(hosting.players.unwrap_or(level.multiplayer.most_players));
        if options.most_players < own.players || (hosting.players.is_none() && options.most_players == own.players) {
            let message = "the game has no room for a guest; raise `<players>` in game.xml, or give `--players`";
            return Err(Problem::error("--host", message));
        }
        options.starts_with = hosting.players.or(hosting.starts_at_once.then_some(1));
        options.resumes = hosting.resumes;
        let relay = match (&hosting.relay, hosting.address) {
            (Some(relay), _) => relay.clone(),
            (None, Some(_)) => Relay::NONE,
            (None, None) => {
                let written = level.relay.as_deref().map_or(Ok(Relay::PUBLIC), str::parse);
                written.map_err(|fix| Problem::error("game.xml", format!("`relay` cannot be read; {fix}")))?
            }
        };
        let mut online = Online::host(Internet::host(hosting.address, relay), session, own, options, now_s);
        online.write_invitation_to(hosting.invitation_file.clone());
        Ok(online)
    }
}
