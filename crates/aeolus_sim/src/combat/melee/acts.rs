//! Picks what each fighter does, and how that moves them.

use super::{Act, Fighter, Swing, Want, moves, stamina, targets, ticks, weapon};
use crate::actors::character::Character;
use crate::actors::climbing::has_hands_full;
use crate::actors::drive::Drive;
use crate::actors::{Dead, Mode, controller, middle};
use crate::base::event::Event;
use crate::base::outbox::Call;
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_character::{Movement, Posture};
use aeolus_core::{Filter, Flags, Geometry};
use aeolus_level::{Cancels, Opening, Weapon};
use glam::{Quat, Vec3};
use std::sync::Arc;

/// A press that cannot be acted on, as in a vault, is forgotten after this long.
pub(super) const PATIENCE_TICKS: u32 = 12;
/// For this long after an attack, a press still leads on to the next in its chain.
const CHAIN_TICKS: u64 = 18;
/// A lunge is made at the very end of a long wind-up.
const LUNGE_TICKS: u32 = 12;
/// It starts only from beyond the first share of the reach, and ends at the second.
const LUNGE_SHARES: [f32; 2] = [0.9, 0.7];
const BLOCKING_PACE: f32 = 0.4;
const DODGE_COST: f32 = 20.0;
const PUSH_TICKS: u32 = 15;
/// A tap of block holds it for this long.
const SHORTEST_BLOCK_S: f32 = 0.2;
/// A deeper drop is a pit, at which a lunge or a dodge stops.
const DEEPEST_STEP_M: f32 = 0.6;

/// One fighter in one tick. Its `Fighter` is out of the scene meanwhile.
struct Turn<'a> {
    scene: &'a mut Scene,
    physics: &'a Physics,
    id: ObjectId,
    fighter: Fighter,
    weapon: Option<Arc<Weapon>>,
    facing: Vec3,
    is_grounded: bool,
}

pub fn step_all(scene: &mut Scene, physics: &Physics) {
    for id in scene.all::<Fighter>() {
        let fighter = scene.get_mut::<Fighter>(id).map(std::mem::take).unwrap_or_default();
        let body = scene
            .get::<Character>(id)
            .map(|it| (it.facing.direction(), it.mover.is_grounded(), it.mover.turned_radians()));
        let Some((facing, is_grounded, turned_radians)) = body.filter(|_| !scene.has::<Dead>(id)) else {
            scene.take::<Fighter>(id);
            scene.take::<Drive>(id);
            continue;
        };
        let mut turn = Turn { weapon: weapon(scene, id), scene, physics, id, fighter, facing, is_grounded };
        turn.turn_with_ground(turned_radians);
        let (drive, fighter) = (turn.step(), turn.fighter);
        match scene.query::<(&mut Fighter, &mut Drive)>(id) {
            Some((own, driven)) => (*own, *driven) = (fighter, drive),
            None => {
                scene.insert(id, fighter);
                scene.insert(id, drive);
            }
        }
    }
}

/// The share of the whole way that tick `age` of `length` covers, when it starts fast and ends slowly.
fn eased_share(age: u32, length: u32) -> f32 {
    let (age, length) = (age as f32, length.max(1) as f32);
    (1.3 * length - age) / (0.8 * length * length + 0.5 * length)
}

impl Turn<'_> {
    fn turn_with_ground(&mut self, radians: f32) {
        if let Act::Attack(Swing { heading: way, .. }) | Act::Dodge { way, .. } | Act::Stagger { push: way, .. } =
            &mut self.fighter.act
            && radians != 0.0
        {
            *way = Quat::from_rotation_y(radians) * *way;
        }
    }

    fn step(&mut self) -> Drive {
        let it = &mut self.fighter;
        it.target = it.target.filter(|&target| targets::is_alive(self.scene, target));
        it.is_frozen = it.frozen > 0;
        if it.is_frozen {
            it.frozen -= 1;
            return self.standing();
        }
        it.age = it.age.saturating_add(1);
        if it.is_busy() && it.age >= it.length {
            it.chain = it.swing().map(|swing| (swing.index, self.scene.tick));
            it.begin(Act::Free, 0);
        }
        self.choose();
        self.drive()
    }

    /// What may cut the act in hand short.
    fn openings(&self) -> Cancels {
        let is_vaulting =
            || self.scene.get::<Character>(self.id).is_some_and(|it| it.posture() == Some(Posture::Vaulting));
        match &self.fighter.act {
            Act::Free | Act::Block if !is_vaulting() && !has_hands_full(self.scene, self.id) => Cancels::all(),
            Act::Attack(swing) if self.fighter.age >= swing.active[1] => swing.attack().cancel_by,
            _ => Cancels::empty(),
        }
    }

    fn choose(&mut self) {
        let (open, tick) = (self.openings(), self.scene.tick);
        if let Some((want, waited)) = self.fighter.want.take() {
            let has_begun = match want {
                Want::Dodge(way) => open.contains(Cancels::DODGE) && self.dodge(way),
                _ => open.contains(Cancels::ATTACK) && self.attack(want),
            };
            if has_begun {
                return;
            }
            // One who is knocked off an edge does not swing at the air.
            let is_falling = !self.is_grounded
                && self.fighter.is_busy()
                && self.fighter.swing().is_none_or(|it| it.attack().on != Some(Opening::Air));
            let waited = waited + u32::from(!self.fighter.is_busy());
            self.fighter.want = (waited <= PATIENCE_TICKS && !is_falling).then_some((want, waited));
        }
        let it = &self.fighter;
        let is_tapped = it.block_age_s(tick).is_some_and(|(age_s, _)| age_s < SHORTEST_BLOCK_S);
        let may_block = || {
            let is_in_cover = self.scene.get::<Character>(self.id).is_some_and(|it| it.posture().is_some());
            self.is_grounded && !is_in_cover && moves(&self.weapon).is_some_and(|it| it.block_arc_degrees > 0.0)
        };
        match (&it.act, (it.wants_block || is_tapped) && may_block()) {
            (Act::Block, true) => {}
            (Act::Block, false) => self.fighter.begin(Act::Free, 0),
            (_, true) if open.contains(Cancels::BLOCK) => self.fighter.begin(Act::Block, 0),
            (Act::Attack(_), _) if open.contains(Cancels::MOVE) && it.stick != Vec3::ZERO && it.want.is_none() => {
                self.fighter.begin(Act::Free, 0)
            }
            _ => {}
        }
    }

    fn leave_cover(&mut self) {
        if let Some(character) = self.scene.get_mut::<Character>(self.id) {
            character.movement = Movement::Walking;
        }
    }

    fn dodge(&mut self, way: Vec3) -> bool {
        let Some(moves) = moves(&self.weapon).filter(|moves| moves.dodge_m > 0.0 && self.is_grounded) else {
            return false;
        };
        let scale = controller(self.scene, self.id).map_or(1.0, |_| self.scene.level().difficulty.window_scale());
        let way = way.with_y(0.0).normalize_or(-self.facing);
        let act = Act::Dodge { way, distance_m: moves.dodge_m, unhurt_ticks: ticks(moves.dodge_unhurt_s * scale) };
        if !self.fighter.spend(DODGE_COST, stamina(self.scene, self.id), self.scene.tick) {
            return false;
        }
        self.fighter.begin(act, ticks(moves.dodge_s));
        self.fighter.chain = None;
        self.leave_cover();
        self.scene.emit(Event::Dodge { body: self.scene.name(self.id) });
        self.scene.tell(self.id, Call::Handler(self.id.order, "on_dodge"));
        true
    }

    fn attack(&mut self, want: Want) -> bool {
        let Some((weapon, moves)) = self.weapon.as_ref().zip(moves(&self.weapon)) else { return false };
        let (it, tick) = (&self.fighter, self.scene.tick);
        let last =
            it.swing().map(|swing| swing.index).or(it.chain.filter(|it| tick <= it.1 + CHAIN_TICKS).map(|it| it.0));
        let last = last.and_then(|index| moves.attacks.get(index));
        let (index, pace) = match want {
            Want::Attack(index, pace) => (Some(index), pace),
            Want::Press(_) if !self.is_grounded => (moves.opening(Opening::Air), 1.0),
            Want::Press(Opening::Heavy) => (last.and_then(|it| it.next_heavy).or(moves.opening(Opening::Heavy)), 1.0),
            Want::Press(Opening::Charged) => (moves.opening(Opening::Charged), 1.0),
            Want::Press(opening) => (last.and_then(|it| it.next).or(moves.opening(opening)), 1.0),
            Want::Dodge(_) => (None, 1.0),
        };
        let Some((index, attack)) = index.and_then(|index| Some((index, moves.attacks.get(index)?))) else {
            return false;
        };
        let heading = it.stick.normalize_or(self.facing);
        let mark = it.target.or_else(|| {
            targets::best_mark(self.scene, self.physics, self.id, heading, attack.reach_m + attack.lunge_m)
        });
        let wind_up = ticks(attack.wind_up_s / pace);
        let active = [wind_up, wind_up + ticks(attack.active_s).max(1)];
        let swing = Swing {
            weapon: weapon.clone(),
            index,
            active,
            mark,
            heading,
            lunge_left_m: attack.lunge_m,
            struck: Vec::new(),
        };
        if !self.fighter.spend(attack.cost, stamina(self.scene, self.id), tick) {
            return false;
        }
        self.fighter.begin(Act::Attack(swing), active[1] + ticks(attack.recovery_s));
        self.leave_cover();
        true
    }

    fn mode(&self) -> Option<Mode> {
        match self.fighter.act {
            Act::Free => None,
            Act::Attack(_) => Some(Mode::Attack),
            Act::Dodge { .. } => Some(Mode::Dodge),
            Act::Block => Some(Mode::Block),
            Act::Stagger { .. } => Some(Mode::Stagger),
        }
    }

    fn standing(&self) -> Drive {
        Drive { mode: self.mode(), own_share: Some(0.0), velocity: Vec3::ZERO, facing: Some(self.facing) }
    }

    fn toward(&self, other: Option<ObjectId>) -> Option<Vec3> {
        (middle(self.scene, other?)? - middle(self.scene, self.id)?).with_y(0.0).try_normalize()
    }

    fn drive(&mut self) -> Drive {
        let (it, standing) = (&self.fighter, self.standing());
        let (to_target, is_held) = (self.toward(it.target), self.scene.tick < it.held_until);
        match it.act {
            Act::Free => Drive { own_share: is_held.then_some(0.0), facing: to_target, ..standing },
            Act::Block => {
                let facing = to_target.or(it.stick.try_normalize()).or(standing.facing);
                Drive { own_share: Some(if is_held { 0.0 } else { BLOCKING_PACE }), facing, ..standing }
            }
            Act::Dodge { way, distance_m, .. } => {
                let facing = to_target.unwrap_or(if way.dot(self.facing) < -0.95 && it.stick == Vec3::ZERO {
                    self.facing
                } else {
                    way
                });
                let velocity = self.short_of_pits(way * distance_m * eased_share(it.age, it.length));
                Drive { velocity, facing: Some(facing), ..standing }
            }
            Act::Stagger { push, .. } => {
                let length = PUSH_TICKS.min(it.length);
                let share = if it.age <= length { eased_share(it.age.saturating_sub(1), length) } else { 0.0 };
                Drive { velocity: push * share / TICK_S, ..standing }
            }
            Act::Attack(_) => Drive { own_share: Some(f32::from(!self.is_grounded && !is_held)), ..self.lunge() },
        }
    }

    fn lunge(&mut self) -> Drive {
        let (standing, age) = (self.standing(), self.fighter.age);
        let Some(swing) = self.fighter.swing() else { return standing };
        let (reach_m, left) = (swing.attack().reach_m, swing.active[0].saturating_sub(age));
        let mark = swing.mark.filter(|&mark| (left > 0 || age == 0) && targets::is_alive(self.scene, mark));
        let heading = self.toward(mark).unwrap_or(swing.heading);
        let has_set_out = swing.lunge_left_m < swing.attack().lunge_m;
        let gap_m = mark
            .filter(|_| self.is_grounded && (1..=LUNGE_TICKS).contains(&left))
            .and_then(|mark| targets::gap_m(self.scene, self.physics, self.id, mark));
        let gap_m = gap_m.filter(|&gap_m| has_set_out || gap_m > LUNGE_SHARES[0] * reach_m);
        let stride_m =
            gap_m.map_or(0.0, |gap_m| (gap_m - LUNGE_SHARES[1] * reach_m).clamp(0.0, swing.lunge_left_m) / left as f32);
        let velocity = self.short_of_pits(heading * stride_m);
        if let Act::Attack(swing) = &mut self.fighter.act {
            swing.heading = heading;
            swing.lunge_left_m -= stride_m;
        }
        Drive { velocity, facing: Some(heading), ..standing }
    }

    /// The velocity for one tick's `stride`, or none if there is no floor at its end.
    fn short_of_pits(&self, stride: Vec3) -> Vec3 {
        let Some(it) = self.scene.get::<Character>(self.id).filter(|_| stride != Vec3::ZERO) else { return Vec3::ZERO };
        let (scenery, rise_m) = (self.physics.scenery(), it.settings.mover.step_m + stride.length());
        let ahead = it.mover.position() + stride + stride.normalize() * 0.3 * it.settings.mover.radius_m;
        let floor = || {
            scenery.cast_ray(ahead + Vec3::Y * rise_m, Vec3::NEG_Y, rise_m + DEEPEST_STEP_M, Filter::new(Flags::SOLID))
        };
        if !self.is_grounded || floor().is_some() { stride / TICK_S } else { Vec3::ZERO }
    }
}
