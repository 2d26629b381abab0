//! The report as one page, which needs no other file and no network.

use super::floors::{Floor, floor_at};
use super::{Coverage, Report, map};
use crate::{Fault, Finding};

pub fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(letter)),
        _ if letter.is_control() && letter != '\n' => "\u{fffd}".to_owned(),
        _ => letter.to_string(),
    });
    escaped.collect()
}

fn heading(kind: Fault) -> &'static str {
    match kind {
        Fault::ScriptError => "Script error",
        Fault::DeathLoop => "Loop of deaths",
        Fault::Unwinnable => "Cannot be won",
        Fault::DoorBypassed => "Way round a locked door",
        Fault::Fell => "Fell out of the level",
        Fault::Stuck => "Stuck",
        Fault::Unreachable => "Out of reach",
        Fault::CameraInside => "Camera in the scenery",
        Fault::CameraPop => "Camera jumped",
        Fault::PlayerHidden => "Player hidden",
    }
}

pub fn page(report: &Report, command: &dyn Fn(&Finding) -> String) -> String {
    let (title, verdict) = match report.findings.len() {
        0 => (escape(&report.title), "Nothing found".to_owned()),
        count => (escape(&report.title), format!("{count} finding{}", if count == 1 { "" } else { "s" })),
    };
    let levels: String =
        report.levels.iter().enumerate().map(|(index, it)| level(report, index, it, command)).collect();
    let Report { minutes, bots, seed, .. } = report;
    format!(
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Playtest of {title}</title><style>{}</style></head>
<body><header><h1>Playtest of {title}</h1><p><strong class="{}">{verdict}</strong> in {minutes} minutes of play by {bots} bots, with seed {seed}.</p>
<ul class="key"><li class="trodden">where they went</li><li class="reached">ground they got to</li><li class="missed">never got to</li>
<li class="flown">flown over</li><li class="entered">trigger</li><li class="unentered">trigger not entered</li><li class="start">start</li></ul></header>
{levels}<script>{}</script></body></html>
"#,
        include_str!("page.css"),
        if report.findings.is_empty() { "good" } else { "bad" },
        include_str!("page.js"),
    )
}

fn level(report: &Report, index: usize, coverage: &Coverage, command: &dyn Fn(&Finding) -> String) -> String {
    let Coverage { name, visited, triggers, triggers_entered, floors } = coverage;
    let findings: Vec<(usize, &Finding)> = (1..).zip(&report.findings).filter(|it| it.1.level == *name).collect();
    let floor = |(number, floor): (usize, &Floor)| {
        let own: Vec<_> = findings.iter().copied().filter(|it| floor_at(floors, it.1.position[1]) == number).collect();
        let [low, high] = floor.heights.map(|y| if floor.ground.is_empty() { 0 } else { y.round() as i32 });
        let [reached_m2, all_m2] = floor.areas_m2;
        format!(
            "<details{}><summary>Floor {}, {} m up: {reached_m2:.0} of {all_m2:.0} m² reached</summary>{}</details>",
            if floor.trodden.is_empty() && floor.start.is_none() && own.is_empty() { "" } else { " open" },
            number + 1,
            if low == high { low.to_string() } else { format!("{low} to {high}") },
            map::svg(floor, &own, &format!("{index}-{number}"))
        )
    };
    let card = |&(number, finding): &(usize, &Finding)| {
        let Finding { kind, position: [x, y, z], object, text, seconds, .. } = finding;
        format!(
            r#"<li id="finding-{number}" class="{}"><h3><span>{number}</span> {} <bdi>{}</bdi></h3><p>{}</p>
<p class="place">At {x:.1}, {y:.1}, {z:.1}; in Blender {x:.1}, {:.1}, {y:.1}. Watch it, in {seconds:.0}&nbsp;s:</p><div><code>{}</code><button>Copy</button></div></li>"#,
            kind.name(),
            heading(*kind),
            escape(object.as_deref().unwrap_or("")),
            escape(text),
            0.0 - z,
            escape(&command(finding))
        )
    };
    format!(
        r#"<section><h2><bdi>{}</bdi></h2><p>They stood in {visited} m², and entered {triggers_entered} of {triggers} triggers.</p>
<div class="level"><div class="floors">{}</div><ol>{}</ol></div></section>"#,
        escape(name),
        floors.iter().enumerate().map(floor).collect::<String>(),
        findings.iter().map(card).collect::<String>()
    )
}
