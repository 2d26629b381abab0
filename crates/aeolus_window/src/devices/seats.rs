//! Whose each device is, and who joins.
//!
//! The first device that is touched is the first player's. After that, a button on a free gamepad goes to a player who lacks
//! one, or else brings in a new player, or else, in a game for one, becomes theirs. The keyboard and the mouse are the first
//! player's until someone else takes them with Enter.

use super::handling::Handling;
use super::{Bindings, Menus};
use crate::playing::Playing;
use aeolus_show::Page;
use aeolus_sim::{Buttons, PlayerId};
use bevy::prelude::*;

/// This machine's devices.
#[derive(Resource)]
pub struct Devices {
    /// One for each view, in their order.
    pub seats: Vec<Seat>,
    /// Who has the keyboard and the mouse.
    pub typist: PlayerId,
    pub has_mouse: bool,
    /// Whether the first player has pressed anything yet.
    is_started: bool,
}

/// What one player plays with.
pub struct Seat {
    pub player: PlayerId,
    /// The one in their hands. It stays theirs while it is unplugged.
    pub pad: Option<Entity>,
    /// They used that last, and not the keys or the mouse.
    pub uses_pad: bool,
    pub bindings: Bindings,
    /// They got their device in this frame, so its press does nothing else.
    pub is_new: bool,
    /// A stick is hard to hold down while steering, so a click sprints until it is let go.
    pub(super) pad_sprints: bool,
    /// What was held in the menus, and counts for nothing until it is let go.
    pub(super) stale: Buttons,
    /// What a press has turned on, for one who does not hold those buttons.
    pub(super) toggled: Buttons,
}

impl Seat {
    fn new(player: PlayerId) -> Self {
        let (bindings, stale) = (Bindings::default(), Buttons::empty());
        Self { player, pad: None, uses_pad: false, bindings, is_new: false, pad_sprints: false, stale, toggled: stale }
    }

    fn pick_up(&mut self, pad: Entity) {
        self.pad = Some(pad);
        self.uses_pad = true;
    }
}

impl Default for Devices {
    fn default() -> Self {
        Self { seats: vec![Seat::new(PlayerId::FIRST)], typist: PlayerId::FIRST, has_mouse: false, is_started: false }
    }
}

impl Devices {
    /// The first player's, for one who has none.
    pub fn seat(&self, player: PlayerId) -> &Seat {
        self.seats.iter().find(|seat| seat.player == player).unwrap_or(&self.seats[0])
    }

    pub fn holder_of(&self, pad: Entity) -> Option<PlayerId> {
        self.seats.iter().find(|seat| seat.pad == Some(pad)).map(|seat| seat.player)
    }

    /// Whether a player has nothing to play with. The first always has, until another takes the keyboard.
    pub fn is_empty_handed(&self, player: PlayerId) -> bool {
        self.seat(player).pad.is_none() && self.typist != player
    }

    /// Gives the first player what another plays with.
    pub(super) fn hand_over(&mut self, player: PlayerId) {
        let pad = self.seat(player).pad;
        self.seats[0].pad = pad.or(self.seats[0].pad);
        self.seats[0].uses_pad = pad.is_some();
    }

    fn match_views(&mut self, game: &Playing) {
        self.seats.retain(|seat| game.views.iter().any(|view| view.player == seat.player));
        for (index, view) in game.views.iter().enumerate() {
            if self.seats.get(index).is_none_or(|seat| seat.player != view.player) {
                self.seats.insert(index, Seat::new(view.player));
            }
        }
        self.typist = self.seat(self.typist).player;
    }

    /// The seat of one who needs a device, or else of a new player if there is room.
    fn vacancy(&mut self, game: &mut Playing, is_plugged_in: impl Fn(Entity) -> bool) -> Option<&mut Seat> {
        let lacks = |seat: &&Seat| {
            self.is_empty_handed(seat.player) || (seat.uses_pad && seat.pad.is_some_and(|pad| !is_plugged_in(pad)))
        };
        let player = self.seats.iter().find(lacks).map(|seat| seat.player).or_else(|| game.join())?;
        self.match_views(game);
        let seat = self.seats.iter_mut().find(|seat| seat.player == player)?;
        seat.is_new = true;
        Some(seat)
    }
}

pub fn follow_views(game: NonSend<Playing>, mut devices: ResMut<Devices>) {
    devices.match_views(&game);
}

pub fn assign(
    pads: Query<(Entity, &Handling), With<Gamepad>>,
    (keys, mouse, menus): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>, Res<Menus>),
    mut game: NonSendMut<Playing>,
    mut devices: ResMut<Devices>,
) {
    devices.seats.iter_mut().for_each(|seat| seat.is_new = false);
    let has_new_key = keys.get_just_pressed().next().is_some();
    for (pad, handling) in &pads {
        let is_handled = handling.is_pressed || handling.is_pushed;
        let is_alone = devices.seats.len() == 1 && game.free_seat().is_none();
        if let Some(seat) = devices.seats.iter_mut().find(|seat| seat.pad == Some(pad)) {
            seat.uses_pad |= is_handled;
            // It may be a pedal that was kicked.
            seat.pad.take_if(|_| {
                has_new_key && !is_handled && !handling.has_been_pressed && seat.player == PlayerId::FIRST
            });
        } else if is_handled && (is_alone || !devices.is_started) {
            devices.seats[0].pick_up(pad);
        } else if handling.is_pressed
            && let Some(seat) = devices.vacancy(&mut game, |pad| pads.contains(pad))
        {
            seat.pick_up(pad);
        }
        devices.is_started |= handling.is_pressed;
    }
    let is_offered = devices.typist == PlayerId::FIRST && devices.seats[0].uses_pad && devices.is_started;
    let is_up_front = !menus.is_open() || (menus.menu.root() == Some(Page::Title) && menus.menu.is_for_everyone());
    if is_offered
        && is_up_front
        && keys.any_just_pressed([KeyCode::Enter, KeyCode::NumpadEnter])
        && let Some(seat) = devices.vacancy(&mut game, |_| true)
    {
        devices.typist = seat.player;
    }
    devices.is_started |= has_new_key || mouse.get_just_pressed().next().is_some();
}
