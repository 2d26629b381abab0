//! Cover from a thousand places in each real level, against a slow search that shares no code with it.

use crate::levels::real_level;
use aeolus_character::{Command, Cover, CoverCommand, CoverFinder, CoverSettings, Mover, MoverSettings, Posture};
use aeolus_core::{Filter, Flags, Geometry};
use aeolus_sim::{PreparedLevel, Sim, SimOptions, TICK_S};
use aeolus_testing::{Spread, standing_places};
use glam::{Quat, Vec3};

const COVER: Filter = Filter::new(Flags::COVER);

/// Whether a grid of level rays, as wide as the body and up to 0.9 m over the floor, all meet a steep face.
fn is_wall(geometry: &dyn Geometry, feet: Vec3, toward: Vec3) -> bool {
    (-6..=6).all(|column| {
        let line = feet + toward.cross(Vec3::Y) * column as f32 * 0.05;
        let floor_y = |at: Vec3| {
            geometry
                .cast_ray(at + Vec3::Y * 0.4, Vec3::NEG_Y, 0.8, COVER)
                .filter(|hit| hit.normal.y > 0.64)
                .map(|hit| hit.point.y)
        };
        let (Some(under_y), Some(foot_y)) = (floor_y(line), floor_y(line + toward * 0.28)) else { return false };
        (3..=18).all(|row| {
            let y = if row == 18 { foot_y.max(under_y) } else { foot_y } + row as f32 * 0.05;
            geometry
                .cast_ray(line.with_y(y), toward, 0.55 + row as f32 * 0.02, COVER)
                .is_some_and(|hit| hit.normal.y < 0.64)
        })
    })
}

/// Walks off in 72 directions, and looks at the first thing that each walk runs into.
fn has_cover_by_brute_force(geometry: &dyn Geometry, start: &Mover) -> Option<Vec3> {
    let mut mover = start.clone();
    (0..72).find_map(|turn| {
        let direction = Quat::from_rotation_y((turn as f32 * 5.0).to_radians()) * Vec3::Z;
        mover.teleport(start.position());
        for _ in 0..25 {
            mover.step(geometry, &MoverSettings::default(), Command::walk(direction * 6.0), TICK_S);
            if !mover.is_grounded() {
                return None;
            }
            if let Some(wall) = mover.contacts().first() {
                let toward = -wall.normal.with_y(0.0).try_normalize()?;
                let at_knee = geometry.cast_ray(mover.position() + Vec3::Y * 0.5, toward, 1.0, COVER)?.point;
                let is_in_reach = (at_knee - start.position()).with_y(0.0).length() <= 2.5;
                return (is_in_reach && is_wall(geometry, mover.position(), toward)).then_some(wall.point);
            }
        }
        None
    })
}

/// Takes the cover on offer, and returns what is wrong with it.
fn fault_in_taking(geometry: &dyn Geometry, finder: &mut CoverFinder, mut mover: Mover, view: Vec3) -> Option<String> {
    let (settings, mut cover, mut command) =
        ((&MoverSettings::default(), &CoverSettings::default()), Cover::default(), CoverCommand::default());
    let offer = finder.search(geometry, &mover, settings, Vec3::ZERO, view)?;
    for tick in 0..60 {
        (command.toggle, command.view) = (tick == 0, view);
        cover.step(geometry, finder, &mut mover, settings, command, TICK_S);
    }
    let (feet, state) = (mover.position(), cover.state().filter(|state| state.posture == Posture::Hidden));
    let Some(spot) = state.map(|state| state.spot).filter(|_| (feet - offer.feet).with_y(0.0).length() < 0.3) else {
        return Some(format!("{offer:?} is not reached: {feet}, {:?}", cover.state()));
    };
    let height_m = if mover.is_crouched() { cover.crouch_height_m()? } else { 1.8 };
    // A millimetre off the middle, which often faces the very edge of a triangle, where a ray can slip through.
    let body = (-3..=3).flat_map(|column| {
        (0..=10).map(move |row| (column as f32 * 0.09 + 0.001, 0.3 + (height_m - 0.6) * row as f32 / 10.0))
    });
    let mut points = body
        .chain([(0.001, height_m - 0.01)])
        .map(|(aside_m, up_m)| feet + spot.normal.cross(Vec3::Y) * aside_m + Vec3::Y * up_m);
    let is_exposed = |point: &Vec3| {
        point.y < spot.feet.y + spot.top_m
            && geometry.cast_ray(*point - spot.normal * 3.0, spot.normal, 3.0, COVER).is_none()
    };
    points.find(is_exposed).map(|point| format!("{spot:?} leaves {point} in the open; {offer:?}"))
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn all_cover_on_offer_is_reached_and_hides_and_little_is_missed() {
    for (path, seed) in ["levels/dungeon.obj", "town/town_model.gltf"]
        .into_iter()
        .flat_map(|path| crate::soak::seeds(1).map(move |seed| (path, seed)))
    {
        let stage = PreparedLevel::new(real_level(path));
        let (bounds, mut finder) = (stage.level().bounds().unwrap(), CoverFinder::default());
        let (mut offers, mut findable, mut misses, mut faults) = (0, 0, Vec::new(), Vec::new());
        Sim::new(stage, &SimOptions::default()).query(|geometry| {
            for (index, mover) in standing_places(geometry, bounds, Spread::ByDetail, seed).take(1000).enumerate() {
                let (view, settings) = (Quat::from_rotation_y(index as f32 * 2.4) * Vec3::Z, Default::default());
                let (mover_settings, cover_settings) = &settings;
                let is_offered =
                    finder.search(geometry, &mover, (mover_settings, cover_settings), Vec3::ZERO, view).is_some();
                let (from, wall) = (mover.position(), has_cover_by_brute_force(geometry, &mover));
                (offers, findable) = (offers + usize::from(is_offered), findable + usize::from(wall.is_some()));
                misses.extend(wall.filter(|_| !is_offered).map(|wall| format!("{wall} from {from}")));
                faults.extend(
                    fault_in_taking(geometry, &mut finder, mover, view).map(|fault| format!("from {from}: {fault}")),
                );
            }
        });
        println!("{path}: {offers} offers; brute force finds {findable}, of which {} are missed", misses.len());
        assert!(faults.is_empty() && findable > 200 && misses.len() * 100 < findable, "{faults:#?} {misses:#?}");
    }
}
