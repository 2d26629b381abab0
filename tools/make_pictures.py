"""Takes the screenshots for docs/images. Name some to take only those.

It needs `pip install pillow`, Chromium, and `cargo build --release -p aeolus -p aeolus_bench`.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
PROGRAMS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
WIDTH = 1280
# Seconds into games/demo/walkthrough.jsonl.
MOMENTS = {"lesson": 9.3, "guards": 31.0, "rail": 44.0, "arena": 68.0, "flying": 103.0, "assault": 143.0}
SCENES = [(10.0, 2.0), (43.0, 2.0), (142.0, 2.0)]
FRAMES_PER_S = 12
# Seconds into games/adventure/walkthrough.jsonl.
ADVENTURE_S = (52.4, 236.6, 319.6, 354.0)
CONVERSATION_S = (133.0, 154.5)


def aeolus(arguments: str, check: bool = True) -> None:
    subprocess.run([PROGRAMS / "aeolus", *arguments.split()], check=check)


def copy_of(game: str) -> str:
    """Playing writes material files, so it is never done in the checkout."""
    shutil.copytree(ROOT / "games" / game, game, dirs_exist_ok=True)
    return game


def shot(arguments: str, width: int = WIDTH) -> Image.Image:
    aeolus(f"{arguments} --offscreen --quality high --size {width}x{width * 9 // 16} --screenshot shot.png")
    return Image.open("shot.png").convert("RGB")


def film(times_s: list[float], width: int) -> list[Image.Image]:
    subprocess.run([PROGRAMS / "aeolus_bench", "--film", ".", str(width), *map(str, times_s)], check=True)
    return [Image.open(f"{index}.png").convert("RGB") for index in range(len(times_s))]


def save(name: str, picture: Image.Image) -> None:
    picture.save(IMAGES / f"{name}.jpg", quality=82, optimize=True)


def write_inputs(*lines: dict[str, object]) -> str:
    Path("input.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return "--input input.jsonl"


def demo() -> None:
    save("demo-title", shot(f"play {copy_of('demo')} --menu title"))
    for name, picture in zip(MOMENTS, film(list(MOMENTS.values()), WIDTH), strict=True):
        save(f"demo-{name}", picture)


def sheet_of(pictures: list[Image.Image]) -> Image.Image:
    """Two to a row."""
    width, height = WIDTH // 2, WIDTH * 9 // 32
    sheet = Image.new("RGB", (WIDTH, height * ((len(pictures) + 1) // 2)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture.resize((width, height)), (index % 2 * width, index // 2 * height))
    return sheet


def adventure_at(time_s: float, width: int = WIDTH) -> Image.Image:
    return shot(f"play {copy_of('adventure')} --input adventure/walkthrough.jsonl --seconds {time_s}", width)


def adventure() -> None:
    save("adventure", sheet_of([adventure_at(time_s) for time_s in ADVENTURE_S]))


def conversation() -> None:
    save("conversation", sheet_of([adventure_at(time_s, width=WIDTH // 2) for time_s in CONVERSATION_S]))


def languages() -> None:
    runs = [f"play {copy_of('outpost')} --menu controls --language {code}" for code in ("de", "fr", "es", "ja")]
    save("languages", sheet_of([shot(run, WIDTH // 2) for run in runs]))


def online() -> None:
    walk = write_inputs({"t": 3.1, "move": [0, 1]})
    flags = f"play {copy_of('arena')} {walk} --seconds 6 --offscreen --quality high --size 640x360".split()
    hosting = ["--host=127.0.0.1:0", "--players", "2", "--invite", "invitation", "--screenshot", "host.png"]
    with subprocess.Popen([PROGRAMS / "aeolus", *flags, *hosting]) as host:
        invitation = Path("invitation")
        while host.poll() is None and not (invitation.exists() and invitation.read_text()):
            time.sleep(0.2)
        aeolus(f"{' '.join(flags)} --join {invitation.read_text()} --screenshot guest.png")
    save("online", sheet_of([Image.open(name) for name in ("host.png", "guest.png")]))


def animation() -> None:
    times_s = [start + frame / FRAMES_PER_S for start, length in SCENES for frame in range(int(length * FRAMES_PER_S))]
    first, *rest = film(times_s, 640)
    first.save(IMAGES / "demo.webp", save_all=True, append_images=rest, duration=1000 // FRAMES_PER_S, quality=60)


def menus() -> None:
    pages = ["title", "pause", "bindings", "sound"]
    save("menus", sheet_of([shot(f"play {copy_of('outpost')} --menu {page}", WIDTH // 2) for page in pages]))


def example(name: str, level: str, flags: str, *inputs: dict[str, object]) -> None:
    save(name, shot(f"play {copy_of('examples')}/levels/{level}.glb {flags} {write_inputs(*inputs)}", 960))


def cameras() -> None:
    ahead: dict[str, object] = {"t": 0, "move": [0, 1]}
    example("camera-rail", "cameras", "--spawn=0,0,3 --seconds 2.2", ahead)
    example("camera-weights", "cameras", "--spawn=0,0,26 --seconds 2.5", ahead, {"t": 0.6, "move": [0, 0]})
    example("camera-overview", "cameras", "--seconds 7")
    example("camera-cutscene", "cameras", "--spawn=0,0,42 --seconds 2.5", ahead)
    example("camera-aim", "cameras", "--seconds 1", {"t": 0, "press": "aim"})
    example("camera-close", "cameras", "--spawn=2.25,0,20.9 --seconds 1")


def cover() -> None:
    example("cover-offer", "cover", "--spawn=0,0,2 --seconds 0.5")
    example("cover-edge", "cover", "--spawn=-1,0,2 --seconds 2", {"t": 0, "tap": "cover"}, {"t": 0.5, "move": [1, 0]})


def fight() -> None:
    taps = [{"t": time_s, "tap": button} for time_s, button in [(0.1, "lock_on"), (1.6, "fire")]]
    example("fight", "fight", "--spawn=0,0,3 --invulnerable --seconds 1.84", *taps)


def climbing() -> None:
    ahead: dict[str, object] = {"t": 0, "move": [0, 1]}
    aside: dict[str, object] = {"t": 0.4, "move": [0, 0]}
    moments: list[tuple[str, list[dict[str, object]]]] = [
        ("--spawn=0,0,3.5 --seconds 1.5", [ahead, {"t": 0.1, "tap": "jump"}, aside, {"t": 1, "move": [1, 0]}]),
        ("--spawn=7,0,4 --seconds 1.6", [ahead]),
        ("--spawn=2,-1.5,-13 --seconds 1.6", [ahead]),
        ("--spawn=0,-1.5,-14 --seconds 2", [ahead, {"t": 0, "press": "crouch"}]),
    ]
    level = f"{copy_of('examples')}/levels/climbing.glb"
    save("climbing", sheet_of([shot(f"play {level} {flags} {write_inputs(*it)}", WIDTH // 2) for flags, it in moments]))
    save("ledges", shot("preview examples/levels/climbing.glb --from=-9,8,-6 --at=1,2,7 --layers cover", 960))


def helicopter() -> None:
    inputs: list[dict[str, object]] = [
        {"t": 0.1, "tap": "use"},
        {"t": 1, "throttle": 1},
        {"t": 3, "throttle": 0, "move": [0, 1]},
        {"t": 4.5, "press": "fire"},
    ]
    example("helicopter", "helicopter", "--spawn=-2,0.2,7 --seconds 5.5", *inputs)


def effects() -> None:
    save("effects", shot(f"play {copy_of('examples')}/levels/effects.glb --seconds 4.2"))


def interior() -> None:
    example("interior", "interior", "--spawn=-0.3,0.1,11 --seconds 1.5")


def feedback() -> None:
    level = Path(copy_of("examples"), "levels", "effects.glb")
    Path("examples/resources/feedback.xml").write_text('<character Name="Player" script="Feedback"/>')
    Path("examples/resources/Feedback.lua").write_text("""
        function on_start(self)
            local guard = world.spawn("Guard", self.position + self.facing * 5 + vector.create(1.5, 0, 0))
            hud.text("task", "Reach the roof")
            hud.bar("boss", 0.6, { label = "Warden", color = "red" })
            hud.marker("goal", guard, { label = "Guard" })
            wait(0.9)
            guard:damage(10, self)
            self:damage(25, guard)
        end""")
    save("feedback", shot(f"play {level} --seconds 1"))


def outpost() -> None:
    walk = write_inputs({"t": 0, "move": [0, 1], "tap": "fire"}, {"t": 0.5, "move": [0, 0], "tap": "cover"})
    save("outpost", shot(f"play {copy_of('outpost')} --spawn=0,0,24.5 --invulnerable --seconds 7 {walk}"))


def players() -> None:
    shared = Path(copy_of("demo"), "game.xml")
    shared.write_text(shared.read_text().replace("<title>", "<screen>shared</screen><title>"))
    runs = [f"{copy_of('outpost')} --players {count} --spawn=0,0,24.5 --seconds 1" for count in (2, 3, 4)]
    save("players", sheet_of([shot(f"play {run}", WIDTH // 2) for run in [*runs, "demo --players 3 --seconds 11"]]))
    steps = [(1, 3.1, [0, 1]), (2, 3.1, [-0.2, 1]), (3, 3.1, [0.1, 0.5]), (4, 3.1, [-0.1, 1])]
    inputs = write_inputs(*({"t": time_s, "player": number, "move": way} for number, time_s, way in steps))
    save("arena", shot(f"play {copy_of('arena')} --players 4 --seconds 5.6 {inputs}"))


def preview() -> None:
    save("preview", shot(f"preview {copy_of('outpost')} --from=-17,24,14 --at=0,0,38 --layers all"))


def playtest() -> None:
    slabs = [(-12, -12, 12, 3), (-12, 3, 3, 6), (5, 3, 12, 6), (-12, 6, 12, 12)]
    blocks = [("Floor", (left, -1, near), (right, 0, far)) for left, near, right, far in slabs]
    walls = [(-13, -13, 13, -12), (-13, 12, 13, 13), (-13, -12, -12, 12), (12, -12, 13, 12), (-9, -9, -4, -4)]
    blocks += [("Wall", (left, 0, near), (right, 4, far)) for left, near, right, far in walls]
    lines = []
    for name, low, high in [*blocks, ("Trigger_Roof_0", (-8, 4, -8), (-5, 6, -5))]:
        lines.append(f"o {name}")
        lines += [f"v {x} {y} {z}" for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
        faces = ["1243", "5786", "1562", "3487", "1375", "2684"]
        lines += ["f " + " ".join(str(int(corner) - 9) for corner in face) for face in faces]
    Path("yard.obj").write_text("\n".join(lines))
    aeolus("playtest yard.obj --minutes 5 --out report", check=False)
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--user-data-dir=browser"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    page = next(Path("report").resolve().glob("*.html")).as_uri()
    subprocess.run(["chromium", *flags, f"--window-size={WIDTH},900", "--screenshot=page.png", page], check=True)
    save("playtest", Image.open("page.png").convert("RGB"))


JOBS: dict[str, Callable[[], None]] = {
    job.__name__: job
    for job in [
        demo,
        adventure,
        animation,
        conversation,
        languages,
        online,
        menus,
        cameras,
        cover,
        fight,
        climbing,
        helicopter,
        effects,
        interior,
        feedback,
        outpost,
        players,
        preview,
        playtest,
    ]
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(JOBS)}")
    for name in parser.parse_args().names or JOBS:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
            JOBS[name]()
            os.chdir(ROOT)
