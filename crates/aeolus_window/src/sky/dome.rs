//! The sphere that the sky is drawn on.

use crate::convert::vec3;
use crate::shading;
use aeolus_level::{Environment, Sky};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use std::f32::consts::TAU;

pub const RADIUS_M: f32 = 20_000.0;

#[derive(Clone, Default, ShaderType)]
struct Colors {
    /// The colour overhead, or else what multiplies the panorama.
    above: Vec3,
    is_painted: u32,
    horizon: Vec3,
    heading_turns: f32,
    ground: Vec3,
    /// The level's own fog leaves the sky clear.
    usual_fog_density: f32,
    to_sun: Vec3,
    sun: Vec3,
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Dome {
    #[uniform(0)]
    colors: Colors,
    #[texture(1)]
    #[sampler(2)]
    panorama: Option<Handle<Image>>,
}

impl Dome {
    pub fn painted(environment: &Environment, to_sun: Option<glam::Vec3>) -> Self {
        let colors = Colors {
            above: vec3(environment.sky),
            is_painted: 1,
            horizon: vec3(environment.horizon),
            ground: vec3(environment.ground),
            usual_fog_density: if environment.fog_m > 0.0 { super::FOG_DEPTH / environment.fog_m } else { 0.0 },
            to_sun: vec3(to_sun.unwrap_or_default()),
            sun: vec3(environment.sun_color),
            ..default()
        };
        Self { colors, panorama: None }
    }

    /// With no `panorama` it is one colour.
    pub fn of(sky: &Sky, environment: &Environment, panorama: Option<Handle<Image>>) -> Self {
        let painted = Self::painted(environment, None).colors;
        let colors =
            Colors { above: vec3(sky.color), is_painted: 0, heading_turns: sky.heading_radians / TAU, ..painted };
        Self { colors, panorama }
    }
}

impl Material for Dome {
    fn fragment_shader() -> ShaderRef {
        shading::DOME.into()
    }

    /// Cuts nothing out, but is drawn after all that is opaque, so only the sky that shows is shaded.
    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Mask(0.0)
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}
