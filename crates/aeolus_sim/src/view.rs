//! The player's controls and their camera, which belong together: movement is relative to the view.

use crate::character::Character;
use crate::physics::Body;
use crate::world::World;
use crate::{Buttons, CameraFrame, Input, ObjectId, TICK_S};
use aeolus_camera::{Orbit, OrbitSettings, Shot, Subject};
use aeolus_character::{Command, Heading, Stick, StickSettings};
use aeolus_core::{Geometry, RapierGeometry};
use aeolus_level::{Component, Properties};
use glam::{Vec2, Vec3};

const MOUSE_RADIANS_PER_COUNT: f32 = 0.0025;

pub(crate) struct View {
    /// What the live camera orbits.
    pub target: Option<ObjectId>,
    /// The middle of its underside, and its size.
    footprint: (Vec3, Vec3),
    camera_id: String,
    next_facing: Option<Vec3>,
    settings: OrbitSettings,
    orbit: Orbit,
    /// As it was before the last tick.
    before: Orbit,
    cuts: u32,
    stick: Stick,
    feel: StickSettings,
    /// Sensitivity, negative on an inverted axis.
    look_scale: Vec2,
    mouse_scale: Vec2,
}

impl View {
    pub fn new(geometry: &impl Geometry) -> Self {
        let settings = OrbitSettings::default();
        let orbit = Orbit::behind(geometry, &settings, Subject::standing(Vec3::ZERO, 1.8), Vec3::Z);
        let (stick, feel) = Default::default();
        Self {
            target: None,
            footprint: Default::default(),
            camera_id: String::new(),
            next_facing: None,
            settings,
            orbit,
            before: orbit,
            cuts: 0,
            stick,
            feel,
            look_scale: Vec2::ONE,
            mouse_scale: Vec2::ONE,
        }
    }

    pub fn configure_controls(&mut self, controls: &Properties) {
        let number = |name| controls.number(name).unwrap_or(1.0);
        let sign = |name| if controls.flag(name) == Some(true) { -1.0 } else { 1.0 };
        let inversion = Vec2::new(sign("invert_x"), sign("invert_y"));
        self.look_scale = inversion * Vec2::new(number("sensitivity_x"), number("sensitivity_y"));
        self.mouse_scale = inversion
            * Vec2::new(number("mouse_sensitivity_x"), number("mouse_sensitivity_y"))
            * MOUSE_RADIANS_PER_COUNT;
        self.feel = StickSettings::default();
        let feel = &mut self.feel;
        feel.spin_radians_per_s = controls.number("spin").map_or(feel.spin_radians_per_s, f32::to_radians);
        for (name, value) in [
            ("look_easing", &mut feel.look_easing),
            ("move_easing", &mut feel.move_easing),
            ("grip_easing", &mut feel.grip_easing),
            ("turning_grip", &mut feel.turning_grip),
            ("steady_grip", &mut feel.steady_grip),
            ("standing_spin", &mut feel.standing_spin),
            ("sideways_scale", &mut feel.sideways_scale),
            ("across_grip_loss", &mut feel.across_grip_loss),
        ] {
            *value = controls.number(name).unwrap_or(*value);
        }
    }

    fn steer(&mut self, input: &Input, player: Option<&mut Character>) {
        self.before = self.orbit;
        let turn = self.stick.read(&self.feel, input.move_stick, input.look_stick * self.look_scale, TICK_S);
        // The window has already shown the mouse's turn, so frames do not ease into it again.
        self.before.turn(&self.settings, input.mouse * self.mouse_scale);
        self.orbit.turn(&self.settings, input.mouse * self.mouse_scale);
        self.orbit.turn(&self.settings, turn);

        let Some(player) = player else { return };
        let shot = self.shot();
        let heading = Heading::orbit(shot.forward, shot.up, Vec3::Y);
        let (crouches, aims) = (input.held.contains(Buttons::CROUCH), input.held.contains(Buttons::AIM));
        let pace = match () {
            () if (crouches || player.mover.is_crouched()) && player.mover.is_grounded() => player.crouch_factor,
            () if input.held.contains(Buttons::SPRINT) && !aims => player.sprint_factor,
            () => 1.0,
        };
        let velocity = self.stick.velocity(&self.feel, heading, player.speed_m_per_s * pace, TICK_S);
        player.command = Command::walk(velocity).jumping(input.pressed.contains(Buttons::JUMP)).crouching(crouches);
        player.aim = aims.then_some(heading.forward());
    }

    /// Makes the next cut start afresh, looking along `facing`.
    pub fn face(&mut self, facing: Vec3) {
        self.next_facing = Some(facing);
    }

    pub fn shot(&self) -> Shot {
        self.orbit.shot(&self.settings)
    }

    pub fn frame(&self, geometry: &impl Geometry, fraction: f32, late_mouse: Vec2) -> CameraFrame {
        let drawn = self.before.between(&self.orbit, fraction, late_mouse * self.mouse_scale, geometry, &self.settings);
        CameraFrame { id: self.camera_id.clone(), shot: drawn.shot(&self.settings), cuts: self.cuts }
    }
}

impl World {
    /// Turns the camera, and tells the player's character what to do.
    pub fn steer(&mut self) {
        let player = self.player.and_then(|id| self.entities.query_one_mut::<&mut Character>(id.entity).ok());
        self.view.steer(&self.input, player);
    }

    /// Makes live the attached camera of the highest priority, and among equals the newest. The
    /// main camera, on the player, counts as the oldest of priority 0.
    pub fn choose_camera(&mut self) {
        let best =
            self.cameras.iter().filter(|(_, rank)| rank.0 >= 0).max_by_key(|(_, rank)| **rank).map(|(&id, _)| id);
        let attached = best.and_then(|id| self.settings(id, Component::Camera));
        let properties = attached.as_ref().unwrap_or(&self.stage.level().main_camera);
        let (settings, usual) = (&mut self.view.settings, OrbitSettings::default());
        settings.fov_degrees = properties.number("fov").unwrap_or(usual.fov_degrees);
        settings.distance_m = properties.number("distance").unwrap_or(usual.distance_m);
        self.view.camera_id = best.map_or("MainCamera".to_owned(), |id| self.name(id));
        let target = best.or(self.player);
        if let Some(id) = target.filter(|&id| !self.has::<Character>(id)) {
            // The camera can only see through a body that has an id of its own.
            self.make_movable(id);
        }
        self.view.footprint = target.and_then(|id| self.blueprint(id)?.footprint()).unwrap_or((Vec3::ZERO, Vec3::ONE));
        if std::mem::replace(&mut self.view.target, target) != target {
            self.cut_camera();
        }
    }

    fn subject(&self) -> Option<Subject> {
        let id = self.view.target?;
        let mut subject = match self.entities.get::<&Character>(id.entity) {
            Ok(character) => Subject::standing(character.mover.position(), character.height_m()),
            Err(_) => {
                // About its middle, so that a rolling ball does not swing the camera.
                let (pose, (underside, size)) = (self.pose(id), self.view.footprint);
                let middle = pose.position + pose.rotation * (underside + Vec3::Y * size.y / 2.0);
                Subject::standing(middle - Vec3::Y * size.y / 2.0, size.y)
            }
        };
        // The pivot needs room above the floor for the camera's clearance.
        subject.height_m = subject.height_m.max(0.6);
        subject.body =
            self.entities.get::<&Body>(id.entity).ok().and_then(|body| body.handle).map(RapierGeometry::body_id);
        Some(subject)
    }

    pub fn follow_with_camera(&mut self) {
        if let Some(subject) = self.subject() {
            self.view.orbit.follow(&self.physics.geometry(), &self.view.settings, subject, TICK_S);
        }
    }

    /// Jumps to the camera's target, keeping the direction of view unless a new one was asked for.
    pub fn cut_camera(&mut self) {
        let Some(subject) = self.subject() else { return };
        let (view, geometry) = (&mut self.view, self.physics.geometry());
        match view.next_facing.take() {
            Some(facing) => view.orbit = Orbit::behind(&geometry, &view.settings, subject, facing),
            None => view.orbit.cut_to(&geometry, &view.settings, subject),
        }
        view.before = view.orbit;
        view.cuts += 1;
    }
}
