//! Counts changes to fixed colliders, so that a character can keep what it has gathered.

use crate::geometry::{FixedRevision, SurfaceFlags};
use avian3d::collider_tree::ColliderTreeProxyKey;
use avian3d::prelude::*;
use bevy::prelude::*;

type Moved = Or<(Changed<Position>, Changed<Rotation>, Changed<Collider>, Changed<ColliderTransform>)>;
/// Rare, so it does not matter whose.
type Recast = Or<(Changed<ColliderTreeProxyKey>, Changed<SurfaceFlags>, Added<Sensor>, Added<ColliderDisabled>)>;

pub(crate) fn note_changes(
    moved: Query<(Option<&ColliderTreeProxyKey>, Option<&RigidBody>), Moved>,
    recast: Query<(), Recast>,
    mut revision: ResMut<FixedRevision>,
) {
    let is_fixed = |(key, body): (Option<&ColliderTreeProxyKey>, Option<&RigidBody>)| {
        key.is_some_and(|key| key.is_static() || key.is_standalone()) || body.is_some_and(RigidBody::is_static)
    };
    revision.0 += u64::from(!recast.is_empty() || moved.iter().any(is_fixed));
}

/// By an observer, since Bevy's list of removals may be emptied between two fixed steps.
pub(crate) fn note_removals(app: &mut App) {
    app.add_observer(
        |_: On<Remove, (Collider, SurfaceFlags, Sensor, ColliderDisabled)>, mut revision: ResMut<FixedRevision>| {
            revision.0 += 1;
        },
    );
}
