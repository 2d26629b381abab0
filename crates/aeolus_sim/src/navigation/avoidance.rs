//! Steers a traveller round other characters.

use super::tiles::NavMesh;
use crate::actors::character::Character;
use crate::base::ObjectId;
use crate::scene::Scene;
use glam::{Vec3, Vec3Swizzles};

/// Others count within this far, which is also the side of a cell.
const SIGHT_M: f32 = 2.0;
/// Between two axes, as they pass.
const BERTH_M: f32 = 0.8;
/// How far ahead a dodge must leave them on the mesh, and how far off it still counts.
const PROBE_M: [f32; 2] = [0.5, 0.15];
/// The list of where everyone is serves for this long.
const FRESH_TICKS: u64 = 4;

/// Every character, in the order of their cells.
#[derive(Default)]
pub struct Neighbors {
    members: Vec<Member>,
    stale_on: u64,
}

struct Member {
    cell: [i32; 2],
    id: ObjectId,
    feet: Vec3,
}

fn cell(point: Vec3) -> [i32; 2] {
    (point.xz() / SIGHT_M).floor().as_ivec2().to_array()
}

impl Neighbors {
    /// The level offset to each other character that is near, and on the same floor.
    fn of(&mut self, scene: &Scene, id: ObjectId, feet: Vec3) -> impl Iterator<Item = Vec3> {
        if scene.tick >= self.stale_on {
            self.members.clear();
            for (&id, character) in scene.entities.query::<(&ObjectId, &Character)>().iter() {
                let feet = character.mover.position();
                self.members.push(Member { cell: cell(feet), id, feet });
            }
            self.members.sort_unstable_by_key(|member| (member.cell, member.id));
            self.stale_on = scene.tick + FRESH_TICKS;
        }
        let ([x, z], members) = (cell(feet), &self.members);
        let column = move |x: i32| {
            let rest = &members[members.partition_point(|member| member.cell < [x, z - 1])..];
            rest.iter().take_while(move |member| member.cell <= [x, z + 1])
        };
        let others = (x - 1..=x + 1).flat_map(column).filter(move |member| member.id != id);
        others.map(move |member| member.feet - feet).filter(|offset| offset.y.abs() < 1.5).map(|it| it.with_y(0.0))
    }

    pub fn is_jammed(&mut self, scene: &Scene, id: ObjectId, feet: Vec3) -> bool {
        self.of(scene, id, feet).any(|offset| offset.length() < BERTH_M)
    }

    /// What to add to the direction of `leg`, the level offset to the next corner.
    pub fn dodge(&mut self, mesh: &mut NavMesh, id: ObjectId, feet: Vec3, leg: Vec3) -> Vec3 {
        let (ahead, sight_m) = (leg.normalize(), SIGHT_M.min(leg.length() + BERTH_M));
        let right = ahead.cross(Vec3::Y);
        let swerve = |offset: Vec3| {
            let (ahead_m, aside_m) = (offset.dot(ahead), offset.dot(right));
            let is_in_the_way = (0.0..sight_m).contains(&ahead_m) && aside_m.abs() < BERTH_M;
            // Two who meet head on both keep to their right.
            let side = if aside_m > 0.1 { -1.0 } else { 1.0 };
            is_in_the_way.then(|| right * side * (BERTH_M + side * aside_m) / ahead_m.max(0.3))
        };
        let dodge = self.of(mesh.scene, id, feet).filter_map(swerve).sum::<Vec3>().clamp_length_max(2.5);
        let is_safe =
            |dodge: &Vec3| mesh.locate(feet + (ahead + *dodge).normalize() * PROBE_M[0], PROBE_M[1]).is_some();
        [dodge, dodge / 3.0].into_iter().filter(|&it| it != Vec3::ZERO).find(is_safe).unwrap_or_default()
    }
}
