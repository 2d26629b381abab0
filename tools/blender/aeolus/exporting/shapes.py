"""What each object looks like in a render, and the instances that it scatters."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field

import bpy
import numpy as np
from mathutils import Matrix

from .. import curves, routes
from ..action import Refusal
from ..names import ROUTES, name_of
from . import losses, matrices
from .level import Look
from .looks import Looks, Properties, properties_of
from .losses import Losses
from .matrices import Array
from .members import is_unseen, kit_of

# The game's own limit.
MOST_OBJECTS = 500_000
# The game reads these from each mesh, and not from its parent.
_HANDED_DOWN = ("collide", "cover", "friction", "bounce")
_NO_STEP = 2**31 - 1


@dataclass(frozen=True)
class Pattern:
    """What some instances are copies of."""

    name: str
    data: bpy.types.ID | None
    look: Look


@dataclass
class Shape:
    look: Look
    patterns: list[Pattern] = field(default_factory=list)
    """For each instance."""
    ids: list[Hashable] = field(default_factory=list)
    places: Array = None
    """In the object's space."""


def is_route(thing: bpy.types.Object) -> bool:
    return thing.type == "CURVE" and (name_of(thing).kind in ROUTES or bool(routes.points_of(thing)))


def route_lines(
    context: bpy.types.Context, things: Collection[bpy.types.Object], looks: Looks
) -> dict[bpy.types.Object, bpy.types.Mesh]:
    lines = filter(is_route, things)
    return {thing: looks.line(curves.line_of(context, thing), properties_of(thing.data)) for thing in lines}


def instances(
    graph: bpy.types.Depsgraph, owners: Collection[bpy.types.Object]
) -> Iterator[tuple[bpy.types.Object, bpy.types.DepsgraphObjectInstance]]:
    """Each is valid only until the next."""
    for each in graph.object_instances:
        if each.is_instance and (owner := each.parent.original) in owners:
            yield owner, each


def id_of(instance: bpy.types.DepsgraphObjectInstance) -> Hashable:
    """The same at every frame."""
    return instance.object.original, instance.persistent_id[:]


def in_space_of(graph: bpy.types.Depsgraph, owner: bpy.types.Object, in_world: list[Matrix]) -> Array:
    return np.linalg.pinv(matrices.stacked([owner.evaluated_get(graph).matrix_world])) @ matrices.stacked(in_world)


def _is_own_mesh(owner: bpy.types.Object, instance: bpy.types.DepsgraphObjectInstance) -> bool:
    """Blender lists the mesh of a text, a curve or a metaball as an instance of it."""
    shown = instance.object
    return bool(shown.original == owner and shown.type == "MESH" and instance.persistent_id[1] == _NO_STEP)


def _pattern(owner: bpy.types.Object, shown: bpy.types.Object, looks: Looks, lost: Losses) -> Pattern | None:
    source = shown.original
    losses.check_shape(shown, lost)
    if shown.type == "MESH" and shown.data.polygons:
        data = looks.mesh(shown)
    elif shown.type == "LIGHT":
        data = looks.light(shown)
    elif shown.type == "EMPTY" and name_of(source).kind != "Locator":
        data = None
    else:
        return None
    own: Properties = {} if source == owner else properties_of(source)
    taken = {name.lower() for name in [*own, *(data.keys() if data else ())]}
    handed = {name: value for name, value in owner.items() if name.lower() in set(_HANDED_DOWN) - taken}
    name = f"{name_of(owner).clean} instance" if source == owner else source.name
    return Pattern(name, data, looks.add(data, {**handed, **own}))


def _own_data(shown: bpy.types.Object, looks: Looks) -> bpy.types.ID | None:
    if shown.type in ("MESH", "CURVE"):
        return looks.mesh(shown)
    if shown.type == "LIGHT":
        return looks.light(shown)
    return shown.original.data if shown.type == "CAMERA" else None


def read(
    graph: bpy.types.Depsgraph,
    things: Collection[bpy.types.Object],
    lines: dict[bpy.types.Object, bpy.types.Mesh],
    looks: Looks,
    lost: Losses,
) -> dict[bpy.types.Object, Shape]:
    drawn = {each.object.original for each in graph.object_instances if not each.is_instance and each.show_self}
    own_meshes = dict(lines)
    patterns: dict[Hashable, Pattern | None] = {}
    found: dict[bpy.types.Object, list[tuple[Pattern, Hashable, Matrix]]] = {}
    count = len(things)
    for owner, instance in instances(graph, {thing for thing in things if not kit_of(thing)}):
        shown = instance.object
        if owner.type != "MESH" and _is_own_mesh(owner, instance):
            if owner not in own_meshes:
                own_meshes[owner] = looks.mesh(shown)
            continue
        key = (owner, shown.original, shown.data and shown.data.as_pointer())
        if key not in patterns:
            patterns[key] = _pattern(owner, shown, looks, lost)
        if pattern := patterns[key]:
            found.setdefault(owner, []).append((pattern, id_of(instance), instance.matrix_world.copy()))
            count += 1
            if count > MOST_OBJECTS:
                most = max(found, key=lambda thing: len(found[thing]))
                raise Refusal(f"A level holds {MOST_OBJECTS:,} objects at most; scatter fewer on {most.name}")

    shapes = {}
    for thing in things:
        shown, data = thing.evaluated_get(graph), own_meshes.get(thing)
        losses.check_shape(shown, lost)
        if not data and (thing in drawn or is_unseen(thing)):
            data = _own_data(shown, looks)
        copies = found.get(thing, [])
        places: Array = in_space_of(graph, thing, [place for _, _, place in copies]) if copies else None
        is_one_piece = name_of(thing).kind not in ("Mesh", "Locator", *ROUTES)
        if copies and is_one_piece and all(pattern.look.type == "MESH" for pattern, _, _ in copies):
            # A door, a volume or a hull is one mesh to the game.
            parts = [(pattern.data, place) for (pattern, _, _), place in zip(copies, places, strict=True)]
            own = [(data, matrices.IDENTITY)] if data else []
            data, copies = looks.joined(own + parts, properties_of(data) if data else {}), []
        look = looks.add(data, properties_of(thing))
        shapes[thing] = Shape(look, [pattern for pattern, _, _ in copies], [id for _, id, _ in copies], places)
    return shapes
