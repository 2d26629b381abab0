//! Whether a key or a wire can still open a door.

use super::objectives::order_of;
use super::{Survey, Trust};
use crate::wiring::{Lock, is_exempt, is_required, runs};
use aeolus_level::Kind;
use aeolus_sim::inspect::Thing;

/// Wires are followed back through this many relays.
const MOST_RELAYS: u8 = 4;

impl Survey<'_> {
    /// Whether the source of a wire has yet to fire, wherever it is.
    pub(super) fn is_unspent(&self, source: usize) -> bool {
        let (object, Some(thing)) = (self.info.object(source), self.thing(source)) else { return false };
        match object.kind {
            Kind::Objective => order_of(object) >= self.stage.order || !is_required(object),
            _ if self.info.scripts.run_by(object).is_some() && self.trust == Trust::Scripts => true,
            Kind::Trigger => {
                object.properties.flag("toggle") == Some(true) || !self.life.changes.entered.contains(&source)
            }
            _ => !runs(object, "switch") || thing.is_usable,
        }
    }

    fn can_fire(&self, source: usize, relays: u8) -> bool {
        let (object, Some(thing)) = (self.info.object(source), self.thing(source)) else { return false };
        let relay = self.info.wiring.locks.get(&source).filter(|_| relays > 0 && object.kind != Kind::Objective);
        if relay.is_some_and(|lock| lock.sources.iter().any(|&it| self.can_fire(it, relays - 1))) {
            return true;
        }
        self.is_unspent(source)
            && match object.kind {
                Kind::Objective => {
                    let before =
                        self.stage.left.iter().filter(|&&it| order_of(self.info.object(it)) < order_of(object));
                    before.chain([&source]).all(|&index| self.lack(index).is_none())
                }
                _ if self.is_left_to_scripts(thing) && !thing.is_volume && !thing.is_usable => true,
                _ if thing.is_volume || thing.is_usable || runs(object, "pickup") => self.can_touch(thing),
                _ => self.can_destroy(thing),
            }
    }

    pub(super) fn loose_keys<'b>(&'b self, lock: &'b Lock) -> impl Iterator<Item = &'b Thing> {
        self.things.iter().filter(|it| lock.key.as_ref().is_some_and(|key| it.blueprint.answers_to(key)))
    }

    pub(super) fn can_open(&self, index: usize) -> bool {
        let (info, lock) = (self.info, &self.info.wiring.locks[&index]);
        let is_given = |key: &String| {
            let spawns_it =
                |it: &Thing| it.blueprint.properties.text("spawns").is_some_and(|it| it.eq_ignore_ascii_case(key));
            self.life.changes.keys.contains(key)
                || info.wiring.carried_keys.contains(key)
                || (self.trust == Trust::Scripts && info.scripts.may_give(key))
                || self.things.iter().any(spawns_it)
        };
        // One that carries a key may bring it along.
        let is_brought = |key: &Thing| {
            self.lineage(key).filter_map(|it| self.thing(it)).any(|it| it.is_hostile.is_some() && self.can_destroy(it))
        };
        is_exempt(info.object(index))
            || lock.key.as_ref().is_some_and(is_given)
            || self.loose_keys(lock).any(|key| self.can_touch(key) || is_brought(key))
            || lock.sources.iter().any(|&source| self.can_fire(source, MOST_RELAYS))
    }
}
