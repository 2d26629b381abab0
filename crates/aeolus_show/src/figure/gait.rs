//! Measures how a clip walks, by watching its feet.

use super::FigureInfo;
use aeolus_level::Motion;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::{FRAC_PI_2, PI};

const SAMPLES_PER_SECOND: f32 = 120.0;
const MOST_SAMPLES: f32 = 1200.0;
/// A foot is planted while it is within this share of the figure's height of its lowest.
const PLANTED_SHARE: f32 = 0.008;
/// And it is held still while it is within this, and goes back at about the gait's speed.
const DOWN_SHARE: f32 = 0.02;
const SLOWEST_M_PER_S: f32 = 0.1;
const PHASES: usize = u128::BITS as usize;

/// Each with its usual speed and heading, which stand in if its feet tell nothing.
pub const GAITS: [(Motion, f32, f32); 10] = [
    (Motion::Walk, 1.5, 0.0),
    (Motion::Run, 5.0, 0.0),
    (Motion::Sprint, 8.0, 0.0),
    (Motion::CrouchWalk, 2.0, 0.0),
    (Motion::WalkBack, 1.2, PI),
    (Motion::WalkLeft, 1.2, FRAC_PI_2),
    (Motion::WalkRight, 1.2, -FRAC_PI_2),
    (Motion::RunBack, 3.0, PI),
    (Motion::RunLeft, 3.0, FRAC_PI_2),
    (Motion::RunRight, 3.0, -FRAC_PI_2),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    pub motion: Motion,
    pub clip: usize,
    /// Of the ground under its planted feet.
    pub speed_m_per_s: f32,
    /// The way that it goes, to the left of straight ahead.
    pub heading_radians: f32,
    /// The ground that a left and a right step cover.
    pub stride_m: f32,
    /// How many such strides the clip holds.
    strides: f32,
    /// The share of the clip at which the left foot is furthest ahead.
    start: f32,
    /// For each foot, a bit for each part of the clip in which it is down.
    contacts: [u128; 2],
}

/// One foot at one moment.
#[derive(Clone, Copy)]
struct Sample {
    /// Of its lowest point.
    height: f32,
    /// Of the body over that point.
    pace: Vec2,
    place: Vec2,
}

fn watch_feet(info: &FigureInfo, clip: usize, count: usize, step_s: f32) -> [Vec<Sample>; 2] {
    let (mut pose, mut matrices) = (Vec::new(), Vec::new());
    let mut soles = |step: usize| {
        info.sample(clip, step as f32 * step_s, &mut pose);
        info.skeleton().resolve(&pose, glam::Affine3A::IDENTITY, &mut matrices);
        [0, 1].map(|side| match info.build() {
            Some(build) => build.sole(&matrices, side).to_vec(),
            None => info.anatomy.feet[side].iter().map(|&joint| Vec3::from(matrices[joint].translation)).collect(),
        })
    };
    let all: Vec<[Vec<Vec3>; 2]> = (0..=count).map(&mut soles).collect();
    [0, 1].map(|side| {
        let sample = |pair: &[[Vec<Vec3>; 2]]| {
            let moves = pair[0][side].iter().zip(&pair[1][side]);
            let (from, to) = moves.min_by(|a, b| (a.0.y + a.1.y).total_cmp(&(b.0.y + b.1.y)))?;
            Some(Sample { height: from.y.max(to.y), pace: (from - to).xz() / step_s, place: pair[0][side][0].xz() })
        };
        all.windows(2).filter_map(sample).collect()
    })
}

impl Gait {
    pub fn measure(info: &FigureInfo, clip: usize, (motion, usual_m_per_s, usual_radians): (Motion, f32, f32)) -> Self {
        let seconds = info.rig().clips[clip].seconds.max(0.01);
        let count = (seconds * SAMPLES_PER_SECOND).clamp(8.0, MOST_SAMPLES) as usize;
        let feet = watch_feet(info, clip, count, seconds / count as f32);
        // A humanoid's soles may dip under the floor, and are then down all that time.
        let lowest = feet.each_ref().map(|foot| foot.iter().map(|it| it.height).fold(f32::MAX, f32::min));
        let lowest = lowest.map(|height| if info.build().is_some() { height.max(0.0) } else { height });
        let is_within =
            |side: usize, it: &Sample, share: f32| it.height <= lowest[side] + share * info.anatomy.height_m;
        let usual_way = Vec2::new(usual_radians.sin(), usual_radians.cos());
        let planted = (0..2).flat_map(|side| feet[side].iter().filter(move |it| is_within(side, it, PLANTED_SHARE)));
        let paces: Vec<Vec2> = planted.map(|it| it.pace).filter(|pace| pace.dot(usual_way) > 0.0).collect();
        // Many a clip for strafing runs aslant.
        let is_sideways = usual_way.x.abs() > 0.5;
        let way = paces.iter().sum::<Vec2>().try_normalize().filter(|_| is_sideways).unwrap_or(usual_way);
        let mut speeds: Vec<f32> = paces.iter().map(|pace| pace.dot(way)).collect();
        speeds.sort_by(f32::total_cmp);
        let speed_m_per_s =
            speeds.get(speeds.len() / 2).copied().filter(|&it| it > SLOWEST_M_PER_S).unwrap_or(usual_m_per_s);

        let leads: Vec<f32> = feet[0].iter().zip(&feet[1]).map(|(a, b)| (a.place - b.place).dot(way)).collect();
        let (strides, first) = count_strides(&leads);
        let contacts = [0, 1].map(|side| {
            let is_down = |it: &Sample| is_within(side, it, DOWN_SHARE) && it.pace.dot(way) > 0.4 * speed_m_per_s;
            let bit = |phase: usize| feet[side].get((2 * phase + 1) * count / (2 * PHASES)).is_some_and(is_down);
            (0..PHASES).map(|phase| u128::from(bit(phase)) << phase).sum()
        });
        let (stride_m, start) = (speed_m_per_s * seconds / strides, first as f32 / count as f32);
        Self { motion, clip, speed_m_per_s, heading_radians: way.x.atan2(way.y), stride_m, strides, start, contacts }
    }

    /// The share of the clip to show after this many strides.
    pub fn share_at(&self, strides: f64) -> f32 {
        (strides / f64::from(self.strides) + f64::from(self.start)).rem_euclid(1.0) as f32
    }

    /// Which feet are down then.
    pub fn contacts_at(&self, strides: f64) -> [bool; 2] {
        let phase = ((self.share_at(strides) * PHASES as f32) as usize).min(PHASES - 1);
        self.contacts.map(|bits| bits >> phase & 1 == 1)
    }
}

/// From how far the left foot leads at each sample. Also returns the sample at which it leads most.
fn count_strides(leads: &[f32]) -> (f32, usize) {
    let first = (0..leads.len()).max_by(|&a, &b| leads[a].total_cmp(&leads[b])).unwrap_or(0);
    let (least, most) = (leads.iter().copied().fold(f32::MAX, f32::min), leads.get(first).copied().unwrap_or(0.0));
    let [low, high] = [0.25, 0.75].map(|share| least + share * (most - least));
    let (mut strides, mut is_ahead) = (0, true);
    for &lead in leads.iter().cycle().skip(first + 1).take(leads.len()) {
        strides += u32::from(!is_ahead && lead > high);
        is_ahead = lead > if is_ahead { low } else { high };
    }
    (strides.max(1) as f32, first)
}
