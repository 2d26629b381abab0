//! Whole games between machines, on a simulated network.

mod bad_packets;
mod door;
mod forgery;
mod games;
mod joining;
mod lobby;
mod network;
mod out_of_step;
mod party;
mod playing;
mod prediction;
mod talking;

use aeolus_net::{Ending, HostOptions, Notice, Status};
use aeolus_sim::{Buttons, Event, Input, PlayerId, SessionOptions};
use aeolus_testing::Scene;
use games::*;
use glam::{Vec2, Vec3};
use network::{Conditions, KEY, POOR};
use party::{Hands, Machine, Party, restless};
use serde_json::json;

/// The ticks of the events of a type.
fn ticks_of(machine: &Machine, kind: &str) -> Vec<u64> {
    let is_wanted = |event: &Event| serde_json::to_value(event).unwrap()["type"] == kind;
    machine.events.iter().flat_map(|(&tick, all)| all.iter().filter(|it| is_wanted(it)).map(move |_| tick)).collect()
}

fn told(machine: &Machine) -> String {
    machine.notices.iter().map(|it| format!("{it}\n")).collect()
}

/// In the confirmed game.
fn feet(machine: &Machine, seat: usize) -> Vec3 {
    machine.session.sim().view(PlayerId(seat)).unwrap().frame(None, 1.0, Vec2::ZERO).player.position
}

fn holding(move_stick: Vec2, look_stick: Vec2) -> Hands {
    let mut input = Input::default();
    input.move_stick = move_stick;
    input.look_stick = look_stick;
    Box::new(move || input)
}

fn tapping(mut button: Buttons) -> Hands {
    Box::new(move || {
        let mut input = Input::default();
        input.pressed = std::mem::take(&mut button);
        input
    })
}

/// A wide floor with two friends on it, far apart.
fn field() -> Scene {
    let floor = Scene::default().block("Floor", [0.0, -0.5, 0.0], [900.0, 1.0, 900.0]);
    floor.locator("Character_Player_0", [200.0, 0.0, 0.0]).locator("Character_Player_1", [0.0; 3])
}
