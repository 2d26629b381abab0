//! A player who acts on a picture that is some ticks old.

use crate::arena::Arena;
use crate::melee::sparring;
use crate::*;
use aeolus_sim::Buttons;
use glam::Vec2;

/// The ticks at which a shot, with the camera left alone, hits one who runs across the picture.
fn hitting_ticks(lag_ticks: u8, scene: &Scene) -> Vec<usize> {
    let runner = ("resources/Dummy.lua", "function on_start(self) self:walk(vector.create(5, 0, 0)) end");
    let scene =
        scene.clone().locator("Character_Dummy_0", [-6.0, 0.0, 9.0]).with(serde_json::json!({"script": "Dummy"}));
    let prepared = PreparedLevel::new(
        Arena::with(&scene, "<player weapons='Gun'/><weapon Name='Gun' spread='0'/>", &[runner], 0).sim.level(),
    );
    let hits = |&tick: &usize| {
        let mut arena = Arena::of(prepared.clone(), 0);
        (arena.input.lag_ticks, arena.input.held, arena.input.look_stick) = (lag_ticks, Buttons::AIM, Vec2::Y);
        arena.wait(12);
        arena.input.look_stick = Vec2::ZERO;
        arena.wait(tick);
        arena.tap(Buttons::FIRE);
        arena.wait(10);
        !arena.damage_to("Dummy").is_empty()
    };
    (41..80).step_by(3).filter(hits).collect()
}

#[test]
fn a_shot_hits_what_was_under_the_reticle_in_the_old_picture_but_not_through_a_wall() {
    let now = hitting_ticks(0, &Scene::yard());
    let mut late = hitting_ticks(15, &Scene::yard());
    let seen = late.split_off(now.len());
    assert!(late == now && seen.len() > 1 && seen.iter().all(|tick| now.contains(&(tick - 15))), "{now:?} {seen:?}");
    let sheltered = Scene::yard().block("Wall", [2.2, 2.0, 8.3], [4.0, 4.0, 0.2]);
    assert!(hitting_ticks(15, &sheltered).iter().all(|tick| now.contains(tick)));
}

#[test]
fn a_blow_waits_for_the_parry_of_one_who_sees_it_late() {
    let outcome = |lag_ticks: u8, late_ticks: usize| {
        let mut arena = Arena::new(&sparring(0.0, "light"));
        arena.input.lag_ticks = lag_ticks;
        arena.wait(60);
        arena.tap(Buttons::FLARE);
        arena.wait(7 + late_ticks);
        arena.input.held = Buttons::AIM;
        arena.tap(Buttons::AIM);
        arena.wait(40);
        (arena.count("parry", "Player"), arena.damage_to("Player").len())
    };
    assert_eq!([outcome(0, 0), outcome(0, 12), outcome(12, 12), outcome(12, 16)], [(1, 0), (0, 1), (1, 0), (0, 1)]);
    assert_eq!(outcome(200, 30), (0, 1), "nobody gains by claiming more");
}
