//! Puts each object that names a `bone` on that bone, as it is with no clip.

use super::Assembler;
use crate::base::Kind;
use crate::model::{Object, Rig};
use glam::{Affine3A, EulerRot, Quat, Vec3};

impl Assembler<'_> {
    pub(super) fn hang_from_bones(&mut self, objects: &mut [Object]) {
        // How far each object has been moved, which goes for what hangs from it too.
        let mut shifts: Vec<Option<Affine3A>> = Vec::with_capacity(objects.len());
        for index in 0..objects.len() {
            let inherited = objects[index].parent.and_then(|parent| shifts[parent]);
            inherited.inspect(|&shift| objects[index].shift(shift));
            let own = self.shift_to_bone(objects, index);
            own.inspect(|&shift| objects[index].shift(shift));
            shifts.push(own.map(|own| own * inherited.unwrap_or_default()).or(inherited));
        }
    }

    fn shift_to_bone(&mut self, objects: &mut [Object], index: usize) -> Option<Affine3A> {
        let object = &objects[index];
        let bone = object.properties.text("bone").filter(|_| object.held_by_whole().is_none())?;
        let mut ancestors = std::iter::successors(object.parent, |&it| objects[it].parent).map(|it| &objects[it]);
        let Some(owner) = ancestors.find(|it| it.rig.is_some() || it.kind == Kind::Character) else {
            let message = "`bone` needs a parent with a skeleton; make it the child of a character".to_owned();
            self.store.problems.add(object.warning_on("bone", message));
            return None;
        };
        let (rig, placed) = match &owner.rig {
            None if owner.parts.is_empty() => {
                let scale = owner.properties.number("height").map_or(1.0, |height_m| height_m / Rig::HERO_HEIGHT_M);
                let placed =
                    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), owner.rotation(), owner.position());
                (self.hero_rig(owner).map(|(_, rig)| rig), placed)
            }
            own => (own.clone(), owner.transform),
        };
        let found =
            rig.as_ref().map_or(Err("has no bones; give it a rigged model".to_owned()), |it| it.find_joint(bone));
        let complain = |fault| self.store.problems.add(object.warning_on("bone", format!("`{}` {fault}", owner.name)));
        let joint = found.map_err(complain).ok()?;
        let vector = |name| object.properties.get(name).and_then(|value| value.as_vector()).unwrap_or_default();
        let (bone, Vec3 { x, y, z }) = (rig?.rest_pose(joint, placed), vector("bone_rotation").map(f32::to_radians));
        let rotation = bone.rotation * Quat::from_euler(EulerRot::YXZ, y, x, z);
        let to = Affine3A::from_rotation_translation(rotation, bone.to_world(vector("bone_offset")));
        let from = Affine3A::from_rotation_translation(object.rotation(), object.position());
        objects[index].joint = Some(joint);
        Some(to * from.inverse())
    }
}
