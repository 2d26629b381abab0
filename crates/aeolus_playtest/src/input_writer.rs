//! Writes a bot's controls as an input file.

use aeolus_level::Level;
use aeolus_sim::{Buttons, Input, TICKS_PER_SECOND};
use glam::Vec2;

/// The sticks are moved this often, and in such steps, which keeps the file small.
const STICK_TICKS: u64 = 4;
const STICK_STEPS: f32 = 10.0;
/// Any faster, and the mouse's turn would look like a cut.
const MOST_MOUSE_COUNTS: f32 = 20.0;

#[derive(Default)]
pub struct InputWriter {
    pub text: String,
    last: Input,
    pub ticks: u64,
}

impl InputWriter {
    /// Returns the input as the file has it.
    pub fn take(&mut self, wanted: Input, level: &Level) -> Input {
        let (last, mut input) = (self.last, wanted);
        let is_due = self.ticks.is_multiple_of(STICK_TICKS);
        let snap = |new: f32, old: f32| if is_due { (new * STICK_STEPS).round() / STICK_STEPS + 0.0 } else { old };
        let snap_stick = |new: Vec2, old: Vec2| Vec2::new(snap(new.x, old.x), snap(new.y, old.y));
        input.move_stick = snap_stick(wanted.move_stick, last.move_stick);
        input.look_stick = snap_stick(wanted.look_stick, last.look_stick);
        input.throttle = snap(wanted.throttle, last.throttle);
        input.yaw = snap(wanted.yaw, last.yaw);
        input.mouse = wanted.mouse.clamp_length_max(MOST_MOUSE_COUNTS).round() + 0.0;
        input.aim_assist = 1.0;
        input.pressed = wanted.pressed | (wanted.held - last.held);

        let pair = |it: Vec2| format!("[{},{}]", it.x, it.y);
        let names = |buttons: Buttons| {
            let names: Vec<String> = Buttons::named(level).filter(|it| buttons.contains(it.1)).map(|it| it.0).collect();
            serde_json::to_string(&names).unwrap_or_default()
        };
        let mut fields = Vec::new();
        for (name, new, old) in [
            ("move", input.move_stick, last.move_stick),
            ("look", input.look_stick, last.look_stick),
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
        fields.extend((input.choice > 0).then(|| format!("\"choose\":{}", input.choice)));
        let item = usize::from(input.item).checked_sub(1).and_then(|index| level.items.get(index));
        fields.extend(item.map(|item| format!("\"item\":{}", serde_json::Value::from(&*item.name))));
        if !fields.is_empty() {
            // Rounded down, since a line takes effect on the first tick at or after its time.
            let seconds = (self.ticks * 100 / u64::from(TICKS_PER_SECOND)) as f64 / 100.0;
            self.text += &format!("{{\"t\":{seconds},{}}}\n", fields.join(","));
        }
        self.last = input;
        self.ticks += 1;
        input
    }
}
