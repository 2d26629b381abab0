//! `aeolus playtest`.

use crate::arguments::Playtest;
use crate::progress::Progress;
use crate::{Failed, shell, tell, whole_game};
use aeolus_level::{Game, Output, OutputKind, Outputs, Problem};
use aeolus_playtest::{Finding, Options};

pub fn playtest(arguments: &Playtest) -> Result<(), Failed> {
    // Baking and searches share a pool, which `--threads` limits too. It fails only if there is one already.
    _ = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, |it| it.get().min(256))).build_global();
    let (game, out, mut prepared_levels) = (Game::open(&arguments.path)?, &arguments.out, Vec::new());
    let load = arguments.import.options();
    let mut outputs = Outputs::new(&game, &load, [&arguments.path]);
    let json = outputs.claim(&out.join("report.json"), OutputKind::Report)?;
    let page = outputs.claim(&out.join("report.html"), OutputKind::ReportPage)?;
    // Which replays there will be is not known yet.
    for entry in std::fs::read_dir(out).into_iter().flatten().flatten() {
        if Finding::is_replay_name(&entry.file_name().to_string_lossy()) {
            Output::claim(&entry.path(), OutputKind::Replay)?;
        }
    }
    let problems = whole_game::examine(&game, &load, |prepared| prepared_levels.push(prepared));
    problems.iter().for_each(tell);
    Failed::if_errors(prepared_levels.is_empty())?;
    // Before the wait, and not after it.
    std::fs::create_dir_all(out)
        .and_then(|()| tempfile::tempfile_in(out))
        .map_err(|error| Problem::unwritable(out, &error))?;

    let mut options = Options::default();
    options.minutes = arguments.minutes;
    options.seed = arguments.seed;
    options.players = arguments.players;
    options.threads = arguments.threads.map(Into::into);
    let mut progress = Progress::new("Playing", "Played");
    let report = aeolus_playtest::playtest(&prepared_levels, &options, move |share| progress.set(share));

    let command = |finding: &Finding| {
        let (path, replay) = (shell::quote(&arguments.path), shell::quote(&out.join(&finding.replay)));
        format!("aeolus play {path}{} --replay {replay}", arguments.import.flags())
    };
    for finding in &report.findings {
        Output::claim(&out.join(&finding.replay), OutputKind::Replay)?.write(&finding.recording)?;
        let [x, y, z] = finding.position;
        let object = finding.object.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
        let line =
            format!("{}: {}{object} at {x:.1}, {y:.1}, {z:.1}: {}", finding.kind.name(), finding.level, finding.text);
        tell(format_args!("{}\n    {}", line.replace(char::is_control, " "), command(finding)));
    }
    json.write(report.to_json().as_bytes())?;
    page.write(report.to_html(command).as_bytes())?;
    let (count, page) = (report.findings.len(), shell::quote(page.path()));
    tell(format_args!(
        "{count} finding{} in {} minutes of play. The report is {page}",
        if count == 1 { "" } else { "s" },
        report.minutes
    ));
    Failed::if_errors(count > 0 || problems.iter().any(Problem::is_error))
}
