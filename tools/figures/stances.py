"""Poses that the hero holds: standing, crouching, in cover, aiming and seated."""

from mathutils import Vector

from figures.curves import wave
from figures.posing import Arm, Clip, Hold, Leg, Pose, Wield, planted, rotation, solve

STAND = Pose(
    hips=(0, 0.954, 0),
    legs=(planted(0.15, 0.05, 0, 10), planted(-0.15, -0.04, 0, 16)),
    arms=(Arm(-5, 11, 20, 15), Arm(-7, 12, 38, 4)),
    spine=(1, -2, 0),
    chest=(-2, -4, 0),
)
CROUCH = Pose(
    hips=(0, 0.415, -0.17),
    legs=(planted(0.17, 0.13, 0, 12), planted(-0.15, -0.17, 42, 14)),
    arms=Hold((-0.11, 0.57, 0.38), (8, 16, 0), (1, -0.5, 0), (-1, -0.2, -0.5)),
    spine=(41, -3, 0),
    chest=(55, -8, 0),
    head=(8, 0, 0),
)
COVER_LOW = Pose(
    hips=(0, 0.34, -0.17),
    legs=(planted(0.13, -0.16, 44, 4), planted(-0.13, -0.16, 44, 4)),
    arms=Hold((-0.02, 0.55, 0.41), (-43, 0, 0), (0.2, -1, 0), (-0.15, -1, -0.3)),
    spine=(35, 0, 0),
    chest=(49, 0, 0),
    head=(6, 0, 0),
)
COVER_HIGH = Pose(
    hips=(0, 0.885, -0.05),
    legs=(planted(0.14, 0, 0, 8), planted(-0.14, 0, 0, 8)),
    arms=Hold((-0.02, 1.15, 0.32), (-64, 0, 0), (0.2, -1, 0), (-0.15, -1, -0.3)),
    spine=(8, 0, 0),
    chest=(12, 0, 0),
    head=(3, 0, 0),
)
SIT = Pose(
    hips=(0, 0.45, 0),
    legs=(planted(0.15, 0.58, -20, 8), planted(-0.15, 0.58, -20, 8)),
    arms=(Arm(2, 12, 52, 0, 10), Arm(20, 4, 64, 32)),
    pelvis=(-10, 0, 0),
    spine=(-5, 0, 0),
    chest=(0, 0, 0),
)


def breathing(name: str, length_s: float, pose: Pose, glance_degrees: float, sink_m: float = 0.004) -> Clip:
    def at(phase: float) -> Pose:
        breath, late = wave(phase), wave(phase - 0.12)
        drop = Vector((0, -sink_m * (breath + 1), 0))
        arms = pose.arms
        if isinstance(arms, Hold):
            arms = arms._replace(grip=(Vector(arms.grip) + drop - Vector((0, 0.004 * late, 0)))[:])
        elif not isinstance(arms, Wield):
            left, right = (arm._replace(out=arm.out - late, forward=arm.forward + 1.5 * late) for arm in arms)
            arms = (left, right)
        return pose._replace(
            hips=(Vector(pose.hips) + drop)[:],
            arms=arms,
            chest=(pose.chest[0] + 1.4 * breath, *pose.chest[1:]),
            head=(pose.head[0] + late, glance_degrees * wave(phase - 0.25), 0),
        )

    return Clip(name, length_s, at, loops=True)


def idle() -> Clip:
    """Two breaths, as its weight goes from one leg to the other and back."""
    breath = breathing("Idle", 2.6, STAND, 0)

    def at(phase: float) -> Pose:
        pose, weight, late = breath.pose(2 * phase % 1), wave(phase - 0.25), wave(phase - 0.31)
        return pose._replace(
            hips=(0.022 * weight, pose.hips[1] - 0.004 * weight * weight, 0),
            pelvis=(0, 0, -2 * weight),
            chest=(pose.chest[0], pose.chest[1] + 2 * late, 1.5 * late),
            head=(pose.head[0], 4 * wave(phase - 0.38), 0),
        )

    return Clip("Idle", 2 * breath.length_s, at, loops=True)


def aim(name: str, up_degrees: float) -> Clip:
    pose = STAND._replace(
        hips=(0, 0.935, 0),
        legs=(planted(0.15, 0.15, 0, 0), planted(-0.16, -0.14, 0, 28)),
        spine=(4 - 0.18 * up_degrees, -14, 0),
        chest=(5 - 0.42 * up_degrees, -32, 0.25 * up_degrees),
        head=(7 - 0.75 * up_degrees, -4, 3),
    )
    # The stock stays in the shoulder, and the weapon pitches about it.
    stock = solve(pose).carry("chest", (-0.13, 1.45, 0.135))
    pitch = rotation((-up_degrees, 0, 0))
    grip = stock + pitch @ Vector((0, -0.04, 0.215))
    elbows = [(pitch @ Vector(way))[:] for way in ((0.45, -1, 0), (-0.8, -1, -0.2))]
    held = pose._replace(arms=Hold(grip[:], (-up_degrees, 0, 0), *elbows))
    return Clip(name, 0.2, lambda _: held, loops=True)


def fall(phase: float) -> Pose:
    kick, flap = wave(phase), wave(phase - 0.25)
    return Pose(
        hips=(0, 0.96, 0),
        legs=(
            Leg((0.16, 0.3 + 0.05 * flap, 0.1 + 0.08 * kick), 22, 10),
            Leg((-0.16, 0.29 - 0.05 * flap, -0.16 - 0.08 * kick), 48, 10),
        ),
        arms=(Arm(8 + 10 * flap, 66 + 7 * kick, 42, -25), Arm(6 - 8 * flap, 52 - 6 * kick, 46, -12)),
        spine=(5, 2 * kick, 0),
        chest=(6, 4 * kick, 2 * flap),
        head=(16, 0, 0),
    )


def clips() -> list[Clip]:
    return [
        idle(),
        breathing("Crouch_Idle", 1.8, CROUCH, 4),
        breathing("Cover_Low", 1.5, COVER_LOW, 4),
        breathing("Cover_High", 1.5, COVER_HIGH, 4),
        breathing("Sit", 2.0, SIT, 3, sink_m=0),
        aim("Aim", 0),
        aim("Aim_Up", 60),
        aim("Aim_Down", -60),
        Clip("Fall", 0.8, fall, loops=True),
    ]
