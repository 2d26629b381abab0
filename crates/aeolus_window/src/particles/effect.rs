//! The one hanabi effect that plays every particle system, so that a new or edited system compiles no shader.

use crate::convert::vec3;
use aeolus_show::{Batch, Emitter, Sight};
use bevy::prelude::*;
use bevy_hanabi as hanabi;
use hanabi::{Attribute, EffectProperties, ExprError, Modifier, ModifierContext, Module, RenderModifier};

/// The shaders' clock starts again after this long, to stay precise.
const CLOCK_WRAP_S: f64 = 4096.0;

const PROPERTIES: [&str; 13] = [
    "eye",
    "player",
    "axis",
    "cone",
    "force",
    "sizes",
    "timing",
    "first_color",
    "last_color",
    "earliest",
    "latest",
    "anchor",
    "batch",
];
const ATTRIBUTES: [Attribute; 7] = [
    Attribute::POSITION,
    Attribute::VELOCITY,
    Attribute::SIZE2,
    Attribute::HDR_COLOR,
    Attribute::F32X4_0,
    Attribute::F32X4_1,
    Attribute::F32X4_2,
];
const FRAGMENT: &str = "let texel = textureSample(material_texture_0, material_sampler_0, uv);
color *= vec4(texel.rgb, 1.0) * texel.a;";

#[derive(Clone, Copy, Reflect)]
#[reflect(no_auto_register)]
enum ShaderStage {
    Birth,
    Motion,
    Drawing,
}

impl Modifier for ShaderStage {
    fn context(&self) -> ModifierContext {
        match self {
            Self::Birth => ModifierContext::Init,
            Self::Motion => ModifierContext::Update,
            Self::Drawing => ModifierContext::Render,
        }
    }

    fn as_render(&self) -> Option<&dyn RenderModifier> {
        matches!(self, Self::Drawing).then_some(self)
    }

    fn attributes(&self) -> &[Attribute] {
        &ATTRIBUTES
    }

    fn boxed_clone(&self) -> hanabi::BoxedModifier {
        Box::new(*self)
    }

    fn apply(&self, _: &mut Module, shader: &mut hanabi::ShaderWriter) -> Result<(), ExprError> {
        shader.main_code +=
            if matches!(self, Self::Birth) { include_str!("birth.wgsl") } else { include_str!("motion.wgsl") };
        Ok(())
    }
}

impl RenderModifier for ShaderStage {
    fn apply_render(&self, _: &mut Module, shader: &mut hanabi::RenderContext) -> Result<(), ExprError> {
        shader.set_needs_uv();
        shader.vertex_code += include_str!("corners.wgsl");
        shader.fragment_code += FRAGMENT;
        Ok(())
    }

    fn boxed_render_clone(&self) -> Box<dyn RenderModifier> {
        Box::new(*self)
    }

    fn as_modifier(&self) -> &dyn Modifier {
        self
    }
}

pub fn asset(capacity: u32) -> hanabi::EffectAsset {
    let mut module = Module::default();
    PROPERTIES.into_iter().for_each(|name| _ = module.add_property(name, Vec4::ZERO.into()));
    module.add_texture_slot("picture");
    hanabi::EffectAsset::new(capacity, hanabi::SpawnerSettings::rate(0.0.into()), module)
        .with_motion_integration(hanabi::MotionIntegration::None)
        .with_alpha_mode(hanabi::AlphaMode::Premultiply)
        .init(ShaderStage::Birth)
        .update(ShaderStage::Motion)
        .render(ShaderStage::Drawing)
}

/// What the level does to an emitter's look.
#[derive(Clone, Copy)]
pub struct Lighting {
    /// The brightness of what does not glow.
    pub shade: f32,
    /// The share that shows through the fog.
    pub clearness: f32,
    /// That of the nearest camera, whose player it must not hide.
    pub sight: Sight,
}

/// Tells the shaders about `emitter`. They end the particles of any other `generation`.
pub fn describe(
    emitter: &Emitter,
    batch: Batch,
    (now_s, generation): (f64, u16),
    lighting: Lighting,
    properties: &mut EffectProperties,
) {
    let (system, scale) = (&*emitter.system, emitter.scale);
    let [least, most] = system.spread_degrees.map(|degrees| degrees.to_radians().cos());
    let glows = system.glow > 0.0;
    // With no cover at all, a flame would be lost against a bright sky.
    let (brightness, cover) = if glows { (system.glow, 0.85) } else { (lighting.shade, 1.0) };
    let fade_in = if glows || system.rate_per_s == 0.0 { 0.02 } else { 0.08 };
    let anchor = if system.is_attached { emitter.pose.position } else { glam::Vec3::ZERO };
    let age_s = |time_s: f64| (now_s - time_s) as f32;
    let born = |(place, time_s): (glam::Vec3, f64)| {
        if system.is_attached { Vec3::ZERO } else { vec3(place) }.extend(age_s(time_s))
    };
    let player = lighting.sight.player.unwrap_or_default();
    let values: [Vec4; PROPERTIES.len()] = [
        vec3(lighting.sight.eye).extend(0.0),
        vec3(player.axis[0].lerp(player.axis[1], 0.7)).extend(2.0 * player.radius_m),
        vec3(emitter.pose.rotation * system.direction).extend(system.speed_m_per_s * scale),
        Vec4::new(least, most, system.radius_m * scale, 0.0),
        vec3(system.force_m_per_s2 * scale).extend(system.drag_per_s),
        Vec4::new(
            system.size_m[0] * scale,
            system.size_m[1] * scale,
            system.stretch,
            f32::from(system.spin_degrees_per_s > 0.0),
        ),
        Vec4::new(system.life_s, system.spin_degrees_per_s.to_radians(), fade_in, 0.0),
        vec3(system.color[0] * brightness).extend(system.opacity * lighting.clearness),
        vec3(system.color[1] * brightness).extend(cover),
        born(batch.from),
        born(batch.to),
        vec3(anchor).extend((now_s % CLOCK_WRAP_S) as f32),
        Vec4::new(batch.steady as f32, age_s(batch.burst_s), generation.into(), CLOCK_WRAP_S as f32),
    ];
    PROPERTIES.into_iter().zip(values).for_each(|(name, value)| properties.set(name, value.into()));
}

/// Ends every particle.
pub fn clear(properties: &mut EffectProperties) {
    properties.set("batch", Vec4::NEG_Z.into());
}
