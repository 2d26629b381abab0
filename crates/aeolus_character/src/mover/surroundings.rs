//! The geometry round one character, in a frame of its own whose +Y is up.
//!
//! Fixed pieces are gathered with room to spare, and kept until the character nears the edge of
//! that room or the world says that they changed. Moving pieces are gathered on every step.

use super::piece::{Piece, Shape};
use super::riding::SAME_M_PER_S;
use crate::sieve::passing;
use aeolus_core::{Aabb, BodyId, Capsule, Filter, Flags, Geometry, Motion, Nearby, Triangle};
use glam::{DVec3, Mat3, Vec3};
use std::cell::Cell;

/// How much more fixed geometry is gathered than one step needs.
const SPARE_ROOM_M: Vec3 = Vec3::new(0.7, 0.25, 0.7);
/// With no more than this many pieces within about a metre and a half, a step never allocates.
const USUAL_PIECES: usize = 1024;

/// What only one step needs.
type Scratch = (Vec<Piece>, Nearby);

thread_local! {
    /// Shared by a thread's movers, so that it stays in the cache however many there are.
    static SCRATCH: Cell<Option<Scratch>> = const { Cell::new(None) };
}

/// What the kept fixed pieces are good for.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Kept {
    revision: u64,
    ignored: Option<BodyId>,
    half_extents: Vec3,
}

/// Equal for as long as the kept fixed pieces are the same ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FixedPieces(Kept, Vec3);

#[derive(Clone, Debug)]
pub(super) struct Surroundings {
    /// The pieces that this step can touch.
    pub near: Vec<Piece>,
    /// The longest drift among them.
    pub fastest_drift: f32,
    /// Whether the last gathering found the character's centre inside a convex shape.
    pub engulfed: bool,
    fixed: Vec<Piece>,
    /// Their boxes again, since a step reads every one of these and few of the pieces.
    fixed_boxes: Vec<Aabb>,
    kept: Option<Kept>,
    origin: Vec3,
    up: Vec3,
    to_world: Mat3,
    buffer: Nearby,
}

/// What a step needs to see.
pub(super) struct GatherRequest {
    pub center: DVec3,
    pub half_extents: Vec3,
    pub own_body: Option<BodyId>,
    pub dt_s: f32,
    /// The body ridden, and how far the character was carried.
    pub carrier: Option<BodyId>,
    pub carried: Vec3,
}

impl GatherRequest {
    fn solids(&self, motion: Motion) -> Filter {
        Filter::new(Flags::SOLID).ignoring(self.own_body).only(motion)
    }
}

impl Surroundings {
    pub fn new() -> Self {
        let mut new = Self {
            near: Vec::new(),
            fastest_drift: 0.0,
            engulfed: false,
            fixed: Vec::with_capacity(USUAL_PIECES),
            fixed_boxes: Vec::with_capacity(USUAL_PIECES),
            kept: None,
            origin: Vec3::ZERO,
            up: Vec3::Y,
            to_world: Mat3::IDENTITY,
            buffer: Nearby::default(),
        };
        // So that the first step on this thread does not allocate.
        new.borrow_scratch();
        new.return_scratch();
        new
    }

    /// Comes before `gather_near`. `near` is good until `return_scratch`.
    pub fn borrow_scratch(&mut self) {
        let fresh = || (Vec::with_capacity(USUAL_PIECES), Nearby::with_capacity(USUAL_PIECES));
        (self.near, self.buffer) = SCRATCH.take().unwrap_or_else(fresh);
    }

    pub fn return_scratch(&mut self) {
        SCRATCH.set(Some((std::mem::take(&mut self.near), std::mem::take(&mut self.buffer))));
    }

    pub fn set_up(&mut self, up: Vec3) {
        if up != self.up {
            self.up = up;
            self.kept = None;
            self.to_world = Mat3::from_quat(aeolus_core::level_axes(up));
        }
    }

    pub fn forget(&mut self) {
        self.kept = None;
    }

    /// `None` if the last gathering found anything that moves, or the world does not say when its fixed pieces change.
    pub fn fixed_pieces_alone(&self) -> Option<FixedPieces> {
        // The moving ones come last.
        let is_alone = !self.engulfed && self.near.last().is_none_or(|piece| !piece.moves);
        self.kept.filter(|_| is_alone).map(|kept| FixedPieces(kept, self.origin))
    }

    pub fn vector_to_local(&self, vector: Vec3) -> Vec3 {
        self.to_world.mul_transpose_vec3(vector)
    }

    pub fn vector_to_world(&self, vector: Vec3) -> Vec3 {
        self.to_world * vector
    }

    pub fn point_to_local(&self, point: DVec3) -> Vec3 {
        self.vector_to_local((point - self.origin.as_dvec3()).as_vec3())
    }

    pub fn point_to_world(&self, point: Vec3) -> Vec3 {
        self.origin + self.to_world * point
    }

    fn keeps_enough(&self, geometry: &(impl Geometry + ?Sized), request: &GatherRequest) -> bool {
        let needed = self.point_to_local(request.center).abs() + request.half_extents;
        self.kept.is_some_and(|kept| {
            Some(kept.revision) == geometry.fixed_revision()
                && kept.ignored == request.own_body
                && needed.cmple(kept.half_extents).all()
        })
    }

    fn area(&self, request: &GatherRequest) -> Aabb {
        let center = self.point_to_local(request.center);
        Aabb::new(center - request.half_extents, center + request.half_extents)
    }

    /// Whether the kept pieces are all that is near. It does not read them, and spoils `near`.
    pub fn has_nothing_new(&mut self, geometry: &(impl Geometry + ?Sized), request: &GatherRequest) -> bool {
        self.near.clear();
        self.engulfed = false;
        self.keeps_enough(geometry, request) && {
            self.gather_moving(geometry, request);
            self.near.is_empty() && !self.engulfed
        }
    }

    /// Fills `near`.
    pub fn gather_near(&mut self, geometry: &(impl Geometry + ?Sized), request: &GatherRequest) {
        self.engulfed = false;
        if !self.keeps_enough(geometry, request) {
            self.gather_fixed(geometry, request);
        }
        let area = self.area(request);
        self.near.clear();
        for index in passing(&self.fixed_boxes, |bounds| bounds.touches(&area)) {
            self.near.push(self.fixed[index]);
        }
        self.fastest_drift = 0.0;
        if request.carried != Vec3::ZERO && !self.near.is_empty() {
            let drift = self.vector_to_local(-request.carried);
            self.near.iter_mut().for_each(|piece| piece.drift = drift);
            self.fastest_drift = drift.length();
        }
        self.gather_moving(geometry, request);
    }

    fn gather_fixed(&mut self, geometry: &(impl Geometry + ?Sized), request: &GatherRequest) {
        let revision = geometry.fixed_revision();
        let half_extents = request.half_extents + if revision.is_some() { SPARE_ROOM_M } else { Vec3::splat(0.01) };
        self.origin = request.center.as_vec3();
        self.kept = revision.map(|revision| Kept { revision, ignored: request.own_body, half_extents });
        self.gather(geometry, self.origin, half_extents, request.solids(Motion::Fixed));
        self.fixed.clear();
        self.fixed.extend(pieces(&self.buffer, self.to_world, Vec3::ZERO));
        self.fixed_boxes.clear();
        self.fixed_boxes.extend(self.fixed.iter().map(|piece| piece.bounds));
    }

    fn gather_moving(&mut self, geometry: &(impl Geometry + ?Sized), request: &GatherRequest) {
        let (origin, area) = (request.center.as_vec3(), self.area(request));
        self.gather(geometry, origin, request.half_extents + SPARE_ROOM_M.x, request.solids(Motion::Moving));
        let mut last: Option<(BodyId, Vec3, f32)> = None;
        for piece in pieces(&self.buffer, self.to_world, origin - self.origin) {
            let (body, drift, mass_kg) = last.filter(|&(body, ..)| body == piece.body).unwrap_or_else(|| {
                let state = geometry.body(piece.body).unwrap_or_default();
                let drift = state.velocity_at(origin) * request.dt_s - request.carried;
                let keeps_pace = request.carried != Vec3::ZERO && drift.length() < SAME_M_PER_S / 4.0 * request.dt_s;
                // Another character has no velocity to read, and has been carried as this one has.
                let is_character =
                    matches!(piece.shape, Shape::Round(_)) && state.velocity == Vec3::ZERO && state.mass_kg.is_none();
                let is_at_rest =
                    request.carrier == Some(piece.body) || keeps_pace || is_character || !drift.is_finite();
                let drift = if is_at_rest { Vec3::ZERO } else { self.vector_to_local(drift) };
                (piece.body, drift, state.mass_kg.unwrap_or(f32::INFINITY))
            });
            last = Some((body, drift, mass_kg));
            self.fastest_drift = self.fastest_drift.max(drift.length());
            if drift != Vec3::ZERO || piece.bounds.touches(&area) {
                self.near.push(Piece { moves: true, drift, mass_kg, ..piece });
            }
        }
    }

    fn gather(&mut self, geometry: &(impl Geometry + ?Sized), origin: Vec3, half_extents: Vec3, filter: Filter) {
        self.buffer.clear();
        geometry.gather(origin, self.to_world.abs() * half_extents, filter, &mut self.buffer);
        self.engulfed |= self.buffer.solids().any(|solid| solid.contains(Vec3::ZERO));
    }

    /// Whether a point of the local frame is inside a convex shape.
    pub fn is_in_solid(
        &self,
        geometry: &(impl Geometry + ?Sized),
        point: Vec3,
        own_body: Option<BodyId>,
        buffer: &mut Nearby,
    ) -> bool {
        buffer.clear();
        let filter = Filter::new(Flags::SOLID).ignoring(own_body);
        geometry.gather(self.point_to_world(point), Vec3::splat(0.01), filter, buffer);
        buffer.solids().any(|solid| solid.contains(Vec3::ZERO))
    }
}

/// The buffer's pieces in the local frame, leaving out triangles with no area.
pub(crate) fn pieces(buffer: &Nearby, to_world: Mat3, offset: Vec3) -> impl Iterator<Item = Piece> {
    let local = move |point: Vec3| to_world.mul_transpose_vec3(point + offset);
    let faces = buffer.triangles().iter().filter_map(move |(Triangle([a, b, c]), surface)| {
        let triangle = Triangle([local(*a), local(*b), local(*c)]);
        Some(Piece::new(Shape::Face { triangle, front: triangle.normal()? }, *surface))
    });
    let rounds = buffer.capsules().iter().map(move |(capsule, surface)| {
        Piece::new(
            Shape::Round(Capsule { ends: [local(capsule.ends[0]), local(capsule.ends[1])], ..*capsule }),
            *surface,
        )
    });
    faces.chain(rounds)
}
