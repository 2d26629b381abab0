//! A whole step's motion, as a run of short moves on the floor or through the air.

use super::floor::{Floor, HEIGHT_SLACK_M, Reach};
use super::planes::MOST_PLANES;
use super::scene::Scene;
use super::slide::{Blocker, Slide, SlideMode};
use super::squeeze::Press;
use glam::Vec3;

/// Bounds the cost of a step. The speed limit keeps ordinary capsules well under it.
const MOST_MOVES: f32 = 256.0;

/// What the character stands on.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub foothold_y: f32,
    pub normal: Vec3,
}

/// A step's motion in the mover's frame: the request, and then the result.
pub(super) struct Travel<'a> {
    pub feet: Vec3,
    pub footing: Option<Footing>,
    pub floor: Option<Floor<'a>>,
    pub blockers: [Option<Blocker<'a>>; MOST_PLANES],
    pub hit_ceiling: bool,
    pub squeezed: bool,
    pub press: Option<Press>,
    pub buried_depth: f32,
}

impl<'a> Travel<'a> {
    pub fn new(feet: Vec3, footing: Option<Footing>) -> Self {
        let blockers = [None; MOST_PLANES];
        Self {
            feet,
            footing,
            floor: None,
            blockers,
            hit_ceiling: false,
            squeezed: false,
            press: None,
            buried_depth: 0.0,
        }
    }

    /// Moves by the level `stride`, and by `rise` for as long as it is in the air.
    pub fn run(&mut self, mut scene: Scene<'a>, stride: Vec3, rise: f32) {
        let longest = scene.size.longest_move();
        let moves = ((stride.length().max(rise.abs()) + scene.fastest_drift) / longest).ceil().clamp(1.0, MOST_MOVES);
        scene.share = 1.0 / moves;
        let (stride, rise) = ((stride / moves).clamp_length_max(longest), (rise / moves).clamp(-longest, longest));
        for done in 1..=moves as u32 {
            scene.lag = 1.0 - done as f32 / moves;
            if self.footing.is_none() && rise > 0.0 && !self.hit_ceiling {
                self.climb(&scene, rise);
            }
            self.stride(&scene, stride);
            if self.footing.is_none() && rise <= 0.0 {
                self.fall(&scene, rise);
            }
            // Once a face has crossed the axis, it would push the character into its own body.
            if self.press.is_some_and(|press| press.depth_m >= scene.buried_depth() - longest) {
                self.press =
                    self.press.map(|press| Press { depth_m: press.depth_m + scene.fastest_drift * scene.lag, ..press });
                return;
            }
        }
    }

    fn stride(&mut self, scene: &Scene<'a>, stride: Vec3) {
        let mode = self.footing.map_or(SlideMode::Glide, |footing| SlideMode::Walk {
            foothold_y: footing.foothold_y,
            floor_normal: footing.normal,
        });
        let slide = scene.slide(self.feet, self.feet + stride, mode);
        self.take(&slide);
        if self.footing.is_some() {
            self.stand_on(slide.floor);
        }
    }

    fn climb(&mut self, scene: &Scene<'a>, rise: f32) {
        let from_y = self.feet.y;
        self.take(&scene.slide(self.feet, self.feet + Vec3::Y * rise, SlideMode::Fall));
        self.hit_ceiling = self.feet.y - from_y < 0.5 * rise - 1e-5;
    }

    fn fall(&mut self, scene: &Scene<'a>, rise: f32) {
        let start = self.feet;
        let reach = Reach { rise: HEIGHT_SLACK_M, foothold_y: None, heading: Vec3::ZERO };
        let floor = scene.floor(start, start.y + rise - HEIGHT_SLACK_M, &reach);
        let target = start.with_y(floor.map_or(start.y + rise, |floor| floor.rest.feet_y));
        let slide = scene.slide(start, target, SlideMode::Fall);
        self.take(&slide);
        if slide.blockers[0].is_none() && slide.feet == target {
            return self.stand_on(floor);
        }
        let floor = scene.floor(slide.feet, slide.feet.y - HEIGHT_SLACK_M, &reach);
        // Held by steep faces from several sides, as in a gully: that is ground too.
        let is_wedged = start.y - slide.feet.y < -0.1 * rise;
        let holder = slide.blockers.iter().flatten().find(|blocker| is_wedged && blocker.overlap.normal.y > 0.0);
        self.stand_on(floor.or(holder.map(|&Blocker { piece, overlap }| Floor {
            rest: super::piece::Rest { feet_y: slide.feet.y, normal: overlap.normal, point: overlap.point },
            piece,
            foothold_y: slide.feet.y,
        })));
    }

    fn stand_on(&mut self, floor: Option<Floor<'a>>) {
        self.floor = floor;
        self.footing = floor.map(|floor| Footing { foothold_y: floor.foothold_y, normal: floor.rest.normal });
    }

    fn take(&mut self, slide: &Slide<'a>) {
        self.feet = slide.feet;
        self.squeezed |= slide.squeezed;
        self.press = slide.press.into_iter().chain(self.press).max_by(|a, b| a.depth_m.total_cmp(&b.depth_m));
        self.buried_depth = self.buried_depth.max(slide.buried_depth);
        for new in slide.blockers.iter().map_while(Option::as_ref) {
            let is_same =
                |old: &Blocker| old.piece.body == new.piece.body && old.overlap.normal.dot(new.overlap.normal) > 0.99;
            if let Some(slot) = self.blockers.iter_mut().find(|slot| slot.as_ref().is_none_or(is_same)) {
                *slot = Some(*new);
            }
        }
    }
}
