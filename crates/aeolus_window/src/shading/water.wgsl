#define_import_path aeolus::water

// The surface of water. It ripples, mirrors the sky and the lights, hides what is deep under it, and foams where it is shallow.

#import aeolus::{bindings::{paint, surroundings}, lighting, lighting::Point, maps::Texel}
#import bevy_pbr::{mesh_view_bindings::view, prepass_utils::prepass_depth, view_transformations::depth_ndc_to_view_z}
#import bevy_render::maths::PI

const WAVES = 7u;
const LONGEST_WAVE_M = 3.1;
const STEEPNESS = 0.045;
// Through this much water, about a third of the bed shows.
const CLEAR_M = 1.7;
const FOAM_M = 0.14;
// As in `surroundings.rs`.
const CLOCK_WRAP_S = 2000.0;

// The slope along X and Z, and the height from -1 to 1. A wave that is too fine for its pixel is left out.
fn waves(place: vec2<f32>, pixel_m: f32) -> vec3<f32> {
    var sum = vec3(0.0);
    var length_m = LONGEST_WAVE_M;
    var at = place - paint.maps[0].scroll_per_s * surroundings.time_s;
    for (var index = 0u; index < WAVES; index++) {
        let way = vec2(cos(2.4 * f32(index)), sin(2.4 * f32(index)));
        let turns_per_s = round(CLOCK_WRAP_S * 0.55 * inverseSqrt(length_m)) / CLOCK_WRAP_S;
        let phase = 2.0 * PI * (dot(at, way) / length_m - fract(turns_per_s * surroundings.time_s));
        sum += vec3(way * STEEPNESS * cos(phase), sin(phase) / 3.0) * saturate(length_m / (4.0 * pixel_m) - 0.5);
        // Each bends the next, so that no grid shows.
        at += way * 0.16 * length_m * cos(phase);
        length_m *= 0.66;
    }
    return sum;
}

// How far the line of sight goes on from a point before it meets something.
fn distance_behind_m(point: Point) -> f32 {
#ifdef DEPTH_PREPASS
    let behind_z = depth_ndc_to_view_z(max(prepass_depth(point.pixel, 0u), 1e-7));
    return max(behind_z / point.view_z - 1.0, 0.0) * distance(view.world_position, point.position.xyz);
#else
    return CLEAR_M;
#endif
}

fn surface(still: Texel, level: Point) -> vec4<f32> {
    var texel = still;
    var point = level;
    let to_eye = normalize(view.world_position - point.position.xyz);
    let ripple = waves(point.position.xz, length(fwidth(point.position.xz)));
    let is_under = point.flat_normal.y < 0.0;
    let up = normalize(point.flat_normal * select(1.0, -1.0, is_under) - vec3(ripple.x, 0.0, ripple.y));
    let squareness = abs(dot(up, to_eye));
    point.flat_normal *= select(1.0, -1.0, is_under);
    point.normal = up;
    if is_under {
        // The sky shows through a round window overhead. Beyond that, the surface mirrors the depths.
        let mirrored = 1.0 - smoothstep(0.4, 0.7, squareness);
        texel.color = vec4(texel.color.rgb * (1.6 + 14.0 * (ripple.x + ripple.y)) + 0.1 * (1.0 - mirrored), 1.0);
        texel.specular = vec3(0.0);
        texel.roughness = 1.0;
        return vec4(lighting::light_leaving(texel, point, true), mix(0.3, 0.95, mirrored));
    }
    let behind_m = distance_behind_m(point);
    let depth_m = behind_m * to_eye.y;
    let foam = 0.55 * (1.0 - smoothstep(0.0, FOAM_M * max(0.8 + 0.7 * ripple.z, 0.2), depth_m)) * smoothstep(0.0, 0.015, depth_m);
    let murk = 1.0 - 0.88 * exp(-behind_m / CLEAR_M);
    let mirrored = 0.02 + 0.98 * pow(1.0 - squareness, 5.0);
    let opacity = 1.0 - (1.0 - murk) * (1.0 - mirrored) * (1.0 - foam);
    // Shallows are lighter.
    texel.color = vec4(mix(texel.color.rgb * murk * (2.4 - 1.4 * murk), vec3(0.8), foam), 1.0);
    return vec4(lighting::light_leaving(texel, point, true) / opacity, opacity);
}
