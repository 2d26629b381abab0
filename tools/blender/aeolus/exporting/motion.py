"""Follows objects and instances through the frames of a render."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

import bpy
import numpy as np
from mathutils import Matrix

from . import matrices, shapes
from .matrices import Array
from .members import Member
from .rendering import GoToFrame
from .sources import CUT_FRAMES, Span, is_placed_plainly

# Less than this is rounding.
STILL = 5e-5
LONGEST_S = 600
_LEAST_REPEAT_FRAMES = 8


@dataclass(eq=False)
class Motion:
    """The places of an object in its parent, at frames that are in order. Outside them it is still."""

    thing: bpy.types.Object
    span: Span
    frames: Array
    leaders: Collection[bpy.types.ID] = ()
    has_own_keys: bool = True
    places: Array = None

    def between(self, start: float, end: float) -> tuple[Array, Array]:
        """Frames from `start`, and places."""
        frames = np.array([start, *self.frames[(self.frames > start) & (self.frames < end)], end])
        return frames - start, self.places[np.searchsorted(self.frames, frames).clip(max=len(self.frames) - 1)]

    def last_moving_frame(self) -> float:
        differs = np.abs(self.places - self.places[-1]).max(axis=(1, 2)) > STILL
        return float(self.frames[np.flatnonzero(differs).max(initial=-1) + 1])

    def period(self, first: int) -> int | None:
        """The frames after which it repeats itself from `first` on, if it is seen to."""
        places = self.places[(self.frames >= first) & (self.frames % 1 == 0)].reshape(-1, 16)
        within = min(1e-3, 0.01 * np.abs(places - places[0]).max())
        for period in np.flatnonzero(np.abs(places - places[0]).max(axis=1) <= within)[1:]:
            again = places[period:]
            if len(again) > _LEAST_REPEAT_FRAMES and matrices.varies(again, 10 * within):
                if np.abs(again - places[np.arange(len(again)) % period]).max() <= within:
                    return int(period)
        return None


def frames_per_s(scene: bpy.types.Scene) -> float:
    return float(scene.render.fps / scene.render.fps_base)


def frames_for(span: Span, scene: bpy.types.Scene) -> Array:
    first, most = scene.frame_start, round(LONGEST_S * frames_per_s(scene))
    start, end = span.frames(first)
    if span.is_endless:
        # Far enough to see a cycle come round, even one that is mirrored.
        start, end = min(start, first), max(end, scene.frame_end, first + 3 * (end - start))
    start, end = (min(max(frame, first - most), first + most) for frame in (start, end))
    # Until a strip begins, its object may be somewhere else.
    shown = [cut for cut in span.cuts if (start < cut or first < start == cut) and cut <= end + CUT_FRAMES]
    cuts = [round(frame, 3) for cut in shown for frame in (cut - CUT_FRAMES, cut)]
    return np.array(sorted({*range(start, end + 1), *cuts}), dtype=float)


def place_of(graph: bpy.types.Depsgraph, member: Member) -> Array:
    shown = member.thing.evaluated_get(graph)
    if not member.parent:
        return matrices.stacked([shown.matrix_world])[0]
    if is_placed_plainly(member):
        # This holds even while the parent has no size.
        return np.matmul(*matrices.stacked([shown.matrix_parent_inverse, shown.matrix_basis]))
    parent, own = matrices.stacked([member.parent.evaluated_get(graph).matrix_world, shown.matrix_world])
    return np.linalg.pinv(parent) @ own


def instance_places(
    graph: bpy.types.Depsgraph, owners: Collection[bpy.types.Object]
) -> dict[bpy.types.Object, tuple[list[Hashable], Array]]:
    ids: dict[bpy.types.Object, list[Hashable]] = {owner: [] for owner in owners}
    places: dict[bpy.types.Object, list[Matrix]] = {owner: [] for owner in owners}
    for owner, instance in shapes.instances(graph, ids) if owners else ():
        ids[owner].append(shapes.id_of(instance))
        places[owner].append(instance.matrix_world.copy())
    return {owner: (ids[owner], shapes.in_space_of(graph, owner, places[owner])) for owner in owners}


@dataclass
class Recorder:
    """Goes through the frames once for everything."""

    _members: list[tuple[Member, Motion]] = field(default_factory=list)
    _scatters: dict[bpy.types.Object, dict[Hashable, Motion]] = field(default_factory=dict)

    def follow(self, member: Member, motion: Motion) -> Motion:
        self._members.append((member, motion))
        return motion

    def follow_instance(self, id: Hashable, motion: Motion) -> Motion:
        """Those of one object must have the same frames."""
        self._scatters.setdefault(motion.thing, {})[id] = motion
        return motion

    def needs(self) -> set[bpy.types.Object]:
        return {*self._scatters, *(thing for member, _ in self._members for thing in (member.thing, member.parent))}

    def run(self, graph: bpy.types.Depsgraph, go_to: GoToFrame) -> set[bpy.types.Object]:
        """Fills in each motion's places. Returns the objects whose instances turned out to come and go."""
        members_at: dict[float, list[tuple[Member, Motion, int]]] = {}
        owners_at: dict[float, dict[bpy.types.Object, int]] = {}
        for member, motion in self._members:
            motion.places = np.zeros((len(motion.frames), 4, 4))
            for step, frame in enumerate(motion.frames.tolist()):
                members_at.setdefault(frame, []).append((member, motion, step))
        for owner, motions in self._scatters.items():
            for motion in motions.values():
                motion.places = np.zeros((len(motion.frames), 4, 4))
            for step, frame in enumerate(motion.frames.tolist()):
                owners_at.setdefault(frame, {})[owner] = step
        unsteady = set()
        for frame in sorted({*members_at, *owners_at}):
            go_to(frame)
            for member, motion, step in members_at.get(frame, ()):
                motion.places[step] = place_of(graph, member)
            for owner, (ids, places) in instance_places(graph, owners_at.get(frame, {})).items():
                by_id, step = dict(zip(ids, places, strict=True)), owners_at[frame][owner]
                if not self._scatters[owner].keys() <= by_id.keys():
                    unsteady.add(owner)
                    continue
                for id, motion in self._scatters[owner].items():
                    motion.places[step] = by_id[id]
        return unsteady
