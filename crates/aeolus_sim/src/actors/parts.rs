//! Takes a part out of its whole's body, and hangs any object from any other.

use super::character::{self, Character};
use super::{bodies, motion, moves_itself};
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::scene::parts::{Member, wake};
use crate::scene::transforms::Hung;
use crate::scene::{Scene, appearance};
use aeolus_core::Pose;

/// Makes a part, and those that hang from it, solid by themselves. Does nothing to anything else.
pub fn loosen(scene: &mut Scene, physics: &mut Physics, id: ObjectId) {
    let Some(whole) = scene.get::<Member>(id).filter(|it| !it.is_loose).map(|it| it.whole) else { return };
    let mut has_solids = false;
    for part in scene.family(id) {
        let (Some(blueprint), Some(member)) = (scene.blueprint(part), scene.get_mut::<Member>(part)) else { continue };
        if member.whole != whole || std::mem::replace(&mut member.is_loose, true) {
            continue;
        }
        has_solids |= !blueprint.own_collision().is_empty();
        scene.parted(whole).map(|parted| parted.loose.insert(blueprint.name.clone()));
        wake(scene, part);
        motion::make_movable(scene, physics, part);
        bodies::equip(scene, physics, part);
        let rides_it = |&it: &ObjectId| scene.blueprint(it).is_some_and(|it| it.rides == blueprint.index);
        for rider in scene.followers(whole).into_iter().filter(rides_it).collect::<Vec<_>>() {
            scene.hang(rider, Some(part));
        }
    }
    if has_solids {
        bodies::equip(scene, physics, whole);
        character::reseat_all(scene, physics);
    }
}

/// Has an object follow `parent` from where it is, or puts it on a `bone` of that. With no parent it is let go.
pub fn hang(
    scene: &mut Scene,
    physics: &mut Physics,
    id: ObjectId,
    parent: Option<ObjectId>,
    bone: Option<String>,
) -> Result<(), String> {
    let name = scene.name(id);
    if parent.is_some() && moves_itself(scene, id) {
        let component = if scene.has::<Character>(id) { "mover" } else { "body" };
        return Err(format!("`{name}` moves by itself, so it cannot be hung; call `:detach(\"{component}\")` first"));
    }
    if parent.is_some_and(|parent| parent == id || scene.ancestors(parent).any(|it| it == id)) {
        return Err(format!("`{name}` would hang from itself; let the other go first, with `:hang_from(nil)`"));
    }
    let on_bone = parent.zip(bone.as_deref()).map(|(parent, bone)| bone_pose(scene, parent, bone)).transpose()?;
    loosen(scene, physics, id);
    parent.inspect(|&parent| wake(scene, parent));
    scene.hang(id, parent);
    scene.insert(id, Hung { bone: bone.filter(|_| parent.is_some()) });
    if let Some(pose) = on_bone {
        motion::teleport(scene, physics, id, pose);
    }
    // What a character wears is not solid.
    for member in scene.family(id) {
        bodies::equip(scene, physics, member);
    }
    character::reseat_all(scene, physics);
    appearance::announce_bones(scene, id);
    Ok(())
}

/// At rest, since how a figure is posed never affects play.
fn bone_pose(scene: &Scene, id: ObjectId, bone: &str) -> Result<Pose, String> {
    let name = scene.name(id);
    let skeleton = scene.blueprint(id).and_then(|blueprint| blueprint.skeleton(scene.level()));
    let (rig, placed) =
        skeleton.ok_or_else(|| format!("`{name}` has no bones; leave the bone out, or give it a rigged model"))?;
    let joint = rig.find_joint(bone).map_err(|fault| format!("`{name}` {fault}"))?;
    Ok(scene.pose(id).then(rig.rest_pose(joint, placed)))
}
