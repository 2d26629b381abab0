//! All of the window that is one player's.

use aeolus_sim::{Buttons, CoverHints, Dashboard, Frame, Input, PlayerId, Shot};
use bevy::prelude::{Component, Entity};
use glam::Vec2;

/// After a longer stall, the frame before is no guide to which side of a wall the camera is on.
const LONGEST_TRACED_TICKS: u64 = 4;

/// On the camera of a [`View`].
#[derive(Component)]
pub struct ViewCamera;

pub struct View {
    pub player: PlayerId,
    /// It draws their picture, and their display over that.
    pub camera: Entity,
    /// Their controls, gathered over the frames since the last tick.
    pub input: Input,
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
            camera,
            input: Input::default(),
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
        self.input.aspect.unwrap_or(1.0)
    }

    /// The input for one tick. Presses and mouse motion go to one tick only.
    pub fn take_input(&mut self) -> Input {
        let input = self.input;
        self.input.pressed = Buttons::empty();
        self.input.mouse = Vec2::ZERO;
        input
    }

    /// Catches up with `ticks` new ticks. If it `is_live`, mouse motion that no tick has taken yet turns the camera.
    pub fn update(&mut self, seen: aeolus_sim::View, ticks: u64, fraction: f32, is_live: bool) {
        let late_mouse = if is_live { self.input.mouse } else { Vec2::ZERO };
        let previous = (ticks <= LONGEST_TRACED_TICKS).then_some(self.frame.camera.take);
        self.frame = seen.frame(previous.as_ref(), fraction, late_mouse);
    }
}
