//! Getting on a ladder, going up and down it, and getting off.

use super::anchor::{Anchor, Axes};
use super::grip::BULGE_M;
use super::lip::{Lip, LipQuery};
use super::path::Path;
use super::settings::{ClimbSettings, Rules, TOWARD_COS};
use super::site::{Site, survey};
use super::state::{Climb, ClimbAction, Context, Hold, Outcome};
use crate::MoverSettings;
use aeolus_core::{Geometry, Ladder, smooth_step};
use glam::Vec3;

/// These are a person's. The feet stop this far under the top, and may be this far under the foot.
const TOP_M: f32 = 1.0;
const FOOT_M: f32 = 1.2;
/// The top that a ladder leads to is this far under or over its own, and this far behind it.
const LEDGE_HEIGHTS_M: [f32; 2] = [-2.0, 1.0];
const LEDGE_REACH_M: f32 = 0.9;
/// The room between the body and the rungs.
const GAP_M: f32 = 0.05;
const SLIDE_TIMES: f32 = 3.0;

/// A ladder, as offsets from its foot.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Rungs {
    top: Vec3,
    width_m: f32,
    pub rung_m: f32,
    scale: f32,
    pub is_sliding: bool,
}

/// Its axes and its rungs, unless it lies down or is not finite.
fn read(ladder: &Ladder, rules: &Rules) -> Option<(Axes, Rungs)> {
    let axes = Axes { origin: ladder.ends[0], normal: rules.level(ladder.normal).try_normalize()?, up: rules.up };
    let top = axes.offset_of(ladder.ends[1]);
    let (width_m, rung_m) = (ladder.width_m.max(0.1), ladder.rung_m.max(0.05));
    (top.y > 0.7 * top.length())
        .then_some((axes, Rungs { top, width_m, rung_m, scale: rules.scale, is_sliding: false }))
}

impl Rungs {
    pub fn at(&self, y: f32) -> Vec3 {
        self.top * (y / self.top.y)
    }

    /// The lowest and the highest that the feet go.
    fn range_m(&self) -> [f32; 2] {
        [-FOOT_M * self.scale, (self.top.y - TOP_M * self.scale).max(0.0)]
    }

    /// A left and a right limb about `y` up. Each rests on a rung while the other goes past it to the next.
    fn limbs(&self, y: f32, lead: usize, aside_m: f32) -> [Vec3; 2] {
        let rungs_apart = (0.3 * self.scale / self.rung_m).round().max(1.0);
        let (stride_m, last_m) = (rungs_apart * self.rung_m, (self.top.y / self.rung_m + 0.01).floor() * self.rung_m);
        [0, 1].map(|side| {
            let parity = ((side + lead) % 2) as f32;
            let cycles = (y / stride_m - parity) / 2.0;
            let reach = smooth_step(0.25, 0.75, cycles - cycles.floor());
            let rung_y = if self.is_sliding { y } else { (2.0 * (cycles.floor() + reach) + parity) * stride_m };
            let right_m = (2.0 * side as f32 - 1.0) * if self.is_sliding { self.width_m / 2.0 } else { aside_m };
            let out_m = if self.is_sliding { 0.0 } else { 0.4 * reach * (1.0 - reach) * self.scale };
            self.at(rung_y.min(last_m).max(0.0))
                + Vec3::new(right_m.clamp(-0.3 * self.scale, 0.3 * self.scale), 0.0, out_m)
        })
    }

    pub fn hands(&self, feet_y: f32) -> [Vec3; 2] {
        self.limbs(feet_y + 1.5 * self.scale, 0, (0.17 * self.scale).min(0.4 * self.width_m))
    }

    pub fn footholds(&self, feet_y: f32) -> [Vec3; 2] {
        self.limbs(feet_y + 0.3 * self.scale, 1, (0.11 * self.scale).min(0.3 * self.width_m))
    }
}

/// A ladder in a site.
struct Placed<'a> {
    site: &'a Site<'a>,
    axes: Axes,
    rungs: Rungs,
}

impl Placed<'_> {
    /// Where the body is with its feet `y` over the ladder's foot.
    fn place(&self, y: f32) -> Option<Vec3> {
        let rules = self.site.rules;
        let snug = self.axes.place(self.rungs.at(y) + Vec3::Z * (rules.body.radius + GAP_M * rules.scale));
        self.site.backed_off(snug, self.axes.normal, BULGE_M * rules.scale)
    }

    /// The ledges that the ladder may lead to, best first: behind it, and else round a hatch.
    fn tops(&self) -> impl Iterator<Item = Lip> {
        let (rules, top) = (self.site.rules, self.axes.place(self.rungs.top));
        let heights_m = LEDGE_HEIGHTS_M.map(|it| it * rules.scale);
        let behind = LipQuery { takes_any: true, ..LipQuery::round(top, LEDGE_REACH_M * rules.scale, heights_m) };
        let round = LipQuery { near: top + self.axes.normal * rules.body.radius, ..behind };
        let is_round = move |lip: &Lip| (round.near - lip.point).dot(lip.normal) > 0.0;
        let lips = move |query: LipQuery| query.lips::<4>(&self.site.scene, rules);
        let others = std::iter::once_with(move || lips(round)).flatten().filter(is_round);
        let all = lips(behind.facing(self.axes.normal, TOWARD_COS)).into_iter().chain(others);
        all.filter(|lip| lip.point.y > self.axes.origin.y + 0.4 * rules.scale)
    }

    /// The way off at the top, from `feet`. Unless they can go no higher, it waits until the top is at the waist.
    fn exit(&self, feet: Vec3, is_stopped: bool) -> Option<(Lip, Path)> {
        let scale = self.site.rules.scale;
        let has_room = |lip: &Lip| self.site.landings(lip, true).next().is_some();
        let is_near = |lip: &Lip| lip.point.y - feet.y <= if is_stopped { 2.05 } else { TOP_M + 0.01 } * scale;
        self.tops().filter(has_room).take_while(is_near).find_map(|lip| Some((lip, self.site.mantle(&lip, feet)?)))
    }

    fn climb(&self, geometry: &dyn Geometry, ladder: &Ladder, action: ClimbAction, path: Path) -> Climb {
        let anchor = Anchor::new(geometry, self.site, self.axes, ladder.body, true);
        Climb::new(anchor, self.axes, Hold::Ladder(self.rungs), action, path, [self.axes.origin; 2])
    }

    fn mount_from_front(&self, feet: Vec3, is_crouched: bool) -> Option<Path> {
        let (y, [lowest, highest]) = (feet.y - self.axes.origin.y, self.rungs.range_m());
        // The floor at its foot may be uneven.
        [0.0, 0.1, 0.3].into_iter().find_map(|up_m: f32| {
            let to = self.place((y + up_m * self.rungs.scale).clamp(lowest, highest))?;
            self.site.catch(feet, to, self.axes.normal, is_crouched)
        })
    }

    fn mount_from_top(&self, feet: Vec3, heading: Vec3) -> Option<Path> {
        let scale = self.rungs.scale;
        let is_at_hand = |lip: &Lip| {
            let offset = Axes::level(lip.point, lip.normal).offset_of(feet);
            offset.y.abs() < 0.45 * scale && offset.z > -0.3 * scale && lip.normal.dot(heading) > TOWARD_COS
        };
        self.tops().filter(is_at_hand).find_map(|lip| {
            let to =
                self.place((lip.point.y - self.axes.origin.y - TOP_M * scale).clamp(0.0, self.rungs.range_m()[1]))?;
            self.site.lowering(&lip, feet, to)
        })
    }
}

fn survey_ladder<R>(
    geometry: &dyn Geometry,
    rules: &Rules,
    (axes, rungs): (Axes, Rungs),
    feet: Vec3,
    look: impl FnOnce(&Placed) -> R,
) -> R {
    let under_top_m = rungs.top.y - axes.offset_of(feet).y;
    let (across_m, height_m) = (3.0 * rules.body.radius + BULGE_M * rules.scale, rules.body.height);
    let extent = match under_top_m < 3.1 * rules.scale {
        true => (across_m + 1.3 * rules.scale, [-1.3 * height_m, under_top_m.max(0.0) + 2.0 * height_m]),
        false => (across_m + 0.8 * rules.scale, [-0.5 * height_m, 1.5 * height_m]),
    };
    survey(geometry, rules, feet, extent, |site| look(&Placed { site, axes: axes.in_site(site), rungs }))
}

/// The ladder that a body at `feet` gets on by going along `heading` for `reach_m`.
pub(super) fn mount(
    geometry: &dyn Geometry,
    rules: &Rules,
    (feet, is_crouched, is_grounded): (Vec3, bool, bool),
    heading: Vec3,
    reach_m: f32,
) -> Option<Climb> {
    let range_m = reach_m + rules.body.radius + (LEDGE_REACH_M + 1.0) * rules.scale;
    let is_near = |ladder: &&Ladder| {
        let axis = aeolus_core::Capsule { ends: ladder.ends, radius_m: 0.0 };
        axis.nearest_on_axis(feet).distance(feet) < range_m + ladder.width_m
    };
    geometry.ladders().iter().filter(is_near).find_map(|ladder| {
        let (axes, rungs) = read(ladder, rules)?;
        let (offset, scale) = (axes.offset_of(feet), rules.scale);
        let (from_rung, toward) = (offset - rungs.at(offset.y.min(rungs.top.y)), -heading.dot(axes.normal));
        let half_m = rungs.width_m / 2.0 + 0.15 * scale;
        let is_in_front = toward > TOWARD_COS
            && (0.0..rules.body.radius + reach_m).contains(&from_rung.z)
            && (from_rung.x + heading.dot(axes.right()) / toward * from_rung.z).abs() < half_m
            && (rungs.range_m()[0]..rungs.range_m()[1] + 0.4 * scale).contains(&offset.y);
        let is_on_top = is_grounded
            && (offset.y - rungs.top.y) > LEDGE_HEIGHTS_M[0] * scale - 0.01
            && offset.y > 0.4 * scale
            && from_rung.with_y(0.0).length() < (LEDGE_REACH_M + 0.6) * scale
            && (axes.place(rungs.top + Vec3::Z * rules.body.radius) - feet).cross(heading).dot(rules.up).abs() < half_m;
        (is_in_front || is_on_top).then_some(())?;
        survey_ladder(geometry, rules, (axes, rungs), feet, |placed| {
            let from_front = is_in_front.then(|| placed.mount_from_front(Vec3::ZERO, is_crouched)).flatten();
            let from_top =
                || is_on_top.then(|| placed.mount_from_top(Vec3::ZERO, placed.site.vector_to_local(heading)))?;
            let (action, path) = from_front
                .map(|it| (ClimbAction::OnLadder, it))
                .or_else(|| Some((ClimbAction::Lowering, from_top()?)))?;
            Some(placed.climb(geometry, ladder, action, path))
        })
    })
}

/// Where a character stands at the foot of a ladder and at its top. Each is `None` if there is no floor or no room there.
pub fn ladder_ends(
    geometry: &dyn Geometry,
    settings: (&MoverSettings, &ClimbSettings),
    ladder: &Ladder,
) -> [Option<Vec3>; 2] {
    let rules = &Rules::new(settings.0, settings.1);
    let Some((axes, rungs)) = read(ladder, rules) else { return [None; 2] };
    let out = Vec3::Z * (rules.body.radius + 0.2 * rules.scale);
    let foot = survey_ladder(geometry, rules, (axes, rungs), axes.place(out - Vec3::Y * 0.5 * rules.scale), |placed| {
        let feet = placed.site.stand(rules.body, Vec3::Y * 1.5 * rules.scale, (1.0 + FOOT_M) * rules.scale)?;
        Some(placed.site.point_to_world(feet))
    });
    let highest = rungs.range_m()[1];
    let top = survey_ladder(geometry, rules, (axes, rungs), axes.place(rungs.at(highest) + out), |placed| {
        let mut places = (0..8).filter_map(|step| placed.place((highest - step as f32 * 0.25 * rules.scale).max(0.0)));
        let (_, path) = places.find_map(|feet| placed.exit(feet, true))?;
        Some(placed.site.point_to_world(path.end()))
    });
    [foot, top]
}

impl Climb {
    /// One step on a ladder.
    pub(super) fn climb_ladder(&mut self, held: Rungs, context: &Context) -> Outcome {
        let Context { geometry, rules, wish, push, dt_s, .. } = *context;
        let is_this = |(_, (axes, _)): &(&Ladder, (Axes, Rungs))| {
            axes.origin.distance(self.anchor.axes.origin) < 0.5 && axes.normal.dot(self.anchor.axes.normal) > 0.9
        };
        let all = geometry.ladders().iter().filter_map(|ladder| Some((ladder, read(ladder, rules)?)));
        let apart = |it: &(&Ladder, (Axes, Rungs))| it.1.0.origin.distance(self.anchor.axes.origin);
        let Some((ladder, (axes, rungs))) = all.filter(is_this).min_by(|a, b| apart(a).total_cmp(&apart(b))) else {
            return Outcome::Leaves(Vec3::ZERO);
        };
        if wish.jump {
            return self.jump_off(context);
        }
        let rungs = Rungs { is_sliding: wish.crouch && (held.is_sliding || context.drops), ..rungs };
        let rise_m = if rungs.is_sliding { -SLIDE_TIMES } else { push.rise } * rules.climb.ladder_m_per_s * dt_s;
        self.hold = Hold::Ladder(rungs);
        survey_ladder(geometry, rules, (axes, rungs), axes.place(self.feet), |placed| {
            self.anchor = Anchor::new(geometry, placed.site, placed.axes, ladder.body, true);
            let Some(feet) = self.feet_in(placed.site) else { return Outcome::Leaves(Vec3::ZERO) };
            self.feet = placed.axes.offset_of(feet);
            if rise_m == 0.0 { Outcome::Holds } else { self.go_by_rungs(placed, feet, rise_m, context) }
        })
    }

    fn go_by_rungs(&mut self, placed: &Placed, feet: Vec3, rise_m: f32, context: &Context) -> Outcome {
        let (site, rules, [lowest, highest]) = (placed.site, context.rules, placed.rungs.range_m());
        if rise_m < 0.0 {
            let floor = site.stand(rules.body, feet + Vec3::Y * rules.body.radius, 1.5 * rules.body.radius - rise_m);
            if let Some(floor) =
                floor.filter(|it| feet.y - it.y < 0.01 - rise_m && it.distance(feet) < 0.1 * rules.scale - rise_m)
            {
                self.feet = placed.axes.offset_of(floor);
                return Outcome::Stands;
            }
            let chest = site.point_to_world(feet + Vec3::Y * 1.35 * rules.scale);
            if self.feet.y + rise_m < lowest || context.geometry.water_at(chest).is_some() {
                return Outcome::Leaves(Vec3::ZERO);
            }
        }
        let y = (self.feet.y + rise_m).min(highest.max(self.feet.y));
        let most_m = rise_m.abs() + rules.climb.ladder_m_per_s * context.dt_s;
        let goal = placed.place(y).filter(|_| (y - self.feet.y).abs() > 1e-4);
        let next = goal.and_then(|goal| site.step_toward(feet, goal, placed.axes.normal, most_m));
        let is_near_top = placed.rungs.top.y - self.feet.y < 3.05 * rules.scale;
        if rise_m > 0.0
            && is_near_top
            && let Some((lip, path)) = placed.exit(feet, next.is_none())
        {
            self.go_on(Self::over(context.geometry, site, &lip, ClimbAction::Mantling, path));
        } else if let Some(next) = next {
            self.feet = placed.axes.offset_of(next);
        } else if rise_m < 0.0 {
            // Whatever is in the way down can be stood on, or slid off.
            return Outcome::Leaves(Vec3::ZERO);
        }
        Outcome::Holds
    }
}
