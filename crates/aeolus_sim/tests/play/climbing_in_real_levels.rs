//! Climbing from a thousand places in each real level, against a slow search that shares no code with it, and an hour
//! of a restless climber.

use crate::levels::is_near_geometry;
use crate::*;
use aeolus_character::{ClimbAction, Command, Movement, MovementCommand, MovementSettings, Mover, MoverSettings};
use aeolus_core::{Filter, Flags, Geometry, Nearby};
use aeolus_sim::{Auditor, Buttons, Event, Sim, SimOptions, TICK_S};
use aeolus_testing::{Restless, Spread, fixture, standing_places};
use glam::{Quat, Vec2};

const SOLIDS: Filter = Filter::new(Flags::SOLID);

/// Seeded heaps of a real kit's pieces, at odd angles and heights.
fn kit_heaps() -> MemorySource {
    let pieces = ["wall", "pillar", "stairs", "floor_foundation_allsides", "floor_tile_large"];
    let (mut random, mut scene) = (fastrand::Rng::with_seed(3), Scene::yard());
    for index in 0..160 {
        let (piece, [x, z]) = (pieces[index % 5], [(); 2].map(|()| random.f32() * 60.0 - 30.0));
        let y = if piece == "floor_tile_large" {
            0.6 + 3.0 * random.f32()
        } else {
            [0.0, 0.0, -1.0, -2.3][random.usize(..4)]
        };
        let y = if piece == "floor_foundation_allsides" { y.max(-1.0) } else { y };
        scene = scene.locator(&format!("Scenery_{piece}_{index}"), [x, y, z]).turned(random.f32() * 360.0);
    }
    let models = pieces
        .map(|it| (format!("resources/{it}.glb"), std::fs::read(fixture(&format!("kit/{it}.gltf.glb"))).unwrap()));
    MemorySource::from_iter(models.into_iter().chain([("levels/level.gltf".to_owned(), scene.gltf().into_bytes())]))
}

fn real_levels() -> impl Iterator<Item = (&'static str, PreparedLevel)> {
    let files = ["levels/dungeon.obj", "town/town_model.gltf"].map(|path| (path, Game::open(&fixture(path)).unwrap()));
    files.into_iter().chain([("kit", Game::from_source(kit_heaps()))]).map(|(name, game)| {
        let mut level = game.load_first_level(&LoadOptions::default()).unwrap();
        level.default_player.properties.set("climbs", aeolus_level::Value::Bool(true));
        (name, PreparedLevel::new(level))
    })
}

/// Whether a crouched body, as a stack of balls, gets from one place to another.
fn is_clear(geometry: &dyn Geometry, from: Vec3, to: Vec3) -> bool {
    let (direction, length_m) = (to - from).normalize_and_length();
    (0..=5).all(|ball| {
        geometry.cast_sphere(from + Vec3::Y * (0.3 + 0.1 * ball as f32), 0.299, direction, length_m, SOLIDS).is_none()
    })
}

/// Feels along 21 directions, a centimetre at a time, for a top that the body can be lifted and pushed on to.
fn mantle_by_brute_force(geometry: &dyn Geometry, feet: Vec3, heading: Vec3) -> Option<Vec3> {
    let roof_m = geometry.cast_ray(feet + Vec3::Y, Vec3::Y, 1.05, SOLIDS).map_or(2.05, |hit| 0.95 + hit.distance_m);
    let top_at = |at: Vec3| geometry.cast_ray(at + Vec3::Y * roof_m, Vec3::NEG_Y, 9.0, SOLIDS);
    (-10..=10).find_map(|turn| {
        let way = Quat::from_rotation_y((turn as f32 * 4.9).to_radians()) * heading;
        (30..104).find_map(|step| {
            let top = top_at(feet + way * step as f32 / 100.0).filter(|it| it.normal.y > 0.83)?.point;
            let face = geometry.cast_ray(feet.with_y(top.y - 0.15), way, step as f32 / 100.0 + 0.02, SOLIDS)?;
            let normal =
                face.normal.with_y(0.0).try_normalize().filter(|it| face.normal.y < 0.6 && it.dot(heading) < -0.66)?;
            let is_gentle = |at: Vec3| {
                top_at(at.with_y(feet.y)).is_some_and(|it| it.normal.y > 0.83 && (it.point.y - top.y).abs() < 0.08)
            };
            let is_low = |out_m: f32| {
                top_at((face.point + normal * out_m).with_y(feet.y)).is_none_or(|it| it.point.y < top.y - 0.45)
            };
            let (over, end) = (feet.with_y(top.y + 0.1), top - normal * 0.15 + Vec3::Y * 0.1);
            let mut crouched = MoverSettings::default();
            crouched.height_m = crouched.crouch_height_m;
            ((0.5..=2.0).contains(&(top.y - feet.y))
                && [0.05, 0.1, 0.15, 0.2].into_iter().all(|in_m| is_gentle(top - normal * in_m))
                && is_low(0.05)
                && is_low(0.3)
                && is_clear(geometry, feet, over)
                && is_clear(geometry, over, end)
                && Mover::has_room(geometry, &crouched, end))
            .then_some(top)
        })
    })
}

fn depth_m(geometry: &dyn Geometry, mover: &Mover, nearby: &mut Nearby) -> f32 {
    let capsule = mover.capsule(&MoverSettings::default());
    nearby.clear();
    geometry.gather(capsule.ends[0], Vec3::new(0.4, 1.6, 0.4), SOLIDS, nearby);
    let points = (0..=12).map(|step| (capsule.ends[1] - capsule.ends[0]) * step as f32 / 12.0);
    points.flat_map(|point| nearby.distances(point)).map(|(distance_m, ..)| 0.3 - distance_m).fold(0.0, f32::max)
}

/// Presses `jump` and holds the stick, and makes every move that comes of that. Returns how many there were.
fn make_moves(
    geometry: &dyn Geometry,
    mut mover: Mover,
    settings: &MovementSettings,
    stick: Vec3,
) -> Result<u32, String> {
    let (mut movement, mut command, mut nearby) = (Movement::Walking, MovementCommand::default(), Nearby::default());
    let (mut promised, mut moves) = (None, 0);
    for tick in 0..200 {
        command.stick = stick;
        command.walk = Command::walk(stick * 5.0).jumping(tick == 0);
        let before = mover.position();
        movement.step(geometry, &mut mover, settings, command, TICK_S);
        let (feet, now) = (mover.position(), movement.climb_state().filter(|state| state.progress < 1.0));
        let is_climbing = promised.is_some() || now.is_some();
        // The tick of a catch is still one of falling.
        let has_jumped = promised.is_some() && feet.distance(before) > 0.25;
        if is_climbing && (depth_m(geometry, &mover, &mut nearby) > 0.02 || has_jumped) {
            return Err(format!("it overlaps or jumps at {feet}: {now:?}"));
        }
        if let Some(end) = promised.filter(|&end: &Vec3| now.is_none_or(|state| state.end.distance(end) > 0.01)) {
            let is_held =
                mover.is_grounded() || movement.climb_state().is_some_and(|it| it.action == ClimbAction::Hanging);
            if feet.distance(end) > 0.02 || !is_held {
                return Err(format!("it ends at {feet}, and not at {end}, or falls"));
            }
            moves += 1;
        }
        promised = now.map(|state| state.end);
        if mover.is_grounded() && promised.is_none() {
            break;
        }
    }
    Ok(moves)
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn every_move_on_offer_ends_where_it_said_and_little_is_missed() {
    for (name, stage) in real_levels() {
        let (bounds, mut settings) = (stage.level().bounds().unwrap(), MovementSettings::default());
        settings.climb.climbs = true;
        let (mut offers, mut moves, mut misses, mut faults) = (0, 0, Vec::new(), Vec::new());
        Sim::new(stage, &SimOptions::default()).query_scenery(|geometry| {
            let places = crate::soak::seeds(1)
                .flat_map(|seed| standing_places(geometry, bounds, Spread::ByDetail, seed).take(1000));
            for (index, start) in places.enumerate() {
                for turn in 0..8 {
                    let (mut mover, mut command) = (start.clone(), MovementCommand::default());
                    command.stick = Quat::from_rotation_y(index as f32 * 2.4 + turn as f32 * 0.785) * Vec3::Z;
                    // Up to a wall if there is one, or at a run.
                    for tick in 0..30 + index % 90 {
                        let speed_m_per_s = if tick == 29 + index % 90 && turn > 1 { 0.0 } else { 5.0 };
                        mover.step(geometry, &settings.mover, Command::walk(command.stick * speed_m_per_s), TICK_S);
                    }
                    let (from, stick) = (mover.position(), command.stick);
                    let is_offered = Movement::Walking.climb_offer(geometry, &mover, &settings, command).is_some();
                    offers += usize::from(is_offered);
                    let missed =
                        (!is_offered && mover.is_grounded()).then(|| mantle_by_brute_force(geometry, from, stick));
                    misses.extend(missed.flatten().map(|top| format!("{top} from {from} along {stick}")));
                    match make_moves(geometry, mover, &settings, stick) {
                        Ok(count) => moves += count,
                        Err(fault) => faults.push(format!("from {from} along {stick}: {fault}")),
                    }
                }
            }
        });
        println!("{name}: {offers} offers and {moves} moves; brute force finds {} more", misses.len());
        assert!(faults.is_empty() && moves > 100 && misses.len() * 50 < offers, "{name}: {faults:#?} {misses:#?}");
    }
}

/// Two minutes, half of them spent making for some ledge nearby. Returns the ticks spent climbing, and the forced cuts.
fn climb_restlessly(stage: &PreparedLevel, spawn: Vec3, seed: u64) -> [u32; 2] {
    let mut options = SimOptions::default();
    options.spawn = Some(spawn);
    let (mut sim, mut player, mut input) = (Sim::new(stage.clone(), &options), Restless::new(seed), Input::default());
    let (mut random, mut auditor, mut nearby) = (fastrand::Rng::with_seed(seed), Auditor::default(), Nearby::default());
    let (mut climbing, mut before) = (0, sim.frame(1.0, Vec2::ZERO));
    let (ledges, mut goal) = (stage.list_ledges().unwrap(), None);
    for tick in 0..7200 {
        let (feet, shot) = (before.player.position, before.camera.take.shot);
        if tick % 150 == 0 {
            let middles = ledges.iter().map(|it| it.ends[0].midpoint(it.ends[1]));
            let near: Vec<Vec3> =
                middles.filter(|it| it.distance(feet) < 9.0 && (0.5..3.3).contains(&(it.y - feet.y))).collect();
            goal = random.choice(near).filter(|_| tick % 300 == 0);
        }
        player.tick(before.camera.take.shot.forward.y);
        let ahead = shot.forward.with_y(0.0).normalize_or(Vec3::Z);
        let toward = |goal: Vec3| Vec2::new((goal - feet).dot(ahead.cross(Vec3::Y)), (goal - feet).dot(ahead));
        input.move_stick = goal.map_or(player.move_stick.into(), |goal| toward(goal).normalize_or_zero());
        input.look_stick = if seed.is_multiple_of(2) { player.look_stick.into() } else { Vec2::ZERO };
        input.held = [(player.sprints, Buttons::SPRINT), (player.crouches, Buttons::CROUCH)]
            .iter()
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect();
        input.pressed = if random.u8(..30) == 0 { Buttons::JUMP } else { Buttons::empty() };
        sim.tick(&input);
        let frame = sim.frame(1.0, Vec2::ZERO);
        let [was, now] = [&before, &frame].map(|it| it.object(it.player.id).unwrap().climb);
        let context = || format!("seed {seed} from {spawn}, tick {tick}: {:?} {was:?} {now:?}", frame.player);
        let breaches = sim.query(|geometry| auditor.observe(geometry, &frame.camera.take, TICK_S));
        assert_eq!(breaches.faults(), 0, "{breaches:?} {}", context());
        let has_respawned = sim.take_events().contains(&Event::Respawn);
        if was.or(now).is_some() && !has_respawned {
            let (feet, top_m) = (frame.player.position, if frame.player.crouched { 0.8 } else { 1.5 });
            let mut axis = (0..=8).map(|step| feet + Vec3::Y * (0.3 + (top_m - 0.3) * step as f32 / 8.0));
            assert!(!axis.any(|point| is_near_geometry(&sim, point, 0.28, &mut nearby)), "{}", context());
            assert!(was.is_none() || feet.distance(before.player.position) <= 0.25, "{}", context());
            let has_arrived =
                was.is_some_and(|it| it.progress > 0.9 && it.progress < 1.0) && now.is_none() && frame.player.grounded;
            assert!(!has_arrived || feet.distance(was.unwrap().end) < 0.1, "{}", context());
            climbing += 1;
        }
        before = frame;
    }
    [climbing, before.camera.take.forced_cuts]
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn an_hour_of_a_restless_climber_breaks_no_promise() {
    for (name, stage) in real_levels() {
        let (bounds, seeds) = (stage.level().bounds().unwrap(), crate::soak::seeds(10));
        let starts: Vec<Mover> = Sim::new(stage.clone(), &SimOptions::default()).query_scenery(|geometry| {
            standing_places(geometry, bounds, Spread::ByDetail, 9).take(seeds.end as usize).collect()
        });
        let runs = starts.iter().zip(seeds).map(|(start, seed)| climb_restlessly(&stage, start.position(), seed));
        let [climbing, cuts] = runs.fold([0, 0], |all, one| [all[0] + one[0], all[1] + one[1]]);
        println!("{name}: {} s of climbing, and {cuts} forced cuts", climbing / 60);
        assert!(climbing > 1200, "{name}: {climbing}");
    }
}
