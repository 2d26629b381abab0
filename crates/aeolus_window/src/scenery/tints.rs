//! Recolours objects, flashes those that are hit, and thins what is in a camera's way.
//!
//! Each tint of a material is one copy, which all that look alike share.

use super::{ObjectEntities, is_in_use};
use crate::playing::Playing;
use crate::shading::{Surface, SurroundingsBuffer, Tag};
use crate::tools::EditorState;
use aeolus_level::Kind;
use aeolus_show::Obstacle;
use aeolus_sim::{Blueprint, ObjectId};
use bevy::mesh::MeshTag;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

const OTHERS_COLOR: [u8; 3] = [176, 40, 56];
const MISSING_COLOR: [u8; 3] = [255, 0, 220];
/// Past this many copies, those that nothing wears are dropped.
const SPARE_COPIES: usize = 512;

/// How the meshes under an entity differ from their own materials.
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tint {
    color: Option<[u8; 3]>,
    /// In place of everything about its materials.
    flat: Option<[u8; 3]>,
}

/// What a mesh wears.
#[derive(Component)]
pub struct Coat {
    own: Handle<Surface>,
    takes_color: bool,
    is_figure: bool,
    tint: Tint,
    /// A shader that may leave pixels out is slower, so it is worn only while it is needed.
    has_holes: bool,
}

impl Coat {
    pub fn new(own: Handle<Surface>, takes_color: bool, is_figure: bool) -> Self {
        Self { own, takes_color, is_figure, tint: default(), has_holes: false }
    }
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

    fn applied_to(self, mut surface: Surface, surroundings: &SurroundingsBuffer) -> Surface {
        let color = |[red, green, blue]: [u8; 3]| Color::srgb_u8(red, green, blue);
        if let Some(tint) = self.color {
            surface.paint.color = color(tint).to_linear().to_vec3().extend(surface.paint.color.w);
        }
        self.flat.map_or(surface, |flat| Surface::matt(color(flat), surroundings))
    }
}

/// What happens to all the meshes of an object just now.
fn tags_of_objects(game: &Playing) -> HashMap<ObjectId, Tag> {
    let mut tags: HashMap<ObjectId, Tag> = HashMap::new();
    game.show.flashes().for_each(|(id, flash)| tags.entry(id).or_default().flash = flash);
    for camera in game.views.iter().map(|view| &view.frame.camera).filter(|it| it.take.subject_opacity < 1.0) {
        camera.subject.inspect(|&id| tags.entry(id).or_default().fade = 1.0 - camera.take.subject_opacity);
    }
    for (Obstacle { object, .. }, opening, share) in game.show.obstacles().filter(|(it, ..)| it.section.is_none()) {
        tags.entry(object).or_default().open(opening, share);
    }
    for (id, figure, _) in game.show.mounted() {
        tags.extend(tags.get(&figure).map(|&tag| (id, tag)));
    }
    tags
}

/// `tagged` are the meshes that had a tag in the frame before.
pub fn follow(
    game: NonSend<Playing>,
    shown: Res<ObjectEntities>,
    tree: Query<&Children>,
    mut meshes: Query<(&mut Coat, &mut MeshTag)>,
    mut tagged: Local<Vec<Entity>>,
) {
    let mut tags: HashMap<Entity, Tag> = HashMap::new();
    for (entity, tag) in tags_of_objects(&game).into_iter().filter_map(|(id, tag)| Some((shown.entity(id)?, tag))) {
        tags.extend(tree.iter_descendants(entity).map(|mesh| (mesh, tag)));
    }
    for (Obstacle { object, section, .. }, opening, share) in game.show.obstacles() {
        let mesh = section.and_then(|[part, section]| shown.insides.get(&object)?.meshes.get(part)?.get(section));
        mesh.inspect(|&&mesh| tags.entry(mesh).or_default().open(opening, share));
    }
    let before = std::mem::replace(&mut *tagged, tags.keys().copied().collect());
    for mesh in before.into_iter().chain(tagged.iter().copied()) {
        let Ok((coat, mut packed)) = meshes.get_mut(mesh) else { continue };
        let tag = tags.get(&mesh).copied().unwrap_or_default().of_figure(coat.is_figure);
        packed.set_if_neq(tag.packed());
        coat.map_unchanged(|coat| &mut coat.has_holes).set_if_neq(tag.has_holes());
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

pub fn hand_down(objects: Query<(Entity, &Tint), Changed<Tint>>, tree: Query<&Children>, mut coats: Query<&mut Coat>) {
    for (entity, &tint) in &objects {
        let mut coats = coats.iter_many_mut(tree.iter_descendants(entity));
        while let Some(mut coat) = coats.fetch_next() {
            coat.tint = Tint { color: tint.color.filter(|_| coat.takes_color), ..tint };
        }
    }
}

type Copies = HashMap<(AssetId<Surface>, Tint, bool), Handle<Surface>>;

pub fn dress(
    mut meshes: Query<(&Coat, &mut MeshMaterial3d<Surface>), Changed<Coat>>,
    (mut surfaces, surroundings): (ResMut<Assets<Surface>>, Res<SurroundingsBuffer>),
    mut copies: Local<Copies>,
) {
    if copies.len() > SPARE_COPIES {
        copies.retain(|_, copy| is_in_use(copy));
    }
    for (coat, mut worn) in &mut meshes {
        let copy = || {
            let own = surfaces.get(&coat.own).cloned().expect("the coat holds it");
            let mut copy = coat.tint.applied_to(own, &surroundings);
            copy.key.has_holes |= coat.has_holes;
            surfaces.add(copy)
        };
        let is_own = coat.tint == default() && !coat.has_holes;
        let wanted = if is_own {
            &coat.own
        } else {
            copies.entry((coat.own.id(), coat.tint, coat.has_holes)).or_insert_with(copy)
        };
        worn.set_if_neq(MeshMaterial3d(wanted.clone()));
    }
}
