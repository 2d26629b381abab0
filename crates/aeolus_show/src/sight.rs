//! Finds what is drawn between a camera and whom it must show, or right at its lens.
//!
//! 1. A few rays go from the eye to the player and to their target, through other points on every frame.
//! 2. Each section of a mesh that one passes through thins for a while. So does each figure near the line.
//! 3. The renderer opens a hole in those alone, where they cover the player, the target or the lens.
//!
//! Something like a cloud, which the eye or the player is inside, clears all round them.
//! A wall is left whole unless it hides the player's chest and head, and never opens on a target.

use crate::surfaces::{Crossing, Surfaces};
use aeolus_core::{Filter, Flags};
use aeolus_sim::{ObjectId, Shot, Sim};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

const OPENING_S: f32 = 0.15;
const CLOSING_S: f32 = 0.35;
/// Longer than it takes the rays to come back to a thin pole.
const HOLD_S: f32 = 0.4;
/// Shares of the way up a body. Only the first two count for a wall.
const HEIGHTS: [f32; 2] = [0.95, 0.65];
const SCATTERED_RAYS: usize = 5;
const LENS_RAYS: usize = 5;
/// What is drawn within this distance of something solid is taken for its face.
const SKIN_M: f32 = 0.5;
/// What is thinner than this both ways is a pole or a beam, and no wall.
const SLIM_M: f32 = 0.9;
/// What is nearer to the eye than this share of the way to the player is at the lens.
const LENS_SHARE: f32 = 0.3;
const NEAREST_LENS_M: f32 = 0.6;
const FURTHEST_LENS_M: f32 = 5.0;
/// As a multiple of the lens's reach. `holes.wgsl` clears as far.
const LARGEST_CLOUD: f32 = 20.0;

/// The room that someone takes up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The ends of an upright line, lowest first.
    pub axis: [Vec3; 2],
    /// Round that line.
    pub radius_m: f32,
}

impl Outline {
    pub(crate) fn standing(feet: Vec3, height_m: f32, radius_m: f32) -> Self {
        let inset_m = radius_m.min(height_m / 2.0);
        Self { axis: [inset_m, height_m - inset_m].map(|up_m| feet + Vec3::Y * up_m), radius_m }
    }

    fn at(&self, share: f32) -> Vec3 {
        self.axis[0].lerp(self.axis[1], share)
    }

    /// Whether the line from `from` to `to` passes within `margin_m` of it.
    fn meets(&self, from: Vec3, to: Vec3, margin_m: f32) -> bool {
        let on_line =
            |point: Vec3| from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0));
        let near = on_line(self.at(0.5));
        let on_axis = self.axis[0].with_y(near.y.max(self.axis[0].y).min(self.axis[1].y));
        on_axis.distance(on_line(on_axis)) < self.radius_m + margin_m
    }
}

/// What one camera must show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// Where it is.
    pub eye: Vec3,
    /// What is nearer than this is in the way wherever it is.
    pub lens_m: f32,
    /// Its player, unless it shows a cutscene.
    pub player: Option<Outline>,
    /// What they aim at.
    pub target: Option<Outline>,
}

/// Which meshes thin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Obstacle {
    /// Whose.
    pub object: ObjectId,
    /// Which of its blueprint's meshes, and which section of that. With none, it is all that the object is drawn with.
    pub section: Option<[usize; 2]>,
}

/// Where an [`Obstacle`] thins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    /// Just enough to show the player.
    Narrow,
    /// Well round the player and the target, and at the lens.
    Wide,
    /// Anywhere within some way of the eye, behind the player too.
    AllRound,
}

#[derive(Clone, Copy, Default)]
struct Thinning {
    share: f32,
    held_s: f32,
}

/// Whom a camera must show, and the figures that might hide them.
pub(crate) struct Cast<'a> {
    pub player: Option<(ObjectId, Outline)>,
    pub target: Option<(ObjectId, Outline)>,
    pub figures: &'a [(ObjectId, Outline)],
}

#[derive(Default)]
pub(crate) struct Obstacles {
    thinning: BTreeMap<(Obstacle, Opening), Thinning>,
    random: Option<fastrand::Rng>,
}

/// One camera's rays.
struct Search<'a> {
    sim: &'a Sim,
    surfaces: &'a Surfaces,
    shown: Vec<ObjectId>,
}

impl Search<'_> {
    /// Each thing on the way from `start` to `end`, with whether it is the face of a wall.
    fn along(&self, start: Vec3, end: Vec3, short_m: f32) -> Vec<(Crossing<'_>, bool)> {
        let (way, length_m) = (end - start).normalize_and_length();
        let mut found = self.surfaces.crossings(start, way, (length_m - short_m).max(0.0));
        found.retain(|it| self.shown.iter().all(|&whole| !self.sim.belongs_to(it.object(), whole)));
        found.retain(|it| !it.material().is_water);
        let is_wall = |it: &Crossing| {
            let from = start + way * (it.distance_m - SKIN_M).max(0.0);
            let solid =
                || self.sim.query(|world| world.cast_ray(from, way, 2.0 * SKIN_M, Filter::new(Flags::BLOCKS_CAMERA)));
            is_massive(it) && solid().is_some()
        };
        found.into_iter().map(|it| (it, is_wall(&it))).collect()
    }

    /// What is not solid and has `point` inside it. Whichever way a ray goes, it leaves that more often than it enters.
    fn clouds_round(&self, point: Vec3, reach_m: f32) -> Vec<Obstacle> {
        let mut inside: Option<Vec<Obstacle>> = None;
        for way in [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z] {
            let mut exits: BTreeMap<Obstacle, i32> = BTreeMap::new();
            for (crossing, is_wall) in self.along(point, point + way * reach_m, 0.0) {
                let is_cloud = !is_wall && crossing.blueprint().collision.is_empty() && crossing.material().is_opaque();
                let exit = if crossing.normal().dot(way) > 0.0 { 1 } else { -1 };
                *exits.entry(obstacle(&crossing)).or_default() += if is_cloud { exit } else { 0 };
            }
            let left = inside.get_or_insert_with(|| exits.keys().copied().collect());
            left.retain(|cloud| exits.get(cloud).is_some_and(|&exits| exits > 0));
            if left.is_empty() {
                break;
            }
        }
        inside.unwrap_or_default()
    }
}

fn is_massive(crossing: &Crossing) -> bool {
    let size_m = crossing.size_m();
    crossing.material().is_opaque() && size_m.element_sum() - size_m.min_element() - size_m.max_element() > SLIM_M
}

fn obstacle(crossing: &Crossing) -> Obstacle {
    Obstacle { object: crossing.object(), section: Some(crossing.section()) }
}

/// The trim of a wall opens no further than the wall would.
fn opening(crossing: &Crossing, is_wall: bool) -> Opening {
    let is_trim = is_massive(crossing) && !crossing.blueprint().collision.is_empty();
    if is_wall || is_trim { Opening::Narrow } else { Opening::Wide }
}

impl Obstacles {
    /// Call it for each camera, and then [`fade`](Self::fade).
    pub fn find(&mut self, sim: &Sim, surfaces: &Surfaces, (shot, aspect): (Shot, f32), cast: &Cast) -> Sight {
        let (eye, right) = (shot.position, shot.forward.cross(shot.up));
        let player_m = cast.player.map_or(0.0, |(_, outline)| outline.at(0.5).distance(eye));
        let lens_m = (LENS_SHARE * player_m).clamp(NEAREST_LENS_M, FURTHEST_LENS_M);
        let shown = [cast.player, cast.target].into_iter().flatten();
        let search = Search { sim, surfaces, shown: shown.clone().map(|(id, _)| id).collect() };
        let random = self.random.get_or_insert_with(|| fastrand::Rng::with_seed(0));
        let mut scatter = || Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0;

        let mut ends = Vec::new();
        for (_, outline) in shown {
            let (middle, reach) =
                (outline.at(0.5), outline.axis[0].distance(outline.axis[1]) / 2.0 + outline.radius_m / 2.0);
            let scattered = std::iter::repeat_with(&mut scatter).take(SCATTERED_RAYS);
            let scattered = scattered.map(|it| middle + right * it.x * outline.radius_m + Vec3::Y * it.y * reach);
            ends.extend(
                HEIGHTS.map(|share| outline.at(share)).into_iter().chain(scattered).map(|end| (end, outline.radius_m)),
            );
        }
        let half_height = (shot.fov_degrees.to_radians() / 2.0).tan();
        for it in std::iter::repeat_with(scatter).take(LENS_RAYS) {
            let way = shot.forward + (right * it.x * aspect + shot.up * it.y) * half_height;
            ends.push((eye + way.normalize_or(shot.forward) * lens_m, 0.0));
        }
        let found: Vec<_> = ends.into_iter().map(|(end, short_m)| search.along(eye, end, short_m)).collect();
        let hides_player = cast.player.is_some() && found[..HEIGHTS.len()].iter().all(|ray| ray.iter().any(|it| it.1));
        for (ray, crossings) in found.iter().enumerate() {
            for (crossing, is_wall) in crossings.iter().filter(|it| !it.1 || (hides_player && ray < HEIGHTS.len())) {
                self.hold(obstacle(crossing), opening(crossing, *is_wall));
            }
        }
        for point in cast.player.iter().flat_map(|(_, player)| [eye, player.at(1.0)]) {
            search
                .clouds_round(point, LARGEST_CLOUD * lens_m)
                .into_iter()
                .for_each(|it| self.hold(it, Opening::AllRound));
        }

        let covers =
            |figure: &Outline, (_, shown): (ObjectId, Outline)| figure.meets(eye, shown.at(0.7), shown.radius_m);
        for (object, figure) in cast.figures.iter().filter(|(id, _)| !search.shown.contains(id)) {
            let is_at_lens = figure.meets(eye, eye + shot.forward * 0.01, lens_m);
            if is_at_lens || [cast.player, cast.target].into_iter().flatten().any(|shown| covers(figure, shown)) {
                self.hold(Obstacle { object: *object, section: None }, Opening::Wide);
            }
        }
        Sight { eye, lens_m, player: cast.player.map(|it| it.1), target: cast.target.map(|it| it.1) }
    }

    fn hold(&mut self, obstacle: Obstacle, opening: Opening) {
        self.thinning.entry((obstacle, opening)).or_default().held_s = HOLD_S;
    }

    pub fn all(&self) -> impl Iterator<Item = (Obstacle, Opening, f32)> {
        self.thinning.iter().map(|(&(obstacle, opening), thinning)| (obstacle, opening, thinning.share))
    }

    /// After a cut there is nothing to ease from.
    pub fn fade(&mut self, dt_s: f32, is_cut: bool) {
        self.thinning.retain(|_, it| {
            let is_found = it.held_s == HOLD_S;
            let change = if it.held_s > 0.0 { dt_s / OPENING_S } else { -dt_s / CLOSING_S };
            it.share = if is_cut { f32::from(is_found) } else { (it.share + change).clamp(0.0, 1.0) };
            it.held_s = if is_cut && !is_found { 0.0 } else { it.held_s - dt_s };
            it.share > 0.0 || it.held_s > 0.0
        });
    }
}
