"""Makes the levels of games/examples. Run it with a Python that has Blender's module: `pip install bpy`."""

import math
from pathlib import Path

import bpy
from modelling import Vector, ball, box, cone, export, lamp, locator, new_scene, ramp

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


def cover() -> None:
    """None of it is marked."""
    box("LowWall", "Plaster", (0, -3.5, 0), (4, 0.4, 1.05))
    box("NextWall", "Plaster", (-6, -3.5, 0), (3, 0.4, 1.05))
    box("HighWall", "Terracotta", (-9, -3.5, 0), (3, 0.4, 2.4))
    box("Block", "Stone", (6.5, -4.5, 0), (3, 3, 2.4))
    cone("Tower", "Teal", (-4, -11, 0), (1.8, 1.8), 3, 24)
    for x in (10, 11.1):
        box("Crate", "Wood", (x, 1, 0), (1.1, 1.1, 1.1), mass=40)
    ramp("Ramp", "Paving", (-10, 6, 0), (5, 6, 2.4))
    box("RampWall", "Plaster", (-10, 7.5, 0), (3, 0.4, 2.8))


def fight() -> None:
    bpy.data.objects["Character_Player_0"]["weapons"] = "Sword, Fists, Gun"
    for index, (name, x, y) in enumerate([("Brawler", -3, -9), ("Brawler", 3, -9), ("Shieldman", 0, -11)]):
        locator(f"Character_{name}_{index}", (x, y, 0))
    box("Wall", "Terracotta", (0, -16, 0), (12, 0.5, 3.5))
    locator("Character_Brute_0", (0, -20, 0))
    for x in (-8, 8):
        cone("Pillar", "Stone", (x, -6, 0), (0.7, 0.7), 3.5, 12)
        box("Crate", "Wood", (x / 2, 2, 0), (1, 1, 1), mass=20, health=30)


def climbing() -> None:
    """Only the ladder and the water are named."""
    bpy.data.objects["Character_Player_0"]["climbs"] = True
    for base, size in [((0, -5), (40, 20)), ((0, 17), (40, 4)), ((-12.5, 10), (15, 10)), ((13.5, 10), (13, 10))]:
        box("Ground", "Sand", (*base, -4), (*size, 4))
    box("Bed", "Paving", (1, 10, -4.5), (12, 10, 1))
    ramp("Shallows", "Paving", (5.5, 8.5, -3.5), (3, 7, 3.5))
    box("Piece_Water_0", "Water", (1, 10, -3.5), (12, 10, 3.1))
    for x, y in [(-2, 9), (0.5, 12)]:
        box("Crate", "Wood", (x, y, 0), (1, 1, 1), mass=300)
    box("Fence", "Wood", (-10, -2, 0), (4, 0.15, 1))
    box("Step", "Plaster", (-5, -6, 0), (3, 4, 1.6))
    box("Terrace", "Terracotta", (0, -7, 0), (7, 6, 3))
    box("Tower", "Stone", (6, -7.5, 0), (5, 5, 6))
    locator("Piece_Ladder_0", (7, -5, 0), turn_degrees=180)["height"] = 6
    box("Shelf", "Plaster", (3.4, -7.5, 4.4), (0.3, 5, 0.15))
    zone("Tutorial_Climb_0", (-5, -2.5, 0), (3, 3, 2))
    zone("Tutorial_Swim_0", (1, 10, -3), (11, 9, 3))


def zone(name: str, base: Vector, size: Vector) -> None:
    made = locator(name, (base[0], base[1], base[2] + size[2] / 2))
    made.scale = tuple(side / 2 for side in size)


def colonnade() -> None:
    """A rail beside a row of posts, which zooms in toward its end."""
    box("Walk", "Paving", (0, -13, 0), (4, 14, 0.05))
    box("Wall", "Plaster", (2.25, -13, 0), (0.5, 14, 3.4))
    box("Eaves", "Terracotta", (1.6, -13, 3.4), (2.4, 14.4, 0.25))
    for y in range(-7, -20, -3):
        cone("Post", "Stone", (-1.8, y, 0), (0.12, 0.1), 3.2, 8)
    box("Beam", "Wood", (-1.8, -13, 3.2), (0.2, 13, 0.2))
    zone("Zone_Colonnade_0", (0, -13, 0), (4, 14, 3))
    locator("Camera_Colonnade_0", (-7, -6, 2.4))
    for number, (x, y, z, fov) in enumerate([(-7, -4, 2.4, 55), (-8, -13, 2.0, 45), (-6.5, -21, 2.8, 40)]):
        locator(f"Rail_Colonnade_{number}", (x, y, z))["fov"] = fov


def arena() -> None:
    """A chase camera that backs away to fit three statues."""
    cone("Arena", "Paving", (0, -31, 0), (10, 10), 0.05, 24)
    for x, y in [(-7.5, -31), (2.5, -37), (7.5, -32)]:
        cone("Plinth", "Stone", (x, y, 0), (0.7, 0.6), 0.6, 8)
        cone("Statue", "Teal", (x, y, 0.6), (0.45, 0.2), 1.5, 6, weight=0.5, radius=1.2, range=15)
        ball("Head", "Flame", (x, y, 2.35), 0.28, 1)
    zone("Zone_Arena_0", (0, -31, 0), (20, 18, 3))
    locator("Camera_Arena_0", (0, 5, 3.5))["rig"] = "follow"


def tower() -> None:
    """A keyframed camera that climbs round a tower, when the player first comes near."""
    cone("Tower", "Plaster", (0, -52, 0), (2.6, 2.2), 11, 10)
    cone("Roof", "Terracotta", (0, -52, 11), (3, 0), 3.5, 10)
    for height in (3, 6, 9):
        cone("Band", "Teal", (0, -52, height), (2.65 - height * 0.035, 2.64 - height * 0.035), 0.35, 10)
    zone("Zone_Tower_0", (0, -44, 0), (20, 3, 3))
    bpy.ops.object.camera_add()
    camera = bpy.context.object
    camera.name, camera.data.lens = "Camera_Tower_0", 24
    for second in range(5):
        turn = second * 0.5
        camera.location = (-13 * math.sin(turn), -52 + 13 * math.cos(turn), 3 + second * 3)
        camera.rotation_euler = (math.radians(105 - second * 10), 0, math.pi + turn)
        for channel in ("location", "rotation_euler"):
            camera.keyframe_insert(channel, frame=1 + second * bpy.context.scene.render.fps)
    bpy.context.scene.frame_set(1)


def cameras() -> None:
    box("Lawn", "Grass", (0, -30, -1), (300, 300, 1))
    locator("Camera_MainCamera_0", (0, 4, 2))["overview"] = True
    for x, y in [(9, -9), (12, -17), (7, -20), (-14, -28), (14, -40), (-11, -44), (9, -56), (-8, -61)]:
        cone("Trunk", "Wood", (x, y, 0), (0.3, 0.2), 2.5, 6)
        ball("Crown", "Leaves", (x, y, 3.9), 2, 1)
    colonnade()
    arena()
    tower()


def outpost(x: float, y: float) -> None:
    """A tank, with barrels that take it with them."""
    cone("Yard", "Paving", (x, y, 0), (9, 9), 0.1, 10)
    cone("Tank", "Terracotta", (x, y, 0.1), (2, 2), 3.5, 12, health=120, explodes=True)
    for turn in range(3):
        place = (x + 3.5 * math.sin(turn * 2.1), y + 3.5 * math.cos(turn * 2.1), 0.1)
        cone("Barrel", "Flame", place, (0.45, 0.45), 1.2, 10, mass=40, health=20, explodes=True)


def helicopter() -> None:
    """A parked helicopter, things to shoot, and a launcher that shoots back."""
    box("Field", "Grass", (0, -100, -1), (900, 900, 1))
    cone("Pad", "Stone", (-4, -7, 0), (6, 6), 0.1, 12)
    locator("Helicopter_Player_0", (-4, -7, 0.1))
    for x in (3, 4.2, 3.6):
        box("Crate", "Wood", (x, -14, 1.1 if x == 3.6 else 0), (1.1, 1.1, 1.1), mass=30, health=40)
    for x, y in [(10, -70), (-45, -120), (50, -150)]:
        outpost(x, y)
    cone("Tower", "Plaster", (-10, -230, 0), (4, 3), 18, 8)
    box(
        "Launcher",
        "Iron",
        (-10, -230, 18),
        (2.5, 2.5, 2),
        health=150,
        explodes=True,
        weapons="Missiles",
        script="Launcher",
    )
    for x, y, radius in [(-110, -90, 45), (120, -60, 38), (130, -230, 60), (-120, -260, 70), (10, -380, 80)]:
        cone("Hill", "Hill", (x, y, 0), (radius, radius / 5), radius * 0.55, 7)
    for index in range(40):
        x, y = (22 + index * 37 % 50) * (-1) ** index, 20 - index * 53 % 290
        cone("Pine", "Leaves", (x, y, 0), (2.2, 0), 6 + index % 4, 6)


def effects() -> None:
    """Each particle system on a plinth, a figure that waves, things to break, and a sentry that shoots back."""
    box("Backdrop", "Iron", (0, -12, 0), (22, 0.5, 2.6))
    for index, name in enumerate(["smoke", "fire", "sparks", "flare", "Fountain", "laser", "muzzle_flash", "impact"]):
        x = 8.75 - 2.5 * index
        cone("Plinth", "Stone", (x, -10, 0), (0.6, 0.5), 0.7, 8)
        locator(f"Particle_{name}_0", (x, -10, 0.9))
    for name, place in [("explosion", (9, -22, 1.5)), ("rotor_dust", (-9, -21, 0.3)), ("dust", (-3, -6, 0.1))]:
        locator(f"Particle_{name}_0", place)
    locator("Sound_water_0", (-1.25, -10, 1))
    locator("Character_Host_0", (3, -6, 0), turn_degrees=200)
    locator("Character_Sentry_0", (-16, 4, 0), turn_degrees=90)["weapons"] = "Gun"
    for x in (7, 8.3, 9.6):
        box("Crate", "Wood", (x, -3, 0), (1, 1, 1), mass=20, health=30)
    volume("Trigger_Exit_0", (0, -18, 0), (2, 2, 2))["marker"] = "Exit"


def interior() -> None:
    """A torch-lit hall behind a sunlit doorway, as the manual's page on lighting has it."""
    for x in (-4.75, 4.75):
        box("Wall", "Stone", (x, -11, 0), (0.5, 12, 3.6))
        box("Front", "Stone", (x * 0.63, -5, 0), (4, 0.5, 3.6))
        for y in (-8, -14):
            cone("Pillar", "Stone", (x * 0.45, y - 1, 0), (0.4, 0.35), 3.6, 8)
            cone("Sconce", "Iron", (x * 0.93, y, 1.5), (0.03, 0.08), 0.4, 6, collide=False)
            locator("Particle_fire_0", (x * 0.93, y, 1.9), scale=0.25)["light"] = 0
            lamp("Torch", (x * 0.86, y, 2.2), 75)
    box("Back", "Stone", (0, -17, 0), (10, 0.5, 3.6))
    box("Roof", "Stone", (0, -11, 3.6), (10, 12.5, 0.4))
    box("Flags", "Paving", (0, -11, 0), (9, 12, 0.02))
    box("Banner", "Teal", (0, -16.7, 0.9), (1.6, 0.05, 2.4))
    box("Crate", "Wood", (3.4, -16, 0.02), (1, 1, 1), mass=20)
    zone("Atmosphere_Dungeon_0", (0, -11, -0.5), (9.4, 12, 4.3))


def badge(path: Path) -> None:
    """A white ring, for a script to show."""
    side = 64
    image = bpy.data.images.new("Badge", side, side, alpha=True)
    radii = (math.hypot(x - 31.5, y - 31.5) for y in range(side) for x in range(side))
    image.pixels = [
        part for radius in radii for part in (1, 1, 1, max(0, min(1, 4 - abs(radius - 26)), min(1, 13 - radius)))
    ]
    image.save(filepath=str(path))


def main() -> None:
    for build in (
        color_ball,
        moving_trigger,
        lift,
        door,
        possess,
        cameras,
        cover,
        fight,
        climbing,
        helicopter,
        effects,
        interior,
    ):
        new_scene()
        if build not in (cameras, climbing, helicopter):
            side = 160 if build is effects else 40
            box("Ground", "Sand", (0, -5, -1), (side, side, 1))
        locator("Character_Player_0", (0, 0, 0))
        build()
        export(LEVELS / f"{build.__name__}.glb")
    badge(LEVELS.parent / "resources" / "badge.png")


if __name__ == "__main__":
    main()
