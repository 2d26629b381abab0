//! From the player's input to what their camera and their character do.

use crate::character::Character;
use crate::flight::Flight;
use crate::world::World;
use crate::{Buttons, Input, ObjectId, TICK_S};
use aeolus_character::{Command, Heading, Stick, StickSettings};
use aeolus_flight::Sticks;
use aeolus_level::Properties;
use glam::{Vec2, Vec3};

const MOUSE_RADIANS_PER_COUNT: f32 = 0.0025;
/// The share by which aim assist slows the look stick over a target.
const AIM_FRICTION: f32 = 0.45;
const GUN_PITCH_DEGREES: [f32; 2] = [-65.0, 25.0];
const GUN_DEGREES_PER_S: f32 = 70.0;
const MOUSE_YAW_S: f32 = 0.05;

#[derive(Default)]
pub(crate) struct Controls {
    stick: Stick,
    feel: StickSettings,
    /// Sensitivity, negative on an inverted axis.
    look_scale: Vec2,
    pub mouse_scale: Vec2,
    /// Of the helicopter's gun, over the horizon.
    pub gun_pitch_radians: f32,
    /// The turn that the mouse has asked of the helicopter, and it has yet to make.
    owed_yaw_radians: f32,
}

impl Controls {
    pub fn let_go(&mut self) {
        (self.stick, self.gun_pitch_radians, self.owed_yaw_radians) = (Stick::default(), 0.0, 0.0);
    }

    fn configure(&mut self, controls: &Properties) {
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
}

impl World {
    pub fn configure_controls(&mut self) {
        let controls = &self.stage.level().controls;
        self.controls.configure(controls);
        let settings = &mut self.cameras.director.settings;
        settings.sideways_scale = self.controls.feel.sideways_scale;
        settings.shake = controls.number("shake").unwrap_or(1.0) * self.cameras.shake_scale;
    }

    /// Turns the camera, works the player's weapons, and tells their character or their helicopter what to do.
    pub fn steer(&mut self) {
        let mut input = self.input;
        self.cameras.director.settings.aspect = input.aspect.unwrap_or(16.0 / 9.0);
        if self.cameras.director.is_in_cutscene() {
            if input.pressed.intersects(Buttons::JUMP | Buttons::USE) {
                self.skip_cutscene();
            }
            input = Input::default();
        } else if !(input.pressed.contains(Buttons::USE) && self.use_nearest()) {
            self.use_helicopter();
        }
        let Some(player) = self.player else { return };
        if self.is_dead(player) {
            input = Input { look_stick: input.look_stick, mouse: input.mouse, ..Input::default() };
        }
        let is_on_target = self.combat.trigger.target().is_some() && self.flown().is_none();
        let friction = if is_on_target { 1.0 - AIM_FRICTION * input.aim_assist } else { 1.0 };
        input.look_stick *= self.controls.look_scale * input.look_speed.unwrap_or(1.0) * friction;
        input.mouse *= self.controls.mouse_scale;
        if self.flown().is_some() { self.steer_helicopter(player, &input) } else { self.steer_on_foot(player, &input) }
    }

    /// The look stick and the mouse turn it, and tilt its gun.
    fn steer_helicopter(&mut self, id: ObjectId, input: &Input) {
        let controls = &mut self.controls;
        let Ok(flight) = self.entities.query_one_mut::<&mut Flight>(id.entity) else { return };
        // A mouse asks for an angle, which is paid off as fast as the helicopter turns. Inversion is for looking only.
        let (upright, most_radians) =
            (controls.mouse_scale.x.signum(), flight.settings.turn_degrees_per_s.to_radians());
        let owed = (controls.owed_yaw_radians + input.mouse.x * upright).clamp(-most_radians / 2.0, most_radians / 2.0);
        let by_mouse = (owed / MOUSE_YAW_S / most_radians.max(1e-3)).clamp(-1.0, 1.0);
        controls.owed_yaw_radians = if by_mouse.abs() < 1e-4 { 0.0 } else { owed - by_mouse * most_radians * TICK_S };
        let yaw = input.yaw + input.look_stick.x * controls.look_scale.x.signum() + by_mouse;
        flight.sticks = Sticks::default().moving(input.move_stick).climbing(input.throttle).turning(yaw);
        self.work_weapons(id, input);

        // After the shot, which goes where the reticle was drawn.
        let [lowest, highest] = GUN_PITCH_DEGREES.map(f32::to_radians);
        let tilt = input.look_stick.y * GUN_DEGREES_PER_S.to_radians() * TICK_S + input.mouse.y;
        self.controls.gun_pitch_radians = (self.controls.gun_pitch_radians + tilt).clamp(lowest, highest);
    }

    fn steer_on_foot(&mut self, id: ObjectId, input: &Input) {
        let (controls, director) = (&mut self.controls, &mut self.cameras.director);
        director.look_directly(&self.physics.geometry(), input.mouse);
        director.look(controls.stick.read(&controls.feel, input.move_stick, input.look_stick, TICK_S));
        if input.pressed.contains(Buttons::RECENTER) {
            director.recenter();
        }
        if input.pressed.contains(Buttons::SHOULDER) {
            director.swap_shoulder();
        }
        // The real stick, so that one that is held through a cutscene leads on the same way after it.
        let view = director.heading(self.input.move_stick);
        let aims = self.work_weapons(id, input) && !self.is_dead(id);

        let Ok(player) = self.entities.query_one_mut::<&mut Character>(id.entity) else { return };
        let heading = if view.is_steered { Heading::orbit } else { Heading::authored }(view.forward, Vec3::Y, Vec3::Y);
        let crouches = input.held.contains(Buttons::CROUCH);
        let pace = match () {
            () if (crouches || player.mover.is_crouched()) && player.mover.is_grounded() => player.crouch_factor,
            () if input.held.contains(Buttons::SPRINT) && !aims => player.sprint_factor,
            () => 1.0,
        };
        let velocity = self.controls.stick.velocity(&self.controls.feel, heading, player.speed_m_per_s * pace, TICK_S);
        let command = &mut player.command;
        command.walk = Command::walk(velocity).jumping(input.pressed.contains(Buttons::JUMP)).crouching(crouches);
        (command.stick, command.view) =
            (view.forward * input.move_stick.y + view.forward.cross(Vec3::Y) * input.move_stick.x, view.forward);
        (command.toggle_cover, command.dash, command.aim) =
            (input.pressed.contains(Buttons::COVER), input.pressed.contains(Buttons::SPRINT), aims);
        player.aim = self.combat.trigger.aim.filter(|_| aims).map(|aim| match view.is_steered {
            true => self.cameras.director.aim_heading(),
            // With nothing to lock on to, the stick turns them.
            false if !aim.is_locked && command.stick != Vec3::ZERO && player.movement.cover_state().is_none() => {
                command.stick
            }
            false => aim.point - player.mover.position(),
        });
    }
}
