//! Shoots or strikes, on foot, at what can be hurt.

use super::targets::Targets;
use crate::intent::Intent;
use crate::level_info::{flat, floor_under};
use aeolus_core::Portable;
use aeolus_sim::inspect::{Aboard, Thing};
use aeolus_sim::{Buttons, ObjectId};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

const LOOK_EVERY_TICKS: u64 = 20;
/// For an enemy, and for anything else.
const RANGES_M: [f32; 2] = [22.0, 10.0];
/// What outlasts the first is left alone for the second.
const PATIENCE_TICKS: [u64; 2] = [6 * 60, 40 * 60];
const BRAWLING_M: f32 = 9.0;
const MOST_MISSED_TICKS: u32 = 70;
/// Mouse counts for each radian that the aim is off.
const AIM_GAIN: f32 = 80.0;

#[derive(Default)]
pub struct Fighter {
    /// With the tick on which it was picked.
    target: Option<(ObjectId, u64)>,
    /// For how long a shot would not have struck it.
    missed_ticks: u32,
    /// Until which tick.
    spared: BTreeMap<ObjectId, u64>,
}

impl Fighter {
    /// `None` with nothing to shoot at. A vandal also shoots what is no enemy.
    pub fn fight(&mut self, world: &Aboard, targets: &Targets, tick: u64, is_vandal: bool) -> Option<Intent> {
        if self.target.is_none() && tick.is_multiple_of(LOOK_EVERY_TICKS) {
            let mut prey = targets.actors.iter().filter(|it| {
                !it.is_vehicle && !targets.is_shunned(it) && self.spared.get(&it.id).is_none_or(|&until| tick > until)
            });
            let range_m = |it: &Thing| {
                it.is_hostile
                    .filter(|&is_hostile| is_hostile || is_vandal || targets.is_marked(it.id))
                    .map(|is_hostile| RANGES_M[usize::from(!is_hostile)])
            };
            let seen = prey.find(|it| {
                range_m(it).is_some_and(|range_m| world.exists(it.id) && world.sighting(it.id, range_m).is_some())
            });
            self.target = seen.map(|it| (it.id, tick));
        }
        let (id, since) = self.target.take().filter(|it| world.exists(it.0))?;
        let point = world.sighting(id, RANGES_M[0] + 5.0)?;
        if tick > since + PATIENCE_TICKS[0] {
            self.spared.insert(id, tick + PATIENCE_TICKS[1]);
            return Some(Intent::default().pressing(Buttons::NEXT_WEAPON, true));
        }
        if let Some(reach_m) = world.melee_reach_m() {
            return self.brawl(world, (id, since), point, reach_m, tick);
        }
        self.missed_ticks = if world.is_aimed_at(id) || tick == since { 0 } else { self.missed_ticks + 1 };
        // The eye may see what the muzzle or the camera does not, so it walks on a little.
        if self.missed_ticks > MOST_MISSED_TICKS {
            self.spared.insert(id, tick + LOOK_EVERY_TICKS);
            return None;
        }
        self.target = Some((id, since));
        let (shot, mut intent) = (world.take().shot, Intent::default().holding(Buttons::AIM, true));
        let way = (point - shot.position).normalize_or(shot.forward);
        let error =
            Vec2::new(shot.forward.xz().angle_to(way.xz()), way.y.portable_asin() - shot.forward.y.portable_asin());
        intent.input.aim_assist = 1.0;
        if world.is_steered() {
            let (toward, distance_m) = flat(point - world.player().position).normalize_and_length();
            let is_safe = floor_under(world, world.player().position + toward + Vec3::Y, 1.5).is_some();
            intent.way = toward * f32::from(self.missed_ticks > MOST_MISSED_TICKS / 2 && distance_m > 2.0 && is_safe);
            intent.look = Some(Vec2::ZERO);
            intent.input.mouse = error.clamp_length_max(1.0) * AIM_GAIN;
        } else {
            intent.way = flat(point - world.player().position).normalize_or_zero() * 0.2;
        }
        // Let go now and then, for a weapon that fires once a pull.
        Some(intent.holding(Buttons::FIRE, (error.length() < 0.08 || !world.is_steered()) && !tick.is_multiple_of(20)))
    }

    /// Walks straight up to what is near, and strikes. What is further off is met on the way, or not at all.
    fn brawl(
        &mut self,
        world: &Aboard,
        target: (ObjectId, u64),
        point: Vec3,
        reach_m: f32,
        tick: u64,
    ) -> Option<Intent> {
        let feet = world.player().position;
        let (toward, distance_m) = flat(point - feet).normalize_and_length();
        let is_safe = floor_under(world, feet + toward + Vec3::Y, 1.5).is_some();
        if distance_m > BRAWLING_M || (distance_m > reach_m && !is_safe) {
            self.spared.insert(target.0, tick + LOOK_EVERY_TICKS);
            return None;
        }
        self.target = Some(target);
        let blow_s = world.next_blow_s(reach_m + BRAWLING_M / 2.0).unwrap_or(f32::MAX);
        let strikes = distance_m < reach_m + 1.0 && blow_s > 0.5 && tick.is_multiple_of(10);
        let is_heavy = tick % (4 * 60) < 30;
        Some(
            Intent::toward(toward * if distance_m > reach_m { 1.0 } else { 0.2 })
                .pressing(if is_heavy { Buttons::HEAVY } else { Buttons::FIRE }, strikes)
                .pressing(Buttons::DODGE, (0.1..0.2).contains(&blow_s)),
        )
    }
}
