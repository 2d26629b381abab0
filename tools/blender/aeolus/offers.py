"""The names to choose from, for an id or for a property that names something."""

import re
from collections.abc import Callable, Iterable

import bpy
from bpy.types import Scene

from . import game
from .locators import BUILT_IN_IDS
from .names import Name, ids_of, name_of
from .schema import Property

WEAPONS = ("Gun", "Laser", "Rockets", "Missiles", "Flares", "Rifle", "Cannon", "Seekers", "Fuel")
MELEE_WEAPONS = ("Sword", "Fists", "Cudgel", "Cudgel And Shield", "Maul")
PICKUPS = ("key", "gem", "pickup", "health", "ammo")
_OBJECT_SOURCES = ("objects", "wired", "playable", "mortal")


def _stems(scene: Scene, suffixes: tuple[str, ...]) -> list[str]:
    return [path.stem for path in game.files(scene, "resources", suffixes)]


def _objects(scene: Scene, wanted: Callable[[bpy.types.Object, Name], bool]) -> list[str]:
    """Each one's name, and its id, which stands for all that share it."""
    named = [name for thing in scene.objects if wanted(thing, name := name_of(thing))]
    return sorted({name.clean for name in named} | {name.id for name in named if name.id})


def _is_playable(thing: bpy.types.Object, name: Name) -> bool:
    is_keyframed = any(each.animation_data for each in (thing, *thing.children_recursive))
    return is_keyframed or name.kind in ("Particle", "Sound")


def _is_wirable(thing: bpy.types.Object, name: Name) -> bool:
    listens = name.kind in ("Piece", "Character", "Helicopter", "Tutorial", "Trigger", "Scenery")
    has_script = bool(thing.get("script") or thing.get("path"))
    return name.id.lower() != "player" and (listens or has_script or _is_playable(thing, name))


def _is_mortal(thing: bpy.types.Object, name: Name) -> bool:
    return name.kind in ("Piece", "Character", "Helicopter", "Scenery") or "health" in thing or "script" in thing


def _pickups(scene: Scene) -> list[str]:
    ids = [*PICKUPS, *(id.lower() for id in game.defined_ids(scene, "Piece"))]
    return _objects(scene, lambda _thing, name: name.kind == "Piece" and name.id.lower() in ids)


def _pickup_ids(scene: Scene) -> list[str]:
    own = [
        id for id in game.defined_ids(scene, "Piece") if game.defined_values(scene, "Piece", id)[0].lower() in PICKUPS
    ]
    return [*map(str.title, PICKUPS), *own]


def _in_chests(scene: Scene) -> list[str]:
    """They are in the level, though no object of the scene stands for them."""
    pieces = [(thing, name.id) for thing in scene.objects if (name := name_of(thing)).kind == "Piece"]
    defined = {id: game.defined_values(scene, "Piece", id)[1].get("holds", "") for id in {id for _, id in pieces}}
    lists = [str(thing.get("holds", defined[id])) for thing, id in pieces]
    return sorted({id.strip() for ids in lists for id in ids.split(",")} - {""})


def _spawned(scene: Scene) -> list[str]:
    spawners = [thing for thing in scene.objects if name_of(thing).is_of("Piece", "Spawner")]
    return [str(thing.get("spawns") or "Guard") for thing in spawners]


def ids_for(scene: Scene, kind: str) -> list[str]:
    found = [*BUILT_IN_IDS.get(kind, "").split(), *ids_of(kind, scene.objects), *game.defined_ids(scene, kind)]
    if kind in ("Camera", "Rail", "Zone"):
        found += [id for part in ("Camera", "Rail", "Zone") for id in ids_of(part, scene.objects)]
    if kind in ("Scenery", "Character", "Helicopter"):
        found += game.model_names(scene)
    if kind in ("Trigger", "Character"):
        found += _stems(scene, game.SCRIPT_SUFFIXES)
    if kind == "Sound":
        found += [re.sub(r"_\d+$", "", stem) for stem in _stems(scene, game.SOUND_SUFFIXES)]
    return list(dict.fromkeys(found))


SOURCES: dict[str, Callable[[Scene], Iterable[str]]] = {
    "objects": lambda scene: _objects(scene, lambda _thing, name: name.kind != "Collision"),
    "wired": lambda scene: _objects(scene, _is_wirable),
    "playable": lambda scene: _objects(scene, _is_playable),
    "mortal": lambda scene: _objects(scene, _is_mortal) + _spawned(scene) + _in_chests(scene),
    "pickups": lambda scene: _pickups(scene) + _in_chests(scene),
    "pickup_ids": _pickup_ids,
    "paths": lambda scene: ids_of("Path", scene.objects),
    "actions": lambda _scene: bpy.data.actions.keys(),
    "levels": lambda scene: [
        path.stem if path.parent.name.lower() == "levels" else path.parent.name
        for path in game.files(scene, "levels", game.MESH_SUFFIXES)
    ],
    "meshes": lambda scene: game.model_names(scene),
    "scripts": lambda scene: _stems(scene, game.SCRIPT_SUFFIXES),
    "images": lambda scene: _stems(scene, game.IMAGE_SUFFIXES),
    "recordings": lambda scene: [path.name for path in game.files(scene, "resources", game.SOUND_SUFFIXES)],
    "sounds": lambda scene: ids_for(scene, "Sound"),
    "particles": lambda scene: ids_for(scene, "Particle"),
    "weapons": lambda scene: [*WEAPONS, *MELEE_WEAPONS, *game.defined_ids(scene, "Weapon")],
    "spawnable": lambda scene: [
        *("Guard", "Stalker", "Gunship", "Brawler", "Shieldman", "Brute"),
        *(id for kind in ("Character", "Helicopter", "Scenery") for id in ids_for(scene, kind) if id != "Player"),
    ],
}


def values_for(scene: Scene, thing: bpy.types.Object, property: Property) -> list[str]:
    found = [*property.choices, *(SOURCES[property.offers](scene) if property.offers else ())]
    own = name_of(thing)
    is_unique = sum(name_of(other).is_of(own.kind, own.id) for other in scene.objects) == 1
    itself = (own.clean, own.id if is_unique else "") if property.offers in _OBJECT_SOURCES else ()
    return [value for value in dict.fromkeys(found) if value not in itself]
