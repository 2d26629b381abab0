//! The demo can be won, and not by standing about.

use aeolus_level::{Game, LoadOptions};
use aeolus_sim::{Auditor, Driver, Event, Input, Mode, PreparedLevel, Session, SessionOptions, TICK_S};
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;
use std::path::Path;

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/demo");

const BEYOND_THE_GATE: Vec3 = Vec3::new(6.4, 14.0, -39.4);

fn session(level: &str, adjust: impl FnOnce(&mut SessionOptions)) -> Session {
    let (game, mut options) = (Game::open(Path::new(DEMO)).unwrap(), SessionOptions::default());
    adjust(&mut options);
    Session::new(PreparedLevel::new(game.load_level(level, &LoadOptions::default()).unwrap()), options).unwrap()
}

/// Plays a game's walkthrough to its win with no fault, and returns the modes, the cameras and the events on the way.
pub fn walk_through(folder: &str) -> (Vec<Mode>, BTreeSet<String>, Vec<Event>) {
    let (input, mut options) = (Path::new(folder).join("walkthrough.jsonl"), SessionOptions::default());
    options.driver = Driver::InputFile("walkthrough".to_owned(), std::fs::read(input).unwrap());
    let level = Game::open(Path::new(folder)).unwrap().load_first_level(&LoadOptions::default()).unwrap();
    let (mut session, mut auditor) = (Session::new(PreparedLevel::new(level), options).unwrap(), Auditor::default());
    let (mut modes, mut cameras, mut all_events) = (Vec::new(), BTreeSet::new(), Vec::new());
    while session.sim().has_won().is_none() {
        let events = session.tick(&Input::default()).unwrap();
        let (sim, frame) = (session.sim(), session.sim().frame(1.0, Vec2::ZERO));
        assert!(
            sim.ticks() < 900 * 60,
            "the walkthrough of {folder} no longer wins; write it again, as its page in `docs` says"
        );
        assert!(!events.iter().any(|it| matches!(it, Event::Error { .. } | Event::Warning { .. })), "{events:?}");
        let found = sim.query(|world| auditor.observe(world, &frame.camera.take, TICK_S));
        assert_eq!(found.faults() + found.forced_cuts, 0, "tick {}: {found:?}", sim.ticks());
        modes.extend(Some(frame.player.mode).filter(|mode| !modes.contains(mode)));
        cameras.insert(frame.camera.id);
        all_events.extend(events);
    }
    assert_eq!(session.sim().has_won(), Some(true));
    (modes, cameras, all_events)
}

#[test]
fn the_walkthrough_wins_with_every_mode_and_the_cameras_keep_their_promises() {
    let (modes, cameras, _) = walk_through(DEMO);
    assert!([Mode::Walk, Mode::Cover, Mode::Vault, Mode::Fly].iter().all(|mode| modes.contains(mode)), "{modes:?}");
    assert!(cameras.len() >= 6, "{cameras:?}");
}

#[test]
fn standing_still_gets_nowhere_in_any_level() {
    for level in ["harbour", "theatre", "citadel"] {
        let mut session = session(level, |_| {});
        (0..120 * 60).for_each(|_| _ = session.tick(&Input::default()).unwrap());
        assert_eq!((session.sim().has_won(), &*session.sim().level().name), (None, level));
    }
}

#[test]
fn standing_in_the_open_under_fire_is_fatal() {
    for (level, feet) in [("harbour", Vec3::new(-1.0, 6.0, -90.0)), ("theatre", Vec3::new(0.0, 14.0, 0.0))] {
        let mut session = session(level, |it| it.sim.spawn = Some(feet));
        let mut is_dead = |_| {
            session.tick(&Input::default()).unwrap();
            session.sim().frame(1.0, Vec2::ZERO).player.mode == Mode::Dead
        };
        assert!((0..60 * 60).any(&mut is_dead), "{level}");
    }
}

/// The stage has a polygon that the baker folds over.
#[test]
fn no_way_across_the_theatre_leads_through_a_wall() {
    use aeolus_sim::aeolus_core::{Filter, Flags, Motion};
    let mut session = session("theatre", |_| {});
    let places = (0..40).map(|index| (Vec2::from_angle(index as f32 * 2.4) * (index as f32 * 0.3)).extend(14.0));
    let places: Vec<Vec3> =
        places.map(|it| Vec3::new(it.x, it.z, it.y)).chain([Vec3::new(10.69, 14.0, 3.81)]).collect();
    for (&from, &goal) in
        places.iter().flat_map(|from| places.iter().chain(&[BEYOND_THE_GATE]).map(move |goal| (from, goal)))
    {
        let corners = Vec::from(session.sim_mut().inspect().find_way(from, goal).unwrap());
        for leg in corners.windows(2).filter(|leg| leg[0].distance(leg[1]) > 0.1) {
            let ((way, length_m), walls) =
                ((leg[1] - leg[0]).normalize_and_length(), Filter::new(Flags::SOLID).only(Motion::Fixed));
            let hit = session.sim().query(|world| world.cast_ray(leg[0] + Vec3::Y * 0.6, way, length_m, walls));
            assert_eq!(hit, None, "{corners:?}");
        }
    }
}
