//! Where a lift is got on and off.

use super::link::{Climber, Link, LinkKind};
use super::paths;
use super::tiles::NavMesh;
use crate::actors::ground::{floor_under, home_of};
use crate::base::ObjectId;
use crate::scene::Scene;
use aeolus_core::{Filter, Flags, Geometry};
use glam::{Quat, Vec3};

/// How far beyond the deck's edge one waits.
const WAITING_M: [f32; 2] = [0.7, 1.2];
const USUAL_RISE_M: f32 = 4.0;

/// On what runs the script `Lift`.
pub struct Lift;

/// The middle of its floor and half the size of that, relative to its pose.
fn deck(mesh: &NavMesh, id: ObjectId) -> Option<(Vec3, Vec3)> {
    let (scene, blueprint) = (mesh.scene, mesh.scene.blueprint(id)?);
    let (pose, half) = (scene.settled_pose(id), blueprint.own_extent() / 2.0);
    let middle = pose.to_world(blueprint.middle());
    // From the middle if it has a roof, and else from over its top.
    let floor = [0.0, half.y].into_iter().find_map(|up_m| {
        let floor = floor_under(scene, mesh.physics, middle + Vec3::Y * (up_m - 0.25), 2.0 * half.y + 0.1, None)?;
        let is_own = floor.object.is_some_and(|it| it == id || scene.ancestors(it).any(|it| it == id));
        (is_own && (up_m > 0.0 || half.y > 1.0)).then_some(floor.point)
    })?;
    Some((pose.to_local(floor), half))
}

/// Where the middle of its floor is now.
pub fn deck_position(mesh: &NavMesh, id: ObjectId) -> Option<Vec3> {
    Some(mesh.frame.to_local(mesh.scene.settled_pose(id).to_world(deck(mesh, id)?.0)))
}

/// From one end of its way to the other, as its script has that.
fn travel(scene: &Scene, id: ObjectId) -> Option<Vec3> {
    let properties = &scene.blueprint(id)?.properties;
    let Some(path) = properties.text("path") else {
        return Some(Vec3::Y * properties.number("rise").unwrap_or(USUAL_RISE_M));
    };
    let points = paths::points(scene, path, false);
    Some(points.last()? - points.first()?)
}

pub fn links(mesh: &mut NavMesh, id: ObjectId, climber: &Climber) -> Vec<Link> {
    let scene = mesh.scene;
    let (Some((middle, half)), Some(home), Some(travel)) = (deck(mesh, id), home_of(scene, id), travel(scene, id))
    else {
        return Vec::new();
    };
    let home = home.pose(scene);
    let stops = [Vec3::ZERO, travel].map(|offset| home.to_world(middle) + offset);
    let [first, second] = stops.map(|stop| landings(mesh, id, climber, (stop, home.rotation, half)));
    let stops = stops.map(|stop| mesh.frame.to_local(stop));
    let link = |[start, end]: [Vec3; 2], stops: [Vec3; 2]| {
        let heading = (stops[0] - start).with_y(0.0).normalize_or_zero();
        Link { kind: LinkKind::Lift(id, stops), start, take_off: start, heading, end }
    };
    let pairs = first.iter().flat_map(|&one| second.iter().map(move |&other| (one, other)));
    pairs.flat_map(|(one, other)| [link([one, other], stops), link([other, one], [stops[1], stops[0]])]).collect()
}

/// The floors round a stop from which the deck can be walked on to.
fn landings(
    mesh: &mut NavMesh,
    id: ObjectId,
    climber: &Climber,
    (stop, rotation, half): (Vec3, Quat, Vec3),
) -> Vec<Vec3> {
    let (scene, physics, body) = (mesh.scene, mesh.physics, &climber.mover);
    let here = deck_position(mesh, id).map(|it| mesh.frame.to_world(it));
    let beside = |side: Vec3, out_m: f32| {
        let way = rotation * side * (side.abs().dot(half) + out_m);
        let floor = floor_under(
            scene,
            physics,
            stop + way + Vec3::Y * (body.step_m - 0.25),
            2.0 * body.step_m + 0.1,
            Some(id),
        )?;
        let (direction, length_m) = way.normalize_and_length();
        let waist = |at: Vec3| at + Vec3::Y * (body.step_m + body.radius_m + 0.05);
        let is_open = |from: Vec3, own: bool| {
            let hit = physics.scenery().cast_sphere(
                waist(from),
                0.9 * body.radius_m,
                direction,
                length_m,
                Filter::new(Flags::SOLID),
            );
            hit.is_none_or(|hit| (crate::physics::object_of(scene, physics, hit.surface.body) == Some(id)) != own)
        };
        // The deck's own rails are wherever it is now.
        (is_open(stop, false) && here.is_none_or(|here| is_open(here, true))).then(|| mesh.frame.to_local(floor.point))
    };
    let found: Vec<Vec3> = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
        .into_iter()
        .filter_map(|side| WAITING_M.into_iter().find_map(|out_m| beside(side, out_m)))
        .collect();
    found.into_iter().filter(|&point| mesh.patch_at(point).is_some()).collect()
}
