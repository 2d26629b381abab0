"""Builds a level's nodes from what was read, and gives them their clips."""

import bpy
import numpy as np

from ..action import Refusal
from ..names import name_of
from . import actions, cues, losses, matrices, shear, timing
from .level import Clip, Node
from .looks import Looks
from .losses import Losses
from .matrices import Array
from .members import Member, kit_of
from .motion import STILL, Motion, frames_per_s
from .reading import Reading
from .shapes import MOST_OBJECTS
from .timing import Mover


def _moved(motion: Motion, by: Array) -> Motion:
    places = by @ motion.places
    return Motion(motion.thing, motion.span, motion.frames, motion.leaders, motion.has_own_keys, places)


def _own_clip_name(thing: bpy.types.Object, solos: list[str]) -> str:
    """Its action's, unless strips play too, or the game would take another for its own by the object's name."""
    clean, active = name_of(thing).clean, actions.active_of(thing)
    if not active or actions.playing_strips(thing) or not active.may_move_object():
        return f"{clean} Timeline"
    is_outranked = not active.action.name.startswith(clean) and any(name.startswith(clean) for name in solos)
    return f"{clean} Timeline" if is_outranked else str(active.action.name)


class _Tree:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.nodes: list[Node] = []
        self.things: dict[Node, bpy.types.Object] = {}
        self.motions: dict[Node, Motion] = {}
        self.solos: dict[Node, dict[str, Motion]] = {}
        self.children: dict[tuple[bpy.types.Collection | None, bpy.types.Object | None], list[Member]] = {}
        for kit, cast in reading.casts.items():
            for member in cast:
                self.children.setdefault((kit, member.parent), []).append(member)
        self._add_cast(None, None)

    def _add_cast(self, kit: bpy.types.Collection | None, parent: Node | None) -> None:
        shift = np.identity(4)
        shift[:3, 3] -= kit.instance_offset[:] if kit else 0
        for member in self.children.get((kit, None), ()):
            self._add(kit, member, parent, shift)

    def _add(self, kit: bpy.types.Collection | None, member: Member, parent: Node | None, shift: Array) -> None:
        thing, reading = member.thing, self.reading
        shape = reading.shapes[thing]
        node = Node(thing.name, shape.look, parent, shift @ reading.places[member])
        self.nodes.append(node)
        self.things[node] = thing
        if member in reading.motions:
            self.motions[node] = _moved(reading.motions[member], shift)
        if member in reading.solos:
            self.solos[node] = {name: _moved(solo, shift) for name, solo in reading.solos[member].items()}
        copies = [Node(each.name, each.look, node, shape.places[index]) for index, each in enumerate(shape.patterns)]
        self.nodes += copies
        self.motions.update(zip(copies, reading.instance_motions.get(thing, ()), strict=False))
        if len(self.nodes) > MOST_OBJECTS:
            raise Refusal(f"A level holds {MOST_OBJECTS:,} objects at most; make fewer instances of {thing.name}")
        if inner := kit_of(thing):
            self._add_cast(inner, node)
        for child in self.children.get((kit, thing), ()):
            self._add(kit, child, node, matrices.IDENTITY)


def _solo_clips(solos: dict[str, Motion], scene: bpy.types.Scene) -> list[Clip]:
    cuts = {name: solo.between(*solo.span.frames(scene.frame_start)) for name, solo in solos.items()}
    moving = {name: cut for name, cut in cuts.items() if matrices.varies(cut[1], STILL)}
    return [Clip(name, frames / frames_per_s(scene), places) for name, (frames, places) in moving.items()]


def _add_clips(tree: _Tree, scene: bpy.types.Scene, lost: Losses) -> list[Node]:
    """Returns the nodes that the game would set going though nothing asks it to."""
    starts = cues.Cues(tree.things)
    for node, solos in tree.solos.items():
        node.clips = _solo_clips(solos, scene)
        # Strips that open and close a door are no one clip for it to play forward and back.
        if len(node.clips) > 1 and cues.opens_itself(tree.things[node]) and actions.playing_strips(tree.things[node]):
            tree.motions.pop(node, None)
    movers = [
        Mover(node, it, starts.of(node)) for node, it in tree.motions.items() if matrices.varies(it.places, STILL)
    ]
    behind = timing.left_behind(movers)
    movers = [timing.made_to_wait(mover) if mover in behind else mover for mover in movers]
    for mover in behind:
        lost.add(losses.LEFT_BEHIND, mover.motion.thing)
    early = {mover for mover in movers if timing.is_too_early(mover, scene)}
    for mover in early:
        lost.add(losses.TOO_EARLY, mover.motion.thing)
    cuts = timing.cut([mover for mover in movers if mover not in early], scene)
    for mover, (frames, places) in cuts.items():
        node, thing = mover.node, mover.motion.thing
        name = _own_clip_name(thing, [clip.name for clip in node.clips])
        node.clips = [Clip(name, frames / frames_per_s(scene), places), *(it for it in node.clips if it.name != name)]
    in_scene = {mover.node for mover in cuts}
    idle = [node for node in tree.solos if node.clips and node not in in_scene and not starts.of(node).waits]
    return [mover.node for mover in behind] + [node for node in idle if not cues.setting(tree.things[node], "clip")]


def _hold(tree: _Tree, held: list[Node], looks: Looks) -> None:
    """Turns `autoplay` off. Children inherit that, so those that were to play are told to."""

    def say(node: Node, plays: bool) -> None:
        if cues.setting(tree.things[node], "autoplay") is None:
            node.look = looks.with_property(node.look, "autoplay", plays)

    starts, below = cues.Cues(tree.things), set(held)
    for node in held:
        say(node, False)
    for node in tree.things if held else ():
        if node.parent in below and node not in below:
            below.add(node)
            if node.clips and not starts.of(node).waits:
                say(node, True)


def build(reading: Reading, scene: bpy.types.Scene, looks: Looks, lost: Losses) -> list[Node]:
    """Parents come first."""
    tree = _Tree(reading)
    if not tree.nodes:
        raise Refusal("There is nothing to export; add a floor first")
    _hold(tree, _add_clips(tree, scene, lost), looks)
    inverses = {node: matrices.stacked([it.matrix_parent_inverse])[0] for node, it in tree.things.items() if node.clips}
    return shear.removed(tree.nodes, inverses, looks.add(None, {}))
