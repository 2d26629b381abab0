//! The camera, and the player's settings for the window and for how well to draw.

use crate::devices::PlayerSettings;
use crate::platform::{Canvas, chosen_quality, window_mode};
use crate::playing::Playing;
use crate::view::ViewCamera;
use crate::{Quality, sky};
use aeolus_level::Level;
use aeolus_level::Preferences;
use bevy::anti_alias::{fxaa::Fxaa, smaa::Smaa};
use bevy::camera::Hdr;
use bevy::core_pipeline::prepass::{DepthPrepass, NormalPrepass};
use bevy::light::cluster::GlobalClusterSettings;
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, PointLightShadowMap};
use bevy::pbr::ScreenSpaceAmbientOcclusion;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use std::sync::Weak;

pub fn view_camera(canvas: &Canvas) -> impl Bundle {
    // The corners of the near plane must stay inside the room that the camera keeps round itself.
    let lens = PerspectiveProjection {
        near: 0.05,
        near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -0.05),
        far: 2.0 * sky::RADIUS_M,
        ..default()
    };
    // Before the one that puts several views together.
    let camera = Camera { order: -1, ..default() };
    (ViewCamera, camera, Camera3d::default(), canvas.target.clone(), Projection::Perspective(lens), Msaa::Off, Hdr)
}

/// The first player's.
pub fn spawn_camera(mut commands: Commands, canvas: Res<Canvas>, mut clusters: ResMut<GlobalClusterSettings>) {
    commands.spawn((view_camera(&canvas), IsDefaultUiCamera));
    commands.insert_resource(GlobalAmbientLight::NONE);
    // Lamps are few, and the graphics card's lists of them are wrong for some frames whenever they have to grow.
    clusters.gpu_clustering = None;
}

/// Only a setting that changes takes effect here, so that a flag holds until then.
pub fn follow_settings(
    (settings, canvas): (Res<PlayerSettings>, Res<Canvas>),
    mut windows: Query<&mut Window>,
    mut current: ResMut<Quality>,
    mut known: Local<Option<Preferences>>,
) {
    let new = settings.first();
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
    (mut game, quality): (NonSendMut<Playing>, Res<Quality>),
    cameras: Query<(Entity, Ref<ViewCamera>)>,
    suns: Query<(Entity, Ref<DirectionalLight>)>,
    mut commands: Commands,
    mut known: Local<Weak<Level>>,
) {
    let is_high = *quality == Quality::High;
    let is_new_level = game.has_new_level(&mut known);
    for (camera, _) in cameras.iter().filter(|(_, it)| it.is_added() || quality.is_changed() || is_new_level) {
        let mut camera = commands.entity(camera);
        if is_high {
            let bloom = Bloom { intensity: 0.06, ..Bloom::NATURAL };
            camera.remove::<Fxaa>().insert((Smaa::default(), ScreenSpaceAmbientOcclusion::default(), bloom));
        } else {
            camera
                .remove::<(Smaa, ScreenSpaceAmbientOcclusion, DepthPrepass, NormalPrepass, Bloom)>()
                .insert(Fxaa::default());
        }
        // Water is shaded by how deep it is.
        camera.insert_if(DepthPrepass, || game.level().materials.iter().any(|it| it.is_water));
    }
    if quality.is_changed() {
        commands.insert_resource(DirectionalLightShadowMap { size: if is_high { 2048 } else { 1024 } });
        commands.insert_resource(PointLightShadowMap { size: if is_high { 768 } else { 384 } });
        game.show.set_lamp_budget(quality.lamp_budget());
    }
    let (num_cascades, maximum_distance) = if is_high { (4, 200.0) } else { (2, 70.0) };
    for (sun, _) in suns.iter().filter(|(_, light)| light.is_added() || quality.is_changed()) {
        let cascades =
            CascadeShadowConfigBuilder { num_cascades, maximum_distance, first_cascade_far_bound: 12.0, ..default() };
        commands.entity(sun).insert(cascades.build());
    }
}
