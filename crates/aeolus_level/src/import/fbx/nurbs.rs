//! The NURBS surfaces of an FBX file, which Maya exports as they are.

use super::mesh;
use crate::import::{Failure, Store};
use glam::Vec2;

/// A span that is curved is cut into this many pieces.
const PIECES_PER_SPAN: usize = 4;

fn pieces_per_span(basis: &ufbx::NurbsBasis) -> usize {
    if basis.order > 2 { PIECES_PER_SPAN } else { 1 }
}

/// How many the scene's surfaces will make, over every instance.
pub(super) fn triangle_count(scene: &ufbx::Scene) -> usize {
    let pieces = |basis: &ufbx::NurbsBasis| basis.spans.len().saturating_sub(1) * pieces_per_span(basis);
    let counts = scene.nurbs_surfaces.iter().map(|surface| {
        let factors = [pieces(&surface.basis_u), pieces(&surface.basis_v), surface.element.instances.len()];
        factors.into_iter().fold(2, usize::saturating_mul)
    });
    counts.fold(0, usize::saturating_add)
}

pub(super) fn import(surface: &ufbx::NurbsSurface, store: &mut Store) -> Result<mesh::Imported, Failure> {
    let (across, down) = (&surface.basis_u, &surface.basis_v);
    let options = ufbx::TessellateSurfaceOpts {
        span_subdivision_u: pieces_per_span(across),
        span_subdivision_v: pieces_per_span(down),
        ..Default::default()
    };
    let mesh = surface.tessellate(options).ok();
    let imported = mesh.and_then(|mesh| mesh::import(&mesh, None, store, false)).ok_or_else(|| left_out("damaged"))?;
    // ufbx gives the knots' values as UVs, where the editor stretches a texture once over the whole.
    let start = Vec2::new(across.t_min as f32, 1.0 - down.t_max as f32);
    let size = Vec2::new((across.t_max - across.t_min) as f32, (down.t_max - down.t_min) as f32);
    store.meshes[imported.index].uvs.iter_mut().for_each(|uv| *uv = (*uv - start) / size);
    Ok(imported)
}

pub fn left_out(kind: &str) -> Failure {
    format!("a {kind} NURBS surface is left out; convert it to polygons and export again")
}
