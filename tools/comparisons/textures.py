"""The scenes' images, each made by a formula."""

from pathlib import Path
from typing import TypeAlias

import bpy
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]


def saved(folder: Path, name: str, pixels: Array, is_color: bool = True) -> bpy.types.Image:
    """`pixels` are rows from the bottom, of one, three or four channels."""
    if pixels.ndim == 2:
        pixels = np.dstack([pixels] * 3)
    has_alpha, is_float = pixels.shape[2] == 4, name.endswith(".hdr")
    draft = bpy.data.images.new("Draft", *pixels.shape[1::-1], alpha=has_alpha, float_buffer=is_float, is_data=True)
    draft.pixels = (pixels if has_alpha else np.dstack([pixels, np.ones(pixels.shape[:2])])).ravel().tolist()
    draft.file_format = "HDR" if is_float else "PNG"
    draft.save(filepath=str(folder / name))
    bpy.data.images.remove(draft)
    image = bpy.data.images.load(str(folder / name))
    if not is_color:
        image.colorspace_settings.name = "Non-Color"
    return image


def grid(side: int) -> tuple[Array, Array]:
    u, v = np.meshgrid(*[(np.arange(side) + 0.5) / side] * 2)
    return u, v


def mixed(share: Array, first: tuple[float, ...], second: tuple[float, ...]) -> Array:
    blend: Array = np.array(first) + share[..., None] * (np.array(second) - np.array(first))
    return blend


def brick_heights() -> Array:
    u, v = grid(64)
    across, up = (2 * u + np.floor(4 * v) / 2) % 1, (4 * v) % 1
    heights: Array = np.clip(np.minimum(2 * np.minimum(across, 1 - across), np.minimum(up, 1 - up)) * 6 - 0.3, 0, 1)
    return heights


def normals_of(heights: Array, steepness: float) -> Array:
    slopes = [(np.roll(heights, 1, axis) - np.roll(heights, -1, axis)) * steepness for axis in (1, 0)]
    normals = np.dstack([*slopes, np.ones_like(heights)])
    encoded: Array = normals / np.linalg.norm(normals, axis=2, keepdims=True) / 2 + 0.5
    return encoded


def checks(count: int) -> Array:
    u, v = grid(32)
    squares: Array = (np.floor(count * u) + np.floor(count * v)) % 2
    return squares


def leaf() -> Array:
    u, v = grid(64)
    is_inside = np.abs(u - 0.5) < 0.42 * np.sin(np.pi * v) * (0.65 + 0.35 * np.abs(np.sin(14 * v)))
    return is_inside.astype(float)


def speckles(seed: int, dark: tuple[float, ...], light: tuple[float, ...]) -> Array:
    return mixed(np.random.default_rng(seed).integers(0, 3, (8, 8)) / 2, dark, light)


def evening_sky() -> Array:
    """With a low sun, banded clouds and dark land."""
    width = 512
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(width // 2) + 0.5) / (width // 2))
    turn, up = 2 * np.pi * (0.5 - u), np.pi * (v - 0.5)
    ways = np.dstack([np.cos(up) * np.cos(turn), np.cos(up) * np.sin(turn), np.sin(up)])
    sky = mixed(np.clip(up, 0, 1) ** 0.45, (1.1, 0.62, 0.36), (0.12, 0.26, 0.7))
    clouds = np.clip(np.sin(5 * turn + 3 * np.sin(9 * up)) * np.sin(17 * up + 2 * np.sin(3 * turn)) * 2 - 0.6, 0, 1)
    sky += clouds[..., None] * np.clip(np.sin(2 * up), 0, 1)[..., None] * (0.9, 0.55, 0.3)
    nearness = ways @ (np.array([-0.8, -0.35, 0.42]) / np.linalg.norm([-0.8, -0.35, 0.42]))
    sky += ((nearness > np.cos(0.025)) * 1500 + np.clip(nearness, 0, 1) ** 40)[..., None] * (1, 0.75, 0.5)
    land = np.clip((0.03 + 0.025 * np.sin(7 * turn) + 0.012 * np.sin(19 * turn) - up) * 40 + 0.5, 0, 1)[..., None]
    panorama: Array = land * (0.09, 0.08, 0.08) + (1 - land) * sky
    return panorama
