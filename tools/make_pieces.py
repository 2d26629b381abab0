"""Makes the models of the ready-made game pieces. Run it with a Python that has Blender's module: `pip install bpy`."""

from pathlib import Path

from figures import emplacements, pickups, pieces
from figures.piece_paints import RED, TEAL, add_paints
from figures.scene import add_mesh, export
from modelling import new_scene

PIECES = Path(__file__).resolve().parents[1] / "crates" / "aeolus_level" / "defaults" / "pieces"

BUILDERS = {
    "Door": pieces.door,
    "Switch": pieces.switch,
    "Lift": pieces.lift,
    "Barrel": pieces.barrel,
    "Health": pickups.health,
    "Ammo": pickups.ammo,
    "Key": pickups.key,
    "Gem": pickups.gem,
    "Turret": emplacements.turret,
    "Battery": emplacements.battery,
}


def main() -> None:
    PIECES.mkdir(exist_ok=True)
    for name, build in BUILDERS.items():
        new_scene()
        add_paints(suit=TEAL if name in ("Door", "Lift") else RED)
        add_mesh(name, build())
        export(PIECES / f"{name}.glb")
    new_scene()
    add_paints(suit=RED)
    add_mesh("Lid", pieces.chest_lid(), pieces.CHEST_HINGE).parent = add_mesh("Chest", pieces.chest())
    export(PIECES / "Chest.glb")


if __name__ == "__main__":
    main()
