//! The climb that is on offer: at a press on the ground, and by itself in the air, in water and at an edge.

use super::lip::{Lip, LipQuery};
use super::settings::{Rules, TOWARD_COS};
use super::site::{Site, survey};
use super::state::{Climb, ClimbAction};
use super::stick::{is_same_push, on_screen_radians};
use super::vault::LONGEST_DROP_M;
use super::{Wish, ladder};
use crate::Mover;
use aeolus_core::{Geometry, Portable};
use glam::{Quat, Vec3};

/// These are a person's. The lowest ledge that is mantled from the ground, and that stops a body in the air.
const LOWEST_M: f32 = 0.495;
const LOWEST_IN_AIR_M: f32 = 0.1;
/// How near a ladder is walked into.
const LADDER_REACH_M: f32 = 0.25;
const RUN_M_PER_S: f32 = 3.2;
/// A vault may begin this long before a mantle could.
const EARLY_VAULT_S: f32 = 0.08;
/// A stick that is pushed less than the first is at rest, and one under the second creeps.
const STICK: [f32; 2] = [0.2, 0.56];
/// What goes by faster cannot be caught.
const FASTEST_M_PER_S: f32 = 7.0;

/// One look for a climb.
pub(crate) struct Search<'a> {
    geometry: &'a dyn Geometry,
    rules: &'a Rules,
    wish: Wish,
    /// The unit direction of the stick.
    heading: Vec3,
}

impl<'a> Search<'a> {
    /// `None` if nothing is wanted.
    pub fn new(geometry: &'a dyn Geometry, rules: &'a Rules, wish: Wish) -> Option<Self> {
        let (heading, strength) = wish.stick.normalize_and_length();
        (strength > STICK[0] && !wish.lets_go).then_some(Self { geometry, rules, wish, heading })
    }

    /// Lets a pause run out.
    pub fn wait(mover: &mut Mover, wish: &Wish, up: Vec3, dt_s: f32) {
        mover.pause.left_s = (mover.pause.left_s - dt_s).max(0.0);
        mover
            .pause
            .push_radians
            .take_if(|held| on_screen_radians(wish, up).is_none_or(|now| !is_same_push(now, *held)));
    }

    /// The ladder that is walked, swum or jumped into.
    pub fn ladder(&self, mover: &Mover) -> Option<Climb> {
        self.ladder_within(mover, LADDER_REACH_M * self.rules.scale).filter(|_| mover.pause.push_radians.is_none())
    }

    fn ladder_within(&self, mover: &Mover, reach_m: f32) -> Option<Climb> {
        let body = (mover.position(), mover.is_crouched(), mover.is_grounded());
        let is_free = mover.pause.left_s == 0.0 && (mover.is_grounded() || !self.wish.crouch);
        is_free.then(|| ladder::mount(self.geometry, self.rules, body, self.heading, reach_m))?
    }

    /// What `jump` does on the ground, in place of a jump.
    pub fn at_a_press(&self, mover: &Mover) -> Option<Climb> {
        let (rules, feet) = (self.rules, mover.position());
        let ledge = || self.vault(mover, rules.climb.reach_m).or_else(|| self.mantle_from(feet));
        let climb = self.ladder_within(mover, rules.climb.reach_m).or_else(|| rules.climb.climbs.then(ledge)?);
        climb.filter(|climb| self.keeps_pace(mover, climb))
    }

    pub fn mantle_from(&self, feet: Vec3) -> Option<Climb> {
        let rules = self.rules;
        self.mantle(feet, rules.body.radius + rules.climb.reach_m, [LOWEST_M * rules.scale, rules.climb.mantle_m])
    }

    /// The climb that one in the air has just come to. Call it straight after the mover's step.
    pub fn in_the_air(&self, mover: &mut Mover) -> Option<Climb> {
        let (rules, climb) = (self.rules, &self.rules.climb);
        let heights_m = [LOWEST_IN_AIR_M * rules.scale, climb.catch_m.max(climb.air_mantle_m)];
        if self.wish.crouch || mover.pause.left_s > 0.0 {
            return None;
        }
        let lips = self.glance(mover, self.query(Vec3::ZERO, rules.arm_m(), heights_m))?;
        let rise_m = mover.momentum().dot(rules.up).max(0.0).squared() / (2.0 * rules.mover.gravity_m_per_s2.max(0.1));
        let feet = mover.position();
        // What the jump will clear is left to it, and what it will bring within a mantle is not caught.
        let mantles = [heights_m[0].max(rise_m - 0.02), climb.air_mantle_m];
        let catches = [climb.air_mantle_m + (rise_m - 0.02).max(0.0), climb.catch_m];
        let has = |[low_m, high_m]: [f32; 2]| lips[0] <= high_m && lips[1] >= low_m;
        let vault = || has([0.3 * rules.scale, climb.air_mantle_m]).then(|| self.vault(mover, rules.arm_m()))?;
        vault()
            .or_else(|| has(mantles).then(|| self.mantle(feet, rules.arm_m(), mantles))?)
            .or_else(|| has(catches).then(|| self.catch(feet, mover.is_crouched(), catches))?)
            .filter(|climb| self.keeps_pace(mover, climb))
    }

    /// The bank that a swimmer has just come to, whose top is between these heights over the feet.
    pub fn out_of_water(&self, mover: &mut Mover, heights_m: [f32; 2]) -> Option<Climb> {
        self.glance(mover, self.query(Vec3::ZERO, self.rules.arm_m(), heights_m))?;
        self.mantle(mover.position(), self.rules.arm_m(), heights_m).filter(|climb| self.keeps_pace(mover, climb))
    }

    /// The hang for one who has just crept to a high edge.
    pub fn at_an_edge(&self, mover: &mut Mover) -> Option<Climb> {
        let (rules, scale) = (self.rules, self.rules.scale);
        if !self.wish.crouch && self.wish.stick.length() > STICK[1] {
            return None;
        }
        let query = LipQuery::round(Vec3::ZERO, 0.1 * scale, [-0.15 * scale, 0.1 * scale]);
        let query = query.facing(self.local_heading(), TOWARD_COS);
        self.glance(mover, query)?;
        let extent =
            (3.0 * rules.body.radius + scale, [-rules.hang_m() - 0.6 * scale, rules.body.height + 0.5 * scale]);
        survey(self.geometry, rules, mover.position(), extent, |site| {
            query.lips::<2>(&site.scene, rules).iter().find_map(|lip| {
                let (grip, to) = site.hang_near(lip)?;
                let is_dry = self.geometry.water_at(site.point_to_world(to + Vec3::Y * 0.6 * scale)).is_none();
                let path = is_dry.then(|| site.lowering(&grip.lip, Vec3::ZERO, to))??;
                Some(Climb::to_grip(self.geometry, site, &grip, ClimbAction::Lowering, path))
            })
        })
    }

    fn local_heading(&self) -> Vec3 {
        let unturn =
            if self.rules.up == Vec3::Y { Quat::IDENTITY } else { aeolus_core::level_axes(self.rules.up).inverse() };
        unturn * self.heading
    }

    fn query(&self, feet: Vec3, reach_m: f32, heights_m: [f32; 2]) -> LipQuery<'static> {
        LipQuery { height_weight: 0.1, ..LipQuery::round(feet, reach_m, heights_m) }
            .facing(-self.local_heading(), TOWARD_COS)
    }

    /// The heights of the lowest and the highest lip for a query round the feet. It looks only at what the mover has
    /// gathered for its own step, so where there is no ledge it costs next to nothing.
    fn glance(&self, mover: &mut Mover, query: LipQuery) -> Option<[f32; 2]> {
        let body = self.rules.body;
        if query.heights_m[1] > body.height + body.step {
            return Some(query.heights_m);
        }
        mover.look_round(&self.rules.mover, |scene, feet| {
            let lips = LipQuery { near: feet, ..query }.lips::<4>(&scene, self.rules);
            let heights_m = lips.iter().map(|lip| [lip.point.y - feet.y; 2]);
            heights_m.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
        })
    }

    /// Tries the lips in front of `feet`, nearest first.
    fn try_lips(
        &self,
        feet: Vec3,
        reach_m: f32,
        heights_m: [f32; 2],
        plan: impl Fn(&Site, &Lip) -> Option<Climb>,
    ) -> Option<Climb> {
        let (rules, scale) = (self.rules, self.rules.scale);
        let lowest_m = (heights_m[0] - rules.hang_m() - 0.5 * scale).max(-rules.body.height).min(-0.5 * scale);
        let extent =
            (reach_m + 3.5 * rules.body.radius, [lowest_m, heights_m[1] + rules.body.height + rules.body.step + 0.1]);
        let asides_m = [0.0, -0.25 * scale, 0.25 * scale, -0.5 * scale, 0.5 * scale];
        let (query, heading) =
            (LipQuery { asides_m: &asides_m, ..self.query(Vec3::ZERO, reach_m, heights_m) }, self.local_heading());
        let is_ahead = |lip: &&Lip| {
            let way = lip.point.with_y(0.0);
            way.dot(lip.normal) < 0.0 && way.dot(heading) >= TOWARD_COS * 0.98 * way.length()
        };
        survey(self.geometry, rules, feet, extent, |site| {
            query.lips::<16>(&site.scene, rules).iter().filter(is_ahead).take(10).find_map(|lip| plan(site, lip))
        })
    }

    pub fn mantle(&self, feet: Vec3, reach_m: f32, heights_m: [f32; 2]) -> Option<Climb> {
        self.try_lips(feet, reach_m, heights_m, |site, lip| {
            Some(Climb::over(self.geometry, site, lip, ClimbAction::Mantling, site.mantle(lip, Vec3::ZERO)?))
        })
    }

    fn catch(&self, feet: Vec3, is_crouched: bool, heights_m: [f32; 2]) -> Option<Climb> {
        self.try_lips(feet, self.rules.arm_m(), heights_m, |site, lip| {
            let (grip, to) = site.hang_near(lip)?;
            let path = site.catch(Vec3::ZERO, to, grip.lip.normal, is_crouched)?;
            Some(Climb::to_grip(self.geometry, site, &grip, ClimbAction::Hanging, path))
        })
    }

    fn vault(&self, mover: &Mover, reach_m: f32) -> Option<Climb> {
        let rules = self.rules;
        let (ahead, speed_m_per_s) = rules.level(mover.own_velocity()).normalize_and_length();
        if speed_m_per_s < RUN_M_PER_S * rules.scale.sqrt() || ahead.dot(self.heading) < TOWARD_COS {
            return None;
        }
        let speed_m_per_s = speed_m_per_s.min(12.0 * rules.scale.max(1.0));
        let reach_m = reach_m + if mover.is_grounded() { EARLY_VAULT_S * speed_m_per_s } else { 0.0 };
        let half_m = Site::vault_range_m(rules, reach_m, speed_m_per_s) / 2.0;
        let heights_m = [-(LONGEST_DROP_M + 0.3) * rules.scale, rules.climb.vault_m + 1.1 * rules.body.height];
        let middle = mover.position() + ahead * half_m;
        survey(self.geometry, rules, middle, (half_m + 2.0 * rules.body.radius, heights_m), |site| {
            let (feet, ahead) = (site.point_to_local(mover.position()), site.vector_to_local(ahead).with_y(0.0));
            let (lip, path) = site.vault(feet, ahead, reach_m, speed_m_per_s)?;
            Some(Climb::over(self.geometry, site, &lip, ClimbAction::Vaulting, path))
        })
    }

    fn keeps_pace(&self, mover: &Mover, climb: &Climb) -> bool {
        let body = climb.anchor.carrier().and_then(|body| self.geometry.body(body));
        let velocity = body.map_or(Vec3::ZERO, |body| body.velocity_at(climb.anchor.axes.origin));
        velocity.distance(mover.carried()) < FASTEST_M_PER_S
    }
}
