"""What Blender itself gives a render engine, in the game's axes, and tests that hold a level to it."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import bpy
import numpy as np
from studio import Json, Studio, add, aeolus, cube

from aeolus import export
from aeolus.program import to_game

FPS = 20


@dataclass
class Picture:
    triangles: int = 0
    boxes: list[list[float]] = field(default_factory=list)
    """The two corners of each mesh that is drawn."""
    places: dict[str, list[Sequence[float]]] = field(default_factory=dict)
    """Of each object and its instances."""


def _picture(graph: bpy.types.Depsgraph) -> Picture:
    picture = Picture()
    for each in graph.object_instances:
        shown, to_world = each.object, np.array(each.matrix_world)
        picture.places.setdefault(shown.name, []).append(to_game(each.matrix_world.translation))
        if shown.type == "MESH" and each.show_self and shown.data.polygons:
            picture.triangles += len(shown.data.loop_triangles)
            points = np.array([(*vertex.co, 1) for vertex in shown.data.vertices]) @ to_world.T
            points = points[:, [0, 2, 1]] * (1, 1, -1)
            picture.boxes.append([*points.min(axis=0), *points.max(axis=0)])
    return picture


def pictures(frames: Iterable[int]) -> dict[int, Picture]:
    scene, taken = bpy.context.scene, {}

    class Witness(bpy.types.RenderEngine):  # type: ignore[misc]
        bl_idname = bl_label = "WITNESS"

        def render(self, graph: bpy.types.Depsgraph) -> None:
            for frame in frames:
                self.frame_set(frame, 0)
                taken[frame] = _picture(graph)

    engine, frame = scene.render.engine, scene.frame_current
    bpy.utils.register_class(Witness)
    scene.render.engine, scene.camera = "WITNESS", bpy.data.objects.new("Witness", bpy.data.cameras.new("Witness"))
    bpy.ops.render.render()
    scene.render.engine = engine
    bpy.utils.unregister_class(Witness)
    bpy.data.objects.remove(scene.camera)
    scene.frame_set(frame)
    return taken


def key(thing: bpy.types.bpy_struct, path: str, values: dict[int, object]) -> None:
    for frame, value in values.items():
        setattr(thing, path, value)
        thing.keyframe_insert(path, frame=frame)


def curves_of(thing: bpy.types.ID) -> list[bpy.types.FCurve]:
    action = thing.animation_data.action
    return list(action.fcurves if hasattr(action, "fcurves") else action.layers[0].strips[0].channelbags[0].fcurves)


def kit(name: str, *things: bpy.types.Object) -> bpy.types.Collection:
    """A collection that is in no scene."""
    collection = bpy.data.collections.new(name)
    for thing in things:
        thing.users_collection[0].objects.unlink(thing)
        collection.objects.link(thing)
    return collection


class Nodes:
    """A Geometry Nodes modifier."""

    def __init__(self, thing: bpy.types.Object) -> None:
        self.tree = bpy.data.node_groups.new("Nodes", "GeometryNodeTree")
        for side in ("INPUT", "OUTPUT"):
            self.tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
        self.given = self.tree.nodes.new("NodeGroupInput").outputs[0]
        thing.modifiers.new("Nodes", "NODES").node_group = self.tree

    def add(self, kind: str, output: str | int = 0, **inputs: object) -> bpy.types.NodeSocket:
        node = self.tree.nodes.new(f"GeometryNode{kind}")
        for name, value in inputs.items():
            socket = node.inputs[name.replace("_", " ")]
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            else:
                socket.default_value = value
        return node.outputs[output]

    def give(self, *geometries: bpy.types.NodeSocket) -> None:
        joined = self.add("JoinGeometry")
        for geometry in geometries:
            self.tree.links.new(geometry, joined.node.inputs[0])
        self.tree.links.new(joined, self.tree.nodes.new("NodeGroupOutput").inputs[0])


def scatter(thing: bpy.types.Object, pattern: Callable[[Nodes], bpy.types.NodeSocket], **inputs: object) -> None:
    """On each of its vertices."""
    nodes = Nodes(thing)
    nodes.give(nodes.given, nodes.add("InstanceOnPoints", 0, Points=nodes.given, Instance=pattern(nodes), **inputs))


def of_object(thing: bpy.types.Object) -> Callable[[Nodes], bpy.types.NodeSocket]:
    return lambda nodes: nodes.add("ObjectInfo", "Geometry", Object=thing, As_Instance=True)


class AsRendered(Studio):
    """One frame of Blender's is one of the trace's."""

    def setUp(self) -> None:
        super().setUp()
        self.save(self.game / "source" / "yard.blend")
        cube("Floor", (0, -30, -0.5), (2, 2, 0.5))
        add("Character_Player", (0, -30, 0))
        self.scene = bpy.context.scene
        self.scene.render.fps, self.scene.frame_end, self.scene.cursor.location = FPS, 80, (0, 0, 0)

    def report(self, level: Path) -> Json:
        report: Json = json.loads(aeolus("check", level, "--json").stdout)
        self.assertEqual(report["problems"], [])
        return report

    def warnings(self) -> list[str]:
        level, warnings = export.export_level(bpy.context)
        level.unlink()
        return warnings

    def assert_warns(self, *patterns: str) -> None:
        """Of these, and of nothing else."""
        warnings = self.warnings()
        for pattern in patterns:
            self.assertRegex("\n".join(warnings), pattern)
        self.assertEqual(len(warnings), len(patterns), warnings)
        for warning in warnings:
            self.assertIn("; ", warning)

    def assert_same_sets(self, found: Sequence[Sequence[float]], wanted: Sequence[Sequence[float]], what: str) -> None:
        self.assertEqual(len(found), len(wanted), what)
        gaps = np.abs(np.array(found)[:, None] - np.array(wanted)[None]).max(axis=2)
        self.assertLess(max(gaps.min(axis=0).max(), gaps.min(axis=1).max()), 2e-3, f"{what}: {found} is not {wanted}")

    def assert_looks_as_rendered(self, least_triangles: int) -> None:
        """The count of triangles, and the bounds of every mesh."""
        [picture] = pictures([self.scene.frame_start]).values()
        self.assertGreaterEqual(picture.triangles, least_triangles)
        self.assert_warns()
        for level in self.exports():
            report = self.report(level)
            self.assertEqual(report["triangles"], picture.triangles)
            meshes = [each["bounds"] for each in report["objects"] if each["kind"] == "mesh"]
            self.assert_same_sets([low + high for low, high in meshes], picture.boxes, "bounds")

    def assert_follows(self, trace: list[Json], names: Sequence[str], shown: dict[int, Picture]) -> None:
        """`shown` is by the frames that have passed in the game."""
        for name in names:
            self.assertGreater(np.ptp([each.places[name] for each in shown.values()], axis=0).max(), 0.1, name)
            for passed, picture in shown.items():
                [bodies] = [frame["bodies"] for frame in trace if round(frame["t"] * FPS) == passed]
                found = [place for body, place in bodies.items() if body.partition("#")[0] == name]
                self.assert_same_sets(found, picture.places[name], f"{name} after {passed} frames")

    def assert_moves_as_rendered(self, names: Sequence[str], frames: Sequence[int], loop: int = 0) -> None:
        """With the frames of a `loop`, also on the second time round."""
        shown = {frame - self.scene.frame_start: picture for frame, picture in pictures(frames).items()}
        shown |= {passed + loop: picture for passed, picture in shown.items()}
        self.assert_warns()
        for level in self.exports():
            self.assert_follows(self.play(level, (max(shown) + 1) / FPS), names, shown)
