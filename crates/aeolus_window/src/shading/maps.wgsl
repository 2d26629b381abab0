#define_import_path aeolus::maps

// A material at one point, with its maps read.

#import aeolus::bindings as bound
#import aeolus::bindings::{paint, surroundings, IS_NEAREST, IS_OTHER_KIND, IS_THERE, USES_SECOND_UVS}

const COLOR = 0u;
const NORMAL = 1u;
const EMISSIVE = 2u;
const ROUGHNESS = 3u;
const METALLIC = 4u;
const OCCLUSION = 5u;
const OPACITY = 6u;

struct Texel {
    color: vec4<f32>,
    emissive: vec3<f32>,
    specular: vec3<f32>,
    // Along the tangent, the bitangent and the normal.
    bump: vec3<f32>,
    roughness: f32,
    metallic: f32,
    transmission: f32,
    occlusion: f32,
    is_lightmapped: bool,
    baked_light: vec3<f32>,
}

fn has(slot: u32, flag: u32) -> bool {
    return (paint.maps[slot].flags & flag) != 0u;
}

fn sampled(slot: u32, image: texture_2d<f32>, image_sampler: sampler, uvs: vec4<f32>) -> vec4<f32> {
    let map = paint.maps[slot];
    let own = select(uvs.xy, uvs.zw, has(slot, USES_SECOND_UVS));
    // A mirrored texture repeats after two.
    let uv = mat2x2(map.turn.xy, map.turn.zw) * own + map.shift - 2.0 * fract(0.5 * map.scroll_per_s * surroundings.time_s);
    if has(slot, IS_NEAREST) {
        // To the middle of its texel, but for one pixel at each seam. So squares are sharp, and do not crawl.
        let size = vec2<f32>(textureDimensions(image));
        let texels = uv * size + 1e-3;
        let seam = round(texels);
        let pixel = fwidth(texels);
        let sharp = (seam + clamp((texels - seam) / clamp(pixel, vec2(1e-4), vec2(1.0)), vec2(-0.5), vec2(0.5))) / size;
        let far_off = textureSample(image, image_sampler, uv);
        return mix(textureSampleLevel(image, image_sampler, sharp, 0.0), far_off, saturate(max(pixel.x, pixel.y) - 1.0));
    }
    return textureSample(image, image_sampler, uv);
}

fn value(slot: u32, texel: vec4<f32>) -> f32 {
    let map = paint.maps[slot];
    return mix(map.range.x, map.range.y, dot(texel, map.weights));
}

// All that a shadow needs.
fn color_at(uvs: vec4<f32>) -> vec4<f32> {
    var color = paint.color;
    if has(COLOR, IS_THERE) {
        let texel = sampled(COLOR, bound::color_map, bound::color_sampler, uvs);
        color *= vec4(texel.rgb, value(COLOR, texel));
    }
#ifdef DETAIL_MAPS
    if has(OPACITY, IS_THERE) && !has(OPACITY, IS_OTHER_KIND) {
        color.a *= value(OPACITY, sampled(OPACITY, bound::opacity_map, bound::opacity_sampler, uvs));
    }
#endif
    return color;
}

fn texel_at(uvs: vec4<f32>) -> Texel {
    var it = Texel(
        color_at(uvs),
        paint.emissive,
        paint.specular,
        vec3(0.0, 0.0, 1.0),
        paint.roughness,
        paint.metallic,
        paint.transmission,
        1.0,
        false,
        vec3(0.0),
    );
#ifdef DETAIL_MAPS
    if has(NORMAL, IS_THERE) {
        let bump = sampled(NORMAL, bound::normal_map, bound::normal_sampler, uvs).xyz * 2.0 - 1.0;
        it.bump = vec3(bump.xy * paint.normal_strength, max(bump.z, 1e-3));
    }
    if has(EMISSIVE, IS_THERE) {
        it.emissive *= sampled(EMISSIVE, bound::emissive_map, bound::emissive_sampler, uvs).rgb;
    }
    if has(ROUGHNESS, IS_THERE) {
        it.roughness = value(ROUGHNESS, sampled(ROUGHNESS, bound::roughness_map, bound::roughness_sampler, uvs));
    }
    if has(METALLIC, IS_THERE) {
        let texel = sampled(METALLIC, bound::metallic_map, bound::metallic_sampler, uvs);
        if has(METALLIC, IS_OTHER_KIND) {
            it.specular *= mix(texel.rgb, texel.aaa, paint.maps[METALLIC].weights.a);
        } else {
            it.metallic *= value(METALLIC, texel);
        }
    }
    if has(OCCLUSION, IS_THERE) {
        let texel = sampled(OCCLUSION, bound::occlusion_map, bound::occlusion_sampler, uvs);
        it.is_lightmapped = has(OCCLUSION, IS_OTHER_KIND);
        it.baked_light = select(vec3(0.0), texel.rgb * paint.maps[OCCLUSION].range.y, it.is_lightmapped);
        it.occlusion = select(value(OCCLUSION, texel), 1.0, it.is_lightmapped);
    }
    if has(OPACITY, IS_OTHER_KIND) {
        it.transmission *= value(OPACITY, sampled(OPACITY, bound::opacity_map, bound::opacity_sampler, uvs));
    }
#endif
    return it;
}
