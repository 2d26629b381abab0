//! Finds the point nearest to a target that is on the free side of a few planes, all at once.

use glam::Vec3;

pub(super) const MOST_PLANES: usize = 8;
const TOLERANCE_M: f32 = 2e-5;

/// The free side is where `normal . point >= offset`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    /// The plane that `point` is `depth` behind, as measured along `gradient`, which need not be a
    /// unit vector. `None` if no move along it would help.
    pub fn ahead_of(point: Vec3, gradient: Vec3, depth: f32) -> Option<Self> {
        let (normal, length) = gradient.normalize_and_length();
        (length > 0.01).then(|| Self { normal, offset: normal.dot(point) + depth / length })
    }

    /// Negative behind the plane.
    pub fn clearance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// The answer for `planes`, given that the answer without the last of them lies behind the last.
/// The new answer then lies on that plane, which leaves few cases to try.
pub(super) fn nearest_free_point(target: Vec3, planes: &[Plane]) -> Option<Vec3> {
    let (newest, older) = planes.split_last()?;
    let is_free = |point: &Vec3| older.iter().all(|plane| plane.clearance(*point) >= -TOLERANCE_M);
    let on_plane = target - newest.normal * newest.clearance(target);
    if is_free(&on_plane) {
        return Some(on_plane);
    }
    // Slides `point` along `direction` until it is on `plane`.
    let slide = |point: Vec3, direction: Vec3, plane: &Plane| {
        let approach = plane.normal.dot(direction);
        (approach.abs() > 1e-6).then(|| point - direction * (plane.clearance(point) / approach))
    };
    let on_creases = older.iter().enumerate().flat_map(|(index, second)| {
        let on_crease = slide(on_plane, second.normal.reject_from_normalized(newest.normal), second);
        let crease = newest.normal.cross(second.normal);
        let in_corners = older[..index].iter().filter_map(move |third| slide(on_crease?, crease, third));
        on_crease.into_iter().chain(in_corners)
    });
    on_creases.filter(is_free).min_by(|a, b| a.distance_squared(target).total_cmp(&b.distance_squared(target)))
}
