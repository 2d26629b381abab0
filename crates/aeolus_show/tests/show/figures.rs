//! Animated characters.

use crate::*;

const FIGURE: &[u8] = include_bytes!("../../../aeolus_level/tests/exports/Figure.fbx");
const FIGURE_RUN: &[u8] = include_bytes!("../../../aeolus_level/tests/exports/Figure@Run.fbx");
const AS_FIGURE: &[u8] = b"<character Name='Player'><model>Figure</model></character>";

fn field() -> Scene {
    Scene::default().block("Floor", [0.0, -0.5, 0.0], [900.0, 1.0, 900.0]).locator("Character_Player_0", [0.0; 3])
}

fn mannequin(scene: &Scene) -> Theatre {
    let names = ["AnimationLibrary_Godot_Standard.gltf", "AnimationLibrary_Godot_Standard.bin"];
    let [gltf, bin] = names.map(|name| std::fs::read(aeolus_testing::fixture("rigged").join(name)).unwrap());
    let line = b"<character Name='Player'><model>AnimationLibrary_Godot_Standard</model></character>";
    Theatre::new(scene, &[(names[0], &gltf), (names[1], &bin), ("player.xml", line)])
}

impl Theatre {
    fn joint(&self, name: &str) -> Vec3 {
        self.player().joints[self.player().rig().unwrap().joint(name).unwrap()].translation.into()
    }

    /// The median speed of a toe while it is on the ground, as a share of the body's.
    fn slip(&mut self, toe: &str) -> f32 {
        self.run(1.5);
        let path: Vec<Vec3> = (0..240).map(|_| (self.tick(), self.joint(toe)).1).collect();
        let ground = path.iter().map(|at| at.y).fold(f32::MAX, f32::min);
        // The real rig's own sprint dips 4 cm under the floor.
        assert!((-0.05..0.13).contains(&ground), "{toe} comes down at {ground}");
        let planted = path.windows(2).filter(|pair| pair[0].y.max(pair[1].y) < ground + 0.015);
        let mut speeds: Vec<f32> = planted.map(|pair| (pair[1] - pair[0]).with_y(0.0).length() * 60.0).collect();
        speeds.sort_by(f32::total_cmp);
        speeds[speeds.len() / 2] / self.frame.player.velocity.length()
    }

    /// The clips that the player goes through.
    fn clips(&mut self, seconds: f32) -> Vec<String> {
        let mut clips: Vec<_> = (0..(seconds * 60.0) as u32)
            .map(|_| (self.tick(), self.player().clip().unwrap_or("").to_owned()).1)
            .collect();
        clips.dedup();
        clips
    }
}

fn assert_planted(mut start: impl FnMut() -> Theatre, toe: &str) {
    let none = Buttons::empty();
    let gaits = [
        (Vec2::Y * 0.25, none),
        (Vec2::Y * 0.6, none),
        (Vec2::Y, none),
        (Vec2::Y, Buttons::SPRINT),
        (Vec2::Y, Buttons::CROUCH),
    ];
    for (stick, held) in
        gaits.into_iter().chain([Vec2::X, Vec2::NEG_Y, Vec2::splat(0.7)].map(|stick| (stick, Buttons::AIM)))
    {
        let mut theatre = start();
        (theatre.input.move_stick, theatre.input.held) = (stick, held);
        let slip = theatre.slip(toe);
        println!("{stick} {held:?} {:?}: {slip:.3}", theatre.player().clip());
        assert!(slip < 0.1 && theatre.complaints.is_empty(), "{stick} {held:?}: {slip} {:?}", theatre.complaints);
    }
}

fn assert_aims(mut theatre: Theatre) {
    theatre.input.held = Buttons::AIM;
    for (stick, look) in [(Vec2::ZERO, 0.0), (Vec2::X, 0.5), (Vec2::NEG_Y, -1.0)] {
        (theatre.input.move_stick, theatre.input.look_stick.y) = (stick, look);
        theatre.run(0.6);
        let ((_, weapon), point) = (theatre.player().weapon.clone().unwrap(), theatre.frame.reticle.unwrap().point);
        let chest = theatre.frame.player.position + Vec3::Y * 1.4;
        let error = Vec3::from(weapon.z_axis).angle_between(point - chest).to_degrees();
        assert!(error < 8.0 && theatre.player().muzzle().unwrap().distance(chest) < 1.2, "{stick} {look}: {error}");
    }
}

#[test]
fn the_heros_feet_stay_planted_at_any_pace_and_in_any_direction() {
    assert_planted(|| Theatre::new(&field(), &[]), "toe.L");
}

#[test]
fn the_hero_points_the_weapon_at_the_reticle_over_walking_legs() {
    assert_aims(Theatre::new(&field(), &[]));
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_real_rig_is_the_player_with_one_line() {
    // In its own crouching clip the left foot drifts from 0 to 1 m/s, which no rate can mend.
    assert_planted(|| mannequin(&field()), "DEF-toe.R");
    assert_aims(mannequin(&field()));
    let mut theatre = mannequin(&field());
    assert_eq!(theatre.clips(0.5), ["Idle_Loop"]);
    theatre.input.pressed = Buttons::JUMP;
    assert_eq!(theatre.clips(2.5), ["Jump_Start", "Jump_Loop", "Jump_Land", "Idle_Loop"]);
}

#[test]
fn each_state_has_its_clip_and_no_change_is_a_jerk() {
    let script = "function on_press(self, action) if action == 'use' then world.player:damage(1000) end end";
    let mut theatre = Theatre::scripted(field().block("Wall", [0.0, 0.5, 1.5], [4.0, 1.0, 0.4]), script);
    let steps: [(Buttons, &[&str]); 4] = [
        (Buttons::JUMP, &["Jump", "Fall", "Land", "Idle"]),
        (Buttons::COVER, &["Cover_Low"]),
        (Buttons::JUMP, &["Vault", "Idle"]),
        (Buttons::USE, &["Idle"]),
    ];
    for (button, wanted) in steps {
        theatre.input.pressed = button;
        let (mut clips, mut head) = (Vec::new(), None::<Vec3>);
        for _ in 0..120 {
            clips.extend(theatre.clips(1.01 / 60.0));
            let now = theatre.joint("head") - theatre.frame.player.position;
            assert!(head.replace(now).is_none_or(|before| before.distance(now) < 0.2), "{clips:?}");
        }
        clips.dedup();
        clips.retain(|clip| wanted.contains(&&**clip));
        assert_eq!(clips[clips.len().saturating_sub(wanted.len())..], *wanted);
    }
    assert!(theatre.joint("head").y < 0.5);
}

#[test]
fn an_fbx_takes_clips_from_other_files_and_falls_back_on_the_nearest() {
    let running = |files: Files| {
        let mut theatre = Theatre::new(&field(), &[&[("Figure.fbx", FIGURE)], files].concat());
        theatre.input.move_stick = Vec2::Y;
        let slip = theatre.slip("toe.L");
        assert!(
            slip < 0.1 && theatre.complaints.is_empty() && theatre.joint("head").y > 1.3,
            "{slip} {:?}",
            theatre.complaints
        );
        theatre.player().clip().unwrap().to_owned()
    };
    assert_eq!(running(&[("a.xml", b"<player model='Figure' bone_roles='none'/>")]), "Walk");
    assert_eq!(running(&[("a.xml", AS_FIGURE), ("Figure@Run.fbx", FIGURE_RUN)]), "Run");
    let named = b"<character Name='Player' model='Figure' clips='moves/Scarper.fbx' clip_run='scarper'/>";
    assert_eq!(running(&[("a.xml", named), ("moves/Scarper.fbx", FIGURE_RUN)]), "Scarper");
}

#[test]
fn a_script_plays_a_clip_and_one_that_is_missing_is_a_warning() {
    let script = "function on_start() wait(0.2) world.player:play('wave') world.player:play('Wavve') end";
    let mut theatre = Theatre::scripted(field(), script);
    assert_eq!(theatre.clips(5.0), ["Idle", "Wave", "Idle"]);
    theatre.assert_complains_of(&["warning", "Main.lua:1", "did you mean `Wave`"]);

    let xml = b"<character Name='Player' model='Figure' clips='Torn, Gone' clip_walk='Wlak' weapon_bone='hnad.R'/>";
    let mut theatre =
        Theatre::new(&field(), &[("Figure.fbx", FIGURE), ("Torn.fbx", &FIGURE_RUN[..9000]), ("a.xml", xml)]);
    assert_eq!(theatre.clips(0.5), ["Idle"]);
    for words in [
        ["a.xml:1", "did you mean `Walk`"],
        ["a.xml:1", "did you mean `hand.R`"],
        ["a.xml:1", "`Gone`"],
        ["warning", "Torn.fbx"],
    ] {
        theatre.assert_complains_of(&words);
    }
}

#[test]
fn a_mesh_with_no_skeleton_bobs_and_topples() {
    let block = Scene::default().block("Body", [0.0, 0.9, 0.0], [0.6, 1.8, 0.4]).gltf();
    let script = b"function on_start() wait(2) world.player:damage(1000) end";
    let mut theatre = Theatre::new(&with_main(field()), &[("Player.gltf", block.as_bytes()), ("Main.lua", script)]);
    theatre.input.move_stick = Vec2::Y;
    let heights: Vec<f32> = (0..100).map(|_| (theatre.tick(), theatre.player().sway.translation.y).1).collect();
    assert!(
        heights[50..].iter().any(|&y| y > 0.03)
            && heights[50..].iter().any(|&y| y < 0.015)
            && theatre.player().stand_in.is_none()
    );
    theatre.run(1.5);
    assert!(theatre.player().sway.transform_point3(Vec3::Y * 1.8).y < 0.4);
}

#[test]
fn the_dead_lie_a_while_after_the_game_has_let_them_go() {
    let script = "function on_start() wait(0.1) world.find('Guard'):damage(1000) end";
    let mut theatre = Theatre::scripted(field().locator("Character_Guard_0", [0.0, 0.0, 50.0]), script);
    let guard = theatre.sim.find("Guard").unwrap();
    theatre.run(3.0);
    assert!(theatre.sim.find("Guard").is_none() && theatre.show.actor(guard).unwrap().is_ragdoll());
    theatre.run(4.0);
    assert!(theatre.show.actor(guard).is_none());
}
