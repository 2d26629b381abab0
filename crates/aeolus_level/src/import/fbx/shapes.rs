//! The blend shapes of an FBX file, and their keys.

use super::smoothing::origins;
use super::{clips, vec3};
use crate::model::{BlendShape, Mesh, ShapeKeys};
use glam::Vec3;

fn channels(cage: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::BlendChannel> {
    cage.blend_deformers.iter().flat_map(|deformer| deformer.channels.iter()).map(|channel| &**channel)
}

/// `mesh` was made of `source`, which is `cage` or its smooth form. `places` gives the position there of each of its vertices.
pub(super) fn import(cage: &ufbx::Mesh, source: &ufbx::Mesh, mesh: &Mesh, places: &[usize]) -> Vec<BlendShape> {
    // Few exporters write a shape's normals, so they are worked out from how its faces turn.
    let normals = |shifts: &[Vec3]| {
        let mut sums = vec![Vec3::ZERO; source.num_vertices];
        for corners in mesh.triangles.iter().map(|triangle| triangle.map(|corner| corner as usize)) {
            let [a, b, c] = corners.map(|it| mesh.positions[it] + shifts.get(it).copied().unwrap_or_default());
            corners.into_iter().for_each(|corner| sums[places[corner]] += (b - a).cross(c - a));
        }
        sums
    };
    let mut plain = None;
    let shape = |(index, channel): (usize, &ufbx::BlendChannel)| {
        let (name, rest_weight) = (channel.element.name.to_string(), channel.weight as f32);
        let Some(target) = channel.target_shape.as_ref().filter(|_| index < BlendShape::MOST) else {
            return BlendShape { name, rest_weight, offsets: Vec::new() };
        };
        let mut of_cage = vec![ufbx::Vec3::default(); cage.num_vertices];
        ufbx::add_blend_shape_vertex_offsets(target, &mut of_cage, 1.0);
        let shares = |place: usize| {
            origins(source, place).filter_map(|(at, share)| Some(vec3(*of_cage.get(at)?) * share as f32))
        };
        let shifts: Vec<Vec3> = places.iter().map(|&place| shares(place).sum()).collect();
        let (before, after) = (plain.get_or_insert_with(|| normals(&[])), normals(&shifts));
        let turn = |place: usize| after[place].normalize_or_zero() - before[place].normalize_or_zero();
        let all = (0..).zip(shifts.iter().zip(places)).map(|(vertex, (&shift, &place))| (vertex, [shift, turn(place)]));
        BlendShape { name, rest_weight, offsets: BlendShape::moving(all).collect() }
    };
    channels(cage).enumerate().map(shape).collect()
}

pub(super) fn keys(scene: &ufbx::Scene, node: &ufbx::Node, shapes: &[BlendShape]) -> Vec<ShapeKeys> {
    let channels: Vec<_> = node.mesh.iter().flat_map(|mesh| channels(mesh)).collect();
    let of_take = |take: &ufbx::AnimStack| {
        let weight_at = |shape: usize, time_s: f32| {
            channels[shape].evaluate_blend_weight(&take.anim, take.time_begin + f64::from(time_s)) as f32
        };
        ShapeKeys::sample((clips::name_of(take), (take.time_end - take.time_begin) as f32), shapes, weight_at)
    };
    scene.anim_stacks.iter().filter(|_| !shapes.is_empty()).filter_map(|take| of_take(take)).collect()
}
