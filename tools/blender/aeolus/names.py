"""The naming convention, `Kind_Id_n`, read as the game reads it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import bpy

from .action import Refusal

VOLUMES = ("Zone", "Checkpoint", "Trigger", "Objective", "Tutorial", "Atmosphere")
ROUTES = ("Rail", "Path")
KINDS = (
    *VOLUMES,
    *ROUTES,
    *("Character", "Helicopter", "Scenery", "Particle", "Sound", "Camera", "Target", "Marker", "Piece"),
)
# Blender 4 cuts a name off at 63 bytes, and the kind and the number need the rest.
LONGEST_ID_BYTES = 44

_KIND_OF_WORD = {kind.lower(): kind for kind in KINDS}
_COLLISION = re.compile(r"^(ucx|ubx|ucp|usp)_|[-_]colonly$", re.IGNORECASE)


@dataclass(frozen=True)
class Name:
    clean: str
    """Without what editors add."""
    kind: str
    """One of `KINDS`, or else `Mesh`, `Collision` or `Locator`."""
    id: str = ""
    number: int | None = None

    def is_of(self, kind: str, id: str) -> bool:
        return self.kind == kind and self.id.casefold() == id.casefold()


def parse(name: str, has_mesh: bool) -> Name:
    clean = re.sub(r"^(pasted__)+|(\s*\.\d+)+$", "", re.split(r"[|:]", name)[-1].strip())
    if has_mesh and _COLLISION.search(clean):
        return Name(clean, "Collision")
    parts = re.fullmatch(r"([^_]+)_(.+?)(?:_(\d+))?", clean)
    kind = _KIND_OF_WORD.get(parts[1].strip().lower()) if parts else None
    if parts and kind and (not has_mesh or kind in (*VOLUMES, "Piece")):
        return Name(clean, kind, parts[2].strip(), int(parts[3]) if parts[3] else None)
    return Name(clean, "Mesh" if has_mesh else "Locator")


def name_of(thing: bpy.types.Object, renamed: str = "") -> Name:
    """What the game takes an object for, or would if it were `renamed`."""
    as_locator = parse(renamed or thing.name, has_mesh=False)
    is_line = thing.type == "CURVE" or (thing.type == "MESH" and not thing.data.polygons)
    if (is_line and as_locator.kind in ROUTES) or thing.type not in ("MESH", "CURVE", "SURFACE", "FONT", "META"):
        return as_locator
    return parse(renamed or thing.name, has_mesh=True)


def ids_of(kind: str, things: Iterable[bpy.types.Object]) -> list[str]:
    return sorted({name.id for name in map(name_of, things) if name.kind == kind})


def next_name(kind: str, id: str) -> str:
    """After the highest number in use, so that a new point of a route comes last."""
    # Objectives of every id share one order.
    is_objective = kind == "Objective"
    taken = [parse(thing.name, has_mesh=False) for thing in bpy.data.objects]
    numbers = [name.number or 0 for name in taken if name.is_of(kind, name.id if is_objective else id)]
    return f"{kind}_{id}_{max(numbers, default=0 if is_objective else -1) + 1}"


def checked_id(typed: str) -> str:
    id = typed.strip()
    if not id:
        raise Refusal("The id is blank; type a name, such as Gate")
    if re.search(r"[|:,;]", id):
        raise Refusal(f"The id '{id}' would not be read whole; leave out | : , and ;")
    if len(id.encode()) > LONGEST_ID_BYTES:
        raise Refusal(f"The id '{id}' is too long for a name in Blender; shorten it to {LONGEST_ID_BYTES} letters")
    return id
