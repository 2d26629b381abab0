use aeolus_character::{Command, Mover, MoverSettings};
use aeolus_core::glam::Vec3;
use aeolus_core::{Filter, Flags, Geometry, Nearby};

/// How [`standing_places`] are spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    /// Over the floor, by its area.
    Evenly,
    /// Near triangles picked at random, so that most are where a level has most detail.
    ByDetail,
}

/// Endless seeded characters who stand at rest within `bounds`.
pub fn standing_places(
    geometry: &dyn Geometry,
    [mins, maxs]: [Vec3; 2],
    spread: Spread,
    seed: u64,
) -> impl Iterator<Item = Mover> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut all = Nearby::default();
    let solids = Filter::new(Flags::SOLID);
    geometry.gather(mins.midpoint(maxs), (maxs - mins) / 2.0, solids, &mut all);
    let weight =
        |[a, b, c]: [Vec3; 3]| if spread == Spread::Evenly { f64::from((b - a).cross(c - a).y.max(0.0)) } else { 1.0 };
    let totals: Vec<f64> = all
        .triangles()
        .iter()
        .scan(0.0, |total, (triangle, _)| {
            *total += weight(triangle.0);
            Some(*total)
        })
        .collect();
    let try_one = move || {
        let pick = random.f64() * totals[totals.len() - 1];
        let [a, b, c] = all.triangles()[totals.partition_point(|&total| total < pick)].0.0;
        let aside = Vec3::new(random.f32() - 0.5, 0.1, random.f32() - 0.5) * 5.0;
        let above = mins.midpoint(maxs) + c.lerp(a.lerp(b, random.f32()), random.f32().sqrt()) + aside;
        let floor = geometry
            .cast_ray(above, Vec3::NEG_Y, 6.0, solids)
            .filter(|hit| hit.normal.y > 0.7 && hit.point.y <= maxs.y)?;
        geometry.cast_sphere(floor.point + Vec3::Y * 0.5, 0.31, Vec3::Y, 1.05, solids).is_none().then_some(())?;
        let mut mover = Mover::new(floor.point + Vec3::Y * 0.15);
        let mut steps =
            (0..20).map(|_| mover.step(geometry, &MoverSettings::default(), Command::default(), 1.0 / 60.0));
        (steps.all(|step| !step.relocated && !step.squeezed) && mover.is_grounded() && mover.velocity().length() < 0.01)
            .then_some(mover)
    };
    std::iter::repeat_with(try_one).flatten()
}
