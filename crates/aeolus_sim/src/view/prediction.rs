//! A player's own character and camera, stepped ahead of the game on inputs that it has yet to get.
//!
//! They are stepped by the game's own systems, in a scene of their own that holds copies of them and of a few near them. The
//! real world is only read, so a prediction cannot change play. All else stands still meanwhile, and nothing is fired or struck.

use super::frame::Frame;
use super::{View, snapshot};
use crate::actors::character::Character;
use crate::actors::drive::Drive;
use crate::actors::{Dead, Middle, Possessed, character_step, middle};
use crate::base::input::{Buttons, Input};
use crate::base::{ObjectId, TICK_S};
use crate::combat::arsenal::Arsenal;
use crate::combat::health::Health;
use crate::combat::melee::{Fighter, acts};
use crate::player::{Player, aim, controls, fighting};
use crate::scene::transforms::Placement;
use crate::scene::{Identity, Scene};
use crate::world::World;
use aeolus_camera::Take;
use aeolus_core::{Filter, Flags, Geometry};
use glam::{Vec2, Vec3};

/// So many of those who have health are there to bump into, lock on to and lunge at.
const MOST_NEIGHBOURS: usize = 12;
/// What a camera that is eased keeps clear round itself.
const CAMERA_ROOM_M: f32 = 0.2;

/// Where a player's inputs will take them.
pub struct Prediction {
    scene: Scene,
    player: Player,
    body: ObjectId,
    /// Where their feet are after each input.
    pub path: Vec<Vec3>,
    /// How far their ground went in the game's last tick.
    pub carried_m: Vec3,
}

fn copy_object(from: &Scene, to: &mut Scene, id: ObjectId) {
    macro_rules! copy_components {
        ($($kind:ty),+) => { $(from.get::<$kind>(id).inspect(|it| to.insert(id, <$kind>::clone(it)));)+ };
    }
    to.entities.spawn_at(id.entity, (id, Placement::at(from.pose(id))));
    copy_components!(Identity, Character, Health, Middle, Possessed);
}

fn scene_round(real: &Scene, body: ObjectId) -> Scene {
    let mut scene = Scene::new(real.prepared.clone());
    scene.tick = real.tick;
    let own = real.pose(body).position;
    let mut near = real.all::<Health>();
    near.retain(|&id| id != body && !real.has::<Dead>(id));
    near.sort_by_cached_key(|&id| middle(real, id).map_or(u32::MAX, |it| it.distance(own).to_bits()));
    near.into_iter().take(MOST_NEIGHBOURS).chain([body]).for_each(|id| copy_object(real, &mut scene, id));
    real.get::<Arsenal>(body).inspect(|it| scene.insert(body, Arsenal::clone(it)));
    real.get::<Fighter>(body).inspect(|it| scene.insert(body, Fighter::clone(it)));
    real.get::<Drive>(body).inspect(|it| scene.insert(body, **it));
    scene
}

impl View<'_> {
    /// `None` for one who is not on foot, alive and followed by a camera that can be copied, or for no inputs.
    pub fn predict(&self, inputs: &[Input]) -> Option<Prediction> {
        let World { scene: real, physics, players, .. } = &*self.world.borrow();
        let own = &players[self.index];
        let is_free = !own.is_in_cutscene() && own.cameras.subject == own.body() && !inputs.is_empty();
        let body = own.living_body(real).filter(|&id| is_free && real.has::<Character>(id))?;
        let (mut scene, mut player) = (scene_round(real, body), own.try_copy()?);
        let mover = &mut scene.get_mut::<Character>(body)?.mover;
        let carried_m = mover.carried() * TICK_S;
        mover.halt_carrier();
        let step = |input: &Input| {
            scene.tick += 1;
            player.input = input.quantised();
            // The figure goes by the weapon that the game says it holds.
            player.input.pressed -= Buttons::NEXT_WEAPON | Buttons::PREVIOUS_WEAPON;
            controls::steer_ahead(&mut player, &mut scene, physics, body);
            acts::step_all(&mut scene, physics);
            character_step::step_alone(&mut scene, physics, body);
            fighting::keep_lock(&mut player, &mut scene, physics);
            player.cameras.update_ahead(&scene, physics, body);
            aim::refresh(&mut player, &scene, physics);
            scene.pose(body).position
        };
        let path = inputs.iter().map(step).collect();
        Some(Prediction { scene, player, body, path, carried_m })
    }

    /// As [`frame`](Self::frame), with the player and their camera as predicted and then moved by `offset`. The `fractions` are of
    /// the game's last tick, and of the prediction's.
    pub fn predicted_frame(
        &self,
        (prediction, offset): (&Prediction, Vec3),
        previous: Option<&Take>,
        fractions: [f32; 2],
        late_mouse: Vec2,
    ) -> Frame {
        let mut frame = self.frame(None, fractions[0], Vec2::ZERO);
        let World { scene: real, physics, .. } = &*self.world.borrow();
        let (Prediction { scene, player, body, .. }, fraction) = (prediction, fractions[1].clamp(0.0, 1.0));
        let Some(confirmed) = frame.object(*body).filter(|_| frame.player.id == *body).map(|it| it.pose) else {
            return frame;
        };
        // Their deck is drawn between two ticks, and they were stepped on it as the last left it.
        let behind = prediction.carried_m * (fractions[0] - 1.0);
        let mut own = snapshot::object(scene, *body, fraction);
        own.pose.position += offset + behind;
        let family = real.family(*body);
        for object in frame.objects.iter_mut().filter(|it| family.contains(&it.id)) {
            object.pose = own.pose.then(object.pose.relative_to(confirmed));
            if object.id == *body {
                *object = own;
            }
        }
        frame.player = snapshot::player(player, scene, physics, fraction);
        frame.player.position += offset + behind;
        frame.reticle = aim::reticle(player, scene, physics, fraction);

        let (geometry, look_radians) = (physics.geometry(), late_mouse * player.controls.mouse_scale);
        let is_shifted = offset + behind != Vec3::ZERO;
        let mut take =
            player.cameras.director.frame(&geometry, fraction, look_radians, previous.filter(|_| !is_shifted));
        let (way, length_m) = offset.normalize_and_length();
        let wall = || {
            geometry.cast_sphere(take.shot.position, CAMERA_ROOM_M, way, length_m, Filter::new(Flags::BLOCKS_CAMERA))
        };
        let free_m = if length_m > 0.0 { wall().map_or(length_m, |hit| hit.distance_m) } else { 0.0 };
        take.shot.position += way * free_m + behind;
        frame.camera.take = take;
        frame
    }
}
