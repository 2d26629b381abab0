//! A game's files: where they come from, how they are found by name, and XML.

pub(crate) mod built_in;
mod catalog;
mod disk;
mod file_kinds;
mod options;
mod pack;
mod snapshot;
mod source;
mod tracked;
pub(crate) mod xml;

pub(crate) use catalog::{
    Catalog, extension, file_name, folder_of, follow_path, join, list_folder, name_clash, resource_name, stem,
};
pub(crate) use disk::{check_is_inside, is_same_file, is_stream, make_folder_of, replace_file};
pub use disk::{edit_xml, spare_path, write_new};
pub use file_kinds::FileKind;
pub(crate) use file_kinds::{
    FONT_EXTENSIONS, IMAGE_EXTENSIONS, MESH_EXTENSIONS, OTHER_IMAGE_EXTENSIONS, OTHER_SOUND_EXTENSIONS,
    SCRIPT_EXTENSIONS, SOUND_EXTENSIONS,
};
pub use options::{LoadOptions, UpAxis};
pub use pack::Pack;
pub(crate) use pack::{Fingerprints, PACK_MAGIC};
pub(crate) use snapshot::Snapshot;
pub(crate) use source::entries_in;
pub use source::{Entry, FolderSource, MemorySource, Source};
pub(crate) use tracked::TrackedSource;
pub(crate) use xml::{Document, Element};
