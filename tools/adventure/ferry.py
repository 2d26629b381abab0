"""The second level: wreckers board the ferry, while it circles the temple's island."""

import math
from itertools import pairwise

import bpy
from demo import props as demo_props
from demo.landscape import clouds, crag, sea
from demo.model import EAST, NORTH, SOUTH, Model, Point, between, polar, raised
from demo.palette import FLAME, FOAM, TEAL, WOOD, scaled
from demo.scene import FRAMES_PER_S, export_level, prop, put, shot, volume

from . import props
from .colors import CANVAS, GOLD, GRASS, PLANK, STRATA, TEMPLE
from .rocks import far_isles
from .staging import GAME, cue, dolly, finish, key_motion, meeting, show

DECK_M = 1.8
RADIUS_M, LAP_S = 85, 130
ISLAND = (-RADIUS_M, 0.0, 0.0)
# From the bow, down the side that faces the island.
PORT = [(0.0, 15.0), (-3.4, 11.0), (-5.0, 6.0), (-5.0, -7.0), (-3.6, -12.0)]
OUTLINE: list[Point] = [(x, y, DECK_M) for x, y in [*PORT, *((-x, y) for x, y in reversed(PORT[1:]))]]


def _half_width_m(y: float) -> float:
    (near_x, near_y), (far_x, far_y) = next(pair for pair in pairwise(PORT) if pair[1][1] <= y)
    return -(near_x + (far_x - near_x) * (y - near_y) / (far_y - near_y))


def _sail(made: Model) -> None:
    made.lathe((0, 8, DECK_M), [(0.15, 0), (0.1, 13)], WOOD, 6, is_solid=True)
    with made.at((0, 8.3, DECK_M), -35):
        for z in (5, 12):
            made.beam((-4.8, 0, z), (4.8, 0, z), 0.18, WOOD)
        for stripe, (left, right) in enumerate(pairwise(it * 9 / 7 - 4.5 for it in range(8))):
            for (low, near), (high, far) in pairwise(((5, 0), (7, 1.2), (10, 1.3), (12, 0))):
                corners = [
                    (x, y * (1.2 - x * x / 40), z)
                    for x, y, z in ((left, near, low), (right, near, low), (right, far, high), (left, far, high))
                ]
                made.face(corners, (CANVAS, TEAL)[stripe % 2])
    made.face([(0, 8, 14.8), (0, 8, 14), (0.6, 10.6, 14.3)], GOLD)


def _boat() -> bpy.types.Object:
    made = Model("Ferry")
    props.hull(made, OUTLINE, WOOD, TEAL)
    made.solid([*OUTLINE, *((x * 0.8, y * 0.9, -0.5) for x, y, _ in OUTLINE)])
    for near, far in pairwise(it / 2 for it in range(-24, 31)):
        seam = made.random.uniform(-0.5, 0.5)
        for left, right in ((-1, seam), (seam, 1)):
            corners = [
                (share * _half_width_m(y), y, DECK_M)
                for share, y in ((left, near), (right, near), (right, far - 0.04), (left, far - 0.04))
            ]
            made.face(corners, made.varied(PLANK, 0.16))
    made.face([raised(it, -0.02) for it in OUTLINE], scaled(WOOD, 0.3))
    for start, end in pairwise([*OUTLINE, OUTLINE[0]]):
        for z, thickness_m, color in ((1.25, 0.18, TEAL), (0.8, 0.07, CANVAS), (0.4, 0.07, CANVAS)):
            made.beam(raised(start, z), raised(end, z), thickness_m, color)
        count = round(math.dist(start, end) / 1.3)
        for post in range(count):
            made.box(between(start, end, post / count), (0.14, 0.14, 1.25), WOOD)
        made.solid(
            [
                (x * it, y * (1 + it) / 2, DECK_M + z)
                for x, y, _ in (start, end)
                for it in (0.96, 1.02)
                for z in (0, 1.6)
            ]
        )
    made.beam((0, 14.6, 1.5), (0, 16.6, 4.4), 0.4, TEAL)
    made.blob((0, 16.7, 4.6), (0.9, 0.9, 0.9), GOLD)
    made.beam((1, -10.6, DECK_M + 1.1), (1.4, -15, -0.4), 0.18, WOOD)
    for x in (-3.6, 3.6):
        made.beam((x, -12, DECK_M), (x, -12, DECK_M + 2.4), 0.14, WOOD)
        made.lathe((x, -12, DECK_M + 2.4), [(0.14, 0), (0.22, 0.4)], FLAME, 4, finish="Flame")
        for step in range(7):
            side = math.copysign(1, x)
            with made.at((side * (3.4 + step * 0.75), 11 - step * 5.5, 0.38), side * 10):
                made.face([(0, 2.6, 0), (-0.5, -1, 0), (0, -2.8, 0), (0.5, -1, 0)], FOAM)
    for x in (-0.8, 0, 0.8):
        with made.at((x, 13 - abs(x), DECK_M)):
            demo_props.urn(made)
    _sail(made)
    return show(made, climbable=False)


def _boarders(id: str, spawns: str, count: int, at: Point) -> None:
    put("Piece", at, id, EAST, 1, spawns=spawns, count=count)


def _skiff(name: str, start: Point, y: float) -> None:
    made = Model(name)
    props.skiff(made)
    key_motion(show(made, autoplay=False), "location", [(0, start), (3.5, (-6.6, y, 0))])


def _voyage() -> None:
    put("Character_Player", (0, 3, DECK_M), turn=SOUTH)
    cue("Opening", at_start=True, shots="Sailing", saves=True)
    shot("Sailing", [(0, (20, 30, 3), (-10, 0, 8)), (5, (15, 2, 7), (-4, 0, 3))])
    rail = [(11.5, y, DECK_M + 5) for y in (-8, 0, 8)]
    dolly("Deck", rail, (0, 1, DECK_M - 2), (14, 32, 9), fov=46, blend=1.2, distance=8, screen_y=-0.2)
    meeting("Ferryman", (0, -10, DECK_M), NORTH, "Talk to the Ferryman", (9, 7, 3))
    cue("QuietChannel", removes="LastWave")

    _skiff("FirstSkiff", (-20, -34, 0), 3)
    cue("Boarding", first="FirstSkiff", shots="Astern", opens="FirstWave, Footwork")
    volume("Tutorial", (0, 0, DECK_M), (4, 4, 3), "Footwork")
    shot("Astern", [(0, (3, -4, 6), (-18, -32, 2)), (3.5, (5, -3, 6), (-6, 3, 2))])
    _boarders("FirstWave", "Wrecker", 4, (-3.4, 3, DECK_M))
    finish("Throw back the boarders", "Wrecker", (0, 0, DECK_M), opens="Lull")
    _skiff("SecondSkiff", (-12, -48, 0), -5.5)
    cue("Lull", first="SecondSkiff", shots="Astern", saves=True, opens="SecondWave, LastWave")
    _boarders("SecondWave", "ShieldBearer", 2, (-3.4, -4, DECK_M))
    _boarders("LastWave", "Chief", 1, (-2.5, 1, DECK_M))
    finish("Hold the deck", "ShieldBearer, Chief", (0, 0, DECK_M), opens="Landfall")
    for at in ((2.6, 9.5, DECK_M + 0.3), (-2.6, -10, DECK_M + 0.3)):
        put("Piece_Health", at, returns=25)
    cue("Landfall", (0, 0, DECK_M + 30), shots="Temple")
    shot("Temple", [(0, (12, -6, 6), (-20, 0, 5)), (5, (-14, 4, 12), (-RADIUS_M, 0, 24))])
    put("Objective", (0, 0, DECK_M), "Ashore", target="Landfall", text="none", pull=0)


def _strait() -> None:
    made = Model("Strait")
    shoals = [crag(made, raised(ISLAND, 16), 30, rock=STRATA[0], turf=GRASS)]
    for index in range(13):
        radius_m, height_m = (58, 118, 64, 132)[index % 4], 7 + index * 7 % 16
        top = polar(radius_m, index * 360 / 13 + 12, height_m, ISLAND)
        shoals.append(crag(made, top, 3.5 + index % 3, rock=STRATA[index % 6], turf=GRASS))
        prop("Pine", top, index * 50, 0.9)
    made.lathe(raised(ISLAND, 16), [(19, 0), (19, 1.5), (17, 1.5), (17, 3)], TEMPLE, 16)
    made.lathe(raised(ISLAND, 19), [(10, 0), (10, 14), (11, 14), (11, 15)], TEMPLE, 12, spread=0.15)
    made.dome(raised(ISLAND, 34), 10, TEAL)
    for index in range(16):
        props.pillar(made, polar(15, index * 22.5, 19, ISLAND), 5 if index % 5 == 3 else 12, 1)
        if index % 5 not in (2, 3):
            made.beam(polar(15, index * 22.5, 31.6, ISLAND), polar(15, index * 22.5 + 22.5, 31.6, ISLAND), 1.6, TEMPLE)
    headland = (-330.0, -190.0, 42.0)
    crag(made, headland, 50, rock=STRATA[0], turf=GRASS)
    made.solids.clear()
    show(made)
    prop("Lighthouse", headland, 0, 1.6, collide=False)
    sea(range(-215, 50, 16), range(-128, 129, 16), shoals)
    far_isles([(-460, 200, 50), (200, 380, 40)])
    clouds(ISLAND, 11)


def make() -> None:
    ferry = _boat()
    _voyage()
    for thing in bpy.context.scene.objects:
        if thing != ferry and not thing.parent and not thing.name.startswith("Character_"):
            thing.parent = ferry
    laps = [frame / FRAMES_PER_S for frame in range(LAP_S * FRAMES_PER_S + 1)]
    key_motion(ferry, "location", [(it, polar(RADIUS_M, 360 * it / LAP_S, 0, ISLAND)) for it in laps])
    key_motion(ferry, "rotation_euler", [(it, (0, 0, math.tau * it / LAP_S)) for it in laps])
    _strait()
    export_level("ferry", "GLB", GAME)
