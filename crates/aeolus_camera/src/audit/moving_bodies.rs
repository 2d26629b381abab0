//! The first promise, against bodies that move. Each body is judged in its own space, where it stands still: a wall
//! that rides with the camera is not crossed however fast both go, and one that sweeps over a still camera is.

use super::LEAST_ROOM_M;
use crate::Take;
use aeolus_core::{Body, BodyId, Filter, Geometry, Motion, Nearby, Pose};
use glam::{Quat, Vec3};

/// Bodies are looked for as far off as one this fast comes between two frames.
const FASTEST_M_PER_S: f32 = 60.0;
/// A body that is this much further on than its speed explains was teleported, and swept nothing on its way.
const TELEPORT_M: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
struct Met {
    id: BodyId,
    /// At the instant of the frame.
    pose: Pose,
    speed_m_per_s: f32,
    /// The camera in that frame and in the one before, carried by the body to where it is in the geometry. Both are
    /// relative to the camera's place in the world.
    camera: Vec3,
    camera_before: Vec3,
}

/// Those near the camera in the frame that was judged last, and in the one before.
#[derive(Clone, Debug, Default)]
pub(super) struct MovingBodies {
    met: Vec<Met>,
    met_before: Vec<Met>,
}

#[derive(Default)]
pub(super) struct Verdict {
    pub is_too_near: bool,
    pub is_crossed: bool,
}

/// Where a body was `age_s` ago, had it kept its velocity.
fn rewound(body: &Body, age_s: f32) -> Pose {
    let turn = Quat::from_scaled_axis(-body.angular_velocity * age_s);
    let arm = body.pose.position - body.center_of_mass;
    Pose::new(body.pose.position - body.velocity * age_s + (turn * arm - arm), turn * body.pose.rotation)
}

impl MovingBodies {
    /// `from` is the frame `dt_s` before `take`, unless a cut lies between them.
    pub fn judge(
        &mut self,
        geometry: &dyn Geometry,
        filter: Filter,
        from: Option<&Take>,
        take: &Take,
        dt_s: f32,
        nearby: &mut Nearby,
    ) -> Verdict {
        let origin = take.shot.position;
        let before = from.map_or(origin, |from| from.shot.position);
        let reach_m = LEAST_ROOM_M + before.distance(origin) + FASTEST_M_PER_S * (dt_s + take.age_s).min(0.1);
        nearby.clear();
        geometry.gather(origin, Vec3::splat(reach_m), filter.only(Motion::Moving), nearby);
        std::mem::swap(&mut self.met, &mut self.met_before);
        self.met.clear();
        let mut meet = |id: BodyId| self.meet(geometry, id, before, take, dt_s);

        let mut verdict = Verdict::default();
        for (triangle, surface) in nearby.triangles() {
            let Met { camera, camera_before, .. } = meet(surface.body);
            let (direction, length_m) = (camera - camera_before).normalize_and_length();
            verdict.is_too_near |= triangle.nearest(camera).distance(camera) < LEAST_ROOM_M;
            verdict.is_crossed |=
                triangle.cast_ray(camera_before, direction).is_some_and(|it| it.distance_m < length_m);
        }
        for (capsule, surface) in nearby.capsules() {
            let Met { camera, camera_before, .. } = meet(surface.body);
            let (direction, length_m) = (camera - camera_before).normalize_and_length();
            verdict.is_too_near |= capsule.nearest_on_axis(camera).distance(camera) - capsule.radius_m < LEAST_ROOM_M;
            verdict.is_crossed |= capsule.cast_ray(camera_before, direction).is_some_and(|it| it.distance_m < length_m);
        }
        verdict.is_too_near |= nearby.solids().any(|solid| solid.contains(meet(solid.surface.body).camera));
        verdict.is_crossed &= from.is_some();
        verdict
    }

    fn meet(&mut self, geometry: &dyn Geometry, id: BodyId, before: Vec3, take: &Take, dt_s: f32) -> Met {
        if let Some(met) = self.met.iter().rfind(|met| met.id == id) {
            return *met;
        }
        let (body, origin) = (geometry.body(id).unwrap_or_default(), take.shot.position);
        let (pose, speed_m_per_s) = (rewound(&body, take.age_s), body.velocity_at(origin).length());
        let shift = |place: Vec3, then: Pose| {
            if then == body.pose { Vec3::ZERO } else { body.pose.to_world(then.to_local(place)) - place }
        };
        // Its pose in the last frame is exact even if it has changed speed since.
        let has_glided = |last: &&Met| {
            let most_m = speed_m_per_s.max(last.speed_m_per_s) * (dt_s + take.age_s) + TELEPORT_M;
            last.id == id && shift(before, last.pose).length() <= most_m
        };
        let pose_before =
            self.met_before.iter().find(has_glided).map_or_else(|| rewound(&body, take.age_s + dt_s), |last| last.pose);
        let (camera, camera_before) = (shift(origin, pose), before - origin + shift(before, pose_before));
        let met = Met { id, pose, speed_m_per_s, camera, camera_before };
        self.met.push(met);
        met
    }
}
