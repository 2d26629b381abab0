//! `aeolus pack`.

use crate::progress::Progress;
use crate::{Failed, arguments, shell, tell, whole_game};
use aeolus_level::{Game, Guess, LoadOptions, OutputKind, Outputs, Pack, PackList, Problem, Source};
use aeolus_sim::PreparedLevel;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

/// Of what is left out of one folder. What goes in is listed in full.
const MOST_NAMED: usize = 20;

pub fn pack(arguments: &arguments::Pack) -> Result<(), Failed> {
    let (game, options) = (Game::open(&arguments.path)?, arguments.import.options());
    let usual = || Path::new(&name_of(&arguments.path)).with_added_extension(Pack::EXTENSION);
    let out = arguments.out.clone().unwrap_or_else(usual);
    let output = Outputs::new(&game, &options, [&arguments.path]).claim(&out, OutputKind::Pack)?;
    let Packed { list, bytes, .. } = build(&game, &options)?;
    output.write(&bytes)?;
    let (count, megabytes) = (list.files().len(), bytes.len() as f64 / 1e6);
    tell(format_args!(
        "Packed {count} file{} into {}, of {megabytes:.1} MB.",
        if count == 1 { "" } else { "s" },
        shell::quote(&out)
    ));
    Ok(())
}

pub struct Packed {
    pub list: PackList,
    pub bytes: Vec<u8>,
    /// Its credits and licences, each with its path.
    pub notices: Vec<(String, Vec<u8>)>,
}

/// Tells what is wrong with the game, and what went in.
pub fn build(game: &Game, options: &LoadOptions) -> Result<Packed, Failed> {
    let mut options = options.clone();
    options.decode_textures = true;
    let problems = whole_game::examine(&game.without_excluded()?, &options, drop);
    problems.iter().for_each(tell);
    if problems.iter().any(Problem::is_error) {
        tell("Nothing was packed: mend the errors first.");
        return Err(Failed(Vec::new()));
    }
    let list = PackList::of(game, &options)?;
    let (pack, packed) = Pack::begin(&list)?;
    let mut progress = Progress::bar("Packing");
    // Loaded as they will be in play, which may be by name from another level.
    PreparedLevel::new(packed.load_first_level(&options)?).bake();
    for (done, name) in list.levels.iter().enumerate().skip(1) {
        progress.set(done as f32 / list.levels.len() as f32);
        PreparedLevel::new(packed.load_level(name, &options)?).bake();
    }
    drop(progress);
    // Names come from users' files, and must not drive the terminal.
    tell(describe(&list).replace(|letter: char| letter.is_control() && letter != '\n', "?"));
    list.warnings.iter().for_each(tell);
    let notices = list.notices.iter().filter_map(|path| Some((path.clone(), pack.read(path).ok()?))).collect();
    Ok(Packed { bytes: pack.to_bytes(), notices, list })
}

/// That of its folder or its file.
pub fn name_of(path: &Path) -> OsString {
    let whole = path.canonicalize().unwrap_or_default();
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    name.unwrap_or("game".as_ref()).to_owned()
}

fn describe(list: &PackList) -> String {
    let mut text = format!("In the pack:\n{}", by_folder(list.files(), usize::MAX));
    for Guess { file, line, name, files, .. } in &list.guesses {
        let name =
            if name == "*" { "takes a name from a variable".to_owned() } else { format!("builds the name `{name}`") };
        text += &if files.is_empty() {
            format!("{file}:{line} {name}, and no file was found for it.\n")
        } else {
            format!(
                "{file}:{line} {name}, which could mean:\n{}",
                by_folder(files.iter().map(String::as_str), usize::MAX)
            )
        };
    }
    if !list.left_out.is_empty() {
        text += "Left out, since nothing refers to them or game.xml excludes them:\n";
        text += &by_folder(list.left_out.iter().map(String::as_str), MOST_NAMED);
        text += "To ship one, list it in game.xml like `<include>resources/trees</include>`.\n";
    }
    text
}

/// A line for each folder.
fn by_folder<'a>(paths: impl Iterator<Item = &'a str>, most: usize) -> String {
    let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for path in paths {
        let (folder, name) = path.split_at(path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1));
        folders.entry(folder).or_default().push(name);
    }
    let line = |(folder, names): (&str, Vec<&str>)| match names[..] {
        [only] => format!("  {folder}{only}\n"),
        _ => {
            let more = if names.len() > most { format!(", and {} more", names.len() - most) } else { String::new() };
            let separator = if folder.is_empty() { "" } else { ": " };
            format!("  {folder}{separator}{}{more}\n", names[..names.len().min(most)].join(", "))
        }
    };
    folders.into_iter().map(line).collect()
}
