"""The last level: a hall, a riddle, a cistern, and the Colossus who guards the Ember."""

from demo import props as demo_props
from demo.landscape import crag
from demo.masonry import ashlar
from demo.model import EAST, NORTH, SOUTH, WEST, Model, Point, polar, raised
from demo.palette import BRONZE, FLAME, TEAL, WOOD, rgb
from demo.scene import camera, export_level, prop, put, shot, volume
from modelling import lamp

from . import props
from .colors import GOLD, MOSS, TEMPLE, WINE
from .halls import FLOOR_M, floor, pierced_wall, room, sign, torch
from .rocks import chalk, far_isles
from .staging import GAME, cue, dolly, finish, flame, key_motion, meeting, reach, show

Z = FLOOR_M
RIDDLE, COURT = (0.0, 36.0, Z), (0.0, 64.0, Z)
# From west to east, each with its place in the riddle.
BOWLS = (("Fish", 3), ("Sun", 1), ("Moon", 4), ("Boat", 2))
HOME = (-60.0, 290.0, 30.0)
NIGHT_ROCK = rgb("8a7f80")


def _brazier(made: Model, at: Point, scale: float = 1.3) -> None:
    with made.at(at, 0, scale):
        demo_props.brazier(made)
    flame(raised(at, scale), 1.7 * scale, "Brazier", raised(at, scale + 1.2))


def _gate(id: str, at: Point, turn: float, text: str, **values: str) -> None:
    put("Piece", at, id, turn, 1, text=text, **values)


def _landing() -> None:
    made = Model("Forecourt")
    floor(made, (-11, 11), (-14, 0))
    props.planks(made, (0, -28, Z), (0, -14, Z), 3.4)
    for x in (-1.9, 1.9):
        for y in (-27.5, -23, -18.5):
            made.beam((x, y, -1), (x, y, Z + 0.7), 0.26, WOOD)
    show(made)
    made = Model("Facade")
    pierced_wall(made, (-11, -1, Z), (11, -1, Z), 10)
    for x in (-9, -4, 4, 9):
        props.pillar(made, (x, -3, Z), 8.6, 0.7)
    made.box((0, -2, Z + 8.6), (23, 4.2, 1.4), TEMPLE, is_solid=True)
    made.loft([[(-12, y, Z + 10), (12, y, Z + 10), (0, y, Z + 14.5)] for y in (1, -4)], TEMPLE)
    sign(made, "Sun", (0, -4, Z + 11.8), 1.3)
    for x in (-1, 1):
        _brazier(made, (x * 3, -12.5, Z))
        torch(made, (x * 2.7, -1, Z + 2.2), -90)
        made.panel((x * 6.5, -1.1, Z + 3), 1.8, 5, WINE)
    show(made, climbable=False)
    prop("FishingBoat", (-4.2, -25, 0), 0, 1.1)
    put("Character_Player", (0, -25, Z), turn=NORTH)
    cue("Opening", at_start=True, shots="Dusk")
    shot("Dusk", [(0, (26, -52, 16), (0, 10, 10)), (5, (3, -32, 5), (0, -2, 7))])
    dolly(
        "Landing",
        [(0, -34, 4.6), (0, -24, 5), (0, -15, 5.5)],
        (0, -17, 0),
        (24, 24, 8),
        distance=8,
        fov=55,
        screen_y=-0.3,
    )
    meeting("Deserter", (-2.6, -6, Z), 25, "Find out who waits at the door", (22, 6, 3))
    put("Piece", (6.5, -2.2, Z + 0.02), "Stash", SOUTH)


def _hall() -> None:
    made = Model("Hall")
    floor(made, (-10, 10), (0, 27))
    room(made, (-9, 9), (1, 26), 8, "sn")
    for y in (6, 13.5, 21):
        for side in (-1, 1):
            props.pillar(made, (side * 8.5, y + 3.5, Z), 8)
            torch(made, (side * 9, y, Z + 2.4), 90 + side * 90)
        made.box((0, y + 3.5, Z + 7.3), (18, 1.1, 0.7), TEMPLE)
    made.face([(x, y, Z + 0.03) for x, y in ((-1.3, 1), (1.3, 1), (1.3, 26), (-1.3, 26))], WINE)
    for side in (-1, 1):
        _brazier(made, (side * 3.4, 24.6, Z), 1)
        made.panel((side * 5.6, 25.9, Z + 2.2), 1.8, 4.6, TEAL)
    show(made, climbable=False)
    volume("Atmosphere", (10, 22.5, -2), (46, 46, 14), "Temple")
    volume("Checkpoint", (0, 2, Z), (8, 2, 3), "Hall")
    dolly("Hall", [(0, 2, Z + 4.2), (0, 9, Z + 4.2), (0, 17, Z + 4.2)], (0, 16.5, Z), (18, 19, 6), distance=7.5, fov=55)
    for id, x, y in (("Wrecker", -4, 19), ("Wrecker", 4, 20), ("ShieldBearer", 0, 22)):
        put("Character", (x, y, Z), id, SOUTH, sight=15)
    put("Piece", (0, 14, Z), "Ambush", SOUTH, spawns="Wrecker", count=3)
    finish("Clear the hall", "Wrecker, ShieldBearer", (0, 18, Z), opens="HallGate")
    _gate("HallGate", (0, 26.5, Z), SOUTH, "Barred, while the wreckers hold the hall.")
    put("Piece_Health", (-7, 24, Z + 0.3))


def _riddle() -> None:
    made = Model("Sanctum")
    floor(made, (-10, 11), (27, 46))
    room(made, (-9, 9), (28, 44), 8, "sne")
    for (name, rank), x in zip(BOWLS, (-6.7, -3.7, 3.7, 6.7), strict=True):
        sign(made, name, (x, 44, Z + 3.3))
        put("Piece", (x, 42, Z), "Bowl", rank=rank, text=f"light the {name}")
    for y in (31.5, 40.5):
        for side in (-1, 1):
            torch(made, (side * 9, y, Z + 2.4), 90 + side * 90)
    for radius_m, color, z in ((3.4, GOLD, 0.02), (3.1, TEAL, 0.03), (1.4, GOLD, 0.04)):
        made.face([polar(radius_m, degrees, z, RIDDLE) for degrees in range(0, 360, 20)], color)
    show(made, climbable=False)
    made = Model("Tablet")
    made.box(RIDDLE, (1.3, 0.45, 1.35), TEMPLE, is_solid=True, taper=0.85)
    for line in range(4):
        props.rune(
            made, (-0.4, 35.77, Z + 0.5 + line * 0.2), (0.15 + line % 2 * 0.25, 35.77, Z + 0.5 + line * 0.2), 0.05
        )
    show(made, talk="Tablet", climbable=False)
    volume("Checkpoint", (0, 29, Z), (8, 2, 3), "Riddle")
    camera("Riddle", (0, 28.6, Z + 5.4), RIDDLE, fov=58, screen_y=-0.3, dead_zone=0.35)
    volume("Zone", (0, 38.2, Z), (18, 11.6, 6), "Riddle")
    reach("Read the tablet", RIDDLE, (5, 5, 3))
    volume("Trigger", RIDDLE, (5, 5, 3), "Meeting", talk="Tablet")
    cue("Answer", raised(RIDDLE, 1.8), sound="bell", saves=True, opens="CisternGate")
    finish("Light the four bowls in order", "Answer", RIDDLE)
    _gate("CisternGate", (9.5, 36, Z), WEST, "It will rise when four fires burn.")
    _gate("CourtGate", (0, 44.5, Z), SOUTH, "Locked. Its key lies beyond the water.", key="Key")


def _cistern() -> None:
    made = Model("Cistern")
    room(made, (11, 33), (28, 44), 11, "w", -1)
    for x in (14, 22, 30):
        torch(made, (x, 44, Z + 2.4 + (x > 25) * 5), -90)
        torch(made, (x, 28, Z + 2.4), 90)
    sign(made, "Fish", (21, 44, Z + 6.5), 1.6)
    show(made, climbable=False)
    made = Model("Steps")
    floor(made, (10, 34), (27, 45), -0.05)
    floor(made, (11, 15), (28, 44))
    floor(made, (26, 33), (28, 34))
    floor(made, (28, 33), (34, 39), Z + 2.7)
    floor(made, (26, 33), (39, 44), Z + 5.4)
    for y, foot_m in ((34, Z), (39, Z + 2.7)):
        ashlar(made, (28, y, foot_m), (33, y, foot_m), 2.7, TEMPLE, 0.9)
        torch(made, (33, y - 2, foot_m + 2), 180)
    ashlar(made, (28, 39, 0), (28, 34, 0), Z + 2.7, TEMPLE)
    ashlar(made, (26, 44, 0), (26, 39, 0), Z + 5.4, TEMPLE)
    ashlar(made, (26, 39, 0), (28, 39, 0), Z + 5.4, TEMPLE)
    for bank_x, bed_x in ((15, 18), (26, 23)):
        ramp = [(x, y, z) for x, z in ((bank_x, Z), (bed_x, -0.05), (bank_x, -0.05)) for y in (28, 34)]
        made.loft([ramp[::2], ramp[1::2]], TEMPLE, is_solid=True)
    chalk(made, (28, 34, Z + 2.7), (33, 34, Z + 2.7))
    chalk(made, (28, 39, Z + 5.4), (33, 39, Z + 5.4))
    show(made)
    volume("Piece_Water", (22, 36, -0.05), (22, 16, Z - 0.3), color="#147a8c")
    lamp("Glimmer", (21, 36, Z + 3), 75)
    dolly(
        "Cistern",
        [(12.2, 30, Z + 4.5), (18, 29.5, Z + 5), (23, 30, Z + 7.5)],
        (24.5, 36, -1),
        (17, 16, 13),
        distance=7,
        fov=55,
    )
    chest = (30.0, 42.5, Z + 5.42)
    volume("Checkpoint", (12.5, 36, Z), (2.5, 6, 3), "Cistern")
    # Nobody is ever shut in.
    volume("Trigger", (12.5, 36, Z), (2.5, 6, 3), "Latch", opens="CisternGate")
    volume("Checkpoint", (29, 31, Z), (5, 5, 2), "Bank")
    reach("Cross the cistern", (29, 31, Z), (5, 5, 2))
    reach("Climb to the chest", (29.5, 41.5, Z + 5.4), (7, 4.5, 3))
    put("Piece_Chest", chest, holds="Key, Potion", opens="Opened")
    cue("Opened", raised(chest, 1))
    finish("Open the chest", "Opened", chest)
    put("Objective_Collect", chest, target="Key", text="Take the key")


def _court() -> None:
    made = Model("Court")
    floor(made, (-18, 18), (46, 82))
    room(made, (-17, 17), (46, 81), 7, "sn", is_roofed=False)
    for radius_m, color, z in ((10, GOLD, 0.02), (9.6, TEMPLE, 0.03), (4, TEAL, 0.04), (2, GOLD, 0.05)):
        made.face([polar(radius_m, degrees, z, COURT) for degrees in range(0, 360, 15)], color)
    for index, y in enumerate((52, 60, 68, 76)):
        for side in (-1, 1):
            props.pillar(made, (side * 16.8, y, Z), (14, 10, 13, 9)[(index + side) % 4], 0.9)
            made.blob((side * 17, y + 4, Z + 7), (2.5, 4, 2), MOSS)
    for degrees in range(30, 390, 60):
        _brazier(made, polar(14.5, degrees + 30, 0, COURT), 1.6)
    for name, x in (("Sun", -12), ("Boat", -6), ("Fish", 6), ("Moon", 12)):
        sign(made, name, (x, 81, Z + 4.4), 1.4)
    for side in (-1, 1):
        torch(made, (side * 2.8, 81, Z + 2.2), -90)
    show(made, climbable=False)
    volume("Checkpoint", (0, 48, Z), (8, 3, 3), "Court")
    reach("Unlock the great gate", (0, 48, Z), (8, 3, 3), opens="Waking")
    cue("Waking", shots="Giant", opens="Colossus")
    shot("Giant", [(0, (3, 62, Z + 0.8), (0, 73, Z + 2)), (4.5, (-4, 60, Z + 2), (0, 73, Z + 6))], 55)
    put("Character", (0, 73, Z), "Colossus", SOUTH, opens="SeaGate")
    camera("Court", (0, 48, Z + 4), COURT, rig="orbit", distance=9, fov=62)
    volume("Zone", (0, 65.5, Z), (34, 31, 8), "Court")
    finish("Bring down the Colossus", "Colossus", COURT, opens="Victory")
    cue("Victory", saves=True)
    for x in (-14, 14):
        put("Piece_Health", (x, 50, Z + 0.3), returns=30)
    _gate("SeaGate", (0, 81.5, Z), SOUTH, "It will not move while the Colossus stands.")


def _ending() -> None:
    made = Model("Altar")
    floor(made, (-6, 6), (82, 102))
    made.lathe((0, 89, Z), [(1, 0), (0.8, 0.15), (0.5, 0.3)], [TEMPLE, BRONZE, GOLD], 8)
    for x in (-5, 5):
        _brazier(made, (x, 100.5, Z))
    show(made)
    put("Piece", (0, 89, Z + 0.7), "Ember")
    put("Objective_Collect", (0, 89, Z), target="Ember", text="Take the Ember")
    dolly("Altar", [(7, 84, Z + 3), (6, 93, Z + 2.6)], (0, 93.5, 0), (13, 18, 8), distance=6, fov=50)
    homeward = meeting("Ferryman", (0, 100, Z), SOUTH, "Bring it to the Ferryman", (12, 5, 3), "Homeward")
    # Bots do not fight well enough to get past the Colossus.
    homeward["playtest"] = False
    prop("FishingBoat", (0, 105, 0), EAST, 1.3)

    made = Model("Home")
    crag(made, HOME, 24, rock=NIGHT_ROCK, turf=MOSS)
    lamp_at = raised(HOME, props.LAMP_M * 1.5)
    show(made)
    prop("Lighthouse", HOME, 0, 1.5, collide=False)
    made = Model("Beams")
    made.lathe((0, 0, -2), [(1.5, 0), (2.9, 1), (2.9, 3), (1.5, 4)], FLAME, finish="Flame")
    for turn in (EAST, WEST):
        with made.at((0, 0, 0), turn, pitch=88):
            made.lathe((0, 0, 0), [(0.5, 0), (2.4, 45), (0, 130)], FLAME, 6, finish="Flame")
    beams = show(made, autoplay=False)
    beams.location = lamp_at
    key_motion(beams, "scale", [(0, (0.01, 0.01, 0.01)), (1, (0.01, 0.01, 0.01)), (2, (1, 1, 1))])
    key_motion(beams, "rotation_euler", [(0, (0, 0, -0.6)), (9, (0, 0, 0.8))])
    lamp("Lamplight", (HOME[0] + 4, HOME[1] - 14, lamp_at[2]), 75)
    for index in range(7):
        prop("FishingBoat", (HOME[0] + 52 - index * 11, HOME[1] - 62 - index * 17 % 26, 0), index * -6 + 30, 1.2)
    cue("Ending", lamp_at, sound="bell", first="Beams", shots="Homecoming")
    shot("Homecoming", [(0, (-42, 250, 56), lamp_at), (8, (-28, 165, 6), raised(HOME, -2))])
    finish("none", "Ending", (0, 100, Z), pull=0)


def _island() -> None:
    made = Model("Island")
    stacks = [
        ((-24, 8, 15), 9),
        ((24, 8, 12), 9),
        ((-27, 32, 22), 11),
        ((50, 36, 20), 11),
        ((-33, 62, 18), 10),
        ((34, 66, 16), 10),
        ((-22, -22, 5), 3.5),
        ((19, 100, 7), 4),
    ]
    for top, radius_m in stacks:
        crag(made, top, radius_m, rock=NIGHT_ROCK, turf=MOSS)
    made.dome((0, 36, Z + 9), 9, TEAL)
    made.lathe((0, 36, Z + 18), [(0.6, 0), (0, 3)], FLAME, 4, finish="Flame")
    show(made)
    for top, _ in stacks[:6]:
        prop("Pine", top, top[1] * 20, 1.3, collide=False)
    made = Model("Sea")
    made.face([(x * 3000, y * 3000, -0.1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], rgb("123c74"), "Water")
    show(made)
    volume("Trigger_Kill", (0, 0, -30), (2000, 2000, 29.6), drop=True)
    far_isles([(-260, 480, 45)])


def make() -> None:
    for part in (_landing, _hall, _riddle, _cistern, _court, _ending, _island):
        part()
    export_level("ruin", "GLB", GAME)
