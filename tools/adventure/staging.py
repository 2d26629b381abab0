"""The locators that tell the story, and where the exports go."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import bmesh
import bpy
from demo import scene
from demo.model import Model, Point, raised
from demo.scene import camera, put, route, volume
from modelling import Property, lamp

GAME = scene.TOOLS.parent / "games" / "adventure"
MODELS = GAME / "resources" / "models"


def show(made: Model, **values: Property) -> bpy.types.Object:
    """Its solids become one collision mesh, which hangs from it."""
    solids, made.solids = made.solids, []
    seen = scene.show(made, collide=bool(solids), **values)
    if solids:
        shape, mesh = bmesh.new(), bpy.data.meshes.new(f"{made.name}-colonly")
        for points in solids:
            hull = bmesh.ops.convex_hull(shape, input=[shape.verts.new(point) for point in dict.fromkeys(points)])
            bmesh.ops.delete(shape, geom=list({*hull["geom_interior"], *hull["geom_unused"]}))
        shape.to_mesh(mesh)
        mesh.shade_smooth()
        collision = bpy.data.objects.new(mesh.name, mesh)
        collision.parent = seen
        bpy.context.collection.objects.link(collision)
    return seen


def export_model(name: str, build: Callable[[Model], None]) -> None:
    made = Model(name)
    build(made)
    show(made)
    with tempfile.TemporaryDirectory() as folder:
        scene.export_level(name, "GLB", Path(folder))
        (MODELS / f"{name}.glb").write_bytes(Path(folder, "levels", f"{name}.glb").read_bytes())


def cue(id: str, at: Point = (0, 0, 0), **values: Property) -> bpy.types.Object:
    """A moment of the story: see Cue.luau."""
    return put("Marker", at, id, 0, 1, script="Cue", **values)


def reach(text: str, base: Point, size: Point = (4, 4, 3), **values: Property) -> None:
    volume("Objective_Reach", base, size, "", text=text, **values)


def finish(text: str, target: str, at: Point, **values: Property) -> None:
    """An objective that is done when its targets are gone."""
    put("Objective_Destroy", at, "", 0, 1, target=target, text=text, **values)


def meeting(who: str, at: Point, turn: float, text: str, size: Point, node: str = "") -> bpy.types.Object:
    """Someone who speaks when the player nears. Their conversation ends the objective with `<<activate MetWho>>`."""
    put("Character", at, who, turn, talk=node or who)
    cue(f"Met{who}", raised(at, 2.1), saves=True)
    finish(text, f"Met{who}", at)
    return volume("Trigger", at, size, "Meeting", talk=node or who)


def dolly(id: str, rail: Sequence[Point], base: Point, size: Point, **values: Property) -> None:
    """A rail camera and its zone."""
    camera(id, rail[0], base, **values)
    route("Rail", id, rail)
    volume("Zone", base, size, id)


def flame(at: Point, scale: float = 1, light: str = "", light_at: Point | None = None) -> None:
    put("Particle", at, "torch", 0, scale)
    if light:
        lamp(light, light_at or raised(at, 0.7), 75)


def key_motion(thing: bpy.types.Object, channel: str, keys: Sequence[tuple[float, Point]]) -> None:
    for second, value in keys:
        setattr(thing, channel, value)
        thing.keyframe_insert(channel, frame=second * scene.FRAMES_PER_S)
    setattr(thing, channel, keys[0][1])
