"""A level as it is written: a tree of nodes, each with a look, a place and clips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from . import matrices
from .matrices import Array


@dataclass(frozen=True)
class Look:
    """An object that Blender's exporter writes, and whose mesh, light or camera and properties a node takes."""

    stand_in: str
    type: str


@dataclass(frozen=True, eq=False)
class Clip:
    name: str
    times_s: Array
    places: Array


@dataclass(eq=False)
class Node:
    name: str
    look: Look
    parent: "Node | None"
    place: Array
    """In its parent's space and Blender's axes, as are the places of its clips."""
    clips: list[Clip] = field(default_factory=list)
    """The one that it plays unasked is first."""


Axes = Mapping[str, Array]
"""A format's own axes for each type of object, in Blender's: under `WORLD` for the file, and `EMPTY` for the rest."""


def _around(node: Node, axes: Axes) -> tuple[Array, Array]:
    outer = node.parent.look.type if node.parent else "WORLD"
    return axes.get(outer, axes["EMPTY"]), axes.get(node.look.type, axes["EMPTY"])


def rest_poses(nodes: Sequence[Node], axes: Axes) -> tuple[Array, Array, Array]:
    """The position, rotation and scale of each, in a format's axes."""
    outer, inner = np.array([_around(node, axes) for node in nodes]).transpose(1, 0, 2, 3)
    positions, rotations, scales = matrices.taken_apart(np.linalg.inv(outer) @ [node.place for node in nodes] @ inner)
    for index, node in enumerate(nodes):
        # What grows from nothing shows its rotation only later.
        if node.clips and not scales[index].any():
            rotations[index] = clip_poses(node, node.clips[0], axes)[1][0]
    return positions, rotations, scales


def clip_poses(node: Node, clip: Clip, axes: Axes) -> tuple[Array, Array, Array]:
    outer, inner = _around(node, axes)
    return matrices.taken_apart(np.linalg.inv(outer) @ clip.places @ inner, is_series=True)


def takes(nodes: Sequence[Node]) -> list[list[tuple[int, Clip]]]:
    """The clips that can share an animation in a file, with their nodes' numbers. Each node's stay in order."""
    alike: dict[tuple[int, str, float], list[tuple[int, Clip]]] = {}
    for index, node in enumerate(nodes):
        for rank, clip in enumerate(node.clips):
            alike.setdefault((rank, clip.name, clip.times_s[-1]), []).append((index, clip))
    return [alike[key] for key in sorted(alike)]
