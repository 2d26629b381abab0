"""The first level: climb to the lighthouse, swim for its key, and free the Keeper."""

import math

from demo import props as demo_props
from demo.landscape import clouds
from demo.masonry import pave
from demo.model import SOUTH, WEST, Model, polar, raised
from demo.palette import JOINT, TEAL, WHITE, WOOD
from demo.scene import export_level, prop, put, shot, volume

from . import headland, props
from .colors import TAR
from .headland import BEACH_M, LAKE, LAKE_BED_M, TOP_M
from .rocks import boulder
from .staging import GAME, cue, dolly, finish, flame, key_motion, meeting, reach, show

CAMP = (0.0, 18.0, TOP_M)
GATE = (21.0, 32.0, TOP_M)
TOWER = (35.0, 37.0, TOP_M)
BELL = (35.0, 27.5, TOP_M)
YARD_WALL_M = 4.2


def _camp() -> None:
    made = Model("Camp")
    for at, turn in (((-19, 21, TOP_M), 50), ((14, 14, TOP_M), -120)):
        with made.at(at, turn):
            props.tent(made)
    fire = (-14.0, 20.0, TOP_M)
    for degrees in range(0, 360, 45):
        boulder(made, polar(0.75, degrees, 0, fire), 0.35)
        made.beam(polar(0.5, degrees, 0, fire), raised(fire, 0.4), 0.1, TAR)
    with made.at((-22, 17, TOP_M), 70):
        demo_props.crates(made)
    show(made)
    flame(raised(fire, 0.3), 2)


def _yard() -> None:
    made = Model("Yard")
    x, y, z = GATE
    width_m, height_m = props.GATE_M
    wing_m = 9 - width_m / 2
    walls = [((x + 9.5, y + side * 9, z), (19, 0.8)) for side in (-1, 1)]
    walls += [((x, y + side * (9 - wing_m / 2), z), (1, wing_m)) for side in (-1, 1)]
    for base, sides in [*walls, ((x + 19, y, z), (0.8, 18))]:
        made.box(base, (*sides, YARD_WALL_M), WHITE, is_solid=True, shade=0.45)
        made.box(raised(base, YARD_WALL_M), (sides[0] + 0.25, sides[1] + 0.25, 0.2), TEAL)
    for corner in ((x + east, y + north, z) for east in (0, 19) for north in (-9, 9)):
        made.box(corner, (1.6, 1.6, 5), WHITE, is_solid=True, shade=0.45)
        made.box(raised(corner, 5), (2, 2, 1), TEAL, taper=0.05)
    made.box((x, y, z + height_m), (1.4, width_m + 2, 3.8), WHITE, is_solid=True, shade=0.2)
    made.box((x, y, z + height_m + 3.8), (2, width_m + 2.8, 1.3), TEAL, taper=0.3)
    floor = [(x + east, y + north, z + 0.012) for east, north in ((0, -9), (19, -9), (19, 9), (0, 9))]
    made.face(floor, JOINT)
    pave(made, floor)
    for side in (-1, 1):
        made.box((BELL[0], BELL[1] + side * 1.2, z), (0.25, 0.25, 3.7), WOOD, is_solid=True)
        with made.at((x + 1.3, y + side * 3, z)):
            demo_props.flower_pot(made)
    made.box(raised(BELL, 3.5), (0.3, 3.2, 0.3), WOOD)
    show(made, climbable=False)
    prop("Lighthouse", TOWER, WEST, climbable=False)
    made = Model("Bell")
    props.bell(made)
    bell = show(made, autoplay=False)
    bell.location = raised(BELL, 3.5)
    key_motion(
        bell, "rotation_euler", [(it / 2, (0, math.sin(it * math.pi / 2) * (8 - it) / 12, 0)) for it in range(9)]
    )


def _climb() -> None:
    put("Character_Player", (-27, -17, BEACH_M), turn=150)
    put("Sound", (0, 0, 20), "wind")
    cue("Opening", at_start=True, shots="Approach", opens="Steps")
    shot(
        "Approach",
        [(0, (66, -14, 50), (32, 34, 40)), (3.5, (22, -48, 26), (2, 4, 17)), (7, (-30, -27, 4.5), (-19, -6, 3))],
    )
    volume("Tutorial", (-27, -17, BEACH_M), (5, 5, 3), "Steps")
    meeting("Fisher", (-17, -6, BEACH_M), -45, "Talk to the Fisher", (9, 11, 3))

    volume("Tutorial", (-8, -2.5, 2), (6, 5, 3), "Ledges")
    lens = {"fov": 48.0, "blend": 1.4, "distance": 10.0, "look_ahead": 0.5}
    dolly("Foot", [(-17, -14, 5.5), (-5, -15, 8), (8, -17, 11), (21, -18, 12)], (8, -4, 2.2), (38, 9, 9), **lens)
    dolly("Face", [(24, -9, 16), (8, -9, 16.5), (-6, -9, 20.5), (-22, -9, 22)], (3, 2, 11.4), (62, 6.5, 9.6), **lens)
    dolly("Brow", [(-25, -5, 25), (-12, -4, 30)], (-18, 6.3, 21.2), (18, 4.8, 6.4), **lens)
    reach("Climb the white ledges", (12, -3.5, 6.8), (4, 8, 3))
    volume("Checkpoint", (12, -3.5, 6.8), (3, 8, 3), "Shelf")
    volume("Tutorial", (12, -3.5, 6.8), (3, 8, 3), "Swordplay")
    put("Character", (22, -3.5, 6.8), "Lookout", WEST)
    finish("Get past the lookout", "Lookout", (20, -3, 6.8))
    put("Piece_Ladder", (18.5, -0.02, 6.8), turn=SOUTH, height=6.2)
    reach("Take the ladder", (17, 3, 13), (6, 4, 3))
    volume("Checkpoint", (10, 3, 13), (24, 4, 3), "Bridge")
    reach("Cross the bridge, and climb on", (-10, 3, 17.4), (4, 4, 3))
    volume("Checkpoint", (-10, 3, 17.4), (4, 4, 3), "Gap")
    put("Piece_Ladder", (-21.5, 4.98, 17.4), turn=SOUTH, height=5)
    volume("Checkpoint", (-20, 7.5, 22.4), (5, 2.6, 3), "Brow")
    volume("Checkpoint", (-13, 11.5, TOP_M), (12, 4, 3), "Top")
    reach("Reach the top of the cliff", (-13, 11.5, TOP_M), (12, 4, 3), opens="Summit")
    for at in (
        (-35, -12, 1.6),
        (5, -3, 7.4),
        (31, 3.5, 13.6),
        (-25, 7, 23),
        polar(9, 30, LAKE_BED_M - TOP_M + 0.6, LAKE),
    ):
        put("Piece_Gem", at)


def _summit() -> None:
    cue("Summit", shots="Vista")
    shot("Vista", [(0, (-17, 7, 31), (-8, 40, 29)), (4.5, (-10, 9, 35), (30, 35, 35))])
    for id, x, y in (("Wrecker", 2, 3), ("Wrecker", 5, -1), ("ShieldBearer", 8, 4)):
        put("Character", (CAMP[0] + x, CAMP[1] + y, TOP_M), id, WEST)
    finish("Drive off the wreckers", "Wrecker, ShieldBearer", CAMP, opens="Cleared")
    cue("Cleared", shots="Shrine", saves=True)
    shot("Shrine", [(0, (-3, 24, 32), raised(LAKE, 1)), (3.5, (-6, 35, 30), raised(LAKE, 1))])
    put("Piece_Health", (-16, 17, TOP_M + 0.3))
    put("Piece", (-18, 25.5, TOP_M + 0.4), "Potion")

    volume("Checkpoint", (LAKE[0], 27.5, TOP_M), (16, 2, 3), "Shore")
    volume("Tutorial", raised(LAKE, -3), (20, 20, 3), "Strokes")
    arc = [polar(17, degrees, 5, LAKE) for degrees in range(200, 341, 28)]
    dolly("Lake", arc, raised(LAKE, -0.9), (22, 22, 4), fov=45, blend=1.6, distance=9)
    put("Piece_Chest", raised(LAKE, 0.02), holds="Key, Gem", opens="Opened")
    reach("Swim to the shrine", LAKE, (5, 5, 3))
    volume("Checkpoint", (LAKE[0], LAKE[1] - 2, TOP_M), (4, 2, 3), "Shrine")
    cue("Opened", raised(LAKE, 1))
    finish("Open the chest", "Opened", LAKE)
    put("Objective_Collect", LAKE, target="Key", text="Take the key")

    put("Piece_Door", GATE, turn=WEST, model="Grate", key="Key", text="Locked. The wreckers hid the key on the lake.")
    reach("Unlock the lighthouse yard", (GATE[0] + 2.5, GATE[1], TOP_M), (2, 6, 3))
    meeting("Keeper", (29, 33, TOP_M), WEST, "Talk to the Keeper", (9, 16, 3))
    put("Piece", (28, 39.5, TOP_M + 0.02), "AxeChest", SOUTH)
    cue("Rope", raised(BELL, 1.2), text="ring the bell", sound="bell", first="Bell", shots="Farewell")
    shot(
        "Farewell",
        [(0, (28, 25, 30), raised(BELL, 2.5)), (2, (27, 24, 32), raised(BELL, 3)), (6, (14, 6, 48), (60, 50, 30))],
    )
    put("Objective", BELL, "Summon", target="Rope", text="Ring the bell for the ferry")
    put("Target", raised(TOWER, 6), "Tower", weight=0.15, range=30)


def make() -> None:
    headland.build()
    clouds((0, 0, 0), 11)
    _camp()
    _yard()
    _climb()
    _summit()
    export_level("cliff", "GLB", GAME)
