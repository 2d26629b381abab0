"""What is swung, each with its grip on the origin, its length along +Y and its edge toward +Z; and the shield."""

from figures.shapes import Point, Shape, ring


def sword() -> tuple[Shape, Point]:
    made = Shape()
    made.lathe(
        ["Teal", "Teal", "Leather"], "y", (0, 0, 0), [(-0.13, 0.012), (-0.11, 0.03), (-0.085, 0.018), (0.07, 0.02)], 6
    )
    made.box("Teal", (0, 0.085, 0), (0.04, 0.035, 0.22))
    rows = [(0.1, 0.02, 0.048), (0.8, 0.016, 0.042), (0.96, 0.003, 0.004)]
    made.loft("Steel", [[(thick, y, 0), (0, y, wide), (-thick, y, 0), (0, y, -wide)] for y, thick, wide in rows])
    return made, (0, 0.96, 0)


def cudgel() -> tuple[Shape, Point]:
    made = Shape()
    profile = [
        (-0.1, 0.026),
        (0.12, 0.022),
        (0.5, 0.048),
        (0.52, 0.062),
        (0.6, 0.066),
        (0.62, 0.056),
        (0.74, 0.06),
        (0.78, 0.03),
    ]
    made.lathe(["Iron", "Leather", "Steel", "Steel", "Steel", "Leather", "Leather"], "y", (0, 0, 0), profile, 7)
    return made, (0, 0.78, 0)


def maul() -> tuple[Shape, Point]:
    made = Shape()
    made.lathe("Leather", "y", (0, 0, 0), [(-0.25, 0.032), (1.5, 0.036)], 6)
    rows = [(-0.3, 0.12), (-0.26, 0.16), (-0.12, 0.14), (0.12, 0.14), (0.26, 0.16), (0.3, 0.12)]
    made.loft(
        ["Steel", "Steel", "Iron", "Steel", "Steel"], [ring("z", (0, 1.32, z), half, curve=0.5) for z, half in rows]
    )
    return made, (0, 1.5, 0)


def shield() -> Shape:
    """It faces +Z."""
    made = Shape()
    profile = [(0.0, 0.33), (0.03, 0.34), (0.04, 0.29), (0.07, 0.1), (0.12, 0.06), (0.135, 0.01)]
    made.lathe(["Iron", "Steel", "Leather", "Steel", "Steel"], "z", (0, 0, 0), profile, 12)
    return made
