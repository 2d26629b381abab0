//! How humanoids fall.

use crate::footing::{deck, slope, stairs};
use crate::retargeting::{dolls, names, real_models, role};
use crate::*;

/// The player's start is a victim's, and the player is out of the way.
fn stage(scene: &Scene, model: &str, models: &Vec<(String, Vec<u8>)>, script: &str) -> Theatre {
    let scene = scene.clone().locator("Character_Victim_0", [3.0, 0.1, 0.0]);
    let xml = format!("<character Name='Victim' model='{model}' health='10' fit='false'/>");
    Theatre::with_models(&scene, models, &[("a.xml", xml.as_bytes()), ("Victim.lua", script.as_bytes())])
}

/// Returns its hips, from its deck, at each tick from its death.
#[track_caller]
fn assert_falls_well(mut theatre: Theatre, what: &str) -> Vec<Vec3> {
    let victim = theatre.sim.find("Victim").unwrap();
    let mut alive = Vec::new();
    while !theatre.show.actor(victim).unwrap().is_ragdoll() {
        alive.clone_from(&theatre.show.actor(victim).unwrap().joints);
        assert!(theatre.tick().len() > 1 && theatre.sim.ticks() < 200, "{what}: {:?}", theatre.complaints);
    }
    let mut path: Vec<Vec<Vec3>> = Vec::new();
    for tick in 0..270 {
        let actor = theatre.show.actor(victim).unwrap();
        for (joint, carrier) in actor.rig().unwrap().humanoid.as_ref().unwrap().links() {
            let [now, before] =
                [&actor.joints, &alive].map(|it| it[joint].translation.distance(it[carrier].translation));
            assert!((now - before).abs() < 0.02, "{what}: a gap of {} at tick {tick}", now - before);
        }
        for (role, joint) in actor.roles() {
            assert!(
                theatre.clearance_m(joint) > -0.03,
                "{what}: its {role} is {} deep at tick {tick}",
                theatre.clearance_m(joint)
            );
        }
        let deck = theatre.sim.find("Deck").map_or(Vec3::ZERO, |it| theatre.sim.pose(it).unwrap().position);
        path.push(actor.roles().map(|(_, joint)| joint - deck).collect());
        theatre.tick();
    }
    assert!(path[239].iter().zip(&path[269]).all(|(a, b)| a.distance(*b) < 0.005), "{what} is not at rest");
    let lying = theatre.show.actor(victim).unwrap();
    let leg_m = role(lying, "left_upper_leg").distance(role(lying, "left_lower_leg")) * 2.0;
    // One with a barrel of a body and short legs lies high.
    let (back, hips_m) = (role(lying, "head") - role(lying, "hips"), theatre.clearance_m(role(lying, "hips")));
    assert!(
        hips_m < 0.7 * leg_m.max(back.length()) && back.normalize().y.abs() < 0.8,
        "{what} stands: {hips_m} {back}"
    );
    assert_eq!(theatre.complaints, [""; 0]);
    path.into_iter().map(|roles| roles[0]).collect()
}

fn assert_dies_well(model: &str, models: &Vec<(String, Vec<u8>)>) {
    let running = |z: f32| {
        format!(
            "function on_tick(self) self:walk(vector.create(0, 0, 5 * {z})) if world.time > 1 then self:kill() end end"
        )
    };
    let blast = "function on_start(self) wait(0.5) world.explode(self.position - vector.create(1, -0.3, 0)) end";
    let sheet = Scene::default()
        .mesh("Sheet", [0.0; 3], &[[-90.0, 0.0, -90.0], [0.0, 0.0, 90.0], [90.0, 0.0, -90.0]])
        .locator("Character_Player_0", [-20.0, 0.0, 0.0]);
    for (name, scene) in [("a sheet", &sheet), ("a train", &deck([600.0, 20.0, 0.0]))] {
        let hips =
            assert_falls_well(stage(scene, model, models, &running(1.0)), &format!("{model} at a run on {name}"));
        assert!(
            (4.0..6.0).contains(&((hips[4].z - hips[1].z) * 20.0)) && hips[269].z > hips[0].z + 1.0,
            "{model} on {name}: {:?}",
            &hips[..5]
        );
    }
    let hips = assert_falls_well(stage(&sheet, model, models, blast), &format!("{model} in a blast"));
    assert!(hips[269].x > hips[0].x + 2.0, "{model}: {}", hips[269]);
    for (name, scene, z) in [
        ("down stairs", stairs(0.0), -0.6),
        ("up stairs", stairs(0.0), 1.0),
        ("down a slope", slope(0.0), -1.0),
        ("standing", sheet, 0.0),
    ] {
        assert_falls_well(stage(&scene, model, models, &running(z)), &format!("{model} {name}"));
    }
}

#[test]
fn the_dead_keep_their_speed_stay_whole_and_above_the_floor_and_come_to_rest() {
    let models = dolls();
    ["Hero"].into_iter().chain(names(&models)).for_each(|model| assert_dies_well(model, &models));
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn so_do_real_rigs() {
    let models = real_models();
    names(&models).iter().for_each(|model| assert_dies_well(model, &models));
}

#[test]
fn a_blast_throws_a_body_that_lies_and_a_floor_that_goes_drops_it() {
    let main = "function on_start() world.find('Victim'):kill() wait(2) ACTION end";
    let scene = with_main(
        Scene::yard().block("Shelf", [9.0, 2.0, 0.0], [6.0, 0.2, 6.0]).locator("Character_Victim_0", [9.0, 2.1, 0.0]),
    );
    for action in ["world.explode(vector.create(7.5, 2.2, 0))", "world.find('Shelf'):destroy()"] {
        let script = main.replace("function on_start()", "function on_start() wait(0.1)").replace("ACTION", action);
        let mut theatre = Theatre::new(
            &scene,
            &[("a.xml", b"<character Name='Victim' health='9'/>"), ("Main.lua", script.as_bytes())],
        );
        let victim = theatre.sim.find("Victim").unwrap();
        let [before, after] =
            [2.0, 2.0].map(|seconds| (theatre.run(seconds), role(theatre.show.actor(victim).unwrap(), "hips")).1);
        assert!(
            before.y > 2.1 && before.distance(after) > 1.5 && theatre.complaints.is_empty(),
            "{before} {after} {:?}",
            theatre.complaints
        );
    }
}

#[test]
fn a_clip_that_is_named_for_death_plays_instead() {
    for setting in ["ragdoll='false'", "clip_death='Death'"] {
        let xml = format!("<player {setting}/>");
        let mut theatre = Theatre::new(
            &Scene::yard(),
            &[("a.xml", xml.as_bytes()), ("Player.lua", b"function on_start(self) wait(0.1) self:damage(1000) end")],
        );
        theatre.run(2.0);
        assert!(
            theatre.player().clip() == Some("Death")
                && !theatre.player().is_ragdoll()
                && role(theatre.player(), "head").y < 0.5
        );
    }
}
