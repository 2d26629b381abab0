"""Arithmetic on many 4 by 4 matrices at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from mathutils import Matrix

Array = Any
"""A NumPy array."""

IDENTITY = np.identity(4)
_NO_SIZE = 1e-9
_MOST_SHEAR = 1e-4


def stacked(matrices: Sequence[Matrix]) -> Array:
    # NumPy reads a Matrix itself several times slower.
    return np.array([row[:] for matrix in matrices for row in matrix], dtype=float).reshape(-1, 4, 4)


def of_axes(x: Sequence[float], y: Sequence[float], z: Sequence[float]) -> Array:
    return np.array([(*x, 0), (*y, 0), (*z, 0), (0, 0, 0, 1)], dtype=float).T


def _axes_and_lengths(matrices: Array) -> tuple[Array, Array]:
    lengths = np.linalg.norm(matrices[:, :3, :3], axis=1)
    return matrices[:, :3, :3] / np.maximum(lengths, _NO_SIZE)[:, None, :], lengths


def are_sheared(matrices: Array) -> Array:
    """Which of them no position, rotation and scale can stand for."""
    axes, _ = _axes_and_lengths(matrices)
    return np.abs(np.triu(axes.transpose(0, 2, 1) @ axes, 1)).max(axis=(1, 2)) > _MOST_SHEAR


def taken_apart(matrices: Array, is_series: bool = False) -> tuple[Array, Array, Array]:
    """Positions, rotations as 3 by 3 matrices, and scales. In a series, one with no size turns as its neighbour."""
    axes, lengths = _axes_and_lengths(matrices)
    signs = np.where(np.linalg.det(axes) < -_NO_SIZE, -1.0, 1.0)
    left, _, right = np.linalg.svd(axes * signs[:, None, None])
    # Where an axis has no length, it may have been filled in backward.
    left[:, :, 2] *= np.sign(np.linalg.det(left @ right))[:, None]
    rotations = left @ right
    sized = np.flatnonzero((lengths > _NO_SIZE).sum(axis=1) >= 2)
    if is_series and len(sized):
        rotations = rotations[sized[np.searchsorted(sized, np.arange(len(matrices))).clip(max=len(sized) - 1)]]
    return matrices[:, :3, 3], rotations, lengths * signs[:, None]


def without_shear(matrix: Array) -> Array:
    position, rotation, scale = (part[0] for part in taken_apart(matrix[None]))
    square = IDENTITY.copy()
    square[:3, :3], square[:3, 3] = rotation * scale, position
    return square


def as_product(matrix: Array) -> list[Array]:
    """One or two matrices with no shear, whose product it is."""
    if not are_sheared(matrix[None])[0]:
        return [matrix]
    left, sizes, right = np.linalg.svd(matrix[:3, :3])
    outer, inner, sign = matrix.copy(), IDENTITY.copy(), np.sign(np.linalg.det(right))
    outer[:3, :3], inner[:3, :3] = left * sizes * sign, right * sign
    return [outer, inner]


def quaternions(rotations: Array) -> Array:
    """As x, y, z and w."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = rotations.transpose(1, 2, 0)
    # Each row is a multiple of the quaternion, and the longest is the most exact.
    rows = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    ).transpose(2, 0, 1)
    best = rows[np.arange(len(rows)), rows.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return best / np.linalg.norm(best, axis=1, keepdims=True)


def varies(values: Array, by: float) -> bool:
    return bool(np.abs(values - values[0]).max() > by)
