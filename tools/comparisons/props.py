"""What the scenes are built of."""

import math

import bpy
from mathutils import Vector

Triple = tuple[float, float, float]


def paint(name: str, color: Triple = (0.8, 0.8, 0.8), **inputs: float) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    shader = material.node_tree.nodes["Principled BSDF"]
    for socket, value in {"Base_Color": (*color, 1), "Roughness": 0.8, **inputs}.items():
        shader.inputs[socket.replace("_", " ")].default_value = value
    return material


def mapped(
    material: bpy.types.Material,
    socket: str,
    image: bpy.types.Image,
    tiling: float = 1,
    uv_map: str = "",
    interpolation: str = "Linear",
    strength: float = 1,
) -> bpy.types.Material:
    nodes, links = material.node_tree.nodes, material.node_tree.links
    texture, mapping, uvs = (nodes.new(f"ShaderNode{kind}") for kind in ("TexImage", "Mapping", "UVMap"))
    texture.image, texture.interpolation, uvs.uv_map = image, interpolation, uv_map
    mapping.inputs["Scale"].default_value = (tiling, tiling, 1)
    links.new(uvs.outputs[0], mapping.inputs[0])
    links.new(mapping.outputs[0], texture.inputs[0])
    output = texture.outputs["Color"]
    if socket == "Normal":
        bump = nodes.new("ShaderNodeNormalMap")
        bump.inputs["Strength"].default_value = strength
        links.new(output, bump.inputs["Color"])
        output = bump.outputs[0]
    links.new(output, nodes["Principled BSDF"].inputs[socket])
    return material


def _dressed(material: bpy.types.Material, turn_degrees: float = 0) -> bpy.types.Object:
    thing = bpy.context.object
    thing.name, thing.rotation_euler.z = material.name, math.radians(turn_degrees)
    thing.data.materials.append(material)
    return thing


def block(material: bpy.types.Material, foot: Triple, size_m: Triple, turn_degrees: float = 0) -> bpy.types.Object:
    """Each face has the whole of a texture."""
    bpy.ops.mesh.primitive_cube_add(size=1, location=Vector(foot) + Vector((0, 0, size_m[2] / 2)), scale=size_m)
    for index, corner in enumerate(bpy.context.object.data.uv_layers[0].data):
        corner.uv = ((0, 0), (0, 1), (1, 1), (1, 0))[index % 4]
    return _dressed(material, turn_degrees)


def card(material: bpy.types.Material, foot: Triple, side_m: float, turn_degrees: float = 0) -> bpy.types.Object:
    middle = Vector(foot) + Vector((0, 0, side_m / 2))
    bpy.ops.mesh.primitive_plane_add(size=side_m, location=middle, rotation=(math.pi / 2, 0, 0))
    return _dressed(material, turn_degrees)


def ball(material: bpy.types.Material, foot: Triple, radius_m: float) -> bpy.types.Object:
    middle = Vector(foot) + Vector((0, 0, radius_m))
    bpy.ops.mesh.primitive_uv_sphere_add(segments=24, ring_count=12, radius=radius_m, location=middle)
    bpy.ops.object.shade_smooth()
    return _dressed(material)


def aim(thing: bpy.types.Object, at: Triple) -> None:
    thing.rotation_euler = (Vector(at) - thing.location).to_track_quat("-Z", "Y").to_euler()


def light(kind: str, at: Triple, energy: float, color: Triple, toward: Triple = (0, 0, 0)) -> bpy.types.Light:
    bpy.ops.object.light_add(type=kind, location=at)
    aim(bpy.context.object, toward)
    lamp = bpy.context.object.data
    lamp.energy, lamp.color = energy, color
    return lamp


def world(color: Triple, strength: float = 1) -> bpy.types.Node:
    """Returns its Background."""
    bpy.context.scene.world = bpy.data.worlds.new("World")
    background = bpy.context.scene.world.node_tree.nodes["Background"]
    background.inputs["Color"].default_value, background.inputs["Strength"].default_value = (*color, 1), strength
    return background
