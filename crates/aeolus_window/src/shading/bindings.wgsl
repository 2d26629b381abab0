#define_import_path aeolus::bindings

// `surface.rs` and `surroundings.rs` have the same structures, and say what each field means.

struct MapUse {
    turn: vec4<f32>,
    shift: vec2<f32>,
    scroll_per_s: vec2<f32>,
    weights: vec4<f32>,
    range: vec2<f32>,
    flags: u32,
}

const IS_THERE = 1u;
const USES_SECOND_UVS = 2u;
const IS_NEAREST = 4u;
const IS_OTHER_KIND = 8u;

struct Paint {
    color: vec4<f32>,
    emissive: vec3<f32>,
    roughness: f32,
    specular: vec3<f32>,
    metallic: f32,
    transmission: f32,
    ior: f32,
    thickness_m: f32,
    normal_strength: f32,
    alpha_cutoff: f32,
    is_unlit: u32,
    maps: array<MapUse, 7>,
}

struct Outline {
    low: vec3<f32>,
    radius_m: f32,
    high: vec3<f32>,
}

struct Sight {
    eye: vec3<f32>,
    lens_m: f32,
    player: Outline,
    aimed_at: Outline,
    fade: f32,
}

struct Box {
    to_own: vec4<f32>,
    middle: vec3<f32>,
    blend_m: f32,
    half_size_m: vec3<f32>,
}

struct Ambience {
    bounds: Box,
    ambient: vec3<f32>,
}

struct ContactShadow {
    feet: vec3<f32>,
    radius_m: f32,
    strength: f32,
}

struct Lamp {
    room: Box,
    ahead: vec3<f32>,
    shadow: f32,
    half_width: vec3<f32>,
    confinement: f32,
    half_height: vec3<f32>,
    room_radius_m: f32,
    bounce: vec3<f32>,
    range_m: f32,
    edge: vec2<f32>,
}

struct Surroundings {
    ambient: vec3<f32>,
    time_s: f32,
    to_fill: vec3<f32>,
    fill: f32,
    flash_color: vec3<f32>,
    flash_strength: f32,
    sight_count: u32,
    ambience_count: u32,
    contact_count: u32,
    lamp_count: u32,
    sights: array<Sight, 4>,
    ambiences: array<Ambience, 8>,
    contacts: array<ContactShadow, 32>,
    lamps: array<Lamp, 160>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> paint: Paint;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<storage, read> surroundings: Surroundings;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var color_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var color_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var normal_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var normal_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var emissive_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var emissive_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var roughness_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(9) var roughness_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(10) var metallic_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(11) var metallic_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(12) var occlusion_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(13) var occlusion_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(14) var opacity_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(15) var opacity_sampler: sampler;
