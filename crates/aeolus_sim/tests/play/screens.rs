//! A view each, and one picture for players who are together.

use crate::couch::*;
use crate::*;
use aeolus_sim::{Auditor, Buttons, Sim, SimOptions, TICK_S};
use glam::Vec2;

const SHARED: &str = "<screen>shared</screen>";

/// They run apart, stand, and run back.
fn parting() -> String {
    let steps = [(1.0, 1.0), (4.0, 0.0), (5.0, -1.0), (7.9, 0.0)];
    let line =
        |(t, x): (f32, f32), n, side: f32| format!("{{\"t\": {t}, \"player\": {n}, \"move\": [{}, 0]}}\n", x * side);
    steps.into_iter().flat_map(|step| [line(step, 1, 1.0), line(step, 2, -1.0)]).collect()
}

#[test]
fn a_shared_picture_holds_everyone_until_it_splits_and_joins_again_with_no_pop() {
    let pair = || starts(&[(-1.0, 0.0, 0.0, ""), (1.0, 0.0, 0.0, "")]);
    let fixed = pair().locator("Camera_MainCamera_0", [0.0, 6.0, -14.0]);
    let dolly = fixed
        .clone()
        .locator("Rail_MainCamera_0", [-30.0, 6.0, -14.0])
        .locator("Rail_MainCamera_1", [30.0, 6.0, -14.0]);
    for (rig, scene) in [("own", pair()), ("fixed", fixed), ("dolly", dolly)] {
        let trace = together(2, &scene, SHARED, &[], &parting(), 14.0);
        let split = |line: &Value| line["split"].as_f64().unwrap();
        assert_eq!([0.9, 1.5, 4.9, 14.0].map(|t| split(at(&trace, t))), [0.0, 0.0, 1.0, 0.0], "{rig}");
        for pair in trace.windows(2) {
            let (before, line) = (&pair[0], &pair[1]);
            assert!((split(line) - split(before)).abs() < 0.04);
            for n in [1, 2] {
                let (old, own) = (&who(before, n)["camera"], &who(line, n)["camera"]);
                let moved_m = vector(&own["position"]).distance(vector(&old["position"]));
                assert!(moved_m < 0.6 && own["cut"] == false, "{rig}: {moved_m} m at {}", line["t"]);
                assert!(
                    shows(if split(line) == 0.0 { &line["camera"] } else { own }, place(line, n)),
                    "{rig} at {}",
                    line["t"]
                );
            }
        }
    }
}

#[test]
fn a_shared_picture_pushes_nobody_and_splits_for_a_wall_between() {
    let scene = starts(&[(-1.0, 0.0, 0.0, ""), (1.0, 0.0, 0.0, "")]).block("Wall", [3.0, 5.0, 0.0], [0.4, 10.0, 60.0]);
    let input = timed(&[(1.0, r#""move": [1, 0]"#)]);
    let trace = together(2, &scene, SHARED, &[], &input, 6.0);
    assert!(trace.iter().all(|line| place(line, 2).distance(Vec3::X) < 0.05) && feet(at(&trace, 6.0)).x < -15.0);

    let walled = starts(&[(-1.0, 0.0, 0.0, ""), (1.0, 0.0, 0.0, "")]).block("Wall", [0.0, 5.0, 0.0], [0.4, 10.0, 60.0]);
    assert_eq!(at(&together(2, &walled, SHARED, &[], "", 3.0), 3.0)["split"], 1.0);
}

#[test]
fn rivals_never_share_a_picture() {
    let trace = together(2, &starts(&[(-1.0, 0.0, 0.0, "red"), (1.0, 0.0, 0.0, "blue")]), SHARED, &[], "", 3.0);
    assert!(trace.iter().all(|line| line["split"] == 1.0));
}

#[test]
fn each_of_four_views_keeps_the_promises_at_its_own_shape() {
    let aspects = [8.0 / 9.0, 32.0 / 9.0, 16.0 / 9.0, 0.6];
    let pillars =
        (0..36_u8).map(|it| ([f32::from(it % 6) * 4.0 - 10.0, 2.0, f32::from(it / 6) * 4.0 - 10.0], [1.0, 4.0, 1.4]));
    let walls = [-13.0, 13.0].map(|at| [([at, 2.0, 0.0], [1.0, 4.0, 27.0]), ([0.0, 2.0, at], [27.0, 4.0, 1.0])]);
    let hall: Vec<_> = pillars.chain(walls.into_iter().flatten()).collect();
    for (teams, game) in [(["", "", "", ""], ""), (["a", "b", "c", "d"], ""), (["", "", "", ""], SHARED)] {
        let all = [0, 1, 2, 3].map(|n| (n as f32 - 1.5, 0.0, 0.0, teams[n]));
        let scene = starts(&all).blocks("Hall", [0.0; 3], &hall);
        let mut options = SimOptions::default();
        (options.players, options.is_invulnerable) = (4, true);
        let game = format!("<game>{game}</game>");
        let mut sim = Sim::new(PreparedLevel::new(level(&scene, &[("game.xml", &game)])), &options);
        let (mut rng, mut inputs) = (fastrand::Rng::with_seed(7), [Input::default(); 4]);
        let mut auditors = aspects.map(|_| Auditor::default());
        for _ in 0..60 * 60 {
            for (input, aspect) in inputs.iter_mut().zip(aspects) {
                input.aspect = Some(aspect);
                input.pressed = if rng.u32(..90) == 0 { Buttons::JUMP } else { Buttons::empty() };
                if rng.u32(..50) == 0 {
                    let mut stick = || Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0;
                    (input.move_stick, input.look_stick) = (stick().clamp_length_max(1.0), stick() * 0.5);
                }
            }
            sim.tick_all(&inputs);
            for ((view, auditor), aspect) in sim.views().zip(&mut auditors).zip(aspects) {
                auditor.aspect = aspect;
                let take = view.frame(None, 1.0, Vec2::ZERO).camera.take;
                let found = sim.query(|world| auditor.observe(world, &take, TICK_S));
                assert_eq!(
                    found.faults() + found.forced_cuts,
                    0,
                    "{teams:?} {game} {aspect}: {found:?} on {}",
                    sim.ticks()
                );
            }
        }
    }
}

#[test]
fn a_tall_view_has_a_taller_lens_and_a_wide_one_a_lower() {
    let mut options = SimOptions::default();
    options.players = 3;
    let mut sim = Sim::new(PreparedLevel::new(level(&Scene::yard(), &[])), &options);
    let inputs = [8.0 / 9.0, 16.0 / 9.0, 32.0 / 9.0].map(|aspect| {
        let mut input = Input::default();
        input.aspect = Some(aspect);
        input
    });
    (0..60).for_each(|_| sim.tick_all(&inputs));
    let fovs: Vec<f32> = sim.views().map(|it| it.frame(None, 1.0, Vec2::ZERO).camera.take.shot.fov_degrees).collect();
    assert!(fovs[0] > fovs[1] + 5.0 && fovs[1] > fovs[2] + 5.0, "{fovs:?}");
}
