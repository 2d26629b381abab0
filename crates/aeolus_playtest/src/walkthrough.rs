//! A bot plays a game to its win, as a player would, and its controls are written as an input file.

use crate::bot::Bot;
use crate::lore::Lore;
use crate::site::Site;
use crate::{Options, rounds};
use aeolus_level::Level;
use aeolus_sim::{Buttons, Input, PreparedLevel, TICKS_PER_SECOND};
use glam::Vec2;

const TRIES: u32 = 24;
const LONGEST_TICKS: u64 = 30 * 60 * TICKS_PER_SECOND as u64;
/// The sticks are moved this often, and in such steps, which keeps the file small.
const STICK_TICKS: u64 = 4;
const STICK_STEPS: f32 = 10.0;
/// Any faster, and the mouse's turn would look like a cut.
const MOST_MOUSE_COUNTS: f32 = 20.0;

/// A game, played to its win.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The contents of its input file.
    pub input: String,
    /// How long it takes.
    pub seconds: f32,
    /// How often the player died or fell on the way.
    pub setbacks: u32,
    /// How many faults of the camera or of scripts it meets.
    pub faults: usize,
}

/// Writes down each tick's controls.
#[derive(Default)]
pub(crate) struct Scribe {
    text: String,
    last: Input,
    ticks: u64,
}

impl Scribe {
    /// Returns the input as the file has it.
    pub fn take(&mut self, wanted: Input, level: &Level) -> Input {
        let (last, mut input, snap) = (self.last, wanted, |axis: f32| (axis * STICK_STEPS).round() / STICK_STEPS + 0.0);
        let is_due = self.ticks.is_multiple_of(STICK_TICKS);
        let [move_stick, look_stick, flight] = [
            (wanted.move_stick, last.move_stick),
            (wanted.look_stick, last.look_stick),
            (Vec2::new(wanted.throttle, wanted.yaw), Vec2::new(last.throttle, last.yaw)),
        ]
        .map(|(new, old)| if is_due { new.map(snap) } else { old });
        (input.move_stick, input.look_stick, input.throttle, input.yaw) = (move_stick, look_stick, flight.x, flight.y);
        input.mouse = wanted.mouse.clamp_length_max(MOST_MOUSE_COUNTS).round() + 0.0;
        (input.aim_assist, input.pressed) = (1.0, wanted.pressed | (wanted.held - last.held));

        let pair = |it: Vec2| format!("[{},{}]", it.x, it.y);
        let names = |buttons: Buttons| {
            let names: Vec<String> = Buttons::named(level).filter(|it| buttons.contains(it.1)).map(|it| it.0).collect();
            serde_json::to_string(&names).unwrap_or_default()
        };
        let mut fields = Vec::new();
        for (name, new, old) in [
            ("move", move_stick, last.move_stick),
            ("look", look_stick, last.look_stick),
            ("mouse", input.mouse, Vec2::ZERO),
        ] {
            fields.extend((new != old).then(|| format!("\"{name}\":{}", pair(new))));
        }
        for (name, new, old) in [
            ("throttle", input.throttle, last.throttle),
            ("yaw", input.yaw, last.yaw),
            ("aim_assist", 1.0, last.aim_assist),
        ] {
            fields.extend((new != old).then(|| format!("\"{name}\":{new}")));
        }
        for (name, buttons) in
            [("press", input.held - last.held), ("release", last.held - input.held), ("tap", wanted.pressed)]
        {
            fields.extend((!buttons.is_empty()).then(|| format!("\"{name}\":{}", names(buttons))));
        }
        if !fields.is_empty() {
            // Rounded down, since a line takes effect on the first tick at or after its time.
            let seconds = (self.ticks * 100 / u64::from(TICKS_PER_SECOND)) as f64 / 100.0;
            self.text += &format!("{{\"t\":{seconds},{}}}\n", fields.join(","));
        }
        (self.last, self.ticks) = (input, self.ticks + 1);
        input
    }
}

/// Has bots learn `stages`, the levels of one game with its first in front, and then has one that can be hurt follow the
/// markers to the win. It is the first with no fault and no setback, or else the best. `None` if none won.
pub fn walkthrough(stages: &[PreparedLevel], options: &Options) -> Option<Walkthrough> {
    let sites = Site::all(stages);
    let lores: Vec<Lore> = rounds::play(&sites, options, |_| {}).1.into_iter().map(|outcome| outcome.0).collect();
    let mut best: Option<Walkthrough> = None;
    for number in 0..TRIES {
        let won = Bot::play_to_win(&sites, &lores, options.seed.wrapping_add(number), LONGEST_TICKS);
        let won = won.map(|(Scribe { text, ticks, .. }, setbacks, faults)| Walkthrough {
            input: text,
            seconds: ticks as f32 / TICKS_PER_SECOND as f32,
            setbacks,
            faults,
        });
        best = best.into_iter().chain(won).min_by_key(|it| (it.faults, it.setbacks, it.seconds as u32));
        if best.as_ref().is_some_and(|best| best.faults == 0 && best.setbacks == 0) {
            break;
        }
    }
    best
}
