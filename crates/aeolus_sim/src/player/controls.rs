//! From a player's input to what their camera and their character do.

use super::talk;
use super::{Player, boarding, fighting, prompts, weapons};
use crate::actors::character::Character;
use crate::actors::helicopter::Flight;
use crate::actors::{Dead, feet, turn_at};
use crate::base::input::{Buttons, Input};
use crate::base::{ObjectId, TICK_S};
use crate::camera::cutscenes;
use crate::combat::{Battle, lag};
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::settings::read_numbers;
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
/// The shapes of picture that lenses are chosen for.
const USUAL_ASPECTS: [f32; 2] = [4.0 / 3.0, 2.4];

#[derive(Clone, Default, serde::Serialize)]
pub struct Controls {
    stick: Stick,
    #[serde(skip)]
    pub feel: StickSettings,
    /// Sensitivity, negative on an inverted axis.
    look_scale: Vec2,
    pub mouse_scale: Vec2,
    /// Of the helicopter's gun, over the horizon.
    pub gun_pitch_radians: f32,
    /// The turn that the mouse has asked of the helicopter, and it has yet to make.
    owed_yaw_radians: f32,
    /// The turn that they have asked of a camera that they share, or that others have asked of theirs.
    #[serde(skip)]
    pub shared_turn_radians: Vec2,
}

impl Controls {
    pub fn let_go(&mut self) {
        self.stick = Stick::default();
        self.gun_pitch_radians = 0.0;
        self.owed_yaw_radians = 0.0;
    }

    pub fn configure(&mut self, controls: &Properties) {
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
        let fields = [
            ("look_easing", &mut feel.look_easing),
            ("move_easing", &mut feel.move_easing),
            ("grip_easing", &mut feel.grip_easing),
            ("turning_grip", &mut feel.turning_grip),
            ("steady_grip", &mut feel.steady_grip),
            ("standing_spin", &mut feel.standing_spin),
            ("sideways_scale", &mut feel.sideways_scale),
            ("across_grip_loss", &mut feel.across_grip_loss),
        ];
        read_numbers(controls, fields);
    }
}

/// Steers all the players as if at once: by their places and not their numbers, and with nobody too dead to return a shot.
pub fn steer_all(players: &mut [Player], battle: &mut Battle) {
    let is_split = players.len() > 1;
    let skips =
        |it: &Player| it.is_watching() && !it.is_bot() && it.input.pressed.intersects(Buttons::JUMP | Buttons::USE);
    let is_skipped = players.iter().any(skips);
    let turn = |(index, it): (usize, &Player)| {
        (it.body.map(|id| turn_at(feet(battle.scene, id))), index, it.living_body(battle.scene))
    };
    let mut turns: Vec<_> = players.iter().enumerate().map(turn).collect();
    turns.sort_unstable();
    for (_, index, living) in turns {
        let (player, just_died) =
            (&mut players[index], living.and_then(|id| Some((id, battle.scene.take::<Dead>(id)?))));
        let (aspect, settings) = (player.input.aspect.unwrap_or(16.0 / 9.0), &mut player.cameras.director.settings);
        settings.aspect = aspect;
        settings.lens_scale = if is_split { lens_scale(aspect) } else { 1.0 };
        steer(player, battle);
        talk::step(player, battle.scene);
        prompts::use_item(player, battle.scene);
        if is_skipped && player.is_watching() {
            cutscenes::skip(&mut player.cameras);
        }
        if let Some((id, dead)) = just_died {
            battle.scene.insert(id, dead);
        }
    }
    let asked: Vec2 = players[1..].iter_mut().map(|it| std::mem::take(&mut it.controls.shared_turn_radians)).sum();
    players[0].controls.shared_turn_radians = asked;
}

/// A tall view gives up half of the width that it lacks, and a wide one takes half of what it has to spare.
fn lens_scale(aspect: f32) -> f32 {
    (aspect.clamp(USUAL_ASPECTS[0], USUAL_ASPECTS[1]) / aspect).sqrt().clamp(0.7, 1.4)
}

/// Turns a player's camera, works their weapons, and tells their character or their helicopter what to do.
fn steer(player: &mut Player, battle: &mut Battle) {
    let Battle { scene, physics, .. } = battle;
    let mut input = player.input;
    if player.is_in_cutscene() {
        input = Input::default();
    } else if input.pressed.contains(Buttons::USE) && !prompts::use_nearest(player, scene, physics) {
        boarding::board_or_alight(player, scene, physics);
    }
    let Some(body) = player.body else { return };
    if scene.has::<Dead>(body) {
        input = Input { look_stick: input.look_stick, mouse: input.mouse, ..Input::default() };
    }
    lag::set(scene, body, player.input.lag_ticks);
    let is_flying = scene.has::<Flight>(body);
    let input = with_sensitivity(player, input, is_flying);
    if is_flying {
        return steer_helicopter(player, battle, body, &input);
    }
    let bearings = turn_camera(player, battle.scene, battle.physics, body, &input);
    let aims = weapons::work(player, battle, body, &input) && !battle.scene.has::<Dead>(body);
    command_character(player, battle.scene, battle.physics, body, &input, bearings, aims);
}

/// The same for a copy of one who is on foot, which uses nothing and fires no shot.
pub fn steer_ahead(player: &mut Player, scene: &mut Scene, physics: &Physics, body: ObjectId) {
    let input = with_sensitivity(player, player.input, false);
    let bearings = turn_camera(player, scene, physics, body, &input);
    let aims = weapons::take_aim(player, scene, physics, body, &input) == Some(true);
    command_character(player, scene, physics, body, &input, bearings, aims);
}

fn with_sensitivity(player: &Player, mut input: Input, is_flying: bool) -> Input {
    let is_on_target = player.aiming.target().is_some() && !is_flying;
    let friction = if is_on_target { 1.0 - AIM_FRICTION * input.aim_assist } else { 1.0 };
    let look_scale = if player.is_bot() { Vec2::ONE } else { player.controls.look_scale };
    input.look_stick *= look_scale * input.look_speed.unwrap_or(1.0) * friction;
    input.mouse *= player.controls.mouse_scale;
    input
}

/// The look stick and the mouse turn it, and tilt its gun.
fn steer_helicopter(player: &mut Player, battle: &mut Battle, id: ObjectId, input: &Input) {
    let controls = &mut player.controls;
    let Some(flight) = battle.scene.get_mut::<Flight>(id) else { return };
    // A mouse asks for an angle, which is paid off as fast as the helicopter turns. Inversion is for looking only.
    let asked = input.mouse.x * controls.mouse_scale.x.signum();
    let most_radians = flight.settings.turn_degrees_per_s.to_radians();
    let owed = (controls.owed_yaw_radians + asked).clamp(-most_radians / 2.0, most_radians / 2.0);
    let by_mouse = (owed / MOUSE_YAW_S / most_radians.max(1e-3)).clamp(-1.0, 1.0);
    controls.owed_yaw_radians = if by_mouse.abs() < 1e-4 { 0.0 } else { owed - by_mouse * most_radians * TICK_S };
    let yaw = input.yaw + input.look_stick.x * controls.look_scale.x.signum() + by_mouse;
    flight.sticks = Sticks::default().moving(input.move_stick).climbing(input.throttle).turning(yaw);
    weapons::work(player, battle, id, input);

    // After the shot, which goes where the reticle was drawn.
    let [lowest, highest] = GUN_PITCH_DEGREES.map(f32::to_radians);
    let tilt = input.look_stick.y * GUN_DEGREES_PER_S.to_radians() * TICK_S + input.mouse.y;
    player.controls.gun_pitch_radians = (player.controls.gun_pitch_radians + tilt).clamp(lowest, highest);
}

/// What the move stick goes by.
struct Bearings {
    /// Where it leads when it is pushed forward, and whether the player turns that.
    forward: Vec3,
    is_steered: bool,
    /// From the player to whom they have locked on to.
    to_target: Option<Vec3>,
}

fn turn_camera(player: &mut Player, scene: &Scene, physics: &Physics, id: ObjectId, input: &Input) -> Bearings {
    let (is_following, is_own_orbit) = (player.cameras.is_following(), player.cameras.is_own_orbit());
    let (controls, director) = (&mut player.controls, &mut player.cameras.director);
    let to_target = fighting::way_to_target(scene, id);
    let turn = controls.stick.read(&controls.feel, input.move_stick, input.look_stick, TICK_S);
    if is_following {
        controls.shared_turn_radians = turn + input.mouse;
    } else if to_target.is_none() || !is_own_orbit {
        director.look_directly(&physics.geometry(), input.mouse);
        director.look(turn + controls.shared_turn_radians);
    }
    if input.pressed.contains(Buttons::RECENTER) {
        director.recenter();
    }
    if input.pressed.contains(Buttons::SHOULDER) {
        director.swap_shoulder();
    }
    // The real stick, so that one that is held through a cutscene leads on the same way after it.
    let mut view = director.heading(player.input.move_stick);
    view.is_steered &= is_own_orbit;
    if let Some(way) = to_target.filter(|_| view.is_steered) {
        view.forward = way.normalize();
    }
    Bearings { forward: view.forward, is_steered: view.is_steered, to_target }
}

fn command_character(
    player: &mut Player,
    scene: &mut Scene,
    physics: &Physics,
    id: ObjectId,
    input: &Input,
    view: Bearings,
    aims: bool,
) {
    let to_target = view.to_target;
    let stick = view.forward * input.move_stick.y + view.forward.cross(Vec3::Y) * input.move_stick.x;
    let [held, pressed] = [input.held, input.pressed].map(|buttons| buttons.with_built_in(scene.level()));
    fighting::work(player, scene, physics, id, &Input { held, pressed, ..*input }, stick);

    let Some(character) = scene.get_mut::<Character>(id) else { return };
    let heading = if view.is_steered && to_target.is_none() { Heading::orbit } else { Heading::authored };
    let heading = heading(view.forward, Vec3::Y, Vec3::Y);
    let crouches = input.held.contains(Buttons::CROUCH);
    let is_on_foot = character.mover.is_grounded() && character.movement.swim_state().is_none();
    let pace = if (crouches || character.mover.is_crouched()) && is_on_foot {
        character.crouch_factor
    } else if input.held.contains(Buttons::SPRINT) && !aims {
        character.sprint_factor
    } else {
        1.0
    };
    let velocity =
        player.controls.stick.velocity(&player.controls.feel, heading, character.speed_m_per_s * pace, TICK_S);
    let velocity = to_target.filter(|_| view.is_steered).map_or(velocity, |way| fighting::circling(velocity, way));
    let command = &mut character.command;
    command.walk = Command::walk(velocity).jumping(input.pressed.contains(Buttons::JUMP)).crouching(crouches);
    command.stick = stick;
    command.view = view.forward;
    command.toggle_cover = input.pressed.contains(Buttons::COVER);
    command.dash = input.pressed.contains(Buttons::SPRINT);
    command.aim = aims;
    command.lets_go = false;
    character.aim = match player.aiming.aim.filter(|_| aims) {
        None => None,
        Some(_) if view.is_steered => Some(player.cameras.director.aim_heading()),
        // With nothing to lock on to, the stick turns them.
        Some(aim) if !aim.is_locked && stick != Vec3::ZERO && character.posture().is_none() => Some(stick),
        Some(aim) => Some(aim.point - character.mover.position()),
    };
}
