"""Clips that play once, from a few key poses each."""

import math
from collections.abc import Callable

from mathutils import Vector

from figures.body import body
from figures.curves import keyed
from figures.posing import Arm, Clip, Leg, Pose, planted, solve
from figures.stances import STAND

Motion = Callable[[float], Pose]


def trailing(motion: Motion, lag: float) -> Motion:
    """The chest, the head and the arms each follow a little later, and have caught up by the end."""

    def trailed(time: float) -> Pose:
        chest, head, arms = (motion(time - share * lag * math.sin(math.pi * time)) for share in (0.4, 0.8, 1))
        return motion(time)._replace(chest=chest.chest, head=head.head, arms=arms.arms)

    return trailed


def jump() -> Motion:
    push = Pose(
        hips=(0, 0.86, 0),
        legs=(planted(0.11, 0.06, 8, 4), planted(-0.11, -0.08, 20, 4)),
        arms=(Arm(-28, 14, 35), Arm(-18, 15, 45)),
        spine=(14, 0, 0),
        chest=(18, 0, 0),
    )
    stretch = Pose(
        hips=(0, 0.99, 0),
        legs=(Leg((0.11, 0.33, 0.07), 35, 4), Leg((-0.1, 0.19, -0.17), 62, 4, 15)),
        arms=(Arm(0, 28, 55), Arm(24, 20, 65)),
        spine=(3, 0, 0),
        chest=(0, 4, 0),
        head=(-8, 0, 0),
    )
    tuck = Pose(
        hips=(0, 0.98, 0),
        legs=(Leg((0.13, 0.55, 0.19), 24, 6), Leg((-0.12, 0.43, -0.22), 72, 6)),
        arms=(Arm(-18, 46, 62), Arm(32, 32, 68)),
        spine=(9, 3, 0),
        chest=(12, 8, 0),
    )
    return above_floor(trailing(keyed({0: push, 0.35: stretch, 1: tuck}), 0.1))


def land() -> Motion:
    touch = STAND._replace(hips=(0, 0.92, 0), arms=(Arm(8, 48, 38, -10), Arm(6, 40, 44)), head=(12, 0, 0))
    absorb = STAND._replace(
        hips=(0, 0.66, -0.1),
        arms=(Arm(32, 28, 48, 10), Arm(26, 26, 68, 5)),
        spine=(24, 0, 0),
        chest=(34, -3, 0),
        head=(20, 0, 0),
    )
    rise = STAND._replace(hips=(0, 0.935, -0.01), arms=(Arm(-14, 13, 16, 15), Arm(-14, 14, 30, 4)), chest=(-5, -4, 0))
    return trailing(keyed({0: touch, 0.22: absorb, 0.72: rise, 1: STAND}), 0.11)


def vault() -> Motion:
    reach = Pose(
        hips=(0, 0.86, 0),
        legs=(Leg((0.1, 0.3, 0.14), 20), planted(-0.1, -0.22, 35)),
        arms=(Arm(62, 6, 20), Arm(-12, 24, 60)),
        spine=(18, -4, 0),
        chest=(26, -10, -5),
        head=(14, 0, 0),
    )
    plant = Pose(
        hips=(-0.05, 0.48, -0.05),
        legs=(Leg((-0.26, 0.26, 0.02), 40, 10), Leg((-0.48, 0.34, -0.02), 45, -5)),
        arms=(Arm(42, 32, 8, 0, 20), Arm(10, 52, 55)),
        pelvis=(0, 0, -28),
        spine=(24, -4, -32),
        chest=(32, -8, -36),
        head=(14, 0, -12),
    )
    over = Pose(
        hips=(-0.08, 0.39, 0.02),
        legs=(Leg((-0.46, 0.22, 0.42), 0, 20, 0, (-0.3, 1, 0.5)), Leg((-0.66, 0.36, 0.32), 5, 30, 0, (0, 1, 0.5))),
        arms=(Arm(0, 44, 6, 0, 20), Arm(24, 62, 45)),
        pelvis=(-18, -12, -36),
        spine=(2, -6, -38),
        chest=(12, 0, -36),
        head=(10, 0, -12),
    )
    drop = Pose(
        hips=(-0.03, 0.66, 0),
        legs=(Leg((0.0, 0.16, 0.36), 5, 4), Leg((-0.26, 0.27, 0.28), 15, 10)),
        arms=(Arm(-34, 32, 20), Arm(18, 46, 48)),
        pelvis=(-10, -5, -12),
        spine=(0, 0, -12),
        chest=(6, 5, -10),
        head=(14, 0, -3),
    )
    down = STAND._replace(
        hips=(0, 0.88, 0),
        legs=(planted(0.12, 0.16, 0, 6), planted(-0.13, -0.08, 15, 8)),
        arms=(Arm(-8, 24, 40), Arm(12, 22, 52)),
        spine=(10, 0, 0),
        chest=(14, 0, 0),
        head=(6, 0, 0),
    )
    return above_floor(keyed({0: reach, 0.27: plant, 0.52: over, 0.78: drop, 1: down}))


FLINCH = STAND._replace(
    hips=(0, 0.925, -0.045),
    arms=(Arm(16, 22, 92, 35), Arm(-4, 30, 52)),
    spine=(-7, 4, 0),
    chest=(-17, 16, 6),
    head=(-16, 22, 10),
)


def death() -> Motion:
    """Falls forward, since the pack would prop up a figure on its back."""
    buckle = Pose(
        hips=(0, 0.76, -0.06),
        legs=(planted(0.15, 0.02, 14, 10), planted(-0.15, -0.14, 28, 14)),
        arms=(Arm(24, 8, 96, 55), Arm(8, 20, 40, 0, 10)),
        spine=(12, 4, 0),
        chest=(22, 8, 4),
        head=(26, 6, 4),
    )
    kneel = Pose(
        hips=(0, 0.5, -0.06),
        legs=(Leg((0.15, 0.18, -0.3), 78, 4, 55, (0, -0.4, 1)), Leg((-0.15, 0.18, -0.34), 80, 4, 55, (0, -0.4, 1))),
        arms=(Arm(24, 14, 70, 35), Arm(24, 26, 66, -10)),
        pelvis=(10, 0, 0),
        spine=(18, 0, 0),
        chest=(28, 0, 6),
        head=(40, 0, 8),
    )
    topple = Pose(
        hips=(0, 0.4, 0.06),
        legs=(Leg((0.17, 0.18, -0.5), 100, 0, 30, (0, -1, 0.4)), Leg((-0.15, 0.18, -0.54), 100, 0, 30, (0, -1, 0.4))),
        arms=(Arm(30, 70, 70, -45), Arm(24, 44, 66, -62)),
        pelvis=(48, 0, 0),
        spine=(58, 0, 0),
        chest=(62, 0, 4),
        head=(46, 16, 22),
    )
    lie = Pose(
        hips=(0, 0.135, 0.1),
        legs=(
            Leg((0.24, 0.1, -0.61), 158, -10, 0, (1, -0.25, 0)),
            Leg((-0.17, 0.1, -0.755), 160, -8, 0, (-1, -0.3, 0)),
        ),
        arms=(Arm(-17, 118, 52, -95), Arm(14, 36, 44, -92)),
        pelvis=(88, 0, 0),
        spine=(89, 0, 0),
        chest=(92, 0, 0),
        head=(25, 78, 82),
    )
    bounce = lie._replace(hips=(0, 0.17, 0.105), chest=(86, 0, 0), head=(25, 72, 70))
    return above_floor(
        keyed({0: STAND, 0.1: FLINCH, 0.3: buckle, 0.48: kneel, 0.64: topple, 0.78: lie, 0.86: bounce, 1: lie})
    )


def above_floor(motion: Motion) -> Motion:
    """Lifts the feet and the hips by as much as the skin would sink."""
    skin = body()

    def lifted(time: float) -> Pose:
        pose = motion(time)
        for _ in range(6):
            solved = solve(pose)
            sunk_m = {"L": 0.0, "R": 0.0, "hips": 0.0}
            for point, bones in zip(skin.points, skin.bones, strict=True):
                names = bones.split("+")
                part = bones[-1] if "foot" in bones or "toe" in bones else "hips"
                sunk_m[part] = max(sunk_m[part], -sum(solved.carry(name, point).y for name in names) / len(names))
            left, right = (
                leg._replace(ankle=(Vector(leg.ankle) + Vector((0, sunk_m[side], 0)))[:])
                for leg, side in zip(pose.legs, "LR", strict=True)
            )
            pose = pose._replace(hips=(Vector(pose.hips) + Vector((0, sunk_m["hips"], 0)))[:], legs=(left, right))
        return pose

    return lifted


def greet() -> Motion:
    def raised(elbow_degrees: float) -> Pose:
        return STAND._replace(
            hips=(-0.02, 0.945, 0),
            arms=(Arm(12, 98 + (70 - elbow_degrees) * 0.2, elbow_degrees, -80), Arm(-7, 16, 38, 4)),
            spine=(0, 0, 2),
            chest=(-3, -4, 6),
            head=(-4, 4, -4),
        )

    waves = {0.22 + 0.115 * beat: raised(38 if beat % 2 else 88) for beat in range(6)}
    return trailing(keyed({0: STAND, **waves, 1: STAND}), 0.03)


def clips() -> list[Clip]:
    return [
        Clip("Jump", 0.35, jump()),
        Clip("Land", 0.5, land(), rate_hz=60),
        Clip("Vault", 0.6, vault()),
        Clip("Hit", 0.3, trailing(keyed({0: STAND, 0.22: FLINCH, 1: STAND}), 0.08)),
        Clip("Death", 1.3, death(), rate_hz=50),
        Clip("Wave", 1.5, greet()),
    ]
