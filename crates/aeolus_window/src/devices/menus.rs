//! Opens the menus, and carries out what is chosen in them.

use super::handling::Handling;
use super::menu_input::{MenuEvent, MenuEvents, of_key};
use super::{Devices, PlayerSettings, Seat, Typing};
use crate::playing::Playing;
use aeolus_level::{SoundGroup, fold};
use aeolus_show::{Choice, Menu, MenuInput, OnlineChoice, Page};
use aeolus_sim::{Content, PlayerId};
use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use std::sync::{Arc, OnceLock};

/// So that the last shot is seen, and a button that is being hammered chooses nothing.
const ENDING_DELAY_S: f32 = 1.2;

#[derive(Resource, Default)]
pub struct Menus {
    pub menu: Menu,
    /// What opens once the game has started.
    first: Option<Page>,
    /// The first page is still open, and nobody has pressed anything.
    is_untouched: bool,
    /// They were open at some time in this frame, so its presses are not the game's.
    pub has_input: bool,
    /// The pause is for the window having lost the focus, and nobody has been back since.
    is_away: bool,
    /// The game time since the game was won or lost.
    ended_s: f32,
    /// What has been asked of an online game, until that has been told.
    pub online_choices: Vec<OnlineChoice>,
    /// Takes the index of another game, if one is chosen.
    pub chosen_game: Arc<OnceLock<usize>>,
    /// Whose gamepad works them.
    worker: Option<PlayerId>,
}

impl Menus {
    pub fn opening_on(first: Option<Page>) -> Self {
        Self { first, ..default() }
    }

    pub fn is_open(&self) -> bool {
        self.menu.root().is_some()
    }

    /// The world goes on behind an ending.
    pub fn pauses(&self) -> bool {
        matches!(self.menu.root(), Some(Page::Title | Page::Pause | Page::Lobby))
    }

    pub fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    /// Whose settings they show.
    pub fn owner(&self) -> PlayerId {
        self.menu.player.unwrap_or(PlayerId::FIRST)
    }

    /// Whose device their hints are for.
    pub fn worker(&self) -> PlayerId {
        self.worker.unwrap_or(self.owner())
    }

    fn give_to(&mut self, player: PlayerId, devices: &Devices) {
        self.menu.player = (devices.seats.len() > 1).then_some(player);
    }
}

/// Pauses when a player can no longer play: their gamepad or the window's focus is gone.
pub fn pause_if_away(
    mut game: NonSendMut<Playing>,
    (mut plugs, devices): (MessageReader<GamepadConnectionEvent>, Res<Devices>),
    mut focus: MessageReader<WindowFocused>,
    mut menus: ResMut<Menus>,
    mut has_focus: Local<bool>,
) {
    let last_plug = plugs.read().filter_map(|it| Some((devices.holder_of(it.gamepad)?, it.disconnected()))).last();
    let unplugged = last_plug.filter(|&(_, is_out)| is_out).map(|(player, _)| player);
    let is_unplugged = unplugged.is_some();
    let had_focus = *has_focus || focus.len() > 1;
    *has_focus = focus.read().last().map_or(*has_focus, |change| change.focused);
    let has_left = had_focus && !*has_focus;
    if (is_unplugged || has_left) && !game.session.is_scripted() && !menus.is_open() {
        // A run that ends by itself has nobody to come back to it.
        if is_unplugged || game.session.ticks_left().is_none() {
            menus.menu.open(Page::Pause, if is_unplugged { "The gamepad was unplugged." } else { "" });
            menus.give_to(unplugged.unwrap_or(PlayerId::FIRST), &devices);
            menus.is_away = !is_unplugged;
            menus.is_untouched = false;
        }
    } else if *has_focus || !menus.pauses() {
        menus.is_away = false;
    } else if menus.is_away && game.session.take_saves() {
        // A designer who saves in another window wants to see what came of it.
        menus.menu.close();
    }
}

pub fn follow_game(mut game: NonSendMut<Playing>, mut menus: ResMut<Menus>) {
    let (sim, menus) = (game.sim(), &mut *menus);
    menus.menu.can_continue = game.session.can_resume();
    menus.menu.saved_games = game.session.saved_games();
    menus.menu.save_slot = game.session.save_slot();
    menus.menu.journal.items = sim.carried();
    let objectives = game.view(menus.owner()).frame.widgets.iter().filter(|it| fold(&it.id).starts_with("objective"));
    let texts =
        objectives.filter_map(|it| if let Content::Text(text) = &it.content { Some(text.clone()) } else { None });
    menus.menu.journal.objectives = texts.collect();
    if let Some(page) = menus.first.take().filter(|&page| page != Page::Title || sim.level().theme.has_title_screen) {
        menus.menu.open(page, "");
        menus.is_untouched = true;
    }
    menus.ended_s = if sim.has_won().is_some() { menus.ended_s + game.frame_s } else { 0.0 };
    match sim.has_won() {
        Some(has_won) if !menus.is_open() && (menus.ended_s > ENDING_DELAY_S || game.is_over()) => {
            menus.menu.open(if has_won { Page::Won } else { Page::Lost }, "");
        }
        None if menus.is_open() && !menus.pauses() && !menus.is_untouched => menus.menu.close(),
        _ => {}
    }
    game.show.play_theme(menus.menu.root() == Some(Page::Title));
}

/// A pause is the business of whoever asked for it, but for one whose gamepad is gone.
fn choose_worker(menus: &mut Menus, devices: &Devices, pads: &Query<&Handling, With<Gamepad>>) {
    let handling = |seat: &Seat| pads.get(seat.pad?).ok();
    let owner = devices.seat(menus.owner());
    let is_open_to_all = !menus.is_open() || menus.menu.is_for_everyone();
    let is_stranded = handling(owner).is_none() && (owner.uses_pad || owner.player != devices.typist);
    let is_active = |seat: &&Seat| handling(seat).is_some_and(|it| it.is_pressed || (it.is_pushed && menus.is_open()));
    if !is_open_to_all && !is_stranded {
        menus.worker = Some(owner.player);
    } else if let Some(seat) = devices.seats.iter().find(is_active) {
        menus.worker = Some(seat.player);
    }
}

pub fn handle_input(
    (mut events, pads, typing): (MenuEvents, Query<&Handling, With<Gamepad>>, Res<Typing>),
    mut game: NonSendMut<Playing>,
    (mut menus, mut settings, mut devices): (ResMut<Menus>, ResMut<PlayerSettings>, ResMut<Devices>),
    mut commands: Commands,
) {
    let (menus, level) = (&mut *menus, game.level());
    menus.has_input = menus.is_open() || typing.has_keys;
    choose_worker(menus, &devices, &pads);
    let events = events.read(&menus.menu, devices.seat(menus.worker()).pad);
    // The press that brought someone in is spent.
    let is_spent = typing.has_keys || devices.seats.iter().any(|seat| seat.is_new);
    for event in events.into_iter().filter(|_| !is_spent) {
        if !menus.is_open() || menus.menu.is_for_everyone() {
            let is_key = matches!(event, MenuEvent::Key(_));
            menus.give_to(if is_key { devices.typist } else { menus.worker() }, &devices);
        }
        let owner = menus.owner();
        let (menu, mut preferences) = (&mut menus.menu, settings.of(owner).clone());
        let event = if let MenuEvent::Key(key) = &event { of_key(key, menu).unwrap_or(event) } else { event };
        let choice = match event {
            MenuEvent::Key(_) => None,
            MenuEvent::Escape | MenuEvent::Start if menu.root().is_none() => {
                menu.open(Page::Pause, "");
                Some(Choice::Entered)
            }
            MenuEvent::Start if menu.root() == Some(Page::Pause) && !menu.awaits_press() => {
                menu.close();
                Some(Choice::Left)
            }
            MenuEvent::Start if !menu.awaits_press() => menu.apply(MenuInput::Select, &level, &mut preferences),
            MenuEvent::Escape | MenuEvent::Start => menu.apply(MenuInput::Back, &level, &mut preferences),
            MenuEvent::Menu(input) => menu.apply(input, &level, &mut preferences),
            MenuEvent::Press(press) => menu.bind(&press, &level, &mut preferences),
        };
        let Some(choice) = choice else { continue };
        menus.has_input = true;
        menus.is_untouched = false;
        let (sound, group) = match choice {
            Choice::Moved => ("menu_move", SoundGroup::Effects),
            Choice::Left => ("menu_back", SoundGroup::Effects),
            Choice::Changed(group) => ("menu_move", group),
            _ => ("menu_select", SoundGroup::Effects),
        };
        match choice {
            Choice::Changed(_) => settings.change(owner, preferences, &mut game),
            Choice::Leave => game.leave(owner),
            Choice::HandOver => {
                devices.hand_over(owner);
                game.leave(owner);
            }
            Choice::Restart(from) => {
                game.restart(from);
                menus.ended_s = 0.0;
            }
            Choice::Online(choice) => menus.online_choices.push(choice),
            Choice::Continue => game.session.resume(),
            Choice::SaveIn { slot, resumes } => {
                game.session.choose_save_slot(slot);
                if resumes {
                    game.session.resume();
                }
            }
            Choice::UseItem(number) => {
                game.views.iter_mut().filter(|it| it.player == owner).for_each(|view| view.item = number)
            }
            Choice::OtherGame(index) => {
                _ = menus.chosen_game.set(index);
                commands.write_message(AppExit::Success);
            }
            Choice::Quit => _ = commands.write_message(AppExit::Success),
            _ => {}
        }
        game.show.click(sound, group);
    }
}
