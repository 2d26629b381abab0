//! A camera that turns about a point, worked as in Maya, as in Blender, or as in a game.

use super::EditorState;
use crate::convert::from_vec2;
use crate::playing::Playing;
use aeolus_level::Bounds;
use aeolus_sim::{Shot, Sim};
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::{ButtonInput, KeyCode, Local, MouseButton, NonSend, Real, Res, ResMut, Single, Time, Window};
use bevy_egui::input::EguiWantsInput;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

const FOV_DEGREES: f32 = 50.0;
/// For a drag across the window's height.
const TURN_RADIANS: f32 = 4.0;
const ZOOM_FOLDS: f32 = 3.0;
const ZOOM_PER_NOTCH: f32 = 0.15;
const PIXELS_PER_NOTCH: f32 = 50.0;
/// Any nearer, and zooming carries the point along.
const NEAREST_M: f32 = 1.0;
const FARTHEST_M: f32 = 15_000.0;
const FLYING_M_PER_S: f32 = 8.0;
const GLIDE_S: f32 = 0.12;

#[derive(Clone, Copy, Default)]
struct Orbit {
    focus: Vec3,
    distance_m: f32,
    /// To the left of +Z, and down.
    radians: Vec2,
}

impl Orbit {
    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.radians.x) * Quat::from_rotation_x(self.radians.y)
    }

    fn eye(&self) -> Vec3 {
        self.focus - self.rotation() * Vec3::Z * self.distance_m
    }

    fn between(eye: Vec3, focus: Vec3) -> Self {
        let way = (focus - eye).normalize_or(Vec3::Z);
        Self { focus, distance_m: eye.distance(focus).max(0.01), radians: Vec2::new(way.x.atan2(way.z), -way.y.asin()) }
    }

    fn turn(&mut self, drag: Vec2) {
        self.radians += Vec2::new(-drag.x, drag.y) * TURN_RADIANS;
        self.radians.y = self.radians.y.clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    fn zoom(&mut self, folds: f32) {
        let wanted_m = (self.distance_m * (-folds).exp()).min(FARTHEST_M);
        self.focus += self.rotation() * Vec3::Z * (NEAREST_M - wanted_m).max(0.0) * 3.0;
        self.distance_m = wanted_m.max(NEAREST_M);
    }
}

#[derive(Default)]
pub struct FreeCamera {
    now: Orbit,
    /// What it glides to.
    wanted: Orbit,
}

impl FreeCamera {
    /// With the whole level in view from behind the player, but for what is given.
    pub fn over(sim: &Sim, eye: Option<Vec3>, focus: Option<Vec3>) -> Self {
        let (mut camera, player) = (Self::default(), sim.inspect().player());
        camera.wanted.radians = Vec2::new(player.facing.x.atan2(player.facing.z) + 0.45, 0.7);
        camera.frame(focus.map_or_else(|| point_of_interest(sim), |focus| [focus - 4.0, focus + 4.0]));
        camera.wanted = eye.map_or(camera.wanted, |eye| Orbit::between(eye, camera.wanted.focus));
        Self { now: camera.wanted, ..camera }
    }

    pub fn shot(&self) -> Shot {
        Shot::new(self.now.eye(), self.now.rotation() * Vec3::Z, self.now.rotation() * Vec3::Y, FOV_DEGREES)
    }

    /// Glides to where this box fills the picture.
    pub fn frame(&mut self, [low, high]: Bounds) {
        self.wanted.focus = low.midpoint(high);
        self.wanted.distance_m =
            (0.5 * low.distance(high) / (FOV_DEGREES.to_radians() / 2.0).tan()).clamp(7.0, FARTHEST_M);
    }

    fn take_over(&mut self, shot: Shot) {
        self.wanted = Orbit::between(shot.position, shot.position + shot.forward * 8.0);
        self.now = self.wanted;
    }

    fn glide(&mut self, dt_s: f32) {
        let (now, wanted, share) = (&mut self.now, self.wanted, 1.0 - (-dt_s / GLIDE_S).exp());
        let turn = (wanted.radians - now.radians + PI).rem_euclid(Vec2::splat(2.0 * PI)) - PI;
        now.focus = now.focus.lerp(wanted.focus, share);
        now.radians += turn * share;
        now.distance_m *= (wanted.distance_m / now.distance_m).powf(share);
    }
}

/// A level of a few pieces whole, and of a larger one the bulk of its objects, less far hills and the like.
fn point_of_interest(sim: &Sim) -> Bounds {
    let (level, start) = (sim.level(), sim.inspect().player().position);
    let [low, high] = level.bounds().unwrap_or_default();
    let boxes = level.objects.iter().map(|object| level.bounds_of(object).unwrap_or([object.position(); 2]));
    let mut small: Vec<Bounds> = boxes.filter(|it| it[0].distance(it[1]) < 0.6 * low.distance(high)).collect();
    small.sort_by_key(|it| it[0].distance(start).max(it[1].distance(start)) as u32);
    small.truncate(12.max(small.len() / 2));
    let busy = small.into_iter().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    busy.filter(|it| it[0].distance(it[1]) > 8.0).unwrap_or([low, high])
}

#[derive(Default)]
pub struct Pointer {
    last: Option<Vec2>,
    /// A drag that began on a panel is that panel's.
    is_the_panels: bool,
}

pub fn steer(
    (game, time, panels): (NonSend<Playing>, Res<Time<Real>>, Res<EguiWantsInput>),
    (keys, buttons, scroll): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>, Res<AccumulatedMouseScroll>),
    window: Single<&Window>,
    mut editor: ResMut<EditorState>,
    mut pointer: Local<Pointer>,
) {
    use KeyCode::*;
    let (editor, place) = (&mut *editor, window.cursor_position().map(from_vec2));
    let drag = place.zip(std::mem::replace(&mut pointer.last, place)).map_or(Vec2::ZERO, |(now, last)| now - last)
        / window.height();
    if buttons.get_pressed().all(|button| buttons.just_pressed(*button)) {
        pointer.is_the_panels = panels.is_pointer_over_area();
    }
    if !editor.is_inspecting {
        return;
    }
    let [alt, shift, control] =
        [[AltLeft, AltRight], [ShiftLeft, ShiftRight], [ControlLeft, ControlRight]].map(|pair| keys.any_pressed(pair));
    let is_held = |button| buttons.pressed(button) && !buttons.just_pressed(button) && !pointer.is_the_panels;
    let [left, middle, right] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right].map(is_held);
    let notches = scroll.delta.y / if scroll.unit == MouseScrollUnit::Pixel { PIXELS_PER_NOTCH } else { 1.0 };
    let notches = if pointer.is_the_panels { 0.0 } else { notches };
    let is_dragged = drag != Vec2::ZERO && (middle || right || (left && alt));
    if editor.level_camera.take_if(|_| is_dragged || notches != 0.0).is_some() {
        editor.camera.take_over(game.first_view().shot());
    }

    let (camera, dt_s) = (&mut editor.camera, time.delta_secs().min(0.25));
    let (orbit, turns) = (&mut camera.wanted, if alt { left } else { middle });
    orbit.zoom(notches * ZOOM_PER_NOTCH);
    if (turns && control) || (right && alt) {
        orbit.zoom(ZOOM_FOLDS * if right { drag.x + drag.y } else { -drag.y });
    } else if (turns && shift) || (middle && alt) {
        orbit.focus +=
            orbit.rotation() * drag.extend(0.0) * orbit.distance_m * 2.0 * (FOV_DEGREES.to_radians() / 2.0).tan();
    } else if turns {
        orbit.turn(drag);
    } else if right {
        let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
        let way = orbit.rotation() * Vec3::new(axis(KeyA, KeyD), 0.0, axis(KeyW, KeyS)) + Vec3::Y * axis(KeyE, KeyQ);
        let eye = orbit.eye() + way * FLYING_M_PER_S.max(orbit.distance_m / 3.0) * if shift { 4.0 } else { 1.0 } * dt_s;
        orbit.turn(drag / 2.0);
        orbit.focus += eye - orbit.eye();
    }
    if is_dragged || right {
        camera.now = camera.wanted;
    }
    for key in keys.get_just_pressed().filter(|_| !right && !panels.wants_keyboard_input()) {
        let selected = editor.selected.and_then(|id| game.sim().inspect().thing(id));
        let flip = if control { PI } else { 0.0 };
        match key {
            KeyF | NumpadDecimal if let Some(selected) = selected => camera.frame(selected.bounds),
            KeyF | NumpadDecimal | KeyA | Home => camera.frame(game.level().bounds().unwrap_or_default()),
            Numpad1 => camera.wanted.radians = Vec2::new(PI + flip, 0.0),
            Numpad3 => camera.wanted.radians = Vec2::new(flip - FRAC_PI_2, 0.0),
            Numpad7 => camera.wanted.radians = Vec2::new(PI, FRAC_PI_2 - flip),
            _ => continue,
        }
        editor.level_camera = None;
    }
    camera.glide(dt_s);
}
