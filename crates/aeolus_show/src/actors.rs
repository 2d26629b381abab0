//! Every character, and whatever else has a skeleton.

use crate::figure::{Activity, Animator, FigureInfo, ProceduralMotion};
use crate::source::pointing;
use aeolus_core::Pose;
use aeolus_level::{Kind, Level, Model, Object, Rig};
use aeolus_sim::{Blueprint, Cue, Frame, ObjectFrame, ObjectId, Sim};
use glam::{Affine3A, Vec3};
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// After a shot, one who does not aim keeps pointing that way for this long.
const POINTING_S: f32 = 0.8;
/// A body lies for this long, and then sinks away.
const CORPSE_S: f32 = 5.0;
const SINKING_S: f32 = 1.0;
const NEAREST_AIM_M: f32 = 1.5;
const SINKING_M: f32 = 0.6;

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
    blueprint: Blueprint,
    /// From its rig's space to its object's pose.
    scale: Affine3A,
    animator: Option<Animator>,
    procedural: ProceduralMotion,
    cue: Option<Cue>,
    activity: Activity,
    pointing: Option<(Vec3, f32)>,
    /// How long ago the game removed it, if it lies dead.
    gone_s: Option<f32>,
}

impl Actor {
    /// The name of the clip that its whole body plays.
    pub fn clip(&self) -> Option<&str> {
        self.animator.as_ref()?.clip_name()
    }

    /// The end of its weapon's barrel.
    pub fn muzzle(&self) -> Option<Vec3> {
        let (model, held) = self.weapon.as_ref()?;
        let muzzle = model.objects().iter().find(|object| object.answers_to("Muzzle"));
        Some(held.transform_point3(muzzle.map_or(Vec3::Z * 0.4, Object::position)))
    }

    pub(crate) fn muzzle_pose(&self) -> Option<Pose> {
        let (_, held) = self.weapon.as_ref()?;
        Some(pointing(self.muzzle()?, held.z_axis.into()))
    }

    /// Where something is drawn that is `relative` to it with no clip, and is on `joint`. `pose` is its own.
    pub(crate) fn carry(&self, joint: Option<usize>, pose: Pose, relative: Pose) -> Pose {
        let matrix = |pose: Pose| Affine3A::from_rotation_translation(pose.rotation, pose.position);
        let moved = joint.zip(self.animator.as_ref()).and_then(|(joint, animator)| {
            Some(*self.joints.get(joint)? * (self.scale * animator.info.rig.rest_matrix(joint)).inverse())
        });
        let drawn = moved.filter(Affine3A::is_finite).unwrap_or(matrix(pose) * self.sway) * matrix(relative);
        let (_, rotation, position) = drawn.to_scale_rotation_translation();
        Pose::new(position, if rotation.is_finite() { rotation.normalize() } else { pose.rotation })
    }

    fn is_character(&self) -> bool {
        self.blueprint.kind == Kind::Character
    }

    fn note(&mut self, event: ActorEvent) {
        match event {
            ActorEvent::Shot { direction, .. } => self.pointing = Some((direction, POINTING_S)),
            ActorEvent::Death => self.activity.is_dead = true,
            _ => {}
        }
        match (event, &mut self.animator) {
            (ActorEvent::Jump, Some(it)) => it.since_jump_s = 0.0,
            (ActorEvent::Landing, Some(it)) => it.since_landing_s = 0.0,
            (ActorEvent::Hit, Some(it)) if it.since_hit_s > 0.3 => it.since_hit_s = 0.0,
            (ActorEvent::Shot { kicks: true, .. }, Some(it)) => it.since_shot_s = 0.0,
            _ => {}
        }
    }

    pub(crate) fn cue(&mut self, cue: Option<Cue>) {
        if let Some(animator) = &mut self.animator {
            animator.cue(cue.as_ref(), self.blueprint.properties.text("clip"));
        }
        self.cue = cue.filter(|cue| cue.loops);
    }

    fn observe(&mut self, object: &ObjectFrame, aim_point: Option<Vec3>) {
        let to_own = object.pose.rotation.inverse();
        let chest = object.pose.position + Vec3::Y * 1.4 * object.stature;
        // Straight at something very near, the barrel would swing about.
        let clear = |way: Vec3| way + object.pose.rotation * Vec3::Z * (NEAREST_AIM_M - way.length()).max(0.0);
        let at_point = aim_point.map(|point| clear(point - chest).normalize_or(Vec3::Z));
        let ahead = object.is_aiming.then(|| object.pose.rotation * Vec3::Z);
        self.activity = Activity {
            pace: to_own * object.pace / self.scale.z_axis.length().max(1e-3),
            is_airborne: object.airborne,
            is_crouched: object.stature < 1.0,
            is_dead: object.is_dead,
            cover: object.cover,
            aim: at_point.or(self.pointing.map(|(way, _)| way)).or(ahead).map(|aim| to_own * aim),
        };
    }

    /// Returns whether a foot came down.
    fn advance(&mut self, pose: Pose, walks: bool, held: Option<Model>, dt_s: f32) -> bool {
        self.pointing = self.pointing.map(|(way, left_s)| (way, left_s - dt_s)).filter(|&(_, left_s)| left_s > 0.0);
        self.gone_s = self.gone_s.map(|gone_s| gone_s + dt_s);
        let mut has_stepped = self.procedural.advance(&self.activity, dt_s);
        self.sway = if walks { self.procedural.topple() * self.procedural.sway() } else { Affine3A::IDENTITY };
        if let Some(animator) = self.animator.as_mut().filter(|it| it.info.has_clips()) {
            has_stepped = animator.advance(walks.then_some(&self.activity), dt_s);
            self.sway = if animator.can_die() { Affine3A::IDENTITY } else { self.procedural.topple() };
        }
        let sunk = self.gone_s.map_or(0.0, |gone_s| ((gone_s - CORPSE_S) / SINKING_S).max(0.0));
        self.sway.translation.y -= sunk * SINKING_M;
        let to_world = Affine3A::from_rotation_translation(pose.rotation, pose.position) * self.sway * self.scale;
        let grip = self.animator.as_ref().and_then(|animator| animator.resolve(&mut self.joints));
        self.joints.iter_mut().for_each(|joint| *joint = to_world * *joint);
        self.weapon = held.zip(grip.map(|grip| to_world * grip));
        has_stepped && !self.activity.is_dead
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ActorEvent {
    Jump,
    Landing,
    Hit,
    Shot { direction: Vec3, kicks: bool },
    Death,
}

#[derive(Default)]
pub(crate) struct Actors {
    pub all: BTreeMap<ObjectId, Actor>,
    infos: Vec<(Vec<Option<String>>, Weak<FigureInfo>)>,
}

impl Actors {
    pub fn enter(&mut self, id: ObjectId, blueprint: &Blueprint, level: &Arc<Level>) {
        let old = self.all.remove(&id);
        if blueprint.kind != Kind::Character && blueprint.rig.is_none() {
            return;
        }
        let stand_in = blueprint.parts.is_empty().then(|| level.model("Hero")).flatten();
        let model = stand_in.as_ref().map_or(&**blueprint, |hero| &hero.objects()[0]);
        let scale = blueprint.skeleton(level).map_or(blueprint.relative(blueprint.transform), |(_, scale)| scale);
        let mut actor = Actor {
            animator: model.rig.as_ref().map(|rig| Animator::new(self.info(rig, model, blueprint))),
            stand_in,
            sway: Affine3A::IDENTITY,
            joints: Vec::new(),
            weapon: None,
            blueprint: blueprint.clone(),
            scale,
            procedural: ProceduralMotion::default(),
            cue: None,
            activity: Activity::default(),
            pointing: None,
            gone_s: None,
        };
        actor.cue(old.and_then(|old| old.cue));
        self.all.insert(id, actor);
    }

    fn info(&mut self, rig: &Arc<Rig>, model: &Object, user: &Object) -> Arc<FigureInfo> {
        let choices = FigureInfo::choices(&user.properties);
        self.infos.retain(|(_, known)| known.strong_count() > 0);
        let mut alike = self.infos.iter().filter(|(its, _)| *its == choices).filter_map(|(_, known)| known.upgrade());
        alike.find(|known| Arc::ptr_eq(&known.rig, rig)).unwrap_or_else(|| {
            let info = Arc::new(FigureInfo::new(rig, model, &user.properties));
            self.infos.push((choices, Arc::downgrade(&info)));
            info
        })
    }

    pub fn note(&mut self, id: ObjectId, event: ActorEvent) {
        if let Some(actor) = self.all.get_mut(&id) {
            actor.note(event);
        }
    }

    /// Returns whether it stays on for a while, as a body.
    pub fn linger(&mut self, id: ObjectId) -> bool {
        let dead = self.all.get_mut(&id).filter(|actor| actor.activity.is_dead && actor.is_character());
        let Some(actor) = dead else { return false };
        actor.gone_s = Some(0.0);
        actor.activity = Activity { is_dead: true, ..Activity::default() };
        true
    }

    /// The bodies that have lain their time, or all of them.
    pub fn corpses(&self, all: bool) -> Vec<ObjectId> {
        let is_due = |actor: &Actor| actor.gone_s.is_some_and(|gone_s| all || gone_s > CORPSE_S + SINKING_S);
        self.all.iter().filter(|(_, actor)| is_due(actor)).map(|(&id, _)| id).collect()
    }

    /// Returns whose feet came down, and whether they were crouched.
    pub fn advance(
        &mut self,
        sim: &Sim,
        frames: &[&Frame],
        pose_of: impl Fn(ObjectId) -> Pose,
        dt_s: f32,
    ) -> Vec<(ObjectId, bool)> {
        let (level, mut steps) = (sim.level(), Vec::new());
        for (&id, actor) in &mut self.all {
            let own_frame = frames.iter().find(|frame| frame.player.id == id);
            if let Some(object) = frames[0].object(id) {
                actor.observe(object, own_frame.and_then(|frame| Some(frame.reticle?.point)));
            }
            let held = match actor.gone_s {
                Some(_) => actor.weapon.take().map(|(model, _)| model),
                None => sim.weapon(id).and_then(|weapon| level.model(weapon.look.model.as_deref()?)),
            };
            let walks = actor.is_character() || own_frame.is_some() || actor.activity.pace != Vec3::ZERO;
            if actor.advance(pose_of(id), walks, held, dt_s) {
                steps.push((id, actor.activity.is_crouched));
            }
        }
        steps
    }
}
