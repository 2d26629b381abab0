//! Films two who talk: both from the side, and then over each one's shoulder.
//!
//! All three shots are on one side of the line between them, so each keeps their side of the screen. That is the side with more
//! room. A shot that a wall spoils gives way to one that it does not.

use super::{Cameras, cutscenes};
use crate::actors::character::Character;
use crate::actors::middle;
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_camera::{Camera, Fixed, Shot};
use aeolus_core::{Filter, Flags, Geometry};
use aeolus_level::Rig;
use glam::Vec3;

const BLEND_S: f32 = 0.7;
const FOV_DEGREES: f32 = 38.0;
const ROOM_M: f32 = 0.3;
/// Of a character's height.
const EYE_SHARE: f32 = 0.9;
/// A shot is good enough with this share of its distance.
const ENOUGH_ROOM: f32 = 0.6;
/// The picture looks this far under the eyes, which keeps them clear of the words.
const HEADROOM_M: f32 = 0.32;
/// A thing that talks may be solid, so it counts as seen from this near.
const SEEN_WITHIN_M: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setup {
    Both,
    OnPartner,
    OnPlayer,
}

#[derive(Clone, Copy)]
struct Head {
    eyes: Vec3,
    scale: f32,
    is_character: bool,
}

pub struct Pair([Head; 2]);

#[derive(Clone, Copy)]
pub struct Staging {
    /// 1 is to the right of the line from the player to their partner, and -1 to its left.
    side: f32,
    setup: Setup,
}

impl Pair {
    /// With no partner, the player looks ahead.
    pub fn of(scene: &Scene, player: ObjectId, partner: Option<ObjectId>) -> Option<Self> {
        let head = |id: ObjectId| match scene.get::<Character>(id) {
            Some(it) => {
                let eyes = it.mover.position() + Vec3::Y * it.height_m() * EYE_SHARE;
                Some(Head { eyes, scale: it.settings.mover.height_m / Rig::HERO_HEIGHT_M, is_character: true })
            }
            None => Some(Head { eyes: middle(scene, id)?, scale: 1.0, is_character: false }),
        };
        let own = head(player)?;
        let ahead = Head { eyes: own.eyes + scene.forward(player) * 2.5, is_character: false, ..own };
        let other = partner.filter(|&id| scene.exists(id)).and_then(head);
        Some(Self([own, other.filter(|it| (it.eyes - own.eyes).with_y(0.0).length() > 0.05).unwrap_or(ahead)]))
    }

    fn right(&self) -> Vec3 {
        (self.0[1].eyes - self.0[0].eyes).cross(Vec3::Y).normalize_or(Vec3::X)
    }

    /// With how good it is, from 0 to 1.
    fn shot(&self, Staging { side, setup }: Staging, physics: &Physics) -> (Shot, f32) {
        let ([own, other], aside) = (self.0, self.right() * side);
        let over = |near: Head, far: Head| {
            let back =
                (near.eyes - far.eyes).normalize_or_zero().clamp(Vec3::new(-1.0, -0.3, -1.0), Vec3::new(1.0, 0.4, 1.0));
            (near.eyes, (back * 1.35 + aside * 0.8 + Vec3::Y * 0.1) * near.scale, far.eyes.lerp(near.eyes, 0.25))
        };
        let (anchor, offset, focus) = match setup {
            Setup::OnPartner => over(own, other),
            Setup::OnPlayer => over(other, own),
            Setup::Both => {
                let (between, apart) = (own.eyes.midpoint(other.eyes), other.eyes - own.eyes);
                let distance_m = 2.2 * own.scale.max(other.scale) + 0.7 * apart.length() + apart.y.abs();
                (between, aside * distance_m - apart.with_y(0.0) * 0.2, between)
            }
        };
        let (geometry, filter) = (physics.geometry(), Filter::new(Flags::BLOCKS_CAMERA));
        let (way, length_m) = offset.normalize_and_length();
        let free_m = geometry
            .cast_sphere(anchor, ROOM_M * own.scale.min(1.0), way, length_m, filter)
            .map_or(length_m, |it| it.distance_m);
        let (position, room) = (anchor + way * free_m, free_m / length_m);
        let is_seen = |head: &Head| {
            let (way, distance_m) = (head.eyes - position).normalize_and_length();
            let reach_m = distance_m - if head.is_character { 0.0 } else { SEEN_WITHIN_M };
            reach_m <= 0.0 || geometry.cast_ray(position, way, reach_m, filter).is_none()
        };
        let forward = (focus - Vec3::Y * HEADROOM_M * own.scale * room - position).normalize_or(Vec3::Z);
        let shot = Shot::new(position, forward, Vec3::Y, FOV_DEGREES / room.max(0.5));
        (shot, if self.0.iter().all(is_seen) { room } else { 0.1 * room })
    }

    /// The staging that comes nearest to `wanted`, on the same side as the one `before`.
    pub fn stage(&self, wanted: Setup, before: Option<Staging>, eye: Vec3, physics: &Physics) -> Staging {
        let setups = [Setup::Both, Setup::OnPartner, Setup::OnPlayer];
        let setups = &setups[..if self.0[1].is_character { 3 } else { 2 }];
        let worth = |side, setup| self.shot(Staging { side, setup }, physics).1;
        let side = before.map(|it| it.side).unwrap_or_else(|| {
            let near = (eye - self.0[0].eyes).dot(self.right()).signum();
            let room = |side| setups.iter().map(|&setup| worth(side, setup)).sum::<f32>();
            if room(-near) > room(near) + 0.1 { -near } else { near }
        });
        let best =
            || setups.iter().copied().max_by(|&a, &b| worth(side, a).total_cmp(&worth(side, b))).unwrap_or(wanted);
        Staging {
            side,
            setup: if setups.contains(&wanted) && worth(side, wanted) >= ENOUGH_ROOM { wanted } else { best() },
        }
    }
}

/// Takes this tick's shot, with a cut if it is another than `before`. Any other cutscene comes first.
pub fn film(cameras: &mut Cameras, pair: &Pair, (staging, before): (Staging, Option<Staging>), physics: &Physics) {
    let shot = pair.shot(staging, physics).0;
    let id = *cameras.stage.get_or_insert_with(|| cameras.director.add(Camera::new(Fixed::at(shot.position))));
    cameras.put(id, shot, BLEND_S);
    if !cameras.director.is_in_cutscene() {
        cutscenes::stage(cameras, id);
    } else if cutscenes::is_staged(cameras) && before.is_some_and(|it| it.setup != staging.setup) {
        cameras.director.cut();
    }
}
