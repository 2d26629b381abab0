"""What may change an object as time passes, and between which frames. This only says where to look."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import bpy

from . import actions, losses
from .members import Member

CUT_FRAMES = 0.01
"""How long a jump takes."""
_TIMED_MODIFIERS = {"BUILD", "WAVE", "OCEAN", "EXPLODE", "MESH_CACHE", "MESH_SEQUENCE_CACHE"}
_TIMED_CONSTRAINTS = {"TRANSFORM_CACHE", "FOLLOW_TRACK", "CAMERA_SOLVER", "OBJECT_SOLVER"}
_TIMED_NODES = {"GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput", "GeometryNodeBake"}
_ONLY_FOR_SHOW = (bpy.types.Material, bpy.types.World, bpy.types.Image)


@dataclass(frozen=True)
class Span:
    keys: frozenset[float] = frozenset()
    """Frames at which something is keyed, or starts or ends."""
    cuts: frozenset[float] = frozenset()
    """Frames at which something may jump."""
    ends: frozenset[float] = frozenset()
    """The first and last frame of each action or strip."""
    is_endless: bool = False
    """Whether it may change outside them."""

    def __bool__(self) -> bool:
        return bool(self.ends) or self.is_endless

    def __or__(self, other: "Span") -> "Span":
        is_endless = self.is_endless or other.is_endless
        return Span(self.keys | other.keys, self.cuts | other.cuts, self.ends | other.ends, is_endless)

    def frames(self, otherwise: int) -> tuple[int, int]:
        """The first and the last."""
        ends = [round(end, 3) for end in self.ends] or [otherwise]
        return math.floor(min(ends)), math.ceil(max(ends))


def _reads_clock(driver: bpy.types.Driver) -> bool:
    paths = [target.data_path for variable in driver.variables for target in variable.targets]
    is_scripted = driver.type == "SCRIPTED"
    may_hide_it = is_scripted and (not driver.is_simple_expression or re.search(r"\bframe\b", driver.expression))
    # This kind of variable does not name the scene, so its keys are not found.
    reads_context = any(variable.type == "CONTEXT_PROP" for variable in driver.variables)
    return bool(may_hide_it or reads_context or any(path.startswith("frame_") for path in paths))


def _has_drivers(block: bpy.types.ID) -> bool:
    animation = getattr(block, "animation_data", None)
    return bool(animation and animation.drivers)


def is_placed_plainly(member: Member) -> bool:
    """Whether only its own position, rotation and scale say where it is in its parent."""
    thing, parent = member.thing, member.thing.parent
    is_carried = parent and (thing.parent_type != "OBJECT" or (parent.type == "CURVE" and parent.data.use_path))
    return parent == member.parent and not (is_carried or thing.constraints or thing.rigid_body)


class Sources:
    def __init__(self, scene: bpy.types.Scene) -> None:
        self._scene = scene
        self._stretch = scene.render.frame_map_new / scene.render.frame_map_old
        self._own: dict[bpy.types.ID, Span] = {}
        self._uses: dict[bpy.types.ID, list[bpy.types.ID]] = {}
        for used, users in bpy.data.user_map().items():
            for user in users if not isinstance(used, _ONLY_FOR_SHOW) else ():
                self._uses.setdefault(user, []).append(used)

    def _in_scene(self, frames: Iterable[float]) -> frozenset[float]:
        return frozenset(frame * self._stretch for frame in frames)

    def of_action(self, use: actions.Use) -> Span:
        curves = [curve for curve in use.curves() if not curve.mute]
        series = [list(curve.keyframe_points) for curve in curves]
        keys = self._in_scene(key.co.x for each in series for key in each)
        pairs = (pair for each in series for pair in zip(each, each[1:], strict=False))
        cuts = self._in_scene(key.co.x for last, key in pairs if last.interpolation == "CONSTANT")
        has_range = keys or any(curve.sampled_points for curve in curves)
        ends = self._in_scene(use.action.frame_range if has_range else ())
        return Span(
            keys | ends, cuts, ends, any(curve.modifiers or curve.extrapolation == "LINEAR" for curve in curves)
        )

    def _runs_by_itself(self, block: bpy.types.ID) -> bool:
        if isinstance(block, bpy.types.NodeTree):
            return any(node.bl_idname in _TIMED_NODES for node in block.nodes)
        if isinstance(block, bpy.types.ParticleSettings):
            return bool(block.type == "EMITTER")
        return isinstance(block, bpy.types.Object) and any(each.type in _TIMED_MODIFIERS for each in block.modifiers)

    def _is_moved_by_clock(self, block: bpy.types.ID) -> bool:
        if _has_drivers(block) and any(_reads_clock(curve.driver) for curve in block.animation_data.drivers):
            return True
        if not isinstance(block, bpy.types.Object):
            return False
        falls = block.rigid_body and block.rigid_body.type == "ACTIVE" and not block.rigid_body.kinematic
        return bool(falls) or any(each.type in _TIMED_CONSTRAINTS for each in block.constraints)

    def own(self, block: bpy.types.ID) -> Span:
        """Its own keys, strips and drivers."""
        if block not in self._own:
            strips, active = actions.playing_strips(block), actions.active_of(block)
            ends = self._in_scene(end for strip in strips for end in (strip.frame_start, strip.frame_end))
            # What such a strip has moved goes back as soon as it has ended.
            drops = self._in_scene(strip.frame_end for strip in strips if strip.extrapolation == "NOTHING")
            span = Span(ends, ends | {drop + CUT_FRAMES for drop in drops}, ends, self._is_moved_by_clock(block))
            self._own[block] = span | self.of_action(active) if active else span
        return self._own[block]

    def upstream(self, starts: Iterable[bpy.types.ID]) -> set[bpy.types.ID]:
        """Them, and all that they use."""
        found = set(starts)
        waiting = list(found)
        while waiting:
            block = waiting.pop()
            # A driver that reads the scene does not depend on all that is in it.
            new = set(() if isinstance(block, bpy.types.Scene) else self._uses.get(block, ())) - found
            found |= new
            waiting.extend(new)
        return found

    def of_all(self, blocks: Iterable[bpy.types.ID]) -> Span:
        span = Span()
        for block in blocks:
            if own := self.own(block):
                span |= own
            if self._runs_by_itself(block):
                span |= Span(is_endless=True)
        return span

    def leaders(self, member: Member) -> set[bpy.types.ID]:
        """All that has a say in its place, beside itself. A parent that simply carries it has none."""
        thing, parent = member.thing, member.thing.parent
        targets = [
            getattr(holder, name, None)
            for constraint in thing.constraints
            for holder in [constraint, *getattr(constraint, "targets", ())]
            for name in ("target", "space_object")
        ]
        is_constrained = any(targets)
        if _has_drivers(thing):
            variables = [each for curve in thing.animation_data.drivers for each in curve.driver.variables]
            targets += [target.id for variable in variables for target in variable.targets if target.id != thing]
        is_carried = parent and (parent != member.parent or thing.parent_type != "OBJECT")
        starts = [*targets, parent if is_constrained or is_carried else None]
        if parent and parent.type == "CURVE" and parent.data.use_path:
            starts.append(parent.data)
        return self.upstream(filter(None, starts)) - {thing}

    def of_place(self, member: Member, leaders: set[bpy.types.ID]) -> Span:
        # Such a body would move only if it happened to have been played through.
        if losses.is_unbaked_body(member.thing, self._scene):
            return Span()
        return self.own(member.thing) | self.of_all(leaders)
