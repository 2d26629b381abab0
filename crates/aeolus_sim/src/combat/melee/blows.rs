//! What an active attack strikes, and what that does.

use super::targets::{is_level_with, is_open};
use super::{Act, Fighter, Swing, fighter, moves, setting, stamina, ticks, weapon};
use crate::actors::character::Character;
use crate::actors::drive::Drive;
use crate::actors::{Mode, Possessed, controller, feet, middle, moves_itself, velocity};
use crate::base::event::Event;
use crate::base::outbox::Call;
use crate::base::{ObjectId, TICK_S};
use crate::combat::arsenal::Arsenal;
use crate::combat::health::{self, Health, Outcome, are_allies, victim};
use crate::combat::{Battle, lag};
use crate::perception::awareness::is_unaware_of;
use crate::perception::rays::is_part_of;
use crate::physics::owner;
use crate::scene::Scene;
use aeolus_character::Movement;
use aeolus_core::{Filter, Flags, Geometry, Portable};
use glam::Vec3;
use rapier3d::prelude::{Ball, Pose, QueryFilter, Ray};
use std::collections::BTreeMap;

const FLINCH_S: f32 = 0.35;
const BROKEN_BLOCK_S: f32 = 0.7;
const PARRIED_S: f32 = 1.0;
/// For a player, and for anyone else.
const FLOORED_S: [f32; 2] = [0.85, 1.6];
/// No player is without control for longer, hit stop included.
const LONGEST_HELPLESS_S: f32 = 1.0;
/// A player who has been staggered cannot be again for this long after.
const STEADY_S: f32 = 0.8;
/// Poise is whole again once nothing has struck for this long.
const POISE_REST_S: f32 = 1.5;
const HARDEST_KICK_M_PER_S: f32 = 8.0;
/// A blow from over 105 degrees off the way that someone faces is from behind.
const BEHIND_COSINE: f32 = -0.26;
const BLOW_CARRIES_M: f32 = 10.0;
/// How hard a hit shakes its owner's picture, for a weapon with a `rumble` of 1.
const JOLT: f32 = 0.45;

/// What a blow does to a character, besides damage.
#[derive(Clone, Copy, serde::Serialize)]
pub(super) struct Reaction {
    poise: f32,
    push: Vec3,
    is_floored: bool,
    is_block_broken: bool,
    frozen: u32,
}

/// Something that a swing has reached.
#[derive(serde::Serialize)]
struct Reached {
    part: ObjectId,
    point: Vec3,
}

/// On a player who lags: the blows that have reached them, and that they may yet block or dodge.
#[derive(Default, serde::Serialize)]
pub struct LateBlows(Vec<LateBlow>);

#[derive(serde::Serialize)]
struct LateBlow {
    lands_on: u64,
    attacker: ObjectId,
    swing: Swing,
    /// With its point taken from their feet.
    reached: Reached,
}

fn land_late_blows(battle: &mut Battle) {
    let tick = battle.scene.tick;
    for id in battle.scene.all::<LateBlows>() {
        let Some(LateBlows(waiting)) = battle.scene.get_mut::<LateBlows>(id) else { continue };
        for LateBlow { attacker, swing, mut reached, .. } in
            waiting.extract_if(.., |it| it.lands_on <= tick).collect::<Vec<_>>()
        {
            reached.point += feet(battle.scene, id);
            if battle.scene.exists(attacker) {
                strike(battle, attacker, &swing, id, reached);
            }
        }
    }
}

pub fn land_all(battle: &mut Battle) {
    land_late_blows(battle);
    let is_active = |it: &Fighter| {
        !it.is_frozen && it.swing().is_some_and(|swing| (swing.active[0]..swing.active[1]).contains(&it.age))
    };
    let fighters = battle.scene.entities.query_mut::<(&ObjectId, &Fighter)>().into_iter();
    let swings =
        fighters.filter(|(_, it)| is_active(it)).filter_map(|(&id, it)| Some((id, it.age, it.swing()?.clone())));
    let mut swings: Vec<_> = swings.collect();
    swings.sort_unstable_by_key(|(id, ..)| *id);
    // Two who strike in one tick both hit.
    for (id, age, swing) in swings {
        let reached = reached(battle, id, &swing);
        if age == swing.active[0] {
            announce(battle, id, &swing, reached.is_empty());
        }
        for (whole, reached) in reached {
            if let Some(Fighter { act: Act::Attack(swing), .. }) = battle.scene.get_mut::<Fighter>(id) {
                swing.struck.push(whole);
            }
            // With no weapon to answer it, there is nothing to wait for.
            match lag::of(battle.scene, whole) {
                ticks @ 1.. if weapon(battle.scene, whole).is_some() => {
                    let reached = Reached { point: reached.point - feet(battle.scene, whole), ..reached };
                    let (lands_on, mut late) = (
                        battle.scene.tick + u64::from(ticks),
                        battle.scene.take::<LateBlows>(whole).unwrap_or_default(),
                    );
                    late.0.push(LateBlow { lands_on, attacker: id, swing: swing.clone(), reached });
                    battle.scene.insert(whole, late);
                }
                _ => strike(battle, id, &swing, whole, reached),
            }
        }
    }
}

fn announce(Battle { scene, physics, .. }: &mut Battle, id: ObjectId, swing: &Swing, has_missed: bool) {
    let weapon = swing.weapon.name.clone();
    scene.emit(Event::Swing { body: scene.name(id), weapon: weapon.clone(), attack: swing.attack().name.clone() });
    scene.tell(id, Call::Swing(id.order, swing.attack().name.clone()));
    if let Some(arsenal) = scene.get_mut::<Arsenal>(id) {
        arsenal.shots_fired = arsenal.shots_fired.wrapping_add(1);
    }
    let cast = |chest| {
        physics.scenery().cast_ray(chest, swing.heading, 0.7 * swing.attack().reach_m, Filter::new(Flags::SOLID))
    };
    if let Some(wall) = middle(scene, id).filter(|_| has_missed).and_then(cast) {
        scene.emit(Event::Impact { body: None, weapon, position: wall.point.into(), normal: wall.normal.into() });
    }
}

/// By the whole thing that takes the blow.
fn reached(Battle { scene, physics, .. }: &Battle, id: ObjectId, swing: &Swing) -> BTreeMap<ObjectId, Reached> {
    let (mut found, attack) = (BTreeMap::new(), swing.attack());
    let Some(character) = scene.get::<Character>(id) else { return found };
    let (chest, least_cosine) = (character.chest(), (attack.arc_degrees.to_radians() / 2.0).portable_cos() - 1e-4);
    let ball = Ball::new(attack.reach_m + character.settings.mover.height_m);
    for (handle, collider) in physics.world.intersect_shape(Pose::from_translation(chest), &ball, QueryFilter::new()) {
        let Some(part) = owner(scene, collider).filter(|&it| moves_itself(scene, it) || victim(scene, it).is_some())
        else {
            continue;
        };
        let whole = victim(scene, part).unwrap_or(part);
        let is_spared = is_part_of(scene, part, id)
            || (are_allies(scene, id, whole) && controller(scene, id).is_none())
            || health::is_harmless_to(scene, id, whole);
        if is_spared || swing.struck.contains(&whole) || found.contains_key(&whole) {
            continue;
        }
        // The nearest point may be outside the arc while the middle is in it, or the blade goes right through.
        let to_middle = (collider.compute_aabb().center() - chest).normalize_or(swing.heading);
        let met = [to_middle, swing.heading].into_iter().map(|way| Ray::new(chest, way)).filter_map(|ray| {
            Some(ray.point_at(collider.shape().cast_ray(collider.position(), &ray, f32::MAX, true)?))
        });
        let is_struck = |&point: &Vec3| {
            let (way, distance_m) = (point - chest).with_y(0.0).normalize_and_length();
            let is_in_arc = distance_m < 0.05 || way.dot(swing.heading) >= least_cosine;
            is_in_arc
                && distance_m <= attack.reach_m
                && is_level_with(&character, point)
                && is_open(scene, physics, chest, whole, point)
        };
        let point = [physics.nearest_point(handle, chest)].into_iter().chain(met).find(is_struck);
        found.extend(point.map(|point| (whole, Reached { part, point })));
    }
    found
}

/// Whether a character's shield stops a shot that flies along `way`.
pub fn is_shielded(scene: &Scene, id: ObjectId, way: Vec3) -> bool {
    is_guarded(scene, id, feet(scene, id) - way) && moves(&weapon(scene, id)).is_some_and(|it| it.shield.is_some())
}

/// Whether a character's block is toward `from`.
fn is_guarded(scene: &Scene, id: ObjectId, from: Vec3) -> bool {
    let Some(character) = scene.get::<Character>(id) else { return false };
    let is_blocking = scene.get::<Fighter>(id).is_some_and(|it| matches!(it.act, Act::Block));
    let ahead = (from - character.mover.position()).with_y(0.0).normalize_or_zero().dot(character.facing.direction());
    is_blocking
        && moves(&weapon(scene, id)).is_some_and(|it| ahead >= (it.block_arc_degrees.to_radians() / 2.0).portable_cos())
}

fn is_parrying(scene: &Scene, id: ObjectId) -> bool {
    let scale = controller(scene, id).map_or(1.0, |_| scene.level().difficulty.window_scale());
    let window_s = moves(&weapon(scene, id)).map_or(0.0, |moves| moves.parry_s * scale);
    let is_able = scene.blueprint(id).is_some_and(|it| it.properties.flag("parries") != Some(false));
    let press = scene.get::<Fighter>(id).and_then(|it| it.block_age_s(scene.tick));
    is_able && press.is_some_and(|(age_s, share)| age_s + TICK_S / 2.0 < window_s * share)
}

fn strike(battle: &mut Battle, id: ObjectId, swing: &Swing, other: ObjectId, Reached { part, point }: Reached) {
    let Battle { scene, physics, noises, .. } = battle;
    let (attack, from) = (swing.attack(), feet(scene, id));
    if scene.get::<Fighter>(other).is_some_and(|it| it.is_untouchable()) {
        return;
    }
    if controller(scene, id).is_some() {
        noises.make(scene, physics, from, BLOW_CARRIES_M);
    }
    health::jolt(scene, id, JOLT * swing.weapon.rumble);
    let (away, frozen) =
        ((feet(scene, other) - from).with_y(0.0).normalize_or(swing.heading), ticks(attack.hit_stop_s));
    let is_guarded = !attack.is_unblockable && is_guarded(scene, other, from);
    if is_guarded && is_parrying(scene, other) {
        return parry(scene, id, other, -away);
    }
    freeze(scene, id, frozen);
    if is_guarded && !attack.breaks_block && block(scene, id, other, attack.damage) {
        return freeze(scene, other, frozen);
    }
    let (body, weapon) = (Some(scene.name(other)), swing.weapon.name.clone());
    scene.emit(Event::Impact { body, weapon, position: point.into(), normal: (-away).into() });
    if !scene.has::<Character>(other) {
        velocity::kick(scene, physics, part, away * swing.weapon.impulse_n_s, point, HARDEST_KICK_M_PER_S);
    }
    let strength = scene.get_mut::<Arsenal>(id).map_or(1.0, Arsenal::count_hit);
    let push = away * attack.knock_back_m;
    let reaction =
        Reaction { poise: attack.stagger, push, is_floored: attack.knocks_down, is_block_broken: is_guarded, frozen };
    let amount = take_down(scene, id, other).unwrap_or(0.0).max(attack.damage * strength);
    let outcome = health::damage(scene, other, amount, Some(id));
    if let Some(it) = fighter(scene, other) {
        it.reaction = Some(reaction);
    }
    if outcome != Outcome::Referred {
        react(scene, other, true);
    }
}

/// Returns all the health that a player has, if this blow comes from behind and from a rival of whom they are unaware.
fn take_down(scene: &mut Scene, attacker: ObjectId, id: ObjectId) -> Option<f32> {
    let way = (feet(scene, attacker) - feet(scene, id)).with_y(0.0).normalize_or_zero();
    let is_open = scene.level().multiplayer.has_takedowns && !scene.get::<Possessed>(id)?.is_invulnerable;
    if !is_open || way.dot(scene.forward(id)) > BEHIND_COSINE || !is_unaware_of(scene, id, attacker) {
        return None;
    }
    scene.emit(Event::Takedown { body: scene.name(id), attacker: scene.name(attacker) });
    let health = scene.get_mut::<Health>(id)?;
    health.is_taken_down = true;
    Some(health.now)
}

fn freeze(scene: &mut Scene, id: ObjectId, length: u32) {
    if let Some(it) = fighter(scene, id).filter(|it| !matches!(it.act, Act::Stagger { .. })) {
        it.frozen = it.frozen.max(length);
    }
}

fn parry(scene: &mut Scene, attacker: ObjectId, id: ObjectId, away: Vec3) {
    if let Some(it) = fighter(scene, id) {
        it.parries += 1;
        it.has_parried = true;
    }
    scene.emit(Event::Parry { body: scene.name(id), attacker: scene.name(attacker) });
    tell(scene, id, "on_parry", attacker);
    health::jolt(scene, id, JOLT);
    stagger(scene, attacker, PARRIED_S, away * 0.4, false, 0);
}

/// Returns whether it had the stamina.
fn block(scene: &mut Scene, attacker: ObjectId, id: ObjectId, damage: f32) -> bool {
    let (most, tick) = (stamina(scene, id), scene.tick);
    let Some(it) = fighter(scene, id).and_then(|it| it.spend(damage, most, tick).then_some(it)) else { return false };
    it.blocks += 1;
    scene.emit(Event::Block { body: scene.name(id), attacker: scene.name(attacker) });
    tell(scene, id, "on_block", attacker);
    health::jolt(scene, id, JOLT / 2.0);
    true
}

fn tell(scene: &mut Scene, id: ObjectId, handler: &'static str, other: ObjectId) {
    if let Some(other) = scene.handle(other) {
        scene.tell(id, Call::Touch(id.order, handler, other));
    }
}

/// Has a character take the blow that has just struck it, or with `is_felt` off forget it.
pub fn react(scene: &mut Scene, id: ObjectId, is_felt: bool) {
    let (poise, tick, is_player) =
        (setting(scene, id, "poise").unwrap_or(0.0), scene.tick, controller(scene, id).is_some());
    let Some(it) = fighter(scene, id) else { return };
    let Some(reaction) = it.reaction.take().filter(|_| is_felt) else { return };
    let (lost, lost_on) = it.poise_lost;
    let lost = reaction.poise + if tick < lost_on + u64::from(ticks(POISE_REST_S)) { lost } else { 0.0 };
    // A flinch does not cut a longer stagger short.
    let is_reeling = matches!(it.act, Act::Stagger { .. })
        && it.length.saturating_sub(it.age) > ticks(FLINCH_S)
        && !reaction.is_floored;
    let gives_way = reaction.is_block_broken || (reaction.poise > 0.0 && lost >= poise);
    it.poise_lost = (if gives_way { 0.0 } else { lost }, tick);
    if !gives_way || is_reeling || tick < it.steady_until {
        return freeze(scene, id, reaction.frozen);
    }
    let length_s = match reaction {
        Reaction { is_floored: true, .. } => FLOORED_S[usize::from(!is_player)],
        Reaction { is_block_broken: true, .. } => BROKEN_BLOCK_S,
        _ => FLINCH_S,
    };
    stagger(scene, id, length_s, reaction.push, reaction.is_floored, reaction.frozen);
}

pub fn knock_down(scene: &mut Scene, id: ObjectId, push: Vec3) {
    if scene.get::<Fighter>(id).is_none_or(|it| scene.tick >= it.steady_until) {
        stagger(scene, id, FLOORED_S[usize::from(controller(scene, id).is_none())], push, true, 0);
    }
}

fn stagger(scene: &mut Scene, id: ObjectId, length_s: f32, push: Vec3, is_floored: bool, frozen: u32) {
    let (tick, is_player) = (scene.tick, controller(scene, id).is_some());
    let Some(it) = fighter(scene, id) else { return };
    let length = if is_player { ticks(length_s).min(ticks(LONGEST_HELPLESS_S) - frozen - 1) } else { ticks(length_s) };
    it.begin(Act::Stagger { push, is_floored }, length);
    (it.want, it.chain) = (None, None);
    it.charge = 0;
    it.frozen = frozen;
    it.steady_until = if is_player { tick + u64::from(frozen + length + ticks(STEADY_S)) } else { 0 };
    if let Some(character) = scene.get_mut::<Character>(id) {
        character.movement = Movement::Walking;
    }
    scene.insert(id, Drive { mode: Some(Mode::Stagger), ..Drive::default() });
    scene.emit(Event::Stagger { body: scene.name(id) });
    scene.tell(id, Call::Handler(id.order, "on_stagger"));
}
