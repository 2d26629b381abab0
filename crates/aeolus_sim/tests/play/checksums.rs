//! The checksum notices whatever would make two games go on differently, and nothing else.

use crate::*;
use aeolus_sim::{Buttons, Sim, SimOptions};
use serde_json::json;

/// The same script runs in both games, and `CHOICE` is true in one of them.
fn checksum_after(change: &str, choice: bool) -> u32 {
    let scene = with_main(Scene::yard())
        .block("Crate", [4.0, 0.5, 0.0], [1.0; 3])
        .with(json!({"mass": 5}))
        .locator("Character_Guard_0", [0.0, 0.0, 9.0]);
    let script = format!(
        "local hidden, list = 0, {{ {{ 1 }}, {{ 2 }} }}
        function on_message() print(hidden, list) end
        function on_press(self) local guard, crate = world.find('Guard'), world.find('Crate') local N = if {choice} then 2 else 1 {change} end"
    );
    let level = level(&scene, &[("resources/Main.lua", &script), DUMMY_GUARDS]);
    let (mut sim, mut input) = (Sim::new(PreparedLevel::new(level), &SimOptions::default()), Input::default());
    (0..30).for_each(|_| sim.tick(&input));
    input.pressed = Buttons::RECENTER;
    sim.tick(&input);
    assert_eq!(sim.problems(), [], "{change}");
    sim.checksum()
}

#[test]
fn it_covers_state_that_has_moved_nothing_yet() {
    for change in [
        "hidden = N",
        "global = N",
        "list[1][1] = N",
        "list[list] = { [list] = N }",
        "list.bytes = buffer.create(N)",
        "self.field = N",
        "crate.kept.count = N",
        "game.state.score = N",
        "game.state.target = if N == 1 then guard else crate",
        "game.state.post = world.place(vector.create(N, 0, 0))",
        "for _ = 1, N do math.random() end",
        "math.randomseed(N)",
        "wait(9) print(N)",
        "world.after(N, print)",
        "world.after(9, function() print(N) end)",
        "self:send('later', N)",
        "guard.health = 10 * N",
        "guard.team = tostring(N)",
        "guard:go_to(vector.create(0, 0, 19 + N), 0.001)",
        "guard:attach('mover', { jump = N })",
        "crate:attach('body', { friction = N })",
        "crate.visible = N == 1",
        "world.noise(vector.zero, N)",
    ] {
        assert_eq!(checksum_after(change, true), checksum_after(change, true), "{change}");
        assert_ne!(checksum_after(change, true), checksum_after(change, false), "{change}");
    }
}

#[test]
fn it_leaves_out_what_is_only_shown_or_long_gone() {
    for change in [
        "print(N)",
        "hud.text('a', tostring(N))",
        "for _ = 1, N * 9999 do local _ = { N } end",
        "hidden = 0 * (1.5 - N)",
    ] {
        assert_eq!(checksum_after(change, true), checksum_after(change, false), "{change}");
    }
}

#[test]
fn asking_for_it_and_the_players_own_shake_change_nothing() {
    let prepared = PreparedLevel::new(battle::battlefield());
    let play = |is_nosy: bool| {
        let (mut sim, mut input) = (Sim::new(prepared.clone(), &SimOptions::default()), Input::default());
        sim.set_shake(f32::from(is_nosy));
        (input.move_stick, input.held) = (glam::Vec2::Y, Buttons::FIRE);
        for _ in 0..900 {
            sim.tick(&input);
            if is_nosy {
                _ = (sim.checksum(), sim.frame(0.5, glam::Vec2::ONE), sim.dashboard(), sim.cover_hints());
            }
        }
        sim.checksum()
    };
    assert_eq!(play(true), play(false));
}
