//! Locking on, and the camera that frames two fighters.

use crate::arena::{Arena, round};
use crate::*;
use aeolus_sim::{Auditor, Breaches, Buttons};
use glam::Vec2;
use serde_json::json;

fn locked(scene: &Scene, script: &str) -> Arena {
    let mut arena = Arena::with(scene, "<player weapons='Sword'/>", &[("resources/Dummy.lua", script)], 0);
    arena.tap(Buttons::LOCK_ON);
    arena
}

fn dummies(places: &[[f32; 3]]) -> Scene {
    places
        .iter()
        .enumerate()
        .fold(Scene::yard(), |it, (index, &place)| it.locator(&format!("Character_Dummy_{index}"), place))
}

#[test]
fn it_takes_a_target_within_20_m_and_lets_go_at_24_or_after_3_s_hidden() {
    assert_eq!(locked(&dummies(&[[0.0, 0.0, 20.5]]), "").target(), None);
    let mut arena = locked(&dummies(&[[0.0, 0.0, 19.5]]), "");
    arena.input.move_stick = Vec2::NEG_Y;
    while arena.target().is_some() {
        arena.tick();
    }
    assert!((arena.feet().z + 4.55).abs() < 0.1, "{}", arena.feet());

    let scene = dummies(&[[0.0, 0.0, 9.0]]).block("Wall", [9.0, 2.0, 6.0], [9.0, 4.0, 0.2]);
    let mut arena = locked(&scene, "function on_start(self) wait(0.5) self.position = vector.create(9, 0, 7) end");
    let ticks = (0..400).take_while(|_| (arena.tick(), arena.target()).1.is_some()).count();
    assert!((204..208).contains(&ticks), "{ticks}");
}

#[test]
fn a_flick_of_the_stick_or_the_mouse_changes_the_target_once_and_a_press_lets_go() {
    let mut arena = locked(&dummies(&[round(40.0, 6.0), round(0.0, 6.0), round(-30.0, 6.0), round(-70.0, 6.0)]), "");
    let mut targets = vec![arena.target()];
    for (stick, mouse) in [(1.0, 0.0), (0.0, 30.0), (1.0, 0.0), (-1.0, 0.0), (0.0, -1.0)] {
        (arena.input.look_stick.x, arena.input.mouse.x) = (stick, mouse);
        arena.wait(20);
        arena.input = Input::default();
        arena.wait(5);
        targets.push(arena.target());
    }
    assert_eq!(targets, [1, 2, 3, 3, 2, 2].map(|index| Some(format!("Character_Dummy_{index}"))));
    arena.tap(Buttons::LOCK_ON);
    assert_eq!(arena.target(), None);
}

/// Returns the shares of frames in which both are on the screen, and in which they are apart on it.
fn watch(arena: &mut Arena, auditor: &mut Auditor, ticks: u16) -> [f32; 2] {
    let mut counts = [0_u16; 2];
    for _ in 0..ticks {
        arena.tick();
        let frame = arena.frame();
        arena.sim.query(|world| auditor.observe(world, &frame.camera.take, 1.0 / 60.0));
        let Some((_, middle)) = frame.player.target else { continue };
        let [own, other] =
            [frame.player.position + Vec3::Y * 1.1, middle].map(|it| frame.camera.take.shot.project(it, 16.0 / 9.0));
        let Some((own, other)) = own.zip(other).filter(|(a, b)| a.abs().max(b.abs()).max_element() < 0.95) else {
            continue;
        };
        counts[0] += 1;
        counts[1] += u16::from((own.x - other.x).abs() > 0.1);
    }
    counts.map(|count| f32::from(count) / f32::from(ticks))
}

#[test]
fn the_stick_circles_at_a_steady_distance_with_both_in_view_and_side_by_side() {
    let walls = [[3.5, 0.0], [-3.5, 0.0], [0.0, 5.5], [0.0, -1.5]]
        .map(|[x, z]: [f32; 2]| ([x, 1.5, z], if x == 0.0 { [7.0, 3.0, 0.2] } else { [0.2, 3.0, 12.0] }));
    let room =
        dummies(&[[0.0, 0.0, 2.0]]).blocks("Walls", [0.0; 3], &walls).block("Roof", [0.0, 3.0, 2.0], [8.0, 0.2, 8.0]);
    let giant = |distance_m| dummies(&[[0.0, 0.0, distance_m]]).with(json!({"height": 9, "width": 3}));
    let open = [1.0, 2.5, 6.0, 15.0].map(|distance_m| dummies(&[[0.0, 0.0, distance_m]]));
    for (index, scene) in open.into_iter().chain([room, giant(2.5), giant(9.0)]).enumerate() {
        let (mut arena, mut auditor) = (locked(&scene, ""), Auditor::default());
        let distance_m = |arena: &Arena| arena.feet().distance(arena.place("Dummy"));
        let start_m = distance_m(&arena);
        watch(&mut arena, &mut auditor, 40);
        for side in [1.0, -1.0] {
            arena.input.move_stick.x = side;
            let shares = watch(&mut arena, &mut auditor, 400);
            assert!(
                shares.iter().all(|&it| it >= 0.95) && (distance_m(&arena) - start_m).abs() < 0.05,
                "{index}: {shares:?} {}",
                distance_m(&arena)
            );
        }
        assert_eq!(auditor.breaches(), Breaches::default(), "{index}");
    }
}

#[test]
fn a_death_lets_go_on_its_tick_and_the_camera_eases() {
    for victim in ["self", "world.player"] {
        let script = format!("function on_start(self) wait(2) {victim}:damage(1e6) end");
        let (mut arena, mut auditor) = (locked(&dummies(&[[2.0, 0.0, 3.0]]), &script), Auditor::default());
        while arena.count("death", "") == 0 {
            assert!(arena.target().is_some());
            watch(&mut arena, &mut auditor, 1);
        }
        assert_eq!(arena.target(), None);
        let mut before = arena.frame().camera.take.shot;
        for _ in 0..90 {
            watch(&mut arena, &mut auditor, 1);
            let now = arena.frame().camera.take.shot;
            assert!(now.position.distance(before.position) < 0.1 && now.forward.distance(before.forward) < 0.02);
            before = now;
        }
        assert_eq!(auditor.breaches(), Breaches::default());
    }
}
