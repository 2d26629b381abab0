//! The lengths and times of clips, and what is laid over them. A name that leads nowhere is a warning.

use super::{Answer, Api, live, warn};
use crate::actors::{cues, keyframes};
use crate::base::{Handle, ObjectId};
use crate::scene::appearance::{Change, Gesture, Hand, Spot};
use crate::scene::{Scene, parts};
use crate::script::places::Target;
use crate::script::raw;
use crate::script::values::{Here, Number};
use crate::world::World;
use aeolus_level::{BlendShape, suggestion};

const GESTURE_COST: i64 = 200;

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.method("clip_length", |world, id, (clip, here): (Option<String>, Here)| {
        raw::charge(GESTURE_COST);
        let (scene, clip) = (&world.scene, clip.as_deref());
        let of_keyframes = |member: ObjectId| {
            let blueprint = scene.blueprint(member)?;
            let index = clip.or(blueprint.properties.text("clip")).map_or(Some(0), |name| blueprint.clip(name))?;
            Some(blueprint.clips.get(index)?.seconds)
        };
        let of = |member: ObjectId| of_keyframes(member).or_else(|| cues::clip_seconds(scene, member, clip));
        let seconds = scene.family(id).into_iter().find_map(of);
        let lack = || format!("`{}` has no such clip; export it with animation on", scene.name(id));
        let fault =
            seconds.is_none().then(|| clip.and_then(|it| cues::missing_clip(scene, id, it)).unwrap_or_else(lack));
        warn(world, &here, fault);
        Ok(seconds.unwrap_or(0.0))
    })?;
    api.function("host.clip_progress", |World { scene, .. }, object: Handle| {
        let family = scene.live.get(&object.order).map(|&id| scene.family(id)).unwrap_or_default();
        let found =
            family.into_iter().find_map(|it| keyframes::progress(scene, it).or_else(|| cues::progress(scene, it)));
        let (serial, state) = found.map(|it| (it.serial, (it.time_s, it.seconds, it.is_backward, it.loops))).unzip();
        let (time_s, seconds, is_backward, loops) = state.unwrap_or_default();
        Ok((serial, time_s, seconds, is_backward, loops))
    })?;
    api.method("look_toward", |world, id, target: Option<Target>| {
        let gesture = Gesture::Look(spot(world, target)?);
        ask(&mut world.scene, id, gesture);
        Ok(())
    })?;
    api.method("reach_for", |world, id, (hand, target): (String, Option<Target>)| {
        let hand = match &*hand.to_lowercase() {
            "left" => Hand::Left,
            "right" => Hand::Right,
            _ => return Err("say which hand, with \"left\" or \"right\"".to_owned()),
        };
        let gesture = Gesture::Reach(hand, spot(world, target)?);
        ask(&mut world.scene, id, gesture);
        Ok(())
    })?;
    api.command("set_shape", |world, id, (name, weight, here): (String, Option<Number>, Here)| {
        parts::wake(&mut world.scene, id);
        let weight = weight.map(|it| it.0.clamp(-BlendShape::MOST_WEIGHT, BlendShape::MOST_WEIGHT));
        let fault = set_shape(&mut world.scene, id, &name, weight);
        warn(world, &here, fault);
    })
}

fn ask(scene: &mut Scene, id: ObjectId, gesture: Gesture) {
    raw::charge(GESTURE_COST);
    scene.changes.push(Change::Gestured(id, gesture));
}

fn spot(world: &mut World, target: Option<Target>) -> Answer<Option<Spot>> {
    let (on, point) = match target {
        None => return Ok(None),
        Some(Target::Point(point)) => return Ok(Some(Spot { on: None, point: point.0 })),
        Some(Target::Place(place)) => (place.object(&world.scene), Some(place.position(&world.scene))),
        Some(Target::Object(object)) => (Some(live(world, &object)?), None),
    };
    let pose = on.inspect(|&on| parts::wake(&mut world.scene, on)).map(|on| world.scene.pose(on)).unwrap_or_default();
    Ok(Some(Spot { on, point: point.map(|point| pose.to_local(point)).unwrap_or_default() }))
}

/// On an object and on whatever hangs from it. Returns a message with the fix if none has such a shape.
fn set_shape(scene: &mut Scene, id: ObjectId, name: &str, weight: Option<f32>) -> Option<String> {
    let (mut known, mut is_found) = (Vec::new(), false);
    for member in scene.family(id) {
        let Some(blueprint) = scene.blueprint(member).filter(|_| !scene.is_resting(member)) else { continue };
        let hero = blueprint.needs_hero().then(|| scene.level().model("Hero")).flatten();
        let (parts, level) =
            hero.as_ref().map_or((blueprint.meshes(), blueprint.level()), |it| (&it.objects()[0].parts, it.level()));
        let shapes = parts.iter().flat_map(|part| &level.meshes[part.mesh].shapes);
        if shapes.clone().any(|shape| shape.name == name) || shapes.clone().any(|shape| shape.answers_to(name)) {
            ask(scene, member, Gesture::Shape(name.to_owned(), weight));
            is_found = true;
        } else {
            known.extend(shapes.map(|shape| shape.name.clone()));
        }
    }
    let fix = || match suggestion(name, known.iter().map(|it| &**it)).or(known.first().map(|it| &**it)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "export it with its shape keys".to_owned(),
    };
    (!is_found).then(|| format!("`{}` has no blend shape `{name:.60}`; {}", scene.name(id), fix()))
}
