"""The land of the first level: a cove, three rows of ledges, and a lake on top."""

import math
from itertools import pairwise

from demo import props as demo_props
from demo.landscape import crag, sea
from demo.masonry import pave
from demo.model import EAST, Model, Point, between, polar, raised
from demo.palette import FOAM, JOINT, SHALLOWS, TEAL, WHITE, WOOD, mixed
from demo.scene import prop, put, volume

from . import props
from .colors import GRASS, SAND, STRATA, TAR, TRACK, WET_SAND
from .rocks import SEABED_M, boulder, buttress, chalk, far_isles, lawn, rock_face, shelf, tuft
from .staging import show

BEACH_M, TOP_M = 1.0, 28.0
LAKE = (-8.0, 44.0, TOP_M)
LAKE_BED_M = TOP_M - 3.4
ROWS = ((-5.0, 0.0), (0.0, 5.0), (5.0, 9.0))
# The row, its west and east, its height, and the side from which it is climbed.
LEDGES = [
    (0, -11, -4, 2.4, "west"),
    (0, -5, 2, 4.0, "west"),
    (0, 1, 7, 6.8, "west"),
    (1, 12, 25, 13.0, ""),
    (1, -3, 4, 13.0, ""),
    (1, -8, -2, 15.8, "east"),
    (1, -13, -7, 17.4, "east"),
    (1, -27, -15.5, 17.4, ""),
    (2, -27, -16, 22.4, ""),
    (2, -17, -9, 25.2, "west"),
]
RIM = [
    (44, 44),
    (36, 62),
    (14, 72),
    (-8, 74),
    (-26, 70),
    (-34, 58),
    (-34, 44),
    (-34, 26),
    (-28, 9),
    (-8, 9),
    (22, 9),
    (44, 20),
]
SHORE_M = [15, 16.5, 15, 14, 15.5, 17, 16, 15, 14, 15, 16, 14.5]
TRAIL = [(-13, 10), (-10, 15), (-2, 18), (8, 20), (14, 27), (17, 32), (21, 32)]


def _cove() -> None:
    made = Model("Cove")
    rim: list[Point] = [
        (x, y, BEACH_M) for x, y in ((-40, 2.5), (-40, -18), (-31, -25), (-19, -24), (-10, -16), (-6, -6), (-6, 2.5))
    ]
    middle = (-24.0, -6.0, BEACH_M)
    wet, surf = ([(*between(middle, it, share)[:2], z) for it in rim] for share, z in ((1.2, -0.25), (1.27, 0.22)))
    made.loft([wet, rim], [WET_SAND, SAND], is_solid=True, is_capped=False)
    made.face(surf, FOAM)
    for start, end in pairwise([*rim, rim[0]]):
        made.face([start, end, middle], [SAND, SAND, mixed(SAND, WET_SAND, 0.4)])
    for _ in range(40):
        place = (made.random.uniform(-36, -12), -abs(made.random.gauss(0, 5)) - 0.5, BEACH_M)
        tuft(made, place)
    for x, y, size_m in (
        (-12, -19, 2.2),
        (-9.5, -20, 1.2),
        (-33, -27, 2.6),
        (-3, -8, 2),
        (4, -7.5, 1.6),
        (14, -11, 2.6),
        (25, -8, 3),
    ):
        boulder(made, (x, y, 0.3), size_m)
    with made.at((-31, -5, BEACH_M), 20):
        props.tent(made, TEAL)
    with made.at((-25, -1.2, BEACH_M)):
        demo_props.crates(made)
    for x in (-21, -16):
        made.beam((x, -1.5, BEACH_M), (x, -1.5, 3.4), 0.12, WOOD)
    for index in range(11):
        x = -21 + index / 2
        made.beam((x, -1.5, 3.3), (x + 0.2, -1.6, 1.7 + 0.3 * math.sin(index)), 0.03, TAR)
    for z in (2.1, 2.5, 2.9, 3.3):
        made.beam((-21, -1.55, z), (-16, -1.55, z), 0.03, TAR)
    show(made)
    prop("FishingBoat", (-22, -31, 0), 70)


def _ledges() -> None:
    made = Model("Ledges")
    for row, west, east, top_m, side in LEDGES:
        south, north = ROWS[row]
        shelf(made, buttress((west, east), (south + (row > 0) * 0.45, north)), top_m, (SEABED_M, SEABED_M, 14)[row])
        if side:
            x, ys = (west, (north, south + 1.4)) if side == "west" else (east, (south + 1.3, north))
            chalk(made, (x, ys[0], top_m), (x, ys[1], top_m))
    shelf(made, buttress((9.5, 25), (-8, 0)), 6.8)
    chalk(made, (9.5, -0.5, 6.8), (9.5, -7, 6.8))
    chalk(made, (-15.5, 1.3, 17.4), (-15.5, 5, 17.4))
    chalk(made, (-16, 9, TOP_M), (-10, 9, TOP_M))
    props.planks(made, (3.9, 3, 13), (12.1, 3, 13), 2.2)
    # A perch for a gem, which takes a long jump.
    shelf(made, buttress((29, 33), (1, 6)), 13)
    chalk(made, (29, 6, 13), (29, 2, 13))
    show(made)

    made = Model("Walls")
    shelf(made, [(-9.6, 5), (26, 5), (24, 9.6), (-9.6, 9.6)], TOP_M + 0.02)
    shelf(made, [(-30, 5.4), (-9, 5.4), (-9, 9), (-30, 9)], 14.5)
    shelf(made, [(-58, -12), (-47, -22), (-38, -17), (-36, -4), (-42, 8), (-58, 8)], 15, rough_m=0.9)
    shelf(made, [(-60, 2), (-38, -1), (-26.6, 0.6), (-26.6, 12), (-34, 30), (-60, 30)], 34, rough_m=0.9)
    shelf(made, [(-64, 24), (-33.4, 24), (-33.4, 60), (-44, 76), (-64, 70)], 40, 24, 1.2)
    # It shuts the slot under the second gap.
    shelf(made, [(-16, 0.9), (-12.4, 0.9), (-12.4, 5.6), (-16, 5.6)], 14.8)
    show(made, climbable=False)
    for x, y, z in (
        (-44, -10, 15),
        (-50, -4, 15),
        (-34, 8, 34),
        (-42, 6, 34),
        (-38, 18, 34),
        (-39, 34, 40),
        (-42, 48, 40),
        (-38, 56, 40),
    ):
        prop("Pine", (x, y, z), x * 40, 1.3)
    for at in (
        (-9.5, -0.4, 2.4),
        (23.5, -1, 6.8),
        (11, -0.2, 6.8),
        (23.5, 4.2, 13),
        (1, 4.6, 13),
        (-25.5, 4, 17.4),
        (-25, 8.4, 22.4),
        (-34, -1, 1),
    ):
        prop("Bush", at, at[0] * 50)
    for x in (-6, 2, 13, 20):
        prop("Bush", (x, 5.2, TOP_M - 0.1), x * 50, 1.3)


def _waterfall() -> None:
    made = Model("Waterfall")
    for strip in range(5):
        west, color = 6.6 + strip * 0.56, mixed(SHALLOWS, FOAM, 0.55 + strip * 2 % 5 / 9)
        course = [(9.5, TOP_M + 0.05), (4.9, TOP_M + 0.05), (4.7, 26), (4.6 - strip % 2 * 0.1, 0)]
        for (far, high), (near, low) in pairwise(course):
            made.face(
                [(west, far, high), (west, near, low), (west + 0.56, near, low), (west + 0.56, far, high)],
                color,
                "Water",
            )
    made.face([polar(1.7, degrees, 0.06, (8, 10, TOP_M)) for degrees in range(0, 360, 45)], SHALLOWS, "Water")
    made.face([polar(3, degrees, 0.32, (8, 3, 0)) for degrees in range(0, 360, 45)], FOAM)
    show(made)
    put("Particle", (8, 4.3, TOP_M - 1), "falls")
    put("Sound", (8, 4, 10), "water")


def _plateau() -> None:
    made = Model("Plateau")
    outer: list[Point] = [(x, y, TOP_M) for x, y in RIM]
    inner = [polar(radius_m, 30 * index, 0, LAKE) for index, radius_m in enumerate(SHORE_M)]
    for (a, b), (d, c) in zip(pairwise([*outer, outer[0]]), pairwise([*inner, inner[0]]), strict=True):
        lawn(made, [a, b, c, d])
        is_climbed = a[1] == b[1] and a[0] < -8
        if is_climbed or a[0] > -8:
            rock_face(made, a, b, 13 if is_climbed else SEABED_M, 0.45 if is_climbed else 1)
        for part in ((a, b, c), (a, c, d)):
            made.solid([*part, *((x, y, SEABED_M) for x, y, _ in part)])
        bed = [raised(between(LAKE, it, 0.74), LAKE_BED_M - TOP_M) for it in (c, d)]
        made.solid([c, d, *bed, *((x, y, LAKE_BED_M) for x, y, _ in (c, d))])
        made.face([d, c, *bed], [SAND, SAND, WET_SAND, WET_SAND])
        made.face([raised(it, 0.015) for it in (d, between(LAKE, d, 1.09), between(LAKE, c, 1.09), c)], SAND)
        made.face([*bed, (LAKE[0], LAKE[1], LAKE_BED_M)], made.varied(WET_SAND, 0.15))
        for _ in range(20):
            share = made.random.random()
            tuft(made, between(between(d, c, share), between(a, b, share), made.random.uniform(0.12, 0.97)))
    made.solid([(LAKE[0] + x, LAKE[1] + y, LAKE_BED_M + z) for x in (-18, 18) for y in (-18, 18) for z in (0, -2)])
    for (x, y), (next_x, next_y) in pairwise(TRAIL):
        count = round(math.dist((x, y), (next_x, next_y)) / 1.1)
        for step in range(count):
            stone = between((x, y, TOP_M + 0.02), (next_x, next_y, TOP_M + 0.02), step / count)
            stone = polar(0.3, made.random.uniform(0, 360), 0, stone)
            made.face(
                [polar(made.random.uniform(0.35, 0.5), it, 0, stone) for it in range(0, 360, 60)],
                made.varied(TRACK, 0.15),
            )
    show(made)
    volume("Piece_Water", (LAKE[0], LAKE[1], LAKE_BED_M), (35, 35, 3.1), color="#1f9aa8")
    for x, y in (
        (-24, 14),
        (-29, 27),
        (-30, 54),
        (-24, 64),
        (-14, 66),
        (-3, 67),
        (6, 63),
        (13, 58),
        (20, 64),
        (27, 55),
        (34, 52),
        (24, 14),
    ):
        prop("Pine", (x, y, TOP_M), x * 31, 1 + y % 5 / 10)
        prop("Bush", (x + 2, y + 1, TOP_M), y * 31, 1.2)


def _islet() -> None:
    made = Model("Islet")
    made.lathe(
        (LAKE[0], LAKE[1], LAKE_BED_M), [(7.4, 0), (3.6, TOP_M - LAKE_BED_M)], [WET_SAND, SAND], 10, is_solid=True
    )
    made.face([polar(3.2, degrees, 0.015, LAKE) for degrees in range(0, 360, 36)], GRASS)
    pave(made, [polar(2.4, degrees, 0.01, LAKE) for degrees in (225, 315, 45, 135)], JOINT)
    show(made)
    made = Model("Shrine")
    for degrees in (55, 125):
        props.pillar(made, polar(2.9, degrees, 0, LAKE), 4.2, 0.3, WHITE)
    made.box(polar(2.38, 90, 4.2, LAKE), (4.6, 0.9, 0.5), TEAL)
    show(made, climbable=False)


def _offing() -> None:
    made = Model("Stacks")
    stacks = (((52, -22, 15), 6), ((66, -6, 9), 4), ((-62, -48, 12), 6), ((84, 64, 20), 8))
    shoals = [crag(made, top, radius_m, rock=STRATA[0], turf=GRASS) for top, radius_m in stacks]
    with made.at((6, -14, 30), EAST):
        demo_props.gulls(made)
    show(made)
    sea(range(-70, 99, 14), range(-70, 43, 14), [*shoals, (-24, -8, 22), (8, 4, 14), (34, 26, 18)])
    far_isles([(420, 190, 50), (-380, -330, 40), (-60, 460, 62)])


def build() -> None:
    for part in (_cove, _ledges, _waterfall, _plateau, _islet, _offing):
        part()
