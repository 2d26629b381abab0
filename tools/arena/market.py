"""A market square at noon, with corners to creep round and terraces to drop from. The first to ten kills wins."""

from demo import houses, props
from demo.masonry import bunting, slab, terrace, wall
from demo.model import EAST, NORTH, Model
from demo.palette import CREAM, SCRUB, Color
from demo.scene import put, show

from .quarters import horizon, in_each, pennant, place, quarters, starts

HALF_M = 21
# Caught with a jump, and too high to shoot over.
TERRACE_M = 2.2


def _houses(made: Model, color: Color) -> None:
    row = (houses.tall, houses.flowered, houses.ochre, houses.chapel, houses.rose, houses.terraced, houses.tall)
    for index, build in enumerate(row):
        place(made, build, (houses.HOUSE_M * (index - 3), -HALF_M - 3, 0), NORTH)
    place(made, houses.belfry, (-HALF_M - 2, -HALF_M - 2, 0), 0, 1.2)
    # The houses' own solids leave slits between them.
    made.solid([(x, y, z) for x in (-HALF_M - 2, HALF_M + 2) for y in (-HALF_M - 2, -HALF_M - 0.01) for z in (0, 4.2)])
    for x in (-13, -4, 5, 15):
        place(made, props.cypress, (x, -HALF_M - 9, 0), 0, 1.5)
    place(made, houses.ochre, (-10, -10, 0), NORTH)
    pennant(made, (-10, -10, 7), 5, color)
    bunting(made, (-7, -7, 6.6), (7, -7, 6.6))


def _square(made: Model, color: Color) -> None:
    slab(made, [(-HALF_M, -HALF_M, 0), (0, -HALF_M, 0), (0, 0, 0), (-HALF_M, 0, 0)], -1)
    terrace(made, (-4, 2), (-17, -12), TERRACE_M)
    with made.at((8, -15.8, 0), EAST):
        terrace(made, (-1.2, 1.2), (0, 6), 0, TERRACE_M)
    wall(made, (-3.7, -12.3, TERRACE_M), (-0.5, -12.3, TERRACE_M), coping=color)
    wall(made, (-17.5, -14.5, 0), (-17.5, -10.5, 0), 2.9, CREAM, color)
    place(made, props.orange_stall, (-3.2, -6.2, 0))
    place(made, props.crates, (-9, -17.4, 0), EAST)
    place(made, props.planter, (-8.2, -2.6, 0), 0, 1)
    for x in (-19.8, -8.5, 12):
        place(made, props.flower_pot, (x, -20.5, 0))
    place(made, props.urn, (-6.5, -12.4, 0))


def build() -> None:
    quarters("Houses", _houses, climbable=False)
    quarters("Square", _square)
    made = Model("Fountain")
    props.fountain(made)
    made.face([(x * 700, y * 700, -0.05) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], SCRUB)
    show(made)
    horizon(12)
    starts((-16.5, -17.5, 0), (0, -19, 0))
    in_each("Piece_Health", (-2.5, -14.5, TERRACE_M), returns=20)
    for x in (-5, 5):
        put("Piece_Pickup", (x, x, 0), gives="Scattergun", returns=25)
    put("Objective_Deathmatch", (0, 0, 1), level="bastion")
