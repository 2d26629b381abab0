"""Draws six scenes in Cycles and in the game, and prints how far apart the pictures are.

It needs `pip install bpy pillow`. The add-on exports the scenes as GLB and FBX, which the window's test keeps.
"""

import argparse
import math
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from comparisons import props, scenes
from comparisons.textures import Array
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
GAME = ROOT / "crates" / "aeolus" / "tests" / "window" / "comparisons"
FORMATS = ("glb", "fbx")
SIZE = (640, 360)
# The last tenth of the game's picture has its list of controls.
KEPT = (0, 0, 640, 324)
SMALL = (160, 81)
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])


def build(name: str, folder: Path) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    scenes.ALL[name](folder)
    scene = bpy.context.scene
    # A camera keeps the player in view, so they hang in the middle of it, unseen.
    bpy.ops.object.empty_add(location=(0, -4, 0.6))
    player = bpy.context.object
    player.name, player["gravity"], player["cover_reach"] = "Character_Player_0", 0, 0
    bpy.ops.object.camera_add(location=(0, -8, 2.6))
    camera = scene.camera = bpy.context.object
    props.aim(camera, (0, 0, 1.1))
    camera.name, camera.data.lens = "Camera_MainCamera_0", 30
    fov_degrees = math.degrees(2 * math.atan(math.tan(camera.data.angle_x / 2) * SIZE[1] / SIZE[0]))
    for setting, value in {"rig": "fixed", "look_at": "none", "collide": False, "fov": fov_degrees}.items():
        camera[setting] = value
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.view_settings.view_transform = "Khronos PBR Neutral"


def export(name: str) -> None:
    settings = bpy.context.scene.aeolus
    settings.game_folder = str(GAME)
    for suffix in FORMATS:
        settings.level_name, settings.file_format = f"{name}_{suffix}", suffix.upper()
        bpy.ops.aeolus.export()
    drop_folders(GAME / "levels" / f"{name}_fbx.fbx")


def drop_folders(path: Path) -> None:
    """Blender writes where each texture was."""
    from aeolus.exporting.fbx_file import File, text, text_of

    file = File(path)
    records = [file.root]
    for record in records:
        records += record.children
        is_path = [value[:1] == b"S" and b".png" in value for value in record.values]
        values = zip(record.values, is_path, strict=True)
        record.values = [text(Path(text_of(value)).name) if has_folder else value for value, has_folder in values]
    file.save(path)


def render(path: Path) -> Image.Image:
    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath, scene.cycles.samples = "CYCLES", str(path), 64
    bpy.ops.render.render(write_still=True)
    return Image.open(path).convert("RGB").crop(KEPT)


def play(program: Path, level: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        # Playing writes material files.
        game, shot = shutil.copytree(GAME, Path(folder, "game")), Path(folder, "shot.png")
        flags = ["--offscreen", "--quality", "high", "--size", "640x360", "--screenshot", str(shot)]
        subprocess.run([program, "play", game / "levels" / level, *flags], check=True)
        return Image.open(shot).convert("RGB").crop(KEPT)


def lab(picture: Image.Image) -> Array:
    shown = np.asarray(picture.resize(SMALL, Image.Resampling.BOX)) / 255
    xyz = np.where(shown > 0.04045, ((shown + 0.055) / 1.055) ** 2.4, shown / 12.92) @ TO_XYZ.T
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).transpose(2, 0, 1)
    return np.dstack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def difference(first: Image.Image, second: Image.Image) -> float:
    """The mean of CIE's delta E."""
    return float(np.linalg.norm(lab(first) - lab(second), axis=2).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aeolus", type=Path, help="the program to draw with")
    parser.add_argument("names", nargs="*", default=list(scenes.ALL), help="the scenes, if not all")
    parser.add_argument("--before", type=Path, help="an older program to measure too")
    arguments = parser.parse_args()
    sys.path.append(str(ROOT / "tools" / "blender"))
    bpy.ops.preferences.addon_enable(module="aeolus")
    rows = []
    for name in arguments.names:
        with tempfile.TemporaryDirectory(prefix="scene-") as folder:
            build(name, Path(folder))
            export(name)
            cycles = render(Path(folder, "cycles.png"))
        cycles.resize(SMALL, Image.Resampling.BOX).save(GAME / "renders" / f"{name}.png")
        programs = filter(None, (arguments.before, arguments.aeolus))
        shots = [play(program, f"{name}_{suffix}.{suffix}") for program in programs for suffix in FORMATS]
        pair = Image.fromarray(np.hstack([cycles, shots[-len(FORMATS)]]))
        pair.save(ROOT / "docs" / "images" / f"compared-{name}.jpg", quality=88)
        rows.append(" | ".join([name, *(f"{difference(cycles, shot):.1f}" for shot in shots)]))
    print(*rows, sep="\n")


if __name__ == "__main__":
    main()
