"""Writes the scene as a level, in one step, and leaves the scene as it was."""

import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

import bpy

from . import game
from .action import Refusal
from .exporting import borrowing, fbx, figures, glb, losses, materials, reading, tree, world
from .exporting.looks import Looks

Writer = Callable[[Path, bpy.types.Collection], set[str]]


def _has_skeleton(collection: bpy.types.Collection) -> bool:
    return any(thing.type == "ARMATURE" for thing in collection.objects)


def _write_glb(path: Path, collection: bpy.types.Collection) -> set[str]:
    return set(
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            export_format="GLB",
            collection=collection.name,
            use_active_scene=True,
            export_extras=True,
            export_cameras=True,
            export_lights=True,
            export_apply=True,
            export_animations=_has_skeleton(collection),
            export_anim_slide_to_zero=True,
            export_current_frame=True,
            # glTF has no curves, so they travel as loose edges.
            use_mesh_edges=True,
        )
    )


def _write_fbx(path: Path, collection: bpy.types.Collection) -> set[str]:
    return set(
        bpy.ops.export_scene.fbx(
            filepath=str(path),
            collection=collection.name,
            use_custom_props=True,
            object_types={"EMPTY", "CAMERA", "LIGHT", "ARMATURE", "MESH", "OTHER"},
            use_mesh_modifiers=True,
            bake_anim=_has_skeleton(collection),
            add_leaf_bones=False,
            # One unit is a metre, as it is in glTF.
            apply_unit_scale=False,
            path_mode="COPY",
            embed_textures=True,
        )
    )


WRITERS: dict[str, tuple[str, Writer]] = {"GLB": ("io_scene_gltf2", _write_glb), "FBX": ("io_scene_fbx", _write_fbx)}
_FINISHERS = {"GLB": glb.finish, "FBX": fbx.finish}


def _write_objects(context: bpy.types.Context, path: Path, write: Writer, things: Iterable[bpy.types.Object]) -> None:
    """From a collection of their own, so that the selection has no part in the export."""
    with ExitStack() as undo:
        collection = borrowing.scratch_collection(undo, context)
        for thing in things:
            collection.objects.link(thing)
        context.view_layer.update()
        if write(path, collection) != {"FINISHED"}:
            raise RuntimeError("it gave up")


def _write_level(context: bpy.types.Context, path: Path, write: Writer) -> list[str]:
    """Returns what was lost."""
    lost = losses.Losses()
    with ExitStack() as undo:
        borrowing.leave_edit_mode(undo, context)
        borrowing.rewind(undo, context)
        if figure := figures.objects_of(context.view_layer):
            for thing in figure:
                figures.show_as_rendered(undo, thing)
                losses.check_shape(thing, lost)
                losses.check_shape_keys(thing, lost)
                losses.check_object(thing, context.scene, lost)
            materials.add_properties(undo, figure, context.scene)
            _write_objects(context, path, write, figure)
            written = figure
        else:
            looks = Looks(borrowing.scratch_list(undo))
            nodes = tree.build(reading.read(context, looks, lost), context.scene, looks, lost)
            nodes += world.nodes_for(context.scene, nodes, looks, lost)
            written = [looks.stand_ins[look] for look in dict.fromkeys(node.look for node in nodes)]
            materials.add_properties(undo, written, context.scene)
            _write_objects(context, path, write, written)
            _FINISHERS[context.scene.aeolus.file_format](path, nodes)
        losses.check_materials({slot.material for it in written for slot in it.material_slots} - {None}, lost)
    return lost.warnings()


def export_level(context: bpy.types.Context) -> tuple[Path, list[str]]:
    """Returns the level's file, and what the designer should know."""
    path = game.level_file(context.scene)
    add_on, write = WRITERS[context.scene.aeolus.file_format]
    if add_on not in context.preferences.addons:
        raise Refusal(f"Blender's {path.suffix[1:].upper()} exporter is off; turn it on in Preferences > Add-ons")
    if not os.path.isdir(path.parents[1]):
        raise Refusal(f"There is no folder {path.parents[1]}; choose the game's folder under Aeolus > Level")
    try:
        path.parent.mkdir(exist_ok=True)
        # The game skips what starts with a dot, and a rename inside one folder is a single step.
        with tempfile.TemporaryDirectory(prefix=".export-", dir=path.parent) as folder:
            draft = Path(folder, f".{path.name}")
            warnings = _write_level(context, draft, write)
            draft.replace(path)
    except OSError as error:
        fix = "make that folder writable, or choose another under Aeolus > Level"
        raise Refusal(f"Cannot write in {path.parent} ({error.strerror}); {fix}") from error
    except RuntimeError as error:
        reason = next((line for line in reversed(str(error).splitlines()) if "Error" in line), error)
        raise Refusal(f"Blender's exporter failed, so {path.name} is as it was: {reason}") from error

    for suffix in game.MESH_SUFFIXES[: game.MESH_SUFFIXES.index(path.suffix)]:
        if path.with_suffix(suffix).exists():
            warnings.append(f"The game prefers {path.stem}{suffix} to {path.name}; delete it from {path.parent}")
    if context.scene.unit_settings.system != "NONE" and abs(context.scene.unit_settings.scale_length - 1) > 1e-6:
        warnings.append("One Blender unit is exported as a metre; set Scene > Units > Unit Scale to 1 to see it so")
    return path, warnings
