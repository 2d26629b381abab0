//! A helicopter that anyone can fly while shooting, for any physics engine.
//!
//! Before each step of the physics, give [`Helicopter::step`] the state of a dynamic body and the
//! sticks, and apply the force and the torque that it returns. The engine supplies gravity.
//!
//! ```
//! use aeolus_core::glam::{Quat, Vec3};
//! use aeolus_flight::{Airframe, FlightSettings, Helicopter, Sticks};
//!
//! let (mut helicopter, settings, dt_s) = (Helicopter::default(), FlightSettings::default(), 1.0 / 60.0);
//! let mut body = Airframe::new(Vec3::Y * 50.0, Quat::IDENTITY, 1000.0);
//! for _ in 0..120 {
//!     let thrust = helicopter.step(&settings, &body, Sticks::default().climbing(1.0), dt_s);
//!     body.velocity += (thrust.force_n / body.mass_kg - Vec3::Y * 9.81) * dt_s;
//!     body.position += body.velocity * dt_s;
//! }
//! assert!((body.velocity.y - 8.0).abs() < 0.1);
//! ```

mod airframe;
mod attitude;
mod context;
mod helicopter;
mod impact;
mod rotor;
mod settings;

pub use aeolus_core;
pub use airframe::{Airframe, Sticks, Thrust};
pub use helicopter::Helicopter;
pub use impact::Impacts;
pub use settings::{Assists, FlightSettings};
