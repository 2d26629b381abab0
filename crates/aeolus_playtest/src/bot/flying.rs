//! Flies to triggers, to enemies and over what has not been flown over, and lands where there is walking to do.

use super::targets::Targets;
use crate::intent::Intent;
use crate::knowledge::{FLOWN_M, Knowledge};
use crate::level_info::{ABYSS_M, LevelInfo, flat, floor_under};
use aeolus_core::{Filter, Flags, Geometry};
use aeolus_sim::inspect::Aboard;
use aeolus_sim::{Buttons, ObjectId};
use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// About half the helicopter's length.
const BERTH_M: f32 = 3.5;
const LOOK_AHEAD_M: f32 = 35.0;
const GUN_RANGE_M: f32 = 70.0;
const FLARE_M: f32 = 45.0;
/// A trip may take this long, and this much more for each metre.
const PATIENCE_TICKS: [f32; 2] = [20.0 * 60.0, 8.0];

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Enter(ObjectId),
    Attack(ObjectId),
    Cruise,
    /// Straight there, whatever is in the way.
    Graze,
    Land,
}

#[derive(Default)]
pub struct Pilot {
    /// Why, where, and until which tick.
    trip: Option<(Purpose, Vec3, u64)>,
    trips: u32,
    /// For how long it has hardly moved.
    still_ticks: u32,
}

impl Pilot {
    pub fn fly(
        &mut self,
        world: &Aboard,
        info: &LevelInfo,
        targets: &mut Targets,
        knowledge: &Knowledge,
        tick: u64,
        rng: &mut Rng,
    ) -> Intent {
        let (player, mut intent) = (world.player(), Intent::default());
        let (purpose, mut target, until) = *self.trip.get_or_insert_with(|| {
            let (purpose, target) = choose(world, info, targets, knowledge, (tick, self.trips), rng);
            (purpose, target, tick + (PATIENCE_TICKS[0] + PATIENCE_TICKS[1] * target.distance(player.position)) as u64)
        });
        let aim_point = if let Purpose::Attack(id) = purpose { world.sighting(id, GUN_RANGE_M) } else { None };
        if let Purpose::Attack(id) = purpose {
            target = world.pose(id).position + Vec3::Y * 10.0;
        }
        let offset = target - player.position;
        let (way, left_m) = flat(offset).normalize_and_length();
        let hub = player.position + Vec3::Y * (BERTH_M + 0.3);
        let filter = Filter::new(Flags::BLOCKS_CAMERA).ignoring(world.take().subject.body);
        let is_blocked =
            |way: Vec3, reach_m: f32| world.geometry().cast_sphere(hub, BERTH_M, way, reach_m, filter).is_some();
        let must_climb =
            purpose != Purpose::Graze && left_m > BERTH_M && is_blocked(way, (left_m - BERTH_M).min(LOOK_AHEAD_M));
        let is_near = left_m < 12.0
            || purpose == Purpose::Graze
            || !is_blocked(offset.normalize_or(Vec3::Y), offset.length() - BERTH_M);
        let strafe = way.cross(Vec3::Y) * if tick % 480 < 240 { 0.4 } else { -0.4 };
        let push = if aim_point.is_some() && !is_blocked(strafe.normalize_or(Vec3::X), 15.0) {
            strafe
        } else if must_climb || aim_point.is_some() {
            Vec3::ZERO
        } else {
            (flat(offset) / 25.0 - flat(player.velocity) / 40.0).clamp_length_max(1.0)
        };
        intent.input.move_stick = Vec2::new(push.dot(player.facing.cross(Vec3::Y)), push.dot(player.facing));
        intent.input.yaw =
            if left_m > 3.0 { (2.0 * player.facing.xz().angle_to(way.xz())).clamp(-1.0, 1.0) } else { 0.0 };
        intent.input.throttle =
            if must_climb { 1.0 } else { (offset.y / 4.0).clamp(if is_near { -1.0 } else { 0.0 }, 1.0) };
        if let Some(point) = aim_point {
            let dip = (point - player.position).normalize_or_zero().y - 0.2 - world.take().shot.forward.y;
            intent.look = Some(Vec2::new(0.0, dip.clamp(-1.0, 1.0)));
        }

        self.still_ticks = if player.velocity.length() < 0.5 && aim_point.is_none() { self.still_ticks + 1 } else { 0 };
        let is_stalled = self.still_ticks > 90;
        let is_over = match purpose {
            Purpose::Enter(id) => !world.exists(id) || world.is_player_in(id),
            Purpose::Attack(id) => !world.exists(id),
            Purpose::Land => false,
            Purpose::Cruise | Purpose::Graze => offset.length() < 6.0,
        };
        if is_over || is_stalled || tick > until {
            if let Purpose::Enter(id) | Purpose::Attack(id) = purpose {
                targets.note_visit(id, tick);
            }
            *self = Self { trips: self.trips + 1, ..Self::default() };
        }
        // Elsewhere it might set them down outside the walls, where no player is meant to walk.
        let gets_out =
            is_stalled && left_m < 12.0 && matches!(purpose, Purpose::Land | Purpose::Enter(_)) && world.can_alight();
        let is_threatened = tick.is_multiple_of(30) && world.threat_m().is_some_and(|distance_m| distance_m < FLARE_M);
        let intent = intent
            .holding(Buttons::FIRE, aim_point.is_some() && !tick.is_multiple_of(20))
            .pressing(Buttons::FLARE, is_threatened);
        intent
            .pressing(Buttons::USE, gets_out)
            .pressing(Buttons::NEXT_WEAPON, aim_point.is_some() && tick.is_multiple_of(600))
    }
}

fn choose(
    world: &Aboard,
    info: &LevelInfo,
    targets: &Targets,
    knowledge: &Knowledge,
    (tick, trips): (u64, u32),
    rng: &mut Rng,
) -> (Purpose, Vec3) {
    let skids = world.player().position;
    let pending = targets.pending(knowledge, skids, tick);
    let target = pending.iter().filter(|it| it.worth >= 5.0).find_map(|target| match target.thing {
        thing if thing.is_volume => Some((Purpose::Enter(thing.id), thing.center() - Vec3::Y)),
        thing if thing.is_hostile.is_some_and(|is_hostile| is_hostile || targets.is_marked(thing.id)) => {
            Some((Purpose::Attack(thing.id), thing.center()))
        }
        thing => targets.is_marked(thing.id).then_some((Purpose::Land, thing.center() - Vec3::Y * 2.0)),
    });
    if let Some(target) = target {
        return target;
    }
    let mut pads = targets.actors.iter().map(|it| it.center()).chain([info.start]).filter(|&it| knowledge.is_known(it));
    if let Some(pad) = pads.next().filter(|_| trips > 3 && rng.u8(..4) == 0) {
        return (Purpose::Land, pad - Vec3::Y * 2.0);
    }
    let [low, high] = info.bounds;
    let mut over_ground = || {
        let point =
            (skids + Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 300.0).clamp(low, high).with_y(high.y + 1.0);
        Some(floor_under(world, point, ABYSS_M)?.point + Vec3::Y * (3.0 + 20.0 * rng.f32()))
    };
    let places: Vec<Vec3> = (0..6).filter_map(|_| over_ground()).collect();
    let is_flown = |point: &&Vec3| knowledge.flown.contains(&(point.xz() / FLOWN_M).floor().as_ivec2().to_array());
    let place = places.iter().min_by_key(is_flown).copied().unwrap_or(info.start + Vec3::Y * 10.0);
    (if rng.u8(..5) == 0 { Purpose::Graze } else { Purpose::Cruise }, place)
}
