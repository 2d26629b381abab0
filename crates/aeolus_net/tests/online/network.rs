//! A network with a seeded clock, which delays, loses and reorders packets.

use aeolus_net::{Arrival, Key, Link, PeerId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub const KEY: Key = [7; 16];
/// What QUIC, UDP and IPv6 add to a packet.
pub const WRAPPING_BYTES: usize = 80;

#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub round_trip_s: f64,
    /// Each packet is early or late by up to half of this.
    pub jitter_s: f64,
    /// The share of packets that is lost, each way.
    pub loss: f64,
}

pub const POOR: Conditions = Conditions { round_trip_s: 0.15, jitter_s: 0.03, loss: 0.05 };

/// Given the sender and a packet, it returns those that go in its place.
pub type Tamper = Box<dyn FnMut(usize, Vec<u8>) -> Vec<Vec<u8>>>;

/// Machine 0 is the host.
pub struct Network {
    pub conditions: Conditions,
    pub now_s: f64,
    pub tamper: Tamper,
    /// For each guest, to the host and from it.
    pub sent_bytes: BTreeMap<usize, [usize; 2]>,
    pub largest_bytes: usize,
    random: fastrand::Rng,
    /// By whom they are for, and then by when they come, in microseconds.
    on_the_way: BTreeMap<(usize, u64, u64), Arrival>,
    count: u64,
}

impl Network {
    pub fn new(conditions: Conditions, seed: u64) -> Rc<RefCell<Self>> {
        Rc::new(RefCell::new(Self {
            conditions,
            now_s: 0.0,
            tamper: Box::new(|_, packet| vec![packet]),
            sent_bytes: BTreeMap::new(),
            largest_bytes: 0,
            random: fastrand::Rng::with_seed(seed),
            on_the_way: BTreeMap::new(),
            count: 0,
        }))
    }

    fn post(&mut self, to: usize, arrival: Arrival) {
        let Conditions { round_trip_s, jitter_s, .. } = self.conditions;
        let delay_s = (round_trip_s / 2.0 + (self.random.f64() - 0.5) * jitter_s).max(0.0);
        self.count += 1;
        self.on_the_way.insert((to, (1e6 * (self.now_s + delay_s)) as u64, self.count), arrival);
    }
}

/// One machine's end of it.
pub struct Socket {
    pub network: Rc<RefCell<Network>>,
    pub index: usize,
    pub key: Key,
}

impl Link for Socket {
    fn receive(&mut self) -> Option<Arrival> {
        let network = &mut *self.network.borrow_mut();
        let due = (self.index, 0, 0)..=(self.index, (1e6 * network.now_s) as u64, u64::MAX);
        let first = *network.on_the_way.range(due).next()?.0;
        network.on_the_way.remove(&first)
    }

    fn send(&mut self, PeerId(to): PeerId, packet: Vec<u8>) {
        let (network, bytes) = (&mut *self.network.borrow_mut(), packet.len() + WRAPPING_BYTES);
        network.sent_bytes.entry(self.index.max(to as usize)).or_default()[usize::from(self.index == 0)] += bytes;
        network.largest_bytes = network.largest_bytes.max(bytes);
        for packet in (network.tamper)(self.index, packet) {
            if network.random.f64() >= network.conditions.loss {
                network.post(to as usize, Arrival::Packet(PeerId(self.index as u64), packet));
            }
        }
    }

    fn close(&mut self, PeerId(to): PeerId) {
        self.network.borrow_mut().post(to as usize, Arrival::Closed(PeerId(self.index as u64)));
    }

    fn key(&self) -> Key {
        self.key
    }
}
