//! What changes about one mesh from frame to frame. It goes in the mesh's tag, so that its material stays shared.

use aeolus_show::Opening;
use bevy::mesh::MeshTag;

/// Each share is from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Tag {
    /// How far each kind of opening is open.
    openings: [f32; 3],
    /// How far all of it has faded.
    pub fade: f32,
    pub flash: f32,
    is_figure: bool,
}

impl Tag {
    pub fn of_figure(self, is_figure: bool) -> Self {
        Self { is_figure, ..self }
    }

    pub fn open(&mut self, opening: Opening, share: f32) {
        self.openings[opening as usize] = share;
    }

    pub fn has_holes(&self) -> bool {
        self.fade > 0.0 || self.openings != [0.0; 3]
    }

    /// Six bits for each share, and then one for the switch, as `holes.wgsl` reads them.
    pub fn packed(self) -> MeshTag {
        let shares = self.openings.into_iter().chain([self.fade, self.flash]);
        let steps = shares.rev().map(|share| (63.0 * share.clamp(0.0, 1.0)).round() as u32);
        MeshTag(steps.fold(self.is_figure.into(), |bits, step| bits << 6 | step))
    }
}
