//! A player's buttons for a melee weapon, and their lock on a target.

use super::Player;
use crate::actors::character::Character;
use crate::actors::middle;
use crate::base::input::{Buttons, Input};
use crate::base::{ObjectId, TICK_S};
use crate::combat::health::Health;
use crate::combat::melee::{self, Fighter, Want, targets, ticks};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_core::{Portable, wrap_angle};
use aeolus_level::Opening;
use glam::Vec3;

/// A target is taken within the first, and let go beyond the second.
const LOCK_M: [f32; 2] = [20.0, 24.0];
const HIDDEN_S: f32 = 3.0;
/// What counts against a target beside the radians from the middle of the picture: each metre, and being a prop.
const METRE_COST: f32 = 0.06;
const PROP_COST: f32 = 2.0;
/// A flick takes the look stick past the first, and it has to come back within the second.
const FLICK_SHARES: [f32; 2] = [0.6, 0.3];
const FLICK_RADIANS: f32 = 0.2;
/// Of what the mouse has done toward a flick, this share is left after each tick.
const FLICK_MEMORY: f32 = 0.85;
/// Any faster round a target, and the picture would whirl.
const FASTEST_CIRCLING_RADIANS_PER_S: f32 = 2.0;

/// `stick` is where the move stick points in the world.
pub fn work(player: &mut Player, scene: &mut Scene, physics: &Physics, id: ObjectId, input: &Input, stick: Vec3) {
    let (weapon, tick) = (melee::weapon(scene, id), scene.tick);
    let Some(moves) = melee::moves(&weapon) else {
        if let Some(it) = scene.get_mut::<Fighter>(id) {
            (it.wants_block, it.target) = (false, None);
        }
        return;
    };
    let is_sprinting = input.held.contains(Buttons::SPRINT)
        && scene
            .get::<Character>(id)
            .is_some_and(|it| it.mover.own_velocity().with_y(0.0).length() > 1.1 * it.speed_m_per_s);
    let Some(it) = melee::fighter(scene, id) else { return };
    it.stick = if stick.length() > 0.1 { stick } else { Vec3::ZERO };
    it.wants_block = input.held.contains(Buttons::AIM);
    if input.pressed.contains(Buttons::AIM) {
        it.press_block(tick);
    }
    let is_holding = input.held.contains(Buttons::FIRE) && moves.opening(Opening::Charged).is_some();
    let is_released = !is_holding && it.charge >= ticks(moves.charge_s) && !player.is_in_cutscene();
    it.charge = if is_holding && !input.pressed.contains(Buttons::FIRE) { it.charge.saturating_add(1) } else { 0 };
    let wants = [
        (input.pressed.contains(Buttons::DODGE), Want::Dodge(it.stick)),
        (input.pressed.contains(Buttons::HEAVY), Want::Press(Opening::Heavy)),
        (
            input.pressed.contains(Buttons::FIRE),
            Want::Press(if is_sprinting { Opening::Running } else { Opening::Light }),
        ),
        (is_released, Want::Press(Opening::Charged)),
    ];
    if let Some((_, want)) = wants.into_iter().find(|(is_wanted, _)| *is_wanted) {
        it.ask(want);
    }
    let (old, flick) = (it.target, read_flick(it, input));
    let view = player.cameras.director.aim_heading();
    let target = match (old, flick) {
        (Some(_), _) if input.pressed.contains(Buttons::LOCK_ON) => None,
        (None, _) if input.pressed.contains(Buttons::LOCK_ON) => {
            nearest(scene, physics, id, view, None).or_else(|| {
                player.cameras.director.recenter();
                None
            })
        }
        (Some(old), Some(side)) => nearest(scene, physics, id, view, Some((old, side))).or(Some(old)),
        _ => old,
    };
    if let Some(it) = scene.get_mut::<Fighter>(id).filter(|_| target != old) {
        it.target = target;
        it.target_hidden_ticks = 0;
    }
}

/// 1 for one to the right, and -1 for one to the left.
fn read_flick(it: &mut Fighter, input: &Input) -> Option<f32> {
    if it.has_flicked {
        it.has_flicked = input.look_stick.x.abs() > FLICK_SHARES[1] || input.mouse.x.abs() > FLICK_RADIANS / 20.0;
        return None;
    }
    it.flick_radians = it.flick_radians * FLICK_MEMORY + input.mouse.x;
    it.has_flicked = input.look_stick.x.abs() > FLICK_SHARES[0] || it.flick_radians.abs() > FLICK_RADIANS;
    it.has_flicked.then(|| (input.look_stick.x + std::mem::take(&mut it.flick_radians)).signum())
}

fn is_seen(scene: &Scene, physics: &Physics, id: ObjectId, other: ObjectId) -> bool {
    let top = |id| scene.get::<Character>(id).map(|it| it.mover.position() + Vec3::Y * 0.9 * it.height_m());
    let mut points = middle(scene, other).into_iter().chain(top(other));
    top(id).is_some_and(|eyes| points.any(|point| targets::is_open(scene, physics, eyes, other, point)))
}

/// The best target, or the next one to a side of an old one.
fn nearest(
    scene: &Scene,
    physics: &Physics,
    id: ObjectId,
    view: Vec3,
    beside: Option<(ObjectId, f32)>,
) -> Option<ObjectId> {
    let own = middle(scene, id)?;
    let bearing = |way: Vec3| way.x.portable_atan2(way.z);
    let ahead = bearing(beside.and_then(|(old, _)| middle(scene, old)).map_or(view, |old| old - own));
    let cost = |other: ObjectId| {
        let way = middle(scene, other)? - own;
        let right_radians = wrap_angle(ahead - bearing(way));
        let radians = beside.map_or(right_radians.abs(), |(_, side)| right_radians * side);
        let is_candidate = way.length() <= LOCK_M[0] && radians >= 0.0 && beside.is_none_or(|(old, _)| old != other);
        let kind = if scene.has::<Character>(other) { 0.0 } else { PROP_COST };
        (is_candidate && targets::is_foe(scene, id, other))
            .then_some((radians + METRE_COST * way.length() + kind, other))
    };
    let mut ranked: Vec<(f32, ObjectId)> = scene.all::<Health>().into_iter().filter_map(cost).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, other)| other).find(|&other| is_seen(scene, physics, id, other))
}

pub fn target(scene: &Scene, id: ObjectId) -> Option<ObjectId> {
    scene.get::<Fighter>(id)?.target.filter(|&target| targets::is_alive(scene, target) && targets::is_alive(scene, id))
}

/// From a fighter to their target, on the level.
pub fn way_to_target(scene: &Scene, id: ObjectId) -> Option<Vec3> {
    Some((middle(scene, target(scene, id)?)? - middle(scene, id)?).with_y(0.0)).filter(|way| way.length() > 0.1)
}

/// `velocity`, with its sideways part bent round a target that is `way` off.
pub fn circling(velocity: Vec3, way: Vec3) -> Vec3 {
    let (inward, radius_m) = way.normalize_and_length();
    let across = velocity.reject_from_normalized(inward).clamp_length_max(FASTEST_CIRCLING_RADIANS_PER_S * radius_m);
    across + inward * (velocity.dot(inward) + across.length_squared() * TICK_S / (2.0 * radius_m))
}

/// Lets go of a target that is dead, far or long hidden, and tells the camera.
pub fn keep_lock(player: &mut Player, scene: &mut Scene, physics: &Physics) {
    let Some(id) = player.body().filter(|&id| scene.has::<Fighter>(id)) else { return player.cameras.opponent = None };
    let is_near = |&target: &ObjectId| {
        middle(scene, target).zip(middle(scene, id)).is_some_and(|(a, b)| a.distance(b) <= LOCK_M[1])
    };
    let target = target(scene, id).filter(is_near);
    let is_hidden = target.is_some_and(|target| !is_seen(scene, physics, id, target));
    let Some(it) = scene.get_mut::<Fighter>(id) else { return };
    it.target_hidden_ticks = if is_hidden { it.target_hidden_ticks + 1 } else { 0 };
    it.target = target.filter(|_| it.target_hidden_ticks < ticks(HIDDEN_S));
    player.cameras.opponent = it.target;
}
