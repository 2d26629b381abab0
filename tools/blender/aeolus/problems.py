"""The list of what a check or a playtest found. Clicking a row goes to its object or its place."""

from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, FloatVectorProperty, IntProperty, StringProperty

from .action import select_only
from .program import from_game

FINDINGS = {
    "fell": "A bot fell out of the level here",
    "stuck": "A bot got stuck here",
    "unreachable": "No bot reached this trigger",
    "camera_inside": "The camera was inside something here",
    "camera_pop": "The camera jumped here",
    "player_hidden": "The player was hidden here",
    "script_error": "A script failed",
}


class Problem(bpy.types.PropertyGroup):
    is_error: BoolProperty()
    message: StringProperty()
    object_name: StringProperty()
    source: StringProperty()
    has_place: BoolProperty()
    place: FloatVectorProperty()


def _reveal(layer: bpy.types.LayerCollection, thing: bpy.types.Object) -> None:
    if thing.name in layer.collection.all_objects:
        layer.hide_viewport = False
        for child in layer.children:
            _reveal(child, thing)


def _go_to_chosen(report: "Report", context: bpy.types.Context) -> None:
    if not 0 <= report.chosen < len(report.problems):
        return
    problem = report.problems[report.chosen]
    thing = context.view_layer.objects.get(problem.object_name)
    if thing:
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        _reveal(context.view_layer.layer_collection, thing)
        thing.hide_set(False)
        select_only(context, [thing])
    if problem.has_place:
        context.scene.cursor.location = problem.place
    view = getattr(context.space_data, "region_3d", None)
    if view and (thing or problem.has_place):
        view.view_location = problem.place if problem.has_place else thing.matrix_world.translation


class Report(bpy.types.PropertyGroup):
    summary: StringProperty()
    problems: CollectionProperty(type=Problem)
    chosen: IntProperty(name="Problem", default=-1, update=_go_to_chosen)
    page: StringProperty(description="The last playtest's report.html")
    folder: StringProperty(description="Where the game was last exported to")


def _begin(summary: str) -> Report:
    report: Report = bpy.context.window_manager.aeolus
    report.problems.clear()
    report.summary, report.chosen, report.page, report.folder = summary, -1, "", ""
    return report


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def show_check(found: list[dict[str, Any]]) -> None:
    report = _begin(f"Check: {_counted(len(found), 'problem')}")
    for each in sorted(found, key=lambda each: each["severity"] != "error"):
        problem = report.problems.add()
        problem.is_error, problem.message = each["severity"] == "error", each["message"]
        problem.object_name = each.get("object") or ""
        problem.source = ":".join(str(each[part]) for part in ("file", "line") if each.get(part))


def show_playtest(findings: list[dict[str, Any]], page: str) -> None:
    report = _begin(f"Playtest: {_counted(len(findings), 'finding')}")
    report.page = page
    for each in findings:
        problem = report.problems.add()
        problem.message = FINDINGS.get(each["kind"], each["kind"])
        problem.object_name, problem.source = each.get("object") or "", each.get("replay") or ""
        if each.get("position"):
            problem.has_place, problem.place = True, from_game(each["position"])


def show_shipped(lines: list[str], folder: str) -> None:
    report = _begin("The game is exported")
    report.folder = folder
    for line in lines:
        if line.startswith("warning: "):
            report.problems.add().message = line.removeprefix("warning: ")


def show_failure(command: str, reason: str) -> None:
    problem = _begin(f"{command.title()} failed").problems.add()
    problem.is_error, problem.message = True, reason


CLASSES = (Problem, Report)
