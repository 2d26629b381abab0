//! Objects that walk: the player, and other characters.

use super::motion::record_pose;
use super::{Mobile, bodies};
use crate::assets::shapes::Solid;
use crate::base::{ObjectId, yaw_toward};
use crate::physics::{Body, BodyDesc, Physics, WALKERS};
use crate::scene::Scene;
use crate::scene::transforms::Travel;
use aeolus_character::{Facing, Movement, MovementCommand, MovementSettings, Mover, MoverSettings, Posture};
use aeolus_core::{BodyId, Capsule, Flags, Geometry, Pose, RapierGeometry};
use aeolus_level::{BodyKind, Component, Kind, Properties};
use glam::Vec3;
use rapier3d::prelude::SharedShape;

/// The capsule that bodies bounce off is a hair thinner than the mover's, so that walking into a
/// heavy body does not shove it.
const PROXY_INSET_M: f32 = 0.005;

/// On a character who rides in a vehicle and so has no mover, with the size that they will need to stand again.
pub struct Aboard(pub MoverSettings);

#[derive(Clone, serde::Serialize)]
pub struct Character {
    pub mover: Mover,
    pub movement: Movement,
    #[serde(skip)]
    pub settings: MovementSettings,
    pub facing: Facing,
    pub speed_m_per_s: f32,
    pub sprint_factor: f32,
    pub crouch_factor: f32,
    pub half_turn_s: f32,
    /// What it is asked to do, until it is asked something else. A press is used once.
    pub command: MovementCommand,
    /// What it does in the next step in place of that, and whether the last step had such a thing.
    pub takeover: Option<MovementCommand>,
    pub was_taken_over: bool,
    /// How long it can stay under water, and how much of that it has used.
    pub breath_s: Option<f32>,
    pub held_breath_s: f32,
    /// The direction to face instead of its motion.
    pub aim: Option<Vec3>,
    /// The same, with its weapon down.
    pub gaze: Option<Vec3>,
    pub feet_offset: Vec3,
}

impl Character {
    fn new(pose: Pose, feet_offset: Vec3) -> Self {
        Self {
            mover: Mover::new(pose.position + pose.rotation * feet_offset),
            movement: Movement::Walking,
            settings: MovementSettings::default(),
            facing: Facing::new(pose.rotation * Vec3::Z, Vec3::Y),
            speed_m_per_s: 5.0,
            sprint_factor: 1.6,
            crouch_factor: 0.5,
            half_turn_s: 0.25,
            command: MovementCommand::default(),
            takeover: None,
            was_taken_over: false,
            breath_s: None,
            held_breath_s: 0.0,
            aim: None,
            gaze: None,
            feet_offset,
        }
    }

    /// What `properties` lacks comes from `usual`, and the capsule's size from that of a prop's mesh.
    fn configure(&mut self, mesh_size: Option<Vec3>, usual: &Properties, properties: &Properties) {
        let MovementSettings { mover: settings, cover, climb, swim, .. } = &mut self.settings;
        let person = MoverSettings::default();
        let height_m = properties.number("height").or(mesh_size.map(|size| size.y)).unwrap_or(person.height_m);
        let width_m =
            properties.number("width").or(mesh_size.map(|size| size.x.min(size.z))).unwrap_or(2.0 * person.radius_m);
        settings.height_m = height_m.clamp(0.1, 50.0);
        settings.radius_m = width_m.clamp(0.1, settings.height_m) / 2.0;
        settings.crouch_height_m =
            (settings.height_m * (person.crouch_height_m / person.height_m)).max(2.0 * settings.radius_m);
        climb.climbs = properties.flag("climbs").or(usual.flag("climbs")).unwrap_or(false);
        self.breath_s = properties.number("breath").or(usual.number("breath"));
        let fields = [
            ("speed", &mut self.speed_m_per_s),
            ("sprint", &mut self.sprint_factor),
            ("crouch", &mut self.crouch_factor),
            ("half_turn", &mut self.half_turn_s),
            ("step", &mut settings.step_m),
            ("slope", &mut settings.slope_degrees),
            ("jump", &mut settings.jump_height_m),
            ("gravity", &mut settings.gravity_m_per_s2),
            ("mass", &mut settings.mass_kg),
            ("push", &mut settings.push_force_n),
            ("cover_reach", &mut cover.reach_m),
            ("cover_low", &mut cover.low_m),
            ("cover_high", &mut cover.high_m),
            ("cover_width", &mut cover.width_m),
            ("cover_opening", &mut cover.opening_m),
            ("cover_ledge", &mut cover.ledge_m),
            ("cover_recess", &mut cover.recess_m),
            ("cover_seam", &mut cover.seam_m),
            ("cover_gap", &mut cover.gap_m),
            ("cover_duck", &mut cover.duck_m),
            ("cover_lean", &mut cover.lean_m),
            ("cover_dash", &mut cover.dash_m),
            ("cover_leash", &mut cover.leash_m),
            ("cover_speed", &mut cover.speed_m_per_s),
            ("cover_slide", &mut cover.slide_m_per_s),
            ("vault_depth", &mut cover.vault_depth_m),
            ("vault_hump", &mut cover.vault_hump_m),
            ("vault_drop", &mut cover.vault_drop_m),
            ("vault_speed", &mut cover.vault_m_per_s),
            ("climb_reach", &mut climb.reach_m),
            ("climb_mantle", &mut climb.mantle_m),
            ("climb_air", &mut climb.air_mantle_m),
            ("climb_catch", &mut climb.catch_m),
            ("climb_vault", &mut climb.vault_m),
            ("climb_leap_up", &mut climb.leap_up_m),
            ("climb_leap_aside", &mut climb.leap_aside_m),
            ("shimmy_speed", &mut climb.shimmy_m_per_s),
            ("ladder_speed", &mut climb.ladder_m_per_s),
            ("swim", &mut swim.speed_factor),
            ("swim_depth", &mut swim.depth_m),
            ("swim_bank", &mut swim.bank_m),
        ];
        for (name, field) in fields {
            *field = properties.number(name).or(usual.number(name)).unwrap_or(*field);
        }
    }

    pub fn height_m(&self) -> f32 {
        let settings = &self.settings.mover;
        if self.mover.is_crouched() { self.movement.crouch_height_m(settings) } else { settings.height_m }
    }

    pub fn posture(&self) -> Option<Posture> {
        self.movement.cover_state().map(|state| state.posture)
    }

    /// The seconds that it has left under water, and the most, if it can drown.
    pub fn breath(&self) -> Option<[f32; 2]> {
        self.breath_s.map(|most_s| [(most_s - self.held_breath_s).max(0.0), most_s])
    }

    /// Presses its cover button, if that takes it into cover or out as wanted.
    pub fn want_cover(&mut self, is_wanted: bool) {
        self.command.toggle_cover = self.posture().is_some() != is_wanted;
    }

    pub fn wanted_facing(&self) -> Vec3 {
        if self.was_taken_over || self.movement.swim_state().is_some() {
            let way = self.movement.swim_state().map_or(self.mover.own_velocity(), |state| state.stroke);
            return self.movement.facing(
                &self.mover,
                None,
                if way.with_y(0.0).length() > 0.3 { way } else { Vec3::ZERO },
            );
        }
        self.movement.facing(&self.mover, self.aim, self.gaze.unwrap_or(self.command.walk.velocity))
    }

    /// Walks at `velocity`, which in cover counts as a stick.
    pub fn walk(&mut self, velocity: Vec3) {
        self.command.walk.velocity = velocity;
        self.command.lets_go = false;
        self.command.stick = velocity / self.settings.cover.speed_m_per_s.max(0.1);
    }

    pub fn pose(&self) -> Pose {
        let rotation = yaw_toward(self.facing.direction());
        Pose::new(self.mover.position() - rotation * self.feet_offset, rotation)
    }

    /// That of its pose, which is seldom worth working out the rotation for.
    pub fn position(&self) -> Vec3 {
        if self.feet_offset == Vec3::ZERO { self.mover.position() } else { self.pose().position }
    }

    pub fn chest(&self) -> Vec3 {
        self.mover.position() + Vec3::Y * self.height_m() * 0.6
    }

    /// What other characters meet.
    pub fn presence(&self) -> (BodyId, Capsule) {
        let (feet, radius_m) = (self.mover.position(), self.settings.mover.radius_m);
        let ends = [feet + Vec3::Y * radius_m, feet + Vec3::Y * (self.height_m() - radius_m)];
        (self.settings.mover.own_body.unwrap_or_default(), Capsule { ends, radius_m: radius_m - PROXY_INSET_M })
    }

    pub fn proxy(&self) -> SharedShape {
        let radius = self.settings.mover.radius_m;
        let [low, high] = [radius, self.height_m() - radius].map(|y| self.feet_offset + Vec3::Y * y);
        SharedShape::capsule(low, high, radius - PROXY_INSET_M)
    }
}

/// Makes an object walk as its settings say, or with none stop being a character.
pub(super) fn equip(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let old = scene.take::<Character>(id);
    let settings = scene.settings(id, Component::Mover).filter(|_| !scene.has::<Aboard>(id));
    let (Some(settings), Some(blueprint)) = (settings, scene.blueprint(id)) else { return };
    // A prop's capsule fits its mesh. A character's mesh is only its look.
    let footprint = blueprint.footprint().filter(|_| blueprint.kind != Kind::Character);
    let is_new = old.is_none();
    let mut character =
        old.unwrap_or_else(|| Character::new(scene.pose(id), footprint.map_or(Vec3::ZERO, |it| it.underside)));
    let shape_before = (character.settings.mover.radius_m, character.height_m());
    character.configure(footprint.map(|it| it.size), &scene.level().default_player.properties, &settings);
    if is_new {
        bodies::remove(scene, physics, id);
        let desc = BodyDesc { kind: BodyKind::Kinematic, friction: 0.2, sets_off_triggers: true, ..BodyDesc::FIXED };
        let capsule = Solid { shape: character.proxy(), flags: Flags::SOLID };
        let body = physics.add(Some(id.entity), scene.pose(id), desc, &[capsule]);
        let proxy = &mut physics.world.colliders[body.colliders[0]];
        proxy.set_collision_groups(proxy.collision_groups().with_memberships(WALKERS));
        character.settings.mover.own_body = body.handle.map(RapierGeometry::body_id);
        physics.teleport(&body, character.pose());
        record_pose(scene, physics, id, character.pose(), Travel::Jump);
        scene.insert(id, body);
        physics.just_placed.push((id, scene.tick));
    } else if let Some(body) = scene.get::<Body>(id)
        && shape_before != (character.settings.mover.radius_m, character.height_m())
    {
        physics.world.colliders[body.colliders[0]].set_shape(character.proxy());
    }
    scene.insert(id, character);
    scene.insert(id, Mobile);
}

/// Puts a character's origin at `pose`, at rest.
pub(super) fn teleport(scene: &mut Scene, physics: &mut Physics, id: ObjectId, pose: Pose) {
    let Some((character, body)) = scene.query::<(&mut Character, &Body)>(id) else { return };
    character.movement = Movement::Walking;
    character.held_breath_s = 0.0;
    character.mover.teleport(pose.position + pose.rotation * character.feet_offset);
    character.mover.settle(&physics.geometry(), &character.settings.mover);
    character.facing = Facing::new(pose.rotation * Vec3::Z, Vec3::Y);
    let pose = character.pose();
    if character.mover.is_crouched() {
        physics.world.colliders[body.colliders[0]].set_shape(character.proxy());
    }
    physics.teleport(body, pose);
    physics.just_placed.push((id, scene.tick));
    record_pose(scene, physics, id, pose, Travel::Jump);
}

/// Lets standing characters find their floor again, after its body was built afresh.
pub fn reseat_all(scene: &mut Scene, physics: &Physics) {
    let geometry = physics.geometry();
    for character in scene.entities.query_mut::<&mut Character>() {
        if character.mover.ground().is_some_and(|ground| geometry.body(ground.body).is_none()) {
            character.mover.settle(&geometry, &character.settings.mover);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_in_the_manual_are_the_movers_own() {
        let configured = |properties: &Properties| {
            let mut it = Character::new(Pose::default(), Vec3::ZERO);
            it.configure(None, &Properties::default(), properties);
            (it.settings, [it.speed_m_per_s, it.sprint_factor, it.crouch_factor, it.half_turn_s])
        };
        let defaults = Component::Mover.defaults();
        assert_eq!(defaults.number("cover_recess"), Some(0.5));
        assert_eq!(configured(&defaults), configured(&Properties::default()));
    }
}
