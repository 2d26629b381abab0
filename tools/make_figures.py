"""Makes the built-in models. Run it with a Python that has Blender's module: `pip install bpy`."""

from pathlib import Path

from figures import actions, climbing, fights, gaits, melee_weapons, stances, weapons
from figures.body import body
from figures.helicopter import add_helicopter
from figures.posing import FORE_GRIP
from figures.rig import add_clip, add_rig
from figures.scene import add_locator, add_mesh, export
from modelling import new_scene

MODELS = Path(__file__).resolve().parents[1] / "crates" / "aeolus_level" / "defaults" / "models"


def main() -> None:
    MODELS.mkdir(exist_ok=True)

    new_scene()
    rig = add_rig(add_mesh("Hero", body()))
    for clip in (*stances.clips(), *gaits.clips(), *actions.clips(), *fights.clips(), *climbing.clips()):
        add_clip(rig, clip)
    export(MODELS / "Hero.glb")

    new_scene()
    add_helicopter()
    export(MODELS / "Helicopter.glb")

    for name, build in (("Gun", weapons.gun), ("Laser", weapons.laser), ("Launcher", weapons.launcher)):
        new_scene()
        shape, muzzle = build()
        weapon = add_mesh(name, shape)
        add_locator("Muzzle", muzzle, weapon)
        add_locator("Foregrip", FORE_GRIP, weapon)
        export(MODELS / f"{name}.glb")

    for name, build in (("Sword", melee_weapons.sword), ("Cudgel", melee_weapons.cudgel), ("Maul", melee_weapons.maul)):
        new_scene()
        shape, tip = build()
        add_locator("Tip", tip, add_mesh(name, shape))
        export(MODELS / f"{name}.glb")

    new_scene()
    add_mesh("Shield", melee_weapons.shield())
    export(MODELS / "Shield.glb")

    new_scene()
    add_mesh("Rocket", weapons.rocket())
    export(MODELS / "Rocket.glb")


if __name__ == "__main__":
    main()
