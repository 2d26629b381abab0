"""What a render shows and a level cannot, and what to do about each."""

from collections.abc import Iterable, Iterator

import bpy

from . import actions
from .members import SHAPES, is_unseen
from .rendering import GREASE_PENCILS

_MOST_NAMES = 5

VOLUME = "The game has no volumes, so it lacks that of {}; use Volume to Mesh, a particle emitter or the level's fog"
HAIR = "The hair of {} is left out; make it a mesh with Curve to Mesh, or render it as objects"
POINTS = "The points of {} are left out; put meshes on them with Instance on Points"
GREASE_PENCIL = "The Grease Pencil of {} is left out; convert it to a mesh"
PARTICLES = "The particles of {} are left out; use Add > Aeolus > Effects, or render them as objects"
SPEAKER = "The sound of {} is left out; use Add > Aeolus > Effects"
SIMULATION = "The simulation of {} stays as at the first frame; apply it at the frame that you want"
RIGID_BODY = "The rigid body {} stays still; give it a `mass` for the game to move it, or bake its cache"
DEFORMS = (
    "The shape of {} stays as at the first frame; move rigid parts instead, "
    "or use File > Export to put it in resources/ with its skeleton or shape keys, and place it as scenery"
)
SHAPE_KEYS = "The shape keys of {} are left out; apply or remove every modifier on it but the Armature"
INSTANCES_CHANGE = "The instances of {} come and go, and stay as at the first frame; use an emitter or a script"
TOO_MANY_MOVE = "Too many instances of {} move, so they stay as at the first frame; scatter fewer, or shorten the scene"
BLINKS = "The visibility of {} stays as at the first frame; show and hide it from a script"
LIGHT_CHANGES = "The light of {} stays as at the first frame; only its place and aim can be keyed"
LENS_CHANGES = "The lens of {} stays as at the first frame; cut to another camera, or give a rail's points a `fov`"
MATERIAL_CHANGES = "The material {} stays as at the first frame; the game does not play a material's keys"
PROCEDURAL = "The procedural textures of the material {} are left out; bake them to an image"
DISPLACEMENT = "The displacement of the material {} is left out; use a Displace modifier"
VOLUME_MATERIAL = "The material {} is a volume, which the game draws as a solid; disable its objects in renders"
WORLD = "The sky of the world {} is left out; plug an Environment Texture straight into its Background"
TOO_EARLY = "The keys of {} end before the scene's first frame, so it stays still; move them, or the first frame"
TOO_LONG = "The keys of {} are cut off ten minutes from the first frame; move the last ones nearer"
LEFT_BEHIND = (
    "The game will not start {} with what it follows; parent it to that, or add it to the same `play` or `opens`"
)
NOT_FOR_CAMERA = (
    "The game draws {}, which a render hides from the camera; disable it in renders, or end its name with -colonly"
)
SPLINES = "Only the first spline of {} is used; join them, or separate them with P"

_BY_TYPE = {"VOLUME": VOLUME, "CURVES": HAIR, "POINTCLOUD": POINTS, "SPEAKER": SPEAKER}
_SIMULATIONS = ("CLOTH", "SOFT_BODY", "FLUID", "DYNAMIC_PAINT")


class Losses:
    def __init__(self) -> None:
        self._names: dict[str, set[str]] = {}

    def add(self, loss: str, block: bpy.types.ID) -> None:
        self._names.setdefault(loss, set()).add(block.original.name)

    def warnings(self) -> list[str]:
        def listed(names: list[str]) -> str:
            more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
            return ", ".join(names[:_MOST_NAMES]) + more

        return [loss.format(listed(sorted(names))) for loss, names in sorted(self._names.items())]


def nodes_in(tree: bpy.types.NodeTree | None, seen: set[bpy.types.NodeTree] | None = None) -> Iterator[bpy.types.Node]:
    """Those that lead somewhere, in its groups too."""
    seen = set() if seen is None else seen
    if tree and tree not in seen:
        seen.add(tree)
        for node in {link.from_node for link in tree.links if not link.from_node.mute}:
            yield node
            yield from nodes_in(getattr(node, "node_tree", None), seen)


def check_shape(shown: bpy.types.Object, lost: Losses) -> None:
    """Of an evaluated object or an instance."""
    # Nodes may have made a mesh of all of it.
    has_no_points = shown.type in ("CURVES", "POINTCLOUD") and not shown.data.points
    has_no_grids = shown.type == "VOLUME" and not shown.data.grids and shown.original.modifiers
    if shown.type in _BY_TYPE and not (has_no_points or has_no_grids):
        lost.add(_BY_TYPE[shown.type], shown)
    elif shown.type in GREASE_PENCILS:
        lost.add(GREASE_PENCIL, shown)


def check_shape_keys(thing: bpy.types.Object, lost: Losses) -> None:
    """Of a part of a figure. Blender's exporters drop them when they apply a modifier."""
    is_modified = any(each.show_render and each.type != "ARMATURE" for each in thing.modifiers)
    if is_modified and getattr(thing.data, "shape_keys", None):
        lost.add(SHAPE_KEYS, thing)


def _simulates(modifier: bpy.types.Modifier) -> bool:
    if modifier.type == "NODES":
        return any(node.type == "SIMULATION_OUTPUT" for node in nodes_in(modifier.node_group))
    return modifier.type in _SIMULATIONS and getattr(modifier, "fluid_type", "DOMAIN") == "DOMAIN"


def is_unbaked_body(thing: bpy.types.Object, scene: bpy.types.Scene) -> bool:
    body, world = thing.rigid_body, scene.rigidbody_world
    is_simulated = body and world and world.enabled and body.type == "ACTIVE" and body.enabled and not body.kinematic
    return bool(is_simulated and not world.point_cache.is_baked)


def _is_kept_from_camera(thing: bpy.types.Object) -> bool:
    is_cut_out = thing.is_holdout or thing.is_shadow_catcher or thing.holdout_get()
    return bool(is_cut_out or thing.indirect_only_get() or not thing.visible_camera)


def check_object(thing: bpy.types.Object, scene: bpy.types.Scene, lost: Losses) -> None:
    if thing.type in SHAPES and _is_kept_from_camera(thing) and not is_unseen(thing):
        lost.add(NOT_FOR_CAMERA, thing)
    for modifier in (modifier for modifier in thing.modifiers if modifier.show_render):
        if _simulates(modifier):
            lost.add(SIMULATION, thing)
        elif modifier.type == "PARTICLE_SYSTEM":
            settings = modifier.particle_system.settings
            if settings.render_type in ("HALO", "LINE", "PATH"):
                lost.add(HAIR if settings.type == "HAIR" else PARTICLES, thing)
    if is_unbaked_body(thing, scene) and not any(name.lower() == "mass" for name in thing.keys()):
        lost.add(RIGID_BODY, thing)


def _is_procedural(node: bpy.types.Node) -> bool:
    return bool(node.type.startswith("TEX_") and node.type not in ("TEX_IMAGE", "TEX_COORD"))


def check_materials(materials: Iterable[bpy.types.Material], lost: Losses) -> None:
    for material in materials:
        tree = material.node_tree
        if (
            actions.all_of(material)
            or actions.all_of(tree)
            or (tree and tree.animation_data and tree.animation_data.drivers)
        ):
            lost.add(MATERIAL_CHANGES, material)
        if any(map(_is_procedural, nodes_in(tree))):
            lost.add(PROCEDURAL, material)
        if output := tree and tree.get_output_node("ALL"):
            if output.inputs["Volume"].is_linked and not output.inputs["Surface"].is_linked:
                lost.add(VOLUME_MATERIAL, material)
            if output.inputs["Displacement"].is_linked and material.displacement_method != "BUMP":
                lost.add(DISPLACEMENT, material)
