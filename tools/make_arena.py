"""Makes the two maps of games/arena, from the demo's building blocks. It needs `pip install bpy`."""

import bpy  # noqa: F401 (Blender's other modules exist only once this one is loaded)
from arena import bastion, market
from demo import scene


def main() -> None:
    for name, build in (("market", market.build), ("bastion", bastion.build)):
        scene.start()
        build()
        scene.export_level(name, "GLB", scene.TOOLS.parent / "games" / "arena")


if __name__ == "__main__":
    main()
