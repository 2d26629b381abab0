"""Makes, checks and plays Aeolus levels in Blender. docs/editors.md is its manual."""

import bpy

from . import adding, arrows, collision, commands, editing, jobs, panels, problems, routes, settings

CLASSES = [
    *settings.CLASSES,
    *problems.CLASSES,
    *adding.CLASSES,
    *collision.CLASSES,
    *editing.CLASSES,
    *routes.CLASSES,
    *commands.CLASSES,
    *panels.CLASSES,
]


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.aeolus = bpy.props.PointerProperty(type=settings.LevelSettings)
    # Not on the scene, so that a check neither changes the file nor is saved in it.
    bpy.types.WindowManager.aeolus = bpy.props.PointerProperty(type=problems.Report)
    bpy.types.VIEW3D_MT_add.append(panels.draw_add_entry)
    arrows.show()


def unregister() -> None:
    jobs.stop_watching()
    arrows.hide()
    bpy.types.VIEW3D_MT_add.remove(panels.draw_add_entry)
    del bpy.types.WindowManager.aeolus
    del bpy.types.Scene.aeolus
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
