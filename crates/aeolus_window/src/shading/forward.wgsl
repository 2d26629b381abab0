// Draws a pixel of a surface.

#import aeolus::{bindings::{paint, surroundings}, holes, lighting, lighting::Point, maps}
#ifdef WATER
#import aeolus::water
#endif
#import bevy_pbr::{
    fog::exponential_squared_fog,
    forward_io::VertexOutput,
    mesh_bindings::mesh,
    mesh_view_bindings as seen,
    view_transformations::position_world_to_view,
}

// Mostly at its rim, so that what it is doing can still be seen.
fn flashed(color: vec3<f32>, share: f32, point: Point) -> vec3<f32> {
    let rim = 1.0 - saturate(dot(point.normal, normalize(seen::view.world_position - point.position.xyz)));
    let strength = surroundings.flash_strength;
    let glow = strength * mix(0.4 * strength + 3.0 * rim * rim, 1.0, strength * strength);
    return mix(color, surroundings.flash_color, share * saturate(glow));
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
#ifdef VERTEX_UVS_B
    var texel = maps::texel_at(vec4(in.uv, in.uv_b));
#else
    var texel = maps::texel_at(in.uv.xyxy);
#endif
#ifdef VERTEX_COLORS
    texel.color *= in.color;
#endif
    let tag = mesh[in.instance_index].tag;
    var opacity = 1.0;
#ifdef MAY_DISCARD
    if texel.color.a < paint.alpha_cutoff || holes::is_left_out(tag, in.world_position.xyz, in.position.xy) {
        discard;
    }
#endif
#ifdef BLENDS
    opacity = texel.color.a * holes::presence(tag, in.world_position.xyz);
#endif

    // A face is solid from both sides, so it is seen from both.
    let side = select(-1.0, 1.0, is_front);
    let flat_normal = side * normalize(in.world_normal);
    let view_z = position_world_to_view(in.world_position.xyz).z;
    var point = Point(in.world_position, in.position, flat_normal, flat_normal, view_z, texel.occlusion);
#ifdef VERTEX_TANGENTS
    let bitangent = in.world_tangent.w * cross(in.world_normal, in.world_tangent.xyz);
    point.normal = side * normalize(mat3x3(in.world_tangent.xyz, bitangent, in.world_normal) * texel.bump);
#endif
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
#ifndef BLENDS
#ifndef GLASS
    point.openness = min(point.openness, textureLoad(seen::screen_space_ambient_occlusion_texture, vec2<i32>(in.position.xy), 0).r);
#endif
#endif
#endif

#ifdef WATER
    var out = water::surface(texel, point) * vec4(1.0, 1.0, 1.0, opacity);
#else
    var color = texel.color.rgb;
    if paint.is_unlit == 0u {
        color = lighting::light_leaving(texel, point, (tag & holes::IS_FIGURE) != 0u);
    }
    var out = vec4(flashed(color, holes::share_in(tag, holes::FLASH), point), opacity);
#endif
#ifdef DISTANCE_FOG
    out = exponential_squared_fog(seen::fog, out, distance(seen::view.world_position, in.world_position.xyz), vec3(0.0));
#endif
    return out;
}
