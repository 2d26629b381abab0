//! Runs the game's ticks in step with the clock.

use crate::devices::Menus;
use crate::loading::LoadingScreen;
use crate::playing::Playing;
use crate::schedule::Step;
use crate::tools::EditorState;
use aeolus_sim::{CoverHints, TICK_S};
use bevy::prelude::*;

/// After a longer stall the game slows down instead of leaping ahead.
const LONGEST_CATCH_UP_S: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Step::Ticks));
}

/// `behind_s` is time that has passed and no tick has covered.
fn advance(
    mut game: NonSendMut<Playing>,
    (time, menus, editor): (Res<Time<Real>>, Res<Menus>, Res<EditorState>),
    loading_screens: Query<Entity, With<LoadingScreen>>,
    mut behind_s: Local<f32>,
    mut commands: Commands,
) {
    let game = &mut *game;
    game.events.clear();
    game.show.take_problems().into_iter().for_each(|problem| game.warn(problem));
    game.frames_drawn = game.frames_drawn.saturating_add(1);
    if game.is_warming_up() {
        return game.drop_input();
    }
    loading_screens.iter().for_each(|screen| commands.entity(screen).despawn());
    if game.online.is_some() {
        game.frame_s = time.delta_secs().min(LONGEST_CATCH_UP_S);
        if let Err(problem) = game.run_online(time.elapsed_secs_f64()) {
            game.tell(&problem);
            commands.write_message(AppExit::Success);
        }
        return;
    } else if game.awaits_online {
        return game.drop_input();
    }
    // A run that ends by itself still does so behind a menu that it was told to open.
    let is_paused = menus.pauses() && !(menus.is_untouched() && game.session.ticks_left().is_some());
    game.show.set_paused(is_paused || editor.is_inspecting);
    if is_paused {
        game.frame_s = 0.0;
        return game.drop_input();
    }

    let is_frozen = editor.is_inspecting && !editor.runs_physics;
    game.frame_s = time.delta_secs().min(LONGEST_CATCH_UP_S);
    *behind_s += if is_frozen { 0.0 } else { game.frame_s };
    let due = (*behind_s / TICK_S) as u64;
    *behind_s -= due as f32 * TICK_S;
    let ticks = game.session.ticks_left().map_or(due, |left| if game.fast_forwards { left } else { due.min(left) });
    if editor.is_inspecting {
        game.drop_input();
        game.run_bodies(ticks);
    } else if let Err(problem) = game.run_ticks(ticks) {
        game.tell(&problem);
        commands.write_message(AppExit::Success);
    }

    let has_ended = game.session.ticks_left() == Some(0);
    let fraction = if has_ended || is_frozen { 1.0 } else { *behind_s / TICK_S };
    let is_live = !has_ended && !game.session.is_scripted();
    let inspected = editor.is_inspecting.then(|| editor.take(game.sim()));
    game.update_views(|view, seen| {
        view.update(seen, ticks, fraction, is_live);
        if let Some(take) = inspected {
            view.frame.camera.take = take;
            view.frame.reticle = None;
            view.hints = CoverHints::default();
        }
    });
    game.advance_show(fraction);
}
