//! The machine that puts everyone's inputs in order. Its clock is the game's, and it waits for nobody.

mod door;
mod guests;
mod schedule;

use crate::inputs::InputCoder;
use crate::link::PeerId;
use crate::lockstep::{CHECK_EVERY_TICKS, Entry, Lockstep, Progress};
use crate::machine::{Ending, Machine, Notice, Status};
use crate::wire::{TO_GUEST, ToGuest};
use aeolus_level::{MOST_PLAYERS, Problem};
use aeolus_sim::{Input, PlayerId, Session, TICK_S};
use guests::Guest;
use std::collections::BTreeMap;

/// After a longer stall the game slows down instead of leaping ahead.
const LONGEST_CATCH_UP_S: f64 = 1.0;
/// The first tick waits this long for those who are still loading.
const LOADING_S: f64 = 10.0;
const GATHERING_S: f64 = 600.0;
const MEMBERS_EVERY_S: f64 = 2.0;
const TIMING_EVERY_TICKS: u64 = 15;
const LOG_PIECE_BYTES: usize = 16 << 10;
/// A difference that a guest tells of is news after the first so many ticks, and the host doubts its own game after the second.
const DOUBT_TICKS: [u64; 2] = [30, 3600];

/// How a game is hosted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HostOptions {
    /// Over all machines.
    pub most_players: usize,
    /// It starts by itself once so many are in. With `None` it waits for [`Online::start`](crate::Online::start).
    pub starts_with: Option<usize>,
    /// Whether it then goes on from the host's saved game.
    pub resumes: bool,
}

impl HostOptions {
    /// For a game that is started from its lobby.
    pub fn new(most_players: usize) -> Self {
        Self { most_players: most_players.min(MOST_PLAYERS), starts_with: None, resumes: false }
    }
}

pub struct Host {
    options: HostOptions,
    guests: BTreeMap<PeerId, Guest>,
    coder: InputCoder,
    /// Time that has passed and that no tick has covered.
    pub owed_s: f64,
    /// When the lobby opened, and then when the game was started.
    began_s: f64,
    has_new_members: bool,
    listed_s: f64,
    /// Whose game differs and at which tick, until this machine's replay has been kept.
    unreported: Option<(String, u64)>,
    /// The ticks at which it last did so, and last played the game again itself.
    reported_on: Option<u64>,
    rewound_on: Option<u64>,
}

impl Host {
    pub fn new(options: HostOptions, machine: &mut Machine) -> Self {
        machine.seats = (0..machine.options.players).map(PlayerId).collect();
        let host = Self {
            options,
            guests: BTreeMap::new(),
            coder: InputCoder::default(),
            owed_s: 0.0,
            began_s: machine.now_s,
            has_new_members: true,
            listed_s: machine.now_s,
            unreported: None,
            reported_on: None,
            rewound_on: None,
        };
        machine.members = host.list_members(machine);
        host
    }

    pub fn status(&self, machine: &Machine) -> Status {
        match &machine.game {
            None => Status::Lobby,
            Some(game) if game.waiting_ticks() > 0 => {
                Status::CatchingUp(game.played_ticks as f32 / game.logged_ticks as f32)
            }
            Some(_) => Status::Playing,
        }
    }

    pub fn pass_time(&mut self, machine: &mut Machine, dt_s: f64) {
        if dt_s > LONGEST_CATCH_UP_S {
            // It was this machine that was away.
            self.guests.values_mut().for_each(|it| it.channel.alive_s = machine.now_s);
        }
        self.drop_the_absent(machine);
        let is_first_tick = machine.game.as_ref().is_some_and(|game| game.logged_ticks == 0);
        let is_loading = is_first_tick
            && machine.now_s < self.began_s + LOADING_S
            && self.seated().any(|guest| guest.is_playing && !guest.schedule.has_begun());
        let is_running = self.status(machine) == Status::Playing && !is_loading && machine.ending.is_none();
        self.owed_s = if is_running { (self.owed_s + dt_s).min(LONGEST_CATCH_UP_S) } else { 0.0 };
        if let Some(wanted) =
            self.options.starts_with.filter(|_| machine.game.is_none() && machine.now_s > self.began_s + GATHERING_S)
        {
            let count = machine.members.len();
            machine.end(Ending::Failed(format!(
                "only {count} of {wanted} players came in ten minutes; host again when all are there"
            )));
        }
    }

    /// Returns what is in the way, if anything is.
    pub fn start(&mut self, machine: &mut Machine, session: &Session, resumes: bool) -> Result<(), String> {
        let members = self.list_members(machine);
        if let Some(member) = members.iter().find(|member| !member.is_ready && self.options.starts_with.is_none()) {
            return Err(format!("{} is not ready yet.", member.name));
        }
        // Those who sit in a row from the first are there from the very start, as they would be at one screen.
        let in_a_row = (0..).zip(&members).take_while(|(seat, member)| member.seat == *seat).count();
        let opening = session.opening(in_a_row, resumes);
        if crate::channel::encode(&opening).len() + 16 > TO_GUEST.message_bytes {
            return Err("The saved game is over the limit of 8 MiB for playing online.".to_owned());
        } else if machine.game.is_none() {
            let game = machine.game.insert(Lockstep::new(opening, u64::MAX));
            members[in_a_row..].iter().for_each(|member| game.write(&Entry::Join(member.seat)));
            self.seated().for_each(|guest| guest.is_playing = true);
            self.began_s = machine.now_s;
            self.has_new_members = true;
        }
        Ok(())
    }

    pub fn remove(&mut self, machine: &mut Machine, seat: PlayerId) {
        if let Some(&peer) = self.guests.iter().find(|(_, guest)| guest.seats.contains(&seat.0)).map(|it| it.0) {
            self.dismiss(machine, peer, "was removed by the host", Some("the host removed you from the game"));
        }
    }

    pub fn step(
        &mut self,
        machine: &mut Machine,
        session: &mut Session,
        devices: &mut dyn FnMut() -> Vec<Input>,
    ) -> Result<Option<Progress>, Problem> {
        let is_due =
            machine.game.is_none() && self.options.starts_with.is_some_and(|it| self.list_members(machine).len() >= it);
        if is_due && let Err(reason) = self.start(machine, session, self.options.resumes) {
            machine.end(Ending::Failed(reason));
        }
        self.heed_differences(machine, session);
        let Some(game) = machine.game.as_mut().filter(|_| machine.ending.is_none()) else { return Ok(None) };
        if !game.has_started() || game.waiting_ticks() > 0 {
            return game.play(session, false);
        } else if self.owed_s < f64::from(TICK_S) {
            return Ok(None);
        }
        self.owed_s -= f64::from(TICK_S);
        let tick = game.logged_ticks + 1;
        let mut inputs = machine.own_inputs(tick, 0, devices);
        inputs.resize(MOST_PLAYERS, Input::default());
        for guest in self.seated().filter(|guest| guest.is_playing) {
            guest.seats.iter().zip(guest.schedule.take(tick)).for_each(|(&seat, input)| inputs[seat] = input);
            if let Some(timing) =
                tick.is_multiple_of(TIMING_EVERY_TICKS).then(|| guest.schedule.take_timing()).flatten()
            {
                guest.channel.write(&timing);
            }
        }
        let Some(game) = &mut machine.game else { return Ok(None) };
        game.write(&Entry::Tick(self.coder.encode(&inputs)));
        let progress = game.play(session, true)?;
        if tick.is_multiple_of(CHECK_EVERY_TICKS) {
            game.write(&Entry::Checksum(session.sim().checksum()));
        }
        Ok(progress)
    }

    /// If every guest has played the game again and still differs, it is this machine that has gone wrong.
    fn heed_differences(&mut self, machine: &mut Machine, session: &Session) {
        let (Some((name, tick)), Some(now)) = (self.unreported.take(), machine.game.as_ref().map(|it| it.logged_ticks))
        else {
            return;
        };
        if self.reported_on.is_none_or(|it| now > it + DOUBT_TICKS[0]) {
            self.reported_on = Some(now);
            machine.note_difference(&format!("{name}'s"), tick, session);
        }
        let all_differ = self.seated().filter(|it| it.is_playing).all(|it| it.difference.is_some_and(|it| it.1 >= 2));
        if let Some(game) =
            machine.game.as_mut().filter(|_| all_differ && self.rewound_on.is_none_or(|it| now > it + DOUBT_TICKS[1]))
        {
            game.rewind();
            self.rewound_on = Some(now);
            self.seated().for_each(|guest| guest.difference = None);
            machine.notices.push(Notice::Warning(
                "it is this machine's game that differs, so it is played again from its start".to_owned(),
            ));
        }
    }

    pub fn send(&mut self, machine: &mut Machine) {
        if std::mem::take(&mut self.has_new_members) || machine.now_s > self.listed_s + MEMBERS_EVERY_S {
            self.listed_s = machine.now_s;
            machine.members = self.list_members(machine);
            for guest in self.seated() {
                let own_seats = guest.seats.iter().map(|&seat| seat as u8).collect();
                guest.channel.write(&ToGuest::Members { all: machine.members.clone(), own_seats });
            }
        }
        for guest in self.seated() {
            let is_fed = machine.game.as_ref().is_none_or(|game| feed(guest, game));
            if is_fed && machine.ending.is_some() {
                guest.channel.write(&ToGuest::HostLeft);
                guest.part(machine.now_s);
            }
        }
        for (&peer, guest) in &mut self.guests {
            guest.channel.flush(machine.now_s).into_iter().for_each(|packet| machine.link.send(peer, packet));
        }
    }

    /// Whether all that it has said has arrived.
    pub fn is_settled(&self) -> bool {
        self.guests.values().all(|guest| guest.seats.is_empty() && guest.channel.backlog_bytes() == 0)
    }
}

/// Sends as much of the log as their channel has room for. Returns whether that was all of it.
fn feed(guest: &mut Guest, game: &Lockstep) -> bool {
    let fed = guest.fed.get_or_insert_with(|| {
        guest.channel.write(&ToGuest::Start { opening: game.opening.clone(), ticks: game.logged_ticks });
        0
    });
    while *fed < game.log.len() && guest.channel.backlog_bytes() < TO_GUEST.window_bytes {
        let piece = &game.log[*fed..game.log.len().min(*fed + LOG_PIECE_BYTES)];
        guest.channel.write(&ToGuest::Log(piece.to_vec()));
        *fed += piece.len();
    }
    *fed == game.log.len()
}
