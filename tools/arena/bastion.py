"""A sea fort at dusk. Whoever holds the beacon in its middle scores, and has their back to someone."""

from demo import props
from demo.fortress import tower
from demo.landscape import crag, sea
from demo.masonry import ashlar, slab, terrace, wall
from demo.model import EAST, Model, Point, polar, raised
from demo.palette import BASALT, DEEP_SEA, FLAME, MARBLE, SANDSTONE, SLATE, STORM, Color, mixed, rgb
from demo.scene import put, show, volume
from modelling import lamp

from .quarters import TURNS, horizon, in_each, pennant, place, quarters, starts, turned

HALF_M = 19
FLOOR_M = 9
STAGE_M = FLOOR_M + 1.6
BRAZIERS = [(-3.9, -3.9, STAGE_M), (2.5, -17.8, FLOOR_M)]


def _block(made: Model, base: Point, size: Point) -> None:
    made.box(base, size, SLATE, is_solid=True, shade=0.5)
    made.box(raised(base, size[2] - 0.18), (size[0] + 0.06, size[1] + 0.06, 0.19), MARBLE, shade=0)
    corners = [
        (base[0] + x * size[0] / 2, base[1] + y * size[1] / 2, base[2]) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    for index in range(4):
        ashlar(made, corners[index - 1], corners[index], size[2] - 0.18, SANDSTONE, 0.7)


def _towers(made: Model, color: Color) -> None:
    tower(made, (-HALF_M - 1, -HALF_M - 1, FLOOR_M + 11), 3.6, 0)
    pennant(made, (-HALF_M - 1, -HALF_M - 1, FLOOR_M + 11), 5, color)
    _block(made, (-11, -9, FLOOR_M), (2, 6, 4.6))
    _block(made, (-5.5, -15, FLOOR_M), (1.6, 1.6, 4.6))


def _yard(made: Model, color: Color) -> None:
    corners = [(-HALF_M, -HALF_M), (0, -HALF_M), (0, 0), (-HALF_M, 0)]
    slab(made, [(x, y, FLOOR_M) for x, y in corners], 0, BASALT)
    wall(made, (-HALF_M, 0.3 - HALF_M, FLOOR_M), (HALF_M, 0.3 - HALF_M, FLOOR_M), 1.15, SLATE, MARBLE)
    terrace(made, (-4.5, 0), (-4.5, 0), STAGE_M)
    terrace(made, (-1.4, 1.4), (-10, -4.5), FLOOR_M, STAGE_M)
    wall(made, (-3.2, -4.2, STAGE_M), (-1.5, -4.2, STAGE_M), 1.1, SLATE, color)
    _block(made, (5, -13.2, FLOOR_M), (4, 3, 2.3))
    place(made, props.crates, (-10.5, -15.2, FLOOR_M), EAST)
    wall(made, (-7.6, -9.5, FLOOR_M), (-4.2, -9.5, FLOOR_M), 1.1, SLATE, color)
    for foot in BRAZIERS:
        place(made, props.brazier, foot)


def build() -> None:
    quarters("Towers", _towers, climbable=False)
    quarters("Yard", _yard)
    made = Model("Rocks")
    stacks = [((0, 0, 3), 26), ((-62, 30, 17), 8), ((55, 48, 12), 7), ((40, -66, 20), 9), ((-50, -58, 8), 5)]
    shoals = [crag(made, top, radius_m, rock=STORM, turf=BASALT) for top, radius_m in stacks]
    ring = [[polar(radius_m, degrees, STAGE_M + 0.03) for degrees in range(0, 360, 15)] for radius_m in (3, 2.85)]
    made.loft(ring, FLAME, finish="Flame", is_capped=False)
    show(made)
    sea(range(-96, 97, 12), range(-96, 97, 12), shoals, mixed(DEEP_SEA, STORM, 0.5), rgb("3d8fa6"))
    horizon(10)
    for foot in BRAZIERS:
        in_each("Particle", raised(foot, 1), "fire")
        for degrees in TURNS:
            lamp("Brazier", turned(raised(foot, 1.9), degrees), 90)
    starts((-14.5, -14, FLOOR_M), (-14.5, 0, 0))
    in_each("Piece_Health", (5, -13.2, FLOOR_M + 2.3), returns=25)
    for x in (-16.5, 16.5):
        put("Piece_Pickup", (x, 0, FLOOR_M), gives="Rockets", amount=2, returns=30)
    volume("Objective_Hold", (0, 0, STAGE_M), (6, 6, 2.5))
