"""Makes the level of games/template with the Blender add-on.

Run it with a Python that has Blender's module: `pip install "bpy==4.2.*"`. An older Blender cannot open what a newer
one saves, so use the oldest that the add-on supports.
"""

import math
import sys
from pathlib import Path

import bpy
from mathutils import Euler
from modelling import PALETTE, Property, Vector, ball, box, cone, join, new_scene

TOOLS = Path(__file__).resolve().parent
GAME = TOOLS.parent / "games" / "template" / "game"
HALF_WIDTH_M = 10
BACK_M, GATE_M, END_M = -6, 28, 34
# Higher than a jump from the top of anything inside.
WALL_M = 4.2
LOW_COVER_M = 1.05


def add_paints() -> None:
    """With colours that also show in Blender's solid view."""
    for name, digits in PALETTE.items():
        paint = bpy.data.materials.new(name)
        paint.use_nodes = True
        paint.diffuse_color = [(channel / 255) ** 2.2 for channel in bytes.fromhex(digits)] + [1.0]
        inputs = paint.node_tree.nodes["Principled BSDF"].inputs
        inputs["Base Color"].default_value, inputs["Roughness"].default_value = paint.diffuse_color, 0.85


def put(what: str, at: Vector, id: str = "", turn: float = 0, size: Vector | None = None, **values: Property) -> None:
    bpy.context.scene.cursor.location = at
    bpy.ops.aeolus.add(what=what, id=id)
    made = bpy.context.object
    made.rotation_euler.z = math.radians(turn)
    if size:
        made.scale = [side_m / 2 for side_m in size]
        made.location.z = at[2] + made.scale.z
    for name, value in values.items():
        # A trigger's `text` is for the template's own script.
        if what != "Trigger" and name not in made:
            bpy.ops.aeolus.add_property(name=name)
        made[name] = value


def start_collection(name: str) -> None:
    bpy.context.scene.collection.children.link(bpy.data.collections.new(name))
    view_layer = bpy.context.view_layer
    view_layer.active_layer_collection = view_layer.layer_collection.children[name]


def wall(name: str, x: float, ahead: float, width: float, depth: float, height: float = WALL_M) -> None:
    body = box(name, "Plaster", (x, -ahead, 0), (width, depth, height - 0.15))
    join(name, [body, box(name, "Terracotta", (x, -ahead, height - 0.15), (width + 0.1, depth + 0.1, 0.15))])
    if height == WALL_M:
        # A climber would get out of the yard from the top of the high wall.
        bpy.context.object["climbable"] = False


def tower(x: float, ahead: float) -> None:
    body = cone("Tower", "Stone", (x, -ahead, 0), (1.6, 1.4), 6, 8)
    join("Tower", [body, cone("Roof", "Teal", (x, -ahead, 6), (1.9, 0), 2.4, 8)])


def tree(x: float, ahead: float, height: float) -> None:
    trunk = cone("Tree", "Wood", (x, -ahead, -0.1), (0.4, 0.25), height, 6)
    join("Tree", [trunk, ball("Crown", "Leaves", (x, -ahead, height + 1.4), 2.4, 1)])


def yard() -> None:
    middle, length = (BACK_M + END_M) / 2, END_M - BACK_M
    box("Floor", "Sand", (0, -middle, -0.5), (2 * HALF_WIDTH_M, length, 0.5))
    for ahead in range(BACK_M + 2, END_M - 1, 2):
        box("Slab", "Paving", (0, -ahead, -0.1), (2.4, 1.8, 0.115), collide=False)
    join("Paving", [thing for thing in bpy.data.objects if thing.name.startswith("Slab")])
    for ahead in (BACK_M, END_M):
        wall("Wall", 0, ahead, 2 * HALF_WIDTH_M, 0.8)
    side_m = HALF_WIDTH_M - 1.2
    for sign in (-1, 1):
        wall("Wall", sign * HALF_WIDTH_M, middle, 0.8, length)
        wall("Wall", sign * (1.2 + side_m / 2), GATE_M, side_m, 0.8)
        box("Banner", "Teal", (sign * 3.2, -GATE_M + 0.43, 1.4), (1.1, 0.04, 2.4), collide=False)
        box("Lawn", "Grass", (sign * 6.8, -0.5, -0.1), (4, 7, 0.115), collide=False)
        tree(sign * 6.8, 1.5, 4.6)
        for ahead in (BACK_M, GATE_M, END_M):
            tower(sign * HALF_WIDTH_M, ahead)
    box("Lintel", "Terracotta", (0, -GATE_M, 3), (3.6, 1.1, 2))
    for x, ahead in [(-3.6, 8), (4, 11), (-4.4, 16), (3.6, 18)]:
        wall("LowWall", x, ahead, 3.4, 0.5, LOW_COVER_M)
    wall("HighWall", 7.6, 15, 4, 0.6, 2.6)
    cone("Plinth", "Teal", (0, -24.5, 0), (1.5, 1.3), 0.2, 8)


def country() -> None:
    box("Field", "Grass", (0, -14, -1), (900, 900, 0.9))
    for x, ahead, radius in [(-70, 90, 45), (60, 120, 60), (95, 20, 40), (-95, -10, 50), (10, -90, 48)]:
        cone("Hill", "Hill", (x, -ahead, -0.1), (radius, radius / 5), radius * 0.55, 7)
    for index in range(10):
        tree((15 + index * 7 % 9) * (-1) ** index, index * 5 - 4, 5 + index % 3)


def gameplay() -> None:
    put("Character_Player", (0, 0, 0))
    put("Trigger", (0, -5.5, 0), "Sign", size=(18, 4, 3), text="Press {cover} to take cover behind a wall")
    for x, ahead in [(-6, 21), (6, 21)]:
        put("Path", (x, -ahead, 0), "Round")
    put("Character_Guard", (-6, -21, 0), turn=90, path="Round")
    put("Piece_Barrel", (7.5, -24, 0))
    put("Piece_Health", (-7.5, -13, 0))
    put("Piece_Gem", (0, -24.5, 0.2))
    put("Piece_Door", (0, -GATE_M, 0))
    put("Objective_Collect", (0, -23, 0), target="Gem", text="Take the gem", opens="Piece_Door_0")
    put("Trigger_Exit", (0, -31.5, 0), size=(8, 3, 3))


def frame_the_level() -> None:
    """What Blender shows when the file is opened."""
    bpy.context.scene.cursor.location = (0, 0, 0)
    for area in bpy.data.screens["Layout"].areas:
        if area.type == "VIEW_3D":
            view = area.spaces.active.region_3d
            view.view_location, view.view_distance = (0, -13, 0), 45
            view.view_rotation = Euler((math.radians(50), 0, math.radians(200))).to_quaternion()


def main() -> None:
    new_scene()
    sys.path.append(str(TOOLS / "blender"))
    bpy.ops.preferences.addon_enable(module="aeolus")
    add_paints()
    for build in (yard, country, gameplay):
        start_collection(build.__name__.title())
        build()
    frame_the_level()
    for mesh in bpy.data.meshes:
        # No paint has a texture.
        while mesh.uv_layers:
            mesh.uv_layers.remove(mesh.uv_layers[0])
    bpy.data.orphans_purge()
    # A file browser would remember a folder of the machine that made it.
    for area in (area for screen in bpy.data.screens for area in screen.areas if area.type == "FILE_BROWSER"):
        if area.spaces.active.params:
            area.spaces.active.params.directory = b"//"
    bpy.context.scene.render.filepath = "//"
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_as_mainfile(filepath=str(GAME / "source" / "start.blend"), compress=True)
    bpy.ops.aeolus.export()


if __name__ == "__main__":
    main()
