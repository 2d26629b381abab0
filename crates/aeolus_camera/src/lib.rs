//! Third-person cameras for any engine. They follow any position, see the world only through
//! [`aeolus_core::Geometry`], hold no globals and allocate nothing per frame.
//!
//! A [`Director`] keeps four promises, which an [`Auditor`] checks:
//!
//! 1. **Clear:** no geometry within 0.15 m of the camera, and none crossed except on a cut.
//! 2. **Seen:** the subject is on screen and in sight, but for at most half a second at a stretch.
//! 3. **Smooth:** in a sixtieth of a second the camera moves at most 0.5 m more than the subject,
//!    and turns at most 10 degrees. Cuts and the mouse are exempt.
//! 4. **Cuts that nobody asked for** are the last resort: at most one in ten minutes.
//!
//! They also hold on moving ground, if each [`Subject`] says how far that has carried them.
//!
//! ```
//! use aeolus_camera::{Auditor, Camera, Director, Fixed, Subject, Zone};
//! use aeolus_core::{MeshGeometry, Triangle, glam::{Vec2, Vec3}};
//!
//! let wall = Triangle([Vec3::new(-20.0, 0.0, -2.0), Vec3::new(20.0, 0.0, -2.0), Vec3::new(0.0, 20.0, -2.0)]);
//! let geometry = MeshGeometry::from_iter([wall]);
//!
//! let (mut director, mut auditor) = (Director::default(), Auditor::default());
//! let hall = Zone::cuboid(Vec3::Z * 10.0, Vec3::splat(10.0));
//! let high = director.add(Camera::new(Fixed::at(Vec3::new(6.0, 5.0, 10.0))).in_zone(hall));
//! for step in 0..120 {
//!     director.look(Vec2::new(0.01, 0.0));
//!     let player = Subject::standing(Vec3::Z * step as f32 / 12.0, 1.8);
//!     let take = director.update(&geometry, player, &[], 1.0 / 60.0);
//!     auditor.observe(&geometry, &take, 1.0 / 60.0);
//! }
//! assert!(director.take().camera == high && auditor.is_satisfied());
//! ```

mod audit;
mod camera;
mod carry;
mod clearance;
mod composition;
mod director;
mod rig;
mod settings;
mod shake;
mod shot;
mod view;
mod weights;
mod world;
mod zone;

pub use aeolus_core::{self, Ease};
pub use audit::{Auditor, Breaches};
pub use camera::{Camera, CameraId};
pub use director::{CutsceneShot, Director, Heading, Take};
pub use rig::{Cue, Fixed, Follow, Mount, Orbit, Rail, RailPoint, Rig};
pub use settings::{CameraSettings, DirectorSettings, LookAt};
pub use shot::{Shot, Subject};
pub use weights::Target;
pub use zone::Zone;
