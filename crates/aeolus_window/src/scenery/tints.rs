//! Recolours objects, flashes those that are hit, and fades whom the camera cannot see past.
//!
//! Each tint of a material is one copy, which all that look alike share.

use super::ObjectEntities;
use crate::playing::Playing;
use crate::tools::EditorState;
use aeolus_level::Kind;
use aeolus_sim::Blueprint;
use bevy::camera::visibility::VisibilityRange;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use std::sync::Arc;

const OTHERS_COLOR: [u8; 3] = [176, 40, 56];
const MISSING_COLOR: [u8; 3] = [255, 0, 220];
const FLASH_STEPS: f32 = 4.0;
const FLASH_GLOW: LinearRgba = LinearRgba::rgb(0.9, 0.75, 0.6);
/// As many as Bevy's dither has.
const FADE_STEPS: f32 = 16.0;
/// Past this many copies, those that nothing wears are dropped.
const SPARE_COPIES: usize = 512;

/// How the meshes under an entity differ from their own materials.
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tint {
    color: Option<[u8; 3]>,
    /// In place of everything about its materials.
    flat: Option<[u8; 3]>,
    flash_steps: u8,
    fade_steps: u8,
}

/// On a mesh.
#[derive(Component)]
pub struct Paint {
    pub own: Handle<StandardMaterial>,
    pub takes_color: bool,
}

impl Tint {
    /// Stand-ins would otherwise all look like the player.
    pub fn usual_for(blueprint: &Blueprint) -> Self {
        let is_stand_in = matches!(blueprint.kind, Kind::Character | Kind::Helicopter) && !blueprint.has_meshes();
        let color = if blueprint.is_placeholder { MISSING_COLOR } else { OTHERS_COLOR };
        let is_usual = blueprint.is(blueprint.kind, "Player") && !blueprint.is_placeholder;
        Self { color: (is_stand_in && !is_usual).then_some(color), ..default() }
    }

    pub fn recolor(&mut self, color: Option<glam::Vec3>) {
        self.color = color.map(|color| color.to_array().map(|part| (part * 255.0).round() as u8)).or(self.color);
    }

    fn applied_to(self, mut material: StandardMaterial) -> StandardMaterial {
        if let Some([red, green, blue]) = self.flat {
            let base_color = Color::srgb_u8(red, green, blue);
            return StandardMaterial {
                base_color,
                perceptual_roughness: 0.9,
                double_sided: true,
                cull_mode: None,
                ..default()
            };
        }
        let alpha = material.base_color.alpha();
        let color = self.color.map_or(material.base_color, |[red, green, blue]| Color::srgb_u8(red, green, blue));
        material.base_color = color.with_alpha(alpha);
        if self.flash_steps > 0 {
            material.emissive = FLASH_GLOW * (f32::from(self.flash_steps) / FLASH_STEPS);
            material.emissive_texture = None;
        }
        material
    }

    /// Blending would show a face through the back of its head, so a fade is Bevy's dither by distance, over
    /// a margin so long that the real distance makes no difference.
    fn dither(self) -> Option<VisibilityRange> {
        const MARGIN_M: f32 = 1e4;
        let faded_m = MARGIN_M * f32::from(self.fade_steps) / FADE_STEPS;
        let (start_margin, end_margin) = (faded_m - MARGIN_M..faded_m, MARGIN_M..MARGIN_M);
        (self.fade_steps > 0).then_some(VisibilityRange { start_margin, end_margin, use_aabb: false })
    }
}

/// `affected` are those that flashed or faded in the frame before.
pub fn follow(
    game: NonSend<Playing>,
    shown: Res<ObjectEntities>,
    mut tints: Query<&mut Tint>,
    mut affected: Local<Vec<Entity>>,
) {
    let mut steps: HashMap<Entity, [f32; 2]> = affected.drain(..).map(|entity| (entity, [0.0; 2])).collect();
    for (entity, flash) in game.show.flashes().filter_map(|(id, flash)| Some((shown.entity(id)?, flash))) {
        steps.entry(entity).or_default()[0] = (flash * FLASH_STEPS).ceil();
    }
    for camera in game.views.iter().map(|view| &view.frame.camera) {
        if let Some(subject) = camera.subject.and_then(|id| shown.entity(id)) {
            steps.entry(subject).or_default()[1] = ((1.0 - camera.take.subject_opacity) * FADE_STEPS).round();
        }
    }
    for (id, figure, _) in game.show.mounted() {
        let of_figure = shown.entity(figure).and_then(|figure| steps.get(&figure).copied());
        steps.extend(shown.entity(id).zip(of_figure));
    }
    for (entity, [flash, fade]) in steps {
        let Ok(mut tint) = tints.get_mut(entity) else { continue };
        tint.set_if_neq(Tint { flash_steps: flash as u8, fade_steps: fade as u8, ..*tint });
        affected.extend((flash + fade > 0.0).then_some(entity));
    }
}

pub fn follow_editor(
    editor: Res<EditorState>,
    shown: Res<ObjectEntities>,
    mut tints: Query<&mut Tint>,
    mut were_flat: Local<bool>,
) {
    if std::mem::replace(&mut *were_flat, !editor.body_colors.is_empty()) || *were_flat {
        for (id, &entity) in &shown.entities {
            let flat = editor.body_colors.get(id).copied();
            _ = tints.get_mut(entity).map(|mut tint| tint.set_if_neq(Tint { flat, ..*tint }));
        }
    }
}

type Copies = HashMap<(AssetId<StandardMaterial>, Tint), Handle<StandardMaterial>>;

pub fn paint(
    objects: Query<(Entity, &Tint), Changed<Tint>>,
    tree: Query<&Children>,
    mut meshes: Query<(&Paint, &mut MeshMaterial3d<StandardMaterial>)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut copies: Local<Copies>,
    mut commands: Commands,
) {
    if copies.len() > SPARE_COPIES {
        copies.retain(|_, copy| matches!(copy, Handle::Strong(shared) if Arc::strong_count(shared) > 1));
    }
    for (entity, &tint) in &objects {
        for part in tree.iter_descendants(entity) {
            let Ok((paint, mut worn)) = meshes.get_mut(part) else { continue };
            match tint.dither() {
                Some(range) => commands.entity(part).try_insert(range),
                None => commands.entity(part).try_remove::<VisibilityRange>(),
            };
            // A dithered mesh wears a copy, since Bevy picks a pipeline anew only when the material changes.
            let tint =
                Tint { color: tint.color.filter(|_| paint.takes_color), fade_steps: tint.fade_steps.min(1), ..tint };
            let copy = || {
                let own = materials.get(&paint.own).cloned().unwrap_or_default();
                materials.add(tint.applied_to(own))
            };
            let wanted =
                if tint == default() { &paint.own } else { copies.entry((paint.own.id(), tint)).or_insert_with(copy) };
            worn.set_if_neq(MeshMaterial3d(wanted.clone()));
        }
    }
}
