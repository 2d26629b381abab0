"""The buttons: Export, Check, Play, Preview, Playtest and Ship. Each exports first, so none works on a stale level."""

import json
from functools import partial
from pathlib import Path

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from . import game, jobs, problems, program
from .action import Action, Refusal
from .export import export_level


def _export(operator: bpy.types.Operator, context: bpy.types.Context) -> Path:
    level, warnings = export_level(context)
    operator.report({"INFO"}, f"Exported {level}")
    for warning in warnings:
        operator.report({"WARNING"}, warning)
    return level


def _open_window(operator: bpy.types.Operator, context: bpy.types.Context, command: str, flags: list[str]) -> None:
    def on_end(status: int, output: str) -> None:
        if status != 0:
            problems.show_failure(command, program.last_words(output))

    jobs.start(program.find(context), command, [str(_export(operator, context)), *flags], on_end)


class Export(Action, bpy.types.Operator):
    """Write the level into the game's folder. A running game takes it up at once"""

    bl_idname = "aeolus.export"
    bl_label = "Export"

    def act(self, context: bpy.types.Context) -> None:
        _export(self, context)


class Check(Action, bpy.types.Operator):
    """Export, and list what is wrong with the level"""

    bl_idname = "aeolus.check"
    bl_label = "Check"

    def act(self, context: bpy.types.Context) -> None:
        problems.show_check(program.check(program.find(context), _export(self, context))["problems"])
        self.report({"INFO"}, context.window_manager.aeolus.summary)


class Play(Action, bpy.types.Operator):
    bl_idname = "aeolus.play"
    bl_label = "Play"

    from_cursor: BoolProperty(name="From Cursor", options={"SKIP_SAVE"})

    @classmethod
    def description(cls, _context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return "Export, and play the level" + (" with the player at the 3D cursor" if properties.from_cursor else "")

    def act(self, context: bpy.types.Context) -> None:
        spawn = ",".join(f"{metres:.3f}" for metres in program.to_game(context.scene.cursor.location))
        _open_window(self, context, "play", ["--menu", "none", *([f"--spawn={spawn}"] if self.from_cursor else [])])


class Preview(Action, bpy.types.Operator):
    """Export, and look over the level's bodies, volumes, rails and cover with a free camera"""

    bl_idname = "aeolus.preview"
    bl_label = "Preview"

    def act(self, context: bpy.types.Context) -> None:
        _open_window(self, context, "preview", [])


def _show_playtest(folder: Path, _status: int, output: str) -> None:
    try:
        findings = json.loads((folder / "report.json").read_bytes())["findings"]
    except (OSError, ValueError, KeyError):
        problems.show_failure("playtest", program.last_words(output))
    else:
        problems.show_playtest(findings, str(folder / "report.html"))


class Playtest(Action, bpy.types.Operator):
    """Export, and have bots play the level while you go on working"""

    bl_idname = "aeolus.playtest"
    bl_label = "Playtest"

    minutes: IntProperty(name="Minutes", default=5, min=1)
    seed: IntProperty(name="Seed", default=1, min=0)

    def act(self, context: bpy.types.Context) -> None:
        path, level = program.find(context), _export(self, context)
        folder = game.game_folder(context.scene) / "playtest" / level.stem
        try:
            # A run that fails must not pass for the one before it.
            (folder / "report.json").unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot write in {folder} ({error.strerror}); make that folder writable") from error
        flags = ["--minutes", str(self.minutes), "--seed", str(self.seed), "--out", str(folder)]
        jobs.start(path, "playtest", [str(level), *flags], partial(_show_playtest, folder))


def _show_shipped(folder: Path, status: int, output: str) -> None:
    if status == 0:
        problems.show_shipped(output.strip().splitlines(), str(folder))
    else:
        problems.show_failure("export", program.last_words(output))


class Ship(Action, bpy.types.Operator):
    """Export the level, and write the whole game as an archive that a friend unzips and starts"""

    bl_idname = "aeolus.ship"
    bl_label = "Export Game"

    system: EnumProperty(name="For", items=[("windows", "Windows", ""), ("linux", "Linux", ""), ("macos", "macOS", "")])

    def act(self, context: bpy.types.Context) -> None:
        path = program.find(context)
        _export(self, context)
        home = game.game_folder(context.scene)
        archive = home / "exports" / f"{home.name}-{self.system}.zip"
        flags = ["--for", self.system, "--out", str(archive)]
        jobs.start(path, "export", [str(home), *flags], partial(_show_shipped, archive.parent))


class Stop(Action, bpy.types.Operator):
    """End it"""

    bl_idname = "aeolus.stop"
    bl_label = "Stop"
    bl_options = {"INTERNAL"}

    command: StringProperty()

    def act(self, _context: bpy.types.Context) -> None:
        jobs.stop(self.command)


CLASSES = (Export, Check, Play, Preview, Playtest, Ship, Stop)
