"""Things that the levels place as resources, and others that they build in."""

from itertools import pairwise

from demo import props
from demo.model import Model, Point, between, polar, raised, shaded
from demo.palette import BRONZE, FLAME, IRON, LEAF, NAVY, RED, TEAL, WHITE, WIND, WOOD, Color, scaled

from .colors import CANVAS, GOLD, PINE, PLANK, TAR, TEMPLE, WINE

GATE_M = (3.2, 3.6)
LAMP_M = 17.2
"""The height of the lighthouse's lamp."""


def pine(made: Model) -> None:
    made.lathe((0, 0, 0), [(0.16, -1), (0.12, 3.2)], WOOD, 5, is_solid=True)
    for radius_m, z, gain in ((2, 2.6, 0.9), (1.55, 4, 1.2), (1.05, 5.4, 1.6)):
        made.lathe(
            (0, 0, z), [(radius_m, 0), (0, 2.4)], [scaled(PINE, gain * 0.7), scaled(PINE, gain * 1.5)], 7, spread=0.2
        )


def bush(made: Model) -> None:
    for middle, width_m in (((0, 0, 0.35), 1.5), ((0.7, 0.2, 0.25), 1), ((-0.6, -0.2, 0.2), 0.9)):
        made.blob(middle, (width_m, width_m, 0.75 * width_m), LEAF, sides=5)


def grate(made: Model) -> None:
    width_m, height_m = GATE_M
    for bar in range(9):
        made.box(((bar - 4) * width_m / 8.6, 0, 0), (0.1, 0.1, height_m), IRON, shade=0)
    for z in (0.4, 1.7, 3):
        made.box((0, 0, z), (width_m, 0.16, 0.14), BRONZE, shade=0)
    made.solid([(x * width_m / 2, y, z) for x in (-1, 1) for y in (-0.12, 0.12) for z in (0, height_m)])


def bowl(made: Model) -> None:
    made.lathe((0, 0, 0), [(0.6, 0), (0.55, 0.2), (0.3, 0.3), (0.28, 0.7)], TEMPLE, 8)
    made.lathe(
        (0, 0, 0), [(0.25, 0.7), (0.62, 0.95), (0.66, 1.1), (0.5, 1.1), (0.4, 1)], [BRONZE, BRONZE, GOLD, GOLD, TAR], 8
    )
    made.solid([polar(0.55, degrees, z) for degrees in range(0, 360, 45) for z in (0, 1.1)])


def potion(made: Model) -> None:
    profile = [(0.08, 0), (0.19, 0.1), (0.19, 0.24), (0.06, 0.38), (0.06, 0.5)]
    made.lathe((0, 0, 0), profile, [WINE, RED, RED, WHITE, WHITE], 8)
    made.lathe((0, 0, 0.5), [(0.075, 0), (0.08, 0.08)], PLANK, 6)


def ember(made: Model) -> None:
    made.lathe((0, 0, 0), [(0, 0), (0.26, 0.25), (0.2, 0.5), (0, 0.85)], FLAME, 6, finish="Flame")


def axe(made: Model) -> None:
    made.lathe((0, 0, 0), [(0.03, -0.18), (0.024, 0.95)], WOOD, 6)
    for side in (-1, 1):
        edges = [(0, 0.72, 0.88, 0.035), (0.14, 0.69, 0.91, 0.02), (0.27, 0.58, 1.02, 0.003)]
        rings = [
            [(-x, side * y, low), (x, side * y, low), (x, side * y, high), (-x, side * y, high)]
            for y, low, high, x in edges
        ]
        made.loft(rings, [BRONZE, GOLD, WHITE])


def hammer(made: Model) -> None:
    """The Colossus's."""
    made.lathe((0, 0, 0), [(0.13, -0.7), (0.12, 3)], BRONZE, 6)
    made.box((0, 0, 2.6), (0.95, 1.8, 1), TEMPLE)
    for y in (-0.55, 0.55):
        made.box((0, y, 2.56), (1.03, 0.2, 1.08), BRONZE, shade=0)


def bell(made: Model) -> None:
    """It hangs from its origin."""
    profile = [(0.55, -1.1), (0.42, -0.85), (0.33, -0.35), (0.15, -0.15), (0.05, 0)]
    made.lathe((0, 0, 0), profile, [GOLD, BRONZE, GOLD, GOLD, BRONZE], 10)
    made.beam((0, 0, -0.8), (0, 0, -2.2), 0.05, CANVAS)


def lighthouse(made: Model) -> None:
    for band, (low, high) in enumerate(pairwise((0, 4, 7, 10, 13, 15.5))):
        made.lathe((0, 0, 0), [(3.1 - z * 0.07, z) for z in (low, high)], (WHITE, RED)[band % 2], 12)
    made.solid([polar(3.1 - z * 0.07, degrees, z) for degrees in range(15, 375, 30) for z in (0, 15.5)])
    made.lathe((0, 0, 15.2), [(2, 0), (3, 0.6), (3, 0.85)], NAVY, 12)
    for degrees in range(0, 360, 45):
        made.beam(polar(1.7, degrees, 16), polar(1.7, degrees, 18.7), 0.14, NAVY)
        made.beam(polar(2.85, degrees, 16), polar(2.85, degrees, 17), 0.08, NAVY)
        made.beam(polar(2.85, degrees, 17), polar(2.85, degrees + 45, 17), 0.08, NAVY)
    made.lathe((0, 0, 16), [(0.3, 0), (0.9, 0.8)], BRONZE, 8)
    made.lathe((0, 0, 18.7), [(2.3, 0), (1.2, 1.1), (0.15, 1.7), (0, 3)], TEAL, 12)
    made.panel((0, -3.05, 0), 1.3, 2.4, NAVY, is_arched=True)
    for z in (7.8, 13.4):
        made.panel((0, z * 0.07 - 3.06, z), 0.6, 1.2, NAVY, is_arched=True)


def hull(made: Model, outline: list[Point], color: Color, trim: Color) -> None:
    """Planks from the water up to a rim."""
    rings = [
        [(x * wide, y * (0.7 + 0.3 * wide), z * high - 0.4 * (1 - high)) for x, y, z in outline]
        for wide, high in ((0.7, 0), (0.9, 0.45), (0.98, 0.8), (1, 1))
    ]
    made.loft(rings[:3], [shaded(color, 0.7), color, color], spread=0.08, is_capped=False)
    made.loft(rings[2:], trim, is_capped=False)


def skiff(made: Model, color: Color = TAR, sail: Color = WINE) -> None:
    """Its bow is to the north."""
    outline: list[Point] = [
        (0, 4.4, 1.7),
        (-1.1, 2.2, 1.1),
        (-1.3, -1, 1),
        (-0.8, -3.4, 1.2),
        (0.8, -3.4, 1.2),
        (1.3, -1, 1),
        (1.1, 2.2, 1.1),
    ]
    hull(made, outline, color, sail)
    made.face([(x * 0.92, y * 0.92, 0.6) for x, y, _ in outline], PLANK)
    made.beam((0, 1, 0.5), (0, 1, 7.4), 0.14, WOOD)
    made.face([(0, 0.9, 2), (0, 0.9, 7.2), (0.7, -1.2, 4), (0.3, -3.3, 2.1)], [sail, sail, shaded(sail, 0.4), sail])
    made.face([(0, 4.3, 1.8), (0, 1.1, 6.6), (0.4, 1.3, 2)], CANVAS)


def fishing_boat(made: Model) -> None:
    skiff(made, WHITE, TEAL)
    made.blob((0, -3.3, 1.9), (0.4, 0.4, 0.5), FLAME)
    made.lathe((0, -3.3, 1.6), [(0.18, 0), (0.26, 0.55)], FLAME, 4, finish="Flame")


def tent(made: Model, color: Color = WINE) -> None:
    for stripe, (near, far) in enumerate(pairwise((-2, -1.2, -0.4, 0.4, 1.2, 2))):
        for x in (-1.9, 1.9):
            made.face([(x, near, 0), (x, far, 0), (0, far, 2.6), (0, near, 2.6)], (color, CANVAS)[stripe % 2])
    for y in (-1.95, 1.95):
        made.face([(-1.9, y, 0), (1.9, y, 0), (0, y, 2.6)], shaded(CANVAS, 0.3))
    made.face([(-0.6, -1.98, 0), (0.6, -1.98, 0), (0, -1.98, 1.9)], TAR)
    made.solid([*((x, y, 0) for x in (-1.9, 1.9) for y in (-2, 2)), (0, -2, 2.6), (0, 2, 2.6)])


def planks(made: Model, start: Point, end: Point, width_m: float) -> None:
    """A level walk that runs along X or Y."""
    is_along_x = start[1] == end[1]
    length_m = abs(end[0] - start[0]) + abs(end[1] - start[1])
    count = round(length_m / 0.5)
    for index in range(count):
        size = (length_m / count - 0.04, width_m + made.random.uniform(0, 0.25))
        sides = size if is_along_x else size[::-1]
        made.box(raised(between(start, end, (index + 0.5) / count), -0.12), (*sides, 0.12), made.varied(PLANK, 0.25))
    across = 90 if is_along_x else 0
    edges = [[polar(side * width_m / 2, across, 0, tip) for tip in (start, end)] for side in (-1, 1)]
    for near, far in edges:
        made.beam(raised(near, -0.25), raised(far, -0.25), 0.24, WOOD)
    made.solid([raised(corner, z) for edge in edges for corner in edge for z in (0, -0.35)])


def pillar(made: Model, foot: Point, height_m: float, radius_m: float = 0.6, color: Color = TEMPLE) -> None:
    with made.at(foot):
        profile = [(1.3, 0), (1.25, 0.35), (1, 0.5), (0.9, height_m - 0.6), (1.35, height_m - 0.25), (1.35, height_m)]
        tints = [shaded(color, share) for share in (0.6, 0.4, 0.4, 0, 0.2, 0)]
        made.lathe((0, 0, 0), [(radius_m * wide, z) for wide, z in profile], tints, 8, spread=0.1)
        made.solid([polar(radius_m * 1.1, degrees + 22.5, z) for degrees in range(0, 360, 45) for z in (0, height_m)])


def rune(made: Model, start: Point, end: Point, thickness_m: float = 0.1) -> None:
    made.beam(start, end, thickness_m, WIND, "Wind")


MODELS = {
    "Pine": pine,
    "Bush": bush,
    "Grate": grate,
    "Bowl": bowl,
    "Potion": potion,
    "Ember": ember,
    "Axe": axe,
    "Hammer": hammer,
    "Lighthouse": lighthouse,
    "Skiff": skiff,
    "FishingBoat": fishing_boat,
    "Cloud": props.cloud,
}
