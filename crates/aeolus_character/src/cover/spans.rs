use super::settings::Rules;
use super::{CoverHeight, CoverSpot};
use glam::Vec3;

/// A span ends where the wall has strayed this far from a straight line.
const MOST_BEND_M: f32 = 0.08;

/// A straight stretch of cover of one height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverSpan {
    /// The ends of the wall's foot.
    pub ends: [Vec3; 2],
    /// The level direction out of the wall.
    pub normal: Vec3,
    /// Low or high.
    pub height: CoverHeight,
}

/// Joins the places along one wall into straight stretches.
pub(super) fn spans(places: &[CoverSpot], rules: &Rules) -> Vec<CoverSpan> {
    let half_m = rules.cover.width_m / 2.0;
    let left_of = |spot: &CoverSpot| spot.wall + spot.normal.cross(rules.up) * half_m;
    let right_of = |spot: &CoverSpot| spot.wall - spot.normal.cross(rules.up) * half_m;
    // The wall's foot, with the height of the stretch that starts at each point. Cover is high only
    // where all the body is behind a high wall, so the wall itself changes half a body nearer the low side.
    let mut line = vec![(right_of(&places[0]), places[0].height)];
    for (index, place) in places.iter().enumerate() {
        let next = places.get(index + 1);
        match next.filter(|next| next.height != place.height) {
            Some(next) if next.height == CoverHeight::High => {
                let (change, back) = (right_of(next), next.normal.cross(rules.up));
                while line.len() > 1 && line.last().is_some_and(|last| (last.0 - change).dot(back) > 0.0) {
                    line.pop();
                }
                line.push((change, next.height));
            }
            Some(next) => line.extend([(place.wall, place.height), (left_of(place), next.height)]),
            None if line.last().is_some_and(|last| (place.wall - last.0).dot(place.normal.cross(rules.up)) <= 0.0) => {}
            None => line.push((place.wall, place.height)),
        }
        line.extend(next.is_none().then(|| (left_of(place), place.height)));
    }
    let (mut spans, mut from) = (Vec::new(), 0);
    for to in 1..line.len() {
        let is_straight = |end: usize| {
            let chord = aeolus_core::Capsule { ends: [line[from].0, line[end].0], radius_m: 0.0 };
            let between = line[from..end].iter().step_by(1 + (end - from) / 16);
            between.chain([&line[end - 1]]).all(|point| {
                rules.level(chord.nearest_on_axis(point.0) - point.0).length() < MOST_BEND_M
                    && chord.nearest_on_axis(point.0).distance(point.0) < rules.body.step
            })
        };
        if to + 1 == line.len() || line[to].1 != line[from].1 || !is_straight(to + 1) {
            let ends = [line[from].0, line[to].0];
            let normal = rules.up.cross(line[to].0 - line[from].0).try_normalize();
            spans.extend(normal.map(|normal| CoverSpan { ends, normal, height: line[from].1 }));
            from = to;
        }
    }
    spans
}
