//! A material, as the shader takes it.

use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Buffer, Face, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

/// Where a map goes. Some graphics cards allow only a few, so three slots each serve another kind too.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Color,
    Normal,
    Emissive,
    Roughness,
    /// Or specular.
    Metallic,
    /// Or a lightmap, which has the occlusion in it.
    Occlusion,
    /// Or transmission.
    Opacity,
}

#[derive(Clone, Copy, Default, ShaderType)]
pub struct MapUse {
    /// The columns of the matrix that its UVs go through.
    pub turn: Vec4,
    pub shift: Vec2,
    pub scroll_per_s: Vec2,
    /// Of red, green, blue and alpha, for a map that gives one number.
    pub weights: Vec4,
    /// That number, at black and at white.
    pub range: Vec2,
    pub flags: u32,
}

impl MapUse {
    pub const IS_THERE: u32 = 1;
    pub const USES_SECOND_UVS: u32 = 2;
    pub const IS_NEAREST: u32 = 4;
    pub const IS_OTHER_KIND: u32 = 8;
}

/// The fields are those of a level's material.
#[derive(Clone, Default, ShaderType)]
pub struct Paint {
    pub color: Vec4,
    pub emissive: Vec3,
    pub roughness: f32,
    pub specular: Vec3,
    pub metallic: f32,
    pub transmission: f32,
    pub ior: f32,
    pub thickness_m: f32,
    pub normal_strength: f32,
    /// Under this opacity it is a hole, or if it blends casts no shadow.
    pub alpha_cutoff: f32,
    pub is_unlit: u32,
    pub maps: [MapUse; 7],
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(SurfaceKey)]
pub struct Surface {
    #[uniform(0)]
    pub paint: Paint,
    #[storage(1, read_only, buffer)]
    surroundings: Buffer,
    #[texture(2)]
    #[sampler(3)]
    color: Option<Handle<Image>>,
    #[texture(4)]
    #[sampler(5)]
    normal: Option<Handle<Image>>,
    #[texture(6)]
    #[sampler(7)]
    emissive: Option<Handle<Image>>,
    #[texture(8)]
    #[sampler(9)]
    roughness: Option<Handle<Image>>,
    #[texture(10)]
    #[sampler(11)]
    metallic: Option<Handle<Image>>,
    #[texture(12)]
    #[sampler(13)]
    occlusion: Option<Handle<Image>>,
    #[texture(14)]
    #[sampler(15)]
    opacity: Option<Handle<Image>>,
    pub key: SurfaceKey,
}

/// What needs a shader of its own. Each one stalls a frame when it is first seen, so there are few.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SurfaceKey {
    pub blends: bool,
    pub has_holes: bool,
    pub is_glass: bool,
    /// Glass all over, which hides nothing. Only the front of its faces is drawn.
    pub is_clear: bool,
    pub is_water: bool,
    has_detail_maps: bool,
}

impl From<&Surface> for SurfaceKey {
    fn from(surface: &Surface) -> Self {
        surface.key
    }
}

impl Surface {
    /// One with no maps.
    pub fn new(paint: Paint, surroundings: &super::SurroundingsBuffer) -> Self {
        Self {
            paint,
            surroundings: surroundings.0.clone(),
            color: None,
            normal: None,
            emissive: None,
            roughness: None,
            metallic: None,
            occlusion: None,
            opacity: None,
            key: default(),
        }
    }

    pub fn matt(color: Color, surroundings: &super::SurroundingsBuffer) -> Self {
        let paint =
            Paint { color: color.to_linear().to_vec4(), roughness: 0.9, specular: Vec3::splat(0.04), ..default() };
        Self::new(paint, surroundings)
    }

    pub fn set_map(&mut self, slot: Slot, image: Handle<Image>, usage: MapUse) {
        let place = match slot {
            Slot::Color => &mut self.color,
            Slot::Normal => &mut self.normal,
            Slot::Emissive => &mut self.emissive,
            Slot::Roughness => &mut self.roughness,
            Slot::Metallic => &mut self.metallic,
            Slot::Occlusion => &mut self.occlusion,
            Slot::Opacity => &mut self.opacity,
        };
        *place = Some(image);
        self.paint.maps[slot as usize] = MapUse { flags: usage.flags | MapUse::IS_THERE, ..usage };
        self.key.has_detail_maps |= slot != Slot::Color;
    }
}

impl Material for Surface {
    fn fragment_shader() -> ShaderRef {
        super::FORWARD.into()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        super::PREPASS.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.key {
            SurfaceKey { blends: true, .. } => AlphaMode::Blend,
            SurfaceKey { has_holes: true, .. } => AlphaMode::Mask(self.paint.alpha_cutoff),
            _ => AlphaMode::Opaque,
        }
    }

    fn reads_view_transmission_texture(&self) -> bool {
        self.key.is_glass
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let SurfaceKey { blends, is_glass, is_clear, is_water, has_detail_maps, .. } = key.bind_group_data;
        let switches = [("BLENDS", blends), ("GLASS", is_glass), ("WATER", is_water), ("DETAIL_MAPS", has_detail_maps)];
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(switches.into_iter().filter(|it| it.1).map(|(name, _)| name.into()));
        }
        descriptor.primitive.cull_mode = is_clear.then_some(Face::Back);
        // Or smoke and flames behind it, which are drawn later, would be hidden.
        if let Some(depth) = descriptor.depth_stencil.as_mut().filter(|_| is_clear) {
            depth.depth_write_enabled = Some(false);
        }
        Ok(())
    }
}
