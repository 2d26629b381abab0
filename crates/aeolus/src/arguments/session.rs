//! The flags that `play` and `run` share, and the session that they ask for.

use super::Settings;
use super::values::{count, language, number, position};
use crate::streams::{LateFile, read};
use aeolus_level::{MOST_LOCAL_PLAYERS, MOST_PLAYERS, OutputKind, Outputs, Problem};
use aeolus_net::{Hosting, Invitation, Plan, Relay};
use aeolus_sim::{Driver, SessionOptions};
use clap::{ArgGroup, Args};
use glam::Vec3;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Session {
    /// Plays from a file of timed controls (JSON Lines)
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// How many play: from 1 to 4, or to 8 online [default: one, and others may join if the game allows it]
    #[arg(long, value_name = "N", conflicts_with_all = ["replay", "join"], value_parser = |text: &str| count(text, 1, MOST_PLAYERS))]
    players: Option<usize>,
    /// Saves a replay of this run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Plays a replay, to its end unless --seconds is given
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "spawn", "seed"])]
    replay: Option<PathBuf>,
    /// Saves the game here at each checkpoint [default: in your data folder, for a whole game in a window]
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    save: Option<PathBuf>,
    /// Goes on from the saved game
    #[arg(long = "continue", conflicts_with = "replay")]
    pub resumes: bool,
    /// Seeds the scripts' random numbers
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u32,
    /// The players take no damage
    #[arg(long, conflicts_with = "replay")]
    invulnerable: bool,
    /// Stops after this much game time
    #[arg(long, value_name = "S", value_parser = |text: &str| number(text, 0.0, 1e7))]
    seconds: Option<f64>,
    /// Where the player's feet start
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    spawn: Option<Vec3>,
    /// Writes every frame as a line of JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// The language of what is shown, such as de [default: as in your settings]
    #[arg(long, value_name = "CODE", value_parser = language)]
    pub language: Option<String>,
    /// Scales the camera's shake; 0 turns it off
    #[arg(long, value_name = "SHARE", default_value = "1", value_parser = |text: &str| number(text, 0.0, 1.0))]
    shake: f64,
    #[command(flatten)]
    pub network: Network,
}

#[derive(Args)]
#[command(next_help_heading = "Online", group(ArgGroup::new("online").args(["host", "join"]).conflicts_with("replay")))]
pub struct Network {
    /// Hosts. Given an address, it listens there alone and contacts nothing else
    #[arg(long, value_name = "ADDRESS:PORT", num_args = 0..=1, require_equals = true)]
    host: Option<Option<SocketAddr>>,
    /// Joins the game of this invitation, with your own copy of it
    #[arg(long, value_name = "INVITATION", conflicts_with_all = ["spawn", "seed", "invulnerable", "resumes"])]
    join: Option<String>,
    /// How many of the players are at this machine [default: 1]
    #[arg(long, value_name = "N", requires = "online", value_parser = |text: &str| count(text, 0, MOST_LOCAL_PLAYERS))]
    local: Option<usize>,
    /// Also writes the invitation here
    #[arg(long, value_name = "FILE", requires = "host", conflicts_with = "join")]
    invite: Option<PathBuf>,
    /// public, none, or the address of your own [default: as game.xml says]
    #[arg(long, value_name = "RELAY", requires = "host", conflicts_with = "join")]
    relay: Option<Relay>,
    /// What the others see [default: the nickname in your settings]
    #[arg(long, requires = "online")]
    pub name: Option<String>,
}

impl Network {
    fn is_online(&self) -> bool {
        self.host.is_some() || self.join.is_some()
    }

    /// How many of the players are at this machine.
    pub fn local(&self) -> usize {
        self.local.unwrap_or(1)
    }
}

impl Session {
    /// Whether the game is being tried out or measured, so that a title screen would be in the way.
    #[cfg(feature = "window")]
    pub fn is_staged(&self) -> bool {
        [&self.input, &self.record, &self.replay, &self.trace].iter().any(|file| file.is_some())
            || self.seconds.is_some()
            || self.spawn.is_some()
            || self.network.is_online()
    }

    /// Claims the file for the invitation. With `is_unattended`, there is nobody to start the game from a lobby.
    pub fn plan(&self, outputs: &mut Outputs, is_unattended: bool) -> Result<Option<Plan>, Problem> {
        let Network { host, join, invite, relay, local, .. } = &self.network;
        if *local == Some(0) && (join.is_some() || !is_unattended) {
            Settings::refuse("only `run --host` can do with no player of its own; give `--local` 1 or more");
        } else if let Some(text) = join {
            return text
                .parse::<Invitation>()
                .map(|it| Some(Plan::Join(it)))
                .map_err(|fix| Problem::error("--join", fix));
        }
        let Some(address) = *host else { return Ok(None) };
        let mut hosting = Hosting::default();
        hosting.address = address;
        hosting.relay = relay.clone();
        hosting.players = self.players;
        hosting.starts_at_once = is_unattended;
        hosting.resumes = self.resumes;
        hosting.invitation_file =
            invite.as_ref().map(|path| outputs.claim(path, OutputKind::Invitation)).transpose()?;
        Ok(Some(Plan::Host(hosting)))
    }

    /// The files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.input.iter().chain(&self.replay)
    }

    /// Claims the files that it writes.
    pub fn options(&self, outputs: &mut Outputs) -> Result<SessionOptions, Problem> {
        let trace_file = self.trace.as_ref().filter(|path| *path != Path::new("-"));
        let written = [
            (trace_file, OutputKind::Trace),
            (self.record.as_ref(), OutputKind::Replay),
            (self.save.as_ref(), OutputKind::SavedGame),
        ];
        for (path, kind) in written.into_iter().filter_map(|(path, kind)| Some((path?, kind))) {
            outputs.claim(path, kind)?;
        }
        let mut options = SessionOptions::default();
        options.sim.spawn = self.spawn;
        options.seconds = self.seconds;
        options.sim.seed = self.seed;
        options.sim.players = if self.network.is_online() { self.network.local() } else { self.players.unwrap_or(0) };
        if options.sim.players > MOST_LOCAL_PLAYERS {
            Settings::refuse("one screen has room for 4 players; give `--players` from 1 to 4, or add `--host`");
        }
        options.sim.is_invulnerable = self.invulnerable;
        options.shake = self.shake as f32;
        options.language = self.language.clone();
        options.record = self.record.clone();
        options.save = self.save.clone();
        options.resumes = self.resumes;
        let name = |path: &Path| path.display().to_string();
        if let Some(path) = &self.input {
            options.driver = Driver::InputFile(name(path), read(path)?);
        } else if let Some(path) = &self.replay {
            options.driver = Driver::Replay(name(path), read(path)?);
        }
        options.trace = self.trace.as_deref().map(|path| (name(path), Box::new(LateFile::new(path)) as _));
        Ok(options)
    }
}
