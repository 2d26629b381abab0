"""Rotations as FBX has them: three angles, about X, then Y, then Z."""

import math

import numpy as np
from mathutils import Euler, Quaternion

from . import matrices
from .matrices import Array

_LOCKED = 1e-7
_MOST_STRAY_RADIANS = math.radians(0.2)
_MOST_HALVINGS = 5


def of(rotations: Array, locked_z: float = 0) -> Array:
    """Where Y is a right angle, X and Z turn about one axis, and Z is taken to be `locked_z`."""
    level = np.hypot(rotations[:, 0, 0], rotations[:, 1, 0])
    z = np.where(level > _LOCKED, np.arctan2(rotations[:, 1, 0], rotations[:, 0, 0]), locked_z)
    # X is found from what Z leaves, so that the two agree however uncertain Z is.
    row = np.cos(z)[:, None] * rotations[:, 1] - np.sin(z)[:, None] * rotations[:, 0]
    return np.stack([np.arctan2(-row[:, 2], row[:, 1]), np.arctan2(-rotations[:, 2, 0], level), z], axis=1)


def _following(last: Euler, turn: Quaternion) -> Euler:
    x, y, z = of(np.array([[row[:] for row in turn.to_matrix()]]), last.z)[0]
    both = [(x, y, z), (x + math.pi, math.pi - y, z + math.pi)]
    steps = [[math.remainder(new - old, math.tau) for new, old in zip(each, last, strict=True)] for each in both]
    return Euler([old + step for old, step in zip(last, min(steps, key=lambda it: math.hypot(*it)), strict=True)])


def keys(times_s: Array, rotations: Array) -> tuple[Array, Array]:
    """Times and angles, with more keys wherever a straight line between angles would stray from the turn."""
    times, angles = [times_s[0]], [Euler(of(rotations[:1])[0])]

    def go_to(time_s: float, turn: Quaternion, halvings: int) -> None:
        last, new = angles[-1], _following(angles[-1], turn)
        wanted = last.to_quaternion().slerp(turn, 0.5).normalized()
        found = Euler([(old + angle) / 2 for old, angle in zip(last, new, strict=True)]).to_quaternion()
        if halvings and 2 * min((found - wanted).magnitude, (found + wanted).magnitude) > _MOST_STRAY_RADIANS:
            go_to((times[-1] + time_s) / 2, wanted, halvings - 1)
            go_to(time_s, turn, halvings - 1)
        else:
            times.append(time_s)
            angles.append(new)

    if matrices.varies(rotations, 1e-7):
        for time_s, (x, y, z, w) in zip(times_s[1:], matrices.quaternions(rotations[1:]), strict=True):
            go_to(time_s, Quaternion((w, x, y, z)), _MOST_HALVINGS)
    return np.array(times), np.array([each[:] for each in angles])
