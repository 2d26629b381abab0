use crate::convert::{self, to_bevy, to_ours};
use crate::{AeolusSystems, AvianGeometry, Character, Controls, DirectorSettings, StickSettings, TakesCover};
use crate::{CameraOn, CameraRig, CameraSettings, CameraZone, rigs};
use aeolus_camera::{CameraId, Director, Subject, Take, Target, Zone};
use aeolus_character::Heading;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::f32::consts::PI;

/// How fast the look stick turns the camera of a subject who is no character.
const SPIN_RADIANS_PER_S: f32 = 2.0;

/// Runs each [`CameraDirector`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CamerasPlugin;

impl Plugin for CamerasPlugin {
    fn build(&self, app: &mut App) {
        if crate::is_first::<Self>(app) {
            app.register_type::<CameraOn>()
                .register_type::<CameraRig>()
                .register_type::<CameraSettings>()
                .register_type::<CameraTarget>()
                .register_type::<CameraZone>()
                .register_type::<DirectorSettings>()
                .add_systems(FixedPostUpdate, steer.in_set(AeolusSystems::Steering))
                .add_systems(FixedPostUpdate, (rigs::give_settings, mount, step).chain().in_set(AeolusSystems::Cameras))
                .add_systems(PostUpdate, place.in_set(AeolusSystems::Frame));
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Moves the entity, usually a `Camera3d`, to film a subject with whichever [`CameraRig`] is live. It keeps
/// the [four promises](aeolus_camera) against every collider.
#[derive(Component, Debug)]
#[require(Transform, CameraRig, DirectorSettings)]
pub struct CameraDirector {
    /// A [`Character`], or any entity whose `Transform` is in world space. While it is gone, the
    /// camera stays where it is.
    pub subject: Entity,
    director: Director,
    /// Each camera by its entity, with the rig that it was built from.
    mounted: BTreeMap<Entity, (CameraId, CameraRig)>,
    drawn: Option<Take>,
    live: Option<Entity>,
    is_started: bool,
}

/// A director has begun to blend, or has cut, to another camera.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraChanged {
    /// The director.
    pub entity: Entity,
    /// The entity of the [`CameraRig`].
    pub camera: Entity,
}

impl CameraDirector {
    /// With an orbit camera, which the subject's [`Controls`] turn.
    pub fn following(subject: Entity) -> Self {
        Self { subject, director: default(), mounted: default(), drawn: None, live: None, is_started: false }
    }

    /// The entity of the camera that is live, or being blended to.
    pub fn live(&self) -> Option<Entity> {
        self.live
    }

    /// The vertical field of view, to copy to the projection.
    pub fn fov_radians(&self) -> f32 {
        self.take().shot.fov_degrees.to_radians()
    }

    /// How solid to draw the subject: less than 1 when the camera is very close.
    pub fn subject_opacity(&self) -> f32 {
        self.take().subject_opacity
    }

    /// Shakes the picture: 1 is an explosion. From an `origin`, it fades with distance from the subject.
    pub fn shake(&mut self, strength: f32, origin: Option<Vec3>) {
        self.director.shake(strength, origin.map(to_ours));
    }

    /// All that was last drawn, in the library's types.
    pub fn take(&self) -> Take {
        self.drawn.unwrap_or_else(|| self.director.take())
    }

    /// The library's director: to cut, recentre, swap shoulders, play a cutscene or add a rig of your own.
    pub fn director_mut(&mut self) -> &mut Director {
        &mut self.director
    }

    /// What that director calls the camera of an entity, from the step after it was spawned.
    pub fn id_of(&self, camera: Entity) -> Option<CameraId> {
        self.mounted.get(&camera).map(|(id, _)| *id)
    }
}

/// Makes the entity pull the focus of every camera, or with a negative weight push it away.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Serialize, Deserialize)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraTarget {
    /// The subject counts 1.
    pub weight: f32,
    /// How much round it is fitted in frame.
    pub radius_m: f32,
    /// Beyond this distance from the subject it counts for nothing.
    pub range_m: f32,
}

impl CameraTarget {
    /// With the usual radius and range.
    pub const fn new(weight: f32) -> Self {
        let Target { radius_m, range_m, .. } = Target::new(0, glam::Vec3::ZERO, weight);
        Self { weight, radius_m, range_m }
    }
}

/// Turns each camera, and tells its character what the move stick means.
fn steer(
    mut cameras: Query<(&mut CameraDirector, &DirectorSettings)>,
    mut players: Query<(&mut Controls, Option<(&mut Character, &StickSettings)>)>,
    geometry: AvianGeometry,
    time: Res<Time>,
) {
    for (camera, settings) in &mut cameras {
        let CameraDirector { director, subject, is_started, .. } = camera.into_inner();
        director.settings = settings.over(director.settings);
        let Ok((mut controls, character)) = players.get_mut(*subject) else { continue };
        let (move_stick, look_stick) = (convert::stick(controls.move_stick), convert::stick(controls.look_stick));
        director.look_directly(&geometry, convert::stick(std::mem::take(&mut controls.mouse_radians)));
        let Some((mut character, feel)) = character.filter(|_| *is_started) else {
            director.look(look_stick * SPIN_RADIANS_PER_S * time.delta_secs());
            continue;
        };
        let (feel, up) = (feel.over(default()), character.rules.mover.up);
        director.settings.sideways_scale = feel.sideways_scale;
        director.look(character.stick.read(&feel, move_stick, look_stick, time.delta_secs()));
        let view = director.heading(move_stick);
        character.heading =
            Some(if view.is_steered { Heading::orbit } else { Heading::authored }(view.forward, up, up));
    }
}

type Filmed<'a> = (&'a Transform, Option<&'a Character>, Option<&'a Controls>, Option<&'a TakesCover>);

fn subject_of(entity: Entity, (transform, character, controls, cover): Filmed, dt_s: f32) -> Subject {
    let mut subject =
        Subject::standing(to_ours(transform.translation), 0.0).facing(to_ours(transform.rotation * Vec3::NEG_Z));
    let capsule = character.map(Character::capsule);
    subject.height_m = capsule.map_or(0.0, |it| it.ends[0].distance(it.ends[1]) + 2.0 * it.radius_m);
    subject.radius_m = capsule.map_or(0.0, |it| it.radius_m);
    subject.is_aiming = controls.is_some_and(|controls| controls.aim);
    subject.open_side = to_ours(cover.and_then(TakesCover::edge).unwrap_or_default());
    subject.body = Some(AvianGeometry::body_id(entity));
    if let Some(character) = character {
        subject = subject.scaled_to(character.rules.mover.height_m);
        subject.carried_m = character.mover.carried() * dt_s;
        subject.way_ahead = character.movement.way_ahead(&character.mover, &character.rules.mover);
        subject.turned_radians = character.mover.turned_radians();
    }
    subject
}

fn step(
    mut cameras: Query<(Entity, &mut CameraDirector)>,
    subjects: Query<Filmed>,
    weighted: Query<(Entity, &GlobalTransform, &CameraTarget)>,
    (geometry, time): (AvianGeometry, Res<Time>),
    mut targets: Local<Vec<Target>>,
    mut commands: Commands,
) {
    targets.clear();
    targets.extend(weighted.iter().map(|(entity, transform, weight)| {
        let mut target = Target::new(entity.to_bits(), to_ours(transform.translation()), weight.weight);
        target.radius_m = weight.radius_m;
        target.range_m = weight.range_m;
        target
    }));
    for (entity, mut camera) in &mut cameras {
        let Ok(filmed) = subjects.get(camera.subject) else {
            // Held where it is, so that frames do not replay its last move.
            camera.is_started = false;
            continue;
        };
        let subject = subject_of(camera.subject, filmed, time.delta_secs());
        if let (_, Some(character), ..) = filmed {
            camera.director.settings.up = character.rules.mover.up.into();
        }
        if camera.live.is_some() && camera.director.take().subject.body != subject.body {
            camera.director.change_subject();
        }
        let id = camera.director.update(&geometry, subject, &targets, time.delta_secs()).camera;
        let live = camera.mounted.iter().find(|(_, (known, _))| *known == id).map_or(entity, |(rig, _)| *rig);
        if camera.live.replace(live).is_some_and(|before| before != live) {
            commands.trigger(CameraChanged { entity, camera: live });
        }
        camera.is_started = true;
    }
}

fn place(
    mut cameras: Query<(&mut CameraDirector, &mut Transform)>,
    players: Query<&Controls>,
    geometry: AvianGeometry,
    time: Res<Time<Fixed>>,
) {
    for (mut camera, mut transform) in cameras.iter_mut().filter(|(camera, _)| camera.is_started) {
        let late_mouse = convert::stick(players.get(camera.subject).map_or(Vec2::ZERO, |it| it.mouse_radians));
        let take = camera.director.frame(&geometry, time.overstep_fraction(), late_mouse, camera.drawn.as_ref());
        transform.translation = to_bevy(take.shot.position);
        transform.look_to(to_bevy(take.shot.forward), to_bevy(take.shot.up));
        camera.drawn = Some(take);
    }
}

type Parts<'a> =
    (Entity, &'a CameraRig, &'a CameraSettings, &'a GlobalTransform, Option<&'a CameraZone>, Has<CameraOn>);

/// Keeps each director's own cameras in step with the entities.
fn mount(mut directors: Query<(Entity, &mut CameraDirector)>, rigs: Query<(Parts, Has<CameraDirector>)>) {
    for (own, mut director) in &mut directors {
        let CameraDirector { director, mounted, .. } = &mut *director;
        mounted.retain(|&entity, (id, _)| rigs.contains(entity) || director.remove(*id).is_none());
        for ((entity, rig, settings, place, zone, is_on), is_director) in &rigs {
            if is_director && entity != own {
                continue;
            }
            let (id, built) = mounted.entry(entity).or_insert_with(|| {
                if entity == own {
                    (CameraId::MAIN, CameraRig::Orbit)
                } else {
                    (director.add(rig.camera()), rig.clone())
                }
            });
            if built != rig {
                director.replace(*id, rig.camera());
                built.clone_from(rig);
            }
            match (is_on, director.is_on(*id)) {
                (true, false) => director.turn_on(*id),
                (false, true) => director.turn_off(*id),
                _ => {}
            }
            let Some(camera) = director.camera_mut(*id) else { continue };
            camera.settings = settings.over(camera.settings);
            camera.zones.clear();
            camera.zones.extend(zone.map(|zone| Zone::cuboid(to_ours(zone.center), to_ours(zone.size_m))));
            if let Some(fixed) = camera.rig_mut::<aeolus_camera::Fixed>() {
                fixed.pose = convert::pose(place.translation(), place.rotation() * Quat::from_rotation_y(PI));
            }
        }
    }
}
