//! Fighting guards, beside the steps of their movers alone.

use aeolus_character::{Command, Mover, MoverSettings};
use aeolus_core::RapierGeometry;
use aeolus_level::{Game, LoadOptions, MemorySource};
use aeolus_sim::{Buttons, Event, Input, PlayerId, PreparedLevel, Sim, SimOptions, TICK_S};
use aeolus_testing::{Scene, Spread, standing_places};
use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};
use std::time::Instant;

const WARM_UP_TICKS: usize = 600;
const TIMED_TICKS: usize = 1200;
const ROUNDS: usize = 3;
const FLOOR_M2_EACH: f32 = 25.0;
const DEFINITIONS: &str = "<character Name='Guard' health='1e9' sight='200' hearing='6' script='Guard'/>
    <character Name='Brawler' health='1e9' sight='200' view='360' hearing='6'/>
    <character Name='Player' health='1e9'/>";

fn prepare(file: &str, text: &str) -> PreparedLevel {
    let source = MemorySource::from_iter([(file, text), ("a.xml", DEFINITIONS)]);
    PreparedLevel::new(Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap())
}

/// A field with a low wall for every two guards.
fn field(guards: usize) -> PreparedLevel {
    let (side_m, mut random) = ((guards as f32 * FLOOR_M2_EACH).sqrt(), fastrand::Rng::with_seed(1));
    let wall = |index: usize| {
        let size = if index.is_multiple_of(2) { [3.0, 1.05, 0.4] } else { [0.4, 1.05, 3.0] };
        ([(random.f32() - 0.5) * side_m, 0.525, (random.f32() - 0.5) * side_m], size)
    };
    let walls: Vec<_> = (0..guards / 2).map(wall).filter(|it| it.0[0].hypot(it.0[2]) > 4.0).collect();
    let scene =
        Scene::default().block("Floor", [0.0, -0.5, 0.0], [side_m, 1.0, side_m]).blocks("Walls", [0.0; 3], &walls);
    prepare("a.gltf", &scene.locator("Character_Player_0", [0.0; 3]).gltf())
}

/// Where each guard was before a tick, and how they walked in it.
type Record = Vec<Vec<(Vec3, Vec3)>>;

/// Microseconds a tick, what the guards did, and how many shots they fired in a second.
fn fight(prepared: &PreparedLevel, kind: &str, guards: usize) -> (f64, Record, f32) {
    let (mut sim, bounds) = (Sim::new(prepared.clone(), &SimOptions::default()), prepared.level().bounds().unwrap());
    let places: Vec<Vec3> = sim.query(|world| {
        standing_places(world, bounds, Spread::Evenly, 2).take(guards).map(|it| it.position()).collect()
    });
    let ids: Vec<_> = places.iter().map(|&place| sim.spawn(kind, place).unwrap()).collect();
    let (mut input, mut record, mut spent_s, mut shots) = (Input::default(), Record::new(), 0.0, 0);
    for tick in 0..WARM_UP_TICKS + TIMED_TICKS {
        // The player runs in a ring, and fires for one second in every ten.
        input.move_stick = Vec2::from_angle(tick as f32 * TICK_S * 1.5);
        input.held = if tick % 600 < 60 { Buttons::FIRE } else { Buttons::empty() };
        let (before, start) = (sim.frame(1.0, Vec2::ZERO), Instant::now());
        sim.tick(&input);
        let (events, _) = (sim.take_events(), sim.take_changes());
        if tick >= WARM_UP_TICKS {
            spent_s += start.elapsed().as_secs_f64();
            shots += events
                .iter()
                .filter(|event| matches!(event, Event::Fire { body, .. } if body.starts_with("Guard")))
                .count();
            let after = sim.frame(1.0, Vec2::ZERO);
            let step = |&id| {
                before.object(id).zip(after.object(id)).map(|(a, b)| (a.pose.position, b.pace)).unwrap_or_default()
            };
            record.push(ids.iter().map(step).collect());
        }
    }
    assert!(sim.problems().iter().all(|problem| !problem.is_error()), "{:?}", sim.problems());
    (spent_s * 1e6 / TIMED_TICKS as f64, record, shots as f32 / (TIMED_TICKS as f32 * TICK_S))
}

/// Microseconds a tick for `Mover::step` alone, on the same walks among the same capsules.
fn bare_steps(prepared: &PreparedLevel, record: &Record) -> f64 {
    let mut world = crate::levels::world_of(prepared.level());
    let mut add = |&(feet, _): &(Vec3, Vec3)| {
        let body = world.insert_body(RigidBodyBuilder::kinematic_position_based().translation(feet));
        world.insert_collider(ColliderBuilder::capsule_y(0.6, 0.295).translation(Vec3::Y * 0.9), Some(body));
        let mut settings = MoverSettings::default();
        settings.own_body = Some(RapierGeometry::body_id(body));
        (Mover::new(feet), settings, body)
    };
    let (mut movers, mut spent_s): (Vec<_>, _) = (record[0].iter().map(&mut add).collect(), 0.0);
    for steps in record {
        for ((mover, _, body), &(feet, _)) in movers.iter_mut().zip(steps) {
            world.bodies[*body].set_translation(feet, true);
            if mover.position().distance(feet) > 0.25 {
                mover.teleport(feet);
            }
        }
        world.step();
        let (geometry, start) = (RapierGeometry::new(&world).with_fixed_revision(0), Instant::now());
        for ((mover, settings, _), &(_, pace)) in movers.iter_mut().zip(steps) {
            mover.step(&geometry, settings, Command::walk(pace), TICK_S);
        }
        spent_s += start.elapsed().as_secs_f64();
    }
    spent_s * 1e6 / record.len() as f64
}

pub fn run() {
    let dungeon = std::fs::read_to_string(aeolus_testing::fixture("levels/dungeon.obj")).unwrap();
    println!("| Level | Guards | Walking | Shots a second | Tick | Mover steps | Ratio |");
    for (name, prepared, guards) in
        [("dungeon", prepare("a.obj", &dungeon), 100), ("field", field(100), 100), ("field", field(1000), 1000)]
    {
        let (mut fastest_us, mut doing) = ([f64::MAX; 3], String::new());
        for _ in 0..ROUNDS {
            let ((idle_us, ..), (busy_us, record, shots)) =
                (fight(&prepared, "Guard", 0), fight(&prepared, "Guard", guards));
            let times_us = [idle_us, busy_us, bare_steps(&prepared, &record)];
            fastest_us = [0, 1, 2].map(|index| fastest_us[index].min(times_us[index]));
            let walking =
                record.iter().flatten().filter(|step| step.1.length() > 0.1).count() * 100 / (guards * record.len());
            doing = format!("{walking}% | {shots:.0}");
        }
        let [idle_us, busy_us, bare_us] = fastest_us;
        println!(
            "| {name} | {guards} | {doing} | {:.0} | {bare_us:.0} | {:.1} |",
            busy_us - idle_us,
            (busy_us - idle_us) / bare_us
        );
    }
}

/// A whole tick with a hundred of each.
pub fn brawlers() {
    let dungeon = std::fs::read_to_string(aeolus_testing::fixture("levels/dungeon.obj")).unwrap();
    println!("| Level | Brawlers | Walking | Guards | Walking | Ratio |");
    for (name, prepared) in [("dungeon", prepare("a.obj", &dungeon)), ("field", field(100))] {
        let (mut fastest_us, mut walking) = ([f64::MAX; 2], [0; 2]);
        for (index, kind) in ["Brawler", "Guard"].into_iter().enumerate().cycle().take(2 * ROUNDS) {
            let (tick_us, record, _) = fight(&prepared, kind, 100);
            fastest_us[index] = fastest_us[index].min(tick_us);
            walking[index] = record.iter().flatten().filter(|step| step.1.length() > 0.1).count() / record.len();
        }
        let [brawlers, guards] = fastest_us;
        println!(
            "| {name} | {brawlers:.0} | {}% | {guards:.0} | {}% | {:.2} |",
            walking[0],
            walking[1],
            brawlers / guards
        );
    }
}

/// Microseconds a tick with four players who run and fire among guards and brawlers, and the checksum at the end.
fn battle_of(prepared: &PreparedLevel, fighters: usize) -> (f64, u32) {
    let (mut sim, bounds) = (Sim::new(prepared.clone(), &SimOptions::default()), prepared.level().bounds().unwrap());
    assert!((1..4).all(|number| sim.join(PlayerId(number))));
    let places: Vec<_> = sim.query(|world| standing_places(world, bounds, Spread::Evenly, 2).take(fighters).collect());
    for (place, kind) in places.iter().zip(["Guard", "Brawler"].into_iter().cycle()) {
        sim.spawn(kind, place.position()).unwrap();
    }
    let mut play = |tick: usize| {
        let inputs = [0.0, 1.5, 3.0, 4.5].map(|phase| {
            let mut input = Input::default();
            input.move_stick = Vec2::from_angle(tick as f32 * TICK_S * 1.5 + phase);
            input.held = if tick % 600 < 60 { Buttons::FIRE } else { Buttons::empty() };
            input
        });
        sim.tick_all(&inputs);
        drop((sim.take_events(), sim.take_changes()));
    };
    (0..WARM_UP_TICKS).for_each(&mut play);
    let spent_ms = crate::timing::milliseconds(|| (WARM_UP_TICKS..WARM_UP_TICKS + TIMED_TICKS).for_each(play));
    (spent_ms * 1e3 / TIMED_TICKS as f64, sim.checksum())
}

pub fn battle() {
    println!("| Fighters | Two cores | One | Same bits |");
    for fighters in [100, 1000] {
        let prepared = field(fighters);
        let [(two_us, two_sum), (one_us, one_sum)] = [2, 1].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let rounds = (0..ROUNDS).map(|_| pool.install(|| battle_of(&prepared, fighters)));
            rounds.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
        });
        println!("| {fighters} | {two_us:.0} | {one_us:.0} | {} |", if two_sum == one_sum { "yes" } else { "no" });
    }
}
