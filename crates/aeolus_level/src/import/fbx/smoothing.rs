//! Subdivides a mesh that its editor shows smoothed, as Maya does when 3 is pressed.

use crate::import::Failure;
use ufbx::SubdivisionDisplayMode::{HullAndSmooth, Smooth};

/// Each division makes four times as many, so a small file could ask for any number.
const MOST_TRIANGLES_A_MESH: usize = 500_000;
const MOST_TRIANGLES_A_FILE: usize = 4_000_000;

/// The triangles that smoothing has made in one file, counting every instance.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    /// The smooth mesh if `cage` has one, and a warning if that is coarser than it should be.
    pub fn smooth(&mut self, cage: &ufbx::Mesh) -> (Option<ufbx::MeshRoot>, Option<Failure>) {
        let is_smoothed = matches!(cage.subdivision_display_mode, Smooth | HullAndSmooth) && cage.num_triangles > 0;
        let wanted = if is_smoothed { cage.subdivision_preview_levels } else { 0 };
        let triangles = |levels: u32| (2 * cage.num_indices).saturating_mul(4_usize.saturating_pow(levels - 1));
        let placed = |levels: u32| triangles(levels).saturating_mul(cage.element.instances.len());
        let fits = |&it: &u32| triangles(it) <= MOST_TRIANGLES_A_MESH && placed(it) <= MOST_TRIANGLES_A_FILE - self.0;
        let levels = (1..=wanted).take_while(fits).last();
        self.0 += levels.map_or(0, placed);
        let is_deformed = !(cage.skin_deformers.is_empty() && cage.blend_deformers.is_empty());
        let options = ufbx::SubdivideOpts { evaluate_source_vertices: is_deformed, ..Default::default() };
        let smooth = levels.and_then(|levels| ufbx::subdivide_mesh(cage, levels as usize, options).ok());
        let reached = levels.filter(|_| smooth.is_some()).unwrap_or(0);
        let fix = "lower its preview divisions, or smooth it for good in the editor";
        (
            smooth,
            (reached < wanted)
                .then(|| format!("it is too large to smooth {wanted} times, so it gets {reached}; {fix}")),
        )
    }
}

/// The vertices of the cage that a vertex of `mesh` comes from, each with its share. A cage's comes from itself.
pub(super) fn origins(mesh: &ufbx::Mesh, vertex: usize) -> impl Iterator<Item = (usize, f64)> {
    let shares = mesh.subdivision_result.as_ref().and_then(|result| {
        let range = result.source_vertex_ranges.get(vertex)?;
        result.source_vertex_weights.get(range.weight_begin as usize..)?.get(..range.num_weights as usize)
    });
    let of_cage = shares.into_iter().flatten().map(|share| (share.index as usize, share.weight));
    of_cage.chain(shares.is_none().then_some((vertex, 1.0)))
}
