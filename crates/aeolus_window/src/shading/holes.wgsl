#define_import_path aeolus::holes

// Thins a mesh where it is in a camera's way. `tag.rs` says what the bits of a mesh's tag mean.

#import aeolus::bindings::{surroundings, Outline}
#import bevy_pbr::{mesh_view_bindings::view, utils::interleaved_gradient_noise}

const NARROW = 0u;
const WIDE = 1u;
const ALL_ROUND = 2u;
const FADE = 3u;
const FLASH = 4u;
const IS_FIGURE = 0x40000000u;
// So much is left in the middle of a hole, to show that something is there.
const GHOST = 0.1;

fn share_in(tag: u32, field: u32) -> f32 {
    return f32((tag >> (6u * field)) & 63u) / 63.0;
}

// How far `point` is in front of someone, and over them, from 0 to 1. `radii` are the hole's, in theirs.
fn cover(outline: Outline, eye: vec3<f32>, point: vec3<f32>, radii: vec2<f32>) -> f32 {
    if outline.radius_m == 0.0 {
        return 0.0;
    }
    let way = normalize(point - eye);
    let along_m = dot(mix(outline.low, outline.high, 0.5) - eye, way);
    let beside = eye + way * along_m;
    let aside_m = distance(beside, clamp(beside, outline.low, outline.high));
    let before_m = along_m - distance(point, eye);
    return (1.0 - smoothstep(radii.x, radii.y, aside_m / outline.radius_m)) * smoothstep(0.3, 1.3, before_m / outline.radius_m);
}

// The share of a mesh that is left at `point`. A light is nobody's eye, so shadows stay whole.
fn presence(tag: u32, point: vec3<f32>) -> f32 {
    var left = 1.0;
    for (var index = 0u; index < surroundings.sight_count && (tag & 0xffffffu) != 0u; index++) {
        let sight = surroundings.sights[index];
        if distance(sight.eye, view.world_position) < 1e-3 {
            let lenses = distance(point, sight.eye) / sight.lens_m;
            let radii = vec2(2.0, 4.5);
            let narrow = cover(sight.player, sight.eye, point, vec2(1.0, 1.7));
            let wide = max(cover(sight.player, sight.eye, point, radii), cover(sight.aimed_at, sight.eye, point, radii));
            let all_round = 1.0 - smoothstep(14.0, 24.0, lenses);
            let hole = max(max(share_in(tag, NARROW) * narrow, share_in(tag, WIDE) * wide), share_in(tag, ALL_ROUND) * all_round);
            let at_lens = share_in(tag, WIDE) * (1.0 - smoothstep(0.55, 1.0, lenses));
            left = (1.0 - max((1.0 - GHOST) * hole, at_lens)) * (1.0 - min(share_in(tag, FADE), sight.fade));
        }
    }
    return left;
}

// Blending would show a face through the back of its head, so what is solid thins by leaving pixels out.
fn is_left_out(tag: u32, point: vec3<f32>, pixel: vec2<f32>) -> bool {
    return presence(tag, point) <= interleaved_gradient_noise(pixel, 0u);
}
