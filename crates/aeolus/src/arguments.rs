//! The command line.

use crate::streams::{LateFile, read};
use aeolus_level::{LoadOptions, MOST_LOCAL_PLAYERS, MOST_PLAYERS, OutputKind, Outputs, Problem, UpAxis};
use aeolus_net::{Hosting, Invitation, Plan, Relay};
use aeolus_sim::{Driver, SessionOptions};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use glam::Vec3;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

/// A third-person action game kit: export a scene, name a few locators, and play.
#[derive(Parser)]
#[command(name = "aeolus", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Plays a game or a level in a window
    Play(Play),
    /// Shows a level from a free camera, with its bodies, volumes, rails and cover
    Preview(Preview),
    /// Simulates as fast as it can, with no window
    Run(Run),
    /// Loads everything and reports what it found; writes no file
    Check(Check),
    /// Has bots play, and reports where they fell, got stuck or could not get to
    Playtest(Playtest),
    /// Has a bot play to the win, and writes its controls as an input file
    Walkthrough(Walkthrough),
    /// Shows where two replays parted, of an online game that went out of step
    Compare(Compare),
    /// Lists a game's texts, and brings its translations up to date
    Translate(Translate),
    /// Starts a game of your own
    New(New),
    /// Packs a game into one file, which this program plays
    Pack(Pack),
    /// Writes a game and its program as an archive, which a friend unzips and starts
    Export(Export),
    /// Shows or changes your own controls, which hold in every game
    Settings(Settings),
}

#[derive(Args)]
#[command(group(ArgGroup::new("ending").args(["seconds", "screenshot", "replay"]).multiple(true)))]
pub struct Play {
    /// A game's folder, a pack, or an .fbx, .glb, .gltf or .obj file [default: a pack beside this program, or the demo]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub import: Import,
    #[command(flatten)]
    pub session: Session,
    #[command(flatten)]
    pub picture: Picture,
    /// Starts on this page of the menus, or on none
    #[arg(long, value_name = "PAGE")]
    pub menu: Option<Page>,
    /// Plays one of the games that come with Aeolus
    #[arg(long, conflicts_with = "path", ignore_case = true, overrides_with = "game")]
    pub game: Option<BuiltInGame>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("ending").args(["seconds", "screenshot"]).multiple(true)))]
pub struct Preview {
    /// A game's folder, a pack, or an .fbx, .glb, .gltf or .obj file
    pub path: PathBuf,
    #[command(flatten)]
    pub import: Import,
    #[command(flatten)]
    pub picture: Picture,
    /// Lets the physics run for this long, and quits
    #[arg(long, value_name = "S", value_parser = |text: &str| number(text, 0.0, 1e7))]
    pub seconds: Option<f64>,
    /// Where the free camera starts
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    pub from: Option<Vec3>,
    /// What it looks at
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    pub at: Option<Vec3>,
    /// Starts by looking through the level's camera of this id
    #[arg(long, value_name = "ID", conflicts_with_all = ["from", "at"])]
    pub camera: Option<String>,
}

#[derive(Args)]
pub struct Picture {
    /// Saves a picture (.png or .jpg) once --seconds have passed, and quits
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Draws with no window, so that no display is needed
    #[arg(long, requires = "ending")]
    pub offscreen: bool,
    /// The size of the picture [default: as your settings say]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// How well to draw [default: as your settings say]
    #[arg(long)]
    pub quality: Option<Quality>,
    /// What to draw over the level, with commas between
    #[arg(long, value_name = "LAYERS", value_delimiter = ',', ignore_case = true)]
    pub layers: Option<Vec<Layer>>,
    /// The playtest whose findings are shown [default: playtest/report.json, in the game's folder or in this one]
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Args)]
pub struct Playtest {
    /// A game's folder, a pack, or an .fbx, .glb, .gltf or .obj file
    pub path: PathBuf,
    #[command(flatten)]
    pub import: Import,
    /// Of game time, over all bots
    #[arg(long, value_name = "M", default_value = "15", value_parser = |text: &str| number(text, 0.001, 1e5))]
    pub minutes: f64,
    /// Decides all that the bots do by chance
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u32,
    /// How many play in each game, from 1 to 4
    #[arg(long, value_name = "N", default_value = "1", value_parser = players)]
    pub players: usize,
    /// The folder for the report and the replays
    #[arg(long, value_name = "DIR", default_value = "playtest")]
    pub out: PathBuf,
    /// It changes nothing in the report [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<std::num::NonZeroUsize>,
}

#[derive(Args)]
pub struct Walkthrough {
    /// A game's folder, a pack, or an .fbx, .glb, .gltf or .obj file
    pub path: PathBuf,
    #[command(flatten)]
    pub import: Import,
    /// Decides all that the bot does by chance
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u32,
    /// The input file
    #[arg(short, long, value_name = "FILE", default_value = "walkthrough.jsonl")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Compare {
    /// The replay that one machine kept
    pub first: PathBuf,
    /// The one that another kept
    pub second: PathBuf,
}

#[derive(Args)]
pub struct New {
    /// Where to make it; no file is ever written over
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The kind of game to start from
    #[arg(long, default_value = "shooter", ignore_case = true)]
    pub kind: GameKind,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum GameKind {
    Shooter,
    Adventure,
    Arena,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum BuiltInGame {
    Demo,
    Adventure,
    Arena,
}

#[derive(Args)]
pub struct Translate {
    /// A game's folder
    pub path: PathBuf,
    /// The codes of languages to start a translation for, such as de or pt-BR
    #[arg(value_name = "CODE", value_parser = language)]
    pub languages: Vec<String>,
    #[command(flatten)]
    pub import: Import,
}

#[derive(Args)]
pub struct Pack {
    /// A game's folder, or an .fbx, .glb, .gltf or .obj file
    pub path: PathBuf,
    #[command(flatten)]
    pub import: Import,
    /// The pack [default: the game's name, with .aeolus]
    #[arg(short, long, value_name = "FILE", alias = "output")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Export {
    /// A game's folder, a pack, or an .fbx, .glb, .gltf or .obj file
    pub path: PathBuf,
    #[command(flatten)]
    pub import: Import,
    /// The system that it is to run on
    #[arg(long = "for", value_name = "SYSTEM", ignore_case = true)]
    pub system: System,
    /// The archive [default: the game's name, version and system, with .zip]
    #[arg(short, long, value_name = "FILE", alias = "output")]
    pub out: Option<PathBuf>,
    /// The Aeolus program for that system [default: this one, or one in the folder `players` beside it]
    #[arg(long, value_name = "FILE")]
    pub player: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum System {
    Linux,
    Windows,
    #[value(alias = "mac")]
    Macos,
}

#[derive(Args)]
#[command(group(ArgGroup::new("ending").args(["seconds", "replay", "host", "join"]).multiple(true).required(true)))]
pub struct Run {
    /// A game's folder, a pack, or an .fbx, .glb, .gltf or .obj file
    pub path: PathBuf,
    #[command(flatten)]
    pub import: Import,
    #[command(flatten)]
    pub session: Session,
    /// The rate of the traced frames
    #[arg(long, value_name = "N", default_value = "60", value_parser = |text: &str| number(text, 0.01, 10_000.0))]
    pub fps: f64,
    /// Adds the player's joints to the trace, as they would be drawn
    #[arg(long)]
    pub joints: bool,
}

#[derive(Args)]
pub struct Check {
    /// A game's folder, a pack, or an .fbx, .glb, .gltf or .obj file
    pub path: PathBuf,
    #[command(flatten)]
    pub import: Import,
    /// Prints JSON, for other programs
    #[arg(long)]
    pub json: bool,
    /// Has the JSON list the lines with no recording in this language
    #[arg(long, value_name = "CODE", requires = "json", value_parser = language)]
    pub language: Option<String>,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  aeolus settings invert_y true\n  aeolus settings jump --key J --button RB")]
pub struct Settings {
    /// A setting or an action; with none, all are listed
    pub name: Option<String>,
    /// The setting's new value
    #[arg(conflicts_with_all = ["key", "button"], allow_negative_numbers = true)]
    pub value: Option<String>,
    /// The action's keys and mouse buttons, with commas between, or none
    #[arg(long, value_name = "KEYS", requires = "name")]
    pub key: Option<String>,
    /// The action's gamepad buttons, likewise
    #[arg(long, value_name = "BUTTONS", requires = "name")]
    pub button: Option<String>,
    /// Whose they are, where several play on one screen
    #[arg(long, value_name = "N", default_value = "1", value_parser = players)]
    pub player: usize,
    /// Goes back to the defaults
    #[arg(long, conflicts_with = "name")]
    pub reset: bool,
}

impl Settings {
    /// Ends as for any other wrong usage.
    pub fn refuse(fix: &str) -> ! {
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{fix}\n")).exit()
    }
}

#[derive(Args)]
pub struct Import {
    /// Metres in one unit of an OBJ file
    #[arg(long, value_name = "METRES", default_value = "1", value_parser = |text: &str| number(text, 1e-6, 1e6))]
    scale: f64,
    /// The axis that points up in an OBJ file
    #[arg(long, value_name = "AXIS", default_value = "y", ignore_case = true)]
    up: Up,
}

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
    trace: Option<PathBuf>,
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

#[derive(Clone, Copy, ValueEnum)]
enum Up {
    Y,
    Z,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Quality {
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Layer {
    None,
    All,
    Bodies,
    Collision,
    Locators,
    Triggers,
    Zones,
    Rails,
    Weights,
    Cover,
    Navigation,
    Findings,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Page {
    None,
    Title,
    Pause,
    Won,
    Lost,
    Settings,
    Controls,
    Bindings,
    Sound,
    Display,
    Accessibility,
    Journal,
    Online,
}

impl Import {
    /// As they would be typed again, each after a space.
    pub fn flags(&self) -> String {
        let scale = if self.scale == 1.0 { String::new() } else { format!(" --scale {}", self.scale) };
        scale + if matches!(self.up, Up::Z) { " --up z" } else { "" }
    }

    pub fn options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.obj_scale = self.scale as f32;
        options.obj_up = match self.up {
            Up::Y => UpAxis::Y,
            Up::Z => UpAxis::Z,
        };
        options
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

fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("write a number from {least} to {most}"))
}

fn players(text: &str) -> Result<usize, String> {
    count(text, 1, MOST_LOCAL_PLAYERS)
}

fn count(text: &str, least: usize, most: usize) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (least..=most).contains(count));
    count.ok_or_else(|| format!("write a whole number from {least} to {most}"))
}

fn position(text: &str) -> Result<Vec3, String> {
    let numbers: Option<Vec<f32>> =
        text.split(',').map(|part| number(part, -1e7, 1e7).ok().map(|number| number as f32)).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .map(Vec3::from_array)
        .ok_or_else(|| "write three numbers in metres, like --spawn=0,1.5,-3".to_owned())
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (64..=8192).contains(pixels));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "write a width and a height from 64 to 8192, like 1280x720".to_owned())
}

/// A language's code, as a file can be named for it.
fn language(text: &str) -> Result<String, String> {
    let mut parts = text.trim().split(['-', '_']);
    let is_language =
        parts.next().is_some_and(|it| (2..=3).contains(&it.len()) && it.chars().all(|it| it.is_ascii_alphabetic()));
    let is_code =
        is_language && parts.all(|it| (2..=8).contains(&it.len()) && it.chars().all(|it| it.is_ascii_alphanumeric()));
    is_code.then(|| text.trim().to_owned()).ok_or_else(|| "write a language's code, such as `de` or `pt-BR`".to_owned())
}
