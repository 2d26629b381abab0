"""Lends out the scene as a render evaluates it, which Blender gives only to a render engine."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

import bpy

from ..action import Refusal
from .borrowing import change, scratch_list

Result = TypeVar("Result")
GoToFrame = Callable[[float], None]

GREASE_PENCILS = ("GREASEPENCIL", "GPENCIL")
_SWITCHED_OFF = ("use_border", "use_compositing", "use_sequencer", "use_freestyle", "use_multiview")
_SLOT = "Aeolus"
_HANDLERS = ("init", "pre", "post", "write", "stats", "complete", "cancel")


def _keep_last_picture(undo: ExitStack) -> None:
    def pictures() -> list[bpy.types.Image]:
        return [image for image in bpy.data.images if image.type == "RENDER_RESULT"]

    if not pictures():
        undo.callback(lambda: bpy.data.batch_remove(pictures()))
        return
    # The slot stays for the next time, since only an Image Editor can remove one.
    slots = pictures()[0].render_slots
    if all(slot.name != _SLOT for slot in slots):
        slots.new(name=_SLOT)
    change(undo, slots, "active_index", [slot.name for slot in slots].index(_SLOT))


def _make_ready(undo: ExitStack, context: bpy.types.Context) -> None:
    scene = context.scene
    _keep_last_picture(undo)
    change(undo, context.view_layer, "use", True)
    for name in _SWITCHED_OFF:
        change(undo, scene.render, name, False)
    # Other add-ons would take this for a picture to save or to announce.
    for handlers in (getattr(bpy.app.handlers, f"render_{name}") for name in _HANDLERS):
        undo.callback(handlers.extend, list(handlers))
        handlers.clear()
    # Blender would draw them after any engine, on the graphics card.
    for thing in bpy.data.objects:
        if thing.type in GREASE_PENCILS:
            change(undo, thing, "hide_render", True)
    if not scene.camera:
        made = scratch_list(undo)
        made.append(bpy.data.cameras.new("Level"))
        made.append(bpy.data.objects.new("Level", made[0]))
        change(undo, scene, "camera", made[1])


def look(context: bpy.types.Context, read: Callable[[bpy.types.Depsgraph, GoToFrame], Result]) -> Result:
    """Calls `read` at the current frame. Nothing is drawn."""
    if bpy.app.is_job_running("RENDER"):
        raise Refusal("Blender is rendering; export when it has finished")
    results: list[Result] = []
    errors: list[Exception] = []

    class Reader(bpy.types.RenderEngine):
        bl_idname = "AEOLUS_READER"
        bl_label = "Aeolus"

        def update(self, _data: bpy.types.BlendData, graph: bpy.types.Depsgraph) -> None:
            try:
                results.append(read(graph, lambda frame: self.frame_set(int(frame // 1), frame % 1)))
            except Exception as error:  # Blender would only print it.
                errors.append(error)

        def render(self, _graph: bpy.types.Depsgraph) -> None:
            pass

    with ExitStack() as undo:
        bpy.utils.register_class(Reader)
        undo.callback(bpy.utils.unregister_class, Reader)
        undo.callback(context.scene.frame_set, context.scene.frame_current)
        _make_ready(undo, context)
        change(undo, context.scene.render, "engine", Reader.bl_idname)
        bpy.ops.render.render(layer=context.view_layer.name)
    if errors or not results:
        raise errors[0] if errors else RuntimeError("the scene was not evaluated")
    return results[0]
