"""Finds what changes with time, other than an object's place, by looking at a few frames."""

from collections.abc import Collection, Iterable, Mapping

import bpy
import numpy as np

from . import actions, losses, motion, shapes
from .losses import Losses
from .matrices import Array
from .members import is_unseen, kit_of
from .rendering import GoToFrame
from .shapes import Shape
from .sources import Sources, Span

# Uneven, so that no cycle is at the same point at all of them.
_SHARES = (0.381, 1, 0.059, 0.737, 0.173, 0.563, 0.887, 0.011)
_MOST_FRAMES, _LEAST_FRAMES = 24, 3
_MOST_INSTANCE_READINGS = 150_000
_SAME_M = 1e-3


def _telling_frames(spans: Iterable[Span], scene: bpy.types.Scene, most: int) -> list[float]:
    """Some all through each span, and some of its keys."""
    first, chosen = scene.frame_start, set()
    for span in set(spans):
        start, end = span.frames(first)
        start, end = (first, max(end, scene.frame_end)) if span.is_endless else (max(start, first), max(end, first))
        spread = [round(start + share * (end - start)) for share in _SHARES]
        keys = sorted(round(key) for key in span.keys if key > first)
        chosen.update([*spread, *keys[:: len(keys) // (_MOST_FRAMES - len(_SHARES)) + 1]][:most])
    return sorted(chosen - {first})


def _points(shown: bpy.types.Object) -> Array:
    is_meshed = shown.type in ("CURVE", "SURFACE", "FONT", "META")
    mesh = shown.to_mesh() if is_meshed else shown.data if shown.type == "MESH" else None
    points = np.empty(3 * len(mesh.vertices) if mesh else 0, dtype=np.float32)
    if mesh:
        mesh.vertices.foreach_get("co", points)
    if is_meshed:
        shown.to_mesh_clear()
    return points


def _state(shown: bpy.types.Object) -> tuple[str, Array]:
    """What is lost if it changes, and its numbers."""
    data = shown.data
    if shown.type == "LIGHT":
        others = [getattr(data, name, 0) for name in ("spot_size", "exposure", "temperature")]
        return losses.LIGHT_CHANGES, np.array([data.energy, *data.color, *others])
    if shown.type == "CAMERA":
        return losses.LENS_CHANGES, np.array([data.lens])
    return losses.DEFORMS, _points(shown)


def _differ(before: Array, now: Array) -> bool:
    return bool(before.shape != now.shape or not np.allclose(before, now, rtol=0, atol=_SAME_M))


def _makers(thing: bpy.types.Object, shape: Shape) -> list[bpy.types.ID]:
    """Where a change to its looks could start."""
    is_built = thing.modifiers or thing.type == "META" or thing.parent_type in ("ARMATURE", "LATTICE")
    patterns = thing.children_recursive if shape.ids and thing.instance_type in ("VERTS", "FACES") else ()
    return [*([thing] if is_built else [thing.data] if thing.data else []), *patterns]


def check_visibility(things: Iterable[bpy.types.Object], sources: Sources, lost: Losses) -> None:
    """`things` include those that are hidden at the first frame."""
    for thing in (thing for thing in things if thing.animation_data and not is_unseen(thing)):
        keyed = [curve for use in actions.all_of(thing) for curve in use.curves() if curve.data_path == "hide_render"]
        driver = thing.animation_data.drivers.find("hide_render")
        targets = [target.id for each in driver.driver.variables for target in each.targets] if driver else []
        is_driven = driver and (
            sources.own(thing).is_endless or sources.of_all(sources.upstream(filter(None, targets)))
        )
        if is_driven or len({key.co.y for curve in keyed for key in curve.keyframe_points}) > 1:
            lost.add(losses.BLINKS, thing)


def suspects(found: Mapping[bpy.types.Object, Shape], sources: Sources) -> dict[bpy.types.Object, set[bpy.types.ID]]:
    """The objects whose looks or instances may change, each with all that it is made from."""
    upstream = {thing: sources.upstream(_makers(thing, shape)) for thing, shape in found.items() if not kit_of(thing)}
    return {
        thing: blocks for thing, blocks in upstream.items() if sources.of_all(blocks) and not shapes.is_route(thing)
    }


def _instanced_points(
    graph: bpy.types.Depsgraph, owners: Collection[bpy.types.Object]
) -> dict[bpy.types.Object, Array]:
    meshes: dict[bpy.types.Object, dict[int, Array]] = {owner: {} for owner in owners}
    for owner, instance in shapes.instances(graph, meshes) if owners else ():
        shown = instance.object
        if shown.type == "MESH" and shown.data.as_pointer() not in meshes[owner]:
            meshes[owner][shown.data.as_pointer()] = _points(shown)
    return {owner: np.concatenate([[], *each.values()]) for owner, each in meshes.items()}


def find(
    graph: bpy.types.Depsgraph, go_to: GoToFrame, spans: Mapping[bpy.types.Object, Span], lost: Losses
) -> set[bpy.types.Object]:
    """Notes what is lost, and returns the objects whose instances move. It starts at the first frame."""
    states = {thing: _state(thing.evaluated_get(graph))[1] for thing in spans}
    # Others may have no instances yet.
    owners = [thing for thing in spans if thing.type == "MESH" or thing.modifiers]
    scatters, meshes = motion.instance_places(graph, owners), _instanced_points(graph, owners)
    count = sum(len(ids) for ids, _ in scatters.values())
    moving, unsteady = set(), set()
    most = max(_LEAST_FRAMES, _MOST_INSTANCE_READINGS // (count + 1))
    for frame in _telling_frames(spans.values(), graph.scene.original, most):
        go_to(frame)
        for thing, before in list(states.items()):
            loss, now = _state(thing.evaluated_get(graph))
            if _differ(before, now):
                lost.add(loss, thing)
                del states[thing]
        for owner, (ids, places) in motion.instance_places(graph, owners).items():
            if ids != scatters[owner][0]:
                unsteady.add(owner)
            elif _differ(scatters[owner][1], places):
                moving.add(owner)
        for owner, points in _instanced_points(graph, [it for it in owners if scatters[it][0]]).items():
            if owner not in unsteady and _differ(meshes[owner], points):
                lost.add(losses.DEFORMS, owner)
    for owner in unsteady:
        lost.add(losses.INSTANCES_CHANGE, owner)
    return moving - unsteady
