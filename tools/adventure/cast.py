"""The people of the story, on the hero's skeleton. They have no clips, and borrow the hero's."""

from collections.abc import Callable

from figures import scene
from figures.body import level
from figures.rig import add_rig
from figures.shapes import Shape
from figures.skeleton import ARM_X_M, LEG_X_M

from .staging import MODELS

COLOSSUS_SCALE = 4.5
PAINTS = {
    "Skin": ("d9a074", 0.8),
    "Wine": ("9c2838", 0.85),
    "Soot": ("2c2a30", 0.9),
    "Blue": ("2d5fa8", 0.85),
    "Moss": ("4e7a4a", 0.9),
    "Straw": ("e0bc62", 0.9),
    "Granite": ("8f949c", 0.9),
    "Bronze": ("b8843c", 0.5),
    "Glow": ("ffb030", 0.5),
}


def _person(coat: str | list[str], sleeves: str, legs: str, hem_m: float = 0.86) -> Shape:
    made, left = Shape(), Shape()
    face = [
        (1.5, 0.05, 0.05, 0),
        (1.56, 0.07, 0.08, 0.02),
        (1.63, 0.092, 0.1, 0.015),
        (1.73, 0.092, 0.1, 0.01),
        (1.78, 0.05, 0.06, 0),
    ]
    made.loft("Skin", [level(*row) for row in face], ["neck", *["head"] * 4])
    made.box("Skin", (0, 1.645, 0.12), (0.028, 0.05, 0.03), "head")
    left.box("Soot", (0.042, 1.68, 0.11), (0.022, 0.022, 0.012), "head")
    trunk = [
        (hem_m, 0.19 + (0.86 - hem_m) * 0.14, 0.135 + (0.86 - hem_m) * 0.16, "hips"),
        (1.02, 0.16, 0.115, "hips+spine"),
        (1.12, 0.17, 0.12, "spine"),
        (1.22, 0.18, 0.128, "spine+chest"),
        (1.32, 0.2, 0.135, "chest"),
        (1.44, 0.215, 0.112, "chest"),
        (1.51, 0.09, 0.07, "chest"),
    ]
    made.loft(coat, [level(y, wide, deep, curve=0.8) for y, wide, deep, _ in trunk], [row[3] for row in trunk])
    made.loft("Leather", [level(y, 0.172, 0.127, curve=0.8) for y in (0.99, 1.05)], "hips+spine")
    arm = [
        (1.46, 0.05, "upper_arm.L"),
        (1.38, 0.07, "upper_arm.L"),
        (1.12, 0.055, "upper_arm.L+forearm.L"),
        (0.88, 0.04, "forearm.L"),
    ]
    left.loft(
        [sleeves, sleeves, "Skin"], [level(y, it, it, x=ARM_X_M, sides=6) for y, it, _ in arm], [row[2] for row in arm]
    )
    left.box("Skin", (ARM_X_M, 0.81, 0), (0.07, 0.14, 0.09), "hand.L")
    leg = [
        (0.95, 0.085, "hips+thigh.L"),
        (0.515, 0.072, "thigh.L+shin.L"),
        (0.33, 0.07, "shin.L"),
        (0.08, 0.052, "foot.L"),
    ]
    left.loft(
        [legs, legs, "Leather"], [level(y, it, it, x=LEG_X_M, sides=6) for y, it, _ in leg], [row[2] for row in leg]
    )
    left.box("Leather", (LEG_X_M, 0.05, 0.06), (0.11, 0.1, 0.27), "foot.L")
    made.add_pair(left)
    return made


def _hat(made: Shape, paint: str, profile: list[tuple[float, float]]) -> Shape:
    made.lathe(paint, "y", (0, 0, 0.005), profile, 10, "head")
    return made


def _beard(made: Shape, paint: str, length_m: float) -> Shape:
    made.loft(
        paint,
        [level(1.62, 0.092, 0.06, 0.065), level(1.55, 0.08, 0.055, 0.08), level(1.55 - length_m, 0.02, 0.02, 0.13)],
        "head",
    )
    return made


def wrecker() -> Shape:
    made = _person(["Soot", "Wine", "Cream", "Wine", "Cream", "Wine"], "Wine", "Soot")
    made.box("Wine", (0.03, 1.66, -0.12), (0.05, 0.14, 0.03), "head")
    return _hat(_beard(made, "Soot", 0.03), "Wine", [(1.705, 0.108), (1.76, 0.1), (1.8, 0.04)])


def shield_bearer() -> Shape:
    made = _person(["Wine", "Iron", "Steel", "Iron", "Steel", "Wine"], "Wine", "Soot", 0.76)
    return _hat(_beard(made, "Leather", 0.08), "Steel", [(1.7, 0.16), (1.72, 0.11), (1.79, 0.08), (1.86, 0.01)])


def deserter() -> Shape:
    made = _person(["Soot", "Wine", "Cream", "Wine", "Cream", "Wine"], "Cream", "Soot")
    return _hat(_hat(made, "Straw", [(1.73, 0.104), (1.8, 0.06)]), "Cream", [(1.7, 0.108), (1.74, 0.108)])


def fisher() -> Shape:
    return _hat(_person("Straw", "Straw", "Blue", 0.72), "Teal", [(1.7, 0.11), (1.76, 0.108), (1.84, 0.04)])


def keeper() -> Shape:
    made = _person(["Blue", "Blue", "Blue", "Blue", "Cream", "Cream"], "Blue", "Blue", 0.25)
    made.loft(
        "Cream",
        [level(1.55, 0.09, 0.06, -0.05), level(1.72, 0.108, 0.095, -0.015), level(1.81, 0.06, 0.06, -0.01)],
        "head",
    )
    made.lathe("Cream", "y", (0, 0, -0.09), [(1.75, 0.03), (1.8, 0.06), (1.86, 0.03)], 6, "head")
    made.box("Glow", (0, 1.3, 0.14), (0.05, 0.07, 0.02), "chest")
    return made


def ferryman() -> Shape:
    return _hat(
        _beard(_person("Moss", "Moss", "Soot", 0.5), "Cream", 0.17), "Straw", [(1.72, 0.27), (1.76, 0.12), (1.87, 0.02)]
    )


def colossus() -> Shape:
    made, left = Shape(), Shape()

    def block(shape: Shape, paint: str, bone: str, x: float, *rows: tuple[float, float, float]) -> None:
        shape.loft(paint, [level(y, wide, deep, x=x, curve=0.5) for y, wide, deep in rows], bone)

    block(made, "Granite", "head", 0, (1.52, 0.07, 0.08), (1.58, 0.1, 0.11), (1.74, 0.1, 0.11))
    block(made, "Bronze", "head", 0, (1.69, 0.115, 0.125), (1.75, 0.11, 0.12), (1.8, 0.05, 0.06))
    made.plate("Bronze", [(0.14, 1.76), (0.1, 1.9), (-0.08, 1.92), (-0.2, 1.74)], 0.03, bones="head")
    left.box("Glow", (0.045, 1.655, 0.11), (0.05, 0.024, 0.02), "head")
    block(made, "Granite", "chest", 0, (1.19, 0.16, 0.12), (1.36, 0.23, 0.16), (1.48, 0.22, 0.13), (1.52, 0.1, 0.09))
    made.lathe("Bronze", "z", (0, 1.35, 0), [(0.14, 0.09), (0.175, 0.08)], 8, "chest")
    made.lathe("Glow", "z", (0, 1.35, 0), [(0.16, 0.06), (0.19, 0.04)], 8, "chest")
    block(made, "Glow", "spine", 0, (0.98, 0.11, 0.08), (1.22, 0.11, 0.08))
    block(made, "Granite", "spine", 0, (1.05, 0.14, 0.11), (1.16, 0.16, 0.12))
    block(made, "Bronze", "hips", 0, (0.8, 0.21, 0.15), (1.02, 0.16, 0.12))
    block(left, "Bronze", "upper_arm.L", ARM_X_M + 0.03, (1.36, 0.11, 0.12), (1.47, 0.1, 0.11), (1.54, 0.04, 0.05))
    for bone, x, high, low, top, bottom in (
        ("upper_arm.L", ARM_X_M + 0.01, 1.4, 1.14, 0.075, 0.065),
        ("forearm.L", ARM_X_M + 0.01, 1.1, 0.88, 0.07, 0.088),
        ("hand.L", ARM_X_M, 0.86, 0.72, 0.062, 0.07),
        ("thigh.L", LEG_X_M + 0.01, 0.9, 0.54, 0.1, 0.082),
        ("shin.L", LEG_X_M + 0.01, 0.49, 0.12, 0.08, 0.1),
    ):
        block(left, "Granite", bone, x, (low, bottom, bottom), (high, top, top))
        block(left, "Glow", bone, x, (high - 0.02, top * 0.65, top * 0.65), (high + 0.06, top * 0.65, top * 0.65))
    block(left, "Bronze", "shin.L", LEG_X_M + 0.01, (0.2, 0.104, 0.104), (0.26, 0.1, 0.1))
    left.box("Granite", (LEG_X_M + 0.01, 0.055, 0.05), (0.19, 0.11, 0.32), "foot.L")
    made.add_pair(left)
    return made


FIGURES: dict[str, tuple[Callable[[], Shape], float]] = {
    "Wrecker": (wrecker, 1),
    "ShieldBearer": (shield_bearer, 1),
    "Chief": (shield_bearer, 1.5),
    "Deserter": (deserter, 1),
    "Fisher": (fisher, 1),
    "Keeper": (keeper, 1),
    "Ferryman": (ferryman, 1),
    "Colossus": (colossus, COLOSSUS_SCALE),
}
"""Each with its size, where the hero's is 1."""


def export_figure(name: str) -> None:
    build, scale = FIGURES[name]
    scene.PAINTS.update(PAINTS)
    add_rig(scene.add_mesh(name, build())).scale = (scale, scale, scale)
    scene.export(MODELS / f"{name}.glb")
