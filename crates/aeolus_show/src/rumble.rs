//! Mixes what happens to a player into one level for each motor of their gamepad.

use aeolus_sim::{Event, ObjectId, Rotor, Sim};
use glam::{Vec2, Vec3};

/// A blast is felt up to this many of its radii away.
const FELT_RADII: f32 = 5.0;

/// It fades to nothing over its length.
struct Pulse {
    levels: Vec2,
    length_s: f32,
    age_s: f32,
}

/// Levels are for the strong motor and the weak one, from 0 to 1.
#[derive(Default)]
pub(crate) struct Rumble {
    pulses: Vec<Pulse>,
    /// These start at their full strength in the next frame, however long that takes to come.
    new_pulses: Vec<Pulse>,
    rotor_levels: Vec2,
}

impl Rumble {
    /// `player` is the player's body, which is at `position`.
    pub fn feel(&mut self, event: &Event, sim: &Sim, player: ObjectId, position: Vec3) {
        let is_player = |body: &String| *body == sim.name(player);
        let (strength, [strong, weak], length_s) = match event {
            Event::Fire { body, weapon, .. } if is_player(body) => {
                let strength = sim.level().weapon(weapon).map_or(0.0, |weapon| weapon.rumble);
                (strength, [strength, 1.0], 0.08 + 0.2 * strength * strength)
            }
            Event::Damage { body, amount, .. } if is_player(body) => (0.35 + amount / 60.0, [1.0, 0.5], 0.25),
            Event::Damage { attacker: Some(attacker), .. } if is_player(attacker) => {
                let swung = sim.weapon(player).filter(|weapon| weapon.melee.is_some());
                swung.map_or((0.3, [0.0, 1.0], 0.06), |weapon| (weapon.rumble, [0.8, 1.0], 0.16))
            }
            Event::Block { body, attacker } if is_player(body) || is_player(attacker) => (0.45, [0.6, 1.0], 0.1),
            Event::Parry { body, attacker } if is_player(body) || is_player(attacker) => (0.8, [1.0, 1.0], 0.16),
            Event::Death { body, .. } if is_player(body) => (1.0, [1.0, 1.0], 0.9),
            Event::Land { body, speed } if is_player(body) => (0.1 + speed / 20.0, [1.0, 0.3], 0.18),
            Event::Crash { body, speed } if is_player(body) => (0.4 + speed / 25.0, [1.0, 0.8], 0.5),
            Event::Explosion { position: blast, radius, .. } => {
                (1.0 - position.distance((*blast).into()) / (FELT_RADII * radius.max(0.1)), [1.0, 0.4], 0.45)
            }
            _ => return,
        };
        if strength > 0.0 {
            self.new_pulses.push(Pulse { levels: Vec2::new(strong, weak) * strength.min(1.0), length_s, age_s: 0.0 });
        }
    }

    /// `rotor` is that of the helicopter that they fly.
    pub fn advance(&mut self, rotor: Option<Rotor>, dt_s: f32) {
        self.pulses.iter_mut().for_each(|pulse| pulse.age_s += dt_s);
        self.pulses.retain(|pulse| pulse.age_s < pulse.length_s);
        self.pulses.append(&mut self.new_pulses);
        self.rotor_levels = rotor.map_or(Vec2::ZERO, |rotor| {
            Vec2::new(0.12 * (rotor.load - 1.0).max(0.0), 0.04 + 0.05 * rotor.load) * rotor.speed
        });
    }

    pub fn levels(&self) -> Vec2 {
        let pulses = self.pulses.iter().map(|pulse| pulse.levels * (1.0 - pulse.age_s / pulse.length_s));
        (pulses.fold(Vec2::ZERO, Vec2::max) + self.rotor_levels).min(Vec2::ONE)
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }
}
