"""Reads the scene as a render evaluates it: which objects there are, how they look, and how they move."""

from contextlib import ExitStack
from dataclasses import dataclass, field

import bpy

from . import actions, changes, cues, losses, members, motion, rendering, shapes
from .borrowing import change, scratch_collection, scratch_list
from .looks import Looks
from .losses import Losses
from .matrices import Array
from .members import Member
from .motion import Motion, Recorder
from .rendering import GoToFrame
from .shapes import Shape
from .sources import Sources

_MOST_INSTANCE_POSES = 250_000


@dataclass
class Reading:
    casts: dict[bpy.types.Collection | None, list[Member]] = field(default_factory=dict)
    """The objects of the scene, under `None`, and of each collection that has instances."""
    shapes: dict[bpy.types.Object, Shape] = field(default_factory=dict)
    places: dict[Member, Array] = field(default_factory=dict)
    motions: dict[Member, Motion] = field(default_factory=dict)
    """As the scene plays."""
    solos: dict[Member, dict[str, Motion]] = field(default_factory=dict)
    """As each action plays alone."""
    instance_motions: dict[bpy.types.Object, list[Motion]] = field(default_factory=dict)


def _solo_actions(thing: bpy.types.Object, spares: list[actions.Use]) -> list[actions.Use]:
    """Those that a script or `clip` may ask for. None if the one that the scene plays is all."""
    own = [use for use in actions.all_of(thing) if use.may_move_object()]
    asked = bpy.data.actions.get(str(cues.setting(thing, "clip") or ""))
    others = [*(spares if own else ()), *([actions.use_by_anyone(asked)] if asked else ())]
    by_action = {use.action: use for use in others if use.may_move_object()}
    uses = own + [use for action, use in by_action.items() if all(action != each.action for each in own)]
    return [] if uses == [actions.active_of(thing)] and not actions.playing_strips(thing) else uses


class _Reader:
    def __init__(self, undo: ExitStack, context: bpy.types.Context, looks: Looks, lost: Losses) -> None:
        self.undo, self.scene, self.looks, self.lost = undo, context.scene, looks, lost
        self.sources, self.reading = Sources(self.scene), Reading()
        context.view_layer.update()
        layers = members.view_layers(context)
        self.everyone = {None: [thing for layer in layers for thing in layer.objects]}
        self.rendered = {None: set().union(*(members.in_rendered_layers(layer.layer_collection) for layer in layers))}
        for kit in members.kits_of(self.everyone[None]):
            self.everyone[kit], self.rendered[kit] = list(kit.all_objects), members.in_rendered_collections(kit)
        things = dict.fromkeys(thing for each in self.everyone.values() for thing in each)
        self.lines = shapes.route_lines(context, things, looks)
        self.pencils = {thing for thing in things if thing.type in rendering.GREASE_PENCILS and not thing.hide_render}
        self.soloists: dict[bpy.types.Object, list[tuple[actions.Use, bpy.types.Object]]] = {}

        # A render evaluates only what it shows, and a collection's objects only as parts of its instances.
        extras, made = scratch_collection(undo, context), scratch_list(undo)
        for thing in filter(members.is_unseen, bpy.data.objects):
            change(undo, thing, "hide_render", False)
        in_kits = set().union(*(rendered for kit, rendered in self.rendered.items() if kit))
        spares = actions.spares()
        for thing in things:
            if thing in in_kits or members.is_unseen(thing):
                extras.objects.link(thing)
            for use in _solo_actions(thing, spares):
                made.append(soloist := thing.copy())
                soloist.name, soloist.instance_type, soloist.hide_render = "Soloist", "NONE", False
                soloist.modifiers.clear()
                use.play_alone(soloist)
                extras.objects.link(soloist)
                self.soloists.setdefault(thing, []).append((use, soloist))

    def _cast(self, graph: bpy.types.Depsgraph, kit: bpy.types.Collection | None) -> None:
        def is_shown(thing: bpy.types.Object) -> bool:
            return thing in self.rendered[kit] and (thing in self.pencils or not thing.evaluated_get(graph).hide_render)

        self.reading.casts[kit] = members.among(self.everyone[kit], is_shown)
        changes.check_visibility(self.rendered[kit], self.sources, self.lost)
        for member in self.reading.casts[kit]:
            self.reading.places[member] = motion.place_of(graph, member)
            if (inner := members.kit_of(member.thing)) and inner not in self.reading.casts:
                self._cast(graph, inner)

    def _follow(self, recorder: Recorder, member: Member) -> None:
        thing, leaders = member.thing, self.sources.leaders(member)
        if span := self.sources.of_place(member, leaders):
            frames = motion.frames_for(span, self.scene)
            if span.frames(self.scene.frame_start)[1] > frames[-1]:
                self.lost.add(losses.TOO_LONG, thing)
            moving = Motion(thing, span, frames, leaders, has_own_keys=bool(self.sources.own(thing)))
            self.reading.motions[member] = recorder.follow(member, moving)
        for use, soloist in self.soloists.get(thing, ()):
            span = self.sources.of_action(use)
            solo = recorder.follow(
                Member(soloist, member.parent), Motion(thing, span, motion.frames_for(span, self.scene))
            )
            self.reading.solos.setdefault(member, {}).setdefault(use.action.name, solo)

    def _follow_instances(self, recorder: Recorder, owner: bpy.types.Object, makers: set[bpy.types.ID]) -> None:
        span, ids = self.sources.of_all(makers), self.reading.shapes[owner].ids
        frames = motion.frames_for(span, self.scene)
        if not ids:
            self.lost.add(losses.DEFORMS, owner)
        elif len(ids) * len(frames) > _MOST_INSTANCE_POSES:
            self.lost.add(losses.TOO_MANY_MOVE, owner)
        else:
            motions = [recorder.follow_instance(id, Motion(owner, span, frames, makers)) for id in ids]
            self.reading.instance_motions[owner] = motions

    def _hide_scatters(self, but: set[bpy.types.Object]) -> None:
        """Blender lists the instances of all objects or of none, at every frame."""
        for thing, shape in self.reading.shapes.items():
            if shape.ids and thing not in but:
                change(self.undo, thing, "hide_render", True)

    def read(self, graph: bpy.types.Depsgraph, go_to: GoToFrame) -> Reading:
        reading, recorder = self.reading, Recorder()
        self._cast(graph, None)
        things = dict.fromkeys(member.thing for member in reading.places)
        reading.shapes = shapes.read(graph, things, self.lines, self.looks, self.lost)
        for thing in things:
            losses.check_object(thing, self.scene, self.lost)
            if thing in self.lines and len(thing.data.splines) > 1:
                self.lost.add(losses.SPLINES, thing)
        for member in reading.places:
            self._follow(recorder, member)
        if suspects := changes.suspects(reading.shapes, self.sources):
            self._hide_scatters(but=recorder.needs().union(suspects, *suspects.values()))
            go_to(self.scene.frame_start)
            spans = {thing: self.sources.of_all(makers) for thing, makers in suspects.items()}
            for owner in sorted(changes.find(graph, go_to, spans, self.lost), key=lambda thing: thing.name_full):
                self._follow_instances(recorder, owner, suspects[owner])
        for owner in recorder.run(graph, go_to):
            self.lost.add(losses.INSTANCES_CHANGE, owner)
            del reading.instance_motions[owner]
        return reading


def read(context: bpy.types.Context, looks: Looks, lost: Losses) -> Reading:
    """The scene must be at its first frame."""
    with ExitStack() as undo:
        return rendering.look(context, _Reader(undo, context, looks, lost).read)
