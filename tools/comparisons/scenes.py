"""The six scenes. Each is seen from (0, -8, 2.6), and keeps its images in `folder`."""

import math
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np

from . import textures
from .props import ball, block, card, light, mapped, paint, world
from .textures import mixed, saved


def _daylight(ground: bpy.types.Material) -> None:
    world((0.35, 0.5, 0.85), 0.7)
    light("SUN", (-5, -4, 6), 3, (1, 0.93, 0.82))
    block(ground, (0, 4, -1), (32, 32, 1))


def sun(folder: Path) -> None:
    _daylight(paint("Sand", (0.45, 0.38, 0.26)))
    plaster, roof = paint("Plaster", (0.75, 0.7, 0.62)), paint("Roof", (0.45, 0.12, 0.06))
    block(plaster, (-3.4, 3, 0), (3, 3, 2.8), 20)
    block(roof, (-3.4, 3, 2.8), (3.6, 3.6, 0.3), 20)
    for x in (1.2, 3.8):
        block(plaster, (x, 2.5, 0), (0.6, 0.8, 2.6))
    block(roof, (2.5, 2.5, 2.6), (3.8, 1.1, 0.45))
    for step in range(4):
        block(plaster, (-0.4, 3.6 + 0.5 * step, 0), (1.8, 0.5, 0.3 * (step + 1)))
    block(paint("Crate", (0.3, 0.17, 0.07)), (2.6, -1.2, 0), (1.1, 1.1, 1.1), 35)
    ball(paint("Ball", (0.05, 0.2, 0.6), Roughness=0.3), (-1.2, -1.5, 0), 0.7)


def lamps(folder: Path) -> None:
    world((0, 0, 0))
    stone, floor = paint("Stone", (0.42, 0.39, 0.35)), paint("Flags", (0.3, 0.27, 0.24), Roughness=0.55)
    block(floor, (0, -2, -0.4), (12, 16, 0.4))
    block(stone, (0, -2, 4.2), (12, 16, 0.4))
    for x in (-5.7, 5.7):
        block(stone, (x, -2, 0), (0.4, 16, 4.2))
    for y in (-9.8, 5.8):
        block(stone, (0, y, 0), (12, 0.4, 4.2))
    for x, y in ((-2.6, -1), (2.6, -1), (-2.6, 3), (2.6, 3)):
        block(stone, (x, y, 0), (0.7, 0.7, 4.2))
    block(paint("Banner", (0.45, 0.04, 0.03)), (0, 5.5, 1), (1.6, 0.1, 2.8))
    block(paint("Chest", (0.28, 0.15, 0.06)), (-0.9, -1.6, 0), (1.2, 0.8, 0.8), 25)
    ball(paint("Statue", (0.7, 0.7, 0.66)), (0.2, 2.6, 0), 0.8)
    for at in ((-4.9, 0.6, 2.3), (4.9, -2.6, 2.3)):
        light("POINT", at, 220, (1, 0.55, 0.22))
    spot = light("SPOT", (1.2, 0.6, 4), 500, (0.55, 0.7, 1), (0.2, 2.6, 0))
    spot.spot_size, spot.spot_blend = math.radians(55), 0.3
    panel = light("AREA", (5.4, 3.6, 2), 60, (0.5, 0.8, 1), (0, 3.6, 2))
    panel.shape, panel.size, panel.size_y = "RECTANGLE", 1.6, 1


def sky(folder: Path) -> None:
    background = world((1, 1, 1), 0.9)
    nodes, links = bpy.context.scene.world.node_tree.nodes, bpy.context.scene.world.node_tree.links
    image, mapping, ways = (nodes.new(f"ShaderNode{kind}") for kind in ("TexEnvironment", "Mapping", "TexCoord"))
    image.image = saved(folder, "evening.hdr", textures.evening_sky())
    mapping.inputs["Rotation"].default_value[2] = math.radians(-25)
    links.new(ways.outputs["Generated"], mapping.inputs[0])
    links.new(mapping.outputs[0], image.inputs[0])
    links.new(image.outputs[0], background.inputs["Color"])
    block(paint("Terrace", (0.3, 0.3, 0.3)), (0, -3, -1), (11, 14, 1))
    for index, roughness in enumerate((0.03, 0.25, 0.55)):
        x = 2.6 * (index - 1)
        block(paint("Plinth", (0.55, 0.53, 0.5)), (x, 1.5, 0), (1, 1, 1.2))
        ball(paint("Metal", (0.95, 0.85, 0.7), Metallic=1, Roughness=roughness), (x, 1.5, 1.2), 0.95)
        ball(paint("Paint", (0.6, 0.08, 0.05), Roughness=roughness + 0.1), (0.8 * x, -2, 0), 0.5)


def glass(folder: Path) -> None:
    squares = saved(folder, "squares.png", mixed(textures.checks(2), (0.45, 0.45, 0.45), (0.75, 0.75, 0.72)))
    _daylight(mapped(paint("Tiles"), "Base Color", squares, 12))
    frame = paint("Frame", (0.05, 0.05, 0.06), Roughness=0.5)
    panes = (((1, 1, 1), 0.0), ((0.35, 0.9, 0.55), 0.0), ((1, 0.65, 0.25), 0.0), ((1, 1, 1), 0.3))
    for index, (color, roughness) in enumerate(panes):
        x = 1.9 * (index - 1.5)
        block(paint("Pane", color, Transmission_Weight=1, Roughness=roughness), (x, -1.5, 0.5), (1.7, 0.02, 2.3))
        block(frame, (x, -1.5, 0), (1.8, 0.1, 0.5))
        block(frame, (x, -1.5, 2.8), (1.8, 0.1, 0.08))
        block(paint("Post", (0.7, 0.1, 0.05)), (1.6 * x + 0.5, 4, 0), (0.7, 0.7, 3.2), 30)
        ball(paint("Ball", (0.05, 0.15, 0.6), Roughness=0.4), (1.5 * x - 0.4, 2.5, 0), 0.6)


def pixels(folder: Path) -> None:
    def voxel(name: str, dark: tuple[float, ...], bright: tuple[float, ...], tiling: float = 1) -> bpy.types.Material:
        image = saved(folder, f"{name}.png", textures.speckles(len(name), dark, bright))
        return mapped(paint(name), "Base Color", image, tiling, interpolation="Closest")

    _daylight(voxel("Lawn", (0.2, 0.42, 0.15), (0.45, 0.68, 0.25), 8))
    rock, wood = (
        voxel("Boulder", (0.3, 0.3, 0.34), (0.75, 0.75, 0.78)),
        voxel("Log", (0.3, 0.17, 0.1), (0.7, 0.5, 0.25)),
    )
    for foot in ((-3.4, 0, 0), (-3.4, 0, 2), (-1.4, 2, 0)):
        block(rock, foot, (2, 2, 2))
    block(wood, (3.4, 0.5, 0), (2, 2, 2), 25)
    swatches = np.array([[(0.9, 0.15, 0.1), (0.1, 0.3, 0.9)], [(1, 0.85, 0.1), (0.95, 0.95, 0.95)]])
    palette = mapped(paint("Palette"), "Base Color", saved(folder, "palette.png", swatches), interpolation="Closest")
    for index in range(4):
        toy = block(palette, (0.9 * index - 1, -2.6, 0), (0.7, 0.7, 0.7 + 0.25 * index), 15)
        for corner in toy.data.uv_layers[0].data:
            corner.uv = [(cell + 0.05 + 0.9 * at) / 2 for cell, at in zip(divmod(index, 2), corner.uv, strict=True)]


def maps(folder: Path) -> None:
    heights, squares = textures.brick_heights(), saved(folder, "squares.png", textures.checks(4), is_color=False)
    sheen = saved(folder, "sheen.png", 0.15 + 0.7 * textures.checks(2), is_color=False)
    _daylight(mapped(paint("Floor", (0.16, 0.16, 0.18)), "Roughness", sheen, 10))
    clay = saved(folder, "bricks.png", mixed(heights, (0.7, 0.68, 0.62), (0.66, 0.3, 0.2)))
    bumps = saved(folder, "bumps.png", textures.normals_of(heights, 2.5), is_color=False)
    bricks = mapped(mapped(paint("Bricks"), "Base Color", clay, 2), "Normal", bumps, 2, strength=0.5)
    wall = block(bricks, (-3, 2, 0), (3.4, 3.4, 3.4), -15)
    # A mask that the material does not use.
    for corner in wall.data.color_attributes.new("Mask", "BYTE_COLOR", "CORNER").data:
        corner.color = (0, 0, 1, 1)
    ball(mapped(paint("Inlay", (0.9, 0.6, 0.2), Roughness=0.3), "Metallic", squares, 2), (0.2, -1.8, 0), 0.85)
    signs = saved(folder, "signs.png", mixed(textures.checks(4), (0, 0, 0), (0.1, 0.8, 1)))
    sign = mapped(paint("Sign", (0.05, 0.05, 0.05), Emission_Strength=1), "Emission Color", signs, uv_map="Glow")
    panel = block(sign, (0.9, 3.5, 0), (2, 0.3, 3))
    for corner in panel.data.uv_layers.new(name="Glow").data:
        corner.uv = (corner.uv.x * 0.25 + 0.01, corner.uv.y * 2)
    foliage = mapped(
        paint("Leaf", (0.1, 0.4, 0.06)), "Alpha", saved(folder, "leaf.png", textures.leaf(), is_color=False)
    )
    for foot, turn_degrees in (((3.2, -1, 0), -25), ((4.4, 1.2, 0), 15), ((-2.6, -2.6, 0), -10)):
        card(foliage, foot, 2.4 if foot[0] > 0 else 1.5, turn_degrees)


ALL: dict[str, Callable[[Path], None]] = {each.__name__: each for each in (sun, lamps, sky, glass, pixels, maps)}
