"""Finds and runs the `aeolus` program."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

from .action import Refusal
from .settings import preferences

LONGEST_CHECK_S = 120
# On Windows, a console would open beside each run.
NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_FIX = "set its path in Preferences > Add-ons > Aeolus"


def to_game(place: Vector) -> tuple[float, float, float]:
    return place.x, place.z, -place.y


def from_game(place: list[float]) -> Vector:
    return Vector((place[0], -place[2], place[1]))


def find(context: bpy.types.Context) -> str:
    chosen = preferences(context).program.strip()
    if chosen:
        found = shutil.which(Path(bpy.path.abspath(chosen)).expanduser())
    else:
        # Blender, started from a desktop, often lacks the shell's PATH.
        found = shutil.which("aeolus") or shutil.which("aeolus", path=str(Path.home() / ".cargo" / "bin"))
    if found is None:
        raise Refusal(f"{chosen} is not a program; {_FIX}" if chosen else f"The aeolus program is not on PATH; {_FIX}")
    return str(found)


def cannot_start(program: str, error: OSError) -> Refusal:
    return Refusal(f"Cannot start {program} ({error.strerror}); {_FIX}")


def last_words(output: str) -> str:
    """The line that best says why a run failed."""
    lines = [line.strip() for line in output.splitlines() if line.strip()] or ["it said nothing"]
    return next((line for line in lines if line.lower().startswith("error")), lines[-1])


def check(program: str, level: Path) -> dict[str, Any]:
    try:
        run = subprocess.run(
            [program, "check", str(level), "--json"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=LONGEST_CHECK_S,
            creationflags=NO_CONSOLE,
        )
    except OSError as error:
        raise cannot_start(program, error) from error
    except subprocess.TimeoutExpired as error:
        raise Refusal(f"The check took over {LONGEST_CHECK_S} s; run `aeolus check {level}` in a terminal") from error
    try:
        report = json.loads(run.stdout)
    except ValueError:
        report = None
    if not isinstance(report, dict) or "problems" not in report:
        raise Refusal(f"{program} gave no report ({last_words(run.stderr)}); if it is not Aeolus, {_FIX}")
    return report
