//! The machines that a host is connected to, and what they say.

use super::schedule::Schedule;
use super::{Host, door};
use crate::channel::{Channel, Garbled};
use crate::link::{Arrival, PeerId};
use crate::lockstep::Entry;
use crate::machine::{Ending, Machine, Notice, PARTING_S, PATIENCE_S};
use crate::wire::{LONGEST_CHAT_CHARS, LONGEST_NAME_CHARS, Member, TO_GUEST, TO_HOST, ToGuest, ToHost, plain};
use aeolus_sim::PlayerId;

/// Machines that are connected and have no seat.
const MOST_STRANGERS: usize = 8;
const GREETING_S: f64 = 10.0;
/// After a few lines at once, a guest may say one in this time.
const CHAT_EVERY_S: f64 = 1.0;
const CHAT_BURST_S: f64 = 5.0;

pub struct Guest {
    pub channel: Channel,
    /// Empty until they are let in, and once they have gone.
    pub seats: Vec<usize>,
    pub name: String,
    pub is_ready: bool,
    /// Whether their players are in the game, and not only in the lobby or catching up.
    pub is_playing: bool,
    /// The bytes of the log that they have been sent, once they have been told to start.
    pub fed: Option<usize>,
    pub schedule: Schedule,
    /// The last tick at which their game differed, and how often it has lately.
    pub difference: Option<(u64, u8)>,
    /// When the connection is closed, unless they have a seat.
    closes_s: f64,
    has_greeted: bool,
    chat_s: f64,
}

impl Guest {
    fn new(channel: Channel, now_s: f64) -> Self {
        Self {
            channel,
            seats: Vec::new(),
            name: String::new(),
            is_ready: false,
            is_playing: false,
            fed: None,
            schedule: Schedule::default(),
            difference: None,
            closes_s: now_s + GREETING_S,
            has_greeted: false,
            chat_s: f64::MIN,
        }
    }

    /// Frees their seats, and leaves a little time for last words. Returns the seats.
    pub fn part(&mut self, now_s: f64) -> Vec<usize> {
        let closes_s = if self.seats.is_empty() { self.closes_s } else { f64::MAX };
        self.closes_s = closes_s.min(now_s + PARTING_S);
        self.has_greeted = true;
        std::mem::take(&mut self.seats)
    }

    pub fn label(&self) -> String {
        label(&self.name, self.seats.first().copied())
    }
}

fn label(name: &str, seat: Option<usize>) -> String {
    match seat {
        _ if !name.is_empty() => plain(name, LONGEST_NAME_CHARS),
        Some(seat) => format!("Player {}", seat + 1),
        None => "Host".to_owned(),
    }
}

impl Host {
    pub fn seated(&mut self) -> impl Iterator<Item = &mut Guest> {
        self.guests.values_mut().filter(|guest| !guest.seats.is_empty())
    }

    fn free_seats(&self, machine: &Machine) -> Vec<usize> {
        let is_taken = |seat: &usize| {
            machine.seats.contains(&PlayerId(*seat)) || self.guests.values().any(|it| it.seats.contains(seat))
        };
        (0..self.options.most_players).filter(|seat| !is_taken(seat)).collect()
    }

    pub fn list_members(&self, machine: &Machine) -> Vec<Member> {
        let member = |name: &str, seat: usize, is_ready, delay_ms| Member {
            seat: seat as u8,
            name: label(name, Some(seat)),
            is_ready,
            delay_ms,
        };
        let own = machine.seats.iter().map(|seat| member(&machine.options.name, seat.0, true, None));
        let others = self.guests.values().flat_map(|guest| {
            let delay_ms = Some((1e3 * guest.channel.round_trip_s()) as u16);
            guest.seats.iter().map(move |&seat| member(&guest.name, seat, guest.is_ready, delay_ms))
        });
        let mut members: Vec<Member> = own.chain(others).collect();
        members.sort_by_key(|member| member.seat);
        members
    }

    pub fn announce(&mut self, machine: &mut Machine, text: String) {
        self.seated().for_each(|guest| guest.channel.write(&ToGuest::News(text.clone())));
        machine.notices.push(Notice::News(text));
    }

    /// With no `from`, it is the host who speaks.
    pub fn pass_on_chat(&mut self, machine: &mut Machine, from: Option<String>, text: &str) {
        let from = from.unwrap_or_else(|| label(&machine.options.name, machine.seats.first().map(|seat| seat.0)));
        let text = plain(text, LONGEST_CHAT_CHARS);
        if !text.is_empty() {
            self.seated()
                .for_each(|guest| guest.channel.write(&ToGuest::Chat { from: from.clone(), text: text.clone() }));
            machine.notices.push(Notice::Chat { from, text });
        }
    }

    /// Takes a guest out of the game, on the same tick everywhere. `how` is for the others, and `reason` for them.
    pub fn dismiss(&mut self, machine: &mut Machine, peer: PeerId, how: &str, reason: Option<&str>) {
        let Some(guest) = self.guests.get_mut(&peer) else { return };
        let (name, seats) = (guest.label(), guest.part(machine.now_s));
        if seats.is_empty() {
            return;
        }
        reason.inspect(|&reason| guest.channel.write(&ToGuest::Removed(reason.to_owned())));
        if let Some(game) = machine.game.as_mut().filter(|_| guest.is_playing) {
            seats.iter().for_each(|&seat| game.write(&Entry::Leave(seat as u8)));
        }
        self.has_new_members = true;
        self.announce(machine, format!("{name} {how}."));
    }

    pub fn receive(&mut self, machine: &mut Machine, arrival: Arrival) {
        let now_s = machine.now_s;
        match arrival {
            Arrival::Packet(peer, packet) => {
                let strangers = self.guests.values().filter(|guest| guest.seats.is_empty()).count();
                if let Some(guest) = self.guests.get_mut(&peer) {
                    guest.channel.receive(&packet, now_s);
                } else {
                    let mut channel = Channel::new(TO_GUEST, TO_HOST, now_s);
                    if strangers < MOST_STRANGERS && machine.ending.is_none() && channel.receive(&packet, now_s) {
                        self.guests.insert(peer, Guest::new(channel, now_s));
                    }
                }
                if self.read_all(machine, peer).is_err() {
                    self.dismiss(machine, peer, "sent what makes no sense, and was taken out", None);
                    self.guests.remove(&peer);
                    machine.link.close(peer);
                }
            }
            Arrival::Heartbeat(peer) => {
                self.guests.get_mut(&peer).into_iter().for_each(|it| it.channel.alive_s = now_s)
            }
            Arrival::Closed(peer) => {
                self.dismiss(machine, peer, "left", None);
                self.guests.remove(&peer);
            }
            Arrival::Warning(text) => machine.notices.push(Notice::Warning(text)),
            Arrival::Failed(reason) => machine.end(Ending::Failed(reason)),
        }
    }

    fn read_all(&mut self, machine: &mut Machine, peer: PeerId) -> Result<(), Garbled> {
        while let Some(message) = self.guests.get_mut(&peer).map_or(Ok(None), |guest| guest.channel.read())? {
            self.obey(machine, peer, message)?;
        }
        Ok(())
    }

    fn obey(&mut self, machine: &mut Machine, peer: PeerId, message: ToHost) -> Result<(), Garbled> {
        let free_seats = self.free_seats(machine);
        let Some(guest) = self.guests.get_mut(&peer) else { return Ok(()) };
        match (message, &mut machine.game) {
            (ToHost::Hello { key, protocol, aeolus, introduction }, _) if !guest.has_greeted => {
                guest.has_greeted = true;
                match door::admit(machine, (key, protocol, &aeolus), &introduction, free_seats) {
                    Ok((name, seats)) => {
                        guest.name = name;
                        guest.seats = seats;
                        let text = format!("{} joined.", guest.label());
                        self.has_new_members = true;
                        self.announce(machine, text);
                    }
                    Err(reason) => {
                        guest.channel.write(&ToGuest::Refused(reason));
                        guest.part(machine.now_s);
                    }
                }
            }
            _ if guest.seats.is_empty() => {}
            (ToHost::Inputs { skipped, changes }, Some(game)) => {
                guest.schedule.add(skipped, &changes, guest.seats.len(), game.logged_ticks + 1)?;
            }
            (ToHost::CaughtUp, Some(game)) if !std::mem::replace(&mut guest.is_playing, true) => {
                guest.seats.iter().for_each(|&seat| game.write(&Entry::Join(seat as u8)));
            }
            (ToHost::OutOfStep { tick, times }, Some(_)) => {
                guest.difference = Some((tick, times));
                self.unreported = Some((guest.label(), tick));
            }
            (ToHost::Ready(is_ready), _) => {
                self.has_new_members |= std::mem::replace(&mut guest.is_ready, is_ready) != is_ready
            }
            (ToHost::NextSeat, None) => {
                let next = free_seats.iter().find(|&&seat| seat > guest.seats[0]).or(free_seats.first());
                guest.seats[0] = next.copied().unwrap_or(guest.seats[0]);
                self.has_new_members = true;
            }
            (ToHost::Chat(text), _) if guest.chat_s < machine.now_s => {
                guest.chat_s = guest.chat_s.max(machine.now_s - CHAT_BURST_S) + CHAT_EVERY_S;
                let from = guest.label();
                self.pass_on_chat(machine, Some(from), &text);
            }
            (ToHost::Goodbye, _) => self.dismiss(machine, peer, "left", None),
            _ => {}
        }
        Ok(())
    }

    /// Gives up on those who are silent, or who take in nothing that they are sent.
    pub fn drop_the_absent(&mut self, machine: &mut Machine) {
        let now_s = machine.now_s;
        let is_absent = |it: &Channel| {
            now_s - it.alive_s > PATIENCE_S[0]
                || now_s - it.heard_s > PATIENCE_S[1]
                || it.backlog_bytes() > 2 * TO_GUEST.message_bytes
        };
        let absent: Vec<PeerId> =
            self.guests.iter().filter(|(_, it)| is_absent(&it.channel)).map(|(&peer, _)| peer).collect();
        for peer in absent {
            self.dismiss(
                machine,
                peer,
                "no longer answers, and has left",
                Some("you were out of touch for too long; join again"),
            );
        }
        for (peer, _) in self.guests.extract_if(.., |_, guest| guest.seats.is_empty() && now_s > guest.closes_s) {
            machine.link.close(peer);
        }
    }
}
