"""A Blender with the add-on on, an empty scene that is saved in a game's folder, and the real program."""

import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

# Set before Blender starts, so that the tests never touch a designer's own preferences.
_USER_FOLDER = tempfile.TemporaryDirectory()
os.environ["BLENDER_USER_RESOURCES"] = _USER_FOLDER.name

import bpy  # noqa: E402

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = os.environ["AEOLUS_PROGRAM"]

Json = dict[str, Any]

# Blender's module sets the path anew as it starts.
sys.path.append(str(ROOT / "tools" / "blender"))
bpy.ops.preferences.addon_enable(module="aeolus")


def aeolus(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, timeout=60)


def add(what: str, at: Sequence[float] = (0, 0, 0), id: str = "", **properties: object) -> bpy.types.Object:
    bpy.context.scene.cursor.location = at
    bpy.ops.aeolus.add(what=what, id=id)
    for name, value in properties.items():
        set_property(name, value)
    return bpy.context.object


def set_property(name: str, value: object) -> None:
    if name not in bpy.context.object:
        bpy.ops.aeolus.add_property(name=name)
    bpy.context.object[name] = value


def cube(name: str, at: Sequence[float] = (0, 0, 0), scale: Sequence[float] = (1, 1, 1)) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(location=at)
    made = bpy.context.object
    made.name, made.scale = name, scale
    return made


def grid(name: str, at: tuple[float, float, float], cuts: int = 2) -> bpy.types.Object:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=cuts, y_subdivisions=cuts, size=8, location=at)
    bpy.context.object.name = name
    return bpy.context.object


def document(level: Path) -> Json:
    """Of a GLB file."""
    whole = level.read_bytes()
    found: Json = json.loads(whole[20 : 20 + struct.unpack_from("<I", whole, 12)[0]])
    return found


def events(trace: list[Json], type: str) -> list[Json]:
    return [event | {"t": frame["t"]} for frame in trace for event in frame["events"] if event["type"] == type]


class Studio(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.game = self.folder / "my game é"
        self.preferences = bpy.context.preferences.addons["aeolus"].preferences
        self.preferences.program = PROGRAM
        bpy.ops.wm.read_homefile(use_empty=True)

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        bpy.ops.wm.save_as_mainfile(filepath=str(path))

    def start_level(self) -> None:
        self.save(self.game / "source" / "yard.blend")
        cube("Floor", (0, 0, -0.5), (60, 60, 0.5))
        add("Character_Player")

    def write(self, path: str, text: str) -> None:
        (self.game / path).parent.mkdir(parents=True, exist_ok=True)
        (self.game / path).write_text(text)

    def exports(self) -> Iterator[Path]:
        """The level in each format in turn."""
        for file_format in ("GLB", "FBX"):
            bpy.context.scene.aeolus.file_format = file_format
            bpy.ops.aeolus.export()
            level = self.game / "levels" / f"yard.{file_format.lower()}"
            try:
                yield level
            except GeneratorExit:
                print(f"It failed as {file_format}")
                raise
            level.unlink()

    def objects(self, level: Path) -> dict[str, Json]:
        """By name, from a level that must have no problem."""
        report = json.loads(aeolus("check", level, "--json").stdout)
        self.assertEqual(report["problems"], [])
        return {each["name"]: each for each in report["objects"]}

    def play(self, path: Path, seconds: float, controls: Sequence[Json] = (), *flags: str, fps: int = 20) -> list[Json]:
        inputs = self.folder / "controls.jsonl"
        inputs.write_text("\n".join(map(json.dumps, controls)))
        run = aeolus("run", path, "--seconds", seconds, "--input", inputs, "--trace", "-", "--fps", fps, *flags)
        self.assertEqual(run.returncode, 0, run.stderr)
        trace = [json.loads(line) for line in run.stdout.splitlines()]
        self.assertEqual(events(trace, "error") + events(trace, "warning"), [])
        return trace

    def assert_near(self, found: Sequence[float], expected: Sequence[float], within: float = 1e-3) -> None:
        gaps = [abs(a - b) for a, b in zip(found, expected, strict=True)]
        self.assertLessEqual(max(gaps), within, f"{list(found)} is not {list(expected)}")

    def refusal(self, words: str) -> Any:  # noqa: ANN401
        """A message for the designer, and not a crash."""
        return self.assertRaisesRegex(RuntimeError, rf"\AError: (?!Python).*{words}")
