//! A world to build a scene in, and a character to walk through it.

use aeolus_character::{Command, Mover, MoverSettings, Step};
use aeolus_core::Portable;
use aeolus_testing::{AdapterKind, TestWorld};
use glam::{Quat, Vec3};
use rapier3d::prelude::*;

pub const DT: f32 = 1.0 / 60.0;

/// One way of building the same scene.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub adapter: AdapterKind,
    pub meshes: bool,
    /// Takes the scene's coordinates to the world's.
    pub frame: Pose,
    pub dt: f32,
}

/// On each adapter: boxes and meshes; square on, turned, and with another `up`; at three tick rates.
pub fn variants() -> Vec<Variant> {
    let turned = Pose::from_parts(Vec3::new(7.3, -2.1, 11.9), Quat::from_rotation_y(0.7));
    let tipped = Pose::from_parts(Vec3::new(-3.0, 5.0, 1.0), Quat::from_scaled_axis(Vec3::new(1.1, 0.4, -0.6)));
    let frames = [(Pose::IDENTITY, DT), (turned, DT), (tipped, DT), (turned, 1.0 / 30.0), (turned, 1.0 / 144.0)];
    let on = |adapter: AdapterKind| {
        let all = frames
            .into_iter()
            .flat_map(move |(frame, dt)| [false, true].map(|meshes| Variant { adapter, meshes, frame, dt }));
        all.filter(move |variant| variant.meshes || adapter.has_solids).step_by(adapter.thinning)
    };
    let variants: Vec<Variant> = crate::ADAPTERS.into_iter().flat_map(on).collect();
    assert!(variants.len() >= 2 * crate::ADAPTERS.len());
    variants
}

pub struct Stage {
    pub variant: Variant,
    pub world: TestWorld,
    pub settings: MoverSettings,
    pub mover: Mover,
}

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn heading(degrees: f32) -> Vec3 {
    v(degrees.to_radians().portable_cos(), 0.0, degrees.to_radians().portable_sin())
}

impl Stage {
    pub fn empty(variant: Variant) -> Self {
        let mut settings = MoverSettings::default();
        settings.up = variant.frame.rotation * Vec3::Y;
        let mut world = TestWorld::new(variant.adapter);
        world.gravity = settings.up * -9.81;
        world.integration_parameters.dt = variant.dt;
        Self { variant, world, settings, mover: Mover::new(variant.frame.translation) }
    }

    pub fn with_floor(variant: Variant) -> Self {
        let mut stage = Self::empty(variant);
        stage.block(v(-60.0, -1.0, -60.0), v(60.0, 0.0, 60.0));
        stage
    }

    fn cuboid(&self, half_extents: Vec3) -> SharedShape {
        let (vertices, indices) = Cuboid::new(half_extents).to_trimesh();
        if self.variant.meshes {
            SharedShape::trimesh(vertices, indices).unwrap()
        } else {
            SharedShape::new(Cuboid::new(half_extents))
        }
    }

    pub fn fixed(&mut self, shape: SharedShape, pose: Pose) {
        self.world.insert_collider(ColliderBuilder::new(shape).position(self.variant.frame * pose), None);
    }

    pub fn block(&mut self, mins: Vec3, maxs: Vec3) {
        self.turned_block(mins, maxs, Vec3::ZERO, Quat::IDENTITY);
    }

    /// A block with corners relative to `pivot`, turned about it.
    pub fn turned_block(&mut self, mins: Vec3, maxs: Vec3, pivot: Vec3, rotation: Quat) {
        self.fixed(
            self.cuboid((maxs - mins) / 2.0),
            Pose::from_parts(pivot + rotation * (mins + maxs) / 2.0, rotation),
        );
    }

    /// A slope that rises along +X from `foot`.
    pub fn slope(&mut self, foot: Vec3, degrees: f32, length: f32) {
        self.turned_block(v(0.0, -1.0, -30.0), v(length, 0.0, 30.0), foot, Quat::from_rotation_z(degrees.to_radians()));
    }

    /// A sheet of small triangles over a square, with heights from `height(x, z)`.
    pub fn terrain(&mut self, half_size: f32, cell: f32, height: impl Fn(f32, f32) -> f32) {
        let side = (2.0 * half_size / cell).round() as u32 + 1;
        let at = |index: u32| index as f32 * cell - half_size;
        let vertices = (0..side * side).map(|i| v(at(i / side), height(at(i / side), at(i % side)), at(i % side)));
        let cells = (0..side * (side - 1)).filter(|i| i % side != side - 1);
        let indices = cells.flat_map(|i| [[i, i + 1, i + side], [i + 1, i + side + 1, i + side]]);
        self.fixed(SharedShape::trimesh(vertices.collect(), indices.collect()).unwrap(), Pose::IDENTITY);
    }

    pub fn kinematic(&mut self, center: Vec3, half_extents: Vec3) -> RigidBodyHandle {
        let body =
            RigidBodyBuilder::kinematic_position_based().pose(self.variant.frame * Pose::from_translation(center));
        let collider = ColliderBuilder::new(self.cuboid(half_extents));
        self.world.insert(body, collider).0
    }

    pub fn dynamic(&mut self, center: Vec3, collider: ColliderBuilder) -> RigidBodyHandle {
        let body = RigidBodyBuilder::dynamic().pose(self.variant.frame * Pose::from_translation(center));
        self.world.insert(body, collider).0
    }

    pub fn move_body(&mut self, body: RigidBodyHandle, center: Vec3, rotation: Quat) {
        self.world.bodies[body].set_next_kinematic_position(self.variant.frame * Pose::from_parts(center, rotation));
    }

    pub fn body_position(&self, body: RigidBodyHandle) -> Vec3 {
        self.variant.frame.inverse_transform_point(self.world.bodies[body].translation())
    }

    pub fn place(&mut self, feet: Vec3) {
        self.mover.teleport(self.variant.frame * feet);
    }

    pub fn ticks(&self, seconds: f32) -> std::ops::Range<u32> {
        0..(seconds / self.variant.dt).round() as u32
    }

    pub fn command(&mut self, mut command: Command) -> Step {
        self.world.step();
        command.velocity = self.variant.frame.rotation * command.velocity;
        let step = self.mover.step(&self.world, &self.settings, command, self.variant.dt);
        self.mover.impulses().iter().for_each(|push| self.world.push(push));
        step
    }

    pub fn walk(&mut self, velocity: Vec3) -> Step {
        self.command(Command::walk(velocity))
    }

    pub fn walk_for(&mut self, velocity: Vec3, seconds: f32) {
        self.ticks(seconds).for_each(|_| _ = self.walk(velocity));
    }

    /// Jumps while pushing at `velocity`, and returns how far the feet rose.
    pub fn jump_height(&mut self, velocity: Vec3) -> f32 {
        let from = self.feet().y;
        let heights = self.ticks(1.0).map(|tick| {
            self.command(Command::walk(velocity).jumping(tick == 0));
            self.feet().y - from
        });
        heights.fold(0.0, f32::max)
    }

    pub fn feet(&self) -> Vec3 {
        self.variant.frame.inverse_transform_point(self.mover.position())
    }

    pub fn velocity(&self) -> Vec3 {
        self.variant.frame.rotation.inverse() * self.mover.velocity()
    }

    pub fn level_speed(&self) -> f32 {
        self.velocity().with_y(0.0).length()
    }

    /// How deep the capsule is in anything, from Rapier's distances to points on its axis.
    pub fn penetration(&self) -> f32 {
        let axis_length = if self.mover.is_crouched() { 0.5 } else { 1.2 };
        let depths = (0..=12).filter_map(|index| {
            let point = self.variant.frame * (self.feet() + Vec3::Y * (0.3 + axis_length * index as f32 / 12.0));
            let (_, nearest) = self.world.project_point(point, 0.3, true, QueryFilter::new())?;
            Some(0.3 - nearest.point.distance(point))
        });
        depths.fold(0.0, f32::max)
    }

    pub fn is_free(&self) -> bool {
        self.penetration() <= 0.002
    }
}

/// Asserts, and on failure shows the variant and where the character is.
#[macro_export]
macro_rules! check {
    ($stage:expr, $condition:expr $(, $context:expr)*) => {
        assert!(
            $condition,
            "{}\n{:?}\nfeet {} velocity {} grounded {} {:?}",
            stringify!($condition), $stage.variant, $stage.feet(), $stage.velocity(), $stage.mover.is_grounded(),
            ($(&$context,)*)
        )
    };
}
