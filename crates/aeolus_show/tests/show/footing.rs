//! Feet on stairs, slopes and decks, and feet that do not skate.

use crate::retargeting::{dolls, names, real_models, role};
use crate::*;
use aeolus_core::{Filter, Flags};
use glam::Quat;

const SIDES: [&str; 2] = ["left", "right"];

/// They rise along +Z, and the player stands on an edge half-way up.
pub fn stairs(degrees: f32) -> Scene {
    let step = |index: i8| ([0.0, 0.17 * f32::from(index) - 0.5, 0.3 * f32::from(index) + 0.15], [30.0, 1.0, 0.3]);
    let scene = Scene::default().blocks("Stairs", [0.0; 3], &(-40..40).map(step).collect::<Vec<_>>());
    scene.locator("Character_Player_0", [0.0, 0.05, 0.0]).turned(degrees)
}

pub fn slope(degrees: f32) -> Scene {
    let ramp = Scene::default().mesh("Ramp", [0.0; 3], &[[-90.0, 0.0, -90.0], [0.0, 0.0, 90.0], [90.0, 0.0, -90.0]]);
    ramp.rotated(Quat::from_rotation_x(-30.0_f32.to_radians()).to_array())
        .locator("Character_Player_0", [0.0, 0.1, 0.0])
        .turned(degrees)
}

pub fn deck(to: [f32; 3]) -> Scene {
    let deck = Scene::default()
        .block("Deck", [0.0, -0.5, 0.0], [60.0, 1.0, 60.0])
        .keyed("Go", &[(0.0, [0.0, -0.5, 0.0]), (20.0, to)]);
    deck.locator("Character_Player_0", [0.0; 3])
}

impl Theatre {
    /// The height of a point over the floor, square to that.
    pub fn clearance_m(&self, point: Vec3) -> f32 {
        let hit = self
            .sim
            .query_scenery(|it| it.cast_ray(point + Vec3::Y * 0.45, Vec3::NEG_Y, 9.0, Filter::new(Flags::SOLID)))
            .unwrap();
        (point - hit.point).dot(hit.normal)
    }

    /// Each foot's heel and ball, from the deck if there is one. They are where the floor is when the model stands.
    fn soles(&self) -> [[Vec3; 2]; 2] {
        let (actor, rig) = (self.player(), self.player().rig().unwrap());
        let deck =
            self.sim.find("Deck").and_then(|it| self.sim.pose(it)).map_or(Vec3::ZERO, |it| it.position + Vec3::Y * 0.5);
        let roles = rig.humanoid.as_ref().unwrap();
        let standing =
            |joint| rig.lineage(joint).fold(glam::Affine3A::IDENTITY, |below, it| roles.standing[it].matrix() * below);
        let floor_y = roles.sole_y.filter(|y| y.abs() > 0.05).unwrap_or(0.0);
        [0, 1].map(|side| {
            let (foot, at) = (roles.legs[side].end, |joint| Vec3::from(standing(joint).translation));
            let heel = at(foot) - Vec3::Z * 0.08 * at(roles.legs[side].upper).distance(at(foot));
            let moved = actor.joints[foot] * standing(foot).inverse();
            [heel, at(roles.toes[side].unwrap())].map(|it| moved.transform_point3(it.with_y(floor_y)) - deck)
        })
    }

    /// The furthest that a foot goes in one time on a level floor, and how many such times there are.
    fn slide_m(&mut self, seconds: f32, mut steer: impl FnMut(&mut Input, f32)) -> (f32, usize) {
        let path: Vec<_> = (0..(seconds * 60.0) as u16)
            .map(|tick| (steer(&mut self.input, f32::from(tick) / 60.0), self.tick(), self.soles()).2)
            .collect();
        let (mut worst_m, mut contacts) = (0.0_f32, 0);
        for side in 0..2 {
            let moves = path.windows(2).map(|pair| {
                let lowest =
                    pair[0][side].into_iter().zip(pair[1][side]).min_by(|a, b| a.1.y.total_cmp(&b.1.y)).unwrap();
                (lowest.0.y.max(lowest.1.y) < 0.004).then(|| (lowest.1 - lowest.0).with_y(0.0))
            });
            for contact in moves.collect::<Vec<_>>().split(Option::is_none).filter(|it| !it.is_empty()) {
                (worst_m, contacts) = (worst_m.max(contact.iter().flatten().sum::<Vec3>().length()), contacts + 1);
            }
        }
        (worst_m, contacts)
    }

    fn knees_bend_forward(&self) -> bool {
        SIDES.iter().all(|side| {
            let [hip, knee, ankle] =
                ["upper_leg", "lower_leg", "foot"].map(|it| role(self.player(), &format!("{side}_{it}")));
            let across = role(self.player(), "left_upper_leg") - role(self.player(), "right_upper_leg");
            (knee - hip).normalize().cross((ankle - knee).normalize()).dot(across.normalize()) > -0.02
        })
    }
}

fn assert_stands(model: &str, models: &Vec<(String, Vec<u8>)>) {
    let turned = [0.0, 50.0, 90.0, 180.0]
        .into_iter()
        .flat_map(|it| [(format!("stairs {it}"), stairs(it)), (format!("slope {it}"), slope(it))]);
    let mut faults = Vec::new();
    for (name, scene) in
        turned.chain([("lift".into(), deck([0.0, 80.0, 0.0])), ("train".into(), deck([600.0, -0.5, 0.0]))])
    {
        let mut theatre = Theatre::playing_as(model, &scene, models, "");
        theatre.run(1.5);
        let deck =
            theatre.sim.find("Deck").map_or(Vec3::ZERO, |it| theatre.sim.pose(it).unwrap().position + Vec3::Y * 0.5);
        let gaps_m =
            theatre.soles().map(|[heel, ball]| [heel.lerp(ball, 0.35), ball].map(|it| theatre.clearance_m(it + deck)));
        // Toes may hang over a stair's edge.
        let is_down = |[middle, ball]: &[f32; 2]| {
            middle.min(*ball).abs() < 0.02 && (name.starts_with("stairs") || middle.max(*ball) < 0.03)
        };
        faults.extend((!gaps_m.iter().all(is_down) || !theatre.knees_bend_forward()).then_some((name, gaps_m)));
    }
    assert!(faults.is_empty(), "{model}: {faults:?}");
}

fn assert_does_not_skate(model: &str, models: &Vec<(String, Vec<u8>)>) {
    type Steering = fn(&mut Input, f32);
    let ways: [(&str, Steering); 6] = [
        ("walking", |input, _| input.move_stick.y = 0.35),
        ("running", |input, _| input.move_stick.y = 1.0),
        ("starting and stopping", |input, time_s| input.move_stick.y = f32::from(time_s % 1.9 < 1.0)),
        ("turning on the spot", |input, _| (input.held, input.look_stick.x) = (Buttons::AIM, 0.7)),
        ("strafing", |input, _| (input.held, input.move_stick.x) = (Buttons::AIM, 1.0)),
        ("sneaking", |input, _| (input.held, input.move_stick.y) = (Buttons::CROUCH, 0.6)),
    ];
    let on_train = [("on a train", deck([500.0, 30.0, 0.0]), ways[2].1)];
    let slide = |(name, scene, steer): (&'static str, Scene, Steering)| {
        let mut theatre = Theatre::playing_as(model, &scene, models, "");
        theatre.run(0.3);
        (name, theatre.slide_m(4.0, steer))
    };
    let slides: Vec<_> =
        ways.map(|(name, steer)| (name, Scene::yard(), steer)).into_iter().chain(on_train).map(slide).collect();
    assert!(slides.iter().all(|(_, (slide_m, contacts))| *slide_m < 0.02 && *contacts >= 4), "{model}: {slides:?}");
}

#[test]
fn each_sole_is_on_its_floor_on_stairs_slopes_and_decks() {
    ["Hero", "Doll1", "Doll2"].iter().for_each(|model| assert_stands(model, &dolls()));
}

#[test]
fn a_planted_foot_stays_put_whatever_the_length_of_the_legs() {
    ["Hero", "Doll1", "Doll2"].iter().for_each(|model| assert_does_not_skate(model, &dolls()));
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn real_rigs_stand_on_their_floors() {
    let models = real_models();
    names(&models).iter().for_each(|model| assert_stands(model, &models));
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn real_rigs_do_not_skate() {
    let models = real_models();
    names(&models).iter().for_each(|model| assert_does_not_skate(model, &models));
}

#[test]
fn up_and_down_stairs_and_slopes_no_foot_sinks_and_the_hips_do_not_jerk() {
    for (scene, stick) in [stairs(0.0), stairs(180.0), slope(0.0), slope(180.0), slope(90.0)]
        .iter()
        .flat_map(|it| [(it, 0.35), (it, 1.0)])
    {
        let mut theatre = Theatre::new(scene, &[]);
        theatre.input.move_stick.y = stick;
        theatre.run(0.4);
        let mut hips_m = Vec::new();
        for _ in 0..100 {
            theatre.tick();
            let lowest_m = SIDES.map(|side| theatre.clearance_m(role(theatre.player(), &format!("{side}_foot"))));
            assert!(lowest_m.iter().all(|&it| it > 0.0) && theatre.knees_bend_forward(), "{stick} {lowest_m:?}");
            hips_m.push(role(theatre.player(), "hips").y);
        }
        // At a run on stairs, the capsule's own is 0.095.
        assert!(hips_m.windows(3).all(|it| (it[0] - 2.0 * it[1] + it[2]).abs() < 0.045), "{stick} {hips_m:?}");
    }
}

#[test]
fn between_two_ticks_feet_are_on_a_fast_lift_where_that_is_drawn() {
    let mut theatre = Theatre::new(&deck([0.0, 200.0, 0.0]), &[]);
    theatre.run(1.0);
    let height_m = |theatre: &Theatre| role(theatre.player(), "left_foot").y - theatre.frame.player.position.y;
    let usual_m = height_m(&theatre);
    for _ in 0..30 {
        theatre.sim.tick(&Input::default());
        for fraction in [0.1, 0.6] {
            theatre.frame = theatre.sim.frame(fraction, Vec2::ZERO);
            theatre.show.advance(&theatre.sim, &[&theatre.frame], fraction);
            assert!((height_m(&theatre) - usual_m).abs() < 0.005);
        }
    }
}
