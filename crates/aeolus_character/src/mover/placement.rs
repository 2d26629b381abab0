//! Putting a character in a free place: after a teleport, or when something has buried it.

use super::escape::{ESCAPE_REACH_M, SMALLEST_ROOM_M, free_place};
use super::floor::{HEIGHT_SLACK_M, Reach};
use super::riding::Platform;
use super::settings::BodySize;
use super::surroundings::GatherRequest;
use super::{Contact, Mover, MoverSettings, scene};
use aeolus_core::{Geometry, Nearby};
use glam::Vec3;

impl Mover {
    /// Stands the character on its floor, or moves it to a free place if it is inside something, and
    /// returns whether it had to be freed. The first step after a teleport does this by itself.
    pub fn settle(&mut self, geometry: &(impl Geometry + ?Sized), settings: &MoverSettings) -> bool {
        self.surroundings.borrow_scratch();
        let was_freed = !self.find_footing(geometry, settings) && self.escape(geometry, settings, true);
        self.surroundings.return_scratch();
        was_freed
    }

    /// Whether a character of this size can stand upright with its feet at `feet`.
    pub fn has_room(geometry: &(impl Geometry + ?Sized), settings: &MoverSettings, feet: Vec3) -> bool {
        let mut mover = Self::new(feet);
        mover.surroundings.borrow_scratch();
        let has_room = mover.find_footing(geometry, settings);
        mover.surroundings.return_scratch();
        has_room
    }

    /// Returns false, and leaves it where it is, if it is inside something.
    pub(super) fn find_footing(&mut self, geometry: &(impl Geometry + ?Sized), settings: &MoverSettings) -> bool {
        self.just_placed = false;
        self.surroundings.set_up(settings.up.normalize_or(Vec3::Y));
        let size = BodySize::new(settings, self.crouched);
        self.gather_near(geometry, settings, &size, 0.0, 0.0);
        let frame = &self.surroundings;
        let (scene, start) = (scene(frame, settings, size), frame.point_to_local(self.feet));
        let reach = Reach { rise: HEIGHT_SLACK_M, foothold_y: Some(start.y), heading: Vec3::ZERO };
        let floor = scene.floor(start, start.y - 0.02, &reach);
        let feet = start.with_y(floor.map_or(start.y, |floor| floor.rest.feet_y));
        if frame.engulfed || !scene.is_free(feet, 0.02) {
            return false;
        }
        if let Some(floor) = floor {
            self.feet += frame.vector_to_world(feet - start).as_dvec3();
            self.foothold_m = floor.foothold_y - feet.y;
            let (point, normal) = (frame.point_to_world(floor.rest.point), frame.vector_to_world(floor.rest.normal));
            self.ground = Some(Contact { body: floor.piece.body, point, normal });
            self.ride.platform = Platform::board(geometry, floor.piece.body)
                .filter(|_| floor.piece.moves && !floor.piece.is_character());
        }
        true
    }

    /// Moves a buried character to a free place. Returns whether it moved.
    pub(super) fn escape(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        may_cross: bool,
    ) -> bool {
        let size = BodySize::new(settings, self.crouched);
        let half_extents = Vec3::splat(ESCAPE_REACH_M + SMALLEST_ROOM_M.max(size.height));
        let request = GatherRequest {
            center: self.center(settings),
            half_extents,
            own_body: settings.own_body,
            dt_s: 0.0,
            carrier: None,
            carried: Vec3::ZERO,
        };
        self.surroundings.gather_near(geometry, &request);
        let frame = &self.surroundings;
        let start = frame.point_to_local(self.feet);
        let mut buffer = Nearby::default();
        let is_in_solid = |point| frame.is_in_solid(geometry, point, settings.own_body, &mut buffer);
        let place = free_place(&scene(frame, settings, size), start, may_cross, is_in_solid);
        // Deep inside a large solid, up is the way that ends on a floor.
        let offset = place.map(|place| place - start).or(frame.engulfed.then_some(Vec3::Y * ESCAPE_REACH_M));
        if let Some(offset) = offset {
            self.feet += frame.vector_to_world(offset).as_dvec3();
            self.ground = None;
            self.momentum = Vec3::ZERO;
        } else {
            self.escape_rest_s = 0.25;
        }
        self.surroundings.forget();
        offset.is_some()
    }
}
