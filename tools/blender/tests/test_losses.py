"""What a level cannot hold is named, with what to do."""

import bpy
from render import AsRendered, Nodes, key, kit, of_object, scatter
from studio import cube, grid


class Warnings(AsRendered):
    def test_what_is_no_mesh(self) -> None:
        bpy.ops.object.volume_add()
        for name, kind in (("Cloud", "VolumeCube"), ("Dust", "Points")):
            nodes = Nodes(cube(name))
            nodes.give(nodes.add(kind))
        cube("Head").modifiers.new("Hair", "PARTICLE_SYSTEM").particle_system.settings.type = "HAIR"
        cube("Fountain").modifiers.new("Drops", "PARTICLE_SYSTEM")
        fur = bpy.data.hair_curves.new("Fur")
        fur.add_curves([2])
        self.scene.collection.objects.link(bpy.data.objects.new("Fur", fur))
        (bpy.ops.object.grease_pencil_add if bpy.app.version >= (4, 3) else bpy.ops.object.gpencil_add)(type="STROKE")
        self.assert_warns(
            "volumes.*Cloud, Volume;",
            "points of Dust",
            "hair of Fur, Head",
            "particles of Fountain",
            "Pencil of Stroke",
        )
        for thing in self.scene.objects:
            thing.hide_render = thing.name != "Floor"
        self.assert_warns()

    def test_what_changes_shape(self) -> None:
        grid("Sea", (0, 0, 0), cuts=8).modifiers.new("Waves", "WAVE")
        grid("Flag", (0, 0, 9)).modifiers.new("Cloth", "CLOTH")
        lung = cube("Lung")
        lung.shape_key_add()
        full = lung.shape_key_add()
        full.data[0].co.z = -3
        key(full, "value", {40: 0, 41: 1, 42: 0})
        scatter(grid("Reef", (0, 20, 0)), of_object(lung))
        nodes = Nodes(cube("Crowd"))
        points = nodes.add("MeshLine", Count=nodes.add("InputSceneTime", "Frame"))
        nodes.give(nodes.add("InstanceOnPoints", Points=points, Instance=nodes.given))
        rigid = cube("Rigid")
        rigid.modifiers.new("Edges", "BEVEL")
        key(rigid, "location", {1: (0, 0, 0), 9: (0, 0, 5)})
        self.assert_warns("shape of Lung, Reef, Sea stays", "simulation of Flag", "instances of Crowd come and go")

    def test_a_figures_shape_keys_under_a_modifier(self) -> None:
        bpy.ops.object.armature_add()
        skeleton, body = bpy.context.object, bpy.data.objects["Floor"]
        body.parent = body.modifiers.new("Skin", "ARMATURE").object = skeleton
        body.shape_key_add()
        body.shape_key_add()
        self.assert_warns()
        body.modifiers.new("Edges", "BEVEL")
        self.assert_warns("shape keys of Floor are left out")

    def test_keys_that_the_game_does_not_play(self) -> None:
        key(cube("Ghost"), "hide_render", {1: True, 20: False})
        key(cube("Past"), "location", {-20: (0, 0, 0), -10: (0, 0, 5)})
        bpy.ops.object.light_add(type="POINT")
        key(bpy.context.object.data, "energy", {1: 10, 20: 99})
        bpy.ops.object.camera_add()
        key(bpy.context.object.data, "lens", {1: 20, 20: 99})
        self.assert_warns("visibility of Ghost", "keys of Past end before", "light of Point", "lens of Camera")

    def test_what_is_in_a_render_but_not_for_its_camera(self) -> None:
        cube("Blind").visible_camera = cube("Wall-colonly").visible_camera = False
        cube("Hole").is_holdout = cube("Catcher").is_shadow_catcher = True
        self.scene.collection.children.link(kit("Bounce", cube("Card")))
        bpy.context.view_layer.layer_collection.children["Bounce"].indirect_only = True
        self.assert_warns("draws Blind, Card, Catcher, Hole, which")

    def test_materials_and_skies(self) -> None:
        def feed(owner: bpy.types.ID, kind: str, node: str, socket: str) -> None:
            owner.use_nodes = True
            tree = owner.node_tree
            tree.links.new(tree.nodes.new(f"ShaderNode{kind}").outputs[0], tree.nodes[node].inputs[socket])

        marble, mist = (bpy.data.materials.new(name) for name in ("Marble", "Mist"))
        feed(marble, "TexNoise", "Principled BSDF", "Base Color")
        key(marble.node_tree.nodes["Principled BSDF"].inputs["Roughness"], "default_value", {1: 0, 9: 1})
        feed(mist, "VolumeScatter", "Material Output", "Volume")
        mist.node_tree.nodes.remove(mist.node_tree.nodes["Principled BSDF"])
        for material in (marble, mist):
            cube("Block").data.materials.append(material)
        self.scene.world = bpy.data.worlds.new("Dusk")
        feed(self.scene.world, "TexSky", "Background", "Color")
        self.assert_warns("procedural.*Marble", "Marble stays", "Mist is a volume", "world Dusk")
