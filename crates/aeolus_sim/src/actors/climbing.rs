//! What the game asks about climbing and swimming.

use super::character::Character;
use super::player_bodies;
use crate::base::ObjectId;
use crate::physics::Physics;
use crate::physics::scenery::Scenery;
use crate::scene::Scene;
use aeolus_character::{
    ClimbAction, ClimbState, Command, Ledge, Movement, MovementCommand, MovementSettings, ladder_ends, ledges,
};
use aeolus_level::Problem;
use glam::Vec3;

/// As scripts and events have it.
pub fn action_name(action: ClimbAction) -> &'static str {
    match action {
        ClimbAction::Vaulting => "vault",
        ClimbAction::Hanging => "hang",
        ClimbAction::Leaping => "leap",
        ClimbAction::Lowering => "lower",
        ClimbAction::OnLadder => "ladder",
        ClimbAction::Sliding => "slide",
        _ => "mantle",
    }
}

/// Whether it climbs or swims, and so can neither shoot nor strike.
pub fn has_hands_full(scene: &Scene, id: ObjectId) -> bool {
    scene.get::<Character>(id).is_some_and(|it| matches!(it.movement, Movement::Climbing(_) | Movement::Swimming(_)))
}

/// A press of `jump`, with the stick along `way`.
fn press_toward(character: &Character, way: Option<Vec3>) -> MovementCommand {
    let mut command = MovementCommand::default();
    command.stick = way.unwrap_or(character.facing.direction()).with_y(0.0).normalize_or_zero();
    command.walk = Command::walk(character.command.walk.velocity).jumping(true);
    command.view = character.command.view;
    command
}

/// The climb that a press of `jump` would begin from the ground, along `way` or else straight ahead.
pub fn offer(scene: &Scene, physics: &Physics, id: ObjectId, way: Option<Vec3>) -> Option<ClimbState> {
    let it = scene.get::<Character>(id)?;
    it.movement.climb_offer(&Scenery::new(physics, 0), &it.mover, &it.settings, press_toward(&it, way))
}

/// Begins that climb in this tick, or from a hang the pull up or the leap along `way`. Returns whether there is one.
pub fn start(scene: &mut Scene, physics: &Physics, id: ObjectId, way: Option<Vec3>) -> bool {
    let is_offered = offer(scene, physics, id, way).is_some();
    let Some(it) = scene.get_mut::<Character>(id) else { return false };
    let command = press_toward(it, way);
    let leaves_a_hang = || {
        let (mut mover, mut movement) = (it.mover.clone(), it.movement.clone());
        movement.step(&Scenery::new(physics, 0), &mut mover, &it.settings, command, crate::base::TICK_S);
        movement.climb_state().is_some_and(|state| state.action != ClimbAction::Hanging)
    };
    let is_hanging = it.movement.climb_state().is_some_and(|state| state.action == ClimbAction::Hanging);
    let starts = is_offered || (is_hanging && leaves_a_hang());
    it.takeover = starts.then_some(command).or(it.takeover);
    starts
}

fn players_rules(scene: &Scene) -> MovementSettings {
    player_bodies(scene).find_map(|id| Some(scene.get::<Character>(id)?.settings)).unwrap_or_default()
}

/// All the ledges that there are, by the rules of a player. `None` if nobody climbs.
pub fn list(scene: &Scene, physics: &Physics) -> Option<Vec<Ledge>> {
    let rules = players_rules(scene);
    let is_climbed = scene.entities.query::<&Character>().iter().any(|it| it.settings.climb.climbs);
    is_climbed.then(|| ledges(&physics.scenery(), (&rules.mover, &rules.climb), physics.bounds().unwrap_or_default()))
}

/// Warns of each ladder that a player cannot get off at the top.
pub fn check_ladders(scene: &Scene, physics: &Physics) -> Vec<Problem> {
    let (rules, marks) = (players_rules(scene), &physics.marks);
    let message = "there is no room to stand at the top of this ladder, so it leads nowhere; \
        end it at a ledge on the side that it faces away from, with 1.1 m free over that";
    let ladders = marks.ladders.iter().zip(&marks.ladder_ids);
    let blind =
        ladders.filter(|(it, _)| ladder_ends(&physics.scenery(), (&rules.mover, &rules.climb), it)[1].is_none());
    blind
        .filter_map(|(_, &id)| scene.blueprint(id))
        .map(|it| Problem::warning(&it.file, message).on_object(&it.name))
        .collect()
}
