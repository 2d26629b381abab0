"""Changes to the designer's file, each with its undoing."""

import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

import bpy

from . import actions

_LAST_STEP = re.compile(r'(.*?)(?:\.?(\w+)|\["((?:[^"\\]|\\.)*)"\])')


def change(undo: ExitStack, owner: bpy.types.bpy_struct, name: str, value: object) -> None:
    if getattr(owner, name) != value:
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)


def scratch_list(undo: ExitStack) -> list[bpy.types.ID]:
    """What is put in it is deleted, all at once: one at a time, each would search the whole file."""
    made: list[bpy.types.ID] = []
    undo.callback(bpy.data.batch_remove, made)
    return made


def scratch_collection(undo: ExitStack, context: bpy.types.Context) -> bpy.types.Collection:
    collection = bpy.data.collections.new("Level")
    undo.callback(context.view_layer.update)
    undo.callback(bpy.data.collections.remove, collection)
    context.scene.collection.children.link(collection)
    return collection


def leave_edit_mode(undo: ExitStack, context: bpy.types.Context) -> None:
    active = context.view_layer.objects.active
    if active and active.mode != "OBJECT":
        undo.callback(bpy.ops.object.mode_set, mode=active.mode)
        bpy.ops.object.mode_set(mode="OBJECT")


def _restorer(block: bpy.types.ID, path: str) -> Callable[[], None]:
    steps = _LAST_STEP.fullmatch(path)
    if not steps:
        raise ValueError(path)
    owner = block.path_resolve(steps[1]) if steps[1] else block
    put = (
        partial(setattr, owner, steps[2]) if steps[2] else partial(owner.__setitem__, re.sub(r"\\(.)", r"\1", steps[3]))
    )

    def read() -> object:
        value = block.path_resolve(path)
        return tuple(value) if hasattr(value, "__len__") and not isinstance(value, str | set) else value

    before = read()

    def restore() -> None:
        if read() != before:
            put(before)

    return restore


def rewind(undo: ExitStack, context: bpy.types.Context) -> None:
    """Goes to the first frame. A change of frame would otherwise lose any value that has no key yet."""
    scene = context.scene
    undo.callback(context.view_layer.update)
    blocks = list(bpy.data.user_map())
    for block in blocks + [block.node_tree for block in blocks if getattr(block, "node_tree", None)]:
        for path in {curve.data_path for use in actions.all_of(block) for curve in use.curves()}:
            # An action may hold keys for what its user lacks.
            with suppress(ValueError):
                undo.callback(_restorer(block, path))
    # A marker may switch it.
    undo.callback(setattr, scene, "camera", scene.camera)
    undo.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)
    scene.frame_set(scene.frame_start)
