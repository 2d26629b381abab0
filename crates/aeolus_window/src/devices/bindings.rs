//! What each key and button does just now, and what to call it on the screen.

use super::{Devices, PlayerSettings};
use crate::playing::Playing;
use crate::view::View;
use aeolus_level::{Action, Level, Preferences, When};
use aeolus_show::KeyMarks;
use aeolus_sim::Mode;
use bevy::prelude::*;
use std::sync::{Arc, Weak};

#[derive(Default)]
pub struct Bindings {
    actions: Vec<Action>,
    when: When,
    level: Weak<Level>,
}

impl Bindings {
    /// `None` for an action that does not count just now.
    pub fn get(&self, name: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.name == name)
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.actions.iter().flat_map(|action| &action.keys).any(|it| it == key)
    }

    pub fn is_flying(&self) -> bool {
        self.when == When::Flying
    }

    /// The first key or button of an action, as a prompt names it.
    pub fn label(&self, name: &str, uses_pad: bool, marks: &KeyMarks) -> Option<String> {
        let action = self.get(name)?;
        Some(match (uses_pad, &**if uses_pad { action.buttons.first() } else { action.keys.first() }?) {
            (true, "LS") => "Click left stick".to_owned(),
            (true, "RS") => "Click right stick".to_owned(),
            (true, way @ ("Up" | "Down" | "Left" | "Right")) => format!("D-pad {}", way.to_lowercase()),
            (false, key) if let Some(button) = key.strip_prefix("Mouse") => format!("{button} click"),
            (false, "ControlLeft") => "Ctrl".to_owned(),
            (false, key) => marks.of(key).to_owned(),
            (true, plain) => plain.to_owned(),
        })
    }
}

pub fn resolve(game: NonSend<Playing>, settings: Res<PlayerSettings>, mut devices: ResMut<Devices>) {
    let level = game.level();
    for (seat, view) in devices.seats.iter_mut().zip(&game.views) {
        let (when, known) = (situation(view), &seat.bindings);
        if when != known.when || !known.level.ptr_eq(&Arc::downgrade(&level)) || settings.is_changed() {
            seat.bindings = bindings_for(when, &level, settings.of(seat.player));
        }
    }
}

fn situation(view: &View) -> When {
    let is_armed = view.dashboard.weapon.as_ref().is_some_and(|(weapon, _)| weapon.melee.is_some());
    match view.frame.player.mode {
        // A cutscene is skipped by the same buttons everywhere.
        _ if view.frame.camera.take.is_cutscene => When::Walking,
        Mode::Fly => When::Flying,
        _ if is_armed => When::Fighting,
        _ => When::Walking,
    }
}

fn bindings_for(when: When, level: &Arc<Level>, preferences: &Preferences) -> Bindings {
    let on_foot = if when == When::Fighting { When::Walking } else { when };
    let current = |actions: &[Action]| -> Vec<Action> {
        let counts = actions.iter().filter(|action| [When::Always, on_foot, when].contains(&action.when));
        counts.map(|action| preferences.rebound(action)).collect()
    };
    let (mut actions, own) = (current(&level.bindings), current(&level.actions));
    let is_for = |wanted: When| move |action: &&Action| action.when == wanted;
    let mut yield_to = |claims: Vec<Action>, losers: &[When]| {
        for action in actions.iter_mut().filter(|action| losers.contains(&action.when)) {
            action.keys.retain(|key| claims.iter().all(|claim| !claim.keys.contains(key)));
            action.buttons.retain(|button| claims.iter().all(|claim| !claim.buttons.contains(button)));
        }
        actions.clone()
    };
    let left = yield_to(own.clone(), &[When::Fighting]);
    yield_to(left.iter().chain(&own).filter(is_for(on_foot)).cloned().collect(), &[When::Always]);
    yield_to(left.iter().chain(&own).filter(is_for(When::Fighting)).cloned().collect(), &[When::Always, When::Walking]);
    actions.extend(own);
    Bindings { actions, when, level: Arc::downgrade(level) }
}
