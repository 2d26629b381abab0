//! Getting into the player's helicopter, and out of it.
//!
//! While they fly, the helicopter is the player. Their character rides along unseen, with no mover and no body.

use super::Flight;
use crate::character::Character;
use crate::poses::Travel;
use crate::world::World;
use crate::{Buttons, Event, Look, ObjectId};
use aeolus_character::MoverSettings;
use aeolus_core::{Filter, Flags, Geometry, Pose, RapierGeometry};
use aeolus_level::Kind;
use glam::{Quat, Vec3};
use rapier3d::prelude::{Capsule, QueryFilter};

/// From the player's chest to the hull.
const REACH_M: f32 = 2.5;
const FASTEST_M_PER_S: f32 = 4.0;
/// From the skids down to where they step out.
const LONGEST_DROP_M: f32 = 1.5;
const ELBOW_ROOM_M: f32 = 0.3;

/// On the character who is in the helicopter, with the size that they will need to stand again.
pub(crate) struct Aboard(MoverSettings);

impl World {
    pub fn is_players_helicopter(&self, id: ObjectId) -> bool {
        self.blueprint(id).is_some_and(|blueprint| blueprint.is(Kind::Helicopter, "Player"))
    }

    pub fn players_helicopters(&self) -> impl Iterator<Item = ObjectId> {
        self.helicopters.iter().copied().filter(|&id| self.is_players_helicopter(id))
    }

    /// The helicopter that the player is flying.
    pub fn flown(&self) -> Option<ObjectId> {
        self.player.filter(|&player| self.has::<Flight>(player))
    }

    /// Boards or leaves, if `use` was pressed and there is a way.
    pub fn use_helicopter(&mut self) {
        if !self.input.pressed.contains(Buttons::USE) {
            return;
        }
        if let Some(helicopter) = self.boardable() {
            self.board(helicopter);
        } else if let Some(feet) = self.way_out() {
            self.alight(feet);
        }
    }

    /// The helicopter that `use` would board.
    pub fn boardable(&self) -> Option<ObjectId> {
        let player = self.player.filter(|&player| self.has::<Character>(player) && !self.is_dead(player))?;
        let chest = self.middle_of(player)?;
        self.players_helicopters().filter(|&id| !self.is_dead(id)).find(|&id| {
            let Some(flight) = self.flight(id) else { return false };
            let colliders = self.physics.world.bodies[flight.handle].colliders().iter();
            let is_in_reach = |point: Vec3| point.distance(chest) <= REACH_M && self.sees(player, chest, id, point);
            let mut nearest = colliders.map(|&it| self.physics.nearest_point(it, chest));
            nearest.any(is_in_reach) && self.velocity(id).distance(self.velocity(player)) < 3.0 * FASTEST_M_PER_S
        })
    }

    pub fn board(&mut self, helicopter: ObjectId) {
        if let Some(old) = self.player.replace(helicopter).filter(|&old| old != helicopter) {
            self.halt(old);
            let size = self.entities.get::<&Character>(old.entity).map(|character| character.settings.mover);
            if let Ok(size) = size {
                self.pilot = Some(old);
                self.insert(old, (Aboard(size),));
                self.leave_all_triggers(old);
                self.show_pilot(old, false);
            }
            self.events.push(Event::Board { body: self.name(helicopter) });
        }
        self.take_the_controls();
    }

    /// Where the player would stand on leaving: beside the cabin if there is room, and never through a wall or over a drop.
    pub fn way_out(&self) -> Option<Vec3> {
        let (id, pilot) = (self.flown().filter(|&id| !self.is_dead(id))?, self.pilot?);
        let (flight, size) = (self.flight(id)?, self.entities.get::<&Aboard>(pilot.entity).ok()?.0);
        if !flight.helicopter.is_landed() && self.velocity(id).length() > FASTEST_M_PER_S {
            return None;
        }
        let (pose, hull, gap_m) = (self.pose(id), flight.hull, size.radius_m + ELBOW_ROOM_M);
        let (left_m, right_m, length_m) = (hull.maxs.x + gap_m, hull.mins.x - gap_m, hull.maxs.z - hull.mins.z);
        let beside = [0.0, 0.2, -0.2].into_iter().flat_map(|share| [left_m, right_m].map(|x| (x, share * length_m)));
        let ends = [hull.maxs.z + gap_m, hull.mins.z - gap_m].map(|z| (hull.center.x, z - hull.center.z));
        let (geometry, center) = (self.physics.geometry(), pose.to_world(hull.center));
        let filter = Filter::new(Flags::SOLID).ignoring(Some(RapierGeometry::body_id(flight.handle)));
        beside.chain(ends).find_map(|(x, z)| {
            let door = pose.to_world(hull.center.with_x(x) + Vec3::Z * z);
            let (direction, distance_m) = (door - center).normalize_and_length();
            if geometry.cast_sphere(center, size.radius_m / 2.0, direction, distance_m, filter).is_some() {
                return None;
            }
            let reach_m = hull.center.y - hull.mins.y + LONGEST_DROP_M;
            let floor = geometry.cast_ray(door, Vec3::NEG_Y, reach_m, filter)?;
            // On a slope the capsule rests a little over the floor under its middle.
            let feet = floor.point + Vec3::Y * (size.radius_m * (1.0 / floor.normal.y.max(0.1) - 1.0) + 0.02);
            let standing =
                Capsule::new(Vec3::Y * size.radius_m, Vec3::Y * (size.height_m - size.radius_m), size.radius_m);
            let place = rapier3d::prelude::Pose::from_translation(feet);
            let is_free = self.physics.world.intersect_shape(place, &standing, QueryFilter::new()).next().is_none();
            (is_free && floor.normal.y >= size.slope_degrees.to_radians().cos()).then_some(feet)
        })
    }

    /// Hands the controls back to the pilot, if there is one, who stands at `feet`.
    pub fn alight(&mut self, feet: Vec3) {
        let (Some(helicopter), Some(pilot)) = (self.player, self.pilot.take()) else { return };
        let nose = self.pose(helicopter).rotation * Vec3::Z;
        let rotation = Quat::from_rotation_y(nose.x.atan2(nose.z));
        self.halt(helicopter);
        self.player = Some(pilot);
        _ = self.entities.remove_one::<Aboard>(pilot.entity);
        self.record_pose(pilot, Pose::new(feet, rotation), Travel::Jump);
        self.show_pilot(pilot, true);
        self.put(pilot, Pose::new(feet - rotation * self.feet_offset(pilot), rotation), Travel::Jump);
        self.events.push(Event::Alight { body: self.name(helicopter) });
        self.take_the_controls();
        self.cameras.director.turn_to(nose);
    }

    fn show_pilot(&mut self, pilot: ObjectId, is_on_foot: bool) {
        self.equip_one(pilot, aeolus_level::Component::Mover);
        let mut worn = vec![pilot];
        while let Some(id) = worn.pop() {
            self.restyle(id, Look { is_hidden: !is_on_foot, ..self.look(id) });
            worn.extend(self.children(id).into_iter().filter(|&child| !self.moves_itself(child)));
        }
        if !is_on_foot {
            self.mobile.remove(&pilot);
        }
    }

    /// Keeps the pilot where the helicopter is, for scripts that ask.
    pub fn carry_pilot(&mut self) {
        if let (Some(pilot), Some(helicopter)) = (self.pilot, self.player) {
            self.record_pose(pilot, self.pose(helicopter), Travel::Glide);
        }
    }
}
