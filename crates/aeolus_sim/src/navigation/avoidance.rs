//! Steers a traveller round other characters.

use super::frame::Frame;
use super::tiles::NavMesh;
use crate::actors::character::Character;
use crate::base::ObjectId;
use glam::{Vec3, Vec3Swizzles};

/// Others count within this far, which is also the side of a cell.
const SIGHT_M: f32 = 2.0;
/// Between two axes, as they pass.
pub const BERTH_M: f32 = 0.8;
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
    carrier: Option<ObjectId>,
    /// In the frame of that.
    feet: Vec3,
}

fn cell(point: Vec3) -> [i32; 2] {
    (point.xz() / SIGHT_M).floor().as_ivec2().to_array()
}

impl Neighbors {
    /// Each other character that is near and on the same floor, with the level offset to it.
    pub fn of<'a>(
        &'a mut self,
        mesh: &NavMesh,
        id: ObjectId,
        feet: Vec3,
    ) -> impl Iterator<Item = (ObjectId, Vec3)> + use<'a> {
        let (scene, carrier) = (mesh.scene, mesh.frame.carrier);
        if scene.tick >= self.stale_on {
            self.members.clear();
            for (&id, character) in scene.entities.query::<(&ObjectId, &Character)>().iter() {
                let frame = Frame::under(scene, mesh.physics, id);
                let feet = frame.to_local(character.mover.position());
                self.members.push(Member { cell: cell(feet), id, carrier: frame.carrier, feet });
            }
            self.members.sort_unstable_by_key(|member| (member.cell, member.id));
            self.stale_on = scene.tick + FRESH_TICKS;
        }
        let ([x, z], members) = (cell(feet), &self.members);
        let column = move |x: i32| {
            let rest = &members[members.partition_point(|member| member.cell < [x, z - 1])..];
            rest.iter().take_while(move |member| member.cell <= [x, z + 1])
        };
        let others =
            (x - 1..=x + 1).flat_map(column).filter(move |member| member.id != id && member.carrier == carrier);
        others.filter(move |it| (it.feet.y - feet.y).abs() < 1.5).map(move |it| (it.id, (it.feet - feet).with_y(0.0)))
    }

    pub fn is_jammed(&mut self, mesh: &NavMesh, id: ObjectId, feet: Vec3) -> bool {
        self.of(mesh, id, feet).any(|(_, offset)| offset.length() < BERTH_M)
    }

    /// What to add to the direction of `leg`, the level offset to the next corner.
    pub fn dodge(&mut self, mesh: &mut NavMesh, id: ObjectId, feet: Vec3, leg: Vec3) -> Vec3 {
        let (ahead, sight_m) = (leg.normalize(), SIGHT_M.min(leg.length() + BERTH_M));
        let right = ahead.cross(Vec3::Y);
        let swerve = |(_, offset): (ObjectId, Vec3)| {
            let (ahead_m, aside_m) = (offset.dot(ahead), offset.dot(right));
            let is_in_the_way = (0.0..sight_m).contains(&ahead_m) && aside_m.abs() < BERTH_M;
            // Two who meet head on both keep to their right.
            let side = if aside_m > 0.1 { -1.0 } else { 1.0 };
            is_in_the_way.then(|| right * side * (BERTH_M + side * aside_m) / ahead_m.max(0.3))
        };
        let dodge = self.of(mesh, id, feet).filter_map(swerve).sum::<Vec3>().clamp_length_max(2.5);
        let is_safe =
            |dodge: &Vec3| mesh.locate(feet + (ahead + *dodge).normalize() * PROBE_M[0], PROBE_M[1]).is_some();
        [dodge, dodge / 3.0].into_iter().filter(|&it| it != Vec3::ZERO).find(is_safe).unwrap_or_default()
    }
}
