//! Draws what hangs from a bone where that bone is drawn. In the game it stays where the bone rests.

use super::Show;
use aeolus_core::Pose;
use aeolus_sim::{Frame, Mount, ObjectId};

pub(super) struct Mounted {
    pub mount: Mount,
    /// Where the game has it.
    pub pose: Pose,
    /// The game has removed it, and it stays on a body that lies dead.
    pub is_gone: bool,
}

impl Show {
    pub(super) fn mount(&mut self, id: ObjectId, mount: Option<Mount>, pose: Pose) {
        self.mounts.remove(&id);
        self.mounts.extend(mount.map(|mount| (id, Mounted { mount, pose, is_gone: false })));
        if let Some(tracked) = self.objects.get_mut(&id) {
            tracked.pose = pose;
        }
    }

    /// Call it once the figures have been posed.
    pub(super) fn follow_bones(&mut self, frame: &Frame) {
        for (&id, mounted) in &mut self.mounts {
            mounted.pose = frame.object(id).map_or(mounted.pose, |object| object.pose);
            let Mount { on, joint, .. } = mounted.mount;
            let Some((actor, figure)) = self.actors.all.get(&on).zip(self.objects.get(&on)) else { continue };
            let drawn = actor.carry(joint, figure.pose, mounted.pose.relative_to(figure.pose));
            if let Some(tracked) = self.objects.get_mut(&id) {
                tracked.pose = drawn;
            }
        }
    }

    /// Each object that is on a figure, with that figure and the pose that it is drawn in.
    pub fn mounted(&self) -> impl Iterator<Item = (ObjectId, ObjectId, Pose)> {
        self.mounts.iter().map(|(&id, mounted)| (id, mounted.mount.on, self.pose_of(id)))
    }

    /// The figure that an object is drawn on.
    pub fn figure_under(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.mounts.get(&id)?.mount.on)
    }
}
