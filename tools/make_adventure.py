"""Makes the models, icons and levels of games/adventure. It needs `pip install bpy`. Name some to make only those."""

import argparse
from collections.abc import Callable
from functools import partial

import bpy  # noqa: F401 (Blender's other modules exist only once this one is loaded)
from adventure import cast, cliff, ferry, icons, props, ruin, staging
from demo import scene

JOBS: dict[str, Callable[[], None]] = {
    **{name: partial(staging.export_model, name, build) for name, build in props.MODELS.items()},
    **{name: partial(cast.export_figure, name) for name in cast.FIGURES},
    "icons": icons.make,
    "cliff": cliff.make,
    "ferry": ferry.make,
    "ruin": ruin.make,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(JOBS))
    names = parser.parse_args().names
    if unknown := [name for name in names if name not in JOBS]:
        parser.error(f"nothing is named {', '.join(unknown)}; choose from {', '.join(JOBS)}")
    staging.MODELS.mkdir(parents=True, exist_ok=True)
    for name in names:
        scene.start()
        JOBS[name]()


if __name__ == "__main__":
    main()
