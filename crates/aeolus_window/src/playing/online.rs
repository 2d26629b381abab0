//! Running a game that other machines play too.

use super::Playing;
use aeolus_level::Problem;
use aeolus_net::{Notice, Progress, Status};
use aeolus_sim::{Event, PlayerId};
use std::time::{Duration, Instant};

/// One who is catching up still draws a frame this often.
const LONGEST_TURN: Duration = Duration::from_millis(400);
const MOST_CHAT_LINES: usize = 6;

impl Playing {
    /// Runs the ticks that are due, and brings the views up to date. It does nothing offline.
    pub fn run_online(&mut self, now_s: f64) -> Result<(), Problem> {
        let (began, mut ticks) = (Instant::now(), 0);
        self.online.iter_mut().for_each(|online| online.receive(now_s));
        while let Some(online) = self.online.as_mut().filter(|_| began.elapsed() < LONGEST_TURN) {
            let (views, is_live) = (&mut self.views, online.status() == Status::Playing);
            match online.step(&mut self.session, || views.iter_mut().map(|view| view.take_input()).collect())? {
                Some(Progress::Ticked(mut events)) => {
                    // What happened before they came is neither seen nor heard.
                    events.retain(|event| is_live || matches!(event, Event::Level { .. } | Event::Restore));
                    self.handle_events(events);
                    ticks += 1;
                }
                Some(_) => self.show_new_game(),
                None => break,
            }
        }
        let Some(online) = &mut self.online else { return Ok(()) };
        online.send();
        let (notices, is_live, fraction) =
            (online.take_notices(), online.status() == Status::Playing, online.fraction());
        for (index, view) in self.views.iter_mut().enumerate() {
            let late_mouse = if online.is_scripted() { glam::Vec2::ZERO } else { view.input.mouse };
            let own = is_live
                .then(|| online.frame(&self.session, index, view.previous(ticks).as_ref(), late_mouse))
                .flatten();
            view.viewer = own.as_ref().map_or(PlayerId::FIRST, |frame| frame.viewer);
            let Some(seen) = self.session.sim().view(view.viewer) else { continue };
            view.show(seen, own.unwrap_or_else(|| seen.frame(None, fraction, glam::Vec2::ZERO)), true);
        }
        self.show.set_paused(!is_live);
        self.advance_show(fraction);
        notices.into_iter().for_each(|notice| self.pass_on(notice));
        self.flush_now_and_then()
    }

    fn pass_on(&mut self, notice: Notice) {
        self.say(&notice);
        let (from, text) = match notice {
            Notice::Chat { from, text } => (Some(from), text),
            Notice::News(text) | Notice::Warning(text) => (None, text),
            _ => return,
        };
        self.chat.push_back((Instant::now(), from, text));
        self.chat.drain(..self.chat.len().saturating_sub(MOST_CHAT_LINES));
    }

    fn show_new_game(&mut self) {
        let changes = self.session.sim_mut().take_changes();
        self.show.start_over(self.session.sim(), changes);
        self.events.push(Event::Restore);
    }

    /// Tells the others, and keeps the replay.
    pub fn close_online(&mut self) {
        let notices = self.online.take().map(|online| online.close(&self.session));
        notices.into_iter().flatten().for_each(|notice| self.say(notice));
    }

    /// The same, and goes back to this machine's own game.
    pub fn leave_online(&mut self) {
        self.close_online();
        self.awaits_online = false;
        self.outcome.report(&self.session.return_to_own_game().err());
        self.show_new_game();
        self.views.iter_mut().for_each(|view| view.viewer = view.player);
        self.catch_up();
    }
}
