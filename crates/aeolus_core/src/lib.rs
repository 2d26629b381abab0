//! What the Aeolus libraries share: the [`Geometry`] trait through which they see a world, and a
//! little maths.
//!
//! [`MeshGeometry`] is such a world made of plain triangles, and with the `rapier` feature
//! `RapierGeometry` shows them Rapier's. For another engine, implement [`Geometry`] on its own queries,
//! or with the parts in [`adapter`].
//!
//! ```
//! use aeolus_core::{Filter, Flags, Geometry, MeshGeometry, Triangle, glam::Vec3};
//!
//! let floor = Triangle([Vec3::new(-9.0, 0.0, -9.0), Vec3::Z * 9.0, Vec3::new(9.0, 0.0, -9.0)]);
//! let world = MeshGeometry::from_iter([floor]);
//! let hit = world.cast_sphere(Vec3::Y * 2.0, 0.5, Vec3::NEG_Y, 9.0, Filter::new(Flags::SOLID)).unwrap();
//! assert_eq!(hit.distance_m, 1.5);
//! ```

mod aabb;
pub mod adapter;
mod easing;
mod four_triangles;
mod geometry;
mod marked;
mod marks;
mod mesh;
mod nearby;
mod portable;
mod pose;
mod query;
#[cfg(feature = "rapier")]
mod rapier;
mod shapes;
mod simd;
mod spline;

pub use aabb::Aabb;
pub use easing::{Damped, Ease, Quantity, factor_for_step, level_axes, smooth_step, wrap_angle};
pub use geometry::Geometry;
pub use glam;
pub use marked::Marked;
pub use marks::{Ladder, Pool, Water};
pub use mesh::{MeshGeometry, TriangleMesh};
pub use nearby::{Nearby, Solid};
pub use portable::Portable;
pub use pose::Pose;
pub use query::{Body, BodyId, Filter, Flags, Hit, Motion, Surface};
#[cfg(feature = "rapier")]
pub use rapier::{RapierGeometry, cast_rapier_ray};
pub use shapes::{Capsule, Touch, Triangle, encloses};
pub use spline::Spline;
