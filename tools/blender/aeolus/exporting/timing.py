"""Cuts each object's motion to the clip that the game plays. The Motion section of docs/editors.md has the rules."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace

import bpy
import numpy as np

from . import matrices
from .cues import Cue
from .level import Node
from .matrices import Array
from .motion import STILL, Motion

Cut = tuple[Array, Array]
"""Frames from 0, and places."""

_SAME_END = 1e-3


@dataclass(frozen=True, eq=False)
class Mover:
    node: Node
    motion: Motion
    cue: Cue


def _groups(ties: Mapping[Mover, Iterable[Hashable]]) -> list[list[Mover]]:
    """Those that share a tie, directly or through others."""
    heads: dict[Hashable, Hashable] = {}

    def head(key: Hashable) -> Hashable:
        while heads.setdefault(key, key) != key:
            heads[key] = heads[heads[key]]
            key = heads[key]
        return key

    for mover, keys in ties.items():
        for key in keys:
            heads[head(mover)] = head(key)
    groups: dict[Hashable, list[Mover]] = {}
    for mover in ties:
        groups.setdefault(head(mover), []).append(mover)
    return list(groups.values())


def left_behind(movers: list[Mover]) -> list[Mover]:
    """Those that would play at once, though they only follow what waits."""
    waits = {mover.motion.thing: mover.cue.waits for mover in movers}

    def is_left(mover: Mover) -> bool:
        leading = [waits[block] for block in mover.motion.leaders if block in waits and block != mover.motion.thing]
        return bool(leading) and all(leading) and not mover.motion.has_own_keys and not mover.motion.span.is_endless

    return [mover for mover in movers if not mover.cue.waits and is_left(mover)]


def made_to_wait(mover: Mover) -> Mover:
    return replace(mover, cue=replace(mover.cue, waits=True))


def _range(motion: Motion, scene: bpy.types.Scene) -> tuple[float, float]:
    start, end = motion.span.frames(scene.frame_start)
    if motion.span.is_endless:
        start, end = scene.frame_start, max(end, scene.frame_end)
    return max(start, motion.frames[0]), min(end, motion.frames[-1])


def _period(motion: Motion, scene: bpy.types.Scene) -> int | None:
    return motion.period(scene.frame_start) if motion.span.is_endless else None


def _cut_waiting(group: list[Mover], scene: bpy.types.Scene) -> dict[Mover, Cut]:
    """What is started together begins with the first of them to move."""
    ranges = {}
    for mover in group:
        start, end = _range(mover.motion, scene)
        if period := _period(mover.motion, scene):
            end = start + period
        elif mover.motion.span.is_endless:
            end = min(end, mover.motion.last_moving_frame())
        ranges[mover] = start, end
    starts, ends = zip(*ranges.values(), strict=True)
    # A sequence stays in step when it loops or plays backward only if its parts are equally long.
    is_sequence = len(set(starts)) > 1
    return {it: it.motion.between(min(starts), max(ends) if is_sequence else end) for it, (_, end) in ranges.items()}


def _cut_loop(group: list[Mover], scene: bpy.types.Scene) -> dict[Mover, Cut]:
    """Over their own keys. A closed loop is kept whole, and begins at the point that the first frame shows."""
    first = scene.frame_start
    starts, ends = zip(*(_range(mover.motion, scene) for mover in group), strict=True)
    start, end = min(starts), max(ends)
    is_closed = not any(matrices.varies(mover.motion.between(start, end)[1][[0, -1]], _SAME_END) for mover in group)
    if not is_closed or end <= start or (first - start) % (end - start) == 0:
        return {mover: mover.motion.between(start if is_closed else first, end) for mover in group}
    turn, cuts = start + (first - start) % (end - start), {}
    for mover in group:
        (frames, places), (later, rest) = mover.motion.between(turn, end), mover.motion.between(start, turn)
        cuts[mover] = np.concatenate([frames, frames[-1] + later[1:]]), np.concatenate([places, rest[1:]])
    return cuts


def is_too_early(mover: Mover, scene: bpy.types.Scene) -> bool:
    return not mover.cue.waits and mover.motion.last_moving_frame() <= scene.frame_start


def cut(movers: list[Mover], scene: bpy.types.Scene) -> dict[Mover, Cut]:
    first = scene.frame_start
    cuts: dict[Mover, Cut] = {}
    for group in _groups({mover: mover.cue.starters for mover in movers if mover.cue.waits}):
        cuts |= _cut_waiting(group, scene)
    looping = {}
    for mover in (mover for mover in movers if not mover.cue.waits):
        if not mover.cue.loops:
            cuts[mover] = mover.motion.between(first, _range(mover.motion, scene)[1])
        elif period := _period(mover.motion, scene):
            cuts[mover] = mover.motion.between(first, first + period)
        else:
            looping[mover] = _range(mover.motion, scene)
    # One frame late is only the difference between counting from 0 and from 1.
    if any(start > first + 1 for start, _ in looping.values()):
        last = max(scene.frame_end, *(end for _, end in looping.values()))
        cuts |= {mover: mover.motion.between(first, last) for mover in looping}
    else:
        things = {mover.motion.thing for mover in looping}
        for group in _groups({it: [it.motion.thing, *things.intersection(it.motion.leaders)] for it in looping}):
            cuts |= _cut_loop(group, scene)
    return {mover: cut for mover, cut in cuts.items() if cut[0][-1] > 0 and matrices.varies(cut[1], STILL)}
