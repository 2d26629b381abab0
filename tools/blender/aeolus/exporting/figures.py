"""A file that holds one skinned figure, and no level. Blender's exporters write it as it is, with its skeleton."""

from contextlib import ExitStack

import bpy

from . import members
from .borrowing import change


def _skeleton_of(thing: bpy.types.Object) -> bpy.types.Object | None:
    return next((each.object for each in thing.modifiers if each.type == "ARMATURE" and each.show_render), None)


def _hangs_from(thing: bpy.types.Object, ancestor: bpy.types.Object) -> bool:
    return bool(thing.parent) and (thing.parent == ancestor or _hangs_from(thing.parent, ancestor))


def objects_of(view_layer: bpy.types.ViewLayer) -> list[bpy.types.Object]:
    """None if it is a level: one with a mesh that is no part of the figure."""
    view_layer.update()
    rendered = members.in_rendered_layers(view_layer.layer_collection)
    things = [it.thing for it in members.among(view_layer.objects, lambda it: it in rendered and not it.hide_render)]
    skeletons = set(filter(None, map(_skeleton_of, things)))
    if len(skeletons) != 1:
        return []
    [skeleton] = skeletons
    shapes = [thing for thing in things if thing.type in members.SHAPES or members.kit_of(thing)]
    return things if all(_skeleton_of(thing) or _hangs_from(thing, skeleton) for thing in shapes) else []


def show_as_rendered(undo: ExitStack, thing: bpy.types.Object) -> None:
    # Modifiers are not evaluated on what is disabled in viewports.
    change(undo, thing, "hide_viewport", False)
    for modifier in thing.modifiers:
        change(undo, modifier, "show_viewport", modifier.show_render)
        if modifier.type in ("SUBSURF", "MULTIRES"):
            change(undo, modifier, "levels", modifier.render_levels)
