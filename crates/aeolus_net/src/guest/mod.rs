//! A machine that has joined another's game.

mod clock;
mod foresight;

use crate::channel::{Channel, Garbled, encode};
use crate::inputs::InputCoder;
use crate::link::{Arrival, PeerId};
use crate::lockstep::{Lockstep, Progress};
use crate::machine::{Ending, Machine, Notice, PATIENCE_S, Status};
use crate::wire::{
    AEOLUS_VERSION, Introduction, LONGEST_CHAT_CHARS, LONGEST_NAME_CHARS, PROTOCOL, TO_GUEST, TO_HOST, ToGuest, ToHost,
    plain,
};
use aeolus_level::{MOST_PLAYERS, Problem};
use aeolus_sim::{Frame, Input, PlayerId, Session, Take, View};
use clock::{InputClock, Playback};
use foresight::Foresight;
use glam::Vec2;
use std::collections::VecDeque;

const CONNECTING_S: f64 = 15.0;
/// With more of the log in hand than the first, it is played as fast as can be, down to the second.
const BEHIND_TICKS: [u64; 2] = [60, 4];
const LONGEST_REASON_CHARS: usize = 200;
/// Checksums that were on their way when it started again do not count.
const GRACE_TICKS: u64 = 60;
/// It gives up if its game differs so often, with less than so many ticks between.
const MOST_DIFFERENCES: u8 = 4;
const FORGOTTEN_TICKS: u64 = 1800;

pub struct Guest {
    pub channel: Channel,
    has_heard: bool,
    /// The ticks that there were when it was told to start.
    ticks_at_start: u64,
    /// It runs once the game has been caught up with.
    clock: Option<InputClock>,
    playback: Playback,
    /// Ticks of the log that are due to be played.
    owed_ticks: u64,
    is_waiting: bool,
    /// How many of its own ticks have had none of the log to play.
    pub waited_ticks: u64,
    coder: InputCoder,
    sent_tick: u64,
    /// Its players' inputs that the game has yet to get.
    pending: VecDeque<(u64, Vec<Input>)>,
    foresights: Vec<Foresight>,
    /// The last tick at which its game differed, and how often it has lately.
    difference: (u64, u8),
    has_host_left: bool,
}

impl Guest {
    pub fn new(machine: &Machine) -> Self {
        let (options, mut channel) = (&machine.options, Channel::new(TO_HOST, TO_GUEST, machine.now_s));
        let name = plain(&options.name, LONGEST_NAME_CHARS);
        let introduction =
            encode(&Introduction { name, players: options.players as u8, version: options.version.clone() });
        channel.write(&ToHost::Hello {
            key: machine.link.key(),
            protocol: PROTOCOL,
            aeolus: AEOLUS_VERSION.to_owned(),
            introduction,
        });
        channel.write(&ToHost::Ready(options.is_ready));
        Self {
            channel,
            has_heard: false,
            ticks_at_start: 0,
            clock: None,
            playback: Playback::default(),
            owed_ticks: 0,
            is_waiting: false,
            waited_ticks: 0,
            coder: InputCoder::default(),
            sent_tick: 0,
            pending: VecDeque::new(),
            foresights: Vec::new(),
            difference: (0, 0),
            has_host_left: false,
        }
    }

    pub fn status(&self, machine: &Machine) -> Status {
        match &machine.game {
            None if machine.seats.is_empty() => Status::Connecting,
            None => Status::Lobby,
            Some(_) if self.clock.is_some() => Status::Playing,
            Some(game) => {
                Status::CatchingUp(game.played_ticks as f32 / game.logged_ticks.max(self.ticks_at_start).max(1) as f32)
            }
        }
    }

    pub fn receive(&mut self, machine: &mut Machine, arrival: Arrival) {
        match arrival {
            Arrival::Packet(_, packet) => {
                self.has_heard |= self.channel.receive(&packet, machine.now_s);
                if self.read_all(machine).is_err() {
                    machine.end(Ending::Failed(
                        "the host sent what makes no sense; use the same version of Aeolus".to_owned(),
                    ));
                }
            }
            Arrival::Heartbeat(_) => self.channel.alive_s = machine.now_s,
            Arrival::Closed(_) if self.has_host_left => {}
            Arrival::Closed(_) => {
                machine.end(Ending::Failed("the connection to the host was lost; join again".to_owned()))
            }
            Arrival::Warning(text) => machine.notices.push(Notice::Warning(text)),
            Arrival::Failed(reason) => machine.end(Ending::Failed(reason)),
        }
    }

    fn read_all(&mut self, machine: &mut Machine) -> Result<(), Garbled> {
        while let Some(message) = self.channel.read()? {
            match message {
                _ if machine.ending.is_some() => {}
                ToGuest::Refused(reason) | ToGuest::Removed(reason) => {
                    machine.end(Ending::Failed(plain(&reason, LONGEST_REASON_CHARS)))
                }
                ToGuest::Log(bytes) => machine.game.as_mut().ok_or(Garbled)?.append(&bytes)?,
                ToGuest::Timing { tick, margin_ticks } => {
                    self.clock.iter_mut().for_each(|clock| clock.note_timing(tick, margin_ticks, machine.now_s));
                }
                ToGuest::Members { mut all, own_seats } => {
                    all.retain(|member| usize::from(member.seat) < MOST_PLAYERS);
                    all.truncate(MOST_PLAYERS);
                    all.iter_mut().for_each(|member| member.name = plain(&member.name, LONGEST_NAME_CHARS));
                    machine.members = all;
                    machine.seats =
                        own_seats.into_iter().take(machine.options.players).map(|it| PlayerId(it.into())).collect();
                }
                ToGuest::Start { opening, ticks } => {
                    machine.game.get_or_insert_with(|| Lockstep::new(opening, 0));
                    self.ticks_at_start = ticks;
                }
                ToGuest::Chat { from, text } => {
                    machine.notices.push(Notice::Chat {
                        from: plain(&from, LONGEST_NAME_CHARS),
                        text: plain(&text, LONGEST_CHAT_CHARS),
                    });
                }
                ToGuest::News(text) => machine.notices.push(Notice::News(plain(&text, LONGEST_REASON_CHARS))),
                ToGuest::HostLeft => self.has_host_left = true,
            }
        }
        Ok(())
    }

    pub fn pass_time(&mut self, machine: &mut Machine, dt_s: f64) {
        // It may be this machine that was away.
        self.channel.alive_s += if dt_s > 1.0 { dt_s - 1.0 } else { 0.0 };
        let silences_s = [self.channel.alive_s, self.channel.heard_s].map(|it| machine.now_s - it);
        if !self.has_heard && silences_s[1] > CONNECTING_S {
            machine.end(Ending::Failed(
                "the host does not answer; check that they are still hosting, and ask for a new invitation".to_owned(),
            ));
        } else if self.has_heard
            && !self.has_host_left
            && (silences_s[0] > PATIENCE_S[0] || silences_s[1] > PATIENCE_S[1])
        {
            machine.end(Ending::Failed("the host no longer answers, so the game is over".to_owned()));
        }
        if let Some((clock, game)) = self.clock.as_mut().zip(machine.game.as_ref()) {
            clock.advance(machine.now_s, dt_s, game.logged_ticks, self.channel.round_trip_s());
        }
    }

    pub fn step(
        &mut self,
        machine: &mut Machine,
        session: &mut Session,
        devices: &mut dyn FnMut() -> Vec<Input>,
    ) -> Result<Option<Progress>, Problem> {
        self.heed_difference(machine, session);
        let is_played_out = machine.game.as_ref().is_none_or(|game| game.has_started() && game.waiting_ticks() == 0);
        if self.has_host_left && is_played_out {
            machine.end(Ending::HostLeft);
        }
        let Some(game) = machine.game.as_mut().filter(|_| machine.ending.is_none()) else { return Ok(None) };
        let is_behind =
            self.clock.is_none() && (game.waiting_ticks() > BEHIND_TICKS[1] || game.logged_ticks < self.ticks_at_start);
        if !game.has_started() || is_behind || self.has_host_left {
            return game.play(session, false);
        } else if game.waiting_ticks() > BEHIND_TICKS[0] + self.owed_ticks {
            self.owed_ticks = game.waiting_ticks() - BEHIND_TICKS[1];
        }
        if self.clock.is_none() {
            self.clock =
                Some(InputClock::new(game.logged_ticks, self.channel.round_trip_s(), machine.input_file.is_some()));
            self.channel.write(&ToHost::CaughtUp);
        }
        self.send_inputs(machine, devices);
        let Some(game) = machine.game.as_mut().filter(|_| self.owed_ticks > 0) else { return Ok(None) };
        self.owed_ticks -= 1;
        self.pending.retain(|it| it.0 > game.played_ticks + 1);
        game.play(session, true)
    }

    fn send_inputs(&mut self, machine: &mut Machine, devices: &mut dyn FnMut() -> Vec<Input>) {
        while let Some(tick) = self.clock.as_mut().and_then(|clock| clock.next(machine.now_s)) {
            let Some(game) = &machine.game else { return };
            let (in_hand, seen_ticks) = (game.waiting_ticks() - self.owed_ticks, game.played_ticks);
            let ticks = self.playback.ticks_to_play(in_hand);
            self.owed_ticks += ticks;
            self.is_waiting = ticks == 0;
            self.waited_ticks += u64::from(self.is_waiting && seen_ticks > 0);
            // After starting again, its clock may be behind what it has sent.
            let Some(skipped) = tick.checked_sub(self.sent_tick + 1) else { continue };
            let inputs = machine.own_inputs(tick, (tick - 1).saturating_sub(seen_ticks), devices);
            self.channel.write(&ToHost::Inputs { skipped, changes: self.coder.encode(&inputs) });
            self.sent_tick = tick;
            self.pending.push_back((tick, inputs));
        }
    }

    /// To join again is to play the log again, and it has that already.
    fn heed_difference(&mut self, machine: &mut Machine, session: &Session) {
        let Some(tick) = machine.game.as_mut().and_then(|game| game.mismatch.take()) else { return };
        let times = 1 + if tick < self.difference.0 + FORGOTTEN_TICKS { self.difference.1 } else { 0 };
        self.difference = (tick, times);
        self.channel.write(&ToHost::OutOfStep { tick, times });
        machine.note_difference("this machine's", tick, session);
        if times >= MOST_DIFFERENCES {
            let reason = format!(
                "this machine's game still differs from the host's at tick {tick}; use the same game and the same build of Aeolus"
            );
            machine.end(Ending::Failed(reason));
        } else if let Some(game) = &mut machine.game {
            game.rewind();
            game.checks_from = game.logged_ticks + GRACE_TICKS;
            self.clock = None;
            self.owed_ticks = 0;
            self.foresights.clear();
        }
    }

    pub fn send(&mut self, machine: &mut Machine) {
        self.channel.flush(machine.now_s).into_iter().for_each(|packet| machine.link.send(PeerId::HOST, packet));
    }

    /// Whether there is nothing left that the host should hear.
    pub fn is_settled(&self) -> bool {
        self.channel.backlog_bytes() == 0 || self.has_host_left || !self.has_heard
    }

    /// How far the picture is through the game's last tick.
    pub fn fraction(&self) -> f32 {
        self.clock.as_ref().filter(|_| !self.is_waiting).map_or(1.0, InputClock::fraction)
    }

    /// `index` is among this machine's players.
    pub fn frame(
        &mut self,
        (index, view): (usize, View),
        played_ticks: u64,
        previous: Option<&Take>,
        late_mouse: Vec2,
    ) -> Frame {
        let Some(own_fraction) = self.clock.as_ref().map(InputClock::fraction) else {
            return view.frame(previous, 1.0, Vec2::ZERO);
        };
        self.foresights.resize_with(self.foresights.len().max(index + 1), Foresight::default);
        let pending: Vec<(u64, Input)> =
            self.pending.iter().filter(|it| it.0 > played_ticks).map(|it| (it.0, it.1[index])).collect();
        self.foresights[index].update(view, played_ticks, &pending);
        self.foresights[index].frame(view, previous, [self.fraction(), own_fraction], late_mouse)
    }

    pub fn correction_m(&self) -> f32 {
        self.foresights.iter().map(|it| it.correction_m).fold(0.0, f32::max)
    }
}
