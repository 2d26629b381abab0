//! Plays a level on still ground, and again put whole on decks that move, where the play must be the same.
//! A file of tests takes `play` and `play_game` from here to have all of its levels played so. A test calls
//! `crate::play` where its script names places in the world's axes, or where rounding settles a tie or a tumble.

use crate::*;
use serde_json::json;

const SAME_M: f32 = 0.05;
const DECK: &str = "Carrier";
/// A longer run is played on the fastest deck alone, to keep the tests quick.
const SHORT_RUN_S: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub enum Deck {
    Keyframed([f32; 3]),
    /// Moved from `on_tick`, before the scripts of whatever is on it.
    Scripted([f32; 3]),
    /// A `Piece_Lift`, which speeds up and slows down.
    Lift,
}

pub const DECKS: [Deck; 4] = [
    Deck::Keyframed([3.0, 0.0, 0.0]),
    Deck::Keyframed([18.0, 0.0, -24.0]),
    Deck::Scripted([-30.0, 0.0, 0.0]),
    Deck::Lift,
];

const DRIVER: &str = "function on_tick(self, dt) self.position += self.properties.velocity * dt end";

#[track_caller]
pub fn play(scene: &Scene, input: &str, seconds: f64) -> Vec<Value> {
    play_game(scene, &[], input, seconds)
}

/// The trace on still ground. It fails if a deck's differs.
#[track_caller]
pub fn play_game(scene: &Scene, files: &[(&str, &str)], input: &str, seconds: f64) -> Vec<Value> {
    let still = crate::play_game(scene, files, input, seconds);
    for &deck in if seconds <= SHORT_RUN_S { &DECKS[..] } else { &DECKS[1..2] } {
        let moving = play_on(deck, scene, files, input, seconds);
        assert_eq!(difference(&still, &moving), None, "on {deck:?}");
    }
    still
}

/// The trace of `scene` on a deck, with every place and velocity relative to that.
pub fn play_on(deck: Deck, scene: &Scene, files: &[(&str, &str)], input: &str, seconds: f64) -> Vec<Value> {
    let (scene, length_s) = (scene.clone().grouped(DECK), seconds as f32 + 1.0);
    let scene = match deck {
        Deck::Keyframed(velocity) => {
            scene.keyed("Go", &[(0.0, [0.0; 3]), (length_s, velocity.map(|it| it * length_s))])
        }
        Deck::Scripted(velocity) => scene.with(json!({"script": "Driver", "velocity": velocity})),
        Deck::Lift => scene.with(json!({"script": "Lift", "rise": -60, "speed": 5, "pause": 0})),
    };
    let files = [files, &[("resources/Driver.lua", DRIVER)]].concat();
    let mut trace = play_with(level(&scene, &files), input, seconds, |_| {});
    let mut before = Vec3::ZERO;
    for line in &mut trace {
        // A script's deck is not yet listed on the tick that a level begins again.
        let deck = if line["bodies"][DECK].is_null() { Vec3::ZERO } else { body(line, DECK) };
        let shift = |value: &mut Value, by: Vec3| *value = json!((vector(value) - by).to_array());
        shift(&mut line["player"]["position"], deck);
        shift(&mut line["player"]["velocity"], (deck - before) * 60.0);
        shift(&mut line["camera"]["position"], deck);
        line["bodies"].as_object_mut().unwrap().values_mut().for_each(|place| shift(place, deck));
        before = deck;
    }
    trace
}

/// What an event is and whom it is about, without its measurements.
fn gist(line: &Value) -> Vec<String> {
    let words =
        |event: &Value| event.as_object().unwrap().values().filter_map(Value::as_str).collect::<Vec<_>>().join(" ");
    line["events"].as_array().unwrap().iter().map(words).collect()
}

/// The first way in which two traces differ. An event may be a tick early or late, by rounding.
fn difference(still: &[Value], moving: &[Value]) -> Option<String> {
    let in_order = |trace: &[Value]| {
        let mut all: Vec<(String, usize)> = trace
            .iter()
            .enumerate()
            .flat_map(|(tick, line)| gist(line).into_iter().map(move |it| (it, tick)))
            .collect();
        all.sort();
        all
    };
    let (ours, theirs) = (in_order(still), in_order(moving));
    let events = (0..ours.len().max(theirs.len())).find_map(|index| {
        let (one, other) = (ours.get(index), theirs.get(index));
        let is_same = one.zip(other).is_some_and(|(one, other)| one.0 == other.0 && one.1.abs_diff(other.1) <= 1);
        (!is_same).then(|| format!("{one:?} against {other:?}"))
    });
    let places = still.iter().zip(moving).find_map(|(one, other)| {
        let bodies =
            one["bodies"].as_object().unwrap().iter().map(|(name, place)| (&**name, place, &other["bodies"][name]));
        let own = ["player", "camera"].map(|name| (name, &one[name]["position"], &other[name]["position"]));
        let mut all = own.into_iter().chain(bodies).filter(|(.., there)| !there.is_null());
        let (name, here, there) = all.find(|(_, here, there)| vector(here).distance(vector(there)) > SAME_M)?;
        Some(format!("at {} s, {name} is at {} against {}", one["t"], vector(here), vector(there)))
    });
    places.or(events)
}
