//! A restless character of any size in a house, walked once so that several cameras can film the very same steps.

use crate::ride::{Block, Ride, TICK_S, room};
use crate::set::v;
use aeolus_camera::{Director, Subject};
use aeolus_character::{Command, Facing, Heading, Mover, MoverSettings, Stick, StickSettings};
use aeolus_testing::Restless;
use glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Pace {
    pub subject: Subject,
    pub turn: Vec2,
}

/// Four rooms with doorways, pillars and tables, made for someone of this `scale`. The origin is free.
pub fn house(seed: u64, scale: f32) -> Vec<Block> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut blocks = room(v(-4.0, 0.0, -4.0), v(12.0, 2.6 + random.f32() * 2.0, 12.0));
    for start_m in [-4.0, 4.0] {
        let (door_m, width_m) = (start_m + 1.0 + random.f32() * 4.0, 1.0 + random.f32());
        let pieces = [(start_m, door_m, 0.0), (door_m, door_m + width_m, 2.3), (door_m + width_m, start_m + 8.0, 0.0)];
        for (from_m, to_m, bottom_m) in pieces {
            blocks.push([v(from_m, bottom_m, 3.9), v(to_m, 5.0, 4.1)]);
            blocks.push([v(3.9, bottom_m, from_m), v(4.1, 5.0, to_m)]);
        }
    }
    for _ in 0..8 {
        let place = v(random.f32() * 14.0 - 3.0, 0.0, random.f32() * 14.0 - 3.0);
        let size = [v(0.8, 5.0, 0.8), v(0.15, 5.0, 0.15), v(1.6, 0.8, 1.0)][random.usize(..3)];
        blocks.extend((place.length() > 3.0).then_some([place, place + size]));
    }
    blocks.into_iter().map(|block| block.map(|corner| corner * scale)).collect()
}

pub fn wander(
    blocks: &[Block],
    seed: u64,
    [height_m, width_m]: [f32; 2],
    speed_m_per_s: f32,
    seconds: f32,
) -> Vec<Pace> {
    let mut still = Ride::new(Director::default(), None);
    still.add(blocks);
    let (feel, mut settings) = (StickSettings::default(), MoverSettings::default());
    settings.crouch_height_m = (settings.crouch_height_m * height_m / settings.height_m).max(width_m);
    settings.height_m = height_m;
    settings.radius_m = width_m / 2.0;
    let (mut mover, mut stick, mut player) = (Mover::new(Vec3::ZERO), Stick::default(), Restless::new(seed));
    let mut facing = Facing::new(Vec3::Z, Vec3::Y);
    let step = |_| {
        player.tick(still.director.take().shot.forward.y);
        let turn = stick.read(&feel, player.move_stick.into(), player.look_stick.into(), TICK_S);
        still.director.look(turn);
        let heading = Heading::orbit(still.director.heading(player.move_stick.into()).forward, Vec3::Y, Vec3::Y);
        let velocity = stick.velocity(&feel, heading, speed_m_per_s * if player.sprints { 1.6 } else { 1.0 }, TICK_S);
        let command = Command::walk(velocity).jumping(player.jumps).crouching(player.crouches);
        mover.step(&still.world, &settings, command, TICK_S);
        facing.ease_toward(velocity, Vec3::Y, 0.25, TICK_S);
        let now_m = if mover.is_crouched() { settings.crouch_height_m } else { height_m };
        let mut subject = Subject::standing(mover.position(), now_m).scaled_to(height_m).facing(facing.direction());
        subject.radius_m = settings.radius_m;
        subject.is_aiming = player.aims;
        still.director.update(&still.world, subject, &[], TICK_S);
        Pace { subject, turn }
    };
    (0..(seconds / TICK_S) as u32).map(step).collect()
}

impl Ride {
    pub fn follow(&mut self, pace: &Pace) -> Vec3 {
        self.director.look(pace.turn);
        self.subject = pace.subject;
        self.step(Vec3::ZERO)
    }
}
