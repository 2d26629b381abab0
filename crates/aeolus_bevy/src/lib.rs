//! The Aeolus character, cover, climbing and cameras, for a game that already uses Bevy and Avian. It pulls in no
//! renderer: it moves `Transform`s.
//!
//! | Plugin | Component | Tuned by | Triggers |
//! |---|---|---|---|
//! | [`CharacterPlugin`] | [`Character`] | [`CharacterSettings`], [`StickSettings`] | [`Jumped`], [`Landed`] |
//! | [`CoverPlugin`] | [`TakesCover`] | [`CoverSettings`] | [`CoverChanged`] |
//! | [`ClimbingPlugin`] | [`Climbs`], [`Ladder`], [`Water`] | [`ClimbSettings`], [`SwimSettings`] | [`ClimbChanged`] |
//! | [`CamerasPlugin`] | [`CameraDirector`] | [`DirectorSettings`], [`CameraRig`], [`CameraSettings`] | [`CameraChanged`] |
//!
//! The game writes each player's sticks and buttons to their [`Controls`].
//!
//! ```
//! use aeolus_bevy::{AeolusPlugin, CameraDirector, Character, Controls};
//! use avian3d::prelude::*;
//! use bevy::{prelude::*, time::TimeUpdateStrategy};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), AeolusPlugin));
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).finish();
//!
//! app.world_mut().spawn((RigidBody::Static, Collider::half_space(Vec3::Y)));
//! let player = app.world_mut().spawn((Character::default(), Controls::moving(Vec2::Y))).id();
//! let camera = app.world_mut().spawn(CameraDirector::following(player)).id();
//! (0..128).for_each(|_| app.update());
//! assert!(app.world().get::<Transform>(camera).unwrap().translation.z < -4.0);
//! ```

mod camera;
mod character;
mod controls;
mod convert;
mod geometry;
#[cfg(feature = "gizmos")]
mod gizmos;
mod revision;
mod rigs;
mod settings;

pub use camera::{CameraChanged, CameraDirector, CameraTarget, CamerasPlugin};
pub use character::{
    Character, CharacterPlugin, ClimbChanged, ClimbingPlugin, Climbs, CoverChanged, CoverPlace, CoverPlugin, Hold,
    Jumped, Ladder, Landed, TakesCover, Water,
};
pub use controls::Controls;
pub use geometry::{AvianGeometry, SurfaceFlags};
#[cfg(feature = "gizmos")]
pub use gizmos::{AeolusGizmos, AeolusGizmosPlugin};
pub use rigs::{CameraOn, CameraRig, CameraZone};
pub use settings::{
    CameraSettings, CharacterSettings, ClimbSettings, CoverSettings, DirectorSettings, Ease, LookAt, StickSettings,
    SwimSettings,
};
pub use {aeolus_camera, aeolus_character, aeolus_core};

use avian3d::prelude::PhysicsSystems;
use bevy::prelude::*;

/// All the plugins. Any of them may be added in any order, or more than once.
#[derive(Clone, Copy, Debug, Default)]
pub struct AeolusPlugin;

impl Plugin for AeolusPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((CharacterPlugin, CoverPlugin, ClimbingPlugin, CamerasPlugin));
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// What the plugins do, in order. All but the last are in `FixedPostUpdate`, after Avian has moved its bodies.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AeolusSystems {
    /// The look stick turns cameras, which say what the move stick means. Ladders and water are found.
    Steering,
    /// Characters move, and push what they meet.
    Characters,
    /// The cover on offer is looked for, and changes of cover and of climbing are told.
    Cover,
    /// Directors follow their subjects.
    Cameras,
    /// In `PostUpdate`: cameras are put where they are between two steps.
    Frame,
}

/// Sets up what the plugins share, and says whether `P` has yet to be built.
fn is_first<P: Plugin>(app: &mut App) -> bool {
    use AeolusSystems::{Cameras, Characters, Cover, Frame, Steering};
    if !app.world().contains_resource::<geometry::FixedRevision>() {
        app.init_resource::<geometry::FixedRevision>()
            .register_type::<Controls>()
            .configure_sets(FixedPostUpdate, (Steering, Characters, Cover, Cameras).chain().after(PhysicsSystems::Last))
            .configure_sets(PostUpdate, Frame.before(TransformSystems::Propagate))
            .add_systems(FixedPostUpdate, revision::note_changes.after(PhysicsSystems::Last).before(Steering));
        revision::note_removals(app);
    }
    !app.is_plugin_added::<P>()
}
