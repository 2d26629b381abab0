// Draws the sky. `sky/dome.rs` says what each field means.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings as seen}
#import bevy_render::maths::PI

struct Colors {
    above: vec3<f32>,
    is_painted: u32,
    horizon: vec3<f32>,
    heading_turns: f32,
    ground: vec3<f32>,
    usual_fog_density: f32,
    to_sun: vec3<f32>,
    sun: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> colors: Colors;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var panorama: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var panorama_sampler: sampler;

const LUX_PER_STRENGTH = 1000.0;
// An atmosphere's fog hides the sky as it would something this far away.
const SKY_DEPTH_M = 40.0;

// From the ground up to the sky, with a glow round the sun.
fn painted(way: vec3<f32>, fog: vec3<f32>) -> vec3<f32> {
    let far_off = select(mix(colors.ground, fog, 0.5), colors.above, way.y >= 0.0);
    let haze = mix(fog, colors.horizon, saturate(8.0 * way.y));
    let nearness = max(dot(way, colors.to_sun), 1e-3);
    return mix(far_off, haze, pow(1.001 - abs(way.y), 4.0)) + colors.sun * (0.15 * pow(nearness, 16.0) + 2.0 * pow(nearness, 600.0));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let way = normalize(in.world_position.xyz - seen::view.world_position);
    let brightness = LUX_PER_STRENGTH * seen::view.exposure;
    var fog = colors.horizon;
    var veil = 0.0;
#ifdef DISTANCE_FOG
    fog = seen::fog.base_color.rgb / brightness;
    let depth = max(seen::fog.be.x - colors.usual_fog_density, 0.0) * SKY_DEPTH_M;
    veil = 1.0 - exp(-depth * depth);
#endif
    var color = painted(way, fog);
    if colors.is_painted == 0u {
        let uv = vec2(0.5 + atan2(way.z, way.x) / (2.0 * PI) + colors.heading_turns, acos(clamp(way.y, -1.0, 1.0)) / PI);
        color = colors.above * textureSampleLevel(panorama, panorama_sampler, uv, 0.0).rgb;
    }
    return vec4(min(brightness * mix(color, fog, veil), vec3(1e3)), 1.0);
}
