//! One character, or anything else with a skeleton, from frame to frame.

use super::attention::{Interests, Sights, height_m};
use super::detail::Detail;
use super::dying::Fate;
use super::held::{Held, locator};
use super::trail::TrailEdge;
use super::traversal::Traversal;
use crate::figure::{Activity, Attention, Figure, FigureInfo, Ground, ProceduralMotion};
use crate::figure::{Death, Ragdoll, RagdollPlan};
use crate::shapes::Playing;
use crate::source::pointing;
use aeolus_core::{Geometry, Pose};
use aeolus_level::{Kind, Level, Model, Motion, Part, Rig, Weapon};
use aeolus_sim::{Blueprint, Cue, Frame, Hand, Move, ObjectFrame, ObjectId, Sim, Spot};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// After a shot, one who does not aim keeps pointing that way for this long.
const POINTING_S: f32 = 0.8;
const NEAREST_AIM_M: f32 = 1.5;
/// How long its body takes to catch up with a change of pace.
const SURGE_S: f32 = 0.14;
const FASTEST_FALL_M_PER_S: f32 = 40.0;

/// All that actors go by in one frame.
pub(super) struct Moment<'a> {
    pub sim: &'a Sim,
    pub level: &'a Arc<Level>,
    pub scenery: &'a dyn Geometry,
    pub frames: &'a [&'a Frame],
    pub pose_of: &'a dyn Fn(ObjectId) -> Option<Pose>,
    pub sights: &'a Sights,
    pub fraction: f32,
    pub dt_s: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum ActorEvent {
    Jump,
    Landing,
    Hit { from: Option<Vec3> },
    Shot { direction: Vec3, kicks: bool },
    Death,
}

/// How a character, or anything else with a skeleton, is drawn just now.
#[non_exhaustive]
pub struct Actor {
    /// What stands in for a character with no mesh of its own.
    pub stand_in: Option<Model>,
    /// From its object's pose to where its meshes are drawn.
    pub sway: Affine3A,
    /// Each joint of its rig, in the world.
    pub joints: Vec<Affine3A>,
    /// What it holds, and where that is in the world.
    pub weapon: Option<(Model, Affine3A)>,
    /// The same for its other hand.
    pub shield: Option<(Model, Affine3A)>,
    pub(super) fate: Fate,
    blueprint: Blueprint,
    height_m: f32,
    /// From its rig's space to its object's pose.
    scale: Affine3A,
    figure: Option<Figure>,
    procedural: ProceduralMotion,
    cue: Option<Cue>,
    activity: Activity,
    traversal: Option<Traversal>,
    interests: Interests,
    pointing: Option<(Vec3, f32)>,
    held: Option<Held>,
    /// Over its ground when it was last alive, and the same with a lag.
    velocities: [Vec3; 2],
    /// From its own axes to the world, as its `joints` have it.
    drawn_at: Option<Affine3A>,
    /// The deck that it was on when it was last posed, and its pose on that or in the world.
    stood: Option<(Option<ObjectId>, Pose)>,
    unposed_s: f32,
}

impl Actor {
    pub(super) fn new(
        blueprint: &Blueprint,
        stand_in: Option<Model>,
        (info, scale): (Option<Arc<FigureInfo>>, Affine3A),
        old: Option<Self>,
    ) -> Self {
        let mut actor = Self {
            stand_in,
            sway: Affine3A::IDENTITY,
            joints: Vec::new(),
            weapon: None,
            shield: None,
            fate: Fate::default(),
            blueprint: blueprint.clone(),
            height_m: height_m(blueprint),
            scale,
            figure: info.map(Figure::new),
            procedural: ProceduralMotion::default(),
            cue: None,
            activity: Activity::default(),
            traversal: None,
            interests: old.as_ref().map(|old| old.interests).unwrap_or_default(),
            pointing: None,
            held: None,
            velocities: [Vec3::ZERO; 2],
            drawn_at: None,
            stood: None,
            unposed_s: 0.0,
        };
        actor.cue(old.and_then(|old| old.cue));
        actor
    }

    /// The name of the clip that its whole body plays.
    pub fn clip(&self) -> Option<&str> {
        self.figure.as_ref()?.animator.clip_name()
    }

    /// The skeleton that its [`joints`](Self::joints) are of.
    pub fn rig(&self) -> Option<&Arc<Rig>> {
        Some(self.figure.as_ref()?.animator.info.rig())
    }

    /// Each role of a humanoid, such as `left_hand`, with where its joint is in the world.
    pub fn roles(&self) -> impl Iterator<Item = (&'static str, Vec3)> {
        let roles = self.rig().and_then(|rig| rig.humanoid.as_ref()).into_iter().flat_map(|humanoid| humanoid.roles());
        roles.filter_map(|(role, joint)| Some((role, self.joints.get(joint)?.translation.into())))
    }

    /// The middle of one of a humanoid's fists.
    pub fn palm(&self, hand: Hand) -> Option<Vec3> {
        self.figure.as_ref().filter(|_| !self.joints.is_empty())?.palm(&self.joints, hand as usize)
    }

    /// Whether physics has taken over its body.
    pub fn is_ragdoll(&self) -> bool {
        self.fate.ragdoll.is_some()
    }

    /// The colour and the edges of the streak that its blade has left, oldest first.
    pub fn trail(&self) -> Option<(Vec3, Vec<TrailEdge>)> {
        let held = self.held.as_ref().filter(|held| held.trail.edges().next().is_some())?;
        Some((held.weapon.color, held.trail.edges().collect()))
    }

    /// The end of its weapon's barrel.
    pub fn muzzle(&self) -> Option<Vec3> {
        let (model, held) = self.weapon.as_ref()?;
        Some(held.transform_point3(locator(model, "Muzzle").unwrap_or(Vec3::Z * 0.4)))
    }

    pub(crate) fn muzzle_pose(&self) -> Option<Pose> {
        let (_, held) = self.weapon.as_ref()?;
        Some(pointing(self.muzzle()?, held.z_axis.into()))
    }

    /// The meshes that it is drawn with, and where those are kept.
    pub(crate) fn meshes(&self) -> (&[Part], &Level) {
        let own = (self.blueprint.meshes(), &**self.blueprint.level());
        self.stand_in.as_ref().map_or(own, |hero| (&hero.objects()[0].parts, hero.level()))
    }

    pub(crate) fn playing(&self) -> Vec<Playing<'_>> {
        self.figure.iter().flat_map(|figure| figure.animator.playing()).collect()
    }

    /// Where something is drawn that is `relative` to it with no clip, and is on `joint`. `pose` is its own.
    pub(crate) fn carry(&self, joint: Option<usize>, pose: Pose, relative: Pose) -> Pose {
        let moved = joint
            .zip(self.rig())
            .and_then(|(joint, rig)| Some(*self.joints.get(joint)? * (self.scale * rig.rest_matrix(joint)).inverse()));
        let drawn = moved.filter(Affine3A::is_finite).unwrap_or(matrix(pose) * self.sway) * matrix(relative);
        let (_, rotation, position) = drawn.to_scale_rotation_translation();
        Pose::new(position, if rotation.is_finite() { rotation.normalize() } else { pose.rotation })
    }

    pub(super) fn is_crouched(&self) -> bool {
        self.activity.is_crouched
    }

    pub(super) fn note(&mut self, event: ActorEvent) {
        match event {
            ActorEvent::Shot { direction, .. } => self.pointing = Some((direction, POINTING_S)),
            ActorEvent::Hit { from } => self.fate.attacker = from,
            ActorEvent::Death => self.activity.is_dead = true,
            _ => {}
        }
        match (event, self.figure.as_mut().map(|figure| &mut figure.animator)) {
            (ActorEvent::Jump, Some(it)) => it.since_jump_s = 0.0,
            (ActorEvent::Landing, Some(it)) => it.since_landing_s = 0.0,
            (ActorEvent::Hit { .. }, Some(it)) if it.since_hit_s > 0.3 => it.since_hit_s = 0.0,
            (ActorEvent::Shot { kicks: true, .. }, Some(it)) => it.since_shot_s = 0.0,
            _ => {}
        }
    }

    pub(crate) fn cue(&mut self, cue: Option<Cue>) {
        if let Some(figure) = &mut self.figure {
            figure.animator.cue(cue.as_ref(), self.blueprint.properties.text("clip"));
        }
        self.cue = cue.filter(|cue| cue.loops);
    }

    pub(crate) fn look_toward(&mut self, spot: Option<Spot>) {
        self.interests.sight = spot;
    }

    pub(crate) fn reach_for(&mut self, hand: Hand, spot: Option<Spot>) {
        self.interests.hands[hand as usize] = spot;
    }

    /// Returns whether it stays on for a while, as a body.
    pub(super) fn linger(&mut self) -> bool {
        let stays = self.activity.is_dead && self.blueprint.kind == Kind::Character;
        self.traversal = None;
        if stays {
            (self.fate.gone_s, self.activity) = (Some(0.0), Activity { is_dead: true, ..Activity::default() });
        }
        stays
    }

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
    pub(super) fn advance(&mut self, id: ObjectId, moment: &Moment, free_ragdolls: &mut usize) -> bool {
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

fn matrix(pose: Pose) -> Affine3A {
    Affine3A::from_rotation_translation(pose.rotation, pose.position)
}
