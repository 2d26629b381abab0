//! Third-person cameras for any engine. They follow any position, see the world through
//! [`aeolus_core::Geometry`], hold no globals and allocate nothing.
//!
//! ```
//! use aeolus_camera::{Orbit, OrbitSettings, Subject};
//! use aeolus_core::{RapierGeometry, glam::{Vec2, Vec3}};
//! use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};
//!
//! let mut world = PhysicsWorld::new();
//! world.insert_collider(ColliderBuilder::cuboid(9.0, 9.0, 0.5).translation(Vec3::Z * -2.5), None);
//! world.step();
//! let geometry = RapierGeometry::new(&world);
//!
//! let (settings, player) = (OrbitSettings::default(), Subject::standing(Vec3::ZERO, 1.8));
//! let mut camera = Orbit::behind(&geometry, &settings, player, Vec3::Z);
//! camera.turn(&settings, Vec2::new(0.1, 0.0));
//! camera.follow(&geometry, &settings, player, 1.0 / 60.0);
//! assert!(camera.shot(&settings).position.z > -1.85);
//! ```

mod orbit;
mod shot;

pub use orbit::{Orbit, OrbitSettings};
pub use shot::{Shot, Subject};
