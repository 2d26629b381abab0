//! One step of a character who is in cover.

use super::fit::{End, FitMode};
use super::hold::{Hold, Phase};
use super::reach::ARRIVED_M;
use super::settings::Rules;
use super::vault::Vault;
use super::{Cover, CoverCommand, CoverFinder, CoverHeight};
use crate::stick::angle_about;
use crate::{Command, Mover, MoverSettings, Step};
use aeolus_core::{Geometry, factor_for_step, smooth_step};
use glam::Vec3;

/// How long cover may be unreadable, or a slide get nowhere, before it lets go.
pub(super) const PATIENCE_S: f32 = 0.2;
/// How long the stick must push at a corner to turn it.
const CORNER_S: f32 = 0.12;
/// How long one who keeps still goes without reading the wall, unless it moves or fixed geometry changes.
const TRUST_S: f32 = 0.12;
/// Rounding, far from the middle of the world.
const SAME_RIDE_M: f32 = 5e-4;
const LEAN_M_PER_S: f32 = 4.0;
/// How fast a bump in the wall moves the character out or in.
const SNUGGING_M_PER_S: f32 = 3.0;

/// All that one step works with.
pub(super) struct Context<'a> {
    pub geometry: &'a dyn Geometry,
    pub finder: &'a mut CoverFinder,
    pub mover: &'a mut Mover,
    pub rules: Rules,
    pub command: CoverCommand,
    pub dt_s: f32,
}

impl Cover {
    /// One step in cover, or `None` to let go before it.
    pub(super) fn step_held(&mut self, mut hold: Hold, context: &mut Context) -> Option<(Hold, Step)> {
        let stick = self.stick.read(context.command.stick, context.command.view, context.rules.up);
        if matches!(hold.phase, Phase::Vaulting(_) | Phase::Landing) {
            let step = self.vault(&mut hold, context);
            return Some((hold, step));
        }
        let normal_before = hold.spot.normal;
        let carried = match hold.follow_body(context.geometry, &context.rules) {
            // On one deck, the mover has already gone the same way.
            Some(moved) if moved.distance(context.mover.ridden()) < SAME_RIDE_M && hold.is_following => Vec3::ZERO,
            Some(moved) if hold.is_following => moved - context.mover.ridden(),
            Some(_) => Vec3::ZERO,
            // The body may only have been built anew, so the wall has one chance to be found.
            None if matches!(hold.phase, Phase::Attached) => {
                hold.trouble_s = PATIENCE_S;
                Vec3::ZERO
            }
            None => return None,
        };
        hold.is_following = true;
        let is_pulling = stick.length() > 0.5 && stick.normalize().dot(hold.spot.normal) > 0.75;
        hold.pulling_s = if is_pulling { hold.pulling_s + context.dt_s } else { 0.0 };
        let has_pulled_away = hold.pulling_s > context.rules.cover.pull_away_s;
        let is_knocked = context.mover.momentum().length() > 3.0 || carried.length() > context.rules.cover.leash_m;
        if context.command.toggle || has_pulled_away || is_knocked {
            return None;
        }
        if matches!(hold.phase, Phase::Attached) {
            self.start_a_move(&mut hold, stick, context);
        }
        let step = match hold.phase {
            Phase::Sliding { via, speed_m_per_s } => self.slide(&mut hold, via, speed_m_per_s, carried, context),
            Phase::Attached => self.move_along(&mut hold, stick, carried, context)?,
            _ => self.vault(&mut hold, context),
        };
        self.stick.turn(angle_about(context.rules.up, normal_before, hold.spot.normal));
        Some((hold, step))
    }

    /// Starts a vault, a dash or the turn of a corner, if one is asked for and can be made.
    fn start_a_move(&mut self, hold: &mut Hold, stick: Vec3, context: &mut Context) {
        let Context { geometry, ref rules, command, .. } = *context;
        if command.walk.jump
            && let Some(vault) = Vault::plan(geometry, rules, context.mover.position(), &hold.spot)
        {
            hold.phase = Phase::Vaulting(vault);
            hold.is_risen = false;
            return;
        }
        let left = hold.spot.normal.cross(rules.up);
        let pushed_side = Some(stick.dot(left)).filter(|push| push.abs() > 0.3).map(f32::signum);
        let side = pushed_side.or(hold.edge_side(&[End::Open]).filter(|_| command.dash));
        let Some((side, end)) =
            side.and_then(|side| Some((side, hold.end(side)?))).filter(|_| !command.aim && hold.lean_m == 0.0)
        else {
            hold.cornering_s = 0.0;
            return;
        };
        // The push that ran into an edge never carries on round it.
        let points_round = -stick.dot(hold.spot.normal) > 0.45;
        let is_cornering = end == End::Blocked || (points_round && hold.moving_push != self.stick.push);
        let was_due = hold.cornering_s > CORNER_S;
        hold.cornering_s = if is_cornering { hold.cornering_s + context.dt_s } else { 0.0 };
        let is_due = hold.cornering_s > CORNER_S && !was_due;
        let finder = &mut *context.finder;
        let along = left * side;
        let dash = (command.dash && end == End::Open && !points_round)
            .then(|| finder.across_gap(geometry, rules, &hold.spot, along))
            .flatten();
        let route = dash.or_else(|| match end {
            End::Open if is_due || command.dash => finder.round_corner(geometry, rules, &hold.spot, along),
            End::Blocked if is_due => finder.inside_corner(geometry, rules, &hold.spot, along),
            _ => None,
        });
        let speed_m_per_s = if dash.is_some() {
            rules.cover.slide_m_per_s
        } else {
            rules.cover.slide_m_per_s.min(rules.cover.speed_m_per_s.max(1.0) * 1.6)
        };
        if let Some(next) = route.and_then(|route| Hold::new(route, speed_m_per_s, geometry)) {
            *hold = Hold { side, is_following: true, moving_push: self.stick.push, ..next };
        }
    }

    /// Steps the mover by the level `offset`.
    fn step_mover(&mut self, offset: Vec3, crouch_height_m: Option<f32>, context: &mut Context) -> Step {
        self.crouch_height_m = crouch_height_m;
        let settings = MoverSettings {
            crouch_height_m: crouch_height_m.unwrap_or(context.rules.crouch_height_m),
            ..context.rules.mover
        };
        let command = Command::walk(offset / context.dt_s).crouching(crouch_height_m.is_some());
        context.mover.step(context.geometry, &settings, command, context.dt_s)
    }

    fn slide(
        &mut self,
        hold: &mut Hold,
        via: Option<Vec3>,
        speed_m_per_s: f32,
        carried: Vec3,
        context: &mut Context,
    ) -> Step {
        let (rules, goal) = (context.rules, via.unwrap_or(hold.spot.feet));
        let ahead = rules.level(goal - carried - context.mover.position());
        let stride = ahead.clamp_length_max(speed_m_per_s * context.dt_s);
        let step = self.step_mover(stride + rules.level(carried), hold.ducked_height_m(&rules), context);
        let left_m = rules.level(goal - context.mover.position()).length();
        let is_getting_on = ahead.length() - left_m > 0.1 * stride.length() && context.mover.is_grounded();
        hold.trouble_s = if is_getting_on { 0.0 } else { hold.trouble_s + context.dt_s };
        if left_m < ARRIVED_M || (!is_getting_on && left_m < 4.0 * ARRIVED_M) {
            hold.phase = if via.is_some() { Phase::Sliding { via: None, speed_m_per_s } } else { Phase::Attached };
            hold.trouble_s = 0.0;
        }
        step
    }

    fn move_along(&mut self, hold: &mut Hold, stick: Vec3, carried: Vec3, context: &mut Context) -> Option<Step> {
        let rules = context.rules;
        let dt_s = context.dt_s;
        let left = hold.spot.normal.cross(context.rules.up);
        let push = stick.dot(left);
        // A stick that points mostly at the wall does not creep along it.
        let wanted = push * smooth_step(0.2, 0.45, push.abs() / stick.length().max(1e-3)) * rules.cover.speed_m_per_s;
        hold.speed_m_per_s += (wanted - hold.speed_m_per_s) * factor_for_step(0.35, dt_s);
        let is_stopped = hold.lean_m != 0.0 || hold.end(hold.speed_m_per_s).is_some();
        if wanted != 0.0 {
            hold.side = wanted.signum();
            hold.moving_push = if is_stopped { hold.moving_push } else { self.stick.push };
        }
        if is_stopped || (wanted == 0.0 && hold.speed_m_per_s.abs() < 0.02) {
            hold.speed_m_per_s = 0.0;
        }
        self.lean(hold, push, context);

        let feet = context.mover.position();
        let normal = hold.spot.normal;
        let stride = left * hold.speed_m_per_s * dt_s;
        let is_there = self.refit(hold, stride, carried, context);
        hold.trouble_s = if is_there && context.mover.is_grounded() { 0.0 } else { hold.trouble_s + dt_s };
        let ahead = rules.level(hold.spot.feet + left * hold.lean_m - feet - carried);
        if hold.trouble_s > PATIENCE_S || ahead.length() > rules.cover.leash_m + stride.length() + hold.lean_m.abs() {
            return None;
        }
        let outward_m = ahead.dot(normal);
        let snug = ahead - normal * (outward_m - outward_m.clamp(-SNUGGING_M_PER_S * dt_s, SNUGGING_M_PER_S * dt_s));
        hold.is_risen = context.command.aim && hold.spot.height == CoverHeight::Low;
        let offset = if snug.length() < 1e-3 { Vec3::ZERO } else { snug };
        Some(self.step_mover(offset + rules.level(carried), hold.ducked_height_m(&rules), context))
    }

    /// Moves the spot by `stride` and fits it to the wall there. Returns whether there still is a wall.
    fn refit(&self, hold: &mut Hold, stride: Vec3, carried: Vec3, context: &mut Context) -> bool {
        let rules = &context.rules;
        let fitter = &mut context.finder.fitter;
        let normal = hold.spot.normal;
        // From where they really are, so that what stops the mover stops the spot.
        let (left, off) = (normal.cross(rules.up), context.mover.position() + carried - hold.spot.feet);
        let slip = if hold.lean_m == 0.0 { left * off.dot(left) } else { Vec3::ZERO };
        // On rough rock each fit differs a little, so one at rest is left alone.
        let is_at_rest = stride == Vec3::ZERO
            && carried == Vec3::ZERO
            && slip.length() < 0.15
            && context.geometry.body(hold.spot.body).is_some();
        let revision = context.geometry.fixed_revision().filter(|_| is_at_rest && context.command.stick == Vec3::ZERO);
        hold.since_found_s += context.dt_s;
        hold.found_at_revision.take_if(|then| Some(*then) != revision || hold.since_found_s > TRUST_S);
        if hold.found_at_revision.is_some() {
            return true;
        }
        fitter.gather_round(context.geometry, rules, hold.spot.feet, normal, (slip + stride).length());
        let local_normal = fitter.patch.vector_to_local(normal);
        let fit = (!is_at_rest)
            .then(|| fitter.fit(rules, fitter.patch.vector_to_local(slip + stride), local_normal, FitMode::Loose));
        if let Some(fit) = fit.flatten() {
            hold.spot = fitter.spot(&fit);
            hold.ends = fit.ends;
            hold.pose = context.geometry.body(hold.spot.body).unwrap_or_default().pose;
            return true;
        }
        let has_wall = fitter.has_wall(rules, Vec3::ZERO, local_normal);
        hold.ends = fitter.ends(rules, 0.0);
        hold.found_at_revision = revision.filter(|_| has_wall);
        hold.since_found_s = 0.0;
        has_wall
    }

    /// Steps out past the edge of high cover while they aim, and back when they stop or push away.
    fn lean(&mut self, hold: &mut Hold, push_left: f32, context: &mut Context) {
        let (rules, left) = (&context.rules, hold.spot.normal.cross(context.rules.up));
        let may_lean = context.command.aim && hold.spot.height == CoverHeight::High;
        let side = if hold.lean_m == 0.0 { hold.edge_side(&[End::Open]) } else { Some(hold.lean_m.signum()) };
        let mut has_room =
            |side: f32| hold.lean_m != 0.0 || context.finder.can_lean(context.geometry, rules, &hold.spot, left * side);
        let wanted_m = side
            .filter(|&side| may_lean && push_left * side > -0.3 && has_room(side))
            .map_or(0.0, |side| side * rules.cover.lean_m);
        let most_m = LEAN_M_PER_S * context.dt_s;
        let has_returned =
            wanted_m == 0.0 && rules.level(hold.spot.feet - context.mover.position()).length() < ARRIVED_M + most_m;
        let eased_m = hold.lean_m + (wanted_m - hold.lean_m).clamp(-most_m, most_m);
        hold.lean_m = if has_returned || hold.lean_m == wanted_m { wanted_m } else { eased_m };
    }

    fn vault(&mut self, hold: &mut Hold, context: &mut Context) -> Step {
        let (rules, mover) = (&context.rules, &mut *context.mover);
        self.crouch_height_m = None;
        hold.trouble_s = 0.0;
        hold.follow_body(context.geometry, rules);
        if let Phase::Vaulting(vault) = &mut hold.phase {
            vault.ahead = -hold.spot.normal;
            if let Some(offset) = vault.advance(context.geometry, rules, mover.position(), context.dt_s) {
                mover.glide(offset, context.dt_s);
                return Step::default();
            }
            hold.phase = Phase::Landing;
            mover.knock(-rules.up * rules.cover.vault_m_per_s / 3.0);
        }
        let onward = -hold.spot.normal * rules.cover.vault_m_per_s / 4.0;
        let step = mover.step(context.geometry, &rules.mover, Command::walk(onward).crouching(true), context.dt_s);
        // A long fall is no longer a vault.
        hold.trouble_s =
            if mover.momentum().length() > 2.0 * rules.cover.vault_m_per_s.max(4.0) { f32::INFINITY } else { 0.0 };
        step
    }
}
