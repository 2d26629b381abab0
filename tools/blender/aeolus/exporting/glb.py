"""Puts a level's nodes and clips into a GLB file of its stand-ins."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np

from . import level, matrices
from .level import Node
from .matrices import Array

Json = dict[str, Any]

_Y_UP = matrices.of_axes((1, 0, 0), (0, 0, 1), (0, -1, 0))
_AXES = {"WORLD": _Y_UP, "EMPTY": _Y_UP, "CAMERA": matrices.IDENTITY, "LIGHT": matrices.IDENTITY}
_CHANNELS = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
_FLOAT = 5126


def _read(path: Path) -> tuple[Json, bytearray]:
    whole = path.read_bytes()
    end = 20 + struct.unpack_from("<I", whole, 12)[0]
    return json.loads(whole[20:end]), bytearray(whole[end + 8 :])


def _write(path: Path, document: Json, binary: bytearray) -> None:
    if binary:
        document["buffers"] = [{"byteLength": len(binary)}]
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(binary))]
    body = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk for kind, chunk in chunks if chunk)
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def _add_accessor(document: Json, binary: bytearray, values: Array) -> int:
    values = values.astype("<f4")
    views, accessors = document.setdefault("bufferViews", []), document.setdefault("accessors", [])
    shape: Json = {"type": f"VEC{values.shape[-1]}"}
    if values.ndim == 1:
        shape = {"type": "SCALAR", "min": [float(values[0])], "max": [float(values[-1])]}
    accessors.append({"bufferView": len(views), "componentType": _FLOAT, "count": len(values), **shape})
    views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": values.nbytes})
    binary += values.tobytes()
    return len(accessors) - 1


def _add_nodes(document: Json, nodes: list[Node]) -> None:
    stand_ins = {each["name"]: each for each in document["nodes"]}
    looks = {name: {key: each[key] for key in each.keys() - _CHANNELS} for name, each in stand_ins.items()}
    positions, rotations, scales = level.rest_poses(nodes, _AXES)
    poses = zip(*(part.round(9).tolist() for part in (positions, matrices.quaternions(rotations), scales)), strict=True)
    written: dict[Node, Json] = {}
    roots: list[int] = []
    for index, (node, pose) in enumerate(zip(nodes, poses, strict=True)):
        own = {key: value for (key, usual), value in zip(_CHANNELS.items(), pose, strict=True) if value != usual}
        written[node] = dict(sorted({**looks[node.look.stand_in], "name": node.name, **own}.items()))
        (written[node.parent].setdefault("children", []) if node.parent else roots).append(index)
    document["nodes"], document["scenes"][0]["nodes"] = list(written.values()), roots


def _add_clips(document: Json, binary: bytearray, nodes: list[Node]) -> None:
    for take in level.takes(nodes):
        channels: list[Json] = []
        samplers: list[Json] = []
        for index, clip in take:
            positions, rotations, scales = level.clip_poses(nodes[index], clip, _AXES)
            turns = matrices.quaternions(rotations)
            # Of the two quaternions for a rotation, the one nearer to the last.
            turns[1:] *= np.cumprod(np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
            times = _add_accessor(document, binary, clip.times_s)
            for path, values in zip(_CHANNELS, (positions, turns, scales), strict=True):
                channels.append({"sampler": len(samplers), "target": {"node": index, "path": path}})
                samplers.append({"input": times, "output": _add_accessor(document, binary, values)})
        animation = {"name": take[0][1].name, "channels": channels, "samplers": samplers}
        document.setdefault("animations", []).append(animation)


def finish(path: Path, nodes: list[Node]) -> None:
    document, binary = _read(path)
    _add_nodes(document, nodes)
    _add_clips(document, binary, nodes)
    _write(path, document, binary)
