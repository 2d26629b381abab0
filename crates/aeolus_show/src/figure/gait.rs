//! Measures how a clip walks, by watching its feet.

use super::FigureInfo;
use super::skeleton::matrix_of;
use glam::Vec3;

const SAMPLES_PER_SECOND: f32 = 120.0;
const MOST_SAMPLES: f32 = 1200.0;
/// A joint is planted while it is within this share of the figure's height of its lowest.
const PLANTED_SHARE: f32 = 0.008;
const SLOWEST_M_PER_S: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    pub clip: usize,
    /// Of the ground under its planted feet.
    pub speed_m_per_s: f32,
    /// The ground that a left and a right step cover.
    pub stride_m: f32,
    /// How many such strides the clip holds.
    strides: f32,
    /// The share of the clip at which the left foot is furthest ahead.
    start: f32,
}

impl Gait {
    /// `usual_m_per_s` stands in if its feet tell nothing.
    pub fn measure(info: &FigureInfo, clip: usize, usual_m_per_s: f32) -> Self {
        let seconds = info.rig.clips[clip].seconds.max(0.01);
        let count = (seconds * SAMPLES_PER_SECOND).clamp(8.0, MOST_SAMPLES) as usize;
        let (step_s, [left, right]) = (seconds / count as f32, &info.anatomy.feet);
        let mut paths: Vec<Vec<Vec3>> = vec![Vec::new(); left.len() + right.len()];
        let mut pose = Vec::new();
        for step in 0..=count {
            info.sample(clip, step as f32 * step_s, &mut pose);
            for (path, &joint) in paths.iter_mut().zip(left.iter().chain(right)) {
                path.push(matrix_of(&info.rig, &pose, joint).translation.into());
            }
        }
        let mut speeds: Vec<f32> = Vec::new();
        let lowest = |path: &[Vec3]| path.iter().map(|at| at.y).fold(f32::MAX, f32::min);
        // In a run the ankle is lowest before the foot has landed, so only each foot's lowest joint counts.
        let (lefts, rights) = paths.split_at(left.len());
        for path in
            [lefts, rights].into_iter().filter_map(|side| side.iter().min_by(|a, b| lowest(a).total_cmp(&lowest(b))))
        {
            let highest = lowest(path) + PLANTED_SHARE * info.anatomy.height_m;
            let planted = path.windows(2).filter(|pair| pair[0].y.max(pair[1].y) <= highest);
            speeds.extend(planted.map(|pair| (pair[0].z - pair[1].z) / step_s).filter(|&speed| speed > 0.0));
        }
        speeds.sort_by(f32::total_cmp);
        let speed_m_per_s =
            speeds.get(speeds.len() / 2).copied().filter(|&it| it > SLOWEST_M_PER_S).unwrap_or(usual_m_per_s);

        let sides = paths.first().zip(paths.get(left.len())).filter(|_| !left.is_empty());
        let leads: Vec<f32> =
            sides.iter().flat_map(|(a, b)| a.iter().zip(*b).map(|(a, b)| a.z - b.z).take(count)).collect();
        let first = (0..leads.len()).max_by(|&a, &b| leads[a].total_cmp(&leads[b])).unwrap_or(0);
        let low = leads.iter().copied().fold(0.0, f32::min) / 2.0;
        let high = leads.get(first).map_or(0.0, |it| it / 2.0);
        let (mut strides, mut is_ahead) = (0, true);
        for &lead in leads.iter().cycle().skip(first + 1).take(leads.len()) {
            strides += u32::from(!is_ahead && lead > high);
            is_ahead = lead > if is_ahead { low } else { high };
        }
        let strides = strides.max(1) as f32;
        Self {
            clip,
            speed_m_per_s,
            stride_m: speed_m_per_s * seconds / strides,
            strides,
            start: first as f32 / count as f32,
        }
    }

    /// The share of the clip to show after this many strides.
    pub fn share_at(&self, strides: f64) -> f32 {
        (strides / f64::from(self.strides) + f64::from(self.start)).rem_euclid(1.0) as f32
    }
}
