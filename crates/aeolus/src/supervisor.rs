//! Plays a shipped game in a second process, and tells its player if that fails.
//!
//! No process can report all of its own endings: a fault in a graphics driver, or a lack of memory, gives it no chance.
//! So the first process keeps the log, and makes a replay of the journal that the second one writes as it plays.

use crate::tell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

/// In the second process's environment: the file of its journal.
const JOURNAL: &str = "AEOLUS_JOURNAL";
/// How the second process says that the machine failed it. A game whose scripts had errors ends with 1.
pub const MACHINE_FAILED: i32 = 3;
const MOST_FILES: usize = 40;
/// Past this, only the last lines are added to a log.
const LARGEST_LOG_BYTES: usize = 4 << 20;
const LAST_LINES: usize = 60;
const LONGEST_LINE_BYTES: u64 = 2000;

/// The file to keep the journal in, if this is the second process.
pub fn journal() -> Option<PathBuf> {
    std::env::var_os(JOURNAL).map(PathBuf::from)
}

/// Ends the second process when the first has been killed, which closes its input.
pub fn end_with_the_first() {
    std::thread::spawn(|| {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1);
    });
}

/// Runs this program again with its arguments. `shows_box` is false if nobody is there to close one.
pub fn supervise(game: &str, shows_box: bool) -> ExitCode {
    let (path, mut log) = start_log(game);
    let (journal, replay) = (path.with_extension("journal"), path.with_extension("replay"));
    let mut last_lines = VecDeque::new();
    let status = run(&journal, &mut log, &mut last_lines);
    let has_started =
        std::fs::read(&journal).map(|bytes| _ = std::fs::write(&replay, aeolus_sim::replay_of_journal(bytes))).is_ok();
    _ = std::fs::remove_file(&journal);
    let ending = status.as_ref().map_or_else(ToString::to_string, ToString::to_string);
    _ = writeln!(log, "Ended with {ending}");
    match status.ok().and_then(|status| status.code()) {
        Some(0) => return ExitCode::SUCCESS,
        Some(1) if has_started => return ExitCode::FAILURE,
        _ => {}
    }
    let heading = if has_started { format!("{game} has crashed.") } else { format!("{game} cannot start.") };
    let files = [("The log is", &path), ("The replay is", &replay)].into_iter().filter(|(_, file)| file.is_file());
    let files: Vec<String> = files.map(|(what, file)| format!("{what} {}", file.display())).collect();
    tell(format_args!("{heading}\n{}", files.join("\n")));
    if shows_box {
        let error = last_lines.iter().rev().find_map(|line: &String| line.strip_prefix("error: "));
        let has_reason = !has_started || last_lines.back().is_some_and(|line| line.starts_with("error: "));
        let reason = error.filter(|_| has_reason).unwrap_or("Please send these files to whoever made it.");
        aeolus_system::show_error(game, &format!("{heading}\n\n{}\n\n{}", reason.trim_end(), files.join("\n")));
    }
    ExitCode::FAILURE
}

fn run(journal: &Path, log: &mut dyn Write, last_lines: &mut VecDeque<String>) -> io::Result<ExitStatus> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1)).env(JOURNAL, journal).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    let _lifeline = child.stdin.take();
    let mut told = BufReader::new(child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?);
    let (mut line, mut told_bytes) = (Vec::new(), 0);
    while told.by_ref().take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        _ = io::stderr().write_all(&line);
        told_bytes += line.len();
        if told_bytes <= LARGEST_LOG_BYTES {
            _ = log.write_all(&line);
        }
        if last_lines.len() == LAST_LINES {
            last_lines.pop_front();
        }
        last_lines.push_back(String::from_utf8_lossy(&line).into_owned());
        line.clear();
    }
    if told_bytes > LARGEST_LOG_BYTES {
        _ = write!(log, "\n...\n{}", last_lines.iter().map(String::as_str).collect::<String>());
    }
    child.wait()
}

/// Among the player's own data, or else the temporary files. The game is played even if neither can be written.
fn start_log(game: &str) -> (PathBuf, Box<dyn Write>) {
    let now = time::OffsetDateTime::now_utc();
    let name =
        format!("{}-{:02}{:02}{:02}-{}.log", now.date(), now.hour(), now.minute(), now.second(), std::process::id());
    let create = |folder: PathBuf| {
        std::fs::create_dir_all(&folder).ok()?;
        Some((folder.join(&name), File::create_new(folder.join(&name)).ok()?))
    };
    let own = directories::BaseDirs::new().map(|base| base.data_dir().join("aeolus").join("logs").join(game));
    own.iter().for_each(|folder| remove_oldest(folder));
    let Some((path, mut log)) = own.and_then(create).or_else(|| create(tempfile::tempdir().ok()?.keep())) else {
        return (std::env::temp_dir().join(name), Box::new(io::sink()));
    };
    let (system, processor) = (std::env::consts::OS, std::env::consts::ARCH);
    _ = writeln!(log, "{game}, with Aeolus {} on {system} {processor}", env!("CARGO_PKG_VERSION"));
    (path, Box::new(log))
}

/// Their names start with their dates.
fn remove_oldest(folder: &Path) {
    let is_ours = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "log" || it == "replay" || it == "journal")
            && path
                .file_stem()
                .is_some_and(|it| it.as_encoded_bytes().iter().all(|&it| it == b'-' || it.is_ascii_digit()))
    };
    let mut files: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).filter(is_ours).collect();
    files.sort();
    files.iter().rev().skip(MOST_FILES).for_each(|file| _ = std::fs::remove_file(file));
}
