"""The command line of a script that makes a game's files."""

import argparse
from collections.abc import Callable, Mapping

from . import scene


def run(jobs: Mapping[str, Callable[[], None]], description: str | None) -> None:
    """Does those that are named, or else all, each in an empty scene."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", default=list(jobs))
    names = parser.parse_args().names
    if unknown := [name for name in names if name not in jobs]:
        parser.error(f"nothing is named {', '.join(unknown)}; choose from {', '.join(jobs)}")
    for name in names:
        scene.start()
        jobs[name]()
