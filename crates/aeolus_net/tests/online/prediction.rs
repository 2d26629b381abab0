//! What a guest sees of themselves.

use crate::*;
use aeolus_sim::{Frame, Mode};

fn watching(scene: &Scene, files: &[(&str, &str)]) -> Party {
    let mut party = Party::of(2, &installed(scene, files), POOR);
    party.machines[1].draws = true;
    party.run(10.0);
    party
}

/// The guest's.
fn next_frame(party: &mut Party) -> Frame {
    while party.step() != Some(1) {}
    party.machines[1].frame.clone().unwrap()
}

#[test]
fn moving_looking_and_striking_show_on_the_next_frame() {
    let mut party = watching(&field(), &[("game.xml", "<game><player weapons='Sword'/></game>")]);
    let before = next_frame(&mut party);
    party.machines[1].hands = holding(Vec2::Y, Vec2::X);
    let after = next_frame(&mut party);
    assert!(after.player.velocity.length() > 0.1 && after.player.position != before.player.position);
    assert!(after.camera.take.shot.forward.x < before.camera.take.shot.forward.x);
    assert!(feet(&party.machines[1], 1).length() < 0.01, "the confirmed game has yet to hear of it");
    party.machines[1].hands = tapping(Buttons::FIRE);
    let swinging = next_frame(&mut party);
    assert!(swinging.player.mode == Mode::Attack && swinging.object(swinging.player.id).unwrap().fight.is_some());
}

/// The largest correction in a minute of wandering, and the largest step from one frame to the next.
fn wander(party: &mut Party) -> [f32; 2] {
    let mut own = restless(5);
    party.machines[1].hands = Box::new(move || {
        let mut input = own();
        input.pressed &= Buttons::JUMP;
        input.held -= Buttons::AIM;
        input
    });
    let (mut most, mut last) = ([0.0_f32; 2], next_frame(party).player.position);
    for _ in 0..3600 {
        let feet = next_frame(party).player.position;
        let step_m = feet.distance(std::mem::replace(&mut last, feet));
        most = [most[0].max(party.machines[1].online.correction_m()), most[1].max(step_m)];
    }
    most
}

#[test]
fn walking_alone_needs_no_correction_over_a_centimetre() {
    let steps: Vec<_> = (0..60)
        .map(|it| ([(it % 8 * 7 - 25) as f32, 0.0, (it / 8 * 7 - 25) as f32], [3.0, 0.1 * it as f32, 2.0]))
        .collect();
    let [correction_m, step_m] = wander(&mut watching(&field().blocks("Steps", [0.0; 3], &steps), &[]));
    assert!(correction_m < 0.01 && step_m < 0.35, "{correction_m} {step_m}");
}

#[test]
fn a_push_that_was_not_foreseen_is_eased_in() {
    let script = "function on_start(self) wait(12) world.players[2]:impulse(vector.create(600, 0, 0)) end";
    let scene = field().locator("Main", [0.0; 3]).with(json!({"script": "Main"}));
    let mut party = watching(&scene, &[("resources/Main.lua", script)]);
    let path: Vec<Vec3> = (0..300).map(|_| next_frame(&mut party).player.position).collect();
    let longest_m = path.windows(2).map(|it| it[0].distance(it[1])).fold(0.0, f32::max);
    assert!(path[299].x > 0.5 && longest_m < 0.3 * path[299].x, "{longest_m} {}", path[299]);
    assert!(path[299].distance(feet(&party.machines[0], 1)) < 1e-3);
}

#[test]
fn predicting_through_a_fight_changes_nothing_in_the_game() {
    let mut party = Party::of(4, &ring(), POOR);
    party.fight();
    party.machines[1].draws = true;
    party.run(60.0);
    party.assert_in_step(1, 0);
    assert!(!told(&party.machines[1]).contains("warning") && !ticks_of(&party.machines[1], "death").is_empty());
}
