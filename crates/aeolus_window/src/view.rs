//! All of the window that is one player's.

use crate::convert::from_vec2;
use crate::layout::Placement;
use aeolus_level::linear_color;
use aeolus_sim::{CoverHints, Dashboard, Frame, Input, PlayerId, Shot, Take};
use bevy::prelude::{Component, Entity};
use glam::{Vec2, Vec3};

/// After a longer stall, the frame before is no guide to which side of a wall the camera is on.
const LONGEST_TRACED_TICKS: u64 = 4;

/// On the camera of a [`View`].
#[derive(Component)]
pub struct ViewCamera;

/// Where a player is among the options of their conversation.
#[derive(Default)]
pub struct Chooser {
    pub current: usize,
    /// Of the talk that has these options, and for how long they have been there.
    pub serial: u32,
    pub shown_s: f32,
    pub has_chosen: bool,
    /// The way that their stick was pushed: 1 is down the list.
    pub tilt: i32,
}

pub struct View {
    /// Their seat at this screen, and who they are in the game. Only online do those differ.
    pub player: PlayerId,
    pub viewer: PlayerId,
    /// It draws their picture. One who has just joined has a placeholder.
    pub camera: Entity,
    pub placement: Placement,
    /// Their own, or their team's, in linear light.
    pub color: Vec3,
    /// Their controls, gathered over the frames since the last tick.
    pub input: Input,
    /// The option and the item that they have picked, until a tick takes them.
    pub choice: u8,
    pub item: u8,
    pub chooser: Chooser,
    /// What is drawn now.
    pub frame: Frame,
    /// The cover that is marked in it.
    pub hints: CoverHints,
    pub dashboard: Dashboard,
}

impl View {
    pub fn new(seen: aeolus_sim::View, camera: Entity) -> Self {
        Self {
            player: seen.player(),
            viewer: seen.player(),
            camera,
            placement: Placement::default(),
            color: linear_color(seen.color()),
            input: Input::default(),
            choice: 0,
            item: 0,
            chooser: Chooser::default(),
            frame: seen.frame(None, 1.0, Vec2::ZERO),
            hints: CoverHints::default(),
            dashboard: seen.dashboard(),
        }
    }

    pub fn shot(&self) -> Shot {
        self.frame.camera.take.shot
    }

    /// The picture's width over its height.
    pub fn aspect(&self) -> f32 {
        self.placement.picture.width() / self.placement.picture.height()
    }

    /// While views merge, each picture is drawn in the middle of a larger image.
    pub fn drawn_fov_radians(&self) -> f32 {
        let margin = self.placement.surface().height() / self.placement.picture.height();
        2.0 * ((self.shot().fov_degrees.to_radians() / 2.0).tan() * margin).atan()
    }

    /// Where a place in the picture is on the display. Both go from -1 to 1, with +Y up.
    pub fn on_display(&self, place: Vec2) -> Vec2 {
        let (picture, surface) = (self.placement.picture, self.placement.surface());
        let shift = from_vec2(picture.center() - surface.center()) * Vec2::new(1.0, -1.0);
        (place * from_vec2(picture.half_size()) + shift) / from_vec2(surface.half_size())
    }

    /// Where a point of the world is on the display, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        self.shot().project(point, self.aspect()).map(|place| self.on_display(place))
    }

    /// The input for one tick. Presses and mouse motion go to one tick only.
    pub fn take_input(&mut self) -> Input {
        let mut input = self.input;
        input.choice = std::mem::take(&mut self.choice);
        input.item = std::mem::take(&mut self.item);
        self.input.end_tick();
        input
    }

    /// The camera in the frame before, unless too many `ticks` have run since.
    pub fn previous(&self, ticks: u64) -> Option<Take> {
        (ticks <= LONGEST_TRACED_TICKS).then_some(self.frame.camera.take)
    }

    /// Catches up with `ticks` new ticks. If it `is_live`, mouse motion that no tick has taken yet turns the camera.
    pub fn update(&mut self, seen: aeolus_sim::View, ticks: u64, fraction: f32, is_live: bool) {
        let late_mouse = if is_live { self.input.mouse } else { Vec2::ZERO };
        self.show(seen, seen.frame(self.previous(ticks).as_ref(), fraction, late_mouse), ticks > 0);
    }

    pub fn show(&mut self, seen: aeolus_sim::View, frame: Frame, has_changed: bool) {
        self.frame = frame;
        if has_changed {
            self.color = linear_color(seen.color());
            self.hints = seen.cover_hints();
            self.dashboard = seen.dashboard();
        }
    }
}
