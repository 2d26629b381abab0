"""A level has the triangles that a render has, in the same places."""

import math
from pathlib import Path
from unittest import mock

import bpy
from render import AsRendered, Nodes, key, kit, of_object, scatter
from studio import add, cube, document, events, grid

from aeolus.exporting import shapes


def skinned(name: str) -> bpy.types.Object:
    """Returns its skeleton."""
    bpy.ops.object.armature_add()
    skeleton, body = bpy.context.object, cube(name, (0, 0, 2))
    body.parent = body.modifiers.new("Skin", "ARMATURE").object = skeleton
    body.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
    return skeleton


class Instances(AsRendered):
    def test_scatter_on_surface_with_few_in_the_viewport(self) -> None:
        essentials = Path(bpy.utils.system_resource("DATAFILES"), "assets/nodes/geometry_nodes_essentials.blend")
        if bpy.app.version < (5, 0):
            self.skipTest("it came in Blender 5")
        with bpy.data.libraries.load(str(essentials), link=True) as (_, taken):
            taken.node_groups = ["Scatter on Surface"]
        rock, ground = cube("Rock", (0, 20, 0), (0.2, 0.2, 0.2)), grid("Ground", (3, 0, 0))
        rock.hide_render = True
        modifier = ground.modifiers.new("Scatter", "NODES")
        modifier.node_group = taken.node_groups[0]
        sockets = [each for each in modifier.node_group.interface.items_tree if each.item_type == "SOCKET"]
        ids = {each.name: each.identifier for each in sockets}
        modifier[ids["Object"]], modifier[ids["Viewport Visibility"]], modifier[ids["Density"]] = rock, 0.1, 2.0
        self.assert_looks_as_rendered(1400)

    def test_objects_collections_text_and_plain_geometry_on_points(self) -> None:
        rock, trunk, crown = cube("Rock", (0, 20, 0)), cube("Trunk", (0, 0, 1)), cube("Crown", (0, 0, 2))
        rock.modifiers.new("Round", "SUBSURF")
        crown.parent = trunk
        tree = kit("Tree", trunk, crown)
        bpy.ops.object.text_add(location=(0, 30, 0))
        patterns = [
            of_object(rock),
            of_object(bpy.context.object),
            lambda nodes: nodes.add("CollectionInfo", Collection=tree),
            lambda nodes: nodes.add("MeshCone"),
            lambda nodes: nodes.add(
                "InstanceOnPoints", Points=nodes.given, Instance=nodes.add("MeshCube"), Rotation=(1, 0, 1)
            ),
        ]
        for index, pattern in enumerate(patterns):
            ground = grid(f"Ground{index}", (20 * index, 0, 0), cuts=1)
            ground.rotation_euler, ground.scale = (0.1, 0.2, 0.3), (1, 2, -0.5)
            scatter(ground, pattern, Rotation=(0.5, 0, 1), Scale=(1, 0.5, 2))
        self.assert_looks_as_rendered(2000)

    def test_particles_faces_and_vertices(self) -> None:
        lawn = grid("Lawn", (0, 0, 0))
        lawn.scale, lawn.show_instancer_for_render = (3, 1, 1), False
        settings = lawn.modifiers.new("Grass", "PARTICLE_SYSTEM").particle_system.settings
        settings.type, settings.count, settings.display_percentage = "HAIR", 20, 10
        settings.render_type, settings.instance_object = "OBJECT", cube("Blade", (0, 20, 0))
        settings.child_type, settings.child_percent, settings.rendered_child_count = "SIMPLE", 1, 3
        for index, kind in enumerate(("FACES", "VERTS")):
            ground = grid(kind, (30 + 20 * index, 0, 0))
            ground.instance_type, cube("Post", (0, 0, 1)).parent = kind, ground
        self.assert_looks_as_rendered(12 * (60 + 4 + 9))

    def test_collections_within_collections(self) -> None:
        shelf, cutter, ground = cube("Shelf", (1, 0, 1)), cube("Cutter"), grid("Tray", (0, 0, 4), cuts=1)
        cutter.hide_render = True
        scatter(ground, lambda nodes: nodes.add("MeshCube"))
        inner = kit("Inner", shelf, cutter, ground)
        inner.instance_offset = (1, 2, 0)
        bpy.ops.object.collection_instance_add(collection="Inner", location=(0, 5, 0), rotation=(0, 0, 1))
        kit("Outer", bpy.context.object)
        for x in (10, 30):
            bpy.ops.object.collection_instance_add(collection="Outer", location=(x, 0, 0), rotation=(0, 0, x))
        cube("Flag", (0, 0, 9)).parent = bpy.context.object
        self.assert_looks_as_rendered(148)

    def test_a_kits_hidden_collision_and_its_locators_come_along(self) -> None:
        hull = cube("UCX_Shelf")
        hull.hide_render = True
        kit("Kit", cube("Shelf"), hull, add("Marker", (0, 0, 3), "Top"))
        bpy.ops.object.collection_instance_add(collection="Kit", location=(7, 0, 0))
        for level in self.exports():
            found = self.objects(level)
            self.assertEqual(found["UCX_Shelf"]["kind"], "collision")
            self.assert_near(found["Marker_Top_0"]["position"], (7, 3, 0))

    def test_thousands_share_one_mesh_and_take_on_their_owners_collide(self) -> None:
        ground = grid("Ground", (0, 0, 0), cuts=49)
        ground["collide"] = False
        scatter(ground, lambda nodes: nodes.add("MeshIcoSphere", Subdivisions=3))
        for level in self.exports():
            report = self.report(level)
            self.assertEqual(report["triangles"], 12 + 2 * 49**2 + 2500 * 320)
            self.assertLess(level.stat().st_size, 2_500_000)
            self.assertEqual({each["body"] for each in report["objects"] if "Ground" in each["name"]}, {"none"})

    def test_a_door_of_instances_is_one_door(self) -> None:
        nodes = Nodes(grid("Piece_Door_0", (0, 0, 1), cuts=1))
        nodes.give(nodes.add("InstanceOnPoints", Points=nodes.given, Instance=nodes.add("MeshCube")))
        for level in self.exports():
            found = self.objects(level)
            self.assertEqual(set(found), {"Floor", "Character_Player_0", "Piece_Door_0"})
            self.assert_near(sum(found["Piece_Door_0"]["bounds"], []), (-4.5, 0.5, -4.5, 4.5, 1.5, 4.5))

    def test_more_than_the_game_takes_is_refused(self) -> None:
        scatter(grid("Meadow", (0, 0, 0)), lambda nodes: nodes.add("MeshCube"))
        with mock.patch.object(shapes, "MOST_OBJECTS", 10), self.refusal("scatter fewer on Meadow"):
            bpy.ops.aeolus.export()


class RenderSettings(AsRendered):
    def test_modifiers_and_levels_are_the_renders(self) -> None:
        cube("Fence").modifiers.new("Row", "ARRAY").show_viewport = False
        cube("Draft", (0, 5, 0)).modifiers.new("Row", "ARRAY").show_render = False
        ball = cube("Ball", (0, 10, 0)).modifiers.new("Round", "SUBSURF")
        ball.levels, ball.render_levels = 0, 3
        sculpted = cube("Sculpture", (0, 15, 0)).modifiers.new("Detail", "MULTIRES")
        for _ in range(2):
            bpy.ops.object.multires_subdivide(modifier="Detail")
        sculpted.levels = 0
        screw = grid("Vase", (0, 25, 0), cuts=1).modifiers.new("Turn", "SCREW")
        screw.steps, screw.render_steps, screw.screw_offset = 4, 9, 1
        nodes = Nodes(cube("Statue", (0, 35, 0)))
        choice = {"Switch": nodes.add("IsViewport"), "True": nodes.given, "False": nodes.add("MeshIcoSphere")}
        nodes.give(nodes.add("Switch", 0, **choice))
        self.assert_looks_as_rendered(1000)
        render = self.scene.render
        render.use_simplify, render.simplify_subdivision, render.simplify_subdivision_render = True, 0, 1
        self.assert_looks_as_rendered(200)

    def test_a_background_scene_comes_along(self) -> None:
        self.scene.background_set = backdrop = bpy.data.scenes.new("Backdrop")
        hill, cutter = cube("Hill", (0, 40, 0)), cube("Cutter")
        hill.modifiers.new("Round", "SUBSURF")
        cutter.hide_render = True
        backdrop.collection.children.link(kit("Hills", hill, cutter))
        self.assert_looks_as_rendered(200)

    def test_a_view_layer_that_is_not_for_rendering_is_still_exported(self) -> None:
        bpy.context.view_layer.use = False
        for level in self.exports():
            self.assertEqual(self.report(level)["triangles"], 12)
            self.assertFalse(bpy.context.view_layer.use)

    def test_curves_text_metaballs_surfaces_and_shape_keys(self) -> None:
        bpy.ops.curve.primitive_bezier_circle_add()
        pipe = bpy.context.object.data
        pipe.bevel_depth, pipe.resolution_u, pipe.render_resolution_u = 0.1, 2, 9
        bpy.ops.object.text_add(location=(5, 0, 0))
        bpy.context.object.data.extrude = 0.1
        for x in (10, 11):
            bpy.ops.object.metaball_add(location=(x, 0, 0))
        bpy.ops.surface.primitive_nurbs_surface_torus_add(location=(20, 0, 0))
        tent = cube("Tent", (30, 0, 0))
        tent.shape_key_add()
        raised = tent.shape_key_add()
        raised.data[1].co.z, raised.value = 5, 0.5
        self.assert_looks_as_rendered(3000)

    def test_what_is_turned_under_a_stretched_parent_keeps_its_shape(self) -> None:
        slab = cube("Slab", scale=(9, 3, 0.5))
        bpy.context.view_layer.update()
        for index, inverse in enumerate((slab.matrix_world.inverted(), slab.matrix_parent_inverse)):
            post = cube("Post", (index, 1, 3), (1, 2, 3))
            post.parent, post.matrix_parent_inverse, post.rotation_euler = slab, inverse, (0.3, math.pi / 2, 1)
        self.assert_looks_as_rendered(48)

    def test_a_posed_statue_is_in_its_pose(self) -> None:
        skinned("Statue").pose.bones[0].rotation_quaternion = (0.8, 0.6, 0, 0)
        self.assert_looks_as_rendered(24)

    def test_a_figure_alone_keeps_its_skin_and_its_actions(self) -> None:
        bpy.data.objects.remove(bpy.data.objects["Floor"])
        skeleton = skinned("Knight")
        key(skeleton.pose.bones[0], "location", {1: (0, 0, 0), 9: (0, 1, 0)})
        skeleton.animation_data.action.name = "Hop"
        bpy.ops.aeolus.export()
        found = document(self.game / "levels" / "yard.glb")
        self.assertEqual((len(found["skins"]), [each["name"] for each in found["animations"]]), (1, ["Hop"]))

    def test_a_figure_keeps_its_shape_keys_and_their_clips(self) -> None:
        bpy.data.objects.remove(bpy.data.objects["Floor"])
        bpy.data.objects.remove(bpy.data.objects["Character_Player_0"])
        skeleton, body = skinned("Face"), bpy.data.objects["Face"]
        body.shape_key_add()
        smile = body.shape_key_add(name="Smile")
        smile.data[0].co.z = -3
        key(smile, "value", {1: 0, 25: 1})
        key(skeleton.pose.bones[0], "location", {1: (0, 0, 0), 25: (0, 1, 0)})
        self.write(
            "resources/Face.lua", "function on_start(self) self:set_shape('Smile', 1) print(self:clip_length()) end"
        )
        self.write("levels/stage.obj", "o Floor\nv -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3")
        self.write("resources/Player.lua", "function on_start() world.spawn('Scenery_Face', vector.zero) end")
        for level in self.exports():
            model = self.game / "resources" / f"Face{level.suffix}"
            model.write_bytes(level.read_bytes())
            [printed] = events(self.play(self.game / "levels" / "stage.obj", 0.2), "log")
            self.assertAlmostEqual(float(printed["text"]), 24 / self.scene.render.fps, delta=0.06)
            model.unlink()

    def test_materials_and_properties_survive_modifiers_and_instancing(self) -> None:
        rock = cube("Rock", (0, 20, 0))
        rock.data.materials.append(bpy.data.materials.new("Granite"))
        rock.data["friction"], rock["bounce"] = 0.25, 0.75
        twin = rock.copy()
        twin.name, twin.material_slots[0].link = "Twin", "OBJECT"
        twin.material_slots[0].material = bpy.data.materials.new("Gold")
        self.scene.collection.objects.link(twin)
        rock.modifiers.new("Edges", "BEVEL")
        scatter(grid("Ground", (0, 0, 0), cuts=1), of_object(rock))
        bpy.ops.aeolus.export()
        found = document(self.game / "levels" / "yard.glb")
        parts = [
            (each["name"], found["meshes"][each["mesh"]]["primitives"][0]) for each in found["nodes"] if "mesh" in each
        ]
        painted = [(name, found["materials"][part["material"]]["name"]) for name, part in parts if "material" in part]
        self.assertEqual(sorted(painted), [("Rock", "Granite")] * 5 + [("Twin", "Gold")])
        for level in self.exports():
            rocks = [each["properties"] for each in self.report(level)["objects"] if each["name"] == "Rock"]
            self.assertEqual(rocks, [{"friction": 0.25, "bounce": 0.75}] * 5)
