"""Puts a level's nodes and clips into an FBX file of its stand-ins."""

import itertools
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import bpy
import numpy as np

from . import eulers, level, materials, matrices
from .fbx_file import File, Record, array, double, integer, long, text, text_of
from .level import Clip, Node
from .matrices import Array

# Blender keeps its own axes and metres in an FBX file, and converts them in the topmost nodes.
_AXES = {
    "WORLD": matrices.of_axes((0.01, 0, 0), (0, 0, 0.01), (0, -0.01, 0)),
    "EMPTY": matrices.IDENTITY,
    "CAMERA": matrices.of_axes((0, 0, -1), (0, 1, 0), (1, 0, 0)),
    "LIGHT": matrices.of_axes((1, 0, 0), (0, 0, 1), (0, -1, 0)),
}
_CHANNELS = ("Lcl Translation", "Lcl Rotation", "Lcl Scaling")
_TICKS_PER_S = 46_186_158_000
_LINEAR = 0x6104
_ROOT = long(0)


@cache
def _texts(*words: str) -> tuple[bytes, ...]:
    return tuple(map(text, words))


def _property(name: str, type: str, label: str, flags: str, values: Sequence[bytes]) -> Record:
    return Record(b"P", (*_texts(name, type, label, flags), *values))


class _Scene:
    """The objects of a file, and the links between them."""

    def __init__(self, file: File) -> None:
        self.objects, self.links = (file.root.child(name).children for name in (b"Objects", b"Connections"))
        taken = {record.values[0] for record in self.objects}
        self._ids = (id for id in map(long, itertools.count(1)) if id not in taken)

    def add(self, kind: bytes, name: str, type: bytes, children: list[Record]) -> bytes:
        id = next(self._ids)
        self.objects.append(Record(kind, (id, text(name), type), children))
        return id

    def link(self, child: bytes, parent: bytes, channel: str = "") -> None:
        values = (*_texts("OP"), child, parent, text(channel)) if channel else (*_texts("OO"), child, parent)
        self.links.append(Record(b"C", values))

    def take_out_models(self) -> dict[str, tuple[Record, list[bytes]]]:
        """By name, each with its mesh, materials and so on, in order."""
        models = {record.values[0]: record for record in self.objects if record.name == b"Model"}
        parts: dict[bytes, list[bytes]] = {id: [] for id in models}
        for link in self.links:
            parts.get(link.values[2], []).append(link.values[1])
        self.objects[:] = [record for record in self.objects if record.name != b"Model"]
        self.links[:] = [link for link in self.links if models.keys().isdisjoint(link.values[1:3])]
        return {text_of(model.values[1]).partition("\0")[0]: (model, parts[id]) for id, model in models.items()}


def _add_nodes(scene: _Scene, nodes: list[Node]) -> list[bytes]:
    models = scene.take_out_models()
    positions, rotations, scales = level.rest_poses(nodes, _AXES)
    poses = np.stack([positions, np.degrees(eulers.of(rotations)), scales], axis=1).round(9).tolist()
    ids: dict[Node, bytes] = {}
    for node, pose in zip(nodes, poses, strict=True):
        model, parts = models[node.look.stand_in]
        old = model.child(b"Properties70")
        placing = [
            _property(name, name, "", "A+" if node.clips else "A", [*map(double, values)])
            for name, values in zip(_CHANNELS, pose, strict=True)
        ]
        new = Record(
            old.name, (), placing + [each for each in old.children if each.values[0] not in _texts(*_CHANNELS)]
        )
        children = [new if child is old else child for child in model.children]
        ids[node] = scene.add(b"Model", f"{node.name}\0\1Model", model.values[2], children)
        scene.link(ids[node], ids[node.parent] if node.parent else _ROOT)
        for part in parts:
            scene.link(part, ids[node])
    return list(ids.values())


def _curve(times_s: Array, values: Array) -> list[Record]:
    count = len(values) if matrices.varies(values, 1e-7) else 1
    return [
        Record(b"Default", [double(values[0])]),
        Record(b"KeyVer", [integer(4008)]),
        Record(b"KeyTime", [array(b"l", (times_s[:count] * _TICKS_PER_S).round())]),
        Record(b"KeyValueFloat", [array(b"f", values[:count])]),
        Record(b"KeyAttrFlags", [array(b"i", np.array([_LINEAR]))]),
        Record(b"KeyAttrDataFloat", [array(b"f", np.zeros(4))]),
        Record(b"KeyAttrRefCount", [array(b"i", np.array([count]))]),
    ]


def _add_clip(scene: _Scene, layer: bytes, model: bytes, node: Node, clip: Clip) -> None:
    positions, rotations, scales = level.clip_poses(node, clip, _AXES)
    turn_times_s, angles = eulers.keys(clip.times_s, rotations)
    keys = [(clip.times_s, positions), (turn_times_s, np.degrees(angles)), (clip.times_s, scales)]
    for channel, letter, (times_s, values) in zip(_CHANNELS, "TRS", keys, strict=True):
        axes = dict(zip(("d|X", "d|Y", "d|Z"), values.T, strict=True))
        firsts = [_property(axis, "Number", "", "A", [double(series[0])]) for axis, series in axes.items()]
        name = f"{letter}\0\1AnimCurveNode"
        group = scene.add(b"AnimationCurveNode", name, text(""), [Record(b"Properties70", (), firsts)])
        scene.link(group, layer)
        scene.link(group, model, channel)
        for axis, series in axes.items():
            scene.link(scene.add(b"AnimationCurve", "\0\1AnimCurve", text(""), _curve(times_s, series)), group, axis)


def _add_take(scene: _Scene, clip: Clip) -> bytes:
    """Returns its layer."""
    # The file has no template for a take, so even a start of 0 must be written.
    ticks = {"Start": long(0), "Stop": long(round(clip.times_s[-1] * _TICKS_PER_S))}
    ends = [_property(of + end, "KTime", "Time", "", [ticks[end]]) for of in ("Local", "Reference") for end in ticks]
    stack = scene.add(b"AnimationStack", f"{clip.name}\0\1AnimStack", text(""), [Record(b"Properties70", (), ends)])
    layer = scene.add(b"AnimationLayer", f"{clip.name}\0\1AnimLayer", text(""), [])
    scene.link(layer, stack)
    return layer


def _name_uv_sets(scene: _Scene) -> None:
    """Blender leaves out which UV map a texture goes by."""
    by_id = {record.values[0]: record for record in scene.objects if record.name in (b"Texture", b"Material")}
    uv_maps = {material.name: materials.uv_maps_of(material) for material in bpy.data.materials}
    for link in (link for link in scene.links if link.values[1] in by_id and link.values[2] in by_id):
        texture, material = (text_of(by_id[id].values[1]).partition("\0")[0] for id in link.values[1:3])
        if uv_map := uv_maps.get(material, {}).pop(texture, None):
            by_id[link.values[1]].child(b"Properties70").children.append(
                _property("UVSet", "KString", "", "", [text(uv_map)])
            )


def _recount(definitions: Record, objects: list[Record]) -> None:
    known = {each.values[0]: each for each in definitions.children if each.name == b"ObjectType"}
    for kind, count in Counter(text(record.name.decode()) for record in objects).items():
        if kind not in known:
            known[kind] = Record(b"ObjectType", [kind], [Record(b"Count")])
            definitions.children.append(known[kind])
        known[kind].child(b"Count").values = [integer(count)]
    # The global settings count as one.
    definitions.child(b"Count").values = [integer(len(objects) + 1)]


def finish(path: Path, nodes: list[Node]) -> None:
    file = File(path)
    scene = _Scene(file)
    ids = _add_nodes(scene, nodes)
    _name_uv_sets(scene)
    for take in level.takes(nodes):
        layer = _add_take(scene, take[0][1])
        for index, clip in take:
            _add_clip(scene, layer, ids[index], nodes[index], clip)
    _recount(file.root.child(b"Definitions"), scene.objects)
    file.save(path)
