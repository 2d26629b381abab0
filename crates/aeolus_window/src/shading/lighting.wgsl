#define_import_path aeolus::lighting

// The light that leaves a point. Bevy sorts the lamps by where they reach, and draws the shadow maps.

#import aeolus::bindings::{paint, surroundings, Box, Lamp}
#import aeolus::maps::Texel
#import bevy_pbr::{
    clustered_forward as clusters,
    lighting as pbr,
    lighting::LightingInput,
    mesh_view_bindings::{clustered_lights, lights, view},
    mesh_view_types as kinds,
    shadows,
    utils::interleaved_gradient_noise,
}
#import bevy_render::maths::{orthonormalize, PI}
#ifdef ENVIRONMENT_MAP
#import bevy_pbr::environment_map::environment_map_light
#endif
#ifdef GLASS
#import bevy_pbr::transmission::specular_transmissive_light
#endif

// As in `lamps.rs`.
const LUX_PER_STRENGTH = 1000.0;
const RADIUS_PER_INDEX_M = 1e-5;
// A wall belongs to the room that it faces.
const OFF_WALL_M = 0.3;
// How much dimmer a lamp's bounced light is far from it than near it.
const BOUNCE_FALLOFF = 0.6;
// Bevy blurs what is behind rough glass less than Cycles does.
const FROSTING = 1.7;

struct Point {
    position: vec4<f32>,
    pixel: vec4<f32>,
    // Without its normal map, and with it.
    flat_normal: vec3<f32>,
    normal: vec3<f32>,
    view_z: f32,
    // The share of the light from all round that reaches it.
    openness: f32,
}

fn turned(rotation: vec4<f32>, vector: vec3<f32>) -> vec3<f32> {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// 1 inside a box. Outside it fades, and at once for what faces away, such as the other side of its wall.
fn share_in(bounds: Box, point: Point) -> f32 {
    let own = turned(bounds.to_own, point.position.xyz + point.flat_normal * OFF_WALL_M - bounds.middle);
    let outside = own - clamp(own, -bounds.half_size_m, bounds.half_size_m);
    let away = dot(turned(bounds.to_own, point.flat_normal), outside) / OFF_WALL_M;
    return (1.0 - smoothstep(0.0, bounds.blend_m, length(outside))) * (1.0 - smoothstep(0.0, 1.0, away));
}

fn ambient_at(point: Point) -> vec3<f32> {
    var ambient = surroundings.ambient;
    for (var index = 0u; index < surroundings.ambience_count; index++) {
        ambient = mix(ambient, surroundings.ambiences[index].ambient, share_in(surroundings.ambiences[index].bounds, point));
    }
    return ambient;
}

// The soft dark patch under each character, as the share of light that is left.
fn contact_shadows(point: Point) -> f32 {
    var left = 1.0;
    for (var index = 0u; index < surroundings.contact_count; index++) {
        let contact = surroundings.contacts[index];
        let from_feet = (point.position.xyz - contact.feet) / contact.radius_m;
        let depth = max(-from_feet.y, 0.0);
        let near = saturate(1.0 - dot(from_feet.xz, from_feet.xz) / (1.0 + 0.3 * depth));
        let is_under = saturate(1.0 - depth / 4.0) * saturate(2.0 - 3.0 * from_feet.y);
        left *= 1.0 - contact.strength * near * near * is_under * saturate(point.flat_normal.y);
    }
    return left;
}

// The share of light that is mirrored, from whichever way it comes.
fn mirrored(surface: ptr<function, LightingInput>) -> vec3<f32> {
    return pbr::EnvBRDFApprox(mix((*surface).F0_dielectric, (*surface).F0_metallic, (*surface).metallic), (*surface).F_ab);
}

// What goes to the eye, of a light that is `spread` wide, for each lux that falls on the surface.
fn reflected(surface: ptr<function, LightingInput>, to_light: vec3<f32>, spread: f32, scatters: bool) -> vec3<f32> {
    let layer = (*surface).layers[0];
    var derived = pbr::derive_lighting_input(layer.N, (*surface).V, to_light);
    let shine = pbr::specular(surface, &derived, min(length(vec2(layer.roughness, 0.5 * spread)), 1.0), 1.0);
    let unmirrored = 1.0 - pbr::EnvBRDFApprox((*surface).F0_dielectric, (*surface).F_ab);
    return select(vec3(0.0), shine, derived.NdotL > 0.0) + f32(scatters) * (*surface).diffuse_color * unmirrored / PI;
}

// Lambert's sum over a panel's edges. It points at the panel, and its length is the share of the sky that the panel fills.
fn panel_in_view(lamp: Lamp, to_middle: vec3<f32>) -> vec3<f32> {
    var corners = array(vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0));
    var last = normalize(to_middle + lamp.half_width - lamp.half_height);
    var sum = vec3(0.0);
    for (var index = 0; index < 4; index++) {
        let corner = normalize(to_middle + lamp.half_width * corners[index].x + lamp.half_height * corners[index].y);
        let across = cross(last, corner);
        sum += across * atan2(length(across), dot(last, corner)) / max(length(across), 1e-9);
        last = corner;
    }
    return sum * sign(dot(sum, to_middle)) / (2.0 * PI);
}

fn lamp_shadow(id: u32, point: Point, blur_m: f32) -> f32 {
    let light = &clustered_lights.data[id];
    if ((*light).flags & kinds::POINT_LIGHT_FLAGS_SPOT_LIGHT_BIT) != 0u {
        return shadows::fetch_spot_shadow(id, point.position, point.flat_normal, (*light).shadow_map_near_z, point.pixel.xy);
    }
    // Wide lights have soft shadows.
    let count = select(1u, 4u, blur_m > 0.0);
    let axes = orthonormalize(point.flat_normal);
    let luck = interleaved_gradient_noise(point.pixel.xy, 0u);
    var sum = 0.0;
    for (var index = 0u; index < count; index++) {
        let angle = 2.4 * f32(index) + 2.0 * PI * luck;
        let aside = axes * vec3(cos(angle), sin(angle), 0.0) * blur_m * sqrt((f32(index) + 0.5) / 4.0);
        sum += shadows::fetch_point_shadow(id, point.position + vec4(aside, 0.0), point.flat_normal, point.pixel.xy);
    }
    return sum / f32(count);
}

// Most lamps that are near a point do not reach it, so each is read only as far as it takes to tell.
fn lamp_light(id: u32, point: Point, surface: ptr<function, LightingInput>, is_lightmapped: bool) -> vec3<f32> {
    let light = &clustered_lights.data[id];
    let place = (*light).position_radius;
    let to_lamp = place.xyz - point.position.xyz;
    var lux = vec3(0.0);
    if dot(to_lamp, to_lamp) * (*light).color_inverse_square_range.w < 1.0 {
        // A light of a program's own is not listed, and gets the plain lamp at the start.
        let listed = u32(round(place.w / RADIUS_PER_INDEX_M));
        let index = select(0u, listed, listed < surroundings.lamp_count);
        let in_room = share_in(surroundings.lamps[index].room, point);
        if in_room > 0.0 || surroundings.lamps[index].confinement < 1.0 || surroundings.lamps[index].shadow > 0.0 {
            lux = light_from(id, surroundings.lamps[index], in_room, to_lamp, point, surface, is_lightmapped);
        }
    }
    return lux;
}

fn light_from(id: u32, lamp: Lamp, in_room: f32, to_lamp: vec3<f32>, point: Point, surface: ptr<function, LightingInput>, is_lightmapped: bool) -> vec3<f32> {
    let light = &clustered_lights.data[id];
    let distance_squared = max(dot(to_lamp, to_lamp), 1e-3);
    let per_range_squared = select((*light).color_inverse_square_range.w, 1.0 / (lamp.range_m * lamp.range_m), lamp.range_m > 0.0);
    let reach = pbr::getRangeFalloff(distance_squared, per_range_squared);
    let scatters = !is_lightmapped || ((*light).flags & kinds::POINT_LIGHT_FLAGS_AFFECTS_LIGHTMAPPED_MESH_DIFFUSE_BIT) != 0u;

    var to_light = to_lamp * inverseSqrt(distance_squared);
    let across = saturate(dot(-to_light, lamp.ahead) * lamp.edge.x + lamp.edge.y);
    var falling = across * across * (3.0 - 2.0 * across) * saturate(dot(point.normal, to_light)) / distance_squared;
    var spread = 0.0;
    let area = 4.0 * length(lamp.half_width) * length(lamp.half_height);
    if area > 0.0 && across > 0.0 {
        let seen = panel_in_view(lamp, to_lamp);
        let filled = length(seen);
        // A part of a wide panel shows even when its middle is under the horizon.
        falling = PI / area * max(filled * filled + dot(point.normal, seen), 0.0) / (filled + 1.0);
        to_light = seen / max(filled, 1e-9);
        spread = sqrt(filled);
    }
    if falling > 0.0 {
        var seen = mix(1.0, in_room, lamp.confinement);
        if ((*light).flags & kinds::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            seen = mix(seen, lamp_shadow(id, point, min(0.12 * sqrt(area), 0.25)), lamp.shadow);
        }
        falling *= seen;
    }
    let nearness = (1.0 + BOUNCE_FALLOFF) / (lamp.room_radius_m * lamp.room_radius_m + BOUNCE_FALLOFF * distance_squared);
    let bounced = lamp.bounce * nearness * in_room * point.openness * f32(scatters);
    let direct = falling * reflected(surface, to_light, spread, scatters);
    return (*light).color_inverse_square_range.rgb * reach * (direct + bounced * ((*surface).diffuse_color + mirrored(surface)) / PI);
}

fn sun_light(index: u32, point: Point, surface: ptr<function, LightingInput>, is_lightmapped: bool) -> vec3<f32> {
    let sun = &lights.directional_lights[index];
    var falling = saturate(dot(point.normal, (*sun).direction_to_light));
    if falling > 0.0 && ((*sun).flags & kinds::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        falling *= shadows::fetch_directional_shadow(index, point.position, point.flat_normal, point.view_z, point.pixel.xy);
    }
    let scatters = !is_lightmapped || ((*sun).flags & kinds::DIRECTIONAL_LIGHT_FLAGS_AFFECTS_LIGHTMAPPED_MESH_DIFFUSE_BIT) != 0u;
    return (*sun).color.rgb * falling * reflected(surface, (*sun).direction_to_light, 0.0, scatters);
}

fn surface_of(texel: Texel, point: Point) -> LightingInput {
    var surface: LightingInput;
    surface.P = point.position.xyz;
    surface.V = normalize(view.world_position - point.position.xyz);
    surface.layers[0].N = point.normal;
    surface.layers[0].R = reflect(-surface.V, point.normal);
    surface.layers[0].NdotV = max(dot(point.normal, surface.V), 1e-4);
    surface.layers[0].perceptual_roughness = texel.roughness;
    surface.layers[0].roughness = pbr::perceptualRoughnessToRoughness(texel.roughness);
    surface.diffuse_color = texel.color.rgb * (1.0 - texel.metallic) * (1.0 - texel.transmission);
    surface.metallic = texel.metallic;
    surface.F0_dielectric = texel.specular;
    surface.F0_metallic = texel.color.rgb;
    surface.F_ab = pbr::F_AB(texel.roughness, surface.layers[0].NdotV);
    return surface;
}

// As it is on the screen, where 1 is white. A figure has no contact shadow on itself.
fn light_leaving(texel: Texel, point: Point, is_figure: bool) -> vec3<f32> {
    var surface = surface_of(texel, point);
    var lux = vec3(0.0);
    let cluster = clusters::view_fragment_cluster_index(point.pixel.xy, point.view_z, false);
    var near = clusters::unpack_clusterable_object_index_ranges(cluster);
    for (var at = near.first_point_light_index_offset; at < near.first_reflection_probe_index_offset; at++) {
        lux += lamp_light(clusters::get_clusterable_object_id(at), point, &surface, texel.is_lightmapped);
    }
    for (var index = 0u; index < lights.n_directional_lights; index++) {
        lux += sun_light(index, point, &surface, texel.is_lightmapped);
    }

    let fill = surroundings.fill * saturate(dot(point.normal, surroundings.to_fill));
    var skylight = fill * reflected(&surface, surroundings.to_fill, 0.0, !texel.is_lightmapped);
#ifdef ENVIRONMENT_MAP
    let sky = environment_map_light(&surface, &near, texel.is_lightmapped);
    skylight += sky.diffuse + sky.specular;
#endif
    // Where a lightmap is dark, little of the sky is there to be mirrored.
    let openness = point.openness * select(1.0, saturate(dot(texel.baked_light, vec3(0.7))), texel.is_lightmapped);
    lux += skylight * ambient_at(point) * openness + LUX_PER_STRENGTH * texel.baked_light * surface.diffuse_color;
    if !is_figure {
        lux *= contact_shadows(point);
    }
#ifdef GLASS
    let tint = texel.color.rgb * texel.transmission * (1.0 - texel.metallic);
    // Where what is behind it is not on the screen.
    let unseen = tint * 0.3 * LUX_PER_STRENGTH * ambient_at(point);
    lux += specular_transmissive_light(
        point.position,
        point.pixel.xyz,
        point.view_z,
        point.normal,
        surface.V,
        texel.specular,
        paint.ior,
        paint.thickness_m,
        FROSTING * texel.roughness,
        tint,
        unseen,
    );
#endif
    return view.exposure * (lux + LUX_PER_STRENGTH * texel.emissive);
}
