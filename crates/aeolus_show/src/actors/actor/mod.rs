//! One character, or anything else with a skeleton.

mod advance;

use super::attention::{Interests, Sights, height_m};
use super::dying::Fate;
use super::held::{Held, locator};
use super::trail::TrailEdge;
use super::traversal::Traversal;
use crate::figure::{Activity, Figure, FigureInfo, ProceduralMotion};
use crate::shapes::Playing;
use crate::source::pointing;
use aeolus_core::{Geometry, Pose};
use aeolus_level::{Kind, Level, Model, Part, Rig};
use aeolus_sim::{Blueprint, Cue, Frame, Hand, ObjectId, Sim, Spot};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// After a shot, one who does not aim keeps pointing that way for this long.
const POINTING_S: f32 = 0.8;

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
}

fn matrix(pose: Pose) -> Affine3A {
    Affine3A::from_rotation_translation(pose.rotation, pose.position)
}
