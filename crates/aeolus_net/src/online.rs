//! One machine's end of an online game.

use crate::guest::Guest;
use crate::host::Host;
pub use crate::host::HostOptions;
use crate::link::Link;
use crate::lockstep::{Entry, Progress};
use crate::machine::{Ending, Machine, MachineOptions, Notice, PARTING_S, Status};
use crate::wire::{LONGEST_CHAT_CHARS, Member, ToHost, plain};
use aeolus_level::{Output, Problem};
use aeolus_sim::{Frame, Input, PlayerId, Restart, Session, TICK_S, Take};
use glam::Vec2;
use std::time::{Duration, Instant};

/// Notices that nobody takes do not pile up, and a flood of packets does not hold up a frame.
const MOST_NOTICES: usize = 100;
const MOST_ARRIVALS: usize = 8192;

enum Role {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// One machine's end of an online game. On each frame, call [`receive`](Self::receive), then [`step`](Self::step) until it gives
/// `None` or the frame has no more time, and then [`send`](Self::send).
pub struct Online {
    machine: Machine,
    role: Role,
    invitation_file: Option<Output>,
    has_invited: bool,
}

impl Online {
    /// Opens a lobby. The session's input file, if it has one, drives this machine's players. All times count from any moment.
    pub fn host(
        link: impl Link + 'static,
        session: &mut Session,
        own: MachineOptions,
        options: HostOptions,
        now_s: f64,
    ) -> Self {
        let mut machine = Machine::new(Box::new(link), own, session, now_s);
        Self {
            role: Role::Host(Box::new(Host::new(options, &mut machine))),
            machine,
            invitation_file: None,
            has_invited: false,
        }
    }

    /// Asks a host to be let in. Its game is not saved on this machine.
    pub fn join(link: impl Link + 'static, session: &mut Session, own: MachineOptions, now_s: f64) -> Self {
        session.suspend_saving();
        let machine = Machine::new(Box::new(link), own, session, now_s);
        Self { role: Role::Guest(Box::new(Guest::new(&machine))), machine, invitation_file: None, has_invited: false }
    }

    pub(crate) fn write_invitation_to(&mut self, file: Option<Output>) {
        self.invitation_file = file;
    }

    fn invite(&mut self) {
        let Some(invitation) = self.invitation().filter(|_| !std::mem::replace(&mut self.has_invited, true)) else {
            return;
        };
        if let Some(Err(problem)) =
            self.invitation_file.take().map(|file| file.write(format!("{invitation}\n").as_bytes()))
        {
            self.machine.end(Ending::Failed(format!("{}: {}", problem.file, problem.message)));
        }
        self.machine.notices.push(Notice::Invitation(invitation));
    }

    /// Takes in what has arrived, and the time that has passed.
    pub fn receive(&mut self, now_s: f64) {
        self.invite();
        let machine = &mut self.machine;
        let dt_s = (now_s - std::mem::replace(&mut machine.now_s, now_s)).max(0.0);
        for _ in 0..MOST_ARRIVALS {
            match (machine.link.receive(), &mut self.role) {
                (Some(arrival), Role::Host(host)) => host.receive(machine, arrival),
                (Some(arrival), Role::Guest(guest)) => guest.receive(machine, arrival),
                (None, _) => break,
            }
        }
        match &mut self.role {
            Role::Host(host) => host.pass_time(machine, dt_s),
            Role::Guest(guest) => guest.pass_time(machine, dt_s),
        }
        machine.notices.drain(..machine.notices.len().saturating_sub(MOST_NOTICES));
    }

    /// Starts the game or runs a tick of it, if that is due. `devices` gives an input for each of this machine's players, and is
    /// asked once for each tick.
    pub fn step(
        &mut self,
        session: &mut Session,
        mut devices: impl FnMut() -> Vec<Input>,
    ) -> Result<Option<Progress>, Problem> {
        let has_started = self.machine.game.as_ref().is_some_and(|game| game.has_started());
        match &mut self.role {
            _ if has_started && session.ticks_left() == Some(0) => Ok(None),
            Role::Host(host) => host.step(&mut self.machine, session, &mut devices),
            Role::Guest(guest) => guest.step(&mut self.machine, session, &mut devices),
        }
    }

    /// Sends what is due.
    pub fn send(&mut self) {
        match &mut self.role {
            Role::Host(host) => host.send(&mut self.machine),
            Role::Guest(guest) => guest.send(&mut self.machine),
        }
    }

    /// How far it has got.
    pub fn status(&self) -> Status {
        match (&self.machine.ending, &self.role) {
            (Some((ending, _)), _) => Status::Ended(ending.clone()),
            (None, Role::Host(host)) => host.status(&self.machine),
            (None, Role::Guest(guest)) => guest.status(&self.machine),
        }
    }

    /// Whether it is the host.
    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    /// Whether an input file plays here.
    pub fn is_scripted(&self) -> bool {
        self.machine.input_file.is_some()
    }

    /// On a host, the line that a friend needs, once it is known.
    pub fn invitation(&self) -> Option<String> {
        self.machine.link.invitation()
    }

    /// Everyone, by seat.
    pub fn members(&self) -> &[Member] {
        &self.machine.members
    }

    /// Those of this machine's players, once they have been let in.
    pub fn seats(&self) -> &[PlayerId] {
        &self.machine.seats
    }

    /// What there is to tell since this was last asked.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.machine.notices)
    }

    /// How far the picture is through the game's last tick.
    pub fn fraction(&self) -> f32 {
        match &self.role {
            Role::Host(host) => (host.owed_s as f32 / TICK_S).min(1.0),
            Role::Guest(guest) => guest.fraction(),
        }
    }

    /// What one of this machine's players sees, by their place among those, once they are in the game. It is as
    /// [`View::frame`](aeolus_sim::View::frame), with their own character and camera ahead of the rest.
    pub fn frame(
        &mut self,
        session: &Session,
        index: usize,
        previous: Option<&Take>,
        late_mouse: Vec2,
    ) -> Option<Frame> {
        let (view, fraction) =
            (session.sim().view(*self.machine.seats.get(index)?).filter(|it| !it.is_bot())?, self.fraction());
        Some(match &mut self.role {
            Role::Guest(guest) if self.machine.input_file.is_none() => {
                guest.frame((index, view), session.sim().ticks(), previous, late_mouse)
            }
            _ => view.frame(previous, fraction, late_mouse),
        })
    }

    /// How far the last frames found their players to be from where they had been predicted.
    pub fn correction_m(&self) -> f32 {
        if let Role::Guest(guest) = &self.role { guest.correction_m() } else { 0.0 }
    }

    /// For how many ticks in all the picture has had to wait for the host.
    pub fn waited_ticks(&self) -> u64 {
        if let Role::Guest(guest) = &self.role { guest.waited_ticks } else { 0 }
    }

    /// Says something to everyone.
    pub fn chat(&mut self, text: &str) {
        match &mut self.role {
            Role::Host(host) => host.pass_on_chat(&mut self.machine, None, text),
            Role::Guest(guest) => guest.channel.write(&ToHost::Chat(plain(text, LONGEST_CHAT_CHARS))),
        }
    }

    fn tell_host(&mut self, message: &ToHost) {
        if let Role::Guest(guest) = &mut self.role {
            guest.channel.write(message);
        }
    }

    /// On a guest in the lobby, says whether it wants to start.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.tell_host(&ToHost::Ready(is_ready));
    }

    /// On a guest in the lobby, moves to the next free seat, and so to that start's team.
    pub fn change_seat(&mut self) {
        self.tell_host(&ToHost::NextSeat);
    }

    /// On the host, starts the game, or if it `resumes` goes on from the saved one. The error is a sentence for the player.
    pub fn start(&mut self, session: &Session, resumes: bool) -> Result<(), String> {
        match &mut self.role {
            Role::Host(host) => host.start(&mut self.machine, session, resumes),
            Role::Guest(_) => Err("Only the host can start.".to_owned()),
        }
    }

    /// On the host, begins again for everyone.
    pub fn restart(&mut self, from: Restart) {
        if let (Role::Host(_), Some(game)) = (&self.role, &mut self.machine.game) {
            game.write(&Entry::Restart(from));
        }
    }

    /// On the host, takes out the machine of the player in this seat.
    pub fn remove(&mut self, seat: PlayerId) {
        if let Role::Host(host) = &mut self.role {
            host.remove(&mut self.machine, seat);
        }
    }

    /// Leaves if it has not yet ended, and keeps the replay. The others hear of it only if it goes on receiving and sending.
    pub fn leave(&mut self, session: &Session) {
        self.tell_host(&ToHost::Goodbye);
        self.machine.end(Ending::Left);
        let replay = session.replay(&[]).filter(|_| self.machine.game.is_some());
        if let Some(path) = self.machine.keep("last-game", replay) {
            self.machine.notices.push(Notice::News(format!("The replay is kept as {}", path.display())));
        }
    }

    /// Leaves, and waits up to three seconds for the others to have heard. Returns the last notices.
    pub fn close(mut self, session: &Session) -> Vec<Notice> {
        let has_failed = matches!(self.status(), Status::Ended(Ending::Failed(_)));
        self.leave(session);
        let (began, began_s) = (Instant::now(), self.machine.now_s);
        let patience_s = if has_failed { PARTING_S / 10.0 } else { PARTING_S };
        while began.elapsed().as_secs_f64() < patience_s {
            self.receive(began_s + began.elapsed().as_secs_f64());
            self.send();
            let is_settled = match &self.role {
                Role::Host(host) => host.is_settled(),
                Role::Guest(guest) => guest.is_settled(),
            };
            if is_settled {
                break;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        self.take_notices()
    }
}
