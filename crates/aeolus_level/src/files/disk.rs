//! Writing files whole, and keeping to one folder.

use super::xml;
use atomic_write_file::AtomicWriteFile;
use std::io::{self, Write};
use std::path::Path;

/// Whether it is a device, a pipe or a standard stream, which is written to and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_standard = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|own| path.starts_with(own));
    is_standard || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Writes a file in one step, so that the old one is whole if the program is killed or the disk is full.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return std::fs::write(path, bytes);
    }
    // A link stays one, as into a synced folder or a repository of dotfiles.
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}

/// Makes a file in one step, with its folder. One that is already there is left alone.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Ok(());
    }
    make_folder_of(path)?;
    replace_file(path, bytes)
}

pub(crate) fn make_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)
}

/// The first free name like `save.kept-1.json`, for a copy of a file that is about to be replaced.
pub fn spare_path(path: &Path, extension: &str) -> std::path::PathBuf {
    let mut names = (1..).map(|number| path.with_extension(format!("kept-{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

/// Changes an XML file of the game in `root`, and keeps its encoding. `edit` is given nothing if there is none yet.
pub fn edit_xml(root: &Path, file: &str, edit: impl FnOnce(Option<&str>) -> String) -> io::Result<()> {
    let path = &root.join(file);
    check_is_inside(root, path)?;
    let old = match std::fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read?),
    };
    let new = edit(old.as_deref().map(xml::decode).as_deref());
    make_folder_of(path)?;
    replace_file(path, &xml::encode(&new))
}

/// By any path or link, and also if it does not exist yet.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    let whole = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().map_or(path.clone(), |it| it.join(path.file_name().unwrap_or_default())))
    };
    // Opening a pipe would wait for its other end.
    let are_files = a.is_file() && b.is_file();
    if are_files { same_file::is_same_file(a, b).unwrap_or(false) } else { whole(a) == whole(b) }
}

/// Fails if a link leads `path`, or as much of it as exists, out of `root`.
pub(crate) fn check_is_inside(root: &Path, path: &Path) -> io::Result<()> {
    let real = path.ancestors().find_map(|part| part.canonicalize().ok());
    if real.zip(root.canonicalize().ok()).is_some_and(|(real, root)| real.starts_with(root)) {
        return Ok(());
    }
    Err(io::Error::other("a link leads it out of the game's folder; put a copy in the link's place"))
}
