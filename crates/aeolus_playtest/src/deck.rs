//! Finds what a level stands on, if it stands whole on something that moves. Bots then play in the axes of that.

use crate::own_scripts::OwnScripts;
use crate::wiring::runs;
use aeolus_level::{BodyKind, Kind, Level};
use aeolus_sim::inspect::{Inspector, Thing};
use glam::Vec3;

/// Its place among the level's objects. The player starts on it, and it carries all that is solid, or else most of the
/// level's triggers and pieces.
pub fn find(level: &Level, scripts: &OwnScripts, world: &Inspector) -> Option<usize> {
    let player = world.player();
    // The ray starts under the player's own capsule.
    let floor = [0.002, -0.05].into_iter().find_map(|rise_m| {
        world.strike(player.position + Vec3::Y * rise_m, Vec3::NEG_Y, 3.0)?.0.filter(|&id| id != player.id)
    });
    let lineage = |index: Option<usize>| std::iter::successors(index, |&index| level.objects[index].parent);
    let moves = |&index: &usize| {
        let object = &level.objects[index];
        !object.clips.is_empty() || runs(object, "lift") || scripts.run_by(object).is_some_and(|it| it.changes_things())
    };
    let deck = lineage(world.thing(floor?)?.index).filter(moves).last()?;
    let mut things = world.things();
    things.retain(|it| it.index != Some(deck) && !it.is_character && it.bulk.is_none());
    let is_aboard = |thing: &&Thing| lineage(thing.index).any(|index| index == deck);
    let is_played = |it: &&Thing| it.blueprint.kind == Kind::Piece || (it.is_volume && !runs(&it.blueprint, "kill"));
    let played = || things.iter().filter(is_played);
    let carries_all = things.iter().filter(|it| it.body != BodyKind::None).all(|it| is_aboard(&it));
    let carries_most = played().filter(is_aboard).count() > played().count() / 2 && played().count() > 2;
    (carries_all || carries_most).then_some(deck)
}
