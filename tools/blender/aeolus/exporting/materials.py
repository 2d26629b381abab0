"""What the exporters leave out of a material, as properties that the game reads."""

from collections.abc import Iterable
from contextlib import ExitStack

import bpy
from bpy_extras.node_shader_utils import PrincipledBSDFWrapper

from . import images
from .losses import nodes_in

_FBX_TEXTURES = ("base_color", "alpha", "emission_color", "normalmap", "roughness", "metallic")
_MOST_UV_SETS = 4


def _uv_map_of(node: bpy.types.Node) -> str:
    """The name of the one that feeds an image, or nothing."""
    while node.type in ("TEX_IMAGE", "MAPPING", "REROUTE") and node.inputs[0].is_linked:
        node = node.inputs[0].links[0].from_node
    return str(node.uv_map) if node.type == "UVMAP" else ""


def uv_maps_of(material: bpy.types.Material) -> dict[str, str]:
    """By the name that the FBX exporter gives each texture."""
    shader = PrincipledBSDFWrapper(material)
    textures = {f"{name}_texture": getattr(shader, f"{name}_texture") for name in _FBX_TEXTURES}
    return {name: uv for name, it in textures.items() if it and it.node_image and (uv := _uv_map_of(it.node_image))}


def _lost_in_fbx(material: bpy.types.Material) -> dict[str, object]:
    nodes, shader = list(nodes_in(material.node_tree)), PrincipledBSDFWrapper(material)
    lost: dict[str, object] = {"vertex_colors": any(node.type in ("VERTEX_COLOR", "ATTRIBUTE") for node in nodes)}
    if any(node.type == "TEX_IMAGE" and node.interpolation == "Closest" for node in nodes):
        lost["filter"] = "nearest"
    if shader.transmission > 0:
        lost |= {"transmission": min(shader.transmission, 1.0), "ior": min(max(shader.ior, 1.0), 4.0)}
    return lost


def _lightmap(material: bpy.types.Material, mesh: bpy.types.Mesh, scene: bpy.types.Scene) -> dict[str, object]:
    """From the Image Texture node that is labelled so, which is the one that Blender bakes to."""
    for node in material.node_tree.nodes if material.node_tree else ():
        is_lightmap = node.type == "TEX_IMAGE" and node.image and node.label.strip().lower() == "lightmap"
        if is_lightmap and (name := images.put_in_game(node.image, scene)):
            uv_set = mesh.uv_layers.find(_uv_map_of(node)) + 1
            return {"lightmap": name} | ({"lightmap_uv": uv_set} if 1 <= uv_set <= _MOST_UV_SETS else {})
    return {}


def add_properties(undo: ExitStack, things: Iterable[bpy.types.Object], scene: bpy.types.Scene) -> None:
    """For as long as the export takes. A property of the designer's own stays."""
    meshes = {slot.material: it.data for it in things if it.type == "MESH" for slot in it.material_slots}
    for material, mesh in meshes.items():
        if material:
            carried = _lost_in_fbx(material) if scene.aeolus.file_format == "FBX" else {}
            carried |= _lightmap(material, mesh, scene)
            for name in sorted(carried.keys() - material.keys()):
                material[name] = carried[name]
                undo.callback(material.__delitem__, name)
