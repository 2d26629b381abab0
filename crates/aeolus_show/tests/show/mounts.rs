//! What hangs from a bone is drawn on it.

use crate::*;
use aeolus_sim::Change;

const HAT: &[u8] = b"<player><part Name='Hat' model='Box' bone='hand.L' bone_offset='0, 0.1, 0'/></player>";

impl Theatre {
    fn drawn_at(&self, name: &str) -> Option<Vec3> {
        let id = self.sim.find(name)?;
        self.show.mounted().find(|&(own, ..)| own == id).map(|(.., pose)| pose.position)
    }

    fn hand(&self) -> glam::Affine3A {
        let rig = self.player().stand_in.as_ref().unwrap().objects()[0].rig.clone().unwrap();
        self.player().joints[rig.joint("hand.L").unwrap()]
    }
}

fn little_box() -> String {
    Scene::default().block("Box", [0.0; 3], [0.2; 3]).gltf()
}

#[test]
fn what_xml_an_editor_or_a_script_hangs_from_a_hand_swings_with_it() {
    let script = "function on_start() world.spawn('Box', vector.create(5, 0, 0)):hang_from(world.player, 'hand.L') end";
    let scene = Scene::yard().locator("Particle_Fire_0", [3.0, 0.0, 0.0]).with(json!({"bone": "hand.L"}));
    let model = little_box();
    let files = [("Box.gltf", model.as_bytes()), ("hat.xml", HAT), ("Main.lua", script.as_bytes())];
    let mut theatre = Theatre::new(&with_main(scene.under("Character_Player_0")), &files);
    theatre.input.move_stick = Vec2::Y;
    theatre.run(0.5);
    let mut ahead_m = Vec::new();
    for _ in 0..60 {
        theatre.tick();
        let hand = theatre.hand();
        for (name, offset) in [("Hat", Vec3::Y * 0.1), ("Particle_Fire_0", Vec3::ZERO), ("Box", Vec3::ZERO)] {
            let drawn = theatre.drawn_at(name).unwrap();
            assert!(drawn.distance(hand.transform_point3(offset)) < 2e-3, "{name} at {drawn}, and the hand {hand}");
        }
        ahead_m.push(hand.translation.z - theatre.frame.player.position.z);
    }
    let swing_m = ahead_m.iter().copied().fold(f32::MIN, f32::max) - ahead_m.iter().copied().fold(f32::MAX, f32::min);
    assert!(swing_m > 0.2 && theatre.complaints.is_empty(), "{swing_m} {:?}", theatre.complaints);
}

#[test]
fn a_hat_falls_with_its_wearer_and_goes_when_the_body_does() {
    let xml = b"<character Name='Guard' script='none'><part Name='Hat' model='Box' bone='head'/></character>";
    let (model, script) = (little_box(), b"function on_start() wait(0.1) world.find('Guard'):kill() end");
    let scene = with_main(Scene::yard().locator("Character_Guard_0", [0.0, 0.0, 5.0]));
    let mut theatre = Theatre::new(&scene, &[("Box.gltf", model.as_bytes()), ("a.xml", xml), ("Main.lua", script)]);
    let hat = theatre.sim.find("Hat").unwrap();
    let height_m = |theatre: &Theatre| theatre.show.mounted().find(|it| it.0 == hat).map(|it| it.2.position.y);
    let is_removed = |theatre: &mut Theatre| {
        theatre.show.take_changes().iter().any(|it| matches!(it, Change::Removed(id) if *id == hat))
    };
    theatre.tick();
    assert!(height_m(&theatre).unwrap() > 1.4);
    theatre.run(3.0);
    assert!(height_m(&theatre).unwrap() < 0.6 && !is_removed(&mut theatre));
    theatre.run(4.0);
    assert!(height_m(&theatre).is_none() && is_removed(&mut theatre));
}
