"""When the game starts an object's keyframes, and whether it loops them, read as the game reads it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import bpy

from ..names import name_of
from .level import Node

_OFF = ("false", "off", "no", "0")


@dataclass(frozen=True)
class Cue:
    waits: bool
    loops: bool
    starters: frozenset[Hashable]
    """Objects that share one are started together."""


def setting(thing: bpy.types.Object, name: str) -> object:
    holders = (thing, thing.data) if thing.data else (thing,)
    return next((holder[key] for holder in holders for key in holder.keys() if key.lower() == name), None)


def opens_itself(thing: bpy.types.Object) -> bool:
    return any(name_of(thing).is_of("Piece", id) for id in ("Door", "Chest"))


def _flag(thing: bpy.types.Object, name: str) -> bool | None:
    value = setting(thing, name)
    if value is None:
        return False if name == "autoplay" and opens_itself(thing) else None
    return value.strip().lower() not in _OFF if isinstance(value, str) else bool(value)


class Cues:
    def __init__(self, things: Mapping[Node, bpy.types.Object]) -> None:
        self._things = things
        self._naming: dict[str, set[bpy.types.Object]] = {}
        for thing in set(things.values()):
            lists = (setting(thing, "opens"), setting(thing, "play") if name_of(thing).kind == "Trigger" else None)
            for name in (name for names in lists if isinstance(names, str) for name in names.split(",")):
                self._naming.setdefault(name.strip().casefold(), set()).add(thing)

    def _named_by(self, thing: bpy.types.Object) -> set[bpy.types.Object]:
        name = name_of(thing)
        words = {word.casefold() for word in (thing.name, name.clean, name.id) if word}
        return {starter for word in words for starter in self._naming.get(word, ())}

    def of(self, node: Node) -> Cue:
        lineage = [node]
        while lineage[-1].parent:
            lineage.append(lineage[-1].parent)
        things = {member: self._things[member] for member in lineage if member in self._things}

        def inherited(name: str, otherwise: bool) -> bool:
            return next((flag for thing in things.values() if (flag := _flag(thing, name)) is not None), otherwise)

        name = name_of(self._things[node]) if node in self._things else None
        is_cutscene = bool(name and name.kind == "Camera" and not name.is_of("Camera", "MainCamera"))
        loops = inherited("loop", not is_cutscene)
        starters: set[Hashable] = {node}
        is_named = False
        for member, thing in things.items():
            named_by = self._named_by(thing)
            is_named |= bool(named_by)
            if named_by or _flag(thing, "autoplay") is False:
                starters |= {member, *named_by}
            # Whatever it hangs from does not start it.
            if opens_itself(thing):
                break
        starts = inherited("autoplay", not is_named and (loops or not is_cutscene))
        return Cue(not starts, loops, frozenset(starters))
