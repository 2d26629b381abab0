"""Clips for ledges, ladders and water. The game moves the capsule, and bends the limbs to their holds."""

import math

from figures.actions import Motion
from figures.curves import keyed, wave
from figures.posing import Arm, Clip, Leg, Pose, planted
from figures.stances import STAND

# The ledge is 2 m up and 0.32 m ahead.
HANG = Pose(
    hips=(0, 1.02, -0.03),
    legs=(Leg((0.14, 0.42, 0.13), 30, 14), Leg((-0.13, 0.24, 0.08), 42, 10)),
    arms=(Arm(150, 10, 28), Arm(150, 10, 28)),
    pelvis=(-6, 0, 0),
    spine=(2, 0, 0),
    chest=(0, 0, 0),
    head=(-22, 0, 0),
)


def hang(phase: float) -> Pose:
    left, right = HANG.legs
    return HANG._replace(
        hips=(0.012 * wave(phase), 1.02 + 0.004 * wave(2 * phase), -0.03),
        legs=(left, right._replace(ankle=(-0.13 + 0.025 * wave(phase - 0.15), 0.24, 0.08))),
        head=(-22, 7 * wave(phase - 0.3), 0),
    )


def mantle() -> Motion:
    """The ledge comes down evenly from 2 m over the feet to none at 0.75, and is then left behind."""
    pull = Pose(
        hips=(0, 0.98, -0.05),
        legs=(Leg((0.15, 0.52, 0.12), 25, 20), Leg((-0.12, 0.17, 0.02), 50, 8)),
        arms=(Arm(38, 30, 122), Arm(38, 30, 122)),
        spine=(4, 0, 0),
        chest=(10, 0, 0),
        head=(-8, 0, 0),
    )
    press = Pose(
        hips=(0, 0.96, 0),
        legs=(Leg((0.24, 0.5, 0.04), 35, 40), Leg((-0.12, 0.14, -0.02), 55, 8)),
        arms=(Arm(8, 26, 62), Arm(8, 26, 62)),
        pelvis=(12, 0, 0),
        spine=(26, 0, 0),
        chest=(40, 0, 0),
        head=(14, 0, 0),
    )
    knee_up = Pose(
        hips=(-0.03, 0.8, 0.04),
        legs=(Leg((0.27, 0.6, 0.27), 5, 30, 0, (0, 1, 1)), Leg((-0.12, 0.08, -0.08), 60, 8)),
        arms=(Arm(52, 6, 14), Arm(52, 14, 14)),
        pelvis=(26, 0, 10),
        spine=(48, 0, 4),
        chest=(60, 0, 0),
        head=(20, 0, 0),
    )
    crouch = Pose(
        hips=(0, 0.62, -0.08),
        legs=(planted(0.18, 0.2, 0, 16), Leg((-0.13, 0.26, -0.2), 55, 8)),
        arms=(Arm(22, 20, 40), Arm(46, 16, 46)),
        pelvis=(14, 0, 3),
        spine=(34, 0, 0),
        chest=(42, 4, 0),
        head=(12, 0, 0),
    )
    rise = STAND._replace(hips=(0, 0.89, -0.02), spine=(10, 0, 0), chest=(14, 0, 0), head=(4, 0, 0))
    return keyed({0: HANG, 0.2: pull, 0.4: press, 0.57: knee_up, 0.75: crouch, 1: rise})


def ladder(phase: float) -> Pose:
    """The left hand and the right foot are high at the start."""
    high = wave(phase)
    return Pose(
        hips=(0.025 * high, 0.87, -0.07),
        legs=(Leg((0.11, 0.4 - 0.15 * high, 0.2), 0, 14), Leg((-0.11, 0.4 + 0.15 * high, 0.2), 0, 14)),
        arms=(Arm(62 + 30 * high, 14, 72 - 16 * high), Arm(62 - 30 * high, 14, 72 + 16 * high)),
        pelvis=(4, 0, -4 * high),
        spine=(7, 0, 0),
        chest=(6, -5 * high, 5 * high),
        head=(-14, 0, 0),
    )


def swim(phase: float) -> Pose:
    """A crawl with the head up. It is posed standing, and then laid forward."""

    def arm(turns: float) -> Arm:
        turns %= 1
        recovery = max(-math.sin(turns * math.tau), 0)
        pull = max(math.sin(turns * math.tau), 0)
        # It pulls under the chest, and comes forward again out to the side.
        share = (1 + wave(turns)) / 2
        if turns < 0.5:
            return Arm(170 * share, 10, 12 + 45 * pull)
        return Arm(170 * share, 10 + 68 * recovery, 12 + 75 * recovery)

    def leg(x: float, turns: float) -> Leg:
        return Leg((x, 0.135 + 0.025 * wave(turns - 0.25), 0.14 * wave(turns)), 68)

    roll = 20 * wave(phase - 0.25)
    return Pose(
        hips=(0, 0.95, 0),
        legs=(leg(0.1, 2 * phase), leg(-0.1, 2 * phase + 0.5)),
        arms=(arm(phase), arm(phase + 0.5)),
        pelvis=(0, -0.4 * roll, 0),
        spine=(-3, -0.7 * roll, 0),
        chest=(-9, -roll, 0),
        head=(-52, -0.2 * roll, 0),
        whole=(76, 0, 0),
        shift=(0, 0.7, -0.95),
    )


def tread_water(phase: float) -> Pose:
    def leg(x: float, turns: float) -> Leg:
        return Leg((x, 0.3 + 0.12 * wave(turns), 0.12 * wave(turns + 0.25) - 0.05), 45, 15)

    sculling = Arm(32 + 20 * wave(phase), 52, 42 + 18 * wave(phase - 0.2), 25)
    return Pose(
        hips=(0, 0.95, -0.08),
        legs=(leg(0.17, phase), leg(-0.17, phase + 0.5)),
        arms=(sculling, sculling),
        spine=(10, 0, 0),
        chest=(10 + 2 * wave(2 * phase), 0, 0),
        head=(-8, 0, 0),
    )


def clips() -> list[Clip]:
    return [
        Clip("Mantle", 0.8, mantle()),
        Clip("Hang", 3.2, hang, loops=True, rate_hz=10),
        Clip("Ladder", 0.6, ladder, loops=True),
        Clip("Swim", 1.2, swim, loops=True),
        Clip("TreadWater", 1.6, tread_water, loops=True, rate_hz=15),
    ]
