//! A character swims a moat, gets out, catches the top of a wall that nobody marked, and takes a ladder.

use aeolus_bevy::{Character, ClimbChanged, ClimbingPlugin, Climbs, Controls, Ladder, Water};
use avian3d::prelude::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};

fn spawn(mut commands: Commands) {
    commands.spawn((Water::new(Vec3::new(20.0, 5.0, 20.0)), Transform::from_xyz(0.0, -3.0, 0.0)));
    for (top_m, near_z) in [(0.0, -4.0), (3.0, -8.0), (9.0, -12.0)] {
        let place = Transform::from_xyz(0.0, top_m - 10.0, near_z - 50.0);
        commands.spawn((RigidBody::Static, Collider::cuboid(10.0, 20.0, 100.0), place));
    }
    commands.spawn((Ladder::new(6.0), Transform::from_xyz(0.0, 3.0, -11.95)));
    commands.spawn((Climbs, Controls::moving(Vec2::Y))).observe(|it: On<ClimbChanged>| println!("{:?}", it.action));
}

fn play(player: Single<(&Character, &mut Controls)>) {
    let (character, mut controls) = player.into_inner();
    controls.jump = character.ground().is_some() && character.contacts().count() > 0;
}

fn main() {
    // A game would have `DefaultPlugins`, its own clock, and a system that fills `Controls` from the devices.
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), ClimbingPlugin));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, play)
        .finish();
    (0..768).for_each(|_| app.update());

    let feet = app.world_mut().query_filtered::<&Transform, With<Climbs>>().single(app.world()).unwrap().translation;
    assert!(feet.z < -13.0 && (feet.y - 9.0).abs() < 0.01, "{feet}");
}
