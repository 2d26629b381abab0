"""Gets round shear, which neither format can hold. It comes of turning a child of an unevenly scaled parent."""

import numpy as np

from . import matrices
from .level import Clip, Look, Node
from .matrices import Array


def _bracket_for(places: Array, parent_in_world: Array, parent_inverse: Array) -> Array:
    """A fixed matrix that leaves the places with no shear once it is taken out; failing that, the first place."""
    unscale = np.diag([*1 / np.linalg.norm(parent_in_world[:3, :3], axis=0).clip(min=1e-9), 1])
    for bracket in (unscale, np.linalg.pinv(parent_in_world), parent_inverse):
        if abs(np.linalg.det(bracket)) > 0 and not matrices.are_sheared(np.linalg.solve(bracket, places)).any():
            return bracket
    return places[0] @ np.linalg.pinv(matrices.without_shear(places[0]))


def _in_world(node: Node | None) -> Array:
    return _in_world(node.parent) @ node.place if node else matrices.IDENTITY


def removed(nodes: list[Node], parent_inverses: dict[Node, Array], empty: Look) -> list[Node]:
    """The nodes, with an empty or two above each that is sheared. Parents come first."""
    result: list[Node] = []
    brackets: dict[tuple[Node | None, bytes], Node | None] = {}
    for node, is_sheared in zip(nodes, matrices.are_sheared(np.array([node.place for node in nodes])), strict=True):
        if is_sheared or any(matrices.are_sheared(clip.places).any() for clip in node.clips):
            places = np.concatenate([node.place[None], *(clip.places for clip in node.clips)])
            bracket = _bracket_for(places, _in_world(node.parent), parent_inverses.get(node, matrices.IDENTITY))
            key = (node.parent, bracket.tobytes())
            if key not in brackets:
                for factor in matrices.as_product(bracket):
                    result.append(Node("Skew", empty, brackets.get(key, node.parent), factor))
                    brackets[key] = result[-1]
            inverse = np.linalg.pinv(bracket)
            node.parent, node.place = brackets[key], inverse @ node.place
            node.clips = [Clip(clip.name, clip.times_s, inverse @ clip.places) for clip in node.clips]
        result.append(node)
    return result
