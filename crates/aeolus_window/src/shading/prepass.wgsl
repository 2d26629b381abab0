// Draws a surface's depth, for shadows and ambient occlusion.

#import aeolus::{bindings::paint, holes, maps}
#import bevy_pbr::{mesh_bindings::mesh, prepass_io}

fn leave_holes(in: prepass_io::VertexOutput) {
#ifdef MAY_DISCARD
#ifdef VERTEX_UVS_B
    var opacity = maps::color_at(vec4(in.uv, in.uv_b)).a;
#else
    var opacity = maps::color_at(in.uv.xyxy).a;
#endif
#ifdef VERTEX_COLORS
    opacity *= in.color.a;
#endif
    if opacity < paint.alpha_cutoff || holes::is_left_out(mesh[in.instance_index].tag, in.world_position.xyz, in.position.xy) {
        discard;
    }
#endif
}

#ifdef PREPASS_FRAGMENT
@fragment
fn fragment(in: prepass_io::VertexOutput, @builtin(front_facing) is_front: bool) -> prepass_io::FragmentOutput {
    leave_holes(in);
    var out: prepass_io::FragmentOutput;
#ifdef UNCLIPPED_DEPTH_ORTHO_EMULATION
    out.frag_depth = in.unclipped_depth;
#endif
#ifdef NORMAL_PREPASS
    out.normal = vec4(select(-0.5, 0.5, is_front) * normalize(in.world_normal) + 0.5, 1.0);
#endif
    return out;
}
#else
@fragment
fn fragment(in: prepass_io::VertexOutput) {
    leave_holes(in);
}
#endif
