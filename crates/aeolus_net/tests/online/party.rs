//! Machines that play one game over a simulated network, frame by frame.

use crate::network::{Conditions, KEY, Network, Socket};
use aeolus_level::{Game, LoadOptions};
use aeolus_net::{Ending, HostOptions, Key, MachineOptions, Notice, Online, Progress, Status, Version};
use aeolus_sim::{Buttons, Event, Frame, Input, PreparedLevel, Session, SessionOptions};
use aeolus_testing::Restless;
use glam::Vec2;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Instant;

const STEP_S: f64 = 1.0 / 240.0;
/// The whole state is compared this often, and the events on every tick.
const COMPARED_EVERY_TICKS: u64 = 10;

/// What a machine has on its disk.
#[derive(Clone)]
pub struct Installed {
    pub prepared: PreparedLevel,
    pub version: Version,
}

impl Installed {
    pub fn new(game: &Game) -> Self {
        let level = game.load_first_level(&LoadOptions::default()).unwrap();
        Self { version: Version::of(game, &LoadOptions::default(), &level), prepared: PreparedLevel::new(level) }
    }
}

pub type Hands = Box<dyn FnMut() -> Input>;

/// One who runs about, looks round and strikes.
pub fn restless(seed: u64) -> Hands {
    let (mut it, mut random) = (Restless::new(seed), fastrand::Rng::with_seed(seed));
    Box::new(move || {
        it.tick(-0.25);
        let mut input = Input::default();
        input.move_stick = it.move_stick.into();
        // A thumb is never still.
        input.look_stick = Vec2::new(it.look_stick[0] + 0.05 * random.f32(), 0.0);
        let held = [(it.sprints, Buttons::SPRINT), (it.crouches, Buttons::CROUCH), (it.aims, Buttons::AIM)];
        input.held = held.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let taps = [(25, Buttons::FIRE), (150, Buttons::JUMP), (200, Buttons::DODGE), (400, Buttons::NEXT_WEAPON)];
        input.pressed = taps.into_iter().filter(|it| random.u16(..it.0) == 0).map(|it| it.1).collect();
        input
    })
}

pub struct Machine {
    pub session: Session,
    pub online: Online,
    pub hands: Hands,
    pub frame_s: f64,
    /// When its next frame is. To put this off is to stall it.
    pub due_s: f64,
    /// How many ticks it has time for in a frame. With `None`, as many as this computer runs in one.
    pub most_ticks: Option<usize>,
    /// Whether it draws, and its last picture.
    pub draws: bool,
    pub frame: Option<Frame>,
    pub checksums: BTreeMap<u64, u32>,
    pub events: BTreeMap<u64, Vec<Event>>,
    pub notices: Vec<Notice>,
    pub fault: Option<String>,
}

impl Machine {
    fn run_frame(&mut self, now_s: f64) {
        let (began, players, mut ticks) = (Instant::now(), self.online.seats().len(), 0);
        self.online.receive(now_s);
        while self.fault.is_none()
            && self.most_ticks.map_or_else(|| began.elapsed().as_secs_f64() < self.frame_s, |most| ticks < most)
        {
            ticks += 1;
            match self.online.step(&mut self.session, || (0..players).map(|_| (self.hands)()).collect()) {
                Ok(Some(Progress::Ticked(events))) => self.note_tick(events),
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(problem) => self.fault = Some(problem.to_string()),
            }
        }
        self.online.send();
        self.notices.extend(self.online.take_notices());
        if self.draws {
            let previous = self.frame.take().map(|it| it.camera.take);
            self.frame = self.online.frame(&self.session, 0, previous.as_ref(), Vec2::ZERO);
        }
    }

    fn note_tick(&mut self, events: Vec<Event>) {
        let tick = self.ticks();
        self.session.sim_mut().take_changes();
        self.events.insert(tick, events);
        if tick.is_multiple_of(COMPARED_EVERY_TICKS) && self.online.status() == Status::Playing {
            self.checksums.insert(tick, self.session.sim().checksum());
        }
    }

    pub fn ticks(&self) -> u64 {
        self.session.sim().ticks()
    }

    /// Why it was refused, removed or cut off.
    pub fn failure(&self) -> String {
        match self.online.status() {
            Status::Ended(Ending::Failed(reason)) => reason,
            _ => String::new(),
        }
    }
}

pub struct Party {
    pub network: Rc<RefCell<Network>>,
    pub game: Installed,
    pub machines: Vec<Machine>,
    pub now_s: f64,
}

impl Party {
    /// With no machine yet.
    pub fn new(game: &Installed, conditions: Conditions, seed: u64) -> Self {
        Self { network: Network::new(conditions, seed), game: game.clone(), machines: Vec::new(), now_s: 0.0 }
    }

    /// So many machines with an idle player each, in a game that has begun and has room for eight.
    pub fn of(count: usize, game: &Installed, conditions: Conditions) -> Self {
        let mut party = Self::new(game, conditions, 1);
        party.begin(count, |_| {});
        party
    }

    pub fn begin(&mut self, count: usize, adjust: impl Fn(&mut MachineOptions)) {
        let mut options = HostOptions::new(8);
        options.starts_with = Some(count);
        self.host(options, SessionOptions::default(), &adjust);
        for index in 1..count {
            self.join(&self.game.clone(), KEY, &adjust);
            self.run_until(10.0, |it| !it.machines[index].online.seats().is_empty());
        }
        self.run_until(10.0, |it| it.machines.iter().all(|it| it.ticks() > 0));
    }

    pub fn host(&mut self, options: HostOptions, session: SessionOptions, adjust: impl Fn(&mut MachineOptions)) {
        let mut session = Session::new(self.game.prepared.clone(), session).unwrap();
        let mut own = MachineOptions::new(self.game.version.clone());
        adjust(&mut own);
        let online = Online::host(self.socket(KEY), &mut session, own, options, self.now_s);
        self.add(session, online);
    }

    /// Returns the machine's index.
    pub fn join(&mut self, game: &Installed, key: Key, adjust: impl Fn(&mut MachineOptions)) -> usize {
        let mut session = Session::new(game.prepared.clone(), SessionOptions::default()).unwrap();
        let mut own = MachineOptions::new(game.version.clone());
        adjust(&mut own);
        let online = Online::join(self.socket(key), &mut session, own, self.now_s);
        self.add(session, online);
        self.machines.len() - 1
    }

    fn socket(&self, key: Key) -> Socket {
        Socket { network: self.network.clone(), index: self.machines.len(), key }
    }

    fn add(&mut self, session: Session, online: Online) {
        self.machines.push(Machine {
            session,
            online,
            hands: Box::new(Input::default),
            // No two screens keep time with one another.
            frame_s: 1.0 / (60.0 + 0.013 * self.machines.len() as f64),
            due_s: self.now_s,
            most_ticks: Some(200),
            draws: false,
            frame: None,
            checksums: BTreeMap::new(),
            events: BTreeMap::new(),
            notices: Vec::new(),
            fault: None,
        });
    }

    pub fn fight(&mut self) {
        self.machines.iter_mut().zip(0..).for_each(|(machine, seed)| machine.hands = restless(seed));
    }

    /// Moves on to the next frame of any machine, and returns whose it was.
    pub fn step(&mut self) -> Option<usize> {
        let next = (0..self.machines.len()).min_by(|&a, &b| self.machines[a].due_s.total_cmp(&self.machines[b].due_s));
        let next = next.filter(|&index| self.machines[index].due_s <= self.now_s + STEP_S);
        self.now_s = next.map_or(self.now_s + STEP_S, |index| self.machines[index].due_s.max(self.now_s));
        self.network.borrow_mut().now_s = self.now_s;
        let machine = &mut self.machines[next?];
        machine.due_s = self.now_s + machine.frame_s;
        machine.run_frame(self.now_s);
        next
    }

    pub fn run(&mut self, seconds: f64) {
        let end_s = self.now_s + seconds;
        self.run_until(seconds + 1.0, |it| it.now_s >= end_s);
    }

    /// Returns how long it took.
    #[track_caller]
    pub fn run_until(&mut self, patience_s: f64, mut is_done: impl FnMut(&Self) -> bool) -> f64 {
        let began_s = self.now_s;
        while !is_done(self) {
            let statuses = || self.machines.iter().map(|it| it.online.status()).collect::<Vec<_>>();
            assert!(self.now_s < began_s + patience_s, "it never came about: {:?}", statuses());
            self.step();
        }
        self.now_s - began_s
    }

    /// That this machine plays, and has had the host's events and state since a tick.
    #[track_caller]
    pub fn assert_in_step(&self, index: usize, from_tick: u64) {
        let (host, guest) = (&self.machines[0], &self.machines[index]);
        assert_eq!((guest.online.status(), &guest.fault), (Status::Playing, &None));
        assert!(host.ticks() - guest.ticks() < 60 && guest.checksums.range(from_tick..).count() > 3);
        for (tick, sum) in guest.checksums.range(from_tick..) {
            assert!(host.checksums.get(tick).is_none_or(|it| it == sum), "machine {index} after tick {tick}");
        }
        assert!(guest.events.range(from_tick..).all(|(tick, events)| host.events[tick] == *events));
    }
}
