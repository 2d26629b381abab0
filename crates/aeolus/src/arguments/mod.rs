//! The command line.

mod session;
mod values;

pub use session::{Network, Session};

use aeolus_level::{LoadOptions, UpAxis};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use glam::Vec3;
use std::path::PathBuf;
use values::{language, number, players, position, size};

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

#[derive(Clone, Copy, ValueEnum)]
enum Up {
    Y,
    Z,
}

// The next three are the window's, which a build may leave out and still has to name in its help.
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
