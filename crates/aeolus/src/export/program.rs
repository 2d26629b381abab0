//! Finds the Aeolus program for a system, and makes sure that it is one.

use crate::arguments::System;
use crate::shell;
use aeolus_level::{Pack, Problem};
use object::read::elf::ElfFile64;
use object::{Architecture, BinaryFormat, Object, ObjectSegment};
use std::path::{Path, PathBuf};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// In every build's bytes, since a program for another system cannot be run and asked. After the mark come its version,
/// the newest format of pack that it reads, and whether it has a window.
const STAMP: &str = if cfg!(feature = "window") {
    concat!("Aeolus program|", env!("CARGO_PKG_VERSION"), "|2|window|")
} else {
    concat!("Aeolus program|", env!("CARGO_PKG_VERSION"), "|2|headless|")
};
const _: () = assert!(Pack::FORMAT == 2, "the stamp names the format of packs");
const MARK_BYTES: usize = "Aeolus program|".len();
const LARGEST_BYTES: u64 = 2 << 30;
/// The minor version that Ubuntu 22.04 has.
const NEWEST_GLIBC: u32 = 35;
/// The starts of the names of libraries that Windows does not come with.
const RUNTIMES: [&str; 5] = ["libstdc++", "libgcc", "libwinpthread", "vcruntime", "msvcp1"];

impl System {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::Macos => "macOS",
        }
    }

    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::Macos => "macos",
        }
    }

    fn file_name(self) -> &'static str {
        if self == Self::Windows { "aeolus.exe" } else { "aeolus" }
    }
}

pub struct Program {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub processor: &'static str,
    /// Why it may not start on a friend's machine.
    pub warnings: Vec<Problem>,
}

impl Program {
    pub fn find(system: System, named: Option<&Path>) -> Result<Self, Problem> {
        if let Some(path) = named {
            return Self::read(path, system);
        }
        let own = std::env::current_exe().map_err(|error| Problem::unreadable("aeolus", &error))?;
        // By way of a link on the PATH, macOS gives the link.
        let own = if own.is_symlink() { own.canonicalize().unwrap_or(own) } else { own };
        let folder = own.parent().unwrap_or(Path::new(""));
        let installed = folder.join("players").join(system.folder()).join(system.file_name());
        let beside = Some(folder.join(system.file_name())).filter(|path| path.is_file() && *path != own);
        let running = (std::env::consts::OS == system.folder()).then(|| own.clone());
        if let Some(path) = Some(installed.clone()).filter(|path| path.exists()).or(running).or(beside) {
            return Self::read(&path, system);
        }
        let (name, place) = (system.name(), shell::quote(&installed));
        let build = if system == System::Windows {
            "`scripts/build-windows`"
        } else {
            "`cargo build --release` on that system"
        };
        let message = format!(
            "there is no Aeolus program for {name} here. Take it from `players/{}` in an archive of release {VERSION} of \
             Aeolus, or build it from the source with {build}. Then put it at {place}, or name it with `--player FILE`",
            system.folder()
        );
        Err(Problem::error(format!("--for {}", system.folder()), message))
    }

    fn read(path: &Path, system: System) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let wanted = format!("name `{}` of Aeolus {VERSION} for {} with `--player`", system.file_name(), system.name());
        let refusal = |fault: String| Problem::error(&file, format!("{fault}; {wanted}"));
        let metadata = path.metadata().map_err(|error| refusal(format!("it cannot be opened ({error})")))?;
        if !metadata.is_file() || metadata.len() > LARGEST_BYTES {
            return Err(refusal("this is no program".to_owned()));
        }
        let bytes = std::fs::read(path).map_err(|error| Problem::unreadable(&file, &error))?;
        let parsed =
            object::File::parse(&*bytes).map_err(|_| refusal("this is no program, or it is cut off".to_owned()))?;
        check_system(&parsed, system).and_then(|()| check_stamp(&bytes)).map_err(refusal)?;
        let processor = if parsed.architecture() == Architecture::Aarch64 { "ARM64" } else { "x86-64" };
        let warnings = lack_elsewhere(&parsed).map(|lack| Problem::warning(&file, lack)).into_iter().collect();
        Ok(Self { path: path.to_owned(), processor, warnings, bytes })
    }
}

fn check_system(program: &object::File, wanted: System) -> Result<(), String> {
    let system = match program.format() {
        BinaryFormat::Elf => System::Linux,
        BinaryFormat::Pe => System::Windows,
        BinaryFormat::MachO => System::Macos,
        _ => return Err("this is no program".to_owned()),
    };
    if system != wanted {
        return Err(format!("this program is for {}, and not for {}", system.name(), wanted.name()));
    }
    if program.segments().any(|segment| segment.data().is_err()) {
        return Err("this program is cut off".to_owned());
    }
    Ok(())
}

fn check_stamp(bytes: &[u8]) -> Result<(), String> {
    // Hidden from the compiler, so that it keeps the whole stamp and makes no second copy of the mark.
    let (mark, own) = std::hint::black_box(STAMP).split_at(MARK_BYTES);
    let stamps = memchr::memmem::find_iter(bytes, mark).map(|at| &bytes[at + MARK_BYTES..]);
    let stamps = stamps.map(|rest| String::from_utf8_lossy(&rest[..rest.len().min(64)]));
    for stamp in stamps {
        let [version, format, kind @ ("window" | "headless"), ..] = stamp.split('|').collect::<Vec<_>>()[..] else {
            continue;
        };
        return match kind {
            _ if version != VERSION => {
                Err(format!("this is Aeolus {}, which may play the game differently", version.escape_debug()))
            }
            _ if Some(format) != own.split('|').nth(1) => {
                Err("this build of Aeolus reads another format of pack".to_owned())
            }
            "headless" => Err("this Aeolus was built without a window".to_owned()),
            _ => Ok(()),
        };
    }
    Err("this is not Aeolus, or is a version from before `export`".to_owned())
}

/// What it needs that a friend's machine may not have, and the fix.
fn lack_elsewhere(program: &object::File) -> Option<String> {
    if let object::File::Elf64(elf) = program {
        let minor = glibc_needed(elf).filter(|&minor| minor > NEWEST_GLIBC)?;
        return Some(format!(
            "this program needs glibc 2.{minor}, so it will not start on Ubuntu 22.04; export with that of a release"
        ));
    }
    let mut libraries =
        program.import_libraries().ok()?.flatten().map(|it| String::from_utf8_lossy(it.name()).to_lowercase());
    let library = libraries.find(|name| name.ends_with(".dll") && RUNTIMES.iter().any(|it| name.starts_with(it)))?;
    Some(format!(
        "this program needs {}, which Windows does not come with; export with that of a release",
        library.escape_debug()
    ))
}

fn glibc_needed(elf: &ElfFile64) -> Option<u32> {
    let (endian, sections) = (elf.endian(), elf.elf_section_table());
    let (mut needs, link) = sections.gnu_verneed(endian, elf.data()).ok()??;
    let (strings, mut newest) = (sections.strings(endian, elf.data(), link).ok()?, None);
    while let Ok(Some((_, mut versions))) = needs.next() {
        while let Ok(Some(version)) = versions.next() {
            let name = String::from_utf8_lossy(version.name(endian, strings).ok()?);
            newest = newest.max(name.strip_prefix("GLIBC_2.").and_then(|minor| minor.parse().ok()));
        }
    }
    newest
}
