"""Makes the models and levels of games/demo. It needs `pip install bpy`. Name some to make only those."""

from collections.abc import Callable
from functools import partial

import bpy  # noqa: F401 (Blender's other modules exist only once this one is loaded)
from demo import citadel, fortress, harbour, houses, jobs, props, ruins, scene, theatre
from demo.model import Model

STILL = {**houses.MODELS, **props.MODELS, "Fortress": fortress.citadel, "Ruins": ruins.theatre}
# The axis that each turns about, and the seconds for one turn.
TURNING = {"Sails": (houses.sails, (1, 9.0)), "Gulls": (props.gulls, (2, 14.0))}


def make_resource(name: str, build: Callable[[Model], None], spin: tuple[int, float] | None = None) -> None:
    model = Model(name)
    build(model)
    made = scene.show(model)
    if spin:
        scene.spin(made, *spin)
    scene.export_resource(name)


JOBS: dict[str, Callable[[], None]] = {
    **{name: partial(make_resource, name, build) for name, build in STILL.items()},
    **{name: partial(make_resource, name, *recipe) for name, recipe in TURNING.items()},
    "harbour": harbour.make,
    "theatre": theatre.make,
    "citadel": citadel.make,
}


def main() -> None:
    (scene.GAME / "resources" / "models").mkdir(parents=True, exist_ok=True)
    jobs.run(JOBS, __doc__)


if __name__ == "__main__":
    main()
