//! A scene on a deck that may move, with bodies that move on it or past it. Each step is also drawn at 30 and 144 Hz.

use crate::set::v;
use aeolus_camera::{Auditor, Breaches, Director, Subject, Take, Target};
use aeolus_core::{Portable, Pose, wrap_angle};
use aeolus_testing::TestWorld;
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, Cuboid, RigidBodyBuilder, RigidBodyHandle, SharedShape};
use std::rc::Rc;

pub const TICK_S: f32 = 1.0 / 60.0;

/// A box's lowest and highest corner.
pub type Block = [Vec3; 2];

/// Where something is at each second.
pub type Path = Rc<dyn Fn(f32) -> Pose>;

pub fn sliding(place: impl Fn(f32) -> Vec3 + 'static) -> Path {
    Rc::new(move |seconds| Pose::new(place(seconds), Quat::IDENTITY))
}

pub fn steady(velocity: Vec3) -> Path {
    sliding(move |seconds| velocity * seconds)
}

/// Round `center`, from the origin.
pub fn circling(center: Vec3, radians_per_s: f32) -> Path {
    Rc::new(move |seconds| {
        let turn = Quat::from_rotation_y(radians_per_s * seconds);
        Pose::new(center - turn * center, turn)
    })
}

/// Ferries, trains, lifts and turntables.
pub fn decks() -> Vec<(&'static str, Path)> {
    vec![
        ("ferry", steady(Vec3::X * 3.0)),
        ("train", steady(Vec3::Z * 30.0)),
        ("train backing", steady(v(-18.0, 0.0, -24.0))),
        ("lift going up", steady(Vec3::Y * 20.0)),
        ("lift going down", steady(Vec3::Y * -20.0)),
        ("lift that speeds up and slows down", sliding(|seconds| Vec3::Y * 20.0 * (1.0 - seconds.portable_cos()))),
        ("shuttle that turns back at once", sliding(|seconds| Vec3::Z * 20.0 * (1.0 - (seconds % 2.0 - 1.0).abs()))),
        ("train on a bend", circling(Vec3::X * 100.0, 0.25)),
        ("turntable", circling(v(1.0, 0.0, 2.0), -0.5)),
    ]
}

/// Four walls, a floor and a roof round the space between two corners.
pub fn room(mins: Vec3, maxs: Vec3) -> Vec<Block> {
    let (low, high) = (mins - 0.1, maxs + 0.1);
    let side = |axis: usize| {
        let (mut under, mut over) = (high, low);
        under[axis] = mins[axis];
        over[axis] = maxs[axis];
        [[low, under], [over, high]]
    };
    (0..3).flat_map(side).collect()
}

pub const FLOOR: Block = [Vec3::new(-60.0, -1.0, -60.0), Vec3::new(60.0, 0.0, 60.0)];

struct Screen {
    rate_hz: u32,
    auditor: Auditor,
    drawn: u32,
    previous: Option<Take>,
}

pub struct Ride {
    pub world: TestWorld,
    pub director: Director,
    /// On the deck, as are the `targets`.
    pub subject: Subject,
    pub targets: Vec<Target>,
    /// What the subject rides on. With none, the ground is fixed.
    pub deck: Option<Path>,
    /// Whether blocks are triangle meshes, and not boxes.
    pub meshes: bool,
    /// Motion of the mouse that the next step will see, and that the frames before it show.
    pub mouse: Vec2,
    /// Every frame at 144 Hz, as seen from the deck: its place and its direction.
    pub frames: Vec<[Vec3; 2]>,
    /// The time of each breach.
    pub log: Vec<(f32, u32, Breaches)>,
    bodies: Vec<(RigidBodyHandle, Path)>,
    screens: [Screen; 3],
    ticks: u32,
    last_feet: Option<Vec3>,
}

impl Ride {
    pub fn new(director: Director, deck: Option<Path>) -> Self {
        Self {
            world: TestWorld::new(crate::ADAPTERS[0]),
            director,
            subject: Subject::standing(Vec3::ZERO, 1.8),
            targets: Vec::new(),
            deck,
            meshes: false,
            mouse: Vec2::ZERO,
            frames: Vec::new(),
            log: Vec::new(),
            bodies: Vec::new(),
            screens: [30, 60, 144].map(|rate_hz| Screen {
                rate_hz,
                auditor: Auditor::default(),
                drawn: 0,
                previous: None,
            }),
            ticks: 0,
            last_feet: None,
        }
    }

    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_S
    }

    pub fn deck_at(&self, seconds: f32) -> Pose {
        self.deck.as_ref().map_or(Pose::default(), |deck| deck(seconds))
    }

    /// Where the deck will be in the next step.
    pub fn next_deck(&self) -> Pose {
        self.deck_at((self.ticks + 1) as f32 * TICK_S)
    }

    /// Adds blocks that follow `path` in the world, or are fixed there.
    pub fn add_to_world(&mut self, blocks: &[Block], path: Option<Path>) {
        let body = path.map(|path| {
            let Pose { position, rotation } = path(self.seconds());
            let body = RigidBodyBuilder::kinematic_position_based()
                .pose(rapier3d::prelude::Pose::from_parts(position, rotation));
            let handle = self.world.bodies.insert(body);
            self.bodies.push((handle, path));
            handle
        });
        for &[mins, maxs] in blocks {
            let cuboid = Cuboid::new((maxs - mins) / 2.0);
            let (vertices, indices) = cuboid.to_trimesh();
            let shape =
                if self.meshes { SharedShape::trimesh(vertices, indices).unwrap() } else { SharedShape::new(cuboid) };
            self.world.insert_collider(ColliderBuilder::new(shape).translation(mins.midpoint(maxs)), body);
        }
        self.world.step();
    }

    /// Adds blocks that stand on the deck.
    pub fn add(&mut self, blocks: &[Block]) {
        self.add_to_world(blocks, self.deck.clone());
    }

    /// Adds blocks that follow `path` on the deck.
    pub fn add_moving(&mut self, blocks: &[Block], path: Path) {
        let deck = self.deck.clone().unwrap_or(steady(Vec3::ZERO));
        self.add_to_world(blocks, Some(Rc::new(move |seconds| deck(seconds).then(path(seconds)))));
    }

    /// Moves the subject over the deck at `velocity` for one step. Returns the camera's place on the deck.
    pub fn step(&mut self, velocity: Vec3) -> Vec3 {
        self.director.look_directly(&self.world, self.mouse);
        let (before, deck) = (self.deck_at(self.seconds()), self.next_deck());
        self.ticks += 1;
        let seconds = self.seconds();
        for (handle, path) in &self.bodies {
            let Pose { position, rotation } = path(seconds);
            self.world.bodies[*handle]
                .set_next_kinematic_position(rapier3d::prelude::Pose::from_parts(position, rotation));
        }
        self.world.step();

        self.subject.feet += velocity * TICK_S;
        let mut subject = self.subject.facing(deck.rotation * self.subject.facing);
        subject.feet = deck.to_world(subject.feet);
        let last_feet = self.last_feet.replace(subject.feet).unwrap_or(before.to_world(self.subject.feet));
        if self.deck.is_some() {
            let yaw = |pose: Pose| (pose.rotation * Vec3::Z).x.portable_atan2((pose.rotation * Vec3::Z).z);
            subject.carried_m = deck.to_world(before.to_local(last_feet)) - last_feet;
            subject.turned_radians =
                if deck.rotation == before.rotation { 0.0 } else { wrap_angle(yaw(deck) - yaw(before)) };
        }
        let mut targets = self.targets.clone();
        targets.iter_mut().for_each(|target| target.position = deck.to_world(target.position));
        let take = self.director.update(&self.world, subject, &targets, TICK_S);
        self.draw(before, deck);
        deck.to_local(take.shot.position)
    }

    fn draw(&mut self, deck_before: Pose, deck: Pose) {
        for Screen { rate_hz, auditor, drawn, previous } in &mut self.screens {
            if self.mouse != Vec2::ZERO {
                auditor.note_mouse();
            }
            while (*drawn + 1) * 60 <= self.ticks * *rate_hz {
                *drawn += 1;
                let fraction = (*drawn * 60 - (self.ticks - 1) * *rate_hz) as f32 / *rate_hz as f32;
                let late_mouse = if *rate_hz == 144 { self.mouse * fraction } else { Vec2::ZERO };
                // At 60 Hz the steps must keep the promises by themselves.
                let take = self.director.frame(
                    &self.world,
                    fraction,
                    late_mouse,
                    previous.as_ref().filter(|_| *rate_hz != 60),
                );
                *previous = Some(take);
                let found = auditor.observe(&self.world, &take, 1.0 / *rate_hz as f32);
                if found != Breaches::default() {
                    self.log.push((self.ticks as f32 * TICK_S, *rate_hz, found));
                }
                if self.mouse != Vec2::ZERO {
                    auditor.note_mouse();
                }
                if *rate_hz == 144 {
                    let deck = deck_before.lerp(deck, 1.0 - take.age_s / TICK_S);
                    self.frames.push([deck.to_local(take.shot.position), deck.rotation.inverse() * take.shot.forward]);
                }
            }
        }
    }

    /// Returns the camera's places on the deck.
    pub fn walk(&mut self, velocity: Vec3, seconds: f32) -> Vec<Vec3> {
        (0..(seconds / TICK_S).round() as u32).map(|_| self.step(velocity)).collect()
    }

    pub fn cuts(&self) -> u32 {
        self.director.take().cuts
    }

    /// The breaches of the first three promises, at all frame rates.
    pub fn faults(&self) -> u32 {
        self.screens.iter().map(|screen| screen.auditor.breaches().faults()).sum()
    }

    /// What went wrong, if there was a fault or a cut.
    pub fn trouble(&self) -> Option<String> {
        let first =
            self.log.iter().take(2).map(|(seconds, rate_hz, found)| format!("{seconds:.2} s, {rate_hz} Hz: {found:?}"));
        (self.faults() + self.cuts() > 0).then(|| {
            format!("{} cuts, {} faults; {}", self.cuts(), self.faults(), first.collect::<Vec<_>>().join("; "))
        })
    }
}

/// Fails with every case that had trouble, and not only the first.
#[track_caller]
pub fn assert_untroubled(cases: impl IntoIterator<Item = (String, Option<String>)>) {
    let cases: Vec<_> = cases.into_iter().collect();
    let troubled: Vec<_> =
        cases.iter().filter_map(|(name, trouble)| Some(format!("{name}: {}", trouble.as_ref()?))).collect();
    assert!(
        !cases.is_empty() && troubled.is_empty(),
        "{} of {}:\n{}",
        troubled.len(),
        cases.len(),
        troubled.join("\n")
    );
}
