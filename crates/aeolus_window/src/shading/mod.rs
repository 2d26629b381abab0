//! The one shader that draws every mesh of a game.
//!
//! Bevy's own material has one UV transform for all its maps, and no way to fade a shadow, shadow an area light or light one
//! room differently from the next.

mod surface;
mod surroundings;
mod tag;

pub use surface::{MapUse, Paint, Slot, Surface};
pub use surroundings::{Box, CLOCK_WRAP_S, LampShape, Surroundings, SurroundingsBuffer};
pub use tag::Tag;

use bevy::asset::uuid::Uuid;
use bevy::prelude::*;
use std::marker::PhantomData;

const FORWARD: Handle<Shader> = shader_handle(0);
const PREPASS: Handle<Shader> = shader_handle(1);
pub const DOME: Handle<Shader> = shader_handle(2);
/// The first three are those above.
const SOURCES: [(&str, &str); 8] = [
    ("forward.wgsl", include_str!("forward.wgsl")),
    ("prepass.wgsl", include_str!("prepass.wgsl")),
    ("dome.wgsl", include_str!("dome.wgsl")),
    ("bindings.wgsl", include_str!("bindings.wgsl")),
    ("holes.wgsl", include_str!("holes.wgsl")),
    ("lighting.wgsl", include_str!("lighting.wgsl")),
    ("maps.wgsl", include_str!("maps.wgsl")),
    ("water.wgsl", include_str!("water.wgsl")),
];

const fn shader_handle(index: usize) -> Handle<Shader> {
    Handle::Uuid(Uuid::from_u128(0xae01_5e7a_9d1c_4f0b_8c53_21a7_0000_0000 + index as u128), PhantomData)
}

pub fn plugin(app: &mut App) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (index, (name, source)) in SOURCES.into_iter().enumerate() {
        _ = shaders.insert(&shader_handle(index), Shader::from_wgsl(source, format!("aeolus/{name}")));
    }
    app.add_plugins((MaterialPlugin::<Surface>::default(), surroundings::SurroundingsPlugin));
}
