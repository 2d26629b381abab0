//! What walls, rooms and floors do to sound.

use crate::lighting::with_room;
use crate::mix::{loudness, tone};
use crate::*;

fn heard(scene: Scene, hz: f32) -> f32 {
    let mut theatre = Theatre::new(&scene.locator("Sound_Tone_0", [0.0, 1.0, 8.0]), &[("Tone.wav", &tone(hz))]);
    theatre.run(0.5);
    loudness(&theatre.run(0.5))[0]
}

#[test]
fn a_wall_muffles_high_sounds_most_and_a_pole_or_a_guard_hardly_does() {
    let share = |scene: Scene, hz| heard(scene, hz) / heard(Scene::yard(), hz);
    let [low, high] = [150.0, 4000.0].map(|hz| share(with_room(Scene::yard(), [0.0, 0.0, 8.0], [6.0, 3.0, 6.0]), hz));
    assert!((0.4..0.6).contains(&low) && high < 0.03, "{low} {high}");
    let pole = Scene::yard().block("Pole", [0.0, 2.0, 4.0], [0.4, 4.0, 0.4]);
    let own_box = Scene::yard().block("Radio", [0.0, 1.0, 8.0], [0.8; 3]);
    for scene in [pole, own_box, Scene::yard().locator("Character_Other_0", [0.0, 0.0, 4.0])] {
        assert!(share(scene, 1000.0) > 0.9);
    }
}

#[test]
fn a_shot_rings_on_in_an_atmosphere_with_reverb() {
    let tail = |reverb: f32| {
        let scene = Scene::yard().locator("Atmosphere_Hall_0", [0.0; 3]).with(json!({"reverb": reverb, "size": 20}));
        let mut theatre = Theatre::scripted(scene, "function on_start() wait(0.5) sound.play('gun', world.player) end");
        let shot = loudness(&theatre.run(1.0)[24_000..])[0];
        theatre.run(0.2);
        loudness(&theatre.run(0.3))[0] / shot
    };
    let [none, room, cathedral] = [0.0, 0.3, 1.0].map(tail);
    assert!(none == 0.0 && room > 0.0 && cathedral > 10.0 * room && cathedral > 0.05, "{none} {room} {cathedral}");
}

/// Of walking on a rug of this material: the loudness, and the share of that which is high.
fn steps(material: serde_json::Value, files: Files) -> (f32, f32) {
    let rug = Scene::yard().block("Rug", [0.0; 3], [9.0, 0.02, 90.0]).painted(material).with(json!({"collide": false}));
    let mut theatre = Theatre::new(&rug, files);
    theatre.input.move_stick = Vec2::Y;
    let mix = theatre.run(3.0);
    let changes: Vec<[f32; 2]> = mix.windows(2).map(|pair| [pair[1][0] - pair[0][0]; 2]).collect();
    assert!(theatre.complaints.is_empty(), "{:?}", theatre.complaints);
    (loudness(&mix)[0], loudness(&changes)[0] / loudness(&mix)[0])
}

#[test]
fn footsteps_follow_the_floor_by_its_name_or_its_setting() {
    let on = |name: &str| steps(json!({"name": name}), &[]);
    let [stone, carpet, gravel] = ["Flags", "RedCarpet.001", "beach_sand"].map(on);
    assert!(carpet.1 < 0.5 * stone.1 && gravel.1 > 1.2 * stone.1, "{stone:?} {carpet:?} {gravel:?}");
    assert_eq!(steps(json!({"name": "Carpet", "extras": {"footsteps": "Gravel"}}), &[]), gravel);
    assert_eq!(steps(json!({"extras": {"footsteps": "none"}}), &[]).0, 0.0);
    assert_eq!(on("StoneAndGrass"), stone);
}

#[test]
fn a_games_own_footsteps_are_heard_on_every_floor_that_it_has_no_others_for() {
    let files: Files = &[("footstep.wav", &tone(300.0)), ("footstep_ice.wav", &tone(3000.0))];
    let [stone, wood, ice] = ["Stone", "Wood", "Thin Ice"].map(|name| steps(json!({"name": name}), files));
    assert!(stone == wood && ice.1 > 5.0 * stone.1, "{stone:?} {wood:?} {ice:?}");
}
