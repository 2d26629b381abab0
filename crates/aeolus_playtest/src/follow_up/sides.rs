//! Which side of a door is its front, and what lies behind it.

use super::Case;
use super::doorway::Doorway;
use crate::bot::{GoalCache, Moves, Reach, Via};
use crate::knowledge::Knowledge;
use crate::level_info::is_destination;
use crate::wiring::runs;
use aeolus_level::{Bounds, Kind};
use aeolus_sim::inspect::{Aboard, Thing};
use glam::Vec3;

const OPENER_REACH_M: f32 = 2.0;

/// Which side of each door a player comes to first, who goes through every door and walks rather than jumps.
pub(super) fn fronts(case: Case, world: &mut Aboard, doorways: &[Doorway], origins: &[Vec3]) -> Vec<Option<usize>> {
    let (mut fronts, mut cache) = (vec![None; doorways.len()], GoalCache::default());
    let mut reach = Reach::default();
    for &origin in origins {
        if !fronts.contains(&None) || reach.is_cut_short {
            break;
        }
        reach.add_point(world, origin, 0, Via::Passage(None));
        reach.walk(world);
        while fronts.contains(&None) {
            let mut passed = Vec::new();
            for (doorway, front) in doorways.iter().zip(&mut fronts).filter(|(_, front)| front.is_none()) {
                let spots = doorway.sides.map(|side| reach.spot_at(world, side));
                let mut last_walk_m = |side: usize| {
                    let way = reach.way_to(spots[side]?);
                    let (_, from) = way.into_iter().rfind(|(via, _)| !matches!(via, Via::Walk))?;
                    Some(walk_m(world, from, doorway.sides[side]))
                };
                *front = match [last_walk_m(0), last_walk_m(1)] {
                    [None, None] => None,
                    [first, second] => Some(usize::from(second.unwrap_or(f32::MAX) < first.unwrap_or(f32::MAX))),
                };
                passed.extend(front.and_then(|front| Some((doorway, 1 - front, spots[front]?))));
            }
            for &(doorway, back, before) in &passed {
                reach.add_point(world, doorway.sides[back], before, Via::Passage(Some(doorway.index)));
            }
            reach.walk(world);
            if passed.is_empty()
                && (reach.is_cut_short || !reach.make_moves(world, case.knowledge, &mut cache, Moves::Practical))
            {
                break;
            }
        }
    }
    // In a level too large for that, the front is the side with more ground, or else the one nearer to the start.
    for (doorway, front) in doorways.iter().zip(&mut fronts).filter(|(_, front)| front.is_none() && reach.is_cut_short)
    {
        let [first, second] =
            doorway.sides.map(|side| (!Reach::from(world, side).is_cut_short, side.distance(origins[0])));
        *front = Some(usize::from(second < first));
    }
    fronts
}

/// Whether all that opens a door is nearer to its back than to its front.
pub(super) fn is_a_shortcut(
    case: Case,
    world: &mut Aboard,
    cache: &mut GoalCache,
    doorway: &Doorway,
    front: usize,
) -> bool {
    let (info, things) = (case.info, world.things());
    let about = |&opener: &usize| match info.object(opener) {
        it if it.kind == Kind::Objective && it.properties.text("goal") != Some("reach") => {
            info.wiring.targets(it).pop_last()
        }
        _ => Some(opener),
    };
    let places =
        doorway.openers.iter().map(about).map(|index| things.iter().find(|it| index.is_some() && it.index == index));
    let Some(places) = places.map(|thing| Some(thing?.bounds)).collect::<Option<Vec<Bounds>>>() else { return false };
    // How many moves it takes, and then how far it is to the first.
    let mut trouble = |side: usize, bounds: Bounds| {
        let from = doorway.sides[side];
        let found =
            search(world, case.knowledge, cache, from, |world, reach| reach.touching(world, bounds, OPENER_REACH_M));
        let Some((reach, (spot, point))) = found else { return (usize::MAX, 0.0) };
        let route = reach.route(spot, point);
        let goal = if route.len() == 1 { bounds[0].midpoint(bounds[1]).with_y(point.y) } else { route[0].from };
        (route.len(), walk_m(world, from, goal))
    };
    !places.is_empty() && places.into_iter().all(|bounds| trouble(1 - front, bounds) < trouble(front, bounds))
}

/// Whether anything that a player wants is nearer to a door's back than to its front.
pub(super) fn guards_anything(world: &mut Aboard, doorway: &Doorway, front: usize) -> bool {
    let is_wanted =
        |it: &Thing| it.is_usable || runs(&it.blueprint, "pickup") || (it.is_volume && is_destination(&it.blueprint));
    let wanted = world
        .actors()
        .into_iter()
        .filter(|it| is_wanted(it) && it.index.is_none_or(|it| !doorway.openers.contains(&it)));
    let [front, back] = [front, 1 - front].map(|side| doorway.sides[side]);
    let mut behind = wanted.map(|it| it.center()).filter(|&it| it.distance(back) < it.distance(front));
    behind.any(|it| walk_m(world, back, it) < walk_m(world, front, it))
}

/// Grows a reach from a point until `find` has an answer.
pub(super) fn search<T>(
    world: &mut Aboard,
    knowledge: &Knowledge,
    cache: &mut GoalCache,
    from: Vec3,
    find: impl Fn(&mut Aboard, &Reach) -> Option<T>,
) -> Option<(Reach, T)> {
    let mut reach = Reach::from(world, from);
    loop {
        if let Some(found) = find(world, &reach) {
            return Some((reach, found));
        } else if !reach.make_moves(world, knowledge, cache, Moves::Practical) {
            return None;
        }
    }
}

fn walk_m(world: &mut Aboard, from: Vec3, to: Vec3) -> f32 {
    let corners = Vec::from(world.find_way(from, to).unwrap_or_default());
    corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() + corners.last().unwrap_or(&from).distance(to)
}
