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

// Layers: each imports only from those listed before it.
mod base;

mod files;

mod schema;

mod model;

mod import;

mod assemble;

mod game;

pub use base::{
    Fit, Kind, Problem, Properties, Severity, Value, cannot_read, decode_text, display_color, fold, linear_color, luau,
    one_line, suggestion,
};
pub use files::{
    Entry, FileKind, FolderSource, LoadOptions, MemorySource, Pack, Source, UpAxis, edit_xml, spare_path, write_new,
    xml::escape as escape_xml,
};
pub use game::{About, Game, Guess, Output, OutputKind, Outputs, PackList, Preferences};
pub use model::{
    Action, Alpha, Atmosphere, Attack, BlendShape, BodyKind, Bounds, CameraPlan, Cancels, Channel, Clip, Collision,
    Difficulty, Environment, FeedbackStyle, GameIdentity, Humanoid, Item, Joint, JointPose, Level, Light, LightKind,
    Limb, MAIN_CAMERA, MOST_LOCAL_PLAYERS, MOST_PLAYERS, Map, MapKind, Material, Melee, Mesh, Model, Motion,
    Multiplayer, OWN_LANGUAGE, Object, Opening, Part, PartOf, ParticleSystem, Phrase, Pixels, Radiance, RailStation,
    Rig, RigClip, ScriptFile, ShapeKeys, Skeleton, Skin, Sky, Sound, SoundGroup, Texture, Theme, Translation,
    TranslationFile, ViewTransform, Weapon, WeaponKind, WeaponLook, When, Wrap, language_code, voice_of, words_of,
};
pub use schema::{Component, SETTING_GROUPS, Setting, SettingType, check_widget};
