"""The game on disk that a scene belongs to."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import bpy

from .action import Refusal

MESH_SUFFIXES = (".glb", ".gltf", ".fbx", ".obj", ".vrm")
"""In the order in which the game prefers them."""
IMAGE_SUFFIXES = tuple(".png .jpg .jpeg .tga .webp .ktx2 .dds .bmp .tif .tiff .gif .exr .hdr".split())
SOUND_SUFFIXES = (".wav", ".ogg", ".flac", ".mp3")
SCRIPT_SUFFIXES = (".lua", ".luau")
FOLDERS_SEARCHED = 3
BUILT_IN_EFFECTS = Path(__file__).with_name("effects.xml")
"""Generated from the game's own particle systems and sounds."""

_UNSAVED = "This scene has no file yet; save it in the game's folder with File > Save"


def _child(folder: Path, name: str) -> Path:
    """In any letter case, as the game finds it."""
    try:
        return next(each for each in folder.iterdir() if each.name.lower() == name)
    except (OSError, StopIteration):
        return folder / name


def game_folder(scene: bpy.types.Scene) -> Path:
    chosen = scene.aeolus.game_folder.strip()
    if not bpy.data.filepath and (chosen.startswith("//") or not Path(chosen).expanduser().is_absolute()):
        raise Refusal(_UNSAVED)
    home = Path(bpy.data.filepath).parent
    if chosen:
        return Path(os.path.normpath(home / Path(bpy.path.abspath(chosen)).expanduser()))
    for folder in [home, *home.parents][:FOLDERS_SEARCHED]:
        if os.path.isfile(folder / "game.xml") or os.path.isdir(_child(folder, "levels")):
            return folder
    return home.parent if home.name.lower() == "source" else home


def level_file(scene: bpy.types.Scene) -> Path:
    levels = _child(game_folder(scene), "levels")
    name = scene.aeolus.level_name.strip() or Path(bpy.data.filepath).stem
    if not name:
        raise Refusal(_UNSAVED)
    if re.search(r'^[.~#]|[\\/:*?"<>|]', name):
        raise Refusal(f"The game would not find a level named '{name}'; type a plain name under Aeolus > Level")
    return levels / f"{name}.{scene.aeolus.file_format.lower()}"


def resources_folder(scene: bpy.types.Scene) -> Path:
    return _child(game_folder(scene), "resources")


def files(scene: bpy.types.Scene, part: str, suffixes: tuple[str, ...]) -> list[Path]:
    """Those under `levels` or `resources`. An unsaved scene has none."""
    try:
        top = _child(game_folder(scene), part)
    except Refusal:
        return []
    found = (each for each in top.rglob("*") if each.suffix.lower() in suffixes)
    return sorted(each for each in found if not any(it.startswith(tuple(".~#")) for it in each.relative_to(top).parts))


def model_names(scene: bpy.types.Scene) -> list[str]:
    """Converters leave one extension behind another, so `wall.gltf.glb` is `wall`."""
    stems = [Path(path.stem) for path in files(scene, "resources", MESH_SUFFIXES)]
    return [stem.stem if stem.suffix.lower() in MESH_SUFFIXES else stem.name for stem in stems]


def _definitions(scene: bpy.types.Scene, tag: str) -> Iterator[dict[str, str]]:
    paths = files(scene, "levels", (".xml",)) + files(scene, "resources", (".xml",))
    with suppress(Refusal):
        paths.append(game_folder(scene) / "game.xml")
    return _read_definitions(paths, tag)


def _read_definitions(paths: Iterable[Path], tag: str) -> Iterator[dict[str, str]]:
    for path in paths:
        try:
            data = path.read_bytes()
            text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
            # A file may hold several definitions with no wrapper.
            root = ElementTree.fromstring("<all>" + re.sub(r"<\?xml.*?\?>", "", text) + "</all>")
        except (OSError, ElementTree.ParseError):
            # Check says what is wrong with it.
            continue
        for element in root.iter():
            if element.tag.lower() == tag and (element.attrib or len(element)):
                values = {name.lower(): value for name, value in element.attrib.items()}
                values |= {child.tag.lower(): (child.text or "").strip() for child in element}
                yield values | {"name": values.get("name") or values.get("id") or path.stem}


def _tag(kind: str) -> str:
    return "particlesystem" if kind == "Particle" else kind.lower()


def defined_ids(scene: bpy.types.Scene, kind: str) -> list[str]:
    return [values["name"] for values in _definitions(scene, _tag(kind))]


def defined_values(scene: bpy.types.Scene, kind: str, id: str) -> tuple[str, dict[str, str]]:
    """The id that `id` extends in the end, and what the game's XML sets on the way there."""
    by_name: dict[str, dict[str, str]] = {}
    for layer in (*_read_definitions([BUILT_IN_EFFECTS], _tag(kind)), *_definitions(scene, _tag(kind))):
        by_name.setdefault(layer["name"].casefold(), {}).update(layer)
    found: dict[str, str] = {}
    while values := by_name.pop(id.casefold(), None):
        found = values | found
        id = values.get("extends", id)
    return id, found
