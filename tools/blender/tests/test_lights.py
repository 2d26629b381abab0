"""Area lights, worlds and lightmaps reach the game as Cycles has them."""

import math

import bpy
from render import AsRendered
from studio import aeolus, cube, document

LUMENS_PER_WATT = 683
HEIGHT_M = 5


class Lights(AsRendered):
    def rendered_light_at(self, x: float) -> float:
        """Watts on a square metre of the floor."""
        self.scene.camera.location = (x, 0, 1)
        self.scene.render.filepath = str(self.folder / "floor.exr")
        bpy.ops.render.render(write_still=True)
        picture = bpy.data.images.load(self.scene.render.filepath)
        reds = picture.pixels[:][::4]
        return float(math.pi * sum(reds) / len(reds) / 0.5)

    def exported_light_at(self, x: float) -> float:
        """By the game's rule for a small panel or a spot."""
        bpy.ops.aeolus.export()
        [light] = document(self.game / "levels" / "yard.glb")["extensions"]["KHR_lights_punctual"]["lights"]
        outer = math.cos(light["spot"]["outerConeAngle"])
        distance_m = math.hypot(x, HEIGHT_M)
        cosine = HEIGHT_M / distance_m
        across = min(max((cosine - outer) / (1 - outer), 0), 1)
        fade = cosine if "width" in light.get("extras", {}) else across**2 * (3 - 2 * across)
        return float(light["intensity"] * light["color"][0] / LUMENS_PER_WATT * fade * cosine / distance_m**2)

    def panel(self) -> bpy.types.Light:
        bpy.ops.object.light_add(type="AREA", location=(0, 0, HEIGHT_M))
        bpy.context.object.data.energy, bpy.context.object.data.size = 100, 0.25
        return bpy.context.object.data

    def test_it_lights_a_floor_as_cycles_does(self) -> None:
        bpy.ops.mesh.primitive_plane_add(size=40)
        paint = bpy.data.materials.new("Grey")
        paint.use_nodes = True
        matt = paint.node_tree.nodes.new("ShaderNodeBsdfDiffuse")
        matt.inputs["Color"].default_value = (0.5, 0.5, 0.5, 1)
        paint.node_tree.links.new(matt.outputs[0], paint.node_tree.get_output_node("ALL").inputs["Surface"])
        bpy.context.object.data.materials.append(paint)
        bpy.ops.object.camera_add()
        self.scene.camera, bpy.context.object.data.lens = bpy.context.object, 2000
        render = self.scene.render
        render.engine, render.resolution_x, render.resolution_y = "CYCLES", 4, 4
        render.image_settings.file_format = "OPEN_EXR"
        self.scene.cycles.samples, self.scene.cycles.use_denoising = 32, False
        light = self.panel()
        # With a narrow spread it is a spot, which can only come near.
        for degrees, x, within in ((180, 0, 0.02), (180, 4.55, 0.02), (180, 8, 0.02), (60, 1, 0.1), (60, 2, 0.1)):
            light.spread = math.radians(degrees)
            ratio = self.exported_light_at(x) / self.rendered_light_at(x)
            self.assertAlmostEqual(ratio, 1, delta=within, msg=(degrees, x))
        light.spread = math.pi
        if bpy.app.version >= (4, 5):
            light.normalize, light.exposure, light.use_temperature, light.temperature = False, 1, True, 3000
            self.assertAlmostEqual(self.exported_light_at(0) / self.rendered_light_at(0), 1, delta=0.05)

    def test_it_is_the_same_spot_in_both_formats(self) -> None:
        self.panel()
        bpy.context.object.rotation_euler = (math.pi / 2, 0, math.pi / 2)
        for level in self.exports():
            area = self.objects(level)["Area"]
            self.assert_near(area["facing"], (-1, 0, 0))
            self.assertEqual((area["properties"]["width"], area["properties"]["height"]), (0.25, 0.25))
            # Blender 5.0's older importer fails on any light.
            read_fbx = bpy.ops.wm.fbx_import if bpy.app.version >= (5, 0) else bpy.ops.import_scene.fbx
            (bpy.ops.import_scene.gltf if level.suffix == ".glb" else read_fbx)(filepath=str(level))
            [light] = [thing.data for thing in bpy.context.selected_objects if thing.type == "LIGHT"]
            self.assertEqual(light.type, "SPOT")
            self.assert_near((light.energy, light.spot_size), (400, math.pi), within=0.01)
            bpy.data.batch_remove(bpy.context.selected_objects)

    def test_a_world_is_the_sky_unless_it_is_as_blender_made_it(self) -> None:
        self.scene.world = bpy.data.worlds.new("World")
        self.scene.world.use_nodes = True
        tree = self.scene.world.node_tree
        for level in self.exports():
            self.assertNotIn("World", self.objects(level))
        panorama = tree.nodes.new("ShaderNodeTexEnvironment")
        panorama.image = bpy.data.images.new("Dusk", 16, 8, float_buffer=True)
        tree.links.new(panorama.outputs[0], tree.nodes["Background"].inputs["Color"])
        self.scene.view_settings.view_transform, self.scene.view_settings.exposure = "AgX", 1
        for level in self.exports():
            world = self.objects(level)["World"]["properties"]
            self.assertEqual((world["view_transform"], world["exposure"]), ("agx", 1))
            self.assertEqual([it.name for it in (self.game / "resources" / "light").iterdir()], [world["sky_image"]])

    def test_an_unsaved_bake_is_a_lightmap_and_the_material_stays_as_it_was(self) -> None:
        paint = bpy.data.materials.new("Plaster")
        paint.use_nodes = True
        baked = paint.node_tree.nodes.new("ShaderNodeTexImage")
        baked.label, baked.image = "Lightmap", bpy.data.images.new("Bake", 4, 4, float_buffer=True)
        cube("Wall").data.materials.append(paint)
        for level in self.exports():
            self.assertIn(" 1 texture", aeolus("check", level).stdout)
            self.assertEqual(list(paint.keys()), [])
