//! One short move, ending clear of everything.
//!
//! 1. Put the capsule at the target, on the floor if it is walking.
//! 2. Find the piece that it overlaps most, and add that piece's plane to a set.
//! 3. Move the target to the nearest point that all planes allow, and repeat until it is clear.
//!
//! The deepest overlap on a flat wall or floor is always with a face and never with a seam, so
//! seams cost no speed. No plane excludes the start, unless something is pushing the character, so
//! sliding never adds speed and a character in a corner stays still.

use super::floor::{Floor, HEIGHT_SLACK_M, Reach};
use super::piece::{Overlap, Piece};
use super::planes::{MOST_PLANES, Plane, nearest_free_point};
use super::scene::Scene;
use super::squeeze::Press;
use glam::Vec3;

/// An overlap shallower than this is rounding.
const SLOP_M: f32 = 1e-4;
/// How much of an old overlap one move undoes.
const RECOVERY_M: f32 = 0.02;

/// How a move treats the floor.
#[derive(Clone, Copy)]
pub(super) enum SlideMode {
    /// Follows it up and down, from a foothold at this height on a floor with this normal.
    Walk { foothold_y: f32, floor_normal: Vec3 },
    /// Moves level through the air, and is lifted by floor that rises to meet it.
    Glide,
    /// Moves up or down, sliding along whatever is in the way.
    Fall,
}

#[derive(Clone, Copy)]
pub(super) struct Blocker<'a> {
    pub piece: &'a Piece,
    pub overlap: Overlap,
}

pub(super) struct Slide<'a> {
    pub feet: Vec3,
    pub floor: Option<Floor<'a>>,
    pub blockers: [Option<Blocker<'a>>; MOST_PLANES],
    /// Pieces pushed from both sides, and none could be obeyed.
    pub squeezed: bool,
    pub press: Option<Press>,
    /// The deepest overlap at the start.
    pub buried_depth: f32,
}

/// The worst overlap at a candidate position. Depths are beyond what is tolerated.
struct Obstacle<'a> {
    piece: &'a Piece,
    here: Overlap,
    at_start: Option<Overlap>,
}

struct Attempt {
    start: Vec3,
    target: Vec3,
    mode: SlideMode,
    /// Whether overlaps that the start already had are pushed out of.
    recovers: bool,
    /// Whether other characters are pushed into, since they can give way in their turn.
    jostles: bool,
}

impl<'a> Scene<'a> {
    pub(super) fn slide(&self, start: Vec3, target: Vec3, mode: SlideMode) -> Slide<'a> {
        let slide = self.slide_straight(start, target, mode);
        let is_perched = matches!(mode, SlideMode::Walk { foothold_y, .. } if foothold_y < start.y - HEIGHT_SLACK_M);
        let Some(blocker) = slide.blockers[0].filter(|_| is_perched && !slide.squeezed) else { return slide };
        // Perched on a skirting, the floor may end just where a wall turns the move, and the planes then lead nowhere.
        let (wanted, normal) = ((target - start).with_y(0.0), blocker.overlap.normal.with_y(0.0).normalize_or_zero());
        let along = wanted.reject_from_normalized(normal);
        let gain = |slide: &Slide| (slide.feet - start).dot(wanted) / along.length_squared();
        if along.length() < 0.2 * wanted.length() || gain(&slide) > 0.1 {
            return slide;
        }
        Some(self.slide_straight(start, start + along, SlideMode::Glide))
            .filter(|other| gain(other) > 0.5)
            .unwrap_or(slide)
    }

    fn slide_straight(&self, start: Vec3, target: Vec3, mode: SlideMode) -> Slide<'a> {
        let mut slide = Slide {
            feet: start,
            floor: None,
            blockers: [None; MOST_PLANES],
            squeezed: false,
            press: None,
            buried_depth: 0.0,
        };
        let mut attempt = Attempt { start, target, mode, recovers: true, jostles: false };
        if self.try_slide(&attempt, &mut slide) {
            return slide;
        }
        slide.squeezed = slide.buried_depth > 10.0 * SLOP_M;
        if let Some(press) = slide.squeezed.then(|| self.press(start)).flatten() {
            if self.try_slide(&Attempt { jostles: true, ..attempt }, &mut slide) {
                return Slide { squeezed: false, ..slide };
            }
            slide.press = Some(press);
        }
        // On rough ground the planes may never settle for one length of move, and do for another.
        let shorter = Attempt { target: start.midpoint(target).with_y(target.y), ..attempt };
        if !slide.squeezed && matches!(mode, SlideMode::Walk { .. }) && self.try_slide(&shorter, &mut slide) {
            return slide;
        }
        attempt.recovers = false;
        if !(slide.squeezed && self.try_slide(&attempt, &mut slide)) {
            attempt.target = start;
            slide.floor = self.floor_for(&attempt, start).filter(|floor| floor.rest.feet_y >= start.y - HEIGHT_SLACK_M);
        }
        slide
    }

    fn press(&self, feet: Vec3) -> Option<Press> {
        let pressing = self.pieces.iter().filter(|piece| piece.presses());
        let presses = pressing.filter_map(|piece| {
            Some(Press { body: piece.body, depth_m: self.overlap(piece, feet, 10.0 * SLOP_M)?.depth })
        });
        presses.max_by(|a, b| a.depth_m.total_cmp(&b.depth_m))
    }

    fn try_slide(&self, attempt: &Attempt, slide: &mut Slide<'a>) -> bool {
        let &Attempt { start, target, .. } = attempt;
        let mut planes = [Plane::default(); MOST_PLANES];
        let mut feet = target;
        slide.blockers = [None; MOST_PLANES];
        for count in 0..=MOST_PLANES {
            let floor = self.floor_for(attempt, feet);
            feet.y = floor.map_or(feet.y, |floor| floor.rest.feet_y);
            let Some(obstacle) = self.worst_obstacle(attempt, feet, &mut slide.buried_depth) else {
                slide.feet = feet;
                slide.floor = floor;
                return true;
            };
            let leaves_a_rim =
                obstacle.here.normal.y > 0.05 && obstacle.here.normal.dot((target - start).with_y(0.0)) > 0.0;
            if leaves_a_rim && matches!(attempt.mode, SlideMode::Walk { .. }) && feet.y < target.y - self.rise(attempt)
            {
                // The lower floor is in reach, but the way down to it is not clear yet.
                return self.try_slide(&Attempt { mode: SlideMode::Glide, ..*attempt }, slide);
            }
            let Some(plane) = self.plane_for(attempt, &obstacle, feet, floor.as_ref()).filter(|_| count < MOST_PLANES)
            else {
                return false;
            };
            planes[count] = plane;
            slide.blockers[count] = Some(Blocker { piece: obstacle.piece, overlap: obstacle.here });
            let longest = start.distance(target) + self.size.longest_move() + RECOVERY_M;
            match nearest_free_point(target, &planes[..=count]) {
                Some(point) if point.distance(start) <= longest => feet = point,
                _ => return false,
            }
        }
        false
    }

    /// How far the floor may rise or sink during the move without counting as a step.
    fn rise(&self, attempt: &Attempt) -> f32 {
        let run = (attempt.target - attempt.start).with_y(0.0).length();
        (run + self.fastest_drift * self.share) * self.size.slope_tan.max(1.0) + HEIGHT_SLACK_M
    }

    fn floor_for(&self, attempt: &Attempt, feet: Vec3) -> Option<Floor<'a>> {
        let heading = (attempt.target - attempt.start).with_y(0.0);
        match attempt.mode {
            SlideMode::Fall => None,
            SlideMode::Glide => {
                self.floor(feet, feet.y, &Reach { rise: self.rise(attempt), foothold_y: None, heading })
            }
            SlideMode::Walk { foothold_y, .. } => {
                let rise = self.rise(attempt);
                let lowest_y = feet.y - self.size.step - self.size.radius - rise;
                let floor = self.floor(feet, lowest_y, &Reach { rise, foothold_y: Some(foothold_y), heading })?;
                (floor.rest.feet_y >= feet.y - rise || foothold_y <= self.step_top(floor.rest.point.y)).then_some(floor)
            }
        }
    }

    fn worst_obstacle(&self, attempt: &Attempt, feet: Vec3, buried_depth: &mut f32) -> Option<Obstacle<'a>> {
        let mut worst: Option<Obstacle> = None;
        for piece in self.pieces_in(self.bounds_at(feet)).filter(|piece| !(attempt.jostles && piece.is_character())) {
            let least_depth = worst.as_ref().map_or(SLOP_M, |worst| worst.here.depth);
            let Some(mut here) = self.overlap(piece, feet, least_depth) else { continue };
            // Large floor triangles round differently when rested on than when measured.
            if here.normal.y > 0.1 && here.depth < 10.0 * SLOP_M && !matches!(attempt.mode, SlideMode::Fall) {
                continue;
            }
            let mut at_start = self.overlap(piece, attempt.start, -2.0 * self.size.radius);
            if let Some(at_start) = &mut at_start {
                let shoves = attempt.recovers && piece.mass_kg >= self.mass_kg;
                let recovery = if shoves { RECOVERY_M + piece.drift.length() * self.share } else { 0.0 };
                let tolerated = (at_start.depth - recovery).max(0.0);
                *buried_depth = buried_depth.max(at_start.depth);
                at_start.depth -= tolerated;
                here.depth -= tolerated;
            }
            if here.depth > least_depth {
                worst = Some(Obstacle { piece, here, at_start });
            }
        }
        worst
    }

    fn plane_for(&self, attempt: &Attempt, obstacle: &Obstacle, feet: Vec3, floor: Option<&Floor>) -> Option<Plane> {
        let start_floor = match attempt.mode {
            SlideMode::Walk { floor_normal, .. } if floor_normal.y >= self.size.slope_cos => floor_normal,
            _ => Vec3::Y,
        };
        // How the overlap shrinks as the character moves. On a floor the height follows the level
        // position, and in the air a slope must not lift the character.
        let gradient = |normal: Vec3, floor_normal: Vec3| match attempt.mode {
            SlideMode::Fall => normal,
            SlideMode::Glide if floor.is_none() && normal.y < 0.0 => normal,
            _ => (normal - floor_normal * (normal.y / floor_normal.y.max(0.05))).with_y(0.0),
        };
        let Obstacle { here, at_start, .. } = obstacle;
        let floor_here = floor.filter(|_| here.normal.y < -0.1).map_or(start_floor, |floor| floor.rest.normal);
        let tangent = Plane::ahead_of(feet, gradient(here.normal, floor_here), here.depth);
        let pushed = at_start.map_or(0.0, |overlap| overlap.depth.max(0.0));
        if tangent.is_some_and(|plane| plane.clearance(attempt.start) >= -pushed - SLOP_M) {
            return tangent;
        }
        // The piece curves away, so its tangent here would throw the character back.
        let from_start =
            at_start.and_then(|it| Plane::ahead_of(attempt.start, gradient(it.normal, start_floor), it.depth));
        let back = tangent.map_or((attempt.start - feet).with_y(0.0).normalize_or_zero(), |plane| plane.normal);
        [from_start, Plane::ahead_of(attempt.start, back, 0.0)]
            .into_iter()
            .flatten()
            .find(|plane| plane.clearance(feet) < -0.5 * SLOP_M)
    }
}
