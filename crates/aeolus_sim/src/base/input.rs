//! What the player does during one tick.

use super::unknown;
use aeolus_level::Level;
use glam::Vec2;

bitflags::bitflags! {
    /// The player's buttons: the built-in ones, and those of [`Buttons::action`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u64 {
        /// Jumps.
        const JUMP = 1;
        /// Runs faster while held.
        const SPRINT = 1 << 1;
        /// Crouches while held.
        const CROUCH = 1 << 2;
        /// Takes and leaves cover.
        const COVER = 1 << 3;
        /// Aims while held.
        const AIM = 1 << 4;
        /// Fires.
        const FIRE = 1 << 5;
        /// Uses what is near.
        const USE = 1 << 6;
        /// Swings the camera round to behind the player.
        const RECENTER = 1 << 7;
        /// Looks over the other shoulder.
        const SHOULDER = 1 << 8;
        /// Takes up the next weapon.
        const NEXT_WEAPON = 1 << 9;
        /// Takes up the one before.
        const PREVIOUS_WEAPON = 1 << 10;
        /// Lets off flares.
        const FLARE = 1 << 11;
        /// Passes over a step of a tutorial.
        const SKIP = 1 << 12;
        /// A heavy attack.
        const HEAVY = 1 << 13;
        /// Dodges.
        const DODGE = 1 << 14;
        /// Takes a target, and lets go of it.
        const LOCK_ON = 1 << 15;
    }
}

impl Buttons {
    /// The button of the action at `index` in [`Level::actions`](aeolus_level::Level).
    pub fn action(index: usize) -> Self {
        Self::from_bits_retain(1_u64.checked_shl(32 + index.min(32) as u32).unwrap_or(0))
    }

    /// Each button of a level, with its name in lower case.
    pub fn named(level: &Level) -> impl Iterator<Item = (String, Self)> {
        let built_in = Self::all().iter_names().map(|(name, button)| (name.to_lowercase(), button));
        built_in
            .filter(|(name, _)| level.actions.iter().all(|own| own.name != *name))
            .chain(level.actions.iter().enumerate().map(|(index, action)| (action.name.clone(), Self::action(index))))
    }

    /// These, with the built-in button for each action that a game has replaced with its own.
    pub(crate) fn with_built_in(self, level: &Level) -> Self {
        let own = level.actions.iter().enumerate().filter(|(index, _)| self.contains(Self::action(*index)));
        own.filter_map(|(_, action)| Self::from_name(&action.name.to_uppercase())).fold(self, Self::union)
    }

    /// The button of this name, or a message with the fix.
    pub(crate) fn find(name: &str, level: &Level) -> Result<Self, String> {
        let wanted = name.trim().to_lowercase();
        Self::named(level).find(|known| known.0 == wanted).map(|known| known.1).ok_or_else(|| {
            let known: Vec<String> = Self::named(level).map(|known| known.0).collect();
            unknown("button", name, &known.iter().map(String::as_str).collect::<Vec<_>>())
        })
    }
}

/// The state of the controls for one tick. Axes run from -1 to 1, after the dead zone and before
/// inversion and sensitivity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Right and forward.
    pub move_stick: Vec2,
    /// Right and up.
    pub look_stick: Vec2,
    /// How far the mouse moved since the last tick, right and up, in its own counts.
    pub mouse: Vec2,
    /// The helicopter's climb.
    pub throttle: f32,
    /// The helicopter's turn to the right.
    pub yaw: f32,
    /// The buttons that are down.
    pub held: Buttons,
    /// The buttons that went down since the last tick, even if they came up again.
    pub pressed: Buttons,
    /// The picture's width over its height, for which cameras compose. `None` is 16:9.
    pub aspect: Option<f32>,
    /// The player's own sensitivity of the look stick, from 0.1 to 10. `None` is 1.
    pub look_speed: Option<f32>,
    /// How much help they get with aiming on foot, from 0 for a mouse to 1.
    pub aim_assist: f32,
    /// How old the picture was that they acted on, up to 24 ticks. Their aim and their parries make up for it.
    pub lag_ticks: u8,
    /// The option of a conversation that they choose in this tick, from 1.
    pub choice: u8,
    /// The item that they use in this tick, by its place among the level's, from 1.
    pub item: u8,
}

pub(crate) const MOST_LAG_TICKS: u8 = 24;

/// The steps of an axis between 0 and 1, and of the mouse in one count.
pub(crate) const AXIS_STEPS: f32 = 10_000.0;
pub(crate) const MOUSE_STEPS: f32 = 16.0;

impl Input {
    /// As a tick sees it: in range, free of NaN, and on steps that a file can hold exactly.
    pub(crate) fn quantised(&self) -> Self {
        let snap = |value: f32, most: f32, steps: f32| (value.clamp(-most, most) * steps).round() as i32 as f32 / steps;
        let axis = |value: f32| snap(value, 1.0, AXIS_STEPS);
        Self {
            move_stick: self.move_stick.map(axis),
            look_stick: self.look_stick.map(axis),
            mouse: self.mouse.map(|counts| snap(counts, 30_000.0, MOUSE_STEPS)),
            throttle: axis(self.throttle),
            yaw: axis(self.yaw),
            held: self.held | self.pressed,
            pressed: self.pressed,
            aspect: self.aspect.filter(|aspect| *aspect > 0.0).map(|aspect| snap(aspect.max(0.1), 10.0, AXIS_STEPS)),
            look_speed: self
                .look_speed
                .filter(|speed| *speed > 0.0)
                .map(|speed| snap(speed.max(0.1), 10.0, AXIS_STEPS)),
            aim_assist: axis(self.aim_assist).max(0.0),
            lag_ticks: self.lag_ticks.min(MOST_LAG_TICKS),
            choice: self.choice,
            item: self.item,
        }
    }

    /// Clears what counts for one tick alone: presses, the mouse's motion, a choice and an item.
    pub fn end_tick(&mut self) {
        *self = Self { pressed: Buttons::empty(), mouse: Vec2::ZERO, choice: 0, item: 0, ..*self };
    }

    /// How many [`to_numbers`](Self::to_numbers) gives.
    pub const NUMBERS: usize = 16;

    /// As whole numbers that lose nothing that a tick would see. The two sticks come first, in ten thousandths.
    pub fn to_numbers(&self) -> [i64; Self::NUMBERS] {
        let it = self.quantised();
        let steps = |value: f32, per_unit: f32| (value * per_unit).round() as i64;
        let (axis, mouse) = (|value| steps(value, AXIS_STEPS), it.mouse.to_array().map(|it| steps(it, MOUSE_STEPS)));
        [
            axis(it.move_stick.x),
            axis(it.move_stick.y),
            axis(it.look_stick.x),
            axis(it.look_stick.y),
            mouse[0],
            mouse[1],
            it.held.bits() as i64,
            it.pressed.bits() as i64,
            it.lag_ticks.into(),
            axis(it.throttle),
            axis(it.yaw),
            axis(it.aspect.unwrap_or(0.0)),
            axis(it.look_speed.unwrap_or(0.0)),
            axis(it.aim_assist),
            it.choice.into(),
            it.item.into(),
        ]
    }

    /// The other way. Any numbers give an input that is in range.
    pub fn from_numbers(numbers: &[i64; Self::NUMBERS]) -> Self {
        let axis = |index: usize| numbers[index] as f32 / AXIS_STEPS;
        let buttons = |index: usize| Buttons::from_bits_retain(numbers[index] as u64);
        let input = Self {
            move_stick: Vec2::new(axis(0), axis(1)),
            look_stick: Vec2::new(axis(2), axis(3)),
            mouse: Vec2::new(numbers[4] as f32, numbers[5] as f32) / MOUSE_STEPS,
            held: buttons(6),
            pressed: buttons(7),
            lag_ticks: numbers[8].clamp(0, u8::MAX.into()) as u8,
            throttle: axis(9),
            yaw: axis(10),
            aspect: Some(axis(11)),
            look_speed: Some(axis(12)),
            aim_assist: axis(13),
            choice: numbers[14] as u8,
            item: numbers[15] as u8,
        };
        input.quantised()
    }
}
