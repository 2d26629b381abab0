//! The player's controls and their camera, which belong together: movement is relative to the view.

use crate::character::Character;
use crate::{Buttons, CameraFrame, Input, TICK_S};
use aeolus_camera::{Orbit, OrbitSettings, Subject};
use aeolus_character::{Command, Heading, Stick, StickSettings};
use aeolus_core::Geometry;
use aeolus_level::Properties;
use glam::{Vec2, Vec3};

const MOUSE_RADIANS_PER_COUNT: f32 = 0.0025;

pub(crate) struct View {
    pub settings: OrbitSettings,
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

fn subject(player: &Character) -> Subject {
    let mut subject = Subject::standing(player.mover.position(), player.height_m());
    subject.body = player.settings.own_body;
    subject
}

impl View {
    pub fn new(geometry: &impl Geometry) -> Self {
        let settings = OrbitSettings::default();
        let orbit = Orbit::behind(geometry, &settings, Subject::standing(Vec3::ZERO, 1.8), Vec3::Z);
        let (stick, feel) = Default::default();
        Self { settings, orbit, before: orbit, cuts: 0, stick, feel, look_scale: Vec2::ONE, mouse_scale: Vec2::ONE }
    }

    /// Takes those of a camera's settings that `properties` has.
    pub fn configure_camera(&mut self, properties: &Properties) {
        let settings = &mut self.settings;
        settings.fov_degrees = properties.number("fov").unwrap_or(settings.fov_degrees);
        settings.distance_m = properties.number("distance").unwrap_or(settings.distance_m);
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

    /// Turns the camera, and tells the player's character what to do.
    pub fn steer(&mut self, input: &Input, player: &mut Character) {
        self.before = self.orbit;
        let turn = self.stick.read(&self.feel, input.move_stick, input.look_stick * self.look_scale, TICK_S);
        // The window has already shown the mouse's turn, so frames do not ease into it again.
        self.before.turn(&self.settings, input.mouse * self.mouse_scale);
        self.orbit.turn(&self.settings, input.mouse * self.mouse_scale);
        self.orbit.turn(&self.settings, turn);

        let shot = self.orbit.shot(&self.settings);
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

    pub fn follow(&mut self, geometry: &impl Geometry, player: &Character) {
        self.orbit.follow(geometry, &self.settings, subject(player), TICK_S);
    }

    /// Starts afresh behind the player.
    pub fn reset(&mut self, geometry: &impl Geometry, player: &Character) {
        self.orbit = Orbit::behind(geometry, &self.settings, subject(player), player.facing.direction());
        self.cut(geometry, player);
    }

    /// Jumps to the player, keeping the direction of view.
    pub fn cut(&mut self, geometry: &impl Geometry, player: &Character) {
        self.orbit.cut_to(geometry, &self.settings, subject(player));
        self.before = self.orbit;
        self.cuts += 1;
    }

    pub fn frame(&self, geometry: &impl Geometry, fraction: f32, late_mouse: Vec2) -> CameraFrame {
        let drawn = self.before.between(&self.orbit, fraction, late_mouse * self.mouse_scale, geometry, &self.settings);
        CameraFrame { id: "MainCamera".to_owned(), shot: drawn.shot(&self.settings), cuts: self.cuts }
    }
}
