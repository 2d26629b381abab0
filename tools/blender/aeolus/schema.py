"""The properties that the game reads, and which objects each is for.

Their types, limits, defaults and tips come from settings.json, which is generated from the game's own schema.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .names import Name

Value = bool | int | float | str | tuple[float, float, float]


@dataclass(frozen=True)
class Property:
    name: str
    default: Value
    """Its type is the property's."""
    tip: str
    least: float = 0
    most: float = 1e4
    choices: tuple[str, ...] = ()
    """Words to offer."""
    offers: str = ""
    """What else to offer, from the scene or the game: a key of `offers.SOURCES`."""
    is_list: bool = False
    """Whether it takes several names, with commas between."""
    is_color: bool = False


Table = tuple[Property, ...]


# What the add-on knows beyond the game's schema, by the property's name.
_OFFERS = {
    "wired": "opens",
    "paths": "path",
    "levels": "level",
    "meshes": "model clips",
    "scripts": "script",
    "actions": "clip",
    "weapons": "explodes weapons gives",
    "objects": "look_at",
    "playable": "play",
    "mortal": "protect target",
    "sounds": "sound",
    "images": "texture",
    "particles": "with",
    "recordings": "file",
    "pickups": "key",
    "pickup_ids": "holds",
    "spawnable": "spawns",
}
_WORDS = {
    "script": "none",
    "weapon_bone": "none",
    "team": "player enemy",
    "explodes": "true",
    "look_at": "player none",
    "texture": "puff dot star shard",
    "gives": "health ammo",
}
_LISTS = "opens weapons clips play protect target with file holds".split()
_WHOLE_NUMBERS = "camera.priority objective.order objective.count particles.burst piece.count piece.most".split()
_WHOLE_NUMBERS += "match.score match.rounds match.fill".split()
_MOST_WHOLE_NUMBER = 1e9
"""Blender keeps one in 32 bits."""
_MOST_OF_AN_AXIS = 5e3
"""The game limits a vector's length."""

_SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_bytes())


def _property(group: str, setting: dict[str, Any]) -> Property:
    name, default, tip = setting["name"], setting["default"], setting["help"]
    match setting["kind"]:
        case {"Number": [least, most, _]} if f"{group}.{name}" in _WHOLE_NUMBERS:
            return Property(name, int(default or 1), tip, least, min(most, _MOST_WHOLE_NUMBER))
        case {"Number": [least, most, _]}:
            return Property(name, float(default or max(least, 0)), tip, least, most)
        case {"OneOf": choices}:
            return Property(name, default or choices[0], tip, choices=tuple(choices))
        case "Switch":
            return Property(name, default != "false", tip)
        case "Color":
            return Property(name, (1.0, 1.0, 1.0), tip, 0, 1, is_color=True)
        case "Size":
            return Property(name, (2.0, 2.0, 2.0), tip, 0.001, 1e5)
        case "Vector":
            x, y, z = map(float, (default or "0, 0, 0").split(","))
            return Property(name, (x, y, z), tip, -_MOST_OF_AN_AXIS, _MOST_OF_AN_AXIS)
    offers = next((source for source, names in _OFFERS.items() if name in names.split()), "")
    words = tuple(_WORDS.get(name, "").split())
    return Property(name, default, tip, choices=words, offers=offers, is_list=name in _LISTS)


def _all(groups: str, first: str = "", without: str = "") -> Table:
    """The settings of the game's `groups`, in its order but for those that are named to come `first`."""
    found = {each["name"]: _property(group, each) for group in groups.split() for each in _SETTINGS[group]}
    return tuple(found[name] for name in dict.fromkeys([*first.split(), *found]) if name not in without.split())


def _only(groups: str, names: str) -> Table:
    return _all(groups, first=names)[: len(names.split())]


def _with(table: Table, **defaults: Value) -> Table:
    """For an object that has its own defaults, or for a value to start from where the game has none."""
    return tuple(replace(each, default=defaults.get(each.name, each.default)) for each in table)


def _retold(table: Table, **tips: str) -> Table:
    """For an object on which a property means something more particular."""
    return tuple(replace(each, tip=tips.get(each.name, each.tip)) for each in table)


OPENS, PATH, MODEL, CLIPS, DROP = _with(_only("object", "opens path model clips drop"), drop=True)
[LEVEL], [TOGGLE], [GOAL] = _all("exit"), _all("switch"), _only("objective", "goal")
RIDE = (PATH, *_only("piece enemy", "speed pause"))

ANY = _all("script object", first="script marker", without="opens path model clips drop")
BODY = _with(_all("mesh body", first="mass", without="size"), mass=10.0)
HEALTH = (*_with(_all("health"), health=100.0), OPENS)
ARMS = _all("weapons")
SIGHT = _only("enemy", "sight view pull")
SENTRY = (PATH, *_all("enemy", first="sight view pull notice"))
_MOVER = _all("mover", first="speed sprint crouch jump climbs step slope gravity mass push half_turn")
COVER = tuple(each for each in _MOVER if each.name.startswith(("cover_", "vault_", "climb_")))
MOVER = tuple(each for each in _MOVER if each not in COVER)
FIGURE = (MODEL, CLIPS, *_all("figure"))
_FLIGHT = _all("flight helicopter", first="speed climb acceleration turn tilt slope mass crash_speed crash_damage")
FLIGHT = (*(replace(each, default=1.0) if each.name.startswith("assist_") else each for each in _FLIGHT), MODEL)
_CAMERA_ORDER = (
    "rig priority blend ease fov distance look_at overview collide shoulder screen_x screen_y dead_zone soft_zone "
    "aim_lag"
)
CAMERA = _with(_all("camera", first=_CAMERA_ORDER), rig="fixed", aim_lag=0.12, boom=3.0, widen=25.0)
RAIL_CAMERA = _with(CAMERA, rig="rail", aim_lag=0.15, look_ahead=0.25)
VOLUME = _all("trigger", first="play")
_OBJECTIVE = _all("objective", first="text seconds protect optional order", without="goal target count")
OBJECTIVE = _with((_OBJECTIVE[0], OPENS, *_OBJECTIVE[1:]), seconds=30.0)
TARGETS = _only("objective", "target count")
_MATCH = (*_all("match"), *_retold(_only("objective", "seconds"), seconds="How long a round lasts"))
GOALS: dict[str, Table] = {
    "reach": VOLUME,
    "destroy": TARGETS,
    "collect": TARGETS,
    "survive": _retold(_with(_only("objective", "seconds"), seconds=30.0), seconds="How long to hold out"),
    "deathmatch": _with(_MATCH, score=10.0, seconds=300.0),
    "laststanding": _with(tuple(each for each in _MATCH if each.name != "score"), rounds=3.0, seconds=90.0),
    "hold": (*_with(_MATCH, score=45.0, seconds=300.0), *VOLUME),
}
PARTICLES = _with(_all("particles", first="scale"), end_size=0.3)
SOUND = (*_all("sound", without="file"), *_only("sound", "file"))
ATMOSPHERE = _with(_all("atmosphere"), ambient=0.2, fog=60.0, reverb=0.5)
LIGHT = _with(_only("light", "flicker on shadows range baked"), flicker=0.3, range=10.0)

ENEMY_HEALTH = _with(HEALTH, team="enemy")
_GUN_MOUNT = _retold(_only("piece enemy", "turn burst pause air_only"), pause="Seconds between bursts")
TURRET = (
    *_with((*SIGHT, *_GUN_MOUNT), sight=35.0, view=140.0, pull=0.4, pause=1.2),
    *_with(ARMS, weapons="Rifle"),
    *_with(ENEMY_HEALTH, health=120.0, explodes="true"),
)
_ESSENTIAL = _with(_only("object", "essential"), essential=True)
PICKUP = _with((*_only("piece", "gives amount returns"), OPENS, *_ESSENTIAL, *BODY), amount=50.0, collide=False)
_SPAWNER = _retold(
    _only("piece object", "spawns count most every range opens"),
    range="Metres from the player at which it starts, unless it is wired",
)
_LOCKED = "Shown while it is locked"
_DOOR = _retold(_only("piece object", "key slide swing swing_to hinge moves seconds text autoplay"), text=_LOCKED)
_CHEST = _retold(
    _only("piece object", "holds key opens swing moves seconds text autoplay"),
    text=_LOCKED,
    swing="Degrees that its lid lifts",
)
PIECES: dict[str, Table] = {
    "door": _with(_DOOR, slide=(0.0, 2.85, 0.0), swing=90.0, autoplay=False),
    "chest": _with(_CHEST, swing=105.0, autoplay=False),
    "switch": _retold(_with(_only("piece object", "opens toggle text"), text="use"), text="Its prompt"),
    "lift": (*_only("piece", "rise"), *RIDE),
    "ladder": _only("mark", "height rung color"),
    "water": _only("mark", "depth current color"),
    "spawner": _with(_SPAWNER, spawns="Guard"),
    "barrel": (*_with(HEALTH, health=20.0, explodes="Fuel"), *_with(BODY, mass=40.0)),
    "turret": TURRET,
    "launcher": _with(
        TURRET, health=150.0, weapons="Seekers", sight=150.0, view=360.0, burst=0.2, pause=6.0, air_only=True
    ),
    "pickup": PICKUP,
    "gem": PICKUP,
    "key": PICKUP,
    "health": _with(PICKUP, gives="health"),
    "ammo": _with(PICKUP, gives="ammo"),
}
GUARD = (*SENTRY, *ENEMY_HEALTH, *_with(ARMS, weapons="Rifle"), *_with(MOVER, speed=4.0))
BRAWLER = _with(GUARD, health=60.0, weapons="Cudgel", sight=25.0, view=360.0, call=15.0, pull=0.6)
FIGHTER = tuple(_all("fighter"))
POISES = {"brawler": 45.0, "shieldman": 45.0, "brute": 160.0}
CHARACTERS: dict[str, Table] = {
    "player": (*MOVER, *_with(HEALTH, team="player"), *_with(ARMS, weapons="Gun, Laser, Rockets")),
    "guard": GUARD,
    "stalker": _with(GUARD, health=50.0, speed=5.5, sight=25.0, pull=0.6, weapons=""),
    "brawler": BRAWLER,
    "shieldman": _with(BRAWLER, health=80.0, weapons="Cudgel And Shield", speed=3.2),
    "brute": _with(BRAWLER, health=600.0, weapons="Maul", speed=3.5, mass=400.0, pull=1.0, height=2.7, width=1.1),
}
_GUNSHIP = (PATH, *SIGHT, *ENEMY_HEALTH, *ARMS, *FLIGHT, *ANY)
HELICOPTERS: dict[str, Table] = {
    "player": _with((*HEALTH, *ARMS), health=300.0, team="player", weapons="Gun, Rockets, Missiles, Laser, Flares"),
    "gunship": _with(
        _GUNSHIP,
        health=400.0,
        weapons="Cannon, Flares",
        speed=14.0,
        sight=90.0,
        view=360.0,
        pull=0.6,
        range=70.0,
        radius=4.0,
    ),
}


def _own_table(name: Name, has_rail: bool) -> Table:
    id = name.id.lower()
    match name.kind:
        case "Character":
            fighter = _with(FIGHTER, poise=POISES[id], parries=False) if id in POISES else FIGHTER
            return (*CHARACTERS.get(id, (*SENTRY, *HEALTH, *ARMS, *MOVER)), *COVER, *FIGURE, *fighter)
        case "Helicopter":
            return (*HELICOPTERS.get(id, (PATH, *SIGHT, *HEALTH, *ARMS)), *FLIGHT)
        case "Piece" if id in ("ladder", "water"):
            return (*PIECES[id], MODEL)
        case "Piece":
            # A piece of the game's own may extend any of ours.
            of_any_piece = (*(each for table in PIECES.values() for each in table), *_all("piece mark"))
            return (*PIECES.get(id, of_any_piece), MODEL, *BODY, *HEALTH)
        case "Objective":
            return (*GOALS.get(id, (GOAL, *TARGETS, *_all("match"), *VOLUME)), *OBJECTIVE)
        case "Trigger":
            return (*{"exit": (LEVEL,), "kill": ()}.get(id, (OPENS, TOGGLE)), *VOLUME, DROP)
        case "Tutorial":
            return (OPENS, *VOLUME)
        case "Checkpoint":
            return VOLUME
        case "Camera" | "Rail" if has_rail or name.kind == "Rail":
            return RAIL_CAMERA
        case "Camera":
            return _with(CAMERA, rig="orbit", widen=10.0, aim_lag=0.0) if id == "maincamera" else CAMERA
        case "Particle":
            return PARTICLES
        case "Sound":
            return SOUND
        case "Atmosphere":
            return ATMOSPHERE
        case "Marker":
            return (DROP,)
        case "Scenery":
            return (MODEL, *BODY, *HEALTH, *RIDE, *ARMS)
        case "Mesh":
            return (*BODY, *HEALTH, *RIDE, *ARMS)
        case "Locator":
            return (*BODY, *HEALTH)
    return ()


def properties_for(name: Name, has_rail: bool = False, is_light: bool = False) -> dict[str, Property]:
    """The most particular first."""
    found: dict[str, Property] = {}
    for each in (*(LIGHT if is_light else ()), *_own_table(name, has_rail), *ANY):
        found.setdefault(each.name, each)
    return found
