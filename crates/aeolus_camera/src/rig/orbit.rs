use crate::{CameraSettings, Cue, Mount, Rig, Shot};
use aeolus_core::{Damped, Portable, smooth_step};
use glam::{FloatExt, Vec3};

const AIM_LAG_S: f32 = 0.12;
const SHOULDER_LAG_S: f32 = 0.16;
/// Wider than the boom, which can then run back along a wall from the shoulder.
const SHOULDER_RADIUS_M: f32 = 0.26;

/// The player's own camera: a boom that turns about their shoulders, and comes close to aim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Its distance while aiming, as a share of the usual one.
    pub aim_distance_share: f32,
    /// Its field of view while aiming, as a share of the usual one.
    pub aim_fov_share: f32,
    /// How far to the side it is while aiming, for a subject of scale 1.
    pub aim_shoulder_m: f32,
    /// How far to the open side it is at the edge of cover, likewise.
    pub edge_shoulder_m: f32,
    aiming: Damped,
    shoulder_m: Damped,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            aim_distance_share: 0.55,
            aim_fov_share: 0.8,
            aim_shoulder_m: 0.65,
            edge_shoulder_m: 0.8,
            aiming: Damped::default(),
            shoulder_m: Damped::default(),
        }
    }
}

impl Rig for Orbit {
    fn copy(&self) -> Option<Box<dyn Rig>> {
        Some(Box::new(*self))
    }

    fn place(&mut self, cue: &Cue) -> Shot {
        let (settings, right) = (cue.settings, cue.look * Vec3::NEG_X);
        let (aiming, mut shoulder_m) = (f32::from(cue.subject.is_aiming), settings.shoulder_m * cue.shoulder);
        let scale = cue.subject.scale;
        let (aim_shoulder_m, edge_shoulder_m) = (self.aim_shoulder_m * scale, self.edge_shoulder_m * scale);
        // Seen along the wall, neither shoulder is the open one.
        let openness = cue.subject.open_side.dot(right);
        shoulder_m = shoulder_m.lerp(edge_shoulder_m.copysign(openness), smooth_step(0.1, 0.5, openness.abs()));
        if cue.subject.is_aiming && aim_shoulder_m > shoulder_m.abs() {
            shoulder_m =
                aim_shoulder_m.copysign(if shoulder_m == 0.0 { cue.shoulder } else { shoulder_m }).clamp(-100.0, 100.0);
        }
        let [head, chest] = cue.subject.landmarks(cue.up);
        if shoulder_m != 0.0 && settings.collides {
            let (from, toward) = (chest.midpoint(head), right * shoulder_m.signum());
            let wall = cue.geometry.cast_sphere(
                from,
                SHOULDER_RADIUS_M * scale.min(1.0),
                toward,
                shoulder_m.abs(),
                cue.filter,
            );
            shoulder_m = wall.map_or(shoulder_m, |hit| hit.distance_m.copysign(shoulder_m));
        }
        if cue.is_first {
            self.aiming = Damped::at(aiming);
            self.shoulder_m = Damped::at(shoulder_m);
        }
        self.aiming.approach(aiming, AIM_LAG_S, cue.dt_s);
        self.shoulder_m.approach(shoulder_m, SHOULDER_LAG_S, cue.dt_s);

        let distance_m = settings.distance_m * 1.0.lerp(self.aim_distance_share, self.aiming.value);
        let fov_degrees = settings.fov_degrees * 1.0.lerp(self.aim_fov_share, self.aiming.value);
        // In a tight shot a trailing pivot would lose the head off the top of the picture.
        let half_height_m = distance_m * (fov_degrees.to_radians() / 2.0).portable_tan();
        let pivot = head.lerp(cue.pivot, (half_height_m / 2.0 / scale).min(1.0));
        let forward = cue.look * Vec3::Z;
        let position = pivot - forward * distance_m + right * self.shoulder_m.value;
        Shot { position, forward, up: cue.look * Vec3::Y, fov_degrees }
    }

    fn mount(&self) -> Mount {
        Mount::Steered
    }

    fn usual_settings(&self) -> CameraSettings {
        CameraSettings { boom_m: 3.0, widen_degrees: 10.0, ..CameraSettings::default() }
    }
}
