//! One step of a character who hangs from a ledge.

use super::anchor::{Anchor, Axes};
use super::grip::Grip;
use super::lip::{Lip, LipQuery};
use super::settings::TOWARD_COS;
use super::site::{Site, survey};
use super::state::{Climb, ClimbAction, Context, Hold, Outcome};
use aeolus_core::factor_for_step;
use glam::Vec3;

/// How long the stick must be held toward the wall to pull up, and how often that is tried while it is refused.
const PULL_S: f32 = 0.15;
/// The body keeps up with the hands at this many times their speed, round a bend or a rib of the wall.
const HASTE: f32 = 2.5;
/// Hands move no further at once, for a person, so that they find each bend.
const LONGEST_REACH_M: f32 = 0.03;
/// Away from the wall and up, for a person.
const JUMP_OFF_M_PER_S: [f32; 2] = [3.0, 5.0];

impl Climb {
    pub(super) fn hang(&mut self, context: &Context) -> Outcome {
        let Context { geometry, rules, push, wish, .. } = *context;
        let is_pushed_away = push.is_new && push.toward < -TOWARD_COS * push.strength && push.strength > 0.5;
        if context.drops {
            return Outcome::Leaves(Vec3::ZERO);
        } else if wish.jump && is_pushed_away {
            return self.jump_off(context);
        }
        let Hold::Ledge { pushing_s, .. } = &mut self.hold else { return Outcome::Leaves(Vec3::ZERO) };
        let is_toward = push.strength > 0.3 && push.toward > TOWARD_COS * 0.98 * push.strength;
        *pushing_s = if is_toward { *pushing_s + context.dt_s } else { 0.0 };
        let pulls = *pushing_s >= PULL_S;
        *pushing_s -= if pulls { PULL_S } else { 0.0 };

        let margin_m = rules.body.radius * 3.0 + 0.6 * rules.scale;
        let [leap_m, leap_up_m] = if wish.jump { [rules.climb.leap_aside_m, rules.climb.leap_up_m] } else { [0.0; 2] };
        let over_m = if wish.jump || pulls { rules.body.height + rules.body.step + 0.2 } else { 0.6 * rules.scale };
        let extent = (margin_m + leap_m, [-rules.hang_m() - 0.5 * rules.scale - leap_up_m, over_m + leap_up_m]);
        survey(geometry, rules, self.anchor.axes.origin, extent, |site| {
            let (grip, feet) = self.grip_in(site).zip(self.feet_in(site))?;
            // The ledge has come down, or the floor up.
            (grip.lip.point.y - feet.y > 0.85 * rules.hang_m()).then_some(())?;
            match (wish.jump || pulls).then(|| self.leave_grip(site, &grip, feet, context)).flatten() {
                Some(next) => {
                    self.feet = self.anchor.axes.in_site(site).offset_of(feet);
                    self.go_on(next);
                }
                None => self.shimmy(site, grip, feet, context),
            }
            Some(Outcome::Holds)
        })
        .unwrap_or(Outcome::Leaves(Vec3::ZERO))
    }

    pub(super) fn jump_off(&self, context: &Context) -> Outcome {
        let ([out, up], axes) = (JUMP_OFF_M_PER_S, self.anchor.axes);
        Outcome::Leaves((axes.normal * out + axes.up * up) * context.rules.scale.sqrt())
    }

    /// The grip as it was, if both hands still have their ledge. Its body may have been built anew.
    fn grip_in(&self, site: &Site) -> Option<Grip> {
        let (axes, slack_m) = (self.anchor.axes.in_site(site), 0.1 * site.rules.scale);
        let [left, right] = self.hands.map(|hand| {
            // A ledge that tilts lifts one hand and lowers the other.
            let query = LipQuery::round(axes.place(hand), slack_m, [-2.0 * slack_m, 2.0 * slack_m]);
            query.facing(axes.normal, 0.0).lips::<1>(&site.scene, site.rules).pop()
        });
        let (left, right) = (left?, right?);
        let holder = if Some(right.body) == self.anchor.body { right } else { left };
        Some(Grip { lip: Lip { point: axes.origin, normal: axes.normal, ..holder }, hands: [left.point, right.point] })
    }

    /// The pull up or the leap that is asked for, if it can be made.
    fn leave_grip(&self, site: &Site, grip: &Grip, feet: Vec3, context: &Context) -> Option<Self> {
        let Context { geometry, push, wish, .. } = *context;
        let leap = |side: f32| {
            let (next, path) = wish.jump.then(|| site.leap(grip, feet, side))??;
            Some(Self::to_grip(geometry, site, &next, ClimbAction::Leaping, path))
        };
        let pull_up = || {
            let path = site.mantle(&grip.lip, feet)?;
            Some(Self::over(geometry, site, &grip.lip, ClimbAction::Mantling, path))
        };
        let side = (push.right.abs() > push.toward.abs().max(0.3)).then(|| push.right.signum());
        let is_at_the_end = |side: f32| {
            let further = grip.axes().place(Vec3::X * side * 0.15 * site.rules.scale);
            site.grip_at(Axes::level(further, grip.lip.normal)).is_none()
        };
        let ended = |side: f32| is_at_the_end(side).then(|| leap(side)).flatten();
        match side {
            Some(side) => ended(side).or_else(pull_up).or_else(|| leap(side)).or_else(|| leap(0.0)),
            None => pull_up().or_else(|| leap(0.0)).or_else(|| ended(1.0)).or_else(|| ended(-1.0)),
        }
    }

    fn shimmy(&mut self, site: &Site, mut grip: Grip, mut feet: Vec3, context: &Context) {
        let Context { geometry, rules, push, dt_s, .. } = *context;
        let Hold::Ledge { speed_m_per_s, .. } = &mut self.hold else { return };
        // A stick that points mostly at the wall does not creep along it.
        let is_aside =
            push.right.abs() > 0.55 * push.strength && (push.is_new || push.toward.abs() < 0.62 * push.strength);
        let wanted_m_per_s =
            if is_aside { push.right.signum() * push.strength * rules.climb.shimmy_m_per_s } else { 0.0 };
        *speed_m_per_s += (wanted_m_per_s - *speed_m_per_s) * factor_for_step(0.5, dt_s);
        if !is_aside && speed_m_per_s.abs() < 0.05 {
            *speed_m_per_s = 0.0;
        }
        let (reach_m, mut is_blocked) = (*speed_m_per_s * dt_s, false);
        let reaches = (reach_m.abs() / (LONGEST_REACH_M * rules.scale)).ceil().min(16.0);
        for _ in 0..reaches as u32 {
            let most_m = HASTE * rules.climb.shimmy_m_per_s * dt_s / reaches;
            is_blocked |= site.reach_along(&mut grip, &mut feet, reach_m / reaches, most_m).is_none();
        }
        if is_blocked
            && is_aside
            && let Some((next, path)) = site.round_corner(&grip, feet, reach_m.signum())
        {
            return self.go_on(Self::to_grip(geometry, site, &next, ClimbAction::Hanging, path));
        }
        // Made anew on every step, it would creep by rounding.
        if reaches > 0.0 || self.anchor.body != Some(grip.lip.body) {
            self.anchor = Anchor::new(geometry, site, grip.axes(), Some(grip.lip.body), grip.lip.moves);
        }
        if reaches > 0.0 || grip.lip.moves || feet != grip.axes().place(self.feet) {
            self.hands = grip.hands.map(|hand| grip.axes().offset_of(hand));
            self.feet = grip.axes().offset_of(feet);
        }
    }
}

impl Site<'_> {
    /// Moves a grip `right_m` along its ledge, or first the body toward where that would put it.
    fn reach_along(&self, grip: &mut Grip, feet: &mut Vec3, right_m: f32, most_m: f32) -> Option<()> {
        let next = self.grip_at(Axes::level(grip.axes().place(Vec3::X * right_m), grip.lip.normal))?;
        let gained_m = grip.axes().offset_of(next.lip.point).x * right_m.signum();
        let goal = self.hanging_place(&next).filter(|_| gained_m > 0.1 * right_m.abs())?;
        *feet = self.step_toward(*feet, goal, next.lip.normal, most_m)?;
        if *feet == goal {
            *grip = next;
        }
        Some(())
    }
}
