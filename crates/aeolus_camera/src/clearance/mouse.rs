//! Swings the camera for the mouse, at once and between updates.

use super::{Clearance, boom};
use crate::view::View;
use crate::world::WorldQuery;
use aeolus_core::Damped;
use glam::Vec3;

impl Clearance {
    /// The view after the mouse has turned it by `angles`, which may be faster than is smooth.
    pub fn swung(&self, view: View, angles: Vec3, collides: bool, world: WorldQuery) -> View {
        if self.refuge.is_some() {
            return view;
        }
        let mut turned = view.turned(angles);
        let (from, offset) = (view.position, view.position - self.view.position);
        // A frame between two updates is earlier on the camera's path, and so was its subject.
        let (hub, anchor) =
            (self.hub + offset, world.advance(self.anchor.place, self.anchor.place + offset, world.radii.boom_m));
        turned.position = hub + turned.rotation() * (view.rotation().inverse() * (from - hub));
        if collides {
            let (wanted, length_m) = (turned.position, anchor.distance(turned.position));
            let inside =
                anchor.move_towards(wanted, boom::room(world, anchor, wanted, length_m, view.horizon.up()).length_m);
            // On its way round something, a swing would only undo its progress.
            let reach_m = if self.flight.is_on_detour { 0.0 } else { 1.5 * from.distance(wanted) };
            let flown = world.slide(from, from.move_towards(inside, reach_m));
            let mut shorter = [1.0, 0.5, 0.25].into_iter().map(|share| from.lerp(flown, share));
            turned.position = shorter.find(|&to| !self.cuts_a_corner(from, to, world)).unwrap_or(from);
            // Held back by a wall, it turns no further than keeps the subject on screen.
            if turned.position.distance(inside) > 0.05
                && turned.position.distance(anchor) > 0.3
                && view.shows(anchor, 1.0)
            {
                turned.keep_in_frame(anchor, 0.9);
            }
        }
        turned
    }

    /// Takes a view from [`swung`](Self::swung) as its own.
    pub fn take_swing(&mut self, view: View) {
        self.flight.leave(self.view.position);
        let (before_m, after_m) = (self.view.position.distance(self.hub), view.position.distance(self.hub));
        if after_m < before_m - 1e-3 {
            self.boom.share = Damped::at(self.boom.share.value * after_m / before_m);
        }
        self.view = view;
        self.bent_updates = 2;
    }
}
