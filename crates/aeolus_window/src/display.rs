//! Follows the player's settings for the window and for how well to draw.

use crate::Quality;
use crate::devices::PlayerSettings;
use crate::platform::{Canvas, chosen_quality, window_mode};
use crate::view::ViewCamera;
use aeolus_level::Preferences;
use bevy::anti_alias::{fxaa::Fxaa, smaa::Smaa};
use bevy::core_pipeline::prepass::{DepthPrepass, NormalPrepass};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
use bevy::pbr::ScreenSpaceAmbientOcclusion;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;

/// Only a setting that changes takes effect here, so that a flag holds until then.
pub fn follow_settings(
    (settings, canvas): (Res<PlayerSettings>, Res<Canvas>),
    mut windows: Query<&mut Window>,
    mut current: ResMut<Quality>,
    mut known: Local<Option<Preferences>>,
) {
    let new = &settings.preferences;
    let Some(old) = known.replace(new.clone()) else { return };
    if old.high_quality != new.high_quality {
        current.set_if_neq(chosen_quality(new).unwrap_or(canvas.usual_quality));
    }
    let has_changed = (old.full_screen, old.resolution) != (new.full_screen, new.resolution);
    for mut window in windows.iter_mut().filter(|_| has_changed) {
        window.mode = window_mode(new.full_screen);
        if !new.full_screen {
            window.resolution.set(new.resolution[0] as f32, new.resolution[1] as f32);
        }
    }
}

pub fn apply_quality(
    quality: Res<Quality>,
    cameras: Query<Entity, With<ViewCamera>>,
    suns: Query<(Entity, Ref<DirectionalLight>)>,
    mut commands: Commands,
) {
    let is_high = *quality == Quality::High;
    if quality.is_changed() {
        for camera in &cameras {
            let mut camera = commands.entity(camera);
            if is_high {
                let bloom = Bloom { intensity: 0.06, ..Bloom::NATURAL };
                camera.remove::<Fxaa>().insert((Smaa::default(), ScreenSpaceAmbientOcclusion::default(), bloom));
            } else {
                camera
                    .remove::<(Smaa, ScreenSpaceAmbientOcclusion, DepthPrepass, NormalPrepass, Bloom)>()
                    .insert(Fxaa::default());
            }
        }
        commands.insert_resource(DirectionalLightShadowMap { size: if is_high { 2048 } else { 1024 } });
    }
    let (num_cascades, maximum_distance) = if is_high { (4, 200.0) } else { (2, 70.0) };
    for (sun, _) in suns.iter().filter(|(_, light)| light.is_added() || quality.is_changed()) {
        let cascades =
            CascadeShadowConfigBuilder { num_cascades, maximum_distance, first_cascade_far_bound: 12.0, ..default() };
        commands.entity(sun).insert(cascades.build());
    }
}
