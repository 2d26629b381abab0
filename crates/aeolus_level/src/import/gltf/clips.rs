//! The keyframes of a glTF file's nodes.

use super::accessor;
use crate::import::{Failure, damaged};
use crate::model::{BlendShape, Clip, JointPose, ShapeKeys};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4, Vec4Swizzles};
use gltf::animation::Interpolation;
use gltf::animation::Property::{self, MorphTargetWeights, Rotation, Scale, Translation};
use gltf::json::validation::Checked;
use std::collections::BTreeMap;

/// Blender's first frame is a frame after 0, and a loop should not pause there.
const FIRST_FRAME_S: f32 = 0.05;

struct Channel {
    property: Property,
    interpolation: Interpolation,
    times_s: Vec<f32>,
    /// Three for each time if the interpolation is cubic: tangent, value, tangent.
    values: Vec<Vec4>,
}

pub(super) struct Animation {
    pub name: String,
    start_s: f32,
    first_key_s: f32,
    end_s: f32,
    by_node: BTreeMap<usize, Vec<Channel>>,
    /// A channel for each blend shape of a node, with the weight as its X.
    shapes_by_node: BTreeMap<usize, Vec<Channel>>,
}

/// Every animation, without the channels of the nodes that `is_skipped` marks.
pub(super) fn read(
    document: &gltf::Document,
    buffers: &[Vec<u8>],
    is_skipped: &[bool],
) -> Result<Vec<Animation>, Failure> {
    // From the JSON: the crate does not check a channel's target, and then panics on a bad one.
    let read_one = |(index, source): (usize, &gltf::json::Animation)| {
        let broken = || damaged("glTF", format_args!("animation {index} is incomplete"));
        let name = source.name.clone().unwrap_or_else(|| format!("Animation{index}"));
        let (by_node, shapes_by_node) = Default::default();
        let mut animation =
            Animation { name, start_s: 0.0, first_key_s: f32::MAX, end_s: 0.0, by_node, shapes_by_node };
        for channel in &source.channels {
            let node = channel.target.node.value();
            let Checked::Valid(property) = channel.target.path else { continue };
            if *is_skipped.get(node).ok_or_else(broken)? {
                continue;
            }
            let sampler = source.samplers.get(channel.sampler.value()).ok_or_else(broken)?;
            let Checked::Valid(interpolation) = sampler.interpolation else { return Err(broken()) };
            let data = |index: usize| document.accessors().nth(index).ok_or_else(broken);
            let times_s = accessor::floats::<1>(&data(sampler.input.value())?, buffers)?.into_flattened();
            let values: Vec<Vec4> =
                accessor::floats::<4>(&data(sampler.output.value())?, buffers)?.into_iter().map(Vec4::from).collect();
            let per_time = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            if times_s.is_empty() || values.len() < times_s.len() * per_time || !times_s.is_sorted() {
                return Err(broken());
            }
            animation.first_key_s = animation.first_key_s.min(times_s[0]);
            animation.end_s = animation.end_s.max(times_s[times_s.len() - 1]);
            if property == MorphTargetWeights {
                let count = values.len() / (times_s.len() * per_time);
                let of = |shape: usize| values[shape..].iter().step_by(count).copied().collect();
                let channel = |shape| Channel { property, interpolation, times_s: times_s.clone(), values: of(shape) };
                animation.shapes_by_node.insert(node, (0..count.min(BlendShape::MOST)).map(channel).collect());
            } else {
                animation.by_node.entry(node).or_default().push(Channel { property, interpolation, times_s, values });
            }
        }
        animation.start_s = if animation.first_key_s <= FIRST_FRAME_S { animation.first_key_s } else { 0.0 };
        Ok(animation)
    };
    document.as_json().animations.iter().enumerate().map(read_one).collect()
}

/// A node's matrix in its parent. One that `grows` from nothing keeps a little size, or its shape would be lost.
pub(super) fn rest_matrix(node: &gltf::Node, grows: bool) -> Affine3A {
    let (translation, rotation, scale) = node.transform().decomposed();
    let kept = Clip::not_flat(scale.into());
    if grows && kept != Vec3::from(scale) {
        return Affine3A::from_scale_rotation_translation(kept, Quat::from_array(rotation), translation.into());
    }
    Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()))
}

impl Animation {
    pub fn scales(&self, node: usize) -> bool {
        self.by_node.get(&node).is_some_and(|channels| channels.iter().any(|channel| channel.property == Scale))
    }

    /// The nodes that it moves.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.by_node.keys().copied()
    }

    /// From its first key to its last.
    pub fn keyed_s(&self) -> f32 {
        self.end_s - self.first_key_s
    }

    /// `time_s` is from its first key.
    pub fn joint_pose(&self, node: usize, mut pose: JointPose, time_s: f32) -> JointPose {
        for channel in &self.by_node[&node] {
            let value = channel.at(self.first_key_s + time_s);
            match channel.property {
                Translation => pose.translation = value.xyz(),
                Rotation => pose.rotation = turn_of(value),
                _ => pose.scale = value.xyz(),
            }
        }
        pose
    }

    /// They keep time with the node's keyframes, or with its rig's clip.
    pub fn shape_keys(&self, node: usize, shapes: &[BlendShape], is_rigged: bool) -> Option<ShapeKeys> {
        let (channels, start_s) =
            (self.shapes_by_node.get(&node)?, if is_rigged { self.first_key_s } else { self.start_s });
        let weight_at =
            |shape: usize, time_s: f32| channels.get(shape).map_or(f32::NAN, |it| it.at(start_s + time_s).x);
        ShapeKeys::sample((&self.name, self.end_s - start_s), shapes, weight_at)
    }

    /// `rest` is the node's transform as imported, and `parent` that of its parent in the file.
    pub fn clip(&self, node: &gltf::Node, parent: Affine3A, rest: Affine3A) -> Option<Clip> {
        let channels = self.by_node.get(&node.index())?;
        let (translation, rotation, scale) = node.transform().decomposed();
        let placed = |translation, rotation, scale| {
            parent * Affine3A::from_scale_rotation_translation(Clip::not_flat(scale), rotation, translation)
        };
        let to_our_axes = placed(translation.into(), Quat::from_array(rotation), scale.into()).inverse() * rest;
        Clip::sample(&self.name, self.end_s - self.start_s, rest, |time_s| {
            let channel_of = |property| channels.iter().find(|channel| channel.property == property);
            let value = |property| Some(channel_of(property)?.at(self.start_s + time_s));
            let rotation = value(Rotation).unwrap_or(rotation.into()).normalize_or(Vec4::W);
            let translation = value(Translation).map_or(translation.into(), Vec4::xyz);
            placed(translation, Quat::from_vec4(rotation), value(Scale).map_or(scale.into(), Vec4::xyz)) * to_our_axes
        })
    }
}

/// What is not a number stays so, to be noticed.
fn turn_of(value: Vec4) -> Quat {
    Quat::from_vec4(if value.is_finite() { value.normalize_or(Vec4::W) } else { value })
}

impl Channel {
    fn at(&self, time_s: f32) -> Vec4 {
        let passed = self.times_s.partition_point(|&key_s| key_s <= time_s);
        let (before, after) = (passed.saturating_sub(1), passed.min(self.times_s.len() - 1));
        let span_s = self.times_s[after] - self.times_s[before];
        let t = if span_s > 0.0 { (time_s - self.times_s[before]) / span_s } else { 0.0 };
        let turn = |index: usize| turn_of(self.values[index]);
        match self.interpolation {
            Interpolation::Step => self.values[before],
            Interpolation::Linear
                if self.property == Rotation && (self.values[before] + self.values[after]).is_finite() =>
            {
                turn(before).slerp(turn(after), t).into()
            }
            Interpolation::Linear => self.values[before].lerp(self.values[after], t),
            Interpolation::CubicSpline => {
                let [from, leaving, arriving, to] =
                    [3 * before + 1, 3 * before + 2, 3 * after, 3 * after + 1].map(|index| self.values[index]);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * span_s * t * (1.0 - t)
            }
        }
    }
}
