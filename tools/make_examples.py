"""Makes the levels of games/examples. Run it with a Python that has Blender's module: `pip install bpy`."""

from pathlib import Path

import bpy
from modelling import Vector, ball, box, export, locator, new_scene

LEVELS = Path(__file__).resolve().parents[1] / "games" / "examples" / "levels"


def volume(name: str, base: Vector, size: Vector) -> bpy.types.Object:
    """A trigger, with a mat under it that shows where it is and moves with it."""
    trigger = box(name, "Stone", base, size)
    mat = box("Mat", "Teal", base, (size[0], size[1], 0.02), collide=False)
    mat.parent = trigger
    mat.location = (0, 0, 0.01 - size[2] / 2)
    return trigger


def animate(thing: bpy.types.Object, heights: dict[float, float]) -> None:
    """Keyframes how far `thing` has risen at each second."""
    rest = thing.location.z
    for second, height in heights.items():
        thing.location.z = rest + height
        thing.keyframe_insert("location", frame=1 + second * bpy.context.scene.render.fps)
    bpy.context.scene.frame_set(1)


def color_ball() -> None:
    volume("Trigger_Paint_0", (0, -5, 0), (4, 2, 2))
    ball("Ball", "Plaster", (0, -2, 0.5), 0.5, 3, mass=20)


def moving_trigger() -> None:
    volume("Trigger_Scanner_0", (0, -6, 0), (1, 4, 2))
    for x in (-4, 4):
        box("Crate", "Wood", (x, -6, 0), (1, 1, 1), mass=20)


def lift() -> None:
    animate(box("Lift", "Terracotta", (0, -4, 0), (3, 3, 0.2)), {0: 0, 2: 0, 4: 3, 6: 3, 8: 0})
    box("Landing", "Stone", (0, -8.5, 0), (6, 6, 3.2))


def door() -> None:
    for x in (-5.5, 5.5):
        box("Wall", "Plaster", (x, -8, 0), (9, 0.5, 3))
    animate(box("Door", "Terracotta", (0, -8, 0), (2, 0.3, 3), autoplay=False, script="Door"), {0: 0, 1: 2.6})
    volume("Trigger_Switch_0", (0, -3, 0), (1.5, 1.5, 1))["opens"] = "Door"
    volume("Trigger_Exit_0", (0, -12, 0), (2, 2, 2))


def possess() -> None:
    box("Crate", "Wood", (0, -3, 0), (1, 1, 1), mass=20, script="Possess")


def main() -> None:
    for build in (color_ball, moving_trigger, lift, door, possess):
        new_scene()
        box("Ground", "Sand", (0, -5, -1), (40, 40, 1))
        locator("Character_Player_0", (0, 0, 0))
        build()
        export(LEVELS / f"{build.__name__}.glb")


if __name__ == "__main__":
    main()
