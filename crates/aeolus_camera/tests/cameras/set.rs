//! A world to build a scene in, a subject to lead through it, and a director that films them.

use aeolus_camera::{Auditor, Camera, CameraId, Director, Fixed, Shot, Subject, Take, Target};
use aeolus_core::Portable;
use aeolus_testing::{AdapterKind, TestWorld};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, Cuboid, Pose, SharedShape};

pub const ASPECT: f32 = 16.0 / 9.0;

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn yaw_degrees(direction: Vec3) -> f32 {
    direction.x.portable_atan2(direction.z).to_degrees()
}

pub fn down_degrees(shot: Shot) -> f32 {
    -shot.forward.y.portable_asin().to_degrees()
}

pub fn fixed(at: Vec3) -> Camera {
    Camera::new(Fixed::at(at))
}

pub struct Set {
    pub world: TestWorld,
    pub director: Director,
    pub auditor: Auditor,
    pub subject: Subject,
    pub targets: Vec<Target>,
    pub dt: f32,
    pub takes: Vec<Take>,
    /// Whether blocks are triangle meshes, and not boxes.
    meshes: bool,
}

/// The same test on each adapter, on boxes and on meshes.
pub fn both(test: impl Fn(Set)) {
    for adapter in crate::ADAPTERS {
        let kinds = [false, true].into_iter().filter(|&meshes| meshes || adapter.has_solids);
        kinds.for_each(|meshes| test(Set::build(Director::default(), adapter, meshes)));
    }
}

impl Set {
    /// An open floor, with the subject at the origin.
    pub fn new(main: Camera) -> Self {
        Self::build(Director::new(main), crate::ADAPTERS[0], false)
    }

    pub fn orbit() -> Self {
        Self::build(Director::default(), crate::ADAPTERS[0], false)
    }

    fn build(director: Director, adapter: AdapterKind, meshes: bool) -> Self {
        let (world, auditor, subject) =
            (TestWorld::new(adapter), Auditor::default(), Subject::standing(Vec3::ZERO, 1.8));
        let mut set =
            Self { world, director, auditor, subject, targets: Vec::new(), dt: 1.0 / 60.0, takes: Vec::new(), meshes };
        set.block(v(-300.0, -1.0, -300.0), v(300.0, 0.0, 300.0));
        set
    }

    pub fn block(&mut self, mins: Vec3, maxs: Vec3) {
        let cuboid = Cuboid::new((maxs - mins) / 2.0);
        let (vertices, indices) = cuboid.to_trimesh();
        let shape =
            if self.meshes { SharedShape::trimesh(vertices, indices).unwrap() } else { SharedShape::new(cuboid) };
        self.world
            .insert_collider(ColliderBuilder::new(shape).position(Pose::from_translation(mins.midpoint(maxs))), None);
        self.world.step();
    }

    pub fn turned_on(&mut self, camera: Camera) -> CameraId {
        let id = self.director.add(camera);
        self.director.turn_on(id);
        id
    }

    #[track_caller]
    pub fn step(&mut self, velocity: Vec3) -> Take {
        self.subject.feet += velocity * self.dt;
        let turn =
            velocity.with_y(0.0).try_normalize().map_or(0.0, |it| yaw_degrees(it) - yaw_degrees(self.subject.facing));
        let turn = aeolus_core::wrap_angle(turn.to_radians()).clamp(-12.0 * self.dt, 12.0 * self.dt);
        self.subject.facing = Quat::from_rotation_y(turn) * self.subject.facing;
        let take = self.director.update(&self.world, self.subject, &self.targets, self.dt);
        let found = self.auditor.observe(&self.world, &take, self.dt);
        assert!(
            found.faults() + found.forced_cuts == 0,
            "frame {}: {found:?}\n{take:?}\n{:?}",
            self.takes.len(),
            self.takes.last()
        );
        self.takes.push(take);
        take
    }

    #[track_caller]
    pub fn walk(&mut self, velocity: Vec3, seconds: f32) -> Vec<Take> {
        let mut takes = Vec::new();
        for _ in 0..(seconds / self.dt).round() as u32 {
            takes.push(self.step(velocity));
        }
        assert!(!takes.is_empty(), "whatever is asserted of every take would hold");
        takes
    }

    #[track_caller]
    pub fn walk_to(&mut self, place: Vec3, speed: f32) -> Vec<Take> {
        let offset = place - self.subject.feet;
        self.walk(offset.normalize() * speed, offset.length() / speed)
    }

    #[track_caller]
    pub fn wait(&mut self, seconds: f32) -> Shot {
        self.walk(Vec3::ZERO, seconds).last().unwrap().shot
    }

    pub fn shot(&self) -> Shot {
        self.director.take().shot
    }

    /// How far from the middle of the screen a point is, where 1 is the edge.
    pub fn edge_share(&self, point: Vec3) -> f32 {
        self.shot().project(point, ASPECT).map_or(f32::INFINITY, |it| it.abs().max_element())
    }

    pub fn cuts(&self) -> u32 {
        self.director.take().cuts
    }
}

pub fn head(take: &Take) -> Vec3 {
    take.subject.feet + Vec3::Y * 1.6
}

pub fn on_screen(take: &Take) -> Vec2 {
    take.shot.project(head(take), ASPECT).unwrap()
}

pub fn distance(take: &Take) -> f32 {
    take.shot.position.distance(head(take))
}

/// The greatest change from one frame to the next.
pub fn largest_step(values: impl IntoIterator<Item = Vec3>) -> f32 {
    let values: Vec<Vec3> = values.into_iter().collect();
    values.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
}

/// The greatest change of the camera's velocity from one 60 Hz frame to the next, in m/s.
pub fn largest_jolt(takes: &[Take]) -> f32 {
    largest_step(takes.windows(2).map(|pair| (pair[1].shot.position - pair[0].shot.position) * 60.0))
}

pub fn roll_degrees(shot: Shot) -> f32 {
    shot.forward.cross(shot.up).y.portable_asin().to_degrees().abs()
}
