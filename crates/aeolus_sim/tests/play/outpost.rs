//! `games/outpost`, which has no script, played to a win with a player's own controls.

use crate::*;
use aeolus_core::Portable;
use aeolus_sim::{Buttons, Event, Frame, Mode, Sim, SimOptions};
use glam::{Vec2, Vec3Swizzles};

const ENEMIES: [&str; 5] = ["Guard", "Character_Guard_1", "Stalker", "Launcher", "Gunship"];

struct Bot {
    sim: Sim,
    frame: Frame,
    events: Vec<Event>,
}

impl Bot {
    fn tick(&mut self, input: &Input) {
        self.sim.tick(input);
        self.events.extend(self.sim.take_events());
        self.frame = self.sim.frame(1.0, Vec2::ZERO);
        let last: Vec<_> = self
            .events
            .iter()
            .rev()
            .filter(|it| !matches!(it, Event::Fire { .. } | Event::Impact { .. }))
            .take(5)
            .collect();
        assert!(
            self.sim.ticks() < 400 * 60 && self.frame.player.mode != Mode::Dead,
            "{:?} {last:?}",
            self.frame.player
        );
    }

    /// The nearest enemy that is in range and in sight.
    fn enemy(&self, range_m: f32) -> Option<Vec3> {
        let eye = self.frame.player.position + Vec3::Y * 1.5;
        let is_enemy = |name: String| ENEMIES.iter().any(|it| name.contains(it));
        let heads = self
            .frame
            .objects
            .iter()
            .filter(|it| is_enemy(self.sim.name(it.id)))
            .map(|it| it.pose.position + Vec3::Y * 1.3 * it.stature);
        let is_seen = |head: &Vec3| {
            let ((way, distance_m), clear_m) =
                ((*head - eye).normalize_and_length(), if range_m > 50.0 { 6.0 } else { 0.5 });
            let filter = aeolus_core::Filter::new(aeolus_core::Flags::COVER);
            distance_m < range_m
                && self
                    .sim
                    .query(|world| world.cast_ray(eye + way * clear_m, way, distance_m - 2.0 * clear_m, filter))
                    .is_none()
        };
        heads.filter(is_seen).min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)))
    }

    /// Shoots if there is anyone to shoot, and otherwise walks toward `goal`.
    fn step(&mut self, goal: Vec2) {
        let (shot, mut input) = (self.frame.camera.take.shot, Input::default());
        let ahead = shot.forward.xz().normalize();
        if let Some(head) = self.enemy(25.0) {
            let way = (head - shot.position).normalize();
            let error = Vec2::new(ahead.angle_to(way.xz()), way.y.portable_asin() - shot.forward.y.portable_asin());
            (input.mouse, input.aim_assist) = (error * 80.0, 1.0);
            input.held = Buttons::AIM | if error.length() < 0.06 { Buttons::FIRE } else { Buttons::empty() };
        } else {
            let way = (goal - self.frame.player.position.xz()).clamp_length_max(1.0);
            (input.move_stick, input.mouse.y) =
                (Vec2::new(ahead.perp_dot(way), ahead.dot(way)), -(shot.forward.y + 0.25) * 50.0);
        }
        self.tick(&input);
    }

    fn walk(&mut self, stops: &[[f32; 2]]) {
        for &stop in stops {
            while self.frame.player.position.xz().distance(stop.into()) > 0.5 {
                self.step(stop.into());
            }
        }
    }

    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        while !is_so(self) {
            self.step(self.frame.player.position.xz());
        }
    }

    fn height_of(&self, name: &str) -> f32 {
        self.frame.object(self.sim.find(name).unwrap()).unwrap().pose.position.y
    }

    fn press_use(&mut self) {
        let mut input = Input::default();
        input.pressed = Buttons::USE;
        self.tick(&input);
    }

    fn fly(&mut self) {
        let (player, mut input) = (self.frame.player, Input::default());
        let quarry = ["Launcher", "Gunship"]
            .iter()
            .find_map(|name| Some(self.frame.object(self.sim.find(name)?)?.pose.position));
        let (enemy, goal) = (self.enemy(80.0), quarry.map_or(Vec3::new(0.0, 2.0, 220.0), |it| it.with_y(20.0)));
        let offset = enemy.unwrap_or(goal) - player.position;
        let is_over_the_pad = quarry.is_none() && offset.xz().length() < 6.0;
        input.yaw = (2.0 * player.facing.xz().angle_to(offset.xz())).clamp(-1.0, 1.0);
        input.throttle = (((if is_over_the_pad { 2.0 } else { 20.0 }) - player.position.y) / 5.0).clamp(-1.0, 1.0);
        input.move_stick.y =
            if enemy.is_some() || player.position.y < 10.0 { 0.0 } else { (offset.xz().length() / 40.0).min(1.0) };
        input.held = if enemy.is_some() { Buttons::FIRE } else { Buttons::empty() };
        input.pressed =
            if self.sim.dashboard().threat_m.is_some_and(|it| it < 45.0) { Buttons::FLARE } else { Buttons::empty() };
        self.tick(&input);
    }
}

#[test]
fn a_game_with_no_script_is_played_to_a_win() {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/outpost"));
    let stage = PreparedLevel::new(Game::open(folder).unwrap().load_first_level(&LoadOptions::default()).unwrap());
    let level = stage.level().clone();
    assert!(level.scripts.iter().all(|script| script.file.starts_with("(built in)")) && level.unvoiced().is_empty());
    assert_eq!([level.problems.clone(), stage.check_ways()].concat(), []);
    let sim = Sim::new(stage, &SimOptions::default());
    let mut bot = Bot { frame: sim.frame(1.0, Vec2::ZERO), sim, events: Vec::new() };

    bot.walk(&[[0.0, 20.0], [0.0, 25.0], [4.0, 26.0], [4.0, 29.0]]);
    bot.wait_until(|bot| bot.height_of("Lift") > 1.0);
    bot.wait_until(|bot| bot.height_of("Lift") < 0.05);
    bot.walk(&[[6.85, 29.0]]);
    bot.wait_until(|bot| bot.height_of("Lift") > 2.95);
    bot.walk(&[
        [11.0, 29.0],
        [11.0, 33.0],
        [0.0, 35.0],
        [-4.0, 38.0],
        [-10.0, 38.0],
        [-6.0, 45.0],
        [2.0, 50.0],
        [10.0, 51.0],
        [-3.0, 52.0],
    ]);
    bot.walk(&[[0.0, 53.0], [0.0, 57.0], [9.0, 58.5]]);
    bot.press_use();
    bot.walk(&[[-3.0, 60.0], [0.5, 60.0], [0.5, 66.0]]);
    bot.wait_until(|bot| bot.height_of("Piece_Door_2") > 2.0);
    bot.walk(&[[0.0, 83.0], [0.0, 90.0], [2.5, 96.0]]);
    bot.press_use();
    assert_eq!((bot.frame.player.mode, bot.sim.has_won()), (Mode::Fly, None));
    while bot.sim.has_won().is_none() {
        bot.fly();
    }
    let count = |is_it: fn(&Event) -> bool| bot.events.iter().filter(|event| is_it(event)).count();
    println!(
        "won after {} s, with {} deaths of others",
        bot.sim.ticks() / 60,
        count(|it| matches!(it, Event::Death { .. }))
    );
    assert!(bot.sim.has_won() == Some(true) && bot.sim.problems().is_empty(), "{:?}", bot.sim.problems());
    assert!(count(|it| *it == Event::Checkpoint) == 3 && count(|it| matches!(it, Event::Use { .. })) == 1);
}
