//! Takes an actor from one frame to the next: what it is doing, its pose or its ragdoll, and what it holds.

use super::{Actor, Moment, matrix};
use crate::actors::detail::Detail;
use crate::actors::held::Held;
use crate::actors::traversal::Traversal;
use crate::figure::{Activity, Attention, Death, Ground, Ragdoll, RagdollPlan};
use aeolus_core::Pose;
use aeolus_level::{Kind, Level, Motion, Weapon};
use aeolus_sim::{Move, ObjectFrame, ObjectId};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

const NEAREST_AIM_M: f32 = 1.5;
/// How long its body takes to catch up with a change of pace.
const SURGE_S: f32 = 0.14;
const FASTEST_FALL_M_PER_S: f32 = 40.0;

impl Actor {
    fn observe(&mut self, object: &ObjectFrame, aim_point: Option<Vec3>, dt_s: f32) {
        let to_own = object.pose.rotation.inverse();
        let chest = object.pose.position + Vec3::Y * 1.4 * object.stature;
        // Straight at something very near, the barrel would swing about.
        let clear = |way: Vec3| way + object.pose.rotation * Vec3::Z * (NEAREST_AIM_M - way.length()).max(0.0);
        let at_point = aim_point.map(|point| clear(point - chest).normalize_or(Vec3::Z));
        let ahead = object.is_aiming.then(|| object.pose.rotation * Vec3::Z);
        let [velocity, lagging] = &mut self.velocities;
        if !object.is_dead && dt_s > 0.0 {
            let risen_m =
                self.drawn_at.filter(|_| object.airborne).map_or(0.0, |it| object.pose.position.y - it.translation.y);
            *velocity = object.pace.with_y((risen_m / dt_s).clamp(-FASTEST_FALL_M_PER_S, FASTEST_FALL_M_PER_S));
            *lagging = lagging.lerp(object.pace, dt_s / (SURGE_S + dt_s));
        }
        let moves = self.held.as_ref().and_then(|held| held.weapon.melee.as_ref());
        let stroke = object.fight.zip(self.figure.as_ref()).and_then(|(fight, figure)| {
            let attack = if let Move::Attack(index) = fight.kind { moves?.attacks.get(index) } else { None };
            figure.animator.info.stroke(fight, attack)
        });
        self.traversal = Traversal::of(object, self.height_m);
        self.activity = Activity {
            stroke,
            traversal: self.traversal.map(|it| it.motion),
            pace: to_own * object.pace / self.scale.z_axis.length().max(1e-3),
            surge: to_own * (object.pace - *lagging),
            is_airborne: object.airborne,
            is_crouched: object.stature < 1.0,
            is_dead: object.is_dead,
            cover: object.cover,
            aim: at_point.or(self.pointing.map(|(way, _)| way)).or(ahead).map(|aim| to_own * aim),
        };
    }

    fn take_up(&mut self, weapon: Option<Arc<Weapon>>, level: &Arc<Level>) {
        if weapon.as_ref().map(Arc::as_ptr) != self.held.as_ref().map(|held| Arc::as_ptr(&held.weapon)) {
            let (held, models) = weapon.map(|weapon| Held::new(weapon, level)).unzip();
            self.held = held;
            [self.weapon, self.shield] = models.unwrap_or_default().map(|model| Some((model?, Affine3A::IDENTITY)));
        }
    }

    /// Returns whether a foot came down.
    pub(in crate::actors) fn advance(&mut self, id: ObjectId, moment: &Moment, free_ragdolls: &mut usize) -> bool {
        let (object, dt_s) = (moment.frames[0].object(id), moment.dt_s);
        let pose = object.map(|object| object.pose).or_else(|| (moment.pose_of)(id)).unwrap_or_default();
        let own_frame = moment.frames.iter().find(|frame| frame.player.id == id);
        if self.fate.gone_s.is_none() {
            self.take_up(moment.sim.weapon(id), moment.level);
        }
        if let Some(object) = object {
            self.observe(object, own_frame.and_then(|frame| Some(frame.reticle?.point)), dt_s);
        }
        self.pointing = self.pointing.map(|(way, left_s)| (way, left_s - dt_s)).filter(|&(_, left_s)| left_s > 0.0);
        self.live_or_die(pose, moment, free_ragdolls);
        self.fate.advance(dt_s);
        let has_stepped = match self.fate.ragdoll.as_mut().zip(self.figure.as_ref()) {
            Some((ragdoll, figure)) => {
                ragdoll.advance(moment.sim);
                figure
                    .animator
                    .info
                    .ragdoll
                    .get()
                    .inspect(|plan| ragdoll.pose(plan, moment.sim, moment.fraction, &mut self.joints));
                self.joints.iter_mut().for_each(|joint| joint.translation.y -= self.fate.sunk_m());
                false
            }
            None => self.animate((id, pose), own_frame.is_some(), moment),
        };
        if let Some((figure, held)) = self.figure.as_ref().zip(self.held.as_mut()) {
            let needs_hands = self.traversal.is_some_and(|it| it.motion.0 != Motion::Vault);
            let places = held.place(figure, &self.joints, needs_hands, dt_s);
            for (shown, place) in [&mut self.weapon, &mut self.shield].into_iter().zip(places) {
                *shown = shown.take().zip(place).map(|((model, _), place)| (model, place));
            }
        } else {
            [self.weapon, self.shield] = [None, None];
        }
        if let Some(held) = self.held.as_mut().filter(|held| held.weapon.melee.is_some()) {
            held.advance(self.weapon.as_ref().map(|it| it.1), object.and_then(|it| it.fight), pose.position, dt_s);
        }
        has_stepped && !self.activity.is_dead
    }

    fn live_or_die(&mut self, pose: Pose, moment: &Moment, free_ragdolls: &mut usize) {
        if !self.activity.is_dead {
            self.fate.ragdoll = None;
            return;
        }
        let Some(figure) = self.figure.as_ref().filter(|it| !self.is_ragdoll() && !it.animator.is_dying()) else {
            return;
        };
        let (info, properties) = (&*figure.animator.info, &self.blueprint.properties);
        let is_wanted = properties.flag("ragdoll").unwrap_or(properties.text("clip_death").is_none());
        let is_able = self.blueprint.kind == Kind::Character && !figure.joints.is_empty() && *free_ragdolls > 0;
        let Some(build) = info.build().filter(|_| is_wanted && is_able) else { return };
        let (parts, level) = self.meshes();
        let plan = info.ragdoll.get_or_init(|| RagdollPlan::new(info.skeleton(), build, parts, &level.meshes));
        let (deck, stood) = self.stood.unwrap_or((None, pose));
        // The game has let go of it, so its deck has gone on without it.
        let carried = deck.and_then(|deck| moment.sim.pose_during(deck, moment.fraction)).map(|deck| deck.then(stood));
        let pose = carried.filter(|_| self.fate.gone_s.is_some()).unwrap_or(pose);
        let death = Death {
            joints: &figure.joints,
            pose,
            deck,
            velocity: self.velocities[0] + Vec3::Y * figure.climb_m_per_s(),
            scale: self.scale.y_axis.length(),
        };
        let ragdoll = Ragdoll::new(plan, build, &death, moment.sim, moment.fraction);
        self.fate.fall(ragdoll, (pose.position, pose.rotation * Vec3::Z), info.height_m() * death.scale);
        *free_ragdolls -= 1;
    }

    fn animate(&mut self, (id, pose): (ObjectId, Pose), is_player: bool, moment: &Moment) -> bool {
        let walks = self.blueprint.kind == Kind::Character || is_player || self.activity.pace != Vec3::ZERO;
        let animator = self.figure.as_mut().map(|figure| &mut figure.animator).filter(|it| it.info.has_clips());
        let (mut has_stepped, is_moving) = (false, walks || animator.as_ref().is_some_and(|it| it.is_cued()));
        if animator.as_ref().is_none_or(|it| !it.can_die()) {
            has_stepped = self.procedural.advance(&self.activity, moment.dt_s);
        }
        self.sway = match animator {
            Some(animator) => {
                has_stepped = animator.advance(walks.then_some(&self.activity), moment.dt_s);
                if animator.can_die() { Affine3A::IDENTITY } else { self.procedural.topple() }
            }
            None if walks => self.procedural.topple() * self.procedural.sway(),
            None => Affine3A::IDENTITY,
        };
        self.sway.translation.y -= self.fate.sunk_m();
        self.unposed_s += moment.dt_s;
        let detail = if is_player { Detail::FULL } else { Detail::of(pose.position, self.height_m, moment.frames) };
        let is_due = self.drawn_at.is_none() || (is_moving && self.unposed_s >= detail.interval_s);
        if is_due {
            has_stepped |= self.pose((id, pose), walks && detail.plants_feet, moment);
        }
        let to_world = matrix(pose) * self.sway;
        if let Some(figure) = self.figure.as_ref().filter(|_| is_due || self.drawn_at != Some(to_world)) {
            self.joints.clear();
            self.joints.extend(figure.joints.iter().map(|&joint| to_world * joint));
        }
        self.drawn_at = Some(to_world);
        has_stepped
    }

    fn pose(&mut self, (id, pose): (ObjectId, Pose), plants_feet: bool, moment: &Moment) -> bool {
        let (sim, dt_s) = (moment.sim, std::mem::take(&mut self.unposed_s));
        let Some(figure) = &mut self.figure else { return false };
        let on = |deck: Option<ObjectId>, fraction| deck.and_then(|deck| sim.pose_during(deck, fraction));
        let deck = sim.deck_of(id);
        let stood = on(deck, moment.fraction).map_or(pose, |deck| pose.relative_to(deck));
        let before = self
            .stood
            .replace((deck, stood))
            .map_or(pose, |(deck, stood)| on(deck, moment.fraction).map_or(stood, |it| it.then(stood)));
        // The scenery is where the last tick left it.
        let in_scenery = on(deck, 1.0).map_or(pose, |deck| deck.then(stood));
        let ground = Ground { scenery: moment.scenery, pose: in_scenery, before: before.relative_to(pose) };
        let is_busy = figure.animator.is_cued() || self.blueprint.kind != Kind::Character;
        let sight = self.interests.sight((id, pose, self.height_m), moment, is_busy, dt_s);
        let attention = Attention {
            sight: sight.map(|point| pose.to_local(point)),
            hands: self.interests.hands.map(|spot| Some(pose.to_local(moment.point_of(spot?)?))),
            foregrip: self.held.as_ref().and_then(|held| held.foregrip),
            holds: self.traversal.and_then(|it| it.holds),
            float: self.traversal.and_then(|it| it.float),
            before: ground.before,
        };
        figure.pose(self.scale, plants_feet.then_some(&ground), &attention, dt_s)
    }
}
