//! Finds the links that those who climb can take.
//!
//! Ledges, drops and gaps are found from the edges of the mesh by the rules that move a player, for each polygon when a
//! search first comes to it. Ladders and lifts are few, so a search lists all that are near before it starts.

use super::lifts;
use super::link::{Climber, Link, LinkKind, Marked, PolygonLinks};
use super::tiles::{NavMesh, Patch};
use crate::assets::navmesh::Across;
use crate::base::ObjectId;
use crate::physics::scenery::Scenery;
use aeolus_character::{CrossingKind, crossings, ladder_ends};
use aeolus_core::Geometry;
use glam::{Vec3, Vec3Swizzles};
use std::rc::Rc;

/// An edge of the mesh is tried this often along its length.
const SPACING_M: f32 = 1.5;
/// An end of a link is this near the mesh.
const SNAP_M: f32 = 0.6;
/// One who has got up goes this far on, to make room for the next.
const CLEARING_M: f32 = 0.7;
/// The ends of a ladder or a lift are taken on trust for this long.
const FRESH_TICKS: u64 = 300;

impl NavMesh<'_> {
    /// The polygon at an end of a link.
    pub fn patch_at(&mut self, point: Vec3) -> Option<Patch> {
        self.locate(point, SNAP_M).filter(|found| (found.point.y - point.y).abs() < 0.8).map(|found| found.patch)
    }

    /// The ledges, drops and gaps from a polygon. They are worked out only while there is some `budget` left.
    pub fn links_from(&mut self, Patch(key, index): Patch, climber: &Climber, budget: &mut u32) -> Rc<[Link]> {
        let tile = self.tile(key);
        let known = tile
            .links
            .borrow()
            .iter()
            .find(|it| it.index == index && it.climber == *climber)
            .map(|it| it.links.clone());
        let Some(polygon) = tile.polygons.get(usize::from(index)).filter(|_| known.is_none() && *budget > 0) else {
            return known.unwrap_or_default();
        };
        let mut links = Vec::new();
        for &([from, to], _) in polygon.edges.iter().filter(|(_, across)| *across == Across::Wall) {
            let aside = (to - from).cross(Vec3::Y).normalize_or_zero();
            let heading = aside * aside.dot(from - polygon.middle).signum();
            let tries = (from.xz().distance(to.xz()) / SPACING_M).ceil().max(1.0);
            *budget = budget.saturating_sub(tries as u32);
            for start in (0..tries as u32).map(|it| from.lerp(to, (it as f32 + 0.5) / tries)) {
                links.extend(self.crossings_at(start, heading, climber));
            }
        }
        let links: Rc<[Link]> = links.into();
        tile.links.borrow_mut().push(PolygonLinks { index, climber: *climber, links: links.clone() });
        links
    }

    fn crossings_at(&mut self, start: Vec3, heading: Vec3, climber: &Climber) -> Vec<Link> {
        let (world, frame) = (Scenery::new(self.physics, 0), self.frame);
        let solids = aeolus_core::Filter::new(aeolus_core::Flags::SOLID);
        // A polygon's height is only roughly that of its floor.
        let Some(floor) = world.cast_ray(frame.to_world(start) + Vec3::Y * 0.6, Vec3::NEG_Y, 1.2, solids) else {
            return Vec::new();
        };
        let ways = crossings(
            &world,
            (&climber.mover, &climber.climb),
            floor.point,
            frame.direction_to_world(heading),
            climber.sprint_m_per_s,
        );
        let link = |way: aeolus_character::Crossing| {
            let kind = match way.kind {
                CrossingKind::Ledge => LinkKind::Ledge,
                CrossingKind::Gap => LinkKind::Gap,
                _ => LinkKind::Drop,
            };
            let [start, take_off, end] = [floor.point, way.take_off, way.end].map(|it| frame.to_local(it));
            let end =
                if kind == LinkKind::Ledge { self.cleared(end, heading)? } else { self.patch_at(end).map(|_| end)? };
            Some(Link { kind, start, take_off, heading, end })
        };
        ways.filter_map(link).collect()
    }

    /// A place on the mesh a little beyond `end`, or else at it.
    fn cleared(&mut self, end: Vec3, heading: Vec3) -> Option<Vec3> {
        let patch = self.patch_at(end)?;
        let further = self.locate(end + heading * CLEARING_M, 0.0).filter(|it| (it.point.y - end.y).abs() < 0.5);
        let is_joined =
            |it: &super::tiles::Location| it.patch == patch || self.exits(patch).iter().any(|exit| exit.0 == it.patch);
        Some(further.filter(is_joined).map_or(end, |it| it.point))
    }

    /// The links of the ladders and lifts that are within `reach_m` of a point.
    pub fn marked_links(&mut self, climber: &Climber, near: Vec3, reach_m: f32) -> Vec<Link> {
        let (scene, frame) = (self.scene, self.frame);
        self.tiles.links.marked.retain(|it| scene.tick < it.trusted_until);
        let ladders = self.physics.marks.ladder_ids.clone();
        let is_near = |&id: &ObjectId| frame.to_local(scene.pose(id).position).xz().distance(near.xz()) < reach_m;
        let mut all = Vec::new();
        for id in ladders.into_iter().chain(scene.all::<lifts::Lift>()).filter(is_near) {
            let known = self
                .tiles
                .links
                .marked
                .iter()
                .find(|it| (it.id, it.climber, it.carrier) == (id, *climber, frame.carrier));
            let links = known.map(|it| it.links.clone()).unwrap_or_else(|| {
                let links: Rc<[Link]> =
                    self.ladder_links(id, climber).unwrap_or_else(|| lifts::links(self, id, climber)).into();
                self.tiles.links.marked.push(Marked {
                    id,
                    climber: *climber,
                    carrier: frame.carrier,
                    links: links.clone(),
                    trusted_until: scene.tick + FRESH_TICKS,
                });
                links
            });
            all.extend_from_slice(&links);
        }
        all
    }

    fn ladder_links(&mut self, id: ObjectId, climber: &Climber) -> Option<Vec<Link>> {
        let (marks, frame) = (&self.physics.marks, self.frame);
        let ladder = marks.ladders[marks.ladder_ids.iter().position(|&it| it == id)?];
        let [foot, top] = ladder_ends(&Scenery::new(self.physics, 0), (&climber.mover, &climber.climb), &ladder);
        let Some([foot, top]) = foot.zip(top).map(|(foot, top)| [foot, top].map(|it| frame.to_local(it))) else {
            return Some(Vec::new());
        };
        let level = |from: Vec3, to: Vec3| (frame.to_local(to) - from).with_y(0.0).normalize_or_zero();
        let (upward, downward) =
            (level(foot, ladder.ends[0]), level(top, ladder.ends[1] + ladder.normal * climber.mover.radius_m));
        let mut link = |start: Vec3, heading: Vec3, end: Vec3, onward: Vec3| {
            Some(Link { kind: LinkKind::Ladder, start, take_off: start, heading, end: self.cleared(end, onward)? })
        };
        Some([link(foot, upward, top, -downward), link(top, downward, foot, -upward)].into_iter().flatten().collect())
    }
}
