//! Hands on ledges and rungs, and a head out of the water, on any humanoid.

use crate::mix::loudness;
use crate::retargeting::{dolls, names, real_models, role};
use crate::*;
use aeolus_sim::{ClimbAction, ClimbState, Hand, PlayerId};

type Models = Vec<(String, Vec<u8>)>;

/// A block from z = 2 back.
fn walled(height_m: f32) -> Scene {
    Scene::yard().block("Wall", [0.0, height_m / 2.0, 7.0], [20.0, height_m, 10.0])
}

/// The player is dropped into it.
fn lake() -> Scene {
    let bed = Scene::default().block("Bed", [0.0, -8.5, 0.0], [90.0, 1.0, 90.0]);
    bed.block("Piece_Water_0", [0.0, -4.0, 0.0], [90.0, 8.0, 90.0]).locator("Character_Player_0", [0.0, 2.0, 0.0])
}

impl Theatre {
    fn climbing_as(model: &str, scene: &Scene, models: &Models) -> Self {
        let xml = format!("<player model='{model}' climbs='true' weapons='Gun'/>");
        Self::with_models(scene, models, &[("a.xml", xml.as_bytes())])
    }

    fn climb(&self) -> Option<ClimbState> {
        self.frame.object(self.frame.player.id)?.climb
    }

    fn palms(&self) -> [Vec3; 2] {
        [Hand::Left, Hand::Right].map(|hand| self.player().palm(hand).unwrap())
    }

    /// From the edge of a `walled`, nearest first.
    fn gaps_m(&self, height_m: f32) -> [f32; 2] {
        let [left, right] = self.palms().map(|palm| palm.distance(Vec3::new(palm.x, height_m, 2.0)));
        [left.min(right), left.max(right)]
    }

    fn run_and_jump(&mut self) {
        self.input.move_stick = Vec2::Y;
        self.run(0.4);
        self.input.pressed = Buttons::JUMP;
    }
}

fn assert_holds_ledges(model: &str, models: &Models) {
    let mut theatre = Theatre::climbing_as(model, &walled(3.0), models);
    theatre.run_and_jump();
    theatre.run(0.25);
    theatre.input.move_stick = Vec2::ZERO;
    theatre.run(0.8);
    assert!(theatre.gaps_m(3.0)[1] < 0.02, "{model} hangs: {:?}", theatre.palms());
    let gun = Vec3::from(theatre.player().weapon.as_ref().unwrap().1.translation);
    assert!(gun.z < role(theatre.player(), "right_upper_arm").z - 0.08, "{model} has it on its back: {gun}");

    // Hand over hand: one is always at rest on the ledge.
    theatre.input.move_stick = Vec2::X;
    let start = theatre.palms();
    for _ in 0..90 {
        let before = theatre.palms();
        theatre.tick();
        let slid_m = before[0].distance(theatre.palms()[0]).min(before[1].distance(theatre.palms()[1]));
        assert!(theatre.gaps_m(3.0)[1] < 0.05 && slid_m < 0.005, "{model} shimmies: {before:?} {:?}", theatre.palms());
    }
    assert!((0..2).all(|side| start[side].distance(theatre.palms()[side]) > 1.6), "{model}");

    let mut mantling = Theatre::climbing_as(model, &walled(1.7), models);
    mantling.run_and_jump();
    mantling.run(0.15);
    (theatre.input.move_stick, theatre.input.pressed) = (Vec2::ZERO, Buttons::JUMP);
    theatre.run(0.1);
    for (mut theatre, height_m) in [(theatre, 3.0), (mantling, 1.7)] {
        assert_eq!(theatre.climb().map(|it| it.action), Some(ClimbAction::Mantling), "{model}");
        while theatre.frame.player.position.y < height_m - 0.6 {
            assert!(theatre.gaps_m(height_m)[1] < 0.05, "{model} mantles {height_m}: {:?}", theatre.palms());
            theatre.tick();
        }
    }
}

fn assert_holds_rungs(model: &str, models: &Models) {
    let scene = walled(8.0).locator("Piece_Ladder_0", [0.0, 0.0, 2.0]).turned(180.0).with(json!({"height": 8}));
    let mut theatre = Theatre::climbing_as(model, &scene, models);
    theatre.input.move_stick = Vec2::Y;
    theatre.run(1.0);
    for tick in 0..130 {
        theatre.input.move_stick.y = if tick < 80 { 1.0 } else { -1.0 };
        theatre.tick();
        let gaps_m = theatre.palms().map(|it| it.distance(Vec3::new(it.x, (it.y / 0.3).round() * 0.3, 1.92)));
        assert!(gaps_m[0].min(gaps_m[1]) < 0.05, "{model}, tick {tick}: {:?}", theatre.palms());
        assert!(theatre.palms().iter().all(|palm| palm.x.abs() < 0.28) && role(theatre.player(), "hips").z < 1.9);
    }
}

fn assert_floats(model: &str, models: &Models) {
    let mut theatre = Theatre::climbing_as(model, &lake(), models);
    theatre.run(3.0);
    for (stick, clip) in [(0.0, "Tread"), (1.0, "Swim")] {
        theatre.input.move_stick.y = stick;
        theatre.run(1.0);
        let [shoulder, hips] = ["left_upper_arm", "hips"].map(|it| role(theatre.player(), it));
        assert!(shoulder.y.abs() < 0.2 && hips.y < 0.0, "{model}, {clip}: {shoulder} {hips}");
    }
}

#[test]
fn hands_are_on_the_ledge_and_the_rung_whatever_the_build() {
    for model in ["Hero", "Doll1", "Doll2", "Doll3"] {
        assert_holds_ledges(model, &dolls());
        assert_holds_rungs(model, &dolls());
        assert_floats(model, &dolls());
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn real_rigs_climb_and_swim() {
    let models = real_models();
    for model in names(&models) {
        assert_holds_ledges(model, &models);
        assert_holds_rungs(model, &models);
        assert_floats(model, &models);
    }
}

#[test]
fn water_splashes_and_is_seen_through_from_within() {
    let mut theatre = Theatre::new(&lake(), &[]);
    let (falling, splash) = (loudness(&theatre.run(0.3)), loudness(&theatre.run(0.5)));
    assert!(splash[0] > 0.01 && splash[0] > 10.0 * falling[0], "{falling:?} {splash:?}");
    assert!(theatre.show.emitters().count() > 0);
    let fog_per_m = |theatre: &Theatre| theatre.show.view(PlayerId::FIRST).unwrap().air().fog_per_m;
    theatre.run(3.0);
    assert!(fog_per_m(&theatre) < 0.02 && theatre.player().clip() == Some("TreadWater"));
    theatre.input.move_stick.y = 1.0;
    assert!(loudness(&theatre.run(1.5))[0] > 0.002 && theatre.player().clip() == Some("Swim"));
    theatre.input.held = Buttons::CROUCH;
    for _ in 0..180 {
        theatre.tick();
        assert_eq!(fog_per_m(&theatre) > 0.05, theatre.frame.camera.take.shot.position.y <= 0.0);
        assert_eq!(theatre.show.obstacles().count(), 0);
    }
    assert!(fog_per_m(&theatre) > 0.05 && theatre.complaints.is_empty(), "{:?}", theatre.complaints);
}
