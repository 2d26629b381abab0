//! What thins because it is in the way.

use crate::*;
use aeolus_show::Opening;

/// The names of what is wholly open after a moment. The camera is 4 m behind the player, at -Z.
fn opened(theatre: &mut Theatre) -> Vec<(String, Opening)> {
    theatre.run(1.0);
    let open = theatre.show.obstacles().filter(|&(.., share)| share == 1.0);
    open.map(|(obstacle, opening, _)| (theatre.sim.name(obstacle.object), opening)).collect()
}

fn named(name: &str, opening: Opening) -> Vec<(String, Opening)> {
    vec![(name.to_owned(), opening)]
}

fn from_fixed_camera(scene: Scene) -> Theatre {
    let camera = json!({"rig": "fixed", "collide": false});
    Theatre::new(&scene.locator("Camera_MainCamera_0", [0.0, 1.7, -6.0]).with(camera), &[])
}

#[test]
fn foliage_poles_and_characters_before_the_player_thin_and_those_beside_or_beyond_do_not() {
    let bush = |scene: Scene, name, at| scene.block(name, at, [1.5, 2.5, 1.0]).with(json!({"collide": false}));
    let scene = bush(
        bush(bush(Scene::yard(), "Bush", [0.0, 1.25, -2.0]), "Beside", [4.0, 1.25, -2.0]),
        "Beyond",
        [0.0, 1.25, 2.0],
    );
    assert_eq!(opened(&mut Theatre::new(&scene, &[])), named("Bush", Opening::Wide));
    let pole = Scene::yard().block("Pole", [0.1, 2.0, -3.0], [0.06, 4.0, 0.06]);
    assert_eq!(opened(&mut from_fixed_camera(pole)), named("Pole", Opening::Wide));
    let crowd = Scene::yard().locator("Character_Near_0", [0.0, 0.0, -2.0]).locator("Character_Far_0", [0.0, 0.0, 2.0]);
    assert_eq!(opened(&mut from_fixed_camera(crowd)), named("Character_Near_0", Opening::Wide));
}

#[test]
fn a_wall_opens_only_when_it_hides_the_player() {
    let wall = |height_m: f32| Scene::yard().block("Wall", [0.0, height_m / 2.0, -1.5], [9.0, height_m, 0.5]);
    assert_eq!(opened(&mut from_fixed_camera(wall(3.0))), named("Wall", Opening::Narrow));
    assert_eq!(opened(&mut from_fixed_camera(wall(1.0))), []);
    // Its collision is another mesh, as in levels that were made for other engines.
    let drawn = Scene::yard().block("Wall", [0.7, 2.0, 0.0], [0.5, 4.0, 20.0]).with(json!({"collide": false}));
    let mut beside = Theatre::new(&drawn.block("Level-colonly", [0.7, 2.0, 0.0], [0.5, 4.0, 20.0]), &[]);
    assert_eq!(opened(&mut beside), []);
}

#[test]
fn a_cloud_that_the_player_is_in_clears_all_round() {
    let cloud = Scene::yard().block("Cloud", [0.0, 2.0, 0.0], [14.0; 3]).with(json!({"collide": false}));
    assert_eq!(opened(&mut Theatre::new(&cloud, &[])), named("Cloud", Opening::AllRound));
}

#[test]
fn what_is_passed_thins_and_comes_back_smoothly() {
    let scene = Scene::yard().block("Bush", [0.0, 1.5, 4.0], [3.0, 3.0, 0.3]).with(json!({"collide": false}));
    let mut theatre = Theatre::new(&scene, &[]);
    theatre.input.move_stick = Vec2::Y;
    let share = |theatre: &Theatre| theatre.show.obstacles().map(|(.., share)| share).fold(0.0, f32::max);
    let shares: Vec<f32> = (0..210).map(|_| (theatre.tick(), share(&theatre)).1).collect();
    assert!(shares.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.12));
    assert!(shares[20] == 0.0 && shares[75..90].iter().all(|&it| it == 1.0) && shares[209] == 0.0, "{shares:?}");
}

#[test]
fn foliage_before_a_target_thins() {
    let scene = Scene::yard().block("Dummy", [0.0, 1.5, 4.5], [3.0, 3.0, 0.5]).with(json!({"health": 500}));
    let mut theatre =
        Theatre::new(&scene.block("Bush", [0.0, 1.5, 2.5], [4.0, 3.0, 0.3]).with(json!({"collide": false})), &[]);
    assert_eq!(opened(&mut theatre), []);
    theatre.input.held = Buttons::AIM;
    assert_eq!(opened(&mut theatre), named("Bush", Opening::Wide));
}
