//! The game that is running, with its show and its players' views.

mod online;

use crate::view::View;
use crate::{Failure, Outcome};
use aeolus_level::{Level, MOST_LOCAL_PLAYERS, Preferences, Problem, SoundGroup};
use aeolus_net::Online;
use aeolus_show::{Show, Speakers};
use aeolus_sim::{Event, Frame, Input, PlayerId, Restart, Session, Sim};
use bevy::prelude::Entity;
use glam::{Vec2, Vec3};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::Instant;

/// The first frames compile shaders, and the game must not run on behind the loading screen.
const WARM_UP_FRAMES: u32 = 3;

/// In fast forward, the show follows each of this many last ticks, and of the rest one in so many.
const CLOSING_TICKS: u64 = 300;
const SKIMMED_TICKS: u64 = 30;
/// How often the trace and the recording on disk are brought up to date.
const FLUSH_EVERY_S: f32 = 0.1;

pub struct Playing {
    pub session: Session,
    pub online: Option<Online>,
    /// It is to be played online, so it does not start by itself.
    pub awaits_online: bool,
    /// The last lines that were said online, each with when, and by whom unless it is news.
    pub chat: VecDeque<(Instant, Option<String>, String)>,
    pub show: Show,
    /// One for each person who plays at this screen, in their order.
    pub views: Vec<View>,
    /// How many may. With `None` the game says.
    pub most_players: Option<usize>,
    /// The game time since the frame before.
    pub frame_s: f32,
    /// What happened since the frame before.
    pub events: Vec<Event>,
    /// What was found wrong with sounds, images and settings, until it has been shown.
    pub warnings: RefCell<Vec<String>>,
    /// Its player is shown nothing that only its designer could mend.
    pub is_shipped: bool,
    /// The session's own scale of the camera's shake.
    shake: f32,
    /// Nobody is watching, so ticks run as fast as they can.
    pub fast_forwards: bool,
    pub frames_drawn: u32,
    unflushed_s: f32,
    outcome: Outcome,
}

impl Playing {
    /// `camera` is the first player's.
    pub fn new(
        mut session: Session,
        camera: Entity,
        speakers: Option<Speakers>,
        shake: f32,
        fast_forwards: bool,
        outcome: Outcome,
    ) -> Self {
        let changes = session.sim_mut().take_changes();
        let mut game = Self {
            show: Show::new(session.sim(), changes, speakers),
            views: session.sim().views().take(1).map(|seen| View::new(seen, camera)).collect(),
            most_players: None,
            online: None,
            awaits_online: false,
            chat: VecDeque::new(),
            session,
            frame_s: 0.0,
            events: Vec::new(),
            warnings: RefCell::default(),
            is_shipped: false,
            shake,
            fast_forwards,
            frames_drawn: 0,
            unflushed_s: 0.0,
            outcome,
        };
        game.show.set_paused(true);
        game.match_views();
        game.advance_show(1.0);
        game
    }

    /// Catches up with who has joined and who has left.
    fn match_views(&mut self) {
        if self.online.is_some() {
            return;
        }
        let people = || self.session.sim().views().filter(|seen| !seen.is_bot()).take(MOST_LOCAL_PLAYERS);
        self.views.retain(|view| people().any(|seen| seen.player() == view.player));
        for (index, seen) in people().enumerate() {
            if self.views.get(index).is_none_or(|view| view.player != seen.player()) {
                self.views.insert(index, View::new(seen, Entity::PLACEHOLDER));
            }
        }
    }

    /// The seat that the next to join would take.
    pub fn free_seat(&self) -> Option<PlayerId> {
        let most = self.most_players.unwrap_or(self.level().multiplayer.most_players).min(MOST_LOCAL_PLAYERS);
        let mut seats = (0..most).map(PlayerId).filter(|_| !self.session.is_scripted() && self.online.is_none());
        seats.find(|&seat| self.views.iter().all(|view| view.player != seat))
    }

    /// Brings in a player, if there is room.
    pub fn join(&mut self) -> Option<PlayerId> {
        let player = self.free_seat().filter(|&seat| self.session.join(seat))?;
        self.show.click("menu_select", SoundGroup::Effects);
        self.catch_up();
        Some(player)
    }

    pub fn restart(&mut self, from: Restart) {
        match &mut self.online {
            Some(online) => online.restart(from),
            None => self.session.restart(from),
        }
    }

    pub fn leave(&mut self, player: PlayerId) {
        self.session.leave(player);
        self.catch_up();
    }

    /// Shows a change that was made between ticks, since none may be coming. Its events wait for one.
    fn catch_up(&mut self) {
        self.handle_events(Vec::new());
        self.update_views(|view, seen| view.show(seen, seen.frame(None, 1.0, Vec2::ZERO), true));
        self.advance_show(1.0);
    }

    pub fn update_views(&mut self, mut update: impl FnMut(&mut View, aeolus_sim::View)) {
        for view in &mut self.views {
            if let Some(seen) = self.session.sim().view(view.viewer) {
                update(view, seen);
            }
        }
    }

    pub fn sim(&self) -> &Sim {
        self.session.sim()
    }

    pub fn level(&self) -> Arc<Level> {
        self.sim().level()
    }

    /// Whether the level is another than `known`, which then becomes it.
    pub fn has_new_level(&self, known: &mut Weak<Level>) -> bool {
        !std::mem::replace(known, Arc::downgrade(&self.level())).ptr_eq(known)
    }

    /// The first player's, for one who has just left.
    pub fn view(&self, player: PlayerId) -> &View {
        self.views.iter().find(|view| view.player == player).unwrap_or(&self.views[0])
    }

    /// Whether several people play.
    pub fn has_company(&self) -> bool {
        self.views.len() > 1 || self.online.is_some()
    }

    /// The one that the designer's tools work in.
    pub fn first_view(&self) -> &View {
        self.view(PlayerId::FIRST)
    }

    /// For its objects and shots, which are the same in every view.
    pub fn frame(&self) -> &Frame {
        &self.first_view().frame
    }

    pub fn nearest_eye(&self, point: Vec3) -> Vec3 {
        let eyes = self.views.iter().map(|view| view.shot().position);
        eyes.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or_default()
    }

    pub fn set_preferences(&mut self, preferences: &Preferences) {
        self.session.sim_mut().set_shake(self.shake * preferences.shake);
        self.show.set_preferences(preferences);
    }

    /// On the terminal only.
    pub fn tell(&self, problem: &Problem) {
        self.outcome.report([problem]);
    }

    /// Likewise.
    pub fn say(&self, line: impl std::fmt::Display) {
        (self.outcome.reporter)(&line);
    }

    pub fn warn(&self, problem: Problem) {
        self.tell(&problem);
        self.warnings.borrow_mut().extend((!self.is_shipped).then(|| problem.to_string()));
    }

    pub fn is_warming_up(&self) -> bool {
        !self.fast_forwards && self.frames_drawn <= WARM_UP_FRAMES
    }

    pub fn is_over(&self) -> bool {
        !self.is_warming_up() && self.session.ticks_left() == Some(0)
    }

    /// For a frame in which no tick takes it.
    pub fn drop_input(&mut self) {
        self.views.iter_mut().for_each(|view| view.input.end_tick());
    }

    pub fn advance_show(&mut self, fraction: f32) {
        let frames: Vec<&Frame> = self.views.iter().map(|view| &view.frame).collect();
        self.show.advance(self.session.sim(), &frames, fraction);
    }

    fn handle_events(&mut self, events: Vec<Event>) {
        let changes = self.session.sim_mut().take_changes();
        self.show.apply_tick(self.session.sim(), changes, &events);
        for warning in self.session.take_warnings() {
            // The level's own are for its designer. One about a save or a replay is for whoever plays.
            if self.level().problems.contains(&warning) {
                self.tell(&warning);
            } else if self.is_shipped {
                self.tell(&warning);
                self.warnings
                    .borrow_mut()
                    .extend(self.session.is_about_save(&warning).then(|| format!("Note: {}.", warning.message)));
            } else {
                self.warn(warning);
            }
        }
        events.iter().filter_map(Event::message).for_each(|line| (self.outcome.reporter)(&line));
        self.events.extend(events);
        self.match_views();
    }

    /// For the preview, in which nobody plays.
    pub fn run_bodies(&mut self, ticks: u64) {
        self.session.take_saves();
        (0..ticks).for_each(|_| self.session.sim_mut().tick_bodies());
        let events = self.session.sim_mut().take_events();
        self.handle_events(events);
    }

    pub fn run_ticks(&mut self, ticks: u64) -> Result<(), Problem> {
        for left in (0..ticks).rev() {
            let mut inputs = vec![Input::default(); self.views.last().map_or(0, |view| view.player.number())];
            self.views.iter_mut().for_each(|view| inputs[view.player.0] = view.take_input());
            let events = self.session.tick_all(&inputs)?;
            self.handle_events(events);
            if self.fast_forwards && (left < CLOSING_TICKS || left % SKIMMED_TICKS == 0) {
                let seen = self.views.iter().filter_map(|view| self.sim().view(view.player));
                let frames: Vec<Frame> = seen.map(|seen| seen.frame(None, 1.0, Vec2::ZERO)).collect();
                self.show.advance(self.session.sim(), &frames.iter().collect::<Vec<_>>(), 1.0);
            }
        }
        self.flush_now_and_then()
    }

    fn flush_now_and_then(&mut self) -> Result<(), Problem> {
        self.unflushed_s += self.frame_s;
        if self.unflushed_s >= FLUSH_EVERY_S {
            self.unflushed_s = 0.0;
            self.session.flush()?;
        }
        Ok(())
    }
}

/// However the window is closed, this runs.
impl Drop for Playing {
    fn drop(&mut self) {
        self.close_online();
        let events = self.session.sim_mut().take_events();
        events.iter().filter_map(Event::message).for_each(|line| (self.outcome.reporter)(&line));
        self.outcome.report(&self.session.flush().err());
        // An error that was mended while playing is no failure.
        if self.session.sim().problems().iter().any(Problem::is_error) {
            self.outcome.fail(Failure::Game);
        }
    }
}
