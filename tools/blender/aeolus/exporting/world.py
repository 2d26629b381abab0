"""The world's sky, as the properties of a locator named `World`."""

import math

import bpy
from mathutils import Color

from . import images, losses, matrices
from .level import Node
from .looks import Looks
from .losses import Losses, nodes_in

_NEW_WORLDS_GREY = 0.0509
# With no lights, a level under a darker sky is one that nobody has lit yet.
_DARKEST_LIT = 0.1
_VIEW_TRANSFORMS = {"Khronos PBR Neutral": "neutral", "AgX": "agx", "Filmic": "filmic", "Standard": "standard"}


def _plain_sky(color: Color, strength: float, has_lights: bool) -> dict[str, object]:
    peak = max(color)
    is_untouched = strength == 1 and all(abs(channel - _NEW_WORLDS_GREY) < 1e-3 for channel in color)
    if is_untouched or (peak * strength < _DARKEST_LIT and not has_lights):
        return {}
    shown = (color / peak if peak > 0 else color).from_scene_linear_to_srgb()
    return {"sky_color": "#" + bytes(round(255 * channel) for channel in shown).hex(), "sky_strength": peak * strength}


def _sky(scene: bpy.types.Scene, has_lights: bool, lost: Losses) -> dict[str, object]:
    nodes = list(nodes_in(scene.world.node_tree))
    backgrounds = [node for node in nodes if node.type == "BACKGROUND"]
    textures = [node for node in nodes if node.type.startswith("TEX_") and node.type != "TEX_COORD"]
    if len(backgrounds) == 1:
        color, strength = (backgrounds[0].inputs[name] for name in ("Color", "Strength"))
        if not color.is_linked:
            return _plain_sky(Color(color.default_value[:3]), strength.default_value, has_lights)
        source = color.links[0].from_node
        is_panorama = source.type == "TEX_ENVIRONMENT" and source.image and source.projection == "EQUIRECTANGULAR"
        if is_panorama and (name := images.put_in_game(source.image, scene)):
            turn_radians = sum(node.inputs["Rotation"].default_value[2] for node in nodes if node.type == "MAPPING")
            heading = -math.remainder(math.degrees(turn_radians), 360)
            return {"sky_image": name, "sky_strength": strength.default_value, "sky_heading": heading}
    if textures:
        lost.add(losses.WORLD, scene.world)
    return {}


def nodes_for(scene: bpy.types.Scene, others: list[Node], looks: Looks, lost: Losses) -> list[Node]:
    """None for a world that is as Blender made it, so that such a level keeps the game's own sky."""
    has_lights = any(node.look.type == "LIGHT" for node in others)
    if not (sky := scene.world and _sky(scene, has_lights, lost)):
        return []
    view = scene.view_settings
    sky |= {"view_transform": _VIEW_TRANSFORMS.get(view.view_transform, "neutral"), "exposure": view.exposure}
    return [Node("World", looks.add(None, sky), None, matrices.IDENTITY)]
