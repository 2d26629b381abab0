"""The pictures of the items."""

import math
from collections.abc import Callable

import bpy

from .staging import GAME

SIDE = 64
Layer = tuple[str, Callable[[float, float], bool]]
"""A colour, and whether it covers a point. X and Y run from -1 to 1, with Y up."""


def _drop(x: float, y: float, radius: float) -> bool:
    y += 0.9 - radius
    return math.hypot(x, y) < radius or (y > 0 and abs(x - 0.1 * y * y) < radius - y * y / (4 * radius))


ICONS: dict[str, list[Layer]] = {
    "potion": [
        ("e8f0f4", lambda x, y: math.hypot(x, y + 0.3) < 0.64 or (abs(x) < 0.2 and 0 < y < 0.7)),
        ("e03a3a", lambda x, y: math.hypot(x, y + 0.3) < 0.54 and y < -0.05),
        ("b98c58", lambda x, y: abs(x) < 0.26 and 0.66 < y < 0.92),
    ],
    "ember": [
        ("f06a1e", lambda x, y: _drop(x, y, 0.6)),
        ("ffd85a", lambda x, y: _drop(x, y - 0.1, 0.33)),
    ],
}


def _pixel(layers: list[Layer], column: int, row: int) -> list[float]:
    samples = [((column + a / 3) * 2 / SIDE - 1, (row + b / 3) * 2 / SIDE - 1) for a in range(3) for b in range(3)]
    tops = [next((color for color, covers in reversed(layers) if covers(x, y)), "") for x, y in samples]
    seen = [bytes.fromhex(color) for color in tops if color]
    return [*(sum(it[part] for it in seen) / 255 / max(len(seen), 1) for part in range(3)), len(seen) / len(samples)]


def make() -> None:
    for name, layers in ICONS.items():
        image = bpy.data.images.new(name, SIDE, SIDE, alpha=True)
        image.pixels = [part for row in range(SIDE) for column in range(SIDE) for part in _pixel(layers, column, row)]
        image.save(filepath=str(GAME / "resources" / "icons" / f"{name}.png"))
