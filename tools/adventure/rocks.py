"""Layered rock with level tops, and what grows on it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from demo.landscape import crag, roughness
from demo.model import Model, Point, between, polar, raised, shaded
from demo.palette import BLOSSOM, LEMON, WHITE, Color, mixed

from .colors import CHALK, GRASS, MEADOW, STRATA
from .staging import show

Outline = Sequence[tuple[float, float]]
"""Anticlockwise, from above."""

LAYER_M = 1.9
SEABED_M = -1.5


def turf(point: Point) -> Color:
    return mixed(GRASS, MEADOW, 0.45 + 1.3 * roughness(point[0], point[1], 9))


def rock_face(made: Model, start: Point, end: Point, bottom_m: float, rough_m: float = 0.45) -> None:
    """Hangs from an edge that has the rock on its left. It is cut inward, so nobody walks into what they see."""
    top_m, coarseness = start[2], 1 if rough_m < 0.6 else 2
    columns = max(round(math.dist(start, end) / 2.6 / coarseness), 1)
    inward = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) + 90
    layers = range(math.floor((top_m - 1) / LAYER_M), math.floor(bottom_m / LAYER_M), -coarseness)
    heights = [top_m, top_m - 0.3, *(layer * LAYER_M for layer in layers), bottom_m]

    def knot(column: int, row: int) -> Point:
        is_inner, is_free = 0 < column < columns, 1 < row < len(heights) - 1
        x, y, _ = between(start, end, (column + made.random.uniform(-0.3, 0.3) * (is_inner and is_free)) / columns)
        depth_m = made.random.uniform(-0.25, 1) * rough_m * (is_inner and is_free)
        return polar(depth_m, inward, heights[row] + 0.9 * roughness(x, y + heights[row], 5) * is_free, (x, y, 0))

    knots = [[knot(column, row) for column in range(columns + 1)] for row in range(len(heights))]
    for row, (high, low) in enumerate(pairwise(knots)):
        layer = shaded(STRATA[round(heights[row + 1] / LAYER_M) % len(STRATA)], 0.75 - heights[row] / 9)
        for (a, b), (d, c) in zip(pairwise(low), pairwise(high), strict=True):
            if row == 0:
                made.face([a, b, c, d], shaded(turf(a), 0.4))
            else:
                for triangle in ([a, b, c], [a, c, d]):
                    made.face(triangle, made.varied(layer, 0.1))


def lawn(made: Model, corners: Sequence[Point], color: Color | None = None) -> None:
    """Facets on four corners."""
    columns, rows = (max(round(math.dist(corners[0], corners[far]) / 3), 1) for far in (1, 3))
    knots = [
        [
            between(between(corners[0], corners[1], across), between(corners[3], corners[2], across), row / rows)
            for across in (column / columns for column in range(columns + 1))
        ]
        for row in range(rows + 1)
    ]
    for near, far in pairwise(knots):
        for (a, b), (d, c) in zip(pairwise(near), pairwise(far), strict=True):
            for triangle in ([a, b, c], [a, c, d]):
                gain = made.random.uniform(0, 0.14)
                made.face(triangle, [shaded(color or turf(corner), gain) for corner in triangle])


def tuft(made: Model, at: Point) -> None:
    start = made.random.uniform(0, 120)
    for degrees in (start, start + 120, start + 240):
        tip = polar(0.2, degrees, made.random.uniform(0.25, 0.45), at)
        made.face([polar(0.07, degrees - 90, 0, at), polar(0.07, degrees + 90, 0, at), tip], [GRASS, GRASS, MEADOW])
    if made.random.random() < 0.45:
        petals = [polar(0.09, degrees, 0.4 + degrees / 3000, at) for degrees in range(0, 360, 90)]
        made.face(petals, made.random.choice((WHITE, LEMON, BLOSSOM)))


def shelf(made: Model, outline: Outline, top_m: float, bottom_m: float = SEABED_M, rough_m: float = 0.45) -> None:
    """A solid, convex block of rock with grass on it."""
    rim = [(x, y, top_m) for x, y in outline]
    middle = (sum(x for x, _ in outline) / len(rim), sum(y for _, y in outline) / len(rim), top_m)
    for start, end in pairwise([*rim, rim[0]]):
        if start[0] - end[0] > 0.9 * math.dist(start, end):
            # It looks north, into more rock.
            made.face([start, end, (end[0], end[1], bottom_m), (start[0], start[1], bottom_m)], STRATA[0])
        else:
            rock_face(made, start, end, bottom_m, rough_m)
        made.face([start, end, middle], [made.varied(turf(corner), 0.06) for corner in (start, end, middle)])
        for _ in range(min(round(math.dist(start, end) / 2), 4)):
            tuft(made, between(between(start, end, made.random.random()), middle, made.random.uniform(0.08, 0.5)))
    made.solid([*rim, *((x, y, SEABED_M) for x, y in outline)])


def buttress(xs: tuple[float, float], ys: tuple[float, float]) -> Outline:
    """It stands out southward from a wall, and has its front corners cut off."""
    (west, east), (south, north) = xs, ys
    front = [(west + 0.9, south), ((west + east) / 2, south - 0.45), (east - 0.7, south), (east, south + 0.8)]
    return [(west, south + 1), *front, (east, north + 1.7), (west, north + 1.7)]


def chalk(made: Model, start: Point, end: Point) -> None:
    """Marks an edge that is meant to be climbed. The rock is on its left."""
    outward = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) - 90
    count = round(math.dist(start, end) / 0.45)
    for left, right in pairwise(between(start, end, index / count) for index in range(count + 1)):
        a, b = (polar(0.13, outward, 0.015, it) for it in (left, right))
        made.face([a, b, polar(-0.4, outward, 0, b), polar(-0.45, outward, 0, a)], CHALK)
        made.face(
            [a, raised(a, -0.32), raised(between(a, b, 0.5), -made.random.uniform(0.35, 0.8)), raised(b, -0.32), b],
            CHALK,
        )


def boulder(made: Model, at: Point, size_m: float) -> None:
    color = made.random.choice(STRATA)
    made.blob(raised(at, size_m * 0.15), (size_m * 1.3, size_m, size_m * 0.9), color)


def far_isles(tops: Sequence[Point]) -> None:
    made = Model("FarIsles")
    for x, y, height_m in tops:
        crag(made, (x, y, height_m), 1.3 * height_m, rock=STRATA[1], turf=GRASS)
        crag(made, (x + 2.3 * height_m, y - height_m, 0.6 * height_m), 11, rock=STRATA[1], turf=GRASS)
    show(made)
