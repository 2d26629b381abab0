//! Input written by hand, as JSON Lines.

use crate::base::input::{Buttons, Input};
use crate::base::{TICKS_PER_SECOND, unknown};
use aeolus_level::{Level, MOST_PLAYERS, Problem, decode_text, fold};
use glam::Vec2;
use serde_json::Value;
use std::collections::VecDeque;

const KEYS: [&str; 13] = [
    "t",
    "player",
    "move",
    "look",
    "mouse",
    "throttle",
    "yaw",
    "aim_assist",
    "press",
    "release",
    "tap",
    "choose",
    "item",
];

#[derive(Clone, Debug, Default)]
struct Line {
    tick: u64,
    /// From 0.
    seat: usize,
    move_stick: Option<Vec2>,
    look_stick: Option<Vec2>,
    mouse: Vec2,
    throttle: Option<f32>,
    yaw: Option<f32>,
    aim_assist: Option<f32>,
    press: Buttons,
    release: Buttons,
    tap: Buttons,
    choice: u8,
    item: u8,
}

/// A list of timed changes to the controls.
#[derive(Clone, Debug, Default)]
pub struct InputFile {
    lines: VecDeque<Line>,
    states: Vec<Input>,
}

impl InputFile {
    /// Reads the contents of `file`. The lines may be in any order.
    pub(crate) fn parse(file: &str, bytes: &[u8], level: &Level, players: usize) -> Result<Self, Problem> {
        let text = decode_text(bytes);
        let is_remark = |line: &str| line.is_empty() || line.starts_with('#') || line.starts_with("//");
        let numbered = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !is_remark(line));
        let lines = numbered.map(|(line, number)| {
            parse_line(line, level, players).map_err(|message| Problem::error(file, message).on_line(number))
        });
        let mut lines = lines.collect::<Result<Vec<_>, _>>()?;
        lines.sort_by_key(|line| line.tick);
        Ok(Self { lines: lines.into(), states: vec![Input::default(); players] })
    }

    /// Each player's input for the tick that follows `ticks_done` others. Ask for each in turn.
    pub fn inputs_for(&mut self, ticks_done: u64) -> Vec<Input> {
        self.states.iter_mut().for_each(Input::end_tick);
        while let Some(line) = self.lines.pop_front_if(|line| line.tick <= ticks_done) {
            let state = &mut self.states[line.seat];
            state.move_stick = line.move_stick.unwrap_or(state.move_stick);
            state.look_stick = line.look_stick.unwrap_or(state.look_stick);
            state.mouse += line.mouse;
            state.throttle = line.throttle.unwrap_or(state.throttle);
            state.yaw = line.yaw.unwrap_or(state.yaw);
            state.aim_assist = line.aim_assist.unwrap_or(state.aim_assist);
            state.held.remove(line.release);
            state.pressed |= line.press.difference(state.held) | line.tap;
            state.held |= line.press;
            state.choice = state.choice.max(line.choice);
            state.item = state.item.max(line.item);
        }
        self.states.clone()
    }
}

fn parse_line(text: &str, level: &Level, players: usize) -> Result<Line, String> {
    const EXAMPLE: &str = r#"write one object on each line, like {"t": 0, "move": [0, 1]}"#;
    let fields: serde_json::Map<String, Value> = serde_json::from_str(&without_trailing_commas(text))
        .map_err(|error| format!("this is not a JSON object (at column {}); {EXAMPLE}", error.column().max(1)))?;
    let (mut line, mut has_time) = (Line::default(), false);
    for (key, value) in &fields {
        match &*key.trim().to_lowercase() {
            "t" => {
                let seconds = number(value)
                    .filter(|&seconds| seconds >= 0.0)
                    .ok_or("`t` must be a number of seconds, 0 or more")?;
                // A time such as 0.05 is a hair over its tick in binary.
                line.tick = (seconds * f64::from(TICKS_PER_SECOND) - 1e-6).ceil() as u64;
                has_time = true;
            }
            "player" => line.seat = seat(value, players)?,
            "move" => line.move_stick = Some(stick(key, value)?),
            "look" => line.look_stick = Some(stick(key, value)?),
            "mouse" => {
                let counts: [f32; 2] = serde_json::from_value(value.clone())
                    .map_err(|_| "`mouse` takes two numbers, right and up; write it like [40, 0]")?;
                line.mouse = counts.into();
            }
            "throttle" => line.throttle = Some(axis(key, value)?),
            "yaw" => line.yaw = Some(axis(key, value)?),
            "aim_assist" => line.aim_assist = Some(axis(key, value)?),
            "press" => line.press = buttons(value, level)?,
            "release" => line.release = buttons(value, level)?,
            "tap" => line.tap = buttons(value, level)?,
            "choose" => {
                let option = number(value).filter(|it| it.fract() == 0.0 && (1.0..=255.0).contains(it));
                line.choice = option.ok_or_else(|| {
                    format!("`choose` holds {value}; write an option's number, which is 1 for the first")
                })? as u8;
            }
            "item" => {
                let (name, known) =
                    (value.as_str().unwrap_or(""), Vec::from_iter(level.items.iter().map(|it| &*it.name)));
                line.item =
                    1 + known.iter().position(|it| *it == fold(name)).ok_or_else(|| unknown("item", name, &known))?
                        as u8;
            }
            _ => return Err(unknown("key", key, &KEYS)),
        }
    }
    if has_time { Ok(line) } else { Err(format!("the line has no `t`; {EXAMPLE}")) }
}

/// Drops a comma at the end of the line or before its closing brace, as left by copying a line.
fn without_trailing_commas(line: &str) -> String {
    let line = line.trim_end_matches(',').trim_end();
    line.strip_suffix('}').map_or(line.to_owned(), |fields| format!("{}}}", fields.trim_end().trim_end_matches(',')))
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite())
}

fn seat(value: &Value, players: usize) -> Result<usize, String> {
    let number = number(value).filter(|it| it.fract() == 0.0 && (1.0..=MOST_PLAYERS as f64).contains(it));
    match number.ok_or_else(|| format!("`player` holds {value}; write a player's number, which is 1 for the first"))?
        as usize
    {
        number if number <= players => Ok(number - 1),
        number => Err(format!("there is no player {number} here; start the game with `--players {number}`")),
    }
}

fn axis(key: &str, value: &Value) -> Result<f32, String> {
    number(value)
        .filter(|number| number.abs() <= 1.0 + 1e-6)
        .map(|number| number as f32)
        .ok_or_else(|| format!("`{key}` holds {value}; write a number from -1 to 1"))
}

fn stick(key: &str, value: &Value) -> Result<Vec2, String> {
    match value.as_array().map(Vec::as_slice) {
        Some([x, y]) => Ok(Vec2::new(axis(key, x)?, axis(key, y)?)),
        _ => Err(format!("`{key}` takes two numbers from -1 to 1; write it like [0, 1]")),
    }
}

/// One button's name, or a list of them.
fn buttons(value: &Value, level: &Level) -> Result<Buttons, String> {
    let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    names
        .iter()
        .map(|name| Buttons::find(&name.as_str().map_or_else(|| name.to_string(), str::to_owned), level))
        .collect()
}
