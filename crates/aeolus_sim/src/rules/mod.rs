//! The rules that reach across the layers below: what comes and goes, what it is made of, and how a game moves on.

pub mod components;
pub mod deaths;
pub mod essentials;
pub mod joining;
pub mod levels;
pub mod precompute;
pub mod spawning;
pub mod transitions;
