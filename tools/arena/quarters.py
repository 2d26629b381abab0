"""What both maps share. Each is one quarter, turned four ways, so that no start is better than another."""

import math
from collections.abc import Callable

from demo import props
from demo.model import Model, Point, polar, turn_toward
from demo.palette import BLUE, CLIFF, LEAF, LEMON, RED, WHITE, Color
from demo.scene import put, show
from modelling import Property

TEAMS = (("red", RED), ("blue", BLUE), ("green", LEAF), ("yellow", LEMON))
# The first two players start in opposite corners.
TURNS = (0, 180, 90, 270)


def turned(point: Point, degrees: float) -> Point:
    return polar(math.hypot(point[0], point[1]), math.degrees(math.atan2(point[1], point[0])) + degrees, point[2])


def starts(point: Point, toward: Point) -> None:
    for (team, _), degrees in zip(TEAMS, TURNS, strict=True):
        put("Character_Player", turned(point, degrees), turn=turn_toward(point, toward) + degrees, team=team)


def in_each(what: str, point: Point, id: str = "", **values: Property) -> None:
    for degrees in TURNS:
        put(what, turned(point, degrees), id, degrees, 1, **values)


def quarters(name: str, build: Callable[[Model, Color], None], **values: Property) -> None:
    """`build` is given the colour of the team that starts in its quarter."""
    for (team, color), degrees in zip(TEAMS, TURNS, strict=True):
        made = Model(f"{name}{team.title()}")
        with made.at((0, 0, 0), degrees):
            build(made, color)
        show(made, **values)


def place(made: Model, build: Callable[[Model], None], at: Point, turn: float = 0, scale: float = 1) -> None:
    with made.at(at, turn, scale):
        build(made)


def pennant(made: Model, foot: Point, height_m: float, color: Color) -> None:
    """Seen from everywhere, so that nobody loses their bearings."""
    x, y, z = foot
    made.beam(foot, (x, y, z + height_m), 0.12, WHITE)
    made.face([(x, y, z + height_m), (x, y, z + height_m - 1.3), (x + 2.4, y + 0.5, z + height_m - 0.75)], color)


def horizon(cloud_count: int) -> None:
    made = Model("Horizon")
    for index in range(cloud_count):
        degrees = index * 360 / cloud_count + index * 37 % 17
        place(made, props.cloud, polar(480 + index * 97 % 260, degrees, 85 + index * 53 % 110), degrees + 90, 1.5)
    for degrees, height_m in ((20, 60), (140, 45), (250, 70)):
        made.blob(polar(520, degrees), (5 * height_m, 4 * height_m, 2 * height_m), CLIFF)
    show(made)
