//! How a hand-to-hand fight looks and sounds.

use crate::retargeting::{dolls, real_models, role};
use crate::*;
use aeolus_sim::Move;

fn armed(model: &str, weapon: &str, scene: &Scene, models: &Vec<(String, Vec<u8>)>) -> Theatre {
    let xml = format!("<player model='{model}' fit='false' weapons='{weapon}'/><character Name='Dummy' health='999'/>");
    let mut theatre = Theatre::with_models(scene, models, &[("a.xml", xml.as_bytes())]);
    theatre.run(0.3);
    theatre
}

/// Returns the clips of a chain and of a heavy attack.
#[track_caller]
fn assert_blows_land_in_their_active_time(model: &str, weapon: &str, models: &Vec<(String, Vec<u8>)>) -> Vec<String> {
    let (mut theatre, mut clips) = (armed(model, weapon, &Scene::yard(), models), Vec::new());
    for button in [Buttons::FIRE, Buttons::FIRE, Buttons::FIRE, Buttons::HEAVY] {
        theatre.input.pressed = button;
        let mut ahead = Vec::new();
        loop {
            theatre.tick();
            let Some(fight) = theatre.frame.object(theatre.frame.player.id).unwrap().fight else { break };
            let actor = theatre.player();
            let tip = actor.weapon.as_ref().map(|(_, held)| held.transform_point3(Vec3::Y * 0.9));
            let ends = ["left_hand", "right_hand", "left_foot", "right_foot"].map(|it| role(actor, it));
            ahead.push((tip.map_or(ends.map(|it| it.z).into_iter().fold(0.0, f32::max), |tip| tip.z), fight.progress));
            if (1.4..2.0).contains(&fight.progress) {
                assert_eq!(actor.trail().is_some(), tip.is_some(), "{model}");
                clips.push(actor.clip().unwrap().to_owned());
            }
        }
        let furthest = |range: std::ops::Range<f32>| {
            ahead.iter().filter(|it| range.contains(&it.1)).map(|it| it.0).fold(0.0, f32::max)
        };
        assert!(furthest(1.0..2.1) > 0.85 * furthest(0.0..3.1), "{model} in {:?}: {ahead:.2?}", clips.last());
    }
    assert!(theatre.complaints.is_empty() && theatre.player().trail().is_none(), "{:?}", theatre.complaints);
    clips.dedup();
    clips
}

#[test]
fn each_attack_has_its_clip_which_reaches_furthest_while_it_can_hit() {
    for model in ["Hero", "Doll1"] {
        assert_eq!(
            assert_blows_land_in_their_active_time(model, "Sword", &dolls()),
            ["Slash", "Backslash", "Thrust", "Chop"]
        );
        assert_eq!(assert_blows_land_in_their_active_time(model, "Fists", &dolls()), ["Punch", "Hook", "Kick"]);
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn the_knight_fights_with_his_own_clips() {
    let own = ["Slice_Diagonal", "Slice_Horizontal", "Stab", "Chop"].map(|it| format!("1H_Melee_Attack_{it}"));
    assert_eq!(assert_blows_land_in_their_active_time("Knight", "Sword", &real_models()), own);
}

#[test]
fn a_hit_is_heard_and_felt_and_freezes_both_figures() {
    let mut theatre = armed("Hero", "Sword", &Scene::yard().locator("Character_Dummy_0", [0.0, 0.0, 1.5]), &Vec::new());
    let loudest = |sound: Vec<[f32; 2]>| sound.into_iter().flatten().fold(0.0, |most, it| it.abs().max(most));
    theatre.input.pressed = Buttons::FIRE;
    let quiet = loudest(theatre.run(9.0 / 60.0));
    let dummy = theatre.sim.find("Dummy").unwrap();
    let hand = |theatre: &Theatre| role(theatre.player(), "right_hand");
    let (loud, before) = (loudest(theatre.run(2.0 / 60.0)), hand(&theatre));
    let loud = loud.max(loudest(theatre.run(3.0 / 60.0)));
    assert!(loud > 0.1 && quiet < 0.01 && hand(&theatre).distance(before) < 0.01, "{quiet} {loud}");
    assert!(theatre.show.view(aeolus_sim::PlayerId::FIRST).unwrap().rumble().y > 0.1);
    assert!(theatre.frame.object(dummy).unwrap().fight.unwrap().kind == Move::Stagger);
    assert_eq!(theatre.show.actor(dummy).unwrap().clip(), Some("Stagger"));
}

#[test]
fn a_dodge_rolls_its_own_way_over_the_floor_and_a_block_goes_with_a_walk() {
    let mut theatre =
        armed("Hero", "Cudgel And Shield", &Scene::yard().locator("Character_Dummy_0", [0.0, 0.0, 9.0]), &Vec::new());
    theatre.input.pressed = Buttons::LOCK_ON;
    theatre.tick();
    for (stick, clip) in [(Vec2::X, "Roll"), (Vec2::NEG_Y, "Dodge_Back")] {
        (theatre.input.move_stick, theatre.input.pressed) = (stick, Buttons::DODGE);
        theatre.run(0.1);
        let lead = role(theatre.player(), "head") - role(theatre.player(), "hips");
        assert!(theatre.player().clip() == Some(clip) && (stick.x == 0.0 || lead.x < -0.25), "{lead}");
        for _ in 0..40 {
            theatre.tick();
            assert!(theatre.player().roles().all(|(_, joint)| joint.y > -0.03));
        }
    }
    (theatre.input.move_stick, theatre.input.held) = (Vec2::Y, Buttons::AIM);
    theatre.run(0.6);
    let (actor, facing) = (theatre.player(), theatre.frame.player.facing);
    let shield = actor.shield.as_ref().unwrap().1;
    assert!(
        actor.clip() == Some("Walk") && facing.dot(shield.z_axis.into()) > 0.7 && shield.translation.y > 1.0,
        "{shield}"
    );
}
