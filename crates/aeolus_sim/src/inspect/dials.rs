//! The settings that have sliders.

use crate::actors::character::Character;
use crate::actors::helicopter::{self, Flight};
use crate::player::Player;
use crate::scene::Scene;
use crate::scene::settings::Tuned;

/// A setting that a slider suits.
#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    /// Whose.
    pub subject: Tuned,
    /// The property's name.
    pub name: &'static str,
    /// As it is now.
    pub value: f32,
    /// What is useful.
    pub range: [f32; 2],
    /// Empty for a share or a factor.
    pub unit: &'static str,
}

/// Those of a player, of their helicopter, and of their live camera.
pub(super) fn of(player: &mut Player, scene: &Scene) -> Vec<Dial> {
    let mut dials = Vec::new();
    let mut add = |subject: Tuned, rows: &[(&'static str, f32, [f32; 2], &'static str)]| {
        dials.extend(rows.iter().map(|&(name, value, range, unit)| Dial {
            subject: subject.clone(),
            name,
            value,
            range,
            unit,
        }));
    };
    if let Some(it) = player.body().and_then(|id| scene.get::<Character>(id)) {
        let rows = [
            ("speed", it.speed_m_per_s, [0.5, 15.0], "m/s"),
            ("sprint", it.sprint_factor, [1.0, 3.0], ""),
            ("crouch", it.crouch_factor, [0.1, 1.0], ""),
            ("jump", it.settings.mover.jump_height_m, [0.0, 5.0], "m"),
            ("gravity", it.settings.mover.gravity_m_per_s2, [2.0, 60.0], "m/s²"),
            ("step", it.settings.mover.step_m, [0.0, 1.0], "m"),
            ("slope", it.settings.mover.slope_degrees, [10.0, 80.0], "°"),
            ("half_turn", it.half_turn_s, [0.0, 1.0], "s"),
            ("cover_speed", it.settings.cover.speed_m_per_s, [0.5, 6.0], "m/s"),
            ("cover_reach", it.settings.cover.reach_m, [0.5, 6.0], "m"),
        ];
        add(Tuned::Player, &rows);
    }
    if let Some(it) = helicopter::all_for_players(scene).first().and_then(|&id| Some(scene.get::<Flight>(id)?.settings))
    {
        let rows = [
            ("speed", it.speed_m_per_s, [2.0, 80.0], "m/s"),
            ("climb", it.climb_m_per_s, [1.0, 30.0], "m/s"),
            ("acceleration", it.acceleration_m_per_s2, [1.0, 60.0], "m/s²"),
            ("turn", it.turn_degrees_per_s, [10.0, 360.0], "°/s"),
            ("tilt", it.tilt_degrees, [0.0, 60.0], "°"),
            ("assist_hover", it.assists.hover, [0.0, 1.0], ""),
            ("assist_brake", it.assists.brake, [0.0, 1.0], ""),
            ("assist_level", it.assists.level, [0.0, 1.0], ""),
            ("assist_cushion", it.assists.cushion, [0.0, 1.0], ""),
        ];
        add(Tuned::Helicopter, &rows);
    }
    let (id, live) = (player.cameras.live_id().to_owned(), player.cameras.director.take().camera);
    if let Some(it) = player.cameras.director.camera_mut(live).map(|camera| camera.settings) {
        let rows = [
            ("fov", it.fov_degrees, [20.0, 120.0], "°"),
            ("distance", it.distance_m, [0.5, 20.0], "m"),
            ("shoulder", it.shoulder_m, [-2.0, 2.0], "m"),
            ("screen_x", it.screen[0], [-0.7, 0.7], ""),
            ("screen_y", it.screen[1], [-0.7, 0.7], ""),
            ("lag", it.lag_s, [0.0, 2.0], "s"),
            ("height_lag", it.height_lag_s, [0.0, 2.0], "s"),
            ("aim_lag", it.aim_lag_s, [0.0, 2.0], "s"),
            ("look_ahead", it.look_ahead_s, [0.0, 2.0], "s"),
            ("blend", it.blend_s, [0.0, 5.0], "s"),
        ];
        add(Tuned::Camera(id), &rows);
    }
    dials
}
