//! The way over a lip: up on to its top, or down from there.

use super::anchor::Axes;
use super::grip::HANDS_M;
use super::lip::Lip;
use super::path::Path;
use super::site::Site;
use aeolus_core::Portable;
use glam::Vec3;

/// How far clear of a lip the body rolls over it. An edge that slopes, or a bulge under one, takes more.
const CLEARANCES_M: [f32; 3] = [0.02, 0.09, 0.2];

impl Site<'_> {
    /// The places to stand behind a lip, best first.
    pub fn landings(&self, lip: &Lip, is_crouched: bool) -> impl Iterator<Item = Vec3> {
        let (size, axes, scale) = (self.rules.size(is_crouched), Axes::level(lip.point, lip.normal), self.rules.scale);
        let depths_m = [size.radius + 0.05 * scale, 0.6 * size.radius, 0.3 * size.radius, 0.045 * scale];
        let asides_m = [0.0, -HANDS_M * scale, HANDS_M * scale, -2.0 * size.radius, 2.0 * size.radius];
        // First those with floor all round the feet, and then any.
        let tries = [0.1 * scale, 0.0].into_iter().flat_map(move |margin_m| {
            asides_m.into_iter().flat_map(move |aside_m| depths_m.map(|depth_m| (margin_m, aside_m, depth_m)))
        });
        tries.filter_map(move |(margin_m, aside_m, depth_m)| {
            let rise_m = (size.step + 0.02).min(0.75 * size.height);
            let floor_at = |right_m: f32, in_m: f32| axes.place(Vec3::new(aside_m + right_m, rise_m, -depth_m - in_m));
            let reach_m = rise_m + size.step.max(0.25 * scale);
            let round = [(-margin_m, 0.0), (margin_m, 0.0), (0.0, margin_m.max(0.03 * scale))];
            let is_roomy =
                || round.iter().all(|&(right_m, in_m)| self.floor_y(floor_at(right_m, in_m), reach_m).is_some());
            let feet = self.stand(size, floor_at(0.0, 0.0), reach_m)?;
            (axes.offset_of(feet).z < -0.02 * scale && is_roomy()).then_some(feet)
        })
    }

    /// The way from `from`, in front of a lip and under it, to `top`, behind it.
    pub fn way_over(&self, lip: &Lip, from: Vec3, top: Vec3, is_crouched: bool) -> Option<Path> {
        CLEARANCES_M.into_iter().find_map(|clearance_m| self.way_clear_by(clearance_m, lip, [from, top], is_crouched))
    }

    fn way_clear_by(&self, clearance_m: f32, lip: &Lip, [from, top]: [Vec3; 2], is_crouched: bool) -> Option<Path> {
        let (axes, radius_m) = (Axes::level(lip.point, lip.normal), self.rules.body.radius);
        let (start, end, roll_m) =
            (axes.offset_of(from), axes.offset_of(top), radius_m + clearance_m * self.rules.scale);
        // The round bottom of the capsule rolls over the edge.
        let roll = |quarter: u8| {
            let (sin, cos) = (f32::from(quarter) * std::f32::consts::FRAC_PI_8).portable_sin_cos();
            let aside_m = if end.x.abs() < 1.5 * radius_m { end.x } else { end.x * f32::from(quarter) / 6.0 };
            let (up_m, out_m) = (roll_m * sin - radius_m, roll_m * cos);
            // One who is part of the way over does not go back.
            if up_m < start.y {
                Vec3::new(aside_m, start.y, out_m.min(start.z))
            } else {
                Vec3::new(aside_m, up_m, out_m)
            }
        };
        let over_step = Vec3::new(end.x, end.y.max(0.0) + clearance_m, end.z.midpoint(0.0).min(end.z + radius_m));
        let knee_y = start.y.midpoint(roll(0).y);
        // In a straight line; by way of the wall, from under an eave or a lintel; or straight up, past a plinth.
        let approaches = [start, Vec3::new(roll(0).x, start.y, roll_m), start.with_y(knee_y), start.with_y(roll(0).y)];
        approaches.into_iter().find_map(|approach| {
            let via = [approach, roll(0), roll(1), roll(2), roll(3), roll(4), over_step].map(|it| axes.place(it));
            Path::through(self, is_crouched, from, &via, top)
        })
    }

    /// The way from `from` to standing behind a lip, upright if there is room.
    pub fn mantle(&self, lip: &Lip, from: Vec3) -> Option<Path> {
        let way = |is_crouched| {
            self.landings(lip, is_crouched).take(3).find_map(|top| self.way_over(lip, from, top, is_crouched))
        };
        let rise = (lip.point.y - from.y) / self.rules.scale;
        let seconds = if rise < 0.45 { 0.16 + 0.4 * rise.max(0.0) } else { (0.24 + 0.29 * rise).clamp(0.38, 0.85) };
        Some(way(false).or_else(|| way(true))?.lasting(seconds, self.rules.scale))
    }

    /// The way from `top`, behind a lip, down to `to`, in front of it.
    pub fn lowering(&self, lip: &Lip, top: Vec3, to: Vec3) -> Option<Path> {
        let path = [false, true].into_iter().find_map(|is_crouched| self.way_over(lip, to, top, is_crouched))?;
        Some(path.reversed().lasting(0.3 + 0.17 * (top.y - to.y) / self.rules.scale, self.rules.scale))
    }
}
