/// Given the path of parry, defines `fn visit(shape, pose, surface, sink)`, which hands a
/// [`Sink`](crate::adapter::Sink) the triangles, capsules and convex shapes of any parry shape.
/// It is a macro because each physics engine has its own version of parry, and of glam.
#[macro_export]
macro_rules! visit_parry_shapes {
    ($($parry:ident)::+) => {
        fn visit(
            shape: &dyn $($parry)::+::shape::Shape,
            pose: $crate::Pose,
            surface: $crate::Surface,
            sink: &mut impl $crate::adapter::Sink,
        ) {
            use $crate::glam::{Mat3, Quat, Vec3};
            use $crate::adapter::{Region, box_faces, half_space_faces, round_faces};
            use $crate::{Capsule, Pose, Triangle};
            use $($parry)::+::{bounding_volume::Aabb, math::Vector, partitioning::BvhNode};
            use $($parry)::+::shape::{ConvexPolyhedron, TypedShape};

            #[inline(always)]
            fn ours(vector: Vector) -> Vec3 {
                Vec3::from_array(vector.to_array())
            }

            fn corners_of(bounds: Aabb) -> [Vec3; 2] {
                [ours(bounds.mins), ours(bounds.maxs)]
            }

            /// Leaves out most faces that `region` is wholly behind. The first few stay, so that it has an inside.
            fn hull_faces(hull: &ConvexPolyhedron, region: Option<Region>) -> impl Iterator<Item = [Vec3; 3]> {
                let faces = hull.faces().iter().enumerate().filter(move |(index, face)| {
                    let corner = hull.points()[hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize] as usize];
                    *index < 6 || !region.is_some_and(|it| it.is_behind(ours(corner), ours(face.normal)))
                });
                faces.flat_map(move |(_, face)| {
                    let first = face.first_vertex_or_edge as usize;
                    let ring = &hull.vertices_adj_to_face()[first..][..face.num_vertices_or_edges as usize];
                    let corner = move |index: usize| ours(hull.points()[ring[index] as usize]);
                    (2..ring.len()).map(move |index| [corner(0), corner(index - 1), corner(index)])
                })
            }

            let region = sink.region().in_frame_of(pose);
            let touches = region.touch_test();
            let is_near = move |node: &BvhNode| touches(ours(node.mins()), ours(node.maxs()));
            let bounds = || {
                let [mins, maxs] = region.bounds().map(|corner| Vector::from_array(corner.to_array()));
                Aabb::new(mins, maxs)
            };
            let own_bounds = || corners_of(shape.compute_local_aabb());
            let rotation = Mat3::from_quat(pose.rotation);
            let place = |point: Vec3| rotation * point + pose.position;
            // Not `map`, which is not inlined here.
            let face = |[a, b, c]: [Vec3; 3]| Triangle([place(a), place(b), place(c)]);
            let their_face = |&[a, b, c]: &[Vector; 3]| Triangle([place(ours(a)), place(ours(b)), place(ours(c))]);
            let capsule = |a, b, radius_m| Capsule { ends: [place(ours(a)), place(ours(b))], radius_m };
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    for index in mesh.bvh().leaves(is_near) {
                        sink.triangle(their_face(mesh.triangle(index).vertices()), surface);
                    }
                }
                TypedShape::HeightField(field) => field.map_elements_in_local_aabb(&bounds(), &mut |_, triangle| {
                    let [a, b, c] = triangle.vertices().map(ours);
                    if touches(a.min(b).min(c), a.max(b).max(c)) {
                        sink.triangle(face([a, b, c]), surface);
                    }
                }),
                TypedShape::Compound(compound) => {
                    for index in compound.bvh().leaves(is_near) {
                        let (offset, part) = &compound.shapes()[index as usize];
                        let offset = Pose::new(ours(offset.translation), Quat::from_array(offset.rotation.to_array()));
                        visit(&**part, pose.then(offset), surface, sink);
                    }
                }
                TypedShape::Voxels(voxels) => {
                    let bounds = bounds();
                    for voxel in voxels.voxels_intersecting_local_aabb(&bounds).filter(|it| !it.state.is_empty()) {
                        sink.convex(box_faces(corners_of(voxels.voxel_aabb(voxel.grid_coords))).map(face), surface);
                    }
                }
                TypedShape::Polyline(line) => {
                    for segment in line.bvh().leaves(is_near).map(|index| line.segment(index)) {
                        sink.capsule(capsule(segment.a, segment.b, 0.0), surface);
                    }
                }
                TypedShape::HalfSpace(it) => sink.convex(half_space_faces(ours(it.normal), region).map(face), surface),
                TypedShape::Triangle(triangle) => sink.triangle(their_face(triangle.vertices()), surface),
                TypedShape::RoundTriangle(round) => sink.triangle(their_face(round.inner_shape.vertices()), surface),
                TypedShape::Ball(ball) => sink.capsule(capsule(Vector::ZERO, Vector::ZERO, ball.radius), surface),
                TypedShape::Capsule(it) => sink.capsule(capsule(it.segment.a, it.segment.b, it.radius), surface),
                TypedShape::Segment(it) => sink.capsule(capsule(it.a, it.b, 0.0), surface),
                TypedShape::ConvexPolyhedron(hull) => sink.convex(hull_faces(hull, Some(region)).map(face), surface),
                TypedShape::RoundConvexPolyhedron(round) => {
                    let [mins, maxs] = corners_of(round.inner_shape.local_aabb());
                    let growth = 1.0 + 2.0 * round.border_radius / (maxs - mins).max(Vec3::splat(2e-4));
                    let grow = |at: Vec3| mins.midpoint(maxs) + (at - mins.midpoint(maxs)) * growth;
                    sink.convex(hull_faces(&round.inner_shape, None).map(|corners| face(corners.map(grow))), surface);
                }
                TypedShape::Cylinder(_) | TypedShape::RoundCylinder(_) => {
                    sink.convex(round_faces(own_bounds(), 1.0).map(face), surface);
                }
                TypedShape::Cone(_) | TypedShape::RoundCone(_) => {
                    sink.convex(round_faces(own_bounds(), 0.0).map(face), surface);
                }
                TypedShape::Cuboid(_) | TypedShape::RoundCuboid(_) | TypedShape::Custom(_) => {
                    sink.convex(box_faces(own_bounds()).map(face), surface);
                }
            }
        }
    };
}
