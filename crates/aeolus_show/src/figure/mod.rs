//! Turns what a character is doing into a pose of any skeleton.
//!
//! 1. Pick one clip for the whole body, and fade to it. Gaits share a phase, which advances by the
//!    ground covered over the clip's own stride, so planted feet stay put.
//! 2. Lay a flinch and the aim over the upper body.
//! 3. Turn the legs the way that they walk, and the torso back until the barrel is on the aim.

mod aiming;
mod anatomy;
mod animator;
mod gait;
mod info;
mod procedural;
mod skeleton;

pub(crate) use animator::{Activity, Animator};
pub(crate) use info::FigureInfo;
pub(crate) use procedural::ProceduralMotion;
