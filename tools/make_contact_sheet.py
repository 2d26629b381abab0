"""Draws sheets of figures, for looking at. It needs `pip install pillow` and a built `aeolus`.

With a folder of rigged models, each of them and the hero play the clips of the others, one clip to a row.
With `--moves`, one model makes the moves of a fight, frame by frame. `docs/images/moves.jpg` is the hero's.
"""

import argparse
import base64
import json
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

WIDTH = 1280
APART_M = 2.2
# Each a model, one of its clips, and the time in that.
ROWS = [
    ("Hero", "Run", 0.35),
    ("Hero", "Cover_Low", 1.0),
    ("Hero", "Wave", 0.7),
    ("Knight", "Cheer", 0.7),
    ("Knight", "2H_Melee_Attack_Chop", 0.6),
    ("AnimationLibrary_Godot_Standard", "Dance_Loop", 0.5),
    ("AnimationLibrary_Godot_Standard", "Punch_Cross", 0.35),
    ("maya_kenney_character_7700_binary", "Take 001", 0.5),
]
# A file's only clip has the file's name wherever it is borrowed.
ONLY_CLIP = "Take 001"
# Each a weapon, what a script does with it, and how long that takes.
MOVES = {
    "slash": ("Sword", 'start_attack("Light1")', 0.45),
    "backslash": ("Sword", 'start_attack("Light2")', 0.45),
    "thrust": ("Sword", 'start_attack("Light3")', 0.45),
    "chop": ("Sword", 'start_attack("heavy")', 0.85),
    "spin": ("Sword", 'start_attack("charged")', 0.6),
    "punch": ("Fists", 'start_attack("Jab")', 0.35),
    "kick": ("Fists", 'start_attack("heavy")', 0.75),
    "block": ("Cudgel And Shield", "hold_block()", 0.15),
    "roll": ("Still", "start_dodge(self.facing + vector.create(0, 0, 0.4))", 0.6),
    "fall": ("Sword", "knock_down(self.position)", 1.6),
}
FRAMES = 7


def stage(count: int, turn: list[float]) -> str:
    floor = struct.pack("<9f", -90, 0, -90, 0, 0, 90, 90, 0, -90)
    nodes: list[dict[str, object]] = [
        {"name": "Floor", "mesh": 0},
        {"name": "Character_Player_0", "translation": [0, 0, 12]},
        {"name": "Camera_MainCamera_0", "translation": [0, 2, 0], "extras": {"rig": "fixed", "fov": 30}},
    ]
    for index in range(count):
        place = [APART_M * ((count - 1) / 2 - index), 0, 13]
        nodes.append({"name": f"Character_Actor{index}_0", "translation": place, "rotation": turn})
    uri = f"data:application/octet-stream;base64,{base64.b64encode(floor).decode()}"
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": len(floor)}],
        "buffers": [{"uri": uri, "byteLength": len(floor)}],
    }
    return json.dumps(document)


def shoot(aeolus: Path, game: Path, label: str, time_s: float, band: tuple[float, float]) -> Image.Image:
    flags = f"--offscreen --quality high --size {WIDTH}x{WIDTH * 9 // 16} --seconds {time_s} --screenshot shot.png"
    subprocess.run([aeolus.resolve(), "play", ".", *flags.split()], cwd=game, check=True)
    picture = Image.open(game / "shot.png").convert("RGB")
    picture = picture.crop((0, int(band[0] * picture.height), WIDTH, int(band[1] * picture.height)))
    ImageDraw.Draw(picture).text((8, 4), label, fill="black")
    return picture


def pairs(aeolus: Path, game: Path) -> Iterator[Image.Image]:
    files = sorted(each for each in (game / "resources").iterdir() if each.suffix in (".glb", ".gltf", ".fbx", ".vrm"))
    models = ["Hero", *(each.stem for each in files)]
    (game / "levels" / "stage.gltf").write_text(stage(len(models), [0, 0.96, 0, 0.28]))
    for source, clip, time_s in (row for row in ROWS if row[0] in models):
        cast = ""
        for index, model in enumerate(models):
            name = source if clip == ONLY_CLIP and model != source else clip
            cast += f'<character Name="Actor{index}" model="{model}" fit="true" clips="{source}" clip="{name}"/>'
        (game / "resources" / "cast.xml").write_text(cast)
        yield shoot(aeolus, game, f"{source}: {clip}", time_s, (0.17, 0.76))


def moves(aeolus: Path, game: Path, model: str, names: list[str]) -> Iterator[Image.Image]:
    (game / "levels" / "stage.gltf").write_text(stage(FRAMES, [0, -0.87, 0, 0.5]).replace('"fov": 30', '"fov": 38'))
    for name in names:
        weapon, call, length_s = MOVES[name]
        cast = '<weapon Name="Still" Extends="Sword" dodge="0.01"/><weapon Name="Sword" reach="0.1" lunge="0"/>'
        for index in range(FRAMES):
            settings = f'model="{model}" fit="true" weapons="{weapon}" team="cast" script="Mover"'
            cast += f'<character Name="Actor{index}" {settings} lead="{length_s * (index + 1) / (FRAMES + 1)}"/>'
        (game / "resources" / "cast.xml").write_text(cast)
        script = f"function on_start(self) wait(2 - self.properties.lead) self:{call} end"
        (game / "resources" / "Mover.lua").write_text(script)
        yield shoot(aeolus, game, name, 2, (0.36, 0.68))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aeolus", type=Path)
    parser.add_argument("sheet", type=Path, help="the picture to write")
    parser.add_argument("--rigged", type=Path, help="a folder of models")
    parser.add_argument("--moves", nargs="+", metavar="NAME", help=f"a model, and then any of {', '.join(MOVES)}")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder)
        (game / "levels").mkdir()
        (game / "resources").mkdir()
        for file in arguments.rigged.iterdir() if arguments.rigged else ():
            shutil.copyfile(file, game / "resources" / file.name)
        (game / "resources" / "Player.lua").write_text("function on_start(self) self.visible = false end")
        if arguments.moves:
            rows = list(moves(arguments.aeolus, game, arguments.moves[0], arguments.moves[1:] or list(MOVES)))
        else:
            rows = list(pairs(arguments.aeolus, game))
    sheet = Image.new("RGB", (WIDTH, sum(each.height for each in rows)))
    for index, picture in enumerate(rows):
        sheet.paste(picture, (0, index * picture.height))
    sheet.save(arguments.sheet)


if __name__ == "__main__":
    main()
