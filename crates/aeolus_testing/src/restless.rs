use aeolus_core::Portable;
/// A seeded player who never settles: new sticks about twice a second, long pushes along walls and
/// back into corners, jumps, sprints, crouches and aiming.
#[derive(Clone, Debug)]
pub struct Restless {
    random: fastrand::Rng,
    ticks_left: u32,
    /// Right and forward.
    pub move_stick: [f32; 2],
    /// Right and up.
    pub look_stick: [f32; 2],
    /// True for one tick.
    pub jumps: bool,
    /// Held.
    pub sprints: bool,
    /// Held.
    pub crouches: bool,
    /// Held.
    pub aims: bool,
}

impl Restless {
    /// With nothing touched yet.
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            ticks_left: 0,
            move_stick: [0.0; 2],
            look_stick: [0.0; 2],
            jumps: false,
            sprints: false,
            crouches: false,
            aims: false,
        }
    }

    /// Moves on by a tick. `forward_y` is the camera's, which they tend to bring back to level.
    pub fn tick(&mut self, forward_y: f32) {
        let random = &mut self.random;
        self.jumps = random.u8(..150) == 0;
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            return;
        }
        let (degrees, ticks) = match random.u8(..16) {
            0 => (150.0 + random.f32() * 60.0, 90),
            1 => (random.f32() * 120.0 - 60.0, 90),
            2..=8 => (random.f32() * 120.0 - 60.0, random.u32(10..36)),
            _ => (random.f32() * 360.0, random.u32(10..36)),
        };
        let push = [0.0, 0.3, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0][random.usize(..8)];
        self.ticks_left = ticks;
        self.move_stick = [degrees.to_radians().portable_sin() * push, degrees.to_radians().portable_cos() * push];
        let tilt = (random.f32() * 1.6 - 0.8 - (forward_y + 0.25) * 0.7).clamp(-1.0, 1.0);
        self.look_stick = if random.u8(..5) == 0 { [0.0; 2] } else { [random.f32() * 2.0 - 1.0, tilt] };
        self.sprints = random.u8(..4) == 0;
        self.crouches = random.u8(..12) == 0;
        self.aims = random.u8(..16) == 0;
    }
}
