"""Clips for hand-to-hand fights. The game stretches each attack so that its fastest moment is its active time."""

import math

from mathutils import Vector

from figures.actions import FLINCH, Motion, above_floor
from figures.body import body
from figures.curves import keyed
from figures.posing import Angles, Arm, Clip, Leg, Pose, Wield, planted, rotation, solve
from figures.shapes import Point
from figures.stances import STAND

READY = Pose(
    hips=(0, 0.91, 0),
    legs=(planted(0.16, 0.14, 0, 6), planted(-0.16, -0.13, 0, 24)),
    arms=Wield((-0.3, 1.0, 0.28), (35, 0, 0), Arm(14, 16, 60, 20)),
    spine=(6, -6, 0),
    chest=(8, -10, 0),
)
BOXING = READY._replace(arms=(Arm(34, 10, 122, 22), Arm(24, 12, 130, 26)))
LEFT_AHEAD = (planted(0.16, 0.3, 0, 4), planted(-0.17, -0.26, 22, 20))


def turned(pose: Pose, yaw: float, lean: float, hips: Point) -> Pose:
    """The hips lead a turn, and the eyes stay on the mark."""
    return pose._replace(
        hips=hips,
        legs=LEFT_AHEAD if hips[2] > 0.02 else pose.legs,
        pelvis=(0, 0.4 * yaw, 0),
        spine=(0.7 * lean, 0.7 * yaw, 0),
        chest=(lean, yaw, 0),
        head=(0.3 * lean, 0.15 * yaw, 0),
    )


def cut(yaw: float, lean: float, hips: Point, grip: Point, angles: Angles, elbow: Point, left: Arm) -> Pose:
    return turned(READY, yaw, lean, hips)._replace(arms=Wield(grip, angles, left, elbow))


def swing(drawn: Pose, through: Pose, spent: Pose, rest: Pose = READY) -> Motion:
    return keyed({0: rest, 0.28: drawn, 0.4: through, 0.52: spent, 0.66: spent, 1: rest})


def slash() -> Motion:
    return swing(
        cut(-55, 0, (-0.03, 0.9, -0.05), (-0.46, 1.5, -0.2), (-25, -45, 65), (-0.6, -1, 0.2), Arm(55, 20, 50, 20)),
        cut(5, 16, (0, 0.83, 0.08), (-0.14, 1.2, 0.66), (8, 62, 75), (-0.5, -1, -0.5), Arm(0, 28, 70)),
        cut(55, 22, (0.03, 0.8, 0.12), (0.36, 0.94, 0.45), (25, 135, 90), (-0.4, -1, 0.6), Arm(-34, 30, 50)),
    )


def backslash() -> Motion:
    return swing(
        cut(55, 10, (0.03, 0.87, -0.02), (0.3, 1.22, 0.2), (0, 75, -85), (-0.2, -0.3, 1), Arm(-24, 24, 50)),
        cut(0, 12, (0, 0.83, 0.08), (-0.16, 1.24, 0.64), (0, -55, -85), (-1, -0.3, 0), Arm(10, 26, 70)),
        cut(-52, 6, (-0.03, 0.84, 0.1), (-0.72, 1.3, 0.1), (-6, -135, -80), (-0.2, -0.4, -1), Arm(44, 20, 80, 30)),
    )


def thrust() -> Motion:
    return swing(
        cut(-50, -2, (-0.02, 0.88, -0.1), (-0.34, 1.14, -0.26), (72, 0, 0), (-0.5, 0, -1), Arm(70, 10, 30, 15)),
        cut(10, 16, (0, 0.8, 0.1), (-0.14, 1.14, 0.5), (78, 4, 0), (-0.8, -1, -0.3), Arm(0, 28, 60)),
        cut(38, 26, (0, 0.76, 0.18), (-0.04, 1.14, 0.98), (80, 4, 0), (-0.8, -1, -0.3), Arm(-48, 26, 30)),
    )


def chop() -> Motion:
    return swing(
        cut(-28, -14, (0, 0.94, -0.08), (-0.2, 1.84, -0.12), (-105, 0, 8), (-1, 0.2, 0.6), Arm(70, 26, 40)),
        cut(5, 18, (0, 0.82, 0.08), (-0.1, 1.4, 0.66), (40, 0, 0), (-0.7, -1, 0), Arm(10, 30, 60)),
        cut(20, 44, (0, 0.68, 0.1), (-0.06, 0.66, 0.7), (108, 0, 0), (-0.7, -0.3, -1), Arm(-30, 32, 36)),
    )


def spin() -> Motion:
    drawn = cut(-60, 10, (0, 0.8, 0), (-0.36, 1.1, -0.42), (0, -50, 88), (-1, -1, 0), Arm(50, 20, 70, 30))
    out = cut(0, 6, (0, 0.86, 0), (-0.74, 1.26, 0.1), (0, -15, 88), (0, -1, -0.5), Arm(0, 70, 20))
    motion = keyed({0: READY, 0.26: drawn, 0.38: out, 0.62: out, 1: READY})

    def whirled(time: float) -> Pose:
        share = min(max((time - 0.28) / 0.34, 0), 1)
        return motion(time)._replace(whole=(0, 360 * share * share * (3 - 2 * share), 0))

    return whirled


def punch(is_hook: bool) -> Motion:
    def fists(yaw: float, lean: float, ahead_m: float, arm: Arm) -> Pose:
        guard = Arm(26, 12, 132, 26)
        posed = turned(BOXING, yaw if is_hook else -yaw, lean, (0, 0.88 - 0.3 * max(ahead_m, 0), ahead_m))
        return posed._replace(arms=(guard, arm) if is_hook else (arm, guard))

    drawn = Arm(0, 50, 115, 55) if is_hook else Arm(14, 14, 135, 20)
    through = Arm(62, 40, 65, 65) if is_hook else Arm(74, 18, 55, 25)
    spent = Arm(104, 22, 22, 70) if is_hook else Arm(106, 26, 4, 40)
    return swing(fists(-24, 4, -0.03, drawn), fists(8, 12, 0.06, through), fists(36, 16, 0.12, spent), BOXING)


def kick() -> Motion:
    def raised(ankle: Point, pitch: float, lean: float, ahead_m: float) -> Pose:
        legs = (planted(0.1, 0.1, 0, 20), Leg(ankle, pitch, 0, 0, (0, 1, 0.6)))
        posed = BOXING._replace(legs=legs, hips=(0.05, 0.92, ahead_m), pelvis=(lean, 8, 0))
        return posed._replace(spine=(0.8 * lean, 0, 0), chest=(0.4 * lean, -8, 0), head=(6, 0, 0))

    drawn, through = raised((-0.08, 0.6, 0.18), 15, -8, 0), raised((-0.06, 0.86, 0.62), -35, -18, 0.1)
    return swing(drawn, through, raised((-0.05, 1.0, 0.99), -70, -28, 0.18), BOXING)


def block() -> Motion:
    held = READY._replace(
        hips=(0, 0.87, -0.03),
        arms=Wield((-0.26, 1.3, 0.36), (-8, 8, -68), Arm(30, 10, 108, 62), (-1, -1, 0)),
        spine=(9, -4, 0),
        chest=(13, -6, 0),
        head=(12, 0, 0),
    )
    return keyed({0: held, 0.5: held._replace(hips=(0, 0.862, -0.03)), 1: held})


def roll() -> Motion:
    tuck = Pose(
        hips=(0, 0.42, -0.2),
        legs=(Leg((0.12, 0.2, -0.1), 50, 4), Leg((-0.12, 0.2, -0.12), 50, 4)),
        arms=(Arm(62, 18, 85, 25), Arm(50, 30, 70)),
        pelvis=(25, 0, 0),
        spine=(58, 0, 0),
        chest=(92, 0, 0),
        head=(128, 0, 0),
    )
    dive = tuck._replace(
        hips=(0, 0.66, -0.05),
        legs=(planted(0.12, 0.05, 20, 4), planted(-0.12, -0.34, 45, 4)),
        arms=(Arm(110, 18, 40), Arm(90, 30, 50)),
        spine=(45, 0, 0),
        chest=(65, 0, 0),
        head=(60, 0, 0),
    )
    rise = STAND._replace(
        hips=(0, 0.62, -0.08), arms=(Arm(30, 26, 50), Arm(20, 28, 60)), spine=(28, 0, 0), chest=(38, 0, 0)
    )
    motion = keyed({0: STAND._replace(hips=(0, 0.88, 0)), 0.12: dive, 0.28: tuck, 0.62: tuck, 0.8: rise, 1: STAND})

    skin = body()

    def rolled(time: float) -> Pose:
        share = min(max((time - 0.08) / 0.66, 0), 1)
        whole = (360 * (share - 0.6 * math.sin(math.tau * share) / math.tau), 0, 0)
        middle = Vector((0, 0.47, 0.02))
        pose = motion(time)._replace(whole=whole, shift=(middle - rotation(whole) @ middle)[:])
        solved = solve(pose)
        lowest_m = min(
            solved.carry(bones.split("+")[0], at).y for at, bones in zip(skin.points, skin.bones, strict=True)
        )
        return pose._replace(shift=(pose.shift[0], pose.shift[1] - lowest_m, pose.shift[2]))

    return rolled


def step_back() -> Motion:
    arms = (Arm(30, 24, 70, 15), Arm(20, 26, 70))
    push = STAND._replace(hips=(0, 0.82, -0.08), arms=arms, spine=(14, 0, 0), chest=(20, 0, 0))
    aloft = push._replace(hips=(0, 0.98, -0.06), legs=(Leg((0.14, 0.3, 0.26), 25, 6), Leg((-0.14, 0.26, -0.2), 40, 10)))
    down = push._replace(hips=(0, 0.74, -0.1), legs=(planted(0.15, 0.2, 0, 6), planted(-0.16, -0.36, 30, 16)))
    return above_floor(keyed({0: STAND, 0.1: push, 0.32: aloft, 0.62: down, 1: STAND}))


def stagger() -> Motion:
    reel = FLINCH._replace(
        hips=(0, 0.86, -0.14),
        legs=(planted(0.15, 0.12, -14, 8), planted(-0.17, -0.34, 10, 22)),
        arms=(Arm(36, 44, 60, 20), Arm(30, 58, 40)),
        spine=(-14, 6, 0),
        chest=(-28, 18, 8),
    )
    sag = reel._replace(
        hips=(0, 0.8, -0.14),
        arms=(Arm(18, 22, 50), Arm(6, 28, 40)),
        spine=(14, 0, 0),
        chest=(22, -6, -4),
        head=(24, -6, 0),
    )
    return keyed({0: STAND, 0.16: reel, 0.6: sag, 1: STAND})


def knock_down() -> Motion:
    def back(height_m: float, pitch: float, feet_m: float, ahead_m: float, arm: Arm) -> Pose:
        knee = (0.1, 1, 0.3)
        legs = (
            Leg((0.16, feet_m, ahead_m), -45, 10, 0, knee),
            Leg((-0.16, 0.8 * feet_m, ahead_m - 0.14), -35, 10, 0, knee),
        )
        torso = (pitch, 0, 0)
        return Pose(
            (0, height_m, -0.15),
            legs,
            (arm, arm),
            (0.9 * min(pitch, -20), 0, 0),
            torso,
            torso,
            (0.7 * pitch + 12, 0, 0),
        )

    thrown, lying = back(0.7, -45, 0.42, 0.5, Arm(60, 40, 30)), back(0.17, -76, 0.14, 0.55, Arm(-8, 55, 25))
    landed, sitting = back(0.18, -70, 0.62, 0.45, Arm(10, 65, 25)), back(0.17, -8, 0.1, 0.36, Arm(-38, 22, 10))
    squat = STAND._replace(
        hips=(0, 0.5, -0.18),
        arms=(Arm(50, 18, 30), Arm(30, 24, 50)),
        spine=(38, 0, 0),
        chest=(50, 0, 0),
        head=(20, 0, 0),
    )
    return above_floor(
        keyed({0: FLINCH, 0.12: thrown, 0.26: landed, 0.38: lying, 0.5: lying, 0.66: sitting, 0.82: squat, 1: STAND})
    )


def clips() -> list[Clip]:
    attacks = {"Slash": slash(), "Backslash": backslash(), "Thrust": thrust(), "Chop": chop(), "Spin": spin()}
    attacks |= {"Punch": punch(False), "Hook": punch(True), "Kick": kick()}
    return [
        *(Clip(name, 1.0, motion) for name, motion in attacks.items()),
        Clip("Block", 1.0, block(), loops=True),
        Clip("Roll", 0.8, roll()),
        Clip("Dodge_Back", 0.6, step_back()),
        Clip("Stagger", 0.6, stagger()),
        Clip("Knock_Down", 1.6, knock_down()),
    ]
