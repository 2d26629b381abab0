use crate::{Capsule, Surface, Triangle};
use glam::Vec3;
use std::ops::Range;

/// The buffer that [`Geometry::gather`](crate::Geometry::gather) fills. Keep one and reuse it.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    triangles: Vec<(Triangle, Surface)>,
    capsules: Vec<(Capsule, Surface)>,
    solids: Vec<(Range<usize>, Surface)>,
    planes: Vec<(Vec3, f32)>,
}

/// The inside of a convex shape. Its faces are among the buffer's triangles.
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a> {
    planes: &'a [(Vec3, f32)],
    /// Whose it is.
    pub surface: Surface,
}

impl Solid<'_> {
    /// Whether `point` is inside. It must be in the box that was gathered, since faces far from that may be left out.
    pub fn contains(&self, point: Vec3) -> bool {
        self.planes.iter().all(|&(normal, offset)| normal.dot(point) < offset)
    }
}

impl Nearby {
    /// A buffer that holds about this many triangles before it allocates again.
    pub fn with_capacity(triangles: usize) -> Self {
        Self {
            triangles: Vec::with_capacity(triangles),
            capsules: Vec::with_capacity(triangles / 16),
            solids: Vec::with_capacity(triangles / 8),
            planes: Vec::with_capacity(triangles),
        }
    }

    /// Empties the buffer and keeps its memory.
    pub fn clear(&mut self) {
        self.triangles.clear();
        self.capsules.clear();
        self.solids.clear();
        self.planes.clear();
    }

    /// Adds a triangle of a mesh.
    pub fn push_triangle(&mut self, triangle: Triangle, surface: Surface) {
        self.triangles.push((triangle, surface));
    }

    /// Adds a capsule or a sphere.
    pub fn push_capsule(&mut self, capsule: Capsule, surface: Surface) {
        self.capsules.push((capsule, surface));
    }

    /// Adds a convex shape from all of its faces, wound anticlockwise as seen from outside.
    pub fn push_convex(&mut self, faces: impl IntoIterator<Item = Triangle>, surface: Surface) {
        let first_plane = self.planes.len();
        for face in faces {
            if let Some(normal) = face.normal() {
                self.planes.push((normal, normal.dot(face.0[0])));
                self.triangles.push((face, surface));
            }
        }
        if self.planes.len() > first_plane {
            self.solids.push((first_plane..self.planes.len(), surface));
        }
    }

    /// Every triangle, the faces of convex shapes included.
    pub fn triangles(&self) -> &[(Triangle, Surface)] {
        &self.triangles
    }

    /// Every capsule and sphere.
    pub fn capsules(&self) -> &[(Capsule, Surface)] {
        &self.capsules
    }

    /// For each triangle and capsule, how far its surface is from `point`, the unit direction from
    /// there to `point`, and whose it is. Inside a capsule the distance is negative.
    pub fn distances(&self, point: Vec3) -> impl Iterator<Item = (f32, Vec3, Surface)> {
        let measure = move |nearest: Vec3, radius_m: f32, surface| {
            let (away, distance_m) = (point - nearest).normalize_and_length();
            (distance_m - radius_m, away, surface)
        };
        let faces =
            self.triangles.iter().map(move |(triangle, surface)| measure(triangle.nearest(point), 0.0, *surface));
        let rounds = self.capsules.iter();
        faces.chain(rounds.map(move |(it, surface)| measure(it.nearest_on_axis(point), it.radius_m, *surface)))
    }

    /// The insides of the convex shapes.
    pub fn solids(&self) -> impl Iterator<Item = Solid<'_>> {
        self.solids.iter().map(|(planes, surface)| Solid { planes: &self.planes[planes.clone()], surface: *surface })
    }
}
