"""Describes a pose in a few numbers, and solves it for every bone with two-bone IK."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mathutils import Euler, Matrix, Quaternion, Vector

from figures.shapes import Point
from figures.skeleton import BONES, HEEL_M, SIDES

# Degrees: pitch forward, yaw to the left, and roll to the right.
Angles = tuple[float, float, float]

# Where the left hand holds every weapon, from its grip.
FORE_GRIP = (0.008, 0.0, 0.215)


class Leg(NamedTuple):
    ankle: Point
    pitch_degrees: float = 0  # toes down
    out_degrees: float = 0
    toe_degrees: float = 0  # bent up
    knee: Point = (0, 0.3, 1)  # the way it points, before the leg turns out


class Arm(NamedTuple):
    """Degrees from hanging straight, against the chest."""

    forward: float = 0
    out: float = 8
    elbow: float = 12
    twist_in: float = 0
    wrist_up: float = 0


class Hold(NamedTuple):
    """Both hands on the weapon."""

    grip: Point
    angles: Angles
    left_elbow: Point = (0.5, -1, 0)  # the way it points
    right_elbow: Point = (-0.8, -1, -0.3)


class Wield(NamedTuple):
    """The right hand alone on the weapon."""

    grip: Point
    angles: Angles
    left: Arm
    right_elbow: Point = (-0.8, -1, -0.3)


class Pose(NamedTuple):
    hips: Point
    legs: tuple[Leg, Leg]  # left, right
    arms: tuple[Arm, Arm] | Hold | Wield
    pelvis: Angles = (0, 0, 0)
    # These three are against the world, so that a steady head is simply a constant.
    spine: Angles = (0, 0, 0)
    chest: Angles = (0, 0, 0)
    head: Angles = (0, 0, 0)
    # The whole figure is then turned about the origin, and moved.
    whole: Angles = (0, 0, 0)
    shift: Point = (0, 0, 0)


class Clip(NamedTuple):
    name: str
    length_s: float
    pose: Callable[[float], Pose]  # from 0 to 1
    loops: bool = False
    rate_hz: float = 30


def rotation(angles: Angles) -> Quaternion:
    return Euler([math.radians(angle) for angle in angles], "ZXY").to_quaternion()


def planted(x: float, z: float, pitch_degrees: float = 0, out_degrees: float = 0) -> Leg:
    """A foot whose ankle would be over (x, z) if it were flat, rolled onto its heel or its toes."""
    ankle = Vector(BONES["foot.L"].head)
    pivot = Vector(BONES["toe.L"].head) if pitch_degrees > 0 else Vector((ankle.x, 0, -HEEL_M))
    rolled = pivot + rotation((pitch_degrees, 0, 0)) @ (ankle - pivot) - Vector((ankle.x, 0, 0))
    at = Vector((x, 0, z)) + rotation((0, math.copysign(1, x) * out_degrees, 0)) @ rolled
    return Leg(at[:], pitch_degrees, out_degrees, max(pitch_degrees, 0))


class Solved:
    """Each bone's place, and its turn from rest, in the figure's space."""

    def __init__(self, hips: Point, pelvis: Angles) -> None:
        self.at = {"root": Vector(), "hips": Vector(hips)}
        self.turn = {"root": Quaternion(), "hips": rotation(pelvis)}

    def carry(self, bone: str, point: Point) -> Vector:
        """Where a point of the resting figure goes with `bone`."""
        return self.at[bone] + self.turn[bone] @ (Vector(point) - Vector(BONES[bone].head))

    def set(self, bone: str, turn: Quaternion) -> None:
        self.at[bone] = self.carry(BONES[bone].parent, BONES[bone].head)
        self.turn[bone] = turn

    def reach(self, upper: str, lower: str, target: Vector, pole: Vector, fold: int) -> None:
        """Bends a limb toward `pole` so that it ends at `target`. `fold` is 1 for a knee and -1 for an elbow."""
        start = self.carry(BONES[upper].parent, BONES[upper].head)
        upper_m, lower_m = (math.dist(BONES[bone].head, BONES[bone].tail) for bone in (upper, lower))
        along = (target - start).normalized()
        span_m = min((target - start).length, upper_m + lower_m - 1e-4)
        hinge = pole.cross(along).normalized()
        along_m = (upper_m**2 - lower_m**2 + span_m**2) / (2 * span_m)
        joint = along * along_m + along.cross(hinge) * math.sqrt(max(upper_m**2 - along_m**2, 0))
        for bone, down in ((upper, joint), (lower, along * span_m - joint)):
            x, y = hinge * fold, -down.normalized()
            self.set(bone, Matrix((x, y, x.cross(y))).transposed().to_quaternion())


def _swing(solved: Solved, side: str, sign: int, arm: Arm) -> None:
    chest = solved.turn["chest"]
    shrug = max(arm.out - 30, 0) * 0.15
    solved.set(f"shoulder.{side}", chest @ rotation((0, -sign * arm.forward * 0.1, sign * shrug)))
    upper = chest @ rotation((-arm.forward, 0, sign * arm.out)) @ rotation((0, -sign * arm.twist_in, 0))
    solved.set(f"upper_arm.{side}", upper)
    solved.set(f"forearm.{side}", upper @ rotation((-arm.elbow, 0, 0)))
    solved.set(f"hand.{side}", upper @ rotation((-arm.elbow - arm.wrist_up, 0, 0)))


def _hold(solved: Solved, side: str, hold: Hold) -> None:
    weapon, left = rotation(hold.angles), side == "L"
    fist = Vector(hold.grip) + weapon @ Vector(FORE_GRIP if left else (0, 0, 0))
    hand = weapon @ rotation((-110, -35, 0) if left else (-90, 0, 0))
    wrist = fist + hand @ (Vector(BONES["hand.R"].head) - Vector(BONES["weapon"].head))
    solved.set(f"shoulder.{side}", solved.turn["chest"] @ rotation((0, -16 if left else 6, 0)))
    pole = Vector(hold.left_elbow if left else hold.right_elbow)
    solved.reach(f"upper_arm.{side}", f"forearm.{side}", wrist, pole, -1)
    solved.set(f"hand.{side}", hand)


def solve(pose: Pose) -> Solved:
    solved = Solved(pose.hips, pose.pelvis)
    solved.set("spine", rotation(pose.spine))
    solved.set("chest", rotation(pose.chest))
    solved.set("neck", rotation(pose.chest).slerp(rotation(pose.head), 0.45))
    solved.set("head", rotation(pose.head))
    for index, (side, sign) in enumerate(SIDES):
        leg = pose.legs[index]
        yaw = sign * leg.out_degrees
        solved.reach(f"thigh.{side}", f"shin.{side}", Vector(leg.ankle), rotation((0, yaw, 0)) @ Vector(leg.knee), 1)
        solved.set(f"foot.{side}", rotation((leg.pitch_degrees, yaw, 0)))
        solved.set(f"toe.{side}", rotation((leg.pitch_degrees - leg.toe_degrees, yaw, 0)))
        if isinstance(pose.arms, Hold):
            _hold(solved, side, pose.arms)
        elif not isinstance(pose.arms, Wield):
            _swing(solved, side, sign, pose.arms[index])
        elif side == "L":
            _swing(solved, side, sign, pose.arms.left)
        else:
            _hold(solved, side, Hold(pose.arms.grip, pose.arms.angles, right_elbow=pose.arms.right_elbow))
    whole = rotation(pose.whole)
    for bone in solved.at.keys() - {"root"}:
        solved.at[bone], solved.turn[bone] = whole @ solved.at[bone] + Vector(pose.shift), whole @ solved.turn[bone]
    return solved
