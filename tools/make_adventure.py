"""Makes the models, icons and levels of games/adventure. It needs `pip install bpy`. Name some to make only those."""

from collections.abc import Callable
from functools import partial

import bpy  # noqa: F401 (Blender's other modules exist only once this one is loaded)
from adventure import cast, cliff, ferry, icons, props, ruin, staging
from demo import jobs

JOBS: dict[str, Callable[[], None]] = {
    **{name: partial(staging.export_model, name, build) for name, build in props.MODELS.items()},
    **{name: partial(cast.export_figure, name) for name in cast.FIGURES},
    "icons": icons.make,
    "cliff": cliff.make,
    "ferry": ferry.make,
    "ruin": ruin.make,
}


def main() -> None:
    staging.MODELS.mkdir(parents=True, exist_ok=True)
    jobs.run(JOBS, __doc__)


if __name__ == "__main__":
    main()
