//! Draws tracers, beams, and the shots in flight.

use crate::convert::{self, vec3};
use crate::playing::Playing;
use crate::scenery::MeshSpawner;
use aeolus_level::WeaponKind;
use aeolus_sim::{ShotFrame, TICK_S};
use bevy::light::NotShadowCaster;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

const MOST_GLOWS: usize = 3000;
const MOST_MODELS: usize = 200;
const TRACER_S: f32 = 0.09;
/// Nothing is drawn thinner than this for each metre from the eye, or it would vanish.
const LEAST_WIDTH_SHARE: f32 = 0.003;
/// A shot starts on its owner's axis. With no weapon to be seen, it is drawn from this far along.
const BARREL_M: f32 = 0.7;

/// A stretched ball, of which there is a pool.
#[derive(Component)]
pub struct Glow;

#[derive(Default)]
pub struct StreakAssets {
    ball: Option<Handle<Mesh>>,
    paints: HashMap<[u32; 3], Handle<StandardMaterial>>,
}

fn along(from: Vec3, to: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::Z, (to - from).normalize_or(Vec3::Z))
}

fn streak(from: Vec3, to: Vec3, width_m: f32) -> Transform {
    Transform {
        translation: from.midpoint(to),
        rotation: along(from, to),
        scale: Vec3::new(width_m, width_m, from.distance(to)),
    }
}

fn add_streaks(shot: &ShotFrame, game: &Playing, mut add: impl FnMut(Transform)) {
    let (from, to, weapon) = (vec3(shot.from), vec3(shot.to), &shot.weapon);
    let wide = |place: Vec3, width_m: f32| {
        let eye = vec3(game.nearest_eye(place.to_array().into()));
        width_m.max(place.distance(eye) * LEAST_WIDTH_SHARE * (width_m / 0.05).sqrt())
    };
    let Some(ended_s) = shot.ended_s else {
        if weapon.look.shot_model.is_none() && weapon.kind != WeaponKind::Flare {
            add(streak(to + (from - to).clamp_length_max(1.2) * 2.0, to, wide(to, 0.16)));
        }
        return;
    };
    let muzzle = shot.shooter.and_then(|shooter| game.show.muzzle(shooter));
    let start = muzzle.map_or(from.move_towards(to, BARREL_M), vec3);
    if from != to && weapon.kind == WeaponKind::Laser && ended_s <= TICK_S * 1.001 {
        // In overlapping pieces, since one long ball would be a needle at the muzzle.
        let ends = [0.0, 0.01, 0.04, 0.12, 0.35, 0.7, 1.0, 1.0].map(|share| start.lerp(to, share));
        ends.windows(3).for_each(|ends| add(streak(ends[0], ends[2], wide(ends[1], 0.05))));
    } else if from != to && weapon.kind == WeaponKind::Gun && ended_s < TRACER_S {
        let [tail, head] = [ended_s / TRACER_S, ended_s / TRACER_S + 0.4].map(|it| start.lerp(to, (it * it).min(1.0)));
        add(streak(tail, head, wide(tail.midpoint(head), 0.04)));
    }
}

pub fn draw_streaks(
    game: NonSend<Playing>,
    mut pool: Query<(&mut Transform, &mut MeshMaterial3d<StandardMaterial>, &mut Visibility), With<Glow>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut assets: Local<StreakAssets>,
    mut commands: Commands,
) {
    let mut glows = Vec::new();
    game.frame().shots.iter().for_each(|shot| add_streaks(shot, &game, |place| glows.push((place, shot.weapon.color))));
    let mesh = assets.ball.get_or_insert_with(|| meshes.add(Sphere::new(0.5).mesh().uv(10, 6))).clone();
    let mut free = pool.iter_mut();
    for (place, color) in glows.into_iter().filter(|(place, _)| place.scale.min_element() > 1e-3).take(MOST_GLOWS) {
        let paint = assets.paints.entry(color.to_array().map(f32::to_bits)).or_insert_with(|| {
            materials.add(StandardMaterial { base_color: convert::color(color * 2.0), unlit: true, ..default() })
        });
        let paint = MeshMaterial3d(paint.clone());
        match free.next() {
            Some((mut transform, mut material, mut visibility)) => {
                *transform = place;
                material.set_if_neq(paint);
                visibility.set_if_neq(Visibility::Inherited);
            }
            None => _ = commands.spawn((Glow, Mesh3d(mesh.clone()), paint, place, NotShadowCaster)),
        }
    }
    free.for_each(|(.., mut visibility)| _ = visibility.set_if_neq(Visibility::Hidden));
}

/// `shown` is by the serial of the shot.
pub fn draw_models(
    game: NonSend<Playing>,
    mut transforms: Query<&mut Transform>,
    mut spawner: MeshSpawner,
    mut shown: Local<HashMap<u64, Entity>>,
    mut commands: Commands,
) {
    let mut landed = std::mem::take(&mut *shown);
    let flying =
        game.frame().shots.iter().filter_map(|shot| Some((shot, shot.serial?, shot.weapon.look.shot_model.as_ref()?)));
    for (shot, serial, name) in flying.take(MOST_MODELS) {
        let place = Transform::from_translation(vec3(shot.to)).with_rotation(along(vec3(shot.from), vec3(shot.to)));
        if let Some(entity) = landed.remove(&serial) {
            _ = transforms.get_mut(entity).map(|mut transform| *transform = place);
            shown.insert(serial, entity);
        } else if let Some(model) = game.level().model(name) {
            shown.insert(serial, spawner.spawn_model(&model, place, &mut commands));
        }
    }
    landed.into_values().for_each(|entity| commands.entity(entity).despawn());
}
