//! One floor as SVG, seen from above with +X to the right and +Z down.

use super::floors::Floor;
use super::page::escape;
use crate::Finding;
use crate::knowledge::FLOWN_M;
use aeolus_core::Portable;
use glam::{IVec2, Vec2};

/// The corners of all that is on a floor.
fn frame(floor: &Floor, findings: &[(usize, &Finding)]) -> [Vec2; 2] {
    let ground = floor.ground.iter().flat_map(|it| it.0.iter().copied());
    let of_floor = ground.chain(floor.trodden.iter().map(|it| it.as_vec2())).chain(floor.start);
    let points = of_floor.chain(findings.iter().map(|it| Vec2::new(it.1.position[0], it.1.position[2])));
    let [low, high] = points.map(|it| [it; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    let margin = 2.0 + 0.05 * (high - low).max_element();
    [low - margin, high + margin]
}

fn line(points: &[Vec2]) -> String {
    "M".to_owned() + &points.iter().map(|point| format!("{:.1} {:.1}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}

/// Squares of `side_m`, each run along X as one box.
fn squares(squares: &[IVec2], side_m: f32) -> String {
    let mut sorted = squares.to_vec();
    sorted.sort_by_key(|it| (it.y, it.x));
    sorted.dedup();
    let run = |run: &[IVec2]| {
        let (corner, length_m) = (run[0].as_vec2() * side_m, run.len() as f32 * side_m);
        format!("M{} {}h{length_m}v{side_m}h-{length_m}z", corner.x, corner.y)
    };
    sorted.chunk_by(|a, b| *b - *a == IVec2::X).map(run).collect()
}

/// Each finding comes with its number in the report.
pub fn svg(floor: &Floor, findings: &[(usize, &Finding)], id: &str) -> String {
    let [low, high] = frame(floor, findings);
    let (size, unit) = (high - low, (high - low).max_element() / 100.0);
    let ground = |is_reached: bool| {
        floor.ground.iter().filter(|it| it.1 == is_reached).map(|it| line(&it.0) + "z").collect::<String>()
    };
    let edges: String = floor.edges.iter().map(|edge| line(edge)).collect();
    let mut svg = format!(
        r##"<svg viewBox="{} {} {} {}" role="img" aria-label="Map" font-size="{}"><clipPath id="clip-{id}"><use href="#reached-{id}"/></clipPath>
<path class="flown" d="{}"/><path class="missed" d="{}"/><path id="reached-{id}" class="reached" d="{}"/>
<path class="trodden" clip-path="url(#clip-{id})" d="{}"/><path class="edges" d="{edges}"/>"##,
        low.x,
        low.y,
        size.x,
        size.y,
        2.4 * unit,
        squares(&floor.flown, FLOWN_M),
        ground(false),
        ground(true),
        squares(&floor.trodden, 1.0)
    );
    for (name, [from, to], is_entered) in &floor.volumes {
        let class = if *is_entered { "entered" } else { "unentered" };
        let extent = (to - from).max(Vec2::splat(0.6 * unit));
        svg += &format!(
            r#"<rect class="{class}" x="{}" y="{}" width="{}" height="{}"><title>{}</title></rect>"#,
            from.x,
            from.y,
            extent.x,
            extent.y,
            escape(name)
        );
    }
    if let Some(Vec2 { x, y }) = floor.start {
        svg += &format!(r#"<circle class="start" cx="{x}" cy="{y}" r="{unit}"><title>Start</title></circle>"#);
    }
    let bar_m = 10_f32.portable_powf((size.x / 4.0).portable_log10().floor());
    let (x, y) = (low.x + 2.0 * unit, high.y - 1.5 * unit);
    svg += &format!(
        r#"<path class="edges" d="M{x} {y}h{bar_m}"/><text class="scale" x="{}" y="{y}">{bar_m} m</text>"#,
        x + bar_m + unit
    );
    for (number, Finding { position: [x, _, z], kind, .. }) in findings {
        svg += &format!(
            r##"<a href="#finding-{number}" class="pin {}"><circle cx="{x}" cy="{z}" r="{}"/><text x="{x}" y="{z}">{number}</text></a>"##,
            kind.name(),
            2.1 * unit
        );
    }
    svg + "</svg>"
}
