//! What the player can press, named for the device in their hands.

use super::language::Language;
use crate::devices::{Bindings, Devices, Menus, PlayerSettings};
use crate::playing::Playing;
use crate::view::View;
use aeolus_level::{Level, Translation, fold};
use aeolus_show::KeyMarks;
use aeolus_sim::PlayerId;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

const GAP: &str = "     ";

#[derive(SystemParam)]
pub struct Prompts<'w, 's> {
    devices: Res<'w, Devices>,
    menus: Res<'w, Menus>,
    settings: Res<'w, PlayerSettings>,
    language: Res<'w, Language>,
    pads: Query<'w, 's, Entity, With<Gamepad>>,
}

/// Those of one player.
pub struct OwnPrompts<'a> {
    bindings: &'a Bindings,
    key_marks: &'a KeyMarks,
    pub translation: &'a Translation,
    uses_pad: bool,
    swaps_sticks: bool,
    needs_a_click: bool,
}

impl Prompts<'_, '_> {
    pub fn of(&self, player: PlayerId) -> OwnPrompts<'_> {
        let (seat, has_keys) = (self.devices.seat(player), self.devices.typist == player);
        OwnPrompts {
            bindings: &seat.bindings,
            key_marks: &self.menus.menu.key_marks,
            translation: &self.language,
            uses_pad: seat.uses_pad || !has_keys,
            swaps_sticks: self.settings.of(player).swap_sticks,
            needs_a_click: has_keys && !seat.uses_pad && !self.devices.has_mouse,
        }
    }

    /// How someone could join, if there is room and a device to spare. On the title screen, one may yet be plugged in.
    pub fn invitation(&self, game: &Playing, is_title: bool) -> Option<&'static str> {
        game.free_seat()?;
        let has_free_pad = self.pads.iter().any(|pad| self.devices.holder_of(pad).is_none());
        let has_free_keys = self.devices.typist == PlayerId::FIRST && self.devices.seats[0].uses_pad;
        match (has_free_pad, has_free_keys) {
            (false, true) if is_title => Some("To join, press Enter"),
            (true, _) => Some("To join, press a button on another gamepad"),
            _ => is_title.then_some("To join, plug in a gamepad and press a button"),
        }
    }

    /// What to tell a player who has no device.
    pub fn request(&self, player: PlayerId) -> Option<String> {
        self.devices.is_empty_handed(player).then(|| format!("Player {}: press a button", player.number()))
    }
}

impl OwnPrompts<'_> {
    /// `None` unless each of the actions is bound.
    fn buttons(&self, actions: &[&str]) -> Option<String> {
        let labels: Option<Vec<String>> = actions
            .iter()
            .map(|it| self.bindings.label(it, self.uses_pad, self.key_marks).map(|it| self.translation.text(&it)))
            .collect();
        let labels = labels?;
        Some(labels.join(if labels.len() == 4 && labels.iter().all(|label| label.chars().count() == 1) {
            ""
        } else {
            "/"
        }))
    }

    pub fn prompt(&self, actions: &[&str], verb: &str) -> Option<String> {
        Some(format!("{} {}", self.buttons(actions)?, self.translation.text(verb)))
    }

    /// What works an action, or `move`, `look` or `turn`.
    fn control(&self, name: &str) -> Option<String> {
        let stick = |is_left: bool| if is_left != self.swaps_sticks { "Left stick" } else { "Right stick" };
        let mouse = self.translation.text("Mouse");
        match name {
            "move" | "look" | "turn" if self.uses_pad => Some(self.translation.text(stick(name == "move"))),
            "move" => self.buttons(&["move_forward", "move_left", "move_back", "move_right"]),
            "look" => Some(mouse),
            "turn" => Some(
                self.buttons(&["yaw_left", "yaw_right"])
                    .map_or(mouse, |keys| self.translation.text(&format!("Mouse or {keys}"))),
            ),
            action => self.buttons(&[action]),
        }
    }

    /// `text` with each `{action}` as its button. Other braces stay.
    pub fn spell_out(&self, text: &str, level: &Level) -> String {
        let mut pieces = text.split('{');
        let first = pieces.next().unwrap_or("").to_owned();
        pieces.fold(first, |spelt, piece| {
            let (name, rest) = piece.split_once('}').map_or((String::new(), ""), |(name, rest)| (fold(name), rest));
            let is_action = level.bindings.iter().chain(&level.actions).any(|action| action.name == name);
            match self.control(&name) {
                Some(control) => format!("{spelt}[{}]{rest}", control.replace(' ', "\u{a0}")),
                None if is_action => spelt + rest,
                None => format!("{spelt}{{{piece}"),
            }
        })
    }

    /// The same, in the player's language.
    pub fn words(&self, text: &str, level: &Level) -> String {
        self.spell_out(&self.translation.text(text), level)
    }

    /// What can be done just now.
    pub fn moves(&self, view: &View) -> String {
        let (offer, moves, dashboard) = (view.hints.offer, view.hints.moves, &view.dashboard);
        let is_threatened = dashboard.threat_m.is_some() && dashboard.flares.is_some_and(|flares| flares >= 1.0);
        let prompts = [
            (is_threatened, "flare", "flares"),
            (dashboard.prompt.is_some(), "use", dashboard.prompt.as_deref().unwrap_or("")),
            (dashboard.can_board, "use", "board"),
            (dashboard.can_alight, "use", "get out"),
            (self.bindings.is_flying() && view.frame.player.grounded, "throttle_up", "take off"),
            (offer.is_some(), "cover", "take cover"),
            (moves.vault.is_some(), "jump", "vault"),
            (moves.dash.is_some(), "sprint", "dash"),
            (moves.corner.is_some() && moves.dash.is_none(), "sprint", "turn the corner"),
            (moves.can_lean, "aim", "lean out"),
        ];
        let on_offer = prompts.into_iter().filter(|&(is_offered, ..)| is_offered);
        on_offer.filter_map(|(_, action, verb)| self.prompt(&[action], verb)).collect::<Vec<_>>().join(GAP)
    }

    pub fn skip(&self) -> String {
        self.prompt(&["jump"], "skip").unwrap_or_default()
    }

    pub fn controls(&self, view: &View, level: &Level, is_unattended: bool) -> String {
        let look = if self.bindings.is_flying() { "aim" } else { "look" };
        let named = |(name, verb)| Some(format!("{} {}", self.control(name)?, self.translation.text(verb)));
        let mut all = Vec::from([("move", "move"), ("look", look)].map(named));
        let is_armed = view.dashboard.weapon.is_some();
        let swings = view.dashboard.weapon.as_ref().is_some_and(|(weapon, _)| weapon.melee.is_some());
        let usual: [(bool, &[&str], _); 12] = [
            (true, &["throttle_up", "throttle_down"], "climb"),
            (true, &["yaw_left", "yaw_right"], "turn"),
            (true, &["jump"], "jump"),
            (true, &["sprint"], "sprint"),
            (true, &["crouch"], "crouch"),
            (is_armed, &["aim"], if swings { "block" } else { "aim" }),
            (is_armed, &["fire"], if swings { "attack" } else { "fire" }),
            (swings, &["heavy"], "heavy"),
            (swings, &["dodge"], "dodge"),
            (swings, &["lock_on"], "lock on"),
            (is_armed, &["next_weapon"], "weapon"),
            (view.dashboard.flares.is_some(), &["flare"], "flares"),
        ];
        all.extend(usual.map(|(applies, actions, verb)| self.prompt(actions, verb).filter(|_| applies)));
        all.extend(level.actions.iter().map(|own| self.prompt(&[&own.name], &own.name)));
        all.push(Some(format!("{} {}", if self.uses_pad { "Back" } else { "F1" }, self.translation.text("hide"))));
        all.push((self.needs_a_click && !is_unattended).then(|| self.translation.text("Click to look")));
        // A prompt is never broken across two lines.
        all.into_iter().flatten().map(|prompt| prompt.replace(' ', "\u{a0}")).collect::<Vec<_>>().join(GAP)
    }
}
