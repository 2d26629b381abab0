//! Waits for a moving platform, gets on, and gets off somewhere else.

use super::task::{home_on, leap};
use crate::intent::Intent;
use crate::knowledge::Knowledge;
use crate::level_info::{flat, on_floor};
use aeolus_sim::inspect::{Aboard, Thing};
use aeolus_sim::{Buttons, ObjectId, PlayerFrame};
use glam::{Vec3, Vec3Swizzles};

const LONGEST_WAIT_TICKS: u32 = 15 * 60;
/// One that has not moved in this long is waiting for something else.
const STILL_TICKS: u32 = 5 * 60;
const LONGEST_RIDE_TICKS: u32 = 60 * 60;
/// After this long aboard, ground that has been stood on before will do.
const CHOOSY_TICKS: u32 = 6 * 60;
/// Less is rounding, on a level that is itself on the move.
const LEAST_MOVE_M: f32 = 0.004;
const STRIDE_M: f32 = 2.5;
/// Ground this near to where they got on is where they got on.
const SAME_STOP_M: f32 = 2.5;

#[derive(Default)]
pub struct Ride {
    /// Where the platform last was, and the tick on which it last moved.
    last_deck: Vec3,
    moved_on: u32,
    /// Where its top was when they got on, and the tick.
    boarded: Option<(Vec3, u32)>,
    /// Where they are getting off, and since which tick.
    stop: Option<(Vec3, u32)>,
}

impl Ride {
    /// What to do, and whether it is over.
    pub fn step(
        &mut self,
        world: &mut Aboard,
        player: &PlayerFrame,
        id: ObjectId,
        knowledge: &Knowledge,
        tick: u32,
    ) -> (Intent, bool) {
        let (feet, Some(platform)) = (player.position, world.thing(id)) else { return (Intent::default(), true) };
        if let Some((stop, since)) = self.stop {
            let is_over = flat(stop - feet).length() < 0.3 || tick > since + 120;
            return (leap(world, player, stop, tick % 30 == 29), is_over);
        }
        let ([low, high], center) = (platform.bounds, platform.center());
        let deck =
            world.strike(center.with_y(high.y + 0.1), Vec3::NEG_Y, high.y - low.y + 0.2).filter(|it| it.0 == Some(id));
        let deck = deck.map_or(center.with_y(high.y), |deck| deck.1);
        if self.last_deck.distance(deck) > LEAST_MOVE_M {
            self.last_deck = deck;
            self.moved_on = tick;
        }
        let is_still = tick > self.moved_on + STILL_TICKS;
        let Some((start, since)) = self.boarded else {
            let gap_m = feet.xz().clamp(low.xz(), high.xz()).distance(feet.xz());
            let is_in_reach = gap_m < STRIDE_M && (-1.0..0.5).contains(&(deck.y - feet.y));
            if is_in_reach && player.grounded && flat(deck - feet).length() < 0.3 {
                self.boarded = Some((deck, tick));
            }
            // It must not come down on them.
            let aside =
                if gap_m < 0.6 && deck.y > feet.y { flat(feet - center).normalize_or(Vec3::X) } else { Vec3::ZERO };
            let intent =
                if is_in_reach || !player.grounded { leap(world, player, deck, false) } else { Intent::toward(aside) };
            return (intent, is_still || tick > LONGEST_WAIT_TICKS);
        };
        if tick.is_multiple_of(15) && deck.distance(start) > 1.5 {
            let is_choosy = tick < since + CHOOSY_TICKS && tick < self.moved_on + 30;
            self.stop = find_stop(world, &platform, feet, start)
                .filter(|&it| !(is_choosy && knowledge.is_known(it)))
                .map(|it| (it, tick));
        }
        let has_fallen = player.grounded && (feet.y - deck.y).abs() > 1.0;
        let is_over = has_fallen || is_still || tick > since + LONGEST_RIDE_TICKS;
        (home_on(deck, feet).pressing(Buttons::USE, tick == since + 1), is_over)
    }
}

fn find_stop(world: &mut Aboard, platform: &Thing, feet: Vec3, start: Vec3) -> Option<Vec3> {
    let half_m = (platform.bounds[1] - platform.bounds[0]).xz().max_element() / 2.0;
    (0..8_u8).find_map(|turn| {
        let way = glam::Quat::from_rotation_y(f32::from(turn) * std::f32::consts::FRAC_PI_4) * Vec3::Z;
        let nearest = world.locate(feet + way * (half_m + 1.2), 1.0)?.1;
        let stop = on_floor(world, nearest);
        let is_elsewhere = (stop.y - start.y).abs() > 1.5 || flat(stop - start).length() > half_m + SAME_STOP_M + 1.0;
        let (toward, length_m) = flat(stop - feet).normalize_and_length();
        let is_open = world.strike(feet + Vec3::Y * 1.2 + toward * 0.4, toward, length_m - 0.4).is_none();
        (is_elsewhere && is_open && length_m > half_m && (-0.8..0.4).contains(&(stop.y - feet.y))).then_some(stop)
    })
}
