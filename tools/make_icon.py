"""Draws the icon of a game that has none of its own: three gusts of wind. It needs `pip install pillow`."""

import math
from pathlib import Path

from PIL import Image, ImageDraw

ICON = Path(__file__).resolve().parents[1] / "crates" / "aeolus_level" / "icon.png"
SIDE = 512
# It is drawn this many times larger, for smooth edges.
SCALE = 4
# Where each gust starts, where it begins to curl, the radius of the curl (negative curls down), and its colour.
GUSTS = [
    ((100, 206), 232, 46, "#ffffff"),
    ((76, 266), 378, 50, "#ffc94a"),
    ((124, 326), 296, -44, "#ffffff"),
]
THICKNESS = 30


def gust(start: tuple[int, int], curl_x: int, radius: int) -> list[tuple[float, float]]:
    line = [(float(x), float(start[1])) for x in range(start[0], curl_x)]
    angles = (math.radians(degrees) for degrees in range(250))
    return line + [(curl_x + abs(radius) * math.sin(it), start[1] - radius * (1 - math.cos(it))) for it in angles]


def main() -> None:
    image = Image.new("RGBA", (SIDE * SCALE, SIDE * SCALE), "#17458f00")
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle([SCALE * it for it in (16, 16, SIDE - 16, SIDE - 16)], 104 * SCALE, "#17458f")
    for start, curl_x, radius, color in GUSTS:
        for x, y in gust(start, curl_x, radius):
            draw.circle((x * SCALE, y * SCALE), THICKNESS / 2 * SCALE, color)
    image.reduce(SCALE).save(ICON, optimize=True)


if __name__ == "__main__":
    main()
