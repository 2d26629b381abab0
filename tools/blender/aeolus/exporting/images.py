"""Images that no exporter writes: a world's panorama and a material's lightmap."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

import bpy

from .. import game


def _contents(image: bpy.types.Image) -> tuple[bytes, str] | None:
    """With the suffix of its format."""
    source = Path(bpy.path.abspath(image.filepath, library=image.library))
    if not image.is_dirty and source.suffix.lower() in game.IMAGE_SUFFIXES:
        with suppress(OSError):
            return (bytes(image.packed_file.data) if image.packed_file else source.read_bytes()), source.suffix.lower()
    if not all(image.size):
        return None
    # A bake that has not been saved is only in memory. A copy leaves the image as it is, and as data keeps its values.
    copy = bpy.data.images.new("Copy", *image.size, float_buffer=image.is_float, is_data=True)
    try:
        copy.pixels.foreach_set(image.pixels[:])
        copy.file_format, suffix = ("HDR", ".hdr") if image.is_float else ("PNG", ".png")
        with tempfile.TemporaryDirectory() as folder:
            copy.save(filepath=str(saved := Path(folder, f"copy{suffix}")))
            return saved.read_bytes(), suffix
    finally:
        bpy.data.images.remove(copy)


def put_in_game(image: bpy.types.Image, scene: bpy.types.Scene) -> str | None:
    """Returns its file's name, or none if it has no pixels. The name goes by the contents, so no file is replaced."""
    if not (found := _contents(image)):
        return None
    contents, suffix = found
    stem = f"{bpy.path.clean_name(Path(image.name).stem)}-{hashlib.sha256(contents).hexdigest()[:8]}"
    path = game.resources_folder(scene) / "light" / f"{stem}{suffix}"
    if not path.is_file() or path.stat().st_size != len(contents):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
    return path.name
