//! `aeolus check`.

use crate::arguments::Check;
use crate::{Failed, summary, tell, whole_game};
use aeolus_level::{BodyKind, Bounds, Game, Kind, Level, Problem, Properties, Skeleton};
use aeolus_sim::{CoverList, Ledge, PreparedLevel};
use glam::Vec3;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::Write;

#[derive(Serialize)]
struct Report<'a> {
    triangles: usize,
    bounds: Option<[[f32; 3]; 2]>,
    objects: Vec<ObjectReport<'a>>,
    skeletons: Vec<SkeletonReport<'a>>,
    cover: Vec<CoverReport>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cover_is_cut_short: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    ledges: Option<Vec<LedgeReport>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unvoiced: Vec<Line>,
    problems: &'a [Problem],
}

#[derive(Serialize)]
struct Line {
    name: String,
    text: String,
}

#[derive(Serialize)]
struct SkeletonReport<'a> {
    model: &'a str,
    roles: BTreeMap<&'static str, &'a str>,
}

#[derive(Serialize)]
struct LedgeReport {
    from: [f32; 3],
    to: [f32; 3],
    normal: [f32; 3],
}

#[derive(Serialize)]
struct CoverReport {
    from: [f32; 3],
    to: [f32; 3],
    normal: [f32; 3],
    height: &'static str,
}

#[derive(Serialize)]
struct ObjectReport<'a> {
    name: &'a str,
    kind: Kind,
    id: Option<&'a str>,
    position: [f32; 3],
    facing: [f32; 3],
    bounds: Option<[[f32; 3]; 2]>,
    body: BodyKind,
    mass: Option<f32>,
    properties: &'a Properties,
}

pub fn check(arguments: &Check) -> Result<(), Failed> {
    let mut options = arguments.import.options();
    options.decode_textures = true;
    let (mut prepared, mut unvoiced, mut skeletons) = (None, Unvoiced::new(), Vec::new());
    let take = |loaded: PreparedLevel| {
        let translation = arguments.language.as_ref().map(|code| loaded.level().translation(code));
        unvoiced.extend(translation.map_or_else(|| loaded.level().unvoiced(), |it| loaded.level().undubbed(&it)));
        loaded.level().skeletons.iter().for_each(|skeleton| skeleton.add_to(&mut skeletons));
        prepared.get_or_insert(loaded);
    };
    let problems = Game::open(&arguments.path)
        .map_or_else(|problem| vec![problem], |game| whole_game::examine(&game, &options, take));
    let (level, problems) = (prepared.as_ref().map(PreparedLevel::level), &problems);
    let cover = prepared.as_ref().map(PreparedLevel::list_cover).unwrap_or_default();
    let ledges = prepared.as_ref().and_then(PreparedLevel::list_ledges);
    let text = match level {
        _ if arguments.json => json(
            level.map_or(&Level::default(), |level| level),
            &skeletons,
            (&cover, ledges.as_deref()),
            unvoiced,
            problems,
        ),
        Some(level) => summary::describe(level, &skeletons, (&cover, ledges.as_deref())),
        None => String::new(),
    };
    // A reader that stops early, such as `head`, is no fault of the game.
    _ = std::io::stdout().write_all(text.as_bytes());
    problems.iter().for_each(tell);
    if !arguments.json {
        tell(summary::verdict(problems));
    }
    Failed::if_errors(problems.iter().any(Problem::is_error))
}

/// The words of lines that have no recording, by the name that one would need.
type Unvoiced = BTreeMap<String, String>;

fn json(
    level: &Level,
    skeletons: &[Skeleton],
    (cover, ledges): (&CoverList, Option<&[Ledge]>),
    unvoiced: Unvoiced,
    problems: &[Problem],
) -> String {
    // Adding zero turns -0 into 0.
    let plain = |vector: Vec3| (vector + 0.0).to_array();
    let ledge = |it: &Ledge| LedgeReport { from: plain(it.ends[0]), to: plain(it.ends[1]), normal: plain(it.normal) };
    let corners = |bounds: Option<Bounds>| bounds.map(|corners| corners.map(plain));
    let objects = level.objects.iter().map(|object| ObjectReport {
        name: &object.name,
        kind: object.kind,
        id: object.id.as_deref(),
        position: plain(object.position()),
        facing: plain(object.facing()),
        bounds: corners(level.bounds_of(object)),
        body: object.body,
        mass: object.mass_kg,
        properties: &object.properties,
    });
    let report = Report {
        triangles: level.triangle_count(),
        bounds: corners(level.bounds()),
        objects: objects.collect(),
        skeletons: skeletons
            .iter()
            .map(|it| SkeletonReport { model: &it.model, roles: it.rig.roles().collect() })
            .collect(),
        ledges: ledges.map(|ledges| ledges.iter().map(ledge).collect()),
        cover_is_cut_short: cover.is_cut_short,
        cover: cover
            .spans
            .iter()
            .map(|span| CoverReport {
                from: plain(span.ends[0]),
                to: plain(span.ends[1]),
                normal: plain(span.normal),
                height: span.height.name(),
            })
            .collect(),
        unvoiced: unvoiced.into_iter().map(|(name, text)| Line { name, text }).collect(),
        problems,
    };
    let json = serde_json::to_string(&report).expect("the report holds only text, numbers and lists");
    // JSON allows these raw, and a terminal would obey them.
    let escaped = ('\u{7f}'..='\u{9f}').fold(json, |json, control| match json.contains(control) {
        true => json.replace(control, &format!("\\u{:04x}", u32::from(control))),
        false => json,
    });
    escaped + "\n"
}
