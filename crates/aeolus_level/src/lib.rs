//! From a designer's files to a [`Level`]: plain data, with a list of what is wrong with it.
//!
//! 1. [`Game::open`] finds the game's folder, lists its files and reads its XML.
//! 2. An importer turns each FBX, glTF or OBJ file into nodes, in metres with +Y up.
//! 3. Names and properties turn the nodes into [`Object`]s, and resources are placed.
//!
//! ```
//! use aeolus_level::{Game, LoadOptions, MemorySource};
//!
//! let floor = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
//! let source = MemorySource::from_iter([("levels/room.obj", floor)]);
//! let level = Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap();
//! assert_eq!(level.triangle_count(), 2);
//! assert_eq!(level.objects[0].name, "Floor");
//! ```

mod actions;
mod assemble;
mod assets;
mod built_in;
mod cameras;
mod catalog;
mod clip;
mod component;
mod definitions;
mod device_names;
mod disk;
mod environment;
mod file_kinds;
mod game;
mod identity;
mod import;
mod lessons;
mod level;
mod library;
mod limits;
#[doc(hidden)]
pub mod luau;
mod material_file;
mod media;
mod motion;
mod names;
mod output;
mod pack;
mod particles;
mod preferences;
mod problem;
mod properties;
mod rig;
mod schema;
mod scripts;
mod sounds;
mod source;
mod text;
mod theme;
mod value;
mod weapons;
mod wires;
mod xml;

pub use actions::{Action, When};
pub use assets::{Alpha, Material, Mesh, Pixels, Texture, Wrap};
pub use cameras::{CameraPlan, MAIN_CAMERA, RailStation};
pub use clip::Clip;
pub use component::{Component, check_widget};
#[doc(hidden)]
pub use disk::{edit_xml, spare_path, write_new};
pub use environment::Environment;
pub use file_kinds::FileKind;
pub use game::{Game, LoadOptions, UpAxis};
pub use identity::GameIdentity;
pub use lessons::voice_of;
pub use level::{BodyKind, Bounds, Collision, Fit, Level, Light, LightKind, Object, Part};
pub use media::Model;
pub use motion::Motion;
pub use names::Kind;
pub use output::{Output, OutputKind, Outputs};
#[doc(hidden)]
pub use pack::{Guess, Pack, PackList};
pub use particles::ParticleSystem;
pub use preferences::Preferences;
#[doc(hidden)]
pub use problem::cannot_read;
pub use problem::{Problem, Severity, suggestion};
pub use properties::Properties;
pub use rig::{Joint, JointPose, Rig, RigClip, Skin, words_of};
pub use scripts::ScriptFile;
pub use sounds::{Sound, SoundGroup};
pub use source::{Entry, FolderSource, MemorySource, Source};
pub use text::{decode_text, fold};
pub use theme::Theme;
pub use value::{Value, display_color};
pub use weapons::{Weapon, WeaponKind, WeaponLook};
pub use xml::escape as escape_xml;
