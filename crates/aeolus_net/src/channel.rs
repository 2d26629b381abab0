//! Messages that arrive whole, once and in order, over packets that may not.
//!
//! A lost packet must not hold the game up for a round trip, as it would in a QUIC stream. So each packet repeats the bytes of the
//! last few, as far as a player's share of the traffic allows. What is still missing is asked for again. A long backlog, as for
//! catching up, goes in full packets with no repeats.

use crate::link::LARGEST_PACKET_BYTES;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const PAYLOAD_BYTES: usize = 960;
/// Of a packet: ours, QUIC's, UDP's and IP's.
const HEADER_BYTES: f64 = 88.0;
const SHARE_BYTES_PER_S: f64 = 8800.0;
const MOST_SAVED_BYTES: f64 = 1200.0;
/// A packet waits until it can repeat the first so many, and never repeats more than the second.
const REPEATS: [usize; 2] = [2, 4];
const LONGEST_WAIT_S: f64 = 0.05;
const ACK_EVERY_S: f64 = 0.03;
const KEEP_ALIVE_S: f64 = 0.2;
const BACKLOG_PACKETS_PER_S: f64 = 1500.0;
const MOST_PACKETS_AT_ONCE: f64 = 48.0;
const MOST_GAPS: usize = 16;

/// What one way of a channel may hold, which bounds its memory.
#[derive(Clone, Copy)]
pub struct Limits {
    /// On their way, with no word that they have arrived.
    pub window_bytes: usize,
    pub message_bytes: usize,
}

/// It is followed by its CRC-32.
#[derive(Serialize, Deserialize)]
struct Packet<'a> {
    /// How many bytes of the other's stream have arrived, and the start and the length of each gap after those.
    received: u64,
    gaps: Vec<(u32, u32)>,
    offset: u64,
    bytes: &'a [u8],
}

/// The other machine sent what no Aeolus of this version would.
#[derive(Debug)]
pub struct Garbled;

pub struct Channel {
    outgoing: Outgoing,
    incoming: Incoming,
    /// When a packet last came, and when there was last any sign of life.
    pub heard_s: f64,
    pub alive_s: f64,
}

#[derive(Default)]
struct Outgoing {
    window_bytes: usize,
    /// From `acked` on.
    bytes: VecDeque<u8>,
    acked: u64,
    sent: u64,
    /// Where the news of each of the last packets began, newest first.
    starts: VecDeque<u64>,
    /// Where each packet ended, and when it left.
    flights: VecDeque<(u64, f64)>,
    gaps: Vec<(u64, u64)>,
    /// What has lately been sent again, and when.
    resent: Vec<(u64, u64, f64)>,
    round_trip_s: Option<f64>,
    progress_s: f64,
    sent_s: f64,
    flushed_s: f64,
    allowance_bytes: f64,
}

struct Incoming {
    limits: Limits,
    received: u64,
    /// What has come of the bytes after those.
    early: VecDeque<Option<u8>>,
    unread: VecDeque<u8>,
    owes_ack: bool,
}

impl Channel {
    pub fn new(outgoing: Limits, incoming: Limits, now_s: f64) -> Self {
        Self {
            outgoing: Outgoing {
                window_bytes: outgoing.window_bytes,
                progress_s: now_s,
                flushed_s: now_s,
                allowance_bytes: MOST_SAVED_BYTES,
                ..Outgoing::default()
            },
            incoming: Incoming {
                limits: incoming,
                received: 0,
                early: VecDeque::new(),
                unread: VecDeque::new(),
                owes_ack: false,
            },
            heard_s: now_s,
            alive_s: now_s,
        }
    }

    pub fn round_trip_s(&self) -> f64 {
        self.outgoing.round_trip_s()
    }

    /// The bytes that are not known to have arrived.
    pub fn backlog_bytes(&self) -> usize {
        self.outgoing.bytes.len()
    }

    pub fn write(&mut self, message: &impl Serialize) {
        self.outgoing.bytes.extend(encode(&encode(message)));
    }

    /// The next whole message, if there is one.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Garbled> {
        let unread = self.incoming.unread.make_contiguous();
        let (length, rest) = match postcard::take_from_bytes::<u32>(unread) {
            Ok((length, rest)) if length as usize <= self.incoming.limits.message_bytes => (length as usize, rest),
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
            _ => return Err(Garbled),
        };
        let Some(bytes) = rest.get(..length) else { return Ok(None) };
        let (message, used) = (postcard::from_bytes(bytes).map_err(|_| Garbled), unread.len() - rest.len() + length);
        self.incoming.unread.drain(..used);
        message.map(Some)
    }

    /// Returns whether it was a packet of ours. Read all messages after each, or they pile up.
    pub fn receive(&mut self, packet: &[u8], now_s: f64) -> bool {
        let whole = packet.split_last_chunk().filter(|_| packet.len() <= LARGEST_PACKET_BYTES);
        let body = whole.filter(|(body, sum)| crc32fast::hash(body) == u32::from_le_bytes(**sum));
        let Some(packet) = body.and_then(|(body, _)| postcard::from_bytes::<Packet>(body).ok()) else { return false };
        self.heard_s = now_s;
        self.alive_s = now_s;
        self.outgoing.note_arrivals(packet.received, &packet.gaps, now_s);
        self.incoming.take(packet.offset, packet.bytes);
        true
    }

    /// The packets to send now.
    pub fn flush(&mut self, now_s: f64) -> Vec<Vec<u8>> {
        let mut ranges = self.outgoing.ranges_due(now_s);
        let quiet_s = now_s - self.outgoing.sent_s;
        if ranges.is_empty() && quiet_s >= if self.incoming.owes_ack { ACK_EVERY_S } else { KEEP_ALIVE_S } {
            ranges.push((self.outgoing.acked, self.outgoing.acked));
        }
        let gaps = if ranges.is_empty() { Vec::new() } else { self.incoming.gaps() };
        let seal = |(from, to): (u64, u64)| {
            let it = &mut self.outgoing;
            let bytes: Vec<u8> =
                it.bytes.range((from - it.acked) as usize..(to - it.acked) as usize).copied().collect();
            it.allowance_bytes = (it.allowance_bytes - HEADER_BYTES - bytes.len() as f64).max(-MOST_SAVED_BYTES);
            it.sent_s = now_s;
            self.incoming.owes_ack = false;
            let mut packet =
                encode(&Packet { received: self.incoming.received, gaps: gaps.clone(), offset: from, bytes: &bytes });
            packet.extend(crc32fast::hash(&packet).to_le_bytes());
            packet
        };
        ranges.into_iter().map(seal).collect()
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain numbers and text always encode")
}

impl Outgoing {
    fn round_trip_s(&self) -> f64 {
        self.round_trip_s.unwrap_or(0.2)
    }

    fn note_arrivals(&mut self, received: u64, gaps: &[(u32, u32)], now_s: f64) {
        if !(self.acked..=self.sent).contains(&received) {
            return;
        }
        let gap = |&(start, length): &(u32, u32)| {
            (received + u64::from(start), received + u64::from(start) + u64::from(length))
        };
        self.gaps = gaps.iter().take(MOST_GAPS).map(gap).filter(|gap| gap.1 <= self.sent).collect();
        if received == self.acked {
            return;
        }
        self.bytes.drain(..(received - self.acked) as usize);
        self.acked = received;
        self.progress_s = now_s;
        let landed = std::iter::from_fn(|| self.flights.pop_front_if(|flight| flight.0 <= received)).last();
        if let Some(sample_s) = landed.map(|(_, left_s)| now_s - left_s) {
            // A long one may have waited for a packet that was lost.
            let smoothed = |known_s: f64| known_s + 0.1 * (sample_s.min(1.5 * known_s + 0.02) - known_s);
            self.round_trip_s = Some(self.round_trip_s.map_or(sample_s.min(0.5), smoothed));
        }
    }

    fn ranges_due(&mut self, now_s: f64) -> Vec<(u64, u64)> {
        let dt_s = now_s - std::mem::replace(&mut self.flushed_s, now_s);
        self.allowance_bytes = (self.allowance_bytes + dt_s * SHARE_BYTES_PER_S).min(MOST_SAVED_BYTES);
        let most = (dt_s * BACKLOG_PACKETS_PER_S).clamp(1.0, MOST_PACKETS_AT_ONCE) as usize;
        let mut ranges = self.lost(most, now_s);
        let end = self.acked + self.bytes.len().min(self.window_bytes) as u64;
        while self.sent < end && ranges.len() < most {
            let to = end.min(self.sent + PAYLOAD_BYTES as u64);
            let Some(from) = self.start_of_packet(to, now_s) else { break };
            if self.sent == self.acked {
                self.progress_s = now_s;
            }
            self.starts.truncate(REPEATS[1] - 1);
            self.starts.push_front(std::mem::replace(&mut self.sent, to));
            self.flights.push_back((to, now_s));
            ranges.push((from, to));
        }
        ranges
    }

    /// Where a packet that ends at `to` begins, unless it should wait.
    fn start_of_packet(&self, to: u64, now_s: f64) -> Option<u64> {
        let back =
            |repeats: usize| self.starts.iter().take(repeats).next_back().map_or(self.sent, |&it| it.max(self.acked));
        let spare_bytes = self.allowance_bytes - HEADER_BYTES - (to - self.sent) as f64;
        let is_urgent = to - self.sent == PAYLOAD_BYTES as u64 || now_s - self.sent_s >= LONGEST_WAIT_S;
        let is_affordable = spare_bytes >= (self.sent - back(REPEATS[0])) as f64;
        let earliest = self.sent.saturating_sub(spare_bytes as u64).max(to.saturating_sub(PAYLOAD_BYTES as u64));
        (is_urgent || is_affordable).then(|| back(REPEATS[1]).max(earliest))
    }

    /// The gaps that have been told of, or after a silence the oldest bytes, unless they have lately been sent again.
    fn lost(&mut self, most: usize, now_s: f64) -> Vec<(u64, u64)> {
        let patience_s = 1.25 * self.round_trip_s() + 0.05;
        self.resent.retain(|&(_, to, sent_s)| to > self.acked && now_s - sent_s < patience_s);
        let oldest = (self.acked, self.sent.min(self.acked + PAYLOAD_BYTES as u64));
        let is_silent = now_s - self.progress_s > 1.5 * patience_s;
        let pieces = self.gaps.iter().copied().chain(is_silent.then_some(oldest)).flat_map(|(from, to)| {
            (from..to).step_by(PAYLOAD_BYTES).map(move |from| (from, to.min(from + PAYLOAD_BYTES as u64)))
        });
        let mut ranges = Vec::new();
        for (from, to) in pieces {
            if ranges.len() < most && self.resent.iter().all(|it| from < it.0 || from >= it.1) {
                self.resent.push((from, to, now_s));
                ranges.push((from, to));
            }
        }
        ranges
    }
}

impl Incoming {
    fn take(&mut self, offset: u64, bytes: &[u8]) {
        let end = offset.saturating_add(bytes.len() as u64);
        self.owes_ack |= !bytes.is_empty();
        if bytes.is_empty() || end <= self.received || end - self.received > self.limits.window_bytes as u64 {
            return;
        }
        self.early.resize(self.early.len().max((end - self.received) as usize), None);
        for (at, &byte) in (offset..end).zip(bytes).filter(|(at, _)| *at >= self.received) {
            self.early[(at - self.received) as usize] = Some(byte);
        }
        while let Some(byte) = self.early.pop_front_if(|it| it.is_some()).flatten() {
            self.unread.push_back(byte);
            self.received += 1;
        }
    }

    fn gaps(&mut self) -> Vec<(u32, u32)> {
        let mut start = 0;
        let runs = self.early.make_contiguous().chunk_by(|a, b| a.is_none() == b.is_none()).filter_map(|run| {
            let own = (start, run.len() as u32);
            start += own.1;
            run[0].is_none().then_some(own)
        });
        runs.take(MOST_GAPS).collect()
    }
}
