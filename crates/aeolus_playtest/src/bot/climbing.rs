//! Ledges, ladders and water: the goals that they offer, and how a bot works the stick on them.

use super::goal::{Goal, Maneuver};
use crate::intent::Intent;
use crate::level_info::{ABYSS_M, flat, floor_under};
use aeolus_character::{Command, CrossingKind, Movement, MovementCommand, Mover, crossings, ladder_ends};
use aeolus_core::Geometry;
use aeolus_sim::inspect::{Aboard, Polygon};
use aeolus_sim::{Buttons, Mode, PlayerFrame, TICK_S};
use glam::{Vec2, Vec3};

/// The first is for getting hold of anything, and the second for the whole way along a ledge.
const REACHING_TICKS: u32 = 70;
const LONGEST_TICKS: u32 = 25 * 60;
/// Hanging, it tries the way up, and then goes on and tries the way across, in each round of this long.
const ROUND_TICKS: u32 = 24;
/// One who has hung in one place for this long lets go.
const STALLED_TICKS: u32 = 2 * ROUND_TICKS;
/// Water is looked for this far down a drop, at these steps.
const DEEPEST_DIVE_M: u8 = 30;

/// How a ledge is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ascent {
    /// At the wall.
    pub heading: Vec3,
    /// Which way it shimmies where it cannot pull up: 1 is to the right, and -1 to the left.
    pub side: f32,
}

/// The stick in the world, and whether `jump` and `crouch` are down.
type Handling = (Vec3, bool, bool);

impl Ascent {
    /// `wall` is the way to the wall, once it hangs.
    fn handle(self, wall: Option<Vec3>, has_left_the_floor: bool, [ticks, stalled_ticks]: [u32; 2]) -> Handling {
        let Some(wall) = wall else { return (self.heading, !has_left_the_floor && ticks % 12 == 10, false) };
        match ticks % ROUND_TICKS {
            _ if stalled_ticks > STALLED_TICKS || ticks > LONGEST_TICKS => (Vec3::ZERO, false, ticks % 4 < 2),
            // A push keeps its meaning for as long as it is held.
            0 | 2 => (Vec3::ZERO, false, false),
            1 => (wall, true, false),
            phase => (wall.cross(Vec3::Y) * self.side, phase == ROUND_TICKS - 1, false),
        }
    }

    /// Also returns whether it is over.
    pub fn steer(self, player: &PlayerFrame, has_left_the_floor: bool, ticks: [u32; 2]) -> (Intent, bool) {
        let wall = (player.mode == Mode::Hang).then_some(player.facing);
        let (stick, jumps, crouches) = self.handle(wall, has_left_the_floor, ticks);
        let intent = Intent { look: Some(Vec2::ZERO), ..Intent::toward(stick) };
        let is_over = has_left_the_floor || ticks[0] > REACHING_TICKS;
        (intent.pressing(Buttons::JUMP, jumps).holding(Buttons::CROUCH, crouches), is_over)
    }

    /// Where the bare mover ends who does the same, if it has hung from anything. `None` in that is a fall with no end.
    fn rehearse(self, world: &Aboard, from: Vec3) -> Option<Option<Vec3>> {
        let (gait, geometry) = (world.gait(), world.geometry());
        let (mut mover, mut movement, mut command) = (Mover::new(from), Movement::Walking, MovementCommand::default());
        let (mut has_left, mut has_hung, mut stalled_ticks) = (false, false, 0);
        for ticks in 0..LONGEST_TICKS + 240 {
            let (before, wall) = (mover.position(), movement.climb_state().map(|it| -it.normal));
            let (stick, jumps, crouches) = self.handle(wall, has_left, [ticks, stalled_ticks]);
            command.stick = stick;
            command.walk = Command::walk(stick * gait.speed_m_per_s).jumping(jumps).crouching(crouches);
            movement.step(&geometry, &mut mover, &gait.movement(), command, TICK_S);
            stalled_ticks = if mover.position().distance(before) < 1e-3 { stalled_ticks + 1 } else { 0 };
            let is_down = (mover.is_grounded() && wall.is_none()) || movement.swim_state().is_some();
            (has_left, has_hung) = (has_left || !is_down, has_hung || wall.is_some());
            if (has_left && is_down) || (!has_hung && ticks > REACHING_TICKS) {
                return has_hung.then_some(Some(mover.position()));
            }
        }
        Some(None)
    }
}

/// The ways up a wall: straight up, or else along a ledge to each side. A bank is got up by anyone.
pub fn ascents(world: &Aboard, from: Vec3, heading: Vec3) -> Vec<Goal> {
    let (gait, geometry) = (world.gait(), world.geometry());
    let goal = |side: f32, to: Vec3| Goal::new(Maneuver::Climb(Ascent { heading, side }), from, to);
    if !gait.climb.climbs && geometry.water_at(from + Vec3::Y).is_none() {
        return Vec::new();
    }
    let mut ways = crossings(&geometry, (&gait.mover, &gait.climb), from, heading, gait.sprint_m_per_s);
    if let Some(ledge) = ways.find(|it| it.kind == CrossingKind::Ledge) {
        return vec![goal(1.0, ledge.end)];
    }
    let along = |side: f32| {
        let end = Ascent { heading, side }.rehearse(world, from)?;
        Some(Goal { is_void: end.is_none(), ..goal(side, end.unwrap_or(from + heading.cross(Vec3::Y) * side)) })
    };
    [1.0, -1.0].into_iter().filter(|_| gait.climb.climbs).map_while(along).collect()
}

/// The ways up and down each ladder that has an end on a polygon.
pub fn ladders_from(world: &Aboard, polygon: &Polygon) -> Vec<Goal> {
    let (gait, geometry) = (world.gait(), world.geometry());
    let gap = |end: Vec3| polygon.nearest(end) - end;
    let near = geometry.ladders().iter().filter(|it| it.ends.iter().any(|&end| flat(gap(end)).length() < 2.5));
    let ways = near.flat_map(|ladder| {
        let [foot, top] = ladder_ends(&geometry, (&gait.mover, &gait.climb), ladder);
        let foot = foot.or_else(|| bed_under(world, ladder.ends[0] + ladder.normal * 0.5 + Vec3::Y * 0.1));
        let to_rungs = |top: Vec3| flat(ladder.ends[1] + ladder.normal * 0.35 - top).normalize_or(ladder.normal);
        foot.zip(top).into_iter().flat_map(move |(foot, top)| [(foot, top, -ladder.normal), (top, foot, to_rungs(top))])
    });
    let starts_here = |&(from, ..): &(Vec3, Vec3, Vec3)| flat(gap(from)).length() < 0.6 && gap(from).y.abs() < 0.8;
    ways.filter(starts_here).map(|(from, to, heading)| Goal::new(Maneuver::Ladder(heading), from, to)).collect()
}

/// On a ladder, up the screen is up.
pub fn take_ladder(player: &PlayerFrame, heading: Vec3, rise_m: f32, stalled_ticks: u32) -> Intent {
    let mut intent = Intent { look: Some(Vec2::ZERO), ..Intent::default() };
    match player.mode {
        Mode::Ladder if stalled_ticks > STALLED_TICKS => return let_go(stalled_ticks.into()),
        Mode::Ladder => intent.input.move_stick = Vec2::Y * rise_m.signum(),
        Mode::Walk | Mode::Swim => intent.way = heading * 0.6,
        _ => {}
    }
    intent
}

/// Drops from a ledge, and slides down a ladder.
pub fn let_go(tick: u64) -> Intent {
    Intent::default().holding(Buttons::CROUCH, tick % 20 > 2)
}

/// The floor under a point in water. The navigation mesh lies on that.
pub fn bed_under(world: &Aboard, point: Vec3) -> Option<Vec3> {
    world.geometry().water_at(point)?;
    Some(floor_under(world, point, ABYSS_M)?.point)
}

/// What a bot plans from: the feet, or the bed that they float over.
pub fn footing(world: &Aboard, feet: Vec3) -> Vec3 {
    bed_under(world, feet + Vec3::Y).filter(|bed| bed.y < feet.y - 0.3).unwrap_or(feet)
}

/// Where one floats who drops from a point, if there is water under it.
pub fn afloat_under(world: &Aboard, point: Vec3) -> Option<Vec3> {
    let geometry = world.geometry();
    let water = (0..DEEPEST_DIVE_M).find_map(|down_m| geometry.water_at(point - Vec3::Y * f32::from(down_m)))?;
    Some(water.surface - Vec3::Y * 0.72 * world.gait().mover.height_m)
}

/// A point of the navigation mesh, or if that is in water, the place over it that is nearest to the height `y`.
pub fn swum_toward(world: &Aboard, point: Vec3, y: f32) -> Vec3 {
    let water = world.geometry().water_at(point + Vec3::Y);
    water.map_or(point, |water| point.with_y((y.min(water.surface.y) - 1.0).max(point.y)))
}
