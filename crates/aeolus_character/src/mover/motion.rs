//! The motion of one step: what sets the character moving, and what is left of that afterwards.

use super::riding::{Platform, SAME_M_PER_S};
use super::scene::Scene;
use super::settings::BodySize;
use super::slide::Blocker;
use super::travel::{Footing, Travel};
use super::{Command, Contact, Mover, MoverSettings, Step, TOP_SPEED_M_PER_S, scene};
use aeolus_core::Geometry;
use glam::Vec3;

impl Mover {
    /// Leaves the ground for a jump or a knock. Returns whether it jumped.
    pub(super) fn take_off(&mut self, settings: &MoverSettings, command: Command, dt_s: f32) -> bool {
        let up = settings.up.normalize_or(Vec3::Y);
        self.since_jump_press_s = if command.jump { 0.0 } else { self.since_jump_press_s + dt_s };
        self.airborne_s = if self.is_grounded() { 0.0 } else { self.airborne_s + dt_s };
        let jumps = self.since_jump_press_s <= settings.early_jump_s.max(0.0)
            && self.airborne_s <= settings.late_jump_s.max(0.0)
            && settings.jump_height_m > 0.0;
        if jumps {
            let speed = (2.0 * settings.gravity_m_per_s2.max(0.0) * settings.jump_height_m).sqrt();
            self.momentum += up * (speed - self.momentum.dot(up)).max(0.0);
            self.since_jump_press_s = f32::INFINITY;
        }
        if self.momentum.dot(up) > 0.01 {
            self.airborne_s = f32::INFINITY;
            self.ground = None;
        }
        jumps
    }

    /// Moves, and takes in the result. Returns whether the character is buried in something.
    pub(super) fn travel(
        &mut self,
        geometry: &(impl Geometry + ?Sized),
        settings: &MoverSettings,
        command: Command,
        dt_s: f32,
        step: &mut Step,
    ) -> bool {
        let frame = &self.surroundings;
        let was_grounded = self.ground.is_some();
        let mut momentum = frame.vector_to_local(self.momentum);
        let carried = frame.vector_to_local(self.ride.velocity);
        let level = (frame.vector_to_local(command.velocity) + momentum).with_y(0.0);
        let stride = level.clamp_length_max(TOP_SPEED_M_PER_S) * dt_s;
        let start_speed = if was_grounded { 0.0 } else { momentum.y };
        let fastest_fall = settings.fall_speed_m_per_s.max(-start_speed).min(TOP_SPEED_M_PER_S);
        momentum.y = (start_speed - settings.gravity_m_per_s2.max(0.0) * dt_s).max(-fastest_fall);
        let rise = (start_speed + momentum.y) / 2.0 * dt_s;

        let standing = BodySize::new(settings, false);
        let mut range = stride.length() + rise.abs() + carried.length() * dt_s;
        if self.idle_move.is_some()
            && self.surroundings.has_nothing_new(geometry, &self.gather_request(settings, &standing, range, dt_s))
            && self.rest(settings, command, dt_s) == self.idle_move
        {
            return false;
        }
        self.gather_near(geometry, settings, &standing, range, dt_s);
        if self.surroundings.fastest_drift > 0.25 * standing.longest_move() {
            // It may be shoved further than it meant to go.
            range += 2.0 * self.surroundings.fastest_drift.min(TOP_SPEED_M_PER_S * dt_s);
            self.gather_near(geometry, settings, &standing, range, dt_s);
        }

        let (rest, frame) = (self.rest(settings, command, dt_s), &self.surroundings);
        let start = frame.point_to_local(self.feet);
        let mut scene = scene(frame, settings, standing);
        if self.crouched {
            let crouched = Scene { size: BodySize::new(settings, true), ..scene };
            let has_headroom = |piece| {
                let depth = crouched.overlap(piece, start, 0.0).map_or(0.0, |overlap| overlap.depth);
                scene.overlap(piece, start, depth + 0.001).is_none()
            };
            self.crouched = command.crouch || !scene.pieces.iter().all(has_headroom);
            scene = if self.crouched { crouched } else { scene };
        }
        let footing = self.ground.map(|ground| Footing {
            foothold_y: start.y + self.foothold_m,
            normal: frame.vector_to_local(ground.normal),
        });
        let mut travel = Travel::new(start, footing);
        travel.run(scene, stride, rise);

        let moved = frame.vector_to_world(travel.feet - start);
        self.feet += moved.as_dvec3();
        self.velocity = moved / dt_s + self.ride.velocity;
        let contact = |body, point, normal| Contact {
            body,
            point: frame.point_to_world(point),
            normal: frame.vector_to_world(normal),
        };
        // How fast what it has flown into comes at it. Only the speed that it took from its ground counts.
        let oncoming = |blocker: &Blocker, normal: Vec3| {
            let most_m_per_s = if was_grounded { 0.0 } else { (-carried.dot(normal)).max(0.0) };
            (blocker.piece.drift.dot(normal) / dt_s).clamp(0.0, most_m_per_s)
        };
        self.contacts.clear();
        for blocker in travel.blockers.iter().flatten() {
            self.contacts.push(contact(blocker.piece.body, blocker.overlap.point, blocker.overlap.normal));
            let wall = blocker.overlap.normal.with_y(0.0).normalize_or_zero();
            if blocker.overlap.normal.y.abs() < standing.slope_cos {
                momentum -= wall * (wall.dot(momentum) - oncoming(blocker, wall)).min(0.0);
            }
        }
        self.ground = travel.floor.map(|floor| contact(floor.piece.body, floor.rest.point, floor.rest.normal));
        if let Some(floor) = travel.floor {
            if !floor.piece.is_character() {
                self.ride.platform = floor.piece.moves.then(|| Platform::board(geometry, floor.piece.body)).flatten();
            }
            self.ride.is_boarding = false;
            self.foothold_m = floor.foothold_y - travel.feet.y;
            if !was_grounded {
                let drift = floor.piece.drift / dt_s;
                step.landed_at_m_per_s = Some((drift.y - momentum.y).max(0.0));
                if drift.length() > SAME_M_PER_S {
                    // From now on the floor carries the share of the momentum that it has itself.
                    let shared = (drift + carried).with_y(0.0);
                    momentum += carried;
                    momentum -= shared.clamp_length_max(momentum.dot(shared.normalize_or_zero()).max(0.0));
                }
            }
            momentum = momentum.with_y(0.0).move_towards(Vec3::ZERO, settings.knock_braking_m_per_s2.max(0.0) * dt_s);
        } else if !was_grounded {
            let mut roofs = travel.blockers.iter().flatten().filter(|it| it.overlap.normal.y <= -standing.slope_cos);
            let roof_m_per_s = roofs.next().map_or(0.0, |roof| oncoming(roof, Vec3::NEG_Y));
            if travel.hit_ceiling || roof_m_per_s > 0.0 {
                momentum.y = momentum.y.min(-roof_m_per_s);
            }
        }
        self.momentum = frame.vector_to_world(momentum);
        step.squeezed = travel.squeezed;
        self.press = travel.press;
        // A fast body may have ended where the character began, and pushed it clear on the way.
        let is_engulfed = frame.engulfed && self.contacts.is_empty();
        let is_buried = is_engulfed || travel.buried_depth >= scene.buried_depth();
        self.idle_move = rest.filter(|_| !is_buried && !step.squeezed && rest == self.rest(settings, command, dt_s));
        is_buried
    }
}
