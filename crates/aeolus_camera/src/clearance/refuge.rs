//! Where the camera waits while something has crushed the subject. No boom can start at their head then, and no
//! view may show it, so the camera gets out of the crusher's way and watches the spot.

use super::flight::Goal;
use super::sight::HiddenTimer;
use super::{Clearance, Constraints};
use crate::composition::Context;
use crate::view::View;
use crate::world::{Only, WorldQuery};
use aeolus_core::Nearby;
use glam::Vec3;
use std::f32::consts::FRAC_PI_4;

/// The subject is crushed once a passing body is within this share of their radius from their axis.
const CRUSHED_SHARE: f32 = 0.8;
/// How far away a refuge is sought, for a person, nearest first.
const DISTANCES_M: [f32; 5] = [1.5, 2.5, 4.0, 6.5, 10.0];
/// How far the crusher, and what it presses against, are looked for.
const LONGEST_CRUSHER_M: f32 = 30.0;
/// The room that is wanted between the camera and the crusher's path.
const WIDE_BERTH_M: f32 = 0.5;
/// The subject is kept within this share of the screen.
const WATCHING_SHARE: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Refuge {
    pub place: Vec3,
    /// The crusher's, when it arrived.
    velocity: Vec3,
    /// Where the subject was then.
    feet: Vec3,
    /// The crusher is the whole fixed world, as on a lift that rises to a roof, and there is no getting round that.
    is_against_the_world: bool,
}

impl Clearance {
    /// Takes a refuge when the subject is crushed, and leaves it once they are free.
    pub(super) fn seek_refuge(&mut self, constraints: Constraints, context: &Context) {
        let is_calm = self.refuge.is_none() && self.traffic.is_quiet(context.world) && self.hidden.hidden_s == 0.0;
        if is_calm || constraints.is_cutscene || !constraints.collides {
            self.refuge = None;
            return;
        }
        match (self.refuge, crusher_velocity(context, &mut self.buffer)) {
            (None, Some(velocity)) => {
                self.refuge = Some(Refuge::reached_from(self.view.position, velocity, context, &mut self.buffer));
                self.hidden = HiddenTimer::default();
                self.blind = HiddenTimer::default();
                self.flight.restart();
            }
            (Some(refuge), None) if refuge.is_needless(self.view.position, context) => {
                self.refuge = None;
                self.flight.rejoin();
            }
            _ => {}
        }
    }

    /// Flies to `place`, and watches the subject from there. `false` if it takes a cut.
    pub(super) fn wait_at(&mut self, place: Vec3, left: Vec3, most_radians: f32, context: &Context) -> bool {
        let [_, chest] = context.subject.landmarks(context.horizon.up());
        self.traffic.look_out(chest, self.view.position, context);
        self.anchor.place = place;
        let flown = self.fly(left, Goal { position: place, jump_m: 0.0, is_linked: false }, 1.0, context);
        self.flight.stuck_s = 0.0;
        let Some(position) = flown else {
            return self.refuge.and_then(|it| it.after_a_cut(context, &mut self.buffer)).is_none();
        };
        let mut wanted = View { position, horizon: context.horizon, ..self.view };
        wanted.keep_in_frame(chest, WATCHING_SHARE);
        self.arrive(wanted, most_radians);
        true
    }
}

/// The velocity of whatever is passing through the subject.
fn crusher_velocity(context: &Context, buffer: &mut Nearby) -> Option<Vec3> {
    let (world, subject) = (context.world, context.subject);
    let radius_m = subject.radius_m.min(subject.height_m / 2.0);
    let core = subject.feet + context.horizon.up() * (subject.height_m - radius_m);
    buffer.clear();
    world.geometry.gather(core, Vec3::splat(radius_m), world.filter, buffer);
    let near = buffer.distances(Vec3::ZERO).filter(|&(distance_m, ..)| distance_m < radius_m * CRUSHED_SHARE);
    let around = buffer.solids().filter(|solid| solid.contains(Vec3::ZERO)).map(|solid| solid.surface);
    // A mesh has no inside, but one that has come down over their head cuts their axis.
    let knees = subject.feet + context.horizon.up() * radius_m;
    let across = world.only(Only::Passing).blocks_sight(knees, core).map(|hit| hit.surface);
    near.map(|(.., surface)| surface)
        .chain(around)
        .chain(across)
        .find_map(|surface| world.passing_velocity(surface.body, core))
}

impl Refuge {
    /// The nearest place out of the crusher's way that the `camera` can fly straight to, or else where it is.
    fn reached_from(camera: Vec3, velocity: Vec3, context: &Context, buffer: &mut Nearby) -> Self {
        let feet = context.subject.feet;
        let in_world = velocity + context.world.ground.velocity_at(feet);
        let is_against_the_world = in_world.length() < velocity.length() / 4.0;
        let stay = Self { place: camera, velocity, feet, is_against_the_world };
        let [head, _] = context.subject.landmarks(context.horizon.up());
        if camera.distance(head) > DISTANCES_M[0] * context.subject.scale && stay.is_safe(camera, context) {
            return stay;
        }
        stay.sought_from(camera, context.world, context, buffer).unwrap_or(stay)
    }

    /// The same for a cut, which may go through the crusher but through nothing else.
    pub fn after_a_cut(self, context: &Context, buffer: &mut Nearby) -> Option<Self> {
        let [_, chest] = context.subject.landmarks(context.horizon.up());
        // They are pressed against something, which a sphere could not slide along.
        let start = chest - self.velocity.normalize() * context.world.radii.boom_m;
        let (through, round) = ((start, context.world.only(Only::NotPassingAt(self.velocity))), (chest, context.world));
        let ways = if self.is_against_the_world { [round, through] } else { [through, round] };
        ways.into_iter().find_map(|(start, way)| self.sought_from(start, way, context, buffer))
    }

    pub fn carry(&mut self, context: &Context) {
        let ground = context.world.ground;
        self.place = ground.point(self.place);
        self.feet = ground.point(self.feet);
        self.velocity = ground.vector(self.velocity);
    }

    /// Whether the subject has left, or the `camera` sees their head again.
    fn is_needless(&self, camera: Vec3, context: &Context) -> bool {
        let [head, _] = context.subject.landmarks(context.horizon.up());
        self.feet.distance(context.subject.feet) > context.subject.height_m
            || context.world.blocks_sight(head, camera).is_none()
    }

    /// Whether `place` is neither in the crusher, nor between it and something else.
    fn is_safe(&self, place: Vec3, context: &Context) -> bool {
        let (world, onward) =
            (context.world, self.velocity.normalize() * LONGEST_CRUSHER_M * context.subject.scale.max(1.0));
        let is_clear = |only, way: Vec3, radius_m| world.only(only).sweep(place, place + way, radius_m).is_none();
        let (crusher, rest) = (Only::PassingAt(self.velocity), Only::NotPassingAt(self.velocity));
        is_clear(crusher, -onward, WIDE_BERTH_M) || (self.is_against_the_world && is_clear(rest, onward, WIDE_BERTH_M))
    }

    fn sought_from(self, start: Vec3, way: WorldQuery, context: &Context, buffer: &mut Nearby) -> Option<Self> {
        let horizon = context.horizon;
        let behind = horizon.yaw_of(context.look * Vec3::NEG_Z);
        let across = |direction: Vec3| direction.reject_from(self.velocity).try_normalize();
        let level =
            [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].map(|it| horizon.level_direction(behind + it * FRAC_PI_4));
        let raised = level.map(|direction| (direction + horizon.up()).normalize());
        let along_face = level.map(across).into_iter().chain(raised.map(across)).flatten();
        let mut reach = |direction: Vec3, distance_m: f32| {
            let distance_m = distance_m * context.subject.scale.max(0.5);
            let place = way.advance(start, start + direction * distance_m, way.radii.least_m);
            let place = place.move_towards(start, way.radii.boom_m);
            let is_good = place.distance(start) > distance_m / 2.0
                && self.is_safe(place, context)
                && context.world.push_out(place, way.radii.least_m, 0.0, buffer) == (place, way.radii.least_m);
            is_good.then_some(Self { place, ..self })
        };
        // Along the crusher's face first: any other way leads behind it, from where little can be seen.
        let beside = DISTANCES_M.into_iter().find_map(|far_m| along_face.clone().find_map(|it| reach(it, far_m)));
        beside.or_else(|| {
            DISTANCES_M.into_iter().find_map(|far_m| raised.into_iter().chain(level).find_map(|it| reach(it, far_m)))
        })
    }
}
