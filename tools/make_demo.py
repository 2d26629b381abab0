"""Makes the meshes of games/demo. Run it with a Python that has Blender's module: `pip install bpy`."""

import math
import random
from pathlib import Path

from modelling import ball, box, cone, export, join, lamp, locator, new_scene, ramp

GAME = Path(__file__).resolve().parents[1] / "games" / "demo"
TERRACE_M = 2.4


def tree() -> None:
    cone("Trunk", "Wood", (0, 0, 0), (0.28, 0.18), 2.6, 6)
    crowns = [((0, 0, 3.6), 1.5), ((0.9, 0.3, 3.0), 1.0), ((-0.7, -0.5, 3.1), 1.05)]
    join("Crown", (ball("Crown", "Leaves", middle, radius, 1) for middle, radius in crowns))["collide"] = False


def crate() -> None:
    parts = [box("Crate", "Wood", (0, 0, 0.03), (0.94, 0.94, 0.94))]
    parts += [box("Post", "Iron", (x, y, 0), (0.1, 0.1, 1)) for x in (-0.45, 0.45) for y in (-0.45, 0.45)]
    join("Crate", parts)["mass"] = 20


def barrel() -> None:
    parts = [cone("Barrel", "Teal", (0, 0, 0), (0.38, 0.38), 1.0, 12)]
    parts += [cone("Hoop", "Iron", (0, 0, z), (0.4, 0.4), 0.07, 12) for z in (0.15, 0.78)]
    join("Barrel", parts)["mass"] = 12


def lantern() -> None:
    join(
        "Post",
        [cone("Post", "Iron", (0, 0, 0), (0.1, 0.06), 2.4, 6), cone("Cap", "Iron", (0, 0, 2.75), (0.3, 0), 0.25, 4)],
    )
    cone("Glass", "Flame", (0, 0, 2.4), (0.14, 0.2), 0.35, 4)
    lamp("Glow", (0, 0, 2.2), 40)


def walls() -> None:
    """The outer wall, with a round tower at each corner."""
    parts = []
    for side in (-1, 1):
        parts += [
            box("Wall", "Plaster", (side * 22, 4, 0), (1, 48, 4.4)),
            box("Wall", "Plaster", (0, 4 + side * 24, 0), (44, 1, 4.4)),
        ]
        parts += [
            box("Tiles", "Terracotta", (side * 22, 4, 4.4), (1.4, 48, 0.3)),
            box("Tiles", "Terracotta", (0, 4 + side * 24, 4.4), (44, 1.4, 0.3)),
        ]
        for y in (-20, 28):
            parts += [
                cone("Tower", "Plaster", (side * 22, y, 0), (2.7, 2.4), 8, 10),
                cone("Roof", "Terracotta", (side * 22, y, 8), (3.2, 0), 3.2, 10),
            ]
    join("Walls", parts)


def terrace() -> None:
    """The raised north end: stairs in the middle, a ramp to the left, blocks to jump up on the right."""
    box("Terrace", "Stone", (0, 21, 0), (43, 13, TERRACE_M))
    steps = (
        box("Step", "Paving", (0, 14.5 - (11.5 - step) * 0.4, 0), (7, 0.4, 0.2 * (step + 1))) for step in range(12)
    )
    join("Stairs", steps)
    ramp("Ramp", "Paving", (-15, 11, 0), (4, 7, TERRACE_M))
    for index, (x, y) in enumerate([(12, 7.5), (15, 10), (12.5, 12.8)]):
        box("Block", "Teal", (x, y, 0), (2, 2, 0.7 * (index + 1)))
    keep = [box("Keep", "Plaster", (x, 23, TERRACE_M), (2, 5, 3.2)) for x in (-2.5, 2.5)]
    keep += [
        box("Keep", "Plaster", (0, 23, TERRACE_M + 3.2), (7, 5, 5)),
        box("Band", "Teal", (0, 23, TERRACE_M + 3.2), (7.3, 5.3, 0.4)),
    ]
    keep += [box("Window", "Iron", (x, 20.5, TERRACE_M + 5), (0.8, 0.1, 1.7)) for x in (-1.8, 0, 1.8)]
    join("Keep", [*keep, cone("Roof", "Terracotta", (0, 23, TERRACE_M + 8.2), (5.6, 0), 3.5, 4)])


def arcade() -> None:
    """A roofed walk on the left, and a duct on the right that only a crouch gets through."""
    parts = [cone("Column", "Plaster", (-17, y, 0), (0.35, 0.3), 3.2, 8) for y in range(-14, 5, 3)]
    join("Arcade", [*parts, box("Roof", "Terracotta", (-19, -5, 3.2), (5.4, 20, 0.3))])
    sides = [box("Side", "Stone", (x, -6, 0), (0.4, 6, 1.3)) for x in (15.2, 17.2)]
    join("Duct", [*sides, box("Lid", "Terracotta", (16.2, -6, 1.3), (2.7, 6.3, 0.25))])


def fountain() -> None:
    rim = []
    for index in range(8):
        angle = index * math.tau / 8
        rim.append(
            box("Rim", "Stone", (2.4 * math.cos(angle), 2.4 * math.sin(angle), 0), (0.4, 2.15, 0.35 + index % 2 * 0.01))
        )
        rim[-1].rotation_euler.z = angle
    join(
        "Fountain",
        [
            *rim,
            cone("Stem", "Stone", (0, 0, 0), (0.5, 0.25), 1.4, 8),
            cone("Bowl", "Stone", (0, 0, 1.4), (0.3, 1.0), 0.35, 8),
        ],
    )
    cone("Water", "Water", (0, 0, 0), (2.5, 2.5), 0.26, 8, collide=False)


def courtyard() -> None:
    x: float
    y: float
    scatter = random.Random(4)
    box("Meadow", "Grass", (0, 0, -1.05), (600, 600, 1))
    box("Ground", "Sand", (0, 4, -1), (44, 48, 1))
    paths = [box("Path", "Paving", (0, -5, 0), (5, 29, 0.02)), cone("Square", "Paving", (0, 0, 0), (6.5, 6.5), 0.03, 8)]
    join("Paving", paths)
    for build in (walls, terrace, arcade, fountain):
        build()
    hills = []
    for index in range(22):
        angle, distance = index * math.tau / 22, scatter.uniform(110, 170)
        base = (distance * math.cos(angle), distance * math.sin(angle), -1)
        hills.append(cone("Hill", "Hill", base, (scatter.uniform(35, 55), 4), scatter.uniform(20, 42), 7))
    join("Hills", hills)

    for index, (x, y, z) in enumerate(
        [
            (-9, -9, 0),
            (10, -13, 0),
            (-9, 6, 0),
            (19, 2, 0),
            (-9, 23, TERRACE_M),
            (9, 22, TERRACE_M),
            (16, 24, TERRACE_M),
        ]
    ):
        locator(f"Scenery_Tree_{index}", (x, y, z), scatter.uniform(0, 360), scatter.uniform(1.0, 1.35))
    for index, (x, y, z) in enumerate([(5.2, -6, 0), (6.4, -5.6, 0), (5.8, -5.8, 1), (8, -1, 0), (-12, -2, 0)]):
        locator(f"Scenery_Crate_{index}", (x, y, z), scatter.uniform(-20, 20))
    for index, (x, y) in enumerate([(-5.2, -5), (-6.1, -4.5), (-5.4, -4), (9, 4)]):
        locator(f"Scenery_Barrel_{index}", (x, y, 0))
    for index, (x, y) in enumerate([(-4.4, 9.3), (4.4, 9.3), (-20.5, -8), (-20.5, 0)]):
        locator(f"Scenery_Lantern_{index}", (x, y, 0))
    ball("Ball", "Terracotta", (-1.6, -7, 0.5), 0.45, 3, mass=2, bounce=0.6)
    locator("Character_Player_0", (0, -12, 0.02), 180)


def main() -> None:
    for folder, name, build in [
        ("resources", "Tree", tree),
        ("resources", "Crate", crate),
        ("resources", "Barrel", barrel),
        ("resources", "Lantern", lantern),
        ("levels", "courtyard", courtyard),
    ]:
        new_scene()
        build()
        export(GAME / folder / f"{name}.glb")


if __name__ == "__main__":
    main()
