"""The door, switch, lift, barrel and chest. Each mesh is also its collision, so details stay shallow."""

import math

from figures.piece_shapes import chamfered, slab
from figures.shapes import Ring, Shape, ring

CHEST_HINGE = (0.0, 0.5, -0.35)


def door() -> Shape:
    made = Shape()
    made.box("Iron", (0, 1.5, 0), (2.4, 3.0, 0.19))
    made.box("Suit", (0, 1.55, 0), (2.36, 0.36, 0.22))
    lamp = [(-0.13, 0.26), (-0.125, 0.35), (0.125, 0.35), (0.13, 0.26)]
    made.lathe(["Cream", "Iron", "Cream"], "z", (0, 1.55, 0), lamp)
    made.paints[-2:] = ["Suit", "Suit"]  # the lamp's two caps
    face = Shape()
    for low, high in ((0.56, 1.28), (1.82, 2.88)):
        edges = [(0, 0.09), (0.03, 0.115)]
        outlines = [(chamfered(1.1 - inset, low + inset, high - inset, 0.16), z) for inset, z in edges]
        face.loft("Steel", [[(x, y, z) for x, y in outline] for outline, z in outlines])
    for stripe in range(5):
        x = -1.1 + 0.44 * stripe
        slab(face, "Hazard", [(x, 0.12), (x + 0.22, 0.12), (x + 0.44, 0.44), (x + 0.22, 0.44)], 0.09, 0.105)
    made.add_around(face, "y", 2)
    return made


def switch() -> Shape:
    made = Shape()
    # Y, half width and paint.
    rows = [
        (0, 0.24, "Iron"),
        (0.07, 0.24, "Iron"),
        (0.16, 0.13, "Steel"),
        (0.66, 0.11, "Iron"),
        (0.78, 0.25, "Cream"),
        (0.82, 0.25, "Suit"),
        (0.91, 0.25, "Cream"),
        (0.95, 0.25, "Iron"),
        (0.99, 0.22, "Iron"),
    ]
    made.loft([row[2] for row in rows], [ring("y", (0, y, 0), wide, curve=0.4) for y, wide, _ in rows])
    made.lathe("Suit", "y", (0, 0, 0), [(0.98, 0.17), (1.07, 0.18), (1.125, 0.14), (1.15, 0.07)], 10)
    made.box("Iron", (0, 0.46, 0.11), (0.12, 0.3, 0.04))
    made.box("Eye", (0, 0.55, 0.12), (0.07, 0.05, 0.035))
    return made


def lift() -> Shape:
    """One skin with no raised paint, so that nothing catches a foot."""
    blocks = 9  # along a side: odd, so that the corners match
    steps = [2 * block / blocks - 1 for block in range(blocks)]
    edge = [(t, -1.0) for t in steps] + [(1.0, t) for t in steps]
    edge += [(-x, -z) for x, z in edge]

    def square(y: float, half_m: float) -> Ring:
        return [(x * half_m, y, z * half_m) for x, z in edge]

    def circle(y: float, radius_m: float) -> Ring:
        return [(x * radius_m / math.hypot(x, z), y, z * radius_m / math.hypot(x, z)) for x, z in edge]

    def paint(band: int, side: int) -> str:
        if band in (1, 2):
            return "Iron" if side % blocks % 2 else "Hazard"
        return {0: "Iron", 4: "Suit"}.get(band, "Steel")

    made = Shape()
    # Both ends are round, since a cap with points in line would get triangles of no area.
    underside = [circle(0, 1), square(0, 1.5)]
    made.loft(paint, [*underside, square(0.2, 1.5), square(0.2, 1.26), circle(0.2, 0.75), circle(0.2, 0.58)])
    made.paints[-1] = "Steel"  # the cap inside the ring
    return made


def barrel() -> Shape:
    rows = [
        (0, 0.37, "Iron"),
        (0.07, 0.385, "Red"),
        (0.38, 0.4, "Iron"),
        (0.43, 0.4, "Hazard"),
        (0.67, 0.4, "Iron"),
        (0.72, 0.4, "Red"),
        (1.03, 0.385, "Iron"),
        (1.1, 0.37, "Iron"),
        (1.1, 0.33, "Red"),
        (1.08, 0.32, "Red"),
    ]

    def paint(band: int, side: int) -> str:
        return "Iron" if rows[band][2] == "Hazard" and side % 2 else rows[band][2]

    made = Shape()
    rings = [ring("y", (0, y, 0), radius, sides=16) for y, radius, _ in rows]
    # A twist of one side slants the stripes.
    made.loft(paint, rings[:4] + [points[1:] + points[:1] for points in rings[4:]])
    made.lathe("Steel", "y", (0.17, 0, 0.08), [(1.07, 0.055), (1.1, 0.055)], 6)
    return made


def chest() -> Shape:
    made = Shape()
    # Y, how far in from the outside, and paint. It goes up the outside and down the inside.
    rows = [(0, -0.02, "Iron"), (0.08, -0.02, "Iron"), (0.08, 0, "Leather"), (0.43, 0, "Iron"), (0.43, -0.02, "Iron")]
    rows += [(0.5, -0.02, "Iron"), (0.5, 0.06, "Suit"), (0.15, 0.06, "Suit")]
    rings = [ring("y", (0, y, 0), 0.53 - inset, 0.33 - inset, 4) for y, inset, _ in rows]
    made.loft([row[2] for row in rows], rings)
    for x in (-0.32, 0.32):
        for z in (-0.335, 0.335):
            made.box("Iron", (x, 0.25, z), (0.09, 0.38, 0.02))
    made.box("Gold", (0, 0.38, 0.35), (0.14, 0.16, 0.03))
    return made


def chest_lid() -> Shape:
    """About its hinge."""

    def arch(grow_m: float) -> list[tuple[float, float]]:
        angles = [math.pi * step / 6 for step in range(7)]
        return [(0.35 + (0.34 + grow_m) * math.cos(angle), (0.24 + grow_m) * math.sin(angle)) for angle in angles]

    made = Shape()
    made.plate("Leather", [(z, max(y, 0.005)) for z, y in arch(0)], 1.06)
    for x, width_m in ((-0.52, 0.06), (-0.32, 0.09), (0.32, 0.09), (0.52, 0.06)):
        made.plate("Iron", arch(0.015), width_m, x)
    made.box("Gold", (0, 0.02, 0.71), (0.08, 0.14, 0.03))
    return made
