//! What a character controller should do, tried on ours, Rapier's and Avian's. A peer passes a case if any
//! of its set-ups does. Speeds may be off by 2%, and places by a peer's skin.

mod walkers;

use aeolus_character::Command;
use aeolus_core::Pose;
use aeolus_sim::TICK_S;
use glam::{Quat, Vec3, vec3};
use std::collections::BTreeSet;
use walkers::{CONTROLLERS, Motion, Piece, Shape, Start, Walker};

/// What went wrong, if anything.
type Verdict = Result<(), String>;
type Case = fn(Start) -> Verdict;

const CASES: [(&str, Case); 22] = [
    ("runs over flush boxes, never slower", seams),
    ("keeps its speed along a wall", wall),
    ("climbs 0.2 and 0.38 m at 6 m/s", |start| [0.2, 0.38].into_iter().try_for_each(|it| step(start, it, 6.0))),
    ("climbs them at 0.5 m/s", |start| [0.2, 0.38].into_iter().try_for_each(|it| step(start, it, 0.5))),
    ("is blocked by 0.5 m", |start| step(start, 0.5, 6.0)),
    ("stairs, up and down, grounded", stairs),
    ("stands on and climbs slopes to 50 degrees", |start| {
        [5.0, 20.0, 35.0, 49.0].into_iter().try_for_each(|it| gentle_slope(start, it))
    }),
    ("slides down steeper ones, and gains under 5 cm", |start| {
        [55.0, 65.0, 75.0].into_iter().try_for_each(|it| steep_slope(start, it))
    }),
    ("stays grounded over a crest at 10 m/s", crest),
    ("is still in a dead end, with a full jump", dead_ends),
    ("rides a lift", |start| [2.0, -2.0].into_iter().try_for_each(|it| ride(start, Vec3::Y * it, 0.0))),
    ("rides a platform", |start| ride(start, vec3(1.5, 0.0, 0.8), 0.0)),
    ("rides a turntable", |start| ride(start, Vec3::ZERO, 1.0)),
    ("is not dragged by a passing wall", passing_wall),
    ("is pushed by a closing wall", closing_wall),
    ("gets out of a box or crossed slabs", buried),
    ("never passes a triangle at 100 m/s", triangle),
    ("pushes 20 kg, and not 2 t", crates),
    ("is stopped by another character", person),
    ("jumps 0.1 s late or early", forgiving_jumps),
    ("stays crouched under a low ceiling", low_ceiling),
    ("plays the same 5 km out", far_away),
];

/// Avian's move-and-slide has no stepping, snapping, riding or pushing, so it is not tried on cases that start like this.
const LEFT_TO_THE_GAME_BY_AVIAN: [&str; 5] = ["climbs", "stairs", "stays grounded", "rides", "pushes"];

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

/// With corners relative to `pivot`, and turned about it.
fn turned(mins: Vec3, maxs: Vec3, pivot: Vec3, rotation: Quat) -> Piece {
    Piece {
        shape: Shape::Box((maxs - mins) / 2.0),
        pose: Pose::new(pivot + rotation * mins.midpoint(maxs), rotation),
        motion: Motion::Fixed,
    }
}

fn block(mins: Vec3, maxs: Vec3) -> Piece {
    turned(mins, maxs, Vec3::ZERO, Quat::IDENTITY)
}

fn floor() -> Piece {
    block(vec3(-30.0, -1.0, -30.0), vec3(30.0, 0.0, 30.0))
}

/// Rises along +X from x = 1.
fn slope(degrees: f32, length_m: f32) -> Piece {
    turned(vec3(0.0, -1.0, -9.0), vec3(length_m, 0.0, 9.0), Vec3::X, Quat::from_rotation_z(degrees.to_radians()))
}

/// For each tick: the feet, the velocity, and whether it is grounded.
fn walk(walker: &mut dyn Walker, command: Command, seconds: f32) -> Vec<(Vec3, Vec3, bool)> {
    let tick = |tick| {
        let before = walker.feet();
        walker.step(command.jumping(command.jump && tick == 0));
        (walker.feet(), (walker.feet() - before) / TICK_S, walker.is_grounded())
    };
    (0..(seconds / TICK_S).round() as u32).map(tick).collect()
}

fn standing(start: Start, scene: &[Piece], feet: Vec3) -> Box<dyn Walker> {
    let mut walker = start(scene, feet + Vec3::Y * 0.03);
    walk(&mut *walker, Command::default(), 0.5);
    walker
}

fn run_from(start: Start, scene: &[Piece], feet: Vec3, velocity: Vec3, seconds: f32) -> Vec<(Vec3, Vec3, bool)> {
    walk(&mut *standing(start, scene, feet), Command::walk(velocity), seconds)
}

fn always<T>(ticks: &[T], holds: impl Fn(&T) -> bool, fault: &str) -> Verdict {
    let failed = ticks.iter().filter(|tick| !holds(tick)).count();
    require(failed == 0, || format!("{fault} on {failed} of {} ticks", ticks.len()))
}

fn seams(start: Start) -> Verdict {
    let scene: Vec<Piece> =
        (0..22).map(|x| block(vec3(x as f32 - 1.5, -1.0, -0.5), vec3(x as f32 - 0.5, 0.0, 0.5))).collect();
    let mut walker = standing(start, &scene, Vec3::ZERO);
    let ticks: Vec<_> =
        (0..3).flat_map(|lap| walk(&mut *walker, Command::walk(Vec3::X * 5.0).jumping(lap > 0), 1.25)).collect();
    always(&ticks, |tick| tick.1.x > 4.9, "slower")
}

fn wall(start: Start) -> Verdict {
    let scene = [floor(), block(vec3(0.35, 0.0, -20.0), vec3(1.0, 3.0, 20.0))];
    always(
        &run_from(start, &scene, Vec3::ZERO, vec3(2.83, 0.0, 2.83), 4.0),
        |tick| (tick.1.z / 2.83 - 1.0).abs() < 0.02,
        "off",
    )
}

fn step(start: Start, height_m: f32, speed: f32) -> Verdict {
    let ticks = run_from(
        start,
        &[floor(), block(vec3(0.5, 0.0, -9.0), vec3(20.0, height_m, 9.0))],
        Vec3::ZERO,
        Vec3::X * speed,
        2.5 / speed,
    );
    let has_climbed = ticks.last().unwrap().0.y > height_m - 0.03;
    require(has_climbed == (height_m < 0.4), || {
        format!("{} {height_m} m", if has_climbed { "climbs" } else { "stops at" })
    })?;
    always(&ticks, |tick| tick.2, "in the air")
}

fn stairs(start: Start) -> Verdict {
    let stair =
        |index: u8| block(vec3(1.0 + 0.3 * f32::from(index), 0.0, -2.0), vec3(9.0, 0.3 + 0.3 * f32::from(index), 0.4));
    let scene: Vec<Piece> =
        (0..10).map(stair).chain([floor(), block(vec3(-9.0, 0.0, 0.4), vec3(9.0, 9.0, 1.0))]).collect();
    [0.0, 1.0].into_iter().try_for_each(|sideways| {
        [(Vec3::ZERO, 4.0, 3.0), (vec3(4.6, 3.0, 0.0), -4.0, 0.0)].into_iter().try_for_each(|(feet, speed, end_y)| {
            let velocity = vec3(speed, 0.0, sideways);
            let ticks = run_from(start, &scene, feet, velocity, 1.8);
            require((ticks.last().unwrap().0.y - end_y).abs() < 0.03, || "does not get to the end".to_owned())?;
            always(&ticks, |tick| tick.2, "in the air")?;
            always(&ticks, |tick| tick.1.with_y(0.0).length() < 1.02 * velocity.length(), "too fast")
        })
    })
}

fn gentle_slope(start: Start, degrees: f32) -> Verdict {
    let mut walker = standing(start, &[floor(), slope(degrees, 30.0)], Vec3::ZERO);
    walk(&mut *walker, Command::walk(Vec3::X * 3.0), 3.0);
    let stop = walk(&mut *walker, Command::default(), 0.2).last().unwrap().0;
    require(stop.x > 2.5, || format!("stops at {degrees} degrees"))?;
    let drift_m = walk(&mut *walker, Command::default(), 2.0).last().unwrap().0.distance(stop);
    require(drift_m < 0.005, || format!("creeps {:.0} cm at {degrees} degrees", drift_m * 100.0))
}

fn steep_slope(start: Start, degrees: f32) -> Verdict {
    let scene = [floor(), slope(degrees, 30.0)];
    let gain_m =
        run_from(start, &scene, Vec3::ZERO, Vec3::X * 5.0, 2.0).iter().map(|tick| tick.0.y).fold(0.0, f32::max);
    require(gain_m < 0.05, || format!("gains {:.0} cm at {degrees} degrees", gain_m * 100.0))?;
    let end =
        run_from(start, &scene, vec3(2.0, degrees.to_radians().tan() + 1.0, 0.0), Vec3::ZERO, 3.0).last().unwrap().0;
    require(end.y < 0.05, || format!("stays on {degrees} degrees"))
}

fn crest(start: Start) -> Verdict {
    let scene = [floor(), slope(45.0, 8.0 * 2_f32.sqrt()), block(vec3(9.0, 7.0, -9.0), vec3(20.0, 8.0, 9.0))];
    always(&run_from(start, &scene, vec3(12.0, 8.0, 0.0), Vec3::X * -10.0, 1.5), |tick| tick.2, "in the air")
}

fn dead_ends(start: Start) -> Verdict {
    let wedge = |half_degrees: f32, apex_m: f32| {
        let side = |side: f32| {
            let turn = Quat::from_rotation_y(side * half_degrees.to_radians());
            turned(vec3(-20.0, 0.0, side.min(0.0)), vec3(0.0, 4.0, side.max(0.0)), Vec3::X * apex_m, turn)
        };
        vec![floor(), side(-1.0), side(1.0)]
    };
    [vec![floor(), slope(70.0, 9.0)], wedge(15.0, 4.0), wedge(2.0, 12.0)].into_iter().try_for_each(|scene| {
        let (mut walker, push) = (standing(start, &scene, Vec3::ZERO), Command::walk(Vec3::X * 5.0));
        let end = walk(&mut *walker, push, 3.0).last().unwrap().0;
        always(&walk(&mut *walker, push, 1.0), |tick| tick.0.distance(end) < 1e-3 && tick.2, "moving or in the air")?;
        let rise_m =
            walk(&mut *walker, push.jumping(true), 1.0).iter().map(|tick| tick.0.y - end.y).fold(0.0, f32::max);
        require((rise_m - 1.2).abs() < 0.05, || format!("jumps {rise_m:.2} m"))
    })
}

fn ride(start: Start, velocity: Vec3, spin: f32) -> Verdict {
    let platform =
        Piece { motion: Motion::Kinematic(velocity, spin), ..block(vec3(-3.0, -1.0, -3.0), vec3(3.0, 0.0, 3.0)) };
    let mut walker = standing(start, &[platform], Vec3::X + velocity.max(Vec3::ZERO) * 2.0 * TICK_S);
    let seat = walker.last_piece().to_local(walker.feet());
    let ticks = walk(&mut *walker, Command::default(), 30.0);
    let drift_m = walker.last_piece().to_local(walker.feet()).distance(seat);
    require(drift_m < 0.01, || {
        if drift_m > 3.0 { "falls off".to_owned() } else { format!("drifts {:.0} cm", drift_m * 100.0) }
    })?;
    always(&ticks, |tick| tick.2, "in the air")
}

fn passing_wall(start: Start) -> Verdict {
    let wall =
        Piece { motion: Motion::Kinematic(Vec3::Z * 5.0, 0.0), ..block(vec3(0.35, 0.0, -25.0), vec3(1.0, 3.0, 9.0)) };
    let dragged_m = run_from(start, &[floor(), wall], Vec3::ZERO, Vec3::X * 2.0, 3.0).last().unwrap().0.z.abs();
    require(dragged_m < 0.01, || format!("dragged {dragged_m:.2} m"))
}

fn closing_wall(start: Start) -> Verdict {
    [0.5, 5.0].into_iter().try_for_each(|speed| {
        let wall = Piece {
            motion: Motion::Kinematic(Vec3::X * speed, 0.0),
            ..block(vec3(-1.1, 0.0, -9.0), vec3(-1.0, 3.0, 9.0))
        };
        let mut walker = standing(start, &[floor(), wall], Vec3::ZERO);
        walk(&mut *walker, Command::default(), 3.0);
        require(walker.feet().x > walker.last_piece().position.x + 0.25, || format!("passed at {speed} m/s"))
    })
}

fn buried(start: Start) -> Verdict {
    let feet = standing(start, &[floor(), block(vec3(-0.5, 0.0, -0.5), vec3(0.5, 1.0, 0.5))], Vec3::X * 0.6).feet();
    require(feet.x > 0.78 || feet.y > 0.9, || "stays in a box".to_owned())?;
    let slabs = [block(vec3(-0.1, 0.0, -2.0), vec3(0.1, 3.0, 2.0)), block(vec3(-2.0, 0.0, -0.1), vec3(2.0, 3.0, 0.1))];
    let feet = standing(start, &[floor(), slabs[0], slabs[1]], vec3(0.15, 0.0, 0.15)).feet();
    require(feet.x.abs().min(feet.z.abs()) > 0.38, || "stays between slabs".to_owned())
}

fn triangle(start: Start) -> Verdict {
    let sheet = Piece {
        shape: Shape::Triangle([vec3(0.0, -9.0, -90.0), vec3(0.0, -9.0, 90.0), Vec3::Y * 90.0]),
        pose: Pose::default(),
        motion: Motion::Fixed,
    };
    (0..20).try_for_each(|trial| {
        let side = if trial % 2 == 0 { 1.0 } else { -1.0 };
        let ticks = run_from(
            start,
            &[floor(), sheet],
            Vec3::X * side * (0.5 + 0.2 * trial as f32),
            vec3(-100.0 * side, 0.0, trial as f32),
            0.2,
        );
        always(&ticks, |tick| tick.0.x * side > 0.0, "through")
    })
}

fn crates(start: Start) -> Verdict {
    [20.0, 2000.0].into_iter().try_for_each(|mass_kg| {
        let loose = Piece { motion: Motion::Dynamic(mass_kg), ..block(vec3(1.5, 0.0, -0.5), vec3(2.5, 1.0, 0.5)) };
        let mut walker = standing(start, &[floor(), loose], Vec3::ZERO);
        walk(&mut *walker, Command::walk(Vec3::X * 3.0), 2.0);
        let pushed_m = walker.last_piece().position.x - 2.0;
        require(if mass_kg < 100.0 { pushed_m > 1.0 } else { pushed_m < 0.05 }, || {
            format!("moves {mass_kg} kg by {pushed_m:.2} m")
        })
    })
}

fn person(start: Start) -> Verdict {
    let other = Piece {
        shape: Shape::Person,
        pose: Pose::new(vec3(1.5, 0.9, 0.0), Quat::IDENTITY),
        motion: Motion::Kinematic(Vec3::ZERO, 0.0),
    };
    always(
        &run_from(start, &[floor(), other], Vec3::ZERO, Vec3::X * 4.0, 1.0),
        |tick| tick.0.distance(Vec3::X * 1.5) > 0.58,
        "inside",
    )
}

fn forgiving_jumps(start: Start) -> Verdict {
    let jumps =
        |walker: &mut dyn Walker| walk(walker, Command::default().jumping(true), 0.3).iter().any(|tick| tick.1.y > 3.0);
    let mut late = standing(start, &[block(vec3(-9.0, -1.0, -9.0), vec3(1.0, 0.0, 9.0))], Vec3::ZERO);
    (0..60).find(|_| !walk(&mut *late, Command::walk(Vec3::X * 5.0), TICK_S)[0].2);
    walk(&mut *late, Command::walk(Vec3::X * 5.0), 0.1);
    let mut early = start(&[floor()], Vec3::Y * 2.5);
    walk(&mut *early, Command::default(), 0.4);
    require(jumps(&mut *late) && jumps(&mut *early), || "left to the game".to_owned())
}

fn low_ceiling(start: Start) -> Verdict {
    let mut walker = standing(start, &[floor(), block(vec3(1.0, 1.3, -9.0), vec3(4.0, 2.5, 9.0))], Vec3::ZERO);
    walk(&mut *walker, Command::walk(Vec3::X * 3.0).crouching(true), 0.6);
    walk(&mut *walker, Command::walk(Vec3::X * 3.0), 1.0);
    require(walker.feet().x > 4.5, || "left to the game".to_owned())
}

fn far_away(start: Start) -> Verdict {
    let [near, far] = [Vec3::ZERO, vec3(5000.0, 0.0, -5000.0)].map(|offset| {
        let scene = [floor(), slope(25.0, 9.0), block(vec3(-9.0, 0.0, 1.5), vec3(20.0, 9.0, 2.0))];
        let scene = scene.map(|it| Piece { pose: Pose { position: it.pose.position + offset, ..it.pose }, ..it });
        run_from(start, &scene, offset, vec3(1.4, 0.0, 0.6), 4.0).into_iter().map(move |tick| tick.0 - offset)
    });
    let apart_m = near.zip(far).map(|(near, far)| near.distance(far)).fold(0.0, f32::max);
    require(apart_m < 0.002, || format!("{:.0} mm apart", apart_m * 1e3))
}

pub fn run() {
    println!("| Case | {} |", CONTROLLERS.map(|controller| controller.0).join(" | "));
    for (name, case) in CASES {
        let cells = CONTROLLERS.map(|(controller, starts)| {
            if controller == "Avian" && LEFT_TO_THE_GAME_BY_AVIAN.iter().any(|it| name.starts_with(it)) {
                return "left to the game".to_owned();
            }
            let faults: Option<BTreeSet<String>> = starts.iter().map(|&start| case(start).err()).collect();
            faults.map_or("passes".to_owned(), |faults| Vec::from_iter(faults).join("; or "))
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
}
