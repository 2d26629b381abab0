"""Which objects are in the level, and what each hangs from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import bpy

from ..names import ROUTES, VOLUMES, name_of

SHAPES = ("MESH", "CURVE", "SURFACE", "FONT", "META")
_UNSEEN = ("Collision", *VOLUMES, *ROUTES)


@dataclass(frozen=True)
class Member:
    thing: bpy.types.Object
    parent: bpy.types.Object | None
    """Its nearest ancestor that is not left out."""


def is_unseen(thing: bpy.types.Object) -> bool:
    """The game never draws it, so hiding it does not leave it out."""
    return name_of(thing).kind in _UNSEEN


def kit_of(thing: bpy.types.Object) -> bpy.types.Collection | None:
    """The collection that it is an instance of."""
    return thing.instance_collection if thing.instance_type == "COLLECTION" else None


def kits_of(things: Iterable[bpy.types.Object]) -> list[bpy.types.Collection]:
    """With those that they have instances of in turn."""
    kits = list(dict.fromkeys(filter(None, map(kit_of, things))))
    for kit in kits:
        kits.extend(inner for inner in dict.fromkeys(map(kit_of, kit.all_objects)) if inner and inner not in kits)
    return kits


def view_layers(context: bpy.types.Context) -> list[bpy.types.ViewLayer]:
    """The one in use, and the one that a render takes from each background scene."""
    layers, scene = [context.view_layer], context.scene
    while scene := scene.background_set:
        layers.append(next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0]))
    return layers


def in_rendered_layers(layer: bpy.types.LayerCollection) -> set[bpy.types.Object]:
    if layer.collection.hide_render:
        return set()
    # A collection can be ticked inside one that is not.
    return set(() if layer.exclude else layer.collection.objects).union(*map(in_rendered_layers, layer.children))


def in_rendered_collections(kit: bpy.types.Collection) -> set[bpy.types.Object]:
    return set(kit.objects).union(*(in_rendered_collections(inner) for inner in kit.children if not inner.hide_render))


def _is_only_a_pattern(thing: bpy.types.Object) -> bool:
    """A render shows its copies on an ancestor's vertices or faces, and not itself."""
    parent = thing.parent
    return bool(parent) and (parent.instance_type in ("VERTS", "FACES") or _is_only_a_pattern(parent))


def among(things: Iterable[bpy.types.Object], is_shown: Callable[[bpy.types.Object], bool]) -> list[Member]:
    """What a render shows, such as a hidden roof but no Boolean's cutter, and all that the game never draws."""
    kept = {thing for thing in things if (is_shown(thing) or is_unseen(thing)) and not _is_only_a_pattern(thing)}

    def parent_of(thing: bpy.types.Object) -> bpy.types.Object | None:
        return thing.parent if thing.parent is None or thing.parent in kept else parent_of(thing.parent)

    return [Member(thing, parent_of(thing)) for thing in sorted(kept, key=lambda thing: thing.name_full)]
