"""Rooms of dressed stone, their torches, and the signs on their walls."""

import math
from collections.abc import Sequence
from itertools import pairwise

from demo.masonry import ashlar
from demo.model import Model, Point, polar, raised, turn_toward
from demo.palette import BRONZE, IRON, TEAL, WIND, mixed

from .colors import MORTAR, MOSS, TEMPLE, TEMPLE_FLOOR
from .props import GATE_M
from .staging import flame

FLOOR_M = 2.0
WALL_M = 1.0
Span = tuple[float, float]


def floor(made: Model, xs: Span, ys: Span, top_m: float = FLOOR_M, bottom_m: float = -2) -> None:
    (west, east), (south, north) = xs, ys
    middle, size = ((west + east) / 2, (south + north) / 2, bottom_m), (east - west, north - south, top_m - bottom_m)
    made.box(middle, size, mixed(MORTAR, TEMPLE, 0.25), is_solid=True)
    columns, rows = (max(round(side_m / 1.9), 1) for side_m in size[:2])
    for left, right in pairwise(west + size[0] * it / columns for it in range(columns + 1)):
        for near, far in pairwise(south + size[1] * it / rows for it in range(rows + 1)):
            corners = (
                (left + 0.04, near + 0.04),
                (right - 0.04, near + 0.04),
                (right - 0.04, far - 0.04),
                (left + 0.04, far - 0.04),
            )
            color = made.varied(mixed(TEMPLE_FLOOR, MOSS, made.random.random() ** 6), 0.2)
            made.face([(x, y, top_m + 0.012) for x, y in corners], color)


def wall(made: Model, start: Point, end: Point, height_m: float) -> None:
    """Its dressed face is to the right on the way from `start` to `end`, and its thickness is to the left."""
    length_m = math.dist(start, end)
    ashlar(made, start, end, height_m, TEMPLE, 1.15)
    with made.at(start, turn_toward(start, end) - 90):
        made.box((length_m / 2, WALL_M / 2, 0), (length_m, WALL_M, height_m), mixed(MORTAR, TEMPLE, 0.2), is_solid=True)


def pierced_wall(made: Model, start: Point, end: Point, height_m: float) -> None:
    """With a doorway in its middle, on the floor."""
    width_m, door_m = GATE_M
    length_m, sill_m = math.dist(start, end), FLOOR_M - start[2]
    left, right = (length_m - width_m) / 2, (length_m + width_m) / 2
    with made.at(start, turn_toward(start, end) - 90):
        wall(made, (0, 0, 0), (left, 0, 0), height_m)
        wall(made, (right, 0, 0), (length_m, 0, 0), height_m)
        wall(made, (left, 0, sill_m + door_m), (right, 0, sill_m + door_m), height_m - door_m - sill_m)
        for x in (left - 0.25, right + 0.25):
            made.box((x, 0.45, sill_m), (0.54, 1.14, door_m), TEMPLE)
        made.box((length_m / 2, 0.45, sill_m + door_m - 0.02), (width_m + 1.5, 1.2, 0.5), TEAL)


def room(
    made: Model, xs: Span, ys: Span, height_m: float, doors: str, foot_m: float = FLOOR_M, is_roofed: bool = True
) -> None:
    """`doors` has the first letter of each side with a doorway."""
    (west, east), (south, north) = xs, ys
    corners = [(west, south), (west, north), (east, north), (east, south), (west, south)]
    for side, (start, end) in zip("wnes", pairwise(corners), strict=True):
        build = pierced_wall if side in doors else wall
        build(made, (*start, foot_m), (*end, foot_m), FLOOR_M + height_m - foot_m)
    for x, y in corners[:4]:
        made.box((x, y, foot_m), (1.2, 1.2, FLOOR_M + height_m - foot_m), TEMPLE, is_solid=True, shade=0.6)
    if is_roofed:
        base, size = (
            ((west + east) / 2, (south + north) / 2, FLOOR_M + height_m),
            (east - west + 2, north - south + 2, 1),
        )
        made.box(base, size, TEMPLE, is_solid=True)
        made.face([(x, y, base[2]) for x, y in corners[:4]], mixed(MORTAR, TEMPLE, 0.3))


def torch(made: Model, on_wall: Point, degrees: float) -> None:
    """It stands out from the wall at that angle, anticlockwise from east."""
    tip = polar(0.4, degrees, 0.5, on_wall)
    made.beam(on_wall, tip, 0.09, IRON)
    made.lathe(tip, [(0.05, -0.1), (0.17, 0.14)], BRONZE, 6)
    flame(raised(tip, 0.18), 1, "Torch", polar(1.1, degrees, 0.9, on_wall))


def _arc(radius_m: float, degrees: range, x: float = 0, y: float = 0) -> list[Span]:
    return [polar(radius_m, it, 0, (x, y, 0))[:2] for it in degrees]


SIGNS: dict[str, Sequence[Sequence[Span]]] = {
    "Sun": [
        _arc(0.45, range(0, 360, 30)),
        *([*_arc(0.58, range(it - 12, it + 13, 24)), *_arc(0.95, range(it, it + 1))] for it in range(0, 360, 45)),
    ],
    "Boat": [
        [(-0.95, -0.3), (-0.55, -0.75), (0.55, -0.75), (0.95, -0.3)],
        [(0.05, -0.18), (0.75, -0.18), (0.05, 0.95)],
        [(-0.08, -0.18), (-0.08, 0.65), (-0.6, -0.18)],
    ],
    "Fish": [
        [(-1, 0), (-0.6, -0.38), (0, -0.42), (0.55, 0), (0, 0.42), (-0.6, 0.38)],
        [(0.5, 0), (1, -0.45), (1, 0.45)],
    ],
    "Moon": [[*_arc(0.85, range(60, 301, 20)), *_arc(0.736, range(250, 91, -20), 0.425)]],
}


def sign(made: Model, name: str, middle: Point, scale: float = 1) -> None:
    """It glows on a dark plate, and looks south."""
    with made.at(middle, 0, scale):
        made.face([(x, -0.08, z) for x, z in _arc(1.25, range(0, 360, 30))], MORTAR)
        for shape in SIGNS[name]:
            made.face([(x, -0.11, z) for x, z in shape], WIND, "Wind")
